// `duplicate-rule`. Each rule is spelt as bytes that leave out names of locals, layout and the order of criteria, and
// the spellings are interned, so that equal rules meet in one look-up.
#include <string.h>

#include "analysis/lint/parts.h"
#include "sema/spelling.h"
#include "sema/walk.h"

// An interned spelling.
typedef const char *Shape;
typedef LIST(Shape) ShapeList;

typedef struct {
    Arena *arena;
    Speller code;
    Map positions; // each local's number in its criterion or body
    int local_count;
    ShapeList when, prefer; // of the latest rule, in written order
    ShapeList sorted;
} RuleSpeller;

// ---- Locals: they are known by the order of their declarations ----

static void declare_local(void *user, const Local *local) {
    RuleSpeller *speller = user;
    int *position = map_entry(speller->arena, &speller->positions, local, sizeof *position);
    *position = ++speller->local_count;
}

// The ruleset's parameters are negative, and the rule's holder, which nothing here declares, is 0.
static int position_of_local(const RuleSpeller *speller, const Local *local) {
    if (local->kind == LOCAL_FACT) return -1 - local->index;
    const int *position = map_get(&speller->positions, local);
    return position ? *position : 0;
}

static void spell_name(void *user, const Expr *expr) {
    RuleSpeller *speller = user;
    if (expr->kind == EXPR_LOCAL) spell_int(speller->code.bytes, position_of_local(speller, expr->local));
    if (expr->kind == EXPR_CRITERION) spell_int(speller->code.bytes, expr->criterion->index);
}

// ---- Rules ----

static Shape shape_of_criterion(RuleSpeller *speller, const Criterion *criterion) {
    size_t start = speller->code.bytes->length;
    speller->local_count = 0;
    spell_int(speller->code.bytes, criterion->weight);
    spell_expr(&speller->code, criterion->condition);
    return finish_spelling(&speller->code, start);
}

static int by_address(const void *left, const void *right) {
    uintptr_t a = (uintptr_t) * (const Shape *)left;
    uintptr_t b = (uintptr_t) * (const Shape *)right;
    return (a > b) - (a < b);
}

// The first `known` of `shapes` are right already.
static void spell_criteria(RuleSpeller *speller, CriterionList criteria, ShapeList *shapes, int known) {
    shapes->count = known;
    for (int i = known; i < criteria.count; i++)
        PUSH(speller->arena, *shapes, shape_of_criterion(speller, criteria.items[i]));

    ShapeList *sorted = &speller->sorted;
    sorted->count = 0;
    FOR_EACH(Shape, shape, *shapes) PUSH(speller->arena, *sorted, *shape);
    SORT(*sorted, by_address);
    spell_int(speller->code.bytes, sorted->count);
    FOR_EACH(Shape, shape, *sorted) spell_address(speller->code.bytes, *shape);
}

static void spell_option(RuleSpeller *speller, const Expr *option) {
    speller->local_count = 0;
    spell_expr(&speller->code, option);
}

static void spell_limit(RuleSpeller *speller, const Limit *limit) {
    uint64_t seconds = 0;
    memcpy(&seconds, &limit->seconds, sizeof seconds);
    spell_number(speller->code.bytes, limit->is_once);
    spell_number(speller->code.bytes, seconds);
    spell_option(speller, limit->computed);
    spell_int(speller->code.bytes, limit->per.count);
    FOR_EACH(Local *, part, limit->per) spell_int(speller->code.bytes, position_of_local(speller, *part));
}

static void spell_options(RuleSpeller *speller, const Rule *rule) {
    spell_int(speller->code.bytes, rule->priority);
    spell_int(speller->code.bytes, rule->odds);
    spell_int(speller->code.bytes, rule->limits.count);
    FOR_EACH(const Limit, limit, rule->limits) spell_limit(speller, limit);
    spell_filter(speller->code.bytes, rule->holder ? rule->holder->filter : NULL);
    spell_option(speller, rule->computed_odds);
    spell_option(speller, rule->utility);
    spell_option(speller, rule->title);
}

// Rules must come in source order.
static Shape shape_of_rule(RuleSpeller *speller, const Rule *rule) {
    spell_options(speller, rule);
    spell_criteria(speller, rule->when, &speller->when, count_shared_criteria(rule->ruleset, rule->id - 1));
    spell_criteria(speller, rule->prefer, &speller->prefer, 0);
    speller->local_count = 0;
    spell_block(&speller->code, rule->body.block);
    return finish_spelling(&speller->code, 0);
}

void find_duplicate_rules(const Linter *linter, const Ruleset *ruleset) {
    Text bytes = {.arena = linter->arena};
    Interner shapes = {0};
    Map constants = {0}, first_by_shape = {0};
    RuleSpeller speller = {.arena = linter->arena,
                           .code = {&bytes, &shapes, &constants, &speller, spell_name, declare_local}};
    FOR_EACH(Rule *, item, ruleset->rules) {
        const Rule *rule = *item;
        Shape shape = shape_of_rule(&speller, rule);
        const Rule *first = map_get(&first_by_shape, shape);
        if (!first) {
            map_put(linter->arena, &first_by_shape, shape, rule);
        } else if (rule_may_get(linter, rule, CODE_DUPLICATE_RULE)) {
            Diagnostic *warning = report(linter->context, CODE_DUPLICATE_RULE, rule->declared.span,
                                         "`%s` has the same criteria, options and body as `%s`", rule->declared.name,
                                         first->declared.name);
            add_note(linter->context, warning, first->declared.span,
                     "`%s` is here; to have it chosen more often, give it `odds`", first->declared.name);
        }
    }
}
