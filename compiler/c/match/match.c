// The ways into a ruleset's tree, and what a match does with its winner.
#include "c/match/match.h"

#include <stdlib.h>
#include <tenet/match.h>

#include "c/code.h"
#include "c/literals.h"
#include "c/match/matcher.h"
#include "c/names.h"
#include "c/value.h"

enum { MAX_TABLED_RESULT_BYTES = 64, MATCHES_FOR_A_TIE = 10, RULES_FOR_A_READ = 4, SMALL_COMPONENT_BYTES = 16 };

// ---- Preparing ----

static int by_string_count(const void *left, const void *right) {
    const Fact *a = *(Fact *const *)left;
    const Fact *b = *(Fact *const *)right;
    return a->strings.count != b->strings.count ? a->strings.count - b->strings.count : a->index - b->index;
}

// Gives each fact's strings consecutive numbers, so that they can index tables. Where facts share strings, the one with
// fewer goes first: a gap matters less among many.
static void number_strings(Matcher *matcher) {
    FactList facts = {0};
    FOR_EACH(Fact *, fact, matcher->table->facts.list) {
        if ((*fact)->strings.count) PUSH(matcher->arena, facts, *fact);
    }
    if (facts.count) qsort((void *)facts.items, (size_t)facts.count, sizeof(Fact *), by_string_count);
    FOR_EACH(Fact *, fact, facts)
        FOR_EACH(const char *, text, (*fact)->strings) string_number(matcher->emitter, *text);
}

static void name_formulas(Matcher *matcher) {
    FOR_EACH(NamedCriterion *, criterion, matcher->ruleset->criteria) {
        const Formula *formula = matcher->table->named[(*criterion)->index];
        if (!map_get(&matcher->criterion_names, formula))
            map_put(matcher->arena, &matcher->criterion_names, formula, (*criterion)->declared.name);
    }
}

// ---- Finding the winners ----

static void count_read(int *reads, const Formula *test) {
    for (const Fact *fact = test->fact; fact; fact = fact->parent) reads[fact->index]++;
}

// For each fact, how many of the rules' plain tests look at it or at a part of it.
static const int *count_reads(const Matcher *matcher) {
    int *reads = NEW_ARRAY(matcher->arena, int, matcher->table->facts.list.count);
    FOR_EACH(const Row, row, matcher->table->rows) {
        count_read(reads, row->requirement);
        FOR_EACH(const Formula *, test, row->requirement->operands) count_read(reads, *test);
        FOR_EACH(const Formula *, test, row->prefer) count_read(reads, *test);
    }
    return reads;
}

static bool is_in_sheets(const Record *component) { return component->loose && !component->is_listed; }

// The first few of the parameters' components whose fields are tested. Finding a small one in a sheet costs twice as
// much as seeing that it is there, so that is left to the rules that need it, if they are few.
static FactList choose_kept_components(const Matcher *matcher) {
    const int *reads = count_reads(matcher);
    FactList kept = {0};
    FOR_EACH(Fact *, each, matcher->table->facts.list) {
        Fact *fact = *each;
        if (fact->kind != FACT_COMPONENT || fact->parent->kind != FACT_PARAMETER || !fact->children.count) continue;
        if (is_in_sheets(fact->type->record) && fact->type->size <= SMALL_COMPONENT_BYTES &&
            reads[fact->index] < matcher->table->rows.count / RULES_FOR_A_READ)
            continue;
        if (kept.count < TN_KEPT_COMPONENTS) PUSH(matcher->arena, kept, fact);
    }
    return kept;
}

// Whether looking up the kept components has tested all of the parameter's filter.
static bool is_filter_tested(const Matcher *matcher, const Local *parameter) {
    int tested = 0;
    FOR_EACH(Fact *, fact, matcher->kept) tested += (*fact)->parent->local == parameter && (*fact)->is_required;
    return tested && tested == parameter->filter->terms.count;
}

static void write_filter_test(Frame *frame, const Local *parameter) {
    Emitter *emitter = frame->emitter;
    const char *entity = local_text(frame->routine, parameter);
    const char *test = emit_filter_test(frame->routine, entity, parameter->filter);
    const char *given = parameter->is_optional ? format(emitter, "q->has_%s && ", parameter->declared.name) : "";
    line(frame->routine, "if (TN_UNLIKELY(%s!%s)) return;", given, test);
}

static void write_component_lookup(Frame *frame, const Fact *component, int place) {
    Routine *routine = frame->routine;
    line(routine, "search->components[%d] = %s;", place, find_component(frame, component));
    const char *given = fact_presence(frame, component->parent);
    if (component->is_required)
        line(routine, "if (TN_UNLIKELY(%s%s!search->components[%d])) return;", given ? given : "", given ? " && " : "",
             place);
}

static const char *emit_finder(Matcher *matcher, const PlanNode *plan) {
    Emitter *emitter = matcher->emitter;
    const char *name = private_name(emitter, "%s_find", matcher->ruleset->declared.name);
    Frame *frame = frame_begin(matcher, format(emitter, "TN_ROOT static inline void %s(tn_search *search)", name));
    Routine *routine = frame->routine;
    if (plan) {
        declare_if_used(routine, "q", "const %s *q = search->query;", matcher->query_type);
        for (int i = 0; i < matcher->kept.count; i++) write_component_lookup(frame, matcher->kept.items[i], i);
        FOR_EACH(Local *, parameter, matcher->ruleset->facts) {
            if ((*parameter)->filter && !is_filter_tested(matcher, *parameter)) write_filter_test(frame, *parameter);
        }
        write_prefetches(frame, plan, false);
        write_root(frame, plan);
    }
    write_test_functions(matcher);
    routine_end(routine);
    return name;
}

// 0 if they differ.
static int32_t common_odds(RuleList rules) {
    FOR_EACH(Rule *, rule, rules)
        if ((*rule)->odds != rules.items[0]->odds) return 0;
    return rules.count ? rules.items[0]->odds : 0;
}

static void write_search(const Matcher *matcher, Routine *routine) {
    line(routine, "tn_search search;");
    line(routine, "tn_search_start(&search, w, %d, %d, q);", matcher->ruleset->index,
         common_odds(matcher->ruleset->rules));
    if (matcher->memory.count) line(routine, "search.answers = TN_NO_ANSWERS(%d);", matcher->memory.count);
}

static void emit_winners(const Matcher *matcher, const char *name, const char *finder) {
    Routine *routine = routine_begin(
        matcher->emitter, "static int32_t %s(tn_world *w, const %s *q, tn_candidate *best, int32_t capacity)", name,
        matcher->query_type);
    write_search(matcher, routine);
    line(routine, "return tn_list_winners(&search, %s, best, capacity);", finder);
    routine_end(routine);
}

// ---- Running the winner ----

static bool has_result(const Ruleset *ruleset) { return ruleset->result->kind != TYPE_VOID; }

// Whether all that the rule does is give a small constant, or nothing at all, so that it needs no function.
static bool is_inert(const Rule *rule) {
    Block block = rule->body.block;
    if (rule->is_once || rule->has_cooldown) return false;
    if (!has_result(rule->ruleset)) return !block.count;
    return block.count == 1 && block.items[0]->kind == STMT_RETURN && block.items[0]->value->is_constant &&
           rule->ruleset->result->size <= MAX_TABLED_RESULT_BYTES;
}

// A grid has no other branch that is hard to predict, so even one tie in a few makes it worth drawing every time.
static bool often_ties(const PlanNode *plan) {
    if (!plan) return false;
    const Grid *grid = plan->parts.count ? plan->parts.items[main_place(plan)]->grid : plan->grid;
    if (!grid) return false;
    int rivals = 0;
    FOR_EACH(const Square, square, grid->squares) {
        for (int i = 1; i < square->rules.count; i++)
            rivals += !compare_ranks(square->rules.items[i - 1]->rank, square->rules.items[i]->rank);
    }
    return rivals > grid->rules.count / MATCHES_FOR_A_TIE;
}

static void emit_run(Matcher *matcher, const PlanNode *plan, const char *name, const char *finder) {
    Emitter *emitter = matcher->emitter;
    const Ruleset *ruleset = matcher->ruleset;
    Lines results = {0};
    Lines bodies = {0};
    FOR_EACH(Rule *, each, ruleset->rules) {
        const Rule *rule = *each;
        if (!is_inert(rule)) {
            add_line(matcher->arena, &bodies, "[%d] = %s,", rule->id, emit_rule_body(emitter, rule));
        } else if (has_result(ruleset)) {
            const char *value = c_value_initializer(emitter, ruleset->result, rule->body.block.items[0]->value);
            add_line(matcher->arena, &results, "[%d] = %s, /* %s */", rule->id, value, rule->declared.name);
        }
    }

    const char *type = has_result(ruleset) ? c_type(emitter, ruleset->result) : "void";
    const char *result =
        has_result(ruleset) ? format(emitter, ", %s", c_declare(emitter, ruleset->result, "*result")) : "";
    Routine *routine =
        routine_begin(emitter, "static int32_t %s(tn_world *w, const %s *q%s)", name, matcher->query_type, result);
    int size = ruleset->rules.count + 1;
    write_table(routine, format(emitter, "%s const results[%d]", type, size), NULL, results);
    write_table(routine,
                format(emitter, "%s(tn_world *, const %s *, tn_entity, uint64_t)",
                       declare_result(emitter, ruleset->result, format(emitter, "(*const bodies[%d])", size)),
                       matcher->query_type),
                NULL, bodies);
    if (plan) {
        line(routine, "tn_prefetch(q);");
        write_prefetches(&(Frame){.matcher = matcher, .emitter = emitter, .routine = routine}, plan, true);
    }
    write_search(matcher, routine);
    line(routine, "tn_take(&w->rulesets[%d].stream);", ruleset->index);
    line(routine, "%s(&search);", finder);
    bool draws_always = common_odds(ruleset->rules) && often_ties(plan);
    line(routine, "tn_winner winner = tn_draw_%s(&search, %s);", draws_always ? "evenly" : "winner", finder);

    const char *call = format(emitter, "%sbodies[winner.id](w, q, winner.holder, tn_search_roll(&search))",
                              is_large(ruleset->result) ? "*" : "");
    if (bodies.count && results.count) {
        line(routine, "if (winner.id) *result = bodies[winner.id] ? %s : results[winner.id];", call);
    } else if (bodies.count) {
        line(routine, "if (bodies[winner.id]) %s%s;", has_result(ruleset) ? "*result = " : "", call);
    } else if (results.count) {
        line(routine, "%s;", c_declare(emitter, ruleset->result, "unwanted"));
        line(routine, "%s = tn_result_place(winner.id, result, &unwanted);",
             c_declare(emitter, ruleset->result, "*place"));
        line(routine, "*place = results[winner.id];");
    }
    line(routine, "return winner.id;");
    routine_end(routine);
}

void emit_matcher(Emitter *emitter, const Ruleset *ruleset, const char *run, const char *winners) {
    Matcher matcher = {.emitter = emitter, .arena = emitter->arena, .ruleset = ruleset};
    matcher.table = build_rule_table(emitter->arena, ruleset);
    matcher.query_type = public_name(emitter, ruleset->declared.name, "_query");
    matcher.memory = plan_memory(emitter->arena, matcher.table);
    matcher.kept = choose_kept_components(&matcher);
    number_strings(&matcher);
    name_formulas(&matcher);

    const PlanNode *plan = plan_match(emitter->arena, matcher.table);
    const char *finder = emit_finder(&matcher, plan);
    emit_winners(&matcher, winners, finder);
    emit_run(&matcher, plan, run, finder);
}
