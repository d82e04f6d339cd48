/* Expressions that give a value or a place. */
#include "translator.h"

/* ---- Places ---- */

static tn_operand writable_at(const tn_layout *type, tn_operand address) {
    tn_operand place = tn_place_at(type, address.slot);
    place.is_writable = true;
    return place;
}

static tn_operand blank(tn_translator *t) {
    const tn_layout *type = tn_read_type(t->r);
    tn_operand place = tn_new_place(t, type);
    if (tn_insist(t->r, type->room)) tn_emit(t, TN_OP_CLEAR, 0, place.offset, type->room);
    return place;
}

static tn_operand singleton(tn_translator *t) {
    uint32_t number = tn_read_below(t->r, t->r->module->singleton_count);
    if (!tn_is_sound(t->r)) return tn_no_operand(t);
    const tn_layout *type = tn_layout_of(t->r->singletons[number].type);
    return writable_at(type, tn_produce(t, type, TN_INSTRUCTION(TN_OP_SINGLETON, 0, 0, 0, number)));
}

static tn_operand component(tn_translator *t) {
    uint32_t number = tn_read_below(t->r, t->r->module->component_count);
    uint32_t entity = tn_in_slot(t, tn_translate_typed(t, tn_basic_type(t->r, TN_KIND_ENTITY)));
    if (!tn_insist(t->r, t->r->components[number].size)) return tn_no_operand(t);
    const tn_layout *type = tn_layout_of(t->r->components[number].type);
    return writable_at(type, tn_produce(t, type, TN_INSTRUCTION(TN_OP_COMPONENT, 0, 0, entity, number)));
}

static tn_operand part_of(tn_operand whole, const tn_type *type, uint32_t offset) {
    whole.type = tn_layout_of(type);
    whole.offset += offset;
    return whole;
}

static tn_operand field(tn_translator *t) {
    uint64_t place = tn_read_number(t->r);
    tn_operand record = tn_translate_target(t);
    const tn_type *type = &record.type->type;
    if (!tn_insist(t->r, tn_has_fields(record.type) && place < type->count)) return tn_no_operand(t);
    return part_of(record, type->members[place].type, type->members[place].offset);
}

static tn_operand element(tn_translator *t) {
    tn_operand array = tn_translate_target(t);
    tn_operand index = tn_translate_value(t);
    const tn_type *type = &array.type->type;
    if (!tn_insist(t->r, type->kind == TN_KIND_ARRAY && tn_is_integer(index.type->type.kind))) return tn_no_operand(t);
    uint32_t size = tn_layout_of(type->element)->room;
    if (index.form == TN_KNOWN && index.bits < type->count)
        return part_of(array, type->element, (uint32_t)index.bits * size);
    array.slot = tn_produce(t, array.type, TN_INSTRUCTION(TN_OP_ELEMENT, 0, 0, array.slot, tn_in_slot(t, index))).slot;
    array.is_fresh = false;
    tn_emit(t, TN_OP_ELEMENT, size, type->count, 0);
    return part_of(array, type->element, 0);
}

static tn_operand assignment(tn_translator *t) {
    tn_operand place = tn_translate_target(t);
    tn_assign(t, place, tn_translate_value(t));
    place.is_fresh = false;
    return place;
}

static tn_operand record(tn_translator *t) {
    tn_operand whole = tn_new_place(t, tn_read_type(t->r));
    const tn_type *type = &whole.type->type;
    tn_insist(t->r, type->kind == TN_KIND_RECORD || tn_has_fields(whole.type));
    for (uint32_t i = 0; i < type->count && tn_is_sound(t->r); i++) {
        uint32_t top = t->top;
        tn_assign(t, part_of(whole, type->members[i].type, type->members[i].offset), tn_translate_value(t));
        t->top = top;
    }
    return whole;
}

/* Of records or arrays, it chooses a place. */
static tn_operand selection(tn_translator *t) {
    tn_jumps otherwise = 0;
    tn_jumps done = 0;
    tn_translate_test(t, false, &otherwise);
    uint32_t slot = tn_take_room(t, sizeof(uint64_t), 1);
    tn_operand then = tn_translate_value(t);
    bool is_scalar = tn_is_scalar(then.type);
    tn_move(t, slot, is_scalar ? then : tn_address_of(t, then));
    tn_jump(t, &done, TN_OP_JUMP, true, 0, 0);
    tn_land(t, otherwise);
    tn_operand other = tn_translate_typed(t, then.type);
    tn_move(t, slot, is_scalar ? other : tn_address_of(t, other));
    tn_land(t, done);
    tn_operand chosen = tn_place_at(then.type, slot);
    if (is_scalar) chosen.form = TN_IN_SLOT;
    return chosen;
}

/* ---- Arithmetic ---- */

static bool suits(tn_operation operation, tn_kind kind) {
    if (operation == TN_ATAN2 || operation == TN_POW || operation >= TN_FLOOR) return tn_is_float(kind);
    if ((operation >= TN_BIT_AND && operation <= TN_SHIFT_RIGHT) || operation == TN_COMPLEMENT)
        return tn_is_integer(kind);
    return tn_is_integer(kind) || tn_is_float(kind);
}

static tn_opcode opcode_for(tn_operation operation, tn_kind kind) {
    unsigned place = operation;
    if (operation == TN_BIT_AND) return TN_OP_AND;
    if (tn_is_float(kind) && operation <= TN_DIVIDE)
        return (tn_opcode)((kind == TN_KIND_F32 ? TN_OP_ADD_F32 : TN_OP_ADD_F64) + place);
    if (operation > TN_MULTIPLY) return TN_OP_COMPUTE;
    if (kind == TN_KIND_I32) return (tn_opcode)(TN_OP_ADD_I32 + place);
    return kind == TN_KIND_I64 || kind == TN_KIND_U64 ? (tn_opcode)(TN_OP_ADD_64 + place) : TN_OP_COMPUTE;
}

static tn_operand arithmetic(tn_translator *t) {
    tn_operation operation = (tn_operation)tn_read_below(t->r, TN_OPERATION_COUNT);
    tn_operand left = tn_translate_value(t);
    tn_kind kind = left.type->type.kind;
    bool is_shift = operation == TN_SHIFT_LEFT || operation == TN_SHIFT_RIGHT;
    tn_operand right = left;
    if (operation < TN_NEGATE) right = tn_translate_typed(t, is_shift ? tn_basic_type(t->r, TN_KIND_U64) : left.type);
    if (!tn_insist(t->r, suits(operation, kind))) return tn_no_operand(t);

    tn_opcode opcode = opcode_for(operation, kind);
    uint32_t b = tn_in_slot(t, left);
    uint64_t added = operation == TN_ADD ? right.bits : 0 - right.bits;
    if (right.form == TN_KNOWN && operation <= TN_SUBTRACT && opcode < TN_OP_ADD_F32 &&
        added == tn_wrap(TN_KIND_I32, added))
        return tn_produce(
            t, left.type,
            TN_INSTRUCTION(kind == TN_KIND_I32 ? TN_OP_OFFSET_I32 : TN_OP_OFFSET, 0, 0, b, (uint32_t)added));
    uint32_t c = operation < TN_NEGATE ? tn_in_slot(t, right) : b;
    return tn_produce(t, left.type, TN_INSTRUCTION(opcode, operation, kind, b, c));
}

/* Nothing becomes a pointer, an entity or a string. */
static tn_operand conversion(tn_translator *t) {
    const tn_layout *type = tn_read_type(t->r);
    tn_operand value = tn_translate_value(t);
    tn_kind from = value.type->type.kind;
    tn_kind to = type->type.kind;
    bool is_whole = from == TN_KIND_BOOL || from == TN_KIND_ENUM || from == TN_KIND_ENTITY || from == TN_KIND_STRING ||
                    tn_is_integer(from);
    bool is_allowed =
        to == TN_KIND_ENUM ? is_whole : (tn_is_integer(to) || tn_is_float(to)) && (is_whole || tn_is_float(from));
    if (!tn_insist(t->r, is_allowed)) return tn_no_operand(t);
    uint32_t slot = tn_in_slot(t, value);
    bool widens = type->room > value.type->room && (tn_is_signed(to) || !tn_is_signed(from));
    if (!is_whole || !tn_is_integer(to) || !(widens || type->room == 8))
        return tn_produce(t, type, TN_INSTRUCTION(TN_OP_CONVERT, from, to, slot, type->type.count));
    return (tn_operand){type, 0, slot, 0, TN_IN_SLOT, false, false, value.form != TN_IN_SLOT || value.is_fresh};
}

static tn_operand truth(tn_translator *t, uint32_t tag) {
    const tn_layout *type = tn_basic_type(t->r, TN_KIND_BOOL);
    tn_operand result = tn_produce(t, type, TN_INSTRUCTION(TN_OP_CONSTANT, 0, 0, 0, 0));
    tn_jumps fails = 0;
    tn_translate_tagged_test(t, tag, false, &fails);
    tn_move(t, result.slot, tn_known(type, true));
    tn_land(t, fails);
    return result;
}

/* ---- Any expression ---- */

uint32_t tn_read_tag(tn_translator *t) {
    uint32_t tag = tn_read_below(t->r, TN_EXPRESSION_TAG_COUNT);
    if (tag != TN_IS_SERVICE) return tag;
    return TN_EXPRESSION_TAG_COUNT + tn_read_below(t->r, TN_SERVICE_COUNT);
}

static tn_operand translate_node(tn_translator *t, uint32_t tag) {
    tn_reader *r = t->r;
    switch (tag) {
    case TN_IS_SCALAR: {
        const tn_layout *type = tn_read_type(r);
        return tn_known(type, tn_read_scalar(r, type));
    }
    case TN_IS_CONSTANT: {
        const tn_constant *constant = TN_READ_ITEM(r, r->constants, r->constant_count);
        return constant && tn_insist(r, constant->type->room) ? tn_constant_place(t, constant->type, constant->value)
                                                              : tn_no_operand(t);
    }
    case TN_IS_DEFAULT: return tn_default_of(t, tn_read_type(r));
    case TN_IS_BLANK: return blank(t);
    case TN_IS_VARIABLE: {
        const tn_operand *variable = TN_READ_ITEM(r, t->variables.items, t->variables.count);
        return variable ? *variable : tn_no_operand(t);
    }
    case TN_IS_SINGLETON: return singleton(t);
    case TN_IS_COMPONENT: return component(t);
    case TN_IS_FIELD: return field(t);
    case TN_IS_ELEMENT: return element(t);
    case TN_IS_ASSIGNMENT: return assignment(t);
    case TN_IS_RECORD: return record(t);
    case TN_IS_OPERATION: return arithmetic(t);
    case TN_IS_CONVERSION: return conversion(t);
    case TN_IS_SELECTION: return selection(t);
    case TN_IS_NOW: return tn_produce(t, tn_basic_type(r, TN_KIND_F64), TN_INSTRUCTION(TN_OP_NOW, 0, 0, 0, 0));
    case TN_IS_DT: return tn_produce(t, tn_basic_type(r, TN_KIND_F32), TN_INSTRUCTION(TN_OP_DT, 0, 0, 0, 0));
    case TN_IS_CALL: return tn_translate_call(t);
    case TN_IS_HOST_CALL: return tn_translate_host_call(t);
    default:
        return tn_is_test(tag) ? truth(t, tag) : tn_translate_service(t, (tn_service)(tag - TN_EXPRESSION_TAG_COUNT));
    }
}

tn_operand tn_translate_tagged(tn_translator *t, uint32_t tag) {
    tn_operand operand = tn_descend(t) ? translate_node(t, tag) : tn_no_operand(t);
    tn_ascend(t);
    return tn_is_sound(t->r) ? operand : tn_no_operand(t);
}

tn_operand tn_translate_target(tn_translator *t) { return tn_translate_tagged(t, tn_read_tag(t)); }

tn_operand tn_translate_value(tn_translator *t) {
    tn_operand value = tn_translate_target(t);
    return tn_insist(t->r, value.type->room && !value.is_write_only) ? value : tn_no_operand(t);
}

tn_operand tn_translate_typed(tn_translator *t, const tn_layout *type) {
    tn_operand value = tn_translate_value(t);
    return tn_insist(t->r, value.type == type) ? value : tn_no_operand(t);
}
