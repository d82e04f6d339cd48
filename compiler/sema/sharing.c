#include "sema/sharing.h"

#include "sema/ordering.h"

enum { MOST_REPEATED_WORK = 64 }; // in tests asked

bool *choose_remembered(Arena *arena, const IntList *needs, int count) {
    int *uses = NEW_ARRAY(arena, int, count);
    for (int i = 0; i < count; i++)
        FOR_EACH(int, need, needs[i]) uses[*need]++;

    bool *is_remembered = NEW_ARRAY(arena, bool, count);
    int64_t *work = NEW_ARRAY(arena, int64_t, count);
    IntList order = order_by_needs(arena, needs, count);
    FOR_EACH(int, test, order) {
        work[*test] = 1;
        FOR_EACH(int, need, needs[*test]) work[*test] += is_remembered[*need] ? 1 : work[*need];
        is_remembered[*test] = uses[*test] > 1 && work[*test] > MOST_REPEATED_WORK;
    }
    return is_remembered;
}
