// The built-in functions.
#include <limits.h>
#include <string.h>

#include "base/text.h"
#include "sema/checker.h"
#include "sema/fold.h"

enum { ANY_NUMBER = INT_MAX };

typedef struct {
    const BuiltinCall *builtin;
    const ExprNode *node;
    const Type *hint;
} Call;

struct BuiltinCall {
    const char *name;
    const char *parameters; // for messages
    int least, most;        // arguments
    Expr *(*check)(Checker *checker, Call call);
    Builtin builtin;     // for those that become an EXPR_BUILTIN
    const char *summary; // for editors
};

static const ExprNode *argument(Call call, int index) { return call.node->arguments.items[index].value; }

static Expr *new_builtin(Checker *checker, Call call, TypeKind result) {
    Expr *expr = new_expr(checker, EXPR_BUILTIN, basic_type(result), call.node->span, call.node->arguments.count);
    expr->builtin = call.builtin->builtin;
    return expr;
}

static Expr *with_one_operand(Checker *checker, Call call, TypeKind operand, TypeKind result) {
    Expr *expr = new_builtin(checker, call, result);
    expr->operands.items[0] = check_as(checker, argument(call, 0), basic_type(operand));
    return expr;
}

// The arguments and the result have one numeric type.
static Expr *check_numbers(Checker *checker, Call call, bool only_selects) {
    Expr *expr = new_builtin(checker, call, TYPE_ERROR);
    ExprNode **nodes = NEW_ARRAY(checker->arena, ExprNode *, expr->operands.count);
    for (int i = 0; i < expr->operands.count; i++) nodes[i] = call.node->arguments.items[i].value;
    expr->type = check_alike(checker, (Alike){.what = "the arguments",
                                              .nodes = nodes,
                                              .values = expr->operands,
                                              .hint = call.hint,
                                              .only_selects = only_selects});
    if (type_is_number(expr->type)) return expr;
    if (expr->type->kind == TYPE_ERROR) return error_expr(checker, expr->span);
    return reject(checker, nodes[0]->span, "`%s` needs a number, but this is `%s`", call.builtin->name,
                  expr->type->name);
}

static Expr *check_selection(Checker *checker, Call call) {
    return fold(checker->context, check_numbers(checker, call, true));
}

static Expr *check_numeric(Checker *checker, Call call) {
    return fold(checker->context, check_numbers(checker, call, false));
}

static Expr *check_float_function(Checker *checker, Call call) {
    Open open = openness(checker, call.node);
    call.hint = hint_for_open(open.level == OPEN_FLOAT ? open : (Open){.level = OPEN_FLOAT}, NULL, call.hint);
    Expr *expr = check_numbers(checker, call, false);
    if (!type_is_integer(expr->type)) return fold(checker->context, expr);
    expr->type = basic_type(type_widens_to(expr->type, basic_type(TYPE_F32)) ? TYPE_F32 : TYPE_F64);
    FOR_EACH(Expr *, operand, expr->operands) {
        *operand = coerce(checker, *operand, expr->type, NULL);
        if (is_error(*operand)) return *operand;
    }
    return fold(checker->context, expr);
}

static uint64_t next_salt(Checker *checker) {
    Owner *owner = &checker->owner;
    const char *kind = owner->kind == OWNER_RULE ? "rule" : "criterion";
    const char *key =
        arena_format(checker->arena, "%s %s %s %d", owner->ruleset->declared.name,
                     owner->kind == OWNER_GROUPS ? "group" : kind, owner->declared->name, owner->roll_count++);
    return hash_bytes(key, strlen(key));
}

static Expr *check_chance(Checker *checker, Call call) {
    Expr *expr = with_one_operand(checker, call, TYPE_F64, TYPE_BOOL);
    if (!checker->owner.in_criterion) return expr;
    expr->kind = EXPR_ROLL;
    expr->roll.salt = next_salt(checker);
    expr->roll.ruleset = checker->owner.ruleset;
    expr->roll.holder = checker->owner.rule ? checker->owner.rule->holder : NULL;
    return expr;
}

static Expr *check_print(Checker *checker, Call call) {
    Expr *expr = new_builtin(checker, call, TYPE_VOID);
    for (int i = 0; i < expr->operands.count; i++)
        expr->operands.items[i] = check_value(checker, argument(call, i), NULL);
    return expr;
}

static Expr *check_length(Checker *checker, Call call) {
    const Expr *array = check_value(checker, argument(call, 0), NULL);
    if (is_error(array)) return error_expr(checker, call.node->span);
    if (array->type->kind != TYPE_ARRAY)
        return reject(checker, array->span, "`len` needs an array, but this is `%s`", array->type->name);
    return new_literal(checker, basic_type(TYPE_I32), call.node->span, (Scalar){.bits = (uint64_t)array->type->length});
}

static Expr *check_alive(Checker *checker, Call call) {
    return with_one_operand(checker, call, TYPE_ENTITY, TYPE_BOOL);
}

static Expr *check_destroy(Checker *checker, Call call) {
    return with_one_operand(checker, call, TYPE_ENTITY, TYPE_VOID);
}

static Expr *spawn_call(Checker *checker, Call call) { return check_spawn(checker, call.node); }

static Expr *check_add(Checker *checker, Call call) {
    if (is_probe_node(checker, argument(call, 1))) propose_symbols(checker, SYMBOL_COMPONENT, SYMBOL_COMPONENT);
    Expr *expr = with_one_operand(checker, call, TYPE_ENTITY, TYPE_VOID);
    expr->operands.items[1] = require_record(checker, check_value(checker, argument(call, 1), NULL), RECORD_COMPONENT);
    return expr;
}

static Expr *check_remove(Checker *checker, Call call) {
    Expr *expr = new_expr(checker, EXPR_REMOVE, basic_type(TYPE_VOID), call.node->span, 1);
    expr->operands.items[0] = check_as(checker, argument(call, 0), basic_type(TYPE_ENTITY));
    expr->component = resolve_component(checker, argument(call, 1));
    return expr->component ? expr : error_expr(checker, expr->span);
}

static Expr *new_search(Checker *checker, Call call, ExprKind kind, TypeKind result) {
    Expr *expr = new_expr(checker, kind, basic_type(result), call.node->span, 0);
    expr->search.filter = check_filter(checker, &call.node->arguments, call.node->span);
    return expr;
}

static Expr *check_count(Checker *checker, Call call) { return new_search(checker, call, EXPR_COUNT, TYPE_I32); }

static Expr *check_first(Checker *checker, Call call) { return new_search(checker, call, EXPR_FIRST, TYPE_ENTITY); }

static Expr *check_remaining(Checker *checker, Call call) {
    Expr *expr = new_builtin(checker, call, TYPE_F64);
    expr->operands.items[0] = check_value(checker, argument(call, 0), NULL);
    return require_timed(checker, expr->operands.items[0]) ? expr : error_expr(checker, expr->span);
}

static Expr *check_score(Checker *checker, Call call) {
    Expr *expr = check_query(checker, argument(call, 0), EXPR_SCORE, "score");
    expr->span = call.node->span;
    return expr;
}

// Reads `Bark` or `Bark.circus` into the expression. False after an error.
static bool resolve_rule_path(Checker *checker, const ExprNode *node, Expr *expr) {
    const ExprNode *ruleset = node->kind == NODE_FIELD ? node->operand : node;
    if (ruleset->kind != NODE_NAME) {
        if (ruleset->kind != NODE_ERROR) reject(checker, node->span, "expected a rule, written `Ruleset.rule`");
        return false;
    }
    const Symbol *symbol = resolve_symbol(checker, ruleset->name, SYMBOL_RULESET, "ruleset");
    if (!symbol) return false;
    expr->ruleset = symbol->ruleset;
    if (node == ruleset) return true;
    expr->rule = resolve_rule(checker, symbol, node->name);
    return expr->rule != NULL;
}

static Expr *check_enable_system(Checker *checker, Call call) {
    Expr *expr = new_expr(checker, EXPR_ENABLE_SYSTEM, basic_type(TYPE_VOID), call.node->span, 1);
    const Symbol *symbol = resolve_symbol(checker, argument(call, 0)->name, SYMBOL_SYSTEM, "system");
    expr->operands.items[0] = check_as(checker, argument(call, 1), basic_type(TYPE_BOOL));
    if (!symbol) return error_expr(checker, expr->span);
    expr->system = symbol->system;
    return expr;
}

static Expr *check_enable(Checker *checker, Call call) {
    if (is_probe_node(checker, argument(call, 0))) propose_symbols(checker, SYMBOL_RULESET, 0);
    if (argument(call, 0)->kind == NODE_NAME) {
        const Symbol *symbol = find_symbol(checker, argument(call, 0)->name.text);
        if (!symbol || symbol->kind != SYMBOL_RULESET) return check_enable_system(checker, call);
    }
    Expr *expr = new_expr(checker, EXPR_ENABLE_RULE, basic_type(TYPE_VOID), call.node->span, 1);
    bool is_valid = resolve_rule_path(checker, argument(call, 0), expr);
    expr->operands.items[0] = check_as(checker, argument(call, 1), basic_type(TYPE_BOOL));
    if (!is_valid) return error_expr(checker, expr->span);
    if (!expr->rule)
        return reject(checker, argument(call, 0)->span, "`enable` switches one rule, written `%s.rule`",
                      expr->ruleset->declared.name);
    expr->rule->is_switched = true;
    return expr;
}

static Expr *check_reset(Checker *checker, Call call) {
    Expr *expr = new_expr(checker, EXPR_RESET, basic_type(TYPE_VOID), call.node->span, 0);
    return resolve_rule_path(checker, argument(call, 0), expr) ? expr : error_expr(checker, expr->span);
}

static Expr *check_step(Checker *checker, Call call) {
    Expr *expr = with_one_operand(checker, call, TYPE_F64, TYPE_VOID);
    if (checker->owner.kind != OWNER_TEST) return reject(checker, expr->span, "`step` belongs inside a `test`");
    if (checker->owner.entity_loop_depth)
        return reject(checker, expr->span,
                      "`step` cannot be inside `for ... has`, because an update may move entities");
    return expr;
}

static Expr *send_call(Checker *checker, Call call) { return check_send(checker, call.node); }

static Expr *post_call(Checker *checker, Call call) { return check_post(checker, call.node); }

static const BuiltinCall builtins[] = {
    {"min", "a, b, ...", 2, ANY_NUMBER, check_selection, BUILTIN_MIN, .summary = "The least of them."},
    {"max", "a, b, ...", 2, ANY_NUMBER, check_selection, BUILTIN_MAX, .summary = "The greatest of them."},
    {"clamp", "x, low, high", 3, 3, check_selection, BUILTIN_CLAMP, .summary = "`x`, kept from `low` to `high`."},
    {"abs", "x", 1, 1, check_numeric, BUILTIN_ABS, .summary = "`x` without its sign."},
    {"random", "low, high", 2, 2, check_numeric, BUILTIN_RANDOM,
     .summary = "A number from `low` up to, but not including, `high`."},
    {"floor", "x", 1, 1, check_float_function, BUILTIN_FLOOR, .summary = "Rounds down."},
    {"ceil", "x", 1, 1, check_float_function, BUILTIN_CEIL, .summary = "Rounds up."},
    {"round", "x", 1, 1, check_float_function, BUILTIN_ROUND, .summary = "Rounds to the nearest whole number."},
    {"sqrt", "x", 1, 1, check_float_function, BUILTIN_SQRT, .summary = "The square root."},
    {"sin", "radians", 1, 1, check_float_function, BUILTIN_SIN, .summary = "The sine."},
    {"cos", "radians", 1, 1, check_float_function, BUILTIN_COS, .summary = "The cosine."},
    {"atan2", "y, x", 2, 2, check_float_function, BUILTIN_ATAN2, .summary = "The angle of the point, in radians."},
    {"chance", "probability", 1, 1, check_chance, BUILTIN_CHANCE, .summary = "`true` with this probability."},
    {"print", "a, b, ...", 0, ANY_NUMBER, check_print, BUILTIN_PRINT,
     .summary = "Writes one line, with spaces between the values."},
    {"alive", "entity", 1, 1, check_alive, BUILTIN_ALIVE, .summary = "Whether it has not been destroyed."},
    {"destroy", "entity", 1, 1, check_destroy, BUILTIN_DESTROY,
     .summary = "Ends it at once; its data goes when the queue drains."},
    {"add", "entity, Component(...)", 2, 2, check_add, BUILTIN_ADD,
     .summary = "Adds or overwrites a component, when the queue drains."},
    {"remaining", "timed_field", 1, 1, check_remaining, BUILTIN_REMAINING,
     .summary = "The seconds until it expires, or 0."},
    {"step", "seconds", 1, 1, check_step, BUILTIN_STEP, .summary = "In a test, runs one update."},
    {"len", "array", 1, 1, .check = check_length, .summary = "Its length."},
    {"spawn", "Component, ...", 0, ANY_NUMBER, .check = spawn_call,
     .summary = "Makes an entity from prefabs and components."},
    {"remove", "entity, Component", 2, 2, .check = check_remove,
     .summary = "Removes a component, when the queue drains."},
    {"count", "Component, ...", 1, ANY_NUMBER, .check = check_count, .summary = "How many entities pass the filter."},
    {"first", "Component, ...", 1, ANY_NUMBER, .check = check_first,
     .summary = "The first entity that passes the filter; it may be missing."},
    {"score", "Ruleset(...)", 1, 1, .check = check_score,
     .summary = "The winners' score, without running one; it may be missing."},
    {"enable", "System or Ruleset.rule, on", 2, 2, .check = check_enable, .summary = "Switches a system or a rule."},
    {"reset", "Ruleset", 1, 1, .check = check_reset,
     .summary = "Re-arms the `once`, `cooldown` and `pick`s of a ruleset or a rule."},
    {"send", "entity, Event(...)", 1, 2, .check = send_call,
     .summary = "Runs the event's handlers now. The entity may be left out."},
    {"post", "entity, Event(...), after: seconds", 1, 3, .check = post_call,
     .summary = "Sends the event when the queue drains, or after a delay."},
};

const BuiltinCall *find_builtin(const Checker *checker, const char *name) {
    const Symbol *symbol = find_symbol(checker, name);
    if (symbol && (symbol->kind & (SYMBOL_FUNCTION | SYMBOL_RECORD))) return NULL;
    for (int i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0) return &builtins[i];
    return NULL;
}

void suggest_builtins(Nearest *nearest) {
    for (int i = 0; i < COUNT_OF(builtins); i++) nearest_consider(nearest, builtins[i].name);
}

static Meaning builtin_meaning(const BuiltinCall *builtin) {
    return (Meaning){
        .kind = MEANS_BUILTIN, .name = builtin->name, .doc = builtin->summary, .parameters = builtin->parameters};
}

void propose_builtins(const Checker *checker) {
    for (const BuiltinCall *builtin = builtins; builtin < builtins + COUNT_OF(builtins); builtin++) {
        bool can_fold = builtin->check == check_length ||
                        (builtin_openness(builtin) != OPEN_NOT && builtin->builtin != BUILTIN_RANDOM);
        if ((can_fold || !checker->constant_purpose) && find_builtin(checker, intern(checker->context, builtin->name)))
            add_candidate(checker, (Candidate){.meaning = builtin_meaning(builtin)});
    }
}

// A call that is being typed lacks its later arguments, and a survey still wants to know about the earlier ones.
static const ExprNode *with_errors_for_the_rest(Checker *checker, const ExprNode *call, int count) {
    ExprNode *padded = NEW(checker->arena, ExprNode);
    *padded = *call;
    ExprNode *error = NEW(checker->arena, ExprNode);
    *error = (ExprNode){.kind = NODE_ERROR, .span = call->span};
    while (padded->arguments.count < count) PUSH(checker->arena, padded->arguments, (ArgumentNode){.value = error});
    return padded;
}

Openness builtin_openness(const BuiltinCall *builtin) {
    if (builtin->check == check_float_function) return OPEN_FLOAT;
    return builtin->check == check_selection || builtin->check == check_numeric ? OPEN_INTEGER : OPEN_NOT;
}

static bool takes_names(const BuiltinCall *builtin) {
    return builtin->check == check_count || builtin->check == check_first || builtin->check == post_call;
}

Expr *check_builtin(Checker *checker, const BuiltinCall *builtin, const ExprNode *node, const Type *hint) {
    NOTE_MEANING(checker, node->name, builtin_meaning(builtin));
    if (checker->survey) node = with_errors_for_the_rest(checker, node, builtin->least);
    int count = node->arguments.count;
    if (count < builtin->least || count > builtin->most) {
        int bound = count < builtin->least ? builtin->least : builtin->most;
        const char *side = count < builtin->least ? "at least " : "at most ";
        return reject(checker, node->span, "`%s` takes %s%d argument%s, as in `%s(%s)`, but is given %d", builtin->name,
                      builtin->most > builtin->least ? side : "", bound, plural_ending(bound), builtin->name,
                      builtin->parameters, count);
    }
    FOR_EACH(ArgumentNode, given, node->arguments)
        if (given->name.text && !takes_names(builtin))
            return reject(checker, given->name.span, "the arguments of `%s` have no names: write `%s(%s)`",
                          builtin->name, builtin->name, builtin->parameters);
    return builtin->check(checker, (Call){builtin, node, hint});
}
