// A ruleset's matcher, as C.
#ifndef TENET_EMIT_MATCH_H
#define TENET_EMIT_MATCH_H

#include "c/emitter.h"

// Writes all that finds a ruleset's winners, with its rules' bodies, and defines two static functions whose prototypes
// the caller has already declared:
//
//   int32_t <run>(tn_world *w, const game_Bark_query *q, RESULT *result)
//     Takes one number from w->rulesets[ruleset->index].stream, draws a winner, runs its body, stores its result, and
//     gives its id; or gives 0 and stores nothing. `result` is never NULL, and is absent where there is no result type.
//
//   int32_t <winners>(tn_world *w, const game_Bark_query *q, tn_candidate *best, int32_t capacity)
//     Peeks at that number, stores the first `capacity` winners, and gives how many there are. `capacity` may be 0.
//
// Their callers see to the host's arguments, the nesting limit and the queue. It is called for each ruleset in turn,
// before any other code is written.
void emit_matcher(Emitter *emitter, const Ruleset *ruleset, const char *run, const char *winners);

#endif
