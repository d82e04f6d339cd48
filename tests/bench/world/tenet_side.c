/* Everything but the loops and the handlers goes through the C interface, one call for each entity. */
#include "../timing.h"
#include "arena.h"
#include "side.h"

static tn_world *world;
static tn_entity *entities;
static uint32_t count;

void side_open(uint32_t entity_count) {
    count = entity_count;
    entities = allocate_handles(count, sizeof(tn_entity));
    world = arena_world_new(&(tn_config){.allocate = allocate_for_world});
}

void side_close(void) {
    tn_world_free(world);
    free(entities);
}

void side_create(void) {
    for (uint32_t i = 0; i < count; i++) entities[i] = arena_Mover_spawn(world);
}

void side_spawn_many(void) { arena_Mover_spawn_many(world, (int32_t)count, entities); }

void side_destroy(void) {
    for (uint32_t i = 0; i < count; i++) tn_destroy(world, entities[i]);
}

void side_iterate(void) { tn_update(world, STEP); }

int64_t side_get(const uint32_t *order) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        const arena_Position *p = arena_Position_get(world, entities[order[i]]);
        sum += (int64_t)(p->x + p->y);
    }
    return sum;
}

void side_add_shields(void) {
    for (uint32_t i = 0; i < count; i++) arena_Shield_set(world, entities[i], &(arena_Shield){EXTRA_VALUE});
}

void side_remove_shields(void) {
    for (uint32_t i = 0; i < count; i++) arena_Shield_remove(world, entities[i]);
}

void side_add_burning(void) {
    for (uint32_t i = 0; i < count; i++) arena_Burning_set(world, entities[i], &(arena_Burning){EXTRA_VALUE});
}

void side_remove_burning(void) {
    for (uint32_t i = 0; i < count; i++) arena_Burning_remove(world, entities[i]);
}

int64_t side_send(const uint32_t *order) {
    int64_t landed = 0;
    for (uint32_t i = 0; i < count; i++)
        landed += arena_Damage_send(world, entities[order[i]], &(arena_Damage){DAMAGE}) == TN_OK;
    return landed;
}

void side_place(uint32_t entity, float x) { arena_Position_get(world, entities[entity])->x = x; }

void side_mark(uint32_t entity, int mark) {
    static tn_status (*const add[MARKS])(tn_world *, tn_entity) = {arena_Mark0_add, arena_Mark1_add, arena_Mark2_add,
                                                                   arena_Mark3_add, arena_Mark4_add, arena_Mark5_add};
    add[mark](world, entities[entity]);
}

void side_equip(uint32_t entity, int32_t health, int32_t armor, bool is_immune) {
    arena_Health_set(world, entities[entity], &(arena_Health){health});
    if (armor) arena_Armor_set(world, entities[entity], &(arena_Armor){armor});
    if (is_immune) arena_Immune_add(world, entities[entity]);
}

int64_t side_count_alive(void) {
    int64_t alive = 0;
    for (uint32_t i = 0; i < count; i++) alive += tn_alive(world, entities[i]);
    return alive;
}

int64_t side_total_shield(void) {
    int64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const arena_Shield *shield = arena_Shield_get(world, entities[i]);
        if (shield) total += shield->strength;
    }
    return total;
}

static int64_t ask(tn_status (*function)(tn_world *, int64_t *)) {
    int64_t answer = 0;
    require(function(world, &answer) == TN_OK, "a function failed");
    return answer;
}

int64_t side_count_movers(void) { return ask(arena_count_movers); }
int64_t side_count_marks(void) { return ask(arena_count_marks); }
int64_t side_total_heat(void) { return ask(arena_total_heat); }
int64_t side_total_health(void) { return ask(arena_total_health); }
