/* Writes a value by its tn_type. */
#include <tenet/internal.h>

/* An integer of any size, extended by zeros. */
static uint64_t bits_of(const void *value, uint32_t size) {
    if (size == 1) return *(const uint8_t *)value;
    if (size == 2) return *(const uint16_t *)value;
    return size == 4 ? *(const uint32_t *)value : *(const uint64_t *)value;
}

static void write_integer(tn_world *w, const tn_type *type, const void *value) {
    uint64_t sign = (uint64_t)1 << (type->size * 8 - 1);
    uint64_t bits = bits_of(value, type->size);
    if (bits & sign) tn_write(w, "-");
    tn_write_unsigned(w, bits & sign ? sign - (bits ^ sign) : bits);
}

static void write_record(tn_world *w, const tn_type *type, const char *value) {
    tn_write(w, type->name);
    for (uint32_t i = 0; i < type->count; i++) {
        tn_write(w, i ? ", " : "(");
        tn_write(w, type->members[i].name);
        tn_write(w, ": ");
        tn_write_value(w, type->members[i].type, value + type->members[i].offset);
    }
    if (type->count) tn_write(w, ")");
}

static void write_array(tn_world *w, const tn_type *type, const char *value, uint32_t count) {
    tn_write(w, "[");
    for (uint32_t i = 0; i < count; i++) {
        if (i) tn_write(w, ", ");
        if (type->index) {
            tn_write(w, ".");
            tn_write(w, type->index->members[i].name);
            tn_write(w, ": ");
        }
        tn_write_value(w, type->element, value + (size_t)i * type->element->size);
    }
    tn_write(w, "]");
}

void tn_write_value(tn_world *w, const tn_type *type, const void *value) {
    switch (type->kind) {
    case TN_KIND_BOOL: tn_write(w, *(const bool *)value ? "true" : "false"); break;
    case TN_KIND_I8:
    case TN_KIND_I16:
    case TN_KIND_I32:
    case TN_KIND_I64: write_integer(w, type, value); break;
    case TN_KIND_U8:
    case TN_KIND_U16:
    case TN_KIND_U32:
    case TN_KIND_U64: tn_write_unsigned(w, bits_of(value, type->size)); break;
    case TN_KIND_F32: tn_write_f32(w, *(const float *)value); break;
    case TN_KIND_F64: tn_write_f64(w, *(const double *)value); break;
    case TN_KIND_STRING: tn_write_quoted(w, *(const tn_string *)value); break;
    case TN_KIND_ENTITY: tn_write_entity(w, *(const tn_entity *)value); break;
    case TN_KIND_POINTER: tn_write(w, *(void *const *)value ? "pointer" : "none"); break;
    case TN_KIND_ENUM:
        if (bits_of(value, type->size) < type->count) tn_write(w, type->members[bits_of(value, type->size)].name);
        break;
    case TN_KIND_RECORD:
        if (type->is_choice)
            w->module->write_choice(w, value);
        else
            write_record(w, type, value);
        break;
    case TN_KIND_ARRAY: write_array(w, type, value, type->count); break;
    case TN_KIND_LIST:
        write_array(w, type->members[1].type, (const char *)value + type->members[1].offset,
                    tn_length_of_list(type, *(const int32_t *)value));
        break;
    case TN_KIND_LINE:
        tn_write(w, "\"");
        if (w->module->lines) w->module->lines->code->write(w, value);
        tn_write(w, "\"");
        break;
    }
}
