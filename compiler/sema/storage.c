// Which components are loose. Tables make loops fast and `add` and `remove` slow, since those move the whole entity; so
// a component that nothing searches for is better kept out of them.
//
// Only code that the game can run has a say. Tests, and functions that only they call, must see the world as it ships.
#include <tenet/module.h>

#include "sema/checker.h"
#include "sema/visit.h"
#include "sema/walk.h"

// A value takes room for a whole sheet of slots, so it must be small.
enum { MOST_LOOSE_SIZE = 16, MOST_LOOSE_ALIGNMENT = 8 };

typedef struct {
    Arena *arena;
    bool *needs_table; // by component
    bool *is_reached;  // by function
    LIST(const Function *) reached;
} Uses;

static void note_search(Uses *uses, const Filter *filter) {
    if (!filter) return;
    FOR_EACH(Term, term, filter->terms)
        FOR_EACH(Record *, component, term->components) uses->needs_table[(*component)->index] = true;
}

static void reach(Uses *uses, const Function *function) {
    if (!uses->is_reached[function->index]) PUSH(uses->arena, uses->reached, function);
    uses->is_reached[function->index] = true;
}

static void note_statement(void *uses, const Stmt *stmt) { note_search(uses, stmt->filter); }

static bool note_expression(void *uses, const Expr *expr) {
    if (expr->kind == EXPR_COUNT || expr->kind == EXPR_FIRST) note_search(uses, expr->search.filter);
    if (expr->kind == EXPR_CALL) reach(uses, expr->function);
    return !expr->is_constant;
}

static void note_ruleset(Uses *uses, const Visitor *visitor, const Ruleset *ruleset) {
    CriterionList criteria = distinct_criteria(uses->arena, ruleset);
    FOR_EACH(Criterion *, criterion, criteria) visit_expr(visitor, (*criterion)->condition);
    FOR_EACH(NamedCriterion *, criterion, ruleset->criteria) visit_expr(visitor, (*criterion)->condition);
    FOR_EACH(Rule *, rule, ruleset->rules) {
        if ((*rule)->holder) note_search(uses, (*rule)->holder->filter);
        visit_block(visitor, (*rule)->body.block);
    }
}

static void note_program(Uses *uses, const Program *program) {
    Visitor visitor = {uses, note_statement, note_expression};
    FOR_EACH(Prefab *, prefab, program->prefabs)
        FOR_EACH(Expr *, part, (*prefab)->parts) uses->needs_table[(*part)->type->record->index] = true;
    FOR_EACH(Query *, query, program->queries) note_search(uses, (*query)->filter);
    FOR_EACH(Ruleset *, ruleset, program->rulesets) note_ruleset(uses, &visitor, *ruleset);
    FOR_EACH(System *, system, program->systems) {
        FOR_EACH(SystemBlock *, block, (*system)->blocks) {
            if ((*block)->kind != BLOCK_EVENT) note_search(uses, (*block)->filter);
            visit_block(&visitor, (*block)->body.block);
        }
    }
    FOR_EACH(Function *, function, program->functions)
        if ((*function)->is_export) reach(uses, *function);
    for (int i = 0; i < uses->reached.count; i++) visit_block(&visitor, uses->reached.items[i]->body.block);
}

void choose_storage(Checker *checker) {
    const Program *program = checker->program;
    if (checker->context->error_count) return;
    Uses uses = {.arena = checker->arena,
                 .needs_table = NEW_ARRAY(checker->arena, bool, program->components.count),
                 .is_reached = NEW_ARRAY(checker->arena, bool, program->functions.count)};
    note_program(&uses, program);
    int count = 0;
    FOR_EACH(Record *, component, program->components) {
        const Type *type = (*component)->type;
        bool is_small = type->size <= MOST_LOOSE_SIZE && type->alignment <= MOST_LOOSE_ALIGNMENT;
        if (is_small && !uses.needs_table[(*component)->index] && count < TN_MOST_LOOSE) (*component)->loose = ++count;
    }
}
