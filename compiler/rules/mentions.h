// What an explanation shows of a criterion.
#ifndef TENET_RULES_MENTIONS_H
#define TENET_RULES_MENTIONS_H

#include "sema/program.h"

// A fact that a criterion looks at: a parameter, or a path of components, fields, indices and links, or
// the length of a list, or a question about links or a rule's history.
typedef struct {
    const char *name;            // as criteria spell it: "speaker.Health.current", "slots[i + 1]"
    const Expr *expr;            // a choice, or of a type whose values are shown; or of any other, for its presence
    LIST(const Expr *) elements; // each EXPR_INDEX of the path that may be out of range
} Mention;
typedef LIST(Mention) MentionList;

// Scalars, and lists of scalars or choices.
bool shows_value(const Type *type);

// The first few, each once, in written order and through named criteria. The facts' text joins them with ", " as
// "name = value", or "name is missing", or for a component "name is present". Values are written as `print` writes
// them, with strings in quotes.
MentionList facts_mentioned(Arena *arena, const Expr *condition);
// The same, but only those that a query can state by that name: their indices are constant.
MentionList stateable_facts(Arena *arena, const Expr *condition);

// After "name is missing", where an index is the cause: INDEX_FAULT_START, its value, and then this. For a list,
// its length and ")" follow.
#define INDEX_FAULT_START " (index "
const char *index_fault_end(Arena *arena, const Expr *element);

// The criterion on one line, without its weight.
const char *criterion_text(Arena *arena, const Criterion *criterion);

// "`speaker` does not pass `has (Memory)`"
const char *unmet_filter_text(Arena *arena, const Local *fact);

#endif
