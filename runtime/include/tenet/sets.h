/* Joining and leaving the sets that hold loose components. Generated code passes a constant `loose` and `size`, and the
 * C compiler then keeps only the steps for that kind of set. Not for hosts. */
#ifndef TENET_SETS_H
#define TENET_SETS_H

#include "storage.h"

/* What a sheet holds for each slot: its row, or its value. A tag that is not listed needs no sheet. */
static inline size_t tn_sheet_entry_size(uint32_t loose, size_t size) {
    return loose & TN_LISTED ? sizeof(uint32_t) : size;
}

static inline uint32_t tn_sheet_of(uint32_t index, uint32_t loose, size_t size) {
    return index >> tn_sheet_shift(tn_sheet_entry_size(loose, size));
}

static inline tn_entity *tn_entity_in(const tn_set *set, uint32_t row, size_t size) {
    unsigned shift = tn_segment_shift(size);
    return set->segments.items[row >> shift].entities + (row & ((1U << shift) - 1));
}

static inline void tn_toggle_flag(tn_world *w, uint32_t index, uint32_t loose) {
    uint32_t number = tn_set_number(loose);
    if (number < TN_SLOT_SETS) {
        w->slots.items[index].flags ^= (uint16_t)(1U << number);
        return;
    }
    w->planes[(number - TN_SLOT_SETS) / 32].items[index] ^= (uint32_t)1 << (number - TN_SLOT_SETS) % 32;
    w->slots.items[index].flags |= TN_SLOT_ELSEWHERE;
}

/* Whether the slot can join without any new memory. */
TN_INLINED static inline bool tn_set_has_room(const tn_world *w, uint32_t index, uint32_t loose, size_t size) {
    const tn_set *set = TN_SET_OF(w, loose);
    uint32_t number = tn_set_number(loose);
    uint32_t sheet = tn_sheet_of(index, loose, size);
    return (!tn_sheet_entry_size(loose, size) || (sheet < set->sheets.count && set->sheets.items[sheet])) &&
           (!(loose & TN_LISTED) || set->count >> tn_segment_shift(size) < set->segments.count) &&
           (number < TN_SLOT_SETS || index < w->planes[(number - TN_SLOT_SETS) / 32].count);
}

/* Whether a member's leaving would empty a sheet or a segment. */
TN_INLINED static inline bool tn_set_would_shrink(const tn_world *w, uint32_t index, uint32_t loose, size_t size) {
    const tn_set *set = TN_SET_OF(w, loose);
    return (tn_sheet_entry_size(loose, size) && set->sheet_counts.items[tn_sheet_of(index, loose, size)] == 1) ||
           (loose & TN_LISTED && !((set->count - 1) & ((1U << tn_segment_shift(size)) - 1)));
}

/* The set must have room. The caller fills in the value. */
TN_INLINED static inline void tn_insert_member(tn_world *w, tn_entity entity, uint32_t loose, size_t size) {
    tn_set *set = TN_SET_OF(w, loose);
    uint32_t index = (uint32_t)entity;
    uint32_t row = set->count++;
    if (tn_sheet_entry_size(loose, size)) set->sheet_counts.items[tn_sheet_of(index, loose, size)]++;
    if (loose & TN_LISTED) {
        *tn_entity_in(set, row, size) = entity;
        *tn_row_in(set, index) = row;
    }
    tn_toggle_flag(w, index, loose);
}

/* In a listed set, the last member takes its row. */
TN_INLINED static inline void tn_erase_member(tn_world *w, uint32_t index, uint32_t loose, size_t size) {
    tn_set *set = TN_SET_OF(w, loose);
    uint32_t last = --set->count;
    if (tn_sheet_entry_size(loose, size)) set->sheet_counts.items[tn_sheet_of(index, loose, size)]--;
    if (loose & TN_LISTED) {
        uint32_t row = *tn_row_in(set, index);
        tn_entity moved = *tn_entity_in(set, row, size) = *tn_entity_in(set, last, size);
        *tn_row_in(set, (uint32_t)moved) = row;
        if (size) memmove(tn_in_segment(set, row, size), tn_in_segment(set, last, size), size);
    }
    tn_toggle_flag(w, index, loose);
}

#endif
