#ifndef BENCH_VALUES_H
#define BENCH_VALUES_H

/* For each fact of a game, the text of each value that its queries may give it. game_rules.py writes this. */
extern const char *const *const values_of_fact[];

#endif
