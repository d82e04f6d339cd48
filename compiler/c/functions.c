// The C functions that hold Tenet code: functions, the way out to externs, named criteria and rules' bodies.
#include "c/code.h"
#include "c/expr.h"
#include "c/literals.h"
#include "c/names.h"
#include "c/stmt.h"

const char *declare_parameters(Routine *routine, LocalList parameters) {
    Text text = {.arena = routine->arena};
    FOR_EACH(Local *, parameter, parameters) {
        const char *name = fresh_name(routine, (*parameter)->declared.name);
        bind_local(routine, *parameter, name);
        text_format(&text, ", %s", c_declare(routine->emitter, (*parameter)->type, name));
    }
    return text_string(&text);
}

static void sign(Routine *routine, const Type *result, const char *name, const char *parameters) {
    Emitter *emitter = routine->emitter;
    routine->result = result;
    routine->signature = format(emitter, "static %s(tn_world *w%s)", declare_result(emitter, result, name), parameters);
    add_line(emitter->arena, &emitter->declarations, "%s;", routine->signature);
}

static void call_host(Routine *routine, const Function *function, const char *where) {
    Emitter *emitter = routine->emitter;
    const char *pointer = format(emitter, "((const %s *)w->externs)->%s", public_name(emitter, "externs", ""),
                                 c_member(emitter, function->declared.name));
    line(routine, "if (!%s) {", pointer);
    line(routine, "tn_unbound_fault(w, %d, %s, %s);", function->index, c_string(emitter, function->declared.name),
         where);
    line(routine, "%s", abandon(routine));
    line(routine, "}");

    StringList arguments = {0};
    PUSH(routine->arena, arguments, "w");
    FOR_EACH(Local *, parameter, function->parameters) PUSH(routine->arena, arguments, local_text(routine, *parameter));
    // The parentheses keep a function-like macro of the same name out of it.
    const char *call = format(emitter, "(%s)(%s)", pointer, join(emitter, arguments, ", "));
    bool has_result = function->result->kind != TYPE_VOID;
    routine->has_temporaries = true;
    const char *result = has_result ? whole(routine, new_variable(routine, function->result, "answer", NULL)) : NULL;
    if (function->is_pure) line(routine, "w->read_only++;");
    line(routine, "%s%s%s;", has_result ? result : "", has_result ? " = " : "", call);
    if (function->is_pure) line(routine, "w->read_only--;");
    if (has_result) line(routine, "return %s%s;", is_large(function->result) ? "&" : "", result);
}

static void emit_function(Emitter *emitter, const Function *function, const char *name) {
    Routine *routine = routine_begin(emitter, "%s", name);
    const char *parameters = declare_parameters(routine, function->parameters);
    const char *where = function->is_extern ? fresh_name(routine, "where") : NULL;
    sign(routine, function->result, name,
         where ? format(emitter, "%s, const char *%s", parameters, where) : parameters);
    if (!function->is_extern) routine_locate(routine, function->declared.span);
    if (emitter->can_halt) line(routine, "if (tn_halted(w)) %s", abandon(routine));
    if (function->is_extern)
        call_host(routine, function, where);
    else
        emit_body(routine, &function->body);
    routine_end(routine);
}

static const char *query_parameter(Emitter *emitter, const Ruleset *ruleset) {
    return format(emitter, ", const %s *q", public_name(emitter, ruleset->declared.name, "_query"));
}

static void emit_criterion_function(Emitter *emitter, const NamedCriterion *criterion, const char *name) {
    Routine *routine = routine_begin(emitter, "%s", name);
    bool rolls = criterion->condition->effects & EFFECT_ROLLS;
    if (criterion->asks_remembered) routine->answers = fresh_name(routine, "answers");
    sign(routine, basic_type(TYPE_BOOL), name,
         format(emitter, "%s%s%s", query_parameter(emitter, criterion->ruleset), rolls ? ", uint64_t roll" : "",
                routine->answers ? format(emitter, ", uint8_t *%s", routine->answers) : ""));
    routine_locate(routine, criterion->declared.span);
    routine->has_temporaries = true;
    const char *truth = emit_criterion(routine, criterion->condition);
    line(routine, "return %s;", bare(emitter, truth));
    routine_end(routine);
}

static void spend(Routine *routine, const Rule *rule, const char *limit, const Local *per, double seconds) {
    line(routine, "tn_rule_spend(w, %d, %d, %s, %s, %s);", rule->ruleset->index, rule->id, limit,
         per ? local_text(routine, per) : "TN_NONE",
         c_scalar(routine->emitter, basic_type(TYPE_F64), (Scalar){.real = seconds}));
    abandon_if_out_of_memory(routine);
}

const char *emit_rule_body(Emitter *emitter, const Rule *rule) {
    const Ruleset *ruleset = rule->ruleset;
    const char *name = private_name(emitter, "%s", rule_label(emitter, rule));
    Routine *routine = routine_begin(emitter, "%s", name);
    routine->group = group_of_rule(rule);
    sign(routine, ruleset->result, name,
         format(emitter, "%s, tn_entity holder, uint64_t roll", query_parameter(emitter, ruleset)));
    routine_locate(routine, rule->declared.span);
    if (rule->holder) bind_local(routine, rule->holder, "holder");
    if (rule->is_once) spend(routine, rule, "TN_ONCE", rule->once_per, 0);
    if (rule->has_cooldown) spend(routine, rule, "TN_COOLDOWN", rule->cooldown_per, rule->cooldown);
    if (rule->body.effects & EFFECT_DRAWS) {
        const char *outer = fresh_name(routine, "outer_stream");
        declare(routine, outer, "uint64_t *%s = w->stream;", outer);
        line(routine, "w->stream = &w->rulesets[%d].stream;", ruleset->index);
        PUSH(routine->arena, routine->cleanups, format(emitter, "w->stream = %s;", outer));
    }
    emit_body(routine, &rule->body);
    routine_end(routine);
    return name;
}

void emit_wanted(Emitter *emitter) {
    for (int i = 0; i < emitter->wanted.count; i++) {
        Wanted wanted = emitter->wanted.items[i];
        switch (wanted.kind) {
        case WANTED_FUNCTION: emit_function(emitter, wanted.subject, wanted.name); break;
        case WANTED_CRITERION: emit_criterion_function(emitter, wanted.subject, wanted.name); break;
        case WANTED_SEARCH: emit_list_search(emitter, wanted.subject, wanted.name); break;
        case WANTED_WRITER: emit_record_writer(emitter, wanted.subject, wanted.name); break;
        }
    }
    emitter->wanted.count = 0;
}
