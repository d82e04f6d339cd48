/* Everything goes through the C interface, which checks every handle. */
#include "../counted.h"
#include "../timing.h"
#include "side.h"
#include "ties.h"

static tn_world *world;
static tn_entity *entities, *others;
static int32_t capacity;
static bool has_data;

static uint32_t number_of(tn_entity entity) { return (uint32_t)entity - (uint32_t)entities[0]; }

void side_open(uint32_t entity_count, bool with_data) {
    has_data = with_data;
    capacity = (int32_t)entity_count;
    entities = allocate(entity_count, sizeof(tn_entity));
    others = allocate(entity_count, sizeof(tn_entity));
    world = ties_world_new(&(tn_config){.allocate = allocate_for_world});
    for (uint32_t i = 0; i < entity_count; i++) {
        entities[i] = ties_Citizen_spawn(world);
        require(number_of(entities[i]) == i, "the handles are not consecutive");
    }
}

void side_close(void) {
    tn_world_free(world);
    free(entities);
    free(others);
}

void side_tidy(void) {}

void side_link(const Link *links, size_t count) {
    for (const Link *link = links; link != links + count; link++) {
        if (has_data)
            ties_Likes_set(world, entities[link->source], entities[link->target], &(ties_Likes){link->amount});
        else
            ties_Knows_add(world, entities[link->source], entities[link->target]);
    }
}

int64_t side_look_up(const Link *links, size_t count) {
    int64_t sum = 0;
    for (const Link *link = links; link != links + count; link++) {
        if (has_data) {
            const ties_Likes *likes = ties_Likes_get(world, entities[link->source], entities[link->target]);
            if (likes) sum += likes->amount;
        } else {
            sum += ties_Knows_has(world, entities[link->source], entities[link->target]);
        }
    }
    return sum;
}

int64_t side_visit_targets(const uint32_t *order, uint32_t count) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        tn_entity source = entities[order[i]];
        int32_t found = has_data ? ties_Likes_targets(world, source, others, capacity)
                                 : ties_Knows_targets(world, source, others, capacity);
        for (int32_t k = 0; k < found; k++) {
            sum += number_of(others[k]);
            if (has_data) sum += ties_Likes_get(world, source, others[k])->amount;
        }
    }
    return sum;
}

int64_t side_visit_sources(const uint32_t *order, uint32_t count) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        tn_entity target = entities[order[i]];
        int32_t found = has_data ? ties_Likes_sources(world, target, others, capacity)
                                 : ties_Knows_sources(world, target, others, capacity);
        for (int32_t k = 0; k < found; k++) {
            sum += number_of(others[k]);
            if (has_data) sum += ties_Likes_get(world, others[k], target)->amount;
        }
    }
    return sum;
}

void side_destroy(const uint32_t *order, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) tn_destroy(world, entities[order[i]]);
}
