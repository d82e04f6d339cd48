/* What each library implements, for main.c to time. There is one world, and the side keeps its entities' handles. */
#ifndef BENCH_SIDE_H
#define BENCH_SIDE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../counted.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MARKS = 6, EXTRA_VALUE = 3, DAMAGE = 10 };
#define STEP 0.5F

/* For the side's own array, which is not counted and is already mapped when timing starts. Use free() on it. */
void *allocate_handles(uint32_t count, size_t size);

void side_open(uint32_t count);
void side_close(void);

/* Timed. Each goes through all the entities: in `order` if it has one, and otherwise as it likes or as they were made.
 */

/* An entity has a Position of (0, 0) and a Velocity of (1, 2). */
void side_create(void);
void side_spawn_many(void);
void side_destroy(void);
/* Adds Velocity times STEP to Position. */
void side_iterate(void);
/* Sums Position's x and y, as integers. */
int64_t side_get(const uint32_t *order);
/* Shield and Burning each hold EXTRA_VALUE. */
void side_add_shields(void);
void side_remove_shields(void);
void side_add_burning(void);
void side_remove_burning(void);
/* Sends DAMAGE, which Immune cancels, Armor lessens and Health takes. Gives the number that were not cancelled. */
int64_t side_send(const uint32_t *order);

/* Not timed: setting up, and reading results. */

void side_place(uint32_t entity, float x);
void side_mark(uint32_t entity, int mark);
/* An `armor` of 0 stands for no Armor. */
void side_equip(uint32_t entity, int32_t health, int32_t armor, bool is_immune);

int64_t side_count_alive(void);
int64_t side_count_movers(void);
int64_t side_count_marks(void);
int64_t side_total_shield(void);
int64_t side_total_heat(void);
int64_t side_total_health(void);

#ifdef __cplusplus
}
#endif

#endif
