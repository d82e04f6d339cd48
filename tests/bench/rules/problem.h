/* A rule set and its queries as plain numbers, and the plainest way to find the winners. */
#ifndef BENCH_PROBLEM_H
#define BENCH_PROBLEM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef GAME_FACTS
/* A game's facts are all in its queries, and each is a place in the sorted list of that fact's values. */
typedef uint16_t Value;
enum { CONCEPT, QUERY_FACTS = GAME_FACTS };
#else
/* In the order of FACTS in rule_shapes.py. A string is its number, and a missing fact is NaN. */
typedef float Value;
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
#endif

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

/* Only games have UNEQUAL. The value of an IN_LIST has a bit for each that is listed. The fact of an OLDER_THAN is a
 * timer, which is no part of the query. */
typedef enum { EQUAL, AT_LEAST, AT_MOST, UNEQUAL, IN_LIST, OLDER_THAN } Comparison;

/* The world's time is 0, and talk.tenet sets each timer to this. */
enum { TIMERS = 2000 };
static inline double time_of(int timer) { return -(timer * 37 % 1000); }

typedef struct {
    int fact;
    Comparison comparison;
    Value value;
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
    Value facts[QUERY_FACTS];
    int32_t me, subject;
} Query;

typedef struct {
    Value facts[ACTOR_FACTS];
} Actor;

typedef struct {
    Value facts[HOLDER_FACTS];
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
