// What a match does with its winner: runs its body, or gives its constant.
#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/match/matcher.h"
#include "c/names.h"

static void write_outcome(const Matcher *matcher, Definition *out, bool has_bodies, bool has_results) {
    Emitter *emitter = matcher->emitter;
    const Type *type = matcher->ruleset->result;
    const char *call = format(emitter, "%sbodies[rule](w, q, holder, roll)", is_large(type) ? "*" : "");
    if (matcher->shared && type->kind != TYPE_VOID && (has_bodies || has_results))
        line(out, "%s = wanted;", c_declare(emitter, type, "*result"));
    // A shared match sees to the limits, the history and the stream itself.
    bool switches_stream = matcher->image->switches_stream && !matcher->shared;
    if (matcher->image->has_limits && !matcher->shared)
        line(out, "if (rule && !tn_start_limits(w, %d, rule, q, holder, roll)) return;", matcher->ruleset->index);
    if (!matcher->shared) line(out, "tn_count_run(w, %d, rule);", matcher->ruleset->index);
    if (switches_stream) {
        line(out, "uint64_t *outer_stream = w->stream;");
        line(out, "w->stream = &w->rulesets[%d].stream;", matcher->ruleset->index);
    }
    if (has_bodies && has_results) {
        line(out, "if (rule) *result = bodies[rule] ? %s : results[rule];", call);
    } else if (has_bodies) {
        line(out, "if (bodies[rule]) %s%s;", type->kind == TYPE_VOID ? "" : "*result = ", call);
    } else if (has_results) {
        line(out, "%s;", c_declare(emitter, type, "unwanted"));
        line(out, "%s = tn_result_place(rule, result, &unwanted);", c_declare(emitter, type, "*place"));
        line(out, "*place = results[rule];");
    }
    if (switches_stream) line(out, "w->stream = outer_stream;");
}

Definition *write_outcomes(Matcher *matcher) {
    Emitter *emitter = matcher->emitter;
    const Ruleset *ruleset = matcher->ruleset;
    const Type *type = ruleset->result;
    Definition *out = new_definition(emitter, "%s_outcome", ruleset->declared.name);
    out->is_inline = !matcher->shared;
    begin_function(out, "void %s(tn_world *w, const %s *q, int32_t rule, tn_entity holder, uint64_t roll%s)", out->name,
                   matcher->shared ? "void" : matcher->query_type,
                   matcher->shared ? ", void *wanted" : result_parameter(emitter, type));
    StringList results = {0};
    StringList bodies = {0};
    FOR_EACH(Rule *, rule, ruleset->rules) {
        int id = (*rule)->id;
        RuleImage image = matcher->image->rules[id - 1];
        if (image.body)
            PUSH(matcher->arena, bodies, format(emitter, "[%d] = %s,", id, use_routine(emitter, image.body)));
        if (image.result)
            PUSH(matcher->arena, results,
                 format(emitter, "[%d] = %s, /* %s */", id, c_value_initializer(emitter, type, image.result),
                        (*rule)->declared.name));
    }
    int size = ruleset->rules.count + 1;
    write_table(out, format(emitter, "%s const results[%d]", c_type(emitter, type), size), NULL, results);
    write_table(out,
                format(emitter, "%s(tn_world *, const %s *, tn_entity, uint64_t)",
                       declare_result(emitter, type, format(emitter, "(*const bodies[%d])", size)),
                       matcher->query_type),
                NULL, bodies);
    write_outcome(matcher, out, bodies.count, results.count);
    end_definition(out);
    return out;
}
