#include "touring.h"

#include <string.h>

enum { MOST_BYTES = 4096, MOST_HANDLES = 200, MOST_RECORDS = 64, MOST_ENTITIES = 8, MOST_LANGUAGES = 4 };

// Larger values are left alone, to keep a run short.
typedef struct {
    _Alignas(4096) char bytes[MOST_BYTES];
} Value;

static char hosts_object;
static tn_world *toured;

static bool fits(const tn_type *type) { return !type || type->size <= MOST_BYTES; }

static void read_in_each_language(const char *at) {
    tn_line line;
    char text[24];
    memcpy(&line, at, sizeof line);
    for (int32_t i = 0; i < tn_language_count(toured) && i < MOST_LANGUAGES; i++) {
        tn_language(toured, tn_language_name(toured, i));
        int32_t length = tn_line_text(toured, &line, text, sizeof text);
        REQUIRE(length >= (int32_t)strlen(text) && tn_line_id(toured, &line));
    }
}

static void visit(const tn_type *type, char *at, tn_entity entity, bool supplies);

// What it supplies has a count that is too large, and so is full.
static void visit_list(const tn_type *type, char *at, tn_entity entity, bool supplies) {
    const tn_type *items = type->members[1].type;
    int32_t count = INT32_MAX;
    if (supplies) memcpy(at, &count, sizeof count);
    memcpy(&count, at, sizeof count);
    for (size_t i = 0; items->element->size && count > 0 && i < (size_t)count && i < items->count; i++)
        visit(items->element, at + type->members[1].offset + i * items->element->size, entity, supplies);
}

static void visit(const tn_type *type, char *at, tn_entity entity, bool supplies) {
    for (uint32_t i = 0; type->kind == TN_KIND_RECORD && i < type->count; i++)
        visit(type->members[i].type, at + type->members[i].offset, entity, supplies);
    for (size_t i = 0; type->kind == TN_KIND_ARRAY && type->element->size && i < type->count; i++)
        visit(type->element, at + i * type->element->size, entity, supplies);
    if (type->kind == TN_KIND_LIST) visit_list(type, at, entity, supplies);
    if (type->kind == TN_KIND_ENTITY && supplies) memcpy(at, &entity, sizeof entity);
    if (type->kind == TN_KIND_LINE && !supplies) read_in_each_language(at);
    if (type->kind == TN_KIND_BOOL) REQUIRE(*at == 0 || *at == 1);
    if (type->kind != TN_KIND_POINTER) return;
    void *pointer = NULL;
    memcpy((void *)&pointer, at, sizeof pointer);
    REQUIRE(!pointer || pointer == &hosts_object);
    pointer = &hosts_object;
    if (supplies) memcpy(at, (const void *)&pointer, sizeof pointer);
}

static void supply(const tn_type *type, void *value, tn_entity entity) {
    if (type && type->size && value && fits(type)) visit(type, value, entity, true);
}

static void inspect(const tn_type *type, const void *value) {
    if (!type || !type->size || !value || !fits(type)) return;
    static Value copy;
    visit(type, memcpy(copy.bytes, value, type->size), TN_NONE, false);
}

// ---- What the world calls ----

static char handles[MOST_HANDLES]; // a `user` is the address of one

static const tn_declaration *described(tn_world *world, const char *user) {
    return tn_describe(world, (tn_handle)(user - handles));
}

static void be_called(tn_world *world, const void *data, void *result, void *user) {
    toured = world;
    inspect(described(world, user)->data, data);
    supply(described(world, user)->result, result, tn_next_entity(world, TN_NONE));
}

static tn_status hear(tn_world *world, tn_entity target, void *data, void *user) {
    (void)target;
    toured = world;
    inspect(described(world, user)->data, data);
    return TN_OK;
}

static void read_verdict(void *user, const tn_verdict *verdict) {
    size_t *length = user;
    REQUIRE(verdict->rule > 0 && verdict->outcome <= TN_FAILS);
    *length += strlen(verdict->name) + strlen(verdict->where);
    if (verdict->criterion) *length += strlen(verdict->criterion);
    if (verdict->facts) *length += strlen(verdict->facts);
}

void attach(tn_world *world) {
    for (tn_handle handle = 1; handle < MOST_HANDLES && tn_describe(world, handle); handle++) {
        tn_category category = tn_describe(world, handle)->category;
        if (category == TN_EXTERN) tn_extern_bind(world, handle, be_called, &handles[handle]);
        if (category == TN_EVENT) tn_event_listen(world, handle, 0, hear, &handles[handle]);
    }
}

// ---- What calls the world ----

static void use_offers(tn_world *world, tn_handle handle, const void *query, void *result) {
    tn_choice offers[3];
    int32_t count = tn_ruleset_top(world, handle, query, offers, 3);
    REQUIRE(count <= 3);
    for (int32_t i = 0; i < count; i++) {
        REQUIRE(offers[i].rule > 0 && offers[i].rule <= tn_ruleset_rule_count(world, handle));
        read_in_each_language((const char *)&offers[i].title);
        tn_ruleset_is_enabled(world, handle, offers[i].rule);
    }
    if (count > 0 && tn_ruleset_run(world, handle, query, &offers[count - 1], result) > 0)
        tn_ruleset_times(world, handle, offers[count - 1].rule);
    int32_t which = 0;
    if (tn_ruleset_match_best(world, handle, query, 1, &which, result) > 0) REQUIRE(which == 0);
}

static void use_ruleset(tn_world *world, tn_handle handle, const void *query, void *result) {
    tn_candidate best[3];
    size_t length = 0;
    int32_t rule = tn_ruleset_match(world, handle, query, result);
    REQUIRE(tn_rule_name(world, handle, rule));
    tn_ruleset_match(world, handle, NULL, NULL);
    tn_ruleset_winners(world, handle, query, best, 3);
    tn_ruleset_explain(world, handle, query, read_verdict, &length);
    use_offers(world, handle, query, result);
    if (handle == 1) tn_ruleset_explain(world, handle, NULL, NULL, NULL);
    if (rule > 0) tn_ruleset_enable(world, handle, rule, false);
    if (handle % 2 == 0) tn_ruleset_reset(world, handle);
}

static void use_query(tn_world *world, tn_handle handle) {
    for (tn_batch batch = tn_query_begin(world, handle); tn_query_next(&batch);) {
        for (uint32_t i = 0; i < batch.query->column_count; i++) {
            const tn_type *type = tn_component_type(world, batch.query->columns[i]);
            const char *column = tn_query_column(&batch, i);
            REQUIRE(column);
            inspect(type, column + (size_t)(batch.count - 1) * type->size);
        }
    }
}

static void use_relation(tn_world *world, tn_handle handle, tn_entity entity, const void *data) {
    tn_entity ends[2];
    tn_relation_set(world, handle, entity, entity, data);
    inspect(tn_describe(world, handle)->data, tn_relation_get(world, handle, entity, entity));
    tn_relation_set(world, handle, tn_next_entity(world, entity), entity, NULL);
    const tn_type *type = tn_describe(world, handle)->data;
    for (uint32_t i = 0; i < type->count && i < MOST_RECORDS; i++)
        tn_relation_set_for(world, handle, i, entity, entity, (const char *)data + type->members[i].offset, 0.2);
    tn_relation_targets(world, handle, entity, ends, 2);
    if (tn_relation_sources(world, handle, entity, ends, 2) > 1) tn_relation_remove(world, handle, ends[0], entity);
}

static void use(tn_world *world, tn_handle handle, tn_entity entity) {
    static Value data;
    static Value result;
    const tn_declaration *declaration = tn_describe(world, handle);
    if (!fits(declaration->data) || !fits(declaration->result)) return;
    if (declaration->result) memset(result.bytes, 0, declaration->result->size);
    if (declaration->data) memset(data.bytes, 0, declaration->data->size);
    if (declaration->data && declaration->defaults) memcpy(data.bytes, declaration->defaults, declaration->data->size);
    supply(declaration->data, data.bytes, entity);
    switch (declaration->category) {
    case TN_RULESET: use_ruleset(world, handle, data.bytes, result.bytes); break;
    case TN_EVENT:
        tn_event_send(world, handle, entity, data.bytes);
        tn_event_post(world, handle, TN_NONE, NULL);
        tn_event_post_after(world, handle, entity, data.bytes, handle % 2 ? 0.1 : 5);
        if (handle % 3 == 0) tn_event_unpost(world, handle, handle % 2 ? entity : TN_NONE);
        break;
    case TN_FUNCTION: tn_function_call(world, handle, data.bytes, result.bytes); break;
    case TN_PREFAB:
        tn_prefab_spawn(world, handle, 2, NULL);
        tn_spawn_named(world, declaration->name);
        break;
    case TN_QUERY: use_query(world, handle); break;
    case TN_RELATION: use_relation(world, handle, entity, data.bytes); break;
    case TN_SYSTEM: tn_system_switch(world, handle, true); break;
    case TN_TIMED_FIELD:
        if (tn_timed_set(world, handle, entity, data.bytes, 0.2) != TN_OK)
            tn_timed_set(world, handle, TN_NONE, data.bytes, 0.2);
        tn_timed_remaining(world, handle, entity);
        break;
    case TN_EXTERN:
    case TN_RETIRED: break;
    }
    inspect(declaration->data, data.bytes);
    inspect(declaration->result, result.bytes);
}

// Gives an entity that has every component.
static tn_entity populate(tn_world *world) {
    tn_entity full = tn_spawn(world);
    tn_entity sparse = tn_spawn(world);
    for (int32_t i = 0; i < tn_component_count(world) && i < MOST_RECORDS; i++) {
        tn_component_set(world, full, i, NULL);
        supply(tn_component_type(world, i), tn_component_get(world, full, i), sparse);
        tn_component_changed(world, full, i);
        tn_component_set(world, sparse, i, NULL);
        if (i % 2) tn_component_remove(world, sparse, i);
    }
    for (int32_t i = 0; i < tn_singleton_count(world) && i < MOST_RECORDS; i++)
        supply(tn_singleton_type(world, i), tn_singleton_get(world, i), full);
    return full;
}

static void inspect_entities(tn_world *world) {
    tn_entity entity = TN_NONE;
    for (int count = 0; count < MOST_ENTITIES && (entity = tn_next_entity(world, entity)) != TN_NONE; count++)
        for (int32_t i = 0; i < tn_component_count(world) && i < MOST_RECORDS; i++)
            inspect(tn_component_type(world, i), tn_component_get(world, entity, i));
}

void tour(tn_world *world) {
    toured = world;
    tn_init(world);
    tn_entity entity = populate(world);
    for (tn_handle handle = 1; handle < MOST_HANDLES && tn_describe(world, handle); handle++)
        use(world, handle, entity);
    tn_update(world, 0.05);
    tn_destroy(world, tn_next_entity(world, entity));
    tn_update(world, 0.25);
    inspect_entities(world);
}
