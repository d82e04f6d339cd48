// Checks what is particular to lists and to the tables of enums, and the functions that search any sequence.
#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/walk.h"

static const ExprNode *argument(const ExprNode *call, int index) { return call->arguments.items[index].value; }

static Expr *new_integer(Checker *checker, int value, Span span) {
    return new_literal(checker, basic_type(TYPE_I32), span, (Scalar){.bits = (uint64_t)value});
}

static Expr *new_builtin(Checker *checker, Builtin builtin, const Type *type, Span span, int count) {
    Expr *expr = new_expr(checker, EXPR_BUILTIN, type, span, count);
    expr->builtin = builtin;
    return expr;
}

// ---- Tables ----

Expr *check_table(Checker *checker, const ExprNode *node, const Type *hint) {
    int count = node->choices.count;
    const Type *index = hint && hint->kind != TYPE_ERROR ? hint->index : hint;
    Expr *table = new_expr(checker, EXPR_ARRAY, NULL, node->span, count);
    table->slots = NEW_ARRAY(checker->arena, int, count);
    ExprNode **values = NEW_ARRAY(checker->arena, ExprNode *, count);
    Map given = {0};
    for (int i = 0; i < count; i++) {
        const Expr *key = check_constant(checker, node->choices.items[i].condition, index, "a table's key");
        values[i] = node->choices.items[i].value;
        if (!is_error(key) && key->type->kind != TYPE_ENUM)
            key = reject(checker, key->span, "a table's keys are the values of an enum, but this is `%s`",
                         key->type->name);
        bool *is_given = is_error(key) ? NULL : map_entry_number(checker->arena, &given, key->scalar.bits, 1);
        if (is_given && *is_given) key = reject(checker, key->span, "`%s` is given twice", quote(checker, key->span));
        if (is_given) *is_given = true;
        table->slots[i] = (int)key->scalar.bits;
        index = key->type;
    }
    const Type *element = check_alike(checker, (Alike){.what = "the elements of a table",
                                                       .nodes = values,
                                                       .values = table->operands,
                                                       .hint = hint && hint->index ? hint->element : NULL,
                                                       .only_selects = true});
    table->type = table_type(checker, element, index, node->span);
    return table->type->kind == TYPE_ERROR ? error_expr(checker, node->span) : fold(checker->context, table);
}

const Enum *enum_named_by(Checker *checker, const ExprNode *node) {
    const Symbol *symbol = node->kind == NODE_NAME && !find_binding(checker, node->name.text)
                               ? find_symbol(checker, node->name.text)
                               : NULL;
    if (!symbol || symbol->kind != SYMBOL_ENUM) return NULL;
    return resolve_symbol(checker, node->name, SYMBOL_ENUM, "enum")->enumeration;
}

Expr *values_of_enum(Checker *checker, const Enum *enumeration, Span span) {
    const Type *type = array_type(checker, enumeration->type, enumeration->values.count, span);
    if (type->kind == TYPE_ERROR || !type->length) return error_expr(checker, span);
    Expr *values = new_expr(checker, EXPR_ARRAY, type, span, type->length);
    for (int i = 0; i < type->length; i++)
        values->operands.items[i] = new_literal(checker, enumeration->type, span, (Scalar){.bits = (uint64_t)i});
    return fold(checker->context, values);
}

// ---- Reading ----

static Expr *require_sequence(Checker *checker, Expr *value, const ExprNode *call) {
    if (is_error(value) || element_type(value->type)) return value;
    return reject(checker, value->span, "`%s` needs an array or a list, but this is `%s`", call->name.text,
                  value->type->name);
}

// The host may have stored any count, so it is kept in range wherever it is read.
static Expr *length_of_list(Checker *checker, Expr *list, Span span) {
    Expr *count = new_expr(checker, EXPR_FIELD, basic_type(TYPE_I32), span, 1);
    count->operands.items[0] = list;
    count->field = list->type->record->fields.items[LIST_COUNT];
    Expr *length = new_builtin(checker, BUILTIN_CLAMP, count->type, span, 3);
    length->operands.items[0] = fold(checker->context, count);
    length->operands.items[1] = new_integer(checker, 0, span);
    length->operands.items[2] = new_integer(checker, capacity_of(list->type), span);
    return fold(checker->context, length);
}

Expr *check_length(Checker *checker, const ExprNode *call, bool is_capacity) {
    const Enum *enumeration = is_capacity ? NULL : enum_named_by(checker, argument(call, 0));
    if (enumeration) return new_integer(checker, enumeration->values.count, call->span);
    Expr *ends = is_capacity ? NULL : check_ends(checker, argument(call, 0), TYPE_I32, call->span);
    if (ends) return ends;
    Expr *sequence = require_sequence(checker, check_value(checker, argument(call, 0), NULL), call);
    if (is_error(sequence)) return error_expr(checker, call->span);
    if (type_is_list(sequence->type) && !is_capacity) return length_of_list(checker, sequence, call->span);
    return new_integer(checker, capacity_of(sequence->type), call->span);
}

// The second is a sequence too, or for `index_of` an element. Whichever has a type of its own is checked first.
Expr *check_search(Checker *checker, const ExprNode *call, Builtin builtin) {
    bool overlaps = builtin == BUILTIN_OVERLAPS;
    Expr *search = new_builtin(checker, builtin, basic_type(TYPE_BOOL), call->span, 2);
    Expr **operands = search->operands.items;
    bool is_open = openness(checker, argument(call, 0)).level != OPEN_NOT;
    const Type *hint = NULL;
    for (int turn = 0; turn < 2; turn++) {
        int i = is_open && openness(checker, argument(call, 1)).level == OPEN_NOT ? 1 - turn : turn;
        operands[i] = check_value(checker, argument(call, i), hint);
        if (overlaps || !i) operands[i] = require_sequence(checker, operands[i], call);
        hint = is_error(operands[i]) || (i && !overlaps) ? operands[i]->type : element_type(operands[i]->type);
    }
    if (is_error(operands[0]) || is_error(operands[1])) return error_expr(checker, call->span);
    const Type *element = element_type(operands[0]->type);
    if (!require_comparable(checker, element, false, call->span)) return error_expr(checker, call->span);
    if (overlaps && element_type(operands[1]->type) != element)
        return reject(checker, operands[1]->span, "`overlaps` needs elements of one type, but these are `%s` and `%s`",
                      element->name, element_type(operands[1]->type)->name);
    if (overlaps) return fold(checker->context, search);
    operands[1] = key_of_value(checker, coerce(checker, operands[1], element, NULL));
    search->type = operands[0]->type->index ? operands[0]->type->index : basic_type(TYPE_I32);
    return is_error(operands[1]) ? operands[1] : search;
}

// ---- Changing ----

static Expr *check_changed_list(Checker *checker, const ExprNode *call) {
    const ExprNode *node = argument(call, 0);
    Expr *list = check_value(checker, node, NULL);
    if (is_error(list)) return list;
    if (!type_is_list(list->type)) {
        Expr *error =
            reject(checker, node->span, "`%s` needs a list, but this is `%s`", call->name.text, list->type->name);
        if (list->type->kind == TYPE_ARRAY && !list->type->index)
            advise(checker, "an array's length is fixed; a list is declared as `[%s; ..%d]`", list->type->element->name,
                   list->type->length);
        return error;
    }
    if (!require_assignable(checker, node, list)) return error_expr(checker, node->span);
    const Expr *root = root_of_place(list);
    if (root->kind == EXPR_LOCAL) root->local->changes_in_expressions = true;
    return list;
}

static Expr *check_list_position(Checker *checker, const ExprNode *node) {
    if (node->kind != NODE_ENUM_VALUE) return check_position(checker, node, NULL);
    Expr *error = reject(checker, node->span, "an index must be an integer, but this is an enum value");
    advise(checker, "`index_of(list, %s)` gives its index", quote(checker, node->span));
    return error;
}

Expr *check_list_change(Checker *checker, const ExprNode *call, Builtin builtin) {
    if (checker->constant_purpose) return reject_as_not_constant(checker, call->span);
    int count = call->arguments.count;
    Expr *list = check_changed_list(checker, call);
    const Type *element = is_error(list) ? list->type : element_type(list->type);
    Expr *change =
        new_builtin(checker, builtin, builtin == BUILTIN_POP ? element : basic_type(TYPE_VOID), call->span, count);
    change->operands.items[0] = list;
    bool is_sound = !is_error(list);
    for (int i = 1; i < count; i++) {
        bool is_index = i == 1 && builtin != BUILTIN_PUSH;
        change->operands.items[i] =
            is_index ? check_list_position(checker, argument(call, i)) : check_as(checker, argument(call, i), element);
        is_sound &= !is_error(change->operands.items[i]);
    }
    return is_sound ? change : error_expr(checker, call->span);
}
