// Checks the string literals that are lines. Each becomes an EXPR_RECORD of its id, its signature and its values.
#include <string.h>
#include <tenet/lines.h>

#include "base/limits.h"
#include "base/text.h"
#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/lines/placeholders.h"
#include "sema/observer/observer.h"
#include "syntax/literal.h"

typedef struct {
    Placeholder placeholder;
    const char *path; // as it is written
    Expr *value;
} Reading;

typedef struct {
    Checker *checker;
    StringPlaces places;
    char *exported; // the text, whose placeholders' dots become underscores
    LIST(Reading) readings;
    bool is_sound;
} LineChecker;

static Span span_of(const LineChecker *literal, TextRange range) {
    return span_in_string(literal->places, range.begin, range.end);
}

// ---- Placeholders ----

static const ExprNode *path_node(const LineChecker *literal, const PatternPart *part) {
    Checker *checker = literal->checker;
    ExprNode *node = NULL;
    for (uint32_t at = 0, depth = 0; part->range.begin + at < part->range.end; depth++) {
        uint32_t length = (uint32_t)strcspn(part->text + at, ".");
        TextRange word = {part->range.begin + at, part->range.begin + at + length};
        if (depth > MAX_NESTING) return NULL;
        ExprNode *step = NEW(checker->arena, ExprNode);
        *step = (ExprNode){.kind = node ? NODE_FIELD : NODE_NAME,
                           .span = span_of(literal, (TextRange){part->range.begin, word.end}),
                           .name = {intern_bytes(checker->context, part->text + at, length), span_of(literal, word)},
                           .operand = node};
        node = step;
        at += length + 1;
    }
    return node;
}

// The type that the runtime is told of, or NULL if a line cannot show the value.
static const Type *shown_type(const Type *type) {
    if (type->kind != TYPE_U64 && type_is_integer(type)) return basic_type(TYPE_I64);
    bool is_shown = type_is_number(type) || type->kind == TYPE_BOOL || type->kind == TYPE_STRING ||
                    type->kind == TYPE_ENUM || type_is_line(type);
    return is_shown ? type : NULL;
}

// A constant line is just its id, so that the whole can be a constant too.
static Expr *check_placeholder(const LineChecker *literal, const PatternPart *part, Placeholder *placeholder) {
    Checker *checker = literal->checker;
    Span span = span_of(literal, part->range);
    const ExprNode *node = path_node(literal, part);
    if (!node) return reject(checker, span, "this placeholder is more than %d fields deep", MAX_NESTING);
    Expr *value = check_value(checker, node, NULL);
    placeholder->type = shown_type(value->type);
    if (!placeholder->type && !is_error(value))
        return reject(checker, span,
                      "a line cannot show `%s`, which is `%s`; a placeholder is a number, a `bool`, a `string`, an "
                      "enum or a line",
                      part->text, value->type->name);
    if (!value->is_constant || !type_is_line(value->type)) return value;
    if (value->operands.count > 1)
        return reject(checker, span, "`%s` has placeholders of its own, so it cannot be a value in another line",
                      part->text);
    return key_of_value(checker, value);
}

static bool add_reading(LineChecker *literal, Reading reading) {
    Checker *checker = literal->checker;
    FOR_EACH(Reading, earlier, literal->readings) {
        if (earlier->placeholder.name != reading.placeholder.name) continue;
        if (strcmp(earlier->path, reading.path) == 0) return true;
        report(checker->context, CODE_DUPLICATE_NAME, reading.value->span,
               "translators would see both `%s` and `%s` as `%s`", earlier->path, reading.path,
               reading.placeholder.name);
        return false;
    }
    if (literal->readings.count == TN_LINE_VALUES && literal->is_sound)
        report(checker->context, CODE_LIMIT, reading.value->span, "a line may have at most %d different placeholders",
               TN_LINE_VALUES);
    if (literal->readings.count == TN_LINE_VALUES) return false;
    PUSH(checker->arena, literal->readings, reading);
    return true;
}

// Each use is checked, since an editor must know of them all.
static void read_placeholder(void *user, const PatternPart *part) {
    LineChecker *literal = user;
    if (part->kind == PART_COUNT) return;
    char *name = literal->exported + part->range.begin;
    size_t length = part->range.end - part->range.begin;
    for (size_t i = 0; i < length; i++)
        if (name[i] == '.') name[i] = '_';
    Reading reading = {.placeholder.name = intern_bytes(literal->checker->context, name, length), .path = part->text};
    reading.value = check_placeholder(literal, part, &reading.placeholder);
    if (part->kind == PART_SELECT && reading.placeholder.type) {
        FOR_EACH(const PatternCase, option, part->cases) {
            Name key = {intern(literal->checker->context, option->key), span_of(literal, option->range)};
            observe_case(literal->checker, key, reading.placeholder.type);
        }
    }
    if (!is_error(reading.value))
        reading.placeholder.was = former_paths(literal->checker->context, part->text, reading.value);
    literal->is_sound &= !is_error(reading.value) && add_reading(literal, reading);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const Reading *)a)->placeholder.name, ((const Reading *)b)->placeholder.name);
}

static uint32_t signature_of(Arena *arena, const Line *line) {
    if (!line->placeholders.count) return 0;
    Text spelling = {.arena = arena};
    FOR_EACH(const Placeholder, placeholder, line->placeholders) {
        text_format(&spelling, "%s:%s ", placeholder->name, placeholder->type->name);
        if (placeholder->type->kind != TYPE_ENUM) continue;
        // A line holds a value's number, which means another once they are reordered.
        FOR_EACH(const Declared, value, placeholder->type->enumeration->values)
            text_format(&spelling, "%s ", value->name);
    }
    return tn_hash(text_string(&spelling)) | 1;
}

// ---- The whole ----

static Expr *new_line_value(const LineChecker *literal, const Line *line, Span span) {
    Checker *checker = literal->checker;
    int count = line->placeholders.count ? LINE_FIRST_VALUE + line->placeholders.count : 1;
    Expr *expr = new_expr(checker, EXPR_RECORD, line_type(checker), span, count);
    expr->slots = NEW_ARRAY(checker->arena, int, count);
    for (int i = 0; i < count; i++) expr->slots[i] = i;
    expr->operands.items[LINE_ID] = new_literal(checker, basic_type(TYPE_STRING), span, (Scalar){.text = line->id});
    if (count > 1)
        expr->operands.items[LINE_SIGNATURE] =
            new_literal(checker, basic_type(TYPE_U32), span, (Scalar){.bits = line->signature});
    for (int i = 0; i < literal->readings.count; i++)
        expr->operands.items[LINE_FIRST_VALUE + i] = literal->readings.items[i].value;
    return fold(checker->context, expr);
}

static Expr *report_fault(const LineChecker *literal, Code code, PatternFault fault) {
    Span span = span_of(literal, fault.range);
    report(literal->checker->context, code, span, "%s", fault.message);
    return error_expr(literal->checker, span);
}

Expr *check_line(Checker *checker, const ExprNode *node) {
    Arena *arena = checker->arena;
    if (!node->text[0] && !node->name.text) return default_value(checker->context, line_type(checker), node->span);
    LineChecker literal = {.checker = checker,
                           .places = places_in_string(arena, quoted_part(node)),
                           .exported = arena_copy(arena, node->text, strlen(node->text)),
                           .is_sound = true};
    Line draft = {.span = node->span};
    PatternFault fault = parse_pattern(arena, node->text, &draft.pattern);
    if (!fault.message) fault = swallowed_placeholder(draft.pattern);
    // An editor wants the names in a line that is half written, but one mistake gives one error.
    Trial trial = fault.message ? begin_trial(checker->context) : (Trial){0};
    visit_pattern(draft.pattern, read_placeholder, &literal);
    if (fault.message) {
        end_trial(checker->context, trial);
        return report_fault(&literal, CODE_SYNTAX, fault);
    }
    if (!literal.is_sound) return error_expr(checker, node->span);

    SORT(literal.readings, by_name);
    FOR_EACH(Reading, reading, literal.readings) PUSH(arena, draft.placeholders, reading->placeholder);
    fault = check_placeholders(arena, &draft, draft.pattern);
    if (fault.message) return report_fault(&literal, CODE_TYPE, fault);
    draft.text = literal.exported;
    draft.signature = signature_of(arena, &draft);
    const Line *line = add_line(checker, draft, node);
    if (line) observe_line(checker, node->span, line);
    return line ? new_line_value(&literal, line, node->span) : error_expr(checker, node->span);
}

// ---- Text joined with `+` ----

// False if it is neither text nor something that a placeholder can name.
static bool add_joined(Text *text, const ExprNode *operand) {
    if (operand->kind == NODE_STRING) {
        Span quoted = quoted_part(operand);
        text_add_bytes(text, quoted.source->text + quoted.begin + 1, quoted.end - quoted.begin - 2);
        return true;
    }
    const ExprNode *root = operand;
    while (root->kind == NODE_FIELD) root = root->operand;
    text_format(text, "{%s}", root->kind == NODE_NAME ? span_text(text->arena, operand->span) : "value");
    return root->kind == NODE_NAME;
}

bool refuse_joined_line(Checker *checker, const ExprNode *chain) {
    bool has_text = chain->operand->kind == NODE_STRING;
    FOR_EACH(const LinkNode, link, chain->links) {
        if (link->op != OP_ADD) return false;
        has_text |= link->operand->kind == NODE_STRING;
    }
    if (!has_text) return false;
    Text text = {.arena = checker->arena};
    bool is_named = add_joined(&text, chain->operand);
    FOR_EACH(const LinkNode, link, chain->links) is_named &= add_joined(&text, link->operand);
    reject(checker, chain->span, "a line cannot be joined with `+`; write `\"%s\"`%s", text_string(&text),
           is_named ? "" : ", after giving each value a name with `let`");
    return true;
}

// ---- Placeholders, before they can be checked ----

typedef struct {
    Checker *checker;
    NameList names;
} RootFinder;

static void note_root(void *user, const PatternPart *part) {
    RootFinder *finder = user;
    const char *root = intern_bytes(finder->checker->context, part->text, strcspn(part->text, "."));
    PUSH(finder->checker->arena, finder->names, (Name){.text = root});
}

NameList placeholder_roots(Checker *checker, const ExprNode *node) {
    RootFinder finder = {.checker = checker};
    Pattern pattern = {0};
    if (strchr(node->text, '{')) parse_pattern(checker->arena, node->text, &pattern);
    visit_pattern(pattern, note_root, &finder);
    return finder.names;
}
