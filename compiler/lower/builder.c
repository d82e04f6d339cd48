// Routines, their variables, and the statements that every lowering needs.
#include "lower/builder.h"

#include "sema/filter.h"

Builder *begin_routine(Lowering *lowering, const char *name, const Type *result, Span span) {
    Arena *arena = lowering->arena;
    Image *image = lowering->image;
    IrRoutine *routine = NEW(arena, IrRoutine);
    *routine = (IrRoutine){.index = image->routines.count, .name = name, .span = span, .end = span, .result = result};
    PUSH(arena, image->routines, routine);
    Builder *b = NEW(arena, Builder);
    *b = (Builder){.lowering = lowering, .arena = arena, .image = image, .routine = routine, .span = span};
    return b;
}

IrRoutine *end_routine(Builder *b) {
    if (b->hoisted.count)
        FOR_EACH(IrStmt *, stmt, b->statements) PUSH(b->arena, b->hoisted, *stmt);
    b->routine->body = b->hoisted.count ? b->hoisted : b->statements;
    return b->routine;
}

// ---- Variables ----

IrVariable *new_variable(Builder *b, const char *name, const Type *type) {
    IrVariable *variable = NEW(b->arena, IrVariable);
    *variable = (IrVariable){.name = name, .type = type};
    return variable;
}

IrVariable *add_parameter(Builder *b, const char *name, const Type *type) {
    IrVariable *parameter = new_variable(b, name, type);
    PUSH(b->arena, b->routine->parameters, parameter);
    return parameter;
}

void add_query_parameter(Builder *b, const Ruleset *ruleset) {
    b->ruleset = &b->image->rulesets[ruleset->index];
    IrVariable *query = add_parameter(b, "q", b->ruleset->query->type);
    query->is_reference = query->is_read_only = true;
    b->query = query;
}

void bind_local(Builder *b, const Local *local, const IrVariable *variable) {
    map_put(b->arena, &b->variables, local, variable);
}

IrExpr *local_expr(Builder *b, const Local *local) {
    if (local->kind != LOCAL_FACT) return ir_variable(b->arena, map_get(&b->variables, local));
    return ir_field(b->arena, ir_variable(b->arena, b->query), fact_field(b->ruleset, local));
}

IrExpr *local_presence(Builder *b, const Local *local) {
    if (!local->is_optional) return NULL;
    return ir_field(b->arena, ir_variable(b->arena, b->query), presence_field(b->ruleset, local));
}

IrVariableList bind_columns(Builder *b, const Local *entity, const Filter *filter) {
    Map *bound = NEW(b->arena, Map);
    map_put(b->arena, &b->components, entity, bound);
    Map names = {0};
    FOR_EACH(Term, term, filter->terms)
        if (term->binding.text) map_put(b->arena, &names, term->components.items[0], term->binding.text);
    IrVariableList references = {0};
    RecordList columns = filter_columns(b->arena, filter);
    FOR_EACH(Record *, component, columns) {
        const char *name = map_get(&names, *component);
        if (!name) name = arena_format(b->arena, "%s_%s", entity->declared.name, (*component)->declared.name);
        IrVariable *reference = new_variable(b, name, (*component)->type);
        reference->is_reference = true;
        reference->is_read_only = b->in_criterion;
        PUSH(b->arena, references, reference);
        BoundComponent *entry = NEW(b->arena, BoundComponent);
        entry->reference = reference;
        map_put(b->arena, bound, *component, entry);
    }
    return references;
}

BoundComponent *bound_component(const Builder *b, const Local *entity, const Record *component) {
    const Map *bound = map_get(&b->components, entity);
    return bound ? map_get(bound, component) : NULL;
}

// ---- Statements ----

IrStmt *add_statement(Builder *b, IrStmtKind kind) {
    IrStmt *stmt = NEW(b->arena, IrStmt);
    stmt->kind = kind;
    stmt->span = b->span;
    PUSH(b->arena, b->statements, stmt);
    return stmt;
}

void add_statements(Builder *b, IrBlock block) {
    FOR_EACH(IrStmt *, stmt, block) PUSH(b->arena, b->statements, *stmt);
}

IrBlock take_statements(Builder *b, int start) {
    int count = b->statements.count - start;
    IrBlock taken = {count ? NEW_ARRAY(b->arena, IrStmt *, count) : NULL, count, count};
    for (int i = 0; i < count; i++) taken.items[i] = b->statements.items[start + i];
    b->statements.count = start;
    return taken;
}

void add_if(Builder *b, IrArmList arms) { add_statement(b, IR_IF)->arms = arms; }

void run_only_if(Builder *b, int start, IrExpr *test) {
    if (!test) return;
    IrArm *arm = NEW(b->arena, IrArm);
    *arm = (IrArm){.test = test, .body = take_statements(b, start), .span = b->span};
    add_if(b, (IrArmList){arm, 1, 1});
}

void add_while(Builder *b, IrBlock before, IrExpr *test, IrBlock body) {
    IrArm *arm = NEW(b->arena, IrArm);
    *arm = (IrArm){before, test, body, b->span};
    add_statement(b, IR_WHILE)->arms = (IrArmList){arm, 1, 1};
}

void add_effect(Builder *b, IrExpr *call) { add_statement(b, IR_EVALUATE)->value = call; }

void assign(Builder *b, IrExpr *place, IrExpr *value) {
    IrStmt *stmt = add_statement(b, IR_SET);
    stmt->place = place;
    stmt->value = value;
}

void add_return(Builder *b, IrExpr *value) { add_statement(b, IR_RETURN)->value = value; }

void return_if(Builder *b, IrExpr *test, IrExpr *value) {
    add_return(b, value);
    run_only_if(b, b->statements.count - 1, test);
}

IrExpr *default_result(Builder *b) { return default_of(b, b->routine->result).expr; }

void return_if_out_of_memory(Builder *b) {
    if (!b->in_criterion) return_if(b, ASK_RUNTIME(b, OUT_OF_MEMORY), default_result(b));
}

// ---- Operands for the runtime ----

IrExpr *position_of(Builder *b, Span span) { return ir_text(b->arena, where_text(b->arena, b->image, span)); }

IrExpr *component_id(Builder *b, const Record *component) {
    return ir_id(b->arena, ID_COMPONENT, component->index, component->declared.name);
}

IrExpr *filter_id(Builder *b, const Filter *filter) {
    return ir_id(b->arena, ID_FILTER, add_filter(b->lowering, filter), filter_text(b->arena, filter));
}

IrExpr *timed_id(Builder *b, const Field *field) {
    return ir_id(b->arena, ID_TIMED_FIELD, number_of(&b->image->timed_fields, field), field->declared.name);
}

IrExpr *ruleset_id(Builder *b, const Ruleset *ruleset) {
    return ir_id(b->arena, ID_RULESET, ruleset->index, ruleset->declared.name);
}

IrExpr *rule_id(Builder *b, const Rule *rule) {
    return ir_id(b->arena, ID_RULE, rule ? rule->id : 0, rule ? rule->declared.name : "every rule");
}

IrExpr *enumerator(Builder *b, const char *name, int value) { return ir_id(b->arena, ID_ENUMERATOR, value, name); }

IrExpr *data_of(Builder *b, Value record) {
    return ir_address(b->arena, record.type->record->fields.count ? record.expr : NULL);
}
