/* Which `once` or `cooldown` of this program each saved one has become, and its state.
 *
 * It is the one of its rule that has its kind and its `per`. Failing that, it is each of that kind which is new to the
 * rule, and which has only lost parts or has gained its first. */
#include <float.h>

#include <tenet/loading.h>

typedef struct saved_limit {
    tn_ledger_kind kind;
    tn_saved_ledger ledger;
    bool is_carried;
} saved_limit;

/* The ledgers of a rule's limits. */
typedef struct limit_range {
    uint32_t first, end;
} limit_range;

static limit_range limits_of(const tn_loader *l, const tn_saved_rule *rule) {
    const tn_ledger_table *table = l->module->ledgers;
    if (!table) return (limit_range){0, 0};
    return (limit_range){table->first_limits[rule->number], table->first_limits[rule->number + 1]};
}

static const tn_ledger_info *info_of(const tn_loader *l, uint32_t ledger) { return &l->module->ledgers->items[ledger]; }

static const char *word_for(tn_ledger_kind kind) { return kind == TN_ONCE ? "once" : "cooldown"; }

static void note_drop(tn_loader *l, const tn_saved_rule *rule, tn_ledger_kind kind) {
    limit_range range = limits_of(l, rule);
    while (range.first < range.end && info_of(l, range.first)->kind != kind) range.first++;
    tn_note(l, "dropped the `%s` of the rule `%s.%s`, which %s", word_for(kind), rule->ruleset, rule->name,
            range.first < range.end ? "now has another `per`" : "no longer has one");
}

/* Where several rows become one, the latest holds. */
static void hold_until(tn_loader *l, uint32_t ledger, const tn_row_key *key, double time) {
    const tn_ledger_info *info = info_of(l, ledger);
    double *deadline = &l->w->ledgers[ledger].deadline;
    if (info->parts.count) {
        uint64_t *row = l->module->ledgers->code->row(l->w, ledger, key);
        if (!tn_obtained(l, row) || !row) return;
        deadline = tn_state_in_row(info, row);
    }
    if (info->kind == TN_COOLDOWN && !info->computed.work_out) time = tn_min_f64(time, l->w->now + info->seconds);
    *deadline = info->kind == TN_ONCE ? DBL_MAX : tn_max_f64(*deadline, time);
}

static bool is_per(const tn_ledger_info *info, tn_kind kind) {
    return info->parts.count == 1 && info->parts.items->type->kind == kind;
}

/* The limit has gained a `per`. Nothing says whom the rule ran for, so it holds for all who were there. False if its
 * values cannot be listed. */
static bool spread(tn_loader *l, uint32_t ledger, double time) {
    const tn_ledger_info *info = info_of(l, ledger);
    if (is_per(info, TN_KIND_ENTITY)) {
        for (uint32_t i = 0; i < l->w->slots.count && l->status == TN_OK; i++)
            if (l->w->slots.items[i].page) hold_until(l, ledger, &(tn_row_key){{tn_entity_at(l->w, i)}}, time);
        return true;
    }
    uint32_t count = is_per(info, TN_KIND_ENUM) ? info->parts.items->type->count : is_per(info, TN_KIND_BOOL) ? 2 : 0;
    for (uint32_t value = 0; value < count; value++) hold_until(l, ledger, &(tn_row_key){{value}}, time);
    return count;
}

static double time_in(tn_loader *l, const tn_saved_ledger *saved, uint32_t row) {
    uint64_t bits = tn_get_number(tn_saved_state(saved, row), 8);
    double time;
    memcpy(&time, &bits, sizeof time);
    return tn_expect(l, time >= 0 && time <= DBL_MAX) ? time : 0;
}

/* False if the ledger cannot take its state. */
static bool carry(tn_loader *l, const tn_saved_rule *rule, const tn_saved_ledger *saved, uint32_t ledger) {
    const tn_ledger_info *info = info_of(l, ledger);
    if (!saved->part_count && info->parts.count) return saved->row_count && spread(l, ledger, time_in(l, saved, 0));
    tn_part_origins origins;
    if (!tn_trace_parts(l, saved, info, &origins)) return false;
    bool has_lost = false;
    for (uint32_t row = 0; row < saved->row_count && l->status == TN_OK; row++) {
        tn_row_key key;
        if (tn_carry_key(l, saved, row, info, &origins, &key))
            hold_until(l, ledger, &key, time_in(l, saved, row));
        else
            has_lost = true;
    }
    if (has_lost)
        tn_note(l, "dropped the `%s` of the rule `%s.%s` for values that its `per` can no longer have",
                word_for(info->kind), rule->ruleset, rule->name);
    return true;
}

static void carry_limits(tn_loader *l, const tn_saved_rule *rule, saved_limit *saved, uint32_t count) {
    limit_range range = limits_of(l, rule);
    bool *is_old = tn_scratch(l, range.end - range.first, sizeof *is_old);
    for (saved_limit *limit = saved; is_old && limit != saved + count; limit++) {
        for (uint32_t ledger = range.first; ledger < range.end && !limit->is_carried; ledger++) {
            const tn_ledger_info *info = info_of(l, ledger);
            if (info->kind == limit->kind && info->parts.count == limit->ledger.part_count &&
                !is_old[ledger - range.first])
                is_old[ledger - range.first] = limit->is_carried = carry(l, rule, &limit->ledger, ledger);
        }
    }
    for (saved_limit *limit = saved; is_old && limit != saved + count; limit++) {
        if (limit->is_carried || !limit->ledger.row_count) continue;
        for (uint32_t ledger = range.first; ledger < range.end; ledger++)
            if (info_of(l, ledger)->kind == limit->kind && !is_old[ledger - range.first])
                limit->is_carried |= carry(l, rule, &limit->ledger, ledger);
        if (!limit->is_carried) note_drop(l, rule, limit->kind);
    }
}

static void read_limits_of(tn_loader *l, tn_saved_rule *rule) {
    uint32_t count = tn_read_count(l, 6);
    saved_limit *saved = tn_scratch(l, count, sizeof *saved);
    unsigned plain_kinds = 0; /* a rule has one of each kind with no `per`, so it is spread only once */
    for (uint32_t i = 0; saved && i < count; i++) {
        uint64_t kind = tn_read(l, 1);
        if (!tn_expect(l, kind == TN_ONCE || kind == TN_COOLDOWN)) return;
        saved[i].kind = (tn_ledger_kind)kind;
        tn_read_saved_parts(l, &saved[i].ledger);
        tn_read_saved_rows(l, &saved[i].ledger, 8);
        if (saved[i].ledger.part_count) continue;
        tn_expect(l, saved[i].ledger.row_count <= 1 && !(plain_kinds >> kind & 1));
        plain_kinds |= 1U << kind;
    }
    if (saved && l->status == TN_OK && rule->number != TN_NO_INDEX) carry_limits(l, rule, saved, count);
}

void tn_read_limits(tn_loader *l) {
    for (uint32_t count = l->version < 3 ? 0 : tn_read_count(l, 8); count && l->status == TN_OK; count--) {
        uint64_t number = tn_read(l, 4);
        if (!tn_expect(l, number < l->rules.count && !l->rules.items[number].has_limits)) return;
        l->rules.items[number].has_limits = true;
        read_limits_of(l, &l->rules.items[number]);
    }
}

/* ---- Versions 1 and 2, which do not say what a mark was counted for ---- */

/* The limit that is most like the mark, or TN_NO_INDEX. */
static uint32_t find_limit(const tn_loader *l, const tn_saved_rule *rule, tn_ledger_kind kind, bool has_entity) {
    uint32_t other = TN_NO_INDEX;
    for (limit_range range = limits_of(l, rule); range.first < range.end; range.first++) {
        const tn_ledger_info *info = info_of(l, range.first);
        if (info->kind != kind) continue;
        if (has_entity ? is_per(info, TN_KIND_ENTITY) : !info->parts.count) return range.first;
        if (has_entity ? !info->parts.count : other == TN_NO_INDEX) other = range.first;
    }
    return other;
}

void tn_read_rule_mark(tn_loader *l, tn_ledger_kind kind, tn_entity entity, double time) {
    uint64_t number = tn_read(l, 4);
    if (!tn_expect(l, number < l->rules.count) || l->rules.items[number].number == TN_NO_INDEX) return;
    tn_saved_rule *rule = &l->rules.items[number];
    /* Such a save has no history, but this rule has run. */
    if (!rule->history->times) *rule->history = (tn_history){1, ++rule->state->plays, l->w->now, 0};
    uint8_t bit = (uint8_t)(1U << kind);
    uint32_t ledger = find_limit(l, rule, kind, entity);
    if (ledger != TN_NO_INDEX && (entity || !info_of(l, ledger)->parts.count)) {
        hold_until(l, ledger, &(tn_row_key){{entity}}, time);
        return;
    }
    if (ledger != TN_NO_INDEX && tn_expect(l, !(rule->spread & bit))) {
        rule->spread |= bit;
        if (spread(l, ledger, time)) return;
    }
    if (!(rule->noted & bit)) note_drop(l, rule, kind);
    rule->noted |= bit;
}
