#include "ide/skim.h"

#include <string.h>

#include "base/spelling.h"
#include "syntax/literal.h"
#include "syntax/parse.h"
#include "syntax/token.h"

bool is_program_path(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && compare_folded(dot, ".tenet") == 0;
}

// Searching is many times quicker than lexing, and in most files these words are all near the top.
static uint32_t last_place_of_interest(const Source *source) {
    if (strlen(source->text) < source->size) return source->size;
    static const char *const words[] = {"import", "module", "override"};
    const char *last = source->text;
    for (int i = 0; i < COUNT_OF(words); i++)
        for (const char *at = strstr(last, words[i]); at; at = strstr(at + 1, words[i])) last = at;
    return (uint32_t)(last - source->text);
}

// Looks no further than the first declaration after the imports, so that a large game is not parsed twice.
static bool may_be_only_tests(const Source *source) {
    Lexer lexer = {.source = source};
    TokenKind kind = next_code_token(&lexer).kind;
    if (kind != TOKEN_IMPORT) return false;
    while (kind == TOKEN_IMPORT || kind == TOKEN_STRING || kind == TOKEN_SEMICOLON) kind = next_code_token(&lexer).kind;
    if (kind == TOKEN_AT) {
        while (kind != TOKEN_RIGHT_PAREN && kind != TOKEN_LEFT_BRACE && kind != TOKEN_END)
            kind = next_code_token(&lexer).kind;
        kind = next_code_token(&lexer).kind;
    }
    return kind == TOKEN_TEST || kind == TOKEN_END;
}

static bool is_only_tests(Arena *arena, const char *text, size_t size) {
    Context context = {.arena = arena};
    const FileNode *file = parse_file(&context, source_new(arena, "", text, size));
    FOR_EACH(DeclNode *, node, file->declarations)
        if ((*node)->kind != NODE_IMPORT && (*node)->kind != NODE_TEST) return false;
    return !file->has_errors;
}

Skim skim_program(Arena *arena, const char *text, size_t size) {
    Source source = {.path = "", .text = text + bom_size(text, size)};
    source.size = (uint32_t)(text + size - source.text);
    uint32_t last = last_place_of_interest(&source);

    Skim skim = {0};
    Context context = {.arena = arena};
    Lexer lexer = {.source = &source};
    for (Token token = next_code_token(&lexer); token.kind != TOKEN_END && token.span.begin <= last;) {
        Token next = next_code_token(&lexer);
        if (token.kind == TOKEN_IMPORT && next.kind == TOKEN_STRING)
            PUSH(arena, skim.imports, string_value(&context, next.span));
        if (token.kind == TOKEN_MODULE && token_is_name(next.kind)) skim.names_module = true;
        if (token.kind == TOKEN_OVERRIDE && token_class(next.kind) >= CLASS_RESERVED) skim.overrides = true;
        token = next;
    }
    skim.is_only_tests = may_be_only_tests(&source) && is_only_tests(arena, text, size);
    return skim;
}

static bool is_one_of(const char *word, const char *const *words) {
    for (; *words; words++)
        if (compare_folded(word, *words) == 0) return true;
    return false;
}

// `at` is just after `#include`.
static void add_include(Arena *arena, Skim *skim, const char *at) {
    at += strspn(at, " \t\r\n");
    bool is_quoted = *at == '"';
    at += is_quoted;
    char *name = arena_copy(arena, at, strcspn(at, is_quoted ? "\"\r\n" : " \t\r\n"));
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
    if (*name && *name != '<') PUSH(arena, skim->imports, name);
}

// Most `.txt` files are prose, whose lines too may start with "rule" or "response".
Skim skim_script(Arena *arena, const char *text, size_t size) {
    static const char *const rare_words[] = {"criterion", "enumeration", NULL};
    static const char *const common_words[] = {"rule", "response", "criteria", NULL};
    bool has_brace = memchr(text, '{', size);
    bool has_marks = has_brace || memchr(text, '"', size);

    Skim skim = {0};
    int lines = 0;
    int entries = 0;
    for (const char *at = text + bom_size(text, size); at < text + size; at += strcspn(at, "\r\n") + 1) {
        at += strspn(at, " \t\r\n");
        if (!*at || strncmp(at, "//", 2) == 0) continue;
        char word[16] = {0};
        size_t length = strcspn(at, " \t\r\n\"");
        if (length < sizeof word) memcpy(word, at, length);
        if (compare_folded(word, "#include") == 0) add_include(arena, &skim, at + length);

        bool is_common = is_one_of(word, common_words);
        bool is_rare = is_one_of(word, rare_words) || (word[0] == '#' && skim.imports.count);
        if (!lines++ && (is_rare || (is_common && has_marks))) skim.looks_like_script = true;
        entries += is_rare || is_common;
    }
    if (entries >= 2 && has_brace) skim.looks_like_script = true;
    return skim;
}
