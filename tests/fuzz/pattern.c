// Fuzzes the parser and the encoder of patterns, and gives the runtime's formatter both what they make and the input as
// it is, since a pack may hold any bytes.
#include <tenet/lines.h>
#include <tenet/world.h>

#include "fuzz.h"
#include "lines/languages.h"
#include "sema/lines/placeholders.h"
#include "syntax/literal.h"

enum { OUTER = 1, INNER, VALUES = 6 };

static const tn_type types[VALUES] = {{.kind = TN_KIND_I64},  {.kind = TN_KIND_U64},    {.kind = TN_KIND_F64},
                                      {.kind = TN_KIND_BOOL}, {.kind = TN_KIND_STRING}, {.kind = TN_KIND_LINE}};
static const tn_placeholder_info placeholders[VALUES] = {{"n", NULL, &types[0]}, {"u", NULL, &types[1]},
                                                         {"x", NULL, &types[2]}, {"b", NULL, &types[3]},
                                                         {"s", NULL, &types[4]}, {"l", NULL, &types[5]}};

static bool is_utf8(Arena *arena, const char *text) { return strcmp(as_utf8(arena, text), text) == 0; }

// A short buffer holds the start of what a long one does. `is_sound` says that the pattern is the encoder's.
static void format_pattern(Arena *arena, const char *pattern, size_t choice, bool is_sound) {
    const tn_line_info lines[] = {{OUTER, 1, 0, VALUES}, {INNER, 0, 0, choice % 2 ? VALUES : 0}};
    const char *const patterns[] = {pattern, strlen(pattern) < 200 ? pattern : "inner"};
    PluralRules rules = plural_rules_of("cy");
    const tn_language_info language = {"cy", patterns, 0, rules.cardinal, rules.ordinal};
    const tn_line_table table = {lines, placeholders, &language, (const uint32_t[]){0, 1, 2}, 2, VALUES, 1, 3, NULL};
    const tn_module module = {.lines = &table};
    tn_world world = {.module = &module};
    tn_line line = {OUTER, 1, {choice % 9 - 2, UINT64_MAX, tn_float_bits(NULL, 0.1), choice & 1, 0, INNER}};

    int32_t length = tn_line_text(&world, &line, NULL, 0);
    REQUIRE(length >= 0);
    size_t size = choice % ((size_t)length + 1) + 1;
    char *whole = malloc((size_t)length + 1);
    char *start = malloc(size);
    REQUIRE(whole && start);
    REQUIRE(tn_line_text(&world, &line, whole, (size_t)length + 1) == length && strlen(whole) == (size_t)length);
    REQUIRE(tn_line_text(&world, &line, start, size) == length && !strncmp(start, whole, strlen(start)));
    REQUIRE(!is_sound || (is_utf8(arena, whole) && is_utf8(arena, start) && strlen(start) + 4 >= size));
    free(whole);
    free(start);
}

static void check_range(void *user, const PatternPart *part) {
    REQUIRE(part->range.begin < part->range.end && part->range.end <= *(const size_t *)user);
}

static void try_source(Arena *arena, const char *text, size_t choice) {
    static const TypeKind kinds[] = {TYPE_I64, TYPE_U64, TYPE_F64, TYPE_BOOL, TYPE_STRING, TYPE_F64};
    size_t length = strlen(text);
    Pattern pattern;
    PatternFault fault = parse_pattern(arena, text, &pattern);
    visit_pattern(pattern, check_range, &length);
    Line line = {0};
    // Like a line, a float can only be shown, so it stands in for one.
    for (int i = 0; i < VALUES; i++)
        PUSH(arena, line.placeholders, (Placeholder){.name = placeholders[i].name, .type = basic_type(kinds[i])});
    if (!fault.message) fault = check_placeholders(arena, &line, pattern);
    REQUIRE(fault.range.begin <= fault.range.end && fault.range.end <= length);
    if (fault.message) return;
    const char *encoded = encode_pattern(arena, &line, pattern);
    REQUIRE(strlen(encoded) <= 2 * length);
    format_pattern(arena, encoded, choice, true);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    const char *bytes = arena_copy(&arena, (const char *)data, size);
    format_pattern(&arena, bytes, size, false);
    try_source(&arena, as_utf8(&arena, bytes), size);
    arena_free(&arena);
    return 0;
}
