// What the files behind lint_program share.
#ifndef TENET_RULES_LINT_PARTS_H
#define TENET_RULES_LINT_PARTS_H

#include "base/context.h"
#include "sema/program.h"

typedef struct {
    Context *context;
    Arena *arena;
    const Program *program;
    Map impossible_rules; // those that have `never-matches`, by where their names are in the source text
} Linter;

// False under `@allow`, and for a rule that never matches.
bool rule_may_get(const Linter *linter, const Rule *rule, Code code);

void find_duplicate_rules(const Linter *linter, const Ruleset *ruleset);
void find_similar_strings(const Linter *linter);
void find_unused(const Linter *linter);

#endif
