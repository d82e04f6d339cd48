// The world takes its memory from an arena, which never refuses, so the runtime's calls here cannot fail.
#include "analysis/explain/stage.h"

#include <string.h>
#include <tenet/world.h>

Stage new_stage(Arena *arena, tn_world *world, const Excerpt *excerpt, const Image *image) {
    const Ruleset *ruleset = excerpt->watches.ruleset;
    const tn_declaration *declaration = tn_describe(world, tn_lookup(world, TN_RULESET, ruleset->declared.name));
    return (Stage){.arena = arena,
                   .world = world,
                   .excerpt = excerpt,
                   .ruleset = &image->rulesets[ruleset->index],
                   .declaration = declaration,
                   .query = arena_allocate(arena, (size_t)declaration->data->size + 1),
                   .initial_singletons = NEW_ARRAY(arena, void *, image->program->singletons.count)};
}

// ---- Scalars ----

static StagedScalar stage_scalar(Stage *stage, const tn_type *type, Scalar value) {
    if (type->kind == TN_KIND_F32) return (StagedScalar){.f32 = (float)value.real};
    if (type->kind == TN_KIND_F64) return (StagedScalar){.f64 = value.real};
    if (type->kind == TN_KIND_POINTER) return (StagedScalar){.pointer = value.bits ? stage->world : NULL};
    if (type->kind == TN_KIND_STRING) return (StagedScalar){.u32 = tn_intern(stage->world, value.text)};
    if (type->kind == TN_KIND_ENTITY && value.bits) value.bits = stage->entities.items[value.bits - 1];
    if (type->size == 1) return (StagedScalar){.u8 = (uint8_t)value.bits};
    if (type->size == 2) return (StagedScalar){.u16 = (uint16_t)value.bits};
    return type->size == 4 ? (StagedScalar){.u32 = (uint32_t)value.bits} : (StagedScalar){.u64 = value.bits};
}

Scalar unstage_scalar(const Stage *stage, const Type *type, StagedScalar value) {
    if (type_is_float(type)) return (Scalar){.real = type->kind == TYPE_F32 ? (double)value.f32 : value.f64};
    if (type->kind == TYPE_POINTER) return (Scalar){.bits = value.pointer != NULL};
    if (type->kind == TYPE_STRING) return (Scalar){.text = tn_text(stage->world, value.u32)};
    if (type->kind == TYPE_ENTITY) {
        int number = value.u64 ? stage->entities.count : 0;
        while (number && stage->entities.items[number - 1] != value.u64) number--;
        return (Scalar){.bits = (uint64_t)number};
    }
    uint64_t bits = type->size == 1 ? value.u8 : type->size == 2 ? value.u16 : type->size == 4 ? value.u32 : value.u64;
    uint64_t sign = type_is_signed(type) ? (uint64_t)1 << (type->size * 8 - 1) : 0;
    return (Scalar){.bits = (bits ^ sign) - sign};
}

ScalarList unstage_list(const Stage *stage, Arena *arena, const Type *type, const tn_type *layout, const char *list) {
    int32_t length = 0;
    memcpy(&length, list + layout->members[LIST_COUNT].offset, sizeof length);
    const tn_member *items = &layout->members[LIST_ITEMS];
    size_t stride = items->type->element->size;
    bool has_choices = type_is_choice(element_type(type));
    const Type *shown = has_choices ? basic_type(TYPE_U64) : element_type(type);
    const char *first = list + items->offset + (has_choices ? items->type->element->members[CHOICE_KEY].offset : 0);
    ScalarList elements = {0};
    for (int32_t i = 0; i < length; i++) {
        StagedScalar element = {0};
        memcpy(&element, first + (size_t)i * stride, has_choices ? sizeof element.u64 : stride);
        PUSH(arena, elements, unstage_scalar(stage, shown, element));
    }
    return elements;
}

// ---- Facts ----

// Writes what was said over a value that has its defaults.
static void overlay(Stage *stage, const Situation *situation, const Place *place, const tn_type *type, char *value) {
    if (place->is_set) {
        StagedScalar scalar = stage_scalar(stage, type, read_place(situation, place).scalar);
        memcpy(value, &scalar, type->size);
    }
    FOR_EACH(Place *, part, place->parts) {
        size_t index = (size_t)(*part)->index;
        if (type->kind == TN_KIND_ARRAY)
            overlay(stage, situation, *part, type->element, value + index * type->element->size);
        else
            overlay(stage, situation, *part, type->members[index].type, value + type->members[index].offset);
    }
}

static void stage_entities(Stage *stage, const Situation *situation) {
    tn_world *world = stage->world;
    FOR_EACH(tn_entity, entity, stage->entities)
        if (tn_alive(world, *entity)) tn_destroy(world, *entity);
    stage->entities.count = 0;
    // One that was found to be another is never referred to.
    for (int i = 0; i < situation->entities.count; i++) {
        tn_entity entity = situation->entities.items[i]->same_as == (uint64_t)i + 1 ? tn_spawn(world) : TN_NONE;
        PUSH(stage->arena, stage->entities, entity);
    }
    for (int i = 0; i < situation->entities.count; i++) {
        const Entity *told = situation->entities.items[i];
        tn_entity entity = stage->entities.items[i];
        if (!entity) continue;
        FOR_EACH(Place *, each, told->components.parts) {
            const Place *component = *each;
            if (component->is_absent || !has_record(stage->excerpt, component->type)) continue;
            tn_component_set(world, entity, component->index, NULL);
            char *value = tn_component_get(world, entity, component->index);
            if (value) overlay(stage, situation, component, tn_component_type(world, component->index), value);
        }
        if (told->is_destroyed) tn_destroy(world, entity);
    }
}

static void stage_links(Stage *stage, const Situation *situation) {
    tn_world *world = stage->world;
    FOR_EACH(const StatedLink, link, situation->links) {
        if (link->data->is_absent) continue;
        tn_handle relation = tn_lookup(world, TN_RELATION, link->data->type->name);
        tn_entity source = stage->entities.items[link->source - 1];
        tn_entity target = stage->entities.items[link->target - 1];
        tn_relation_set(world, relation, source, target, NULL);
        char *value = tn_relation_get(world, relation, source, target);
        if (value) overlay(stage, situation, link->data, tn_describe(world, relation)->data, value);
    }
}

static void stage_singletons(Stage *stage, const Situation *situation) {
    tn_world *world = stage->world;
    FOR_EACH(int, index, stage->changed_singletons)
        memcpy(tn_singleton_get(world, *index), stage->initial_singletons[*index],
               tn_singleton_type(world, *index)->size);
    stage->changed_singletons.count = 0;
    FOR_EACH(Place *, singleton, situation->singletons.parts) {
        int index = (*singleton)->index;
        const tn_type *type = tn_singleton_type(world, index);
        char *value = tn_singleton_get(world, index);
        if (!type->size || !has_record(stage->excerpt, (*singleton)->type)) continue;
        if (!stage->initial_singletons[index])
            stage->initial_singletons[index] = arena_copy(stage->arena, value, type->size);
        PUSH(stage->arena, stage->changed_singletons, index);
        overlay(stage, situation, *singleton, type, value);
    }
}

static void stage_query(Stage *stage, const Situation *situation) {
    const tn_type *type = stage->declaration->data;
    char *query = stage->query;
    if (type->size) memcpy(query, stage->declaration->defaults, type->size);
    FOR_EACH(Local *, each, situation->ruleset->facts) {
        const Local *parameter = *each;
        const Place *place = situation->parameters[parameter->index];
        if (!place) continue;
        const tn_member *member = &type->members[fact_field(stage->ruleset, parameter)->index];
        overlay(stage, situation, place, member->type, query + member->offset);
        if (parameter->is_optional) query[type->members[presence_field(stage->ruleset, parameter)->index].offset] = 1;
    }
}

void set_stage(Stage *stage, const Situation *situation) {
    stage_entities(stage, situation);
    stage_links(stage, situation);
    stage_singletons(stage, situation);
    stage_query(stage, situation);
    stage->world->now = situation->now.scalar.real;
    stage->world->dt = (float)situation->dt.scalar.real;
}
