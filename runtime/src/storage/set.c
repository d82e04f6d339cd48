/* The sets that hold loose components: joining and leaving them. A sheet or a segment goes back to the pool as soon as
 * it is empty, so a set costs what its present members do. */
#include <tenet/internal.h>

static bool is_listed(const tn_set *set) { return set->info->loose & TN_LISTED; }

static size_t sheet_entry_size(const tn_set *set) { return tn_sheet_entry_size(set->info->loose, set->info->size); }
static size_t sheet_bytes(const tn_set *set) { return sheet_entry_size(set) << tn_sheet_shift(sheet_entry_size(set)); }

/* Gives its size. With a block, it also fills in the segment. */
static size_t lay_out_segment(const tn_set *set, char *block, tn_segment *segment) {
    size_t rows = (size_t)1 << tn_segment_shift(set->info->size);
    tn_carver carver = {block, 0};
    segment->entities = tn_carve(&carver, rows * sizeof(tn_entity), 1);
    segment->values = tn_carve(&carver, rows * set->info->size, set->info->alignment);
    return carver.used;
}

static bool reserve_flag(tn_world *w, const tn_set *set, uint32_t index) {
    uint32_t number = tn_set_number(set->info->loose);
    if (number < TN_SLOT_SETS) return true;
    tn_plane *plane = &w->planes[(number - TN_SLOT_SETS) / 32];
    if (index < plane->count) return true;
    if (!TN_RESERVE(w, *plane, index + 1 - plane->count)) return false;
    memset(plane->items + plane->count, 0, (plane->capacity - plane->count) * sizeof *plane->items);
    plane->count = plane->capacity;
    return true;
}

static bool reserve_sheet(tn_world *w, tn_set *set, uint32_t index) {
    if (!sheet_entry_size(set)) return true;
    uint32_t number = index >> tn_sheet_shift(sheet_entry_size(set));
    uint32_t more = number < set->sheets.count ? 0 : number + 1 - set->sheets.count;
    if (!TN_RESERVE(w, set->sheets, more) || !TN_RESERVE(w, set->sheet_counts, more)) return false;
    for (; more; more--) {
        set->sheets.items[set->sheets.count++] = NULL;
        set->sheet_counts.items[set->sheet_counts.count++] = 0;
    }
    if (!set->sheets.items[number]) set->sheets.items[number] = tn_take_block(w, sheet_bytes(set));
    return set->sheets.items[number];
}

static bool reserve_rows(tn_world *w, tn_set *set, uint32_t more) {
    while (is_listed(set) &&
           (uint64_t)set->segments.count << tn_segment_shift(set->info->size) < (uint64_t)set->count + more) {
        tn_segment segment;
        char *block = TN_RESERVE(w, set->segments, 1) ? tn_take_block(w, lay_out_segment(set, NULL, &segment)) : NULL;
        if (!block) return false;
        lay_out_segment(set, block, &set->segments.items[set->segments.count++]);
    }
    return true;
}

TN_APART bool tn_reserve_in_set(tn_world *w, tn_set *set, uint32_t index, uint32_t newcomers) {
    return reserve_flag(w, set, index) && reserve_sheet(w, set, index) && reserve_rows(w, set, newcomers);
}

/* Gives back the segments that hold no rows. */
static TN_APART void trim_segments(tn_world *w, tn_set *set) {
    tn_segment segment;
    size_t bytes = lay_out_segment(set, NULL, &segment);
    while (set->segments.count &&
           (uint64_t)(set->segments.count - 1) << tn_segment_shift(set->info->size) >= set->count)
        tn_return_block(w, set->segments.items[--set->segments.count].entities, bytes);
}

static TN_APART void return_sheet(tn_world *w, const tn_set *set, uint32_t sheet) {
    tn_return_block(w, set->sheets.items[sheet], sheet_bytes(set));
    set->sheets.items[sheet] = NULL;
}

bool tn_join_set(tn_world *w, tn_set *set, tn_entity entity, const void *value) {
    uint32_t index = (uint32_t)entity;
    uint32_t loose = set->info->loose;
    size_t size = set->info->size;
    if (TN_UNLIKELY(!tn_set_has_room(w, index, loose, size)) && !tn_reserve_in_set(w, set, index, 1)) return false;
    tn_insert_member(w, entity, loose, size);
    if (size && value) tn_copy_value(tn_loose_at(w, index, loose, size), value, size);
    if (TN_UNLIKELY(w->looping) && !set->hidden++) {
        set->next_hiding = w->hiding_sets;
        w->hiding_sets = set;
    }
    set->dying += tn_is_dying(w, entity);
    return true;
}

void tn_leave_set(tn_world *w, tn_set *set, uint32_t index) {
    uint32_t loose = set->info->loose;
    size_t size = set->info->size;
    bool shrinks = tn_set_would_shrink(w, index, loose, size);
    set->dying -= tn_is_dying(w, index);
    tn_erase_member(w, index, loose, size);
    if (TN_LIKELY(!shrinks)) return;
    trim_segments(w, set);
    uint32_t sheet = tn_sheet_of(index, loose, size);
    if (!set->sheet_counts.items[sheet]) return_sheet(w, set, sheet);
}

void tn_visit_sets(tn_world *w, uint32_t index, void (*visit)(tn_world *w, tn_set *set, uint32_t index)) {
    uint32_t flags = w->slots.items[index].flags;
    for (uint32_t bits = flags & (TN_SLOT_ELSEWHERE - 1); bits; bits &= bits - 1)
        visit(w, &w->sets[tn_lowest_bit(bits)], index);
    for (uint32_t i = 0; flags & TN_SLOT_ELSEWHERE && i < tn_plane_count(w->module); i++)
        for (uint32_t bits = index < w->planes[i].count ? w->planes[i].items[index] : 0; bits; bits &= bits - 1)
            visit(w, &w->sets[TN_SLOT_SETS + (size_t)i * 32 + tn_lowest_bit(bits)], index);
}

void tn_free_sets(tn_world *w) {
    for (tn_set *set = w->sets; set != w->sets + w->module->set_count; set++) {
        set->count = 0;
        trim_segments(w, set);
        for (uint32_t i = 0; i < set->sheets.count; i++)
            if (set->sheets.items[i]) return_sheet(w, set, i);
        TN_RELEASE(w, set->sheets);
        TN_RELEASE(w, set->sheet_counts);
        TN_RELEASE(w, set->segments);
    }
    for (uint32_t i = 0; i < tn_plane_count(w->module); i++) TN_RELEASE(w, w->planes[i]);
}
