/* A program's interface by name, for a host that has no generated header: an editor, or another language.
 *
 * Look a name up once, and keep its handle. Each call does what its twin in the generated header does. A handle of the
 * wrong category gives TN_BAD_ARGUMENT. Wherever `data` may be NULL, that stands for the declaration's defaults. */
#ifndef TENET_NAMED_H
#define TENET_NAMED_H

#include "tenet.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Handles count from 1, and 0 is none. They are the same in all the worlds of one build of a program, and a reload
 * keeps them. Only what an earlier reload added can be dropped or changed; its handle is then refused. */
typedef uint32_t tn_handle;

typedef enum tn_category {
    TN_RULESET,
    TN_EVENT,
    TN_FUNCTION, /* an `export fn` */
    TN_EXTERN,
    TN_PREFAB,
    TN_QUERY,
    TN_SYSTEM,
    TN_TIMED_FIELD, /* named "Health.shield" */
    TN_RELATION,
    TN_RETIRED /* what a reload dropped or changed; its name is "" */
} tn_category;

/* Good until the world is reloaded or freed. */
typedef struct tn_declaration {
    tn_category category;
    const char *name;
    /* A ruleset's query, in which an optional `x` is followed by the bool `has_x`; an event or a relation; the
     * parameters of a function or an extern, as a record; or a timed field's own type. Otherwise NULL. */
    const tn_type *data;
    const void *defaults;   /* of a query, an event, a relation or a function's parameters; otherwise NULL */
    const tn_type *result;  /* NULL for none */
    const int32_t *columns; /* of a query: the numbers of the components that its batches have arrays of */
    uint32_t column_count;
} tn_declaration;

/* Gives 0 if there is none. */
TN_API tn_handle tn_lookup(const tn_world *world, tn_category category, const char *name);
/* Gives NULL for 0 and for a handle past the last, so counting up from 1 lists them all. */
TN_API const tn_declaration *tn_describe(const tn_world *world, tn_handle handle);

/* ---- Rulesets. `data` and `result` may be NULL. ---- */

TN_API int32_t tn_ruleset_match(tn_world *world, tn_handle ruleset, const void *data, void *result);
TN_API int32_t tn_ruleset_winners(tn_world *world, tn_handle ruleset, const void *data, tn_candidate *best,
                                  int32_t capacity);
/* Gives TN_BAD_ARGUMENT unless the program was built with `--explain`. */
TN_API tn_status tn_ruleset_explain(tn_world *world, tn_handle ruleset, const void *data, tn_on_rule *on_rule,
                                    void *user);
TN_API tn_status tn_ruleset_enable(tn_world *world, tn_handle ruleset, int32_t rule, bool on);
TN_API tn_status tn_ruleset_reset(tn_world *world, tn_handle ruleset);
/* `queries` is an array of `count`. `which`, which may be NULL, gets the winner's place, or -1. */
TN_API int32_t tn_ruleset_match_best(tn_world *world, tn_handle ruleset, const void *queries, int32_t count,
                                     int32_t *which, void *result);
TN_API int32_t tn_ruleset_top(tn_world *world, tn_handle ruleset, const void *data, tn_choice *offers,
                              int32_t capacity);
TN_API int32_t tn_ruleset_run(tn_world *world, tn_handle ruleset, const void *data, const tn_choice *choice,
                              void *result);
/* The greatest id. After a reload, some below it may be of rules that are gone. */
TN_API int32_t tn_ruleset_rule_count(tn_world *world, tn_handle ruleset);
TN_API int32_t tn_ruleset_times(tn_world *world, tn_handle ruleset, int32_t rule);
TN_API bool tn_ruleset_is_enabled(tn_world *world, tn_handle ruleset, int32_t rule);
/* Gives "" for what is no rule. */
TN_API const char *tn_rule_name(const tn_world *world, tn_handle ruleset, int32_t rule);

/* ---- Events ---- */

/* `data` is NULL for an event with no fields. */
typedef tn_status tn_event_listener(tn_world *world, tn_entity target, void *data, void *user);

/* The handlers' changes come back in `data`, so it may be NULL only for an event with no fields. */
TN_API tn_status tn_event_send(tn_world *world, tn_handle event, tn_entity target, void *data);
/* In these two, `data` may be NULL. */
TN_API tn_status tn_event_post(tn_world *world, tn_handle event, tn_entity target, const void *data);
TN_API tn_status tn_event_post_after(tn_world *world, tn_handle event, tn_entity target, const void *data,
                                     double seconds);
TN_API tn_status tn_event_unpost(tn_world *world, tn_handle event, tn_entity target);
TN_API tn_status tn_event_listen(tn_world *world, tn_handle event, int32_t priority, tn_event_listener *listener,
                                 void *user);
TN_API tn_status tn_event_unlisten(tn_world *world, tn_handle event, tn_event_listener *listener, void *user);

/* ---- Functions ---- */

/* `data` may be NULL. `result` may be NULL only where the function has none. */
TN_API tn_status tn_function_call(tn_world *world, tn_handle function, const void *data, void *result);

/* `result` starts as its type's default, and is NULL for a function that has none. */
typedef void tn_extern_function(tn_world *world, const void *data, void *result, void *user);

/* Replaces whatever was bound to this one extern. A NULL `function` unbinds it. */
TN_API tn_status tn_extern_bind(tn_world *world, tn_handle handle, tn_extern_function *function, void *user);

/* ---- Prefabs, systems and timed fields. A singleton's `entity` is TN_NONE. ---- */

/* `spawned` may be NULL. */
TN_API tn_status tn_prefab_spawn(tn_world *world, tn_handle prefab, int32_t count, tn_entity *spawned);
TN_API tn_status tn_system_switch(tn_world *world, tn_handle system, bool on);
TN_API tn_status tn_timed_set(tn_world *world, tn_handle field, tn_entity entity, const void *value, double seconds);
TN_API double tn_timed_remaining(tn_world *world, tn_handle field, tn_entity entity);

/* ---- Relations. Changes take effect at once. ---- */

/* Makes the link, or overwrites its data. `data` may be NULL. */
TN_API tn_status tn_relation_set(tn_world *world, tn_handle relation, tn_entity source, tn_entity target,
                                 const void *data);
TN_API tn_status tn_relation_remove(tn_world *world, tn_handle relation, tn_entity source, tn_entity target);
TN_API bool tn_relation_has(tn_world *world, tn_handle relation, tn_entity source, tn_entity target);
/* NULL with no link, or no fields. Good until the link ends, or the world is loaded or reloaded. */
TN_API void *tn_relation_get(tn_world *world, tn_handle relation, tn_entity source, tn_entity target);

/* These write the other ends, oldest link first, and give how many there are, which may be more than `capacity`. */
TN_API int32_t tn_relation_targets(tn_world *world, tn_handle relation, tn_entity source, tn_entity *targets,
                                   int32_t capacity);
TN_API int32_t tn_relation_sources(tn_world *world, tn_handle relation, tn_entity target, tn_entity *sources,
                                   int32_t capacity);

/* `member` is a timed field's place among the relation's. The first makes the link if it must. */
TN_API tn_status tn_relation_set_for(tn_world *world, tn_handle relation, uint32_t member, tn_entity source,
                                     tn_entity target, const void *value, double seconds);
TN_API double tn_relation_remaining(tn_world *world, tn_handle relation, uint32_t member, tn_entity source,
                                    tn_entity target);

/* ---- Queries ---- */

typedef struct tn_batch {
    int32_t count; /* the length of each array */
    const tn_entity *entities;
    const tn_declaration *query;
    tn_iteration state; /* the runtime's */
} tn_batch;

/* After an error it has no batches. */
TN_API tn_batch tn_query_begin(tn_world *world, tn_handle query);
TN_API bool tn_query_next(tn_batch *batch);
/* The batch's array for one of the query's `columns`, by its place among those; or NULL. */
TN_API void *tn_query_column(const tn_batch *batch, uint32_t column);
/* For leaving before tn_query_next has given false. */
TN_API tn_status tn_query_end(tn_batch *batch);

#ifdef __cplusplus
}
#endif

#endif
