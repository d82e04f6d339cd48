/* The queries of a game's set, whose fact number N is a parameter or a field called `fN`. */
#include "../rules/queries.h"

#include <stdlib.h>
#include <tenet/named.h>

#include "values.h"

static void set_facts(tn_world *w, const tn_type *type, void *record, const Query *query) {
    for (const tn_member *member = type->members; member < type->members + type->count; member++) {
        void *place = (char *)record + member->offset;
        if (member->name[0] == 'h') *(bool *)place = true; /* the `has_` of an optional fact */
        if (member->name[0] != 'f') continue;
        long fact = strtol(member->name + 1, NULL, 10);
        const char *text = values_of_fact[fact][(int)query->facts[fact]];
        if (member->type->kind == TN_KIND_STRING) *(tn_string *)place = tn_intern(w, text);
        if (member->type->kind == TN_KIND_BOOL) *(bool *)place = text[0] == '1';
        if (member->type->kind == TN_KIND_F32) *(float *)place = strtof(text, NULL);
        if (member->type->kind == TN_KIND_I32) *(int32_t *)place = (int32_t)strtol(text, NULL, 10);
    }
}

static tn_entity spawn_with(tn_world *w, const char *name, const Query *query) {
    tn_entity e = tn_spawn(w);
    int32_t component = tn_component_named(w, name);
    tn_component_set(w, e, component, NULL);
    void *fields = tn_component_get(w, e, component);
    if (fields) set_facts(w, tn_component_type(w, component), fields, query);
    return e;
}

talk_Talk_query translate(tn_world *w, const Problem *problem, const Query *query) {
    (void)problem;
    talk_Talk_query q = talk_Talk_default();
    set_facts(w, tn_describe(w, tn_lookup(w, TN_RULESET, "Talk"))->data, &q, query);
    q.me = spawn_with(w, "Memory", query);
    q.subject = spawn_with(w, "World", query);
    return q;
}

/* No rule of a game has a holder. */
tn_entity spawn_holder(tn_world *w, const Holder *holder) {
    (void)w;
    (void)holder;
    return TN_NONE;
}
