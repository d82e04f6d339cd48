/* Ranks candidates by their ruleset's keys, and draws among equals. <tenet/choosing.h> says how. */
#include <tenet/choosing.h>
#include <tenet/internal.h>

/* A contest keeps its best candidates as choices, so that the caller's array is all the room that `top` needs. Until it
 * ends, the values of each one's title hold these. The first are its keys in the ruleset's order, where more is better
 * and those that the ruleset lacks are 0. */
enum { MOST_KEYS = 4, RANK = MOST_KEYS, ODDS, LOT };

typedef struct contest {
    tn_judge judge;
    tn_world *w;
    const tn_ruleset_info *info;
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
    double least_utility;   /* that can be kept */

    tn_choice *kept; /* best first */
    int32_t count, capacity;

    /* To list the winners in place of drawing. One is then kept, for its keys. */
    bool lists;
    tn_candidate *winners;
    int32_t winner_count, winner_capacity;
} contest;

static const char *ranking_of(const tn_ruleset_info *info) { return info->ranking ? info->ranking : "sp"; }

/* ---- Comparing ---- */

static int compare_keys(const uint64_t *a, const uint64_t *b) {
    for (int i = 0; i < MOST_KEYS; i++)
        if (a[i] != b[i]) return a[i] > b[i] ? 1 : -1;
    return 0;
}

static double log_of_lot(const uint64_t *values) { return tn_log_f64(1 - tn_fraction(~values[LOT])); }

/* The highest of u^(1/odds), for even fractions u, goes to each by its odds. So does the next highest among the rest
 * (Efraimidis and Spirakis, "Weighted random sampling with a reservoir"). */
static bool wins_draw(const uint64_t *a, const uint64_t *b) {
    if (a[ODDS] == b[ODDS]) return a[LOT] > b[LOT];
    return log_of_lot(a) * (double)b[ODDS] > log_of_lot(b) * (double)a[ODDS];
}

static bool is_ahead(const uint64_t *a, const uint64_t *b) {
    int order = compare_keys(a, b);
    return order ? order > 0 : wins_draw(a, b);
}

/* ---- Keeping the best ---- */

static void raise_bar(contest *c, double utility) {
    c->search->lead.rank = c->kept[c->count - 1].title.values[RANK] & c->leading_keys;
    if (c->capacity == 1 && *ranking_of(c->info) == TN_BY_UTILITY) c->least_utility = utility;
}

static void list_winner(contest *c, tn_candidate winner) {
    if (c->winner_count == INT32_MAX) return;
    int32_t at = tn_min_i32(c->winner_count++, c->winner_capacity);
    for (; at && c->winners[at - 1].rule > winner.rule; at--)
        if (at < c->winner_capacity) c->winners[at] = c->winners[at - 1];
    if (at < c->winner_capacity) c->winners[at] = winner;
}

/* Gives where it goes: `capacity` if it is not among the best. A list may name an entity twice. */
static int32_t place_for(const contest *c, int32_t rule, tn_entity holder, const uint64_t *values) {
    int32_t at = c->count;
    for (; at; at--) {
        const tn_choice *rival = &c->kept[at - 1];
        if (rival->rule == rule && rival->holder == holder && rival->chosen == c->subject) return c->capacity;
        if (!is_ahead(values, rival->title.values)) break;
    }
    return at;
}

static void enter(contest *c, const tn_ranked_rule *rule, uint64_t rank, tn_entity holder, double utility) {
    uint64_t values[LOT + 1] = {0};
    const char *ranking = ranking_of(c->info);
    for (int i = 0; ranking[i]; i++)
        values[i] = ranking[i] == TN_BY_SCORE      ? rank >> 32
                    : ranking[i] == TN_BY_PRIORITY ? rank & UINT32_MAX
                    : ranking[i] == TN_BY_UTILITY  ? tn_float_order((float)utility) ^ 0x80000000U
                                                   : ~c->history[rule->id].order;
    int order = c->count < c->capacity ? 1 : compare_keys(values, c->kept[c->count - 1].title.values);
    if (order < 0) return;

    const tn_option *odds = c->info->options ? &c->info->options[rule->id - 1].odds : NULL;
    double share = odds && odds->work_out ? tn_work_out(c->w, odds, c->search->query, holder, c->roll) : rule->odds;
    if (!(share >= 1)) return;
    values[RANK] = rank;
    values[ODDS] = (uint32_t)tn_min_f64(share, INT32_MAX);
    values[LOT] = tn_mix(tn_mix(tn_peek(c->roll + (uint32_t)rule->id * TN_STREAM_STEP) + c->subject) + holder);

    if (c->lists) {
        if (order) c->winner_count = 0;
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
    memcpy(place->title.values, values, sizeof values);
    if (c->count == c->capacity) raise_bar(c, utility);
}

/* A utility that is missing is NaN, which is below any bar. */
static inline void weigh(contest *c, const tn_ranked_rule *rule, uint64_t rank, tn_entity holder) {
    const tn_option *option = c->info->options ? &c->info->options[rule->id - 1].utility : NULL;
    double utility = option && option->work_out ? tn_work_out(c->w, option, c->search->query, holder, c->roll) : 0;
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

/* ---- Walking ---- */

static void forget_answers(const contest *c, uint32_t first) {
    if (first < c->walker->answer_count) memset(c->search->answers + first, 0, c->walker->answer_count - first);
}

static void try_entity(void *visitor, tn_entity entity) {
    contest *c = visitor;
    c->subject = entity;
    forget_answers(c, c->walker->steady_answer_count);
    c->walker->find(c->search);
}

static void hold(tn_judge *judge, tn_search *search, const tn_walker *walker) {
    contest *c = (contest *)(void *)judge;
    c->search = search;
    c->walker = walker;
    tn_start_list(search);
    search->judge = judge;
    if (judge->only) search->stream = TN_STREAM_OF_SURE_ROLL;
    if (c->crowd) {
        tn_steady_leaves steady;
        memset(steady.leaves, 0, sizeof steady.leaves);
        search->steady = &steady;
        tn_visit_crowd(c->w, c->query, c->crowd, c->source, try_entity, c);
        search->steady = NULL;
        return;
    }
    for (; c->subject < (uint64_t)c->query_count; c->subject++) {
        search->query = (const char *)c->query + c->subject * c->query_size;
        forget_answers(c, 0);
        walker->find(search);
    }
}

static contest prepare(tn_world *w, uint32_t ruleset, const void *query, const tn_crowd *crowd, const void *source) {
    contest c = {0};
    c.judge = (tn_judge){hold, take_candidate, take_leaf, 0};
    c.w = w;
    c.info = &w->module->rulesets[c.ruleset = ruleset];
    c.history = w->rulesets[ruleset].history;
    c.query = tn_without_const(query);
    c.crowd = crowd;
    c.source = source;
    c.query_count = 1;
    c.roll = tn_peek(w->rulesets[ruleset].stream);
    const char *ranking = ranking_of(c.info);
    if (*ranking == TN_BY_SCORE) c.leading_keys = ranking[1] == TN_BY_PRIORITY ? UINT64_MAX : TN_POINTS(UINT32_MAX);
    c.least_utility = -HUGE_VAL;
    return c;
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
    contest c = prepare(w, ruleset, query, crowd, source);
    return match(&c, NULL, result);
}

int32_t tn_choose_query(tn_world *w, uint32_t ruleset, const void *queries, size_t size, int32_t count, int32_t *which,
                        void *result) {
    contest c = prepare(w, ruleset, queries, NULL, NULL);
    c.query_size = size;
    c.query_count = count;
    return match(&c, which, result);
}

int32_t tn_score_best(tn_world *w, uint32_t ruleset, void *query, const tn_crowd *crowd, const void *source,
                      int32_t *score) {
    contest c = prepare(w, ruleset, query, crowd, source);
    tn_choice best;
    *score = decide(&c, &best, 1) ? tn_half_of_rank(best.title.values[RANK] >> 32) : 0;
    return c.count ? best.rule : 0;
}

int32_t tn_find_best(tn_world *w, uint32_t ruleset, void *query, const tn_crowd *crowd, const void *source,
                     tn_candidate *best, int32_t capacity) {
    contest c = prepare(w, ruleset, query, crowd, source);
    tn_choice leader;
    c.lists = true;
    c.winners = best;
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
    contest c = prepare(w, ruleset, query, crowd, source);
    decide(&c, offers, capacity);
    for (tn_choice *offer = c.kept; c.count && offer != c.kept + c.count; offer++) {
        const tn_rule_options *options = c.info->options ? &c.info->options[offer->rule - 1] : NULL;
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
    contest c = prepare(w, ruleset, query, NULL, NULL);
    c.judge.only = rule_of_choice(w, ruleset, choice);
    c.only_holder = choice->holder;
    c.query_count = c.judge.only != 0;
    return match(&c, NULL, result);
}
