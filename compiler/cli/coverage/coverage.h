// How often each of a program's rules has run, in saves or in its tests.
#ifndef TENET_CLI_COVERAGE_COVERAGE_H
#define TENET_CLI_COVERAGE_COVERAGE_H

#include "cli/invocation.h"

typedef struct {
    const Rule *rule;
    uint64_t times;
    int save_count;    // of the saves in which it has run
    const char *proof; // the code of the warning that proves it dead, or NULL
} Tally;

// One for each rule, in the order in which the runtime numbers them.
typedef LIST(Tally) TallyList;

// With no runs yet.
TallyList new_tallies(Arena *arena, Compilation compilation);

void add_runs(Tally *tally, uint64_t times);

// `pack` is the program's. Gives how many different files it read; or -1, having complained of each that is no save of
// this program.
int add_saves(Arena *arena, const OutputFile *pack, StringList paths, TallyList tallies);

// A tracefile, as in geninfo(1). Complains and gives NULL if a path cannot be written in one.
const char *as_lcov(Arena *arena, const Program *program, TallyList tallies);

#endif
