/* `once`, `cooldown`, and a `pick` with a `per`. A `once` is a cooldown whose deadline never comes. */
#include <float.h>

#include <tenet/choosing.h>
#include <tenet/internal.h>

static inline uint64_t value_at(const tn_type *type, const char *place) {
    uint64_t large = 0;
    uint32_t medium = 0;
    uint16_t small = 0;
    if (type->size == 8) return *(uint64_t *)memcpy(&large, place, 8);
    if (type->kind == TN_KIND_BOOL) return *place != 0;
    uint64_t value = type->size == 4   ? *(uint32_t *)memcpy(&medium, place, 4)
                     : type->size == 2 ? *(uint16_t *)memcpy(&small, place, 2)
                                       : (unsigned char)*place;
    uint64_t sign = type->kind <= TN_KIND_I32 ? (uint64_t)1 << (type->size * 8 - 1) : 0;
    return (value ^ sign) - sign;
}

/* False if a part is missing, or is an entity that is not alive. */
static inline bool read_key(const tn_world *w, const tn_ledger_info *info, const char *query, tn_entity holder,
                            tn_row_key *key) {
    for (uint32_t i = 0; i < info->parts.count; i++) {
        const tn_part_info *part = &info->parts.items[i];
        if (part->flag && !query[part->flag - 1]) return false;
        key->values[i] = part->source == TN_PART_HOLDER ? holder : value_at(part->type, query + part->offset);
        if (part->type->kind == TN_KIND_ENTITY && !tn_is_alive(w, key->values[i])) return false;
    }
    return true;
}

/* Where the rule's limits begin; the next number is where they end. */
static inline const uint32_t *limits_of(const tn_world *w, uint32_t ruleset, int32_t rule) {
    return w->module->ledgers->first_limits + w->module->rulesets[ruleset].first_rule + rule - 1;
}

TN_INLINED static inline tn_outcome judge(const tn_world *w, uint32_t ruleset, int32_t rule, const void *query,
                                          tn_entity holder) {
    const uint32_t *limits = limits_of(w, ruleset, rule);
    for (uint32_t ledger = limits[0]; ledger < limits[1]; ledger++) {
        const tn_ledger_info *info = &w->module->ledgers->items[ledger];
        const double *deadline = &w->ledgers[ledger].deadline;
        if (info->parts.count) {
            tn_row_key key;
            if (!read_key(w, info, query, holder, &key)) return TN_UNHELD;
            uint64_t *row = tn_find_row(w, ledger, &key);
            if (!row) continue;
            deadline = tn_state_in_row(info, row);
        }
        if (!tn_reached(w, *deadline)) return info->kind == TN_ONCE ? TN_SPENT : TN_COOLING;
    }
    return TN_OUTRANKED;
}

tn_outcome tn_judge_limits(const tn_world *w, uint32_t ruleset, int32_t rule, const void *query, tn_entity holder) {
    return judge(w, ruleset, rule, query, holder);
}

bool tn_rule_is_ready(const tn_world *w, uint32_t ruleset, int32_t rule, const void *query, tn_entity holder) {
    return judge(w, ruleset, rule, query, holder) == TN_OUTRANKED;
}

bool tn_start_limits(tn_world *w, uint32_t ruleset, int32_t rule, const void *query, tn_entity holder, uint64_t roll) {
    const uint32_t *limits = limits_of(w, ruleset, rule);
    for (uint32_t ledger = limits[0]; ledger < limits[1]; ledger++) {
        const tn_ledger_info *info = &w->module->ledgers->items[ledger];
        double seconds = info->computed.work_out ? tn_work_out(w, &info->computed, query, holder, roll) : info->seconds;
        double *deadline = &w->ledgers[ledger].deadline;
        tn_row_key key;
        if (!read_key(w, info, query, holder, &key)) continue;
        if (info->parts.count) {
            uint64_t *row = tn_claim_row(w, ledger, &key);
            if (!row) {
                tn_break(w);
                return false;
            }
            row[0] = ++w->next_order; /* so that a save does not show whether an earlier row had been swept */
            deadline = tn_state_in_row(info, row);
        }
        *deadline = info->kind == TN_ONCE ? DBL_MAX : tn_min_f64(tn_time_after(w, seconds), DBL_MAX);
    }
    return true;
}

uint32_t tn_pick_per(tn_world *w, uint32_t pick, uint64_t first, uint64_t second, uint64_t third) {
    const tn_pick_form *form = tn_form_of_pick(w->module, pick);
    const tn_ledger_info *ledger = &w->module->ledgers->items[form->ledger - 1];
    tn_row_key key = {{first, second, third}};
    if (!tn_key_lasts(w, ledger, key.values)) return tn_advance_pick(w, form, NULL);
    uint64_t *row = tn_claim_row(w, form->ledger - 1, &key);
    if (!row) tn_break(w);
    return row ? tn_advance_pick(w, form, tn_state_in_row(ledger, row)) : 0;
}
