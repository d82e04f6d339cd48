/* Built twice: with every component in tables, and with DONT_FRAGMENT, which makes all but Health sparse. No addon
 * runs, and queries are made once. `wear` gathers and counts the `expired`, which are removed after its loop, without
 * the command queue. */
#include <flecs.h>

#include "../timing.h"
#include "side.h"

static ecs_world_t *world;
static ecs_entity_t health, warded, statuses[KINDS];
static ecs_query_t *everyone, *active[KINDS];
static ecs_entity_t *units, *expired;
static Army army;
static bool is_joined;

/* Low ids take the fast paths. */
static ecs_entity_t new_number(void) {
    return ecs_component(world, {.entity = ecs_new_low_id(world), .type = {.size = 4, .alignment = 4}});
}

#ifdef DONT_FRAGMENT
static ecs_entity_t perhaps_sparse(ecs_entity_t component) {
    ecs_add_id(world, component, EcsDontFragment);
    return component;
}

/* Joining by hand is faster than one query of all three terms. */
static ecs_query_t *new_query(ecs_entity_t status) { return ecs_query(world, {.terms = {{.id = status}}}); }

static uint32_t wear(int kind) {
    uint32_t count = 0;
    for (ecs_iter_t it = ecs_query_iter(world, active[kind]); ecs_query_next(&it);) {
        for (int32_t i = 0; i < it.count; i++) {
            if (is_joined) {
                if (ecs_has_id(world, it.entities[i], warded)) continue;
                *(int32_t *)ecs_get_mut_id(world, it.entities[i], health) -= kind + 1;
            }
            if (--*ecs_field_at(&it, int32_t, 0, i) == 0) expired[count++] = it.entities[i];
        }
    }
    return count;
}

static void tidy(void) {}
#else
static ecs_entity_t perhaps_sparse(ecs_entity_t component) { return component; }

static ecs_query_t *new_query(ecs_entity_t status) {
    ecs_query_desc_t query = {.terms = {{.id = status}}, .cache_kind = EcsQueryCacheAll};
    if (is_joined) {
        query.terms[1] = (ecs_term_t){.id = health};
        query.terms[2] = (ecs_term_t){.id = warded, .oper = EcsNot};
    }
    return ecs_query_init(world, &query);
}

static uint32_t wear(int kind) {
    uint32_t count = 0;
    for (ecs_iter_t it = ecs_query_iter(world, active[kind]); ecs_query_next(&it);) {
        int32_t *frames = ecs_field(&it, int32_t, 0);
        int32_t *points = is_joined ? ecs_field(&it, int32_t, 1) : NULL;
        for (int32_t i = 0; i < it.count; i++) {
            if (points) points[i] -= kind + 1;
            if (--frames[i] == 0) expired[count++] = it.entities[i];
        }
    }
    return count;
}

/* A query visits empty tables too. Deleting them in every frame is faster than doing so less often. */
static void tidy(void) { ecs_delete_empty_tables(world, &(ecs_delete_empty_tables_desc_t){.delete_generation = 1}); }
#endif

/* Faster than ecs_set or ecs_ensure. */
static void set_number(ecs_entity_t unit, ecs_entity_t component, int32_t value) {
    ecs_add_id(world, unit, component);
    *(int32_t *)ecs_get_mut_id(world, unit, component) = value;
}

void side_open(Game game, Army its_army) {
    is_joined = game != GAME_PLAIN;
    army = its_army;
    world = ecs_mini();
    health = new_number();
    warded = perhaps_sparse(ecs_new_low_id(world));
    for (int kind = 0; kind < KINDS; kind++) statuses[kind] = perhaps_sparse(new_number());
    everyone = ecs_query(world, {.terms = {{.id = health}}, .cache_kind = EcsQueryCacheAll});
    for (int kind = 0; kind < KINDS; kind++) active[kind] = new_query(statuses[kind]);
    units = allocate(army.size, sizeof *units);
    expired = allocate(army.size, sizeof *expired);
    for (uint32_t i = 0; i < army.size; i++) {
        units[i] = ecs_new(world);
        set_number(units[i], health, 0);
    }
}

void side_close(void) {
    for (int kind = 0; kind < KINDS; kind++) ecs_query_fini(active[kind]);
    ecs_query_fini(everyone);
    ecs_fini(world);
    free(units);
    free(expired);
}

static void heal(void) {
    for (ecs_iter_t it = ecs_query_iter(world, everyone); ecs_query_next(&it);) {
        int32_t *points = ecs_field(&it, int32_t, 0);
        for (int32_t i = 0, count = it.count; i < count; i++) points[i] += 1;
    }
}

void side_play_frame(void) {
    heal();
    for (int kind = 0; kind < KINDS; kind++)
        for (uint32_t i = 0, count = wear(kind); i < count; i++) ecs_remove_id(world, expired[i], statuses[kind]);
    for (uint32_t i = 0; i < army.hits; i++) {
        Affliction hit = roll_affliction(&army);
        set_number(units[hit.unit], statuses[hit.kind], hit.frames);
    }
    /* In flecs 4.1.6, removing a sparse tag from an entity that lacks it can make later removals do nothing. */
    for (uint32_t i = 0; is_joined && i < army.hits; i++) {
        Ward ward = roll_ward(&army);
        if (ward.is_given)
            ecs_add_id(world, units[ward.unit], warded);
        else if (ecs_has_id(world, units[ward.unit], warded))
            ecs_remove_id(world, units[ward.unit], warded);
    }
    tidy();
}

static int32_t number_in(uint32_t unit, ecs_entity_t component) {
    const int32_t *number = ecs_get_id(world, units[unit], component);
    return number ? *number : 0;
}

int32_t side_health(uint32_t unit) { return number_in(unit, health); }
int32_t side_frames_left(uint32_t unit, uint32_t kind) { return number_in(unit, statuses[kind]); }
