#include "sema/types.h"

#define BASIC(type_kind, spelling, bytes)                                                                              \
    [type_kind] = {.kind = (type_kind), .name = (spelling), .size = (bytes), .alignment = (bytes) ? (bytes) : 1}

static const Type basic_types[] = {
    BASIC(TYPE_ERROR, "?", 0),        BASIC(TYPE_VOID, "nothing", 0),  BASIC(TYPE_BOOL, "bool", 1),
    BASIC(TYPE_I8, "i8", 1),          BASIC(TYPE_I16, "i16", 2),       BASIC(TYPE_I32, "i32", 4),
    BASIC(TYPE_I64, "i64", 8),        BASIC(TYPE_U8, "u8", 1),         BASIC(TYPE_U16, "u16", 2),
    BASIC(TYPE_U32, "u32", 4),        BASIC(TYPE_U64, "u64", 8),       BASIC(TYPE_F32, "f32", 4),
    BASIC(TYPE_F64, "f64", 8),        BASIC(TYPE_STRING, "string", 4), BASIC(TYPE_ENTITY, "entity", 8),
    BASIC(TYPE_POINTER, "pointer", 8)};

const Type *basic_type(TypeKind kind) { return &basic_types[kind]; }

bool type_is_integer(const Type *type) { return type->kind >= TYPE_I8 && type->kind <= TYPE_U64; }

bool type_is_signed(const Type *type) { return type->kind >= TYPE_I8 && type->kind <= TYPE_I64; }

bool type_is_float(const Type *type) { return type->kind == TYPE_F32 || type->kind == TYPE_F64; }

bool type_is_number(const Type *type) { return type_is_integer(type) || type_is_float(type); }

bool type_is_compound(const Type *type) { return type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY; }

const Type *innermost_type(const Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->element;
    return type;
}

bool type_is_component(const Type *type) { return type->kind == TYPE_RECORD && type->record->kind == RECORD_COMPONENT; }

bool type_widens_to(const Type *from, const Type *to) {
    if (from == to) return true;
    if (!type_is_number(from) || !type_is_number(to) || from->size >= to->size) return false;
    if (type_is_float(to)) return true; // its significand holds any integer of half its size
    return type_is_integer(from) && (type_is_signed(to) || !type_is_signed(from));
}

uint64_t integer_maximum(const Type *type) { return UINT64_MAX >> (64 - 8 * type->size + type_is_signed(type)); }

bool integer_fits(const Type *type, bool is_negative, uint64_t magnitude) {
    if (!is_negative || magnitude == 0) return magnitude <= integer_maximum(type);
    return type_is_signed(type) && magnitude - 1 <= integer_maximum(type);
}

const Type *vector_element(const Type *type) {
    if (type->kind != TYPE_RECORD || type->record->kind != RECORD_STRUCT || !type->record->fields.count) return NULL;
    const Type *element = type->record->fields.items[0]->type;
    FOR_EACH(Field *, field, type->record->fields)
        if ((*field)->type != element) return NULL;
    return type_is_number(element) ? element : NULL;
}

const char *record_kind_word(RecordKind kind) {
    static const char *const words[] = {
        [RECORD_STRUCT] = "struct",
        [RECORD_COMPONENT] = "component",
        [RECORD_SINGLETON] = "singleton",
        [RECORD_EVENT] = "event",
    };
    return words[kind];
}
