// The host's way to the program's code, and the program's way to the host's.
#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/module/module.h"
#include "c/names.h"

static void emit_world(Emitter *emitter) {
    blank_line(emitter->header);
    line(emitter->header, "/* Makes a world. `config` may be NULL. Gives NULL when memory runs out. */");
    Definition *out =
        begin_public(emitter, "tn_world *%s(const tn_config *config)", public_name(emitter, "world_new", ""));
    line(out, "return tn_world_new(&%s, config);", use(emitter->module));
    end_definition(out);
}

static const char *declare_header_parameters(Definition *out, LocalList parameters, StringList *names) {
    const char *declarations = declare_parameters(out, parameters, names);
    FOR_EACH(const char *, name, *names) note_header_name(out->emitter, *name);
    return declarations;
}

static void emit_externs(Emitter *emitter) {
    const char *type = public_name(emitter, "externs", "");
    blank_line(emitter->header);
    line(emitter->header, "/* The functions that the host supplies. Binding copies the table. */");
    open_block(emitter->header, "typedef struct %s", type);
    int start = emitter->header->lines.count;
    FOR_EACH(Function *, function, emitter->program->functions) {
        if (!(*function)->is_extern) continue;
        const char *pointer = format(emitter, "(*%s)", c_member(emitter, (*function)->declared.name));
        add_doc(emitter->header, (*function)->declared.doc);
        line(emitter->header, "%s(tn_world *w%s);", c_declare(emitter, (*function)->result, pointer),
             declare_header_parameters(new_public_definition(emitter), (*function)->parameters, &(StringList){0}));
    }
    if (emitter->header->lines.count == start) line(emitter->header, "char tn_unused; /* C has no empty structs */");
    close_block(emitter->header, format(emitter, " %s;", type));
    Definition *out =
        begin_public(emitter, "tn_status %s(tn_world *w, const %s *externs)", public_name(emitter, "bind", ""), type);
    line(out, "return tn_host_bind(w, &%s, __func__, externs);", use(emitter->module));
    end_definition(out);
}

static void emit_export(Emitter *emitter, const Function *function) {
    begin_section(emitter, "fn", &function->declared);
    Definition *out = new_public_definition(emitter);
    fresh_name(out, "result");
    StringList arguments = {0};
    const char *parameters = declare_header_parameters(out, function->parameters, &arguments);
    declare_public(out,
                   format(emitter, "tn_status %s(tn_world *w%s%s)", public_name(emitter, function->declared.name, ""),
                          parameters, result_parameter(emitter, function->result)));
    const char *call = begin_call(out, changes_world(function));
    if (function->result->kind != TYPE_VOID) {
        const char *unwanted = fresh_name(out, "unwanted");
        line(out, "%s;", c_declare(emitter, function->result, unwanted));
        PUSH(emitter->arena, arguments, format(emitter, "result ? result : &%s", unwanted));
    }
    line(out, "%s(w%s);", use_routine_of(emitter, function), pass_names(emitter, arguments));
    line(out, "return tn_call_end(w, &%s);", call);
    end_definition(out);
}

static void emit_explain(Emitter *emitter, const Ruleset *ruleset, const char *query_type) {
    line(emitter->header,
         "/* Tells `on_rule` of every rule, winners first; if that is NULL, prints the explanation. */");
    Definition *out = begin_public(emitter, "tn_status %s(tn_world *w, const %s *q, tn_on_rule *on_rule, void *user)",
                                   public_name(emitter, ruleset->declared.name, "_explain"), query_type);
    refuse_if(out, "!q", "the query is NULL");
    const char *call = begin_call(out, false);
    line(out, "tn_explain(w, %s, q, on_rule, user);",
         explainer_address(emitter, &emitter->image->rulesets[ruleset->index]));
    line(out, "return tn_call_end(w, &%s);", call);
    end_definition(out);
}

// A match as a call from the host, with all that it must check, save and restore.
static Definition *emit_full_match(Emitter *emitter, const Ruleset *ruleset, const char *parameters) {
    Definition *out = new_definition(emitter, "%s_match", ruleset->declared.name);
    emitter->rulesets[ruleset->index].full_match = out;
    out->attributes = "TN_NODE ";
    begin_function(out, "int32_t %s(%s, const char *caller)", out->name, parameters);
    line(out, "tn_call call;");
    line(out, "tn_status status = tn_call_begin(w, &%s, caller, true, &call);", use(emitter->module));
    line(out, "if (status != TN_OK) return status;");
    // A body's proofs rest on the query, so it must not change under the body: the host may reuse it in an extern.
    if (ruleset->effects & (EFFECT_CALLS_HOST | EFFECT_ASKS_HOST | EFFECT_PRINTS | EFFECT_FAULTS)) {
        line(out, "const %s copy = *q;", public_name(emitter, ruleset->declared.name, "_query"));
        line(out, "q = &copy;");
    }
    bool has_result = ruleset->result->kind != TYPE_VOID;
    if (has_result) line(out, "%s;", c_declare(emitter, ruleset->result, "unwanted"));
    line(out, "int32_t rule = %s(w, q%s);", use(emitter->rulesets[ruleset->index].run),
         has_result ? ", result ? result : &unwanted" : "");
    end_call_with(out, "call", "rule");
    return out;
}

static void emit_host_match(Emitter *emitter, const Ruleset *ruleset, const char *query_type) {
    const char *parameters =
        format(emitter, "tn_world *w, const %s *q%s", query_type, result_parameter(emitter, ruleset->result));
    Definition *full_match = emit_full_match(emitter, ruleset, parameters);
    const char *result = ruleset->result->kind == TYPE_VOID ? "" : ", result";
    line(emitter->header, "/* Runs one winner. Gives its id, or 0 for no match, or a negative tn_status. */");
    Definition *out =
        begin_public(emitter, "int32_t %s(%s)", public_name(emitter, ruleset->declared.name, "_match"), parameters);
    // Rules that only read, write and draw can neither queue, fault nor call out, so the world need not be marked busy.
    // A large local takes memory, so they may still run out of that.
    if (!(ruleset->effects & ~(Effects)(EFFECT_READS | EFFECT_WRITES | EFFECT_DRAWS))) {
        const char *run = format(emitter, "%s(w, q%s)", use(emitter->rulesets[ruleset->index].run), result);
        open_block(out, "if (TN_LIKELY(tn_is_idle(w, &%s) && q%s))", use(emitter->module), *result ? " && result" : "");
        note_encoding(emitter, emitter->image->rulesets[ruleset->index].plan,
                      "a match from an idle host skips the bookkeeping of a call");
        if (emitter->temporary_count) {
            line(out, "int32_t rule = %s;", run);
            run = "tn_out_of_memory(w) ? TN_NO_MEMORY : rule";
        }
        line(out, "return %s;", run);
        close_block(out, "");
    }
    refuse_if(out, "!q", "the query is NULL");
    line(out, "return %s(w, q%s, __func__);", use(full_match), result);
    end_definition(out);
}

static void emit_ruleset(Emitter *emitter, const Ruleset *ruleset) {
    const char *name = ruleset->declared.name;
    const char *type = public_name(emitter, name, "_query");
    begin_section(emitter, "ruleset", &ruleset->declared);
    emit_public_record(emitter, emitter->image->rulesets[ruleset->index].query, name);
    emit_host_match(emitter, ruleset, type);

    line(emitter->header, "/* Stores up to `capacity` winners and gives how many there are. Changes nothing. */");
    Definition *out =
        begin_public(emitter, "int32_t %s(tn_world *w, const %s *q, tn_candidate *best, int32_t capacity)",
                     public_name(emitter, name, "_winners"), type);
    refuse_if(out, "!q", "the query is NULL");
    refuse_if(out, "(capacity < 0 || (capacity && !best))", "the array is NULL, or its capacity is negative");
    const char *call = begin_call(out, false);
    line(out, "int32_t count = %s(w, q, best, capacity);", use(emitter->rulesets[ruleset->index].winners));
    end_call_with(out, call, "count");

    if (emitter->options->explains) emit_explain(emitter, ruleset, type);

    StringList rules = {0};
    FOR_EACH(Rule *, rule, ruleset->rules)
        if (!emitter->options->strips_names) PUSH(emitter->arena, rules, (*rule)->declared.name);
    emit_name_table(emitter, public_name(emitter, name, "_rule_name"), "int32_t", "rule", rules, 1);

    out = begin_public(emitter, "tn_status %s(tn_world *w, int32_t rule, bool on)",
                       public_name(emitter, name, "_enable"));
    line(out, "return tn_host_enable_rule(w, &%s, __func__, %d, rule, on);", use(emitter->module), ruleset->index);
    end_definition(out);
    out = begin_public(emitter, "tn_status %s(tn_world *w)", public_name(emitter, name, "_reset"));
    line(out, "return tn_host_reset_rules(w, &%s, __func__, %d);", use(emitter->module), ruleset->index);
    end_definition(out);
}

void emit_code_interface(Emitter *emitter) {
    emit_world(emitter);
    emit_externs(emitter);
    FOR_EACH(Function *, function, emitter->program->functions)
        if ((*function)->is_export) emit_export(emitter, *function);
    FOR_EACH(Ruleset *, ruleset, emitter->program->rulesets) emit_ruleset(emitter, *ruleset);
}
