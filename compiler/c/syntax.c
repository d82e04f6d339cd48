#include "c/syntax.h"

CExpr c_atom(Emitter *emitter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    CExpr atom = {arena_vformat(emitter->arena, format, arguments), C_ATOM, NULL};
    va_end(arguments);
    return atom;
}

const char *c_operand(Emitter *emitter, CExpr operand, Precedence least) {
    return operand.precedence < least ? format(emitter, "(%s)", operand.text) : operand.text;
}

CExpr c_prefix(Emitter *emitter, const char *op, CExpr operand) {
    return (CExpr){format(emitter, "%s%s", op, c_operand(emitter, operand, C_ATOM)), C_PREFIX, NULL};
}

CExpr c_cast(Emitter *emitter, const char *type, CExpr operand) {
    return (CExpr){format(emitter, "(%s)%s", type, c_operand(emitter, operand, C_PREFIX)), C_PREFIX, NULL};
}

CExpr c_not(Emitter *emitter, CExpr test) {
    if (test.negation) return *test.negation;
    CExpr *original = NEW(emitter->arena, CExpr);
    *original = test;
    return (CExpr){format(emitter, "!%s", c_operand(emitter, test, C_PREFIX)), C_NOT, original};
}

// How tightly an operand must bind.
static Precedence least_beside(Precedence op, CExpr operand, bool is_left) {
    if (op == C_OR || op == C_AND) return operand.precedence == op ? op : C_COMPARISON;
    if (op == C_COMPARISON) return C_SUM;
    if (op == C_BITS) return C_PREFIX;
    return is_left ? op : (Precedence)(op + 1);
}

CExpr c_binary(Emitter *emitter, CExpr left, const char *op, Precedence precedence, CExpr right) {
    const char *text = format(emitter, "%s %s %s", c_operand(emitter, left, least_beside(precedence, left, true)), op,
                              c_operand(emitter, right, least_beside(precedence, right, false)));
    return (CExpr){text, precedence, NULL};
}

CExpr c_and(Emitter *emitter, CExpr left, CExpr right) {
    return !left.text ? right : !right.text ? left : c_binary(emitter, left, "&&", C_AND, right);
}

CExpr c_or(Emitter *emitter, CExpr left, CExpr right) {
    return !left.text ? right : !right.text ? left : c_binary(emitter, left, "||", C_OR, right);
}

CExpr c_select(Emitter *emitter, CExpr test, CExpr then, CExpr otherwise) {
    if (!test.text) return then;
    const char *text =
        format(emitter, "%s ? %s : %s", c_operand(emitter, test, C_OR), c_operand(emitter, then, C_OR), otherwise.text);
    return (CExpr){text, C_CONDITIONAL, NULL};
}
