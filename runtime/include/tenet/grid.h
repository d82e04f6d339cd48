/* What a generated grid calls: rules as a table of squares, and their tests as probes that read facts where they lie.
 * Not for hosts: it may change in any version. */
#ifndef TENET_GRID_H
#define TENET_GRID_H

#include <stddef.h>

#include "match.h"

/* How to try the few rules of a square, with a bit of `rules` for each. */
typedef struct tn_pattern {
    uint32_t first_probe;
    uint16_t rules, rank_ends;
    uint16_t unusual_count; /* of its probes; 0 if it has the grid's usual number */
} tn_pattern;

/* It reads the four bytes at `word` in one of the grid's owners, which are structs, and keeps the fact's bits. Those
 * must be from `low` to `low + span`. The range may wrap round, so it can also say "not". */
typedef struct tn_square_probe {
    uint32_t low, span, mask;
    uint32_t word;
    uint16_t owner;
    uint16_t rules; /* the square's that need it */
} tn_square_probe;

/* For filling a gap. */
#define TN_NO_SQUARE_PROBE                                                                                             \
    { 0, 0, 0, 0, 0, 0 }

/* How many of a word's bits are more significant than a fact that has `before` of them before it in memory. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define TN_BITS_ABOVE(before, spare) (before)
#else
#define TN_BITS_ABOVE(before, spare) ((spare) - (before))
#endif

/* Enumerators that say where a fact lies: it is this member of a T, which has at least four bytes. */
#define TN_LOCATE(fact, owner, T, member)                                                                              \
    tn_owner_##fact = (owner),                                                                                         \
    tn_word_##fact = (int)(offsetof(T, member) + 4 > sizeof(T) ? sizeof(T) - 4 : offsetof(T, member)),                 \
    tn_spare_##fact = 32 - 8 * (int)sizeof(((T *)0)->member),                                                          \
    tn_above_##fact = TN_BITS_ABOVE(8 * ((int)offsetof(T, member) - tn_word_##fact), tn_spare_##fact)

#define TN_IN_WORD(fact, value) ((uint32_t)(value) << tn_spare_##fact >> tn_above_##fact)

/* Holds for the values from `first` up to `last`, going round from the greatest to the least if need be. */
#define TN_PROBE(fact, first, last, rules)                                                                             \
    {                                                                                                                  \
        TN_IN_WORD(fact, first), TN_IN_WORD(fact, last) - TN_IN_WORD(fact, first), TN_IN_WORD(fact, -1),               \
            tn_word_##fact, tn_owner_##fact, rules                                                                     \
    }

/* The rules that fail for want of it. */
static inline uint64_t tn_failures(const tn_square_probe *probe, const void *const *owners) {
    uint32_t word = 0;
    memcpy(&word, (const char *)owners[probe->owner] + probe->word, sizeof word);
    return tn_opaque(0 - (uint64_t)((word & probe->mask) - probe->low > probe->span)) & probe->rules;
}

/* A grid's rules start with a TN_NO_RULE. */
static inline void tn_offer_square(tn_search *search, const tn_ranked_rule *rules, size_t first,
                                   const tn_pattern *pattern, uint64_t failed) {
    uint64_t passed = pattern->rules & ~failed;
    uint64_t is_miss = tn_opaque(!passed);
    tn_tried_leaf leaf = {rules + (size_t)(first & (is_miss - 1)), passed | is_miss, pattern->rank_ends};
    if (TN_UNLIKELY(search->best.rank_ends))
        tn_offer_leaf(search, leaf.rules, leaf.passed, leaf.rank_ends);
    else
        search->best = leaf;
}

#endif
