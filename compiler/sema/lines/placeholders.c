#include "sema/lines/placeholders.h"

#include <string.h>
#include <tenet/lines.h>

#include "base/spelling.h"
#include "base/text.h"

const Placeholder *find_placeholder(const Line *line, const char *name) {
    FOR_EACH(const Placeholder, placeholder, line->placeholders) {
        size_t i = 0;
        while (name[i] && (name[i] == '.' ? '_' : name[i]) == placeholder->name[i]) i++;
        if (!name[i] && !placeholder->name[i]) return placeholder;
    }
    return NULL;
}

// ---- Renaming ----

enum { MOST_PATHS = 256 };

static const Declared *named_by(const Expr *step) {
    if (!step) return NULL;
    if (step->kind == EXPR_LOCAL) return &step->local->declared;
    if (step->kind == EXPR_FIELD) return &step->field->declared;
    return step->kind == EXPR_COMPONENT || step->kind == EXPR_SINGLETON ? &step->type->record->declared : NULL;
}

// A word's `!`, which marks a reused name, goes to the end of the path.
static NameList prefixed(Context *context, NameList words, NameList tails) {
    NameList paths = {0};
    FOR_EACH(Name, word, words) {
        int length = (int)strcspn(word->text, "!");
        FOR_EACH(Name, tail, tails) {
            const char *mark = strchr(tail->text, '!') ? "" : word->text + length;
            PUSH(context->arena, paths,
                 (Name){.text = arena_format(context->arena, "%.*s_%s%s", length, word->text, tail->text, mark)});
        }
    }
    return paths;
}

// A load takes the first that the save has. So each word's present name, which a newer thing may have taken, is last.
NameList former_paths(Context *context, const char *path, const Expr *value) {
    NameList paths = {0}; // of the words from `end` on
    for (const char *end = path + strlen(path); end;) {
        const char *start = end;
        while (start > path && start[-1] != '.') start--;
        Name word = {.text = intern_bytes(context, start, (size_t)(end - start))};
        const Declared *declared = named_by(value);
        NameList words = {0};
        if (declared && strcmp(declared->name, word.text) == 0)
            for (int i = 0; i < declared->was.count && (i + 2) * paths.count <= MOST_PATHS && i + 2 <= MOST_PATHS; i++)
                PUSH(context->arena, words, declared->was.items[i]);
        PUSH(context->arena, words, word);
        paths = paths.count ? prefixed(context, words, paths) : words;
        value = declared && value->operands.count ? value->operands.items[0] : NULL;
        end = start > path ? start - 1 : NULL;
    }
    paths.count--;
    return paths;
}

// ---- Checking ----

typedef struct {
    Arena *arena;
    const Line *line;
    PatternFault fault;
} Inspection;

static const char *describe_unknown(Arena *arena, const Line *line, const char *name) {
    Text message = {.arena = arena};
    text_format(&message, "the line has no placeholder `%s`; it has %s", name, line->placeholders.count ? "" : "none");
    for (int i = 0; i < line->placeholders.count; i++)
        text_format(&message, "%s`%s`", i ? ", " : "", line->placeholders.items[i].name);
    return text_string(&message);
}

static const char *key_problem(Arena *arena, const Type *type, const char *key) {
    if (type->kind == TYPE_STRING || strcmp(key, "other") == 0) return NULL;
    if (type->kind == TYPE_BOOL)
        return strcmp(key, "true") == 0 || strcmp(key, "false") == 0
                   ? NULL
                   : "the cases of a `bool` are `true`, `false` and `other`";
    FOR_EACH(const Declared, value, type->enumeration->values)
        if (strcmp(value->name, key) == 0) return NULL;
    Nearest nearest = {.wanted = key};
    FOR_EACH(const Declared, value, type->enumeration->values) nearest_consider(&nearest, value->name);
    const char *advice = nearest.best ? arena_format(arena, "; did you mean `%s`?", nearest.best) : "";
    return arena_format(arena, "`%s` has no value `%s`%s", type->name, key, advice);
}

static PatternFault fault_of(Arena *arena, const Line *line, const PatternPart *part) {
    const Placeholder *placeholder = find_placeholder(line, part->text);
    if (!placeholder) return (PatternFault){describe_unknown(arena, line, part->text), part->range};
    const Type *type = placeholder->type;
    if ((part->kind == PART_PLURAL || part->kind == PART_ORDINAL) && !type_is_integer(type))
        return (PatternFault){arena_format(arena, "`%s` needs an integer, but `%s` is `%s`",
                                           part->kind == PART_PLURAL ? "plural" : "selectordinal", part->text,
                                           type->name),
                              part->range};
    if (part->kind != PART_SELECT) return (PatternFault){0};
    if (type->kind != TYPE_ENUM && type->kind != TYPE_BOOL && type->kind != TYPE_STRING)
        return (PatternFault){arena_format(arena, "`select` needs an enum, a `bool` or a `string`, but `%s` is %s",
                                           part->text, type_is_line(type) ? "a line" : "a number"),
                              part->range};
    FOR_EACH(const PatternCase, option, part->cases) {
        const char *problem = key_problem(arena, type, option->key);
        if (problem) return (PatternFault){problem, option->range};
    }
    return (PatternFault){0};
}

static void inspect(void *user, const PatternPart *part) {
    Inspection *inspection = user;
    if (!inspection->fault.message) inspection->fault = fault_of(inspection->arena, inspection->line, part);
}

PatternFault check_placeholders(Arena *arena, const Line *line, Pattern pattern) {
    Inspection inspection = {arena, line, {0}};
    visit_pattern(pattern, inspect, &inspection);
    return inspection.fault;
}

// ---- Encoding ----

static void add_mark(Text *out, int mark) { text_add_char(out, (char)mark); }

static void encode(Text *out, const Line *line, Pattern pattern);

// Exact numbers come first and `other` last, wherever they are written.
static void encode_cases(Text *out, const Line *line, const PatternPart *choice) {
    enum { EXACT, WORD, OTHER };
    for (int turn = EXACT; turn <= OTHER; turn++) {
        FOR_EACH(const PatternCase, option, choice->cases) {
            if (turn != (option->key[0] == '=' ? EXACT : strcmp(option->key, "other") == 0 ? OTHER : WORD)) continue;
            add_mark(out, TN_MARK_CASE);
            if (turn != OTHER) text_add(out, option->key);
            add_mark(out, TN_MARK_BODY);
            encode(out, line, option->body);
        }
    }
    add_mark(out, TN_MARK_END);
}

static void encode(Text *out, const Line *line, Pattern pattern) {
    static const int marks[] = {[PART_VALUE] = TN_MARK_VALUE,
                                [PART_COUNT] = TN_MARK_VALUE,
                                [PART_PLURAL] = TN_MARK_PLURAL,
                                [PART_ORDINAL] = TN_MARK_ORDINAL,
                                [PART_SELECT] = TN_MARK_SELECT};
    FOR_EACH(const PatternPart, part, pattern) {
        if (part->kind == PART_TEXT) {
            text_add(out, part->text);
            continue;
        }
        add_mark(out, marks[part->kind]);
        add_mark(out, '0' + (int)(find_placeholder(line, part->text) - line->placeholders.items));
        if (part->cases.count) encode_cases(out, line, part);
    }
}

const char *encode_pattern(Arena *arena, const Line *line, Pattern pattern) {
    if (pattern.count == 1 && pattern.items->kind == PART_TEXT) return pattern.items->text;
    Text out = {.arena = arena};
    encode(&out, line, pattern);
    return text_string(&out);
}
