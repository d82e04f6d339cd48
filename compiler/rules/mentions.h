// What an explanation shows of a criterion.
#ifndef TENET_RULES_MENTIONS_H
#define TENET_RULES_MENTIONS_H

#include "sema/program.h"

// A fact that a criterion looks at: a parameter, or a path of components, fields and constant indices.
typedef struct {
    const char *name; // as criteria spell it: "speaker.Health.current"
    const Expr *expr; // of a scalar type; or an EXPR_COMPONENT, for its presence
} Mention;
typedef LIST(Mention) MentionList;

// The first few, each once, in written order and through named criteria. The facts' text joins them with ", " as
// "name = value", or "name is missing", or for a component "name is present". Values are written as `print` writes
// them, with strings in quotes.
MentionList facts_mentioned(Arena *arena, const Expr *condition);

// The criterion on one line, without its weight.
const char *criterion_text(Arena *arena, const Criterion *criterion);

// "`speaker` does not pass `has (Memory)`"
const char *unmet_filter_text(Arena *arena, const Local *fact);

#endif
