// Checks the expressions that read something: names, enum values, fields, components and elements.
#include <string.h>

#include "sema/builtins.h"
#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/observer/observer.h"

static Expr *read_local(Checker *checker, Local *local, Span span) {
    local->is_used = true;
    if (local->type->kind == TYPE_ERROR) return error_expr(checker, span);
    Expr *expr = new_expr(checker, EXPR_LOCAL, local->type, span, 0);
    expr->local = local;
    return expr;
}

static Expr *component_of(Checker *checker, Expr *entity, const Record *component, Span span) {
    if (!component || is_error(entity)) return error_expr(checker, span);
    Expr *expr = new_expr(checker, EXPR_COMPONENT, component->type, span, 1);
    expr->operands.items[0] = entity;
    return expr;
}

static Expr *read_variable(Checker *checker, Field *field, Span span) {
    if (field->type->kind == TYPE_ERROR) return error_expr(checker, span);
    Expr *expr = new_expr(checker, EXPR_FIELD, field->type, span, 1);
    expr->operands.items[0] = new_expr(checker, EXPR_SINGLETON, field->owner->type, span, 0);
    expr->field = field;
    return expr;
}

static Expr *read_binding(Checker *checker, const Binding *binding, Span span) {
    if (binding->kind == BINDING_VARIABLE) return read_variable(checker, binding->field, span);
    if (binding->kind == BINDING_LOCAL) return read_local(checker, binding->local, span);
    if (binding->kind == BINDING_COMPONENT)
        return component_of(checker, read_local(checker, binding->local, span), binding->component, span);
    Expr *expr = new_expr(checker, EXPR_CRITERION, basic_type(TYPE_BOOL), span, 0);
    expr->criterion = binding->criterion;
    expr->criterion->is_used = true;
    if (checker->owner.kind == OWNER_CRITERION) PUSH(checker->arena, checker->owner.criteria_used, expr);
    return expr;
}

static Expr *read_untyped(Checker *checker, const Symbol *symbol, Name name, const Type *hint) {
    Expr *value = use_untyped(checker, symbol->untyped, hint, name.span);
    observe_name(checker, name, (Referent){.symbol = symbol, .type = is_error(value) ? NULL : value->type});
    return value;
}

static Expr *read_symbol(Checker *checker, Symbol *symbol, Name name) {
    if (!require_resolved(checker, symbol, name.span)) return error_expr(checker, name.span);
    if (symbol->kind == SYMBOL_CONSTANT) return copy_constant(checker->context, symbol->constant->value, name.span);
    if (symbol->kind == SYMBOL_SINGLETON) return new_expr(checker, EXPR_SINGLETON, symbol->record->type, name.span, 0);
    return fold(checker->context, new_expr(checker, EXPR_RECORD, symbol->record->type, name.span, 0));
}

Referent clock_referent(Builtin clock) {
    const Type *type = basic_type(clock == BUILTIN_NOW ? TYPE_F64 : TYPE_F32);
    return (Referent){.word = builtin_info(clock)->name, .doc = builtin_info(clock)->summary, .type = type};
}

static Expr *read_clock(Checker *checker, Builtin clock, Name name) {
    Referent referent = clock_referent(clock);
    observe_name(checker, name, referent);
    Expr *expr = new_expr(checker, EXPR_BUILTIN, referent.type, name.span, 0);
    expr->builtin = clock;
    return expr;
}

static void report_not_a_value(Checker *checker, Name name, const Symbol *symbol) {
    report_wrong_kind(checker, name, symbol, "value");
    if (symbol->kind == SYMBOL_PREFAB) advise(checker, "to make an entity from it, write `spawn(%s)`", name.text);
    if (symbol->kind == SYMBOL_SYSTEM && symbol->system->state)
        advise(checker,
               "only its own blocks see its variables, by their bare names; shared state belongs in a singleton");
    if (symbol->kind == SYMBOL_FUNCTION) advise(checker, "to call it, write `%s(...)`", name.text);
    if (symbol->kind == SYMBOL_RULESET) advise(checker, "to run it, write `match %s(...)`", name.text);
    if (symbol->kind == SYMBOL_ENUM && symbol->enumeration->values.count)
        advise(checker, "name one of its values, such as `%s.%s`", name.text, symbol->enumeration->values.items->name);
}

static void report_unknown_value(Checker *checker, Name name, const Type *hint) {
    if (hint && hint->kind == TYPE_ENUM && map_get(&hint->enumeration->values_by_name, name.text)) {
        report_unknown(checker, name, arena_format(checker->arena, ".%s", name.text), "unknown name `%s`", name.text);
        return;
    }
    if (checker->lacks_a_file) return;
    Nearest nearest = {.wanted = name.text};
    suggest_bindings(checker, &nearest);
    suggest_symbols(checker, &nearest, SYMBOL_CONSTANT | SYMBOL_TYPE | SYMBOL_PREFAB);
    static const char *const words[] = {"true", "false", "none", "now", "dt"};
    for (int i = 0; i < COUNT_OF(words); i++) nearest_consider(&nearest, words[i]);
    if (strcmp(name.text, "null") == 0 || strcmp(name.text, "nil") == 0) nearest.best = "none";
    if (report_unknown(checker, name, nearest.best, "unknown name `%s`", name.text) && find_builtin(checker, name.text))
        advise(checker, "to call the built-in function, write `%s(...)`", name.text);
}

Expr *check_name(Checker *checker, const ExprNode *node, const Type *hint) {
    Name name = node->name;
    const Binding *binding = find_binding(checker, name.text);
    observe_wanted(checker, name, (Wanted){WANTED_VALUE, .type = hint});
    observe_name(checker, name, (Referent){.binding = binding});
    if (binding) return read_binding(checker, binding, node->span);
    Symbol *symbol = find_symbol(checker, name.text);
    if (symbol && symbol->untyped) return read_untyped(checker, symbol, name, hint);
    bool is_value = symbol && (symbol->kind & (SYMBOL_CONSTANT | SYMBOL_RECORD));
    if (!is_value && strcmp(name.text, "now") == 0) return read_clock(checker, BUILTIN_NOW, name);
    if (!is_value && strcmp(name.text, "dt") == 0) return read_clock(checker, BUILTIN_DT, name);
    observe_name(checker, name, (Referent){.symbol = symbol});
    if (is_value) return read_symbol(checker, symbol, name);
    if (symbol)
        report_not_a_value(checker, name, symbol);
    else
        report_unknown_value(checker, name, hint);
    return error_expr(checker, node->span);
}

static Expr *read_enum_value(Checker *checker, const Enum *enumeration, const ExprNode *node) {
    int index = resolve_enum_value(checker, enumeration, node->name);
    if (index < 0) return error_expr(checker, node->span);
    return new_literal(checker, enumeration->type, node->span, (Scalar){.bits = (uint64_t)index});
}

Expr *check_enum_value(Checker *checker, const ExprNode *node, const Type *hint) {
    const char *name = node->name.text;
    if (hint && hint->kind == TYPE_ENUM) return read_enum_value(checker, hint->enumeration, node);
    if (hint && hint->kind == TYPE_ERROR) return error_expr(checker, node->span);
    if (hint) return reject(checker, node->span, "expected `%s`, found the enum value `.%s`", hint->name, name);
    Expr *error = reject(checker, node->span, "nothing here says which enum `.%s` belongs to", name);
    if (!may_suggest(checker, checker->program->enums.count)) return error;
    FOR_EACH(Enum *, enumeration, checker->program->enums) {
        if (!map_get(&(*enumeration)->values_by_name, name)) continue;
        advise(checker, "write it in full, as in `%s.%s`", (*enumeration)->declared.name, name);
        break;
    }
    return error;
}

// For `e.current`, where `e.Health.current` was meant.
static const Record *component_with_field(Checker *checker, const char *name) {
    if (!may_suggest(checker, checker->program->components.count)) return NULL;
    FOR_EACH(Record *, component, checker->program->components)
        if (map_get(&(*component)->fields_by_name, name)) return *component;
    return NULL;
}

static Expr *check_component(Checker *checker, const ExprNode *node, Expr *entity) {
    Name name = node->name;
    observe_wanted(checker, name, (Wanted){WANTED_COMPONENT, .entity = entity});
    const Symbol *named = find_symbol(checker, name.text);
    if (named && named->kind == SYMBOL_RELATION) {
        resolve_symbol(checker, name, SYMBOL_RELATION, "relation");
        return reject(checker, node->span, "`%s` is a relation, so it needs a target, as in `%s[other]`", name.text,
                      quote(checker, node->span));
    }
    const Record *owner = named ? NULL : component_with_field(checker, name.text);
    if (owner && !nearest_symbol(checker, name.text, SYMBOL_COMPONENT)) {
        report_unknown(checker, name, arena_format(checker->arena, "%s.%s", owner->declared.name, name.text),
                       "unknown component `%s`", name.text);
        return error_expr(checker, node->span);
    }
    const Symbol *symbol = resolve_symbol(checker, name, SYMBOL_COMPONENT, "component");
    if (symbol && !symbol->is_resolved) return reject_as_not_constant(checker, node->span);
    return component_of(checker, entity, symbol ? symbol->record : NULL, node->span);
}

// `indexing` is the NODE_INDEX that it is the operand of, or NULL. Of a relation, the result is that whole node's.
static Expr *check_member(Checker *checker, const ExprNode *node, const ExprNode *indexing) {
    const ExprNode *left = node->operand;
    if (left->kind == NODE_NAME && !find_binding(checker, left->name.text)) {
        const Symbol *symbol = find_symbol(checker, left->name.text);
        if (symbol && symbol->kind == SYMBOL_ENUM) {
            observe_name(checker, left->name, (Referent){.symbol = symbol});
            return read_enum_value(checker, symbol->enumeration, node);
        }
        if (symbol && symbol->kind == SYMBOL_RULESET) return check_rule_as_choice(checker, node);
        observe_wanted(checker, left->name, (Wanted){.symbols = SYMBOL_RULESET});
    }
    Expr *operand = check_value(checker, left, NULL);
    const Type *type = operand->type;
    if (type->kind == TYPE_ERROR) return operand;
    // The parser has reported `items.push(x)`, and kept only its start.
    if (node->name.span.source->text[node->name.span.end] == '(') return error_expr(checker, node->span);
    const Symbol *named = type->kind == TYPE_ENTITY && indexing ? find_symbol(checker, node->name.text) : NULL;
    if (named && named->kind == SYMBOL_RELATION) return check_link_data(checker, indexing, operand);
    if (type->kind == TYPE_ENTITY) return check_component(checker, node, operand);
    if (type->kind != TYPE_RECORD || (type->record->form != FORM_DECLARED && !type_is_choice(type))) {
        Expr *error = reject(checker, node->name.span, "`%s` is `%s`, which has no fields", quote(checker, left->span),
                             type->name);
        if (type_is_line(type)) advise(checker, "its id is `id(%s)`", quote(checker, left->span));
        if (element_type(type)) advise(checker, "its length is `len(%s)`", quote(checker, left->span));
        return error;
    }
    Field *field = resolve_field(checker, type->record, node->name);
    if (!field || field->type->kind == TYPE_ERROR) return error_expr(checker, node->span);
    if (operand->is_constant && field->initial && is_error(field->initial)) return error_expr(checker, node->span);
    Expr *expr = new_expr(checker, EXPR_FIELD, field->type, node->span, 1);
    expr->operands.items[0] = operand;
    expr->field = field;
    return fold(checker->context, expr);
}

Expr *check_field(Checker *checker, const ExprNode *node) { return check_member(checker, node, NULL); }

Expr *check_position(Checker *checker, const ExprNode *node, const Type *sequence) {
    const Type *wanted = sequence && sequence->kind != TYPE_ERROR ? sequence->index : NULL;
    bool is_excused = sequence && sequence->kind == TYPE_ERROR && node->kind == NODE_ENUM_VALUE;
    Expr *index = check_value(checker, node, is_excused ? sequence : wanted);
    const Type *type = index->type;
    if (is_error(index) || (wanted ? type == wanted : type_is_integer(type))) return index;
    if (sequence && sequence->kind == TYPE_ERROR) return error_expr(checker, node->span);
    if (wanted)
        return reject(checker, node->span, "only a `%s` indexes `%s`, but this is `%s`", wanted->name, sequence->name,
                      type->name);
    index = reject(checker, node->span, "an index must be an integer, but this is `%s`", type->name);
    if (type->kind == TYPE_ENUM && sequence && sequence->element)
        advise(checker, "declare it as the table `[%s; %s]`; or `as i32` converts it", sequence->element->name,
               type->name);
    else if (type->kind == TYPE_ENUM || type_is_float(type))
        advise(checker, "`as i32` converts it");
    return index;
}

Expr *check_index(Checker *checker, const ExprNode *node, const Type *hint) {
    const ExprNode *left = node->operand;
    Expr *array = left->kind == NODE_FIELD
                      ? check_member(checker, left, node)
                      : check_value(checker, left, openness(checker, node).level == OPEN_NOT ? NULL : hint);
    if (array->span.end == node->span.end) return array; // a link
    if (!is_error(array) && !element_type(array->type))
        array =
            reject(checker, left->span, "only an array or a list can be indexed, but this is `%s`", array->type->name);
    Expr *index = check_position(checker, node->right, array->type);
    if (is_error(array) || is_error(index)) return error_expr(checker, node->span);
    if (index->is_constant && index->scalar.bits >= (uint64_t)capacity_of(array->type))
        return reject(checker, node->right->span, "this index is out of range: `%s` has elements 0 to %d",
                      array->type->name, capacity_of(array->type) - 1);
    Expr *expr = new_expr(checker, EXPR_INDEX, element_type(array->type), node->span, 2);
    expr->operands.items[0] = array;
    expr->operands.items[1] = index;
    return fold(checker->context, expr);
}
