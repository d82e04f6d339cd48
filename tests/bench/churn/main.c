/* `SIDE JOB UNITS FRAMES` plays three times FRAMES, so that combinations of statuses pile up, and then times FRAMES
 * more. It prints the nanoseconds of a frame, and the units' state, which must be the same for every side. */
#include <string.h>

#include "../timing.h"
#include "side.h"

static Game game_named(const char *name) {
    if (strcmp(name, "churn") == 0) return GAME_PLAIN;
    if (strcmp(name, "churn_joined") == 0) return GAME_JOINED;
    require(strcmp(name, "churn_hosted") == 0, "unknown job");
    return GAME_HOSTED;
}

static void play(uint32_t frames) {
    for (uint32_t frame = 0; frame < frames; frame++) side_play_frame();
}

static void print_results(uint32_t units) {
    uint32_t statuses = 0;
    uint32_t digest = 0;
    for (uint32_t unit = 0; unit < units; unit++) {
        digest = digest * 31 + (uint32_t)side_health(unit);
        for (uint32_t kind = 0; kind < KINDS; kind++) {
            int32_t frames = side_frames_left(unit, kind);
            statuses += frames != 0;
            digest = digest * 31 + (uint32_t)frames;
        }
    }
    printf("result %lu\nresult %lu\n", (unsigned long)statuses, (unsigned long)digest);
}

int main(int count, char **words) {
    require(count == 4, "expected a job, a number of units and a number of frames");
    uint32_t units = (uint32_t)strtoul(words[2], NULL, 10);
    uint32_t frames = (uint32_t)strtoul(words[3], NULL, 10);
    require(units > 0 && frames > 0, "expected some units and some frames");

    /* This many hits keep about three statuses on each unit. */
    side_open(game_named(words[1]), (Army){.size = units, .hits = (units + 55) / 56});
    play(3 * frames);
    double start = nanoseconds();
    play(frames);
    printf("cost %f\n", (nanoseconds() - start) / frames);
    print_results(units);
    side_close();
    return 0;
}
