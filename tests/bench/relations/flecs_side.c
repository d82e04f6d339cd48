/* Built twice: with pairs in tables, and with DONT_FRAGMENT, which keeps them out. No addon runs, the relationship has
 * a low id, and a pair goes when its target does, which is flecs's default. */
#include <flecs.h>

#include "../counted_flecs.h"
#include "../timing.h"
#include "side.h"

static ecs_world_t *world;
static ecs_entity_t relationship, *entities;
static bool has_data;

static uint32_t number_of(ecs_entity_t entity) { return (uint32_t)entity - (uint32_t)entities[0]; }

void side_open(uint32_t entity_count, bool with_data) {
    has_data = with_data;
    entities = allocate(entity_count, sizeof(ecs_entity_t));
    count_memory();
    world = ecs_mini();
    ecs_entity_t person = ecs_new_low_id(world);
    relationship = ecs_new_low_id(world);
    if (has_data) ecs_component(world, {.entity = relationship, .type = {.size = sizeof(int32_t), .alignment = 4}});
#ifdef DONT_FRAGMENT
    ecs_add_id(world, relationship, EcsDontFragment);
#endif
    for (uint32_t i = 0; i < entity_count; i++) {
        entities[i] = ecs_new_w_id(world, person);
        require(number_of(entities[i]) == i, "the handles are not consecutive");
    }
}

void side_close(void) {
    ecs_fini(world);
    free(entities);
}

/* A table must be seen empty once before it is deleted. */
void side_tidy(void) {
    for (int i = 0; i < 2; i++)
        ecs_delete_empty_tables(world, &(ecs_delete_empty_tables_desc_t){.delete_generation = 1});
}

void side_link(const Link *links, size_t count) {
    for (const Link *link = links; link != links + count; link++) {
        ecs_id_t pair = ecs_pair(relationship, entities[link->target]);
        if (has_data)
            ecs_set_id(world, entities[link->source], pair, sizeof link->amount, &link->amount);
        else
            ecs_add_id(world, entities[link->source], pair);
    }
}

int64_t side_look_up(const Link *links, size_t count) {
    int64_t sum = 0;
    for (const Link *link = links; link != links + count; link++) {
        ecs_id_t pair = ecs_pair(relationship, entities[link->target]);
        if (has_data) {
            const int32_t *amount = ecs_get_id(world, entities[link->source], pair);
            if (amount) sum += *amount;
        } else {
            sum += ecs_has_id(world, entities[link->source], pair);
        }
    }
    return sum;
}

#ifdef DONT_FRAGMENT

static int64_t amount_of(ecs_entity_t source, ecs_entity_t target) {
    return has_data ? *(const int32_t *)ecs_get_id(world, source, ecs_pair(relationship, target)) : 0;
}

static int64_t visit_targets(ecs_entity_t source) {
    int64_t sum = 0;
    ecs_entity_t target;
    for (int32_t i = 0; (target = ecs_get_target(world, source, relationship, i)); i++)
        sum += number_of(target) + amount_of(source, target);
    return sum;
}

/* ecs_each_id does not see these pairs, so one query, with the target as a variable, serves every entity. */
int64_t side_visit_sources(const uint32_t *order, uint32_t count) {
    ecs_query_t *query = ecs_query(world, {.terms = {{.first.id = relationship, .second.name = "$target"}}});
    int32_t variable = ecs_query_find_var(query, "target");
    int64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        ecs_iter_t it = ecs_query_iter(world, query);
        ecs_iter_set_var(&it, variable, entities[order[i]]);
        while (ecs_query_next(&it))
            for (int32_t k = 0; k < it.count; k++)
                sum += number_of(it.entities[k]) + amount_of(it.entities[k], entities[order[i]]);
    }
    ecs_query_fini(query);
    return sum;
}

#else

/* Reading the entity's type is faster than ecs_get_target. Only the pairs have columns, and they are in its order. */
static int64_t visit_targets(ecs_entity_t source) {
    const ecs_record_t *record = ecs_record_find(world, source);
    const ecs_type_t *type = ecs_table_get_type(record->table);
    int64_t sum = 0;
    for (int32_t i = 0, column = 0; i < type->count; i++) {
        ecs_id_t id = type->array[i];
        if (!ECS_IS_PAIR(id) || ECS_PAIR_FIRST(id) != relationship) continue;
        sum += number_of(ecs_pair_second(world, id));
        if (has_data) sum += *(const int32_t *)ecs_record_get_by_column(record, column++, sizeof(int32_t));
    }
    return sum;
}

int64_t side_visit_sources(const uint32_t *order, uint32_t count) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        ecs_iter_t it = ecs_each_id(world, ecs_pair(relationship, entities[order[i]]));
        while (ecs_each_next(&it)) {
            const int32_t *amounts = has_data ? ecs_field_w_size(&it, sizeof(int32_t), 0) : NULL;
            for (int32_t k = 0; k < it.count; k++) sum += number_of(it.entities[k]) + (amounts ? amounts[k] : 0);
        }
    }
    return sum;
}

#endif

int64_t side_visit_targets(const uint32_t *order, uint32_t count) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += visit_targets(entities[order[i]]);
    return sum;
}

void side_destroy(const uint32_t *order, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) ecs_delete(world, entities[order[i]]);
}
