// What a match does with its winner: runs its body, or gives its constant.
#include "c/families/family.h"
#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/match/matcher.h"
#include "c/names.h"

// How the outcome reaches the bodies. Both are NULL where no rule has one.
typedef struct {
    const char *test, *call;
} BodyCall;

static void write_table_of_bodies(const Matcher *matcher, Definition *out, int size, const char *row,
                                  StringList bodies) {
    Emitter *emitter = matcher->emitter;
    const char *name = format(emitter, "(*const bodies[%d])", size);
    write_table(out,
                format(emitter, "%s(tn_world *, %sconst %s *, tn_entity, uint64_t)",
                       declare_result(emitter, matcher->ruleset->result, name), row, matcher->query_type),
                NULL, bodies);
}

// Where bodies are in families, a rule has the place of its function, from 1, and its row.
static BodyCall write_shared_bodies(const Matcher *matcher, Definition *out) {
    Emitter *emitter = matcher->emitter;
    int count = matcher->ruleset->rules.count;
    Callees callees = {0};
    StringList places = {0};
    PUSH(matcher->arena, places, "{0, 0}");
    for (int i = 0; i < count; i++) {
        const IrRoutine *body = matcher->image->rules[i].body;
        int place = body ? 1 + add_callee(emitter, &callees, body) : 0;
        PUSH(matcher->arena, places, format(emitter, "{%d, %d}", place, body ? emitter->kinships[body->index].row : 0));
    }
    StringList bodies = {0};
    PUSH(matcher->arena, bodies, "NULL,");
    FOR_EACH(const char *, name, callees.names) PUSH(matcher->arena, bodies, format(emitter, "%s,", *name));
    if (callees.names.count > 1) write_table_of_bodies(matcher, out, bodies.count, "uint32_t, ", bodies);
    add_initialized(out,
                    format(emitter, "static const struct { %s body, row; } places[]", c_unsigned_type((uint64_t)count)),
                    places);
    const char *function = callees.names.count == 1 ? callees.names.items[0] : "bodies[places[rule].body]";
    return (BodyCall){"places[rule].body", format(emitter, "%s(w, places[rule].row, q, holder, roll)", function)};
}

static BodyCall write_bodies(const Matcher *matcher, Definition *out) {
    Emitter *emitter = matcher->emitter;
    int count = matcher->ruleset->rules.count;
    StringList bodies = {0};
    int last = 0;
    for (int id = 1; id <= count; id++) {
        const IrRoutine *body = matcher->image->rules[id - 1].body;
        if (body && emitter->kinships[body->index].takes_row) return write_shared_bodies(matcher, out);
        if (body) PUSH(matcher->arena, bodies, format(emitter, "[%d] = %s,", id, use_routine(emitter, body)));
        if (body) last = id;
    }
    // A lone body can be compiled as part of the outcome.
    if (matcher->shared && bodies.count == 1)
        return (BodyCall){
            format(emitter, "rule == %d", last),
            format(emitter, "%s(w, q, holder, roll)", use_routine(emitter, matcher->image->rules[last - 1].body))};
    write_table_of_bodies(matcher, out, count + 1, "", bodies);
    return bodies.count ? (BodyCall){"bodies[rule]", "bodies[rule](w, q, holder, roll)"} : (BodyCall){0};
}

static void write_outcome(const Matcher *matcher, Definition *out, BodyCall body, bool has_results) {
    Emitter *emitter = matcher->emitter;
    const Type *type = matcher->ruleset->result;
    const char *star = is_large(type) ? "*" : "";
    if (matcher->shared && type->kind != TYPE_VOID && (body.call || has_results))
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
    add_stops_of_results(out, matcher->image);
    if (body.call && has_results) {
        line(out, "if (rule) *result = %s ? %s%s : results[rule];", body.test, star, body.call);
    } else if (body.call) {
        line(out, "if (%s) %s%s%s;", body.test, type->kind == TYPE_VOID ? "" : "*result = ", star, body.call);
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
    FOR_EACH(Rule *, rule, ruleset->rules) {
        int id = (*rule)->id;
        RuleImage image = matcher->image->rules[id - 1];
        if (image.result)
            PUSH(matcher->arena, results,
                 format(emitter, "[%d] = %s, /* %s */", id, c_value_initializer(emitter, type, image.result),
                        (*rule)->declared.name));
    }
    int size = ruleset->rules.count + 1;
    write_table(out, format(emitter, "%s const results[%d]", c_type(emitter, type), size), NULL, results);
    write_outcome(matcher, out, write_bodies(matcher, out), results.count);
    end_definition(out);
    return out;
}
