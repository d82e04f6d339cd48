// Which answers a match remembers, so that it works each out at most once.
#ifndef TENET_RULES_PLAN_MEMORY_H
#define TENET_RULES_PLAN_MEMORY_H

#include "rules/table.h"

typedef struct {
    const bool *is_shared; // by formula: forgetting it could multiply a match's work
    int count, dear_count;
} Memory;

enum { NOT_REMEMBERED = -1 };

Memory plan_memory(Arena *arena, const RuleTable *table);
// The place for a formula's answer, or NOT_REMEMBERED. Ask once for each formula that the match may test.
int reserve_answer(Memory *memory, const Formula *formula);

#endif
