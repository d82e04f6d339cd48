// The host's way to rulesets. Apart from the short cut of a match, each call goes through the world's own tn_entry.
#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/module/module.h"
#include "c/names.h"

static Definition *begin_code(Emitter *emitter, const Ruleset *ruleset, const char *verb, const char *result,
                              const char *parameters) {
    return begin_entry_code(emitter, format(emitter, "%s_host_%s", ruleset->declared.name, verb), result, parameters);
}

// ---- What a compiled ruleset's entry leads to ----

void copy_query(Definition *out, const Ruleset *ruleset) {
    if (!can_call_out(ruleset)) return;
    const char *type = public_name(out->emitter, ruleset->declared.name, "_query");
    line(out, "const %s copy = *(const %s *)q;", type, type);
    line(out, "q = &copy;");
}

// A match with all that it must check, save and restore.
static Definition *write_match(Emitter *emitter, const Ruleset *ruleset) {
    Definition *out = begin_code(emitter, ruleset, "match", "int32_t", "const void *q, void *result");
    out->attributes = "TN_NODE ";
    const char *call = begin_call(out, "caller", true);
    copy_query(out, ruleset);
    const char *result = ruleset->result->kind == TYPE_VOID
                             ? ""
                             : format(emitter, ", %s", place_for_result(out, ruleset->result, "result"));
    line(out, "int32_t rule = %s(w, q%s);", use(emitter->rulesets[ruleset->index].run), result);
    end_call_with(out, call, "rule");
    return out;
}

static Definition *write_winners(Emitter *emitter, const Ruleset *ruleset) {
    Definition *out =
        begin_code(emitter, ruleset, "winners", "int32_t", "const void *q, tn_candidate *best, int32_t capacity");
    const char *call = begin_call(out, "caller", false);
    line(out, "int32_t count = %s(w, q, best, capacity);", use(emitter->rulesets[ruleset->index].winners));
    end_call_with(out, call, "count");
    return out;
}

static Definition *write_explain(Emitter *emitter, const Ruleset *ruleset) {
    Definition *out = new_definition(emitter, "%s_find_explainer", ruleset->declared.name);
    begin_function(out, "const tn_explainer *%s(const tn_world *w, const tn_entry *entry)", out->name);
    line(out, "return %s;", explainer_address(emitter, &emitter->image->rulesets[ruleset->index]));
    end_definition(out);
    return out;
}

// ---- The header's functions ----

static void end_with_host_call(Definition *out, const Ruleset *ruleset, const char *function, const char *arguments) {
    Emitter *emitter = out->emitter;
    line(out, "return %s;",
         host_call(emitter, function, format(emitter, "%s, q, %s", c_handle(emitter, ruleset), arguments)));
    end_definition(out);
}

bool stays_idle(const Ruleset *ruleset) {
    return !(ruleset->effects & ~(Effects)(EFFECT_READS | EFFECT_WRITES | EFFECT_DRAWS));
}

// For a ruleset that stays idle. A large local takes memory, so it may still run out of that.
static void write_short_cut(Definition *out, const Ruleset *ruleset) {
    Emitter *emitter = out->emitter;
    bool has_result = ruleset->result->kind != TYPE_VOID;
    const char *run =
        format(emitter, "%s(w, q%s)", use(emitter->rulesets[ruleset->index].run), has_result ? ", result" : "");
    open_block(out, "if (TN_LIKELY(tn_is_idle(w, &%s) && q%s))", use(emitter->module), has_result ? " && result" : "");
    note_encoding(emitter, emitter->image->rulesets[ruleset->index].plan,
                  "a match from an idle host skips the bookkeeping of a call");
    if (emitter->temporary_count) {
        line(out, "int32_t rule = %s;", run);
        run = "tn_out_of_memory(w) ? TN_NO_MEMORY : rule";
    }
    line(out, "return %s;", run);
    close_block(out, "");
}

static void emit_match(Emitter *emitter, const Ruleset *ruleset, const char *query_type) {
    const char *result = ruleset->result->kind == TYPE_VOID ? "NULL" : "result";
    line(emitter->header, "/* Runs one winner. Gives its id, or 0 for no match, or a negative tn_status. */");
    Definition *out = begin_public(emitter, "int32_t %s(tn_world *w, const %s *q%s)",
                                   public_name(emitter, ruleset->declared.name, "_match"), query_type,
                                   result_parameter(emitter, ruleset->result));
    Definition *shared = emitter->rulesets[ruleset->index].shared;
    if (shared) {
        line(out, "return tn_host_match_shared(w, q, %s, &%s, __func__, &%s);", result, use(emitter->module),
             use(shared));
        end_definition(out);
        return;
    }
    if (!emitter->pack && stays_idle(ruleset)) {
        write_short_cut(out, ruleset);
    } else if (!emitter->pack) {
        line(out, "if (tn_is_idle(w, &%s) && q) return %s(w, NULL, __func__, q, %s);", use(emitter->module),
             use(emitter->rulesets[ruleset->index].host_match), result);
    }
    end_with_host_call(out, ruleset, "tn_host_match", result);
}

static void emit_rule_names(Emitter *emitter, const Ruleset *ruleset) {
    StringList names = {0};
    FOR_EACH(Rule *, rule, ruleset->rules)
        if (!emitter->options->strips_names) PUSH(emitter->arena, names, (*rule)->declared.name);
    emitter->rulesets[ruleset->index].names =
        emit_name_table(emitter, format(emitter, "%s_rule", ruleset->declared.name), "int32_t", "rule", names, 1);
}

static void emit_contests(Emitter *emitter, const Ruleset *ruleset, const char *type) {
    const char *name = ruleset->declared.name;
    const char *parameter = result_parameter(emitter, ruleset->result);
    const char *result = *parameter ? "result" : "NULL";
    forward_inline(
        emitter,
        (InlineCall){
            ruleset, "int32_t", name, "_match_best",
            format(emitter, ", const %s *queries, int32_t count, int32_t *which%s", type, parameter),
            format(emitter, "queries, count, which, %s", result),
            "Ranks the candidates of all the queries together, and runs one. `which` gets its query's place."});
    forward_inline(emitter,
                   (InlineCall){ruleset, "int32_t", name, "_top",
                                format(emitter, ", const %s *q, tn_choice *offers, int32_t capacity", type),
                                "q, offers, capacity",
                                "Stores the best candidates, best first, and gives how many it stored. Runs none."});
    forward_inline(emitter, (InlineCall){ruleset, "int32_t", name, "_run",
                                         format(emitter, ", const %s *q, const tn_choice *choice%s", type, parameter),
                                         format(emitter, "q, choice, %s", result),
                                         "Runs that rule. Gives its id, or 0 if it is no longer a candidate."});
    forward_inline(emitter, (InlineCall){ruleset, "int32_t", name, "_times", ", int32_t rule", "rule", NULL});
    forward_inline(emitter, (InlineCall){ruleset, "bool", name, "_is_enabled", ", int32_t rule", "rule", NULL});
    const char *count = free_public_name(emitter, name, "_rule_count");
    if (!count) return;
    // It is not inline, or each new rule would change the header.
    Definition *out = seldom(begin_public(emitter, "int32_t %s(void)", count));
    line(out, "return %d;", ruleset->rules.count);
    end_definition(out);
}

void emit_ruleset_interface(Emitter *emitter, const Ruleset *ruleset) {
    RulesetFunctions *functions = &emitter->rulesets[ruleset->index];
    if (!emitter->pack && !functions->shared) {
        functions->host_match = write_match(emitter, ruleset);
        functions->host_winners = write_winners(emitter, ruleset);
    }
    if (!emitter->pack && emitter->options->explains) functions->host_explain = write_explain(emitter, ruleset);

    const char *name = ruleset->declared.name;
    const char *type = public_name(emitter, name, "_query");
    begin_section(emitter, "ruleset", &ruleset->declared);
    emit_public_record(emitter, emitter->image->rulesets[ruleset->index].query, name);
    emit_match(emitter, ruleset, type);

    line(emitter->header, "/* Stores up to `capacity` winners and gives how many there are. Changes nothing. */");
    end_with_host_call(
        seldom(begin_public(emitter, "int32_t %s(tn_world *w, const %s *q, tn_candidate *best, int32_t capacity)",
                            public_name(emitter, name, "_winners"), type)),
        ruleset, "tn_host_winners", "best, capacity");
    if (emitter->options->explains) {
        line(emitter->header,
             "/* Tells `on_rule` of every rule, winners first; if that is NULL, prints the explanation. */");
        end_with_host_call(
            seldom(begin_public(emitter, "tn_status %s(tn_world *w, const %s *q, tn_on_rule *on_rule, void *user)",
                                public_name(emitter, name, "_explain"), type)),
            ruleset, "tn_host_explain", "on_rule, user");
    }
    emit_rule_names(emitter, ruleset);
    const char *handle = c_handle(emitter, ruleset);
    seldom(forward(emitter, public_name(emitter, name, "_enable"), ", int32_t rule, bool on", "tn_host_enable_rule",
                   format(emitter, "%s, rule, on", handle)));
    seldom(forward(emitter, public_name(emitter, name, "_reset"), "", "tn_host_reset_rules", handle));
    emit_contests(emitter, ruleset, type);
}
