// Checks calls of the built-in functions, which sema/builtins.def lists.
#include <limits.h>
#include <string.h>

#include "base/text.h"
#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/observer/observer.h"

enum { ANY_NUMBER = INT_MAX, CHAIN = ANY_NUMBER, MOST_FIXED_OPERANDS = 4 };

typedef struct {
    const BuiltinCall *builtin;
    const ExprNode *node;
    const Type *hint;
    Expr *first; // the first argument, if it is already checked
} Call;

struct BuiltinCall {
    const char *name;
    const char *parameters; // for messages
    int least, most;        // arguments
    Expr *(*check)(Checker *checker, Call call);
    Builtin builtin;                                // for those that become an EXPR_BUILTIN
    const char *summary;                            // for editors
    TypeKind result, operands[MOST_FIXED_OPERANDS]; // of a WORLD_FUNCTION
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
    expr->operands.items[0] = call.first;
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

static Expr *check_vector(Checker *checker, Call call) {
    return check_vector_call(checker, call.builtin->builtin, call.node, check_value(checker, argument(call, 0), NULL));
}

static Expr *check_lerp(Checker *checker, Call call) {
    if (openness(checker, argument(call, 0)).level == OPEN_NOT)
        call.first = check_value(checker, argument(call, 0), call.hint);
    if (!call.first || call.first->type->kind != TYPE_RECORD) return check_float_function(checker, call);
    return check_vector_call(checker, BUILTIN_LERP, call.node, call.first);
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

static Expr *length_call(Checker *checker, Call call) { return check_length(checker, call.node, false); }

static Expr *capacity_call(Checker *checker, Call call) { return check_length(checker, call.node, true); }

static Expr *list_change(Checker *checker, Call call) {
    return check_list_change(checker, call.node, call.builtin->builtin);
}

static Expr *search_call(Checker *checker, Call call) {
    return check_search(checker, call.node, call.builtin->builtin);
}

// Only check_ends asks for no value.
static Expr *link_call(Checker *checker, Call call) {
    return check_link_call(checker, call.node, call.builtin->builtin, call.hint == basic_type(TYPE_VOID));
}

static Expr *check_fixed(Checker *checker, Call call) {
    Expr *expr = new_builtin(checker, call, call.builtin->result);
    for (int i = 0; i < expr->operands.count; i++)
        expr->operands.items[i] = check_as(checker, argument(call, i), basic_type(call.builtin->operands[i]));
    return expr;
}

static Expr *spawn_call(Checker *checker, Call call) { return check_spawn(checker, call.node); }

// The first argument of `add` or `remove`. `for_lists` is what to write if it is a list.
static Expr *check_subject(Checker *checker, Call call, const char *for_lists) {
    const Type *entity = basic_type(TYPE_ENTITY);
    Expr *subject = check_value(checker, argument(call, 0), entity);
    if (!type_is_list(subject->type)) return coerce(checker, subject, entity, NULL);
    reject(checker, subject->span, "`%s` is for an entity's components, but this is `%s`", call.builtin->name,
           subject->type->name);
    advise(checker, "for a list, write `%s`", for_lists);
    return NULL;
}

// After a first argument that leaves the second with no meaning.
static Expr *abandon_arguments(Checker *checker, Call call) {
    check_expr(checker, argument(call, 1), basic_type(TYPE_ERROR));
    return error_expr(checker, call.node->span);
}

static Expr *check_add(Checker *checker, Call call) {
    observe_wanted(checker, bare_name(argument(call, 1)), (Wanted){.likely_symbols = SYMBOL_COMPONENT});
    Expr *expr = new_builtin(checker, call, TYPE_VOID);
    expr->operands.items[0] = check_subject(checker, call, "push(list, x)");
    if (!expr->operands.items[0]) return abandon_arguments(checker, call);
    expr->operands.items[1] = require_record(checker, check_value(checker, argument(call, 1), NULL), RECORD_COMPONENT);
    return expr;
}

static Expr *check_remove(Checker *checker, Call call) {
    Expr *expr = new_expr(checker, EXPR_REMOVE, basic_type(TYPE_VOID), call.node->span, 1);
    expr->operands.items[0] = check_subject(checker, call, "if let i = index_of(list, x) { remove_at(list, i); }");
    if (!expr->operands.items[0]) return abandon_arguments(checker, call);
    expr->component = resolve_component(checker, argument(call, 1));
    return expr->component ? expr : error_expr(checker, expr->span);
}

// Whether the argument of `count` or `first` is a sequence, and so no filter. True after an error.
static bool rejects_sequence(Checker *checker, Call call, bool is_count) {
    if (call.node->arguments.count != 1) return false;
    const ExprNode *node = argument(call, 0);
    bool is_variable =
        node->kind == NODE_NAME && find_binding(checker, node->name.text) && !find_symbol(checker, node->name.text);
    bool is_ends = is_count && node->kind == NODE_CALL && names_ends(node->name.text);
    if (!is_variable && !is_ends && node->kind != NODE_FIELD && node->kind != NODE_INDEX) return false;
    const Expr *ends = is_ends ? check_ends(checker, node, TYPE_I32, node->span) : NULL;
    const Expr *value = ends ? ends : check_value(checker, node, NULL);
    if (is_error(value)) return true;
    if (!ends && (!element_type(value->type) || (value->type->index && !is_count))) return false;
    reject(checker, node->span,
           is_count ? "`count` takes a filter; for the length of this, write `len(%s)`"
                    : "`first` takes a filter; for the first element, write `%s[0]`",
           quote(checker, node->span));
    return true;
}

static Expr *new_search(Checker *checker, Call call, ExprKind kind, TypeKind result) {
    if (rejects_sequence(checker, call, kind == EXPR_COUNT)) return error_expr(checker, call.node->span);
    Expr *expr = new_expr(checker, kind, basic_type(result), call.node->span, 0);
    expr->search.filter = check_filter(checker, &call.node->arguments, call.node->span);
    return expr;
}

static Expr *check_count(Checker *checker, Call call) { return new_search(checker, call, EXPR_COUNT, TYPE_I32); }

static Expr *check_first(Checker *checker, Call call) {
    bool is_alone = call.node->arguments.count == 1 && !call.node->arguments.items->name.text;
    Expr *end = is_alone ? check_ends(checker, argument(call, 0), TYPE_ENTITY, call.node->span) : NULL;
    if (end) return end;
    Expr *search = new_search(checker, call, EXPR_FIRST, TYPE_ENTITY);
    const ExprNode *only = is_alone ? argument(call, 0) : NULL;
    if (only && (only->kind == NODE_NAME || only->kind == NODE_CALL))
        observe_wanted(checker, only->name, (Wanted){.kind = WANTED_ENDS});
    return search;
}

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

static Expr *check_enable_system(Checker *checker, Call call) {
    Expr *expr = new_expr(checker, EXPR_ENABLE_SYSTEM, basic_type(TYPE_VOID), call.node->span, 1);
    const Symbol *symbol = resolve_symbol(checker, argument(call, 0)->name, SYMBOL_SYSTEM, "system");
    expr->operands.items[0] = check_as(checker, argument(call, 1), basic_type(TYPE_BOOL));
    if (!symbol) return error_expr(checker, expr->span);
    expr->system = symbol->system;
    return expr;
}

static Expr *check_enable(Checker *checker, Call call) {
    observe_wanted(checker, bare_name(argument(call, 0)), (Wanted){.symbols = SYMBOL_RULESET});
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

static Expr *check_id(Checker *checker, Call call) {
    Expr *id = key_of_value(checker, check_as(checker, argument(call, 0), line_type(checker)));
    id->span = call.node->span;
    return id;
}

static Expr *check_text(Checker *checker, Call call) {
    Expr *expr = new_builtin(checker, call, TYPE_STRING);
    for (int i = 0; i < expr->operands.count; i++)
        expr->operands.items[i] =
            check_as(checker, argument(call, i), i ? basic_type(TYPE_STRING) : line_type(checker));
    if (checker->owner.kind == OWNER_TEST) return expr;
    return reject(checker, expr->span,
                  "`text` belongs inside a `test`, so that no rule depends on a player's language");
}

// Only the argument of a query asks for no value.
static Expr *any_call(Checker *checker, Call call) {
    if (call.hint == basic_type(TYPE_VOID)) return check_any(checker, call.node);
    Expr *error =
        reject(checker, call.node->span, "`any` is not a value; it stands for an `entity` argument of a ruleset");
    advise(checker, "for one entity that passes a filter, write `first(...)`");
    return error;
}

static Expr *top_call(Checker *checker, Call call) { return check_top(checker, call.node); }

static Expr *run_call(Checker *checker, Call call) { return check_run(checker, call.node); }

static Expr *times_call(Checker *checker, Call call) { return check_history(checker, call.node, TYPE_I32); }

static Expr *since_call(Checker *checker, Call call) { return check_history(checker, call.node, TYPE_F64); }

static Expr *enabled_call(Checker *checker, Call call) { return check_history(checker, call.node, TYPE_BOOL); }

static Expr *send_call(Checker *checker, Call call) { return check_send(checker, call.node); }

static Expr *post_call(Checker *checker, Call call) { return check_post(checker, call.node); }

static Expr *unpost_call(Checker *checker, Call call) { return check_unpost(checker, call.node); }

#define CHECK_SELECTION check_selection
#define CHECK_NUMBER check_numeric
#define CHECK_FLOAT check_float_function
#define TYPES(...)                                                                                                     \
    { __VA_ARGS__ }
// A function of nothing has `(TYPE_VOID)`.
#define TYPE_COUNT(...) COUNT_AFTER(__VA_ARGS__, 4, 3, 2, 1, 0)
#define COUNT_AFTER(a, b, c, d, count, ...) ((a) == TYPE_VOID ? 0 : (count))

static const BuiltinCall builtins[] = {
#define MATHEMATICS(id, name, domain, count, parameters, text)                                                         \
    {#name, parameters, (count) == CHAIN ? 2 : (count), count, CHECK_##domain, BUILTIN_##id, .summary = (text)},
#define WORLD_FUNCTION(id, name, result, operands, symbol, effects, deed, parameters, summary)                         \
    {#name,   parameters, TYPE_COUNT operands, TYPE_COUNT operands, check_fixed, BUILTIN_##id,                         \
     summary, result,     TYPES operands},
#define SPECIAL(id, name, least, most, check, effects, deed, parameters, text)                                         \
    {#name, parameters, least, most, check, BUILTIN_##id, .summary = (text)},
#define FORM(name, least, most, check, parameters, text) {#name, parameters, least, most, check, .summary = (text)},
#include "sema/builtins.def"
};

const BuiltinCall *find_builtin(const Checker *checker, const char *name) {
    const Symbol *symbol = find_symbol(checker, name);
    if (symbol && (symbol->kind & (SYMBOL_FUNCTION | SYMBOL_RECORD))) return NULL;
    for (int i = 0; i < COUNT_OF(builtins); i++)
        if (builtins[i].check && strcmp(builtins[i].name, name) == 0) return &builtins[i];
    return NULL;
}

void suggest_builtins(Nearest *nearest) {
    for (int i = 0; i < COUNT_OF(builtins); i++)
        if (builtins[i].check) nearest_consider(nearest, builtins[i].name);
}

static Referent builtin_referent(const BuiltinCall *builtin) {
    return (Referent){.word = builtin->name, .doc = builtin->summary, .parameters = builtin->parameters};
}

ReferentList callable_builtins(const Checker *checker) {
    ReferentList callable = {0};
    for (const BuiltinCall *builtin = builtins; builtin < builtins + COUNT_OF(builtins); builtin++) {
        bool can_fold = builtin->check == length_call || builtin->check == capacity_call ||
                        builtin->check == check_id || builtin->check == check_vector ||
                        (builtin_openness(builtin) != OPEN_NOT && builtin->builtin != BUILTIN_RANDOM);
        if ((can_fold || !checker->constant_purpose) && find_builtin(checker, intern(checker->context, builtin->name)))
            PUSH(checker->arena, callable, builtin_referent(builtin));
    }
    return callable;
}

Openness builtin_openness(const BuiltinCall *builtin) {
    if (builtin->check == check_float_function || builtin->check == check_lerp) return OPEN_FLOAT;
    return builtin->check == check_selection || builtin->check == check_numeric ? OPEN_INTEGER : OPEN_NOT;
}

static bool takes_names(const BuiltinCall *builtin) {
    return builtin->check == check_count || builtin->check == check_first || builtin->check == post_call ||
           builtin->check == any_call;
}

Expr *check_builtin(Checker *checker, const BuiltinCall *builtin, const ExprNode *node, const Type *hint) {
    observe_name(checker, node->name, builtin_referent(builtin));
    node = pad_unfinished_call(checker, node, builtin->least);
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
    return builtin->check(checker, (Call){builtin, node, hint, NULL});
}
