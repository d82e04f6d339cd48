// Checks that the solver's example query really does what a warning says of it.
//
// The solver treats `mine < theirs` as an unknown, so it may take it to be true in a query where both are 0. So the
// query's words are read as `tenet explain` reads them, and the solver is asked again with every unknown that they
// decide fixed. If the example then fails, a bounded random search changes the facts that those unknowns mention, to
// find one that works.
//
// The program's functions are not run. They may be slow, and the search could not steer the facts that only they read,
// so it would lose warnings that are true.
#include <string.h>

#include "analysis/explain/evaluate.h"
#include "analysis/explain/facts.h"
#include "analysis/warn/audit.h"
#include "rules/mentions.h"
#include "sema/walk.h"

enum {
    MAX_VARIATIONS = 400,
    MAX_VARIED_LENGTH = 3,
    STEPS_PER_WORD = 40 // reading one takes memory, which the budget must bound too
};

struct Verifier {
    Context context; // takes the errors about words that contradict each other
    Vocabulary *vocabulary;
    FormulaList unknowns; // all of the table's
    Truth *named;
    Evaluator *evaluator;
    bool is_refused; // by the runtime, so that no example can be confirmed
    Map conditions;  // from an unknown to its Condition
    Map numbers;     // from each part of one that is a number to its Quantity
    const Situation *entered;
};

static bool add_number_in_unknown(void *user, const Expr *expr) {
    Verifier *verifier = user;
    if (type_is_number(expr->type) && !expr->is_constant)
        map_put(verifier->context.arena, &verifier->numbers, expr, add_quantity(verifier->evaluator, expr));
    return !expr->is_constant;
}

static void add_unknown(Verifier *verifier, const Formula *unknown) {
    Arena *arena = verifier->context.arena;
    PUSH(arena, verifier->unknowns, unknown);
    map_put(arena, &verifier->conditions, unknown, add_condition(verifier->evaluator, unknown->expr));
    visit_expr(&(Visitor){.user = verifier, .on_expr = add_number_in_unknown}, unknown->expr);
}

static Verifier *verifier_of(Audit *audit) {
    if (audit->verifier) return audit->verifier;
    Verifier *verifier = audit->verifier = NEW(audit->arena, Verifier);
    const Ruleset *ruleset = audit->table->ruleset;
    verifier->context.arena = audit->arena;
    verifier->vocabulary = new_vocabulary(audit->arena, audit->program, ruleset);
    verifier->named = NEW_ARRAY(audit->arena, Truth, ruleset->criteria.count);
    verifier->evaluator = new_evaluator(audit->arena, audit->program, ruleset, CALLS_UNDECIDED, verifier->named);
    FOR_EACH(const Formula *, formula, audit->table->formulas.list) {
        if ((*formula)->kind == FORMULA_OPAQUE) add_unknown(verifier, *formula);
    }
    verifier->is_refused = start_evaluator(verifier->evaluator, audit->context) != NULL;
    return verifier;
}

// ---- What words decide ----

// NULL when the words make no query.
static const Situation *read_words(Audit *audit, StringList words) {
    Verifier *verifier = verifier_of(audit);
    Situation *situation = new_situation(audit->arena, audit->table->ruleset);
    audit->solver->domains.steps_left -= (int64_t)STEPS_PER_WORD * (words.count + 1) + situation->ruleset->facts.count;
    FOR_EACH(const char *, word, words) {
        if (!state_fact(&verifier->context, verifier->vocabulary, situation, (Word){.text = *word})) return NULL;
    }
    complete_situation(situation);
    audit->solver->domains.steps_left -= (int64_t)STEPS_PER_WORD * situation->links.count;
    return verifier->is_refused ? NULL : situation;
}

static Evaluator *evaluator_in(Audit *audit, const Situation *situation) {
    Verifier *verifier = audit->verifier;
    if (verifier->entered != situation) enter_situation(verifier->evaluator, situation);
    verifier->entered = situation;
    return verifier->evaluator;
}

static Reading read_fact(const Situation *situation, const Fact *fact);

// Where its guard fails, any value will do.
static Reading read_link_fact(const Situation *situation, const Fact *fact) {
    const Expr *link = fact->link;
    Scalar first = read_fact(situation, fact->ends[0]).scalar;
    Reading reading = {.type = fact->type};
    if (!fact->ends[1]) {
        reading.scalar.bits = (uint64_t)count_links(situation, link->relation, link->builtin == BUILTIN_SOURCES, first);
        return reading;
    }
    const Record *relation = link->kind == EXPR_LINK ? link->type->record : link->relation;
    const Place *data = find_link(situation, relation, first, read_fact(situation, fact->ends[1]).scalar);
    if (link->kind == EXPR_LINK)
        reading.place = data;
    else
        reading.scalar.bits = data != NULL;
    return reading;
}

static Reading read_fact(const Situation *situation, const Fact *fact) {
    if (fact->kind == FACT_LINK) return read_link_fact(situation, fact);
    if (fact->kind == FACT_HISTORY)
        return (Reading){.type = fact->type,
                         .scalar =
                             read_history(situation, fact->rule->ruleset->index, fact->rule->id, fact->type->kind)};
    if (fact->kind == FACT_PARAMETER) return read_parameter(situation, fact->local);
    if (fact->kind == FACT_SINGLETON) return read_singleton(situation, fact->type->record);
    if (fact->kind == FACT_CLOCK)
        return read_place(situation, fact->type == situation->now.type ? &situation->now : &situation->dt);
    Reading whole = read_fact(situation, fact->parent);
    if (whole.kind != READING_KNOWN) return whole;
    if (fact->kind == FACT_EXISTENCE)
        return (Reading){.kind = entity_is_alive(situation, whole.scalar) ? READING_KNOWN : READING_MISSING};
    if (fact->kind == FACT_COMPONENT) return read_component(situation, whole.scalar, fact->type->record);
    return read_part(situation, whole, fact->kind == FACT_FIELD ? fact->field->index : fact->element);
}

static int cell_in(Audit *audit, const Situation *situation, const Fact *fact) {
    audit->solver->domains.steps_left--;
    Reading reading = read_fact(situation, fact);
    if (reading.kind != READING_KNOWN) return fact->missing_cell;
    if (fact->kind == FACT_EXISTENCE || type_is_compound(fact->type)) return 0;
    if (fact->type->kind == TYPE_STRING) reading.scalar.text = intern(audit->context, reading.scalar.text);
    return cell_of_value(fact, reading.scalar);
}

static void judge_named_criteria(Audit *audit, const Expr *expr) {
    audit->solver->domains.steps_left--;
    if (expr->kind == EXPR_CRITERION) {
        int index = expr->criterion->index;
        audit->verifier->named[index] = solver_judge(audit->solver, audit->table->named[index], VIEW_PICKED_FACTS);
    }
    FOR_EACH(Expr *, operand, expr->operands) judge_named_criteria(audit, *operand);
}

static Truth truth_in(Audit *audit, const Situation *situation, const Formula *unknown) {
    judge_named_criteria(audit, unknown->expr);
    return evaluate_truth(evaluator_in(audit, situation), map_get(&audit->verifier->conditions, unknown));
}

bool assume_words(Audit *audit, StringList words) {
    Solver *solver = audit->solver;
    const Situation *situation = read_words(audit, words);
    if (!situation) return false;
    FOR_EACH(Fact *, fact, audit->table->facts.list) {
        if (!is_stated(*fact)) continue;
        int cell = cell_in(audit, situation, *fact);
        CellRange only = {cell, cell};
        if (cell == NO_CELL || !narrow_domain(&solver->domains, (*fact)->index, (CellSet){&only, 1, 1}, true))
            return false;
    }
    FOR_EACH(const Formula *, unknown, audit->verifier->unknowns) {
        Truth truth = truth_in(audit, situation, *unknown);
        if (truth != TRUTH_UNDECIDED) solver_decide(solver, *unknown, truth == TRUTH_TRUE);
    }
    return true;
}

bool words_decide_any(Audit *audit, StringList words, GoalList guesses) {
    const Situation *situation = read_words(audit, words);
    if (!situation) return true;
    FOR_EACH(Goal, guess, guesses) {
        if (truth_in(audit, situation, guess->formula) != TRUTH_UNDECIDED) return true;
    }
    return false;
}

// ---- Varying them ----

typedef struct {
    Audit *audit;
    uint64_t state; // starts the same each time, so that a program always gets the same warnings
    bool allows_nan;
} Dice;

static int roll(Dice *dice, int sides) {
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return (int)((dice->state >> 33) % (uint64_t)sides);
}

// The value of some part of the expression, since a comparison changes its result near those; or 0.
static double some_number_in(Dice *dice, const Situation *situation, const Expr *expr) {
    while (expr->operands.count && roll(dice, 8)) expr = expr->operands.items[roll(dice, expr->operands.count)];
    if (!type_is_number(expr->type)) return 0;
    Reading reading = expr->is_constant ? read_constant(expr->type, expr)
                                        : evaluate(evaluator_in(dice->audit, situation),
                                                   map_get(&dice->audit->verifier->numbers, expr));
    if (reading.kind != READING_KNOWN) return 0;
    if (type_is_float(expr->type)) return reading.scalar.real;
    return type_is_signed(expr->type) ? (double)(int64_t)reading.scalar.bits : (double)reading.scalar.bits;
}

static const char *some_value(Dice *dice, const Situation *situation, const Expr *test, const Type *type,
                              Mention other);

static const char *some_list(Dice *dice, const Situation *situation, const Expr *test, const Type *type,
                             Mention other) {
    const Type *element = element_type(type);
    Text text = {.arena = dice->audit->arena};
    int length = type_is_compound(element) ? 0 : roll(dice, MAX_VARIED_LENGTH + 1);
    for (int i = 0; i < length && i < capacity_of(type); i++) {
        const Expr *sought = test->operands.count ? test->operands.items[roll(dice, test->operands.count)] : test;
        bool is_text = sought->kind == EXPR_LITERAL && sought->type == element && element->kind == TYPE_STRING;
        text_format(&text, "%s%s", i ? "," : "",
                    is_text ? string_text(text.arena, sought->scalar.text)
                            : some_value(dice, situation, test, element, other));
    }
    return arena_format(text.arena, "[%s]", text_string(&text));
}

static const char *some_value(Dice *dice, const Situation *situation, const Expr *test, const Type *type,
                              Mention other) {
    static const char *const entities[] = {"none", "alive", "destroyed"};
    switch (type->kind) {
    case TYPE_RECORD: return type_is_list(type) ? some_list(dice, situation, test, type, other) : "true";
    case TYPE_BOOL: return roll(dice, 2) ? "true" : "false";
    case TYPE_STRING: return roll(dice, 2) ? "one" : "other";
    case TYPE_POINTER: return roll(dice, 2) ? "pointer" : "none";
    case TYPE_ENUM: return type->enumeration->values.items[roll(dice, type->enumeration->values.count)].name;
    case TYPE_ENTITY: return roll(dice, 3) ? entities[roll(dice, COUNT_OF(entities))] : other.name;
    default: break;
    }
    if (type_is_float(type) && dice->allows_nan && !roll(dice, 4)) return "nan";
    double number = some_number_in(dice, situation, test);
    if (!roll(dice, 16)) number = -number;
    number += roll(dice, 3) - 1;
    return arena_format(dice->audit->arena, type_is_float(type) ? "%g" : "%.0f", number);
}

// The new word replaces those about its fact, and about the entities that lead to it.
static StringList with_word(Arena *arena, StringList words, const char *fact, const char *value) {
    StringList changed = {0};
    FOR_EACH(const char *, word, words) {
        size_t length = strcspn(*word, "=");
        if (strncmp(*word, fact, length) != 0 || (fact[length] && fact[length] != '.')) PUSH(arena, changed, *word);
    }
    PUSH(arena, changed, arena_format(arena, "%s=%s", fact, value));
    return changed;
}

typedef struct {
    StringList words;
    const Situation *situation;
    GoalList unmet;
    int faults; // those guesses, and the facts that are not as the solver needs them
} Attempt;

static bool assess(Audit *audit, GoalList guesses, Attempt *attempt) {
    attempt->situation = read_words(audit, attempt->words);
    if (!attempt->situation) return false;
    FOR_EACH(Goal, guess, guesses) {
        if (truth_in(audit, attempt->situation, guess->formula) == (guess->truth ? TRUTH_FALSE : TRUTH_TRUE))
            PUSH(audit->arena, attempt->unmet, *guess);
    }
    attempt->faults = attempt->unmet.count;
    const Domains *domains = &audit->solver->domains;
    FOR_EACH(int, variable, domains->narrowed) {
        if (*variable >= domains->facts.count || !is_stated(domains->facts.items[*variable])) continue;
        int cell = cell_in(audit, attempt->situation, domains->facts.items[*variable]);
        attempt->faults += !domain_has(domains, *variable, cell);
    }
    return true;
}

StringList vary_words(Audit *audit, StringList words, GoalList guesses, Goal *unmet) {
    Attempt best = {.words = words};
    if (!assess(audit, guesses, &best)) return words;
    Attempt current = best;
    Dice dice = {.audit = audit};
    for (int i = 0; i < MAX_VARIATIONS && best.faults && !solver_is_spent(audit->solver); i++) {
        GoalList choices = current.unmet.count && roll(&dice, 8) ? current.unmet : guesses;
        const Expr *test = choices.items[roll(&dice, choices.count)].formula->expr;
        MentionList mentions = stateable_facts(audit->arena, test);
        if (!mentions.count) continue;
        Mention fact = mentions.items[roll(&dice, mentions.count)];
        Mention other = mentions.items[roll(&dice, mentions.count)];
        dice.allows_nan = i >= MAX_VARIATIONS / 2;
        judge_named_criteria(audit, test);
        const char *value = some_value(&dice, current.situation, test, fact.expr->type, other);
        // Comparisons share facts, so to get out of a dead end it keeps neutral changes, and some harmful ones.
        Attempt next = {.words = with_word(audit->arena, current.words, fact.name, value)};
        if (!assess(audit, guesses, &next)) continue;
        if (next.faults <= current.faults || (next.faults == best.faults + 1 && !roll(&dice, 4))) current = next;
        if (current.faults < best.faults) best = current;
    }
    if (best.unmet.count) *unmet = best.unmet.items[0];
    return best.words;
}
