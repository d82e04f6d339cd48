// `chance-range`, `division-by-zero`, `enum-range` and `overflow`: constants for which an operation has only a stand-in
// result. Code that a constant condition switches off is left alone, since the condition may be there to guard it.
#include "analysis/lint/parts.h"
#include "sema/constant_lists.h"
#include "sema/fold.h"
#include "sema/fold_scalar.h"
#include "sema/walk.h"
#include "syntax/one_line.h"

typedef struct {
    const Linter *linter;
    CodeSet excused;
    const Rule *rule; // with `position`, the first rule of the `when` criterion that is being searched; or NULL
    int position;
} Search;

static bool may_report(const Search *search, Code code) {
    if (search->excused & CODE_BIT(code)) return false;
    return !search->rule || criterion_may_get(search->linter, search->rule, search->position, code);
}

static const char *text_of(const Search *search, const Expr *number) {
    return number_text(search->linter->arena, number->scalar, number->type);
}

static void report_zero_divisor(const Search *search, const Expr *divisor) {
    if (!may_report(search, CODE_DIVISION_BY_ZERO)) return;
    report(search->linter->context, CODE_DIVISION_BY_ZERO, divisor->span,
           "this divisor is always zero, so the result is %s; correct it, or test it first",
           type_is_float(divisor->type) ? "infinite or NaN" : "0");
}

static void report_missing_value(const Search *search, const Expr *conversion) {
    if (!may_report(search, CODE_ENUM_RANGE)) return;
    const Enum *enumeration = conversion->type->enumeration;
    report(search->linter->context, CODE_ENUM_RANGE, conversion->span,
           "`%s` has the numbers 0 to %d, so %s becomes its first value, `%s`; name the value that is meant",
           enumeration->declared.name, enumeration->values.count - 1, text_of(search, conversion->operands.items[0]),
           enumeration->values.items->name);
}

// The use of an untyped constant, whose operand is the exact value, placed at the declaration.
static void report_narrowed_constant(const Search *search, const Expr *use) {
    if (!may_report(search, CODE_OVERFLOW)) return;
    Context *context = search->linter->context;
    const Expr *exact = use->operands.items[0];
    const char *name = source_on_one_line(context->arena, use->span);
    Diagnostic *warning = report(context, CODE_OVERFLOW, use->span,
                                 "`%s` overflows `%s`, the type that it has here; use it where a wider type is needed, "
                                 "or give it one",
                                 name, use->type->name);
    if (exact->kind == EXPR_LITERAL && !(exact->traits & TRAIT_OVERFLOWS))
        add_note(context, warning, exact->span, "it is %s, which needs `%s`", text_of(search, exact),
                 exact->type->name);
    else
        add_note(context, warning, exact->span, "`%s` is declared here", name);
}

static void report_flaw(const Search *search, const Expr *step) {
    if (step->kind == EXPR_ARITHMETIC && zero_divisor_of(step))
        report_zero_divisor(search, zero_divisor_of(step));
    else if (step->type->kind == TYPE_ENUM)
        report_missing_value(search, step);
    else if (step->kind == EXPR_CONVERT)
        report_narrowed_constant(search, step);
    else if (may_report(search, CODE_OVERFLOW))
        report(search->linter->context, CODE_OVERFLOW, step->span,
               "this overflows `%s`, and wraps; convert its first number with `as` to a type that holds the result",
               step->type->name);
}

static void check_narrowness(const Search *search, const Expr *chain) {
    for (int i = 0; i + 1 < chain->operands.count; i++) {
        if (!chain->links[i].hides_narrowness || !may_report(search, CODE_OVERFLOW)) continue;
        const char *type = chain->links[i].type->name;
        report(search->linter->context, CODE_OVERFLOW, chain->span,
               "this is worked out as `%s`, and can wrap, since a constant with no type takes the type beside it; "
               "write `as i32` after the `%s`, or give the constant a type",
               type, type);
        return;
    }
}

static void check_chance(const Search *search, const Expr *probability) {
    if (!probability->is_constant || flaw_of(probability)) return;
    double p = probability->scalar.real;
    if ((p >= 0 && p <= 1) || !may_report(search, CODE_CHANCE_RANGE)) return;
    Context *context = search->linter->context;
    Diagnostic *warning = report(context, CODE_CHANCE_RANGE, probability->span,
                                 "`chance` takes a probability from 0 to 1, so %s is %s true",
                                 text_of(search, probability), p > 1 ? "always" : "never");
    if (p > 1 && p <= 100) add_note(context, warning, (Span){0}, "for %g%%, write `%g`", p, p / 100);
}

// Whether a condition always has this truth. In a test, comparisons of constants are not yet folded.
static bool is_always(const Search *search, const Expr *condition, bool truth) {
    if (condition->kind == EXPR_AND || condition->kind == EXPR_OR) {
        if (truth != (condition->kind == EXPR_OR)) return false;
        FOR_EACH(Expr *, operand, condition->operands)
            if (is_always(search, *operand, truth)) return true;
        return false;
    }
    Expr copy = *condition;
    const Expr *folded = condition->kind == EXPR_COMPARE ? fold(search->linter->context, &copy) : condition;
    return folded->is_constant && (folded->scalar.bits != 0) == truth;
}

static void search_expr(const Search *search, const Expr *expr) {
    if (!expr) return;
    if (expr->is_constant) {
        if (flaw_of(expr)) report_flaw(search, flaw_of(expr));
        return;
    }
    Expr *const *operands = expr->operands.items;
    if (expr->kind == EXPR_ARITHMETIC && zero_divisor_of(expr)) report_zero_divisor(search, zero_divisor_of(expr));
    if (expr->kind == EXPR_ARITHMETIC) check_narrowness(search, expr);
    if (expr->kind == EXPR_ROLL || (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_CHANCE))
        check_chance(search, operands[0]);
    for (int i = 0; i < expr->operands.count; i++) {
        const Expr *condition = expr->kind == EXPR_CONDITIONAL && i % 2 ? operands[i - 1] : NULL;
        if (condition && is_always(search, condition, false)) continue;
        search_expr(search, operands[i]);
        if (condition && is_always(search, condition, true)) return;
        if ((expr->kind == EXPR_AND || expr->kind == EXPR_OR) && is_always(search, operands[i], expr->kind == EXPR_OR))
            return;
    }
    if (expr->kind == EXPR_IN_CONSTANTS)
        FOR_EACH(Expr *, value, expr->list->flawed) report_flaw(search, flaw_of(*value));
}

static bool search_block(const Search *search, Block block);

// This and `search_block` give whether control may go on to what follows.
static bool search_stmt(const Search *search, const Stmt *stmt) {
    search_expr(search, stmt->target);
    search_expr(search, stmt->value);
    search_expr(search, stmt->limit);
    if (stmt->kind == STMT_ASSIGN && is_zero_divisor(stmt->op, stmt->value)) report_zero_divisor(search, stmt->value);
    if (stmt->kind == STMT_WHILE && is_always(search, stmt->value, false)) return true;
    bool goes_on = false;
    FOR_EACH(Branch, branch, stmt->branches) {
        search_expr(search, branch->condition);
        if (!branch->binding && is_always(search, branch->condition, false)) continue;
        goes_on |= search_block(search, branch->block);
        if (!branch->binding && is_always(search, branch->condition, true)) return goes_on;
    }
    goes_on |= search_block(search, stmt->block);
    return stmt->kind == STMT_IF || stmt->kind == STMT_BLOCK ? goes_on : !stmt_jumps(stmt);
}

static bool search_block(const Search *search, Block block) {
    FOR_EACH(Stmt *, stmt, block)
        if (!search_stmt(search, *stmt)) return false;
    return true;
}

static void search_criteria(const Linter *linter, const Ruleset *ruleset) {
    FOR_EACH(NamedCriterion *, named, ruleset->criteria)
        search_expr(&(Search){.linter = linter, .excused = (*named)->declared.allowed}, (*named)->condition);
    FOR_EACH(Rule *, item, ruleset->rules) {
        const Rule *rule = *item;
        Search search = {.linter = linter, .rule = rule};
        int shared = count_shared_criteria(ruleset, rule->id - 1);
        bool is_off = false;
        for (; search.position < rule->when.count && !is_off; search.position++) {
            const Expr *condition = rule->when.items[search.position]->condition;
            if (search.position >= shared) search_expr(&search, condition);
            is_off = condition->is_constant && !condition->scalar.bits;
        }
        search = (Search){.linter = linter, .excused = rule->declared.allowed};
        FOR_EACH(Criterion *, criterion, rule->prefer)
            if (!is_off) search_expr(&search, (*criterion)->condition);
        ExprList options = options_of(linter->arena, rule);
        FOR_EACH(Expr *, option, options)
            if (!is_off) search_expr(&search, *option);
    }
}

void find_flawed_constants(const Linter *linter) {
    const Program *program = linter->program;
    FOR_EACH(ConstantFlaw, flaw, program->flaws)
        report_flaw(&(Search){.linter = linter, .excused = flaw->allowed}, flaw->step);
    FOR_EACH(Ruleset *, ruleset, program->rulesets) search_criteria(linter, *ruleset);
    FOR_EACH(Runnable, runnable, linter->runnables)
        search_block(&(Search){.linter = linter, .excused = runnable->excused}, runnable->body->block);
}
