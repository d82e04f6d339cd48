/* Each game is a program of its own, since the compiler chooses storage from all that a program does. */
#include "../timing.h"
#include "hosted.h"
#include "joined.h"
#include "plain.h"
#include "side.h"

/* clang-format off */
#define EACH_STATUS(DO) \
    DO(Burning, 0) DO(Frozen, 1) DO(Poisoned, 2) DO(Bleeding, 3) DO(Stunned, 4) \
    DO(Slowed, 5) DO(Blinded, 6) DO(Silenced, 7) DO(Cursed, 8) DO(Soaked, 9) \
    DO(Shocked, 10) DO(Rooted, 11) DO(Dazed, 12) DO(Weakened, 13) DO(Afraid, 14) \
    DO(Confused, 15) DO(Starving, 16) DO(Drowsy, 17) DO(Diseased, 18) DO(Hexed, 19)
/* clang-format on */

static tn_world *world;
static tn_entity *units;
static Game game;
static Army army;

#define MUSTER(module)                                                                                                 \
    do {                                                                                                               \
        module##_Army *its = module##_Army_get(world);                                                                 \
        require(army.size <= sizeof its->units / sizeof *its->units, "too many units");                                \
        for (uint32_t i = 0; i < army.size; i++) its->units[i] = units[i];                                             \
        its->size = (int32_t)army.size;                                                                                \
        its->hits = (int32_t)army.hits;                                                                                \
    } while (0)

void side_open(Game its_game, Army its_army) {
    game = its_game;
    army = its_army;
    world = game == GAME_PLAIN    ? plain_world_new(NULL)
            : game == GAME_JOINED ? joined_world_new(NULL)
                                  : hosted_world_new(NULL);
    require(world != NULL, "out of memory");
    units = allocate(army.size, sizeof *units);
    for (uint32_t i = 0; i < army.size; i++) units[i] = tn_spawn_named(world, "Unit");
    if (game == GAME_PLAIN) MUSTER(plain);
    if (game == GAME_JOINED) MUSTER(joined);
}

void side_close(void) {
    tn_world_free(world);
    free(units);
}

/* A removal waits until the iteration has ended. */
#define DEFINE_WEAR(Status, kind)                                                                                      \
    static void wear_##Status(void) {                                                                                  \
        for (hosted_Active##Status it = hosted_Active##Status##_begin(world); hosted_Active##Status##_next(&it);) {    \
            for (int32_t i = 0; i < it.count; i++) {                                                                   \
                it.Health[i].points -= (kind) + 1;                                                                     \
                if (--it.Status[i].frames == 0) hosted_##Status##_remove(world, it.entities[i]);                       \
            }                                                                                                          \
        }                                                                                                              \
    }
EACH_STATUS(DEFINE_WEAR)

#define WEAR(Status, kind) wear_##Status();
#define SET(Status, kind)                                                                                              \
    case kind: hosted_##Status##_set(world, units[hit.unit], &(hosted_##Status){hit.frames}); break;

static void afflict(Affliction hit) {
    switch (hit.kind) {
        EACH_STATUS(SET)
    default: break;
    }
}

static void play_hosted_frame(void) {
    for (hosted_Everyone it = hosted_Everyone_begin(world); hosted_Everyone_next(&it);) {
        hosted_Health *healths = it.Health;
        for (int32_t i = 0, count = it.count; i < count; i++) healths[i].points += 1;
    }
    EACH_STATUS(WEAR)
    for (uint32_t i = 0; i < army.hits; i++) afflict(roll_affliction(&army));
    for (uint32_t i = 0; i < army.hits; i++) {
        Ward ward = roll_ward(&army);
        if (ward.is_given)
            hosted_Warded_add(world, units[ward.unit]);
        else
            hosted_Warded_remove(world, units[ward.unit]);
    }
}

void side_play_frame(void) {
    if (game == GAME_HOSTED)
        play_hosted_frame();
    else
        require(tn_update(world, 1.0 / 60) == TN_OK, "cannot update");
}

/* Each of these components is one `i32`. */
static int32_t number_in(uint32_t unit, const char *component) {
    const int32_t *number = tn_component_get(world, units[unit], tn_component_named(world, component));
    return number ? *number : 0;
}

int32_t side_health(uint32_t unit) { return number_in(unit, "Health"); }

#define NAME(Status, kind) #Status,

int32_t side_frames_left(uint32_t unit, uint32_t kind) {
    static const char *const names[KINDS] = {EACH_STATUS(NAME)};
    return number_in(unit, names[kind]);
}
