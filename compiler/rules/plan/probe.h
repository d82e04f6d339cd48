// A probe is a test as data: whether a fact is in one range of values. Rules that differ only in their probes can share
// all their code.
#ifndef TENET_RULES_PLAN_PROBE_H
#define TENET_RULES_PLAN_PROBE_H

#include "rules/table.h"

typedef struct {
    const Fact *fact; // NULL when the test cannot be a probe
    CellRange cells;  // of values
    bool is_negated;  // the test holds for all else, missing and NaN included
} Probe;

Probe probe_of(const Formula *test);
// Whether the fact has no 32-bit value to spare for being missing, so that its two greatest must count as one.
bool makes_room_for_missing(const Fact *fact);

#endif
