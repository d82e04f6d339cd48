/* The entities of an `any`. */
#include <tenet/choosing.h>
#include <tenet/internal.h>

typedef struct tour {
    tn_world *w;
    void *query;
    const tn_crowd *crowd;
    void (*visit)(void *visitor, tn_entity entity);
    void *visitor;
} tour;

static inline void meet(const tour *t, tn_entity entity) {
    if (!tn_is_alive(t->w, entity) || t->w->machine.is_stopped) return;
    tn_put_in_query(t->crowd, t->query, entity);
    t->visit(t->visitor, entity);
}

static inline void meet_all(const tour *t, const tn_entity *entities, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) meet(t, entities[i]);
}

static void meet_ends(const tour *t, tn_side side, tn_entity entity) {
    uint64_t cursor[TN_LINK_CURSOR_WORDS] = {0};
    const tn_relation_code *code = t->w->module->relations->code;
    for (tn_entity end; (end = code->next(t->w, t->crowd->number, side, entity, cursor)) != TN_NONE;) meet(t, end);
}

void tn_visit_crowd(tn_world *w, void *query, const tn_crowd *crowd, const void *source,
                    void (*visit)(void *visitor, tn_entity entity), void *visitor) {
    tour t = {w, query, crowd, visit, visitor};
    if (!crowd) {
        visit(visitor, TN_NONE);
    } else if (crowd->kind == TN_CROWD_FILTER) {
        for (tn_cursor batch = tn_cursor_start(crowd->number); tn_cursor_next(w, &batch);)
            meet_all(&t, batch.entities, batch.count);
    } else if (crowd->kind == TN_CROWD_ARRAY) {
        meet_all(&t, source, crowd->number);
    } else if (crowd->kind == TN_CROWD_LIST) {
        meet_all(&t, (const void *)((const char *)source + offsetof(tn_list_of_entities, items)),
                 (uint32_t)tn_clamp_i32(*(const int32_t *)source, 0, (int32_t)crowd->number));
    } else {
        meet_ends(&t, crowd->kind == TN_CROWD_TARGETS ? TN_FROM : TN_TO, *(const tn_entity *)source);
    }
}
