// syntax/grammar.h, on top of lemon's tables and stack. It is included at the end of the generated parser.

#define LEMON_END 0
#undef TOKEN // the template has its own

static const YYCODETYPE lemon_codes[TOKEN_COUNT] = {
#define TOKEN(constant, class, spelling) [TOKEN_##constant] = LEMON_##constant,
#define LEXER_TOKEN(constant, class, spelling)
#include "tokens.def"
};

// A token pushes its own state, after those of a few empty rules.
enum { STATES_PER_TOKEN = 8 };

struct Grammar {
    yyParser lemon;
};

Grammar *grammar_start(Builder *builder) {
    Context *context = builder->context;
    if (!context->parser_memory) context->parser_memory = NEW(context->arena, Grammar);
    Grammar *grammar = context->parser_memory;
    LemonInit(&grammar->lemon, builder);
    return grammar;
}

// Runs the automaton without its actions. The real stack is only read: new states go on top of what is left of it.
int grammar_try(const Grammar *grammar, const TokenKind *kinds, int count) {
    YYACTIONTYPE pushed[MAX_TRIED_TOKENS * STATES_PER_TOKEN];
    int height = 0;
    const yyStackEntry *base = grammar->lemon.yytos;
    YYACTIONTYPE state = base->stateno;
    for (int taken = 0; taken < count;) {
        YYACTIONTYPE action = yy_find_shift_action(lemon_codes[kinds[taken]], state);
        if (action >= YY_MIN_REDUCE) {
            int rule = action - YY_MIN_REDUCE;
            height += yyRuleInfoNRhs[rule]; // which is negated
            if (height < 0) {
                base += height;
                height = 0;
            }
            state = yy_find_reduce_action(height ? pushed[height - 1] : base->stateno, yyRuleInfoLhs[rule]);
        } else if (action <= YY_MAX_SHIFTREDUCE) {
            state = action > YY_MAX_SHIFT ? action + YY_MIN_REDUCE - YY_MIN_SHIFTREDUCE : action;
            taken++;
        } else {
            return action == YY_ACCEPT_ACTION ? count : taken;
        }
        pushed[height++] = state;
    }
    return count;
}

bool grammar_accepts(const Grammar *grammar, TokenKind kind) { return grammar_try(grammar, &kind, 1) == 1; }

void grammar_push(Grammar *grammar, Token token) { Lemon(&grammar->lemon, lemon_codes[token.kind], token); }

TokenKind grammar_pop(Grammar *grammar) {
    const yyStackEntry *top = grammar->lemon.yytos--;
    return top->major < YYNTOKEN ? top->minor.yy0.kind : TOKEN_ERROR;
}

// The margin leaves room for the tokens that recovery supplies.
bool grammar_is_full(const Grammar *grammar) { return grammar->lemon.yystackEnd - grammar->lemon.yytos < 64; }
