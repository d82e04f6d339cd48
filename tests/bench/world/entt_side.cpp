// Built twice: with an owning group of Position and Velocity, and with a view and no signals (ENTT_NO_MIXIN). Storage
// is looked up once for a whole pass, and only the pools that a job uses exist, since `destroy` visits them all.
#include <cstdlib>

#include <entt/entity/registry.hpp>

#include "side.h"

void *operator new(size_t size) { return counted_realloc(nullptr, size ? size : 1); }
void operator delete(void *memory) noexcept { counted_realloc(memory, 0); }
void operator delete(void *memory, size_t) noexcept { counted_realloc(memory, 0); }

namespace {

struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};
template <int kind> struct Number { int32_t value; };
using Shield = Number<0>;
using Burning = Number<1>;
using Health = Number<2>;
using Armor = Number<3>;
struct Immune {};
struct Mark {};

entt::registry *world;
entt::entity *entities;
uint32_t count;

#ifdef ENTT_NO_MIXIN
auto movers() { return world->view<Position, Velocity>(); }
#else
auto movers() { return world->group<Position, Velocity>(); }
#endif

template <typename Component> void add_to_all() {
    auto &storage = world->storage<Component>();
    for (uint32_t i = 0; i < count; i++) storage.emplace(entities[i], EXTRA_VALUE);
}

template <typename Component> void remove_from_all() {
    auto &storage = world->storage<Component>();
    for (uint32_t i = 0; i < count; i++) storage.erase(entities[i]);
}

template <typename Component> int64_t total() {
    int64_t sum = 0;
    for (const Component &component : world->storage<Component>()) sum += component.value;
    return sum;
}

auto &marked(int mark) { return world->storage<Mark>(static_cast<entt::id_type>(mark)); }

} // namespace

void side_open(uint32_t entity_count) {
    count = entity_count;
    entities = static_cast<entt::entity *>(allocate_handles(count, sizeof(entt::entity)));
    world = new entt::registry;
    movers();
}

void side_close() {
    delete world;
    free(entities);
}

void side_create() {
    auto &positions = world->storage<Position>();
    auto &velocities = world->storage<Velocity>();
    for (uint32_t i = 0; i < count; i++) {
        entt::entity e = entities[i] = world->create();
        positions.emplace(e, 0.0F, 0.0F);
        velocities.emplace(e, 1.0F, 2.0F);
    }
}

void side_spawn_many() {
    world->create(entities, entities + count);
    world->storage<Position>().insert(entities, entities + count, Position{0, 0});
    world->storage<Velocity>().insert(entities, entities + count, Velocity{1, 2});
}

void side_destroy() {
    for (uint32_t i = 0; i < count; i++) world->destroy(entities[i]);
}

void side_iterate() {
    movers().each([](Position &p, const Velocity &v) {
        p.x += v.x * STEP;
        p.y += v.y * STEP;
    });
}

int64_t side_get(const uint32_t *order) {
    const auto &positions = world->storage<Position>();
    int64_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Position &p = positions.get(entities[order[i]]);
        sum += static_cast<int64_t>(p.x + p.y);
    }
    return sum;
}

void side_add_shields() { add_to_all<Shield>(); }
void side_remove_shields() { remove_from_all<Shield>(); }
void side_add_burning() { add_to_all<Burning>(); }
void side_remove_burning() { remove_from_all<Burning>(); }

int64_t side_send(const uint32_t *order) {
    const auto &immune = world->storage<Immune>();
    const auto &armors = world->storage<Armor>();
    auto &healths = world->storage<Health>();
    int64_t landed = 0;
    for (uint32_t i = 0; i < count; i++) {
        entt::entity e = entities[order[i]];
        if (immune.contains(e)) continue;
        int32_t amount = DAMAGE;
        if (armors.contains(e)) amount -= armors.get(e).value;
        if (healths.contains(e)) healths.get(e).value -= amount;
        landed++;
    }
    return landed;
}

void side_place(uint32_t entity, float x) { world->get<Position>(entities[entity]).x = x; }

void side_mark(uint32_t entity, int mark) { marked(mark).emplace(entities[entity]); }

void side_equip(uint32_t entity, int32_t health, int32_t armor, bool is_immune) {
    world->emplace<Health>(entities[entity], health);
    if (armor) world->emplace<Armor>(entities[entity], armor);
    if (is_immune) world->emplace<Immune>(entities[entity]);
}

int64_t side_count_alive() {
    int64_t alive = 0;
    for (uint32_t i = 0; i < count; i++) alive += world->valid(entities[i]);
    return alive;
}

int64_t side_count_movers() {
    auto all = movers();
    return std::distance(all.begin(), all.end());
}

int64_t side_count_marks() {
    size_t marks = 0;
    for (int mark = 0; mark < MARKS; mark++) marks += marked(mark).size();
    return static_cast<int64_t>(marks);
}

int64_t side_total_shield() { return total<Shield>(); }
int64_t side_total_heat() { return total<Burning>(); }
int64_t side_total_health() { return total<Health>(); }
