// Checkers: what is left to ask of a rule that has passed its leaf's tests and can still win. That is its `once` and
// `cooldown`, its opaque criteria, its holders and the `prefer`s that cannot be probes, cheapest first.
#include <stdlib.h>

#include "c/code.h"
#include "c/literals.h"
#include "c/match/matcher.h"
#include "c/names.h"
#include "c/value.h"

typedef struct {
    Frame *frame;
    const Contender *contender;
    const Rule *rule;
    const Local *holder; // of the loop being written, or NULL outside it
    const char *give_up; // the statement
} Checker;

static void require(Checker *checker, const char *test, const char *remark) {
    line(checker->frame->routine, "if (!%s) %s;%s", test, checker->give_up, remark);
}

static void require_ready(Checker *checker, const char *limit, const Local *per) {
    Frame *frame = checker->frame;
    Emitter *emitter = frame->emitter;
    if ((per && per == checker->rule->holder) != (checker->holder != NULL)) return;
    const char *entity = per ? "holder" : "TN_NONE";
    if (per && !checker->holder) {
        entity = local_text(frame->routine, per);
        if (per->is_optional) require(checker, format(emitter, "q->has_%s", per->declared.name), "");
        require(checker, format(emitter, "tn_is_alive(w, %s)", entity), "");
    }
    require(checker,
            format(emitter, "tn_rule_is_ready(w, %d, rule->id, %s, %s)", frame->matcher->ruleset->index, limit, entity),
            "");
}

// A holder's opaque test is written in its loop, where the holder's components are at hand.
static const char *test_of(Checker *checker, const Formula *formula) {
    if (formula->kind != FORMULA_OPAQUE || !formula->holder) return emit_test(checker->frame, formula);
    return emit_criterion(checker->frame->routine, formula->expr);
}

static const char *remark_of(const Checker *checker, const Formula *formula) {
    const char *name = test_remark(checker->frame->matcher, formula);
    if (*name || formula->kind != FORMULA_OPAQUE) return name;
    return format(checker->frame->emitter, " /* %s */", c_quote(checker->frame->emitter, formula->expr->span));
}

static void stop_if_beaten(Checker *checker, const Formula *formula) {
    if (checker->contender->checked.count && formula->cost >= COST_CALL)
        require(checker, "tn_can_win(search, rank)", "");
}

// The rank starts at its best and only falls, so it always says whether the rule can still win.
static void write_preference(Checker *checker, Preference preference) {
    stop_if_beaten(checker, preference.test);
    const char *test = test_of(checker, preference.test);
    line(checker->frame->routine, "rank -= tn_opaque(%s%s) * TN_POINTS(%lld);%s", preference.weight > 0 ? "!" : "",
         test, llabs(preference.weight), remark_of(checker, preference.test));
}

// In a rule with holders, the cheap criteria that are not about the holder come before the loop. The dear ones wait
// inside it for the holder's cheaper ones, and the search remembers their answers.
static bool belongs_here(const Checker *checker, const Formula *formula) {
    bool is_in_loop = checker->rule->holder && (formula->holder || formula->cost >= COST_CALL);
    return is_in_loop == (checker->holder != NULL);
}

static void write_conditions(Checker *checker) {
    const Rule *rule = checker->rule;
    bool weighs = checker->contender->checked.count && checker->holder == rule->holder;
    if (weighs) line(checker->frame->routine, "uint64_t rank = rule->rank;");
    for (Cost cost = COST_FACTS; cost <= COST_HOST; cost++) {
        if (cost == COST_CALL) {
            if (rule->is_once) require_ready(checker, "TN_ONCE", rule->once_per);
            if (rule->has_cooldown) require_ready(checker, "TN_COOLDOWN", rule->cooldown_per);
        }
        FOR_EACH(const Formula *, check, checker->contender->checks) {
            if ((*check)->cost != cost || !belongs_here(checker, *check)) continue;
            stop_if_beaten(checker, *check);
            const char *test = test_of(checker, *check);
            require(checker, test, remark_of(checker, *check));
        }
        FOR_EACH(const Preference, preference, checker->contender->checked) {
            if (weighs && preference->test->cost == cost) write_preference(checker, *preference);
        }
    }
}

static void write_offer(Checker *checker) {
    line(checker->frame->routine, "tn_offer(search, rule, %s, %s);",
         checker->contender->checked.count ? "rank" : "rule->rank", checker->holder ? "holder" : "TN_NONE");
}

// The loop has as columns the components that the holder's filter requires. Gives them; `columns` gets their names.
static RecordList declare_columns(Checker *checker, StringList *columns) {
    Emitter *emitter = checker->frame->emitter;
    Routine *routine = checker->frame->routine;
    RecordList components = {0};
    FOR_EACH(Term, term, checker->holder->filter->terms) {
        Record *component = term->components.items[0];
        if (term->kind != TERM_REQUIRED || !component->type->size) continue;
        const char *type = c_type(emitter, component->type);
        const char *name = fresh_name(routine, format(emitter, "%s_column", component->declared.name));
        declare_if_used(routine, name, "const %s *%s = TN_COLUMN%s(%s, w, cursor);", type, name,
                        is_always_exact(checker->holder->filter) ? "" : "_OR_NULL", type);
        PUSH(routine->arena, components, component);
        PUSH(routine->arena, *columns, name);
    }
    return components;
}

static void write_holder_loop(Checker *checker) {
    Frame *frame = checker->frame;
    Routine *routine = frame->routine;
    checker->holder = checker->rule->holder;
    checker->give_up = "continue";
    bind_local(routine, checker->holder, "holder");

    line(routine, "tn_cursor cursor = tn_cursor_start(%s);", filter_number(frame->emitter, checker->holder->filter));
    bool is_exact = is_always_exact(checker->holder->filter);
    line(routine, "while (tn_cursor_next%s(w, &cursor)) {", is_exact ? "" : "_candidates");
    StringList columns = {0};
    RecordList components = declare_columns(checker, &columns);
    line(routine, "for (uint32_t row = 0; row < cursor.count; row++) {");
    line(routine, "tn_entity holder = cursor.entities[row];");
    if (!is_exact)
        line(routine, "if (!cursor.is_exact && %s) continue;",
             negated(routine, emit_candidate_test(routine, "holder", checker->holder->filter, false)));
    for (int i = 0; i < components.count; i++) {
        const Record *component = components.items[i];
        const char *name = fresh_name(routine, format(frame->emitter, "holder_%s", component->declared.name));
        const char *type = c_type(frame->emitter, component->type);
        const char *value = format(frame->emitter, "&%s[row]", columns.items[i]);
        if (!is_exact) value = format(frame->emitter, "%s ? %s : TN_AT(%s, w, holder)", columns.items[i], value, type);
        declare_if_used(routine, name, "const %s *%s = %s;", type, name, value);
        bind_component(routine, checker->holder, component, name, false);
    }
    write_conditions(checker);
    write_offer(checker);
    line(routine, "}");
    line(routine, "}");
}

// Rules whose checkers would read the same share one.
static const char *find_or_write(Matcher *matcher, Frame *frame, const Rule *rule) {
    Emitter *emitter = matcher->emitter;
    StringList lines = {0};
    FOR_EACH(Line, each, frame->routine->hoisted) PUSH(matcher->arena, lines, each->text);
    FOR_EACH(Line, each, frame->routine->lines) PUSH(matcher->arena, lines, each->text);
    const char *text = intern(emitter->context, join(emitter, lines, "\n"));
    const char *name = map_get(&matcher->checkers, text);
    if (name) return name;
    name = private_name(emitter, "%s_check_%d", matcher->ruleset->declared.name, rule->id);
    map_put(matcher->arena, &matcher->checkers, text, name);
    frame->routine->signature = format(emitter, "static void %s(tn_search *search, const tn_ranked_rule *rule)", name);
    routine_end(frame->routine);
    return name;
}

const char *emit_checker(Matcher *matcher, const Contender *contender) {
    const Rule *rule = contender->row->rule;
    if (!needs_checker(contender)) return NULL;

    Frame *frame = frame_begin(matcher, "");
    Checker checker = {.frame = frame, .contender = contender, .rule = rule, .give_up = "return"};
    declare_if_used(frame->routine, "q", "const %s *q = search->query;", matcher->query_type);
    declare_if_used(frame->routine, "roll", "uint64_t roll = tn_search_roll(search);");
    write_conditions(&checker);
    if (rule->holder)
        write_holder_loop(&checker);
    else
        write_offer(&checker);
    return find_or_write(matcher, frame, rule);
}
