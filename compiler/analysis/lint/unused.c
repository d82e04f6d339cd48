// `unused`. The checker has marked the functions, criteria and locals that something uses.
#include "analysis/lint/parts.h"
#include "sema/walk.h"

typedef struct {
    const Linter *linter;
    const Expr *replaced; // the target of the latest plain assignment, which is no use of it
    Map fields_read;
} Search;

static void report_unused(const Linter *linter, const Declared *declared, const char *noun) {
    if (declared->name[0] == '_' || (declared->allowed & CODE_BIT(CODE_UNUSED))) return;
    report(linter->context, CODE_UNUSED, declared->span, "the %s `%s` is never used", noun, declared->name);
}

static void check_statement(void *user, const Stmt *stmt) {
    Search *search = user;
    if (stmt->kind == STMT_LET && !stmt->local->is_used)
        report_unused(search->linter, &stmt->local->declared, "variable");
    if (stmt->kind == STMT_ASSIGN && stmt->op == OP_NONE) search->replaced = stmt->target;
}

static bool note_field(void *user, const Expr *expr) {
    Search *search = user;
    if (expr->kind == EXPR_FIELD && expr != search->replaced)
        map_put(search->linter->arena, &search->fields_read, expr->field, expr);
    return !expr->is_constant;
}

static void check_body(const Linter *linter, const Body *body) {
    Search search = {.linter = linter};
    visit_block(&(Visitor){.user = &search, .on_stmt = check_statement}, body->block);
}

static void check_system_variables(const Linter *linter, const System *system) {
    Search search = {.linter = linter};
    FOR_EACH(SystemBlock *, block, system->blocks)
        visit_block(&(Visitor){&search, check_statement, note_field}, (*block)->body.block);
    if (!system->state) return;
    FOR_EACH(Field *, variable, system->state->fields)
        if (!map_get(&search.fields_read, *variable)) report_unused(linter, &(*variable)->declared, "variable");
}

static void check_ruleset_names(const Linter *linter, const Ruleset *ruleset) {
    // A filter decides whether anything matches, so its parameter is at work even if no rule names it.
    FOR_EACH(Local *, fact, ruleset->facts)
        if (!(*fact)->is_used && !(*fact)->filter) report_unused(linter, &(*fact)->declared, "parameter");
    FOR_EACH(NamedCriterion *, criterion, ruleset->criteria)
        if (!(*criterion)->is_used) report_unused(linter, &(*criterion)->declared, "criterion");
    FOR_EACH(Rule *, rule, ruleset->rules)
        if (rule_may_get(linter, *rule, CODE_UNUSED)) check_body(linter, &(*rule)->body);
}

void find_unused(const Linter *linter) {
    const Program *program = linter->program;
    FOR_EACH(Function *, item, program->functions) {
        const Function *function = *item;
        if (!function->is_used && !function->is_export && !function->is_extern)
            report_unused(linter, &function->declared, "function");
        check_body(linter, &function->body);
    }
    FOR_EACH(Ruleset *, ruleset, program->rulesets) check_ruleset_names(linter, *ruleset);
    FOR_EACH(System *, system, program->systems) check_system_variables(linter, *system);
    FOR_EACH(Test *, test, program->tests) check_body(linter, &(*test)->body);
}
