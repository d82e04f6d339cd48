/* A rule set and its queries as plain numbers, and the plainest way to find the winners. */
#ifndef BENCH_PROBLEM_H
#define BENCH_PROBLEM_H

#include <stdbool.h>
#include <stdint.h>

/* In the order of FACTS in rule_shapes.py. A string is its number, and a missing fact is NaN. */
typedef enum {
    CONCEPT,
    SPEAKER,
    MAP,
    WEAPON,
    HEALTH,
    DISTANCE,
    SPEED,
    DANGER,
    ALLIES,
    ENEMIES,
    KILLS,
    WAVE,
    CROUCHED,
    INDOORS,
    RELOADING,
    ALONE,
    QUERY_FACTS
} Fact;

/* The facts of the two entities, and then those of the holder, follow the query's own. */
enum { LIFE, ARMOR, ANGER, FEAR, ACTOR_FACTS };
enum { TOPIC, URGENCY, HOLDER_FACTS };
enum {
    ME = QUERY_FACTS,
    SUBJECT = ME + ACTOR_FACTS,
    HOLDER = SUBJECT + ACTOR_FACTS,
    ALL_FACTS = HOLDER + HOLDER_FACTS
};

enum { NO_HOLDER = -1 };

typedef enum { EQUAL, AT_LEAST, AT_MOST } Comparison;

typedef struct {
    int fact;
    Comparison comparison;
    float value;
    int weight;
    bool is_preferred;
} Criterion;

/* The first criterion names the concept. Rule ids count from 1, and a rule's result is its id. */
typedef struct {
    Criterion *criteria;
    int count;
    bool is_held;
} Rule;

typedef struct {
    float facts[QUERY_FACTS];
    int32_t me, subject;
} Query;

typedef struct {
    float facts[ACTOR_FACTS];
} Actor;

typedef struct {
    float facts[HOLDER_FACTS];
} Holder;

typedef struct {
    int32_t rule, holder;
} Winner;

typedef struct {
    Rule *rules;
    Holder *holders;
    Query *queries;
    Actor *actors; /* two for each query */
    int concept_count, rule_count, holder_count, query_count;
    int most_winners;
} Problem;

Problem read_problem(const char *path);
void free_problem(Problem *problem);

/* Tries every rule, stores the winners in order of rule and holder, and gives their number. */
int scan(const Problem *problem, const Query *query, Winner *winners);

#endif
