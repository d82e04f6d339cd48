// What the files that write an imported program share.
#ifndef TENET_TALKER_IMPORT_PARTS_H
#define TENET_TALKER_IMPORT_PARTS_H

#include "talker/translate/translate.h"

typedef struct {
    const char *function;
    const char *round; // its field of `Rounds`; NULL when a `pick` can draw it
    bool may_be_silent;
} ImportedGroup;

typedef struct {
    Lowering *lowering;
    ImportedGroup *groups; // by index
    int round_count, longest_round;
} Importer;

// prelude.c

// The opening comment, the types, the contexts and the functions that the rest uses.
void import_prelude(Importer *importer);

// responses.c

// Names the groups. False when those with a round are more or larger than a singleton can hold.
bool import_plan_groups(Importer *importer);
void import_group(Importer *importer, const TalkerGroup *group);

// rules.c

void import_rule(Importer *importer, const TalkerRule *rule);

#endif
