/* What generated matchers call. Not for hosts: it may change in any version.
 *
 * A matcher walks its decision tree and offers the candidates to a search, in whatever order the tree has them. The
 * search keeps those of the best rank. Nothing here allocates: when more rules tie than a search has room for, the walk
 * is repeated, which gives the same answers because criteria have no side effects. */
#ifndef TENET_MATCH_H
#define TENET_MATCH_H

#include "generated.h"

/* TN_NODE keeps the tree's functions apart, since C compilers take worse than linear time over one large function. */
#ifdef __GNUC__
#define TN_NODE __attribute__((__noinline__))
#else
#define TN_NODE
#endif

/* The bits of the rules that need a test, if it fails; otherwise 0. It is arithmetic so that there is no branch. */
#define TN_UNLESS(test, rules) (!(test) * (rules))

enum { TN_KEPT_WINNERS = 64, TN_KEPT_COMPONENTS = 8 };

typedef struct tn_ranked_rule {
    int32_t id;
    int32_t score; /* the best that it can get */
    int32_t priority;
    uint32_t odds;
} tn_ranked_rule;

typedef struct tn_winner {
    const tn_ranked_rule *rule;
    tn_entity holder;
} tn_winner;

typedef struct tn_search tn_search;

/* Walks a ruleset's tree. */
typedef void tn_finder(tn_search *search);
/* Decides what a leaf leaves open about a rule, and offers it if it is a candidate. */
typedef void tn_checker(tn_search *search, const tn_ranked_rule *rule);

struct tn_search {
    tn_world *world;
    const void *query;
    uint64_t stream; /* the ruleset's, as it was before the match */
    uint32_t ruleset;
    bool is_simple; /* no rule is disabled, and this is the first walk */
    int64_t rank;   /* of the winners so far */
    uint64_t count; /* of them, kept or not */

    const void *components[TN_KEPT_COMPONENTS]; /* of the parameters, looked up once */
    uint64_t asked, answers;                    /* a bit for each dear test whose answer is remembered */

    /* On a repeated walk this gets each winner, and nothing is kept. */
    void (*visit)(void *visitor, tn_winner winner);
    void *visitor;

    /* These three are set only when there are more winners than are kept. */
    uint64_t total_odds;
    int32_t latest_id;
    bool is_in_order;

    tn_winner kept[TN_KEPT_WINNERS];
};

static inline void tn_search_start(tn_search *search, tn_world *w, uint32_t ruleset, const void *query) {
    search->world = w;
    search->query = query;
    search->stream = w->rulesets[ruleset].stream;
    search->ruleset = ruleset;
    search->is_simple = !w->rulesets[ruleset].disabled_count;
    search->rank = INT64_MIN;
    search->count = 0;
    search->asked = search->answers = 0;
    search->visit = NULL;
}

/* The match's number. Most matches never need it. */
static inline uint64_t tn_search_roll(const tn_search *search) { return tn_peek(search->stream); }

/* A score and a priority as one number. */
static inline int64_t tn_rank(int64_t score, int32_t priority) {
    return score * ((int64_t)1 << 32) + ((int64_t)priority - INT32_MIN);
}

static inline bool tn_can_win(const tn_search *search, int64_t score, int32_t priority) {
    return tn_rank(score, priority) >= search->rank;
}

void tn_offer(tn_search *search, const tn_ranked_rule *rule, int64_t score, tn_entity holder);

/* A leaf's `rules` are best first, and bit i of `passed` says that rule i passed its tests. `rank_ends` has the bit of
 * the last rule of each rank. */
void tn_offer_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, uint64_t rank_ends);
/* The same, where a rule with a checker goes to that instead. */
void tn_check_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, tn_checker *const *checkers);

/* Lays the winners' odds end to end, in source order and then their holders' loop order, and gives the winner at
 * tn_below(the match's number, their sum). There must be one. */
tn_winner tn_draw_winner(tn_search *search, tn_finder *find);
/* Stores the first `capacity` winners in that order, and gives how many there are. */
int32_t tn_list_winners(tn_search *search, tn_finder *find, tn_candidate *best, int32_t capacity);

/* The answer to a dear test, which is evaluated only the first time that a search needs it. */
#define TN_REMEMBERED(search, bit, test)                                                                               \
    ((search)->asked >> (bit)&1 ? (bool)((search)->answers >> (bit)&1) : tn_remember(search, bit, test))

static inline bool tn_remember(tn_search *search, int bit, bool answer) {
    search->asked |= (uint64_t)1 << bit;
    search->answers |= (uint64_t)answer << bit;
    return answer;
}

/* Where a value is in a table for the `count` values from `first`, which has one more entry for all the others. */
static inline uint64_t tn_place(uint64_t value, uint64_t first, uint64_t count) {
    return value - first < count ? value - first : count;
}

/* How many of one or more rising `starts` the value has reached; 0 for NaN. */
size_t tn_place_signed(int64_t value, const int64_t *starts, size_t count);
size_t tn_place_unsigned(uint64_t value, const uint64_t *starts, size_t count);
size_t tn_place_real(double value, const double *starts, size_t count);

#endif
