/* Walking over the entities that pass a filter. A walk goes through spans, which are the chunks of its tables or the
 * segments of its sets, and cuts each into batches. */
#include "walk.h"

/* A shorter run is not worth a batch of its own to code that can test entities itself. */
enum { SHORTEST_RUN = 16 };

typedef enum batch_kind { CANDIDATES, EXACT, ONE_ENTITY } batch_kind;

/* How many of the entities have the component, with their values side by side: they are stored in this order there. */
static uint32_t aligned_in(const tn_world *w, uint32_t component, const tn_entity *entities, uint32_t count) {
    const tn_record_info *info = &w->module->components[component];
    const tn_slot *slot = &w->slots.items[(uint32_t)*entities];
    if (!tn_holds(w, (uint32_t)*entities, component, info->loose)) return 0;
    const tn_entity *stored = entities;
    uint32_t room = 1;
    if (!info->loose) {
        const tn_chunk *chunk = tn_chunk_at(w, slot->page);
        stored = chunk->entities + slot->row;
        room = chunk->count - slot->row;
    } else if (info->loose & TN_LISTED) {
        const tn_set *set = TN_SET_OF(w, info->loose);
        uint32_t row = *tn_row_in(set, (uint32_t)*entities);
        uint32_t segment_rows = 1U << tn_segment_shift(info->size);
        stored = tn_entity_in(set, row, set->info->size);
        room = tn_min_u32(set->count - row, segment_rows - row % segment_rows);
    }
    count = tn_min_u32(count, room);
    if (count == 1 || stored[1] != entities[1]) return 1;
    if (stored == entities || memcmp(stored, entities, count * sizeof *stored) == 0) return count;
    uint32_t same = 2;
    while (stored[same] == entities[same]) same++;
    return same;
}

/* The same, for all the components with data that the filter requires. */
static uint32_t aligned_rows(const tn_world *w, const tn_cursor *cursor, const tn_entity *entities, uint32_t count) {
    const uint16_t *filter = w->module->filters[cursor->filter];
    for (const uint16_t *term = filter; *term != TN_END && count; term++) {
        const tn_record_info *info = component_of(w, *term);
        bool is_required = !(*term & (TN_NOT | TN_OR)) && !(term != filter && term[-1] & TN_OR);
        if (is_required && info->size && info->loose != cursor->driver)
            count = aligned_in(w, *term & TN_COMPONENT_BITS, entities, count);
    }
    return count;
}

/* Takes a batch from what is left of the span, if any of that is wanted. */
static bool take_batch(const tn_world *w, tn_cursor *cursor, batch_kind kind) {
    bool must_pass = kind != CANDIDATES && !cursor->is_always_exact;
    bool may_skip = cursor->term != cursor->clause || (w->dying && (!cursor->chunk || cursor->chunk->dying));
    while ((may_skip || must_pass) && cursor->row < cursor->end &&
           !is_wanted(w, cursor, cursor->rows[cursor->row], must_pass))
        cursor->row++;
    if (cursor->row == cursor->end) return false;

    const tn_entity *entities = cursor->rows + cursor->row;
    uint32_t count = kind == ONE_ENTITY ? 1 : cursor->end - cursor->row;
    cursor->is_exact = cursor->is_always_exact || must_pass;
    if (!cursor->is_always_exact && count > 1 && (must_pass || (!cursor->needs_tests && !may_skip))) {
        uint32_t run = aligned_rows(w, cursor, entities, count);
        cursor->is_exact |= run >= SHORTEST_RUN;
        if (cursor->is_exact) count = run;
    }
    must_pass &= cursor->needs_tests;
    cursor->count = may_skip || must_pass ? 1 : count;
    while (cursor->count < count && is_wanted(w, cursor, entities[cursor->count], must_pass)) cursor->count++;
    cursor->entities = entities;
    cursor->row += cursor->count;
    return true;
}

static bool advance(const tn_world *w, tn_cursor *cursor, batch_kind kind) {
    if (!cursor->is_started) tn_plan_walk(w, cursor);
    while (cursor->row == cursor->end || !take_batch(w, cursor, kind))
        if (!(cursor->clause ? next_segment(w, cursor) : next_chunk(cursor))) return false;
    return true;
}

bool tn_cursor_next(const tn_world *w, tn_cursor *cursor) { return advance(w, cursor, EXACT); }

bool tn_cursor_next_candidates(const tn_world *w, tn_cursor *cursor) { return advance(w, cursor, CANDIDATES); }

bool tn_cursor_next_entity(const tn_world *w, tn_cursor *cursor) { return advance(w, cursor, ONE_ENTITY); }

void tn_loop_end(tn_world *w) {
    if (--w->looping) return;
    w->reshapes += w->hiding != NULL;
    for (; w->hiding; w->hiding = w->hiding->next_hiding) w->hiding->hidden = 0;
    for (; w->hiding_sets; w->hiding_sets = w->hiding_sets->next_hiding) w->hiding_sets->hidden = 0;
}
