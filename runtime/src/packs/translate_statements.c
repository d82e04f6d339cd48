/* Statements. A variable is in scope only where the code that set it must have run. */
#include "translator.h"

typedef struct scope {
    uint32_t variable_count, top;
} scope;

static scope open_scope(const tn_translator *t) { return (scope){t->variables.count, t->top}; }

static void close_scope(tn_translator *t, scope outer) {
    t->variables.count = outer.variable_count;
    t->top = outer.top;
}

void tn_add_variable(tn_translator *t, tn_operand variable) {
    variable.is_fresh = false;
    if (tn_obtained(t->r->l, TN_RESERVE(t->r->l->live, t->variables, 1)))
        t->variables.items[t->variables.count++] = variable;
}

static tn_operand in_slot(const tn_layout *type, uint32_t slot, bool is_writable) {
    return (tn_operand){type, 0, slot, 0, TN_IN_SLOT, is_writable, false, false};
}

static void statements(tn_translator *t);

static void block(tn_translator *t) {
    scope outer = open_scope(t);
    statements(t);
    close_scope(t, outer);
}

/* ---- Simple statements ---- */

static void declaration(tn_translator *t) {
    uint32_t top = t->top;
    tn_operand value = tn_translate_value(t);
    tn_operand variable = value;
    if (tn_is_scalar(value.type)) {
        t->top = top;
        variable = in_slot(value.type, tn_take_room(t, sizeof(uint64_t), 1), true);
    } else if (!value.is_fresh) {
        variable = tn_new_place(t, value.type);
    }
    if (tn_is_scalar(value.type) || !value.is_fresh) tn_assign(t, variable, value);
    tn_add_variable(t, variable);
}

static void give_back(tn_translator *t, tn_operand value) {
    const tn_layout *type = t->routine->result;
    if (type->room && !tn_is_scalar(type))
        tn_assign(t, (tn_operand){type, 0, TN_FRAME_HEAD, 0, TN_IN_PLACE, true, true, false}, value);
    tn_emit(t, TN_OP_RETURN, 0, tn_is_scalar(type) ? tn_in_slot(t, value) : 0, 0);
}

static void choice(tn_translator *t) {
    tn_jumps done = 0;
    for (bool has_arm = tn_read_flag(t->r); has_arm;) {
        tn_jumps fails = 0;
        statements(t);
        tn_translate_test(t, false, &fails);
        block(t);
        has_arm = tn_read_flag(t->r);
        bool is_last = !has_arm && t->r->l->at != t->r->l->end && *t->r->l->at == TN_DO_END;
        if (!is_last) tn_jump(t, &done, TN_OP_JUMP, true, 0, 0);
        tn_land(t, fails);
    }
    block(t);
    tn_land(t, done);
}

/* ---- Loops ---- */

static void loop_body(tn_translator *t, tn_loop *loop) {
    tn_loop *outer = t->loop;
    loop->depth = outer ? outer->depth + 1 : 0;
    t->loop = loop;
    block(t);
    t->loop = outer;
    tn_land(t, loop->continues);
}

static void turn(tn_translator *t, const tn_loop *loop, tn_opcode opcode, uint32_t start, uint32_t slot,
                 uint32_t where) {
    tn_emit(t, opcode, start - t->code.count, slot, where)->x = (uint8_t)tn_min_u32(loop->depth, UINT8_MAX - 1);
}

static void while_loop(tn_translator *t, tn_loop *loop, uint32_t where) {
    uint32_t start = tn_land(t, 0);
    statements(t);
    tn_translate_test(t, false, &loop->breaks);
    loop_body(t, loop);
    turn(t, loop, TN_OP_REPEAT, start, 0, where);
}

/* The slot after the counter's has its last value. */
static void range_loop(tn_translator *t, tn_loop *loop, uint32_t where) {
    bool includes_end = tn_read_flag(t->r);
    uint32_t slot = tn_take_room(t, 2 * sizeof(uint64_t), 1);
    tn_operand first = tn_translate_value(t);
    tn_move(t, slot, first);
    tn_move(t, slot + 8, tn_translate_typed(t, first.type));
    if (!tn_insist(t->r, tn_is_integer(first.type->type.kind))) return;
    tn_operand counter = in_slot(first.type, slot, false);
    tn_compare(t, includes_end ? TN_AT_MOST : TN_LESS, counter, in_slot(first.type, slot + 8, false), false,
               &loop->breaks);
    if (!includes_end) tn_emit(t, TN_OP_OFFSET, slot + 8, slot + 8, UINT32_MAX);
    tn_add_variable(t, counter);
    uint32_t start = tn_land(t, 0);
    loop_body(t, loop);
    turn(t, loop, TN_OP_COUNT_UP, start, slot, where);
    turn(t, loop, TN_OP_REPEAT, t->code.count + 1, 0, where); /* goes straight on, and counts the last turn */
}

/* A batch has its components' values side by side, so each is found once and then stepped along. */
static void entity_loop(tn_translator *t, tn_loop *loop, uint32_t where) {
    tn_reader *r = t->r;
    uint32_t filter = tn_read_below(r, r->module->filter_count);
    bool skips_dying = tn_read_flag(r);
    uint32_t walk = tn_take_room(t, sizeof(tn_walk), 1);
    tn_add_variable(t, in_slot(tn_basic_type(r, TN_KIND_ENTITY), walk, false));
    tn_emit(t, TN_OP_START_WALK, 0, walk, filter);
    uint32_t next_batch = tn_land(t, 0);
    tn_jump(t, &loop->breaks, TN_OP_IF_BATCH, false, walk, 0);
    uint32_t first = t->variables.count;
    for (uint32_t count = tn_read_below(r, r->module->component_count + 1); count-- && tn_is_sound(r);) {
        uint32_t component = tn_read_column(r, filter);
        const tn_layout *type = tn_layout_of(r->components[component].type);
        tn_operand column =
            tn_place_at(type, tn_produce(t, type, TN_INSTRUCTION(TN_OP_COMPONENT, 0, 0, walk, component)).slot);
        column.is_writable = true;
        tn_add_variable(t, column);
    }
    uint32_t next_row = tn_land(t, 0);
    if (skips_dying) tn_jump(t, &loop->continues, TN_OP_IF_ALIVE, false, walk, 0);
    loop_body(t, loop);
    for (uint32_t i = first; i < t->variables.count; i++) {
        const tn_operand *column = &t->variables.items[i];
        tn_emit(t, TN_OP_OFFSET, column->slot, column->slot, column->type->room);
    }
    turn(t, loop, TN_OP_NEXT_ROW, next_row, walk, where);
    turn(t, loop, TN_OP_REPEAT, next_batch, 0, where);
}

static void any_loop(tn_translator *t, tn_statement_tag tag) {
    tn_loop loop = {0, 0, 0};
    uint32_t where = tn_read_below(t->r, t->r->text_count);
    (tag == TN_DO_WHILE ? while_loop : tag == TN_DO_RANGE ? range_loop : entity_loop)(t, &loop, where);
    tn_land(t, loop.breaks);
}

/* ---- Any statement ---- */

static void statement(tn_translator *t, tn_statement_tag tag) {
    scope outer = open_scope(t);
    switch (tag) {
    case TN_DO_END: break;
    case TN_DO_LET: declaration(t); return;
    case TN_DO_EVALUATE: tn_translate_target(t); break;
    case TN_DO_IF: choice(t); break;
    case TN_DO_WHILE:
    case TN_DO_RANGE:
    case TN_DO_ENTITIES: any_loop(t, tag); break;
    case TN_DO_BREAK:
    case TN_DO_CONTINUE:
        if (tn_insist(t->r, t->loop))
            tn_jump(t, tag == TN_DO_BREAK ? &t->loop->breaks : &t->loop->continues, TN_OP_JUMP, true, 0, 0);
        break;
    case TN_DO_RETURN:
        give_back(t, t->routine->result->room ? tn_translate_typed(t, t->routine->result) : tn_no_operand(t));
        break;
    }
    close_scope(t, outer);
}

/* Up to an end. Their variables stay in scope. */
static void statements(tn_translator *t) {
    tn_descend(t);
    for (uint32_t tag = 0; (tag = tn_read_below(t->r, TN_DO_RETURN + 1)) != TN_DO_END;)
        statement(t, (tn_statement_tag)tag);
    tn_ascend(t);
}

void tn_translate_body(tn_translator *t) {
    block(t);
    give_back(t, tn_default_of(t, t->routine->result));
}
