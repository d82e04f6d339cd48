/* Does what test_contests.py says. Each ruleset's calls are made by name, and those with `any` by the program. */
#include <tenet/random.h>

#include "rule_host.h"

enum { MOST_QUERIES = 8, MOST_OFFERS = 300 };

static tn_handle ruleset;
static uint64_t *stream;
static tn_choice offers[MOST_OFFERS];

static void read_ruleset(void) {
#define NAME(S) #S,
    static const char *const names[] = {RULE_SETS(NAME)};
    int32_t index = number();
    ruleset = tn_lookup(w, TN_RULESET, names[index]);
    stream = &w->rulesets[1 + index].stream; /* Inner comes first */
}

static void show_offers(const tn_choice *first, int32_t count) {
    for (const tn_choice *offer = first; offer < first + count; offer++) {
        char title[32];
        tn_line_text(w, &offer->title, title, sizeof title);
        printf(" %d", (int)offer->rule);
        show(w, offer->holder);
        show(w, offer->chosen);
        printf(" %s", *title ? title : "-1");
    }
    printf("|");
}

/* Shows how many numbers were taken, and puts them back. */
static void rewind_to(uint64_t before) {
    int taken = 0;
    for (; *stream != before && taken < 9; taken++) *stream -= TN_STREAM_STEP;
    printf(" %d|", taken);
}

/* Follows what a body has shown. */
static void show_outcome(int32_t rule, int32_t result, uint64_t before) {
    printf("| %d %d %d", (int)rule, (int)result, rule ? (int)tn_ruleset_times(w, ruleset, rule) : 0);
    printf(" %d", *stream == before + TN_STREAM_STEP);
}

static void query(void) {
    uint64_t before = *stream;
    int32_t capacity = number();
    t_Set0_query q = read_query();
    tn_candidate best[MOST_OFFERS];
    int32_t count = tn_ruleset_winners(w, ruleset, &q, best, capacity);
    printf("%d", (int)count);
    for (int32_t i = 0; i < count && i < capacity; i++) {
        printf(" %d %d %d", (int)best[i].rule, (int)best[i].score, (int)best[i].priority);
        show(w, best[i].holder);
    }
    printf("|");
    show_offers(offers, tn_ruleset_top(w, ruleset, &q, offers, capacity));
    rewind_to(before);
    int32_t result = -1;
    int32_t rule = tn_ruleset_match(w, ruleset, &q, &result);
    show_outcome(rule, result, before);
}

static void best_of_several(void) {
    t_Set0_query queries[MOST_QUERIES];
    int32_t count = number();
    for (int32_t i = 0; i < count; i++) queries[i] = read_query();
    uint64_t before = *stream;
    int32_t which = -2;
    int32_t result = -1;
    int32_t rule = tn_ruleset_match_best(w, ruleset, count ? queries : NULL, count, &which, &result);
    show_outcome(rule, result, before);
    printf("| %d", (int)which);
}

static void run_choice(void) {
    tn_choice choice = {0};
    choice.rule = number();
    choice.holder = entities[number()];
    t_Set0_query q = read_query();
    uint64_t before = *stream;
    int32_t result = -1;
    int32_t rule = tn_ruleset_run(w, ruleset, &q, &choice, &result);
    show_outcome(rule, result, before);
}

/* Leaves the query, and the entities that `any` may take, where the program's functions look for them. */
static int32_t read_crowded_query(void) {
    int32_t site = number();
    t_Ask *asked = t_Ask_get(w);
    asked->hub = entities[number()];
    asked->party.count = number();
    for (int32_t i = 0; i < asked->party.count; i++) asked->party.items[i] = entities[number()];
    t_Set0_query q = read_query();
    asked->speaker = q.speaker, asked->other = q.other, asked->concept_ = q.concept_, asked->who = q.who;
    asked->mood = q.mood, asked->n = q.n, asked->tiny = q.tiny, asked->small = q.small, asked->huge = q.huge;
    asked->quiet = q.quiet, asked->at = q.at;
    return site;
}

static void crowded_query(void) {
    int32_t site = read_crowded_query();
    uint64_t before = *stream;
    int64_t score = 0;
    t_score_any(w, site, &score);
    printf("%" PRId64 "|", score);
    t_Offers found;
    t_top_any(w, site, &found);
    show_offers(found.all.items, found.all.count);
    rewind_to(before);
    int32_t result = -1;
    t_match_any(w, site, &result);
    show_outcome(result < 0 ? 0 : result, result, before);
}

/* Shows the first two offers of each. */
static void draw_many(bool is_crowded) {
    int32_t count = number();
    int32_t site = is_crowded ? read_crowded_query() : 0;
    t_Set0_query q = read_query();
    while (count--) {
        t_Offers found;
        if (is_crowded)
            t_top_any(w, site, &found);
        else
            found.all.count = tn_ruleset_top(w, ruleset, &q, found.all.items, 2);
        show_offers(found.all.items, found.all.count < 2 ? found.all.count : 2);
    }
}

static bool obey_own(const char *command) {
    if (is(command, "link")) {
        tn_entity source = entities[number()];
        return tn_relation_set(w, tn_lookup(w, TN_RELATION, "Knows"), source, entities[number()], NULL) == TN_OK;
    }
    if (!is(command, "ask")) return false;
    read_ruleset();
    const char *how = word();
    if (is(how, "query")) query();
    if (is(how, "best")) best_of_several();
    if (is(how, "run")) run_choice();
    if (is(how, "any")) crowded_query();
    if (is(how, "draws") || is(how, "draws of any")) draw_many(!is(how, "draws"));
    return true;
}
