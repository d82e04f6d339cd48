// Which token spells which operator.
#include "syntax/build.h"

static const struct {
    TokenKind plain, assigning; // TOKEN_END where there is none
} spellings[] = {
    [OP_NONE] = {TOKEN_ASSIGN, TOKEN_END},
    [OP_NEGATE] = {TOKEN_MINUS, TOKEN_END},
    [OP_NOT] = {TOKEN_BANG, TOKEN_END},
    [OP_COMPLEMENT] = {TOKEN_TILDE, TOKEN_END},
    [OP_MULTIPLY] = {TOKEN_STAR, TOKEN_STAR_ASSIGN},
    [OP_DIVIDE] = {TOKEN_SLASH, TOKEN_SLASH_ASSIGN},
    [OP_REMAINDER] = {TOKEN_PERCENT, TOKEN_PERCENT_ASSIGN},
    [OP_ADD] = {TOKEN_PLUS, TOKEN_PLUS_ASSIGN},
    [OP_SUBTRACT] = {TOKEN_MINUS, TOKEN_MINUS_ASSIGN},
    [OP_SHIFT_LEFT] = {TOKEN_SHIFT_LEFT, TOKEN_SHIFT_LEFT_ASSIGN},
    [OP_SHIFT_RIGHT] = {TOKEN_SHIFT_RIGHT, TOKEN_SHIFT_RIGHT_ASSIGN},
    [OP_BIT_AND] = {TOKEN_AMPERSAND, TOKEN_AMPERSAND_ASSIGN},
    [OP_BIT_XOR] = {TOKEN_CARET, TOKEN_CARET_ASSIGN},
    [OP_BIT_OR] = {TOKEN_BAR, TOKEN_BAR_ASSIGN},
    [OP_FALLBACK] = {TOKEN_FALLBACK, TOKEN_END},
    [OP_EQUAL] = {TOKEN_EQUAL, TOKEN_END},
    [OP_NOT_EQUAL] = {TOKEN_NOT_EQUAL, TOKEN_END},
    [OP_LESS] = {TOKEN_LESS, TOKEN_END},
    [OP_LESS_EQUAL] = {TOKEN_LESS_EQUAL, TOKEN_END},
    [OP_GREATER] = {TOKEN_GREATER, TOKEN_END},
    [OP_GREATER_EQUAL] = {TOKEN_GREATER_EQUAL, TOKEN_END},
    [OP_AND] = {TOKEN_AND, TOKEN_END},
    [OP_OR] = {TOKEN_OR, TOKEN_END},
};

const char *operator_spelling(Operator op) { return op == OP_NONE ? "" : token_spelling(spellings[op].plain); }

Operator binary_operator(TokenKind kind) {
    for (int op = OP_MULTIPLY; op < COUNT_OF(spellings); op++)
        if (spellings[op].plain == kind || spellings[op].assigning == kind) return (Operator)op;
    return OP_NONE;
}
