/* What a generated grid calls. A grid is a decision tree as tables, so that all of its rules share the code here. Not
 * for hosts: it may change in any version. */
#ifndef TENET_GRID_H
#define TENET_GRID_H

#include <stddef.h>

#include "match.h"

/* ---- Where facts lie ---- */

/* A test reads its fact in one of the grid's owners, which are structs of at least four bytes. A fact of up to four is
 * read as part of a word. */
static inline uint32_t tn_word_at(const void *const *owners, size_t owner, size_t word) {
    uint32_t bits = 0;
    memcpy(&bits, (const char *)owners[owner] + word, sizeof bits);
    return bits;
}

/* How many of a word's bits are more significant than a fact that has `before` of them before it in memory. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define TN_BITS_ABOVE(before, spare) (before)
#else
#define TN_BITS_ABOVE(before, spare) ((spare) - (before))
#endif

#define TN_LAST_WORD(T) (sizeof(T) > 4 ? sizeof(T) - 4 : 0)

/* Enumerators that say where a fact lies: it is this member of a T. */
#define TN_LOCATE(fact, owner, T, member)                                                                              \
    tn_owner_##fact = (owner),                                                                                         \
    tn_word_##fact = (int)(offsetof(T, member) > TN_LAST_WORD(T) ? TN_LAST_WORD(T) : offsetof(T, member)),             \
    tn_spare_##fact = 32 - 8 * (int)sizeof(((T *)0)->member),                                                          \
    tn_above_##fact = TN_BITS_ABOVE(8 * ((int)offsetof(T, member) - tn_word_##fact), tn_spare_##fact)

#define TN_IN_WORD(fact, value) ((uint32_t)(value) << tn_spare_##fact >> tn_above_##fact)

/* Holds the bytes of a struct that is too small to be an owner. */
static inline uint32_t tn_padded(const void *bytes, size_t size) {
    uint32_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

/* Finds a fact's place among the `count` values from `first`. All other values have the place `count`. */
typedef struct tn_selector {
    uint32_t first, count, mask, word;
    uint16_t owner, shift;
} tn_selector;

#define TN_SELECTOR(fact, first, count)                                                                                \
    {                                                                                                                  \
        (uint32_t)(first), count, UINT32_MAX >> tn_spare_##fact, tn_word_##fact, tn_owner_##fact,                      \
            tn_spare_##fact - tn_above_##fact                                                                          \
    }

static inline uint32_t tn_select(const tn_selector *selector, const void *const *owners) {
    uint32_t word = tn_word_at(owners, selector->owner, selector->word);
    uint32_t place = ((word >> selector->shift) - selector->first) & selector->mask;
    uint32_t count = selector->count;
    return place < count ? place : count;
}

/* ---- Tests ---- */

typedef enum tn_test_kind {
    TN_RANGE_TEST,
    TN_LIST_TEST,
    TN_ANY_TEST,
    TN_F64_TEST, /* this and the rest are tn_real_tests */
    TN_F64_LESS_F64_TEST,
    TN_F64_LESS_F32_TEST,
    TN_F32_LESS_F32_TEST
} tn_test_kind;
enum { TN_TEST_KINDS = TN_F32_LESS_F32_TEST + 1 };

/* The fact's bits must be from `low` to `low + span`. The range may wrap round, so it can also say "not". */
typedef struct tn_range_test {
    uint32_t low, span, mask, word;
    uint8_t owner;
    int8_t flip;    /* -1 for a float, whose magnitude is inverted if it is negative, to put the values in order */
    uint16_t rules; /* of a leaf, that need it */
} tn_range_test;

#define TN_BITS_RANGE(fact, first, last, flip, rules)                                                                  \
    {                                                                                                                  \
        TN_IN_WORD(fact, first), TN_IN_WORD(fact, last) - TN_IN_WORD(fact, first), TN_IN_WORD(fact, -1),               \
            tn_word_##fact, tn_owner_##fact, flip, rules                                                               \
    }

/* These hold from `first` up to `last`, going round from the greatest value to the least if need be. */
#define TN_RANGE(fact, first, last, rules) TN_BITS_RANGE(fact, first, last, 0, rules)
#define TN_FLOAT_RANGE(fact, first, last, rules) TN_BITS_RANGE(fact, first, last, -1, rules)
/* For filling a gap. */
#define TN_NO_RANGE                                                                                                    \
    { 0, 0, 0, 0, 0, 0, 0 }

static inline bool tn_fails_range(const tn_range_test *test, const void *const *owners, bool may_be_float) {
    uint32_t bits = tn_word_at(owners, test->owner, test->word) & test->mask;
    uint32_t flip = (uint32_t)(int32_t)test->flip;
    if (may_be_float) bits ^= ((0U - (bits >> 31)) & flip) >> 1;
    return bits - test->low > test->span;
}

/* It has a bit for each of the selector's places, which is set if the value fails. */
typedef struct tn_list_test {
    tn_selector selector;
    uint32_t first_word; /* of the grid's `list_bits` */
} tn_list_test;

/* One of some of the grid's `parts` must hold. */
typedef struct tn_any_test {
    uint32_t first, count;
} tn_any_test;

/* A float, or another less that one, must be from `low` to `high`; or must not be. Its probe says where in its owner
 * the float is, so that one test serves many facts. */
typedef struct tn_real_test {
    double low, high;
    uint32_t minuend_word;
    uint8_t minuend_owner, owner;
    bool is_negated;
} tn_real_test;

#define TN_DIFFERENCE(minuend, owner, low, high, is_negated)                                                           \
    { low, high, tn_word_##minuend, tn_owner_##minuend, owner, is_negated }
#define TN_F64_RANGE(owner, low, high, is_negated)                                                                     \
    { low, high, 0, 0, owner, is_negated }

static inline double tn_f64_at(const void *const *owners, size_t owner, size_t word) {
    double value = 0;
    memcpy(&value, (const char *)owners[owner] + word, sizeof value);
    return value;
}

static inline float tn_f32_at(const void *const *owners, size_t owner, size_t word) {
    float value = 0;
    memcpy(&value, (const char *)owners[owner] + word, sizeof value);
    return value;
}

static inline bool tn_fails_real(const tn_real_test *test, const void *const *owners, tn_test_kind kind, size_t word) {
    double value = 0;
    if (kind == TN_F32_LESS_F32_TEST) {
        float difference =
            tn_f32_at(owners, test->minuend_owner, test->minuend_word) - tn_f32_at(owners, test->owner, word);
        value = (double)difference;
    } else {
        value = kind == TN_F64_LESS_F32_TEST ? (double)tn_f32_at(owners, test->owner, word)
                                             : tn_f64_at(owners, test->owner, word);
        if (kind != TN_F64_TEST) value = tn_f64_at(owners, test->minuend_owner, test->minuend_word) - value;
    }
    return ((value >= test->low) & (value <= test->high)) == test->is_negated;
}

/* ---- The tree ---- */

/* A leaf, whose rules start at `first`; or a split, which leads to the square at `first` plus the place that its
 * selector gives. */
typedef uint64_t tn_square;
#define TN_LEAF(first, pattern) ((tn_square)(pattern) << 32 | (first))
#define TN_SPLIT(first, selector) (TN_LEAF(first, selector) | (tn_square)1 << 63)

/* A probe is a test, and a bit for each of the leaf's rules that needs it. A range has those bits in it. The other
 * tests are larger, so their probes give a place among those of their kind. */
typedef struct tn_square_probe {
    uint16_t test, rules;
    uint32_t word; /* for a tn_real_test */
} tn_square_probe;

#define TN_PROBE(test, rules)                                                                                          \
    { test, rules, 0 }
#define TN_REAL_PROBE(fact, test, rules)                                                                               \
    { test, rules, tn_word_##fact }

/* How to try the few rules of a leaf. Leaves that differ only in their rules share one. */
typedef struct tn_pattern {
    uint32_t first_range, first_probe; /* of its extra blocks */
    uint32_t next;                     /* a square with more rules to try, or 0 */
    uint16_t rules, rank_ends;
    uint16_t unsettled;            /* the rules that have a checker or a tn_weight */
    uint8_t blocks[TN_TEST_KINDS]; /* how many extra, kind by kind */
} tn_pattern;

/* Part of a `prefer`: one of the `parts`. It is worth `points` if that holds, and so do all the parts just before it
 * that have none. */
typedef struct tn_weight {
    uint32_t test;
    int32_t points;
} tn_weight;

/* It is a constant, so the C compiler drops the code for all that it lacks. */
typedef struct tn_grid {
    const tn_square *squares; /* the first is 0, a leaf with no rules */
    const tn_selector *selectors;
    const tn_pattern *patterns;

    /* Every pattern has a usual block of some kinds. Those are in the patterns' order, so that a query need not wait
     * for its pattern to find them. */
    const tn_range_test *ranges, *extra_ranges;
    const tn_square_probe *probes, *extra_probes;
    const tn_ranked_rule *rules; /* from a TN_NO_RULE */

    const tn_range_test *parts;
    const tn_list_test *lists;
    const uint32_t *list_bits;
    const tn_any_test *anys;
    const tn_real_test *reals;

    /* These two go with `rules`, or are NULL. The weights of rule i are from first_weights[i] up to the next's. */
    tn_checker *const *checkers;
    const uint32_t *first_weights;
    const tn_weight *weights;

    /* A query takes this many steps without asking whether it is at a split, and makes its probes by the block. So most
     * queries take the same branches. */
    int usual_steps;
    int block_sizes[TN_TEST_KINDS]; /* 0 for a kind that it lacks */
    bool has_usual[TN_TEST_KINDS], has_extra[TN_TEST_KINDS];
    size_t usual_probe_count; /* of a pattern, in `probes` */
    bool has_floats, has_chains, has_one_selector;
} tn_grid;

/* Other compilers unroll a short loop unasked. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(__TINYC__) && __GNUC__ >= 8
#define TN_UNROLL_BLOCK _Pragma("GCC unroll 16")
#else
#define TN_UNROLL_BLOCK
#endif

/* Goes down from a split, and stays at a leaf. */
TN_ROOT static inline tn_square tn_step(const tn_grid *grid, const void *const *owners, tn_square square) {
    uint64_t if_split = tn_opaque(0 - (square >> 63));
    size_t selector = grid->has_one_selector ? 0 : (size_t)(square >> 32 & INT32_MAX & if_split);
    uint32_t place = (uint32_t)square + tn_select(&grid->selectors[selector], owners);
    return (square & ~if_split) | grid->squares[place & if_split];
}

TN_ROOT static inline bool tn_fails(const tn_grid *grid, const void *const *owners, tn_test_kind kind,
                                    const tn_square_probe *probe) {
    size_t test = probe->test;
    if (kind == TN_LIST_TEST) {
        uint32_t place = tn_select(&grid->lists[test].selector, owners);
        return grid->list_bits[grid->lists[test].first_word + place / 32] >> place % 32 & 1;
    }
    if (kind != TN_ANY_TEST) return tn_fails_real(&grid->reals[test], owners, kind, probe->word);
    const tn_range_test *choices = &grid->parts[grid->anys[test].first];
    unsigned fails = 1;
    for (uint32_t i = 0; i < grid->anys[test].count; i++)
        fails &= tn_fails_range(&choices[i], owners, grid->has_floats);
    return fails;
}

/* These give the rules that fail. */
TN_ROOT static inline uint32_t tn_try_ranges(const tn_grid *grid, const void *const *owners,
                                             const tn_range_test *block) {
    int size = grid->block_sizes[TN_RANGE_TEST];
    uint32_t failed = 0;
    TN_UNROLL_BLOCK for (int i = 0; i < size; i++) {
        uint32_t all = 0 - (uint32_t)tn_fails_range(&block[i], owners, grid->has_floats);
        TN_HIDE(all);
        failed |= all & block[i].rules;
        TN_HIDE(failed);
    }
    return failed;
}

/* It moves `*at` past the block. */
TN_ROOT static inline uint32_t tn_try_block(const tn_grid *grid, const void *const *owners, tn_test_kind kind,
                                            const tn_square_probe *probes, size_t *at) {
    int size = grid->block_sizes[kind];
    const tn_square_probe *block = &probes[*at];
    uint32_t failed = 0;
    TN_UNROLL_BLOCK for (int i = 0; i < size; i++) {
        uint32_t all = 0 - (uint32_t)tn_fails(grid, owners, kind, &block[i]);
        TN_HIDE(all);
        failed |= all & block[i].rules;
        TN_HIDE(failed);
    }
    *at += (size_t)size;
    return failed;
}

/* `at` has the next places in `probes` and in `extra_probes`. */
TN_ROOT static inline uint32_t tn_try_kind(const tn_grid *grid, const void *const *owners, const tn_pattern *pattern,
                                           tn_test_kind kind, size_t *at) {
    uint32_t failed = grid->has_usual[kind] ? tn_try_block(grid, owners, kind, grid->probes, &at[0]) : 0;
    for (unsigned i = 0; grid->has_extra[kind] && i < pattern->blocks[kind]; i++)
        failed |= tn_try_block(grid, owners, kind, grid->extra_probes, &at[1]);
    return failed;
}

TN_ROOT static inline uint32_t tn_try_pattern(const tn_grid *grid, const void *const *owners, size_t number) {
    const tn_pattern *pattern = &grid->patterns[number];
    size_t size = (size_t)grid->block_sizes[TN_RANGE_TEST];
    size_t at[] = {number * grid->usual_probe_count, pattern->first_probe};
    if (grid->probes) tn_prefetch(&grid->probes[at[0]]);
    uint32_t failed = grid->has_usual[TN_RANGE_TEST] ? tn_try_ranges(grid, owners, &grid->ranges[number * size]) : 0;
    for (size_t i = 0; grid->has_extra[TN_RANGE_TEST] && i < pattern->blocks[TN_RANGE_TEST]; i++)
        failed |= tn_try_ranges(grid, owners, &grid->extra_ranges[pattern->first_range + i * size]);
    failed |= tn_try_kind(grid, owners, pattern, TN_LIST_TEST, at);
    failed |= tn_try_kind(grid, owners, pattern, TN_ANY_TEST, at);
    failed |= tn_try_kind(grid, owners, pattern, TN_F64_TEST, at);
    failed |= tn_try_kind(grid, owners, pattern, TN_F64_LESS_F64_TEST, at);
    failed |= tn_try_kind(grid, owners, pattern, TN_F64_LESS_F32_TEST, at);
    return failed | tn_try_kind(grid, owners, pattern, TN_F32_LESS_F32_TEST, at);
}

/* Offers the rules from `first` that passed, one by one, after their weights and checkers. */
void tn_check_square(tn_search *search, const tn_grid *grid, const void *const *owners, size_t first, uint64_t passed);

TN_ROOT static inline void tn_try_square(tn_search *search, const tn_grid *grid, const void *const *owners,
                                         tn_square square) {
    size_t first = (uint32_t)square;
    const tn_pattern *pattern = &grid->patterns[square >> 32];
    tn_prefetch(&grid->rules[first]);
    uint64_t passed = pattern->rules & ~tn_try_pattern(grid, owners, (size_t)(square >> 32));
    uint64_t is_miss = tn_opaque(!passed);
    tn_tried_leaf leaf = {grid->rules + (size_t)(first & (is_miss - 1)), passed | is_miss, pattern->rank_ends};
    if ((grid->checkers || grid->weights) && (passed & pattern->unsettled))
        tn_check_square(search, grid, owners, first, passed);
    else if (TN_UNLIKELY(search->best.rank_ends))
        tn_offer_leaf(search, leaf.rules, leaf.passed, leaf.rank_ends);
    else
        search->best = leaf;
}

/* Tries the rules that the query leads to from this square. */
TN_ROOT static inline void tn_walk_grid(tn_search *search, const tn_grid *grid, const void *const *owners,
                                        tn_square square) {
    int steps = grid->usual_steps;
    TN_UNROLL_BLOCK for (int i = 0; i < steps; i++) square = tn_step(grid, owners, square);
    for (;;) {
        while (grid->selectors && TN_UNLIKELY(square >> 63)) square = tn_step(grid, owners, square);
        const tn_pattern *pattern = &grid->patterns[square >> 32];
        tn_try_square(search, grid, owners, square);
        if (!grid->has_chains || TN_LIKELY(!pattern->next)) return;
        square = grid->squares[pattern->next];
    }
}

#endif
