/* Facts are numbers in an array. Each concept has a bucket of rules, with the best possible score first, so a search
 * stops at the first rule that cannot tie. A rule's required criteria become one range for each fact, with the most
 * selective first, and a bucket's tests lie together in memory in the order that they are tried. */
#include "interpreter.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "../timing.h"

enum { SAMPLE_QUERIES = 64 };

typedef struct {
    Value low, high;
    int16_t fact, weight;
} Test;

/* From `first_test` come the required ranges, the other required tests, the preferred ones, and those required of a
 * holder. Each of the other tests has its value in `low` and its Comparison in `weight`. */
typedef struct {
    int32_t id, first_test;
    int32_t best_score;
    uint8_t required, others, preferred, held;
} Entry;

struct Interpreter {
    const Problem *problem;
    int32_t *buckets; /* where each concept's entries start, and then where the last one's end */
    Entry *entries;
    Test *tests;
    Winner *winners;
    bool reads_entities;
    uint64_t random;
    double now, timers[TIMERS];
};

#ifdef GAME_FACTS
/* A range may wrap round, which is how it leaves out one value. */
static bool passes(const Test *test, Value fact) {
    return (Value)(fact - test->low) <= (Value)(test->high - test->low);
}
#else
static bool passes(const Test *test, Value fact) { return (fact >= test->low) & (fact <= test->high); }
#endif

static bool passes_all(const Test *tests, int count, const Value *facts) {
    for (int i = 0; i < count; i++)
        if (!passes(&tests[i], facts[tests[i].fact])) return false;
    return true;
}

static bool passes_others(const Interpreter *in, const Test *tests, int count, const Value *facts) {
    for (const Test *test = tests; test < tests + count; test++) {
        bool holds = test->weight == IN_LIST ? (uint32_t)test->low >> (int)facts[test->fact] & 1
                                             : in->now - in->timers[test->fact] > test->low;
        if (!holds) return false;
    }
    return true;
}

static void gather_facts(const Problem *problem, const Query *query, Value *facts) {
    memcpy(facts, query->facts, sizeof query->facts);
    memcpy(facts + ME, &problem->actors[query->me], sizeof(Actor));
    memcpy(facts + SUBJECT, &problem->actors[query->subject], sizeof(Actor));
}

static inline int search(const Interpreter *in, const Query *query, Winner *winners) {
    Value gathered[HOLDER];
    const Value *facts = query->facts;
    if (in->reads_entities) {
        gather_facts(in->problem, query, gathered);
        facts = gathered;
    }
    const int32_t *bucket = &in->buckets[(int)facts[CONCEPT]];
    const Entry *end = in->entries + bucket[1];
    int count = 0;
    int best = INT_MIN;
    for (const Entry *entry = in->entries + bucket[0]; entry < end && entry->best_score >= best; entry++) {
        const Test *test = in->tests + entry->first_test;
        if (!passes_all(test, entry->required, facts)) continue;
        test += entry->required;
        if (!passes_others(in, test, entry->others, facts)) continue;
        test += entry->others;

        int score = entry->best_score;
        for (int i = 0; i < entry->preferred; i++, test++) score -= test->weight * !passes(test, facts[test->fact]);
        if (score < best) continue;

        int holders = entry->held ? in->problem->holder_count : 1;
        for (int holder = 0; holder < holders; holder++) {
            if (entry->held && !passes_all(test, entry->held, in->problem->holders[holder].facts)) continue;
            if (score > best) count = 0;
            best = score;
            winners[count++] = (Winner){entry->id, entry->held ? holder : NO_HOLDER};
        }
    }
    return count;
}

int interpreter_winners(const Interpreter *interpreter, const Query *query, Winner *winners) {
    return search(interpreter, query, winners);
}

int32_t interpreter_match(Interpreter *interpreter, const Query *query, int32_t *result) {
    int count = search(interpreter, query, interpreter->winners);
    if (count == 0) return 0;
    int32_t id = interpreter->winners[random_below(&interpreter->random, (uint32_t)count)].rule;
    *result = id;
    return id;
}

/* Building the index */

typedef struct {
    int concept, best_score, id;
} Ranked;

static int compare_ranked(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    if (a->concept != b->concept) return a->concept - b->concept;
    return a->best_score != b->best_score ? b->best_score - a->best_score : a->id - b->id;
}

static Ranked *rank_rules(const Problem *problem) {
    Ranked *ranked = allocate((size_t)problem->rule_count, sizeof(Ranked));
    for (int i = 0; i < problem->rule_count; i++) {
        const Rule *rule = &problem->rules[i];
        ranked[i] = (Ranked){.concept = (int)rule->criteria[0].value, .id = i + 1};
        for (int j = 0; j < rule->count; j++) ranked[i].best_score += rule->criteria[j].weight;
    }
    qsort(ranked, (size_t)problem->rule_count, sizeof(Ranked), compare_ranked);
    return ranked;
}

typedef enum { REQUIRED, OTHER, PREFERRED, HELD } Role;

static Role role_of(const Criterion *criterion) {
    if (criterion->is_preferred) return PREFERRED;
    if (criterion->comparison >= IN_LIST) return OTHER;
    return criterion->fact >= HOLDER ? HELD : REQUIRED;
}

#ifdef GAME_FACTS
/* A game's criteria are all required, and hardly any rule has two of one fact. The bucket has tested the first. */
static uint8_t write_tests(const Rule *rule, Role role, Test *tests) {
    uint8_t count = 0;
    for (const Criterion *c = rule->criteria + 1; c < rule->criteria + rule->count; c++) {
        if (role_of(c) != role) continue;
        int gap = c->comparison == UNEQUAL;
        tests[count++] = (Test){.low = c->comparison == AT_MOST ? 0 : (Value)(c->value + gap),
                                .high = c->comparison == AT_LEAST ? UINT16_MAX : (Value)(c->value - gap),
                                .fact = (int16_t)c->fact};
    }
    return count;
}
#else
/* The bucket has already tested the first criterion. */
static uint8_t write_tests(const Rule *rule, Role role, Test *tests) {
    uint8_t count = 0;
    for (const Criterion *c = rule->criteria + 1; c < rule->criteria + rule->count; c++) {
        if (role_of(c) != role) continue;
        int16_t fact = (int16_t)(role == HELD ? c->fact - HOLDER : c->fact);
        Test *test = tests;
        while (test < tests + count && (role == PREFERRED || test->fact != fact)) test++;
        if (test == tests + count) tests[count++] = (Test){-INFINITY, INFINITY, fact, (int16_t)c->weight};
        if (c->comparison != AT_MOST) test->low = fmaxf(test->low, c->value);
        if (c->comparison != AT_LEAST) test->high = fminf(test->high, c->value);
    }
    return count;
}
#endif

static uint8_t write_others(const Rule *rule, Test *tests) {
    uint8_t count = 0;
    for (const Criterion *c = rule->criteria; c < rule->criteria + rule->count; c++)
        if (role_of(c) == OTHER) tests[count++] = (Test){c->value, 0, (int16_t)c->fact, (int16_t)c->comparison};
    return count;
}

static int count_passing_samples(const Problem *problem, const Test *test) {
    int count = 0;
    for (int i = 0; i < SAMPLE_QUERIES && i < problem->query_count; i++) {
        Value facts[HOLDER];
        gather_facts(problem, &problem->queries[i], facts);
        count += passes(test, facts[test->fact]);
    }
    return count;
}

static void put_most_selective_first(const Problem *problem, Test *tests, int count) {
    int passing[UINT8_MAX];
    for (int i = 0; i < count; i++) {
        Test test = tests[i];
        int its_passing = count_passing_samples(problem, &test);
        int j = i;
        for (; j > 0 && passing[j - 1] > its_passing; j--) {
            tests[j] = tests[j - 1];
            passing[j] = passing[j - 1];
        }
        tests[j] = test;
        passing[j] = its_passing;
    }
}

static void write_entries(Interpreter *in) {
    const Problem *problem = in->problem;
    Ranked *ranked = rank_rules(problem);
    int32_t used = 0;
    for (int i = 0; i < problem->rule_count; i++) {
        const Rule *rule = &problem->rules[ranked[i].id - 1];
        Entry *entry = &in->entries[i];
        *entry = (Entry){.id = ranked[i].id, .first_test = used, .best_score = ranked[i].best_score};
        used += entry->required = write_tests(rule, REQUIRED, in->tests + used);
        used += entry->others = write_others(rule, in->tests + used);
        used += entry->preferred = write_tests(rule, PREFERRED, in->tests + used);
        used += entry->held = write_tests(rule, HELD, in->tests + used);
        put_most_selective_first(problem, in->tests + entry->first_test, entry->required);
        in->buckets[ranked[i].concept + 1]++;
        for (const Criterion *c = rule->criteria; c < rule->criteria + rule->count; c++)
            in->reads_entities |= role_of(c) == REQUIRED && c->fact >= QUERY_FACTS;
    }
    for (int i = 0; i < problem->concept_count; i++) in->buckets[i + 1] += in->buckets[i];
    free(ranked);
}

Interpreter *interpreter_new(const Problem *problem) {
    size_t criteria = 0;
    for (int i = 0; i < problem->rule_count; i++) criteria += (size_t)problem->rules[i].count;
    Interpreter *in = allocate(1, sizeof(Interpreter));
    in->problem = problem;
    in->buckets = allocate((size_t)problem->concept_count + 1, sizeof(int32_t));
    in->entries = allocate((size_t)problem->rule_count, sizeof(Entry));
    in->tests = allocate(criteria, sizeof(Test));
    in->winners = allocate((size_t)problem->most_winners, sizeof(Winner));
    for (int i = 0; i < TIMERS; i++) in->timers[i] = time_of(i);
    write_entries(in);
    return in;
}

void interpreter_free(Interpreter *interpreter) {
    free(interpreter->buckets);
    free(interpreter->entries);
    free(interpreter->tests);
    free(interpreter->winners);
    free(interpreter);
}
