// Finds the side effects of each function, statement and expression. The code is walked twice. The first walk builds
// the call graph, along which effects then spread; the second leaves the final effects on every expression and
// statement.
#include "sema/effects/effects.h"

#include "sema/builtins.h"
#include "sema/effects/graph.h"
#include "sema/effects/spawn.h"
#include "sema/walk.h"

enum { MAX_CALL_NOTES = 8 };

// What one expression or statement does, apart from its parts and what it calls.
typedef struct {
    Effects effects;
    const char *impure_deed; // or NULL
} Action;

typedef struct {
    CallNode choice; // finding the winners
    CallNode match;  // that, and running a body
    CallNode *named_criteria;
    CriterionList criteria;
} RulesetNodes;

typedef struct {
    Context *context;
    CallNode *functions;
    RulesetNodes *rulesets;
    CallNode *events;
    Map blocks; // from a SystemBlock or a HandlerGroup to its CallNode
    EnterIndex *enter_handlers;
    CallNodeList nodes;
    bool is_final;       // the second walk
    bool checks_filters; // in criteria and tests, a call checks its parameters' filters as it runs
    CallNode *caller;    // whose code is being walked
    Impurity impurity;   // the first in that code
} Finder;

static Action builtin_action(Builtin builtin) {
    return (Action){builtin_info(builtin)->effects, builtin_info(builtin)->deed};
}

static Action pick_action(const Pick *pick) {
    Effects keeping = pick->per.count ? EFFECT_READS | EFFECT_WRITES | EFFECT_ALLOCATES : EFFECT_READS | EFFECT_WRITES;
    if (pick->mode == PICK_CYCLE) return (Action){keeping, "advances a `pick`"};
    bool has_state = pick->mode == PICK_SHUFFLE || pick->has_else;
    return (Action){has_state ? EFFECT_DRAWS | keeping : EFFECT_DRAWS, "draws for a `pick`"};
}

// A line in a line may turn out to have placeholders.
static Action record_action(const Expr *record) {
    FOR_EACH(Expr *, operand, record->operands)
        if (type_is_line(record->type) && type_is_line((*operand)->type)) return (Action){EFFECT_FAULTS, NULL};
    return (Action){0};
}

static bool has_filters(const Function *function) {
    FOR_EACH(Local *, parameter, function->parameters) {
        if ((*parameter)->filter) return true;
    }
    return false;
}

static bool is_always_in_range(const Expr *array, const Expr *index) {
    return index->kind == EXPR_LITERAL && index->scalar.bits < (uint64_t)array->type->length;
}

static Action write_action(const Expr *place, bool expires) {
    const Expr *root = root_of_place(place);
    if (root->kind == EXPR_LINK) return (Action){EFFECT_WRITES | EFFECT_ALLOCATES, "writes to a link"};
    if (root->kind != EXPR_COMPONENT && root->kind != EXPR_SINGLETON) return (Action){0};
    bool allocates = expires || root->type->record->handlers.count; // an expiry, or a `change` notice
    return (Action){allocates ? EFFECT_WRITES | EFFECT_ALLOCATES : EFFECT_WRITES,
                    root->kind == EXPR_COMPONENT ? "writes to a component" : "writes to a singleton"};
}

static Action list_action(const Expr *change) {
    Action action = write_action(change->operands.items[0], false);
    if (!action.effects) action.effects = EFFECT_CHANGES_LOCAL;
    action.effects |= builtin_info(change->builtin)->effects;
    return action;
}

// Sets `*callee` if it runs other code.
static Action expr_action(const Finder *finder, const Expr *expr, CallNode **callee) {
    switch (expr->kind) {
    case EXPR_SINGLETON:
    case EXPR_COMPONENT:
    case EXPR_LINK:
    case EXPR_HAS:
    case EXPR_ANY:
    case EXPR_HISTORY:
    case EXPR_COUNT:
    case EXPR_FIRST: return (Action){EFFECT_READS, NULL};
    case EXPR_INDEX:
        if (is_always_in_range(expr->operands.items[0], expr->operands.items[1])) break;
        return (Action){EFFECT_FAULTS, NULL};
    case EXPR_CALL:
        *callee = &finder->functions[expr->function->index];
        if (!finder->checks_filters || !has_filters(expr->function)) break;
        return (Action){EFFECT_READS | EFFECT_FAULTS, NULL};
    case EXPR_RECORD: return record_action(expr);
    case EXPR_PICK: return pick_action(expr->pick);
    case EXPR_BUILTIN: return changes_list(expr) ? list_action(expr) : builtin_action(expr->builtin);
    case EXPR_SPAWN: return (Action){EFFECTS_OF_RESHAPING, "spawns an entity"};
    case EXPR_REMOVE: return (Action){EFFECTS_OF_RESHAPING, "removes a component"};
    case EXPR_SCORE: *callee = &finder->rulesets[expr->ruleset->index].choice; break;
    case EXPR_MATCH:
        *callee = &finder->rulesets[expr->ruleset->index].match;
        return (Action){EFFECT_WRITES | EFFECT_DRAWS, "runs a `match`"};
    case EXPR_TOP: return (Action){EFFECT_WRITES | EFFECT_DRAWS, "draws for `top`"};
    case EXPR_ENABLE_RULE: return (Action){EFFECT_WRITES, "switches a rule"};
    case EXPR_ENABLE_SYSTEM: return (Action){EFFECT_WRITES, "switches a system"};
    case EXPR_SEND:
        *callee = &finder->events[expr->type->record->index];
        return (Action){EFFECTS_OF_ANYTHING, "sends an event"};
    case EXPR_POST: return (Action){EFFECT_READS | EFFECT_WRITES | EFFECT_ALLOCATES, "posts an event"};
    case EXPR_UNPOST: return (Action){EFFECT_READS | EFFECT_WRITES, "drops posts"};
    case EXPR_RESET: return (Action){EFFECT_WRITES, "resets a rule"};
    case EXPR_ROLL: return (Action){EFFECT_ROLLS, NULL};
    case EXPR_CRITERION:
        *callee = &finder->rulesets[expr->criterion->ruleset->index].named_criteria[expr->criterion->index];
        break;
    case EXPR_ERROR:
    case EXPR_LITERAL:
    case EXPR_RUN: // its operand has the effects
    case EXPR_LOCAL:
    case EXPR_FIELD:
    case EXPR_ARRAY:
    case EXPR_UNARY:
    case EXPR_CONVERT:
    case EXPR_ARITHMETIC:
    case ANY_COMPARISON:
    case ANY_CHOICE: break;
    }
    return (Action){0};
}

static Action stmt_action(const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_ASSIGN: return write_action(stmt->target, stmt->limit != NULL);
    case STMT_FOR_ENTITIES: return (Action){EFFECT_READS, NULL};
    case STMT_EXPLAIN: return builtin_action(BUILTIN_PRINT);
    case STMT_LET:
    case STMT_IF:
    case STMT_WHILE:
    case STMT_FOR_RANGE:
    case STMT_FOR_ARRAY:
    case STMT_BLOCK:
    case STMT_EVALUATE:
    case STMT_EXPECT:
    case STMT_EXPECT_PICKS:
    case ANY_JUMP: break;
    }
    return (Action){0};
}

static Effects take_action(Finder *finder, Action action, Span span) {
    if (action.impure_deed && !finder->impurity.deed)
        finder->impurity = (Impurity){.span = span, .deed = action.impure_deed};
    return action.effects;
}

// Only functions pass impurity on. Another criterion's is reported where that is written.
static Effects take_call(Finder *finder, CallNode *callee, Span span) {
    if (!finder->is_final)
        add_call(finder->context->arena, finder->caller, callee, span);
    else if (callee->impurity.deed && !finder->impurity.deed)
        finder->impurity = impurity_of_call(callee, span);
    return callee->effects & ~(callee->hidden | EFFECT_CHANGES_LOCAL);
}

// A group that only a test runs is made after the effects have spread, so it takes them at once.
static void add_member(const Finder *finder, CallNode *group, CallNode *member) {
    add_call(finder->context->arena, group, member, (Span){0});
    group->effects |= member->effects;
}

static CallNode *node_of_group(Finder *finder, const HandlerGroup *group) {
    CallNode *node = map_get(&finder->blocks, group);
    if (node) return node;
    node = NEW(finder->context->arena, CallNode);
    map_put(finder->context->arena, &finder->blocks, group, node);
    PUSH(finder->context->arena, finder->nodes, node);
    FOR_EACH(const HandlerGroup *, part, group->parts) add_member(finder, node, node_of_group(finder, *part));
    FOR_EACH(SystemBlock *, block, group->handlers) add_member(finder, node, map_get(&finder->blocks, *block));
    return node;
}

// The runtime counts the nesting of `enter` handlers, so running any can fault.
static Effects take_enter_handlers(Finder *finder, const Expr *spawn) {
    Effects effects = 0;
    HandlerGroupList groups = handlers_of_spawn(finder->enter_handlers, spawn);
    FOR_EACH(const HandlerGroup *, group, groups)
        effects |= EFFECT_FAULTS | take_call(finder, node_of_group(finder, *group), spawn->span);
    return effects;
}

static Effects walk_expr(Finder *finder, Expr *expr) {
    if (!expr || expr->is_constant) return 0;
    Effects effects = 0;
    FOR_EACH(Expr *, operand, expr->operands) effects |= walk_expr(finder, *operand);
    CallNode *callee = NULL;
    effects |= take_action(finder, expr_action(finder, expr, &callee), expr->span);
    if (callee) effects |= take_call(finder, callee, expr->span);
    if (expr->kind == EXPR_SPAWN) effects |= take_enter_handlers(finder, expr);
    expr->effects = effects;
    return effects;
}

static Effects walk_block(Finder *finder, Block block);

static Effects walk_stmt(Finder *finder, Stmt *stmt) {
    Effects effects = take_action(finder, stmt_action(stmt), stmt->span);
    effects |= walk_expr(finder, stmt->target);
    effects |= walk_expr(finder, stmt->value);
    effects |= walk_expr(finder, stmt->limit);
    FOR_EACH(Branch, branch, stmt->branches) {
        effects |= walk_expr(finder, branch->condition);
        effects |= walk_block(finder, branch->block);
    }
    stmt->effects = effects | walk_block(finder, stmt->block);
    return stmt->effects;
}

static Effects walk_block(Finder *finder, Block block) {
    Effects effects = 0;
    FOR_EACH(Stmt *, stmt, block) effects |= walk_stmt(finder, *stmt);
    return effects;
}

static void begin_code(Finder *finder, CallNode *caller, bool checks_filters) {
    finder->caller = caller;
    finder->checks_filters = checks_filters;
    finder->impurity = (Impurity){0};
}

static void note_step(Context *context, Diagnostic *diagnostic, const CallNode *node) {
    const char *name = node->function->declared.name;
    Impurity impurity = node->impurity;
    if (impurity.callee)
        add_note(context, diagnostic, impurity.span, "`%s` calls `%s` here", name,
                 impurity.callee->function->declared.name);
    else if (node->function->is_extern)
        add_note(context, diagnostic, impurity.span, "if `%s` changes nothing, declare it `extern pure fn`", name);
    else
        add_note(context, diagnostic, impurity.span, "`%s` %s here", name, impurity.deed);
}

static void report_impurity(Context *context, const char *noun, Span criterion, Impurity impurity) {
    const char *rule = arena_format(context->arena, "%s must have no side effects", noun);
    if (!impurity.callee) {
        report(context, CODE_IMPURE_CRITERION, criterion, "%s, but this one %s", rule, impurity.deed);
        return;
    }
    const CallNode *node = impurity.callee;
    const char *deed = node->function->is_extern ? "is an extern that is not `pure`" : impurity.deed;
    Diagnostic *diagnostic =
        report(context, CODE_IMPURE_CRITERION, criterion, "%s, but `%s` %s", rule, node->function->declared.name, deed);
    for (int notes = 0; node != impurity.doer && notes < MAX_CALL_NOTES; notes++, node = node->impurity.callee)
        note_step(context, diagnostic, node);
    note_step(context, diagnostic, impurity.doer);
}

static void walk_criterion(Finder *finder, CallNode *node, const char *noun, Expr *condition, Span span) {
    begin_code(finder, node, true);
    node->effects |= walk_expr(finder, condition);
    if (finder->is_final && finder->impurity.deed) report_impurity(finder->context, noun, span, finder->impurity);
}

static void walk_function(Finder *finder, Function *function) {
    CallNode *node = &finder->functions[function->index];
    begin_code(finder, node, false);
    node->effects |= walk_block(finder, function->body.block);
    if (!finder->is_final && !function->is_extern) node->impurity = finder->impurity;
    function->body.effects = node->effects;
}

static void walk_ruleset(Finder *finder, Ruleset *ruleset) {
    RulesetNodes *nodes = &finder->rulesets[ruleset->index];
    FOR_EACH(NamedCriterion *, named, ruleset->criteria) {
        Expr *condition = (*named)->condition;
        if (condition)
            walk_criterion(finder, &nodes->named_criteria[(*named)->index], "a criterion", condition, condition->span);
    }
    FOR_EACH(Criterion *, criterion, nodes->criteria)
        walk_criterion(finder, &nodes->choice, "a criterion", (*criterion)->condition, (*criterion)->span);
    FOR_EACH(Rule *, rule, ruleset->rules) {
        ExprList options = options_of(finder->context->arena, *rule);
        FOR_EACH(Expr *, option, options) walk_criterion(finder, &nodes->choice, "an option", *option, (*option)->span);
    }

    begin_code(finder, &nodes->match, false);
    FOR_EACH(Rule *, entry, ruleset->rules) {
        Rule *rule = *entry;
        rule->body.effects = walk_block(finder, rule->body.block);
        nodes->match.effects |= rule->body.effects;
        if (rule->limits.count) nodes->match.effects |= EFFECT_ALLOCATES;
    }
    ruleset->criteria_effects = nodes->choice.effects;
    ruleset->effects = nodes->match.effects;
}

static void walk_system(Finder *finder, const System *system) {
    FOR_EACH(SystemBlock *, block, system->blocks) {
        CallNode *node = map_get(&finder->blocks, *block);
        begin_code(finder, node, false);
        node->effects |= walk_block(finder, (*block)->body.block);
        (*block)->body.effects = node->effects;
    }
}

static void walk_program(Finder *finder, Program *program) {
    FOR_EACH(System *, system, program->systems) walk_system(finder, *system);
    FOR_EACH(Function *, function, program->functions) walk_function(finder, *function);
    FOR_EACH(Ruleset *, ruleset, program->rulesets) walk_ruleset(finder, *ruleset);
}

static void add_function_node(Finder *finder, const Function *function) {
    CallNode *node = &finder->functions[function->index];
    node->function = function;
    if (function->is_extern) node->effects = function->is_pure ? EFFECTS_OF_ASKING : EFFECTS_OF_ANYTHING;
    if (function->is_extern && !function->is_pure)
        node->impurity = (Impurity){.span = function->declared.span, .deed = "calls an extern that is not `pure`"};
    PUSH(finder->context->arena, finder->nodes, node);
}

static void add_ruleset_nodes(Finder *finder, const Ruleset *ruleset) {
    Arena *arena = finder->context->arena;
    RulesetNodes *nodes = &finder->rulesets[ruleset->index];
    nodes->choice = (CallNode){.effects = EFFECT_READS, .hidden = EFFECT_ROLLS};
    nodes->match = (CallNode){.effects = EFFECT_WRITES | EFFECT_DRAWS};
    nodes->named_criteria = NEW_ARRAY(arena, CallNode, ruleset->criteria.count);
    nodes->criteria = distinct_criteria(arena, ruleset);
    add_call(arena, &nodes->match, &nodes->choice, ruleset->declared.span);
    PUSH(arena, finder->nodes, &nodes->choice);
    PUSH(arena, finder->nodes, &nodes->match);
    for (int i = 0; i < ruleset->criteria.count; i++) PUSH(arena, finder->nodes, &nodes->named_criteria[i]);
}

static void add_system_nodes(Finder *finder, const System *system) {
    Arena *arena = finder->context->arena;
    FOR_EACH(SystemBlock *, block, system->blocks) {
        CallNode *node = NEW(arena, CallNode);
        map_put(arena, &finder->blocks, *block, node);
        PUSH(arena, finder->nodes, node);
        if ((*block)->event) add_call(arena, &finder->events[(*block)->event->index], node, (*block)->span);
    }
}

// Whatever can recurse counts towards the nesting limit, and so can fault.
static void mark_recursion(Finder *finder, Program *program) {
    find_cycles(finder->context->arena, finder->nodes);
    FOR_EACH(Record *, event, program->events) (*event)->is_recursive = finder->events[(*event)->index].is_recursive;
    FOR_EACH(Function *, function, program->functions) {
        CallNode *node = &finder->functions[(*function)->index];
        (*function)->is_recursive = node->is_recursive;
        if (node->is_recursive) node->effects |= EFFECT_FAULTS;
    }
    FOR_EACH(Ruleset *, ruleset, program->rulesets) {
        RulesetNodes *nodes = &finder->rulesets[(*ruleset)->index];
        (*ruleset)->is_recursive = nodes->choice.is_recursive || nodes->match.is_recursive;
        if ((*ruleset)->is_recursive) nodes->choice.effects |= EFFECT_FAULTS;
    }
}

void find_effects(Context *context, Program *program) {
    Finder finder = {
        .context = context,
        .functions = NEW_ARRAY(context->arena, CallNode, program->functions.count),
        .rulesets = NEW_ARRAY(context->arena, RulesetNodes, program->rulesets.count),
        .events = NEW_ARRAY(context->arena, CallNode, program->events.count),
        .enter_handlers = index_enter_handlers(context->arena, program),
    };
    for (int i = 0; i < program->events.count; i++) PUSH(context->arena, finder.nodes, &finder.events[i]);
    FOR_EACH(System *, system, program->systems) add_system_nodes(&finder, *system);
    FOR_EACH(Function *, function, program->functions) add_function_node(&finder, *function);
    FOR_EACH(Ruleset *, ruleset, program->rulesets) add_ruleset_nodes(&finder, *ruleset);
    walk_program(&finder, program);

    mark_recursion(&finder, program);
    spread_effects(context->arena, finder.nodes);
    spread_impurity(context->arena, finder.nodes);
    FOR_EACH(Record *, event, program->events) (*event)->effects = finder.events[(*event)->index].effects;

    finder.is_final = true;
    walk_program(&finder, program);
    FOR_EACH(Test *, test, program->tests) {
        begin_code(&finder, NULL, true);
        (*test)->body.effects = walk_block(&finder, (*test)->body.block);
    }
}
