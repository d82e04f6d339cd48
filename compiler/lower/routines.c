// The routines that hold a program's code: functions, criteria, rules' bodies, blocks and tests. Lowering starts here,
// at those that the host or the runtime can reach.
#include <tenet/module.h>

#include "lower/code.h"
#include "lower/lower.h"
#include "lower/watches.h"

enum { MAX_TABLED_RESULT_BYTES = 64 };

const IrRoutine *defer_body(Builder *b, void (*lower)(Builder *b, const void *subject), const void *subject) {
    map_put(b->arena, &b->lowering->routines, subject, b->routine);
    PUSH(b->arena, b->lowering->pending, (PendingBody){b, lower, subject});
    return b->routine;
}

// ---- Functions ----

static void add_parameters(Builder *b, LocalList parameters) {
    FOR_EACH(Local *, parameter, parameters)
        bind_local(b, *parameter, add_parameter(b, (*parameter)->declared.name, (*parameter)->type));
}

static void lower_function(Builder *b, const void *subject) {
    if (b->image->can_halt) return_if(b, ASK_RUNTIME(b, HALTED), default_result(b));
    lower_body(b, &((const Function *)subject)->body);
}

const IrRoutine *routine_of_function(Lowering *lowering, const Function *function) {
    const IrRoutine *known = map_get(&lowering->routines, function);
    if (known) return known;
    Builder *b = begin_routine(lowering, function->declared.name, function->result, function->declared.span);
    b->routine->is_function = true;
    add_parameters(b, function->parameters);
    return defer_body(b, lower_function, function);
}

// What a call from the host must check, since nothing has been proved of its arguments.
static void lower_export(Lowering *lowering, const Function *function) {
    Arena *arena = lowering->arena;
    const char *name = arena_format(arena, "%s_from_host", function->declared.name);
    Builder *b = begin_routine(lowering, name, basic_type(TYPE_VOID), (Span){0});
    add_parameters(b, function->parameters);
    IrExprList arguments = {0};
    FOR_EACH(Local *, each, function->parameters) {
        const Local *parameter = *each;
        PUSH(arena, arguments, local_expr(b, parameter));
        if (!parameter->filter) continue;
        int start = b->statements.count;
        add_filter_fault(b, function, parameter, parameter->declared.span);
        add_return(b, NULL);
        run_only_if(b, start, ir_not(arena, passes_filter(b, LAST(arguments), parameter->filter)));
    }
    if (function->is_recursive)
        return_if(b, ir_not(arena, CALL_RUNTIME(b, NEST, position_of(b, function->declared.span))), NULL);
    IrExpr *call = ir_node(arena, IR_CALL, function->result, arguments.count, arguments.items);
    call->routine = routine_of_function(lowering, function);
    if (function->result->kind == TYPE_VOID) {
        add_effect(b, call);
    } else {
        IrVariable *result = add_parameter(b, "result", function->result);
        result->is_reference = result->is_result = true;
        assign(b, ir_variable(arena, result), call);
    }
    if (function->is_recursive) add_effect(b, ASK_RUNTIME(b, UNNEST));
    map_put(arena, &lowering->image->routine_of, function, end_routine(b));
}

// The same, with its arguments in a record. Where there is no result, `result` is never touched.
static const IrRoutine *lower_export_by_name(Lowering *lowering, const HostFunction *host) {
    Arena *arena = lowering->arena;
    const Function *function = host->function;
    Builder *b = begin_routine(lowering, arena_format(arena, "%s_by_name", function->declared.name),
                               basic_type(TYPE_VOID), (Span){0});
    b->routine->kind = ROUTINE_BY_NAME;
    IrVariable *parameters = add_parameter(b, "parameters", host->parameters->type);
    IrVariable *result = add_parameter(b, "result", function->result);
    parameters->is_reference = parameters->is_read_only = result->is_reference = result->is_result = true;
    IrExprList arguments = {0};
    FOR_EACH(Field *, field, host->parameters->fields)
        PUSH(arena, arguments, as_argument(b, stable_value(ir_field(arena, ir_variable(arena, parameters), *field))));
    if (function->result->kind != TYPE_VOID) PUSH(arena, arguments, ir_address(arena, ir_variable(arena, result)));
    IrExpr *call = ir_node(arena, IR_CALL, b->routine->result, arguments.count, arguments.items);
    call->routine = map_get(&lowering->image->routine_of, function);
    add_effect(b, call);
    return end_routine(b);
}

// ---- Criteria ----

const char *name_in_ruleset(const Lowering *lowering, const Ruleset *ruleset, const char *name, const char *kind,
                            int number) {
    return lowering->image->options.strips_names
               ? arena_format(lowering->arena, "%s_%s_%d", ruleset->declared.name, kind, number)
               : arena_format(lowering->arena, "%s_%s", ruleset->declared.name, name);
}

void return_truth(Builder *b, const Expr *condition) {
    b->in_criterion = true;
    add_return(b, truth_of(b, lower_expr(b, condition)));
}

static void lower_criterion(Builder *b, const void *subject) {
    return_truth(b, ((const NamedCriterion *)subject)->condition);
}

const IrRoutine *routine_of_criterion(Lowering *lowering, const NamedCriterion *criterion) {
    const IrRoutine *known = map_get(&lowering->routines, criterion);
    if (known) return known;
    const char *name =
        name_in_ruleset(lowering, criterion->ruleset, criterion->declared.name, "criterion", criterion->index);
    Builder *b = begin_routine(lowering, name, basic_type(TYPE_BOOL), criterion->declared.span);
    add_query_parameter(b, criterion->ruleset);
    if (criterion->condition->effects & EFFECT_ROLLS) b->roll = add_parameter(b, "roll", basic_type(TYPE_U64));
    if (criterion->asks_remembered) {
        IrVariable *answers = add_parameter(b, "answers", basic_type(TYPE_U8));
        answers->is_reference = true;
        answers->answer_count = criterion->ruleset->remembered_count;
        b->answers = answers;
    }
    return defer_body(b, lower_criterion, criterion);
}

static const IrRoutine *lower_opaque_test(Lowering *lowering, const Ruleset *ruleset, const Formula *test) {
    const char *name = arena_format(lowering->arena, "%s_test_%d", ruleset->declared.name, test->index);
    Builder *b = begin_routine(lowering, name, basic_type(TYPE_BOOL), test->expr->span);
    b->in_criterion = true;
    add_query_parameter(b, ruleset);
    b->roll = add_parameter(b, "roll", basic_type(TYPE_U64));
    const Local *holder = test->holder;
    IrVariableList columns = {0};
    if (holder) {
        bind_local(b, holder, add_parameter(b, holder->declared.name, holder->type));
        columns = bind_columns(b, holder, holder->filter);
    }
    return_truth(b, test->expr);
    FOR_EACH(IrVariable *, column, columns)
        if (bound_component(b, holder, (*column)->type->record)->is_used)
            PUSH(b->arena, b->routine->parameters, *column);
    return end_routine(b);
}

// ---- Rules ----

static RuleImage lower_rule(Lowering *lowering, const Rule *rule) {
    const Ruleset *ruleset = rule->ruleset;
    Block block = rule->body.block;
    if (!block.count) return (RuleImage){0};
    const Expr *result = block.count == 1 && block.items[0]->kind == STMT_RETURN ? block.items[0]->value : NULL;
    if (result && result->is_constant &&
        (result->type->size <= MAX_TABLED_RESULT_BYTES || type_is_line(result->type))) {
        add_strings(lowering, result);
        return (RuleImage){.result = result};
    }

    const char *name = name_in_ruleset(lowering, ruleset, rule->declared.name, "rule", rule->id);
    Builder *b = begin_routine(lowering, name, ruleset->result, rule->declared.span);
    b->routine->rule = rule;
    b->routine->is_body = true;
    add_query_parameter(b, ruleset);
    const IrVariable *holder =
        add_parameter(b, rule->holder ? rule->holder->declared.name : "holder", basic_type(TYPE_ENTITY));
    if (rule->holder) bind_local(b, rule->holder, holder);
    b->roll = add_parameter(b, "roll", basic_type(TYPE_U64));
    lower_body(b, &rule->body);
    return (RuleImage){.body = end_routine(b)};
}

static void lower_ruleset(Lowering *lowering, RulesetImage *image) {
    const Ruleset *ruleset = image->ruleset;
    FOR_EACH(const Formula *, test, image->plan->subroutines)
        if ((*test)->kind == FORMULA_OPAQUE)
            map_put(lowering->arena, &image->opaque_tests, *test, lower_opaque_test(lowering, ruleset, *test));
    image->rules = NEW_ARRAY(lowering->arena, RuleImage, ruleset->rules.count);
    FOR_EACH(Rule *, rule, ruleset->rules) {
        RuleImage *lowered = &image->rules[(*rule)->id - 1];
        *lowered = lower_rule(lowering, *rule);
        lower_options(lowering, *rule, lowered);
        image->has_options |= lowered->utility || lowered->odds || lowered->title;
        if ((*rule)->body.effects & EFFECT_DRAWS) image->switches_stream = true;
    }
    if (lowering->image->options.explains) add_explainer(lowering, ruleset);
}

// ---- Blocks and tests ----

// An event's handler sees to its own filter and system. The runtime does that for other blocks.
static void begin_handler(Builder *b, const SystemBlock *block, IrExpr *target) {
    Arena *arena = b->arena;
    b->routine->kind = ROUTINE_HANDLER;
    IrVariable *event = add_parameter(b, block->binding ? block->binding->declared.name : "event", block->event->type);
    event->is_reference = true;
    if (block->binding) bind_local(b, block->binding, event);
    if (block->target) {
        IrExpr *passes = block->filter ? passes_filter(b, target, block->filter)
                                       : ir_compare(arena, target, OP_NOT_EQUAL, ir_integer(arena, TYPE_ENTITY, 0));
        return_if(b, ir_not(arena, passes), default_result(b));
    }
    IrExpr *system = ir_id(arena, ID_SYSTEM, block->system->index, block->system->declared.name);
    return_if(b, ir_not(arena, CALL_RUNTIME(b, SYSTEM_IS_ON, system)), default_result(b));
}

static void lower_system_block(Lowering *lowering, const SystemBlock *block) {
    static const struct {
        const char *word;
        bool has_target;
    } kinds[BLOCK_KIND_COUNT] = {[BLOCK_INIT] = {"init", false},         [BLOCK_LOAD] = {"load", false},
                                 [BLOCK_UPDATE] = {"update", false},     [BLOCK_FIXED] = {"step", false},
                                 [BLOCK_SHUTDOWN] = {"shutdown", false}, [BLOCK_EVENT] = {"on_", true},
                                 [BLOCK_ENTER] = {"on_enter", true},     [BLOCK_EXIT] = {"on_exit", true},
                                 [BLOCK_CHANGE] = {"on_change", true}};
    bool is_handler = block->kind == BLOCK_EVENT;
    const char *name = arena_format(lowering->arena, "%s_%s%s", block->system->declared.name, kinds[block->kind].word,
                                    is_handler ? block->event->declared.name : "");
    Builder *b = begin_routine(lowering, name, basic_type(is_handler ? TYPE_BOOL : TYPE_VOID), block->span);
    if (kinds[block->kind].has_target) {
        const IrVariable *target =
            add_parameter(b, block->target ? block->target->declared.name : "target", basic_type(TYPE_ENTITY));
        if (block->target) bind_local(b, block->target, target);
        if (is_handler) begin_handler(b, block, ir_variable(b->arena, target));
    }
    lower_body(b, &block->body);
    map_put(b->arena, &b->image->routine_of, block, end_routine(b));
}

static void lower_test(Lowering *lowering, const Test *test) {
    Builder *b = begin_routine(lowering, "test", basic_type(TYPE_VOID), test->declared.span);
    b->in_test = true;
    lower_body(b, &test->body);
    map_put(b->arena, &b->image->routine_of, test, end_routine(b));
}

// ---- The program ----

static bool can_halt(const Program *program) {
    if (program->events.count || program->blocks[BLOCK_ENTER].count) return true;
    FOR_EACH(Function *, function, program->functions)
        if ((*function)->is_recursive || (*function)->is_extern) return true;
    FOR_EACH(Ruleset *, ruleset, program->rulesets)
        if ((*ruleset)->is_recursive) return true;
    return false;
}

const Image *lower_program(Context *context, const Program *program, const MatchPlan *const *plans,
                           LowerOptions options) {
    Image *image = NEW(context->arena, Image);
    *image = (Image){.program = program, .options = options, .can_halt = can_halt(program)};
    Lowering lowering = {.context = context, .arena = context->arena, .image = image};
    fill_tables(&lowering, plans);
    for (int i = 0; i < program->rulesets.count; i++) lower_ruleset(&lowering, &image->rulesets[i]);
    add_ledgers(&lowering);
    FOR_EACH(System *, system, program->systems)
        FOR_EACH(SystemBlock *, block, (*system)->blocks) lower_system_block(&lowering, *block);
    FOR_EACH(HostFunction, host, image->host_functions) {
        if (!host->function->is_export) continue;
        lower_export(&lowering, host->function);
        host->by_name = lower_export_by_name(&lowering, host);
    }
    if (options.entry == ENTRY_TESTS)
        FOR_EACH(Test *, test, program->tests) lower_test(&lowering, *test);
    if (options.watches) lower_watches(&lowering, options.watches);
    // The list grows as this goes.
    for (int i = 0; i < lowering.pending.count; i++) {
        PendingBody pending = lowering.pending.items[i];
        pending.lower_body(pending.builder, pending.subject);
        end_routine(pending.builder);
    }
    if (options.watches) confine_to_facts(&lowering, options.watches);
    return image;
}
