// Makes a line from its values, and numbers what the runtime is told of lines.
#include "lower/code.h"

// ---- Values ----

uint64_t bits_in_line(const Expr *constant) {
    bool is_nan = type_is_float(constant->type) && constant->scalar.real != constant->scalar.real;
    return is_nan ? UINT64_C(0x7FF8000000000000) : constant->scalar.bits;
}

// There is no room for the values of a line inside another. Outside a criterion, having any is a fault.
static Value id_of_inner_line(Builder *b, Value line, Span span) {
    Arena *arena = b->arena;
    FieldList fields = line.type->record->fields;
    line = spill_if_costly(b, line, "inner");
    IrExpr *has_values = ir_compare(arena, ir_field(arena, line.expr, fields.items[LINE_SIGNATURE]), OP_NOT_EQUAL,
                                    ir_integer(arena, TYPE_U32, 0));
    IrExpr *id = ir_field(arena, line.expr, fields.items[LINE_ID]);
    Value chosen = derived_value(b, ir_select(arena, has_values, default_of(b, id->type).expr, id), &line, 1);
    if (b->in_criterion) return chosen;
    chosen = spill(b, chosen, "inner_id");
    const char *what = "this line has placeholders of its own, so it cannot be a value in another line";
    add_effect(b, CALL_RUNTIME(b, FAULT, position_of(b, span), ir_text(arena, what)));
    run_only_if(b, b->statements.count - 1, ir_both(arena, line.present, has_values));
    return chosen;
}

static IrExpr *as_bits(Builder *b, IrExpr *value) {
    if (!type_is_float(value->type)) return ir_convert(b->arena, value, basic_type(TYPE_U64));
    return CALL_RUNTIME(b, FLOAT_BITS, ir_convert(b->arena, value, basic_type(TYPE_F64)));
}

// `fields` has the first `count`.
static IrExpr *make_line(Arena *arena, const Type *type, IrExpr **fields, int count) {
    IrExprList all = {0};
    FOR_EACH(Field *, field, type->record->fields) {
        IrExpr *value = all.count < count ? fields[all.count] : ir_constant(arena, (*field)->type, NULL);
        PUSH(arena, all, value);
    }
    return ir_node(arena, IR_RECORD, type, all.count, all.items);
}

Value lower_line_literal(Builder *b, const Expr *expr) {
    int count = expr->operands.count;
    Value *values = lower_operands(b, expr->operands);
    bool can_fault = false;
    for (int i = 0; i < count; i++) can_fault |= type_is_line(values[i].type) && !b->in_criterion;
    // A fault calls the host, which may change what the other values come from.
    for (int i = 0; can_fault && i < count; i++)
        if (!values[i].is_stable && !type_is_line(values[i].type)) values[i] = spill(b, values[i], "value");
    IrExpr **fields = NEW_ARRAY(b->arena, IrExpr *, count);
    for (int i = 0; i < count; i++) {
        if (type_is_line(values[i].type)) values[i] = id_of_inner_line(b, values[i], expr->operands.items[i]->span);
        fields[i] = i < LINE_FIRST_VALUE ? values[i].expr : as_bits(b, values[i].expr);
    }
    return derived_value(b, make_line(b->arena, expr->type, fields, count), values, count);
}

Value line_with_id(Builder *b, const Type *type, Value id) {
    return derived_value(b, make_line(b->arena, type, &id.expr, 1), &id, 1);
}

bool is_plain_line(const Expr *expr) {
    return expr->is_constant && type_is_line(expr->type) && expr->operands.count == 1;
}

// ---- The table ----

void add_lines(Lowering *lowering) {
    Arena *arena = lowering->arena;
    Image *image = lowering->image;
    Map lists = {0}; // by their spelling: where each list of placeholders starts
    FOR_EACH(Line *, each, image->program->lines) {
        const Line *line = *each;
        if (line->is_for_tests && image->options.entry != ENTRY_TESTS) break;
        add_number(arena, &image->strings, line->id, line->id);
        Text spelling = {.arena = arena};
        FOR_EACH(const Placeholder, placeholder, line->placeholders) {
            text_format(&spelling, "%s %d ", placeholder->name, add_type(lowering, placeholder->type));
            FOR_EACH(Name, former, placeholder->was) text_format(&spelling, "was:%s ", former->text);
        }
        const char *key = intern(lowering->context, text_string(&spelling));
        int *first = map_get(&lists, key);
        if (!first) {
            first = map_entry(arena, &lists, key, sizeof *first);
            *first = image->placeholders.count;
            FOR_EACH(const Placeholder, placeholder, line->placeholders) PUSH(arena, image->placeholders, *placeholder);
        }
        PUSH(arena, image->lines, (LineImage){line, *first});
    }
}
