/* The rules of `Act` as a table, which choosing_bench.py writes. */
#ifndef BENCH_ACTIONS_H
#define BENCH_ACTIONS_H

#include <stdint.h>

enum { ACTIONS = 100 };
enum { RISING, FALLING, SQUARE, HUMP };

/* It is open if input `gate` is at least `least`, and then worth the weight, times a curve of one input, times another.
 */
typedef struct action {
    uint8_t gate, first, second, curve;
    float least, weight;
} action;

extern const action actions[ACTIONS];

#endif
