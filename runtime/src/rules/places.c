/* Looks a fact's value up among the starts of its cells. */
#include <tenet/match.h>

/* A binary search whose only branch is its loop, which does not depend on the value. */
#define DEFINE_PLACE(name, T)                                                                                          \
    size_t name(T value, const T *starts, size_t count) {                                                              \
        size_t at = 0;                                                                                                 \
        for (; count > 1; count -= count / 2) at += (starts[at + count / 2] <= value) * (count / 2);                   \
        return at + (starts[at] <= value);                                                                             \
    }

DEFINE_PLACE(tn_place_signed, int64_t)
DEFINE_PLACE(tn_place_unsigned, uint64_t)
DEFINE_PLACE(tn_place_real, double)
