/* Adds instructions to a routine: jumps, and the moves between constants, slots and places. */
#include "translator.h"

enum { MOST_TREE_DEPTH = 1000, MOST_FRAME_BYTES = 1 << 27 };

bool tn_descend(tn_translator *t) {
    if (++t->depth >= MOST_TREE_DEPTH) tn_reject(t->r->l, "the pack has code that is nested too deep to interpret");
    return tn_is_sound(t->r);
}

/* ---- Operands ---- */

tn_operand tn_known(const tn_layout *type, uint64_t bits) {
    return (tn_operand){type, bits, 0, 0, TN_KNOWN, false, false, false};
}

tn_operand tn_no_operand(const tn_translator *t) { return tn_known(tn_basic_type(t->r, TN_KIND_VOID), 0); }

uint32_t tn_take_room(tn_translator *t, uint32_t size, uint32_t alignment) {
    uint32_t slack = tn_max_u32(alignment, sizeof(uint64_t)) - 1;
    uint32_t start = (t->top + slack) & ~slack;
    if ((uint64_t)start + size > MOST_FRAME_BYTES)
        tn_reject(t->r->l, "the pack has code that needs over 128 MiB for its values; split its longest expression");
    if (!tn_is_sound(t->r)) return 0;
    t->top = start + size;
    t->frame_size = tn_max_u32(t->frame_size, t->top);
    return start;
}

tn_operand tn_new_place(tn_translator *t, const tn_layout *type) {
    return (tn_operand){type, 0, 0, tn_take_room(t, type->room, type->alignment), TN_IN_PLACE, true, false, true};
}

tn_operand tn_place_at(const tn_layout *type, uint32_t slot) {
    return (tn_operand){type, 0, slot, 0, TN_IN_PLACE, false, false, false};
}

tn_operand tn_constant_place(tn_translator *t, const tn_layout *type, const void *value) {
    return tn_place_at(type, tn_in_slot(t, tn_known(tn_basic_type(t->r, TN_KIND_U64), tn_slot_for(value))));
}

tn_operand tn_default_of(tn_translator *t, const tn_layout *type) {
    return tn_is_scalar(type) || !type->room ? tn_known(type, 0) : tn_constant_place(t, type, type->initial);
}

/* ---- Instructions ---- */

/* There is always room for one more, which takes what is added after a failure. */
tn_instruction *tn_emit(tn_translator *t, tn_opcode opcode, uint32_t a, uint32_t b, uint32_t c) {
    bool has_room = tn_obtained(t->r->l, TN_RESERVE(t->r->l->live, t->code, 2));
    tn_instruction *instruction = &t->code.items[t->code.count];
    *instruction = (tn_instruction){(uint8_t)opcode, 0, 0, a, b, c};
    t->code.count += has_room;
    t->producer = 0;
    return instruction;
}

tn_operand tn_produce(tn_translator *t, const tn_layout *type, tn_instruction instruction) {
    instruction.a = tn_take_room(t, sizeof(uint64_t), 1);
    *tn_emit(t, TN_OP_MOVE, 0, 0, 0) = instruction;
    t->producer = t->code.count;
    return (tn_operand){type, 0, instruction.a, 0, TN_IN_SLOT, false, false, true};
}

void tn_jump(tn_translator *t, tn_jumps *jumps, tn_opcode opcode, bool truth, uint32_t b, uint32_t c) {
    tn_emit(t, opcode, *jumps, b, c)->x = truth;
    *jumps = t->code.count;
}

uint32_t tn_land(tn_translator *t, tn_jumps jumps) {
    while (jumps && tn_is_sound(t->r)) {
        tn_instruction *jump = &t->code.items[jumps - 1];
        uint32_t distance = t->code.count - (jumps - 1);
        jumps = jump->a;
        jump->a = distance;
    }
    t->producer = 0;
    return t->code.count;
}

/* ---- Moves ---- */

/* From 0 for one byte, to 3 for eight. */
static unsigned width_of(const tn_layout *type) { return (unsigned)tn_lowest_bit(type->room | 8); }

static tn_instruction fetch(tn_translator *t, tn_operand value) {
    tn_insist(t->r, tn_is_scalar(value.type));
    if (value.form == TN_KNOWN)
        return TN_INSTRUCTION(TN_OP_CONSTANT, 0, 0, (uint32_t)value.bits, (uint32_t)(value.bits >> 32));
    if (value.form == TN_IN_SLOT) return TN_INSTRUCTION(TN_OP_MOVE, 0, 0, value.slot, 0);
    bool extends_sign = tn_is_signed(value.type->type.kind) && value.type->room < 8;
    unsigned first = extends_sign ? TN_OP_LOAD_I8 : TN_OP_LOAD_8;
    return TN_INSTRUCTION(first + width_of(value.type), 0, 0, value.slot, value.offset);
}

uint32_t tn_in_slot(tn_translator *t, tn_operand value) {
    return value.form == TN_IN_SLOT ? value.slot : tn_produce(t, value.type, fetch(t, value)).slot;
}

void tn_move(tn_translator *t, uint32_t slot, tn_operand value) {
    if (value.form == TN_IN_SLOT && value.is_fresh && t->producer && t->code.items[t->producer - 1].a == value.slot) {
        t->code.items[t->producer - 1].a = slot;
        t->producer = 0;
    } else if (value.form != TN_IN_SLOT || value.slot != slot) {
        tn_instruction instruction = fetch(t, value);
        tn_emit(t, (tn_opcode)instruction.opcode, slot, instruction.b, instruction.c);
    }
}

tn_operand tn_address_of(tn_translator *t, tn_operand place) {
    const tn_layout *type = tn_basic_type(t->r, TN_KIND_U64);
    tn_insist(t->r, place.form == TN_IN_PLACE);
    if (place.offset) return tn_produce(t, type, TN_INSTRUCTION(TN_OP_OFFSET, 0, 0, place.slot, place.offset));
    return (tn_operand){type, 0, place.slot, 0, TN_IN_SLOT, false, false, false};
}

void tn_assign(tn_translator *t, tn_operand to, tn_operand value) {
    if (!tn_insist(t->r, to.is_writable && to.type == value.type)) return;
    if (to.form == TN_IN_SLOT) {
        tn_move(t, to.slot, value);
    } else if (tn_is_scalar(to.type)) {
        tn_emit(t, (tn_opcode)(TN_OP_STORE_8 + width_of(to.type)), tn_in_slot(t, value), to.slot, to.offset);
    } else if (to.type->type.size) {
        uint32_t from = tn_address_of(t, value).slot;
        tn_emit(t, TN_OP_COPY, tn_address_of(t, to).slot, from, to.type->room);
    }
}
