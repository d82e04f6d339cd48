#include "analysis/warn/warn.h"

#include "analysis/warn/audit.h"

enum { MAX_LISTED = 4 };

bool audit_wants(const Audit *audit, const Declared *subject, Code code) {
    return !((audit->silenced | subject->allowed) & CODE_BIT(code));
}

RuleFindings *findings_of(const Audit *audit, const Row *row) {
    return &audit->findings[row - audit->table->rows.items];
}

const char *unsteadiness(const Row *row) {
    const Rule *rule = row->rule;
    if (rule->holder) return "has `for`";
    if (rule->limits.count) return rule->limits.items->is_once ? "has `once`" : "has a `cooldown`";
    if (row->may_lack_option) return "has a `title` that may be missing";
    return rule->is_switched ? "is passed to `enable`" : NULL;
}

void assume_match(Audit *audit, const Row *row) {
    solver_assume(audit->solver, (Goal){.formula = row->holder_passes, .truth = true});
    solver_assume(audit->solver, (Goal){.formula = row->requirement, .truth = true});
}

const char *quoted_list(Arena *arena, StringList names) {
    Text text = {.arena = arena};
    int shown = names.count > MAX_LISTED ? MAX_LISTED - 1 : names.count;
    for (int i = 0; i < shown; i++) {
        if (i) text_add(&text, i == names.count - 1 ? " and " : ", ");
        text_format(&text, "`%s`", names.items[i]);
    }
    if (shown < names.count) text_format(&text, " and %d more", names.count - shown);
    return text_string(&text);
}

static const RuleIndex *index_rules(Audit *audit, bool only_steady) {
    RowList rows = {0};
    FOR_EACH(const Row, row, audit->table->rows) {
        if (!findings_of(audit, row)->is_dead && !(only_steady && unsteadiness(row))) PUSH(audit->arena, rows, row);
    }
    return build_rule_index(audit->solver, rows);
}

const RuleIndex *index_of_all_rules(Audit *audit) {
    if (!audit->all) audit->all = index_rules(audit, false);
    return audit->all;
}

static void audit_ruleset(Audit *audit) {
    const RuleTable *table = audit->table;
    const Ruleset *ruleset = table->ruleset;
    audit->findings = NEW_ARRAY(audit->arena, RuleFindings, table->rows.count);
    audit->solver = new_solver(audit->arena, table);

    FOR_EACH(const Row, row, table->rows) check_criteria_can_hold(audit, row);
    if (!(audit->silenced & CODE_BIT(CODE_REDUNDANT_CRITERION))) find_shared_criteria(audit);
    audit->steady = index_rules(audit, true);
    if (ruleset->is_complete && audit_wants(audit, &ruleset->declared, CODE_INCOMPLETE))
        check_ruleset_is_complete(audit);

    // `top` and `run` reach rules that are outranked.
    RowList rows = ruleset->is_offered ? (RowList){0} : order_by_likeness(audit->arena, table);
    FOR_EACH(const Row *, row, rows) {
        if (findings_of(audit, *row)->can_match && audit_wants(audit, &(*row)->rule->declared, CODE_SHADOWED))
            check_rule_can_win(audit, *row);
    }
    FOR_EACH(const Row, row, table->rows) {
        const Declared *rule = &row->rule->declared;
        if (!findings_of(audit, row)->can_match) continue;
        if (audit_wants(audit, rule, CODE_REDUNDANT_CRITERION)) check_criteria_are_needed(audit, row);
        if (audit_wants(audit, rule, CODE_TIE) && !findings_of(audit, row)->is_dead) check_rule_wins_alone(audit, row);
    }
}

// The analysis has an arena of its own, so that its memory is free again for the later stages.
static void audit_program(Context *context, const Audit *blank, const RuleTable *const *tables) {
    if (!(PROVED_CODES & ~blank->silenced)) return;
    Arena *scratch = NEW(context->arena, Arena);
    *scratch = (Arena){.pool = context->arena->pool, .interruption = context->arena->interruption};
    jmp_buf *outer = context->arena->on_exhausted;
    jmp_buf on_exhausted;
    if (outer) {
        if (setjmp(on_exhausted)) {
            arena_free(scratch);
            longjmp(*outer, 1);
        }
        scratch->on_exhausted = context->arena->on_exhausted = &on_exhausted;
    }
    FOR_EACH(Ruleset *, ruleset, blank->program->rulesets) {
        Audit audit = *blank;
        audit.context = context;
        audit.arena = scratch;
        audit.table = table_for_proofs(scratch, tables[(*ruleset)->index]);
        audit_ruleset(&audit);
        arena_free(scratch);
    }
    context->arena->on_exhausted = outer;
}

void warn_about_rules(Context *context, const Program *program, const RuleTable *const *tables, StringList import_dirs,
                      CodeSet silenced) {
    audit_program(context,
                  &(Audit){.program = program, .import_dirs = import_dirs, .silenced = silenced, .score_scale = 1},
                  tables);
}

void warn_about_dead_rules(Context *context, const Program *program, CodeSet silenced, int score_scale) {
    audit_program(context,
                  &(Audit){.program = program, .silenced = silenced | ~DEAD_RULE_CODES, .score_scale = score_scale},
                  build_rule_tables(context->arena, program));
}
