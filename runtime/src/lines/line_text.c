/* Turns a line into text, with no memory but the caller's. */
#include <tenet/internal.h>
#include <tenet/story.h>

typedef const unsigned char *pattern;

typedef struct formatter {
    const tn_world *w;
    const tn_line_table *table;
    uint32_t language;
    char *text;
    size_t size, length; /* the second goes on counting when the text is full */
} formatter;

/* One line, in the language that has it. */
typedef struct utterance {
    const tn_line_info *info;
    const tn_language_info *language;
    const uint64_t *values;
} utterance;

typedef struct value {
    const tn_type *type; /* NULL where a pattern names none */
    uint64_t bits;
    char buffer[TN_FLOAT_TEXT_SIZE];
} value;

static void put(formatter *f, const void *bytes, size_t count) {
    if (f->length < f->size)
        memcpy(f->text + f->length, bytes, count < f->size - f->length ? count : f->size - f->length);
    if (f->length <= INT32_MAX) f->length += count;
}

/* ---- Values ---- */

static pattern read_value(const formatter *f, const utterance *said, pattern at, value *v) {
    uint32_t place = (uint32_t)*at - '0';
    bool is_there = place < said->info->placeholder_count;
    v->type = is_there ? f->table->placeholders[said->info->first_placeholder + place].type : NULL;
    v->bits = is_there ? said->values[place] : 0;
    return at + is_there;
}

static bool is_negative(const value *v) { return v->type && v->type->kind == TN_KIND_I64 && v->bits >> 63; }

static uint64_t magnitude_of(const value *v) { return is_negative(v) ? 0 - v->bits : v->bits; }

static const char *integer_text(value *v) {
    char *at = v->buffer + sizeof v->buffer;
    uint64_t rest = magnitude_of(v);
    *--at = '\0';
    do *--at = (char)('0' + rest % 10);
    while (rest /= 10);
    if (is_negative(v)) *--at = '-';
    return at;
}

static const char *value_text(const formatter *f, value *v) {
    double real;
    memcpy(&real, &v->bits, sizeof real);
    switch (v->type ? v->type->kind : TN_KIND_LINE) {
    case TN_KIND_BOOL: return v->bits ? "true" : "false";
    case TN_KIND_I64:
    case TN_KIND_U64: return integer_text(v);
    case TN_KIND_F32:
    case TN_KIND_F64: return tn_float_text(v->buffer, real, v->type->kind == TN_KIND_F32);
    case TN_KIND_STRING: return tn_text(f->w, (tn_string)v->bits);
    case TN_KIND_ENUM: return v->bits < v->type->count ? v->type->members[v->bits].name : "";
    default: return "";
    }
}

/* ---- Patterns ---- */

static pattern end_of_text(pattern at) {
    while ((unsigned char)(*at - 1) < TN_MARK_PLURAL - 1) at++;
    return at;
}

/* Goes past the cases of choices further in, to this choice's end or, if `stops_at_case`, its next case. */
static pattern skip(pattern at, bool stops_at_case) {
    for (size_t depth = 0; *(at = end_of_text(at)); at++) {
        if (*at <= TN_MARK_SELECT) depth++;
        if (*at == TN_MARK_CASE && stops_at_case && !depth) break;
        if (*at == TN_MARK_END && !depth--) break;
    }
    return at;
}

static bool is_key(pattern key, pattern end, const char *text) {
    while (key < end && *key == (unsigned char)*text) key++, text++;
    return key == end && !*text;
}

/* Gives the body of the case that fits. */
static pattern choose(const formatter *f, const utterance *said, unsigned mark, pattern at) {
    value v;
    at = read_value(f, said, at, &v);
    const char *text = value_text(f, &v);
    tn_plural_rules rules = mark == TN_MARK_PLURAL ? said->language->cardinal : said->language->ordinal;
    const char *word = mark == TN_MARK_SELECT ? text : tn_plural_name(tn_plural_of(rules, magnitude_of(&v)));
    while (*at == TN_MARK_CASE) {
        pattern key = at + 1;
        at = end_of_text(key);
        if (key == at || (*key == '=' ? is_key(key + 1, at, text) : is_key(key, at, word))) break;
        at = skip(at, true);
    }
    return at;
}

static void put_line(formatter *f, uint64_t id, const tn_line *line);

static pattern put_value(formatter *f, const utterance *said, pattern at) {
    value v;
    at = read_value(f, said, at, &v);
    if (v.type && v.type->kind == TN_KIND_LINE) {
        put_line(f, v.bits, NULL); /* which shows no values, so this goes no deeper */
    } else {
        const char *text = value_text(f, &v);
        put(f, text, strlen(text));
    }
    return at;
}

static void put_pattern(formatter *f, const utterance *said, pattern at) {
    while (*at) {
        pattern end = end_of_text(at);
        if (end != at) put(f, at, (size_t)(end - at));
        if (!*end) return;
        at = end + 1;
        if (*end == TN_MARK_VALUE) at = put_value(f, said, at);
        if (*end <= TN_MARK_SELECT) at = choose(f, said, *end, at);
        if (*end == TN_MARK_CASE) at = skip(at, false); /* the chosen one is over */
    }
}

/* A host may have kept a line from before a reload that changed its placeholders. With no values to trust, it has
 * no text, like a line that is gone. */
static void put_line(formatter *f, uint64_t id, const tn_line *line) {
    const tn_line_table *table = f->table;
    utterance said = {tn_find_line(table, id), NULL, line ? line->values : NULL};
    if (!said.info || (said.info->placeholder_count && (!line || line->signature != said.info->signature))) return;
    size_t number = (size_t)(said.info - table->lines);
    said.language = &table->languages[f->language];
    while (!said.language->patterns[number]) said.language = &table->languages[said.language->fallback];
    put_pattern(f, &said, (pattern)said.language->patterns[number]);
}

/* Gives the length of the whole text. */
static size_t format_line(const tn_world *w, const tn_line *line, uint32_t language, char *text, size_t size) {
    formatter f = {w, w->module->lines, language, text, size, 0};
    put_line(&f, line->id, line);
    if (!size) return f.length;
    size_t end = f.length < size ? f.length : size - 1;
    while (end && end < f.length && (text[end] & 0xC0) == 0x80) end--;
    text[end] = '\0';
    return f.length;
}

/* ---- For hosts ---- */

int32_t tn_line_text(tn_world *world, const tn_line *line, char *text, size_t size) {
    if (text && size) *text = '\0';
    if (!world) return TN_BAD_ARGUMENT;
    if (!line || (!text && size))
        return tn_refuse(world, TN_BAD_ARGUMENT, __func__, line ? "the buffer is NULL" : "the line is NULL");
    size_t length = format_line(world, line, world->language, text, size);
    return length < INT32_MAX ? (int32_t)length : INT32_MAX;
}

const char *tn_line_id(const tn_world *world, const tn_line *line) { return line ? tn_text(world, line->id) : ""; }

/* ---- For a program's code ---- */

void tn_write_line_in(tn_world *w, const tn_line *line, uint32_t language) {
    size_t length = format_line(w, line, language, NULL, 0);
    if (tn_out_of_memory(w)) return;
    if (length >= INT32_MAX || !TN_RESERVE(w, w->line, length + 1)) {
        tn_break(w);
        return;
    }
    w->line.count += (uint32_t)format_line(w, line, language, w->line.items + w->line.count, length + 1);
}

void tn_write_line(tn_world *w, const tn_line *line) { tn_write_line_in(w, line, w->language); }
