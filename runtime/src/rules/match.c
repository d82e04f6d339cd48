#include <tenet/match.h>

/* ---- Finding the winners ---- */

static tn_winner winner_of(const tn_ranked_rule *rule, tn_entity holder) {
    tn_winner winner = {rule->id, rule->odds, holder};
    return winner;
}

static bool has_list(const tn_search *search) { return search->best.rules == &search->lead; }

void tn_start_list(tn_search *search) {
    if (has_list(search)) return;
    tn_tried_leaf best = search->best;
    tn_tried_leaf stand_in = {&search->lead, UINT64_MAX, (uint64_t)1 << 63};
    search->best = stand_in;
    search->lead = *tn_first_passed(&best);
    search->judge = NULL;
    search->visit = NULL;
    search->ticket = NULL;
    search->count = 0;
    for (uint64_t tied = search->lead.id ? tn_tied_rules(&best) : 0; tied; tied &= tied - 1)
        search->kept[search->count++] = winner_of(&best.rules[tn_lowest_bit(tied)], TN_NONE);
}

static void count_unkept(tn_search *search, tn_winner winner) {
    search->total_odds += winner.odds;
    if (winner.id < search->latest_id) search->is_in_order = false;
    search->latest_id = winner.id;
}

static void overflow(tn_search *search, tn_winner winner) {
    if (search->count == TN_KEPT_WINNERS) {
        search->total_odds = 0;
        search->latest_id = 0;
        search->is_in_order = true;
        for (int i = 0; i < TN_KEPT_WINNERS; i++) count_unkept(search, search->kept[i]);
    }
    count_unkept(search, winner);
}

void tn_offer(tn_search *search, const tn_ranked_rule *rule, uint64_t rank, tn_entity holder) {
    tn_winner winner = winner_of(rule, holder);
    if (rank < search->lead.rank) return;
    if (search->judge) {
        search->judge->take(search->judge, rule, rank, holder);
        return;
    }
    if (search->visit) {
        search->visit(search->visitor, winner);
        return;
    }
    search->count *= tn_opaque(rank == search->lead.rank);
    search->lead.rank = rank;
    if (TN_LIKELY(search->count < TN_KEPT_WINNERS))
        search->kept[search->count] = winner;
    else
        overflow(search, winner);
    search->count++;
}

static inline uint64_t weigh(const tn_preferences *preferences, size_t at) {
    const uint32_t *values = preferences->values;
    const tn_probe *end = preferences->probes + preferences->first_probes[at + 1];
    uint64_t lost = 0;
    for (const tn_probe *probe = preferences->probes + preferences->first_probes[at]; probe < end; probe += 2)
        lost += tn_loss(probe, values) + tn_loss(probe + 1, values);
    return TN_POINTS(lost);
}

/* Whether a rule takes the lead is hard to predict, so the leaders are kept by arithmetic, and offered at the end. */
static void offer_weighed(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, tn_preferences preferences) {
    uint64_t lead = search->lead.rank;
    uint64_t leaders = 0;
    for (; passed; passed &= passed - 1) {
        size_t at = tn_lowest_bit(passed);
        if (rules[at].rank < lead) break;
        uint64_t rank = rules[at].rank - weigh(&preferences, at);
        leaders &= ~tn_opaque(0 - (uint64_t)(rank > lead));
        leaders |= ~tn_opaque(0 - (uint64_t)(rank < lead)) & passed & (0 - passed);
        lead = rank > lead ? rank : lead;
    }
    for (; leaders; leaders &= leaders - 1) tn_offer(search, &rules[tn_lowest_bit(leaders)], lead, TN_NONE);
}

/* Whether some rules are out before any check: the disabled ones, or all but the one that a judge wants. */
static bool leaves_rules_out(const tn_search *search) {
    return search->world->rulesets[search->ruleset].disabled_count || (search->judge && search->judge->only);
}

static uint64_t rules_left_in(const tn_search *search, const tn_ranked_rule *rules, uint64_t passed) {
    int32_t only = search->judge ? search->judge->only : 0;
    for (uint64_t rest = passed; rest; rest &= rest - 1) {
        size_t at = tn_lowest_bit(rest);
        bool is_in =
            tn_rule_is_enabled(search->world, search->ruleset, rules[at].id) && (!only || rules[at].id == only);
        passed ^= (uint64_t)!is_in << at;
    }
    return passed;
}

void tn_check_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, tn_checker *const *checkers,
                   const tn_preferences *preferences) {
    tn_start_list(search);
    if (leaves_rules_out(search)) passed = rules_left_in(search, rules, passed);
    if (preferences && !checkers && !search->judge) {
        offer_weighed(search, rules, passed, *preferences);
        return;
    }
    for (; passed; passed &= passed - 1) {
        size_t at = tn_lowest_bit(passed);
        tn_ranked_rule rule = rules[at];
        if (rule.rank < search->lead.rank || !rule.id) return;
        if (preferences) rule.rank -= weigh(preferences, at);
        if (!checkers || !checkers[at])
            tn_offer(search, &rule, rule.rank, TN_NONE);
        else if (rule.rank >= search->lead.rank)
            checkers[at](search, &rule);
    }
}

/* Byte i of the result is how many bits are set in bytes 0 to i. */
static uint64_t count_by_bytes(uint64_t bits) {
    uint64_t pairs = bits - (bits >> 1 & 0x55 * TN_EACH_BYTE);
    uint64_t fours = (pairs & 0x33 * TN_EACH_BYTE) + (pairs >> 2 & 0x33 * TN_EACH_BYTE);
    return ((fours + (fours >> 4)) & 0x0F * TN_EACH_BYTE) * TN_EACH_BYTE;
}

static uint64_t count_bits(uint64_t bits) { return count_by_bytes(bits) >> 56; }

static uint64_t sum_of_odds(const tn_search *search, const tn_ranked_rule *rules, uint64_t bits) {
    if (search->common_odds) return count_bits(bits) * search->common_odds;
    uint64_t sum = 0;
    for (; bits; bits &= bits - 1) sum += rules[tn_lowest_bit(bits)].odds;
    return sum;
}

static void visit_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t tied) {
    uint64_t odds = search->ticket ? sum_of_odds(search, rules, tied) : 0;
    if (search->ticket && odds <= *search->ticket) {
        *search->ticket -= odds;
        return;
    }
    for (; tied; tied &= tied - 1) search->visit(search->visitor, winner_of(&rules[tn_lowest_bit(tied)], TN_NONE));
}

/* Lists a leaf's winners, which are at least as good as those so far. */
TN_NODE static void list_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, uint64_t rank_ends) {
    tn_tried_leaf leaf = {rules, passed, rank_ends};
    tn_start_list(search);
    if (leaves_rules_out(search)) {
        tn_check_leaf(search, rules, passed, NULL, NULL);
        return;
    }
    if (search->judge) {
        search->judge->take_leaf(search->judge, rules, passed);
        return;
    }
    uint64_t tied = tn_tied_rules(&leaf);
    if (search->visit) {
        visit_leaf(search, rules, tied);
        return;
    }
    do {
        const tn_ranked_rule *rule = &rules[tn_lowest_bit(tied)];
        tn_offer(search, rule, rule->rank, TN_NONE);
        tied &= tied - 1;
    } while (tied && search->count <= TN_KEPT_WINNERS);
    if (!tied) return;

    /* The rest will not be kept, and are in source order. */
    search->count += count_bits(tied);
    search->total_odds += sum_of_odds(search, rules, tied);
    search->latest_id = rules[tn_lowest_bit(rank_ends & (tied | (0 - tied)))].id; /* no earlier than the last of them */
}

void tn_offer_leaf(tn_search *search, const tn_ranked_rule *rules, uint64_t passed, uint64_t rank_ends) {
    tn_tried_leaf leaf = {rules, passed, rank_ends};
    if (search->best.rank_ends) {
        const tn_ranked_rule *first = tn_first_passed(&leaf);
        uint64_t lead = tn_first_passed(&search->best)->rank;
        if (!first->id || first->rank < lead) return;
        if (TN_UNLIKELY(first->rank == lead || has_list(search))) {
            list_leaf(search, rules, passed, rank_ends);
            return;
        }
    }
    search->best = leaf;
}

/* One rule's holders come in loop order, and stay in it. */
static void sort_kept(tn_search *search) {
    for (uint64_t i = 1; i < search->count; i++) {
        tn_winner winner = search->kept[i];
        uint64_t at = i;
        for (; at && search->kept[at - 1].id > winner.id; at--) search->kept[at] = search->kept[at - 1];
        search->kept[at] = winner;
    }
}

static void walk_again(tn_search *search, tn_finder *find, void (*visit)(void *, tn_winner), void *visitor) {
    search->visit = visit;
    search->visitor = visitor;
    find(search);
}

/* ---- Drawing one ---- */

enum { BUCKET_BITS = 8, BUCKETS = 1 << BUCKET_BITS };

/* A draw among more winners than were kept. It narrows down the ids that the ticket can fall on. */
typedef struct draw {
    tn_search *search;
    uint64_t ticket;
    uint32_t first_id, id_count;
    unsigned bucket_shift;
    uint64_t odds[BUCKETS];
    bool is_drawn;
    tn_winner drawn;
} draw;

static void sum_odds(void *visitor, tn_winner winner) {
    draw *d = visitor;
    uint32_t place = (uint32_t)winner.id - d->first_id;
    if (place < d->id_count) d->odds[place >> d->bucket_shift] += winner.odds;
}

static void count_down(void *visitor, tn_winner winner) {
    draw *d = visitor;
    if (d->is_drawn || (uint32_t)winner.id - d->first_id >= d->id_count) return;
    d->is_drawn = d->ticket < winner.odds;
    d->ticket -= winner.odds;
    d->drawn = winner;
    if (d->is_drawn) d->search->lead.rank = UINT64_MAX; /* so that the walk skips what is left */
}

static tn_winner draw_among_many(tn_search *search, tn_finder *find) {
    draw d = {0};
    d.search = search;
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
    if (search->is_in_order) search->ticket = &d.ticket;
    walk_again(search, find, count_down, &d);
    return d.drawn;
}

static tn_winner draw_from_list(tn_search *search) {
    sort_kept(search);
    uint64_t total = 0;
    for (uint64_t i = 0; i < search->count; i++) total += search->kept[i].odds;
    uint64_t ticket = tn_below(tn_search_roll(search), total);
    uint64_t drawn = 0;
    for (uint64_t i = 0, sum = 0; i + 1 < search->count; i++) drawn += (sum += search->kept[i].odds) <= ticket;
    return search->kept[drawn];
}

/* A leaf's equal rules are already in source order. */
static tn_winner draw_from_leaf(const tn_search *search) {
    const tn_ranked_rule *rules = search->best.rules;
    uint64_t tied = tn_tied_rules(&search->best);
    uint64_t ticket = tn_below(tn_search_roll(search), sum_of_odds(search, rules, tied));
    uint64_t drawn = tied;
    for (uint64_t rest = drawn, sum = 0; rest; rest &= rest - 1)
        drawn &= drawn - ((sum += rules[tn_lowest_bit(rest)].odds) <= ticket);
    return winner_of(&rules[tn_lowest_bit(drawn)], TN_NONE);
}

/* The same without a branch, where odds are equal: it finds the byte of the drawn bit, and then the bit. */
static tn_winner draw_evenly_from_leaf(const tn_search *search) {
    uint64_t tied = tn_tied_rules(&search->best);
    uint64_t counts = count_by_bytes(tied);
    uint64_t ticket = tn_below(tn_search_roll(search), counts >> 56);
    size_t at = 8 * tn_first_above(counts, ticket);
    at += tn_first_above(tn_running_counts(tied >> at & UINT8_MAX), ticket - (counts << 8 >> at & UINT8_MAX));
    return winner_of(&search->best.rules[at], TN_NONE);
}

tn_winner tn_draw_among_ties(tn_search *search, tn_finder *find) {
    static const tn_winner nobody = {0, 0, TN_NONE};
    if (!has_list(search)) return search->common_odds ? draw_evenly_from_leaf(search) : draw_from_leaf(search);
    if (search->count <= 1) return search->count ? search->kept[0] : nobody;
    return search->count > TN_KEPT_WINNERS ? draw_among_many(search, find) : draw_from_list(search);
}

/* ---- Listing them ---- */

/* The caller's array serves as a heap of the earliest winners, the latest of them on top. All have one score, so
 * meanwhile that field holds the order in which they came. */
typedef struct listing {
    tn_candidate *heap;
    size_t size, capacity;
    int32_t count, priority;
} listing;

static tn_candidate candidate_of(tn_winner winner, int32_t score, int32_t priority) {
    tn_candidate candidate = {winner.id, score, priority, winner.holder};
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
    tn_candidate candidate = candidate_of(winner, list->count++, list->priority);
    if (list->size < list->capacity) {
        size_t at = list->size++;
        for (; at && is_later(&candidate, &list->heap[(at - 1) / 2]); at = (at - 1) / 2)
            list->heap[at] = list->heap[(at - 1) / 2];
        list->heap[at] = candidate;
    } else if (is_later(&list->heap[0], &candidate)) {
        replace_top(list->heap, list->size, candidate);
    }
}

static int32_t list_many(tn_search *search, tn_finder *find, tn_candidate *best, int32_t capacity) {
    listing list = {best, 0, (size_t)capacity, 0, tn_half_of_rank(search->lead.rank)};
    walk_again(search, find, list_winner, &list);
    while (list.size) {
        tn_candidate latest = best[0];
        list.size--;
        replace_top(best, list.size, best[list.size]);
        latest.score = tn_half_of_rank(search->lead.rank >> 32);
        best[list.size] = latest;
    }
    return list.count;
}

int32_t tn_list_winners(tn_search *search, tn_finder *find, tn_candidate *best, int32_t capacity) {
    find(search);
    tn_start_list(search);
    if (!search->count || capacity <= 0) return search->count < INT32_MAX ? (int32_t)search->count : INT32_MAX;
    if (search->count > TN_KEPT_WINNERS) return list_many(search, find, best, capacity);
    sort_kept(search);
    int32_t count = (int32_t)search->count;
    for (int32_t i = 0; i < count && i < capacity; i++)
        best[i] =
            candidate_of(search->kept[i], tn_half_of_rank(search->lead.rank >> 32), tn_half_of_rank(search->lead.rank));
    return count;
}
