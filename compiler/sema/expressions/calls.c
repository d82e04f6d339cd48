// Checks all that takes arguments by position or by name: calls, the building of records, and the queries of rulesets.
#include <string.h>

#include "base/text.h"
#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/observer/observer.h"

// A field or a parameter.
typedef struct {
    const Declared *declared;
    const Type *type;
} Slot;

static int slot_count(const Symbol *callee) {
    return callee->kind & SYMBOL_RECORD ? callee->record->fields.count : parameters_of(callee).count;
}

static Slot slot_at(const Symbol *callee, int index) {
    if (callee->kind & SYMBOL_RECORD) {
        const Field *field = callee->record->fields.items[index];
        return (Slot){&field->declared, field->type};
    }
    const Local *parameter = parameters_of(callee).items[index];
    return (Slot){&parameter->declared, parameter->type};
}

// -1 after an error.
static int resolve_slot(Checker *checker, const Symbol *callee, Name name) {
    if (callee->kind & SYMBOL_RECORD) {
        const Field *field = resolve_field(checker, callee->record, name);
        return field ? field->index : -1;
    }
    const Local *parameter = resolve_parameter(checker, callee, name);
    return parameter ? parameter->index : -1;
}

static void report_excess(Checker *checker, const Symbol *callee, const ExprNode *call) {
    int count = slot_count(callee);
    Diagnostic *error =
        report(checker->context, CODE_TYPE, call->arguments.items[count].value->span,
               "`%s` has %d %s%s, but is given %d", call->name.text, count,
               callee->kind & SYMBOL_RECORD ? "field" : "parameter", plural_ending(count), call->arguments.count);
    note_declaration(checker, error, callee->declared);
}

// Says which slot each argument is for, or -1. Gives whether each has one.
static bool assign_slots(Checker *checker, const Symbol *callee, const ExprNode *call, int *slots) {
    int call_number = ++checker->call_count;
    bool is_valid = true;
    bool has_named = false;
    for (int i = 0; i < call->arguments.count; i++) {
        const ArgumentNode *argument = &call->arguments.items[i];
        int slot = -1;
        if (argument->name.text) {
            has_named = true;
            slot = resolve_slot(checker, callee, argument->name);
        } else if (has_named) {
            if (is_valid)
                reject(checker, argument->value->span, "this argument needs a name, because one before it has a name");
        } else if (i < slot_count(callee)) {
            slot = callee->lacks_members ? -1 : i;
        } else if (i == slot_count(callee) && !callee->lacks_members) {
            report_excess(checker, callee, call);
        }
        if (slot >= 0 && checker->slot_filled_by[slot] == call_number) {
            reject(checker, argument->name.span, "`%s` is given twice", argument->name.text);
            slot = -1;
        }
        if (slot >= 0) checker->slot_filled_by[slot] = call_number;
        slots[i] = slot;
        is_valid &= slot >= 0;
    }
    return is_valid;
}

// Follows `assign_slots` at once. Gives whether each parameter that was left out has a default.
static bool add_defaults(Checker *checker, const Function *function, Expr *call) {
    FOR_EACH(Local *, item, function->parameters) {
        const Local *parameter = *item;
        if (checker->slot_filled_by[parameter->index] == checker->call_count) continue;
        if (!parameter->initial) {
            Diagnostic *error = report(checker->context, CODE_TYPE, call->span, "`%s` needs an argument for `%s`",
                                       function->declared.name, parameter->declared.name);
            note_declaration(checker, error, &parameter->declared);
            return false;
        }
        call->slots[call->operands.count] = parameter->index;
        PUSH(checker->arena, call->operands, copy_constant(checker->context, parameter->initial, call->span));
    }
    return true;
}

// `query` has the arguments before this one.
static Expr *check_crowd(Checker *checker, const Symbol *ruleset, const Expr *query, int index, const ExprNode *node) {
    Expr *crowd = check_call(checker, without_parentheses(node), basic_type(TYPE_VOID));
    if (is_error(crowd) || query->slots[index] < 0) return crowd;
    Local *fact = ruleset->ruleset->facts.items[query->slots[index]];
    if (fact->type->kind != TYPE_ENTITY && fact->type->kind != TYPE_ERROR)
        return reject(checker, node->span, "`any` stands for an `entity`, but `%s` is `%s`", fact->declared.name,
                      fact->type->name);
    for (int i = 0; i < index; i++)
        if (query->operands.items[i]->kind == EXPR_ANY)
            return reject(checker, node->span, "only one argument may be `any`; loop over the other");
    fact->varies = true;
    return crowd;
}

// Fills in the operands and slots of an expression of `kind`, or gives an error.
static Expr *check_arguments(Checker *checker, const Symbol *callee, const ExprNode *call, ExprKind kind,
                             const Type *type) {
    int count = call->arguments.count;
    Expr *expr = new_expr(checker, kind, type, call->span, count);
    expr->slots = NEW_ARRAY(checker->arena, int, count + (kind == EXPR_CALL ? slot_count(callee) : 0));
    bool is_valid = assign_slots(checker, callee, call, expr->slots);
    for (int i = 0; i < count; i++) {
        // A bare name may be the start of a named argument. At the cursor, after a named one, it can be nothing else.
        const ArgumentNode *given = &call->arguments.items[i];
        Name name = given->name.text ? (Name){0} : bare_name(given->value);
        observe_wanted(checker, name, (Wanted){WANTED_ARGUMENT_NAME, .callee = callee, .slot = expr->slots[i]});
        if (i && given[-1].name.text && is_cursor(checker, name.text)) return error_expr(checker, call->span);
    }
    if (is_valid && kind == EXPR_CALL)
        is_valid = !callee->lacks_members && add_defaults(checker, callee->function, expr);
    for (int i = 0; i < count; i++) {
        if (callee->kind == SYMBOL_RULESET && is_any(checker, call->arguments.items[i].value)) {
            expr->operands.items[i] = check_crowd(checker, callee, expr, i, call->arguments.items[i].value);
            continue;
        }
        Slot slot = expr->slots[i] < 0 ? (Slot){.type = basic_type(TYPE_ERROR)} : slot_at(callee, expr->slots[i]);
        Expr *value = check_value(checker, call->arguments.items[i].value, slot.type);
        expr->operands.items[i] = coerce(checker, value, slot.type, slot.declared);
    }
    return is_valid && type->kind != TYPE_ERROR ? expr : error_expr(checker, call->span);
}

// Finds the errors inside the arguments of a call that is itself an error.
static Expr *abandon_call(Checker *checker, const ExprNode *node) {
    FOR_EACH(ArgumentNode, argument, node->arguments) check_expr(checker, argument->value, basic_type(TYPE_ERROR));
    return error_expr(checker, node->span);
}

static Expr *check_function_call(Checker *checker, const Symbol *symbol, const ExprNode *node) {
    Function *function = symbol->function;
    if (checker->owner.declared != symbol->declared) function->is_used = true;
    if (checker->constant_purpose) return reject_as_not_constant(checker, node->span);
    Expr *expr = check_arguments(checker, symbol, node, EXPR_CALL, function->result);
    if (!is_error(expr)) expr->function = function;
    return expr;
}

// How to write what other languages have a function of this name for, or NULL.
static const char *usual_form(const char *name) {
    static const char *const pairs[][2] = {
        {"append", "push(list, x)"}, {"push_back", "push(list, x)"}, {"contains", "x in list"},
        {"includes", "x in list"},   {"find", "index_of(list, x)"},  {"erase", "remove_at(list, i)"},
        {"size", "len(list)"},       {"is_empty", "len(list) == 0"}, {"distance", "length(a - b)"},
        {"magnitude", "length(v)"},  {"mix", "lerp(a, b, t)"},       {"ln", "log(x)"}};
    for (int i = 0; i < COUNT_OF(pairs); i++)
        if (strcmp(pairs[i][0], name) == 0) return pairs[i][1];
    return NULL;
}

static void report_not_callable(Checker *checker, Name name, const Symbol *symbol) {
    if (symbol && symbol->kind == SYMBOL_RULESET) {
        reject(checker, name.span, "`%s` is a ruleset; to run it, write `match %s(...)`", name.text, name.text);
    } else if (symbol) {
        report_wrong_kind(checker, name, symbol, "function");
    } else if (find_basic_type(name.text)) {
        reject(checker, name.span, "`%s` is a type; to convert a value, write `value as %s`", name.text, name.text);
    } else if (find_binding(checker, name.text)) {
        reject(checker, name.span, "`%s` is not a function; write it without `(...)`", name.text);
    } else if (!checker->lacks_a_file) {
        Nearest nearest = {.wanted = name.text};
        suggest_symbols(checker, &nearest, SYMBOL_FUNCTION | SYMBOL_RECORD);
        const char *form = nearest.best ? NULL : usual_form(name.text);
        suggest_builtins(&nearest);
        bool looks_like_a_type = name.text[0] >= 'A' && name.text[0] <= 'Z';
        if (report_unknown(checker, name, form ? NULL : nearest.best, "unknown %s `%s`",
                           looks_like_a_type ? "name" : "function", name.text) &&
            form)
            advise(checker, "write `%s`", form);
    }
}

Expr *check_call(Checker *checker, const ExprNode *node, const Type *hint) {
    observe_wanted(checker, node->name, (Wanted){.kind = WANTED_CALLEE});
    const BuiltinCall *builtin = find_builtin(checker, node->name.text);
    if (builtin) return check_builtin(checker, builtin, node, hint);
    Symbol *symbol = find_symbol(checker, node->name.text);
    observe_name(checker, node->name, (Referent){.symbol = symbol});
    if (symbol && symbol->kind == SYMBOL_FUNCTION) return check_function_call(checker, symbol, node);
    if (symbol && (symbol->kind & SYMBOL_RECORD)) {
        if (!require_resolved(checker, symbol, node->name.span)) return abandon_call(checker, node);
        Expr *expr = check_arguments(checker, symbol, node, EXPR_RECORD, symbol->record->type);
        return is_error(expr) ? expr : fold(checker->context, expr);
    }
    report_not_callable(checker, node->name, symbol);
    return abandon_call(checker, node);
}

Expr *check_query(Checker *checker, const ExprNode *node, ExprKind kind, const char *keyword) {
    node = without_parentheses(node);
    if (node->kind == NODE_ERROR) return error_expr(checker, node->span);
    if (checker->constant_purpose) return reject_as_not_constant(checker, node->span);
    observe_wanted(checker, bare_name(node), (Wanted){.symbols = SYMBOL_RULESET});
    if (node->kind != NODE_CALL)
        return reject(checker, node->span, "`%s` needs a ruleset with its arguments, as in `%s(...)`", keyword,
                      node->kind == NODE_NAME ? node->name.text : "Name");
    const Symbol *symbol = resolve_symbol(checker, node->name, SYMBOL_RULESET, "ruleset");
    if (!symbol) return abandon_call(checker, node);

    const Type *type = symbol->ruleset->result;
    if (type->kind == TYPE_VOID) type = basic_type(TYPE_BOOL);
    Expr *expr = check_arguments(checker, symbol, node, kind, kind == EXPR_SCORE ? basic_type(TYPE_I32) : type);
    if (!is_error(expr)) expr->ruleset = symbol->ruleset;
    return expr;
}

static bool is_postfix(const ExprNode *node) { return node->kind == NODE_FIELD || node->kind == NODE_INDEX; }

// `match Aim(e).x` parses as `match (Aim(e).x)`, and can only mean `(match Aim(e)).x`.
static ExprNode *move_match_inside(Checker *checker, const ExprNode *match, ExprNode *operand) {
    ExprNode *moved = NEW(checker->arena, ExprNode);
    *moved = is_postfix(operand) ? *operand : *match;
    moved->operand = is_postfix(operand) ? move_match_inside(checker, match, operand->operand) : operand;
    moved->span = (Span){match->span.source, match->span.begin, operand->span.end};
    return moved;
}

Expr *check_match(Checker *checker, const ExprNode *node) {
    if (is_postfix(node->operand)) return check_expr(checker, move_match_inside(checker, node, node->operand), NULL);
    Expr *expr = check_query(checker, node->operand, EXPR_MATCH, "match");
    expr->span = node->span;
    return expr;
}
