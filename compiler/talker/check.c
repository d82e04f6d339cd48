// Makes a ruleset of a script's lowered rules, with the script's names and places, and runs the solver's warnings on
// it.
//
// That ruleset is only for proofs. Each key is two integers, one for its text and one for its number, and what cannot
// be worked out from those is a `bool` of its own. They can be combined in ways that no query gives, which can cost a
// proof but cannot make a false one.
#include "talker/check.h"

#include "analysis/warn/warn.h"
#include "talker/explain.h"
#include "talker/lower.h"

enum {
    MAX_TERMS = 256,
    WILDCARD_BUDGET = 200000 // how many texts may be tried against wildcards
};

typedef struct {
    Expr *text, *number, *is_modifier; // each is made when it is needed
    bool is_numeric;
    StringList texts; // that criteria name, from ""
    Map text_numbers; // their places there
    Map patterns;     // from a wildcard or a regular expression to its test
    Map masks;        // from the mask of a bit test to its unknown
} KeyFacts;

typedef struct {
    Context *context;
    Arena *arena;
    const TalkerScript *script;
    ScriptLowering lowering;
    Ruleset *ruleset;
    Map keys;       // from a lowered key to its KeyFacts
    Map conditions; // from a TalkerCriterion to an EXPR_CRITERION
    int wildcard_budget;
} Model;

// ---- Expressions ----

static Expr *new_node(Model *model, ExprKind kind, TypeKind type) {
    Expr *expr = NEW(model->arena, Expr);
    *expr = (Expr){.kind = kind, .type = basic_type(type), .is_constant = kind == EXPR_LITERAL};
    return expr;
}

static Expr *new_fact(Model *model, TypeKind type) {
    Expr *expr = new_node(model, EXPR_LOCAL, type);
    expr->local = NEW(model->arena, Local);
    *expr->local = (Local){.declared.name = "fact", .kind = LOCAL_FACT, .type = expr->type};
    PUSH(model->arena, model->ruleset->facts, expr->local);
    return expr;
}

static Expr *fact_in(Model *model, Expr **slot, TypeKind type) {
    if (!*slot) *slot = new_fact(model, type);
    return *slot;
}

static Expr *comparison(Model *model, Expr **fact, Operator op, int32_t value) {
    Expr *expr = new_node(model, EXPR_COMPARE, TYPE_BOOL);
    expr->op = op;
    PUSH(model->arena, expr->operands, fact_in(model, fact, TYPE_I32));
    PUSH(model->arena, expr->operands, new_node(model, EXPR_LITERAL, TYPE_I32));
    LAST(expr->operands)->scalar.bits = (uint64_t)(int64_t)value;
    return expr;
}

// `kind` is EXPR_AND or EXPR_OR. `left` may be NULL, and is added to if it is of that kind.
static Expr *joined(Model *model, Expr *left, ExprKind kind, Expr *right) {
    if (!left) return right;
    Expr *expr = left->kind == kind ? left : new_node(model, kind, TYPE_BOOL);
    if (expr != left) PUSH(model->arena, expr->operands, left);
    PUSH(model->arena, expr->operands, right);
    return expr;
}

static Expr *negation(Model *model, Expr *operand) {
    Expr *expr = new_node(model, EXPR_UNARY, TYPE_BOOL);
    expr->op = OP_NOT;
    PUSH(model->arena, expr->operands, operand);
    return expr;
}

// ---- Matchers ----

static int number_of_text(Model *model, KeyFacts *key, const char *text) {
    int number = map_index(model->arena, &key->text_numbers, text);
    if (number == key->texts.count) PUSH(model->arena, key->texts, text);
    return number;
}

static KeyFacts *facts_of_key(Model *model, const char *lower) {
    KeyFacts *key = map_get(&model->keys, lower);
    if (key) return key;
    key = NEW(model->arena, KeyFacts);
    number_of_text(model, key, intern(model->context, ""));
    map_put(model->arena, &model->keys, lower, key);
    return key;
}

static void note_matcher(Model *model, const TalkerCriterion *criterion) {
    if (!criterion->key.lower) return;
    KeyFacts *key = facts_of_key(model, criterion->key.lower);
    TalkerMatcherKind kind = criterion->matcher.kind;
    key->is_numeric |= kind == MATCHER_BOUNDS || kind == MATCHER_NUMBER;
    if (kind == MATCHER_TEXT) number_of_text(model, key, criterion->matcher.text);
}

static Expr *test_bounds(Model *model, KeyFacts *key, TalkerBound low, TalkerBound high) {
    Expr *test = NULL;
    if (low.is_set)
        test = comparison(model, &key->number, low.is_inclusive ? OP_GREATER_EQUAL : OP_GREATER,
                          talker_in_order(low.value));
    if (!high.is_set) return test;
    return joined(
        model, test, EXPR_AND,
        comparison(model, &key->number, high.is_inclusive ? OP_LESS_EQUAL : OP_LESS, talker_in_order(high.value)));
}

static Expr *test_number(Model *model, KeyFacts *key, const TalkerMatcher *matcher) {
    Expr *test = comparison(model, &key->number, OP_EQUAL, talker_in_order(matcher->number));
    if (matcher->is_negated || matcher->number != 0) return test;
    return joined(model, test, EXPR_AND, comparison(model, &key->text, OP_NOT_EQUAL, 0));
}

static Expr *test_text(Model *model, KeyFacts *key, const char *text) {
    Expr *test = comparison(model, &key->text, OP_EQUAL, number_of_text(model, key, text));
    if (!key->is_numeric) return test;
    float number = talker_fact(model->context, model->script, text).number;
    return joined(model, test, EXPR_AND, comparison(model, &key->number, OP_EQUAL, talker_in_order(number)));
}

// A wildcard is decided for the texts that criteria name, and is an unknown for all others.
static Expr *test_pattern(Model *model, KeyFacts *key, TalkerMatcher matcher) {
    Expr *test = map_get(&key->patterns, matcher.text);
    if (test) return test;
    test = new_fact(model, TYPE_BOOL);
    if (matcher.kind == MATCHER_WILDCARD && key->texts.count <= model->wildcard_budget) {
        model->wildcard_budget -= key->texts.count;
        matcher.is_negated = false;
        test = joined(model, test, EXPR_AND, comparison(model, &key->text, OP_GREATER_EQUAL, key->texts.count));
        for (int i = 0; i < key->texts.count; i++)
            if (talker_matcher_holds(&matcher, (TalkerFact){.text = key->texts.items[i]}))
                test = joined(model, test, EXPR_OR, comparison(model, &key->text, OP_EQUAL, i));
    }
    map_put(model->arena, &key->patterns, matcher.text, test);
    return test;
}

static Expr *test_bits(Model *model, KeyFacts *key, int32_t mask) {
    if (!mask) return new_node(model, EXPR_LITERAL, TYPE_BOOL);
    Expr *test = map_get_number(&key->masks, (uint32_t)mask);
    if (test) return test;
    test = new_fact(model, TYPE_BOOL);
    map_put_number(model->arena, &key->masks, (uint32_t)mask, test);
    return test;
}

static Expr *test_matcher(Model *model, const TalkerCriterion *criterion) {
    const TalkerMatcher *matcher = &criterion->matcher;
    if (!criterion->key.lower || matcher->kind == MATCHER_NEVER) return new_node(model, EXPR_LITERAL, TYPE_BOOL);
    KeyFacts *key = facts_of_key(model, criterion->key.lower);
    if (matcher->kind == MATCHER_BOUNDS) return test_bounds(model, key, matcher->low, matcher->high);
    Expr *test = matcher->kind == MATCHER_NUMBER ? test_number(model, key, matcher)
                 : matcher->kind == MATCHER_TEXT ? test_text(model, key, matcher->text)
                 : matcher->kind == MATCHER_BITS ? test_bits(model, key, matcher->mask)
                                                 : test_pattern(model, key, *matcher);
    return matcher->is_negated ? negation(model, test) : test;
}

// ---- Criteria ----

static Expr *condition_of(Model *model, const TalkerCriterion *criterion);

// Whether children of both signs cancel out is an unknown.
static Expr *test_composite(Model *model, const TalkerCriterion *composite) {
    SumTest sum = lower_composite(&model->lowering, composite);
    Expr *test = new_node(model, EXPR_LITERAL, TYPE_BOOL);
    FOR_EACH(const Addend, addend, sum.addends)
        test = joined(model, test, EXPR_OR, condition_of(model, addend->criterion));
    return sum.relation == SUM_HAS_ADDEND ? test : joined(model, test, EXPR_AND, new_fact(model, TYPE_BOOL));
}

static Expr *condition_of(Model *model, const TalkerCriterion *criterion) {
    Expr *expr = map_get(&model->conditions, criterion);
    if (expr) return expr;
    Expr *test = criterion->children.count ? test_composite(model, criterion) : test_matcher(model, criterion);
    expr = new_node(model, EXPR_CRITERION, TYPE_BOOL);
    expr->criterion = NEW(model->arena, NamedCriterion);
    *expr->criterion =
        (NamedCriterion){.declared = {.name = talker_criterion_label(model->arena, criterion), .span = criterion->span},
                         .ruleset = model->ruleset,
                         .index = model->ruleset->criteria.count,
                         .condition = test};
    PUSH(model->arena, model->ruleset->criteria, expr->criterion);
    map_put(model->arena, &model->conditions, criterion, expr);
    return expr;
}

static void add_criterion(Model *model, CriterionList *list, Expr *condition, int64_t weight) {
    Criterion *criterion = NEW(model->arena, Criterion);
    *criterion = (Criterion){.condition = condition, .weight = (int32_t)weight};
    PUSH(model->arena, *list, criterion);
}

// ---- Rules ----

static void add_term(Model *model, Rule *rule, const RuleTerm *term) {
    const TalkerCriterion *criterion = term->addend.criterion;
    Expr *condition = condition_of(model, criterion);
    add_criterion(model, term->is_required ? &rule->when : &rule->prefer, condition, term->addend.weight);
    if (model->lowering.most_factor == 1 || !term->addend.weight || !criterion->key.lower ||
        criterion->key.lower == intern(model->context, "concept"))
        return;
    Expr *is_modifier = fact_in(model, &facts_of_key(model, criterion->key.lower)->is_modifier, TYPE_BOOL);
    add_criterion(model, &rule->prefer,
                  term->is_required ? is_modifier : joined(model, condition, EXPR_AND, is_modifier),
                  term->addend.weight * (MODIFIER_FACTOR - 1));
}

static Rule *add_rule(Model *model, const TalkerRule *written, const LoweredRule *lowered) {
    Rule *rule = NEW(model->arena, Rule);
    *rule = (Rule){.declared = {.name = written->name.written, .span = written->name.span},
                   .ruleset = model->ruleset,
                   .id = model->ruleset->rules.count + 1,
                   .odds = 1};
    PUSH(model->arena, model->ruleset->rules, rule);
    FOR_EACH(const RuleTerm, term, lowered->terms) add_term(model, rule, term);
    return rule;
}

// The solver cannot speak of these faults: the criterion has no name or test, or the trouble is the score.
static bool report_plain_faults(Model *model, const TalkerRule *rule, const LoweredRule *lowered) {
    bool can_score = false;
    FOR_EACH(const RuleTerm, term, lowered->terms) {
        const TalkerCriterion *criterion = term->addend.criterion;
        can_score |= term->worth > 0;
        if (!term->is_required || criterion->name.lower || criterion->key.lower || criterion->children.count) continue;
        report(model->context, CODE_NEVER_MATCHES, rule->name.span,
               "`%s` can never match: line %d is read as a required criterion with no key, which never holds",
               rule->name.written, source_line_at(term->span.source, term->span.begin));
        return true;
    }
    if (!can_score)
        report(model->context, CODE_NEVER_MATCHES, rule->name.span,
               "`%s` can never match: no criterion adds to its score, and a winner needs 0.001", rule->name.written);
    return !can_score;
}

// A collision of hashes can make the engine try a rule outside its file. So such a rule is dead only if it is without
// that test, and a copy with the test stands for it as a rival.
static void model_rule(Model *model, const TalkerRule *written) {
    if (count_script_terms(&model->lowering, written) > MAX_TERMS) return;
    LoweredRule lowered = lower_script_rule(&model->lowering, written);
    if (report_plain_faults(model, written, &lowered)) return;
    bool has_known_score = lowered.fits_scale && lowered.adds_exactly && !written->forced_weight.lower;
    bool is_rival = has_known_score && !written->matches_once;
    Rule *rule = add_rule(model, written, &lowered);
    rule->is_switched = !is_rival || lowered.filing.count;
    if (!has_known_score) rule->declared.allowed = CODE_BIT(CODE_SHADOWED);
    if (!is_rival || !lowered.filing.count) return;
    Rule *rival = add_rule(model, written, &lowered);
    rival->declared.allowed = DEAD_RULE_CODES;
    FOR_EACH(const TalkerCriterion *, test, lowered.filing)
        add_criterion(model, &rival->when, condition_of(model, *test), 0);
}

void talker_check_rules(Context *context, const TalkerScript *script, CodeSet silenced) {
    if (!(DEAD_RULE_CODES & ~silenced)) return;
    Arena *arena = context->arena;
    bool has_modifiers = script->engine == ENGINE_2013;
    Model model = {.context = context,
                   .arena = arena,
                   .script = script,
                   .lowering = lower_script(context, script, has_modifiers),
                   .ruleset = NEW(arena, Ruleset),
                   .wildcard_budget = WILDCARD_BUDGET};
    model.ruleset->declared.name = TALKER_RULESET;
    FOR_EACH(TalkerCriterion *, criterion, script->criteria) note_matcher(&model, *criterion);
    FOR_EACH(TalkerRule *, rule, script->rules)
        FOR_EACH(TalkerUse, use, (*rule)->criteria) note_matcher(&model, use->criterion);
    FOR_EACH(TalkerRule *, rule, script->rules) model_rule(&model, *rule);

    Program program = {0};
    PUSH(arena, program.rulesets, model.ruleset);
    int first = context->diagnostics.count;
    warn_about_dead_rules(context, &program, silenced, model.lowering.scale);
    for (int i = first; has_modifiers && i < context->diagnostics.count; i++) {
        Diagnostic *warning = context->diagnostics.items[i];
        if (warning->code == CODE_SHADOWED)
            warning->message = arena_format(arena, "%s, whichever facts %s is given as modifiers", warning->message,
                                            talker_engine_title(script->engine));
    }
}
