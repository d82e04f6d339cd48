// Says what becomes of each rule in a situation.
#ifndef TENET_ANALYSIS_EXPLAIN_EXPLAIN_H
#define TENET_ANALYSIS_EXPLAIN_EXPLAIN_H

#include <tenet/tenet.h>

#include "analysis/explain/situation.h"
#include "base/context.h"

// What the queries of one ruleset share. The ruleset must have no errors.
typedef struct Judge Judge;
// `context` must be the one that checked the program. If the interpreter cannot run the criteria, this gives NULL, and
// the runtime's words in `refusal`.
Judge *new_judge(Context *context, const Program *program, const Ruleset *ruleset, const char **refusal);

// A rule is TN_UNDECIDED only if it could be a winner, and then has the best keys that it could reach. The winners are
// those that win unless such a rule outranks them. `once` and `cooldown` are taken as ready.
typedef struct {
    const char *unmet_filter; // or NULL; with one, there are no verdicts
    const tn_verdict *verdicts;
    size_t count;
    StringList notes; // on the query as a whole
} Explanation;

// The verdicts are in the order of the text, and good until the next query. Those that lose, beyond the first `most` of
// each outcome, have no `criterion` or `facts`, and may be in no order. The situation must be complete.
Explanation explain_situation(Judge *judge, Situation *situation, size_t most);

#endif
