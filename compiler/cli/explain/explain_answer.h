// Writes the answer to one query of `tenet explain` to standard output.
#ifndef TENET_CLI_EXPLAIN_EXPLAIN_ANSWER_H
#define TENET_CLI_EXPLAIN_EXPLAIN_ANSWER_H

#include "analysis/explain/explain.h"
#include "talker/script.h"

// Whose rules the verdicts are on. One of the two is NULL.
typedef struct {
    const Ruleset *ruleset;
    const TalkerScript *script;
} Subject;

// `most` is what the explanation was made with.
void print_answer_as_text(Subject subject, Explanation explanation, size_t most);
void print_answer_as_json(Arena *arena, Subject subject, Explanation explanation, size_t most);

#endif
