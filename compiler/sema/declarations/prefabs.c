// Checks prefabs and `spawn`. Both are lists of parts, which are merged from left to right.
#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/observer/observer.h"
#include "sema/ordering.h"

// A component's value, or with `dropped` set a `!C`.
typedef struct {
    Expr *value;
    const Record *dropped;
} Part;

typedef struct {
    LIST(Part) parts;
    bool has_error; // so nothing can be said about what the entity has
} Recipe;

static void add_prefab(Checker *checker, Recipe *recipe, const Symbol *symbol) {
    recipe->has_error |= symbol->lacks_members;
    FOR_EACH(Expr *, value, symbol->prefab->parts) PUSH(checker->arena, recipe->parts, (Part){.value = *value});
}

static void add_value(Checker *checker, Recipe *recipe, Expr *value) {
    if (is_error(value))
        recipe->has_error = true;
    else
        PUSH(checker->arena, recipe->parts, (Part){.value = value});
}

static bool is_drop(const ExprNode *node) { return node->kind == NODE_UNARY && node->op == OP_NOT; }

static void add_drop(Checker *checker, Recipe *recipe, const ExprNode *node) {
    const Record *component = resolve_component(checker, node->operand);
    if (component) PUSH(checker->arena, recipe->parts, (Part){.dropped = component});
}

static const Symbol *prefab_named_by(const Checker *checker, const ExprNode *node) {
    if (node->kind != NODE_NAME || find_binding(checker, node->name.text)) return NULL;
    const Symbol *symbol = find_symbol(checker, node->name.text);
    return symbol && symbol->kind == SYMBOL_PREFAB ? symbol : NULL;
}

// The values that no later `!C` drops.
static ExprList kept_values(Checker *checker, const Recipe *recipe) {
    Map last_drops = {0};
    FOR_EACH(const Part, part, recipe->parts)
        if (part->dropped) map_put(checker->arena, &last_drops, part->dropped, part);
    ExprList kept = {NEW_ARRAY(checker->arena, Expr *, recipe->parts.count), 0, recipe->parts.count};
    FOR_EACH(const Part, part, recipe->parts) {
        if (part->dropped) continue;
        const Type *type = part->value->type;
        const Part *drop = map_get(&last_drops, type->record);
        if (!drop || drop < part)
            PUSH(checker->arena, kept, part->value);
        else if (!part->value->is_constant)
            reject(checker, part->value->span, "this value would be lost, because a later `!%s` drops it", type->name);
    }
    return kept;
}

Expr *check_spawn(Checker *checker, const ExprNode *call) {
    Recipe recipe = {0};
    FOR_EACH(ArgumentNode, argument, call->arguments) {
        const ExprNode *node = without_parentheses(argument->value);
        const Symbol *prefab = prefab_named_by(checker, node);
        observe_name(checker, node->name, (Referent){.symbol = prefab});
        observe_wanted(checker, bare_name(node), (Wanted){.likely_symbols = SYMBOL_PREFAB | SYMBOL_COMPONENT});
        if (prefab)
            add_prefab(checker, &recipe, prefab);
        else if (is_drop(node))
            add_drop(checker, &recipe, node);
        else
            add_value(checker, &recipe, require_record(checker, check_value(checker, node, NULL), RECORD_COMPONENT));
    }
    Expr *expr = new_expr(checker, EXPR_SPAWN, basic_type(TYPE_ENTITY), call->span, 0);
    expr->operands = kept_values(checker, &recipe);
    return recipe.has_error ? error_expr(checker, call->span) : expr;
}

static void copy_field(Checker *checker, Expr *to, const Expr *from, int at) {
    to->slots[to->operands.count] = from->slots[at];
    PUSH(checker->arena, to->operands, from->operands.items[at]);
}

// Both are constant values of one component.
static Expr *merge_fields(Checker *checker, Expr *earlier, const Expr *later) {
    if (later->operands.count == 0) return earlier;
    Expr *merged = copy_constant(checker->context, later, later->span);
    merged->operands = (ExprList){0};
    merged->slots = NEW_ARRAY(checker->arena, int, earlier->operands.count + later->operands.count);
    int merge_number = ++checker->call_count;
    for (int i = 0; i < later->operands.count; i++) checker->slot_filled_by[later->slots[i]] = merge_number;
    for (int i = 0; i < earlier->operands.count; i++)
        if (checker->slot_filled_by[earlier->slots[i]] != merge_number) copy_field(checker, merged, earlier, i);
    for (int i = 0; i < later->operands.count; i++) copy_field(checker, merged, later, i);
    return merged;
}

// Leaves one value for each component. `places` is scratch, by component, and is all NULL before and after.
static ExprList merge_values(Checker *checker, ExprList values, Expr ***places) {
    int count = 0;
    FOR_EACH(Expr *, value, values) {
        Expr ***place = &places[(*value)->type->record->index];
        if (*place) {
            **place = merge_fields(checker, **place, *value);
        } else {
            *place = &values.items[count++];
            **place = *value;
        }
    }
    values.count = count;
    FOR_EACH(Expr *, value, values) places[(*value)->type->record->index] = NULL;
    return values;
}

static void add_parent(Checker *checker, Recipe *recipe, const Symbol *child, Name name) {
    const Symbol *parent = resolve_symbol(checker, name, SYMBOL_PREFAB, "prefab");
    if (parent && parent->is_resolved) {
        add_prefab(checker, recipe, parent);
        return;
    }
    recipe->has_error = true;
    if (!parent) return;
    Diagnostic *error = report(checker->context, CODE_TYPE, name.span, "`%s` inherits from itself", name.text);
    if (parent != child)
        add_note(checker->context, error, parent->declared->span, "`%s` inherits from `%s`, which inherits from `%s`",
                 name.text, child->declared->name, name.text);
}

static void add_written_part(Checker *checker, Recipe *recipe, const Symbol *symbol, const ArgumentNode *part) {
    const ExprNode *node = without_parentheses(part->value);
    if (part->name.text)
        reject(checker, part->name.span, "a prefab's parts have no names; a field is set as in `Component(%s: ...)`",
               part->name.text);
    const Symbol *named = node->kind == NODE_NAME ? find_symbol(checker, node->name.text) : NULL;
    if (is_cursor(checker, bare_name(node).text)) {
        observe_wanted(checker, node->name, (Wanted){.symbols = SYMBOL_COMPONENT});
    } else if (prefab_named_by(checker, node)) {
        add_value(checker, recipe, reject(checker, node->span, "`%s` is a prefab, not a component", node->name.text));
        advise(checker, "to inherit from it, write `prefab %s: %s { ... }`", symbol->declared->name, node->name.text);
    } else if (is_drop(node)) {
        add_drop(checker, recipe, node);
    } else if (named && named->kind == SYMBOL_SINGLETON) {
        report_wrong_kind(checker, node->name, named, "component");
        recipe->has_error = true;
    } else {
        Expr *value = check_constant(checker, node, NULL, "a part of a prefab");
        add_value(checker, recipe,
                  part->name.text ? error_expr(checker, node->span) : require_record(checker, value, RECORD_COMPONENT));
    }
}

void define_prefabs(Checker *checker) {
    IntList *needs = NEW_ARRAY(checker->arena, IntList, checker->symbols.count);
    FOR_EACH(Symbol *, symbol, checker->symbols) {
        if ((*symbol)->kind != SYMBOL_PREFAB) continue;
        (*symbol)->is_resolved = false;
        FOR_EACH(Name, name, (*symbol)->node->parents) {
            const Symbol *parent = find_symbol(checker, name->text);
            if (parent) PUSH(checker->arena, needs[(*symbol)->index], parent->index);
        }
    }
    Expr ***places = NEW_ARRAY(checker->arena, Expr **, checker->program->components.count);
    IntList order = order_by_needs(checker->arena, needs, checker->symbols.count);
    Recipe recipe = {0};
    FOR_EACH(int, index, order) {
        Symbol *symbol = checker->symbols.items[*index];
        if (symbol->kind != SYMBOL_PREFAB) continue;
        checker->owner = (Owner){.kind = OWNER_NONE, .declared = symbol->declared};
        recipe.parts.count = 0;
        recipe.has_error = symbol->node->is_broken;
        FOR_EACH(Name, name, symbol->node->parents) add_parent(checker, &recipe, symbol, *name);
        FOR_EACH(ArgumentNode, part, symbol->node->parts) add_written_part(checker, &recipe, symbol, part);
        symbol->prefab->parts = merge_values(checker, kept_values(checker, &recipe), places);
        symbol->lacks_members = recipe.has_error;
        symbol->is_resolved = true;
    }
}
