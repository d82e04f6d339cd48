// `duplicate-rule`. Each rule is spelt as bytes that leave out names of locals, layout and the order of criteria, and
// the spellings are interned, so that equal rules meet in one look-up.
#include <stdlib.h>
#include <string.h>

#include "analysis/lint/parts.h"
#include "base/text.h"
#include "sema/constant_lists.h"
#include "sema/walk.h"

// An interned spelling.
typedef const char *Shape;
typedef LIST(Shape) ShapeList;

typedef struct {
    Arena *arena;
    Text bytes; // a stack: a part may be spelt on top of the whole that it is in
    Interner shapes;
    Map constants; // the shape of each constant record or array, by its operands, which all its uses share
    Map positions; // each local's number in its criterion or body
    int local_count;
    ShapeList when, prefer; // of the latest rule, in written order
    ShapeList sorted;
} Speller;

// Seven bits a byte, as most numbers are small.
static void spell(Speller *speller, uint64_t number) {
    char bytes[10];
    size_t length = 0;
    for (; number >= 0x80; number >>= 7) bytes[length++] = (char)(number | 0x80);
    bytes[length++] = (char)number;
    text_add_bytes(&speller->bytes, bytes, length);
}

static void spell_int(Speller *speller, int number) { spell(speller, (uint32_t)number); }
static void spell_pointer(Speller *speller, const void *pointer) { spell(speller, (uintptr_t)pointer); }

// Takes what was spelt since `start` off the stack.
static Shape finish_shape(Speller *speller, size_t start) {
    Text *bytes = &speller->bytes;
    Shape shape = interner_add(speller->arena, &speller->shapes, bytes->bytes + start, bytes->length - start);
    text_truncate(bytes, start);
    return shape;
}

// ---- Code ----

static void declare_local(Speller *speller, const Local *local) {
    spell_pointer(speller, local ? local->type : NULL);
    if (!local) return;
    int *position = NEW(speller->arena, int);
    *position = ++speller->local_count;
    map_put(speller->arena, &speller->positions, local, position);
}

// The ruleset's parameters are negative, and the rule's holder, which nothing here declares, is 0.
static int position_of_local(const Speller *speller, const Local *local) {
    if (local->kind == LOCAL_FACT) return -1 - local->index;
    const int *position = map_get(&speller->positions, local);
    return position ? *position : 0;
}

static void spell_terms(Speller *speller, const Filter *filter) {
    spell_int(speller, filter ? filter->terms.count : -1);
    if (!filter) return;
    FOR_EACH(const Term, term, filter->terms) {
        spell(speller, term->kind);
        spell_int(speller, term->components.count);
        FOR_EACH(Record *, component, term->components) spell_int(speller, (*component)->index);
    }
}

// What tells an expression from others of its kind, type and operands.
static void spell_particulars(Speller *speller, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_LITERAL:
        spell(speller, expr->type->kind == TYPE_STRING ? (uintptr_t)expr->scalar.text : expr->scalar.bits);
        break;
    case EXPR_LOCAL: spell_int(speller, position_of_local(speller, expr->local)); break;
    case EXPR_IN_CONSTANTS: spell_pointer(speller, expr->list->identity); break;
    case EXPR_FIELD: spell_int(speller, expr->field->index); break;
    case EXPR_ARITHMETIC:
        for (int i = 0; i + 1 < expr->operands.count; i++) {
            spell(speller, expr->links[i].op);
            spell_pointer(speller, expr->links[i].type);
        }
        break;
    case EXPR_PICK:
        spell(speller, expr->pick->mode);
        spell(speller, expr->pick->has_else);
        FOR_EACH(int, odds, expr->pick->odds) spell_int(speller, *odds);
        break;
    case EXPR_HAS:
    case EXPR_COUNT:
    case EXPR_FIRST:
        spell_terms(speller, expr->search.filter);
        declare_local(speller, expr->search.subject);
        break;
    case EXPR_CALL: spell_int(speller, expr->function->index); break;
    case EXPR_BUILTIN: spell(speller, expr->builtin); break;
    case EXPR_REMOVE: spell_int(speller, expr->component->index); break;
    case EXPR_MATCH:
    case EXPR_SCORE:
    case EXPR_ENABLE_RULE:
    case EXPR_RESET:
        spell_pointer(speller, expr->ruleset);
        spell_pointer(speller, expr->rule);
        break;
    case EXPR_ENABLE_SYSTEM: spell_int(speller, expr->system->index); break;
    case EXPR_CRITERION: spell_int(speller, expr->criterion->index); break;
    case EXPR_ROLL: spell(speller, expr->roll.salt); break; // two rolls differ, however they are written
    default: break;
    }
}

static void spell_value(Speller *speller, const Expr *expr);

static void spell_operands(Speller *speller, const Expr *expr) {
    for (int i = 0; i < expr->operands.count; i++) {
        spell_int(speller, expr->slots ? expr->slots[i] : 0);
        spell_value(speller, expr->operands.items[i]);
    }
}

static Shape shape_of_constant(Speller *speller, const Expr *constant) {
    Shape shape = map_get(&speller->constants, (const void *)constant->operands.items);
    if (shape) return shape;
    size_t start = speller->bytes.length;
    spell_operands(speller, constant);
    shape = finish_shape(speller, start);
    map_put(speller->arena, &speller->constants, (const void *)constant->operands.items, shape);
    return shape;
}

// `expr` may be NULL.
static void spell_value(Speller *speller, const Expr *expr) {
    spell_pointer(speller, expr ? expr->type : NULL);
    if (!expr) return;
    spell(speller, expr->kind);
    spell(speller, expr->op);
    spell(speller, expr->is_constant);
    spell_int(speller, expr->operands.count);
    spell_particulars(speller, expr);
    if (expr->is_constant && expr->operands.count)
        spell_pointer(speller, shape_of_constant(speller, expr));
    else
        spell_operands(speller, expr);
}

static void spell_block(Speller *speller, Block block) {
    spell_int(speller, block.count);
    FOR_EACH(Stmt *, item, block) {
        const Stmt *stmt = *item;
        spell(speller, stmt->kind);
        spell(speller, stmt->op);
        declare_local(speller, stmt->local);
        spell_value(speller, stmt->target);
        spell_value(speller, stmt->value);
        spell_value(speller, stmt->limit);
        spell_terms(speller, stmt->filter);
        spell_int(speller, stmt->branches.count);
        FOR_EACH(Branch, branch, stmt->branches) {
            declare_local(speller, branch->binding);
            spell_value(speller, branch->condition);
            spell_block(speller, branch->block);
        }
        spell_block(speller, stmt->block);
    }
}

// ---- Rules ----

static Shape shape_of_criterion(Speller *speller, const Criterion *criterion) {
    size_t start = speller->bytes.length;
    speller->local_count = 0;
    spell_int(speller, criterion->weight);
    spell_value(speller, criterion->condition);
    return finish_shape(speller, start);
}

static int by_address(const void *left, const void *right) {
    uintptr_t a = (uintptr_t) * (const Shape *)left;
    uintptr_t b = (uintptr_t) * (const Shape *)right;
    return (a > b) - (a < b);
}

// The first `known` of `shapes` are right already.
static void spell_criteria(Speller *speller, CriterionList criteria, ShapeList *shapes, int known) {
    shapes->count = known;
    for (int i = known; i < criteria.count; i++)
        PUSH(speller->arena, *shapes, shape_of_criterion(speller, criteria.items[i]));

    ShapeList *sorted = &speller->sorted;
    sorted->count = 0;
    FOR_EACH(Shape, shape, *shapes) PUSH(speller->arena, *sorted, *shape);
    if (sorted->count) qsort((void *)sorted->items, (size_t)sorted->count, sizeof *sorted->items, by_address);
    spell_int(speller, sorted->count);
    FOR_EACH(Shape, shape, *sorted) spell_pointer(speller, *shape);
}

static void spell_options(Speller *speller, const Rule *rule) {
    uint64_t cooldown = 0;
    memcpy(&cooldown, &rule->cooldown, sizeof cooldown);
    spell_int(speller, rule->priority);
    spell_int(speller, rule->odds);
    spell(speller, rule->is_once);
    spell(speller, rule->has_cooldown);
    spell(speller, cooldown);
    spell_int(speller, rule->once_per ? position_of_local(speller, rule->once_per) : 1);
    spell_int(speller, rule->cooldown_per ? position_of_local(speller, rule->cooldown_per) : 1);
    spell_terms(speller, rule->holder ? rule->holder->filter : NULL);
}

// Rules must come in source order.
static Shape shape_of_rule(Speller *speller, const Rule *rule) {
    spell_options(speller, rule);
    spell_criteria(speller, rule->when, &speller->when, count_shared_criteria(rule->ruleset, rule->id - 1));
    spell_criteria(speller, rule->prefer, &speller->prefer, 0);
    speller->local_count = 0;
    spell_block(speller, rule->body.block);
    return finish_shape(speller, 0);
}

void find_duplicate_rules(const Linter *linter, const Ruleset *ruleset) {
    Speller speller = {.arena = linter->arena, .bytes = {.arena = linter->arena}};
    Map first_by_shape = {0};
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
