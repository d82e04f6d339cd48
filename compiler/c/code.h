// Tenet code as C: what the matcher needs of the rest of the emitter.
#ifndef TENET_EMIT_CODE_H
#define TENET_EMIT_CODE_H

#include "c/routine.h"

// Gives C for the truth of a criterion's condition (or of any bool part of one), safe as an operand. It first adds any
// statements that this needs, so it goes where a declaration may. The routine must have `w` and `q`; `roll` if the
// condition has EFFECT_ROLLS; and the holder bound with bind_local. A named criterion becomes a call of a function.
const char *emit_criterion(Routine *routine, const Expr *condition);

// Gives C for whether an entity passes a filter, safe as an operand. `entity` is a name or a field.
const char *emit_filter_test(Routine *routine, const char *entity, const Filter *filter);
// The same for an entity that is known to exist. It may leave out the required components that have data, and is NULL
// if nothing else is left.
const char *emit_candidate_test(Routine *routine, const char *entity, const Filter *filter, bool skips_columns);

// Writes a static function that starts the rule's `once` and `cooldown` and runs its body on the ruleset's stream, and
// gives its name. Its prototype is in the emitter's declarations. All those of a ruleset have one type:
//     RESULT name(tn_world *w, const game_Bark_query *q, tn_entity holder, uint64_t roll)
// where RESULT is as declare_result gives it.
const char *emit_rule_body(Emitter *emitter, const Rule *rule);

#endif
