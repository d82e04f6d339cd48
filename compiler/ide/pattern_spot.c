#include "ide/pattern_spot.h"

#include <ctype.h>
#include <string.h>

#include "base/limits.h"
#include "base/list.h"
#include "syntax/literal.h"

// A brace that is still open: a placeholder's, or that of a case's text.
typedef struct {
    Span path;
    int commas;
    bool is_case, is_counted;
} Brace;

static bool is_in_word(char c) { return isalnum((unsigned char)c) || c == '_'; }

// From an apostrophe, past the text that it quotes.
static uint32_t skip_apostrophe(Span typed, uint32_t at, bool is_counted) {
    const char *text = typed.source->text;
    char following = text[++at];
    if (following != '{' && following != '}' && (following != '#' || !is_counted)) return at + (following == '\'');
    for (; at < typed.end; at++)
        if (text[at] == '\'' && text[++at] != '\'') break;
    return at;
}

static Brace open_placeholder(Span typed, uint32_t brace) {
    const char *text = typed.source->text;
    Span path = {typed.source, brace + 1, 0};
    while (path.begin < typed.end && text[path.begin] == ' ') path.begin++;
    path.end = path.begin;
    while (path.end < typed.end && (is_in_word(text[path.end]) || text[path.end] == '.')) path.end++;
    return (Brace){.path = path};
}

static bool names_a_plural(const char *kind) {
    kind += strspn(kind, " ");
    return strncmp(kind, "select", strlen("select")) != 0 || is_in_word(kind[strlen("select")]);
}

static PatternSpot spot_in(const Brace *brace, Span typed) {
    PatternSpot spot = {AT_TEXT, brace->path, typed.end};
    if (brace->is_case) return spot;
    while (is_in_word(typed.source->text[spot.word - 1])) spot.word--;
    if (brace->commas) {
        spot.kind = brace->commas == 1 ? AT_CHOICE_KIND : AT_CASE;
    } else if (brace->path.end == typed.end) {
        spot.kind = AT_NAME;
        spot.path.end = spot.word;
    }
    return spot;
}

PatternSpot find_pattern_spot(Span typed) {
    const char *text = typed.source->text;
    Brace open[(2 * MAX_PATTERN_NESTING) + 2] = {{.is_case = true}}; // the first stands for the whole text
    int depth = 0;
    for (uint32_t at = typed.begin; at < typed.end;) {
        Brace *brace = &open[depth];
        if (text[at] == '\'' && brace->is_case) {
            at = skip_apostrophe(typed, at, brace->is_counted);
            continue;
        }
        if (text[at] == '{') {
            if (++depth == COUNT_OF(open)) return (PatternSpot){.kind = AT_TEXT};
            open[depth] = brace->is_case ? open_placeholder(typed, at)
                                         : (Brace){.is_case = true, .is_counted = brace->is_counted};
        } else if (text[at] == '}' && depth) {
            depth--;
        } else if (text[at] == ',' && !brace->is_case && !brace->commas++) {
            brace->is_counted = names_a_plural(text + at + 1);
        }
        at += text[at] == '\\' ? decode_escape(text + at).length : 1;
    }
    return spot_in(&open[depth], typed);
}
