// Compares spellings, and finds the name that a misspelt one probably meant.
#ifndef TENET_BASE_SPELLING_H
#define TENET_BASE_SPELLING_H

// As strcmp, but ASCII letters of either case are equal.
int compare_folded(const char *a, const char *b);

// Start with `Nearest nearest = {.wanted = name};`, then offer each candidate.
typedef struct {
    const char *wanted;
    const char *best; // NULL while nothing is close; the first among equals
    int distance;
} Nearest;

void nearest_consider(Nearest *nearest, const char *candidate);

#endif
