/* What passes a filter, and the shortest way to find it. A clause is one term, or several that TN_OR joins. */
#include <tenet/internal.h>

static const uint16_t *next_clause(const uint16_t *clause) {
    while (*clause & TN_OR) clause++;
    return clause + 1;
}

bool tn_table_may_pass(const tn_table *table, const uint16_t *filter) {
    for (bool holds = false; *filter != TN_END; filter++) {
        holds |= *filter & TN_LOOSE || tn_table_has(table, *filter & TN_COMPONENT_BITS) == !(*filter & TN_NOT);
        if (*filter & TN_OR) continue;
        if (!holds) return false;
        holds = false;
    }
    return true;
}

bool tn_entity_passes(const tn_world *w, tn_entity entity, const uint16_t *filter, uint32_t toggled) {
    for (bool holds = false; *filter != TN_END; filter++) {
        uint32_t component = *filter & TN_COMPONENT_BITS;
        bool has = tn_holds(w, (uint32_t)entity, component, w->module->components[component].loose);
        holds |= (has != (component == toggled)) == !(*filter & TN_NOT);
        if (*filter & TN_OR) continue;
        if (!holds) return false;
        holds = false;
    }
    return true;
}

bool tn_may_walk_tables(const uint16_t *filter) {
    bool requires_set = false;
    for (; *filter != TN_END; filter = next_clause(filter)) {
        if (!(*filter & (TN_LOOSE | TN_NOT))) return true;
        requires_set |= (*filter & (TN_LISTED | TN_NOT | TN_OR)) == TN_LISTED;
    }
    return !requires_set;
}

static const tn_set *set_of(const tn_world *w, uint16_t term) {
    return TN_SET_OF(w, w->module->components[term & TN_COMPONENT_BITS].loose);
}

/* How many rows its sets have; or UINT64_MAX, if an entity can pass it without being in a list. */
static uint64_t rows_of_clause(const tn_world *w, const uint16_t *clause) {
    uint64_t rows = 0;
    for (const uint16_t *end = next_clause(clause); clause != end; clause++) {
        if ((*clause & (TN_LISTED | TN_NOT)) != TN_LISTED) return UINT64_MAX;
        rows += set_of(w, *clause)->count;
    }
    return rows;
}

/* Every table in the list has a row, so this costs no more than walking `rows` would. */
static bool has_fewer_rows(const tn_listing *link, uint64_t rows) {
    uint64_t total = 0;
    for (; link && total < rows; link = link->next) total += link->table->last->rows_before + link->table->last->count;
    return total < rows;
}

/* Finds out how much is left to ask of each entity, once the walk's own tables or sets have vouched for it. */
static void find_what_remains(const tn_world *w, tn_cursor *cursor, const uint16_t *filter) {
    cursor->is_always_exact = true;
    for (const uint16_t *clause = filter, *end = NULL; *clause != TN_END; clause = end) {
        end = next_clause(clause);
        bool has_loose = false;
        for (const uint16_t *term = clause; term != end; term++) has_loose |= (*term & TN_LOOSE) != 0;
        if (clause == cursor->clause || (!cursor->clause && !has_loose)) continue;
        if (has_loose && *clause & TN_NOT && !set_of(w, *clause)->count) continue;
        cursor->is_always_exact = false;
        /* Finding a required component's values side by side shows that it is there. */
        cursor->needs_tests |= *clause & (TN_NOT | TN_OR) || !w->module->components[*clause & TN_COMPONENT_BITS].size;
    }
}

/* The walk goes through the filter's tables or the sets of one clause, whichever has the fewest rows. */
void tn_plan_walk(const tn_world *w, tn_cursor *cursor) {
    const uint16_t *filter = w->module->filters[cursor->filter];
    const tn_listing *tables = w->matches[cursor->filter].first;
    uint64_t fewest = UINT64_MAX;
    for (const uint16_t *clause = filter; *clause != TN_END; clause = next_clause(clause)) {
        uint64_t rows = rows_of_clause(w, clause);
        if (rows < fewest) cursor->clause = clause;
        fewest = tn_min_u64(fewest, rows);
    }
    if (cursor->clause && tn_may_walk_tables(filter) && has_fewer_rows(tables, fewest)) cursor->clause = NULL;
    cursor->term = cursor->clause;
    cursor->link = cursor->clause ? NULL : tables;
    cursor->is_started = true;
    find_what_remains(w, cursor, filter);
}
