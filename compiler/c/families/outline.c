// Spells a routine without its constants.
#include "c/code/code.h"
#include "c/families/family.h"

enum { MOST_SITES = 500, MOST_VARIABLES = 500, MOST_RECORD_BYTES = 256 };

typedef struct {
    Emitter *emitter;
    Outline outline;
    Text spelling;
    LIST(const IrVariable *) variables;
    bool is_refused;
} Outliner;

static void spell_number(Outliner *outliner, uint64_t number) {
    for (; number >= 0x80; number >>= 7) text_add_char(&outliner->spelling, (char)(number | 0x80));
    text_add_char(&outliner->spelling, (char)number);
}

static void spell_pointer(Outliner *outliner, const void *pointer) { spell_number(outliner, (uintptr_t)pointer); }

// A large value has one place for each depth of nesting, which two members that call each other would both use.
static void spell_held_type(Outliner *outliner, const Type *type) {
    outliner->is_refused |= is_large(type);
    spell_pointer(outliner, type);
}

static void spell_variable(Outliner *outliner, const IrVariable *variable) {
    int number = outliner->variables.count;
    while (number && outliner->variables.items[number - 1] != variable) number--;
    spell_number(outliner, (uint64_t)number);
    if (number) return;
    outliner->is_refused |= outliner->variables.count == MOST_VARIABLES;
    PUSH(outliner->emitter->arena, outliner->variables, variable);
    if (variable->is_reference)
        spell_pointer(outliner, variable->type);
    else
        spell_held_type(outliner, variable->type);
    spell_number(outliner, (uint64_t)variable->answer_count << 2 | (uint64_t)variable->is_reference << 1 |
                               variable->is_read_only);
}

// A node that is used twice is one site, so it must be used twice in every member.
static void add_site(Outliner *outliner, IrExpr *expr) {
    IrExprList *sites = &outliner->outline.sites;
    int number = sites->count;
    while (number && sites->items[number - 1] != expr) number--;
    spell_number(outliner, (uint64_t)number);
    outliner->is_refused |= sites->count == MOST_SITES;
    if (!number) PUSH(outliner->emitter->arena, *sites, expr);
}

// ---- Expressions ----

static void spell_expression(Outliner *outliner, IrExpr *expr);

// C cannot name an array in a record's literal.
static bool has_array(const Type *type) {
    if (type->kind != TYPE_RECORD) return type->kind == TYPE_ARRAY;
    FOR_EACH(Field *, field, type->record->fields)
        if (has_array((*field)->type)) return true;
    return false;
}

static bool can_take_apart(const IrExpr *expr) {
    if (type_is_line(expr->type)) return is_plain_line(expr->constant);
    return expr->type->size <= MOST_RECORD_BYTES && !has_array(expr->type);
}

// Only the fields that the constant writes are sites, which keeps rows short.
static void spell_record(Outliner *outliner, IrExpr *expr) {
    Arena *arena = outliner->emitter->arena;
    IrExpr *record = map_get(&outliner->outline.record_of, expr);
    if (!record) {
        IrExprList fields = {0};
        FOR_EACH(Field *, field, expr->type->record->fields) PUSH(arena, fields, ir_field(arena, expr, *field));
        record = ir_node(arena, IR_RECORD, expr->type, fields.count, fields.items);
        map_put(arena, &outliner->outline.record_of, expr, record);
        PUSH(arena, outliner->outline.records, record);
    }
    for (int i = 0; i < expr->constant->operands.count; i++) {
        spell_number(outliner, (uint64_t)expr->constant->slots[i]);
        spell_expression(outliner, record->operands[expr->constant->slots[i]]);
    }
}

static void spell_constant(Outliner *outliner, IrExpr *expr) {
    bool is_record = expr->constant && can_take_apart(expr);
    spell_number(outliner, is_record ? 2 + (uint64_t)expr->constant->operands.count : expr->constant != NULL);
    if (is_record)
        spell_record(outliner, expr);
    else if (expr->constant)
        add_site(outliner, expr);
}

static void spell_id(Outliner *outliner, IrExpr *expr) {
    IdKind kind = expr->id->kind;
    spell_number(outliner, kind);
    if (kind == ID_COMPONENT || kind == ID_TYPE || kind == ID_EXPLAINER || kind == ID_ENUMERATOR)
        spell_number(outliner, (uint64_t)expr->id->number);
    else
        add_site(outliner, expr);
}

// Any scalar of a singleton or a component can stand for another of its type.
static void spell_field(Outliner *outliner, IrExpr *expr) {
    IrKind owner = expr->operands[0]->kind;
    bool may_vary = !type_is_compound(expr->type) && (owner == IR_SINGLETON || owner == IR_COMPONENT);
    spell_pointer(outliner, may_vary ? NULL : expr->field);
    if (may_vary) add_site(outliner, expr);
}

// Any function can stand for another of its type, which the operands and the result spell.
static void spell_callee(Outliner *outliner, IrExpr *expr) {
    spell_pointer(outliner, expr->routine->is_function ? NULL : expr->routine);
    if (!expr->routine->is_function) return;
    FOR_EACH(IrVariable *, parameter, expr->routine->parameters) spell_pointer(outliner, (*parameter)->type);
    add_site(outliner, expr);
}

static void spell_filter(Outliner *outliner, const Filter *filter) {
    spell_number(outliner, (uint64_t)filter->terms.count);
    FOR_EACH(const Term, term, filter->terms) {
        spell_number(outliner, term->kind);
        spell_number(outliner, (uint64_t)term->components.count);
        FOR_EACH(Record *, component, term->components) spell_pointer(outliner, *component);
    }
}

static void spell_detail(Outliner *outliner, IrExpr *expr) {
    switch (expr->kind) {
    case IR_SCALAR:
    case IR_TEXT:
    case IR_TABLE: add_site(outliner, expr); break;
    case IR_CONSTANT: spell_constant(outliner, expr); break;
    case IR_ID: spell_id(outliner, expr); break;
    case IR_FIELD: spell_field(outliner, expr); break;
    case IR_CALL: spell_callee(outliner, expr); break;
    case IR_VARIABLE: spell_variable(outliner, expr->variable); break;
    case IR_CROWD:
        spell_number(outliner, expr->crowd->kind);
        spell_number(outliner, (uint64_t)expr->crowd->number);
        spell_pointer(outliner, expr->crowd->parameter);
        break;
    case IR_PASSES: spell_filter(outliner, expr->filter); break;
    default: spell_number(outliner, expr->scalar.bits); break; // whichever member of the union it has
    }
}

static void spell_expression(Outliner *outliner, IrExpr *expr) {
    spell_number(outliner, expr ? 1 + (uint64_t)expr->kind : 0);
    if (!expr || outliner->is_refused) return;
    spell_number(outliner, expr->op);
    spell_number(outliner, (uint64_t)expr->operand_count);
    spell_pointer(outliner, expr->type);
    spell_detail(outliner, expr);
    for (int i = 0; i < expr->operand_count; i++) spell_expression(outliner, expr->operands[i]);
}

// ---- Statements ----

static void spell_block(Outliner *outliner, IrBlock block) {
    spell_number(outliner, (uint64_t)block.count);
    FOR_EACH(IrStmt *, each, block) {
        IrStmt *stmt = *each;
        // Its speed may depend on its constants.
        outliner->is_refused |= stmt->kind == IR_ENTITIES;
        if (outliner->is_refused) return;
        PUSH(outliner->emitter->arena, outliner->outline.statements, stmt);
        spell_number(outliner, stmt->kind);
        spell_number(outliner, stmt->op);
        if (stmt->variable) spell_variable(outliner, stmt->variable);
        spell_expression(outliner, stmt->place);
        spell_expression(outliner, stmt->value);
        spell_expression(outliner, stmt->limit);
        spell_number(outliner, (uint64_t)stmt->arms.count);
        FOR_EACH(IrArm, arm, stmt->arms) {
            spell_block(outliner, arm->before);
            spell_expression(outliner, arm->test);
            spell_block(outliner, arm->body);
        }
        spell_block(outliner, stmt->body);
    }
}

Outline outline_routine(Emitter *emitter, const IrRoutine *routine) {
    Outliner outliner = {.emitter = emitter, .spelling = {.arena = emitter->arena}};
    spell_held_type(&outliner, routine->result);
    spell_number(&outliner, (uint64_t)routine->parameters.count);
    FOR_EACH(IrVariable *, parameter, routine->parameters) spell_variable(&outliner, *parameter);
    spell_block(&outliner, routine->body);
    if (outliner.is_refused) return (Outline){0};
    outliner.outline.spelling =
        interner_add(emitter->arena, &emitter->outlines, outliner.spelling.bytes, outliner.spelling.length);
    return outliner.outline;
}
