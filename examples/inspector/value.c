#include "value.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t read_unsigned(Value value) {
    const void *bytes = value.bytes;
    switch (value.type->size) {
    case 1: return *(const uint8_t *)bytes;
    case 2: return *(const uint16_t *)bytes;
    case 4: return *(const uint32_t *)bytes;
    default: return *(const uint64_t *)bytes;
    }
}

static int64_t read_signed(Value value) {
    const void *bytes = value.bytes;
    switch (value.type->size) {
    case 1: return *(const int8_t *)bytes;
    case 2: return *(const int16_t *)bytes;
    case 4: return *(const int32_t *)bytes;
    default: return *(const int64_t *)bytes;
    }
}

static void write_integer(Value value, uint64_t number) {
    void *bytes = value.bytes;
    switch (value.type->size) {
    case 1: *(uint8_t *)bytes = (uint8_t)number; break;
    case 2: *(uint16_t *)bytes = (uint16_t)number; break;
    case 4: *(uint32_t *)bytes = (uint32_t)number; break;
    default: *(uint64_t *)bytes = number;
    }
}

static Value member_of(Value whole, uint32_t index) {
    return (Value){whole.type->members[index].type, whole.bytes + whole.type->members[index].offset};
}

// A list's members are its count and an array, of which only so many elements are in use.
static uint32_t count_parts(Value whole) {
    if (whole.type->kind != TN_KIND_LIST) return whole.type->count;
    int64_t count = read_signed(member_of(whole, 0));
    uint32_t capacity = member_of(whole, 1).type->count;
    return count < 0 ? 0 : count > capacity ? capacity : (uint32_t)count;
}

static Value part_of(Value whole, uint32_t index) {
    if (whole.type->kind == TN_KIND_RECORD) return member_of(whole, index);
    Value array = whole.type->kind == TN_KIND_LIST ? member_of(whole, 1) : whole;
    return (Value){array.type->element, array.bytes + (size_t)index * array.type->element->size};
}

// The record or the enum whose members name the parts; NULL where they go by number.
static const tn_type *namer_of(const tn_type *type) { return type->kind == TN_KIND_RECORD ? type : type->index; }

bool has_parts(const tn_type *type) {
    return type->kind == TN_KIND_RECORD || type->kind == TN_KIND_ARRAY || type->kind == TN_KIND_LIST;
}

static bool find_member(const tn_type *type, const char *name, uint64_t *index) {
    for (*index = 0; *index < type->count; ++*index)
        if (strcmp(type->members[*index].name, name) == 0) return true;
    return false;
}

static bool parse_unsigned(const char *text, uint64_t most, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && !*end && !errno && *number <= most;
}

static void show_parts(tn_world *world, Value value) {
    bool is_array = value.type->kind != TN_KIND_RECORD;
    const tn_type *namer = namer_of(value.type);
    printf("%s%s", is_array ? "[" : value.type->name, !is_array && value.type->count ? "(" : "");
    for (uint32_t i = 0; i < count_parts(value); i++) {
        if (i) printf(", ");
        if (namer) printf("%s: ", namer->members[i].name);
        show_value(world, part_of(value, i));
    }
    if (value.type->count) putchar(is_array ? ']' : ')');
}

void show_value(tn_world *world, Value value) {
    const tn_type *type = value.type;
    const void *bytes = value.bytes;
    switch (type->kind) {
    case TN_KIND_BOOL: printf("%s", read_unsigned(value) ? "true" : "false"); break;
    case TN_KIND_I8:
    case TN_KIND_I16:
    case TN_KIND_I32:
    case TN_KIND_I64: printf("%" PRId64, read_signed(value)); break;
    case TN_KIND_F32: printf("%.*g", FLT_DIG + 1, (double)*(const float *)bytes); break;
    case TN_KIND_F64: printf("%.*g", DBL_DIG, *(const double *)bytes); break;
    case TN_KIND_STRING: printf("\"%s\"", tn_text(world, *(const tn_string *)bytes)); break;
    case TN_KIND_POINTER: printf("%s", *(void *const *)bytes ? "(the host's)" : "none"); break;
    case TN_KIND_LINE: printf("#%s", tn_line_id(world, bytes)); break;
    case TN_KIND_RECORD:
    case TN_KIND_LIST:
    case TN_KIND_ARRAY: show_parts(world, value); break;
    default: {
        uint64_t number = read_unsigned(value);
        if (type->kind == TN_KIND_ENUM && number < type->count)
            printf("%s", type->members[number].name);
        else if (type->kind == TN_KIND_ENTITY && number == TN_NONE)
            printf("none");
        else if (type->kind == TN_KIND_ENTITY)
            printf("%" PRIx64, number);
        else
            printf("%" PRIu64, number);
    }
    }
}

bool enter_part(Value *value, const char *name) {
    const tn_type *type = value->type;
    uint64_t index;
    if (!has_parts(type)) return false;
    bool is_found = namer_of(type) ? find_member(namer_of(type), name, &index)
                                   : parse_unsigned(name, UINT32_MAX, &index) && index < count_parts(*value);
    if (is_found) *value = part_of(*value, (uint32_t)index);
    return is_found;
}

bool parse_entity(tn_world *world, const char *text, tn_entity *entity) {
    char *end;
    *entity = strtoull(text, &end, 16);
    return !*end && tn_alive(world, *entity);
}

static bool parse_float(Value value, const char *text) {
    char *end;
    double number = strtod(text, &end);
    bool is_single = value.type->kind == TN_KIND_F32;
    if (end == text || *end || !(fabs(number) <= (is_single ? FLT_MAX : DBL_MAX))) return false;
    void *bytes = value.bytes;
    if (is_single)
        *(float *)bytes = (float)number;
    else
        *(double *)bytes = number;
    return true;
}

// For the kinds that are held as integers: gives the bits to store.
static bool parse_bits(tn_world *world, const tn_type *type, const char *text, uint64_t *bits) {
    switch (type->kind) {
    case TN_KIND_BOOL: *bits = strcmp(text, "true") == 0; return *bits || strcmp(text, "false") == 0;
    case TN_KIND_I8:
    case TN_KIND_I16:
    case TN_KIND_I32:
    case TN_KIND_I64: {
        bool is_negative = text[0] == '-';
        if (!parse_unsigned(text + is_negative, (UINT64_MAX >> (65 - 8 * type->size)) + is_negative, bits))
            return false;
        if (is_negative) *bits = 0 - *bits;
        return true;
    }
    case TN_KIND_U8:
    case TN_KIND_U16:
    case TN_KIND_U32:
    case TN_KIND_U64: return parse_unsigned(text, UINT64_MAX >> (64 - 8 * type->size), bits);
    case TN_KIND_STRING: *bits = tn_intern(world, text); return *bits || !text[0];
    case TN_KIND_ENTITY: *bits = TN_NONE; return strcmp(text, "none") == 0 || parse_entity(world, text, bits);
    case TN_KIND_ENUM: return find_member(type, text, bits);
    default: return false;
    }
}

bool parse_value(tn_world *world, Value value, const char *text) {
    if (value.type->kind == TN_KIND_F32 || value.type->kind == TN_KIND_F64) return parse_float(value, text);
    uint64_t bits;
    if (!parse_bits(world, value.type, text, &bits)) return false;
    write_integer(value, bits);
    return true;
}
