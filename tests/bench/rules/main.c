/* `host PROBLEM ROUNDS [SIDE]` checks both sides' winners against a scan. Then it prints, for each round and side, the
 * nanoseconds that a match takes. SIDE, for a profiler, runs just `tenet` or `interpreter` and checks nothing. */
#include <string.h>

#include "../timing.h"
#include "interpreter.h"
#include "queries.h"

/* The order is too long for a branch predictor to learn. */
enum { ORDER_LENGTH = 1 << 16, CALLS_AT_ONCE = 256 };
static const double ROUND_NANOSECONDS = 1e7;

typedef struct {
    Problem problem;
    Interpreter *interpreter;
    tn_world *world;
    talk_Talk_query *queries;
    tn_entity *holders;
    uint16_t order[ORDER_LENGTH];
} Bench;

static void set_up(Bench *b, const char *path) {
    b->problem = read_problem(path);
    const Problem *p = &b->problem;
    b->interpreter = interpreter_new(p);
    b->world = talk_world_new(NULL);
    require(b->world != NULL && tn_init(b->world) == TN_OK, "out of memory");
    b->holders = allocate((size_t)p->holder_count, sizeof(tn_entity));
    b->queries = allocate((size_t)p->query_count, sizeof(talk_Talk_query));
    for (int i = 0; i < p->holder_count; i++) b->holders[i] = spawn_holder(b->world, &p->holders[i]);
    for (int i = 0; i < p->query_count; i++) b->queries[i] = translate(b->world, p, &p->queries[i]);
    uint64_t random = 1;
    for (int i = 0; i < ORDER_LENGTH; i++) b->order[i] = (uint16_t)random_below(&random, (uint32_t)p->query_count);
}

static void tear_down(Bench *b) {
    free(b->holders);
    free(b->queries);
    tn_world_free(b->world);
    interpreter_free(b->interpreter);
    free_problem(&b->problem);
}

typedef int32_t Match(Bench *b, int query, int32_t *result);

static int32_t match_compiled(Bench *b, int query, int32_t *result) {
    return talk_Talk_match(b->world, &b->queries[query], result);
}

static int32_t match_interpreted(Bench *b, int query, int32_t *result) {
    return interpreter_match(b->interpreter, &b->problem.queries[query], result);
}

/* Checking */

static int compare_winners(const void *left, const void *right) {
    const Winner *a = left;
    const Winner *b = right;
    return a->rule != b->rule ? a->rule - b->rule : a->holder - b->holder;
}

static bool are_same(const Winner *expected, int count, Winner *found, int found_count) {
    if (found_count != count) return false;
    qsort(found, (size_t)count, sizeof(Winner), compare_winners);
    return memcmp(found, expected, (size_t)count * sizeof(Winner)) == 0;
}

static int compiled_winners(Bench *b, int query, tn_candidate *scratch, Winner *winners) {
    int count = talk_Talk_winners(b->world, &b->queries[query], scratch, b->problem.most_winners);
    for (int i = 0; i < count && i < b->problem.most_winners; i++) {
        winners[i] = (Winner){scratch[i].rule, NO_HOLDER};
        for (int holder = 0; holder < b->problem.holder_count; holder++)
            if (b->holders[holder] == scratch[i].holder) winners[i].holder = holder;
    }
    return count;
}

static bool draws_a_winner(Bench *b, Match *match, int query, const Winner *winners, int count) {
    int32_t result = 0;
    int32_t id = match(b, query, &result);
    for (int i = 0; i < count; i++)
        if (winners[i].rule == id) return result == id;
    return count == 0 && id == 0;
}

static void check(Bench *b) {
    const Problem *p = &b->problem;
    Winner *expected = allocate((size_t)p->most_winners, sizeof(Winner));
    Winner *found = allocate((size_t)p->most_winners, sizeof(Winner));
    tn_candidate *scratch = allocate((size_t)p->most_winners, sizeof(tn_candidate));
    int matched = 0;
    int winners = 0;
    for (int i = 0; i < p->query_count; i++) {
        int count = scan(p, &p->queries[i], expected);
        require(are_same(expected, count, found, compiled_winners(b, i, scratch, found)), "Tenet's winners are wrong");
        require(are_same(expected, count, found, interpreter_winners(b->interpreter, &p->queries[i], found)),
                "the interpreter's winners are wrong");
        require(draws_a_winner(b, match_compiled, i, expected, count), "Tenet's match is wrong");
        require(draws_a_winner(b, match_interpreted, i, expected, count), "the interpreter's match is wrong");
        matched += count > 0;
        winners += count;
    }
    printf("matched %d\nwinners %d\n", matched, winners);
    free(expected);
    free(found);
    free(scratch);
}

/* Timing */

/* One side may be a thousand times slower than the other, so a round is a span of time and not a number of calls. The
 * clock is read ever less often. `place` is how far this side has come in the order. */
static inline double time_round(Bench *b, Match *match, uint32_t *place) {
    uint32_t calls = 0;
    double start = nanoseconds();
    double elapsed;
    do {
        for (uint32_t end = calls + CALLS_AT_ONCE + calls / 4; calls < end; calls++) {
            int32_t result;
            match(b, b->order[(*place + calls) % ORDER_LENGTH], &result);
        }
        elapsed = nanoseconds() - start;
    } while (elapsed < ROUND_NANOSECONDS);
    *place += calls;
    return elapsed / calls;
}

int main(int count, char **words) {
    require(count == 3 || count == 4, "expected a problem, a number of rounds, and perhaps a side");
    const char *only = count == 4 ? words[3] : NULL;
    Bench *b = allocate(1, sizeof(Bench));
    set_up(b, words[1]);
    if (!only) check(b);
    uint32_t places[2] = {0, 0};
    for (long rounds = strtol(words[2], NULL, 10); rounds > 0; rounds--) {
        if (!only || strcmp(only, "tenet") == 0) printf("tenet %f\n", time_round(b, match_compiled, &places[0]));
        if (!only || strcmp(only, "interpreter") == 0)
            printf("interpreter %f\n", time_round(b, match_interpreted, &places[1]));
    }
    tear_down(b);
    free(b);
    return 0;
}
