/* A pack's routines. Their signatures come early, so that anything may refer to them, and their bodies last. */
#include "translator.h"

static bool has_own_room(const tn_parameter *parameter) {
    return parameter->passing == TN_BY_VALUE && !tn_is_scalar(parameter->type);
}

static void read_signature(tn_reader *r, tn_routine *routine) {
    tn_translator frame = {0};
    frame.r = r;
    routine->where = tn_read_pack_text(r);
    routine->result = tn_read_type(r);
    frame.top = TN_FRAME_HEAD + (routine->result->room && !tn_is_scalar(routine->result) ? 8 : 0);
    tn_parameter *parameters = tn_read_list(r, &routine->parameter_count, sizeof *parameters);
    for (tn_parameter *each = parameters; parameters && each != parameters + routine->parameter_count; each++) {
        each->type = tn_read_type(r);
        each->passing = (tn_passing)tn_read_below(r, TN_AS_RESULT + 1);
        each->offset = has_own_room(each) ? tn_new_place(&frame, each->type).offset : tn_take_room(&frame, 8, 1);
        tn_insist(r, each->type->room || each->passing == TN_AS_RESULT);
    }
    routine->parameters = parameters;
    routine->parameters_end = frame.top;
}

void tn_read_signatures(tn_reader *r) {
    TN_READ_LIST(r, r->pack->routines, r->routine_count);
    for (uint32_t i = 0; i < r->routine_count; i++) read_signature(r, &r->pack->routines[i]);
}

static bool is_as_lettered(const tn_parameter *parameter, char letter, const tn_layout *data, const tn_layout *result) {
    if (letter == 'e' || letter == 'U')
        return parameter->passing == TN_BY_VALUE &&
               parameter->type->type.kind == (letter == 'e' ? TN_KIND_ENTITY : TN_KIND_U64);
    if (letter == '*') return parameter->passing == TN_TO_READ && parameter->type->component;
    if (letter == 'o') return parameter->passing == TN_AS_RESULT && parameter->type == result;
    return letter && parameter->passing == (letter == 'v' ? TN_TO_READ : TN_TO_CHANGE) && parameter->type == data;
}

const tn_routine *tn_read_callee(tn_reader *r, const tn_layout *result, const char *parameters, const tn_layout *data) {
    const tn_routine *routine = TN_READ_ITEM(r, r->pack->routines, r->routine_count);
    if (!routine) return NULL;
    tn_insist(r, routine->result == (strchr(parameters, 'o') ? tn_basic_type(r, TN_KIND_VOID) : result));
    for (uint32_t i = 0; i < routine->parameter_count; i++, parameters += *parameters != '*')
        if (!tn_insist(r, is_as_lettered(&routine->parameters[i], *parameters, data, result) && tn_spend(r, 1)))
            return NULL;
    tn_insist(r, !*parameters || *parameters == '*');
    return routine;
}

static void read_body(tn_translator *t, tn_routine *routine) {
    t->routine = routine;
    t->code.count = t->variables.count = t->producer = 0;
    t->top = t->frame_size = routine->parameters_end;
    for (const tn_parameter *each = routine->parameters; each != routine->parameters + routine->parameter_count;
         each++) {
        tn_operand variable = tn_place_at(each->type, has_own_room(each) ? 0 : each->offset);
        if (has_own_room(each)) variable.offset = each->offset;
        if (each->passing == TN_BY_VALUE && tn_is_scalar(each->type)) variable.form = TN_IN_SLOT;
        variable.is_writable = each->passing != TN_TO_READ;
        variable.is_write_only = each->passing == TN_AS_RESULT;
        tn_add_variable(t, variable);
    }
    tn_translate_body(t);
    t->top = t->frame_size;
    routine->frame_size = tn_take_room(t, 0, t->r->pack->alignment);
    tn_instruction *code = tn_keep(t->r, t->code.count, sizeof *code);
    if (code) routine->code = memcpy(code, t->code.items, t->code.count * sizeof *code);
}

void tn_read_bodies(tn_reader *r) {
    tn_world *w = r->l->live;
    tn_translator t = {0};
    t.r = r;
    tn_obtained(r->l, TN_RESERVE(w, t.code, 64));
    for (uint32_t i = 0; i < r->routine_count && tn_is_sound(r); i++) read_body(&t, &r->pack->routines[i]);
    TN_RELEASE(w, t.code);
    TN_RELEASE(w, t.variables);
    TN_RELEASE(w, t.arguments);
}
