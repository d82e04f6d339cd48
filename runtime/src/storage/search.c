/* `first` and `count` of the entities that pass a filter. */
#include "walk.h"

/* Moves a cursor that has been planned to its first entity. Destroyed entities keep their rows until the queue drains,
 * so code that destroys the first over and over would otherwise pass ever more of them. */
static bool find_first(const tn_world *w, tn_cursor *cursor) {
    tn_matches *matches = &w->matches[cursor->filter];
    if (!w->dying) return tn_cursor_next_entity(w, cursor);
    bool is_one_set = cursor->clause && !(*cursor->clause & TN_OR); /* its new rows come last */
    if (matches->found.count && matches->stamp == w->reshapes && matches->found.clause == cursor->clause &&
        matches->found.is_always_exact == cursor->is_always_exact && (is_one_set || !matches->has_grown)) {
        *cursor = matches->found;
        if (is_one_set) {
            uint32_t row = cursor->row;
            cursor->segment--;
            next_segment(w, cursor);
            cursor->row = row;
        }
        cursor->row--;
    }
    if (!tn_cursor_next_entity(w, cursor)) return false;
    *matches = (tn_matches){matches->first, matches->last, *cursor, w->reshapes, false};
    return true;
}

tn_entity tn_first(const tn_world *w, uint32_t filter) {
    tn_cursor cursor = tn_cursor_start(filter);
    tn_plan_walk(w, &cursor);
    return find_first(w, &cursor) ? *cursor.entities : TN_NONE;
}

static uint32_t count_in_tables(const tn_world *w, const tn_listing *link) {
    uint32_t count = 0;
    for (; link; link = link->next) {
        const tn_chunk *chunk = link->table->last;
        count += chunk->rows_before + chunk->count;
        for (; chunk && (w->dying || w->hiding); chunk = chunk->previous) {
            count -= chunk->hidden + chunk->dying;
            for (uint32_t row = chunk->count - chunk->hidden; chunk->dying && row < chunk->count; row++)
                count += tn_is_dying(w, chunk->entities[row]);
        }
    }
    return count;
}

static uint32_t count_in_set(const tn_world *w, const tn_set *set) {
    uint32_t count = set->count - set->hidden - set->dying;
    for (uint32_t row = set->count - set->hidden; set->dying && row < set->count; row++)
        count += tn_is_dying(w, *tn_entity_in(set, row, set->info->size));
    return count;
}

int32_t tn_count(const tn_world *w, uint32_t filter, int32_t enough) {
    tn_cursor cursor = tn_cursor_start(filter);
    tn_plan_walk(w, &cursor);
    if (cursor.is_always_exact && !cursor.clause) return (int32_t)count_in_tables(w, cursor.link);
    if (cursor.is_always_exact && !(*cursor.clause & TN_OR))
        return (int32_t)count_in_set(w, TN_SET_OF(w, component_of(w, *cursor.clause)->loose));
    if (!find_first(w, &cursor)) return 0;
    int32_t count = 1;
    do {
        for (; cursor.row < cursor.end && count < enough; cursor.row++)
            count += is_wanted(w, &cursor, cursor.rows[cursor.row], !cursor.is_always_exact);
    } while (count < enough && (cursor.clause ? next_segment(w, &cursor) : next_chunk(&cursor)));
    return count;
}
