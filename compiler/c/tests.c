// `test` blocks, and the statements that only they have.
#include "c/explainer.h"
#include "c/expr.h"
#include "c/literals.h"
#include "c/names.h"
#include "c/stmt.h"

static const char *expected(Emitter *emitter, Span span) {
    return c_string(emitter, format(emitter, "failed: %s", source_on_one_line(emitter->arena, span)));
}

// How many of its first operands a failure should show.
static int shown_operands(const Expr *condition) {
    if (condition->kind == EXPR_COMPARE) return 2;
    return condition->kind >= EXPR_IN_LIST && condition->kind <= EXPR_IN_RANGE;
}

static void expect(Routine *routine, const Expr *condition, Span span) {
    Emitter *emitter = routine->emitter;
    if (condition->kind == EXPR_AND) {
        FOR_EACH(Expr *, part, condition->operands) expect(routine, *part, (*part)->span);
        return;
    }
    int shown = shown_operands(condition);
    Value *values = NEW_ARRAY(routine->arena, Value, shown);
    for (int i = 0; i < shown; i++) {
        values[i] = spill(routine, emit_required(routine, condition->operands.items[i]), i ? "right" : "left");
        map_put(routine->arena, &routine->evaluated, condition->operands.items[i], &values[i]);
    }
    open_if(routine, negated(routine, emit_required(routine, condition).text));
    for (int i = 0; i < shown; i++) {
        emit_write_text(routine, shown == 1 ? "    value: " : i ? "    right: " : "    left:  ");
        emit_write(routine, values[i], true);
        emit_write_text(routine, "\n");
    }
    line(routine, "tn_test_fail(w, %s, %s);", c_where(emitter, span), expected(emitter, span));
    line(routine, "return;");
    line(routine, "}");
}

// The runtime's check takes any ruleset's query, so it needs a function of one type.
static const char *untyped_winners(Emitter *emitter, const Ruleset *ruleset) {
    const char *name = map_get(&emitter->symbols, ruleset);
    if (name) return name;
    name = private_name(emitter, "%s_test_winners", ruleset->declared.name);
    map_put(emitter->arena, &emitter->symbols, ruleset, name);
    Routine *routine = routine_begin(
        emitter, "static int32_t %s(tn_world *w, const void *q, tn_candidate *best, int32_t capacity)", name);
    line(routine, "return %s(w, q, best, capacity);", emitter->rulesets.items[ruleset->index].winners);
    routine_end(routine);
    return name;
}

static void expect_picks(Routine *routine, const Stmt *stmt) {
    Emitter *emitter = routine->emitter;
    const Ruleset *ruleset = stmt->value->ruleset;
    Value query = required(routine, emit_query(routine, stmt->value), stmt->value->span);
    StringList rules = {0};
    FOR_EACH(Rule *, rule, stmt->rules)
        PUSH(routine->arena, rules, format(emitter, "%d /* %s */", (*rule)->id, (*rule)->declared.name));
    PUSH(routine->arena, rules, "0");
    const char *check = fresh_name(routine, "check");
    line(routine, "tn_picks_check %s = {%s, &%s, (const int32_t[]){%s}};", check, untyped_winners(emitter, ruleset),
         explainer_of(emitter, ruleset), join(emitter, rules, ", "));
    line(routine, "tn_test_picks(w, &%s, &%s, %s, %s);", check, query.text, c_where(emitter, stmt->span),
         expected(emitter, stmt->span));
    line(routine, "if (w->faults) return;");
}

static void explain(Routine *routine, const Expr *call) {
    Value query = required(routine, emit_query(routine, call), call->span);
    line(routine, "tn_explain(w, &%s, &%s, NULL, NULL);", explainer_of(routine->emitter, call->ruleset), query.text);
}

void emit_expectation(Routine *routine, const Stmt *stmt) {
    if (stmt->kind == STMT_EXPECT) expect(routine, stmt->value, stmt->span);
    if (stmt->kind == STMT_EXPECT_PICKS) expect_picks(routine, stmt);
    if (stmt->kind == STMT_EXPLAIN) explain(routine, stmt->value);
}

static StringList emit_tests(Emitter *emitter) {
    StringList entries = {0};
    FOR_EACH(Test *, test, emitter->program->tests) {
        const char *name = private_name(emitter, "test");
        Routine *routine = routine_begin(emitter, "static void %s(tn_world *w)", name);
        routine->in_test = true;
        routine_locate(routine, (*test)->declared.span);
        emit_body(routine, &(*test)->body);
        routine_end(routine);
        PUSH(emitter->arena, entries, format(emitter, "{%s, %s},", c_string(emitter, (*test)->declared.name), name));
    }
    return entries;
}

void emit_main(Emitter *emitter) {
    const char *setup = emitter->options->has_setup ? "tenet_setup" : "NULL";
    Routine *routine = routine_begin(emitter, "int main(int argc, char **argv)");
    if (emitter->options->entry == ENTRY_RUN) {
        line(routine, "return argc == 4 ? tn_run_frames(&%s, argv + 1, %s) : 2;", emitter->module_object, setup);
        routine_end(routine);
        return;
    }
    StringList entries = emit_tests(emitter);
    line(routine, "static const tn_test tests[] = {");
    FOR_EACH(const char *, entry, entries) line(routine, "%s", *entry);
    line(routine, "{NULL, NULL},");
    line(routine, "};");
    line(routine, "return tn_run_tests(&%s, tests, argc > 1 ? argv[1] : NULL, %s);", emitter->module_object, setup);
    routine_end(routine);
}
