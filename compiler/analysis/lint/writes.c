// `lost-write`: a liveness analysis of the `var`s that hold copies, run backwards through each body.
//
// A variable is cut into *parts*: one for each field or constant index that an assignment starts with, and one for all
// other assignments. A part is *live* where something may yet read what was written to it.
#include "analysis/lint/parts.h"
#include "sema/builtins.h"
#include "sema/walk.h"
#include "syntax/one_line.h"

enum { WHOLE = -1, LENGTH = INT32_MAX, WORD_BITS = 64 };

typedef struct {
    const Expr *original; // the place that it is a copy of, or NULL
    Map parts;            // from a step to its number, counting from 1; the whole is 0
    int first, count;     // its bits in a Live
} Copy;

typedef uint64_t *Live;

typedef struct {
    const Linter *linter;
    Map copies; // by Local
    LIST(Copy *) all;
    int words;
    LIST(Live) spares;
    Live after_loop, next_round; // where `break` and `continue` go
    bool reports;
} Analysis;

// ---- Copies and their parts ----

static const Expr *original_of(const Expr *value) {
    while (value->kind == EXPR_FALLBACK || value->kind == EXPR_CONVERT) value = value->operands.items[0];
    if (value->kind == EXPR_CONDITIONAL) return original_of(value->operands.items[1]);
    ExprKind root = root_of_place(value)->kind;
    return root == EXPR_COMPONENT || root == EXPR_LINK || root == EXPR_SINGLETON || root == EXPR_LOCAL ? value : NULL;
}

static Copy *copy_under(const Analysis *analysis, const Expr *place) {
    const Expr *root = root_of_place(place);
    return root->kind == EXPR_LOCAL ? map_get(&analysis->copies, root->local) : NULL;
}

// What a statement assigns, or the list that it does nothing but change; or NULL.
static const Expr *place_written(const Stmt *stmt) {
    if (stmt->kind == STMT_EVALUATE && changes_list(stmt->value)) return stmt->value->operands.items[0];
    return stmt->kind == STMT_ASSIGN ? stmt->target : NULL;
}

// The field or the constant index that a place starts with, a list's LENGTH, or WHOLE.
static int first_step(const Expr *place) {
    if (place->kind == EXPR_LOCAL) return WHOLE;
    while (place->operands.items[0]->kind != EXPR_LOCAL) place = place->operands.items[0];
    if (place->kind == EXPR_FIELD) return type_is_list(place->operands.items[0]->type) ? LENGTH : place->field->index;
    return place->operands.items[1]->is_constant ? (int)place->operands.items[1]->scalar.bits : WHOLE;
}

static int part_of(const Copy *copy, int step) {
    const int *number = step == WHOLE ? NULL : map_get_number(&copy->parts, (uint64_t)step);
    return number ? *number : 0;
}

// A number that starts from a literal or a result is a counter, and no one takes it for the data itself.
static void note_declaration(Analysis *analysis, const Stmt *stmt) {
    const Local *local = stmt->local;
    if (local->kind != LOCAL_VAR || !local->is_used || local->declared.name[0] == '_') return;
    const Expr *original = stmt->value ? original_of(stmt->value) : NULL;
    if (!original && local->type->kind != TYPE_RECORD && local->type->kind != TYPE_ARRAY) return;
    Copy *copy = NEW(analysis->linter->arena, Copy);
    *copy = (Copy){.original = original, .count = 1};
    map_put(analysis->linter->arena, &analysis->copies, local, copy);
    PUSH(analysis->linter->arena, analysis->all, copy);
}

static void note_statement(void *user, const Stmt *stmt) {
    Analysis *analysis = user;
    if (stmt->kind == STMT_LET) note_declaration(analysis, stmt);
    const Expr *target = place_written(stmt);
    Copy *copy = target ? copy_under(analysis, target) : NULL;
    int step = copy ? first_step(target) : WHOLE;
    if (step == WHOLE || part_of(copy, step)) return;
    int *number = NEW(analysis->linter->arena, int);
    *number = copy->count++;
    map_put_number(analysis->linter->arena, &copy->parts, (uint64_t)step, number);
}

// ---- Sets of live parts ----

static bool is_live(const uint64_t *live, int bit) { return live[bit / WORD_BITS] >> bit % WORD_BITS & 1; }

static void set_live(Live live, int first, int count, bool is_on) {
    for (int bit = first; bit < first + count; bit++) {
        uint64_t mask = (uint64_t)1 << bit % WORD_BITS;
        live[bit / WORD_BITS] = is_on ? live[bit / WORD_BITS] | mask : live[bit / WORD_BITS] & ~mask;
    }
}

// `from` is NULL for the empty set.
static void assign(const Analysis *analysis, Live live, const uint64_t *from) {
    for (int i = 0; i < analysis->words; i++) live[i] = from ? from[i] : 0;
}

static void unite(const Analysis *analysis, Live live, const uint64_t *other) {
    for (int i = 0; i < analysis->words; i++) live[i] |= other[i];
}

static Live borrow(Analysis *analysis, const uint64_t *from) {
    Live live = analysis->spares.count ? analysis->spares.items[--analysis->spares.count]
                                       : NEW_ARRAY(analysis->linter->arena, uint64_t, analysis->words);
    assign(analysis, live, from);
    return live;
}

static void give_back(Analysis *analysis, Live live) { PUSH(analysis->linter->arena, analysis->spares, live); }

// ---- The flow. Each function turns what is live after some code into what is live before it. ----

static void read_expr(const Analysis *analysis, const Expr *expr, Live live);

static void read_indices(const Analysis *analysis, const Expr *place, Live live) {
    for (; place->kind != EXPR_LOCAL; place = place->operands.items[0])
        if (place->kind == EXPR_INDEX) read_expr(analysis, place->operands.items[1], live);
}

static void read_expr(const Analysis *analysis, const Expr *expr, Live live) {
    if (!expr || expr->is_constant) return;
    const Copy *copy = copy_under(analysis, expr);
    if (!copy) {
        FOR_EACH(Expr *, operand, expr->operands) read_expr(analysis, *operand, live);
        return;
    }
    int step = first_step(expr);
    set_live(live, copy->first, step == WHOLE ? copy->count : 1, true);
    set_live(live, copy->first + part_of(copy, step), 1, true);
    read_indices(analysis, expr, live);
}

static void report_lost(const Analysis *analysis, const Expr *target, const Copy *copy) {
    Context *context = analysis->linter->context;
    const Declared *variable = &root_of_place(target)->local->declared;
    Diagnostic *warning =
        report(context, CODE_LOST_WRITE, target->span,
               "this changes only the variable `%s`, and nothing reads the new value", variable->name);
    const Expr *root = copy->original ? root_of_place(copy->original) : NULL;
    const char *original = root ? source_on_one_line(context->arena, copy->original->span) : NULL;
    if (!root)
        add_note(context, warning, variable->span, "`%s` has data of its own; store it or return it after the change",
                 variable->name);
    else if (root->kind == EXPR_LOCAL && root->local->kind != LOCAL_VAR && root->local->kind != LOCAL_EVENT)
        add_note(context, warning, variable->span, "`%s` is a copy of `%s`; store it or return it after the change",
                 variable->name, original);
    else
        add_note(context, warning, variable->span, "`%s` is a copy; assign to `%s` itself, or store the copy back",
                 variable->name, original);
}

static void flow_assignment(const Analysis *analysis, const Stmt *stmt, const Copy *copy, Live live) {
    const Expr *target = place_written(stmt);
    bool is_call = stmt->kind == STMT_EVALUATE;
    int step = first_step(target);
    int own = copy->first + part_of(copy, step);
    bool is_read = is_live(live, own);
    if (!is_read && analysis->reports) report_lost(analysis, target, copy);

    if (is_call ? stmt->value->builtin != BUILTIN_CLEAR : stmt->op != OP_NONE)
        read_expr(analysis, target, live);
    else if (target->kind == EXPR_LOCAL)
        set_live(live, copy->first, copy->count, false);
    else if (step != WHOLE && target->operands.items[0]->kind == EXPR_LOCAL)
        set_live(live, own, 1, false);
    read_indices(analysis, target, live);
    Effects effects = is_call ? target->effects : stmt->effects;
    if (!is_call) read_expr(analysis, stmt->value, live);
    for (int i = 1; is_call && i < stmt->value->operands.count; i++) {
        read_expr(analysis, stmt->value->operands.items[i], live);
        effects |= stmt->value->operands.items[i]->effects;
    }
    // Reading a part only to work out its next value is no use of it, as in a loop that does `bag.gold += 1`.
    if (!is_read && !(effects & ~(Effects)(EFFECT_READS | EFFECT_FAULTS | EFFECT_DRAWS))) set_live(live, own, 1, false);
}

static void flow_block(Analysis *analysis, Block block, Live live);

static void flow_branches(Analysis *analysis, const Stmt *stmt, Live live) {
    Live after = borrow(analysis, live);
    Live taken = borrow(analysis, NULL);
    flow_block(analysis, stmt->block, live);
    for (int i = stmt->branches.count - 1; i >= 0; i--) {
        assign(analysis, taken, after);
        flow_block(analysis, stmt->branches.items[i].block, taken);
        unite(analysis, live, taken);
        read_expr(analysis, stmt->branches.items[i].condition, live);
    }
    give_back(analysis, taken);
    give_back(analysis, after);
}

// One pass through the body finds what is live at the start of a round. Only reporting needs a second.
static void flow_loop(Analysis *analysis, const Stmt *stmt, Live live) {
    Analysis outer = *analysis;
    analysis->after_loop = borrow(analysis, live);
    if (stmt->kind == STMT_WHILE) read_expr(analysis, stmt->value, live);
    analysis->next_round = live;
    Live body = borrow(analysis, live);
    analysis->reports = false;
    flow_block(analysis, stmt->block, body);
    unite(analysis, live, body);
    analysis->reports = outer.reports;
    if (analysis->reports) {
        assign(analysis, body, live);
        flow_block(analysis, stmt->block, body);
    }
    give_back(analysis, body);
    give_back(analysis, analysis->after_loop);
    analysis->after_loop = outer.after_loop;
    analysis->next_round = outer.next_round;
}

static void flow_stmt(Analysis *analysis, const Stmt *stmt, Live live) {
    const Copy *copy = NULL;
    switch (stmt->kind) {
    case STMT_LET:
        copy = map_get(&analysis->copies, stmt->local);
        if (copy) set_live(live, copy->first, copy->count, false);
        break;
    case STMT_ASSIGN:
    case STMT_EVALUATE:
        copy = place_written(stmt) ? copy_under(analysis, place_written(stmt)) : NULL;
        if (!copy) break;
        flow_assignment(analysis, stmt, copy, live);
        return;
    case STMT_IF: flow_branches(analysis, stmt, live); break;
    case ANY_LOOP: flow_loop(analysis, stmt, live); break;
    case STMT_BREAK: assign(analysis, live, analysis->after_loop); break;
    case STMT_CONTINUE: assign(analysis, live, analysis->next_round); break;
    case STMT_CANCEL:
    case STMT_RETURN: assign(analysis, live, NULL); break;
    case STMT_BLOCK: flow_block(analysis, stmt->block, live); break;
    case ANY_TEST_STATEMENT: break;
    }
    read_expr(analysis, stmt->target, live);
    read_expr(analysis, stmt->value, live);
    read_expr(analysis, stmt->limit, live);
}

static void flow_block(Analysis *analysis, Block block, Live live) {
    for (int i = block.count - 1; i >= 0; i--) flow_stmt(analysis, block.items[i], live);
}

void find_lost_writes(const Linter *linter) {
    FOR_EACH(Runnable, runnable, linter->runnables) {
        if (runnable->excused & CODE_BIT(CODE_LOST_WRITE)) continue;
        Analysis analysis = {.linter = linter, .reports = true};
        visit_block(&(Visitor){.user = &analysis, .on_stmt = note_statement}, runnable->body->block);
        int bits = 0;
        FOR_EACH(Copy *, copy, analysis.all) {
            (*copy)->first = bits;
            bits += (*copy)->count;
        }
        analysis.words = (bits + WORD_BITS - 1) / WORD_BITS;
        if (bits) flow_block(&analysis, runnable->body->block, borrow(&analysis, NULL));
    }
}
