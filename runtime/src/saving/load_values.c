/* A save's types, and its values as this program's. */
#include <stdio.h>

#include <tenet/loading.h>

static const unsigned char scalar_sizes[] = {1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 4, 8, 0};

/* ---- Types ---- */

/* A type may use only the `known` before it. */
static tn_saved_type *read_type_number(tn_loader *l, tn_saved_type *types, uint32_t known) {
    uint64_t number = tn_read(l, 4);
    return tn_expect(l, number < known) ? &types[number] : NULL;
}

static void read_type(tn_loader *l, tn_saved_type *types, uint32_t number) {
    tn_saved_type *type = &types[number];
    uint64_t kind = tn_read(l, 1);
    type->name = tn_read_name(l);
    bool is_table = kind == TN_SAVED_TABLE;
    if (is_table) kind = TN_KIND_ARRAY;
    if (kind == TN_SAVED_LINE_AND_RENAMES) {
        tn_read_renamed_placeholders(l);
        kind = TN_KIND_LINE;
    }
    if (!tn_expect(l, kind <= TN_KIND_LIST)) return;
    type->kind = (tn_kind)kind;
    if (kind == TN_KIND_LINE) {
        type->size = TN_SAVED_LINE_SIZE;
        return;
    }
    if (kind < TN_KIND_ENUM) {
        type->size = kind == TN_KIND_POINTER && l->keeps_pointers ? sizeof(void *) : scalar_sizes[kind];
        return;
    }
    type->count = kind == TN_KIND_ARRAY ? (uint32_t)tn_read(l, 4) : tn_read_count(l, 17);
    uint64_t size = kind == TN_KIND_ENUM ? tn_read(l, 1) : 0;
    tn_expect(l, kind != TN_KIND_ENUM || size == 1 || size == 2 || size == 4);
    uint32_t members = kind == TN_KIND_ARRAY ? 1 : type->count;
    type->names = tn_scratch(l, members, sizeof *type->names);
    type->members = tn_scratch(l, members, sizeof *type->members);
    for (uint32_t i = 0; type->names && type->members && i < members; i++) {
        if (kind != TN_KIND_ARRAY) type->names[i] = tn_read_name(l);
        const tn_saved_type *member = type->members[i] =
            kind == TN_KIND_ENUM ? NULL : read_type_number(l, types, number);
        if (!member) continue;
        size += (uint64_t)member->size * (kind == TN_KIND_ARRAY ? type->count : 1);
        type->depth = tn_max_u32(type->depth, member->depth + 1);
    }
    if (is_table) type->index = read_type_number(l, types, number);
    if (type->index) tn_expect(l, type->index->kind == TN_KIND_ENUM && type->index->count == type->count);
    if (kind == TN_KIND_LIST && l->status == TN_OK)
        tn_expect(l, members == 2 && type->members[0]->kind == TN_KIND_I32 && type->members[1]->kind == TN_KIND_ARRAY);
    if (tn_expect(l, size <= TN_MOST_TYPE_SIZE && type->depth <= TN_MOST_TYPE_DEPTH)) type->size = (size_t)size;
}

static tn_name record_name(const void *records, uint32_t number) {
    const tn_type *type = ((const tn_record_info *)records)[number].type;
    return tn_name_of(type->name, type->was);
}

static tn_name event_name(const void *events, uint32_t number) {
    const tn_type *type = ((const tn_event_info *)events)[number].type;
    return tn_name_of(type->name, type->was);
}

void tn_read_saved_records(tn_loader *l, tn_saved_records *records, const char *noun, tn_namer *name_of,
                           const void *things, uint32_t count) {
    records->count = tn_read_count(l, 4);
    records->types = tn_scratch(l, records->count, sizeof *records->types);
    tn_name *names = tn_scratch(l, records->count, sizeof *names);
    for (uint32_t i = 0; records->types && names && i < records->count; i++) {
        const tn_saved_type *type = records->types[i] = read_type_number(l, l->types, l->type_count);
        if (type && tn_expect(l, type->kind == TN_KIND_RECORD)) names[i] = type->name;
    }
    records->numbers = tn_match_names(l, names, records->count, name_of, things, count);
    for (uint32_t i = 0; names && records->numbers && i < records->count; i++)
        if (records->numbers[i] == TN_NO_INDEX) tn_note(l, "dropped the %s `%s`", noun, names[i].text);
}

static tn_name type_name(const void *types, uint32_t number) {
    const tn_type *type = ((const tn_type *const *)types)[number];
    return tn_name_of(type->name, type->was);
}

static void find_successors(tn_loader *l, tn_saved_type *types, uint32_t count) {
    tn_name *names = tn_scratch(l, count, sizeof *names);
    for (uint32_t i = 0; names && i < count; i++) names[i] = types[i].name;
    const uint32_t *numbers = tn_match_names(l, names, count, type_name, l->module->types, l->module->type_count);
    for (uint32_t i = 0; numbers && i < count; i++)
        if (numbers[i] != TN_NO_INDEX) types[i].successor = l->module->types[numbers[i]];
}

void tn_read_types(tn_loader *l) {
    const tn_module *module = l->module;
    uint32_t count = tn_read_count(l, 18);
    tn_saved_type *types = tn_scratch(l, count, sizeof *types);
    if (!types) return;
    for (uint32_t i = 0; i < count && l->status == TN_OK; i++) read_type(l, types, i);
    find_successors(l, types, count);

    l->types = types;
    l->type_count = count;
    tn_read_saved_records(l, &l->components, "component", record_name, module->components, module->component_count);
    tn_read_saved_records(l, &l->singletons, "singleton", record_name, module->singletons, module->singleton_count);
    tn_read_saved_records(l, &l->events, "event", event_name, module->events, module->event_count);
}

static tn_name member_name(const void *members, uint32_t number) {
    const tn_member *member = (const tn_member *)members + number;
    return tn_name_of(member->name, member->was);
}

tn_pairing *tn_pair(tn_loader *l, tn_saved_type *saved, const tn_type *type) {
    for (tn_pairing *known = saved->pairings; known; known = known->next)
        if (known->type == type) return known;
    uint32_t named = saved->count;
    uint32_t *members = tn_match_names(l, saved->names, named, member_name, type->members, type->count);
    bool *is_given = tn_scratch(l, type->count, sizeof *is_given);
    bool *is_noted = tn_scratch(l, named, sizeof *is_noted);
    tn_pairing *pairing = tn_scratch(l, 1, sizeof *pairing);
    if (!members || !is_given || !is_noted || !pairing) return NULL;
    *pairing = (tn_pairing){saved->pairings, type, members, is_given, is_noted, NULL};
    if (saved->kind == TN_KIND_ENUM)
        tn_merge_names(l, saved->names, named, member_name, type->members, type->count, members);
    for (uint32_t i = 0; i < named; i++) {
        bool is_transient = members[i] != TN_NO_INDEX && type->members[members[i]].is_transient &&
                            !(l->keeps_pointers && tn_has_pointer(type->members[members[i]].type));
        if (is_transient) members[i] = TN_NO_INDEX;
        if (members[i] != TN_NO_INDEX)
            is_given[members[i]] = true;
        else if (saved->kind == TN_KIND_RECORD)
            tn_note(l, "dropped the field `%s.%s`%s", saved->name.text, saved->names[i].text,
                    is_transient ? ", which is now transient" : "");
    }
    return saved->pairings = pairing;
}

uint32_t tn_timed_successor(tn_loader *l, tn_saved_type *saved, const tn_type *type, uint32_t member) {
    const tn_pairing *pairing = tn_pair(l, saved, type);
    uint32_t successor = pairing ? pairing->members[member] : TN_NO_INDEX;
    if (successor == TN_NO_INDEX || type->members[successor].is_timed) return successor;
    if (!pairing->is_noted[member])
        tn_note(l, "dropped the expiries of `%s.%s`, which is no longer timed", type->name,
                type->members[successor].name);
    pairing->is_noted[member] = true;
    return TN_NO_INDEX;
}

/* ---- Values ---- */

/* The same place in many values. */
typedef struct rows {
    const unsigned char *from;
    char *to;
    const char *initial; /* or NULL for zeros */
    size_t from_stride, to_stride, initial_stride, count;
    bool is_transient; /* so a reload carries over only the pointers in it */
} rows;

/* The way to a field, innermost first. */
typedef struct path {
    const struct path *outer;
    const char *name;
} path;

static size_t write_path(char *text, size_t size, const path *place) {
    size_t used = place->outer ? write_path(text, size, place->outer) : 0;
    (void)snprintf(text + used, size - used, "%s%s", place->outer ? "." : "", place->name);
    return strlen(text);
}

static void refuse_value(tn_loader *l, const path *place, const char *what, const char *saved, const tn_type *type) {
    char text[160];
    write_path(text, sizeof text, place);
    tn_reject(l, "`%s` cannot be carried over: `%s` cannot hold its saved %s `%.80s`", text, type->name, what, saved);
}

static void fill(rows r, size_t offset, size_t size) {
    for (size_t i = 0; i < r.count; i++) {
        if (r.initial)
            memcpy(r.to + i * r.to_stride + offset, r.initial + i * r.initial_stride + offset, size);
        else
            memset(r.to + i * r.to_stride + offset, 0, size);
    }
}

static void store(char *to, uint64_t bits, size_t size) {
    unsigned char bytes[8];
    tn_put_number(bytes, bits, size);
    tn_copy_numbers(to, 0, bytes, 0, size, 1);
}

static bool is_number(tn_kind kind) { return kind >= TN_KIND_I8 && kind <= TN_KIND_F64; }

/* Any integer, by its sign and magnitude; and any number, as a double where that is exact. */
typedef struct number {
    bool is_integer, is_negative, is_real;
    uint64_t magnitude;
    double real;
} number;

static number read_number(tn_kind kind, uint64_t bits) {
    const double beyond = 18446744073709551616.0;
    number n = {true, false, true, bits, 0};
    if (kind < TN_KIND_F32) {
        unsigned width = scalar_sizes[kind] * 8U;
        n.is_negative = kind < TN_KIND_U8 && bits >> (width - 1);
        if (n.is_negative) n.magnitude = (~bits & UINT64_MAX >> (64 - width)) + 1;
        n.is_real = (double)n.magnitude < beyond && (uint64_t)(double)n.magnitude == n.magnitude;
        n.real = n.is_negative ? -(double)n.magnitude : (double)n.magnitude;
        return n;
    }
    uint32_t low = (uint32_t)bits;
    float single;
    memcpy(&single, &low, sizeof single);
    memcpy(&n.real, &bits, sizeof n.real);
    if (kind == TN_KIND_F32) n.real = single;
    n.is_negative = n.real < 0;
    n.is_integer = fabs(n.real) < beyond && floor(n.real) == n.real;
    n.magnitude = n.is_integer ? (uint64_t)fabs(n.real) : 0;
    return n;
}

/* False unless the kind has exactly this number. */
static bool store_number(char *to, tn_kind kind, number n) {
    if (kind == TN_KIND_F64) {
        memcpy(to, &n.real, sizeof n.real);
        return n.is_real;
    }
    if (kind == TN_KIND_F32) {
        float single = (float)n.real;
        memcpy(to, &single, sizeof single);
        return n.is_real && (single == n.real || isnan(single));
    }
    uint64_t most = UINT64_MAX >> (64 - scalar_sizes[kind] * 8U + (kind < TN_KIND_U8));
    store(to, n.is_negative ? 0 - n.magnitude : n.magnitude, scalar_sizes[kind]);
    return n.is_integer && (n.is_negative ? kind < TN_KIND_U8 && n.magnitude - 1 <= most : n.magnitude <= most);
}

static void convert_enum(tn_loader *l, tn_saved_type *saved, const tn_type *type, char *to, uint64_t value,
                         const path *place) {
    const tn_pairing *pairing = tn_pair(l, saved, type);
    if (!pairing) return;
    /* A host may have stored a number that names nothing. It stays one. */
    bool is_stray = value >= saved->count;
    uint64_t now = is_stray ? value - saved->count + type->count : pairing->members[value];
    if (is_stray ? now >> type->size * 8 != 0 : now == TN_NO_INDEX)
        refuse_value(l, place, "value", is_stray ? "?" : saved->names[value].text, type);
    store(to, now, type->size);
}

static void convert_scalars(tn_loader *l, tn_saved_type *saved, const tn_type *type, rows r, const path *place) {
    for (size_t i = 0; i < r.count && l->status == TN_OK; i++) {
        uint64_t bits = tn_get_number(r.from + i * r.from_stride, saved->size);
        char *to = r.to + i * r.to_stride;
        if (type->kind == TN_KIND_ENUM)
            convert_enum(l, saved, type, to, bits, place);
        else if (type->kind == TN_KIND_BOOL)
            *to = (char)(bits != 0);
        else if (type->kind == TN_KIND_STRING && tn_expect(l, bits <= l->strings.count))
            memcpy(to, &l->strings.items[bits], sizeof(tn_string));
        else if (is_number(type->kind) && !store_number(to, type->kind, read_number(saved->kind, bits)))
            refuse_value(l, place, "value of type", saved->name.text, type);
    }
}

static void convert_lines(tn_loader *l, const tn_saved_type *saved, const tn_type *type, rows r, const path *place) {
    for (size_t i = 0; i < r.count && l->status == TN_OK; i++) {
        tn_line line = {0, 0, {0}};
        const unsigned char *from = r.from + i * r.from_stride;
        if (saved->kind == TN_KIND_LINE)
            tn_convert_line(l, from, &line);
        else if (!tn_find_line_that_says(l, tn_get_u32(from), &line))
            refuse_value(l, place, "string", tn_text(l->live, l->strings.items[tn_get_u32(from)]), type);
        memcpy(r.to + i * r.to_stride, &line, sizeof line);
    }
}

static void convert(tn_loader *l, tn_saved_type *saved, const tn_type *type, rows r, const path *place);

static rows part_of(rows r, size_t from_offset, size_t offset) {
    r.from += from_offset;
    r.to += offset;
    if (r.initial) r.initial += offset;
    return r;
}

static bool loses_elements(const tn_saved_type *saved, const tn_type *type) {
    return saved->kind == TN_KIND_ARRAY && type->kind == TN_KIND_ARRAY &&
           ((saved->count > type->count && !(saved->index && type->index)) ||
            loses_elements(saved->members[0], type->element));
}

static void convert_records(tn_loader *l, tn_saved_type *saved, const tn_type *type, rows r, const path *place) {
    const tn_pairing *pairing = tn_pair(l, saved, type);
    size_t from_offset = 0;
    for (uint32_t i = 0; pairing && i < saved->count; from_offset += saved->members[i++]->size) {
        if (pairing->members[i] == TN_NO_INDEX) continue;
        const tn_member *field = &type->members[pairing->members[i]];
        if (!pairing->is_noted[i] && loses_elements(saved->members[i], field->type)) {
            tn_note(l, "dropped the last elements of `%s.%s`, which was `%s` and is now `%s`", type->name, field->name,
                    saved->members[i]->name.text, field->type->name);
            pairing->is_noted[i] = true;
        }
        rows part = part_of(r, from_offset, field->offset);
        part.is_transient |= field->is_transient;
        convert(l, saved->members[i], field->type, part, &(path){place, field->name});
    }
    for (uint32_t i = 0; pairing && i < type->count; i++)
        if (!pairing->is_given[i]) fill(r, type->members[i].offset, type->members[i].type->size);
}

/* The first elements of one of the rows, which are arrays. */
static void convert_elements(tn_loader *l, tn_saved_type *saved, const tn_type *type, rows r, size_t row, size_t count,
                             const path *place) {
    size_t size = type->element->size;
    rows elements = {r.from + row * r.from_stride,
                     r.to + row * r.to_stride,
                     r.initial ? r.initial + row * r.initial_stride : NULL,
                     saved->members[0]->size,
                     size,
                     size,
                     count,
                     r.is_transient};
    convert(l, saved->members[0], type->element, elements, place);
}

static void convert_arrays(tn_loader *l, tn_saved_type *saved, const tn_type *type, rows r, const path *place) {
    size_t size = type->element->size;
    size_t shared = tn_min_u32(saved->count, type->count);
    for (size_t i = 0; i < r.count && l->status == TN_OK; i++) convert_elements(l, saved, type, r, i, shared, place);
    if (shared < type->count) fill(r, shared * size, (type->count - shared) * size);
}

/* Where a value has taken over several saved ones, it keeps its own element, or else the first. */
static const uint32_t *find_origins(tn_loader *l, tn_saved_type *saved, const tn_type *type) {
    tn_pairing *pairing = tn_pair(l, saved, type);
    if (!pairing || pairing->origins) return pairing ? pairing->origins : NULL;
    uint32_t *origins = pairing->origins = tn_scratch(l, type->count, sizeof *origins);
    for (uint32_t i = 0; origins && i < saved->count; i++) {
        uint32_t value = pairing->members[i];
        if (value != TN_NO_INDEX && (!origins[value] || member_name(type->members, value).hash == saved->names[i].hash))
            origins[value] = i + 1;
    }
    for (uint32_t i = 0; origins && i < saved->count; i++)
        if (pairing->members[i] == TN_NO_INDEX || origins[pairing->members[i]] != i + 1)
            tn_note(l, "dropped what tables held for `%s.%s`", saved->name.text, saved->names[i].text);
    return origins;
}

static void convert_tables(tn_loader *l, tn_saved_type *saved, const tn_type *type, rows r, const path *place) {
    size_t size = type->element->size;
    if (saved->index->successor != type->index) refuse_value(l, place, "value of type", saved->name.text, type);
    const uint32_t *origins = find_origins(l, saved->index, type->index);
    for (uint32_t i = 0; origins && i < type->count && l->status == TN_OK; i++) {
        if (origins[i])
            convert(l, saved->members[0], type->element,
                    part_of(r, (origins[i] - 1) * saved->members[0]->size, i * size), place);
        else
            fill(r, i * size, size);
    }
}

/* From lists, or from arrays. */
static void convert_lists(tn_loader *l, tn_saved_type *saved, const tn_type *type, rows r, const path *place) {
    bool is_list = saved->kind == TN_KIND_LIST;
    tn_saved_type *array = is_list ? saved->members[1] : saved;
    const tn_member *items = &type->members[1];
    fill(r, 0, type->size);
    for (size_t i = 0; i < r.count && l->status == TN_OK; i++) {
        uint32_t count = is_list ? tn_get_u32(r.from + i * r.from_stride) : array->count;
        if (!tn_expect(l, count <= array->count)) return;
        if (count > items->type->count) {
            char text[16];
            (void)snprintf(text, sizeof text, "%lu", (unsigned long)count);
            refuse_value(l, place, "length", text, type);
            return;
        }
        store(r.to + i * r.to_stride, count, 4);
        convert_elements(l, array, items->type, part_of(r, is_list ? 4 : 0, items->offset), i, count, place);
    }
}

static void convert(tn_loader *l, tn_saved_type *saved, const tn_type *type, rows r, const path *place) {
    bool is_declared = type->kind == TN_KIND_ENUM || type->kind == TN_KIND_RECORD;
    bool is_forgotten = saved->kind == TN_KIND_POINTER && type->kind == TN_KIND_POINTER && !l->keeps_pointers;
    if (is_forgotten || (r.is_transient && (saved->kind != type->kind || !tn_has_pointer(type))))
        fill(r, 0, type->size);
    else if (type->kind == TN_KIND_LINE && (saved->kind == TN_KIND_LINE || saved->kind == TN_KIND_STRING))
        convert_lines(l, saved, type, r, place);
    else if (type->kind == TN_KIND_LIST && (saved->kind == TN_KIND_LIST || saved->kind == TN_KIND_ARRAY))
        convert_lists(l, saved, type, r, place);
    else if ((saved->kind != type->kind && !(is_number(saved->kind) && is_number(type->kind))) ||
             (is_declared && place->outer && saved->successor != type))
        refuse_value(l, place, "value of type", saved->name.text, type);
    else if (type->kind == TN_KIND_RECORD)
        convert_records(l, saved, type, r, place);
    else if (type->kind == TN_KIND_ARRAY)
        (saved->index && type->index ? convert_tables : convert_arrays)(l, saved, type, r, place);
    else if (saved->kind == type->kind &&
             (is_number(type->kind) || type->kind == TN_KIND_ENTITY || type->kind == TN_KIND_POINTER))
        tn_copy_numbers(r.to, r.to_stride, r.from, r.from_stride, type->size, r.count);
    else
        convert_scalars(l, saved, type, r, place);
    for (size_t i = 0; type->is_choice && !r.is_transient && i < r.count && l->status == TN_OK; i++)
        tn_follow_choice(l, r.to + i * r.to_stride);
}

void tn_convert(tn_loader *l, tn_saved_type *saved, const unsigned char *from, const tn_type *type, const void *initial,
                void *to, size_t count) {
    if (l->status != TN_OK) return;
    convert(l, saved, type, (rows){from, to, initial, saved->size, type->size, 0, count, false},
            &(path){NULL, type->name});
}
