/* Random streams. A stream is a SplitMix64 counter, so its next number can be seen without taking it. Not for hosts. */
#ifndef TENET_RANDOM_H
#define TENET_RANDOM_H

#include <string.h>

#include "world.h"

#define TN_STREAM_STEP UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t tn_mix(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

static inline uint64_t tn_peek(uint64_t stream) { return tn_mix(stream + TN_STREAM_STEP); }
static inline uint64_t tn_take(uint64_t *stream) { return tn_mix(*stream += TN_STREAM_STEP); }

/* Scales a number to below `bound`: the high half of their 128-bit product. */
static inline uint64_t tn_below(uint64_t number, uint64_t bound) {
    uint64_t low = (number & UINT32_MAX) * (bound & UINT32_MAX);
    uint64_t middle = (number >> 32) * (bound & UINT32_MAX) + (low >> 32);
    uint64_t cross = (number & UINT32_MAX) * (bound >> 32) + (middle & UINT32_MAX);
    return (number >> 32) * (bound >> 32) + (middle >> 32) + (cross >> 32);
}

/* Scales a number to [0, 1). */
static inline double tn_fraction(uint64_t number) { return (double)(int64_t)(number >> 11) / 9007199254740992.0; }

static inline bool tn_chance(tn_world *w, double p) { return tn_fraction(tn_take(w->stream)) < p; }

static inline uint64_t tn_mix_entity(uint64_t mixed, tn_entity entity) { return tn_mix(mixed) + entity; }

/* A stream whose next number is 0, under which every criterion's `chance` passes. */
#define TN_STREAM_OF_SURE_ROLL (0 - TN_STREAM_STEP)

/* A criterion's `chance`, from the number that its match takes. Looking at a ruleset takes no number, so the time goes
 * in too: otherwise code that matches only after `score` has found a rule would see one failed roll for ever.
 * `entities` is a mix of the rule's holder and the query's entities. */
static inline bool tn_roll(const tn_world *w, uint64_t roll, uint64_t salt, uint64_t entities, double p) {
    uint64_t time = 0;
    memcpy(&time, &w->now, sizeof time);
    return !roll || tn_fraction(tn_mix(tn_mix(roll ^ salt ^ tn_mix(time)) + entities)) < p;
}

/* Each takes one number. An empty range gives `low`. */
int64_t tn_random_signed(tn_world *w, int64_t low, int64_t high);
uint64_t tn_random_unsigned(tn_world *w, uint64_t low, uint64_t high);
float tn_random_f32(tn_world *w, float low, float high);
double tn_random_f64(tn_world *w, double low, double high);

/* The entry that a `pick` gives now; its number of entries stands for its `else`. */
uint32_t tn_pick(tn_world *w, uint32_t pick);

#endif
