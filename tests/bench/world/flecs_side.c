/* Built twice: with every component in tables, and with DONT_FRAGMENT, which makes all but Position, Velocity and
 * Health sparse. No addon runs, the query is cached, and entities are made straight in their table. */
#include <flecs.h>
#include <stdlib.h>
#include <string.h>

#include "../counted_flecs.h"
#include "side.h"

typedef struct {
    float x, y;
} Vector;

static ecs_world_t *world;
static ecs_entity_t position, velocity, shield, burning, health, armor, immune, marks[MARKS];
static ecs_table_t *mover_table;
static ecs_query_t *movers;
static ecs_entity_t *entities;
static uint32_t count;

/* Low ids take the fast paths. */
static ecs_entity_t new_component(ecs_size_t size) {
    return ecs_component(world, {.entity = ecs_new_low_id(world), .type = {.size = size, .alignment = 4}});
}

static ecs_entity_t perhaps_sparse(ecs_entity_t component) {
#ifdef DONT_FRAGMENT
    ecs_add_id(world, component, EcsDontFragment);
#endif
    return component;
}

void side_open(uint32_t entity_count) {
    count = entity_count;
    entities = allocate_handles(count, sizeof(ecs_entity_t));
    count_memory();
    world = ecs_mini();
    position = new_component(sizeof(Vector));
    velocity = new_component(sizeof(Vector));
    health = new_component(sizeof(int32_t));
    shield = perhaps_sparse(new_component(sizeof(int32_t)));
    burning = perhaps_sparse(new_component(sizeof(int32_t)));
    armor = perhaps_sparse(new_component(sizeof(int32_t)));
    immune = perhaps_sparse(ecs_new_low_id(world));
    for (int mark = 0; mark < MARKS; mark++) marks[mark] = perhaps_sparse(ecs_new_low_id(world));
    mover_table = ecs_table_add_id(world, ecs_table_add_id(world, NULL, position), velocity);
    movers = ecs_query(world, {.terms = {{.id = position}, {.id = velocity}}, .cache_kind = EcsQueryCacheAll});
}

void side_close(void) {
    ecs_query_fini(movers);
    ecs_fini(world);
    free(entities);
}

/* Writing to the table's last rows is faster than ecs_insert, ecs_set or ecs_get_mut. */
static void fill_last_movers(int32_t rows) {
    int32_t first = ecs_table_count(mover_table) - rows;
    Vector *positions = ecs_table_get_column(mover_table, 0, first);
    Vector *velocities = ecs_table_get_column(mover_table, 1, first);
    for (int32_t i = 0; i < rows; i++) {
        positions[i] = (Vector){0, 0};
        velocities[i] = (Vector){1, 2};
    }
}

void side_create(void) {
    for (uint32_t i = 0; i < count; i++) {
        entities[i] = ecs_new_w_table(world, mover_table);
        fill_last_movers(1);
    }
}

void side_spawn_many(void) {
    const ecs_entity_t *made = ecs_bulk_init(world, &(ecs_bulk_desc_t){.count = (int32_t)count, .table = mover_table});
    memcpy(entities, made, count * sizeof(ecs_entity_t));
    fill_last_movers((int32_t)count);
}

void side_destroy(void) {
    for (uint32_t i = 0; i < count; i++) ecs_delete(world, entities[i]);
}

static void move(Vector *restrict positions, const Vector *restrict velocities, int32_t rows) {
    for (int32_t i = 0; i < rows; i++) {
        positions[i].x += velocities[i].x * STEP;
        positions[i].y += velocities[i].y * STEP;
    }
}

void side_iterate(void) {
    for (ecs_iter_t it = ecs_query_iter(world, movers); ecs_query_next(&it);)
        move(ecs_field(&it, Vector, 0), ecs_field(&it, Vector, 1), it.count);
}

int64_t side_get(const uint32_t *order) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Vector *p = ecs_get_id(world, entities[order[i]], position);
        sum += (int64_t)(p->x + p->y);
    }
    return sum;
}

/* Faster than ecs_set or ecs_ensure. */
static void set_number(ecs_entity_t e, ecs_entity_t component, int32_t value) {
    ecs_add_id(world, e, component);
    *(int32_t *)ecs_get_mut_id(world, e, component) = value;
}

static void add_to_all(ecs_entity_t component) {
    for (uint32_t i = 0; i < count; i++) set_number(entities[i], component, EXTRA_VALUE);
}

static void remove_from_all(ecs_entity_t component) {
    for (uint32_t i = 0; i < count; i++) ecs_remove_id(world, entities[i], component);
}

void side_add_shields(void) { add_to_all(shield); }
void side_remove_shields(void) { remove_from_all(shield); }
void side_add_burning(void) { add_to_all(burning); }
void side_remove_burning(void) { remove_from_all(burning); }

int64_t side_send(const uint32_t *order) {
    int64_t landed = 0;
    for (uint32_t i = 0; i < count; i++) {
        ecs_entity_t e = entities[order[i]];
        if (ecs_has_id(world, e, immune)) continue;
        int32_t amount = DAMAGE;
        const int32_t *rating = ecs_get_id(world, e, armor);
        if (rating) amount -= *rating;
        int32_t *current = ecs_get_mut_id(world, e, health);
        if (current) *current -= amount;
        landed++;
    }
    return landed;
}

void side_place(uint32_t entity, float x) { ((Vector *)ecs_get_mut_id(world, entities[entity], position))->x = x; }

void side_mark(uint32_t entity, int mark) { ecs_add_id(world, entities[entity], marks[mark]); }

void side_equip(uint32_t entity, int32_t its_health, int32_t its_armor, bool is_immune) {
    set_number(entities[entity], health, its_health);
    if (its_armor) set_number(entities[entity], armor, its_armor);
    if (is_immune) ecs_add_id(world, entities[entity], immune);
}

int64_t side_count_alive(void) {
    int64_t alive = 0;
    for (uint32_t i = 0; i < count; i++) alive += ecs_is_alive(world, entities[i]);
    return alive;
}

int64_t side_count_movers(void) { return ecs_query_count(movers).entities; }

int64_t side_count_marks(void) {
    int64_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        for (int mark = 0; mark < MARKS; mark++) total += ecs_has_id(world, entities[i], marks[mark]);
    return total;
}

static int64_t total_of(ecs_entity_t component) {
    int64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t *number = ecs_get_id(world, entities[i], component);
        if (number) total += *number;
    }
    return total;
}

int64_t side_total_shield(void) { return total_of(shield); }
int64_t side_total_heat(void) { return total_of(burning); }
int64_t side_total_health(void) { return total_of(health); }
