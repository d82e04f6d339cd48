/* One match for many rulesets. A match that is written for one ruleset is a little faster, but costs the C compiler as
 * much as dozens of rules. So a program with many small rulesets describes them, and generates only their trees and
 * their outcomes. Not for hosts: it may change in any version. */
#ifndef TENET_SHARED_MATCH_H
#define TENET_SHARED_MATCH_H

#include "match.h"

/* The most bytes of a result, of a query that is copied, and of remembered answers. */
enum { TN_SHARED_ROOM = 128 };

struct tn_crowd;

typedef struct tn_shared_ruleset {
    uint32_t number, common_odds;
    tn_handle handle;
    tn_walker walker;
    /* Runs a rule's body or stores its constant. Rule 0 is a miss. `result` is NULL only if it has none. */
    void (*outcome)(tn_world *w, const void *query, int32_t rule, tn_entity holder, uint64_t roll, void *result);
    uint32_t copied_size; /* of the query, if the host could change that during a match; otherwise 0 */
    bool has_result;
    bool draws_always;    /* as tn_draw_evenly does */
    bool switches_stream; /* its bodies draw from its own */
    bool stays_idle;      /* its rules can neither queue, fault, allocate nor call out */

    /* Each is the runtime's function of that name, or NULL, so that a program links only those that it needs. */
    bool (*start_limits)(tn_world *w, uint32_t ruleset, int32_t rule, const void *query, tn_entity holder,
                         uint64_t roll);
    int32_t (*choose)(tn_world *w, uint32_t ruleset, void *query, const struct tn_crowd *crowd, const void *source,
                      void *result);
    int32_t (*find_best)(tn_world *w, uint32_t ruleset, void *query, const struct tn_crowd *crowd, const void *source,
                         tn_candidate *best, int32_t capacity);
} tn_shared_ruleset;

/* For a program's code, where the ruleset holds no contests. A match gives the rule that ran, or 0. */
int32_t tn_shared_run(tn_world *w, const void *query, void *result, const tn_shared_ruleset *ruleset);
int32_t tn_shared_list(tn_world *w, const void *query, tn_candidate *best, int32_t capacity,
                       const tn_shared_ruleset *ruleset);

/* A header's `_match`. */
int32_t tn_host_match_shared(tn_world *w, const void *query, void *result, const tn_module *module, const char *call,
                             const tn_shared_ruleset *ruleset);

/* As tn_ruleset_info has them. */
void tn_shared_search(tn_world *w, uint32_t number, const void *query, tn_judge *judge);
void tn_shared_play(tn_world *w, uint32_t number, const void *query, int32_t rule, tn_entity holder, uint64_t roll,
                    void *result);

/* As tn_ruleset_code has them. */
int32_t tn_shared_match(tn_world *w, const tn_entry *entry, const char *call, const void *query, void *result);
int32_t tn_shared_winners(tn_world *w, const tn_entry *entry, const char *call, const void *query, tn_candidate *best,
                          int32_t capacity);

#endif
