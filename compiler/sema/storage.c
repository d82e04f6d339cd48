// Where each component is kept. Tables make loops over several components fast, but adding or removing one moves the
// whole entity, and each combination needs a table. So those that an entity is born with and keeps go in tables, and
// those that come and go are loose: each has a set of its own, which is listed if anything searches for it.
//
// Only code that the game can run has a say. Tests, and functions that only they call, must see the world as it ships.
#include "sema/checker.h"
#include "sema/walk.h"

enum {
    MOST_SHEET_ALIGNMENT = 8,
    MOST_SMALL_SIZE = 16,
    // So many components may be put in tables for the sake of searches, without being known to stay. If they do not,
    // that multiplies the tables by 16 at most.
    MOST_GUESSES = 4
};

typedef struct {
    Record *component;
    bool is_in_prefab, is_spawned; // the second includes the first
    bool is_added, is_removed;
    bool is_searched;
    int gains; // how many searches would be much faster if it were in tables
    bool is_in_tables;
} Use;

typedef struct {
    Arena *arena;
    Use *components;
    LIST(const Filter *) searches;
    bool *is_reached; // by function
    LIST(const Function *) reached;
} Uses;

static Use *use_of(const Uses *uses, const Record *component) { return &uses->components[component->index]; }

// `reads_values` is false for `count`, `first` and `any`.
static void note_search(Uses *uses, const Filter *filter, bool reads_values) {
    if (!filter) return;
    if (reads_values) PUSH(uses->arena, uses->searches, filter);
    FOR_EACH(Term, term, filter->terms)
        FOR_EACH(Record *, component, term->components) use_of(uses, *component)->is_searched = true;
    // Tables answer `first(Task, !Done)` at once, where a set would have it pass every task that is done.
    FOR_EACH(Term, term, filter->terms)
        use_of(uses, term->components.items[0])->gains += !reads_values && term->kind == TERM_EXCLUDED;
}

static void reach(Uses *uses, const Function *function) {
    if (!uses->is_reached[function->index]) PUSH(uses->arena, uses->reached, function);
    uses->is_reached[function->index] = true;
}

static void note_statement(void *uses, const Stmt *stmt) { note_search(uses, stmt->filter, true); }

static bool note_expression(void *uses, const Expr *expr) {
    if (expr->kind == EXPR_COUNT || expr->kind == EXPR_FIRST || (expr->kind == EXPR_ANY && !expr->operands.count))
        note_search(uses, expr->search.filter, false);
    if (expr->kind == EXPR_CALL) reach(uses, expr->function);
    if (expr->kind == EXPR_REMOVE) use_of(uses, expr->component)->is_removed = true;
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_ADD)
        use_of(uses, LAST(expr->operands)->type->record)->is_added = true;
    if (expr->kind == EXPR_SPAWN)
        FOR_EACH(Expr *, part, expr->operands) use_of(uses, (*part)->type->record)->is_spawned = true;
    return !expr->is_constant;
}

static void note_ruleset(Uses *uses, const Visitor *visitor, const Ruleset *ruleset) {
    CriterionList criteria = distinct_criteria(uses->arena, ruleset);
    FOR_EACH(Criterion *, criterion, criteria) visit_expr(visitor, (*criterion)->condition);
    FOR_EACH(NamedCriterion *, criterion, ruleset->criteria) visit_expr(visitor, (*criterion)->condition);
    FOR_EACH(Rule *, rule, ruleset->rules) {
        if ((*rule)->holder) note_search(uses, (*rule)->holder->filter, true);
        ExprList options = options_of(uses->arena, *rule);
        FOR_EACH(Expr *, option, options) visit_expr(visitor, *option);
        visit_block(visitor, (*rule)->body.block);
    }
}

static void note_program(Uses *uses, const Program *program) {
    Visitor visitor = {uses, note_statement, note_expression};
    FOR_EACH(Prefab *, prefab, program->prefabs) {
        FOR_EACH(Expr *, part, (*prefab)->parts) {
            Use *use = use_of(uses, (*part)->type->record);
            use->is_in_prefab = use->is_spawned = true;
        }
    }
    FOR_EACH(Query *, query, program->queries) note_search(uses, (*query)->filter, true);
    FOR_EACH(Ruleset *, ruleset, program->rulesets) note_ruleset(uses, &visitor, *ruleset);
    FOR_EACH(System *, system, program->systems)
        FOR_EACH(SystemBlock *, block, (*system)->blocks) visit_block(&visitor, (*block)->body.block);
    FOR_EACH(Function *, function, program->functions)
        if ((*function)->is_export) reach(uses, *function);
    for (int i = 0; i < uses->reached.count; i++) visit_block(&visitor, uses->reached.items[i]->body.block);
}

// A small component that nothing searches for gains nothing from a table, except that a prefab is then one row.
static bool is_known_to_stay(const Use *use) {
    return use->is_spawned && !use->component->is_told_loose && !use->is_added && !use->is_removed &&
           (use->is_searched || use->is_in_prefab || use->component->type->size > MOST_SMALL_SIZE);
}

// A join needs the values of several components. One of them may belong in tables even so if entities are born with it.
// So may one that the program never removes, if entities are born with none of them: the host builds those.
static void count_join(const Uses *uses, const Filter *filter) {
    LIST(Use *) joined = {0};
    bool has_spawned = false;
    FOR_EACH(Term, term, filter->terms) {
        if (term->kind != TERM_REQUIRED || !term->components.items[0]->fields.count) continue;
        PUSH(uses->arena, joined, use_of(uses, term->components.items[0]));
        has_spawned |= LAST(joined)->is_spawned;
    }
    int candidates = 0;
    FOR_EACH(Use *, use, joined) candidates += (*use)->is_spawned || (!has_spawned && !(*use)->is_removed);
    if (candidates < 2) return;
    FOR_EACH(Use *, use, joined) (*use)->gains += (*use)->is_spawned || (!has_spawned && !(*use)->is_removed);
}

static void guess_at_the_rest(Use *uses, int count) {
    for (int guesses = 0; guesses < MOST_GUESSES; guesses++) {
        Use *best = NULL;
        for (Use *use = uses; use != uses + count; use++)
            if (!use->is_in_tables && use->gains > (best ? best->gains : 0) && !use->component->is_told_loose)
                best = use;
        if (best) best->is_in_tables = true;
    }
}

void choose_storage(Checker *checker) {
    const Program *program = checker->program;
    if (checker->context->error_count) return;
    int count = program->components.count;
    Uses uses = {.arena = checker->arena,
                 .components = NEW_ARRAY(checker->arena, Use, count),
                 .is_reached = NEW_ARRAY(checker->arena, bool, program->functions.count)};
    for (int i = 0; i < count; i++) uses.components[i].component = program->components.items[i];
    note_program(&uses, program);
    for (int i = 0; i < count; i++) uses.components[i].is_in_tables = is_known_to_stay(&uses.components[i]);
    FOR_EACH(const Filter *, filter, uses.searches) count_join(&uses, *filter);
    guess_at_the_rest(uses.components, count);

    int loose_count = 0;
    for (const Use *use = uses.components; use != uses.components + count; use++) {
        if (use->is_in_tables) continue;
        use->component->loose = ++loose_count;
        use->component->is_listed = use->is_searched || use->component->type->alignment > MOST_SHEET_ALIGNMENT;
    }
}
