// Finds whether most of some rules fit a grid.
#ifndef TENET_RULES_PLAN_GRID_H
#define TENET_RULES_PLAN_GRID_H

#include "rules/plan/plan.h"

// The rules are in rank order. Takes out those that it puts in the grid, or gives NULL if code would serve better.
Grid *plan_grid(Arena *arena, const RuleTable *table, const Map *string_numbers, ContenderList *rules);

#endif
