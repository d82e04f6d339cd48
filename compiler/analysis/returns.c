// Works back from `return` to where the values come from. A work list stands in for recursion, because chains of calls
// and of variables have no limit.
#include "analysis/returns.h"

#include <string.h>

#include "sema/builtins.h"
#include "sema/walk.h"

enum { ANY_SLOT = -1 };

// The part of a value that is wanted: a field or an element, then a part of that. Equal parts are one pointer.
typedef struct Part Part;
struct Part {
    int slot;
    Part *rest; // NULL for the whole value
    Map outer;  // the parts whose `rest` this is, by slot
};

// One statement that gives a local, or some of it, a value.
typedef struct {
    const Expr *target; // NULL for the whole local
    const Expr *value;
    bool is_element; // the local takes each element of `value`
    bool is_added;   // `value` becomes an element of `target`, which is a list
} Definition;
typedef LIST(Definition) DefinitionList;

// A part of a value whose literals are wanted.
typedef struct {
    const Expr *expr;
    Part *part;
    const void *owner; // the function or ruleset that `expr` is in
} Wish;
typedef LIST(Wish) WishList;

// A function or a ruleset, within one trace.
typedef struct {
    WishList calls;
    WishList parameters; // those that its result may come from
} Callee;

// The search from one rule's result, or from one callee's.
typedef struct {
    Tracer *tracer;
    bool is_of_rule;
    WishList wishes; // still to follow
    Map seen;        // for each part, a set of expressions, locals and callees
    Map callees;
    LiteralList literals;
} Trace;

struct Tracer {
    Arena *arena;
    Part whole;
    Map results;       // of each body that has been read
    Map definitions;   // by local
    Map defaults;      // by type
    Map summaries;     // for each part, the Trace of each callee. Many rules may call one function.
    ExprList *reading; // the results of the body that is being read
};

Tracer *new_tracer(Arena *arena) {
    Tracer *tracer = NEW(arena, Tracer);
    tracer->arena = arena;
    return tracer;
}

static Part *part_within(Tracer *tracer, int slot, Part *rest) {
    uint64_t key = (uint64_t)slot + 2;
    Part *part = map_entry_number(tracer->arena, &rest->outer, key, sizeof *part);
    if (!part->rest) *part = (Part){.slot = slot, .rest = rest};
    return part;
}

// Of an EXPR_FIELD or an EXPR_INDEX. A list's elements move, so any may come to be at an index.
static int slot_of(const Expr *access) {
    if (access->kind == EXPR_FIELD) return access->field->index;
    if (type_is_list(access->operands.items[0]->type)) return ANY_SLOT;
    const Expr *index = access->operands.items[1];
    return index->is_constant && index->scalar.bits <= INT32_MAX ? (int)index->scalar.bits : ANY_SLOT;
}

// What is wanted of that slot when `part` is wanted of the value; NULL for nothing.
static Part *part_of_slot(Part *part, int slot) {
    if (!part || !part->rest) return part;
    return part->slot == slot || part->slot == ANY_SLOT || slot == ANY_SLOT ? part->rest : NULL;
}

static Part *part_of_target(Part *part, const Expr *target) {
    if (!target || target->kind == EXPR_LOCAL) return part;
    return part_of_slot(part_of_target(part, target->operands.items[0]), slot_of(target));
}

// NULL where the default can hold no literal.
static const Expr *default_of(Tracer *tracer, const Type *type) {
    if (type->kind != TYPE_RECORD && type->kind != TYPE_ARRAY) return NULL;
    Expr *value = map_entry(tracer->arena, &tracer->defaults, type, sizeof *value);
    *value = (Expr){.kind = type->kind == TYPE_RECORD ? EXPR_RECORD : EXPR_ARRAY, .type = type};
    return value;
}

// ---- Reading a body ----

static void define(Tracer *tracer, const Local *local, Definition definition) {
    DefinitionList *definitions = map_entry(tracer->arena, &tracer->definitions, local, sizeof *definitions);
    PUSH(tracer->arena, *definitions, definition);
}

static void read_statement(void *user, const Stmt *stmt) {
    Tracer *tracer = user;
    if (stmt->kind == STMT_RETURN) PUSH(tracer->arena, *tracer->reading, stmt->value);
    if (stmt->kind == STMT_LET)
        define(tracer, stmt->local,
               (Definition){.value = stmt->value ? stmt->value : default_of(tracer, stmt->local->type)});
    if (stmt->kind == STMT_FOR_ARRAY)
        define(tracer, stmt->local, (Definition){.value = stmt->value, .is_element = true});
    FOR_EACH(Branch, branch, stmt->branches)
        if (branch->binding) define(tracer, branch->binding, (Definition){.value = branch->condition});
    if (stmt->kind != STMT_ASSIGN) return;
    const Expr *root = root_of_place(stmt->target);
    if (root->kind == EXPR_LOCAL)
        define(tracer, root->local, (Definition){.target = stmt->target, .value = stmt->value});
}

static bool read_expression(void *user, const Expr *expr) {
    if (!changes_list(expr) || (expr->builtin != BUILTIN_PUSH && expr->builtin != BUILTIN_INSERT))
        return !expr->is_constant;
    const Expr *list = expr->operands.items[0];
    const Expr *root = root_of_place(list);
    if (root->kind == EXPR_LOCAL)
        define(user, root->local, (Definition){.target = list, .value = LAST(expr->operands), .is_added = true});
    return true;
}

static ExprList results_of(Tracer *tracer, const Body *body) {
    const ExprList *known = map_get(&tracer->results, body);
    if (known) return *known;
    tracer->reading = map_entry(tracer->arena, &tracer->results, body, sizeof *known);
    visit_block(&(Visitor){tracer, read_statement, read_expression}, body->block);
    return *tracer->reading;
}

// ---- Tracing ----

static bool is_new(Trace *trace, const void *thing, const Part *part) {
    Arena *arena = trace->tracer->arena;
    Map *things = map_entry(arena, &trace->seen, part, sizeof *things);
    return map_add(arena, things, thing);
}

// Either of `expr` and `part` may be NULL, for nothing.
static void want(Trace *trace, const void *owner, const Expr *expr, Part *part) {
    if (!expr || !part) return;
    TypeKind kind = expr->type->kind;
    if (kind != TYPE_STRING && kind != TYPE_RECORD && kind != TYPE_ARRAY) return;
    if (expr->kind == EXPR_LITERAL) {
        if (expr->written) PUSH(trace->tracer->arena, trace->literals, expr);
    } else if (is_new(trace, expr->kind == EXPR_LOCAL ? (const void *)expr->local : expr, part)) {
        PUSH(trace->tracer->arena, trace->wishes, (Wish){expr, part, owner});
    }
}

static void want_results(Trace *trace, const void *owner, const Body *body, Part *part) {
    ExprList results = results_of(trace->tracer, body);
    FOR_EACH(Expr *, result, results) want(trace, owner, *result, part);
}

static const void *called_by(const Expr *call) {
    return call->kind == EXPR_CALL ? (const void *)call->function : call->ruleset;
}

static Callee *callee_of(Trace *trace, const void *owner) {
    return map_entry(trace->tracer->arena, &trace->callees, owner, sizeof(Callee));
}

static void want_callee(Trace *trace, const Expr *call, Part *part) {
    if (!is_new(trace, called_by(call), part)) return;
    if (call->kind == EXPR_CALL)
        want_results(trace, call->function, &call->function->body, part);
    else
        FOR_EACH(Rule *, rule, call->ruleset->rules) want_results(trace, call->ruleset, &(*rule)->body, part);
}

// NULL when it was left out.
static const Expr *operand_for(const Expr *expr, int slot) {
    for (int i = 0; i < expr->operands.count; i++)
        if (expr->slots[i] == slot) return expr->operands.items[i];
    return NULL;
}

static void want_argument(Trace *trace, Wish call, Wish parameter) {
    const Local *local = parameter.expr->local;
    const Expr *argument = operand_for(call.expr, local->index);
    want(trace, call.owner, argument ? argument : local->initial, parameter.part);
}

static void follow_wishes(Trace *trace);

static Trace *summary_of(Tracer *tracer, const Expr *call, Part *part) {
    Map *summaries = map_entry(tracer->arena, &tracer->summaries, part, sizeof *summaries);
    Trace *summary = map_entry(tracer->arena, summaries, called_by(call), sizeof *summary);
    if (summary->tracer) return summary;
    summary->tracer = tracer;
    want_callee(summary, call, part);
    follow_wishes(summary);
    return summary;
}

static void follow_call(Trace *trace, Wish call) {
    Arena *arena = trace->tracer->arena;
    Callee *callee = NULL;
    if (trace->is_of_rule) {
        Trace *summary = summary_of(trace->tracer, call.expr, call.part);
        if (is_new(trace, summary, call.part))
            FOR_EACH(const Expr *, literal, summary->literals) PUSH(arena, trace->literals, *literal);
        callee = callee_of(summary, called_by(call.expr));
    } else {
        want_callee(trace, call.expr, call.part);
        callee = callee_of(trace, called_by(call.expr));
        PUSH(arena, callee->calls, call);
    }
    FOR_EACH(Wish, parameter, callee->parameters) want_argument(trace, call, *parameter);
}

static void follow_local(Trace *trace, Wish wish) {
    Tracer *tracer = trace->tracer;
    const Local *local = wish.expr->local;
    const DefinitionList *definitions = map_get(&tracer->definitions, local);
    if (definitions) {
        FOR_EACH(Definition, definition, *definitions) {
            Part *part = definition->is_element ? part_within(tracer, ANY_SLOT, wish.part)
                                                : part_of_target(wish.part, definition->target);
            want(trace, wish.owner, definition->value, definition->is_added ? part_of_slot(part, ANY_SLOT) : part);
        }
    }
    if (local->kind != LOCAL_PARAMETER && local->kind != LOCAL_FACT) return;
    if (trace->is_of_rule) {
        want(trace, wish.owner, local->initial, wish.part);
        return;
    }
    Callee *callee = callee_of(trace, wish.owner);
    PUSH(tracer->arena, callee->parameters, wish);
    FOR_EACH(Wish, call, callee->calls) want_argument(trace, *call, wish);
}

static void follow_record(Trace *trace, Wish wish) {
    const Expr *record = wish.expr;
    FieldList fields = record->type->record->fields;
    const Expr **written = NEW_ARRAY(trace->tracer->arena, const Expr *, fields.count + 1);
    for (int i = 0; i < record->operands.count; i++) written[record->slots[i]] = record->operands.items[i];
    for (int i = 0; i < fields.count; i++) {
        const Expr *value = written[i] ? written[i] : fields.items[i]->initial;
        want(trace, wish.owner, value ? value : default_of(trace->tracer, fields.items[i]->type),
             part_of_slot(wish.part, i));
    }
}

// It is constant, and what lies past its length is padding.
static void follow_list(Trace *trace, Wish wish) {
    if (!wish.expr->operands.count) return;
    Expr *const *parts = wish.expr->operands.items;
    for (uint64_t i = 0; i < parts[LIST_COUNT]->scalar.bits; i++)
        want(trace, wish.owner, parts[LIST_ITEMS]->operands.items[i], part_of_slot(wish.part, ANY_SLOT));
}

static void follow_array(Trace *trace, Wish wish) {
    const Expr *array = wish.expr;
    int written = array->operands.count;
    bool is_given = false; // the one element that is wanted
    for (int i = 0; i < written; i++) {
        int slot = array->slots ? array->slots[i] : i;
        is_given |= wish.part->rest && wish.part->slot == slot;
        want(trace, wish.owner, array->operands.items[i], part_of_slot(wish.part, slot));
    }
    if (written < array->type->length && !is_given)
        want(trace, wish.owner, default_of(trace->tracer, array->type->element), part_of_slot(wish.part, ANY_SLOT));
}

static void follow(Trace *trace, Wish wish) {
    const Expr *expr = wish.expr;
    ExprList operands = expr->operands;
    switch (expr->kind) {
    case EXPR_LOCAL: follow_local(trace, wish); break;
    case EXPR_RECORD: (type_is_list(expr->type) ? follow_list : follow_record)(trace, wish); break;
    case EXPR_CALL:
    case EXPR_MATCH: follow_call(trace, wish); break;
    case EXPR_RUN: want(trace, wish.owner, operands.items[1], wish.part); break;
    case EXPR_FIELD:
    case EXPR_INDEX:
        want(trace, wish.owner, operands.items[0], part_within(trace->tracer, slot_of(expr), wish.part));
        break;
    case EXPR_ARRAY: follow_array(trace, wish); break;
    case EXPR_CONVERT: want(trace, wish.owner, operands.items[0], wish.part); break;
    case EXPR_BUILTIN:
        if (expr->builtin == BUILTIN_POP)
            want(trace, wish.owner, operands.items[0], part_within(trace->tracer, ANY_SLOT, wish.part));
        break;
    // Their other operands are conditions and targets, which hold no strings.
    case EXPR_PICK:
    case EXPR_FALLBACK:
    case EXPR_CONDITIONAL:
    case EXPR_SEND:
        if (expr->kind == EXPR_PICK) operands = entries_of_pick(expr);
        FOR_EACH(Expr *, operand, operands) want(trace, wish.owner, *operand, wish.part);
        break;
    default: break;
    }
}

static void follow_wishes(Trace *trace) {
    while (trace->wishes.count) follow(trace, trace->wishes.items[--trace->wishes.count]);
}

static int by_position(const void *left, const void *right) {
    const Span *a = (*(const Expr *const *)left)->written;
    const Span *b = (*(const Expr *const *)right)->written;
    if (a->source != b->source) return strcmp(a->source->path, b->source->path);
    return (a->begin > b->begin) - (a->begin < b->begin);
}

LiteralList strings_returned(Tracer *tracer, const Rule *rule) {
    Trace trace = {.tracer = tracer, .is_of_rule = true};
    want_results(&trace, rule->ruleset, &rule->body, &tracer->whole);
    follow_wishes(&trace);

    LiteralList found = trace.literals;
    SORT(found, by_position);
    int kept = 1;
    for (int i = 1; i < found.count; i++)
        if (found.items[i]->written != found.items[kept - 1]->written) found.items[kept++] = found.items[i];
    found.count = kept;
    return found;
}
