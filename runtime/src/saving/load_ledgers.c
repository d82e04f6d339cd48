/* A save's `per`s: which parts of this program's they are, and what has become of their values. */
#include <tenet/loading.h>

void tn_read_saved_parts(tn_loader *l, tn_saved_ledger *saved) {
    uint32_t count = (uint32_t)tn_read(l, 1);
    saved->part_count = tn_expect(l, count <= TN_MOST_PARTS) ? count : 0;
    for (uint32_t i = 0; i < saved->part_count; i++) {
        saved->names[i] = tn_read_name(l);
        uint64_t source = tn_read(l, 1);
        uint64_t kind = tn_read(l, 1);
        if (!tn_expect(l, source <= TN_PART_VARIABLE && kind <= TN_KIND_ENUM)) return;
        saved->sources[i] = (tn_part_source)source;
        saved->kinds[i] = (tn_kind)kind;
        if (kind != TN_KIND_ENUM) continue;
        uint64_t type = tn_read(l, 4);
        if (tn_expect(l, type < l->type_count && l->types[type].kind == TN_KIND_ENUM))
            saved->enums[i] = &l->types[type];
    }
}

void tn_read_saved_rows(tn_loader *l, tn_saved_ledger *saved, size_t state_size) {
    saved->row_size = (size_t)saved->part_count * 8 + state_size;
    saved->row_count = tn_read_count(l, saved->row_size);
    saved->rows = tn_read_bytes(l, (uint64_t)saved->row_count * saved->row_size);
    if (!saved->rows) saved->row_count = 0;
}

static bool is_integer(tn_kind kind) { return kind >= TN_KIND_I8 && kind <= TN_KIND_U64; }

static bool is_compatible(const tn_saved_ledger *saved, uint32_t place, const tn_type *type) {
    /* By number, since a pack's world may list its header's types in place of its own. */
    const tn_type *successor = saved->enums[place] ? saved->enums[place]->successor : NULL;
    if (type->kind == TN_KIND_ENUM) return successor && successor->number == type->number;
    return saved->kinds[place] == type->kind || (is_integer(saved->kinds[place]) && is_integer(type->kind));
}

static tn_name part_name(const void *parts, uint32_t number) {
    const tn_part_info *part = (const tn_part_info *)parts + number;
    return tn_name_of(part->name, part->was);
}

bool tn_trace_parts(tn_loader *l, const tn_saved_ledger *saved, const tn_ledger_info *info, tn_part_origins *origins) {
    const tn_part_info *parts = info->parts.items;
    if (l->status != TN_OK || info->parts.count > saved->part_count) return false;
    if (!info->parts.count) return true;
    uint32_t *successors = tn_match_names(l, saved->names, saved->part_count, part_name, parts, info->parts.count);
    for (uint32_t i = 0; successors && i < info->parts.count; i++) {
        uint32_t place = 0;
        while (place < saved->part_count && successors[place] != i) place++;
        /* A variable cannot have a `@was`, so one with a new name is the first that is left of its type. */
        if (place == saved->part_count && parts[i].source == TN_PART_VARIABLE)
            for (place = 0; place < saved->part_count; place++)
                if (successors[place] == TN_NO_INDEX && saved->sources[place] == TN_PART_VARIABLE &&
                    is_compatible(saved, place, parts[i].type))
                    break;
        if (place == saved->part_count || !is_compatible(saved, place, parts[i].type)) return false;
        successors[place] = i;
        origins->places[i] = place;
    }
    return successors;
}

static bool fits(tn_kind saved, uint64_t value, const tn_type *type) {
    bool is_signed = type->kind < TN_KIND_U8;
    uint64_t most = UINT64_MAX >> (64 - type->size * 8 + is_signed);
    return saved < TN_KIND_U8 && value >> 63 ? is_signed && ~value <= most : value <= most;
}

static bool carry_enum(tn_loader *l, tn_saved_type *saved, const tn_type *type, uint64_t *value) {
    const tn_pairing *pairing = tn_pair(l, saved, type);
    if (!pairing) return false;
    /* A host may have passed a number that names nothing. It stays one. */
    bool is_stray = *value >= saved->count;
    *value = is_stray ? *value - saved->count + type->count : pairing->members[*value];
    return is_stray || *value != TN_NO_INDEX;
}

bool tn_carry_key(tn_loader *l, const tn_saved_ledger *saved, uint32_t row, const tn_ledger_info *info,
                  const tn_part_origins *origins, tn_row_key *key) {
    for (uint32_t i = 0; i < info->parts.count; i++) {
        const tn_type *type = info->parts.items[i].type;
        size_t place = origins->places[i];
        uint64_t *value = &key->values[i];
        *value = tn_get_number(saved->rows + row * saved->row_size + place * 8, 8);
        if (type->kind == TN_KIND_ENUM && !carry_enum(l, saved->enums[place], type, value)) return false;
        if (is_integer(type->kind) && !fits(saved->kinds[place], *value, type)) return false;
        if (type->kind != TN_KIND_STRING) continue;
        if (!tn_expect(l, *value <= l->strings.count)) return false;
        *value = l->strings.items[*value];
    }
    return true;
}
