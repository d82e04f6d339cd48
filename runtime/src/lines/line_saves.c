/* A line in a save, which knows it by its id and its values by their names. */
#include <tenet/save_format.h>

static bool is_integer(tn_kind kind) { return kind == TN_KIND_I64 || kind == TN_KIND_U64; }
static bool is_float(tn_kind kind) { return kind == TN_KIND_F32 || kind == TN_KIND_F64; }

static uint64_t saved_bits(const tn_type *type, uint64_t bits, tn_string_numberer *number, void *saver) {
    const uint64_t infinity = UINT64_C(0x7FF0000000000000);
    if (type->kind == TN_KIND_STRING || type->kind == TN_KIND_LINE) return number(saver, (tn_string)bits);
    if (type->kind == TN_KIND_ENUM) return bits < type->count ? tn_hash(type->members[bits].name) : 0;
    return is_float(type->kind) && bits << 1 > infinity << 1 ? infinity | infinity >> 1 : bits; /* one NaN for all */
}

static void pack_line(const tn_module *module, const tn_line *line, unsigned char *to, tn_string_numberer *number,
                      void *saver) {
    const tn_line_info *info = tn_find_line(module->lines, line->id);
    tn_put_number(to, number(saver, line->id), 4);
    if (!info || info->signature != line->signature) return;
    to += 4;
    for (uint32_t i = 0; i < info->placeholder_count; i++, to += TN_SAVED_VALUE_SIZE) {
        const tn_placeholder_info *placeholder = &module->lines->placeholders[info->first_placeholder + i];
        tn_put_number(to, tn_hash(placeholder->name), 4);
        to[4] = (unsigned char)placeholder->type->kind;
        tn_put_number(to + 5, saved_bits(placeholder->type, line->values[i], number, saver), 8);
    }
}

static bool unpack_value(const tn_module *module, const tn_type *type, tn_kind kind, uint64_t bits,
                         tn_saved_strings strings, uint64_t *value) {
    if (is_float(type->kind) && (is_integer(kind) || is_float(kind))) {
        double real = kind == TN_KIND_I64 && bits >> 63 ? -(double)(0 - bits) : (double)bits;
        if (is_float(kind)) memcpy(&real, &bits, sizeof real);
        if (type->kind == TN_KIND_F32) real = (float)real;
        memcpy(value, &real, sizeof real);
        return true;
    }
    bool is_alike = is_integer(kind) && is_integer(type->kind) && !(bits >> 63);
    if (kind != type->kind && !is_alike) return false;
    if (kind == TN_KIND_STRING || kind == TN_KIND_LINE) {
        if (bits > strings.count) return false;
        bits = strings.items[bits];
    }
    const tn_line_info *inner = kind == TN_KIND_LINE ? tn_find_line(module->lines, bits) : NULL;
    if (kind == TN_KIND_LINE && bits && (!inner || inner->placeholder_count)) return false;
    *value = bits;
    return true;
}

static tn_string id_of_text(const tn_module *module, const char *text) {
    const tn_line_table *table = module->lines;
    for (uint32_t i = 0; i < table->line_count; i++)
        if (!table->lines[i].placeholder_count && strcmp(table->languages->patterns[i], text) == 0)
            return table->lines[i].id;
    return 0;
}

const tn_line_code tn_line_functions = {tn_write_line, pack_line, unpack_value, id_of_text};
