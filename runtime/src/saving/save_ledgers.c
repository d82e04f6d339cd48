/* Writes the state of limits, and of picks with a `per`. */
#include <stdlib.h>

#include "saver.h"

/* Counts the rows that matter, up to `most`. Unless `rows` is NULL, it gets them. */
static uint32_t list_rows(const tn_world *w, uint32_t ledger, uint32_t most, uint64_t **rows) {
    const tn_ledger_info *info = &w->module->ledgers->items[ledger];
    const tn_ledger *state = &w->ledgers[ledger];
    size_t words = tn_row_words(w->module, info);
    uint32_t count = 0;
    for (uint32_t at = 0; at < state->capacity && count < most; at++) {
        if (!tn_row_matters(w, info, state->rows + at * words)) continue;
        if (rows) rows[count] = state->rows + at * words;
        count++;
    }
    return count;
}

bool tn_ledger_has_state(const tn_world *w, uint32_t ledger) {
    return !tn_reached(w, w->ledgers[ledger].deadline) || list_rows(w, ledger, 1, NULL);
}

static int by_age(const void *a, const void *b) {
    return (**(uint64_t *const *)a > **(uint64_t *const *)b) - (**(uint64_t *const *)a < **(uint64_t *const *)b);
}

static void put_row(saver *s, const tn_ledger_info *info, uint64_t *row) {
    for (uint32_t i = 0; i < info->parts.count; i++) {
        bool is_string = info->parts.items[i].type->kind == TN_KIND_STRING;
        put(s, is_string ? tn_number_string(s, (tn_string)row[1 + i]) : row[1 + i], 8);
    }
    if (info->kind != TN_LEDGER_OF_PICK) {
        put_double(s, *(double *)tn_state_in_row(info, row));
        return;
    }
    const uint32_t *words = tn_state_in_row(info, row);
    for (uint32_t i = TN_PICK_LATEST; i < TN_PICK_WORDS(tn_form_of_pick(s->module, info->owner)->count); i++)
        put(s, words[i], 4);
}

static void put_rows(saver *s, uint32_t ledger) {
    size_t size = s->w->ledgers[ledger].count * sizeof(uint64_t *);
    uint64_t **rows = size ? tn_allocate(s->w, size) : NULL;
    s->has_failed |= size && !rows;
    uint32_t count = rows ? list_rows(s->w, ledger, UINT32_MAX, rows) : 0;
    if (count) qsort((void *)rows, count, sizeof *rows, by_age);
    put(s, count, 4);
    for (uint32_t i = 0; i < count; i++) put_row(s, &s->module->ledgers->items[ledger], rows[i]);
    if (rows) tn_release(s->w, (void *)rows, size);
}

void tn_put_ledger(saver *s, uint32_t ledger) {
    const tn_ledger_info *info = &s->module->ledgers->items[ledger];
    put(s, info->parts.count, 1);
    for (uint32_t i = 0; i < info->parts.count; i++) {
        const tn_part_info *part = &info->parts.items[i];
        tn_put_name(s, tn_name_of(part->name, part->was));
        put(s, part->source, 1);
        put(s, part->type->kind, 1);
        if (part->type->kind == TN_KIND_ENUM) put(s, part->type->number, 4);
    }
    if (info->parts.count) {
        put_rows(s, ledger);
        return;
    }
    bool has_state = tn_ledger_has_state(s->w, ledger);
    put(s, has_state, 4);
    if (has_state) put_double(s, s->w->ledgers[ledger].deadline);
}

/* A limit that is ready is saved along with its rule's others, so that a later build does not take it for a new one. */
static bool rule_has_state(const tn_world *w, uint32_t rule) {
    const uint32_t *firsts = w->module->ledgers->first_limits;
    for (uint32_t ledger = firsts[rule]; ledger < firsts[rule + 1]; ledger++)
        if (tn_ledger_has_state(w, ledger)) return true;
    return false;
}

void tn_put_limits(saver *s) {
    const tn_ledger_table *table = s->module->ledgers;
    uint32_t count = 0;
    for (uint32_t rule = 0; table && rule < s->module->rule_count; rule++) count += rule_has_state(s->w, rule);
    put(s, count, 4);
    for (uint32_t rule = 0; count && rule < s->module->rule_count; rule++) {
        if (!rule_has_state(s->w, rule)) continue;
        put(s, s->owner_numbers[rule] - 1, 4);
        put(s, table->first_limits[rule + 1] - table->first_limits[rule], 4);
        for (uint32_t ledger = table->first_limits[rule]; ledger < table->first_limits[rule + 1]; ledger++) {
            put(s, table->items[ledger].kind, 1);
            tn_put_ledger(s, ledger);
        }
    }
}
