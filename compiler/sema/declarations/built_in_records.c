// The language's own types that are records underneath. A program cannot name their fields, but every later stage
// treats them as it does a struct's.
#include <tenet/tenet.h>

#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/layout.h"

static Record *begin_record(Checker *checker, RecordForm form, const char *name, const char *doc) {
    Record *record = NEW(checker->arena, Record);
    *record = (Record){.declared = {.name = intern(checker->context, name), .doc = doc},
                       .form = form,
                       .type = NEW(checker->arena, Type)};
    *record->type = (Type){.kind = TYPE_RECORD, .name = record->declared.name, .record = record, .depth = 1};
    return record;
}

static Field *add_field(Checker *checker, Record *record, const char *name, const Type *type) {
    Field *field = NEW(checker->arena, Field);
    *field = (Field){
        .declared.name = intern(checker->context, name), .owner = record, .type = type, .index = record->fields.count};
    if (type->depth >= record->type->depth) record->type->depth = type->depth + 1;
    PUSH(checker->arena, record->fields, field);
    return field;
}

const Type *line_type(Checker *checker) {
    if (checker->program->line_type) return checker->program->line_type;
    Record *record = begin_record(checker, FORM_LINE, "line", LINE_SUMMARY);
    record->key = add_field(checker, record, "id", basic_type(TYPE_STRING));
    add_field(checker, record, "signature", basic_type(TYPE_U32));
    for (int i = 0; i < TN_LINE_VALUES; i++)
        add_field(checker, record, arena_format(checker->arena, "values[%d]", i), basic_type(TYPE_U64));
    lay_out_record(checker->context, record);
    return checker->program->line_type = record->type;
}

static void add_readable_field(Checker *checker, Record *record, const char *name, const Type *type, const char *doc) {
    Field *field = add_field(checker, record, name, type);
    field->declared.doc = doc;
    map_put(checker->arena, &record->fields_by_name, field->declared.name, field);
}

// Beside a program's own type of that name it takes the C name, so that their lists differ too.
const Type *choice_type(Checker *checker) {
    if (checker->program->choice_type) return checker->program->choice_type;
    const Symbol *own = find_symbol(checker, intern(checker->context, "choice"));
    Record *record =
        begin_record(checker, FORM_CHOICE, own && own->kind & SYMBOL_TYPE ? "tn_choice" : "choice", CHOICE_SUMMARY);
    record->is_ordered = true;
    add_field(checker, record, "rule", basic_type(TYPE_I32))->is_transient = true;
    add_readable_field(checker, record, "holder", basic_type(TYPE_ENTITY),
                       "The entity that its rule lives on, or `none`.");
    add_readable_field(checker, record, "chosen", basic_type(TYPE_ENTITY), "The entity from `any`, or `none`.");
    add_readable_field(checker, record, "title", line_type(checker), "Its rule's `title`, or the empty line.");
    record->key = add_field(checker, record, "key", basic_type(TYPE_U64));
    lay_out_record(checker->context, record);
    return checker->program->choice_type = record->type;
}

const Type *list_type(Checker *checker, const Type *element, int64_t capacity, Span span) {
    const Type *items = array_type(checker, element, capacity, span);
    if (items->kind == TYPE_ERROR || !check_type_depth(checker, items->depth + 1, span)) return basic_type(TYPE_ERROR);
    const char *name =
        intern(checker->context, arena_format(checker->arena, "[%s; ..%d]", element->name, items->length));
    const Type *known = map_get(&checker->array_types, name);
    if (known) return known;
    Record *record = begin_record(checker, FORM_LIST, name, NULL);
    record->declared.span = span;
    add_field(checker, record, "count", basic_type(TYPE_I32));
    add_field(checker, record, "items", items);
    lay_out_record(checker->context, record);
    map_put(checker->arena, &checker->array_types, name, record->type);
    PUSH(checker->arena, checker->program->compound_types, record->type);
    return record->type;
}

Expr *key_of_value(Checker *checker, Expr *value) {
    const Field *key = value->type->record ? value->type->record->key : NULL;
    if (!key) return value;
    Expr *expr = new_expr(checker, EXPR_FIELD, key->type, value->span, 1);
    expr->operands.items[0] = value;
    expr->field = key->owner->fields.items[key->index];
    return fold(checker->context, expr);
}
