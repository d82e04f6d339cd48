#include "analysis/explain/excerpt.h"

#include <string.h>

#include "lower/lower.h"
#include "rules/ranking.h"
#include "sema/walk.h"

// ---- Data ----

static void add_data(Excerpt *excerpt, const Type *type) {
    if (!type_is_compound(type) || !map_add(excerpt->arena, &excerpt->reached, type)) return;
    if (type->element) add_data(excerpt, type->element);
    if (type->record)
        FOR_EACH(Field *, field, type->record->fields) add_data(excerpt, (*field)->type);
    PUSH(excerpt->arena, excerpt->program.compound_types, type);
}

static void add_components(Excerpt *excerpt, const Filter *filter) {
    if (!filter) return;
    FOR_EACH(const Term, term, filter->terms)
        FOR_EACH(Record *, component, term->components) add_data(excerpt, (*component)->type);
}

static void add_parameters(Excerpt *excerpt, LocalList parameters) {
    FOR_EACH(Local *, parameter, parameters) {
        add_data(excerpt, (*parameter)->type);
        add_components(excerpt, (*parameter)->filter);
    }
}

bool has_record(const Excerpt *excerpt, const Type *type) { return map_get(&excerpt->reached, type) != NULL; }

// Each ruleset may get an excerpt, so one must not pay for all of a large program's records.
static RecordList records_or_blanks(Excerpt *excerpt, RecordList records) {
    Record *blank = NEW(excerpt->arena, Record);
    *blank = (Record){.declared.name = "blank", .type = NEW(excerpt->arena, Type)};
    *blank->type = (Type){.kind = TYPE_RECORD, .name = blank->declared.name, .alignment = 1, .record = blank};
    RecordList kept = {NEW_ARRAY(excerpt->arena, Record *, records.count), records.count, records.count};
    for (int i = 0; i < records.count; i++) {
        kept.items[i] = blank;
        if (!has_record(excerpt, records.items[i]->type)) continue;
        kept.items[i] = NEW(excerpt->arena, Record);
        *kept.items[i] = *records.items[i];
        kept.items[i]->handlers = (SystemBlockList){0};
    }
    return kept;
}

// ---- Externs ----

static Function *add_extern(Excerpt *excerpt, const Type *result, LocalList parameters) {
    Function *function = NEW(excerpt->arena, Function);
    *function = (Function){.declared.name = arena_format(excerpt->arena, "extern_%d", excerpt->program.functions.count),
                           .parameters = parameters,
                           .result = result,
                           .is_extern = true,
                           .is_pure = true};
    add_parameters(excerpt, parameters);
    PUSH(excerpt->arena, excerpt->program.functions, function);
    return function;
}

static LocalList integer_parameters(Arena *arena, int count) {
    LocalList parameters = {0};
    for (int i = 0; i < count; i++) {
        Local *parameter = NEW(arena, Local);
        *parameter = (Local){.declared.name = arena_format(arena, "p%d", i),
                             .kind = LOCAL_PARAMETER,
                             .type = basic_type(TYPE_I32),
                             .index = i};
        PUSH(arena, parameters, parameter);
    }
    return parameters;
}

static Function *stand_in_for(Excerpt *excerpt, const void *original, const Type *result, LocalList parameters) {
    Function *function = map_get(&excerpt->stand_ins, original);
    if (function) return function;
    function = add_extern(excerpt, result, parameters);
    map_put(excerpt->arena, &excerpt->stand_ins, original, function);
    return function;
}

static Expr *new_expr(Excerpt *excerpt, Expr value) {
    Expr *expr = NEW(excerpt->arena, Expr);
    *expr = value;
    return expr;
}

static Expr *unknown_value(Excerpt *excerpt, const Type *type, Span span) {
    Function *function = stand_in_for(excerpt, type, type, (LocalList){0});
    return new_expr(excerpt, (Expr){.kind = EXPR_CALL, .type = type, .span = span, .function = function});
}

static Expr *named_truth(Excerpt *excerpt, const Expr *name) {
    Expr *call = new_expr(excerpt, (Expr){.kind = EXPR_CALL, .type = name->type, .span = name->span});
    call->function = excerpt->named_truth;
    call->slots = NEW(excerpt->arena, int);
    Expr index = {.kind = EXPR_LITERAL, .type = basic_type(TYPE_I32), .span = name->span, .is_constant = true};
    index.scalar.bits = (uint64_t)name->criterion->index;
    PUSH(excerpt->arena, call->operands, new_expr(excerpt, index));
    return call;
}

// ---- What calls and scores lead to ----

static bool reach(void *user, const Expr *expr) {
    Excerpt *excerpt = user;
    if (expr->kind == EXPR_CALL && map_add(excerpt->arena, &excerpt->reached, expr->function))
        PUSH(excerpt->arena, excerpt->unread_functions, expr->function);
    if (expr->kind == EXPR_SCORE && map_add(excerpt->arena, &excerpt->reached, expr->ruleset))
        PUSH(excerpt->arena, excerpt->unread_rulesets, expr->ruleset);
    return !expr->is_constant;
}

static bool looks_at(const Expr *expr, const Local *holder) {
    if (expr->kind == EXPR_LOCAL) return expr->local == holder;
    if (expr->kind == EXPR_ROLL || expr->is_constant) return expr->kind == EXPR_ROLL;
    FOR_EACH(Expr *, operand, expr->operands)
        if (looks_at(*operand, holder)) return true;
    return false;
}

static Criterion *unknown_criterion(Excerpt *excerpt, Span span) {
    Criterion *criterion = NEW(excerpt->arena, Criterion);
    *criterion = (Criterion){.span = span, .condition = unknown_value(excerpt, basic_type(TYPE_BOOL), span)};
    return criterion;
}

// Facts do not say who holds a rule. So in place of a holder it gets one unknown criterion, with all the weight that is
// in doubt. A search asks for that only if the other criteria hold and the rule could win.
static void drop_holder(Excerpt *excerpt, Rule *rule) {
    Criterion *held = unknown_criterion(excerpt, rule->holder->declared.span);
    int64_t weight = scores_of(rule).most;
    CriterionList when = {0};
    FOR_EACH(Criterion *, criterion, rule->when) {
        if (looks_at((*criterion)->condition, rule->holder)) continue;
        PUSH(excerpt->arena, when, *criterion);
        weight -= (*criterion)->weight;
    }
    held->weight = weight > INT32_MAX ? INT32_MAX : weight < INT32_MIN ? INT32_MIN : (int32_t)weight;
    PUSH(excerpt->arena, when, held);
    rule->when = when;
    rule->prefer = (CriterionList){0};
    // Limits count as ready, so all that matters of them is what else they name.
    Limit rest = {.is_once = true};
    LocalList parts = limit_parts(excerpt->arena, rule);
    FOR_EACH(Local *, part, parts)
        if (*part != rule->holder) PUSH(excerpt->arena, rest.per, *part);
    bool has_limits = rule->limits.count;
    rule->limits.items = NULL;
    rule->limits.count = rule->limits.capacity = 0;
    if (has_limits) PUSH(excerpt->arena, rule->limits, rest);
    rule->holder = NULL;
    rule->computed_odds = rule->utility = NULL;
}

// Whether the score of a match's winner may depend on the draw, or on which rule is fresher.
static bool draws_its_score(const Ruleset *ruleset) {
    const char *keys = keys_of_ruleset(ruleset);
    return keys[strcspn(keys, "sf")] != 's';
}

static void put_in_doubt(Excerpt *excerpt, Rule *rule) {
    CriterionList when = {0};
    FOR_EACH(Criterion *, criterion, rule->when) PUSH(excerpt->arena, when, *criterion);
    Criterion *doubt = unknown_criterion(excerpt, rule->declared.span);
    PUSH(excerpt->arena, when, doubt);
    rule->when = when;
}

static void add_rules(Excerpt *excerpt, const Visitor *visitor, const Ruleset *original) {
    Ruleset *ruleset = excerpt->program.rulesets.items[original->index];
    *ruleset = *original;
    ruleset->rules = (RuleList){0};
    FOR_EACH(Rule *, each, original->rules) {
        Rule *rule = NEW(excerpt->arena, Rule);
        *rule = **each;
        rule->ruleset = ruleset;
        rule->body = (Body){0};
        if (rule->holder) drop_holder(excerpt, rule);
        if (draws_its_score(original) || (rule->title && !rule->title->is_constant)) put_in_doubt(excerpt, rule);
        rule->title = NULL;
        ExprList options = options_of(excerpt->arena, rule);
        FOR_EACH(Expr *, option, options) visit_expr(visitor, *option);
        PUSH(excerpt->arena, ruleset->rules, rule);
    }
    FOR_EACH(NamedCriterion *, named, original->criteria) visit_expr(visitor, (*named)->condition);
    CriterionList criteria = distinct_criteria(excerpt->arena, original);
    FOR_EACH(Criterion *, criterion, criteria) visit_expr(visitor, (*criterion)->condition);
}

static void add_callees(Excerpt *excerpt) {
    Visitor visitor = {.user = excerpt, .on_expr = reach};
    while (excerpt->unread_functions.count || excerpt->unread_rulesets.count) {
        if (excerpt->unread_rulesets.count) {
            add_rules(excerpt, &visitor, excerpt->unread_rulesets.items[--excerpt->unread_rulesets.count]);
            continue;
        }
        Function *function = excerpt->unread_functions.items[--excerpt->unread_functions.count];
        if (function->is_extern) PUSH(excerpt->arena, excerpt->program.functions, function);
        visit_block(&visitor, function->body.block);
    }
}

// ---- Watches ----

static bool note_binder(void *user, const Expr *expr) {
    Excerpt *excerpt = user;
    if (expr->kind == EXPR_HAS && expr->search.subject)
        map_put(excerpt->arena, &excerpt->binders, expr->search.subject, expr);
    return !expr->is_constant;
}

void note_condition(Excerpt *excerpt, const Expr *condition) {
    visit_expr(&(Visitor){.user = excerpt, .on_expr = note_binder}, condition);
}

// A copy that relies on nothing around it. `bound` has the hidden locals that the watch has already set.
static Expr *detach(Excerpt *excerpt, Watch *watch, Map *bound, const Expr *expr) {
    Arena *arena = excerpt->arena;
    add_data(excerpt, expr->type);
    if (expr->is_constant) return new_expr(excerpt, *expr);
    if (expr->kind == EXPR_CRITERION) return named_truth(excerpt, expr);
    if (expr->kind == EXPR_SCORE && !excerpt->runs_calls) return unknown_value(excerpt, expr->type, expr->span);
    if (expr->kind == EXPR_LOCAL && expr->local->kind != LOCAL_FACT && !map_get(bound, expr->local)) {
        const Expr *has = map_get(&excerpt->binders, expr->local);
        if (!has) return unknown_value(excerpt, expr->type, expr->span); // a holder
        Expr *binder = detach(excerpt, watch, bound, has);
        PUSH(arena, watch->binders, binder);
    }

    Expr *copy = new_expr(excerpt, *expr);
    copy->is_proved = false;
    copy->operands = (ExprList){0};
    FOR_EACH(Expr *, operand, expr->operands) {
        Expr *part = detach(excerpt, watch, bound, *operand);
        PUSH(arena, copy->operands, part);
    }
    if (expr->kind == EXPR_HAS && expr->search.subject) map_add(arena, bound, expr->search.subject);
    if (expr->kind == EXPR_HAS || expr->kind == EXPR_COUNT || expr->kind == EXPR_FIRST || expr->kind == EXPR_ANY)
        add_components(excerpt, expr->search.filter);
    if (expr->kind == EXPR_ROLL) copy->roll.holder = NULL;
    if (expr->kind == EXPR_CALL && !excerpt->runs_calls)
        copy->function = stand_in_for(excerpt, expr->function, expr->function->result, expr->function->parameters);
    else
        reach(excerpt, expr);
    return copy;
}

const Watch *add_watch(Excerpt *excerpt, const Expr *expr) {
    Watch *watch = NEW(excerpt->arena, Watch);
    watch->expr = detach(excerpt, watch, &(Map){0}, expr);
    PUSH(excerpt->arena, excerpt->watches.list, watch);
    return watch;
}

// ---- The whole ----

// It gets its rules if a `score` needs them.
static Ruleset *add_ruleset(Excerpt *excerpt, const Ruleset *original) {
    Ruleset *ruleset = NEW(excerpt->arena, Ruleset);
    *ruleset = (Ruleset){.declared = original->declared,
                         .index = excerpt->program.rulesets.count,
                         .facts = original->facts,
                         .result = basic_type(TYPE_VOID)};
    add_parameters(excerpt, original->facts);
    PUSH(excerpt->arena, excerpt->program.rulesets, ruleset);
    return ruleset;
}

Excerpt *new_excerpt(Arena *arena, const Program *program, const Ruleset *ruleset, bool runs_calls) {
    Excerpt *excerpt = NEW(arena, Excerpt);
    *excerpt = (Excerpt){.arena = arena,
                         .runs_calls = runs_calls,
                         .program = {.module = program->module,
                                     .root = program->root,
                                     .components = program->components,
                                     .singletons = program->singletons,
                                     .relations = program->relations,
                                     .link_cursor = program->link_cursor}};
    FOR_EACH(Record *, relation, program->relations) add_data(excerpt, (*relation)->type);
    if (program->link_cursor) add_data(excerpt, program->link_cursor);
    if (runs_calls)
        FOR_EACH(const Type *, type, program->compound_types) add_data(excerpt, *type);
    // A `score` knows its ruleset by its index.
    if (runs_calls)
        FOR_EACH(Ruleset *, each, program->rulesets) add_ruleset(excerpt, *each);
    excerpt->watches.ruleset = runs_calls ? ruleset : add_ruleset(excerpt, ruleset);

    excerpt->watches.give_up = add_extern(excerpt, basic_type(TYPE_I32), (LocalList){0});
    excerpt->watches.missing = add_extern(excerpt, basic_type(TYPE_VOID), (LocalList){0});
    excerpt->watches.history = add_extern(excerpt, basic_type(TYPE_F64), integer_parameters(arena, 3));
    excerpt->named_truth = add_extern(excerpt, basic_type(TYPE_BOOL), integer_parameters(arena, 1));
    return excerpt;
}

const Image *lower_excerpt(Context *context, Excerpt *excerpt) {
    add_callees(excerpt);
    Program *program = &excerpt->program;
    program->components = records_or_blanks(excerpt, program->components);
    program->singletons = records_or_blanks(excerpt, program->singletons);
    const RuleTable *const *tables = build_rule_tables(excerpt->arena, program);
    const MatchPlan **plans = NEW_ARRAY(excerpt->arena, const MatchPlan *, program->rulesets.count);
    for (int i = 0; i < program->rulesets.count; i++) plans[i] = plan_ruleset(excerpt->arena, tables[i], NULL);
    // Positions are to name files as the user did.
    return lower_program(context, program, plans, (LowerOptions){.entry = ENTRY_RUN, .watches = &excerpt->watches});
}
