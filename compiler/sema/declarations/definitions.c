// Works out enums, constants and records. The last two may refer to one another in any order, so each waits for those
// that it mentions.
#include "base/limits.h"
#include "sema/checker.h"
#include "sema/layout.h"
#include "sema/observer/observer.h"
#include "sema/ordering.h"

enum { MAX_ALIGNMENT = 4096 };

static void define_enum(Checker *checker, const Symbol *symbol) {
    Enum *enumeration = symbol->enumeration;
    MemberList members = symbol->node->members;
    enumeration->values.items = NEW_ARRAY(checker->arena, Declared, members.count); // the map points into it
    enumeration->values.capacity = members.count;
    FOR_EACH(MemberNode *, member, members) {
        Name name = (*member)->name;
        const Declared *first = map_get(&enumeration->values_by_name, name.text);
        if (first) {
            report_duplicate(checker, name, first->span);
            continue;
        }
        PUSH(checker->arena, enumeration->values,
             read_attributes(checker, name, &(*member)->preamble, TAKES_WAS, symbol->declared->allowed).declared);
        map_put(checker->arena, &enumeration->values_by_name, name.text, &LAST(enumeration->values));
        observe_name(checker, name, (Referent){.enum_value = &LAST(enumeration->values), .enumeration = enumeration});
    }
    if (members.count == 0 && !symbol->node->is_broken)
        reject(checker, symbol->declared->span, "the enum `%s` needs at least one value", symbol->declared->name);

    uint32_t size = 1;
    if (members.count > UINT8_MAX + 1) size = 2;
    if (members.count > UINT16_MAX + 1) size = 4;
    Type *type = NEW(checker->arena, Type);
    *type = (Type){
        .kind = TYPE_ENUM, .name = symbol->declared->name, .size = size, .alignment = size, .enumeration = enumeration};
    enumeration->type = type;
}

static void define_constant(Checker *checker, Symbol *symbol) {
    if (define_untyped(checker, symbol)) return;
    const DeclNode *node = symbol->node;
    const Type *type = node->type ? resolve_type(checker, node->type) : NULL;
    symbol->constant->value =
        node->value ? check_constant(checker, node->value, type, "a `const`") : error_expr(checker, node->span);
}

MemberList members_of(Checker *checker, Symbol *symbol, const char *plural) {
    MemberList members = symbol->node->members;
    if (members.count <= MAX_FIELDS) return members;
    Span excess = span_join(members.items[MAX_FIELDS]->span, LAST(members)->span);
    report(checker->context, CODE_LIMIT, members.items[MAX_FIELDS]->name.span, "`%s` has %d %s, and the limit is %d",
           symbol->declared->name, members.count, plural, MAX_FIELDS);
    lose_names_in(checker, excess);
    symbol->lacks_members = true;
    members.count = MAX_FIELDS;
    return members;
}

Field *define_field(Checker *checker, Record *record, const MemberNode *node) {
    Field *field = NEW(checker->arena, Field);
    *field = (Field){.owner = record, .is_timed = node->is_timed, .index = record->fields.count};
    Attributes attributes = read_attributes(checker, node->name, &node->preamble,
                                            TAKES_ALLOW | TAKES_WAS | TAKES_TRANSIENT, record->declared.allowed);
    field->declared = attributes.declared;
    field->is_transient = record->is_transient || attributes.present & TAKES_TRANSIENT;
    const Declared *around = checker->owner.declared;
    checker->owner.declared = &field->declared;
    // A system's variable may take its type from its value.
    const char *purpose = record->system ? "the first value of a system's variable" : "a field's default";
    if (!node->type && node->initial) field->initial = check_constant(checker, node->initial, NULL, purpose);
    field->type = field->initial ? field->initial->type : resolve_type(checker, node->type);
    if (!check_type_depth(checker, field->type->depth + 1, node->name.span)) field->type = basic_type(TYPE_ERROR);
    if (node->type && node->initial) field->initial = check_constant(checker, node->initial, field->type, purpose);
    checker->owner.declared = around;
    if (node->is_timed && (record->kind == RECORD_STRUCT || record->kind == RECORD_EVENT))
        reject(checker, node->name.span, "only a field of a component, a singleton or a relation can be `timed`");

    observe_name(checker, node->name, (Referent){.field = field});
    const Field *first = map_get(&record->fields_by_name, node->name.text);
    if (first) {
        report_duplicate(checker, node->name, first->declared.span);
        return NULL;
    }
    if (field->type->depth >= record->type->depth) record->type->depth = field->type->depth + 1;
    map_put(checker->arena, &record->fields_by_name, node->name.text, field);
    PUSH(checker->arena, record->fields, field);
    return field;
}

static uint32_t check_alignment(Checker *checker, const ExprNode *node) {
    int64_t value;
    if (!node || !check_integer_constant(checker, node, "an alignment", &value)) return 0;
    if (value < 1 || (value & (value - 1)))
        reject(checker, node->span, "an alignment must be a power of two, but this is %lld", (long long)value);
    else if (value > MAX_ALIGNMENT)
        report(checker->context, CODE_LIMIT, node->span, "an alignment may be at most %d", MAX_ALIGNMENT);
    else
        return (uint32_t)value;
    return 0;
}

static void define_record(Checker *checker, Symbol *symbol) {
    Record *record = symbol->record;
    MemberList members = members_of(checker, symbol, "fields");
    FOR_EACH(MemberNode *, member, members) define_field(checker, record, *member);
    record->wanted_alignment = check_alignment(checker, symbol->alignment);
    lay_out_record(checker->context, record);
    PUSH(checker->arena, checker->program->compound_types, record->type);
}

bool require_resolved(Checker *checker, Symbol *symbol, Span use) {
    if (symbol->is_resolved) return true;
    if (symbol->is_in_cycle) return false;
    symbol->is_in_cycle = true;
    const char *name = symbol->declared->name;
    const char *problem = checker->constant_purpose ? "is defined in terms of itself" : "contains itself";
    Diagnostic *error = report(checker->context, CODE_TYPE, use, "`%s` %s", name, problem);
    if (checker->resolving != symbol)
        add_note(checker->context, error, symbol->declared->span, "`%s` needs `%s`, which needs `%s`", name,
                 checker->resolving->declared->name, name);
    return false;
}

static void mention_name(Checker *checker, Name name, IntList *needs) {
    const Symbol *symbol = find_symbol(checker, name.text);
    if (symbol && (symbol->kind & (SYMBOL_CONSTANT | SYMBOL_RECORD))) PUSH(checker->arena, *needs, symbol->index);
}

static void mention_expr(Checker *checker, const ExprNode *node, IntList *needs);

static void mention_type(Checker *checker, const TypeNode *node, IntList *needs) {
    for (; node; node = node->element) {
        if (node->name.text && !find_basic_type(node->name.text)) mention_name(checker, node->name, needs);
        mention_expr(checker, node->length, needs);
    }
}

// It leaves out `match`, `has` and `pick`, which a constant refuses without looking inside.
static void mention_expr(Checker *checker, const ExprNode *node, IntList *needs) {
    if (!node) return;
    switch (node->kind) {
    case NODE_NAME: mention_name(checker, node->name, needs); break;
    case NODE_STRING: {
        NameList roots = placeholder_roots(checker, node);
        FOR_EACH(Name, root, roots) mention_name(checker, *root, needs);
        break;
    }
    case NODE_CALL:
        if (!find_builtin(checker, node->name.text)) mention_name(checker, node->name, needs);
        FOR_EACH(ArgumentNode, argument, node->arguments) mention_expr(checker, argument->value, needs);
        break;
    case NODE_ARRAY:
        FOR_EACH(ExprNode *, element, node->elements) mention_expr(checker, *element, needs);
        break;
    case NODE_CHAIN:
        FOR_EACH(LinkNode, link, node->links) mention_expr(checker, link->operand, needs);
        break;
    case NODE_TABLE:
    case NODE_CONDITIONAL:
        FOR_EACH(ChoiceNode, choice, node->choices) {
            mention_expr(checker, choice->condition, needs);
            mention_expr(checker, choice->value, needs);
        }
        break;
    case NODE_IN_RANGE:
        mention_expr(checker, node->range.low, needs);
        mention_expr(checker, node->range.high, needs);
        break;
    case NODE_INDEX:
    case NODE_COMPARE:
    case NODE_IN: mention_expr(checker, node->right, needs); break;
    case NODE_CAST: mention_type(checker, node->type, needs); break;
    default: break;
    }
    mention_expr(checker, node->operand, needs);
}

static IntList needs_of(Checker *checker, const Symbol *symbol) {
    IntList needs = {0};
    if (symbol->kind == SYMBOL_CONSTANT) {
        mention_type(checker, symbol->node->type, &needs);
        mention_expr(checker, symbol->node->value, &needs);
    } else if (symbol->kind & SYMBOL_RECORD) {
        mention_expr(checker, symbol->alignment, &needs);
        FOR_EACH(MemberNode *, member, symbol->node->members) {
            mention_type(checker, (*member)->type, &needs);
            mention_expr(checker, (*member)->initial, &needs);
        }
    }
    return needs;
}

void define_data(Checker *checker) {
    IntList *needs = NEW_ARRAY(checker->arena, IntList, checker->symbols.count);
    FOR_EACH(Symbol *, item, checker->symbols) {
        Symbol *symbol = *item;
        if (symbol->kind == SYMBOL_ENUM) define_enum(checker, symbol);
        symbol->is_resolved = !(symbol->kind & (SYMBOL_CONSTANT | SYMBOL_RECORD));
        needs[symbol->index] = needs_of(checker, symbol);
    }
    IntList order = order_by_needs(checker->arena, needs, checker->symbols.count);
    FOR_EACH(int, index, order) {
        Symbol *symbol = checker->symbols.items[*index];
        checker->resolving = symbol;
        checker->owner = (Owner){.kind = OWNER_NONE, .declared = symbol->declared};
        if (symbol->kind == SYMBOL_CONSTANT) define_constant(checker, symbol);
        if (symbol->kind & SYMBOL_RECORD) define_record(checker, symbol);
        symbol->is_resolved = true;
    }
    checker->resolving = NULL;
}
