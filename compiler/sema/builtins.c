#include "sema/builtins.h"

#include "sema/formulas.h"

enum { CHAIN = -1 };

static const BuiltinInfo infos[] = {
#define MATHEMATICS(id, word, domain, count, parameters, text)                                                         \
    {.name = #word, .summary = (text), .is_mathematics = true, .is_chained = (count) == CHAIN, .symbol = #word},
#define WORLD_FUNCTION(id, word, result, operands, function, does, reason, parameters, text)                           \
    {.name = #word, .summary = (text), .symbol = #function, .effects = (does), .deed = (reason)},
#define SPECIAL(id, word, least, most, check, does, reason, parameters, text)                                          \
    {.name = #word, .summary = (text), .effects = (does), .deed = (reason)},
#include "sema/builtins.def"
};

const BuiltinInfo *builtin_info(Builtin builtin) { return &infos[builtin]; }

bool is_mathematics(const Expr *expr) {
    return expr->kind == EXPR_BUILTIN && (infos[expr->builtin].is_mathematics || has_formula(expr->builtin));
}
