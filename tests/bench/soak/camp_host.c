/* `camp_host UNITS MINUTES` plays one world for MINUTES of game time, and another for one minute. It prints what each
 * then holds, and the times of their next frames. */
#include "../timing.h"
#include "camp.h"
#include "held.h"

enum { FRAMES_A_SECOND = 60, TURNS = 15, SECONDS_A_TURN = 5 };

typedef struct {
    const char *age;
    tn_world *world;
    size_t held;
} Camp;

static void play(const Camp *camp, long seconds) {
    for (long frame = 0; frame < seconds * FRAMES_A_SECOND; frame++)
        require(tn_update(camp->world, 1.0 / FRAMES_A_SECOND) == TN_OK, "cannot update");
}

static void grow_up(Camp *camp, int32_t units, long minutes) {
    camp->world = camp_world_new(&(tn_config){.user = &camp->held, .allocate = count_held});
    require(camp->world && camp_populate(camp->world, units) == TN_OK, "cannot populate");
    play(camp, minutes * 60);
    printf("%s memory %zu\n", camp->age, camp->held);
    tn_buffer saved;
    require(tn_save(camp->world, &saved) == TN_OK, "cannot save");
    printf("%s save %zu\n", camp->age, saved.size);
    tn_buffer_free(camp->world, &saved);
}

static void print_tally(tn_world *world) {
    int32_t population = 0;
    require(camp_population(world, &population) == TN_OK, "cannot count");
    const camp_Tally *tally = camp_Tally_get(world);
    printf("population %d\nbirths %d\ndeaths %d\n", population, tally->births, tally->deaths);
    printf("greetings %d\ncries %d\n", tally->greetings, tally->cries);
    printf("echoes %d\npensions %d\nreminders %d\n", tally->echoes, tally->pensions, tally->reminders);
}

static void time_turn(const Camp *camp) {
    double start = nanoseconds();
    play(camp, SECONDS_A_TURN);
    printf("%s frame %f\n", camp->age, (nanoseconds() - start) / (SECONDS_A_TURN * FRAMES_A_SECOND));
}

int main(int count, char **words) {
    require(count == 3, "expected a number of units and a number of minutes");
    int32_t units = (int32_t)strtol(words[1], NULL, 10);
    require(units > 0 && units <= CAMP_MOST_UNITS, "too few units, or too many");
    Camp old = {.age = "old"};
    Camp young = {.age = "young"};
    grow_up(&old, units, strtol(words[2], NULL, 10));
    grow_up(&young, units, 1);
    print_tally(old.world);
    for (int turn = 0; turn < TURNS; turn++) {
        time_turn(&young);
        time_turn(&old);
    }
    tn_world_free(old.world);
    tn_world_free(young.world);
    return 0;
}
