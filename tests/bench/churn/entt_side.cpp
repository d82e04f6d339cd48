// Built twice: with views and no signals (ENTT_NO_MIXIN), and with a group for each join, which owns its status.
// Storage and groups are looked up once. EnTT lets a loop remove from the entity that it is at.
#include <array>
#include <utility>
#include <vector>

#include <entt/entity/registry.hpp>

#include "side.h"

namespace {

struct Health {
    int32_t points;
};
struct Warded {};
template <int kind> struct Status { int32_t frames; };

template <typename Component> using Storage = entt::registry::storage_for_type<Component>;

entt::registry *world;
Storage<Health> *healths;
Storage<Warded> *wards;
std::vector<entt::entity> units;
Army army;
bool is_joined;

template <int kind> struct Kind {
    static inline Storage<Status<kind>> *statuses;

#ifdef ENTT_NO_MIXIN
    static void prepare_join() {}
    static auto join() { return entt::basic_view{std::tie(*statuses, *healths), std::tie(*wards)}; }
#else
    static auto make_group() { return world->group<Status<kind>>(entt::get<Health>, entt::exclude<Warded>); }
    static inline decltype(make_group()) group;
    static void prepare_join() { group = make_group(); }
    static auto join() { return group; }
#endif

    static void open() {
        statuses = &world->storage<Status<kind>>();
        if (is_joined) prepare_join();
    }

    static void wear() {
        if (is_joined) {
            join().each([](entt::entity unit, Status<kind> &status, Health &health) {
                health.points -= kind + 1;
                if (--status.frames == 0) statuses->erase(unit);
            });
        } else {
            for (auto [unit, status] : statuses->each())
                if (--status.frames == 0) statuses->erase(unit);
        }
    }

    static void set(entt::entity unit, int32_t frames) {
        if (statuses->contains(unit))
            statuses->get(unit).frames = frames;
        else
            statuses->emplace(unit, frames);
    }

    static int32_t frames_left(entt::entity unit) { return statuses->contains(unit) ? statuses->get(unit).frames : 0; }
};

template <typename Sequence> struct KindsOf;
template <int... kinds> struct KindsOf<std::integer_sequence<int, kinds...>> {
    static void open() { (Kind<kinds>::open(), ...); }
    static void wear() { (Kind<kinds>::wear(), ...); }
    static constexpr std::array set{Kind<kinds>::set...};
    static constexpr std::array frames_left{Kind<kinds>::frames_left...};
};
using Kinds = KindsOf<std::make_integer_sequence<int, KINDS>>;

} // namespace

void side_open(Game game, Army its_army) {
    is_joined = game != GAME_PLAIN;
    army = its_army;
    world = new entt::registry;
    healths = &world->storage<Health>();
    wards = &world->storage<Warded>();
    Kinds::open();
    units.resize(army.size);
    world->create(units.begin(), units.end());
    healths->insert(units.begin(), units.end(), Health{0});
}

void side_close() { delete world; }

void side_play_frame() {
    for (Health &health : *healths) health.points += 1;
    Kinds::wear();
    for (uint32_t i = 0; i < army.hits; i++) {
        Affliction hit = roll_affliction(&army);
        Kinds::set[hit.kind](units[hit.unit], hit.frames);
    }
    for (uint32_t i = 0; is_joined && i < army.hits; i++) {
        Ward ward = roll_ward(&army);
        if (!ward.is_given)
            wards->remove(units[ward.unit]);
        else if (!wards->contains(units[ward.unit]))
            wards->emplace(units[ward.unit]);
    }
}

int32_t side_health(uint32_t unit) { return healths->get(units[unit]).points; }

int32_t side_frames_left(uint32_t unit, uint32_t kind) { return Kinds::frames_left[kind](units[unit]); }
