// Calls of functions, named criteria, rulesets and events' handlers.
#include "lower/code.h"
#include "syntax/one_line.h"

// A call that must be a statement of its own.
typedef struct {
    IrExpr *call;
    Span span;
    const char *name; // for its result; NULL drops that
    IrExpr *present;  // of its arguments
    IrExpr *admitted; // a further test, whose failure gives the default rather than nothing
    Effects effects;
    bool is_recursive;
} GuardedCall;

// With every guard that there is, in a criterion:
//
//     f(x)        let guard = guard_begin()
//                 let f = 0
//                 if <x is present> && nest("game.tenet:3:9") { f = f(x); unnest() }
//                 let sound = guard_end(guard)
static Value perform(Builder *b, GuardedCall guarded) {
    const Type *type = guarded.call->type;
    IrExpr *guard = NULL;
    if (b->in_criterion && (guarded.effects & EFFECT_FAULTS || guarded.is_recursive))
        guard = declare(b, "guard", basic_type(TYPE_U32), ASK_RUNTIME(b, GUARD_BEGIN)).expr;
    IrExpr *test = ir_both(b->arena, guarded.present, guarded.admitted);
    if (guarded.is_recursive) test = ir_both(b->arena, test, CALL_RUNTIME(b, NEST, position_of(b, guarded.span)));

    bool has_result = guarded.name && type->kind != TYPE_VOID;
    Value result =
        has_result ? declare(b, guarded.name, type, test ? default_of(b, type).expr : guarded.call) : void_value(NULL);
    int start = b->statements.count;
    if (!has_result) add_effect(b, guarded.call);
    if (has_result && test) assign(b, result.expr, guarded.call);
    if (guarded.is_recursive) add_effect(b, ASK_RUNTIME(b, UNNEST));
    run_only_if(b, start, test);

    result.present = guarded.present;
    if (guard) {
        Value sound = declare(b, "sound", basic_type(TYPE_BOOL), CALL_RUNTIME(b, GUARD_END, guard));
        result.present = ir_both(b->arena, result.present, sound.expr);
    }
    if (guarded.effects & EFFECT_ALLOCATES) return_if_out_of_memory(b);
    return result;
}

// ---- Functions and named criteria ----

void add_filter_fault(Builder *b, const Function *function, const Local *parameter, Span span) {
    const char *what = arena_format(b->arena, "the entity passed as `%s` to `%s` does not pass its filter, `%s`",
                                    parameter->declared.name, function->declared.name,
                                    source_on_one_line(b->arena, parameter->filter->span));
    add_effect(b, CALL_RUNTIME(b, FAULT, position_of(b, span), ir_text(b->arena, what)));
}

// Where no proof says that the arguments pass their parameters' filters, they are tested.
static void check_filters(Builder *b, const Expr *expr, GuardedCall *guarded, Value *arguments) {
    for (int i = 0; i < expr->operands.count; i++) {
        const Local *parameter = expr->function->parameters.items[expr->slots[i]];
        if (!parameter->filter) continue;
        arguments[i] = spill_if_costly(b, arguments[i], "entity");
        IrExpr *passes = passes_filter(b, arguments[i].expr, parameter->filter);
        if (b->in_criterion) {
            guarded->present = ir_both(b->arena, guarded->present, passes);
            continue;
        }
        guarded->admitted = ir_both(b->arena, guarded->admitted, passes);
        add_filter_fault(b, expr->function, parameter, expr->span);
        run_only_if(b, b->statements.count - 1, ir_both(b->arena, guarded->present, ir_not(b->arena, passes)));
    }
}

IrExpr *as_argument(Builder *b, Value value) {
    bool is_whole = value.expr->kind == IR_VARIABLE || value.expr->kind == IR_CONSTANT;
    return (value.type->kind == TYPE_ARRAY && !is_whole ? spill(b, value, "array") : value).expr;
}

Value lower_call(Builder *b, const Expr *expr) {
    const Function *function = expr->function;
    int count = expr->operands.count;
    Value *arguments = lower_operands(b, expr->operands);
    GuardedCall guarded = {.span = expr->span,
                           .name = function->declared.name,
                           .present = all_present(b, arguments, count),
                           .effects = function->body.effects,
                           .is_recursive = function->is_recursive};
    if (!expr->is_proved) check_filters(b, expr, &guarded, arguments);

    IrExpr **operands = NEW_ARRAY(b->arena, IrExpr *, count + 1);
    for (int i = 0; i < count; i++) operands[expr->slots[i]] = as_argument(b, arguments[i]);
    if (function->is_extern) {
        operands[count] = position_of(b, expr->span);
        guarded.call = ir_node(b->arena, IR_CALL_HOST, function->result, count + 1, operands);
        guarded.call->function = function;
    } else {
        guarded.call = ir_node(b->arena, IR_CALL, function->result, count, operands);
        guarded.call->routine = routine_of_function(b->lowering, function);
    }
    bool only_reads = !(guarded.effects & ~(Effects)EFFECT_READS) && !guarded.is_recursive && !guarded.admitted;
    if (!only_reads || function->result->kind == TYPE_VOID || type_is_compound(function->result))
        return perform(b, guarded);
    return derived_value(b, guarded.call, &(Value){.present = guarded.present}, 1);
}

static IrExpr *answers_for(Builder *b, const Ruleset *ruleset) {
    if (b->answers) return ir_address(b->arena, ir_variable(b->arena, b->answers));
    IrExpr *blank = ir_node(b->arena, IR_NO_ANSWERS, basic_type(TYPE_VOID), 0, NULL);
    blank->count = ruleset->remembered_count;
    return blank;
}

Value lower_named_criterion(Builder *b, const Expr *expr) {
    Arena *arena = b->arena;
    const NamedCriterion *criterion = expr->criterion;
    IrExpr *operands[3] = {ir_address(arena, ir_variable(arena, b->query))};
    int count = 1;
    if (criterion->condition->effects & EFFECT_ROLLS) operands[count++] = ir_variable(arena, b->roll);
    if (criterion->asks_remembered) operands[count++] = answers_for(b, criterion->ruleset);
    IrExpr *truth = ir_node(arena, IR_CALL, expr->type, count, operands);
    truth->routine = routine_of_criterion(b->lowering, criterion);
    if (criterion->is_remembered && b->answers) {
        truth = ir_node(arena, IR_REMEMBERED, expr->type, OPERANDS(answers_for(b, criterion->ruleset), truth));
        truth->count = criterion->answer_place;
    }
    Value value = volatile_value(truth, NULL);
    return criterion->condition->effects & EFFECT_ASKS_HOST && !b->in_criterion ? spill(b, value, "holds") : value;
}

// ---- Rulesets ----

static IrExpr *no_address(Builder *b) { return ir_node(b->arena, IR_ADDRESS, basic_type(TYPE_VOID), 0, NULL); }

// Gives the test of whether its source is there. `later` are the effects of the arguments after it.
static IrExpr *lower_crowd(Builder *b, const Expr *any, const Field *parameter, Effects later, Question *question) {
    IrCrowd *crowd = NEW(b->arena, IrCrowd);
    crowd->parameter = parameter;
    question->crowd = ir_node(b->arena, IR_CROWD, basic_type(TYPE_VOID), 0, NULL);
    question->crowd->crowd = crowd;
    if (any->search.filter) {
        crowd->number = add_filter(b->lowering, any->search.filter);
        return NULL;
    }
    const Expr *given = any->operands.items[0];
    bool is_of_links = given->type->kind == TYPE_VOID;
    crowd->kind = !is_of_links                        ? type_is_list(given->type) ? TN_CROWD_LIST : TN_CROWD_ARRAY
                  : given->builtin == BUILTIN_TARGETS ? TN_CROWD_TARGETS
                                                      : TN_CROWD_SOURCES;
    crowd->number = is_of_links ? given->relation->index : capacity_of(given->type);
    Value source = lower_expr(b, is_of_links ? given->operands.items[0] : given);
    if (is_of_links || can_disturb(later)) source = spill(b, source, "crowd");
    question->source = ir_address(b->arena, source.expr);
    return source.present;
}

Question lower_query(Builder *b, const Expr *expr) {
    Arena *arena = b->arena;
    const RulesetImage *ruleset = &b->image->rulesets[expr->ruleset->index];
    const Type *type = ruleset->query->type;
    Value query = declare(b, "query", type, default_of(b, type).expr);
    Question question = {query, ir_address(arena, query.expr), no_address(b), no_address(b)};
    Value *arguments = NEW_ARRAY(arena, Value, expr->operands.count);
    for (int i = 0; i < expr->operands.count; i++) {
        const Local *fact = expr->ruleset->facts.items[expr->slots[i]];
        const Expr *argument = expr->operands.items[i];
        if (argument->kind == EXPR_ANY) {
            Effects later = 0;
            for (int k = i + 1; k < expr->operands.count; k++) later |= expr->operands.items[k]->effects;
            question.query.present = lower_crowd(b, argument, fact_field(ruleset, fact), later, &question);
        } else {
            arguments[i] = lower_expr(b, argument);
            assign_if_present(b, ir_field(arena, query.expr, fact_field(ruleset, fact)), arguments[i]);
        }
        if (!fact->is_optional) continue;
        assign(b, ir_field(arena, query.expr, presence_field(ruleset, fact)),
               arguments[i].present ? arguments[i].present : ir_integer(arena, TYPE_BOOL, true));
        arguments[i].present = NULL;
    }
    question.query.present = ir_both(arena, question.query.present, all_present(b, arguments, expr->operands.count));
    return question;
}

// Makes a call that gives a rule's id, or a number of winners or offers. That is 0 where the call is skipped.
static Value ask_ruleset(Builder *b, const Expr *query, IrExpr *present, IrExpr *call, const char *name) {
    const Ruleset *ruleset = query->ruleset;
    bool may_be_skipped = b->image->can_halt && !ruleset->is_recursive;
    return perform(b, (GuardedCall){.call = call,
                                    .span = query->span,
                                    .name = name,
                                    .present = present,
                                    .admitted = may_be_skipped ? ir_not(b->arena, ASK_RUNTIME(b, HALTED)) : NULL,
                                    .effects = query->kind == EXPR_MATCH ? ruleset->effects : ruleset->criteria_effects,
                                    .is_recursive = ruleset->is_recursive});
}

static IrExpr *is_not_zero(Builder *b, Value number) {
    return ir_compare(b->arena, number.expr, OP_NOT_EQUAL, default_of(b, number.type).expr);
}

// The call for an EXPR_MATCH or EXPR_SCORE. `answer` is an address.
static IrExpr *call_for(Builder *b, const Expr *expr, Question asked, IrExpr *answer) {
    bool is_match = expr->kind == EXPR_MATCH;
    if (asked.crowd->kind == IR_CROWD)
        return ir_intrinsic(b->arena, is_match ? INTRINSIC_CHOOSE : INTRINSIC_SCORE_BEST,
                            OPERANDS(ruleset_id(b, expr->ruleset), asked.address, asked.crowd, asked.source, answer));
    IrExpr *operands[] = {asked.address, answer};
    IrExpr *call =
        ir_node(b->arena, is_match ? IR_MATCH : IR_SCORE, basic_type(TYPE_I32), 1 + answer->operand_count, operands);
    call->ruleset = expr->ruleset;
    return call;
}

// With a `choice`, it runs that rule alone.
static Value run_winner(Builder *b, const Expr *expr, const Value *choice, bool is_dropped) {
    Question asked = lower_query(b, expr);
    bool has_result = expr->ruleset->result->kind != TYPE_VOID;
    Value result =
        has_result ? declare(b, "matched", expr->type, NULL) : stable_value(ir_integer(b->arena, TYPE_BOOL, true));
    IrExpr *answer = has_result ? ir_address(b->arena, result.expr) : no_address(b);
    IrExpr *call = choice ? CALL_RUNTIME(b, RUN_CHOICE, ruleset_id(b, expr->ruleset), asked.address,
                                         ir_address(b->arena, choice->expr), answer)
                          : call_for(b, expr, asked, answer);
    IrExpr *present = ir_both(b->arena, choice ? choice->present : NULL, asked.query.present);
    Value rule = ask_ruleset(b, expr, present, call, "rule");
    result.present = is_dropped ? present : is_not_zero(b, rule);
    return result;
}

Value lower_match(Builder *b, const Expr *expr, bool is_dropped) { return run_winner(b, expr, NULL, is_dropped); }

Value lower_run(Builder *b, const Expr *expr, bool is_dropped) {
    Value choice = spill(b, lower_expr(b, expr->operands.items[0]), "choice");
    return run_winner(b, expr->operands.items[1], &choice, is_dropped);
}

Value lower_score(Builder *b, const Expr *expr) {
    Question asked = lower_query(b, expr);
    Value score = declare(b, "score", expr->type, NULL);
    Value count = ask_ruleset(b, expr, asked.query.present, call_for(b, expr, asked, ir_address(b->arena, score.expr)),
                              "winners");
    score.present = ir_both(b->arena, count.present, is_not_zero(b, count));
    return score;
}

Value lower_top(Builder *b, const Expr *expr) {
    Arena *arena = b->arena;
    const Expr *query = expr->operands.items[0];
    Question asked = lower_query(b, query);
    Value offers = declare(b, "offers", expr->type, default_of(b, expr->type).expr);
    FieldList fields = expr->type->record->fields;
    IrExpr *call = CALL_RUNTIME(b, TOP, ruleset_id(b, query->ruleset), asked.address, asked.crowd, asked.source,
                                ir_address(arena, ir_field(arena, offers.expr, fields.items[LIST_ITEMS])),
                                ir_integer(arena, TYPE_I32, capacity_of(expr->type)));
    Value count = ask_ruleset(b, query, asked.query.present, call, "offered");
    assign(b, ir_field(arena, offers.expr, fields.items[LIST_COUNT]), count.expr);
    offers.present = count.present;
    return offers;
}

Value lower_history(Builder *b, const Expr *expr) {
    IrExpr *ruleset = ruleset_id(b, expr->ruleset);
    IrExpr *rule = rule_id(b, expr->rule);
    if (expr->type->kind == TYPE_BOOL) return volatile_value(CALL_RUNTIME(b, RULE_IS_ENABLED, ruleset, rule), NULL);
    Value times = volatile_value(CALL_RUNTIME(b, RULE_TIMES, ruleset, rule), NULL);
    if (expr->type->kind == TYPE_I32) return times;
    return volatile_value(CALL_RUNTIME(b, RULE_SINCE, ruleset, rule), is_not_zero(b, spill(b, times, "times")));
}

// ---- Events ----

// What a send or a post is for.
typedef struct {
    IrExpr *target;   // `none` if it has none
    IrExpr *is_alive; // or NULL
    IrExpr *present;
    const Value *rest; // the event, then any delay
    int rest_count;
} Delivery;

static Delivery lower_delivery(Builder *b, const Expr *expr) {
    Value *operands = lower_operands(b, expr->operands);
    int count = expr->operands.count;
    Delivery delivery = {ir_integer(b->arena, TYPE_ENTITY, 0), NULL, all_present(b, operands, count), operands, count};
    if (operands[0].type->kind != TYPE_ENTITY) return delivery;
    delivery.target = spill_if_costly(b, operands[0], "target").expr;
    delivery.is_alive = is_alive(b, delivery.target);
    delivery.rest++;
    delivery.rest_count--;
    return delivery;
}

Value lower_send(Builder *b, const Expr *expr, bool is_dropped) {
    Arena *arena = b->arena;
    const Record *record = expr->type->record;
    Delivery delivery = lower_delivery(b, expr);
    Value event = spill(b, delivery.rest[0], "event");
    IrExpr *call =
        ir_node(arena, IR_SEND, basic_type(TYPE_BOOL), OPERANDS(delivery.target, ir_address(arena, event.expr)));
    call->record = record;
    IrExpr *is_running = record->is_recursive ? NULL : ir_not(arena, ASK_RUNTIME(b, HALTED));
    Value sent = perform(b, (GuardedCall){.call = call,
                                          .span = expr->span,
                                          .name = is_dropped ? NULL : "sent",
                                          .present = delivery.present,
                                          .admitted = ir_both(arena, delivery.is_alive, is_running),
                                          .effects = expr->effects,
                                          .is_recursive = record->is_recursive});
    event.present = is_dropped ? delivery.present : sent.expr;
    return event;
}

Value lower_unpost(Builder *b, const Expr *expr) {
    IrExpr *event = ir_id(b->arena, ID_EVENT, expr->event->index, expr->event->declared.name);
    if (!expr->operands.count)
        return add_action(b, expr, NULL, CALL_RUNTIME(b, UNPOST, event, ir_integer(b->arena, TYPE_ENTITY, 0)));
    Delivery delivery = lower_delivery(b, expr);
    add_action(b, expr, ir_both(b->arena, delivery.present, delivery.is_alive),
               CALL_RUNTIME(b, UNPOST, event, delivery.target));
    return void_value(delivery.present);
}

Value lower_post(Builder *b, const Expr *expr) {
    Delivery delivery = lower_delivery(b, expr);
    const Record *record = delivery.rest[0].type->record;
    IrExpr *event = ir_id(b->arena, ID_EVENT, record->index, record->declared.name);
    IrExpr *data = data_of(b, delivery.rest[0]);
    IrExpr *post = delivery.rest_count == 1
                       ? CALL_RUNTIME(b, POST, event, delivery.target, data)
                       : CALL_RUNTIME(b, POST_AFTER, event, delivery.target, data, delivery.rest[1].expr);
    add_action(b, expr, ir_both(b->arena, delivery.present, delivery.is_alive), post);
    return void_value(delivery.present);
}
