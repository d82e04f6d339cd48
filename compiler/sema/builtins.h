// What the stages after the checker know of a built-in. The table itself is builtins.def.
#ifndef TENET_SEMA_BUILTINS_H
#define TENET_SEMA_BUILTINS_H

#include "sema/code.h"

typedef struct {
    const char *name, *summary;
    bool is_mathematics; // its result depends on its operands alone
    bool is_chained;     // its runtime function takes two operands, and more are combined from the left
    const char *symbol;  // in the runtime, less `tn_` and any type; NULL if it has a lowering of its own
    Effects effects;
    const char *deed; // why a criterion may not use it, or NULL
} BuiltinInfo;

const BuiltinInfo *builtin_info(Builtin builtin);
// Whether it is a call of a MATHEMATICS row, or of one in sema/formulas.h.
bool is_mathematics(const Expr *expr);

// Whether it is a call of `push` or the like, whose first operand is the list that it changes.
bool changes_list(const Expr *expr);
// Whether it is `index_of` or `overlaps`.
bool searches_sequence(const Expr *expr);
// Whether it is a call that may be missing even when its operands are there.
bool may_find_nothing(const Expr *expr);

#endif
