// The ways into a ruleset's tree, and what a match does with its winner.
#include "c/match/match.h"

#include "c/literals.h"
#include "c/match/matcher.h"
#include "c/names.h"

void name_matchers(Emitter *emitter) {
    emitter->rulesets = NEW_ARRAY(emitter->arena, RulesetFunctions, emitter->program->rulesets.count);
    FOR_EACH(Ruleset *, ruleset, emitter->program->rulesets) {
        RulesetFunctions *functions = &emitter->rulesets[(*ruleset)->index];
        functions->run = new_definition(emitter, "%s_run", (*ruleset)->declared.name);
        functions->winners = new_definition(emitter, "%s_winners", (*ruleset)->declared.name);
        functions->score = new_definition(emitter, "%s_score", (*ruleset)->declared.name);
    }
}

// ---- Finding the winners ----

static void refuse_unless(Frame *frame, CExpr is_given, CExpr passes) {
    Emitter *emitter = frame->emitter;
    line(frame->out, "if (TN_UNLIKELY(%s)) return;", c_and(emitter, is_given, c_not(emitter, passes)).text);
}

static Definition *write_finder(Matcher *matcher) {
    Emitter *emitter = matcher->emitter;
    const MatchPlan *plan = matcher->plan;
    Definition *out = new_definition(emitter, "%s_find", matcher->ruleset->declared.name);
    out->attributes = "TN_ROOT ";
    out->is_inline = true;
    Frame *frame = begin_frame(matcher, out, "void", "", false);
    for (int i = 0; i < plan->kept.count; i++) {
        const Fact *component = plan->kept.items[i];
        line(out, "search->components[%d] = %s;", i, find_component(frame, component));
        if (component->is_required)
            refuse_unless(frame, fact_presence(frame, component->parent), c_atom(emitter, "search->components[%d]", i));
    }
    FOR_EACH(Local *, parameter, plan->filtered) {
        read_variable(frame->world);
        refuse_unless(frame, parameter_presence(frame, *parameter),
                      c_passes(emitter, parameter_value(frame, *parameter), (*parameter)->filter));
    }
    if (plan->root) {
        write_prefetches(frame, false);
        write_root(frame, plan->root);
    }
    end_definition(out);
    return out;
}

static void write_search(const Matcher *matcher, Definition *out) {
    line(out, "tn_search search;");
    line(out, "tn_search_start(&search, w, %d, %d, q);", matcher->ruleset->index, matcher->plan->common_odds);
    if (matcher->plan->answer_count) line(out, "search.answers = TN_NO_ANSWERS(%d);", matcher->plan->answer_count);
}

static void write_winners(const Matcher *matcher, const RulesetFunctions *functions, Definition *finder) {
    Definition *out = functions->winners;
    begin_function(out, "int32_t %s(tn_world *w, const void *q, tn_candidate *best, int32_t capacity)", out->name);
    write_search(matcher, out);
    line(out, "return tn_list_winners(&search, %s, best, capacity);", use(finder));
    end_definition(out);

    out = functions->score;
    begin_function(out, "int32_t %s(tn_world *w, const %s *q, int32_t *score)", out->name, matcher->query_type);
    line(out, "tn_candidate best = {0, 0, 0, TN_NONE};");
    line(out, "int32_t count = %s(w, q, &best, 1);", use(functions->winners));
    line(out, "*score = best.score;");
    line(out, "return count;");
    end_definition(out);
}

// ---- Running the winner ----

static void write_outcome(const Matcher *matcher, Definition *out, bool has_bodies, bool has_results) {
    Emitter *emitter = matcher->emitter;
    const Type *type = matcher->ruleset->result;
    const char *call =
        format(emitter, "%sbodies[winner.id](w, q, winner.holder, tn_search_roll(&search))", is_large(type) ? "*" : "");
    if (matcher->image->switches_stream) {
        line(out, "uint64_t *outer_stream = w->stream;");
        line(out, "w->stream = &w->rulesets[%d].stream;", matcher->ruleset->index);
    }
    if (has_bodies && has_results) {
        line(out, "if (winner.id) *result = bodies[winner.id] ? %s : results[winner.id];", call);
    } else if (has_bodies) {
        line(out, "if (bodies[winner.id]) %s%s;", type->kind == TYPE_VOID ? "" : "*result = ", call);
    } else if (has_results) {
        line(out, "%s;", c_declare(emitter, type, "unwanted"));
        line(out, "%s = tn_result_place(winner.id, result, &unwanted);", c_declare(emitter, type, "*place"));
        line(out, "*place = results[winner.id];");
    }
    if (matcher->image->switches_stream) line(out, "w->stream = outer_stream;");
}

static void write_run(Matcher *matcher, Definition *out, Definition *finder) {
    Emitter *emitter = matcher->emitter;
    const Ruleset *ruleset = matcher->ruleset;
    const Type *type = ruleset->result;
    begin_function(out, "int32_t %s(tn_world *w, const %s *q%s)", out->name, matcher->query_type,
                   result_parameter(emitter, type));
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

    if (matcher->plan->root) {
        line(out, "tn_prefetch(q);");
        write_prefetches(
            &(Frame){.matcher = matcher, .emitter = emitter, .out = out, .query = &(CVariable){.name = "q"}}, true);
    }
    write_search(matcher, out);
    line(out, "tn_take(&w->rulesets[%d].stream);", ruleset->index);
    line(out, "%s(&search);", use(finder));
    line(out, "tn_winner winner = tn_draw_%s(&search, %s);", matcher->plan->draws_always ? "evenly" : "winner",
         finder->name);
    write_outcome(matcher, out, bodies.count, results.count);
    line(out, "return winner.id;");
    end_definition(out);
}

void emit_matcher(Emitter *emitter, const RulesetImage *ruleset) {
    Matcher matcher = {.emitter = emitter,
                       .arena = emitter->arena,
                       .image = ruleset,
                       .ruleset = ruleset->ruleset,
                       .plan = ruleset->plan,
                       .query_type = c_type(emitter, ruleset->query->type)};
    FOR_EACH(NamedCriterion *, criterion, matcher.ruleset->criteria) {
        const Formula *formula = matcher.plan->table->named[(*criterion)->index];
        if (!map_get(&matcher.criterion_names, formula))
            map_put(matcher.arena, &matcher.criterion_names, formula, (*criterion)->declared.name);
    }
    write_subroutines(&matcher);
    write_checks(&matcher);
    Definition *finder = write_finder(&matcher);
    const RulesetFunctions *functions = &emitter->rulesets[matcher.ruleset->index];
    write_winners(&matcher, functions, finder);
    write_run(&matcher, functions->run, finder);
}
