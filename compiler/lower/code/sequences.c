// Arrays, tables and lists alike, and the calls that change a list:
//
//     push(l, x)        let length = clamp(l.count, 0, 4)
//                       if length == 4 { fault(...) } else { l.items[length] = x; l.count = length + 1 }
#include "lower/code.h"

static IrExpr *integer(Builder *b, int value) { return ir_integer(b->arena, TYPE_I32, value); }

static IrExpr *offset_by(Builder *b, IrExpr *number, Operator op) {
    IrExpr *node = ir_node(b->arena, IR_BINARY, number->type, OPERANDS(number, integer(b, 1)));
    node->op = op;
    return node;
}

static IrExpr *part_of_list(Builder *b, IrExpr *list, int field) {
    return ir_field(b->arena, list, list->type->record->fields.items[field]);
}

IrExpr *length_of(Builder *b, IrExpr *sequence) {
    IrExpr *capacity = integer(b, capacity_of(sequence->type));
    if (!type_is_list(sequence->type)) return capacity;
    IrExpr *count = part_of_list(b, sequence, LIST_COUNT);
    if (count->kind == IR_SCALAR) return count;
    IrExpr *length = ir_node(b->arena, IR_BUILTIN, capacity->type, OPERANDS(count, integer(b, 0), capacity));
    length->builtin = BUILTIN_CLAMP;
    return length;
}

IrExpr *element_at(Builder *b, IrExpr *sequence, IrExpr *index) {
    if (index->type->kind == TYPE_ENUM) index = ir_convert(b->arena, index, basic_type(TYPE_U32));
    return ir_element(b->arena, type_is_list(sequence->type) ? part_of_list(b, sequence, LIST_ITEMS) : sequence, index);
}

IrStmt *begin_index_loop(Builder *b, IrExpr *sequence) {
    IrExpr *length = length_of(b, sequence);
    if (length->kind != IR_SCALAR) length = declare(b, "length", length->type, length).expr;
    return begin_range(b, "i", integer(b, 0), OP_LESS, length);
}

Value convert_to_list(Builder *b, Value sequence, const Type *type) {
    Value list = declare(b, "list", type, default_of(b, type).expr);
    int start = b->statements.count;
    IrStmt *loop = begin_index_loop(b, sequence.expr);
    IrExpr *index = ir_variable(b->arena, loop->variable);
    assign(b, element_at(b, list.expr, index), element_at(b, sequence.expr, index));
    loop->body = take_statements(b, b->statements.count - 1);
    assign(b, part_of_list(b, list.expr, LIST_COUNT), loop->limit);
    run_only_if(b, start, sequence.present);
    list.present = sequence.present;
    return list;
}

// ---- Searching ----

static IrExpr *compared_part(Builder *b, IrExpr *element) {
    return element->type->record ? ir_field(b->arena, element, element->type->record->key) : element;
}

// Sets `place` to the index of the first element that has the key, if one has.
static void find(Builder *b, IrExpr *place, IrExpr *sequence, IrExpr *key) {
    IrStmt *loop = begin_index_loop(b, sequence);
    int start = b->statements.count;
    IrExpr *index = ir_variable(b->arena, loop->variable);
    assign(b, place, index);
    add_statement(b, IR_BREAK);
    run_only_if(b, start, ir_compare(b->arena, compared_part(b, element_at(b, sequence, index)), OP_EQUAL, key));
    loop->body = take_statements(b, start);
}

static IrExpr *was_found(Builder *b, IrExpr *place) {
    return ir_compare(b->arena, place, OP_GREATER_EQUAL, integer(b, 0));
}

Value search_sequence(Builder *b, Value sequence, Value key, IrExpr **place) {
    IrExpr *present = ir_both(b->arena, sequence.present, key.present);
    IrExpr *found = declare(b, "place", basic_type(TYPE_I32), integer(b, -1)).expr;
    int start = b->statements.count;
    find(b, found, sequence.expr, key.expr);
    run_only_if(b, start, present);
    if (place) *place = found;
    return (Value){basic_type(TYPE_BOOL), was_found(b, found), present, true};
}

Value lower_index_of(Builder *b, const Expr *expr) {
    const Value *operands = lower_operands(b, expr->operands);
    IrExpr *place = NULL;
    Value found = search_sequence(b, operands[0], spill_if_costly(b, operands[1], "value"), &place);
    return (Value){expr->type, ir_convert(b->arena, place, expr->type), found.expr, true};
}

Value lower_overlaps(Builder *b, const Expr *expr) {
    const Value *operands = lower_operands(b, expr->operands);
    IrExpr *present = all_present(b, operands, 2);
    IrExpr *found = declare(b, "place", basic_type(TYPE_I32), integer(b, -1)).expr;
    int start = b->statements.count;
    IrStmt *loop = begin_index_loop(b, operands[0].expr);
    int body = b->statements.count;
    find(b, found, operands[1].expr,
         compared_part(b, element_at(b, operands[0].expr, ir_variable(b->arena, loop->variable))));
    add_statement(b, IR_BREAK);
    run_only_if(b, b->statements.count - 1, was_found(b, found));
    loop->body = take_statements(b, body);
    run_only_if(b, start, present);
    return (Value){expr->type, was_found(b, found), present, true};
}

// ---- Changing ----

// Moves the elements from `first` on up by one, the last first; or those after it down.
static void shift(Builder *b, IrExpr *list, IrExpr *first, IrExpr *length, bool is_up) {
    IrExpr *at = declare(b, "i", first->type, is_up ? length : first).expr;
    IrExpr *next = offset_by(b, at, is_up ? OP_SUBTRACT : OP_ADD);
    int start = b->statements.count;
    assign(b, element_at(b, list, at), element_at(b, list, next));
    assign(b, at, next);
    add_while(b, (IrBlock){0},
              is_up ? ir_compare(b->arena, at, OP_GREATER, first) : ir_compare(b->arena, next, OP_LESS, length),
              take_statements(b, start));
}

// The test that must pass for the change to be made. It faults where it says no.
static IrExpr *may_change(Builder *b, const Expr *expr, IrExpr *length, IrExpr *index) {
    Arena *arena = b->arena;
    if (expr->builtin == BUILTIN_CLEAR) return NULL;
    if (expr->builtin == BUILTIN_POP) return ir_compare(arena, length, OP_GREATER, integer(b, 0));
    if (expr->builtin == BUILTIN_REMOVE_AT) return fault_unless_below(b, index, length, expr->span);
    int capacity = capacity_of(expr->operands.items[0]->type);
    IrExpr *has_room = ir_compare(arena, length, OP_LESS, integer(b, capacity));
    const char *what = arena_format(arena, "the list is full: it holds %d", capacity);
    add_effect(b, CALL_RUNTIME(b, FAULT, position_of(b, expr->span), ir_text(arena, what)));
    run_only_if(b, b->statements.count - 1, ir_not(arena, has_room));
    return index ? ir_both(arena, has_room, fault_unless_below(b, index, offset_by(b, length, OP_ADD), expr->span))
                 : has_room;
}

Value lower_list_change(Builder *b, const Expr *expr) {
    Builtin builtin = expr->builtin;
    Place place = lower_place(b, expr->operands.items[0]);
    IrExpr *index = NULL;
    IrExpr *item = NULL;
    for (int i = 1; i < expr->operands.count; i++) {
        bool is_index = i == 1 && builtin != BUILTIN_PUSH;
        *(is_index ? &index : &item) =
            spill(b, lower_required(b, expr->operands.items[i]), is_index ? "index" : "item").expr;
    }
    Value result = void_value(NULL);
    if (builtin == BUILTIN_POP) {
        result = declare(b, "popped", expr->type, NULL);
        result.present = declare(b, "present", basic_type(TYPE_BOOL), ir_integer(b->arena, TYPE_BOOL, false)).expr;
    }
    IrExpr *list = require_present(b, place.value, expr->operands.items[0]->span).expr;

    int start = b->statements.count;
    IrExpr *length = declare(b, "length", basic_type(TYPE_I32), length_of(b, list)).expr;
    IrExpr *is_possible = may_change(b, expr, length, index);
    int change = b->statements.count;
    IrExpr *first = index ? ir_convert(b->arena, index, length->type) : length;
    // In a list of one the loop would never run, but a C compiler may warn of its index.
    if (index && capacity_of(list->type) > 1) shift(b, list, first, length, item != NULL);
    if (item) assign(b, element_at(b, list, first), item);
    IrExpr *count = builtin == BUILTIN_CLEAR ? integer(b, 0) : offset_by(b, length, item ? OP_ADD : OP_SUBTRACT);
    if (builtin == BUILTIN_POP) {
        assign(b, result.expr, element_at(b, list, count));
        assign(b, result.present, ir_integer(b->arena, TYPE_BOOL, true));
    }
    assign(b, part_of_list(b, list, LIST_COUNT), count);
    finish_write(b, place, change, is_possible);
    run_only_if(b, start, place.in_range);
    return result;
}
