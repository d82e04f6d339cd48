// What the files behind lint_program share.
#ifndef TENET_ANALYSIS_LINT_PARTS_H
#define TENET_ANALYSIS_LINT_PARTS_H

#include "base/context.h"
#include "sema/program.h"

// A function, a rule, a system's block or a test.
typedef struct {
    const Body *body;
    CodeSet excused; // the warnings that it is not to get
    bool is_test;
} Runnable;
typedef LIST(Runnable) RunnableList;

typedef struct {
    Context *context;
    Arena *arena;
    const Program *program;
    CodeSet silenced;
    RunnableList runnables;
    Map impossible_rules; // those that have `never-matches`, by where their names are in the source text
} Linter;

// False under `@allow`, and for a rule that never matches.
bool rule_may_get(const Linter *linter, const Rule *rule, Code code);

// Whether any of the rules that share the `when` criterion at `position` may; `first` is the first of them.
bool criterion_may_get(const Linter *linter, const Rule *first, int position, Code code);

void find_compared_lines(const Linter *linter);
void find_endless_waits(const Linter *linter);
void find_flawed_constants(const Linter *linter);
void find_lost_writes(const Linter *linter);
void find_repeated_entries(const Linter *linter);
void find_trailing_docs(const Linter *linter);
void find_duplicate_rules(const Linter *linter, const Ruleset *ruleset);
void find_similar_strings(const Linter *linter);
void find_unused(const Linter *linter);
void find_unwritten_fields(const Linter *linter);

#endif
