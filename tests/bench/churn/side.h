/* The game that each library plays, for main.c to time. Each unit has Health, which starts at 0. In a frame:
 *
 * 1. Every unit gains a point of Health.
 * 2. Each status loses a frame, and is removed if none is left. In the joined game, it also takes its kind plus one
 *    from its unit's Health, and it does neither while the unit is Warded.
 * 3. For each hit, a unit gets a status, or gets it afresh.
 * 4. In the joined game, for each hit, a unit becomes Warded or stops being so.
 */
#ifndef BENCH_CHURN_SIDE_H
#define BENCH_CHURN_SIDE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { KINDS = 20 };

/* The hosted game is the joined one. Only Tenet plays it in another way. */
typedef enum { GAME_PLAIN, GAME_JOINED, GAME_HOSTED } Game;

typedef struct {
    uint32_t size, hits, dice;
} Army;

typedef struct {
    uint32_t unit, kind;
    int32_t frames;
} Affliction;

typedef struct {
    uint32_t unit;
    bool is_given;
} Ward;

/* afflict.tenet and joined.tenet roll in the same way. */
static inline uint32_t roll(Army *army, uint32_t sides) {
    army->dice = army->dice * 747796405U + 2891336453U;
    return (uint32_t)((uint64_t)army->dice * sides >> 32);
}

static inline Affliction roll_affliction(Army *army) {
    Affliction affliction;
    affliction.unit = roll(army, army->size);
    affliction.kind = roll(army, KINDS);
    affliction.frames = 60 + (int32_t)roll(army, 240);
    return affliction;
}

static inline Ward roll_ward(Army *army) {
    Ward ward;
    ward.unit = roll(army, army->size);
    ward.is_given = roll(army, 8) == 0;
    return ward;
}

/* Makes the one world, and its units. */
void side_open(Game game, Army army);
void side_close(void);

/* Only this is timed. */
void side_play_frame(void);

int32_t side_health(uint32_t unit);
/* 0 if the unit lacks the status. */
int32_t side_frames_left(uint32_t unit, uint32_t kind);

#ifdef __cplusplus
}
#endif

#endif
