/* Walking over the entities that pass a filter. A walk goes through spans, which are the chunks of its tables or the
 * segments of its sets, and cuts each into batches. */
#include <tenet/internal.h>

/* A shorter run is not worth a batch of its own to code that can test entities itself. */
enum { SHORTEST_RUN = 16 };

typedef enum batch_kind { CANDIDATES, EXACT, ONE_ENTITY } batch_kind;

static const tn_record_info *component_of(const tn_world *w, uint16_t term) {
    return &w->module->components[term & TN_COMPONENT_BITS];
}

static bool next_chunk(tn_cursor *cursor) {
    const tn_chunk *chunk = cursor->chunk;
    if (chunk && chunk != chunk->table->last) {
        chunk = chunk->next;
    } else if (cursor->link) {
        chunk = cursor->link->table->first;
        cursor->link = cursor->link->next;
    } else {
        return false;
    }
    cursor->chunk = chunk;
    cursor->rows = chunk->entities;
    cursor->row = 0;
    cursor->end = chunk->dying == chunk->count ? 0 : chunk->count - chunk->hidden;
    return true;
}

static bool next_segment(const tn_world *w, tn_cursor *cursor) {
    for (;; cursor->term++, cursor->segment = 0) {
        const tn_record_info *info = component_of(w, *cursor->term);
        const tn_set *set = TN_SET_OF(w, info->loose);
        unsigned shift = tn_segment_shift(info->size);
        uint32_t first = cursor->segment << shift;
        if (first < set->count - set->hidden) {
            cursor->driver = info->loose;
            cursor->rows = set->segments.items[cursor->segment++].entities;
            cursor->row = 0;
            cursor->end = tn_min_u32(set->count - set->hidden - first, 1U << shift);
            return true;
        }
        if (!(*cursor->term & TN_OR)) return false;
    }
}

/* It is left out if it has been destroyed, or was met in an earlier set of the clause. */
static bool is_wanted(const tn_world *w, const tn_cursor *cursor, tn_entity entity, bool must_pass) {
    if (tn_is_dying(w, entity)) return false;
    for (const uint16_t *term = cursor->clause; term != cursor->term; term++)
        if (tn_is_in_set(w, (uint32_t)entity, component_of(w, *term)->loose)) return false;
    return !must_pass || tn_entity_passes(w, entity, w->module->filters[cursor->filter], TN_END);
}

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

/* Moves a cursor that has been planned to its first entity. Destroyed entities keep their rows until the queue drains,
 * so code that destroys the first over and over would otherwise pass ever more of them. */
static bool find_first(const tn_world *w, tn_cursor *cursor) {
    tn_matches *matches = &w->matches[cursor->filter];
    if (!w->dying) return advance(w, cursor, ONE_ENTITY);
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
    if (!advance(w, cursor, ONE_ENTITY)) return false;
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

void tn_loop_end(tn_world *w) {
    if (--w->looping) return;
    w->reshapes += w->hiding != NULL;
    for (; w->hiding; w->hiding = w->hiding->next_hiding) w->hiding->hidden = 0;
    for (; w->hiding_sets; w->hiding_sets = w->hiding_sets->next_hiding) w->hiding_sets->hidden = 0;
}
