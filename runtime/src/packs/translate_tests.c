/* Expressions that decide a jump. */
#include "translator.h"

#define SERVICE(id) (TN_EXPRESSION_TAG_COUNT + TN_SERVE_##id)

/* Some services are asked so often that they have instructions. */
bool tn_is_test(uint32_t tag) {
    return (tag >= TN_IS_NOT && tag < TN_EXPRESSION_TAG_COUNT) || tag == SERVICE(IS_ALIVE) || tag == SERVICE(HALTED) ||
           tag == SERVICE(OUT_OF_MEMORY) || tag == SERVICE(NEST) || tag == SERVICE(SYSTEM_IS_ON);
}

/* ---- Comparisons ---- */

static void compare_floats(tn_translator *t, tn_comparison comparison, tn_operand left, tn_operand right, bool truth,
                           tn_jumps *jumps) {
    unsigned first = left.type->type.kind == TN_KIND_F32 ? TN_OP_IF_EQUAL_F32 : TN_OP_IF_EQUAL_F64;
    unsigned place = comparison <= TN_UNEQUAL ? 0 : comparison == TN_LESS || comparison == TN_GREATER ? 1 : 2;
    uint32_t slots[] = {tn_in_slot(t, left), 0};
    slots[1] = tn_in_slot(t, right);
    bool is_swapped = comparison >= TN_GREATER;
    tn_jump(t, jumps, (tn_opcode)(first + place), truth != (comparison == TN_UNEQUAL), slots[is_swapped],
            slots[!is_swapped]);
}

void tn_compare(tn_translator *t, tn_comparison comparison, tn_operand left, tn_operand right, bool truth,
                tn_jumps *jumps) {
    tn_kind kind = left.type->type.kind;
    if (tn_is_float(kind)) {
        compare_floats(t, comparison, left, right, truth, jumps);
        return;
    }
    /* All of them are an `==` or a `<`, or the denial of one. Against a constant, `a <= 5` is `a < 6`. */
    bool is_order = comparison >= TN_LESS;
    bool is_unsigned = is_order && left.type->room == 8 && !tn_is_signed(kind);
    bool includes_right = comparison == TN_AT_MOST || comparison == TN_GREATER;
    uint64_t bound = right.bits + includes_right;
    uint32_t b = tn_in_slot(t, left);
    if (right.form == TN_KNOWN && !is_unsigned && bound == tn_wrap(TN_KIND_I32, bound)) {
        bool is_denied = comparison == TN_UNEQUAL || comparison >= TN_GREATER;
        tn_jump(t, jumps, is_order ? TN_OP_IF_LESS_CONSTANT : TN_OP_IF_EQUAL_CONSTANT, truth != is_denied, b,
                (uint32_t)bound);
        return;
    }
    uint32_t c = tn_in_slot(t, right);
    bool is_denied = comparison == TN_UNEQUAL || comparison == TN_AT_MOST || comparison == TN_AT_LEAST;
    tn_opcode opcode = !is_order ? TN_OP_IF_EQUAL : is_unsigned ? TN_OP_IF_BELOW : TN_OP_IF_LESS;
    tn_jump(t, jumps, opcode, truth != is_denied, includes_right ? c : b, includes_right ? b : c);
}

/* An order among pointers would tell the pack about the host's addresses. */
static void comparison(tn_translator *t, bool truth, tn_jumps *jumps) {
    tn_comparison which = (tn_comparison)tn_read_below(t->r, TN_AT_LEAST + 1);
    tn_operand left = tn_translate_value(t);
    tn_operand right = tn_translate_typed(t, left.type);
    if (tn_insist(t->r, which <= TN_UNEQUAL || left.type->type.kind != TN_KIND_POINTER))
        tn_compare(t, which, left, right, truth, jumps);
}

/* ---- Any test ---- */

/* `decisive` is the truth of an operand that ends the list early. */
static void joined(tn_translator *t, bool decisive, bool truth, tn_jumps *jumps) {
    tn_jumps passed = 0;
    uint64_t count = tn_read_number(t->r);
    tn_insist(t->r, count);
    for (; count > 1 && tn_is_sound(t->r); count--) tn_translate_test(t, decisive, truth == decisive ? jumps : &passed);
    tn_translate_test(t, truth, jumps);
    tn_land(t, passed);
}

static uint32_t entity_slot(tn_translator *t) {
    return tn_in_slot(t, tn_translate_typed(t, tn_basic_type(t->r, TN_KIND_ENTITY)));
}

static void plain_value(tn_translator *t, uint32_t tag, bool truth, tn_jumps *jumps) {
    tn_operand value = tn_translate_tagged(t, tag);
    if (!tn_insist(t->r, value.type->type.kind == TN_KIND_BOOL && !value.is_write_only)) return;
    if (value.form != TN_KNOWN)
        tn_jump(t, jumps, TN_OP_IF_EQUAL_CONSTANT, !truth, tn_in_slot(t, value), 0);
    else if (value.bits == truth)
        tn_jump(t, jumps, TN_OP_JUMP, true, 0, 0);
}

void tn_translate_tagged_test(tn_translator *t, uint32_t tag, bool truth, tn_jumps *jumps) {
    tn_reader *r = t->r;
    switch (tag) {
    case TN_IS_NOT: tn_translate_test(t, !truth, jumps); break;
    case TN_IS_ALL:
    case TN_IS_ANY: joined(t, tag == TN_IS_ANY, truth, jumps); break;
    case TN_IS_COMPARISON: comparison(t, truth, jumps); break;
    case TN_IS_HAS: {
        uint32_t component = tn_read_below(r, r->module->component_count);
        tn_jump(t, jumps, TN_OP_IF_HAS, truth, entity_slot(t), component);
        break;
    }
    case SERVICE(IS_ALIVE): tn_jump(t, jumps, TN_OP_IF_ALIVE, truth, entity_slot(t), 0); break;
    case SERVICE(HALTED): tn_jump(t, jumps, TN_OP_IF_HALTED, truth, 0, UINT32_MAX); break;
    case SERVICE(OUT_OF_MEMORY): tn_jump(t, jumps, TN_OP_IF_HALTED, truth, 0, TN_HALT_NO_MEMORY); break;
    case SERVICE(NEST): tn_jump(t, jumps, TN_OP_IF_NESTS, truth, 0, tn_read_below(r, r->text_count)); break;
    case SERVICE(SYSTEM_IS_ON):
        tn_jump(t, jumps, TN_OP_IF_ON, truth, 0, tn_read_below(r, r->module->system_count));
        break;
    default: plain_value(t, tag, truth, jumps);
    }
}

/* A test leaves nothing behind in the frame. */
void tn_translate_test(tn_translator *t, bool truth, tn_jumps *jumps) {
    uint32_t top = t->top;
    if (tn_descend(t)) tn_translate_tagged_test(t, tn_read_tag(t), truth, jumps);
    tn_ascend(t);
    t->top = top;
}
