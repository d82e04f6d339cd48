// Types and constant values. A pack has no sizes or offsets, only the order of each record's fields.
#include <math.h>
#include <string.h>

#include "pack/packer.h"

void put_type(Packer *packer, const Type *type) {
    put_int(packer, type && type->kind != TYPE_VOID ? 1 + number_type(packer->arena, &packer->types, type) : 0);
}

const Type *array_of(Packer *packer, const Type *element, int length) {
    uint64_t key = (uint64_t)number_type(packer->arena, &packer->types, element) << 32 | (uint32_t)length;
    Type *array = map_entry_number(packer->arena, &packer->arrays, key, sizeof *array);
    *array = (Type){.kind = TYPE_ARRAY, .name = "", .element = element, .length = length};
    return array;
}

// ---- Values ----

// Every NaN is the same one, as it is in generated C.
static uint64_t bits_of_float(const Type *type, double value) {
    if (type->kind == TYPE_F64) return isnan(value) ? UINT64_C(0x7FF8000000000000) : ((Scalar){.real = value}).bits;
    float single = (float)value;
    uint32_t bits = 0x7FC00000;
    if (!isnan(value)) memcpy(&bits, &single, sizeof bits);
    return bits;
}

void put_scalar(Packer *packer, const Type *type, Scalar scalar) {
    if (type_is_integer(type) && type_is_signed(type))
        put_signed(packer, (int64_t)scalar.bits);
    else if (type->kind == TYPE_STRING)
        put_number(packer, string_number(packer->image, scalar.text));
    else
        put_number(packer, type_is_float(type) ? bits_of_float(type, scalar.real) : scalar.bits);
}

static bool is_default(const Type *type, const Expr *constant) {
    if (!constant || type_is_compound(type)) return !constant || !constant->operands.count;
    return type->kind == TYPE_STRING ? !constant->scalar.text[0] : !constant->scalar.bits;
}

static void put_elements(Packer *packer, const Type *element, ExprList elements) {
    int count = 0;
    FOR_EACH(Expr *, each, elements) count += !is_default(element, *each);
    put_int(packer, count);
    for (int i = 0; i < elements.count; i++) {
        if (is_default(element, elements.items[i])) continue;
        put_int(packer, i);
        put_value(packer, element, elements.items[i]);
    }
}

void put_value(Packer *packer, const Type *type, const Expr *constant) {
    ExprList parts = constant ? constant->operands : (ExprList){0};
    if (!type_is_compound(type)) {
        put_scalar(packer, type, constant ? constant->scalar : (Scalar){0});
    } else if (type->element) {
        put_elements(packer, type->element, parts);
    } else {
        put_int(packer, parts.count);
        for (int i = 0; constant && i < parts.count; i++) {
            put_int(packer, constant->slots[i]);
            bool is_line_value = type_is_line(type) && i >= LINE_FIRST_VALUE;
            if (is_line_value && !put_flag(packer, parts.items[i]->type->kind == TYPE_STRING))
                put_number(packer, bits_in_line(parts.items[i]));
            else
                put_value(packer, parts.items[i]->type, parts.items[i]);
        }
    }
}

void put_pooled(Packer *packer, const void *key, PooledValue value) {
    if (!map_get(&packer->constants.numbers, key)) {
        PooledValue *kept = NEW(packer->arena, PooledValue);
        *kept = value;
        add_number(packer->arena, &packer->constants, key, kept);
    }
    put_int(packer, number_of(&packer->constants, key));
}

void put_constants(Packer *packer) {
    put_int(packer, packer->constants.things.count);
    FOR_EACH(const void *, each, packer->constants.things) {
        const PooledValue *value = *each;
        put_type(packer, value->type);
        if (value->constant)
            put_value(packer, value->type, value->constant);
        else
            put_elements(packer, value->type->element, value->elements);
    }
}

// ---- Types ----

static void put_logarithm(Packer *packer, uint32_t power_of_two) {
    int logarithm = 0;
    while (power_of_two >>= 1) logarithm++;
    put_int(packer, logarithm);
}

static void put_fields(Packer *packer, const Record *record) {
    put_logarithm(packer, record->wanted_alignment);
    put_int(packer, record->fields.count);
    FOR_EACH(Field *, field, record->fields) {
        put_names(packer, &(*field)->declared);
        put_type(packer, (*field)->type);
        put_int(packer, ((*field)->is_timed ? TN_FIELD_TIMED : 0) | ((*field)->is_transient ? TN_FIELD_TRANSIENT : 0));
    }
    FOR_EACH(Field *, field, record->stored) put_int(packer, (*field)->index);
}

static void put_layout(Packer *packer, const Type *type) {
    put_int(packer, (int)kind_of(type));
    if (type->kind < TYPE_ENUM) return;
    put_names(packer, type->element ? &(Declared){.name = type->name} : declaration_of(type));
    if (type->element) {
        put_type(packer, type->element);
        put_int(packer, type->length - 1);
        put_type(packer, type->index);
    } else if (type->record) {
        put_fields(packer, type->record);
    } else {
        put_logarithm(packer, type->size);
        put_int(packer, type->enumeration->values.count);
        FOR_EACH(const Declared, value, type->enumeration->values) put_names(packer, value);
    }
}

static void put_default(Packer *packer, const Type *type) {
    FieldList fields = type->record ? type->record->fields : (FieldList){0};
    int count = 0;
    FOR_EACH(Field *, field, fields) count += !is_default((*field)->type, (*field)->initial);
    put_int(packer, count);
    FOR_EACH(Field *, field, fields) {
        if (is_default((*field)->type, (*field)->initial)) continue;
        put_int(packer, (*field)->index);
        put_value(packer, (*field)->type, (*field)->initial);
    }
}

void put_types(Packer *packer) {
    put_int(packer, packer->types.things.count);
    FOR_EACH(const void *, type, packer->types.things) put_layout(packer, *type);
    put_int(packer, packer->image->saved_type_count);
    FOR_EACH(const void *, type, packer->types.things)
        if (type_is_compound(*type)) put_default(packer, *type);
    put_int(packer, packer->image->declared_types.count);
    FOR_EACH(const Type *, type, packer->image->declared_types) put_type(packer, *type);
}
