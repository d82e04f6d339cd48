// `endless-wait`. A test in a `while` gets it when the loop makes a change that the test looks for, that change is held
// back, and nothing else that the loop does can change the test. An `add` or a `remove` is held back until the queue is
// drained, and a `spawn` while a `for ... has` loop is running.
#include "analysis/lint/parts.h"
#include "analysis/lint/reach.h"
#include "sema/builtins.h"
#include "sema/walk.h"

enum { MOST_STEPS = 4 * 1000 * 1000 }; // for the whole program; the loops that are left get no warning

// The ways in which a number of entities would have to move for a test to end its loop.
enum { RISES = 1 << 0, FALLS = 1 << 1, MOVES = RISES | FALLS };

typedef LIST(const Expr *) Exprs;

typedef struct {
    const Linter *linter;
    EnterIndex *enter_handlers;
    Map hiders; // from a Body to a `for ... has` that can be running when it does
    int64_t steps_left;
} Search;

// What the rounds of one loop do.
typedef struct {
    Search *search;
    Reach reach;
    const Stmt *hider; // or NULL
    Exprs spawns;
    Map queued;  // from a component to an `add` or `remove` of it
    Map written; // the variables, components and singletons that are assigned, or whose lists are changed
    bool destroys, calls_host;
} Rounds;

// What one test looks at.
typedef struct {
    const Rounds *rounds;
    Reach reach;
    const Expr *counted; // a `count` that ends the loop only by moving in one way,
    unsigned way;        // which is this
    bool may_change;
    const Expr *unseen; // a change that it looks for, and is held back
} Watch;

static Reach new_reach(const Search *search, void *user, void (*on_stmt)(void *, const Stmt *),
                       void (*on_expr)(void *, const Expr *)) {
    return (Reach){.arena = search->linter->arena,
                   .enter_handlers = search->enter_handlers,
                   .user = user,
                   .on_stmt = on_stmt,
                   .on_expr = on_expr};
}

static bool finish_reach(Search *search, Reach *reach) {
    bool is_whole = reach_bodies(reach, search->steps_left);
    search->steps_left -= reach->steps;
    return is_whole;
}

// ---- Which bodies can run inside a `for ... has` ----

typedef struct {
    Search *search;
    Reach reach;
    const Stmt *loop;
} Hiding;

static void note_hidden(void *user, const Stmt *stmt) {
    (void)stmt;
    Hiding *hiding = user;
    if (hiding->reach.body) map_put(hiding->reach.arena, &hiding->search->hiders, hiding->reach.body, hiding->loop);
}

static void follow_entity_loop(void *user, const Stmt *stmt) {
    Hiding *hiding = user;
    if (stmt->kind != STMT_FOR_ENTITIES) return;
    hiding->loop = stmt;
    reach_block(&hiding->reach, stmt->block);
    reach_bodies(&hiding->reach, INT64_MAX);
}

static void find_hiders(Search *search) {
    Hiding hiding = {.search = search};
    hiding.reach = new_reach(search, &hiding, note_hidden, NULL);
    FOR_EACH(Runnable, runnable, search->linter->runnables)
        visit_block(&(Visitor){.user = &hiding, .on_stmt = follow_entity_loop}, runnable->body->block);
}

// ---- What a loop does ----

static void note_place(Rounds *rounds, const Expr *place) {
    const Expr *root = root_of_place(place);
    map_add(rounds->reach.arena, &rounds->written, root->kind == EXPR_LOCAL ? (const void *)root->local : root->type);
}

static void note_write(void *user, const Stmt *stmt) {
    Rounds *rounds = user;
    rounds->calls_host |= (stmt->effects & EFFECT_CALLS_HOST) != 0;
    if (stmt->kind == STMT_ASSIGN) note_place(rounds, stmt->target);
}

static void note_change(void *user, const Expr *expr) {
    Rounds *rounds = user;
    Arena *arena = rounds->reach.arena;
    rounds->calls_host |= (expr->effects & EFFECT_CALLS_HOST) != 0;
    if (expr->kind == EXPR_SPAWN) PUSH(arena, rounds->spawns, expr);
    if (expr->kind == EXPR_REMOVE) map_put(arena, &rounds->queued, expr->component, expr);
    if (expr->kind != EXPR_BUILTIN) return;
    if (changes_list(expr)) note_place(rounds, expr->operands.items[0]);
    if (expr->builtin == BUILTIN_ADD) map_put(arena, &rounds->queued, expr->operands.items[1]->type->record, expr);
    rounds->destroys |= expr->builtin == BUILTIN_DESTROY;
}

static bool leaves_loop(Block block) {
    return block.count && stmt_jumps(LAST(block)) && LAST(block)->kind != STMT_CONTINUE;
}

// What a block does just before it leaves the loop is not what the loop waits for.
static void reach_rounds(Rounds *rounds, Block block) {
    if (leaves_loop(block)) return;
    FOR_EACH(Stmt *, item, block) {
        const Stmt *stmt = *item;
        if (stmt->kind != STMT_IF && stmt->kind != STMT_BLOCK) {
            reach_block(&rounds->reach, (Block){item, 1, 1});
            continue;
        }
        FOR_EACH(Branch, branch, stmt->branches) {
            reach_expr(&rounds->reach, branch->condition);
            reach_rounds(rounds, branch->block);
        }
        reach_rounds(rounds, stmt->block);
    }
}

// ---- What a test looks at ----

static void watch_component(Watch *watch, const Record *component) {
    if (!watch->unseen) watch->unseen = map_get(&watch->rounds->queued, component);
}

static void watch_filter(Watch *watch, const Filter *filter) {
    FOR_EACH(const Term, term, filter->terms)
        FOR_EACH(Record *, component, term->components) watch_component(watch, *component);
}

static void watch_entities(Watch *watch, const Filter *filter, unsigned way) {
    const Rounds *rounds = watch->rounds;
    watch_filter(watch, filter);
    if (way & FALLS) watch->may_change |= rounds->destroys || rounds->calls_host;
    if (!(way & RISES)) return;
    watch->may_change |= rounds->calls_host && !rounds->hider;
    watch->reach.steps += rounds->spawns.count;
    FOR_EACH(const Expr *, spawn, rounds->spawns) {
        if (!spawn_would_pass(rounds->search->enter_handlers, *spawn, filter)) continue;
        watch->may_change |= !rounds->hider;
        watch->unseen = *spawn;
        return;
    }
}

static void watch_stmt(void *user, const Stmt *stmt) {
    if (stmt->kind == STMT_FOR_ENTITIES) watch_entities(user, stmt->filter, MOVES);
}

static void watch_expr(void *user, const Expr *expr) {
    Watch *watch = user;
    const Rounds *rounds = watch->rounds;
    bool may_die = rounds->destroys || rounds->calls_host;
    switch (expr->kind) {
    case EXPR_COUNT:
    case EXPR_FIRST: watch_entities(watch, expr->search.filter, expr == watch->counted ? watch->way : MOVES); break;
    case EXPR_HAS:
        watch_filter(watch, expr->search.filter);
        watch->may_change |= may_die;
        break;
    case EXPR_COMPONENT:
    case EXPR_SINGLETON:
        watch_component(watch, expr->type->record);
        watch->may_change |= rounds->calls_host || map_get(&rounds->written, expr->type);
        break;
    case EXPR_LOCAL: watch->may_change |= !watch->reach.body && map_get(&rounds->written, expr->local); break;
    case EXPR_BUILTIN: watch->may_change |= (expr->builtin == BUILTIN_ALIVE && may_die) || expr->relation; break;
    case EXPR_LINK:
    case EXPR_HISTORY:
    case EXPR_ANY:
    case EXPR_TOP:
    case EXPR_RUN:
    case EXPR_SCORE: watch->may_change = true; break;
    case EXPR_ERROR:
    case EXPR_LITERAL:
    case EXPR_PICK:
    case EXPR_CALL:
    case EXPR_MATCH:
    case EXPR_SEND:
    case EXPR_CRITERION:
    case EXPR_ROLL:
    case ANY_OPERATION:
    case ANY_COMPARISON:
    case ANY_CHOICE:
    case ANY_COMMAND: break;
    }
}

// For a comparison of a `count`, which ends the loop by coming to have the truth `ending`.
static void find_way(Watch *watch, const Expr *test, bool ending) {
    if (test->kind != EXPR_COMPARE) return;
    int side = test->operands.items[0]->kind == EXPR_COUNT ? 0 : 1;
    const Expr *other = test->operands.items[1 - side];
    watch->counted = test->operands.items[side];
    watch->way = MOVES;
    if (test->op == OP_EQUAL || test->op == OP_NOT_EQUAL) {
        if (other->is_constant && !other->scalar.bits) watch->way = (test->op == OP_EQUAL) == ending ? FALLS : RISES;
        return;
    }
    bool is_true_when_high = (test->op == OP_GREATER || test->op == OP_GREATER_EQUAL) == (side == 0);
    watch->way = is_true_when_high == ending ? RISES : FALLS;
}

static void report_wait(const Rounds *rounds, const Expr *test, const Expr *unseen) {
    Context *context = rounds->search->linter->context;
    if (unseen->kind == EXPR_SPAWN) {
        Diagnostic *warning = report(context, CODE_ENDLESS_WAIT, test->span,
                                     "this never changes while the loop runs: what is spawned inside `for ... has` is "
                                     "not seen until that ends; count in a variable instead");
        add_note(context, warning, unseen->span, "the loop spawns here");
        add_note(context, warning, rounds->hider->filter->span, "this is the loop that hides it");
        return;
    }
    const char *word = unseen->kind == EXPR_REMOVE ? "remove" : "add";
    Diagnostic *warning = report(context, CODE_ENDLESS_WAIT, test->span,
                                 "this never changes while the loop runs: `%s` waits in the queue until after it; use "
                                 "`for ... has`, or test a field or a variable instead",
                                 word);
    add_note(context, warning, unseen->span, "this `%s` is queued", word);
}

// The test ends the loop by coming to have the truth `ending`.
static void check_test(const Rounds *rounds, const Expr *test, bool ending) {
    if (test->kind == EXPR_AND || test->kind == EXPR_OR || (test->kind == EXPR_UNARY && test->op == OP_NOT)) {
        FOR_EACH(Expr *, operand, test->operands) check_test(rounds, *operand, ending != (test->kind == EXPR_UNARY));
        return;
    }
    if (test->effects & ~(Effects)(EFFECT_READS | EFFECT_FAULTS)) return;
    Watch watch = {.rounds = rounds};
    watch.reach = new_reach(rounds->search, &watch, watch_stmt, watch_expr);
    find_way(&watch, test, ending);
    reach_expr(&watch.reach, test);
    if (finish_reach(rounds->search, &watch.reach) && watch.unseen && !watch.may_change)
        report_wait(rounds, test, watch.unseen);
}

// A variable that is declared in the loop may have a new value in each round.
static void note_declared(void *user, const Stmt *stmt) {
    Rounds *rounds = user;
    if (stmt->local) map_put(rounds->reach.arena, &rounds->written, stmt->local, stmt);
}

static void check_while(Search *search, const Stmt *loop, const Stmt *hider) {
    if (!(loop->effects & EFFECT_RESHAPES) || search->steps_left <= 0) return;
    Rounds rounds = {.search = search, .hider = hider};
    rounds.reach = new_reach(search, &rounds, note_write, note_change);
    reach_expr(&rounds.reach, loop->value);
    reach_rounds(&rounds, loop->block);
    if (!finish_reach(search, &rounds.reach)) return;
    visit_block(&(Visitor){.user = &rounds, .on_stmt = note_declared}, loop->block);

    check_test(&rounds, loop->value, false);
    if (!loop->value->is_constant) return;
    // `while true` has its tests inside.
    FOR_EACH(Stmt *, stmt, loop->block) {
        if ((*stmt)->branches.count != 1) continue;
        const Branch *branch = (*stmt)->branches.items;
        if (leaves_loop(branch->block) != leaves_loop((*stmt)->block))
            check_test(&rounds, branch->condition, leaves_loop(branch->block));
    }
}

// Each statement of a test drains the queue, except inside `for ... has`.
static void search_block(Search *search, Block block, const Stmt *hider, bool is_test) {
    FOR_EACH(Stmt *, item, block) {
        const Stmt *stmt = *item;
        if (stmt->kind == STMT_WHILE && (hider || !is_test)) check_while(search, stmt, hider);
        FOR_EACH(Branch, branch, stmt->branches) search_block(search, branch->block, hider, is_test);
        search_block(search, stmt->block, stmt->kind == STMT_FOR_ENTITIES ? stmt : hider, is_test);
    }
}

void find_endless_waits(const Linter *linter) {
    Search search = {.linter = linter,
                     .enter_handlers = index_enter_handlers(linter->arena, linter->program),
                     .steps_left = MOST_STEPS};
    find_hiders(&search);
    FOR_EACH(Runnable, runnable, linter->runnables)
        if (!(runnable->excused & CODE_BIT(CODE_ENDLESS_WAIT)))
            search_block(&search, runnable->body->block, map_get(&search.hiders, runnable->body), runnable->is_test);
}
