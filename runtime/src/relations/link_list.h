/* One entity's links on one side, in one block of memory, so that a walk or a search waits for few cache lines. */
#ifndef TENET_LINK_LIST_H
#define TENET_LINK_LIST_H

#include <tenet/internal.h>
#include <tenet/match.h>

/* A list of links from a source has a hash table once it has room for more than this. */
enum { TN_LINKS_SCANNED = 32 };

/* Links are at the places from `start` to `end`, oldest first. One that ends leaves a gap, until the list is packed.
 * `words` holds, in turn:
 * - for each place up to `room`, the slot of the link's other end, or TN_NO_INDEX for a gap;
 * - for each place, the link's number;
 * - the hash table, if any: twice `room` buckets, by the other end, each a place plus 1, with linear probing. */
typedef struct tn_link_list {
    uint32_t count, start, end, room;
    uint32_t word_count; /* as allocated, which may be more than `room` needs */
    uint32_t packings;   /* how often its links have changed places */
    uint32_t words[];
} tn_link_list;

/* NULL for a slot that is far from any with links. */
static inline tn_link_list **tn_home_of_list(const tn_link_store *store, uint32_t index, unsigned side) {
    uint32_t place = index / TN_LINK_SHEET_SLOTS;
    tn_link_sheet *sheet = place < store->sheets.count ? store->sheets.items[place] : NULL;
    return sheet ? &sheet->lists[side][index % TN_LINK_SHEET_SLOTS] : NULL;
}

/* NULL for an entity that has never had a link on that side. */
static inline tn_link_list *tn_list_of(const tn_link_store *store, uint32_t index, unsigned side) {
    tn_link_list **home = tn_home_of_list(store, index, side);
    return home ? *home : NULL;
}

static inline uint32_t tn_number_in_list(const tn_link_list *list, uint32_t place) {
    return list->words[list->room + place];
}

/* A list of ten links spans three cache lines, which can come from memory together. */
static inline TN_INLINED void tn_prefetch_list(const tn_link_list *list) {
    for (uintptr_t ahead = 0; ahead <= 128; ahead += 64)
        tn_prefetch((const void *)((uintptr_t)list + ahead)); /* NOLINT(performance-no-int-to-ptr) */
}

/* These give a bucket as an index into `words`. */
static inline uint32_t tn_first_bucket(const tn_link_list *list, uint32_t target) {
    uint32_t size = 2 * list->room;
    uint64_t hash = target * TN_STREAM_STEP;
    hash = (hash ^ hash >> 32) * TN_STREAM_STEP;
    return size + (uint32_t)((hash >> 32) * size >> 32);
}
static inline uint32_t tn_next_bucket(const tn_link_list *list, uint32_t bucket) {
    return bucket + 1 < 4 * list->room ? bucket + 1 : 2 * list->room;
}

/* The number of the link to this target, or 0. */
static inline uint32_t tn_search_list(const tn_link_list *targets, uint32_t target) {
    if (!targets) return 0;
    tn_prefetch_list(targets);
    uint32_t found = 0; /* a place plus 1 */
    if (targets->room > TN_LINKS_SCANNED) {
        uint32_t bucket = tn_first_bucket(targets, target);
        while ((found = targets->words[bucket]) && targets->words[found - 1] != target)
            bucket = tn_next_bucket(targets, bucket);
    } else {
        for (uint32_t place = targets->start; place < targets->end; place++)
            found = targets->words[place] == target ? place + 1 : found;
    }
    return found ? tn_number_in_list(targets, found - 1) : 0;
}

/* Makes room for one more link, which may move the list. False for want of memory. */
bool tn_reserve_in_list(tn_world *w, tn_link_store *store, uint32_t index, unsigned side);
void tn_append_to_list(const tn_link_store *store, tn_link *link, uint32_t number, unsigned side);
/* Takes no memory, and leaves room for one more link if there was any. */
void tn_remove_from_list(const tn_link_store *store, const tn_link *link, unsigned side);
void tn_release_list(tn_world *w, tn_link_list **home);

#endif
