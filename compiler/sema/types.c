#include "sema/types.h"

typedef enum {
    CLASS_VALUELESS,
    CLASS_SIGNED,
    CLASS_UNSIGNED,
    CLASS_FLOAT,
    CLASS_OTHER_SCALAR,
    CLASS_COMPOUND
} TypeClass;

// clang-format off
#define BASIC_TYPES(X) \
    X(TYPE_ERROR, "?", 0, CLASS_VALUELESS)             X(TYPE_VOID, "nothing", 0, CLASS_VALUELESS) \
    X(TYPE_I8, "i8", 1, CLASS_SIGNED)                  X(TYPE_U8, "u8", 1, CLASS_UNSIGNED) \
    X(TYPE_I16, "i16", 2, CLASS_SIGNED)                X(TYPE_U16, "u16", 2, CLASS_UNSIGNED) \
    X(TYPE_I32, "i32", 4, CLASS_SIGNED)                X(TYPE_U32, "u32", 4, CLASS_UNSIGNED) \
    X(TYPE_I64, "i64", 8, CLASS_SIGNED)                X(TYPE_U64, "u64", 8, CLASS_UNSIGNED) \
    X(TYPE_F32, "f32", 4, CLASS_FLOAT)                 X(TYPE_F64, "f64", 8, CLASS_FLOAT) \
    X(TYPE_BOOL, "bool", 1, CLASS_OTHER_SCALAR)        X(TYPE_STRING, "string", 4, CLASS_OTHER_SCALAR) \
    X(TYPE_ENTITY, "entity", 8, CLASS_OTHER_SCALAR)    X(TYPE_POINTER, "pointer", 8, CLASS_OTHER_SCALAR)
#define AS_CASE(id, spelling, bytes, type_class) case id: return type_class;
// clang-format on
#define AS_TYPE(id, spelling, bytes, type_class)                                                                       \
    [id] = {.kind = (id), .name = (spelling), .size = (bytes), .alignment = (bytes) ? (bytes) : 1},

static const Type basic_types[] = {BASIC_TYPES(AS_TYPE)};
_Static_assert(sizeof basic_types == BASIC_KIND_COUNT * sizeof(Type), "the basic kinds must come first");

const Type *basic_type(TypeKind kind) { return &basic_types[kind]; }

static TypeClass class_of(const Type *type) {
    switch (type->kind) {
        BASIC_TYPES(AS_CASE) // NOLINT(bugprone-branch-clone)
    case TYPE_ENUM: return CLASS_OTHER_SCALAR;
    case TYPE_RECORD:
    case TYPE_ARRAY: break;
    }
    return CLASS_COMPOUND;
}

bool type_has_values(const Type *type) { return class_of(type) != CLASS_VALUELESS; }

bool type_is_integer(const Type *type) { return type_is_signed(type) || class_of(type) == CLASS_UNSIGNED; }

bool type_is_signed(const Type *type) { return class_of(type) == CLASS_SIGNED; }

bool type_is_float(const Type *type) { return class_of(type) == CLASS_FLOAT; }

bool type_is_number(const Type *type) { return type_is_integer(type) || type_is_float(type); }

bool type_is_compound(const Type *type) { return class_of(type) == CLASS_COMPOUND; }

const Type *innermost_type(const Type *type) {
    while (element_type(type)) type = element_type(type);
    return type;
}

bool type_is_list(const Type *type) { return type->record && type->record->form == FORM_LIST; }

static const Type *array_in(const Type *type) {
    return type_is_list(type) ? type->record->fields.items[LIST_ITEMS]->type : type;
}

const Type *element_type(const Type *type) { return array_in(type)->element; }

int capacity_of(const Type *sequence) { return array_in(sequence)->length; }

bool type_is_choice(const Type *type) { return type->record && type->record->form == FORM_CHOICE; }

bool type_suits_per(const Type *type) {
    return type_is_integer(type) || type->kind == TYPE_ENTITY || type->kind == TYPE_ENUM || type->kind == TYPE_STRING ||
           type->kind == TYPE_BOOL;
}

bool type_is_line(const Type *type) { return type->record && type->record->form == FORM_LINE; }

bool type_is_component(const Type *type) { return type->kind == TYPE_RECORD && type->record->kind == RECORD_COMPONENT; }

bool type_widens_to(const Type *from, const Type *to) {
    if (from == to) return true;
    if (type_is_list(to))
        return !from->index && element_type(from) == element_type(to) && capacity_of(from) <= capacity_of(to);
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
        [RECORD_STRUCT] = "struct", [RECORD_COMPONENT] = "component", [RECORD_SINGLETON] = "singleton",
        [RECORD_EVENT] = "event",   [RECORD_RELATION] = "relation",
    };
    return words[kind];
}
