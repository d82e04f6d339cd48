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

bool changes_list(const Expr *expr) {
    return expr->kind == EXPR_BUILTIN && expr->builtin >= BUILTIN_PUSH && expr->builtin <= BUILTIN_CLEAR;
}

bool searches_sequence(const Expr *expr) {
    return expr->kind == EXPR_BUILTIN && (expr->builtin == BUILTIN_INDEX_OF || expr->builtin == BUILTIN_OVERLAPS);
}

bool may_find_nothing(const Expr *expr) {
    if (expr->kind != EXPR_BUILTIN) return false;
    bool gives_ends = expr->builtin == BUILTIN_TARGETS || expr->builtin == BUILTIN_SOURCES;
    return gives_ends ? expr->type->kind == TYPE_ENTITY
                      : expr->builtin == BUILTIN_POP || expr->builtin == BUILTIN_INDEX_OF;
}
