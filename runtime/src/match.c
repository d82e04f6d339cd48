#include "tenet/match.h"

/* ---- Looking values up ---- */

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

/* ---- Finding the winners ---- */

static unsigned lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned at = 0;
    while (!(bits >> at & 1)) at++;
    return at;
#endif
}

static void count_unkept(tn_search *search, const tn_ranked_rule *rule) {
    search->total_odds += rule->odds;
    if (rule->id < search->latest_id) search->is_in_order = false;
    search->latest_id = rule->id;
}

static void overflow(tn_search *search, const tn_ranked_rule *rule) {
    if (search->count == TN_KEPT_WINNERS) {
        search->total_odds = 0;
        search->latest_id = 0;
        search->is_in_order = true;
        for (int i = 0; i < TN_KEPT_WINNERS; i++) count_unkept(search, search->kept[i].rule);
    }
    count_unkept(search, rule);
}

void tn_offer(tn_search *search, const tn_ranked_rule *rule, int64_t score, tn_entity holder) {
    int64_t rank = tn_rank(score, rule->priority);
    tn_winner winner = {rule, holder};
    if (rank < search->rank) return;
    if (search->visit) {
        search->visit(search->visitor, winner);
        return;
    }
    if (rank > search->rank) search->count = 0;
    search->rank = rank;
    if (TN_LIKELY(search->count < TN_KEPT_WINNERS))
        search->kept[search->count] = winner;
    else
        overflow(search, rule);
    search->count++;
}

void tn_check_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, tn_checker *const *checkers) {
    for (; passed; passed &= passed - 1) {
        unsigned at = lowest_bit(passed);
        const tn_ranked_rule *rule = &rules[at];
        if (!tn_can_win(search, rule->score, rule->priority)) return;
        if (!search->is_simple && !tn_rule_is_enabled(search->world, search->ruleset, rule->id)) continue;
        if (checkers && checkers[at])
            checkers[at](search, rule);
        else
            tn_offer(search, rule, rule->score, TN_NONE);
    }
}

void tn_offer_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, uint64_t rank_ends) {
    if (TN_UNLIKELY(!search->is_simple || search->count)) {
        tn_check_leaf(search, rules, passed, NULL);
        return;
    }
    if (!passed) return;

    /* The winners so far are the first rule that passed, and any others up to the end of its rank. */
    uint64_t later_ends = rank_ends & (0 - (passed & (0 - passed)));
    uint64_t tied = passed & (later_ends ^ (later_ends - 1));
    const tn_ranked_rule *first = &rules[lowest_bit(passed)];
    search->rank = tn_rank(first->score, first->priority);
    tn_winner *kept = search->kept;
    do {
        kept->rule = &rules[lowest_bit(tied)];
        kept++->holder = TN_NONE;
    } while ((tied &= tied - 1) != 0);
    search->count = (uint64_t)(kept - search->kept);
}

/* One rule's holders come in loop order, and stay in it. */
static void sort_kept(tn_search *search) {
    for (uint64_t i = 1; i < search->count; i++) {
        tn_winner winner = search->kept[i];
        uint64_t at = i;
        for (; at && search->kept[at - 1].rule->id > winner.rule->id; at--) search->kept[at] = search->kept[at - 1];
        search->kept[at] = winner;
    }
}

static void walk_again(tn_search *search, tn_finder *find, void (*visit)(void *, tn_winner), void *visitor) {
    search->is_simple = false;
    search->visit = visit;
    search->visitor = visitor;
    find(search);
}

/* ---- Drawing one ---- */

enum { BUCKET_BITS = 8, BUCKETS = 1 << BUCKET_BITS };

/* A draw among more winners than were kept. It narrows down the ids that the ticket can fall on. */
typedef struct draw {
    uint64_t ticket;
    uint32_t first_id, id_count;
    unsigned bucket_shift;
    uint64_t odds[BUCKETS];
    bool is_drawn;
    tn_winner drawn;
} draw;

static void sum_odds(void *visitor, tn_winner winner) {
    draw *d = visitor;
    uint32_t place = (uint32_t)winner.rule->id - d->first_id;
    if (place < d->id_count) d->odds[place >> d->bucket_shift] += winner.rule->odds;
}

static void count_down(void *visitor, tn_winner winner) {
    draw *d = visitor;
    if (d->is_drawn || (uint32_t)winner.rule->id - d->first_id >= d->id_count) return;
    d->is_drawn = d->ticket < winner.rule->odds;
    d->ticket -= winner.rule->odds;
    d->drawn = winner;
}

static tn_winner draw_among_many(tn_search *search, tn_finder *find) {
    draw d = {0};
    d.ticket = tn_below(tn_search_roll(search), search->total_odds);
    d.first_id = 1;
    d.id_count = search->world->module->rulesets[search->ruleset].rule_count;
    d.drawn = search->kept[0]; /* in case an `extern pure` changes its answers */
    while (!search->is_in_order && d.id_count > 1) {
        d.bucket_shift = 0;
        while ((d.id_count - 1) >> d.bucket_shift >= BUCKETS) d.bucket_shift++;
        memset(d.odds, 0, sizeof d.odds);
        walk_again(search, find, sum_odds, &d);
        uint32_t bucket = 0;
        while (bucket < BUCKETS - 1 && d.ticket >= d.odds[bucket]) d.ticket -= d.odds[bucket++];
        d.first_id += bucket << d.bucket_shift;
        d.id_count = (uint32_t)1 << d.bucket_shift;
    }
    walk_again(search, find, count_down, &d);
    return d.drawn;
}

tn_winner tn_draw_winner(tn_search *search, tn_finder *find) {
    if (TN_UNLIKELY(search->count > TN_KEPT_WINNERS)) return draw_among_many(search, find);
    sort_kept(search);
    uint64_t total = 0;
    for (uint64_t i = 0; i < search->count; i++) total += search->kept[i].rule->odds;
    uint64_t ticket = tn_below(tn_search_roll(search), total);
    uint64_t drawn = 0;
    for (uint64_t i = 0, sum = 0; i + 1 < search->count; i++) drawn += (sum += search->kept[i].rule->odds) <= ticket;
    return search->kept[drawn];
}

/* ---- Listing them ---- */

/* The caller's array serves as a heap of the earliest winners, the latest of them on top. All have one score, so
 * meanwhile that field holds the order in which they came. */
typedef struct listing {
    tn_candidate *heap;
    size_t size, capacity;
    int32_t count;
} listing;

static tn_candidate candidate_of(tn_winner winner, int32_t score) {
    tn_candidate candidate = {winner.rule->id, score, winner.rule->priority, winner.holder};
    return candidate;
}

static bool is_later(const tn_candidate *a, const tn_candidate *b) {
    return a->rule != b->rule ? a->rule > b->rule : a->score > b->score;
}

static void replace_top(tn_candidate *heap, size_t size, tn_candidate candidate) {
    size_t at = 0;
    for (size_t child = 1; child < size; at = child, child = 2 * at + 1) {
        if (child + 1 < size && is_later(&heap[child + 1], &heap[child])) child++;
        if (!is_later(&heap[child], &candidate)) break;
        heap[at] = heap[child];
    }
    heap[at] = candidate;
}

static void list_winner(void *visitor, tn_winner winner) {
    listing *list = visitor;
    if (list->count == INT32_MAX) return;
    tn_candidate candidate = candidate_of(winner, list->count++);
    if (list->size < list->capacity) {
        size_t at = list->size++;
        for (; at && is_later(&candidate, &list->heap[(at - 1) / 2]); at = (at - 1) / 2)
            list->heap[at] = list->heap[(at - 1) / 2];
        list->heap[at] = candidate;
    } else if (is_later(&list->heap[0], &candidate)) {
        replace_top(list->heap, list->size, candidate);
    }
}

static int32_t list_many(tn_search *search, tn_finder *find, tn_candidate *best, int32_t capacity, int32_t score) {
    listing list = {best, 0, (size_t)capacity, 0};
    walk_again(search, find, list_winner, &list);
    while (list.size) {
        tn_candidate latest = best[0];
        list.size--;
        replace_top(best, list.size, best[list.size]);
        latest.score = score;
        best[list.size] = latest;
    }
    return list.count;
}

int32_t tn_list_winners(tn_search *search, tn_finder *find, tn_candidate *best, int32_t capacity) {
    if (!search->count || capacity <= 0) return search->count < INT32_MAX ? (int32_t)search->count : INT32_MAX;
    int32_t score = (int32_t)((search->rank - tn_rank(0, search->kept[0].rule->priority)) / ((int64_t)1 << 32));
    if (search->count > TN_KEPT_WINNERS) return list_many(search, find, best, capacity, score);
    sort_kept(search);
    int32_t count = (int32_t)search->count;
    for (int32_t i = 0; i < count && i < capacity; i++) best[i] = candidate_of(search->kept[i], score);
    return count;
}
