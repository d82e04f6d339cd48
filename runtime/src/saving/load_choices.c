/* A saved choice follows its rule into this program. */
#include <stdlib.h>

#include <tenet/loading.h>

static int by_key(const void *a, const void *b) {
    uint64_t left = ((const tn_saved_choice *)a)->key;
    uint64_t right = ((const tn_saved_choice *)b)->key;
    return (left > right) - (left < right);
}

void tn_sort_saved_choices(tn_loader *l) {
    if (l->choices.count) qsort(l->choices.items, l->choices.count, sizeof *l->choices.items, by_key);
}

void tn_follow_choice(const tn_loader *l, void *place) {
    tn_choice choice; /* a posted event's bytes have no alignment */
    memcpy(&choice, place, sizeof choice);
    tn_saved_choice wanted = {choice.key, 0, 0};
    const tn_saved_choice *found =
        l->choices.count ? bsearch(&wanted, l->choices.items, l->choices.count, sizeof wanted, by_key) : NULL;
    if (found) {
        choice.key = found->later_key;
        choice.rule = found->rule;
    } else {
        memset(&choice, 0, sizeof choice);
    }
    memcpy(place, &choice, sizeof choice);
}
