/* A pack's lines and their languages. A pattern needs no check, since any bytes are safe to format. */
#include "reader.h"

enum { MOST_PLURAL_TESTS = 64 };

static void read_placeholders(tn_reader *r, tn_line_table *table) {
    tn_placeholder_info *placeholders = tn_read_list(r, &table->placeholder_count, sizeof *placeholders);
    for (uint32_t i = 0; i < table->placeholder_count; i++) {
        tn_name_info names = tn_read_name_info(r);
        placeholders[i] = (tn_placeholder_info){names.name, names.was, &tn_read_type(r)->type};
    }
    table->placeholders = placeholders;
}

static void read_ids(tn_reader *r, tn_line_table *table) {
    tn_line_info *lines = tn_read_list(r, &table->line_count, sizeof *lines);
    if (!lines) return;
    for (tn_line_info *line = lines; line != lines + table->line_count; line++) {
        line->id = (tn_string)tn_read_scalar(r, tn_basic_type(r, TN_KIND_STRING));
        line->signature = tn_read_below(r, (uint64_t)UINT32_MAX + 1);
        line->first_placeholder = tn_read_below(r, table->placeholder_count + 1);
        line->placeholder_count =
            tn_read_below(r, tn_min_u32(TN_LINE_VALUES, table->placeholder_count - line->first_placeholder) + 1);
        if (tn_insist(r, line->id)) table->number_count = tn_max_u32(table->number_count, line->id + 1);
    }
    uint32_t *numbers = tn_keep(r, table->number_count, sizeof *numbers);
    for (uint32_t i = 0; numbers && i < table->line_count; i++) numbers[lines[i].id] = i + 1;
    table->lines = lines;
    table->numbers = numbers;
}

static tn_plural_rules read_plural_rules(tn_reader *r) {
    tn_plural_rules rules = {NULL, 0};
    tn_plural_test *tests = tn_read_list(r, &rules.count, sizeof *tests);
    for (uint32_t i = 0; i < rules.count && tn_insist(r, i < MOST_PLURAL_TESTS); i++) {
        tests[i].modulus = tn_read_below(r, UINT32_MAX);
        tests[i].low = tn_read_below(r, UINT32_MAX);
        tests[i].high = tn_read_below(r, UINT32_MAX);
        tests[i].is_negated = tn_read_flag(r);
        tests[i].category = (uint8_t)tn_read_below(r, TN_AND_NEXT + 1);
    }
    rules.items = tests;
    return rules;
}

static void read_language(tn_reader *r, const tn_line_table *table, tn_language_info *language, bool is_source) {
    language->tag = tn_read_pack_text(r);
    language->fallback = tn_read_below(r, table->language_count);
    language->cardinal = read_plural_rules(r);
    language->ordinal = read_plural_rules(r);
    const char **patterns = tn_keep(r, table->line_count, sizeof *patterns);
    for (uint32_t i = 0; patterns && i < table->line_count && tn_is_sound(r); i++) {
        if (tn_read_flag(r)) patterns[i] = tn_read_pack_text(r);
        tn_insist(r, patterns[i] ? strlen(patterns[i]) <= TN_MOST_PATTERN_BYTES : !is_source);
    }
    language->patterns = patterns;
}

void tn_read_lines(tn_reader *r) {
    tn_line_table *table = tn_read_flag(r) ? tn_keep(r, 1, sizeof *table) : NULL;
    if (!table) return;
    read_placeholders(r, table);
    if (tn_is_sound(r)) read_ids(r, table);
    tn_language_info *languages = tn_read_list(r, &table->language_count, sizeof *languages);
    tn_insist(r, table->language_count);
    for (uint32_t i = 0; i < table->language_count; i++) read_language(r, table, &languages[i], !i);
    for (uint32_t i = 0; i < table->language_count && tn_is_sound(r); i++) {
        size_t length = strlen(languages[i].tag);
        uint32_t next = languages[i].fallback;
        tn_insist(r, length < TN_LANGUAGE_SIZE && (!next || strlen(languages[next].tag) < length));
    }
    table->languages = languages;
    table->code = &tn_line_functions;
    r->module->lines = table;
}
