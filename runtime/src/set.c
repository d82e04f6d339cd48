/* The sets that hold loose components: joining and leaving them. A sheet or a segment goes back to the pool as soon as
 * it is empty, so a set costs what its present members do. */
#include "internal.h"

static bool is_listed(const tn_set *set) { return set->info->loose & TN_LISTED; }

/* What a sheet holds for each slot. A tag that is not listed needs no sheet. */
static size_t sheet_entry_size(const tn_set *set) { return is_listed(set) ? sizeof(uint32_t) : set->info->size; }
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

static inline void toggle_flag(tn_world *w, uint32_t loose, uint32_t index) {
    uint32_t number = tn_set_number(loose);
    if (number < TN_SLOT_SETS) {
        w->slots.items[index].flags ^= (uint16_t)(1U << number);
        return;
    }
    w->planes[(number - TN_SLOT_SETS) / 32].items[index] ^= (uint32_t)1 << (number - TN_SLOT_SETS) % 32;
    w->slots.items[index].flags |= TN_SLOT_IN_PLANES;
}

/* The usual case of tn_reserve_in_set: the slot's neighbours are in the set, and its last segment has room. */
static inline bool has_room(const tn_world *w, const tn_set *set, uint32_t index) {
    uint32_t number = tn_set_number(set->info->loose);
    uint32_t sheet = index >> tn_sheet_shift(sheet_entry_size(set));
    return sheet < set->sheets.count && set->sheets.items[sheet] &&
           (!is_listed(set) || set->count >> tn_segment_shift(set->info->size) < set->segments.count) &&
           (number < TN_SLOT_SETS || index < w->planes[(number - TN_SLOT_SETS) / 32].count);
}

bool tn_join_set(tn_world *w, tn_set *set, tn_entity entity, const void *value) {
    uint32_t index = (uint32_t)entity;
    size_t size = set->info->size;
    if (TN_UNLIKELY(!has_room(w, set, index)) && !tn_reserve_in_set(w, set, index, 1)) return false;
    uint32_t row = set->count++;
    if (sheet_entry_size(set)) set->sheet_counts.items[index >> tn_sheet_shift(sheet_entry_size(set))]++;
    if (is_listed(set)) {
        *tn_row_in(set, index) = row;
        *tn_entity_in(set, row) = entity;
    }
    if (size && value)
        tn_copy_value(is_listed(set) ? tn_in_segment(set, row, size) : tn_in_sheet(set, index, size), value, size);
    if (TN_UNLIKELY(w->looping) && !set->hidden++) {
        set->next_hiding = w->hiding_sets;
        w->hiding_sets = set;
    }
    set->dying += tn_is_dying(w, entity);
    toggle_flag(w, set->info->loose, index);
    return true;
}

void tn_leave_set(tn_world *w, tn_set *set, uint32_t index) {
    size_t size = set->info->size;
    uint32_t last = --set->count;
    set->dying -= tn_is_dying(w, index);
    toggle_flag(w, set->info->loose, index);
    if (is_listed(set)) {
        uint32_t row = *tn_row_in(set, index);
        tn_entity moved = *tn_entity_in(set, row) = *tn_entity_in(set, last);
        *tn_row_in(set, (uint32_t)moved) = row;
        if (size) tn_copy_value(tn_in_segment(set, row, size), tn_in_segment(set, last, size), size);
        if (TN_UNLIKELY(!(last & ((1U << tn_segment_shift(size)) - 1)))) trim_segments(w, set);
    }
    if (!sheet_entry_size(set)) return;
    uint32_t sheet = index >> tn_sheet_shift(sheet_entry_size(set));
    if (TN_UNLIKELY(!--set->sheet_counts.items[sheet])) return_sheet(w, set, sheet);
}

void tn_visit_sets(tn_world *w, uint32_t index, void (*visit)(tn_world *w, tn_set *set, uint32_t index)) {
    uint32_t flags = w->slots.items[index].flags;
    for (uint32_t bits = flags & (TN_SLOT_IN_PLANES - 1); bits; bits &= bits - 1)
        visit(w, &w->sets[tn_lowest_bit(bits)], index);
    for (uint32_t i = 0; flags & TN_SLOT_IN_PLANES && i < tn_plane_count(w->module); i++)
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

/* ---- The host's usual changes: in an idle world, with no handler to run and no expiry to cancel ---- */

static inline bool is_usual(const tn_world *w, const tn_module *module, tn_entity entity, const tn_record_info *info) {
    return tn_is_idle(w, module) && tn_is_alive(w, entity) && !info->is_watched;
}

tn_status tn_host_set_loose(tn_world *w, const tn_module *module, const char *call, tn_entity entity,
                            uint32_t component, const void *value) {
    const tn_record_info *info = &module->components[component];
    if (!is_usual(w, module, entity, info) || (!value && info->size) || tn_is_in_set(w, (uint32_t)entity, info->loose))
        return tn_request(w, module, call, entity, component, value, TN_CHANGE_ADD);
    return tn_join_set(w, TN_SET_OF(w, info->loose), entity, value) ? TN_OK : tn_no_memory(w, call);
}

tn_status tn_host_remove_loose(tn_world *w, const tn_module *module, const char *call, tn_entity entity,
                               uint32_t component) {
    const tn_record_info *info = &module->components[component];
    if (!is_usual(w, module, entity, info) || info->timed_count)
        return tn_request(w, module, call, entity, component, NULL, TN_CHANGE_REMOVE);
    if (tn_is_in_set(w, (uint32_t)entity, info->loose)) tn_leave_set(w, TN_SET_OF(w, info->loose), (uint32_t)entity);
    return TN_OK;
}
