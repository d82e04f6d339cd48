#include "link_list.h"

static bool is_hashed(uint32_t room, unsigned side) { return side == TN_FROM && room > TN_LINKS_SCANNED; }
static uint32_t room_for(uint32_t count) { return count + count / 2 + 2; }
static size_t list_bytes(uint32_t word_count) { return sizeof(tn_link_list) + word_count * sizeof(uint32_t); }

/* A bucket that leads to a gap is used again, so that a link that comes and goes does not lengthen the probes. */
static void add_to_hash_table(tn_link_list *list, uint32_t place) {
    uint32_t bucket = tn_first_bucket(list, list->words[place]);
    while (list->words[bucket] && list->words[list->words[bucket] - 1] != TN_NO_INDEX)
        bucket = tn_next_bucket(list, bucket);
    list->words[bucket] = place + 1;
}

/* Closes the gaps, from `old` into `list`. They may be the same, if `room` is no more than it was. */
static void pack(const tn_link_store *store, tn_link_list *list, tn_link_list *old, uint32_t room, unsigned side) {
    uint32_t *numbers = old->words + old->room;
    uint32_t count = 0;
    for (uint32_t place = old->start; place < old->end; place++) {
        if (old->words[place] == TN_NO_INDEX) continue;
        if (place != count) tn_link_at(store, numbers[place])->places[side] = count;
        list->words[count] = old->words[place];
        numbers[count++] = numbers[place];
    }
    memmove(list->words + room, numbers, count * sizeof *numbers);
    list->packings = old->packings + (count != old->end);
    list->count = list->end = count;
    list->start = 0;
    list->room = room;
    if (!is_hashed(room, side)) return;
    memset(list->words + (size_t)2 * room, 0, (size_t)2 * room * sizeof(uint32_t));
    for (uint32_t place = 0; place < count; place++) add_to_hash_table(list, place);
}

static bool add_sheet(tn_world *w, tn_link_store *store, uint32_t index) {
    uint32_t place = index / TN_LINK_SHEET_SLOTS;
    if (place >= store->sheets.count && !TN_RESERVE(w, store->sheets, place + 1 - store->sheets.count)) return false;
    while (store->sheets.count <= place) store->sheets.items[store->sheets.count++] = NULL;
    store->sheets.items[place] = tn_allocate_zeros(w, sizeof(tn_link_sheet));
    return store->sheets.items[place];
}

bool tn_reserve_in_list(tn_world *w, tn_link_store *store, uint32_t index, unsigned side) {
    if (!tn_home_of_list(store, index, side) && !add_sheet(w, store, index)) return false;
    tn_link_list **home = tn_home_of_list(store, index, side);
    tn_link_list *old = *home;
    if (old && old->end < old->room) return true;
    uint32_t room = room_for(old ? old->count : 0);
    uint32_t word_count = room * (is_hashed(room, side) ? 4 : 2);
    if (old && room <= old->room && word_count >= old->word_count / 2) {
        pack(store, old, old, room, side);
        return true;
    }
    tn_link_list *list = tn_allocate(w, list_bytes(word_count));
    if (!list) return false;
    *list = (tn_link_list){.room = room, .word_count = word_count};
    if (old) pack(store, list, old, room, side);
    tn_release_list(w, home);
    *home = list;
    return true;
}

void tn_append_to_list(const tn_link_store *store, tn_link *link, uint32_t number, unsigned side) {
    tn_link_list *list = tn_list_of(store, link->ends[side], side);
    uint32_t place = list->end++;
    list->words[place] = link->ends[!side];
    list->words[list->room + place] = number;
    if (is_hashed(list->room, side)) add_to_hash_table(list, place);
    list->count++;
    link->places[side] = place;
}

/* Its bucket stays, and leads to the gap, which matches nothing. */
void tn_remove_from_list(const tn_link_store *store, const tn_link *link, unsigned side) {
    tn_link_list *list = tn_list_of(store, link->ends[side], side);
    list->words[link->places[side]] = TN_NO_INDEX;
    list->count--;
    while (list->start < list->end && list->words[list->start] == TN_NO_INDEX) list->start++;
    if (list->end - list->start > 2 * list->count + TN_LINKS_SCANNED)
        pack(store, list, list, room_for(list->count), side);
}

void tn_release_list(tn_world *w, tn_link_list **home) {
    if (*home) tn_release(w, *home, list_bytes((*home)->word_count));
    *home = NULL;
}
