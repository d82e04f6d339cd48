// Checks the options of rules, and the `@rank` that says which of them decide.
#include <math.h>
#include <string.h>
#include <tenet/ledgers.h>

#include "base/limits.h"
#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/observer/observer.h"
#include "sema/walk.h"

// ---- `@rank` ----

static char resolve_key(Checker *checker, Name name) {
    static const struct {
        const char *word, *doc;
    } keys[] = {{"score", "The higher score."},
                {"priority", "The higher `priority`."},
                {"utility", "The higher `utility`."},
                {"fresh", "A rule that has never run, or else the one that ran longest ago."}};
    Nearest nearest = {.wanted = name.text};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(keys[i].word, name.text) == 0) {
            observe_name(checker, name, (Referent){.word = keys[i].word, .doc = keys[i].doc});
            return keys[i].word[0];
        }
        suggest_word(checker, &nearest, keys[i].word, keys[i].doc);
    }
    if (report_unknown(checker, name, nearest.best, "`@rank` has no key `%s`", name.text) && !nearest.best)
        advise(checker, "the keys are `score`, `priority`, `utility` and `fresh`");
    return 0;
}

const char *read_ranking(Checker *checker, ExprNodeList arguments) {
    char *ranking = NEW_ARRAY(checker->arena, char, arguments.count + 1);
    FOR_EACH(ExprNode *, argument, arguments) {
        if ((*argument)->kind != NODE_NAME) return NULL;
        char key = resolve_key(checker, (*argument)->name);
        if (!key) return "spuf"; // so that no option is an error too
        if (strchr(ranking, key))
            report(checker->context, CODE_DUPLICATE_NAME, (*argument)->span, "`%s` is listed twice",
                   (*argument)->name.text);
        else
            ranking[strlen(ranking)] = key;
    }
    return arguments.count ? ranking : NULL;
}

static void require_key(Checker *checker, const Rule *rule, const ExprNode *option, const char *word) {
    if (!option || strchr(rule->ruleset->ranking, word[0])) return;
    reject(checker, option->span, "the `@rank` of `%s` ignores `%s`; list it there, or take this option out",
           rule->ruleset->declared.name, word);
}

void settle_ranking(Checker *checker, Ruleset *ruleset) {
    bool has_priority = false;
    bool has_utility = false;
    FOR_EACH(Rule *, each, ruleset->rules) {
        const Rule *rule = *each;
        has_priority |= rule->priority != 0;
        has_utility |= rule->utility != NULL;
        ruleset->is_contested |=
            rule->computed_odds || has_computed_cooldown(rule) || (rule->title && !rule->title->is_constant);
    }
    char *deciding = NEW_ARRAY(checker->arena, char, strlen(ruleset->ranking) + 1);
    for (const char *key = ruleset->ranking; *key; key++)
        if ((*key != TN_BY_PRIORITY || has_priority) && (*key != TN_BY_UTILITY || has_utility))
            deciding[strlen(deciding)] = *key;
    ruleset->ranking = deciding;
    ruleset->is_contested |= strcmp(deciding, "s") != 0 && strcmp(deciding, "sp") != 0;
}

// ---- Options that may be computed ----

// They are pure, as criteria are.
static Expr *check_option(Checker *checker, const ExprNode *node, const Type *type, bool converts) {
    Scope scope = open_scope(checker);
    checker->owner.in_criterion = true;
    Expr *value = converts ? check_as(checker, node, type) : check_value(checker, node, type);
    checker->owner.in_criterion = false;
    close_scope(checker, scope);
    return value;
}

static void check_odds(Checker *checker, Rule *rule, const ExprNode *node) {
    Expr *odds = check_option(checker, node, basic_type(TYPE_I64), false);
    if (odds->is_constant || !type_is_integer(odds->type))
        rule->odds = constant_as_i32(checker, odds, node, "`odds`", 1, 1);
    else
        rule->computed_odds = odds;
}

Expr *plain_title(Checker *checker, Rule *rule) {
    const ExprNode *node = map_get(&checker->titles, rule);
    if (!node || node->kind != NODE_STRING || placeholder_roots(checker, node).count) return NULL;
    if (!rule->title) {
        Owner outer = checker->owner;
        const Symbol *resolving = checker->resolving;
        checker->owner =
            (Owner){.kind = OWNER_RULE, .declared = &rule->declared, .ruleset = rule->ruleset, .rule = rule};
        checker->resolving = NULL;
        rule->title = check_line(checker, node);
        checker->owner = outer;
        checker->resolving = resolving;
    }
    return rule->title->is_constant ? rule->title : NULL;
}

// ---- Limits ----

bool check_part(Checker *checker, const PerNode *per, const Name *name, const Type *type) {
    if (type->kind == TYPE_ERROR) return false;
    for (const Name *earlier = per->names.items; earlier != name; earlier++) {
        if (earlier->text != name->text) continue;
        report(checker->context, CODE_DUPLICATE_NAME, name->span, "`%s` is listed twice", name->text);
        return false;
    }
    if (name - per->names.items >= TN_MOST_PARTS) {
        if (name - per->names.items == TN_MOST_PARTS)
            report(checker->context, CODE_LIMIT, name->span, "a `per` may have at most %d names", TN_MOST_PARTS);
        return false;
    }
    if (type_suits_per(type)) return true;
    reject(checker, name->span, "`per` needs an entity, an enum, a string, a `bool` or an integer, but `%s` is `%s`",
           name->text, type->name);
    return false;
}

static Local *resolve_part(Checker *checker, Name name) {
    observe_wanted(checker, name, (Wanted){.kind = WANTED_PER});
    const Binding *binding = find_binding(checker, name.text);
    if (!binding) {
        Nearest nearest = {.wanted = name.text};
        suggest_bindings(checker, &nearest);
        report_unknown(checker, name, nearest.best, "`%s` has no parameter `%s`", checker->owner.ruleset->declared.name,
                       name.text);
        return NULL;
    }
    observe_name(checker, name, (Referent){.binding = binding});
    if (binding->kind != BINDING_LOCAL) {
        reject(checker, name.span, "`per` needs a parameter, or the rule's holder");
        return NULL;
    }
    binding->local->is_used = true;
    return binding->local;
}

static void check_cooldown(Checker *checker, Limit *limit, const ExprNode *node) {
    Expr *seconds = check_option(checker, node, basic_type(TYPE_F64), true);
    if (is_error(seconds)) return;
    if (!seconds->is_constant)
        limit->computed = seconds;
    else if (isfinite(seconds->scalar.real) && seconds->scalar.real >= 0)
        limit->seconds = seconds->scalar.real;
    else
        reject(checker, node->span, "a cooldown must be a finite number of seconds, and not negative");
}

// The order of a `per`'s names is no difference.
static bool is_same_limit(const LimitNode *a, const LimitNode *b) {
    int shared = 0;
    FOR_EACH(const Name, left, a->per.names)
        FOR_EACH(const Name, right, b->per.names) shared += left->text == right->text;
    return !a->seconds == !b->seconds && shared == a->per.names.count && shared == b->per.names.count;
}

static void check_limit(Checker *checker, Rule *rule, const LimitNode *first, const LimitNode *node) {
    Limit limit = {.is_once = !node->seconds};
    if (node->seconds) check_cooldown(checker, &limit, node->seconds);
    FOR_EACH(const Name, name, node->per.names) {
        Local *part = resolve_part(checker, *name);
        if (part && check_part(checker, &node->per, name, part->type)) PUSH(checker->arena, limit.per, part);
    }
    if (node - first == MAX_LIMITS_OF_A_RULE)
        report(checker->context, CODE_LIMIT, node->keyword, "a rule may have at most %d `once` and `cooldown` options",
               MAX_LIMITS_OF_A_RULE);
    if (node - first >= MAX_LIMITS_OF_A_RULE) return;
    while (first != node && !is_same_limit(first, node)) first++;
    if (first != node)
        report(checker->context, CODE_DUPLICATE_NAME, node->keyword, "this rule already has `%s` with %s `per`",
               limit.is_once ? "once" : "cooldown", node->per.names.count ? "this" : "no");
    PUSH(checker->arena, rule->limits, limit);
}

void check_rule_options(Checker *checker, Rule *rule, const RuleOptionsNode *node) {
    if (node->holder.text) {
        rule->holder = new_local(checker, LOCAL_LET, node->holder, basic_type(TYPE_ENTITY));
        rule->holder->filter = check_filter(checker, &node->holder_filter->terms, node->holder_filter->span);
        bring_into_scope(checker, rule->holder);
    }
    rule->priority = check_i32_constant(checker, node->priority, "a priority", INT32_MIN, 0);
    require_key(checker, rule, node->priority, "priority");
    require_key(checker, rule, node->utility, "utility");
    if (node->odds) check_odds(checker, rule, node->odds);
    if (node->utility) rule->utility = check_option(checker, node->utility, basic_type(TYPE_F32), true);
    plain_title(checker, rule);
    if (node->title && !rule->title) rule->title = check_option(checker, node->title, line_type(checker), true);
    FOR_EACH(const LimitNode, limit, node->limits) check_limit(checker, rule, node->limits.items, limit);
}
