// Calls of functions, named criteria, rulesets and events' handlers.
#include "c/code.h"
#include "c/expr.h"
#include "c/literals.h"
#include "c/names.h"
#include "c/systems.h"

// A call that must be a statement of its own.
typedef struct {
    const Expr *expr;
    const char *text;
    const Type *result;
    const char *hint;
    const char *present;  // of its arguments
    const char *admitted; // a further test, whose failure gives the default rather than nothing
    Effects effects;
    bool is_recursive;
} Call;

static Value perform(Routine *routine, Call call) {
    Emitter *emitter = routine->emitter;
    const char *guard = NULL;
    if (routine->in_criterion && (call.effects & EFFECT_FAULTS || call.is_recursive))
        guard = new_variable(routine, basic_type(TYPE_U32), "guard", "tn_guard_begin(w)").text;

    const char *test = both(routine, call.present, call.admitted);
    if (call.is_recursive)
        test = both(routine, test, format(emitter, "tn_nest(w, %s)", c_where(emitter, call.expr->span)));
    bool has_result = call.result->kind != TYPE_VOID;
    Value result = {.type = call.result};
    if (has_result)
        result =
            new_variable(routine, call.result, call.hint, test ? c_constant(emitter, call.result, NULL) : call.text);
    open_if(routine, test);
    if (!has_result) line(routine, "%s;", call.text);
    if (has_result && test) line(routine, "%s = %s;", whole(routine, result), call.text);
    if (call.is_recursive) line(routine, "tn_unnest(w);");
    close_if(routine, test);

    result.present = call.present;
    if (guard) {
        Value sound =
            new_variable(routine, basic_type(TYPE_BOOL), "sound", format(emitter, "tn_guard_end(w, %s)", guard));
        result.present = both(routine, result.present, sound.text);
    }
    if (call.effects & EFFECT_ALLOCATES) abandon_if_out_of_memory(routine);
    return result;
}

// Where no proof says that the arguments pass their parameters' filters, they are tested.
static void check_filters(Routine *routine, Call *call, Value *arguments) {
    Emitter *emitter = routine->emitter;
    const Expr *expr = call->expr;
    for (int i = 0; i < expr->operands.count; i++) {
        const Local *parameter = expr->function->parameters.items[expr->slots[i]];
        if (!parameter->filter) continue;
        arguments[i] = named(routine, arguments[i], "entity");
        const char *passes = emit_filter_test(routine, arguments[i].text, parameter->filter);
        if (routine->in_criterion) {
            call->present = both(routine, call->present, passes);
            continue;
        }
        call->admitted = both(routine, call->admitted, passes);
        open_if(routine, both(routine, call->present, negated(routine, passes)));
        line(routine, "tn_fault(w, %s, %s);", c_where(emitter, expr->span),
             filter_fault_message(emitter, expr->function, parameter));
        line(routine, "}");
    }
}

const char *filter_fault_message(Emitter *emitter, const Function *function, const Local *parameter) {
    return c_string(emitter, format(emitter, "the entity passed as `%s` to `%s` does not pass its filter, `%s`",
                                    parameter->declared.name, function->declared.name,
                                    source_on_one_line(emitter->arena, parameter->filter->span)));
}

Value emit_call(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    const Function *function = expr->function;
    int count = expr->operands.count;
    Value *arguments = emit_operands(routine, expr->operands);
    Call call = {.expr = expr,
                 .result = function->result,
                 .hint = function->declared.name,
                 .present = all_present(routine, arguments, count),
                 .effects = function->body.effects,
                 .is_recursive = function->is_recursive};
    if (!expr->is_proved) check_filters(routine, &call, arguments);

    StringList texts = {0};
    for (int i = 0; i <= count; i++) PUSH(routine->arena, texts, "w");
    for (int i = 0; i < count; i++) texts.items[1 + expr->slots[i]] = whole(routine, arguments[i]);
    if (function->is_extern) PUSH(routine->arena, texts, c_where(emitter, expr->span));
    const char *name = want(emitter, (Wanted){WANTED_FUNCTION, function, function->declared.name});
    call.text = format(emitter, "%s%s(%s)", is_large(call.result) ? "*" : "", name, join(emitter, texts, ", "));

    bool only_reads = !(call.effects & ~(Effects)EFFECT_READS) && !call.is_recursive && !call.admitted;
    if (!only_reads || call.result->kind == TYPE_VOID || call.result->kind >= TYPE_RECORD)
        return perform(routine, call);
    return derived_value(routine, call.result, call.text, &(Value){.present = call.present}, 1);
}

Value emit_named_criterion(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    const NamedCriterion *criterion = expr->criterion;
    const char *name = want(emitter, (Wanted){WANTED_CRITERION, criterion, criterion_label(emitter, criterion)});
    bool rolls = criterion->condition->effects & EFFECT_ROLLS;
    const char *answers = "";
    if (criterion->asks_remembered)
        answers = routine->answers ? format(emitter, ", %s", routine->answers)
                                   : format(emitter, ", TN_NO_ANSWERS(%d)", criterion->ruleset->remembered_count);
    Value truth = {.type = expr->type, .text = format(emitter, "%s(w, q%s%s)", name, rolls ? ", roll" : "", answers)};
    if (criterion->is_remembered && routine->answers)
        truth.text =
            format(emitter, "TN_REMEMBERED(%s, %d, %s)", routine->answers, criterion->answer_place, truth.text);
    return criterion->condition->effects & EFFECT_ASKS_HOST && !routine->in_criterion ? spill(routine, truth, "holds")
                                                                                      : truth;
}

Value emit_query(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    const char *ruleset = expr->ruleset->declared.name;
    Value query = {.text = fresh_name(routine, "query"), .is_stable = true};
    line(routine, "%s %s = %s();", public_name(emitter, ruleset, "_query"), query.text,
         public_name(emitter, ruleset, "_default"));
    Value *arguments = NEW_ARRAY(routine->arena, Value, expr->operands.count);
    for (int i = 0; i < expr->operands.count; i++) {
        const Local *fact = expr->ruleset->facts.items[expr->slots[i]];
        arguments[i] = emit_expr(routine, expr->operands.items[i]);
        store_if_present(routine, member_of(routine, query, fact->declared.name), arguments[i]);
        if (!fact->is_optional) continue;
        const char *present = arguments[i].present ? bare(emitter, arguments[i].present) : "true";
        line(routine, "%s.has_%s = %s;", query.text, fact->declared.name, present);
        arguments[i].present = NULL;
    }
    query.present = all_present(routine, arguments, expr->operands.count);
    return query;
}

// Gives the function's own result: a rule's id, or a number of winners. That is 0 where the call is skipped.
static Value ask_ruleset(Routine *routine, const Expr *expr, Value query, const char *text) {
    const Ruleset *ruleset = expr->ruleset;
    bool may_be_skipped = routine->emitter->can_halt && !ruleset->is_recursive;
    return perform(routine, (Call){.expr = expr,
                                   .text = text,
                                   .result = basic_type(TYPE_I32),
                                   .hint = expr->kind == EXPR_MATCH ? "rule" : "winners",
                                   .present = query.present,
                                   .admitted = may_be_skipped ? "!tn_halted(w)" : NULL,
                                   .effects = expr->kind == EXPR_MATCH ? ruleset->effects : ruleset->criteria_effects,
                                   .is_recursive = ruleset->is_recursive});
}

Value emit_match(Routine *routine, const Expr *expr, bool is_dropped) {
    Emitter *emitter = routine->emitter;
    Value query = emit_query(routine, expr);
    bool has_result = expr->ruleset->result->kind != TYPE_VOID;
    Value result =
        has_result ? new_variable(routine, expr->type, "matched", NULL) : stable_value(routine, expr->type, "true");
    const char *text = format(emitter, "%s(w, &%s%s%s)", emitter->rulesets.items[expr->ruleset->index].run, query.text,
                              has_result ? ", &" : "", has_result ? whole(routine, result) : "");
    Value rule = ask_ruleset(routine, expr, query, text);
    result.present = is_dropped ? query.present : format(emitter, "(%s != 0)", rule.text);
    return result;
}

Value emit_score(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    Value query = emit_query(routine, expr);
    const char *best = fresh_name(routine, "best");
    line(routine, "tn_candidate %s = {0, 0, 0, TN_NONE};", best);
    const char *winners = emitter->rulesets.items[expr->ruleset->index].winners;
    Value count = ask_ruleset(routine, expr, query, format(emitter, "%s(w, &%s, &%s, 1)", winners, query.text, best));
    Value score = stable_value(routine, expr->type, format(emitter, "%s.score", best));
    score.present = both(routine, count.present, format(emitter, "(%s != 0)", count.text));
    return score;
}

Value emit_rule_switch(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    const Ruleset *ruleset = expr->rule ? expr->rule->ruleset : expr->ruleset;
    const char *which =
        format(emitter, "%d, %d /* %s%s%s */", ruleset->index, expr->rule ? expr->rule->id : 0, ruleset->declared.name,
               expr->rule ? "." : "", expr->rule ? expr->rule->declared.name : "");
    if (expr->kind == EXPR_RESET)
        return emit_action(routine, expr, NULL, format(emitter, "tn_rule_reset(w, %s);", which));
    Value on = emit_expr(routine, expr->operands.items[0]);
    return emit_action(routine, expr, on.present,
                       format(emitter, "tn_rule_enable(w, %s, %s);", which, whole(routine, on)));
}

Value emit_system_switch(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    Value on = emit_expr(routine, expr->operands.items[0]);
    return emit_action(
        routine, expr, on.present,
        format(emitter, "tn_system_enable(w, %s, %s);", system_number(emitter, expr->system), whole(routine, on)));
}

// What a send or a post is for.
typedef struct {
    const char *target;   // TN_NONE for none
    const char *is_alive; // or NULL
    const char *present;
    Value *rest; // the event, then any delay
    int rest_count;
} Delivery;

static Delivery emit_delivery(Routine *routine, const Expr *expr) {
    Value *operands = emit_operands(routine, expr->operands);
    int count = expr->operands.count;
    Delivery delivery = {"TN_NONE", NULL, all_present(routine, operands, count), operands, count};
    if (operands[0].type->kind != TYPE_ENTITY) return delivery;
    delivery.target = named(routine, operands[0], "target").text;
    delivery.is_alive = format(routine->emitter, "tn_is_alive(w, %s)", delivery.target);
    delivery.rest++;
    delivery.rest_count--;
    return delivery;
}

Value emit_sending(Routine *routine, const Expr *expr, bool is_dropped) {
    Emitter *emitter = routine->emitter;
    const Record *record = expr->type->record;
    Delivery delivery = emit_delivery(routine, expr);
    Value event = spill(routine, delivery.rest[0], "event");
    const char *text =
        format(emitter, "%s(w, %s, &%s)", event_names(emitter, record)->send, delivery.target, event.text);
    Value sent = perform(
        routine, (Call){.expr = expr,
                        .text = text,
                        .result = basic_type(is_dropped ? TYPE_VOID : TYPE_BOOL),
                        .hint = "sent",
                        .present = delivery.present,
                        .admitted = both(routine, delivery.is_alive, record->is_recursive ? NULL : "!tn_halted(w)"),
                        .effects = expr->effects,
                        .is_recursive = record->is_recursive});
    event.present = is_dropped ? delivery.present : sent.text;
    return event;
}

Value emit_posting(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    Delivery delivery = emit_delivery(routine, expr);
    const Record *record = delivery.rest[0].type->record;
    const char *arguments = format(emitter, "%s, %s, %s", event_number(emitter, record), delivery.target,
                                   record->fields.count ? format(emitter, "&%s", delivery.rest[0].text) : "NULL");
    const char *post = delivery.rest_count == 1
                           ? format(emitter, "tn_post(w, %s);", arguments)
                           : format(emitter, "tn_post_after(w, %s, %s);", arguments, whole(routine, delivery.rest[1]));
    Value posted = emit_action(routine, expr, both(routine, delivery.present, delivery.is_alive), post);
    posted.present = delivery.present;
    return posted;
}
