// `similar-string`. One walk counts how often each string is used at all, and how often each fact is compared with it.
#include <string.h>

#include "analysis/lint/likeness.h"
#include "analysis/lint/parts.h"
#include "rules/facts.h"
#include "sema/constant_lists.h"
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
} StringUses;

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
static const void *identity_of(const StringUses *uses, const Fact *fact) {
    if (!fact->holder) return fact;
    const char *path = fact->name + strcspn(fact->name, ".");
    return intern(uses->linter->context, arena_format(uses->arena, "%d%s", uses->rule->ruleset->index, path));
}

static FactTallies *tallies_of(StringUses *uses, const Fact *fact) {
    const void *identity = identity_of(uses, fact);
    FactTallies *tallies = map_get(&uses->by_fact, identity);
    if (tallies) return tallies;
    tallies = NEW(uses->arena, FactTallies);
    map_put(uses->arena, &uses->by_fact, identity, tallies);
    PUSH(uses->arena, uses->compared, tallies);
    return tallies;
}

static const Fact *fact_of_subject(StringUses *uses, const Expr *subject) {
    if (subject->kind == EXPR_FALLBACK) subject = subject->operands.items[0];
    return fact_of_expr(&uses->facts, subject, uses->rule ? uses->rule->holder : NULL);
}

static Tally *tally_of(StringUses *uses, FactTallies *tallies, const Fact *fact, const Expr *literal) {
    Tally *tally = map_get(&tallies->by_text, literal->scalar.text);
    if (tally) return tally;
    tally = NEW(uses->arena, Tally);
    *tally = (Tally){literal, fact->name, uses->may_report, .order = tallies->tallies.count};
    map_put(uses->arena, &tallies->by_text, literal->scalar.text, tally);
    PUSH(uses->arena, tallies->tallies, tally);
    return tally;
}

static void count_comparison(StringUses *uses, const Expr *subject, const Expr *literal) {
    const Fact *fact = is_string_literal(literal) ? fact_of_subject(uses, subject) : NULL;
    if (fact) tally_of(uses, tallies_of(uses, fact), fact, literal)->count++;
}

static void count_search(StringUses *uses, const Expr *subject, const ConstantList *list) {
    const Fact *fact = fact_of_subject(uses, subject);
    if (!fact) return;
    FactTallies *tallies = tallies_of(uses, fact);
    ListTally *searches = map_get(&tallies->by_list, list);
    if (!searches) {
        searches = NEW(uses->arena, ListTally);
        searches->list = list;
        map_put(uses->arena, &tallies->by_list, list, searches);
        PUSH(uses->arena, tallies->lists, searches);
        FOR_EACH(Expr *, value, list->values) tally_of(uses, tallies, fact, *value);
    }
    searches->count++;
}

static bool count_strings(void *user, const Expr *expr) {
    StringUses *uses = user;
    Expr *const *operands = expr->operands.items;
    if (is_string_literal(expr)) {
        const char *text = expr->scalar.text;
        map_put(uses->arena, map_get(&uses->used, text) ? &uses->used_again : &uses->used, text, expr);
    } else if (expr->kind == EXPR_COMPARE) {
        count_comparison(uses, operands[0], operands[1]);
        count_comparison(uses, operands[1], operands[0]);
    } else if (expr->kind == EXPR_IN_ARRAY) {
        count_comparison(uses, operands[1], operands[0]);
    } else if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_INDEX_OF) {
        count_comparison(uses, operands[0], operands[1]);
    } else if (expr->kind == EXPR_IN_LIST) {
        for (int i = 1; i < expr->operands.count; i++) count_comparison(uses, operands[0], operands[i]);
    } else if (expr->kind == EXPR_IN_CONSTANTS && operands[0]->type->kind == TYPE_STRING) {
        count_search(uses, operands[0], expr->list);
        if (map_add(uses->arena, &uses->constants_seen, expr->list))
            FOR_EACH(Expr *, value, expr->list->values) count_strings(uses, *value);
    } else if (expr->is_constant && expr->operands.count) {
        return map_add(uses->arena, &uses->constants_seen, (const void *)operands);
    }
    return true;
}

// ---- The walk ----

static void enter(StringUses *uses, const Declared *declared) {
    uses->rule = NULL;
    uses->may_report = !(declared->allowed & CODE_BIT(CODE_SIMILAR_STRING));
}

static void walk_rule(StringUses *uses, const Rule *rule) {
    uses->rule = rule;
    for (int i = count_shared_criteria(rule->ruleset, rule->id - 1); i < rule->when.count; i++) {
        uses->may_report = criterion_may_get(uses->linter, rule, i, CODE_SIMILAR_STRING);
        visit_expr(&uses->visitor, rule->when.items[i]->condition);
    }
    uses->may_report = rule_may_get(uses->linter, rule, CODE_SIMILAR_STRING);
    FOR_EACH(Criterion *, criterion, rule->prefer) visit_expr(&uses->visitor, (*criterion)->condition);
    ExprList options = options_of(uses->arena, rule);
    FOR_EACH(Expr *, option, options) visit_expr(&uses->visitor, *option);
    visit_block(&uses->visitor, rule->body.block);
}

static void walk_ruleset(StringUses *uses, const Ruleset *ruleset) {
    FOR_EACH(Local *, fact, ruleset->facts) visit_expr(&uses->visitor, (*fact)->initial);
    FOR_EACH(NamedCriterion *, criterion, ruleset->criteria) {
        enter(uses, &(*criterion)->declared);
        visit_expr(&uses->visitor, (*criterion)->condition);
    }
    FOR_EACH(Rule *, rule, ruleset->rules) walk_rule(uses, *rule);
}

static void walk_body(StringUses *uses, const Declared *owner, const Body *body) {
    enter(uses, owner);
    visit_block(&uses->visitor, body->block);
}

static void walk_data(const StringUses *uses, const Program *program) {
    FOR_EACH(Constant *, constant, program->constants) visit_expr(&uses->visitor, (*constant)->value);
    FOR_EACH(Prefab *, prefab, program->prefabs)
        FOR_EACH(Expr *, part, (*prefab)->parts) visit_expr(&uses->visitor, *part);
    const RecordList lists[] = {program->structs, program->components, program->singletons, program->events,
                                program->relations};
    for (int i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH(Record *, record, lists[i])
            FOR_EACH(Field *, field, (*record)->fields) visit_expr(&uses->visitor, (*field)->initial);
}

static void walk_program(StringUses *uses, const Program *program) {
    walk_data(uses, program);
    FOR_EACH(Ruleset *, ruleset, program->rulesets) walk_ruleset(uses, *ruleset);
    FOR_EACH(Function *, function, program->functions) walk_body(uses, &(*function)->declared, &(*function)->body);
    FOR_EACH(System *, system, program->systems)
        FOR_EACH(SystemBlock *, block, (*system)->blocks) walk_body(uses, &(*block)->declared, &(*block)->body);
    FOR_EACH(Test *, test, program->tests) walk_body(uses, &(*test)->declared, &(*test)->body);
}

// ---- The warnings ----

static int most_common_first(const void *left, const void *right) {
    const Tally *a = *(Tally *const *)left;
    const Tally *b = *(Tally *const *)right;
    return a->count != b->count ? b->count - a->count : a->order - b->order;
}

static void report_likeness(const StringUses *uses, const Tally *rare, const Tally *common) {
    Context *context = uses->linter->context;
    const char *meant = span_text(uses->arena, *common->first->written);
    Span span = *rare->first->written;
    Diagnostic *warning = report(context, CODE_SIMILAR_STRING, span, "`%s` is used only here; did you mean `%s`?",
                                 span_text(uses->arena, span), meant);
    warning->replacement = meant;
    add_note(context, warning, common->first->span, "`%s` is compared with `%s` %d times", rare->fact_name, meant,
             common->count);
}

// The empty string is nobody's misspelling, and has none.
static void check_fact(const StringUses *uses, FactTallies *fact) {
    FOR_EACH(ListTally *, searches, fact->lists)
        FOR_EACH(Expr *, value, (*searches)->list->values)
            ((Tally *)map_get(&fact->by_text, (*value)->scalar.text))->count += (*searches)->count;
    SORT(fact->tallies, most_common_first);
    Lookalikes common = {.arena = uses->arena};
    FOR_EACH(Tally *, item, fact->tallies) {
        const Tally *tally = *item;
        const char *text = tally->first->scalar.text;
        if (!*text || !tally->first->written) continue;
        if (tally->count >= COMMON_COUNT) {
            add_lookalike(&common, text);
        } else if (tally->may_report && is_written_in_place(tally->first) && !map_get(&uses->used_again, text)) {
            const char *meant = find_lookalike(&common, text);
            if (meant) report_likeness(uses, tally, map_get(&fact->by_text, meant));
        }
    }
}

void find_similar_strings(const Linter *linter) {
    StringUses uses = {
        .linter = linter, .arena = linter->arena, .facts = {.arena = linter->arena, .takes_derived = true}};
    uses.visitor = (Visitor){.user = &uses, .on_expr = count_strings};
    walk_program(&uses, linter->program);
    FOR_EACH(FactTallies *, fact, uses.compared) check_fact(&uses, *fact);
}
