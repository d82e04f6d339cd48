// Values as text, for `print`, for a failed `expect`, and for explanations.
#include "lower/code.h"

void write_text(Builder *b, const char *text) { add_effect(b, CALL_RUNTIME(b, WRITE, ir_text(b->arena, text))); }

// The runtime goes by the value's tn_type.
static IrExpr *write_by_type(Builder *b, IrExpr *value) {
    const Type *type = value->type;
    bool is_place = type_is_compound(type) || value->kind == IR_VARIABLE || value->kind == IR_FIELD;
    if (!is_place) value = declare(b, "shown", type, value).expr;
    IrExpr *id = ir_id(b->arena, ID_TYPE, add_type(b->lowering, type), type->name);
    return CALL_RUNTIME(b, WRITE_VALUE, id, ir_address(b->arena, value));
}

void write_value(Builder *b, IrExpr *value, bool quotes_strings) {
    const Type *type = value->type;
    Intrinsic writer = INTRINSIC_WRITE_ENTITY;
    if (type_is_line(type) && !quotes_strings) {
        add_effect(b, CALL_RUNTIME(b, WRITE_LINE, ir_address(b->arena, value)));
        return;
    }
    switch (type->kind) {
    case TYPE_ERROR:
    case TYPE_VOID: return;
    case TYPE_BOOL:
    case TYPE_POINTER:
    case TYPE_ENUM:
    case TYPE_RECORD:
    case TYPE_ARRAY: add_effect(b, write_by_type(b, value)); return;
    case ANY_INTEGER_TYPE:
        writer = type_is_signed(type) ? INTRINSIC_WRITE_SIGNED : INTRINSIC_WRITE_UNSIGNED;
        value = ir_convert(b->arena, value, basic_type(type_is_signed(type) ? TYPE_I64 : TYPE_U64));
        break;
    case TYPE_F32: writer = INTRINSIC_WRITE_F32; break;
    case TYPE_F64: writer = INTRINSIC_WRITE_F64; break;
    case TYPE_STRING: writer = quotes_strings ? INTRINSIC_WRITE_QUOTED : INTRINSIC_WRITE_STRING; break;
    case TYPE_ENTITY: break;
    }
    add_effect(b, ir_intrinsic(b->arena, writer, 1, &value));
}
