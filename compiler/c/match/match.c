// The ways into a ruleset's tree.
#include "c/match/match.h"

#include "c/interface/interface.h"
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
        if (shares_match(emitter, *ruleset)) {
            functions->shared = new_definition(emitter, "%s_shared", (*ruleset)->declared.name);
            continue;
        }
        functions->search = new_definition(emitter, "%s_search", (*ruleset)->declared.name);
        functions->play = new_definition(emitter, "%s_play", (*ruleset)->declared.name);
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
    out->is_inline = !matcher->shared;
    if (out->is_inline) out->attributes = "TN_ROOT ";
    Frame *frame = begin_frame(matcher, out, "void", "", false);
    if (plan->root) write_early_case(frame, plan->root);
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

static void start_search(const Matcher *matcher, Definition *out) {
    line(out, "tn_search search;");
    line(out, "tn_search_start(&search, w, %d, %d, q);", matcher->ruleset->index, matcher->plan->common_odds);
    if (matcher->plan->answer_count) line(out, "search.answers = TN_NO_ANSWERS(%d);", matcher->plan->answer_count);
    if (matcher->plan->varies) {
        line(out, "search.steady = NULL;");
        line(out, "search.shortlist = NULL;");
    }
}

static void write_search(const Matcher *matcher, Definition *out, Definition *finder) {
    begin_function(out, "void %s(tn_world *w, uint32_t ruleset, const void *q, tn_judge *judge)", out->name);
    line(out, "static const tn_walker walker = {%s, %d, %d};", use(finder), matcher->plan->answer_count,
         matcher->plan->steady_answer_count);
    start_search(matcher, out);
    line(out, "judge->hold(judge, &search, &walker);");
    end_definition(out);
}

static void end_with_contest(const Matcher *matcher, Definition *out, const char *function, const char *arguments) {
    line(out, "return %s(w, %d, tn_without_const(q), NULL, NULL, %s);", function, matcher->ruleset->index, arguments);
    end_definition(out);
}

static void write_winners(const Matcher *matcher, Definition *out, Definition *finder) {
    begin_function(out, "int32_t %s(tn_world *w, const void *q, tn_candidate *best, int32_t capacity)", out->name);
    if (matcher->ruleset->is_contested) {
        end_with_contest(matcher, out, "tn_find_best", "best, capacity");
        return;
    }
    if (matcher->shared) {
        line(out, "return tn_shared_list(w, q, best, capacity, &%s);", use(matcher->shared));
    } else {
        start_search(matcher, out);
        line(out, "return tn_list_winners(&search, %s, best, capacity);", use(finder));
    }
    end_definition(out);
}

static void write_score(const Matcher *matcher, Definition *out, Definition *winners) {
    begin_function(out, "int32_t %s(tn_world *w, const %s *q, int32_t *score)", out->name, matcher->query_type);
    if (matcher->ruleset->is_contested) {
        end_with_contest(matcher, out, "tn_score_best", "score");
        return;
    }
    line(out, "tn_candidate best = {0, 0, 0, TN_NONE};");
    line(out, "int32_t count = %s(w, q, &best, 1);", use(winners));
    line(out, "*score = best.score;");
    line(out, "return count;");
    end_definition(out);
}

// ---- Running the winner ----

static void write_play(const Matcher *matcher, Definition *out, Definition *outcome) {
    const Type *type = matcher->ruleset->result;
    begin_function(out,
                   "void %s(tn_world *w, uint32_t ruleset, const void *q, int32_t rule, tn_entity holder, uint64_t "
                   "roll, void *result)",
                   out->name);
    copy_query(out, matcher->ruleset);
    const char *result =
        type->kind == TYPE_VOID ? "" : format(matcher->emitter, ", %s", place_for_result(out, type, "result"));
    line(out, "%s(w, q, rule, holder, roll%s);", use(outcome), result);
    end_definition(out);
}

static void write_run(Matcher *matcher, Definition *out, Definition *finder, Definition *outcome) {
    Emitter *emitter = matcher->emitter;
    const Ruleset *ruleset = matcher->ruleset;
    bool has_result = ruleset->result->kind != TYPE_VOID;
    begin_function(out, "int32_t %s(tn_world *w, const %s *q%s)", out->name, matcher->query_type,
                   result_parameter(emitter, ruleset->result));
    if (ruleset->is_contested) {
        end_with_contest(matcher, out, "tn_choose", has_result ? "result" : "NULL");
        return;
    }
    if (matcher->shared) {
        line(out, "return tn_shared_run(w, q, %s, &%s);", has_result ? "result" : "NULL", use(matcher->shared));
        end_definition(out);
        return;
    }
    if (matcher->plan->root) {
        line(out, "tn_prefetch(q);");
        write_prefetches(
            &(Frame){.matcher = matcher, .emitter = emitter, .out = out, .query = &(CVariable){.name = "q"}}, true);
    }
    start_search(matcher, out);
    line(out, "tn_take(&w->rulesets[%d].stream);", ruleset->index);
    line(out, "%s(&search);", use(finder));
    line(out, "tn_winner winner = tn_draw_%s(&search, %s);", matcher->plan->draws_always ? "evenly" : "winner",
         finder->name);
    line(out, "%s(w, q, winner.id, winner.holder, tn_search_roll(&search)%s);", use(outcome),
         has_result ? ", result" : "");
    line(out, "return winner.id;");
    end_definition(out);
}

void emit_matcher(Emitter *emitter, const RulesetImage *ruleset) {
    Matcher matcher = {.emitter = emitter,
                       .arena = emitter->arena,
                       .image = ruleset,
                       .ruleset = ruleset->ruleset,
                       .plan = ruleset->plan,
                       .shared = emitter->rulesets[ruleset->ruleset->index].shared,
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
    Definition *outcome = write_outcomes(&matcher);
    if (matcher.shared) {
        describe_shared_match(&matcher, matcher.shared, finder, outcome);
    } else {
        write_search(&matcher, functions->search, finder);
        write_play(&matcher, functions->play, outcome);
    }
    write_winners(&matcher, functions->winners, finder);
    write_score(&matcher, functions->score, functions->winners);
    write_run(&matcher, functions->run, finder, outcome);
}
