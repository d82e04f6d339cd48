/* Which entry of a `pick` each saved entry has become.
 *
 * Entries that say the same are the same, wherever they have moved. What is left over on both sides, between the same
 * neighbours, has been reworded:
 *
 *     saved   hello   bye        thanks
 *     later   hey     hello      goodbye   thanks          `bye` is now `goodbye`, and `hey` is new
 */
#include <stdlib.h>

#include <tenet/loading.h>

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

tn_entry_list tn_list_entries(tn_loader *l, const uint64_t *keys, uint32_t count) {
    tn_entry_list list = {keys, tn_scratch(l, count, sizeof *keys), 0};
    if (!list.sorted) return list;
    for (; list.count < count; list.count++) list.sorted[list.count] = keys[list.count] >> 32 << 32 | list.count;
    qsort(list.sorted, count, sizeof *list.sorted, ascending);
    return list;
}

uint32_t tn_find_shared_entries(tn_entry_list saved, tn_entry_list later, uint32_t *successors) {
    uint32_t shared = 0;
    for (uint32_t i = 0, k = 0; i < saved.count && k < later.count;) {
        uint64_t one = saved.sorted[i] >> 32;
        uint64_t other = later.sorted[k] >> 32;
        if (one == other && successors) successors[(uint32_t)saved.sorted[i]] = (uint32_t)later.sorted[k];
        shared += one == other;
        i += one <= other;
        k += other <= one;
    }
    return shared;
}

static uint64_t difference(const uint64_t *keys, const uint64_t *others, uint32_t count) {
    uint64_t differing = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t bits = (uint32_t)(keys[i] ^ others[i]); bits; bits &= bits - 1) differing++;
    return differing;
}

/* Where in the longer run of entries the shorter one is most like it. */
static uint32_t best_offset(const uint64_t *shorter, uint32_t count, const uint64_t *longer, uint32_t spare) {
    uint32_t best = 0;
    uint64_t least = UINT64_MAX;
    for (uint32_t offset = 0; offset <= spare; offset++) {
        uint64_t differing = difference(shorter, longer + offset, count);
        if (differing < least) best = offset;
        least = tn_min_u64(least, differing);
    }
    return best;
}

/* Whether the entries that are left over are at the same places on both sides. */
static bool are_in_place(const uint32_t *successors, uint32_t count, const bool *is_taken, uint32_t later_count) {
    for (uint32_t i = 0; count == later_count && i < count; i++)
        if ((successors[i] != TN_NO_INDEX) != is_taken[i]) return false;
    return count == later_count;
}

const uint32_t *tn_follow_entries(tn_loader *l, tn_entry_list saved, tn_entry_list later, bool *is_guess) {
    uint32_t *successors = tn_scratch(l, saved.count, sizeof *successors);
    bool *is_taken = tn_scratch(l, later.count, sizeof *is_taken);
    if (!successors || !is_taken) return NULL;
    for (uint32_t i = 0; i < saved.count; i++) successors[i] = TN_NO_INDEX;
    tn_find_shared_entries(saved, later, successors);
    for (uint32_t i = 0; i < saved.count; i++)
        if (successors[i] != TN_NO_INDEX) is_taken[successors[i]] = true;
    bool is_in_place = are_in_place(successors, saved.count, is_taken, later.count);

    for (uint32_t first = 0, end = 0; first < saved.count; first = end + 1) {
        for (end = first; end < saved.count && successors[end] == TN_NO_INDEX;) end++;
        uint32_t later_first = is_in_place || !first ? first : successors[first - 1] + 1;
        uint32_t later_end = later_first;
        while (end > first && later_end < later.count && !is_taken[later_end]) later_end++;
        uint32_t gone = end - first;
        uint32_t come = later_end - later_first;
        if (!gone || !come) continue;

        /* Entries were added or removed beside the reworded ones, so their likeness must say which are which. */
        *is_guess |= gone != come;
        if (gone < come) later_first += best_offset(saved.keys + first, gone, later.keys + later_first, come - gone);
        if (gone > come) first += best_offset(later.keys + later_first, come, saved.keys + first, gone - come);
        for (uint32_t i = 0; i < gone && i < come; i++) successors[first + i] = later_first + i;
    }
    return successors;
}
