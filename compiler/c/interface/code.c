// The host's way to the program's code, and the program's way to the host's.
#include "c/code.h"
#include "c/explainer.h"
#include "c/expr.h"
#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/names.h"
#include "c/stmt.h"

static void emit_world(Emitter *emitter) {
    blank_line(emitter);
    header_line(emitter, "/* Makes a world. `config` may be NULL. Gives NULL when memory runs out. */");
    Routine *routine =
        begin_public(emitter, "tn_world *%s(const tn_config *config)", public_name(emitter, "world_new", ""));
    line(routine, "return tn_world_new(&%s, config);", emitter->module_object);
    routine_end(routine);
}

static void emit_externs(Emitter *emitter) {
    const char *type = public_name(emitter, "externs", "");
    blank_line(emitter);
    header_line(emitter, "/* The functions that the host supplies. Binding copies the table. */");
    header_line(emitter, "typedef struct %s {", type);
    int start = emitter->header.count;
    FOR_EACH(Function *, function, emitter->program->functions) {
        if (!(*function)->is_extern) continue;
        const char *pointer = format(emitter, "(*%s)", c_member(emitter, (*function)->declared.name));
        add_doc(emitter, &emitter->header, (*function)->declared.doc);
        header_line(emitter, "%s(tn_world *w%s);", c_declare(emitter, (*function)->result, pointer),
                    declare_parameters(routine_begin(emitter, "%s", pointer), (*function)->parameters));
    }
    if (emitter->header.count == start) header_line(emitter, "char tn_unused; /* C has no empty structs */");
    header_line(emitter, "} %s;", type);
    Routine *routine =
        begin_public(emitter, "tn_status %s(tn_world *w, const %s *externs)", public_name(emitter, "bind", ""), type);
    line(routine, "return tn_host_bind(w, &%s, __func__, externs);", emitter->module_object);
    routine_end(routine);
}

static const char *result_parameter(Emitter *emitter, const Type *result) {
    return result->kind == TYPE_VOID ? "" : format(emitter, ", %s", c_declare(emitter, result, "*result"));
}

static void emit_export(Emitter *emitter, const Function *function) {
    begin_section(emitter, "fn", &function->declared);
    Routine *routine = routine_begin(emitter, "%s", "");
    routine->signature =
        format(emitter, "tn_status %s(tn_world *w%s%s)", public_name(emitter, function->declared.name, ""),
               declare_parameters(routine, function->parameters), result_parameter(emitter, function->result));
    header_line(emitter, "TN_API %s;", routine->signature);
    const char *call = begin_call(routine, function->body.effects & (EFFECT_WRITES | EFFECT_RESHAPES | EFFECT_DRAWS));

    ArmList arms = {0};
    StringList arguments = {0};
    int start = routine->lines.count;
    PUSH(routine->arena, arguments, "w");
    FOR_EACH(Local *, parameter, function->parameters) {
        PUSH(routine->arena, arguments, local_text(routine, *parameter));
        if (!(*parameter)->filter) continue;
        line(routine, "tn_fault(w, %s, %s);", c_where(emitter, (*parameter)->declared.span),
             filter_fault_message(emitter, function, *parameter));
        Arm refusal = {.test = negated(routine, emit_filter_test(routine, LAST(arguments), (*parameter)->filter))};
        refusal.inside = take_lines(routine, start);
        PUSH(routine->arena, arms, refusal);
    }

    const char *name = want(emitter, (Wanted){WANTED_FUNCTION, function, function->declared.name});
    const char *text =
        format(emitter, "%s%s(%s)", is_large(function->result) ? "*" : "", name, join(emitter, arguments, ", "));
    const char *nest =
        function->is_recursive ? format(emitter, "tn_nest(w, %s)", c_where(emitter, function->declared.span)) : NULL;
    if (function->result->kind == TYPE_VOID)
        line(routine, "%s;", text);
    else
        line(routine, "if (result) *result = %s;",
             whole(routine, new_variable(routine, function->result, "value", text)));
    if (nest) line(routine, "tn_unnest(w);");
    if (nest || arms.count) {
        Arm run = {.test = nest, .inside = take_lines(routine, start)};
        PUSH(routine->arena, arms, run);
        add_arms(routine, arms);
    }
    line(routine, "return tn_call_end(w, &%s);", call);
    routine_end(routine);
}

static void emit_query_type(Emitter *emitter, const Ruleset *ruleset, const char *type) {
    StringList defaults = {0};
    header_line(emitter, "typedef struct %s {", type);
    FOR_EACH(Local *, fact, ruleset->facts) {
        const char *member = c_member(emitter, (*fact)->declared.name);
        add_doc(emitter, &emitter->header, (*fact)->declared.doc);
        header_line(emitter, "%s;", c_declare_stored(emitter, (*fact)->type, member));
        if ((*fact)->is_optional) header_line(emitter, "bool has_%s;", (*fact)->declared.name);
        const char *initializer = c_initializer(emitter, (*fact)->type, (*fact)->initial);
        if (initializer) PUSH(emitter->arena, defaults, format(emitter, ".%s = %s", member, initializer));
    }
    if (!ruleset->facts.count) header_line(emitter, "char tn_unused; /* C has no empty structs */");
    header_line(emitter, "} %s;", type);

    Routine *routine =
        begin_public(emitter, "%s %s(void)", type, public_name(emitter, ruleset->declared.name, "_default"));
    line(routine, "static const %s query = {%s};", type, defaults.count ? join(emitter, defaults, ", ") : "0");
    line(routine, "return query;");
    routine_end(routine);
}

static void emit_explain(Emitter *emitter, const Ruleset *ruleset, const char *query_type) {
    const char *explainer = explainer_of(emitter, ruleset);
    header_line(emitter,
                "/* Tells `on_rule` of every rule, winners first; if that is NULL, prints the explanation. */");
    Routine *routine = begin_public(emitter, "tn_status %s(tn_world *w, const %s *q, tn_on_rule *on_rule, void *user)",
                                    public_name(emitter, ruleset->declared.name, "_explain"), query_type);
    refuse_if(routine, "!q", "the query is NULL");
    const char *call = begin_call(routine, false);
    line(routine, "tn_explain(w, &%s, q, on_rule, user);", explainer);
    line(routine, "return tn_call_end(w, &%s);", call);
    routine_end(routine);
}

// A match as a call from the host, with all that it must check, save and restore. Gives the function's name.
static const char *emit_full_match(Emitter *emitter, const Ruleset *ruleset, const char *parameters) {
    const char *name = private_name(emitter, "%s_match", ruleset->declared.name);
    Routine *routine = routine_begin(emitter, "TN_NODE static int32_t %s(%s, const char *caller)", name, parameters);
    line(routine, "tn_call call;");
    line(routine, "tn_status status = tn_call_begin(w, &%s, caller, true, &call);", emitter->module_object);
    line(routine, "if (status != TN_OK) return status;");
    // A body's proofs rest on the query, so it must not change under the body: the host may reuse it in an extern.
    if (ruleset->effects & (EFFECT_CALLS_HOST | EFFECT_ASKS_HOST | EFFECT_PRINTS | EFFECT_FAULTS)) {
        line(routine, "const %s copy = *q;", public_name(emitter, ruleset->declared.name, "_query"));
        line(routine, "q = &copy;");
    }
    bool has_result = ruleset->result->kind != TYPE_VOID;
    if (has_result) line(routine, "%s;", c_declare(emitter, ruleset->result, "unwanted"));
    line(routine, "int32_t rule = %s(w, q%s);", emitter->rulesets.items[ruleset->index].run,
         has_result ? ", result ? result : &unwanted" : "");
    end_call_with(routine, "call", "rule");
    return name;
}

static void emit_host_match(Emitter *emitter, const Ruleset *ruleset, const char *query_type) {
    const char *parameters =
        format(emitter, "tn_world *w, const %s *q%s", query_type, result_parameter(emitter, ruleset->result));
    const char *full_match = emit_full_match(emitter, ruleset, parameters);
    const char *result = ruleset->result->kind == TYPE_VOID ? "" : ", result";
    header_line(emitter, "/* Runs one winner. Gives its id, or 0 for no match, or a negative tn_status. */");
    Routine *routine =
        begin_public(emitter, "int32_t %s(%s)", public_name(emitter, ruleset->declared.name, "_match"), parameters);
    // Rules that only read, write and draw can neither queue, fault nor call out, so the world need not be marked busy.
    if (!(ruleset->effects & ~(Effects)(EFFECT_READS | EFFECT_WRITES | EFFECT_DRAWS))) {
        const char *run = format(emitter, "%s(w, q%s)", emitter->rulesets.items[ruleset->index].run, result);
        line(routine, "if (TN_LIKELY(tn_is_idle(w, &%s) && q%s)) {", emitter->module_object,
             *result ? " && result" : "");
        if (may_take_temporaries(emitter)) {
            line(routine, "int32_t rule = %s;", run);
            run = "tn_out_of_memory(w) ? TN_NO_MEMORY : rule";
        }
        line(routine, "return %s;", run);
        line(routine, "}");
    }
    refuse_if(routine, "!q", "the query is NULL");
    line(routine, "return %s(w, q%s, __func__);", full_match, result);
    routine_end(routine);
}

static void emit_ruleset(Emitter *emitter, const Ruleset *ruleset) {
    const char *name = ruleset->declared.name;
    const char *type = public_name(emitter, name, "_query");
    const struct RulesetNames *matcher = &emitter->rulesets.items[ruleset->index];
    begin_section(emitter, "ruleset", &ruleset->declared);
    emit_query_type(emitter, ruleset, type);
    emit_host_match(emitter, ruleset, type);

    header_line(emitter, "/* Stores up to `capacity` winners and gives how many there are. Changes nothing. */");
    Routine *routine =
        begin_public(emitter, "int32_t %s(tn_world *w, const %s *q, tn_candidate *best, int32_t capacity)",
                     public_name(emitter, name, "_winners"), type);
    refuse_if(routine, "!q", "the query is NULL");
    refuse_if(routine, "(capacity < 0 || (capacity && !best))", "the array is NULL, or its capacity is negative");
    const char *call = begin_call(routine, false);
    line(routine, "int32_t count = %s(w, q, best, capacity);", matcher->winners);
    end_call_with(routine, call, "count");

    if (emitter->options->explains) emit_explain(emitter, ruleset, type);

    StringList rules = {0};
    FOR_EACH(Rule *, rule, ruleset->rules)
        if (!emitter->options->strips_names) PUSH(emitter->arena, rules, (*rule)->declared.name);
    emit_name_table(emitter, public_name(emitter, name, "_rule_name"), "int32_t", "rule", rules, 1);

    routine = begin_public(emitter, "tn_status %s(tn_world *w, int32_t rule, bool on)",
                           public_name(emitter, name, "_enable"));
    line(routine, "return tn_host_enable_rule(w, &%s, __func__, %d, rule, on);", emitter->module_object,
         ruleset->index);
    routine_end(routine);
    routine = begin_public(emitter, "tn_status %s(tn_world *w)", public_name(emitter, name, "_reset"));
    line(routine, "return tn_host_reset_rules(w, &%s, __func__, %d);", emitter->module_object, ruleset->index);
    routine_end(routine);
}

void emit_code_interface(Emitter *emitter) {
    emit_world(emitter);
    emit_externs(emitter);
    FOR_EACH(Function *, function, emitter->program->functions)
        if ((*function)->is_export) emit_export(emitter, *function);
    FOR_EACH(Ruleset *, ruleset, emitter->program->rulesets) emit_ruleset(emitter, *ruleset);
    suspend_windows_macros(emitter);
}
