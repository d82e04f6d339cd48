#include "analysis/explain/options.h"

#include <math.h>
#include <tenet/story.h>

#include "sema/walk.h"
#include "syntax/one_line.h"

struct Option {
    const Expr *expr;
    const Quantity *value;
    ReasonList reasons;
};

OptionList add_options(Arena *arena, Evaluator *evaluator, const Rule *rule) {
    OptionList options = {0};
    ExprList exprs = options_of(arena, rule);
    FOR_EACH(Expr *, expr, exprs) {
        Option option = {.expr = *expr, .value = add_option(evaluator, *expr)};
        option.reasons = add_reasons(arena, evaluator, *expr);
        PUSH(arena, options, option);
    }
    return options;
}

static bool is_under_one(Reading odds) {
    return type_is_signed(odds.type) ? (int64_t)odds.scalar.bits < 1 : !odds.scalar.bits;
}

Appraisal appraise_options(Evaluator *evaluator, const Rule *rule, OptionList options) {
    Appraisal appraisal = {0};
    FOR_EACH(const Option, option, options) {
        Reading reading = evaluate(evaluator, option->value);
        bool is_utility = option->expr == rule->utility;
        if (reading.kind == READING_UNDECIDED) {
            if (!appraisal.undecided) appraisal.undecided = option;
            if (is_utility) appraisal.utility = HUGE_VALF;
        } else if (is_utility) {
            if (reading.kind == READING_MISSING || isnan(reading.scalar.real))
                return (Appraisal){.failure = TN_BAD_UTILITY};
            appraisal.utility = (float)reading.scalar.real;
        } else if (reading.kind == READING_MISSING || (option->expr == rule->computed_odds && is_under_one(reading))) {
            appraisal.failure = TN_BAD_OPTION;
        }
    }
    return appraisal;
}

const char *option_text(Arena *arena, const Rule *rule, const Option *option) {
    const Expr *expr = option->expr;
    const char *word = expr == rule->utility         ? "utility"
                       : expr == rule->computed_odds ? "odds"
                       : expr == rule->title         ? "title"
                                                     : "cooldown";
    return arena_format(arena, "%s %s", word, source_on_one_line(arena, expr->span));
}

ReasonList reasons_of_option(const Option *option) { return option->reasons; }
