// Finds, among many texts, one that differs from another by a single character or only by case. Members of a
// series, such as `take_b_06`, `take_c_06` and `take_b_07`, are not alike. The time is in proportion to the length of
// the texts, whatever their number.
#ifndef TENET_ANALYSIS_LINT_LIKENESS_H
#define TENET_ANALYSIS_LINT_LIKENESS_H

#include "base/list.h"
#include "base/map.h"

// Start with `Lookalikes texts = {.arena = arena};`. Texts are valid UTF-8.
typedef struct {
    Arena *arena;
    Map by_pattern;
} Lookalikes;

// Of several that are alike, the first to be added is the one found.
void add_lookalike(Lookalikes *lookalikes, const char *text);
// NULL when there is none.
const char *find_lookalike(const Lookalikes *lookalikes, const char *text);

#endif
