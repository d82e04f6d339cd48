// The part of an explanation that names an index that is out of range.
#ifndef TENET_EMIT_INDEX_FAULTS_H
#define TENET_EMIT_INDEX_FAULTS_H

#include "c/routine.h"
#include "rules/mentions.h"

// For a fact that is missing: writes which of its indices is out of range, if one is.
void write_index_faults(Routine *routine, Mention mention);

#endif
