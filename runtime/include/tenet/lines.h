/* How a program's lines and their translations are described to the runtime. Not for hosts. */
#ifndef TENET_LINES_H
#define TENET_LINES_H

#include <string.h>

#include "module.h"

/* A pattern is UTF-8 with these marks in it, which UTF-8 never has. A place is a digit that numbers a placeholder:
 *
 *     VALUE place
 *     PLURAL place, ORDINAL place or SELECT place; then for each case CASE key BODY pattern; then END
 *
 * The first case that fits is taken. A key is `=` and a number, a plural category, a value as text, or empty for
 * `other`. Any bytes at all are safe to format. */
enum { TN_MARK_PLURAL = 0xF8, TN_MARK_ORDINAL, TN_MARK_SELECT, TN_MARK_CASE, TN_MARK_BODY, TN_MARK_END, TN_MARK_VALUE };

enum { TN_MOST_PATTERN_BYTES = 1 << 17 };

/* CLDR's plural categories. */
typedef enum tn_plural { TN_ZERO, TN_ONE, TN_TWO, TN_FEW, TN_MANY, TN_OTHER, TN_AND_NEXT } tn_plural;

/* Whether a count, or its remainder unless the modulus is 0, is from `low` to `high`. A count has the category of the
 * first run of tests that it passes, and a run goes on while that is TN_AND_NEXT. */
typedef struct tn_plural_test {
    uint32_t modulus, low, high;
    bool is_negated;
    uint8_t category;
} tn_plural_test;
typedef TN_LIST(tn_plural_test) tn_plural_rules;

/* In tn_line.values, an integer is extended to 64 bits, a float is a double's bits, and a line is its id. */
typedef struct tn_placeholder_info {
    const char *name, *was; /* as in tn_type */
    const tn_type *type;    /* an integer's is `i64` or `u64` */
} tn_placeholder_info;

typedef struct tn_line_info {
    tn_string id;
    uint32_t signature;
    uint32_t first_placeholder, placeholder_count;
} tn_line_info;

typedef struct tn_language_info {
    const char *tag;
    const char *const *patterns; /* by line; NULL for one that it lacks, which the source language never does */
    uint32_t fallback;           /* the language to try next. It has a shorter tag, or is the source. */
    tn_plural_rules cardinal, ordinal;
} tn_language_info;

/* In a save, a line is its id and then, for each value, a hash of its name, its kind and its bits. */
enum { TN_SAVED_VALUE_SIZE = 4 + 1 + 8, TN_SAVED_LINE_SIZE = 4 + TN_LINE_VALUES * TN_SAVED_VALUE_SIZE };

/* The strings of a save, by its own numbers, which count from 1. */
typedef struct tn_saved_strings {
    tn_string *items;
    uint32_t count;
} tn_saved_strings;

/* Gives the number that a save has for a string. */
typedef uint32_t tn_string_numberer(void *saver, tn_string string);

/* Printing and saving reach lines only through these, so a program with no lines links none of their code. */
typedef struct tn_line_code {
    void (*write)(tn_world *w, const tn_line *line);
    /* `to` starts as zeros. */
    void (*pack)(const tn_module *module, const tn_line *line, unsigned char *to, tn_string_numberer *number,
                 void *saver);
    /* Converts a saved value that is not of an enum. False, with `value` left alone, if the type cannot hold it. */
    bool (*unpack_value)(const tn_module *module, const tn_type *type, tn_kind kind, uint64_t bits,
                         tn_saved_strings strings, uint64_t *value);
    /* Of the first line that says just this in the source language, or 0. */
    tn_string (*id_of_text)(const tn_module *module, const char *text);
} tn_line_code;

typedef struct tn_line_table {
    const tn_line_info *lines;
    const tn_placeholder_info *placeholders;
    const tn_language_info *languages; /* the source's is first */
    const uint32_t *numbers;           /* by tn_string: 1 + the line that has that id, or 0 */
    uint32_t line_count, placeholder_count, language_count, number_count;
    const tn_line_code *code;
} tn_line_table;

/* NULL for the empty line, and for one that the program lacks. */
static inline const tn_line_info *tn_find_line(const tn_line_table *table, uint64_t id) {
    return table && id < table->number_count && table->numbers[id] ? &table->lines[table->numbers[id] - 1] : NULL;
}

static inline uint64_t tn_float_bits(const tn_world *w, double value) {
    uint64_t bits;
    (void)w;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* ---- language.c ---- */

const char *tn_plural_name(tn_plural category);
tn_plural tn_plural_of(tn_plural_rules rules, uint64_t count);
/* The length of `tag` if text in that language serves one who wants the other, as `pt` does `pt_BR`; otherwise 0. */
size_t tn_language_serves(const char *tag, const char *wanted);
/* The one that serves best, or TN_NO_INDEX. */
uint32_t tn_find_language(const tn_line_table *table, const char *wanted);

/* ---- line_text.c ---- */

/* Adds its text to what `print` is making. */
void tn_write_line(tn_world *w, const tn_line *line);
void tn_write_line_in(tn_world *w, const tn_line *line, uint32_t language);

/* ---- line_strings.c ---- */

/* For `text` in a test. The language "" is the world's. */
tn_string tn_test_text(tn_world *w, const tn_line *line, tn_string language);

/* ---- line_saves.c ---- */

extern const tn_line_code tn_line_functions;

#endif
