/* Calls of routines, of the host and of the runtime. Their operands are all worked out first, and then moved to the top
 * of the frame, the last first: the instruction that made that one can put it there itself. */
#include "translator.h"

static void push(tn_translator *t, tn_operand argument) {
    if (tn_obtained(t->r->l, TN_RESERVE(t->r->l->live, t->arguments, 1)))
        t->arguments.items[t->arguments.count++] = argument;
}

static void push_number(tn_translator *t, uint64_t number) {
    push(t, tn_known(tn_basic_type(t->r, TN_KIND_U64), number));
}

static void push_pointer(tn_translator *t, const void *pointer) { push_number(t, tn_slot_for(pointer)); }

static tn_operand translate_referent(tn_translator *t, const tn_layout *type, tn_passing passing) {
    tn_operand place = tn_translate_target(t);
    bool is_allowed = (passing == TN_TO_READ || place.is_writable) && (passing == TN_AS_RESULT || !place.is_write_only);
    return tn_insist(t->r, is_allowed && place.type == type) ? place : tn_no_operand(t);
}

/* ---- Routines ---- */

tn_operand tn_translate_call(tn_translator *t) {
    tn_reader *r = t->r;
    const tn_routine *callee = TN_READ_ITEM(r, r->pack->routines, r->routine_count);
    if (!callee) return tn_no_operand(t);
    bool gives_place = callee->result->room && !tn_is_scalar(callee->result);
    tn_operand result = gives_place ? tn_new_place(t, callee->result) : tn_no_operand(t);
    uint32_t first = t->arguments.count;
    for (uint32_t i = 0; i < callee->parameter_count && tn_is_sound(r); i++) {
        const tn_parameter *parameter = &callee->parameters[i];
        push(t, parameter->passing == TN_BY_VALUE
                    ? tn_translate_typed(t, parameter->type)
                    : tn_address_of(t, translate_referent(t, parameter->type, parameter->passing)));
    }
    uint32_t top = t->top;
    uint32_t frame = tn_take_room(t, callee->parameters_end, r->pack->alignment);
    for (uint32_t i = callee->parameter_count; i-- && tn_is_sound(r);) {
        tn_operand argument = t->arguments.items[first + i];
        uint32_t offset = frame + callee->parameters[i].offset;
        if (tn_is_scalar(argument.type))
            tn_move(t, offset, argument);
        else
            tn_assign(t, (tn_operand){argument.type, 0, 0, offset, TN_IN_PLACE, true, false, false}, argument);
    }
    if (gives_place) tn_move(t, frame + TN_FRAME_HEAD, tn_address_of(t, result));
    t->arguments.count = first;
    t->top = top;
    tn_operand returned =
        tn_produce(t, callee->result, TN_INSTRUCTION(TN_OP_CALL, 0, 0, frame, (uint32_t)(callee - r->pack->routines)));
    return gives_place ? result : returned;
}

/* ---- The runtime and the host ---- */

/* Its operands are the arguments from `first` on. */
static tn_operand serve(tn_translator *t, tn_service service, const tn_layout *result, uint32_t first) {
    uint32_t count = t->arguments.count - first;
    uint32_t slots = tn_take_room(t, (count + 1) * 8, 1);
    while (count-- && tn_is_sound(t->r)) tn_move(t, slots + count * 8, t->arguments.items[first + count]);
    t->arguments.count = first;
    return tn_produce(t, result, TN_INSTRUCTION(TN_OP_SERVICE, service, 0, slots, 0));
}

tn_operand tn_translate_host_call(tn_translator *t) {
    tn_reader *r = t->r;
    const tn_extern *function = TN_READ_ITEM(r, r->pack->externs, r->module->extern_count);
    if (!function) return tn_no_operand(t);
    uint32_t first = t->arguments.count;
    push_number(t, (uint64_t)(function - r->pack->externs));
    push_pointer(t, tn_read_pack_text(r));
    push(t, tn_address_of(t, tn_translate_typed(t, function->parameters)));
    tn_operand result = tn_no_operand(t);
    if (function->result->room) {
        result = tn_new_place(t, function->result);
        tn_assign(t, result, tn_default_of(t, function->result));
        push(t, tn_address_of(t, result));
    } else {
        push_pointer(t, NULL);
    }
    serve(t, TN_SERVE_HOST, tn_basic_type(r, TN_KIND_VOID), first);
    return result;
}

/* What the earlier operands of a service say about the later ones. */
typedef struct request {
    tn_service service;
    const tn_layout *data; /* of `v` and `w` */
    bool may_lack_data;
    uint32_t ruleset;
    int32_t rule;
    tn_crowd *crowd;           /* or NULL */
    uint32_t offer_count;      /* of `h` */
    tn_operand copy, original; /* of a scalar in a slot, whose address is wanted */
} request;

static void push_address(tn_translator *t, request *q, const tn_layout *type, tn_passing passing) {
    tn_operand place = translate_referent(t, type, passing);
    if (place.form != TN_IN_PLACE && tn_is_scalar(type)) {
        q->copy = tn_new_place(t, type);
        tn_assign(t, q->copy, place);
        if (passing != TN_TO_READ) q->original = place;
        place = q->copy;
    }
    if (passing == TN_TO_READ && q->may_lack_data && !type->type.size)
        push_pointer(t, NULL);
    else
        push(t, tn_address_of(t, place));
}

static void push_rules(tn_translator *t, const request *q) {
    uint32_t count = 0;
    int32_t *rules = tn_read_list(t->r, &count, sizeof *rules);
    for (uint32_t i = 0; i < count; i++)
        rules[i] = (int32_t)tn_read_below(t->r, t->r->rulesets[q->ruleset].rule_count + 1);
    push_pointer(t, rules);
}

/* How many there are of what the letter numbers. */
static uint32_t count_for(const tn_module *module, char letter) {
    switch (letter) {
    case 'C': return module->component_count;
    case 'E': return module->event_count;
    case 'F': return module->filter_count;
    case 'S': return module->shape_count;
    case 'T': return module->timed_count;
    case 'M': return module->system_count;
    case 'P':
    case 'p': return module->pick_count;
    default: return module->ruleset_count;
    }
}

static void push_numbered(tn_translator *t, request *q, char letter) {
    tn_reader *r = t->r;
    uint32_t number = tn_read_below(r, count_for(r->module, letter));
    if (!tn_is_sound(r)) return;
    if (letter == 'p') tn_insist(r, tn_form_of_pick(r->module, number)->ledger);
    q->may_lack_data = letter == 'C' || letter == 'E';
    if (q->may_lack_data) q->data = tn_layout_of(letter == 'C' ? r->components[number].type : r->events[number].type);
    if (letter == 'R' || letter == 'X') q->data = r->pack->matchers[q->ruleset = number].query;
    if (letter != 'X')
        push_number(t, number);
    else if (tn_insist(r, r->pack->matchers[number].has_explainer))
        push_pointer(t, &r->pack->matchers[number].explainer);
}

/* 1 + its kind, or 0; the parameter's place in the query; and the number of a filter or a relation. */
static void push_crowd(tn_translator *t, request *q) {
    tn_reader *r = t->r;
    uint32_t kind = tn_read_below(r, TN_CROWD_SOURCES + 2);
    uint32_t place = kind ? tn_read_below(r, q->data->type.count) : 0;
    tn_crowd *crowd = q->crowd = kind && tn_is_sound(r) ? tn_keep(r, 1, sizeof *crowd) : NULL;
    push_pointer(t, crowd);
    if (!crowd) return;
    const tn_member *parameter = &q->data->type.members[place];
    tn_insist(r, parameter->type->kind == TN_KIND_ENTITY);
    *crowd = (tn_crowd){(tn_crowd_kind)(kind - 1), 0, parameter->offset};
    if (crowd->kind == TN_CROWD_FILTER) crowd->number = tn_read_below(r, r->module->filter_count);
    if (crowd->kind >= TN_CROWD_TARGETS) crowd->number = tn_read_below(r, r->relation_count);
}

static void push_source(tn_translator *t, request *q) {
    tn_crowd *crowd = q->crowd;
    if (!crowd || crowd->kind == TN_CROWD_FILTER) {
        push_pointer(t, NULL);
    } else if (crowd->kind >= TN_CROWD_TARGETS) {
        push_address(t, q, tn_basic_type(t->r, TN_KIND_ENTITY), TN_TO_READ);
    } else {
        tn_operand sequence = tn_translate_value(t);
        const tn_type *array = &sequence.type->type;
        if (crowd->kind == TN_CROWD_LIST && tn_insist(t->r, array->kind == TN_KIND_LIST)) {
            tn_insist(t->r, array->members[1].offset == offsetof(tn_list_of_entities, items));
            array = array->members[1].type;
        }
        tn_insist(t->r, array->element && array->element->kind == TN_KIND_ENTITY);
        crowd->number = array->count;
        push(t, tn_address_of(t, sequence));
    }
}

static void push_offers(tn_translator *t, request *q) {
    tn_operand offers = tn_translate_value(t);
    const tn_type *array = &offers.type->type;
    tn_insist(t->r, offers.is_writable && array->element && array->element == t->r->module->choice_type);
    q->offer_count = array->count;
    push(t, tn_address_of(t, offers));
}

static void push_operand(tn_translator *t, request *q, char letter) {
    static const char scalars[] = "b  iI  uUfdse"; /* by kind */
    tn_reader *r = t->r;
    const char *scalar = strchr(scalars, letter);
    if (scalar) {
        push(t, tn_translate_typed(t, tn_basic_type(r, (tn_kind)(scalar - scalars))));
        return;
    }
    switch (letter) {
    case 't': push_pointer(t, tn_read_pack_text(r)); break;
    case 'Y': push_pointer(t, q->data = tn_read_type(r)); break;
    case 'r':
        push_number(t, (uint32_t)(q->rule = (int32_t)tn_read_below(r, r->rulesets[q->ruleset].rule_count + 1)));
        tn_insist(r, q->rule || q->service == TN_SERVE_RULE_RESET);
        break;
    case 'l': push_rules(t, q); break;
    case 'A': push_crowd(t, q); break;
    case 'a': push_source(t, q); break;
    case 'h': push_offers(t, q); break;
    case 'k': push_number(t, q->offer_count); break;
    case 'K':
        if (tn_insist(r, r->module->choice_type)) push_address(t, q, tn_layout_of(r->module->choice_type), TN_TO_READ);
        break;
    case 'v': push_address(t, q, q->data, TN_TO_READ); break;
    case 'w': push_address(t, q, q->data, TN_TO_CHANGE); break;
    case 'N': {
        uint32_t number = tn_read_below(r, r->relation_count);
        if (tn_is_sound(r)) q->data = tn_layout_of(r->module->relations->items[number].type);
        q->may_lack_data = true;
        push_number(t, number);
        break;
    }
    case 'm':
    case 'D': {
        uint32_t number = tn_read_below(r, letter == 'm' ? q->data->type.count : 2);
        push_number(t, number);
        if (letter == 'm' && tn_is_sound(r)) tn_insist(r, q->data->type.members[number].is_timed);
        break;
    }
    case 'c': {
        tn_operand cursor = tn_translate_value(t);
        const tn_type *words = cursor.type->type.element;
        tn_insist(r, cursor.is_writable && words && words->kind == TN_KIND_U64 &&
                         cursor.type->type.count == TN_LINK_CURSOR_WORDS);
        push(t, tn_address_of(t, cursor));
        break;
    }
    case 'x':
        if (tn_insist(r, r->line_type)) push_address(t, q, r->line_type, TN_TO_READ);
        break;
    case 'n': push_address(t, q, tn_basic_type(r, TN_KIND_I32), TN_TO_CHANGE); break;
    case 'o':
        if (r->pack->matchers[q->ruleset].result->room)
            push_address(t, q, r->pack->matchers[q->ruleset].result, TN_TO_CHANGE);
        else
            push_pointer(t, NULL);
        break;
    default: push_numbered(t, q, letter);
    }
}

tn_operand tn_translate_service(tn_translator *t, tn_service service) {
    static const struct {
        char operands[8];
        unsigned char result;
    } services[] = {
#define INTRINSIC(id, symbol, result, operands) {operands, TN_KIND_##result},
        TN_OWN_SERVICES(INTRINSIC)
#include <tenet/intrinsics.h>
    };
    if (service == TN_SERVE_UNNEST) {
        tn_emit(t, TN_OP_UNNEST, 0, 0, 0);
        return tn_no_operand(t);
    }
    request q = {service, tn_basic_type(t->r, TN_KIND_VOID), false, 0, 0, NULL, 0, tn_no_operand(t), tn_no_operand(t)};
    uint32_t first = t->arguments.count;
    for (const char *letter = services[service].operands; *letter && tn_is_sound(t->r); letter++)
        push_operand(t, &q, *letter);
    tn_operand result = serve(t, service, tn_basic_type(t->r, (tn_kind)services[service].result), first);
    if (q.original.is_writable) tn_assign(t, q.original, q.copy);
    if (service == TN_SERVE_LINK && tn_insist(t->r, q.data->type.size)) {
        result = tn_place_at(q.data, result.slot);
        result.is_writable = true;
    }
    return result;
}
