// Finds whether most of some rules fit a grid.
#ifndef TENET_RULES_PLAN_GRID_H
#define TENET_RULES_PLAN_GRID_H

#include "rules/plan/plan.h"

// The rules are in rank order. Takes out those that it puts in the grid, or gives NULL if a split would be as quick.
Grid *plan_grid(Arena *arena, const RuleTable *table, ContenderList *rules);

#endif
