// Checks expressions that hold, or choose among, several values of one type: arrays, `??`, `?:` and `pick`.
#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/observer/observer.h"

static const Type *check_options(Checker *checker, const char *what, ExprNode *const *nodes, ExprList values,
                                 const Type *hint) {
    return check_alike(checker,
                       (Alike){.what = what, .nodes = nodes, .values = values, .hint = hint, .only_selects = true});
}

static Expr *finish(Checker *checker, Expr *expr) {
    return expr->type->kind == TYPE_ERROR ? error_expr(checker, expr->span) : fold(checker->context, expr);
}

Expr *check_array(Checker *checker, const ExprNode *node, const Type *hint) {
    const ExprNode *key = unfinished_table_key(checker, node, hint);
    if (key) return check_as(checker, key, hint->index);
    int count = node->elements.count;
    if (count == 0 && hint && (type_is_list(hint) || hint->index || hint->kind == TYPE_ERROR))
        return default_value(checker->context, hint, node->span);
    if (count == 0)
        return reject(checker, node->span,
                      "an array needs at least one element; an empty list needs a type, as in `var l: [i32; ..8];`");
    Expr *expr = new_expr(checker, EXPR_ARRAY, NULL, node->span, count);
    // A hint that is no array goes to the innermost elements, so that all of `[[1, 2], [3, 4.5]]` are floats.
    const Type *element_hint = hint && element_type(hint) ? element_type(hint) : hint;
    const Type *element =
        check_options(checker, "the elements of an array", node->elements.items, expr->operands, element_hint);
    expr->type = array_type(checker, element, count, node->span);
    return finish(checker, expr);
}

Expr *check_fallback(Checker *checker, const ExprNode *node, const Type *hint) {
    Expr *expr = new_expr(checker, EXPR_FALLBACK, NULL, node->span, node->links.count + 1);
    ExprNode **nodes = NEW_ARRAY(checker->arena, ExprNode *, expr->operands.count);
    nodes[0] = node->operand;
    for (int i = 0; i < node->links.count; i++) nodes[i + 1] = node->links.items[i].operand;
    expr->type = check_options(checker, "both sides of `??`", nodes, expr->operands, hint);
    return finish(checker, expr);
}

Expr *check_conditional(Checker *checker, const ExprNode *node, const Type *hint) {
    int count = node->choices.count;
    Expr *expr = new_expr(checker, EXPR_CONDITIONAL, NULL, node->span, 2 * count + 1);
    ExprNode **nodes = NEW_ARRAY(checker->arena, ExprNode *, count + 1);
    ExprList values = {NEW_ARRAY(checker->arena, Expr *, count + 1), count + 1, count + 1};
    Expr **operand = expr->operands.items;
    for (int i = 0; i < count; i++, operand += 2) {
        Scope scope = open_scope(checker);
        *operand = check_condition(checker, node->choices.items[i].condition);
        nodes[i] = node->choices.items[i].value;
        // A value that may use the names which its condition binds cannot wait for its neighbours.
        bool is_plain = is_number_literal(nodes[i]) || nodes[i]->kind == NODE_ENUM_VALUE ||
                        nodes[i]->kind == NODE_NONE || find_untyped(checker, nodes[i]);
        if (checker->bindings.count > scope.binding_count && !is_plain)
            values.items[i] = check_value(checker, nodes[i], hint);
        close_scope(checker, scope);
    }
    nodes[count] = node->operand;
    expr->type = check_options(checker, "the results of `?:`", nodes, values, hint);
    for (int i = 0; i < count; i++) expr->operands.items[2 * i + 1] = values.items[i];
    LAST(expr->operands) = LAST(values);
    return finish(checker, expr);
}

static Pick *new_pick(Checker *checker, const ExprNode *node) {
    Owner *owner = &checker->owner;
    Pick *pick = NEW(checker->arena, Pick);
    *pick = (Pick){.mode = node->pick.mode,
                   .index = checker->program->picks.count,
                   .owner = owner->declared->name,
                   .ordinal = owner->pick_count++,
                   .rule = owner->rule,
                   .has_else = node->operand != NULL};
    if (owner->kind != OWNER_TEST) pick->declared = owner->block ? &owner->block->system->declared : owner->declared;
    if (pick->has_else && pick->mode == PICK_RANDOM) pick->mode = PICK_SHUFFLE; // one round: each entry once
    if (owner->ruleset) pick->owner = arena_format(checker->arena, "%s.%s", owner->ruleset->declared.name, pick->owner);
    PUSH(checker->arena, checker->program->picks, pick);
    return pick;
}

static void check_odds(Checker *checker, const ExprNode *node, Pick *pick) {
    int64_t total = 0;
    FOR_EACH(PickEntryNode, entry, node->pick.entries) {
        if (entry->odds && pick->mode == PICK_CYCLE)
            reject(checker, entry->odds->span, "`pick cycle` goes in order, so its entries have no `odds`");
        int odds = check_i32_constant(checker, entry->odds, "`odds`", 1, 1);
        PUSH(checker->arena, pick->odds, odds);
        total += odds;
    }
    if (total > INT32_MAX)
        report(checker->context, CODE_LIMIT, node->span, "the odds of a `pick` must add up to what fits `i32`");
}

// Adds its values to the operands. False after an error.
static bool check_per(Checker *checker, const PerNode *per, Expr *expr) {
    bool is_valid = true;
    FOR_EACH(const Name, name, per->names) {
        ExprNode *node = NEW(checker->arena, ExprNode);
        *node = (ExprNode){.kind = NODE_NAME, .span = name->span, .name = *name};
        Expr *value = check_value(checker, node, NULL);
        if (!is_error(value) && value->is_constant)
            value = reject(checker, name->span, "`per` needs a name whose value can change, but `%s` is a constant",
                           name->text);
        is_valid &= check_part(checker, per, name, value->type);
        if (!is_valid) continue;
        PUSH(checker->arena, expr->operands, value);
        PUSH(checker->arena, expr->pick->per, (PickPart){name->text, value});
    }
    return is_valid;
}

Expr *check_pick(Checker *checker, const ExprNode *node, const Type *hint) {
    if (checker->constant_purpose) return reject_as_not_constant(checker, node->span);
    int count = node->pick.entries.count;
    if (count == 0) return reject(checker, node->span, "a `pick` needs at least one entry");
    Pick *pick = new_pick(checker, node);
    check_odds(checker, node, pick);

    Expr *expr = new_expr(checker, EXPR_PICK, NULL, node->span, count + pick->has_else);
    ExprNode **nodes = NEW_ARRAY(checker->arena, ExprNode *, count + 1);
    for (int i = 0; i < count; i++) nodes[i] = node->pick.entries.items[i].value;
    nodes[count] = node->operand;
    expr->pick = pick;
    expr->type = check_options(checker, "the entries of a `pick`", nodes, expr->operands, hint);
    if (node->pick.per && !check_per(checker, node->pick.per, expr)) return error_expr(checker, node->span);
    return finish(checker, expr);
}
