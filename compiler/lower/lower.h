// The lowering stage: from a checked program and its match plans to an image.
#ifndef TENET_LOWER_LOWER_H
#define TENET_LOWER_LOWER_H

#include "lower/image.h"

// From each string of the tables' facts to an int: the number that the image will give it.
const Map *number_fact_strings(Context *context, const Program *program, const RuleTable *const *tables);

// There is a plan for each ruleset. The program must have no errors.
const Image *lower_program(Context *context, const Program *program, const MatchPlan *const *plans,
                           LowerOptions options);

// `tenet build --dump ir`.
void dump_image(Text *out, const Image *image);

#endif
