/* What generated matchers call. Not for hosts: it may change in any version.
 *
 * A matcher walks its decision tree and offers the candidates to a search, in whatever order the tree has them. The
 * search keeps those of the best rank. Mostly they are all in one leaf, and a mask of its rules holds them; otherwise
 * the search makes a list. Nothing here allocates: when more rules tie than the list has room for, the walk is
 * repeated, which gives the same answers because criteria have no side effects.
 *
 * A branch that depends on the query costs as much as a hundred instructions, so the usual way uses arithmetic. */
#ifndef TENET_MATCH_H
#define TENET_MATCH_H

#include "generated.h"

/* TN_NODE keeps the tree's functions apart, since C compilers take worse than linear time over one large function.
 * TN_ROOT puts the first steps of a walk in the match itself. */
#ifdef __GNUC__
#define TN_NODE __attribute__((__noinline__))
#define TN_ROOT __attribute__((__always_inline__))
#else
#define TN_NODE
#define TN_ROOT
#endif

/* After this the C compiler knows nothing about the variable. It would otherwise turn arithmetic on a truth back into a
 * branch. */
#ifdef __GNUC__
#define TN_HIDE(variable) __asm__("" : "+r"(variable))
#else
#define TN_HIDE(variable) (void)(variable)
#endif

static inline uint64_t tn_opaque(uint64_t value) {
    TN_HIDE(value);
    return value;
}

static inline void tn_prefetch(const void *fact) {
#ifdef __GNUC__
    __builtin_prefetch(fact);
#else
    (void)fact;
#endif
}

/* ---- Searches ---- */

enum { TN_KEPT_WINNERS = 64, TN_KEPT_COMPONENTS = 8 };

/* A score and a priority as one number. */
#define TN_RANK(score, priority) (((uint64_t)(score) << 32) + (uint64_t)(priority) + UINT64_C(0x8000000080000000))
#define TN_POINTS(count) ((uint64_t)(count) << 32)

/* The low half of a rank is the priority, and the high half is the score. */
static inline int32_t tn_half_of_rank(uint64_t half) { return (int32_t)((int64_t)(half & UINT32_MAX) + INT32_MIN); }

typedef struct tn_ranked_rule {
    uint64_t rank; /* the best that it can get */
    int32_t id;
    uint32_t odds;
} tn_ranked_rule;

/* Stands in for a rule where none passes, so that a miss needs no branch of its own. */
#define TN_NO_RULE                                                                                                     \
    { 0, 0, 0 }

typedef struct tn_winner {
    int32_t id; /* 0 for no winner */
    uint32_t odds;
    tn_entity holder;
} tn_winner;

/* A leaf's rules are best first. Bit i of `passed` says that rule i passed its tests, and `rank_ends` has the bit of
 * the last rule of each rank. Neither is 0: a miss passes a TN_NO_RULE. */
typedef struct tn_tried_leaf {
    const tn_ranked_rule *rules;
    uint64_t passed, rank_ends;
} tn_tried_leaf;

typedef struct tn_search tn_search;

/* Walks a ruleset's tree. */
typedef void tn_finder(tn_search *search);
/* Decides what a leaf leaves open about a rule, and offers it if it is a candidate. */
typedef void tn_checker(tn_search *search, const tn_ranked_rule *rule);

/* Stores the utility of each of a leaf's rules that passed, in its place, and gives the greatest. */
typedef double tn_appraiser(tn_search *search, uint64_t passed, double *utilities);

/* A ruleset's tree, for a judge. An answer or a test is steady if no `any` of the program can change it. */
typedef struct tn_walker {
    tn_finder *find;
    uint32_t answer_count, steady_answer_count; /* the steady ones come first */
} tn_walker;

/* Takes the candidates of a search in place of its list, and raises its `lead`. See <tenet/choosing.h>. */
typedef struct tn_judge tn_judge;
struct tn_judge {
    void (*hold)(tn_judge *judge, tn_search *search, const tn_walker *walker);
    void (*take)(tn_judge *judge, const tn_ranked_rule *rule, uint64_t rank, tn_entity holder);
    void (*take_leaf)(tn_judge *judge, const tn_ranked_rule *rules, uint64_t passed);
    int32_t only; /* the one rule that it wants, or 0 */
};

/* Which rules failed the steady tests of some leaves, for the next entity of an `any`. A leaf is known by a rule's id.
 */
enum { TN_STEADY_LEAF_BITS = 5 };
typedef struct tn_steady_leaves {
    int32_t leaves[1 << TN_STEADY_LEAF_BITS];
    uint64_t failed[1 << TN_STEADY_LEAF_BITS];
} tn_steady_leaves;

/* The leaves with the best rank so far, among the entities of an `any`. Whether an entity takes the lead is hard to
 * predict, so they are kept by arithmetic, and the judge gets them at the end. */
enum { TN_SHORTLIST_LEAVES = 32 };
typedef struct tn_shortlist {
    uint64_t keys;    /* the bits of a rank that count */
    tn_entity entity; /* that is being tried */
    size_t count;
    struct {
        const tn_ranked_rule *rules;
        uint64_t passed;
        tn_entity entity;
    } leaves[TN_SHORTLIST_LEAVES];
} tn_shortlist;

struct tn_search {
    tn_world *world;
    const void *query;
    uint64_t stream; /* the ruleset's, as it was before the match */
    uint32_t ruleset;
    uint32_t common_odds; /* of all its rules, or 0 if they differ */

    /* The leaf with the winners so far. Its `rank_ends` is 0 until one has been tried. With a list it is a stand-in,
     * which looks like a tie at the rank of `lead`. */
    tn_tried_leaf best;

    const void *components[TN_KEPT_COMPONENTS]; /* of the parameters, looked up once */
    uint32_t common;                            /* a bit for each common test that fails; not set if there are none */
    uint8_t *answers;                           /* for TN_REMEMBERED; not set where no test is */
    tn_steady_leaves *steady;                   /* for TN_STEADY, or NULL; not set in a ruleset with no `any` */
    tn_shortlist *shortlist;                    /* or NULL; likewise */

    /* The rest is the list. */
    tn_ranked_rule lead;
    tn_judge *judge;         /* or NULL */
    tn_appraiser *appraiser; /* of the leaf that a judge is taking, or NULL */
    uint64_t count;          /* of the winners, kept or not */

    /* On a repeated walk this gets each winner, and nothing is kept. */
    void (*visit)(void *visitor, tn_winner winner);
    void *visitor;
    uint64_t *ticket; /* if the visitor only counts this down, so that it can be spared whole leaves; or NULL */

    /* These three are set only when there are more winners than are kept. */
    uint64_t total_odds;
    int32_t latest_id;
    bool is_in_order;

    tn_winner kept[TN_KEPT_WINNERS];
};

/* Moves the winners to the list, unless they are there. */
void tn_start_list(tn_search *search);

static inline void tn_search_start(tn_search *search, tn_world *w, uint32_t ruleset, uint32_t common_odds,
                                   const void *query) {
    static const tn_ranked_rule no_rule = TN_NO_RULE;
    tn_tried_leaf nothing = {&no_rule, 1, 0};
    search->world = w;
    search->query = query;
    search->stream = w->rulesets[ruleset].stream;
    search->ruleset = ruleset;
    search->common_odds = common_odds;
    search->best = nothing;
    if (TN_UNLIKELY(w->rulesets[ruleset].disabled_count)) tn_start_list(search);
}

/* The match's number. Most matches never need it. */
static inline uint64_t tn_search_roll(const tn_search *search) { return tn_peek(search->stream); }

static inline const tn_ranked_rule *tn_first_passed(const tn_tried_leaf *leaf) {
    return &leaf->rules[tn_lowest_bit(leaf->passed)];
}

static inline bool tn_can_win(const tn_search *search, uint64_t rank) {
    return rank >= tn_first_passed(&search->best)->rank;
}

/* ---- Probes: tests as data ---- */

/* It holds when `values[place]` is from `low` to `low + span`. The range may wrap round, so it can also say "not". */
typedef struct tn_probe {
    uint32_t low, span;
    uint16_t place;
    uint16_t loss; /* the points of its `prefer`, which are lost when it does not hold */
} tn_probe;

/* For filling a gap. */
#define TN_NO_PROBE                                                                                                    \
    { 0, 0, 0, 0 }

/* The value of a fact that is missing. An `i32` that may be missing makes room for it, where no test can tell. */
#define TN_MISSING ((uint32_t)INT32_MAX)
static inline uint32_t tn_make_room(int32_t value) { return (uint32_t)value - (value == INT32_MAX); }

/* The value of a float: the bits of its magnitude, negated if it is negative. NaNs are beyond the infinities. */
static inline uint32_t tn_float_order(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    uint32_t sign = 0 - (bits >> 31);
    return (bits ^ sign >> 1) - sign;
}

static inline uint64_t tn_loss(const tn_probe *probe, const uint32_t *values) {
    return tn_opaque(0 - (uint64_t)(values[probe->place] - probe->low > probe->span)) & probe->loss;
}

/* A leaf's `prefer`s. Those of rule i are the probes from first_probes[i] up to first_probes[i + 1], in pairs. */
typedef struct tn_preferences {
    const uint16_t *first_probes;
    const tn_probe *probes;
    const uint32_t *values;
} tn_preferences;

/* ---- Offering candidates ---- */

/* For a checker. */
void tn_offer(tn_search *search, const tn_ranked_rule *rule, uint64_t rank, tn_entity holder);

/* Offers the rules that passed, one by one: each is weighed, and one that has a checker goes to that instead. Either of
 * the last two may be NULL. */
void tn_check_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, tn_checker *const *checkers,
                   const tn_preferences *preferences);

/* Offers them all at once, where there is nothing more to ask. The arguments make a tn_tried_leaf. */
void tn_offer_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, uint64_t rank_ends);

/* The same, in a ruleset that has an `any`. */
static inline void tn_shortlist_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed,
                                     uint64_t rank_ends) {
    tn_shortlist *list = search->shortlist;
    if (!list || list->count == TN_SHORTLIST_LEAVES) {
        tn_offer_leaf(search, rules, passed, rank_ends);
        return;
    }
    uint64_t lead = search->lead.rank;
    uint64_t rank = rules[tn_lowest_bit(passed)].rank & list->keys;
    size_t at = list->count & (size_t)tn_opaque(0 - (uint64_t)(rank <= lead));
    list->leaves[at].rules = rules;
    list->leaves[at].passed = passed;
    list->leaves[at].entity = list->entity;
    list->count = at + (size_t)tn_opaque(rank >= lead);
    search->lead.rank = rank > lead ? rank : lead;
}

/* The same, in a ruleset that ranks by utility first. */
static inline void tn_appraise_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, uint64_t rank_ends,
                                    tn_appraiser *appraiser) {
    search->appraiser = appraiser;
    tn_offer_leaf(search, rules, passed, rank_ends);
    search->appraiser = NULL;
}

/* Stores a utility, and gives the greater of it and `most`, which is never NaN. */
static inline double tn_note_utility(double most, double *place, double utility) {
    *place = utility;
    return utility > most ? utility : most;
}

/* ---- The winners ---- */

/* The bits of the first rule that passed, and of the others up to the end of its rank. */
static inline uint64_t tn_tied_rules(const tn_tried_leaf *leaf) {
    uint64_t first = leaf->passed & (0 - leaf->passed);
    return leaf->passed & ((leaf->rank_ends - first) ^ leaf->rank_ends);
}

#define TN_EACH_BYTE UINT64_C(0x0101010101010101)

/* Byte i of the result is how many of bits 0 to i are set. `bits` is below 256. */
static inline uint64_t tn_running_counts(uint64_t bits) {
    uint64_t spread = bits * TN_EACH_BYTE & UINT64_C(0x8040201008040201);
    return ((spread + 0x7F * TN_EACH_BYTE) >> 7 & TN_EACH_BYTE) * TN_EACH_BYTE;
}

/* The first byte of such counts that is more than the ticket. */
static inline size_t tn_first_above(uint64_t counts, uint64_t ticket) {
    return tn_lowest_bit((counts + (0x7F - ticket) * TN_EACH_BYTE) >> 7 & TN_EACH_BYTE) / 8;
}

tn_winner tn_draw_among_ties(tn_search *search, tn_finder *find);

/* Lays the winners' odds end to end, in source order and then their holders' loop order, and gives the winner at
 * tn_below(the match's number, their sum). */
static inline tn_winner tn_draw_winner(tn_search *search, tn_finder *find) {
    uint64_t others = search->best.passed & (search->best.passed - 1);
    uint64_t rank_ends = search->best.rank_ends;
    uint64_t rivals = others & ((rank_ends - (search->best.passed ^ others)) ^ rank_ends);
    tn_winner only = {tn_first_passed(&search->best)->id, 1, TN_NONE};
    return TN_UNLIKELY(rivals) ? tn_draw_among_ties(search, find) : only;
}

/* The same, for rules of equal odds that often tie. It draws among up to 8 neighbours whether or not they do. */
static inline tn_winner tn_draw_evenly(tn_search *search, tn_finder *find) {
    size_t first = tn_lowest_bit(search->best.passed);
    uint64_t tied = tn_tied_rules(&search->best) >> first;
    if (TN_UNLIKELY(tied > UINT8_MAX)) return tn_draw_among_ties(search, find);
    uint64_t counts = tn_running_counts(tied);
    size_t drawn = tn_first_above(counts, tn_below(tn_search_roll(search), counts >> 56));
    tn_winner winner = {search->best.rules[first + drawn].id, 1, TN_NONE};
    return winner;
}

/* Walks the tree, stores the first `capacity` winners in that order, and gives how many there are. */
int32_t tn_list_winners(tn_search *search, tn_finder *find, tn_candidate *best, int32_t capacity);

/* Where a result goes, so that a miss can store one too. */
static inline void *tn_result_place(int32_t id, void *wanted, void *unwanted) {
    void *place = id ? wanted : unwanted;
    TN_HIDE(place);
    return place;
}

/* ---- Tests ---- */

/* A leaf has two variables, `failed` and `otherwise`. This adds the bits of the rules that need a test to `failed`,
 * unless it holds. */
#define TN_REQUIRE(test, rules)                                                                                        \
    otherwise = !(test);                                                                                               \
    TN_HIDE(otherwise);                                                                                                \
    failed |= otherwise * (rules);                                                                                     \
    TN_HIDE(failed)

/* The same for a single comparison, as a conditional move. Those that the same rules need follow one TN_FOR_RULES. */
#define TN_FOR_RULES(rules)                                                                                            \
    otherwise = failed | (rules);                                                                                      \
    TN_HIDE(otherwise)
#define TN_NEED(test)                                                                                                  \
    failed = (test) ? failed : otherwise;                                                                              \
    TN_HIDE(failed)

/* Room for remembered answers, until the end of the block. Each is 0 until it is known, and then 1 + its truth. */
#define TN_NO_ANSWERS(count) ((uint8_t[count]){0})

/* The answer to a test, which is evaluated only the first time that it is needed. */
#define TN_REMEMBERED(answers, place, test)                                                                            \
    ((answers)[place] ? (answers)[place] == 2 : tn_remember(answers, place, test))

static inline bool tn_remember(uint8_t *answers, int place, bool answer) {
    answers[place] = (uint8_t)(1 + answer);
    return answer;
}

/* The rules of a leaf that fail its steady tests, which an `any` makes only for its first entity. */
#define TN_STEADY(search, leaf, failures)                                                                              \
    ((search)->steady && (search)->steady->leaves[tn_steady_place(leaf)] == (leaf)                                     \
         ? (search)->steady->failed[tn_steady_place(leaf)]                                                             \
         : tn_keep_steady((search)->steady, leaf, failures))

static inline uint32_t tn_steady_place(int32_t leaf) {
    return (uint32_t)leaf * 0x9E3779B9U >> (32 - TN_STEADY_LEAF_BITS);
}

static inline uint64_t tn_keep_steady(tn_steady_leaves *steady, int32_t leaf, uint64_t failed) {
    if (!steady) return failed;
    steady->leaves[tn_steady_place(leaf)] = leaf;
    return steady->failed[tn_steady_place(leaf)] = failed;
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
