/* A pack's types, laid out as this machine's C compiler would lay them out, and its constant values. */
#include "reader.h"

enum { MOST_ALIGNMENT_BITS = 12 };

typedef struct after_a_byte {
    char byte;
    union {
        double real;
        uint64_t integer;
    } wide;
} after_a_byte;

static void make_basic_types(tn_reader *r) {
    static const char names[][8] = {"bool", "i8",  "i16", "i32", "i64",    "u8",     "u16",
                                    "u32",  "u64", "f32", "f64", "string", "entity", "pointer"};
    static const unsigned char sizes[] = {1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 4, 8, sizeof(void *)};
    static const uint64_t zero = 0;
    r->basic_types = tn_keep(r, TN_KIND_VOID + 1, sizeof *r->basic_types);
    for (unsigned kind = 0; r->basic_types && kind <= TN_KIND_VOID; kind++) {
        tn_layout *type = &r->basic_types[kind];
        type->type.kind = (tn_kind)kind;
        type->type.name = kind < TN_KIND_ENUM ? names[kind] : "";
        type->type.size = type->room = kind < TN_KIND_ENUM ? sizes[kind] : 0;
        type->type.number = TN_NO_INDEX;
        type->alignment = tn_clamp_u32(type->room, 1, offsetof(after_a_byte, wide));
        type->initial = (const char *)&zero;
    }
}

const tn_layout *tn_read_type(tn_reader *r) {
    uint32_t number = tn_read_below(r, r->type_count + 1);
    return number ? r->types[number - 1] : tn_basic_type(r, TN_KIND_VOID);
}

const tn_layout *tn_read_record_type(tn_reader *r) {
    const tn_layout *type = tn_read_type(r);
    return tn_insist(r, type->type.kind == TN_KIND_RECORD) ? type : tn_basic_type(r, TN_KIND_VOID);
}

/* ---- Layouts ---- */

static const tn_layout *read_part(tn_reader *r, tn_layout *whole) {
    const tn_layout *part = tn_read_type(r);
    whole->alignment = tn_max_u32(whole->alignment, part->alignment);
    whole->depth = tn_max_u32(whole->depth, part->depth + 1);
    whole->parts += part->parts + 1;
    tn_insist(r, part->room && whole->depth <= TN_MOST_TYPE_DEPTH);
    return part;
}

static uint64_t round_up(uint64_t size, uint32_t alignment) { return (size + alignment - 1) / alignment * alignment; }

/* Reads the order in which the fields are stored, and gives their end. */
static uint64_t place_fields(tn_reader *r, tn_member *fields, uint32_t count) {
    uint64_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        tn_member *field = &fields[tn_read_below(r, count)];
        if (!tn_insist(r, field->offset == TN_NO_INDEX && end <= TN_MOST_TYPE_SIZE)) break;
        field->offset = (uint32_t)round_up(end, tn_layout_of(field->type)->alignment);
        end = field->offset + tn_layout_of(field->type)->room;
    }
    return end;
}

/* Of an enum or a record. Gives its size. */
static uint64_t read_members(tn_reader *r, tn_layout *type) {
    bool is_enum = type->type.kind == TN_KIND_ENUM;
    type->alignment = 1U << tn_read_below(r, is_enum ? 3 : MOST_ALIGNMENT_BITS + 1);
    tn_member *members = tn_read_list(r, &type->type.count, sizeof *members);
    for (uint32_t i = 0; i < type->type.count; i++) {
        tn_name_info names = tn_read_name_info(r);
        members[i].name = names.name;
        members[i].was = names.was;
        if (is_enum) continue;
        members[i].type = &read_part(r, type)->type;
        members[i].offset = TN_NO_INDEX;
        uint32_t flags = tn_read_below(r, (TN_FIELD_TIMED | TN_FIELD_TRANSIENT) + 1);
        members[i].is_timed = flags & TN_FIELD_TIMED;
        members[i].is_transient = flags & TN_FIELD_TRANSIENT;
    }
    if (type->type.count) type->type.members = members;
    if (!is_enum) return place_fields(r, members, type->type.count);
    tn_insist(r, (uint64_t)type->type.count - 1 < (uint64_t)1 << type->alignment * 8);
    return type->alignment;
}

static bool is_line(const tn_type *type) {
    bool agrees = type->count == 2 + TN_LINE_VALUES && type->size == sizeof(tn_line);
    for (uint32_t i = 0; agrees && i < type->count; i++)
        agrees = type->members[i].type->kind == (i > 1 ? TN_KIND_U64
                                                 : i   ? TN_KIND_U32
                                                       : TN_KIND_STRING) &&
                 type->members[i].offset == (i > 1 ? i * 8 - 8 : i * 4);
    return agrees;
}

static bool is_list(const tn_type *type) {
    const tn_member *members = type->members;
    return type->count == 2 && members->type->kind == TN_KIND_I32 && !members->offset && members[1].type->element &&
           !members->is_transient && !members[1].is_transient;
}

static tn_layout *read_layout(tn_reader *r) {
    tn_kind kind = (tn_kind)tn_read_below(r, TN_KIND_VOID);
    if (kind < TN_KIND_ENUM) return &r->basic_types[kind];
    tn_layout *type = tn_keep(r, 1, sizeof *type);
    if (!type) return NULL;
    tn_name_info names = tn_read_name_info(r);
    type->type = (tn_type){kind, names.name, names.was, 0, 0, NULL, NULL, TN_NO_INDEX, 0, NULL, false};
    uint64_t size = 0;
    if (kind == TN_KIND_ARRAY) {
        const tn_layout *element = read_part(r, type);
        type->type.element = &element->type;
        type->type.count = tn_read_below(r, TN_MOST_TYPE_SIZE) + 1;
        const tn_type *index = &tn_read_type(r)->type;
        if (index->kind == TN_KIND_ENUM && tn_insist(r, index->count == type->type.count)) type->type.index = index;
        size = (uint64_t)type->type.count * element->room;
        if (element->parts) type->parts *= type->type.count;
    } else {
        size = read_members(r, type);
    }
    if (!tn_insist(r, size <= TN_MOST_TYPE_SIZE)) return NULL;
    type->room = (uint32_t)round_up(size + !size, type->alignment);
    type->type.size = size ? type->room : 0;
    type->type.over_alignment = type->alignment > 8 ? type->alignment : 0;
    r->pack->alignment = tn_max_u32(r->pack->alignment, type->alignment);
    if (kind == TN_KIND_LIST && tn_is_sound(r)) tn_insist(r, is_list(&type->type));
    if (kind == TN_KIND_LINE && tn_is_sound(r) && tn_insist(r, is_line(&type->type))) r->line_type = type;
    return type;
}

/* ---- Values ---- */

uint64_t tn_read_scalar(tn_reader *r, const tn_layout *type) {
    tn_kind kind = type->type.kind;
    uint64_t bits = tn_read_number(r);
    if (tn_is_signed(kind)) bits = bits >> 1 ^ (0 - (bits & 1));
    bool is_valid = kind == TN_KIND_F64 || !bits;
    if (tn_is_integer(kind)) is_valid = bits == tn_wrap(kind, bits);
    if (kind == TN_KIND_BOOL) is_valid = bits < 2;
    if (kind == TN_KIND_F32) is_valid = bits <= UINT32_MAX;
    if (kind == TN_KIND_ENUM) is_valid = bits < type->type.count;
    if (kind == TN_KIND_STRING) is_valid = bits < r->string_count;
    if (!tn_insist(r, is_valid && tn_is_scalar(type))) return 0;
    return kind == TN_KIND_STRING ? r->strings[bits] : bits;
}

/* A count, and that many fields or elements, each after its place. */
static void read_parts(tn_reader *r, const tn_type *type, char *to, uint32_t count) {
    for (; count--;) {
        uint32_t place = tn_read_below(r, type->count);
        if (!tn_is_sound(r)) return;
        const tn_layout *part = tn_layout_of(type->element ? type->element : type->members[place].type);
        char *at = to + (type->element ? place * part->room : type->members[place].offset);
        if (type->kind == TN_KIND_LINE && part->type.kind == TN_KIND_U64 && tn_read_flag(r)) /* it holds a string */
            tn_store_scalar(&part->type, at, tn_read_scalar(r, tn_basic_type(r, TN_KIND_STRING)));
        else
            tn_read_value(r, part, at);
    }
}

/* A record or an array is its type's default, with some parts replaced. */
void tn_read_value(tn_reader *r, const tn_layout *type, char *to) {
    if (!to || !tn_spend(r, type->room)) return;
    if (tn_is_scalar(type)) {
        tn_store_scalar(&type->type, to, tn_read_scalar(r, type));
        return;
    }
    memcpy(to, type->initial, type->room);
    read_parts(r, &type->type, to, tn_read_below(r, (uint64_t)type->type.count + 1));
}

const char *tn_read_kept_value(tn_reader *r, const tn_layout *type) {
    char *value = tn_keep_values(r, type, 1);
    tn_read_value(r, type, value);
    return value;
}

/* Most types' defaults are all zeros, and they share those. */
static void read_default(tn_reader *r, tn_layout *layout, const char *zeros) {
    const tn_type *type = &layout->type;
    layout->initial = zeros;
    if (tn_is_scalar(layout)) return;
    uint32_t given = tn_read_below(r, (uint64_t)type->count + 1);
    char *value = given ? tn_keep_values(r, layout, 1) : NULL;
    for (uint32_t i = 0; i < type->count && tn_is_sound(r); i++) {
        const tn_layout *part = tn_layout_of(type->element ? type->element : type->members[i].type);
        if (part->initial == zeros && type->element) break;
        if (part->initial == zeros) continue;
        if (!value) value = tn_keep_values(r, layout, 1);
        if (value)
            memcpy(value + (type->element ? i * part->room : type->members[i].offset), part->initial, part->room);
    }
    if (!value) return;
    read_parts(r, type, value, given);
    layout->initial = value;
}

static void read_defaults(tn_reader *r) {
    tn_layout largest = {0};
    largest.alignment = largest.type.over_alignment = r->pack->alignment;
    for (uint32_t i = 0; i < r->type_count; i++) largest.room = tn_max_u32(largest.room, r->types[i]->room);
    const char *zeros = tn_keep_values(r, &largest, 1);
    for (uint32_t i = 0; i < r->type_count && tn_is_sound(r); i++) read_default(r, r->types[i], zeros);
}

/* ---- The lists ---- */

/* A save lists the first types. It can be trusted with pointers only if each has one number there. */
static void number_saved_types(tn_reader *r) {
    uint32_t count = tn_read_below(r, r->type_count + 1);
    const tn_type **saved = tn_keep(r, count, sizeof *saved);
    for (uint32_t i = 0; saved && i < count && tn_insist(r, r->types[i]->type.number == TN_NO_INDEX); i++) {
        r->types[i]->type.number = i;
        saved[i] = &r->types[i]->type;
    }
    r->module->types = saved;
    r->module->type_count = count;
}

void tn_read_layouts(tn_reader *r) {
    make_basic_types(r);
    uint32_t count = 0;
    TN_READ_LIST(r, r->types, count);
    while (r->type_count < count) {
        tn_layout *type = read_layout(r);
        if (!tn_is_sound(r)) return;
        r->types[r->type_count++] = type;
    }
    number_saved_types(r);
    read_defaults(r);
    const tn_type **declared = tn_read_list(r, &r->module->declared_types.count, sizeof *declared);
    for (uint32_t i = 0; i < r->module->declared_types.count; i++) declared[i] = &tn_read_type(r)->type;
    r->module->declared_types.items = declared;
}

void tn_read_constants(tn_reader *r) {
    TN_READ_LIST(r, r->constants, r->constant_count);
    for (uint32_t i = 0; i < r->constant_count; i++) {
        const tn_layout *type = tn_read_type(r);
        r->constants[i] = (tn_constant){type, tn_read_kept_value(r, type)};
    }
}
