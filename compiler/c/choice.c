// Expressions that evaluate only what they need: `&&`, `||`, `??`, `?:` and `pick`.
#include <string.h>

#include "c/expr.h"
#include "c/literals.h"
#include "c/names.h"

enum {
    MOST_ELSE_IFS = 50, // C compilers recurse on each, and MSVC stops at 128
    MOST_INLINE_OPTIONS = 4,
    LONGEST_INLINE_LOGIC = 400
};

static void add_test(Routine *routine, const Arm *arm, const char *opening) {
    line(routine, "%sif (%s) {", opening, bare(routine->emitter, arm->test));
    LAST(routine->lines).origin = arm->origin;
}

void add_arms(Routine *routine, ArmList arms) {
    bool is_plain = arms.count <= MOST_ELSE_IFS;
    for (int i = 1; i < arms.count; i++) is_plain &= !arms.items[i].before.count;
    const char *done = is_plain ? NULL : fresh_name(routine, "done");
    for (int i = 0; i < arms.count; i++) {
        const Arm *arm = &arms.items[i];
        add_lines(routine->arena, &routine->lines, arm->before);
        const char *opening = is_plain && i ? "} else " : "";
        if (arm->test)
            add_test(routine, arm, opening);
        else
            line(routine, "%s{", opening);
        add_lines(routine->arena, &routine->lines, arm->inside);
        bool is_last = i + 1 == arms.count;
        if (done && !is_last) line(routine, "goto %s;", done);
        if (done || is_last) line(routine, "}");
    }
    if (done) line(routine, "%s:;", done);
}

// An arm that gives a value.
typedef struct {
    Arm arm;
    Value value;
} Option;
typedef LIST(Option) OptionList;

// An operand with its statements put aside, since it may not be evaluated at all.
typedef struct {
    Lines lines;
    Value value;
} Lazy;

static Lazy emit_lazily(Routine *routine, const Expr *expr) {
    int start = routine->lines.count;
    Value value = emit_expr(routine, expr);
    return (Lazy){take_lines(routine, start), value};
}

static void add_option(Routine *routine, OptionList *options, Lines before, const char *test, Lazy result) {
    Arm arm = {.before = before, .test = test, .origin = routine->origin, .inside = result.lines};
    PUSH(routine->arena, *options, (Option){arm, result.value});
}

static bool fits_inline(const Type *type, OptionList options) {
    if (type->kind >= TYPE_RECORD || type->kind == TYPE_VOID) return false;
    if (!options.items || options.count > MOST_INLINE_OPTIONS) return false;
    FOR_EACH(Option, option, options)
        if ((option != options.items && option->arm.before.count) || option->arm.inside.count || option->value.present)
            return false;
    return true;
}

// The value of the first option whose test passes. The last has no test.
static Value choose(Routine *routine, const Type *type, OptionList options) {
    if (fits_inline(type, options)) {
        add_lines(routine->arena, &routine->lines, options.items[0].arm.before);
        const char *text = LAST(options).value.text;
        for (int i = options.count - 2; i >= 0; i--)
            text = format(routine->emitter, "(%s ? %s : %s)", options.items[i].arm.test, options.items[i].value.text,
                          text);
        return derived_value(routine, type, text, &(Value){.is_stable = false}, 1);
    }

    Value chosen = type->kind == TYPE_VOID ? (Value){.type = type} : new_variable(routine, type, "chosen", NULL);
    FOR_EACH(Option, option, options)
        if (option->value.present && !chosen.present)
            chosen.present = new_variable(routine, basic_type(TYPE_BOOL), "present", "true").text;
    ArmList arms = {0};
    FOR_EACH(Option, option, options) {
        int start = routine->lines.count;
        add_lines(routine->arena, &routine->lines, option->arm.inside);
        if (option->value.present)
            line(routine, "%s = %s;", chosen.present, bare(routine->emitter, option->value.present));
        if (chosen.text) store_if_present(routine, chosen.text, option->value);
        option->arm.inside = take_lines(routine, start);
        PUSH(routine->arena, arms, option->arm);
    }
    add_arms(routine, arms);
    return chosen;
}

// Outside a criterion, a missing condition makes the whole missing.
static void add_condition(Routine *routine, OptionList *options, Lazy condition, Lazy result) {
    if (condition.value.present) {
        Lazy missing = {.value = missing_value(routine, result.value.type)};
        add_option(routine, options, condition.lines, negated(routine, condition.value.present), missing);
        condition.lines = (Lines){0};
    }
    add_option(routine, options, condition.lines, condition.value.text, result);
}

static Value logic_with_missing(Routine *routine, const Expr *expr, Lazy *operands) {
    OptionList options = {0};
    Lazy decided = {.value = stable_value(routine, expr->type, expr->kind == EXPR_OR ? "true" : "false")};
    for (int i = 0; i + 1 < expr->operands.count; i++) {
        if (expr->kind == EXPR_AND) operands[i].value.text = negated(routine, operands[i].value.text);
        add_condition(routine, &options, operands[i], decided);
    }
    add_option(routine, &options, (Lines){0}, NULL, operands[expr->operands.count - 1]);
    return choose(routine, expr->type, options);
}

Value emit_logic(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    int count = expr->operands.count;
    Lazy *operands = NEW_ARRAY(routine->arena, Lazy, count);
    bool may_be_missing = false;
    for (int i = 0; i < count; i++) {
        operands[i] = emit_lazily(routine, expr->operands.items[i]);
        operands[i].value = as_truth(routine, operands[i].value);
        may_be_missing |= operands[i].value.present != NULL;
    }
    if (may_be_missing) return logic_with_missing(routine, expr, operands);

    // Each run of operands that need no statements is one C expression.
    Value result = {0};
    for (int i = 0; i < count;) {
        const char *goes_on = !result.text             ? NULL
                              : expr->kind == EXPR_AND ? result.text
                                                       : negated(routine, result.text);
        open_if(routine, goes_on);
        add_lines(routine->arena, &routine->lines, operands[i].lines);
        StringList run = {0};
        size_t length = 0;
        do {
            length += strlen(operands[i].value.text);
            PUSH(routine->arena, run, operands[i++].value.text);
        } while (i < count && !operands[i].lines.count && length < LONGEST_INLINE_LOGIC);
        const char *text = join(emitter, run, expr->kind == EXPR_AND ? " && " : " || ");
        if (run.count == count)
            return derived_value(routine, expr->type, format(emitter, "(%s)", text), &(Value){.is_stable = false}, 1);
        if (result.text)
            line(routine, "%s = %s;", result.text, bare(emitter, text));
        else
            result = new_variable(routine, expr->type, "holds", bare(emitter, text));
        close_if(routine, goes_on);
    }
    return result;
}

Value emit_fallback(Routine *routine, const Expr *expr) {
    OptionList options = {0};
    for (int i = 0;; i++) {
        Lazy operand = emit_lazily(routine, expr->operands.items[i]);
        const char *present = operand.value.present;
        if (present && i + 1 < expr->operands.count) {
            operand.value.present = NULL;
            add_option(routine, &options, operand.lines, present, (Lazy){.value = operand.value});
            continue;
        }
        if (i == 0) {
            add_lines(routine->arena, &routine->lines, operand.lines);
            return operand.value;
        }
        add_option(routine, &options, (Lines){0}, NULL, operand);
        return choose(routine, expr->type, options);
    }
}

Value emit_conditional(Routine *routine, const Expr *expr) {
    OptionList options = {0};
    for (int i = 0; i + 1 < expr->operands.count; i += 2) {
        Lazy condition = emit_lazily(routine, expr->operands.items[i]);
        condition.value = as_truth(routine, condition.value);
        add_condition(routine, &options, condition, emit_lazily(routine, expr->operands.items[i + 1]));
    }
    add_option(routine, &options, (Lines){0}, NULL, emit_lazily(routine, LAST(expr->operands)));
    return choose(routine, expr->type, options);
}

Value emit_pick(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    const char *draw = format(emitter, "tn_pick(w, %d)", expr->pick->index);

    bool is_table = expr->type->kind < TYPE_RECORD;
    FOR_EACH(Expr *, entry, expr->operands) is_table &= (*entry)->is_constant;
    if (is_table) {
        StringList entries = {0};
        FOR_EACH(Expr *, entry, expr->operands) PUSH(routine->arena, entries, c_constant(emitter, expr->type, *entry));
        const char *table = private_name(emitter, "pick_%d", expr->pick->index);
        add_line(emitter->arena, &emitter->declarations, "static %s[] = {",
                 c_declare(emitter, expr->type, format(emitter, "const %s", table)));
        add_items(emitter->arena, &emitter->declarations, entries);
        add_line(emitter->arena, &emitter->declarations, "};");
        return new_variable(routine, expr->type, "picked", format(emitter, "%s[%s]", table, draw));
    }

    const char *entry = new_variable(routine, basic_type(TYPE_U32), "entry", draw).text;
    OptionList options = {0};
    for (int i = 0; i < expr->operands.count; i++) {
        const char *test = i + 1 < expr->operands.count ? format(emitter, "(%s == %d)", entry, i) : NULL;
        add_option(routine, &options, (Lines){0}, test, emit_lazily(routine, expr->operands.items[i]));
    }
    return choose(routine, expr->type, options);
}
