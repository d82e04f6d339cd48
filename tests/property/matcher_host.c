/* Does what test_matcher.py says. */
#include "rule_host.h"

typedef struct {
    int32_t (*winners)(const t_Set0_query *q, tn_candidate *best, int32_t capacity);
    int32_t (*match)(const t_Set0_query *q, int32_t *result);
    int64_t (*score)(const t_Set0_query *q);
} RuleSet;

#define ADAPT(S)                                                                                                       \
    static t_##S##_query query_##S(const t_Set0_query *q) {                                                            \
        t_##S##_query own;                                                                                             \
        memcpy(&own, q, sizeof own);                                                                                   \
        return own;                                                                                                    \
    }                                                                                                                  \
    static int32_t winners_##S(const t_Set0_query *q, tn_candidate *best, int32_t capacity) {                          \
        t_##S##_query own = query_##S(q);                                                                              \
        return t_##S##_winners(w, &own, best, capacity);                                                               \
    }                                                                                                                  \
    static int32_t match_##S(const t_Set0_query *q, int32_t *result) {                                                 \
        t_##S##_query own = query_##S(q);                                                                              \
        return t_##S##_match(w, &own, result);                                                                         \
    }                                                                                                                  \
    static int64_t score_##S(const t_Set0_query *q) {                                                                  \
        int64_t score = 0;                                                                                             \
        t_score_##S(w, q->speaker, q->other, q->target, q->concept_, q->who, q->mood, q->n, q->tiny, q->small,         \
                    q->huge, q->quiet, q->loud, q->range, q->at, &score);                                              \
        return score;                                                                                                  \
    }
RULE_SETS(ADAPT)

#define ENTRY(S) {winners_##S, match_##S, score_##S},
static const RuleSet rule_sets[] = {RULE_SETS(ENTRY)};

/* Answers: the rules that the host was asked about | the winners | the score | the match. */
static void query(void) {
    int32_t index = number();
    const RuleSet *rules = &rule_sets[index];
    const uint64_t *stream = &w->rulesets[1 + index].stream; /* Inner comes first */
    uint64_t before = *stream;
    int32_t capacity = number();
    t_Set0_query q = read_query();

    tn_candidate *best = capacity ? malloc((size_t)capacity * sizeof *best) : NULL;
    shows_questions = true;
    int32_t count = rules->winners(&q, best, capacity);
    shows_questions = false;
    printf("| %d", (int)count);
    for (int32_t i = 0; i < count && i < capacity; i++) {
        printf(" %d %d %d", (int)best[i].rule, (int)best[i].score, (int)best[i].priority);
        show(w, best[i].holder);
    }
    free(best);

    printf("| %" PRId64, rules->score(&q));
    int32_t result = -1;
    int32_t rule = rules->match(&q, &result);
    printf("| %" PRIu64 " %d %d %" PRIu64, before, (int)rule, (int)result, *stream);
}

static bool obey_own(const char *command) {
    if (is(command, "query")) query();
    return is(command, "query");
}
