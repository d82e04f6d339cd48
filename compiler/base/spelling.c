#include "base/spelling.h"

#include <string.h>

enum { MOST_EDITS = 3 };

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

int compare_folded(const char *a, const char *b) {
    while (*a && (*a == *b || lower(*a) == lower(*b))) a++, b++;
    return (unsigned char)lower(*a) - (unsigned char)lower(*b);
}

// Insertions, deletions, substitutions and swaps, ignoring case; more than `budget` is given as `budget + 1`.
static int edits_between(const char *a, const char *b, int budget) {
    while (*a && lower(*a) == lower(*b)) a++, b++;
    if (!*a && !*b) return 0;
    if (budget == 0) return 1;
    int rests[4] = {budget, budget, budget, budget};
    if (*a) rests[0] = edits_between(a + 1, b, budget - 1);
    if (*b) rests[1] = edits_between(a, b + 1, budget - 1);
    if (*a && *b) rests[2] = edits_between(a + 1, b + 1, budget - 1);
    if (*a && *b && lower(a[0]) == lower(b[1]) && lower(a[1]) == lower(b[0]))
        rests[3] = edits_between(a + 2, b + 2, budget - 1);
    int fewest = budget;
    for (int i = 0; i < 4; i++)
        if (rests[i] < fewest) fewest = rests[i];
    return fewest + 1;
}

void nearest_consider(Nearest *nearest, const char *candidate) {
    size_t wanted = strlen(nearest->wanted);
    size_t offered = strlen(candidate);
    int budget = wanted > 8 ? MOST_EDITS : (int)(wanted + 1) / 3;
    if (nearest->best) budget = nearest->distance - 1;
    if (budget < 0 || (wanted > offered ? wanted - offered : offered - wanted) > (size_t)budget) return;
    int distance = edits_between(nearest->wanted, candidate, budget);
    if (distance > budget) return;
    nearest->best = candidate;
    nearest->distance = distance;
}
