// The inspector's commands. Where the runtime refuses a call, the world's error hook has already said why.
#include "commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tenet/named.h>

#include "value.h"

static const char HELP[] =
    "  list                    the entities, and the singletons\n"
    "  types                   the components, with their fields\n"
    "  show PATH               an entity and its links, a singleton, or any part of one\n"
    "  set PATH VALUE          writes a field; a string is the rest of the line\n"
    "  add ENTITY COMPONENT    with its defaults; also remove\n"
    "  spawn [PREFAB]\n"
    "  destroy ENTITY\n"
    "  step SECONDS            runs one update\n"
    "  quit\n"
    "A path is ENTITY.Component.field or Singleton.field, and goes on with .field, .key or .INDEX.";

// What a path leads to. In a singleton, `entity` is TN_NONE.
typedef struct {
    tn_entity entity;
    int32_t component;
    Value value;
} Place;

// Cuts off the text before the next `separator`, and moves on past it.
static char *take(char **text, char separator) {
    char *start = *text + strspn(*text, " ");
    char *end = strchr(start, separator);
    *text = end ? end + 1 : start + strlen(start);
    if (end) *end = '\0';
    return start;
}

static bool there_is_no(const char *thing, const char *name) {
    printf("There is no %s `%s`.\n", thing, name);
    return false;
}

static bool find_entity(tn_world *world, const char *name, tn_entity *entity) {
    return parse_entity(world, name, entity) || there_is_no("entity", name);
}

static bool find_component(tn_world *world, const char *name, int32_t *component) {
    *component = tn_component_named(world, name);
    return *component >= 0 || there_is_no("component", name);
}

static Value component_of(tn_world *world, tn_entity entity, int32_t component) {
    return (Value){tn_component_type(world, component), tn_component_get(world, entity, component)};
}

static Value singleton_of(tn_world *world, int32_t singleton) {
    return (Value){tn_singleton_type(world, singleton), tn_singleton_get(world, singleton)};
}

// A path that names just an entity gives a place with no type.
static bool find_place(tn_world *world, char *path, Place *place) {
    *place = (Place){0};
    const char *name = take(&path, '.');
    int32_t singleton = tn_singleton_named(world, name);
    if (singleton >= 0) {
        place->value = singleton_of(world, singleton);
    } else {
        if (!find_entity(world, name, &place->entity)) return false;
        if (!*path) return true;
        name = take(&path, '.');
        if (!find_component(world, name, &place->component)) return false;
        if (!tn_component_has(world, place->entity, place->component)) {
            printf("The entity has no `%s`.\n", name);
            return false;
        }
        place->value = component_of(world, place->entity, place->component);
    }
    while (*path) {
        name = take(&path, '.');
        if (!enter_part(&place->value, name)) return there_is_no("field or index", name);
    }
    return true;
}

static void show_line(tn_world *world, Value value) {
    printf("  ");
    show_value(world, value);
    putchar('\n');
}

static void list_entity(tn_world *world, tn_entity entity) {
    printf("  %" PRIx64 ":", entity);
    for (int32_t component = 0; component < tn_component_count(world); component++)
        if (tn_component_has(world, entity, component)) printf(" %s", tn_component_type(world, component)->name);
    putchar('\n');
}

static void list(tn_world *world) {
    for (tn_entity entity = TN_NONE; (entity = tn_next_entity(world, entity)) != TN_NONE;) list_entity(world, entity);
    for (int32_t singleton = 0; singleton < tn_singleton_count(world); singleton++)
        show_line(world, singleton_of(world, singleton));
}

static void list_types(tn_world *world) {
    for (int32_t component = 0; component < tn_component_count(world); component++) {
        const tn_type *type = tn_component_type(world, component);
        printf("  %s {", type->name);
        for (uint32_t i = 0; i < type->count; i++) {
            const tn_member *field = &type->members[i];
            printf(" %s%s: %s;", field->is_timed ? "timed " : "", field->name, field->type->name);
        }
        puts(" }");
    }
}

static void show_links(tn_world *world, tn_handle relation, tn_entity source) {
    int32_t count = tn_relation_targets(world, relation, source, NULL, 0);
    tn_entity *targets = count > 0 ? calloc((size_t)count, sizeof *targets) : NULL;
    if (!targets) return;
    tn_relation_targets(world, relation, source, targets, count);
    for (int32_t i = 0; i < count; i++) {
        printf("  ");
        show_value(world,
                   (Value){tn_describe(world, relation)->data, tn_relation_get(world, relation, source, targets[i])});
        printf(" -> %" PRIx64 "\n", targets[i]);
    }
    free(targets);
}

static void show(tn_world *world, char *path) {
    Place place;
    if (!find_place(world, path, &place)) return;
    if (place.value.type) {
        show_line(world, place.value);
        return;
    }
    for (int32_t component = 0; component < tn_component_count(world); component++)
        if (tn_component_has(world, place.entity, component))
            show_line(world, component_of(world, place.entity, component));
    for (tn_handle handle = 1; tn_describe(world, handle); handle++)
        if (tn_describe(world, handle)->category == TN_RELATION) show_links(world, handle, place.entity);
}

static void set(tn_world *world, char *path, const char *text) {
    Place place;
    if (!find_place(world, path, &place)) return;
    const tn_type *type = place.value.type;
    if (!type || has_parts(type))
        puts("Set one field at a time.");
    else if (!parse_value(world, place.value, text))
        printf("`%s` is no %s.\n", text, type->name);
    else if (place.entity != TN_NONE)
        tn_component_changed(world, place.entity, place.component); // so that `change` handlers run
}

static void add_or_remove(tn_world *world, bool adds, const char *entity_name, const char *component_name) {
    tn_entity entity;
    int32_t component;
    if (!find_entity(world, entity_name, &entity) || !find_component(world, component_name, &component)) return;
    if (adds)
        tn_component_set(world, entity, component, NULL);
    else
        tn_component_remove(world, entity, component);
}

static void spawn(tn_world *world, const char *prefab) {
    tn_entity entity = *prefab ? tn_spawn_named(world, prefab) : tn_spawn(world);
    if (entity != TN_NONE) list_entity(world, entity);
}

static void destroy(tn_world *world, const char *name) {
    tn_entity entity;
    if (find_entity(world, name, &entity)) tn_destroy(world, entity);
}

static void step(tn_world *world, const char *text) {
    char *end;
    double seconds = strtod(text, &end);
    if (end == text || *end)
        printf("`%s` is no number of seconds.\n", text);
    else
        tn_update(world, seconds);
}

bool run_command(tn_world *world, char *line) {
    line[strcspn(line, "\r\n")] = '\0';
    const char *verb = take(&line, ' ');
    char *subject = take(&line, ' ');

    if (strcmp(verb, "list") == 0)
        list(world);
    else if (strcmp(verb, "types") == 0)
        list_types(world);
    else if (strcmp(verb, "show") == 0)
        show(world, subject);
    else if (strcmp(verb, "set") == 0)
        set(world, subject, line + strspn(line, " "));
    else if (strcmp(verb, "add") == 0 || strcmp(verb, "remove") == 0)
        add_or_remove(world, verb[0] == 'a', subject, take(&line, ' '));
    else if (strcmp(verb, "spawn") == 0)
        spawn(world, subject);
    else if (strcmp(verb, "destroy") == 0)
        destroy(world, subject);
    else if (strcmp(verb, "step") == 0)
        step(world, subject);
    else if (strcmp(verb, "quit") == 0)
        return false;
    else if (*verb)
        puts(HELP);
    return true;
}
