// `similar-string`. One walk counts how often each string is used at all, and how often each fact is compared with it.
#include <stdlib.h>
#include <string.h>

#include "analysis/lint/likeness.h"
#include "analysis/lint/parts.h"
#include "rules/facts.h"
#include "sema/constant_lists.h"
#include "sema/visit.h"
#include "sema/walk.h"

enum { COMMON_COUNT = 5 };

// The comparisons of one fact with one string.
typedef struct {
    const Expr *first; // the literal
    const char *fact_name;
    bool may_report;
    int count, order;
} Tally;

// The searches for one fact in one list, which are added to its strings' tallies at the end.
typedef struct {
    const ConstantList *list;
    int count;
} ListTally;

typedef struct {
    LIST(Tally *) tallies;
    LIST(ListTally *) lists;
    Map by_text, by_list;
} FactTallies;

typedef struct {
    const Linter *linter;
    Arena *arena;
    Visitor visitor;
    const Rule *rule; // that is being walked, or NULL
    bool may_report;  // in what is being walked
    Facts facts;
    LIST(FactTallies *) compared;
    Map by_fact;
    Map used, used_again; // sets of texts
    Map constants_seen;   // lists, and the operands that all uses of a constant record or array share
} Census;

static bool is_string_literal(const Expr *expr) {
    return expr->kind == EXPR_LITERAL && expr->type->kind == TYPE_STRING;
}

// As opposed to coming from a constant.
static bool is_written_in_place(const Expr *literal) {
    const Span *written = literal->written;
    return written->source == literal->span.source && written->begin >= literal->span.begin &&
           written->end <= literal->span.end;
}

// The holders of a ruleset's rules count as one, whatever they are called.
static const void *identity_of(const Census *census, const Fact *fact) {
    if (!fact->holder) return fact;
    const char *path = fact->name + strcspn(fact->name, ".");
    return intern(census->linter->context, arena_format(census->arena, "%d%s", census->rule->ruleset->index, path));
}

static FactTallies *tallies_of(Census *census, const Fact *fact) {
    const void *identity = identity_of(census, fact);
    FactTallies *tallies = map_get(&census->by_fact, identity);
    if (tallies) return tallies;
    tallies = NEW(census->arena, FactTallies);
    map_put(census->arena, &census->by_fact, identity, tallies);
    PUSH(census->arena, census->compared, tallies);
    return tallies;
}

static const Fact *fact_of_subject(Census *census, const Expr *subject) {
    if (subject->kind == EXPR_FALLBACK) subject = subject->operands.items[0];
    return fact_of_expr(&census->facts, subject, census->rule ? census->rule->holder : NULL);
}

static Tally *tally_of(Census *census, FactTallies *tallies, const Fact *fact, const Expr *literal) {
    Tally *tally = map_get(&tallies->by_text, literal->scalar.text);
    if (tally) return tally;
    tally = NEW(census->arena, Tally);
    *tally = (Tally){literal, fact->name, census->may_report, .order = tallies->tallies.count};
    map_put(census->arena, &tallies->by_text, literal->scalar.text, tally);
    PUSH(census->arena, tallies->tallies, tally);
    return tally;
}

static void count_comparison(Census *census, const Expr *subject, const Expr *literal) {
    const Fact *fact = is_string_literal(literal) ? fact_of_subject(census, subject) : NULL;
    if (fact) tally_of(census, tallies_of(census, fact), fact, literal)->count++;
}

static void count_search(Census *census, const Expr *subject, const ConstantList *list) {
    const Fact *fact = fact_of_subject(census, subject);
    if (!fact) return;
    FactTallies *tallies = tallies_of(census, fact);
    ListTally *searches = map_get(&tallies->by_list, list);
    if (!searches) {
        searches = NEW(census->arena, ListTally);
        searches->list = list;
        map_put(census->arena, &tallies->by_list, list, searches);
        PUSH(census->arena, tallies->lists, searches);
        FOR_EACH(Expr *, value, list->values) tally_of(census, tallies, fact, *value);
    }
    searches->count++;
}

static bool is_first_use(Census *census, const void *constant) {
    if (map_get(&census->constants_seen, constant)) return false;
    map_put(census->arena, &census->constants_seen, constant, constant);
    return true;
}

static bool count_strings(void *user, const Expr *expr) {
    Census *census = user;
    Expr *const *operands = expr->operands.items;
    if (is_string_literal(expr)) {
        const char *text = expr->scalar.text;
        map_put(census->arena, map_get(&census->used, text) ? &census->used_again : &census->used, text, expr);
    } else if (expr->kind == EXPR_COMPARE) {
        count_comparison(census, operands[0], operands[1]);
        count_comparison(census, operands[1], operands[0]);
    } else if (expr->kind == EXPR_IN_LIST) {
        for (int i = 1; i < expr->operands.count; i++) count_comparison(census, operands[0], operands[i]);
    } else if (expr->kind == EXPR_IN_CONSTANTS && operands[0]->type->kind == TYPE_STRING) {
        count_search(census, operands[0], expr->list);
        if (is_first_use(census, expr->list))
            FOR_EACH(Expr *, value, expr->list->values) count_strings(census, *value);
    } else if (expr->is_constant && expr->operands.count) {
        return is_first_use(census, (const void *)operands);
    }
    return true;
}

// ---- The walk ----

static void enter(Census *census, const Declared *declared) {
    census->rule = NULL;
    census->may_report = !(declared->allowed & CODE_BIT(CODE_SIMILAR_STRING));
}

static void walk_rule(Census *census, const Rule *rule) {
    census->rule = rule;
    for (int i = count_shared_criteria(rule->ruleset, rule->id - 1); i < rule->when.count; i++) {
        census->may_report = criterion_may_get(census->linter, rule, i, CODE_SIMILAR_STRING);
        visit_expr(&census->visitor, rule->when.items[i]->condition);
    }
    census->may_report = rule_may_get(census->linter, rule, CODE_SIMILAR_STRING);
    FOR_EACH(Criterion *, criterion, rule->prefer) visit_expr(&census->visitor, (*criterion)->condition);
    visit_block(&census->visitor, rule->body.block);
}

static void walk_ruleset(Census *census, const Ruleset *ruleset) {
    FOR_EACH(Local *, fact, ruleset->facts) visit_expr(&census->visitor, (*fact)->initial);
    FOR_EACH(NamedCriterion *, criterion, ruleset->criteria) {
        enter(census, &(*criterion)->declared);
        visit_expr(&census->visitor, (*criterion)->condition);
    }
    FOR_EACH(Rule *, rule, ruleset->rules) walk_rule(census, *rule);
}

static void walk_body(Census *census, const Declared *owner, const Body *body) {
    enter(census, owner);
    visit_block(&census->visitor, body->block);
}

static void walk_data(const Census *census, const Program *program) {
    FOR_EACH(Constant *, constant, program->constants) visit_expr(&census->visitor, (*constant)->value);
    FOR_EACH(Prefab *, prefab, program->prefabs)
        FOR_EACH(Expr *, part, (*prefab)->parts) visit_expr(&census->visitor, *part);
    const RecordList lists[] = {program->structs, program->components, program->singletons, program->events};
    for (int i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH(Record *, record, lists[i])
            FOR_EACH(Field *, field, (*record)->fields) visit_expr(&census->visitor, (*field)->initial);
}

static void walk_program(Census *census, const Program *program) {
    walk_data(census, program);
    FOR_EACH(Ruleset *, ruleset, program->rulesets) walk_ruleset(census, *ruleset);
    FOR_EACH(Function *, function, program->functions) walk_body(census, &(*function)->declared, &(*function)->body);
    FOR_EACH(System *, system, program->systems)
        FOR_EACH(SystemBlock *, block, (*system)->blocks) walk_body(census, &(*block)->declared, &(*block)->body);
    FOR_EACH(Test *, test, program->tests) walk_body(census, &(*test)->declared, &(*test)->body);
}

// ---- The warnings ----

static int most_common_first(const void *left, const void *right) {
    const Tally *a = *(Tally *const *)left;
    const Tally *b = *(Tally *const *)right;
    return a->count != b->count ? b->count - a->count : a->order - b->order;
}

static void report_likeness(const Census *census, const Tally *rare, const Tally *common) {
    Context *context = census->linter->context;
    const char *meant = span_text(census->arena, *common->first->written);
    Span span = *rare->first->written;
    Diagnostic *warning = report(context, CODE_SIMILAR_STRING, span, "`%s` is used only here; did you mean `%s`?",
                                 span_text(census->arena, span), meant);
    warning->replacement = meant;
    add_note(context, warning, common->first->span, "`%s` is compared with `%s` %d times", rare->fact_name, meant,
             common->count);
}

// The empty string is nobody's misspelling, and has none.
static void check_fact(const Census *census, FactTallies *fact) {
    FOR_EACH(ListTally *, searches, fact->lists)
        FOR_EACH(Expr *, value, (*searches)->list->values)
            ((Tally *)map_get(&fact->by_text, (*value)->scalar.text))->count += (*searches)->count;
    qsort((void *)fact->tallies.items, (size_t)fact->tallies.count, sizeof *fact->tallies.items, most_common_first);
    Lookalikes common = {.arena = census->arena};
    FOR_EACH(Tally *, item, fact->tallies) {
        const Tally *tally = *item;
        const char *text = tally->first->scalar.text;
        if (!*text || !tally->first->written) continue;
        if (tally->count >= COMMON_COUNT) {
            add_lookalike(&common, text);
        } else if (tally->may_report && is_written_in_place(tally->first) && !map_get(&census->used_again, text)) {
            const char *meant = find_lookalike(&common, text);
            if (meant) report_likeness(census, tally, map_get(&fact->by_text, meant));
        }
    }
}

void find_similar_strings(const Linter *linter) {
    Census census = {.linter = linter, .arena = linter->arena, .facts = {.arena = linter->arena}};
    census.visitor = (Visitor){.user = &census, .on_expr = count_strings};
    walk_program(&census, linter->program);
    FOR_EACH(FactTallies *, fact, census.compared) check_fact(&census, *fact);
}
