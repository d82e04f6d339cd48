/* Ranks candidates by their ruleset's keys, and draws among equals. <tenet/choosing.h> says how. */
#include <tenet/choosing.h>
#include <tenet/internal.h>

/* A contest keeps its best candidates as choices, so that the caller's array is all the room that `top` needs. Until it
 * ends, the values of each one's title hold these. The first are its keys in the ruleset's order, where more is better.
 * A leading score, or score and priority, make one key. */
enum { MOST_KEYS = 4, RANK = MOST_KEYS, ODDS, LOT, UTILITY };

typedef struct contest {
    tn_judge judge;
    tn_world *w;
    const tn_ruleset_info *info;
    const tn_rule_options *options; /* its own, or NULL */
    const tn_history *history;
    uint32_t ruleset;

    /* The queries: those of a crowd, or else `query_count` of them. */
    void *query;
    const tn_crowd *crowd;
    const void *source;
    size_t query_size;
    int32_t query_count;

    tn_search *search;
    const tn_walker *walker;
    uint64_t roll;
    uint64_t subject;       /* the entity that is being tried, or the query's place */
    tn_entity only_holder;  /* with `judge.only` */
    uint64_t leading_keys;  /* the bits of a rule's rank that the ruleset's first keys are, by which the tree prunes */
    const char *other_keys; /* the rest of its ranking */
    double least_utility;   /* that can be kept */

    tn_choice *kept; /* best first */
    int32_t count, capacity;

    /* To list the winners in place of drawing. One is then kept, for its keys. */
    bool lists;
    tn_candidate *winners;
    int32_t winner_count, winner_capacity;

    tn_shortlist shortlist;
} contest;

/* ---- Comparing ---- */

static inline int compare_keys(const contest *c, const uint64_t *a, const uint64_t *b) {
    for (int i = 0; *c->other_keys && i < MOST_KEYS; i++)
        if (a[i] != b[i]) return a[i] > b[i] ? 1 : -1;
    return (a[0] > b[0]) - (a[0] < b[0]);
}

static inline uint64_t lot_of(const contest *c, int32_t rule, uint64_t subject, tn_entity holder) {
    return tn_mix(tn_mix(tn_peek(c->roll + (uint32_t)rule * TN_STREAM_STEP) + subject) + holder);
}

static double log_of_lot(const uint64_t *values) { return tn_log_f64(1 - tn_fraction(~values[LOT])); }

/* The highest of u^(1/odds), for even fractions u, goes to each by its odds. So does the next highest among the rest
 * (Efraimidis and Spirakis, "Weighted random sampling with a reservoir"). */
static inline bool wins_draw(const uint64_t *a, const uint64_t *b) {
    if (a[ODDS] == b[ODDS]) return a[LOT] > b[LOT];
    return log_of_lot(a) * (double)b[ODDS] > log_of_lot(b) * (double)a[ODDS];
}

/* ---- Keeping the best ---- */

static bool is_led_by_utility(const contest *c) { return !c->leading_keys && *c->other_keys == TN_BY_UTILITY; }

static void raise_bar(contest *c) {
    const uint64_t *last = c->kept[c->count - 1].title.values;
    c->search->lead.rank = last[RANK] & c->leading_keys;
    if (is_led_by_utility(c)) memcpy(&c->least_utility, &last[UTILITY], sizeof(double));
}

static void list_winner(contest *c, tn_candidate winner) {
    if (c->winner_count == INT32_MAX) return;
    int32_t at = tn_min_i32(c->winner_count++, c->winner_capacity);
    for (; at && c->winners[at - 1].rule > winner.rule; at--)
        if (at < c->winner_capacity) c->winners[at] = c->winners[at - 1];
    if (at < c->winner_capacity) c->winners[at] = winner;
}

/* Gives where it goes: `capacity` if it is not among the best. A list may name an entity twice. */
static inline int32_t place_for(const contest *c, int32_t rule, tn_entity holder, const uint64_t *values) {
    for (int32_t at = c->count; at; at--) {
        const tn_choice *rival = &c->kept[at - 1];
        int order = compare_keys(c, values, rival->title.values);
        if (order ? order > 0 : wins_draw(values, rival->title.values)) continue;
        return rival->rule == rule && rival->holder == holder && rival->chosen == c->subject ? c->capacity : at;
    }
    return 0;
}

static void set_other_keys(const contest *c, uint64_t *keys, int32_t rule, uint64_t rank, double utility) {
    for (const char *key = c->other_keys; *key; key++)
        *keys++ = *key == TN_BY_SCORE      ? rank >> 32
                  : *key == TN_BY_PRIORITY ? rank & UINT32_MAX
                  : *key == TN_BY_UTILITY  ? tn_float_order((float)utility) ^ 0x80000000U
                                           : ~c->history[rule].order;
}

static void enter(contest *c, const tn_ranked_rule *rule, uint64_t rank, tn_entity holder, double utility) {
    uint64_t values[UTILITY + 1] = {rank & c->leading_keys, 0, 0, 0, rank, rule->odds};
    if (*c->other_keys) {
        set_other_keys(c, values + (c->leading_keys != 0), rule->id, rank, utility);
        if (c->count == c->capacity && compare_keys(c, values, c->kept[c->count - 1].title.values) < 0) return;
        memcpy(&values[UTILITY], &utility, sizeof utility);
    }
    if (c->options && c->options[rule->id - 1].odds.work_out) {
        double odds = tn_work_out(c->w, &c->options[rule->id - 1].odds, c->search->query, holder, c->roll);
        if (!(odds >= 1)) return;
        values[ODDS] = (uint32_t)tn_min_f64(odds, INT32_MAX);
    }
    values[LOT] = lot_of(c, rule->id, c->subject, holder);

    if (c->lists) {
        if (c->count && compare_keys(c, values, c->kept->title.values)) c->winner_count = 0;
        list_winner(c, (tn_candidate){rule->id, tn_half_of_rank(rank >> 32), tn_half_of_rank(rank), holder});
    }
    int32_t at = place_for(c, rule->id, holder, values);
    if (at == c->capacity) return;
    c->count += c->count < c->capacity;
    for (int32_t i = c->count - 1; i > at; i--) c->kept[i] = c->kept[i - 1];
    tn_choice *place = &c->kept[at];
    place->rule = rule->id;
    place->holder = holder;
    place->chosen = c->subject;
    for (int i = 0; i <= UTILITY; i++) place->title.values[i] = tn_opaque(values[i]);
    if (c->count == c->capacity) raise_bar(c);
}

static inline double utility_of(const contest *c, int32_t rule, tn_entity holder) {
    const tn_option *option = c->options ? &c->options[rule - 1].utility : NULL;
    return option && option->work_out ? tn_work_out(c->w, option, c->search->query, holder, c->roll) : 0;
}

/* A utility that is missing is NaN, which is below any bar. */
static inline void weigh(contest *c, const tn_ranked_rule *rule, uint64_t rank, tn_entity holder) {
    double utility = utility_of(c, rule->id, holder);
    if (utility >= c->least_utility) enter(c, rule, rank, holder, utility);
}

static void take_candidate(tn_judge *judge, const tn_ranked_rule *rule, uint64_t rank, tn_entity holder) {
    contest *c = (contest *)(void *)judge;
    if (!judge->only || holder == c->only_holder) weigh(c, rule, rank, holder);
}

static void take_leaf(tn_judge *judge, const tn_ranked_rule *rules, uint64_t passed) {
    contest *c = (contest *)(void *)judge;
    for (; passed; passed &= passed - 1) {
        const tn_ranked_rule *rule = &rules[tn_lowest_bit(passed)];
        if (!rule->id || rule->rank < c->search->lead.rank) return;
        weigh(c, rule, rule->rank, TN_NONE);
    }
}

/* As a tn_appraiser, for a leaf that has none. */
static double appraise(const contest *c, const tn_ranked_rule *rules, uint64_t passed, double *utilities) {
    double most = -HUGE_VAL;
    for (; passed; passed &= passed - 1) {
        size_t at = tn_lowest_bit(passed);
        most = tn_note_utility(most, &utilities[at], rules[at].id ? utility_of(c, rules[at].id, TN_NONE) : (double)NAN);
    }
    return most;
}

/* Where utility decides first. The best go first, which mostly raises the bar above all the others. */
static void take_leaf_by_utility(tn_judge *judge, const tn_ranked_rule *rules, uint64_t passed) {
    contest *c = (contest *)(void *)judge;
    double utilities[64];
    tn_appraiser *appraiser = c->search->appraiser;
    double most = appraiser ? appraiser(c->search, passed, utilities) : appraise(c, rules, passed, utilities);
    if (most < c->least_utility) return;
    for (uint64_t rest = passed; rest; rest &= rest - 1) {
        size_t at = tn_lowest_bit(rest);
        if (TN_UNLIKELY(utilities[at] >= most)) enter(c, &rules[at], rules[at].rank, TN_NONE, most);
    }
    for (; passed && c->least_utility < most; passed &= passed - 1) {
        size_t at = tn_lowest_bit(passed);
        if (utilities[at] >= c->least_utility && utilities[at] < most)
            enter(c, &rules[at], rules[at].rank, TN_NONE, utilities[at]);
    }
}

/* ---- Walking ---- */

static void forget_answers(const contest *c, uint32_t first) {
    if (first < c->walker->answer_count) memset(c->search->answers + first, 0, c->walker->answer_count - first);
}

static void try_entity(void *visitor, tn_entity entity) {
    contest *c = visitor;
    c->subject = c->shortlist.entity = entity;
    forget_answers(c, c->walker->steady_answer_count);
    c->walker->find(c->search);
}

/* A shortlist takes the lead from any rule that passes its leaf, so that must be all there is to being a candidate. */
static bool suits_shortlist(const contest *c) {
    return c->capacity == 1 && !c->lists && !c->options && !c->w->rulesets[c->ruleset].disabled_count;
}

/* Where rank is all and odds are equal, only the highest lot matters, and finding it takes no branch. */
static void take_luckiest(contest *c) {
    const tn_ranked_rule *luckiest = NULL;
    uint64_t highest = 0, lead = c->search->lead.rank;
    tn_entity subject = TN_NONE;
    for (size_t i = 0; i < c->shortlist.count; i++) {
        tn_entity entity = c->shortlist.leaves[i].entity;
        for (uint64_t rest = c->shortlist.leaves[i].passed; rest; rest &= rest - 1) {
            const tn_ranked_rule *rule = &c->shortlist.leaves[i].rules[tn_lowest_bit(rest)];
            if (!rule->id || rule->rank < lead) break;
            uint64_t lot = lot_of(c, rule->id, entity, TN_NONE);
            luckiest = lot >= highest ? rule : luckiest;
            subject = lot >= highest ? entity : subject;
            highest = lot >= highest ? lot : highest;
        }
    }
    c->subject = subject;
    if (luckiest) enter(c, luckiest, luckiest->rank, TN_NONE, 0);
}

static void try_crowd(contest *c) {
    tn_steady_leaves steady;
    memset(steady.leaves, 0, sizeof steady.leaves);
    c->shortlist.keys = c->leading_keys;
    c->shortlist.count = 0;
    c->search->steady = &steady;
    c->search->shortlist = suits_shortlist(c) ? &c->shortlist : NULL;
    tn_visit_crowd(c->w, c->query, c->crowd, c->source, try_entity, c);
    c->search->steady = NULL;
    if (c->search->common_odds && !*c->other_keys) {
        take_luckiest(c);
        return;
    }
    for (size_t i = 0; i < c->shortlist.count; i++) {
        c->subject = c->shortlist.leaves[i].entity;
        take_leaf(&c->judge, c->shortlist.leaves[i].rules, c->shortlist.leaves[i].passed);
    }
}

static void hold(tn_judge *judge, tn_search *search, const tn_walker *walker) {
    contest *c = (contest *)(void *)judge;
    c->search = search;
    c->walker = walker;
    tn_start_list(search);
    search->judge = judge;
    search->appraiser = NULL;
    if (judge->only) search->stream = TN_STREAM_OF_SURE_ROLL;
    if (c->crowd) {
        try_crowd(c);
        return;
    }
    for (; c->subject < (uint64_t)c->query_count; c->subject++) {
        search->query = (const char *)c->query + c->subject * c->query_size;
        forget_answers(c, 0);
        walker->find(search);
    }
}

/* Field by field, since clearing the whole takes as long as a small match. */
static void prepare(contest *c, tn_world *w, uint32_t ruleset, const void *query, const tn_crowd *crowd,
                    const void *source) {
    c->judge = (tn_judge){hold, take_candidate, take_leaf, 0};
    c->w = w;
    c->info = &w->module->rulesets[c->ruleset = ruleset];
    c->options = c->info->options;
    c->history = w->rulesets[ruleset].history;
    c->query = tn_without_const(query);
    c->crowd = crowd;
    c->source = source;
    c->query_size = 0;
    c->query_count = 1;
    c->roll = tn_peek(w->rulesets[ruleset].stream);
    c->subject = 0;
    const char *ranking = c->info->ranking ? c->info->ranking : "sp";
    int leading = *ranking != TN_BY_SCORE ? 0 : ranking[1] != TN_BY_PRIORITY ? 1 : 2;
    c->leading_keys = leading == 2 ? UINT64_MAX : leading ? TN_POINTS(UINT32_MAX) : 0;
    c->other_keys = ranking + leading;
    if (is_led_by_utility(c)) c->judge.take_leaf = take_leaf_by_utility;
    c->least_utility = -HUGE_VAL;
    c->count = 0;
    c->lists = false;
}

/* Gives how many it has kept. */
static int32_t decide(contest *c, tn_choice *kept, int32_t capacity) {
    c->kept = kept;
    c->capacity = capacity;
    if (capacity) c->info->search(c->w, c->ruleset, c->query, &c->judge);
    return c->count;
}

/* Apart, so that a body does not run on top of the search's stack. */
static int32_t match(contest *c, int32_t *which, void *result) {
    tn_choice best;
    bool has_winner = decide(c, &best, 1);
    tn_take(&c->w->rulesets[c->ruleset].stream);
    if (!has_winner) return 0;
    if (c->crowd) tn_put_in_query(c->crowd, c->query, best.chosen);
    if (which) *which = (int32_t)best.chosen;
    const char *query = (const char *)c->query + (c->crowd ? 0 : (size_t)best.chosen * c->query_size);
    c->info->play(c->w, c->ruleset, query, best.rule, best.holder, c->roll, result);
    return best.rule;
}

int32_t tn_choose(tn_world *w, uint32_t ruleset, void *query, const tn_crowd *crowd, const void *source, void *result) {
    contest c;
    prepare(&c, w, ruleset, query, crowd, source);
    return match(&c, NULL, result);
}

int32_t tn_choose_query(tn_world *w, uint32_t ruleset, const void *queries, size_t size, int32_t count, int32_t *which,
                        void *result) {
    contest c;
    prepare(&c, w, ruleset, queries, NULL, NULL);
    c.query_size = size;
    c.query_count = count;
    return match(&c, which, result);
}

int32_t tn_score_best(tn_world *w, uint32_t ruleset, void *query, const tn_crowd *crowd, const void *source,
                      int32_t *score) {
    contest c;
    prepare(&c, w, ruleset, query, crowd, source);
    tn_choice best;
    *score = decide(&c, &best, 1) ? tn_half_of_rank(best.title.values[RANK] >> 32) : 0;
    return c.count ? best.rule : 0;
}

int32_t tn_find_best(tn_world *w, uint32_t ruleset, void *query, const tn_crowd *crowd, const void *source,
                     tn_candidate *best, int32_t capacity) {
    contest c;
    prepare(&c, w, ruleset, query, crowd, source);
    tn_choice leader;
    c.lists = true;
    c.winners = best;
    c.winner_count = 0;
    c.winner_capacity = capacity;
    decide(&c, &leader, 1);
    return c.winner_count;
}

/* ---- Offers ---- */

static uint64_t key_of(tn_world *w, uint32_t ruleset, int32_t rule) {
    tn_history *history = &w->rulesets[ruleset].history[rule];
    if (!history->key) history->key = tn_key_of_rule(&w->module->rulesets[ruleset], rule);
    return history->key;
}

int32_t tn_top(tn_world *w, uint32_t ruleset, void *query, const tn_crowd *crowd, const void *source, void *offers,
               int32_t capacity) {
    contest c;
    prepare(&c, w, ruleset, query, crowd, source);
    decide(&c, offers, capacity);
    for (tn_choice *offer = c.kept; c.count && offer != c.kept + c.count; offer++) {
        const tn_rule_options *options = c.options ? &c.options[offer->rule - 1] : NULL;
        memset(&offer->title, 0, sizeof offer->title);
        if (options && options->title) {
            if (crowd) tn_put_in_query(crowd, query, offer->chosen);
            w->callee = options->title_code;
            options->title(w, query, offer->holder, c.roll, &offer->title);
        }
        offer->key = key_of(w, ruleset, offer->rule);
        offer->rule = tn_rule_for_host(c.info, offer->rule);
    }
    tn_take(&w->rulesets[ruleset].stream);
    return c.count;
}

/* The choice's number only saves a search, unless the host has filled in nothing else. Gives 0 for no rule here. */
static int32_t rule_of_choice(tn_world *w, uint32_t ruleset, const tn_choice *choice) {
    const tn_ruleset_info *info = &w->module->rulesets[ruleset];
    uint32_t hosts = (uint32_t)choice->rule - 1;
    if (hosts < tn_host_count(&info->rule_numbers, info->rule_count)) {
        int32_t rule = (int32_t)(tn_own_number(&info->rule_numbers, hosts) + 1);
        if (rule && (!choice->key || choice->key == key_of(w, ruleset, rule))) return rule;
    }
    for (int32_t rule = 1; choice->key && rule <= (int32_t)info->rule_count; rule++)
        if (choice->key == key_of(w, ruleset, rule)) return rule;
    return 0;
}

int32_t tn_run_choice(tn_world *w, uint32_t ruleset, const void *query, const tn_choice *choice, void *result) {
    contest c;
    prepare(&c, w, ruleset, query, NULL, NULL);
    c.judge.only = rule_of_choice(w, ruleset, choice);
    c.only_holder = choice->holder;
    c.query_count = c.judge.only != 0;
    return match(&c, NULL, result);
}
