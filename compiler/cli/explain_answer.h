// Writes the answer to one query of `tenet explain` to standard output.
#ifndef TENET_CLI_EXPLAIN_ANSWER_H
#define TENET_CLI_EXPLAIN_ANSWER_H

#include "rules/explain.h"

// `most` is what the explanation was made with.
void print_answer_as_text(const Ruleset *ruleset, Explanation explanation, size_t most);
void print_answer_as_json(Arena *arena, const Ruleset *ruleset, Explanation explanation, size_t most);

#endif
