// Checks rulesets: their named criteria, groups and rules.
#include "base/limits.h"
#include "sema/checker.h"
#include "sema/observer/observer.h"
#include "sema/ordering.h"
#include "sema/sharing.h"
#include "sema/walk.h"

typedef struct {
    Checker *checker;
    const Symbol *symbol;
    Ruleset *ruleset;
    LIST(const RuleItemNode *) criterion_nodes; // as Ruleset.criteria
    CriterionList group_criteria;               // of the groups around the item that is being checked
    int group_roll_count;
    int rules_checked;
} RulesetChecker;

static void declare_criterion(Checker *checker, Ruleset *ruleset, const RuleItemNode *node, CodeSet allowed) {
    NamedCriterion *criterion = NEW(checker->arena, NamedCriterion);
    *criterion = (NamedCriterion){
        .declared = read_attributes(checker, node->name, &node->preamble, TAKES_ALLOW | TAKES_WAS, allowed).declared,
        .ruleset = ruleset,
        .index = ruleset->criteria.count};
    PUSH(checker->arena, ruleset->criteria, criterion);
}

static void declare_rule(Checker *checker, Symbol *symbol, const RuleItemNode *node, CodeSet allowed) {
    Ruleset *ruleset = symbol->ruleset;
    Rule *rule = NEW(checker->arena, Rule);
    *rule = (Rule){.declared =
                       read_attributes(checker, node->name, &node->preamble, TAKES_ALLOW | TAKES_WAS, allowed).declared,
                   .ruleset = ruleset,
                   .id = ruleset->rules.count + 1,
                   .odds = 1};
    PUSH(checker->arena, ruleset->rules, rule);
    if (node->options && node->options->title) map_put(checker->arena, &checker->titles, rule, node->options->title);
    if (checker->rule_count++ == MAX_RULES)
        report(checker->context, CODE_LIMIT, node->name.span, "a program may have at most %d rules", MAX_RULES);
    observe_name(checker, node->name, (Referent){.rule = rule});
    const Rule *first = map_get(&symbol->rules, node->name.text);
    if (first)
        report_duplicate(checker, node->name, first->declared.span);
    else
        map_put(checker->arena, &symbol->rules, node->name.text, rule);
}

static void declare_items(Checker *checker, Symbol *symbol, RuleItemList items, CodeSet allowed) {
    FOR_EACH(RuleItemNode *, item, items) {
        const RuleItemNode *node = *item;
        switch (node->kind) {
        case NODE_CRITERION: declare_criterion(checker, symbol->ruleset, node, allowed); break;
        case NODE_RULE: declare_rule(checker, symbol, node, allowed); break;
        case NODE_GROUP:
            declare_items(checker, symbol, node->items,
                          read_attributes(checker, node->name, &node->preamble, TAKES_ALLOW, allowed).declared.allowed);
            break;
        }
    }
}

void declare_rules(Checker *checker, Symbol *symbol) {
    declare_items(checker, symbol, symbol->node->items, symbol->declared->allowed);
}

// A named criterion belongs to the whole ruleset, even if it is written inside a group.
static void bind_criteria(RulesetChecker *set, RuleItemList items) {
    FOR_EACH(RuleItemNode *, item, items) {
        const RuleItemNode *node = *item;
        if (node->kind == NODE_GROUP) bind_criteria(set, node->items);
        if (node->kind != NODE_CRITERION) continue;
        NamedCriterion *criterion = set->ruleset->criteria.items[set->criterion_nodes.count];
        bind_name(set->checker, (Binding){.kind = BINDING_CRITERION, .name = node->name, .criterion = criterion});
        PUSH(set->checker->arena, set->criterion_nodes, node);
    }
}

static Expr *check_criterion_condition(Checker *checker, const ExprNode *node) {
    checker->owner.in_criterion = true;
    Expr *condition = check_condition(checker, node);
    checker->owner.in_criterion = false;
    return condition;
}

static int32_t check_weight(Checker *checker, const CriterionNode *node, const Expr *condition) {
    int32_t unstated = condition->kind == EXPR_CRITERION ? condition->criterion->weight : 1;
    return check_i32_constant(checker, node->weight, "a weight", INT32_MIN, unstated);
}

static void break_cycle(Checker *checker, const NamedCriterion *user, Expr *use) {
    const Declared *used = &use->criterion->declared;
    Diagnostic *error =
        report(checker->context, CODE_TYPE, use->span, "the criterion `%s` is defined in terms of itself", used->name);
    if (use->criterion != user)
        add_note(checker->context, error, used->span, "`%s` needs `%s`, which needs `%s`", used->name,
                 user->declared.name, used->name);
    *use = *error_expr(checker, use->span);
}

static void place_answers(Arena *arena, Ruleset *ruleset, const IntList *needs, IntList order) {
    const bool *is_remembered = choose_remembered(arena, needs, order.count);
    FOR_EACH(int, index, order) {
        NamedCriterion *criterion = ruleset->criteria.items[*index];
        criterion->is_remembered = is_remembered[*index];
        if (criterion->is_remembered) criterion->answer_place = ruleset->remembered_count++;
        FOR_EACH(int, need, needs[*index])
            criterion->asks_remembered |= is_remembered[*need] || ruleset->criteria.items[*need]->asks_remembered;
    }
}

static void check_named_criteria(RulesetChecker *set) {
    Checker *checker = set->checker;
    int count = set->criterion_nodes.count;
    if (count == 0) return;
    ExprList *uses = NEW_ARRAY(checker->arena, ExprList, count);
    IntList *needs = NEW_ARRAY(checker->arena, IntList, count);
    for (int i = 0; i < count; i++) {
        NamedCriterion *criterion = set->ruleset->criteria.items[i];
        checker->owner = (Owner){.kind = OWNER_CRITERION, .declared = &criterion->declared, .ruleset = set->ruleset};
        Scope scope = open_scope(checker);
        criterion->condition = check_criterion_condition(checker, set->criterion_nodes.items[i]->when.items->condition);
        close_scope(checker, scope);
        uses[i] = checker->owner.criteria_used;
        FOR_EACH(Expr *, use, uses[i]) PUSH(checker->arena, needs[i], (*use)->criterion->index);
    }

    IntList order = order_by_needs(checker->arena, needs, count);
    bool *is_done = NEW_ARRAY(checker->arena, bool, count);
    FOR_EACH(int, index, order) {
        NamedCriterion *criterion = set->ruleset->criteria.items[*index];
        FOR_EACH(Expr *, use, uses[*index])
            if (!is_done[(*use)->criterion->index]) break_cycle(checker, criterion, *use);
        checker->owner.declared = &criterion->declared;
        criterion->weight = check_weight(checker, set->criterion_nodes.items[*index]->when.items, criterion->condition);
        is_done[*index] = true;
    }
    set->ruleset->criteria_order = order;
    place_answers(checker->arena, set->ruleset, needs, order);
}

// Criteria are tested in any order, so a name that one binds can serve others only if it needs no state of its own.
static bool binds_only_named_entities(const Checker *checker, Scope scope) {
    for (int i = scope.binding_count; i < checker->bindings.count; i++) {
        const Local *entity = checker->bindings.items[i]->local;
        const Binding *named = find_binding(checker, entity->declared.name);
        if (!named || named->kind != BINDING_LOCAL || named->local != entity) return false;
    }
    return true;
}

// The names that required criteria bind stay until the caller closes its scope.
static void check_criteria(Checker *checker, CriterionNodeList nodes, bool are_required, CriterionList *list) {
    FOR_EACH(CriterionNode, node, nodes) {
        Scope scope = open_scope(checker);
        Criterion *criterion = NEW(checker->arena, Criterion);
        criterion->span = node->span;
        criterion->condition = check_criterion_condition(checker, node->condition);
        if (!are_required || !binds_only_named_entities(checker, scope)) close_scope(checker, scope);
        criterion->weight = check_weight(checker, node, criterion->condition);
        PUSH(checker->arena, *list, criterion);
    }
}

static void check_score_range(Checker *checker, const Rule *rule) {
    Scores scores = scores_of(rule);
    if (scores.least < INT32_MIN || scores.most > INT32_MAX)
        report(checker->context, CODE_LIMIT, rule->declared.span, "`%s` can score %lld, and a score must fit `i32`",
               rule->declared.name, (long long)(scores.most > INT32_MAX ? scores.most : scores.least));
}

// Whether there is a point in evaluating it and dropping its value.
static bool is_action(const Expr *expr) {
    if (expr->kind == EXPR_FALLBACK || expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_PICK)
        FOR_EACH(Expr *, operand, expr->operands)
            if (is_action(*operand)) return true;
    return !type_has_values(expr->type) || expr->kind == EXPR_CALL || expr->kind == EXPR_MATCH ||
           expr->kind == EXPR_RUN || expr->kind == EXPR_SPAWN || expr->kind == EXPR_SEND;
}

// `=> value;`
static Body check_short_body(Checker *checker, const ExprNode *node) {
    const Type *result = checker->owner.result;
    bool has_result = result->kind != TYPE_VOID && result->kind != TYPE_ERROR;
    Stmt *stmt = new_stmt(checker, has_result ? STMT_RETURN : STMT_EVALUATE, node->span);
    stmt->value = has_result ? check_as(checker, node, result)
                             : check_expr(checker, node, result->kind == TYPE_ERROR ? result : NULL);
    if (result->kind == TYPE_VOID && !is_action(stmt->value)) {
        const char *type = stmt->value->type->name;
        stmt->value = reject(checker, node->span, "`%s` has no result type, so this value would be lost",
                             checker->owner.ruleset->declared.name);
        advise(checker, "to give it one, write `-> %s` after its parameters", type);
    }
    Body body = {.span = node->span};
    PUSH(checker->arena, body.block, stmt);
    return body;
}

static void check_rule(RulesetChecker *set, const RuleItemNode *node) {
    Checker *checker = set->checker;
    Rule *rule = set->ruleset->rules.items[set->rules_checked++];
    checker->owner = (Owner){.kind = OWNER_RULE,
                             .declared = &rule->declared,
                             .result = set->ruleset->result,
                             .ruleset = set->ruleset,
                             .rule = rule};
    Scope scope = open_scope(checker);
    if (node->options) check_rule_options(checker, rule, node->options);

    rule->when.capacity = set->group_criteria.count + node->when.count;
    rule->when.items = NEW_ARRAY(checker->arena, Criterion *, rule->when.capacity);
    FOR_EACH(Criterion *, shared, set->group_criteria) PUSH(checker->arena, rule->when, *shared);
    check_criteria(checker, node->when, true, &rule->when);
    check_criteria(checker, node->prefer, false, &rule->prefer);
    check_score_range(checker, rule);

    if (node->block) rule->body = check_body(checker, node->block, set->symbol->node->is_broken);
    if (node->result) rule->body = check_short_body(checker, node->result);
    close_scope(checker, scope);
}

static void check_items(RulesetChecker *set, RuleItemList items);

static void check_group(RulesetChecker *set, const RuleItemNode *node) {
    Checker *checker = set->checker;
    int outer_count = set->group_criteria.count;
    Scope scope = open_scope(checker);
    checker->owner = (Owner){.kind = OWNER_GROUPS,
                             .declared = &set->ruleset->declared,
                             .ruleset = set->ruleset,
                             .roll_count = set->group_roll_count};
    check_criteria(checker, node->when, true, &set->group_criteria);
    set->group_roll_count = checker->owner.roll_count;
    check_items(set, node->items);
    close_scope(checker, scope);
    set->group_criteria.count = outer_count;
}

static void check_items(RulesetChecker *set, RuleItemList items) {
    FOR_EACH(RuleItemNode *, item, items) {
        if ((*item)->kind == NODE_GROUP) check_group(set, *item);
        if ((*item)->kind == NODE_RULE) check_rule(set, *item);
    }
}

void check_ruleset(Checker *checker, const Symbol *symbol) {
    RulesetChecker set = {.checker = checker, .symbol = symbol, .ruleset = symbol->ruleset};
    Scope scope = open_scope(checker);
    FOR_EACH(Local *, fact, set.ruleset->facts) bring_into_scope(checker, *fact);
    bind_criteria(&set, symbol->node->items);
    check_named_criteria(&set);
    check_items(&set, symbol->node->items);
    settle_ranking(checker, set.ruleset);
    close_scope(checker, scope);
}
