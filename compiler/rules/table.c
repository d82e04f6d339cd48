// Reads the criteria twice: first to learn where each fact must be cut, then to turn them into formulas.
#include "rules/table.h"

#include "rules/comparison.h"
#include "rules/computed.h"
#include "sema/walk.h"

typedef struct {
    Arena *arena;
    RuleTable *table;
    const Local *holder;        // of the rule being read
    Map cut, formulas;          // by Criterion, so that a group's criteria are read once
    Map cut_lists, searches[2]; // likewise by a Comparison's shared ranges; the second is for `holds_if_missing`
} Builder;

static bool is_logic(const Expr *expr) {
    return expr->kind == EXPR_AND || expr->kind == EXPR_OR || (expr->kind == EXPR_UNARY && expr->op == OP_NOT);
}

// Whether a `has` in it stores an entity for the operands that follow, which then cannot be tested apart.
static bool stores_subject(const Expr *expr) {
    if (expr->kind == EXPR_HAS) return expr->search.subject != NULL;
    if (expr->kind != EXPR_AND) return false;
    FOR_EACH(Expr *, operand, expr->operands) {
        if (stores_subject(*operand)) return true;
    }
    return false;
}

// The entity of a `has`, if it is a fact.
static Fact *entity_of_has(Builder *builder, const Expr *expr) {
    if (expr->kind != EXPR_HAS) return NULL;
    return fact_of_expr(&builder->table->facts, expr->operands.items[0], builder->holder);
}

// For `alive(e)`, the existence of `e` if that is a fact. An entity that was destroyed exists until the queue drains,
// so it does not settle the test.
static Fact *existence_needed_by(Builder *builder, const Expr *expr) {
    if (expr->kind != EXPR_BUILTIN || expr->builtin != BUILTIN_ALIVE) return NULL;
    Fact *entity = fact_of_expr(&builder->table->facts, expr->operands.items[0], builder->holder);
    return entity ? fact_of_existence(&builder->table->facts, entity) : NULL;
}

// ---- Options ----

// A test of a `utility` or of `odds`, which fails where the option rules its rule out. It has the option's span.
static const Expr *test_of_option(Arena *arena, const Rule *rule, Expr *option) {
    Expr *test = NEW(arena, Expr);
    *test = (Expr){.kind = EXPR_COMPARE,
                   .op = OP_GREATER_EQUAL,
                   .type = basic_type(TYPE_BOOL),
                   .span = option->span,
                   .effects = option->effects};
    Scalar least = {.bits = 1};
    if (option == rule->utility) {
        // A conversion neither makes a NaN nor removes one.
        while (option->kind == EXPR_CONVERT && type_is_float(option->type) &&
               type_is_number(option->operands.items[0]->type))
            option = option->operands.items[0];
        least = value_of_key(option->type, keys_of_type(option->type).low);
    }
    Expr *bound = NEW(arena, Expr);
    *bound =
        (Expr){.kind = EXPR_LITERAL, .type = option->type, .span = test->span, .is_constant = true, .scalar = least};
    PUSH(arena, test->operands, option);
    PUSH(arena, test->operands, bound);
    return test;
}

static bool has_least_value(const Rule *rule, const Expr *option) {
    return option == rule->utility || option == rule->computed_odds;
}

// ---- Cutting ----

static void add_filter_facts(Facts *facts, Fact *entity, const Filter *filter) {
    if (only_excludes(filter)) fact_of_existence(facts, entity);
    FOR_EACH(const Term, term, filter->terms) {
        FOR_EACH(Record *, component, term->components) fact_of_component(facts, entity, *component);
    }
}

static void add_local_facts(Facts *facts, const Local *local) {
    Fact *fact = fact_of_local(facts, local);
    if (local->filter) add_filter_facts(facts, fact, local->filter);
}

static Fact *existence_of(Facts *facts, const Local *entity) {
    return fact_of_existence(facts, fact_of_local(facts, entity));
}

static void cut_at_comparison(Builder *builder, const Comparison *comparison) {
    if (comparison->is_shared) {
        if (map_get(&builder->cut_lists, comparison->ranges.items)) return;
        map_put(builder->arena, &builder->cut_lists, comparison->ranges.items, comparison->fact);
    }
    FOR_EACH(KeyRange, range, comparison->ranges) cut_fact(&builder->table->facts, comparison->fact, *range);
}

static void cut_at_constants(Builder *builder, const Expr *expr) {
    Facts *facts = &builder->table->facts;
    Fact *entity = entity_of_has(builder, expr);
    Comparison comparison;
    if (facts->takes_derived && stores_subject(expr) && expr->kind == EXPR_AND) return;
    if (is_logic(expr))
        FOR_EACH(Expr *, operand, expr->operands) cut_at_constants(builder, *operand);
    else if (entity)
        add_filter_facts(facts, entity, expr->search.filter);
    else if (recognise_comparison(facts, expr, builder->holder, &comparison))
        cut_at_comparison(builder, &comparison);
    else if (expr->kind == EXPR_COMPARE)
        find_needs_of_operands(facts, expr, builder->holder, &(FactList){0});
    else
        existence_needed_by(builder, expr);
}

static void cut_at_criteria(Builder *builder, CriterionList criteria) {
    FOR_EACH(Criterion *, criterion, criteria) {
        if ((*criterion)->condition->kind == EXPR_CRITERION || !map_add(builder->arena, &builder->cut, *criterion))
            continue;
        cut_at_constants(builder, (*criterion)->condition);
    }
}

static void cut_at_options(Builder *builder, const Rule *rule) {
    Facts *facts = &builder->table->facts;
    ExprList options = options_of(builder->arena, rule);
    if (!options.count || !may_derive(facts)) return;
    FOR_EACH(Expr *, option, options) {
        if ((*option)->is_constant) continue;
        if (has_least_value(rule, *option))
            cut_at_constants(builder, test_of_option(builder->arena, rule, *option));
        else
            find_needed_facts(facts, *option, builder->holder, &(FactList){0});
    }
}

// It is present when a limit can be counted for this name of a `per`.
static Fact *fact_of_part(Facts *facts, const Local *part) {
    return part->type->kind == TYPE_ENTITY ? existence_of(facts, part) : fact_of_local(facts, part);
}

static void cut_facts(Builder *builder) {
    const Ruleset *ruleset = builder->table->ruleset;
    Facts *facts = &builder->table->facts;
    FOR_EACH(Local *, parameter, ruleset->facts) add_local_facts(facts, *parameter);
    FOR_EACH(NamedCriterion *, named, ruleset->criteria) cut_at_constants(builder, (*named)->condition);
    FOR_EACH(Rule *, rule, ruleset->rules) {
        builder->holder = (*rule)->holder;
        if (builder->holder) add_local_facts(facts, builder->holder);
        cut_at_criteria(builder, (*rule)->when);
        cut_at_criteria(builder, (*rule)->prefer);
        cut_at_options(builder, *rule);
        LocalList parts = limit_parts(facts->arena, *rule);
        FOR_EACH(Local *, part, parts) fact_of_part(facts, *part);
    }
    builder->holder = NULL;
    number_cells(facts);
}

// ---- Formulas ----

static const Formula *is_present(RuleTable *table, const Fact *fact) {
    CellSet cells = {0};
    PUSH(table->facts.arena, cells, (CellRange){0, fact->cell_count - fact->may_be_missing - 1});
    return formula_cells(&table->formulas, fact, cells);
}

static const Formula *join_two(RuleTable *table, FormulaKind kind, const Formula *a, const Formula *b) {
    return formula_join(&table->formulas, kind, (FormulaList){(const Formula *[]){a, b}, 2, 2});
}

static const Formula *has_value(RuleTable *table, const Fact *fact);

static const Formula *guard_of(RuleTable *table, const Fact *fact) {
    Arena *arena = table->facts.arena;
    FormulaList tests = {0};
    for (; fact; fact = fact->parent) {
        for (int i = 0; i < COUNT_OF(fact->ends); i++)
            if (fact->ends[i]) PUSH(arena, tests, has_value(table, fact->ends[i]));
        FOR_EACH(Fact *, need, fact->needs) PUSH(arena, tests, has_value(table, *need));
        if (!fact->length) continue;
        CellSet long_enough = {0};
        PUSH(arena, long_enough, cells_from(fact->length, fact->element + 1));
        PUSH(arena, tests, formula_cells(&table->formulas, fact->length, long_enough));
    }
    return formula_join(&table->formulas, FORMULA_AND, tests);
}

// A test of the fact, which is `otherwise` where its guard fails.
static const Formula *guarded(RuleTable *table, const Fact *fact, const Formula *test, bool otherwise) {
    if (!fact->is_guarded) return test;
    const Formula *guard = guard_of(table, fact);
    return otherwise ? join_two(table, FORMULA_OR, formula_not(&table->formulas, guard), test)
                     : join_two(table, FORMULA_AND, guard, test);
}

// Whether the expression that the fact stands for is not missing.
static const Formula *has_value(RuleTable *table, const Fact *fact) {
    const Fact *whole = fact;
    while (whole->kind == FACT_FIELD || whole->kind == FACT_ELEMENT) whole = whole->parent;
    return guarded(table, fact, is_present(table, whole), false);
}

static const Formula *passes_filter(RuleTable *table, Fact *entity, const Filter *filter) {
    Arena *arena = table->facts.arena;
    FormulaList terms = {0};
    if (only_excludes(filter)) PUSH(arena, terms, is_present(table, fact_of_existence(&table->facts, entity)));
    FOR_EACH(const Term, term, filter->terms) {
        FormulaList choices = {0};
        FOR_EACH(Record *, component, term->components) {
            PUSH(arena, choices, is_present(table, fact_of_component(&table->facts, entity, *component)));
        }
        const Formula *any = formula_join(&table->formulas, FORMULA_OR, choices);
        PUSH(arena, terms, term->kind == TERM_EXCLUDED ? formula_not(&table->formulas, any) : any);
    }
    return formula_join(&table->formulas, FORMULA_AND, terms);
}

static const Formula *holder_filter(RuleTable *table, const Rule *rule) {
    if (!rule->holder) return formula_constant(&table->formulas, true);
    return passes_filter(table, fact_of_local(&table->facts, rule->holder), rule->holder->filter);
}

static const Formula *owners_are_alive(RuleTable *table, const Rule *rule) {
    LocalList parts = limit_parts(table->facts.arena, rule);
    FormulaList tests = {0};
    FOR_EACH(Local *, part, parts)
        PUSH(table->facts.arena, tests, is_present(table, fact_of_part(&table->facts, *part)));
    return tests.count ? formula_join(&table->formulas, FORMULA_AND, tests) : formula_constant(&table->formulas, true);
}

static const Formula *parameter_filters(RuleTable *table) {
    Arena *arena = table->facts.arena;
    FormulaList all = {0};
    FOR_EACH(Local *, parameter, table->ruleset->facts) {
        if (!(*parameter)->filter) continue;
        Fact *entity = fact_of_local(&table->facts, *parameter);
        FormulaList either = {0};
        PUSH(arena, either, formula_not(&table->formulas, is_present(table, entity)));
        PUSH(arena, either, passes_filter(table, entity, (*parameter)->filter));
        PUSH(arena, all, formula_join(&table->formulas, FORMULA_OR, either));
    }
    return formula_join(&table->formulas, FORMULA_AND, all);
}

// An unknown, along with what facts must be there for it to hold.
static const Formula *formula_of_unknown(Builder *builder, const Expr *expr) {
    RuleTable *table = builder->table;
    FactList needed = {0};
    FormulaList parts = {0};
    if (expr->kind == EXPR_COMPARE) {
        bool has_opposite = find_needs_of_operands(&table->facts, expr, builder->holder, &needed);
        PUSH(builder->arena, parts,
             formula_comparison(&table->formulas, expr, builder->holder, table->named, has_opposite));
    } else {
        Fact *existence = existence_needed_by(builder, expr);
        if (existence) PUSH(builder->arena, needed, existence);
        PUSH(builder->arena, parts, formula_opaque(&table->formulas, expr, builder->holder, table->named));
    }
    if (!needed.count) return parts.items[0];
    FOR_EACH(Fact *, fact, needed) PUSH(builder->arena, parts, has_value(table, *fact));
    return formula_join(&table->formulas, FORMULA_AND, parts);
}

static const Formula *formula_of_comparison(Builder *builder, const Comparison *comparison) {
    Map *searches = &builder->searches[comparison->holds_if_missing];
    bool is_shared = comparison->is_shared && comparison->ranges.count;
    const Formula *formula = is_shared ? map_get(searches, comparison->ranges.items) : NULL;
    if (formula) return formula;
    formula =
        formula_cells(&builder->table->formulas, comparison->fact, cells_of_comparison(builder->arena, comparison));
    if (is_shared) map_put(builder->arena, searches, comparison->ranges.items, formula);
    return formula;
}

// `predicate` is as in Formula.
static const Formula *formula_of_test(Builder *builder, const Expr *expr, const char *predicate) {
    RuleTable *table = builder->table;
    Comparison comparison;
    if (!recognise_comparison(&table->facts, expr, builder->holder, &comparison))
        return formula_of_unknown(builder, expr);
    const Formula *test = formula_of_comparison(builder, &comparison);
    const Formula *whole = guarded(table, comparison.fact, test, comparison.holds_if_missing);
    if (comparison.fact->kind != FACT_COMPUTED || test->kind != FORMULA_CELLS) return whole;
    return formula_with_meaning(&table->formulas, expr, whole, predicate);
}

static const Formula *formula_of(Builder *builder, const Expr *expr) {
    RuleTable *table = builder->table;
    Formulas *formulas = &table->formulas;
    if (expr->kind == EXPR_CRITERION) return table->named[expr->criterion->index];
    if (expr->kind == EXPR_LITERAL) return formula_constant(formulas, expr->scalar.bits != 0);
    if (is_logic(expr) && !stores_subject(expr)) {
        if (expr->kind == EXPR_UNARY) return formula_not(formulas, formula_of(builder, expr->operands.items[0]));
        FormulaList operands = {0};
        FOR_EACH(Expr *, operand, expr->operands) PUSH(builder->arena, operands, formula_of(builder, *operand));
        return formula_join(formulas, expr->kind == EXPR_AND ? FORMULA_AND : FORMULA_OR, operands);
    }

    Fact *entity = entity_of_has(builder, expr);
    if (entity) return guarded(table, entity, passes_filter(table, entity, expr->search.filter), false);
    return formula_of_test(builder, expr, NULL);
}

// Pushes the named criteria in `expr` that have no formula yet.
static void push_unread(Builder *builder, const Expr *expr, IntList *stack) {
    if (expr->kind == EXPR_CRITERION && !builder->table->named[expr->criterion->index])
        PUSH(builder->arena, *stack, expr->criterion->index);
    FOR_EACH(Expr *, operand, expr->operands) push_unread(builder, *operand, stack);
}

// Reads each after those that it uses. They can chain too deeply for recursion.
static void read_named_criteria(Builder *builder) {
    RuleTable *table = builder->table;
    table->named = NEW_ARRAY(builder->arena, const Formula *, table->ruleset->criteria.count);
    IntList stack = {0};
    for (int i = table->ruleset->criteria.count - 1; i >= 0; i--) PUSH(builder->arena, stack, i);
    while (stack.count) {
        int index = LAST(stack);
        int height = stack.count;
        const Expr *condition = table->ruleset->criteria.items[index]->condition;
        if (!table->named[index]) push_unread(builder, condition, &stack);
        if (stack.count > height) continue;
        if (!table->named[index]) table->named[index] = formula_of(builder, condition);
        stack.count--;
    }
}

static const Formula *formula_of_criterion(Builder *builder, const Criterion *criterion) {
    if (criterion->condition->kind == EXPR_CRITERION) return formula_of(builder, criterion->condition);
    const Formula *formula = map_get(&builder->formulas, criterion);
    if (formula) return formula;
    formula = formula_of(builder, criterion->condition);
    map_put(builder->arena, &builder->formulas, criterion, formula);
    return formula;
}

static FormulaList formulas_of(Builder *builder, CriterionList criteria) {
    if (!criteria.count) return (FormulaList){0};
    FormulaList list = {NEW_ARRAY(builder->arena, const Formula *, criteria.count), criteria.count, criteria.count};
    for (int i = 0; i < criteria.count; i++) list.items[i] = formula_of_criterion(builder, criteria.items[i]);
    return list;
}

static void add_proviso(Builder *builder, Row *row, const Formula *formula, const char *failure) {
    if (formula->kind == FORMULA_TRUE) return;
    PUSH(builder->arena, row->provisos, (Proviso){formula, failure});
    row->requirement = join_two(builder->table, FORMULA_AND, row->requirement, formula);
}

static void read_option(Builder *builder, Row *row, Expr *option) {
    RuleTable *table = builder->table;
    const Rule *rule = row->rule;
    if (option == rule->utility) {
        if (!option->is_constant) row->computed_utility = identity_of_value(&table->facts, option);
        add_proviso(builder, row,
                    option->is_constant
                        ? formula_constant(&table->formulas, !is_nan(option->type, option->scalar))
                        : formula_of_test(builder, test_of_option(builder->arena, rule, option), "a number"),
                    "its `utility` is missing or not a number");
    } else if (option == rule->computed_odds) {
        add_proviso(builder, row, formula_of_test(builder, test_of_option(builder->arena, rule, option), "at least 1"),
                    "its `odds` are missing or under 1");
    } else {
        FactList needed = {0};
        row->may_lack_option |= !find_needed_facts(&table->facts, option, builder->holder, &needed);
        FOR_EACH(Fact *, fact, needed)
            add_proviso(builder, row, has_value(table, *fact),
                        option == rule->title ? "its `title` is missing" : "its `cooldown` is missing");
    }
}

static const Formula *has_key(RuleTable *table, const Fact *fact, uint64_t value) {
    int cell = cell_of_value(fact, (Scalar){.bits = value});
    CellSet cells = {0};
    PUSH(table->facts.arena, cells, (CellRange){cell, cell});
    return formula_cells(&table->formulas, fact, cells);
}

static void read_provisos(Builder *builder, Row *row) {
    RuleTable *table = builder->table;
    ExprList options = options_of(builder->arena, row->rule);
    FOR_EACH(Expr *, option, options) read_option(builder, row, *option);
    const Fact *enabled = find_history(&table->facts, row->rule, TYPE_BOOL);
    if (enabled) add_proviso(builder, row, has_key(table, enabled, true), "it is disabled");
    const Fact *times = find_history(&table->facts, row->rule, TYPE_I32);
    if (times) row->is_new_candidate = join_two(table, FORMULA_AND, row->requirement, has_key(table, times, 0));
}

static Row row_of(Builder *builder, const Rule *rule) {
    builder->holder = rule->holder;
    Row row = {.rule = rule};
    row.when = formulas_of(builder, rule->when);
    row.prefer = formulas_of(builder, rule->prefer);
    row.requirement = formula_join(&builder->table->formulas, FORMULA_AND, row.when);

    Scores scores = scores_of(rule);
    row.base_score = (int32_t)scores.base;
    row.least_score = (int32_t)scores.least;
    row.best_score = (int32_t)scores.most;
    if (builder->table->facts.takes_derived) read_provisos(builder, &row);
    return row;
}

static RuleTable *build_rule_table(Arena *arena, const Ruleset *ruleset, bool takes_derived) {
    RuleTable *table = NEW(arena, RuleTable);
    *table = (RuleTable){
        .ruleset = ruleset, .facts = {.arena = arena, .takes_derived = takes_derived}, .formulas = {.arena = arena}};
    Builder builder = {.arena = arena, .table = table};
    cut_facts(&builder);
    table->filters = parameter_filters(table);
    read_named_criteria(&builder);

    table->rows.capacity = ruleset->rules.count;
    table->rows.items = NEW_ARRAY(arena, Row, ruleset->rules.count);
    FOR_EACH(Rule *, rule, ruleset->rules) table->rows.items[table->rows.count++] = row_of(&builder, *rule);
    FOR_EACH(Row, row, table->rows) {
        row->holder_passes = holder_filter(table, row->rule);
        row->owners_are_alive = owners_are_alive(table, row->rule);
    }
    return table;
}

const RuleTable *const *build_rule_tables(Arena *arena, const Program *program) {
    const RuleTable **tables = NEW_ARRAY(arena, const RuleTable *, program->rulesets.count);
    FOR_EACH(Ruleset *, ruleset, program->rulesets)
        tables[(*ruleset)->index] = build_rule_table(arena, *ruleset, false);
    return tables;
}

const RuleTable *table_for_proofs(Arena *arena, const RuleTable *table) {
    return table->facts.lacks_derived ? build_rule_table(arena, table->ruleset, true) : table;
}
