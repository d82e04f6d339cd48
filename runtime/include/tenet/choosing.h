/* Contests: every way of choosing but a plain match of one query by score and priority. Not for hosts: it may change in
 * any version.
 *
 * A contest walks the same tree as a match, once for each query, and takes every candidate that can still be among the
 * best. It draws by giving each a lot, from the match's number and the candidate alone. So it needs one walk and no
 * memory, and the order of the offers, which differs between back ends, changes nothing. */
#ifndef TENET_CHOOSING_H
#define TENET_CHOOSING_H

#include "shared_match.h"

/* ---- Crowds: the entities of an `any` ---- */

typedef enum tn_crowd_kind {
    TN_CROWD_FILTER,
    TN_CROWD_ARRAY,   /* its `source` is the array, */
    TN_CROWD_LIST,    /* or the list, */
    TN_CROWD_TARGETS, /* or the entity at the other end */
    TN_CROWD_SOURCES
} tn_crowd_kind;

typedef struct tn_crowd {
    tn_crowd_kind kind;
    uint32_t number; /* of the filter or the relation; or the most elements */
    uint32_t offset; /* of the parameter, in the query */
} tn_crowd;

typedef struct tn_list_of_entities {
    int32_t count;
    tn_entity items[1];
} tn_list_of_entities;

static inline void tn_put_in_query(const tn_crowd *crowd, void *query, tn_entity entity) {
    memcpy((char *)query + crowd->offset, &entity, sizeof entity);
}

/* Puts each entity that is alive in the query, and visits it. With no crowd, visits TN_NONE. */
void tn_visit_crowd(tn_world *w, void *query, const tn_crowd *crowd, const void *source,
                    void (*visit)(void *visitor, tn_entity entity), void *visitor);

/* ---- Options ---- */

static inline double tn_work_out(tn_world *w, const tn_option *option, const void *query, tn_entity holder,
                                 uint64_t roll) {
    w->callee = option->code;
    return option->work_out(w, query, holder, roll);
}

/* The `title` of a rule whose `title_code` is the line itself. */
static inline void tn_constant_title(tn_world *w, const void *query, tn_entity holder, uint64_t roll, void *line) {
    (void)query, (void)holder, (void)roll;
    memcpy(line, w->callee, sizeof(tn_line));
}

/* ---- Choices ---- */

/* From the 64-bit hashes of the two names, as saves have them. */
static inline uint64_t tn_choice_key(uint64_t ruleset, uint64_t rule) { return tn_mix(ruleset) ^ rule; }

uint64_t tn_key_of_rule(const tn_ruleset_info *ruleset, int32_t rule);
/* As `Quest.heist`, or `none`. */
void tn_write_choice(tn_world *w, const tn_choice *choice);

/* ---- For a program's code. `crowd` may be NULL, and only with one is the query written to. ---- */

/* A match. Gives the rule that ran, or 0. `result` may be NULL. */
int32_t tn_choose(tn_world *w, uint32_t ruleset, void *query, const tn_crowd *crowd, const void *source, void *result);
/* Stores the score of the rule that a match would run. Gives that rule, or 0. */
int32_t tn_score_best(tn_world *w, uint32_t ruleset, void *query, const tn_crowd *crowd, const void *source,
                      int32_t *score);
/* Stores the first `capacity` winners, by rule and then as they came, and gives how many there are. */
int32_t tn_find_best(tn_world *w, uint32_t ruleset, void *query, const tn_crowd *crowd, const void *source,
                     tn_candidate *best, int32_t capacity);
/* `offers` is an array of tn_choice. Gives how many it stored. */
int32_t tn_top(tn_world *w, uint32_t ruleset, void *query, const tn_crowd *crowd, const void *source, void *offers,
               int32_t capacity);
/* Gives the rule, or 0 if it is no longer a candidate. */
int32_t tn_run_choice(tn_world *w, uint32_t ruleset, const void *query, const tn_choice *choice, void *result);

/* A match among `count` queries that are `size` bytes apart. `which` gets the winner's place. */
int32_t tn_choose_query(tn_world *w, uint32_t ruleset, const void *queries, size_t size, int32_t count, int32_t *which,
                        void *result);

#endif
