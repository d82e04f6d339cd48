// Expressions that evaluate only what they need: `&&`, `||`, `??`, `?:` and `pick`. Where an operand needs statements,
// the choice becomes an `if`:
//
//     ready ? fire() : 0        let chosen
//                               if ready { chosen = fire() } else { chosen = 0 }
#include "lower/code.h"
#include "sema/walk.h"

enum { MOST_INLINE_OPTIONS = 4, MOST_NODES_IN_A_RUN = 40 };

// An operand with its statements put aside, since it may not be evaluated at all.
typedef struct {
    IrBlock statements;
    Value value;
} Lazy;

// An arm that gives a value.
typedef struct {
    IrArm arm;
    Value value;
} Option;
typedef LIST(Option) OptionList;

static Lazy lower_lazily(Builder *b, const Expr *expr) {
    int start = b->statements.count;
    Value value = lower_expr(b, expr);
    return (Lazy){take_statements(b, start), value};
}

static void add_option(Builder *b, OptionList *options, IrBlock before, IrExpr *test, Lazy result) {
    PUSH(b->arena, *options, (Option){{before, test, result.statements, b->span}, result.value});
}

static bool fits_inline(const Type *type, OptionList options) {
    if (type_is_compound(type) || type->kind == TYPE_VOID) return false;
    if (!options.items || options.count > MOST_INLINE_OPTIONS) return false;
    FOR_EACH(Option, option, options)
        if ((option != options.items && option->arm.before.count) || option->arm.body.count || option->value.present)
            return false;
    return true;
}

// The value of the first option whose test passes. The last has no test.
static Value choose(Builder *b, const Type *type, OptionList options) {
    if (options.count == 1) {
        add_statements(b, options.items[0].arm.body);
        return options.items[0].value;
    }
    if (fits_inline(type, options)) {
        add_statements(b, options.items[0].arm.before);
        IrExpr *chosen = LAST(options).value.expr;
        for (int i = options.count - 2; i >= 0; i--)
            chosen = ir_select(b->arena, options.items[i].arm.test, options.items[i].value.expr, chosen);
        return derived_value(b, chosen, &(Value){.is_stable = false}, 1);
    }

    Value chosen = type->kind == TYPE_VOID ? void_value(NULL) : declare(b, "chosen", type, NULL);
    FOR_EACH(Option, option, options)
        if (option->value.present && !chosen.present)
            chosen.present = declare(b, "present", basic_type(TYPE_BOOL), ir_integer(b->arena, TYPE_BOOL, true)).expr;
    IrArmList arms = {0};
    FOR_EACH(Option, option, options) {
        int start = b->statements.count;
        add_statements(b, option->arm.body);
        if (option->value.present) assign(b, chosen.present, option->value.present);
        if (chosen.expr) assign_if_present(b, chosen.expr, option->value);
        option->arm.body = take_statements(b, start);
        PUSH(b->arena, arms, option->arm);
    }
    add_if(b, arms);
    return chosen;
}

// Outside a criterion, a missing condition makes the whole missing.
static void add_condition(Builder *b, OptionList *options, Lazy condition, Lazy result) {
    if (condition.value.present) {
        Lazy missing = {.value = default_of(b, result.value.type)};
        missing.value.present = ir_integer(b->arena, TYPE_BOOL, false);
        add_option(b, options, condition.statements, ir_not(b->arena, condition.value.present), missing);
        condition.statements = (IrBlock){0};
    }
    add_option(b, options, condition.statements, condition.value.expr, result);
}

static Value logic_with_missing(Builder *b, const Expr *expr, Lazy *operands) {
    OptionList options = {0};
    Lazy decided = {.value = stable_value(ir_integer(b->arena, TYPE_BOOL, expr->kind == EXPR_OR))};
    for (int i = 0; i + 1 < expr->operands.count; i++) {
        if (expr->kind == EXPR_AND) operands[i].value.expr = ir_not(b->arena, operands[i].value.expr);
        add_condition(b, &options, operands[i], decided);
    }
    add_option(b, &options, (IrBlock){0}, NULL, operands[expr->operands.count - 1]);
    return choose(b, expr->type, options);
}

Value lower_logic(Builder *b, const Expr *expr) {
    Arena *arena = b->arena;
    int count = expr->operands.count;
    Lazy *operands = NEW_ARRAY(arena, Lazy, count);
    bool may_be_missing = false;
    for (int i = 0; i < count; i++) {
        operands[i] = lower_lazily(b, expr->operands.items[i]);
        operands[i].value = as_truth(b, operands[i].value);
        may_be_missing |= operands[i].value.present != NULL;
    }
    if (may_be_missing) return logic_with_missing(b, expr, operands);

    // Each run of operands that need no statements is one expression.
    Value result = {0};
    for (int i = 0; i < count;) {
        int start = b->statements.count;
        add_statements(b, operands[i].statements);
        IrExprList run = {0};
        int weight = 0;
        do {
            weight += operands[i].value.expr->weight;
            PUSH(arena, run, operands[i++].value.expr);
        } while (i < count && !operands[i].statements.count && weight < MOST_NODES_IN_A_RUN);
        IrKind kind = expr->kind == EXPR_AND ? IR_AND : IR_OR;
        IrExpr *joined = run.count == 1 ? run.items[0] : ir_node(arena, kind, expr->type, run.count, run.items);
        if (run.count == count) return derived_value(b, joined, &(Value){.is_stable = false}, 1);
        if (result.expr) {
            assign(b, result.expr, joined);
            run_only_if(b, start, kind == IR_AND ? result.expr : ir_not(arena, result.expr));
        } else {
            result = declare(b, "holds", expr->type, joined);
        }
    }
    return result;
}

Value lower_fallback(Builder *b, const Expr *expr) {
    OptionList options = {0};
    for (int i = 0;; i++) {
        Lazy operand = lower_lazily(b, expr->operands.items[i]);
        IrExpr *present = operand.value.present;
        if (present && i + 1 < expr->operands.count) {
            operand.value.present = NULL;
            add_option(b, &options, operand.statements, present, (Lazy){.value = operand.value});
            continue;
        }
        if (i == 0) {
            add_statements(b, operand.statements);
            return operand.value;
        }
        add_option(b, &options, (IrBlock){0}, NULL, operand);
        return choose(b, expr->type, options);
    }
}

Value lower_conditional(Builder *b, const Expr *expr) {
    OptionList options = {0};
    for (int i = 0; i + 1 < expr->operands.count; i += 2) {
        Lazy condition = lower_lazily(b, expr->operands.items[i]);
        condition.value = as_truth(b, condition.value);
        add_condition(b, &options, condition, lower_lazily(b, expr->operands.items[i + 1]));
    }
    add_option(b, &options, (IrBlock){0}, NULL, lower_lazily(b, LAST(expr->operands)));
    return choose(b, expr->type, options);
}

// ---- `pick` ----

static IrExpr *entry_in_table(Builder *b, IrExpr *draw, const ExprList *entries) {
    IrExpr *picked = ir_node(b->arena, IR_TABLE, entries->items[0]->type, 1, &draw);
    picked->entries = entries;
    return picked;
}

static Value pick_from_table(Builder *b, IrExpr *draw, const ExprList *entries) {
    FOR_EACH(Expr *, entry, *entries) add_strings(b->lowering, *entry);
    return declare(b, "picked", entries->items[0]->type, entry_in_table(b, draw, entries));
}

// Whether it is a constant that differs from its type's default only in scalars that are in no array.
static bool is_made_of_scalars(const Expr *constant) {
    if (!constant || !type_is_compound(constant->type)) return true;
    if (constant->type->kind == TYPE_ARRAY || type_is_list(constant->type)) return !constant->operands.count;
    if (type_is_line(constant->type) && constant->operands.count > 1) return false;
    FOR_EACH(Field *, field, constant->type->record->fields)
        if (!is_made_of_scalars((*field)->initial)) return false;
    FOR_EACH(Expr *, operand, constant->operands)
        if (!is_made_of_scalars(*operand)) return false;
    return true;
}

static bool are_same_scalar(const IrExpr *a, const IrExpr *b) {
    if (a->type->kind != TYPE_STRING || (a->scalar.text && b->scalar.text)) return a->scalar.bits == b->scalar.bits;
    return !(a->scalar.text && *a->scalar.text) && !(b->scalar.text && *b->scalar.text);
}

// `place` holds `initial`. Gives each scalar in it the value that it has in the constant of that number.
static void assign_columns(Builder *b, IrExpr *place, IrExpr *initial, IrExprList constants, IrExpr *number) {
    Arena *arena = b->arena;
    bool is_one = true;
    FOR_EACH(IrExpr *, constant, constants)
        is_one &= initial->kind == IR_SCALAR ? are_same_scalar(*constant, constants.items[0])
                                             : (*constant)->constant == initial->constant;
    if (is_one) {
        if (initial->kind == IR_SCALAR && constants.count && !are_same_scalar(initial, constants.items[0]))
            assign(b, place, constants.items[0]);
    } else if (initial->kind == IR_SCALAR) {
        ExprList *entries = NEW(arena, ExprList);
        FOR_EACH(IrExpr *, constant, constants) {
            Expr *entry = NEW(arena, Expr);
            *entry =
                (Expr){.kind = EXPR_LITERAL, .type = place->type, .is_constant = true, .scalar = (*constant)->scalar};
            if (place->type->kind == TYPE_STRING && !entry->scalar.text)
                entry->scalar.text = intern(b->lowering->context, "");
            PUSH(arena, *entries, entry);
        }
        assign(b, place, entry_in_table(b, number, entries));
    } else {
        FOR_EACH(Field *, field, place->type->record->fields) {
            IrExprList parts = {0};
            FOR_EACH(IrExpr *, constant, constants) PUSH(arena, parts, ir_field(arena, *constant, *field));
            assign_columns(b, ir_field(arena, place, *field), ir_field(arena, initial, *field), parts, number);
        }
    }
}

// Records are a table for each field in which they differ.
static Value pick_from_columns(Builder *b, IrExpr *entry, const Type *type, ExprList entries) {
    IrExprList constants = {0};
    FOR_EACH(Expr *, constant, entries) PUSH(b->arena, constants, lower_expr(b, *constant).expr);
    IrExpr *initial = default_of(b, type).expr;
    Value picked = declare(b, "picked", type, initial);
    assign_columns(b, picked.expr, initial, constants, entry);
    return picked;
}

static Value lower_entries(Builder *b, const Expr *expr, IrExpr *draw) {
    Arena *arena = b->arena;
    ExprList *entries = NEW(arena, ExprList);
    *entries = entries_of_pick(expr);
    bool are_data = true;
    ExprList *ids = NEW(arena, ExprList);
    FOR_EACH(Expr *, entry, *entries) {
        are_data &= (*entry)->is_constant && is_made_of_scalars(*entry);
        if (is_plain_line(*entry)) PUSH(arena, *ids, (*entry)->operands.items[LINE_ID]);
    }
    if (are_data && !type_is_compound(expr->type)) return pick_from_table(b, draw, entries);
    if (ids->count == entries->count) return line_with_id(b, expr->type, pick_from_table(b, draw, ids));
    IrExpr *entry = declare(b, "entry", draw->type, draw).expr;
    if (are_data) return pick_from_columns(b, entry, expr->type, *entries);
    OptionList options = {0};
    for (int i = 0; i < entries->count; i++) {
        IrExpr *test = ir_compare(arena, entry, OP_EQUAL, ir_integer(arena, TYPE_U32, i));
        add_option(b, &options, (IrBlock){0}, i + 1 < entries->count ? test : NULL, lower_lazily(b, entries->items[i]));
    }
    return choose(b, expr->type, options);
}

Value lower_pick(Builder *b, const Expr *expr) {
    Arena *arena = b->arena;
    IrExpr *pick = ir_id(arena, ID_PICK, expr->pick->index, NULL);
    int count = expr->pick->per.count;
    if (!count) return lower_entries(b, expr, CALL_RUNTIME(b, PICK, pick));

    const Value *parts =
        lower_operands(b, (ExprList){expr->operands.items + expr->operands.count - count, count, count});
    IrExpr *key[TN_MOST_PARTS];
    for (int i = 0; i < TN_MOST_PARTS; i++)
        key[i] = i < count ? ir_convert(arena, parts[i].expr, basic_type(TYPE_U64)) : ir_integer(arena, TYPE_U64, 0);
    int start = b->statements.count;
    IrExpr *draw = CALL_RUNTIME(b, PICK_PER, pick, key[0], key[1], key[2]);
    draw = declare(b, "drawn", draw->type, draw).expr;
    return_if_out_of_memory(b);
    Value picked = lower_entries(b, expr, draw);

    // Where a part is missing, so is the whole, and nothing is drawn.
    Lazy drawn = {take_statements(b, start), picked};
    OptionList options = {0};
    IrExpr *present = all_present(b, parts, count);
    if (present) {
        Lazy missing = {.value = default_of(b, expr->type)};
        missing.value.present = ir_integer(arena, TYPE_BOOL, false);
        add_option(b, &options, (IrBlock){0}, ir_not(arena, present), missing);
    }
    add_option(b, &options, (IrBlock){0}, NULL, drawn);
    return choose(b, expr->type, options);
}
