// Compares a text with its formatted self. The two differ only in white space, so a line can match only the one that
// has as many other characters before it. That takes one pass, where a search for the shortest diff can be quadratic.
#include "cli/diff.h"

#include <stdbool.h>
#include <string.h>

#include "base/list.h"
#include "base/source.h"
#include "base/text.h"

enum { CONTEXT_LINES = 3 };

typedef struct {
    const char *text;
    size_t length;     // with its newline
    size_t ink_before; // how many bytes before it are not white space
    bool is_blank;
} DiffLine;
typedef LIST(DiffLine) DiffLineList;

// Lines `begin` up to `end`, from 0.
typedef struct {
    int begin, end;
} Range;

typedef struct {
    Range old, new;
} Change;
typedef LIST(Change) ChangeList;

static DiffLineList split_lines(Arena *arena, const char *text) {
    DiffLineList lines = {0};
    size_t ink = 0;
    for (const char *at = text; *at;) {
        DiffLine line = {.text = at, .ink_before = ink};
        if (at == text) at += bom_size(text, strlen(text));
        for (; *at && *at != '\n'; at++) ink += !strchr(" \t\v\f\r", *at);
        if (*at) at++;
        line.length = (size_t)(at - line.text);
        line.is_blank = ink == line.ink_before;
        PUSH(arena, lines, line);
    }
    return lines;
}

static bool are_equal(const DiffLine *old, const DiffLine *new) {
    return old->ink_before == new->ink_before && old->length == new->length &&
           !memcmp(old->text, new->text, old->length);
}

static bool comes_first(const DiffLine *line, const DiffLine *other) {
    return line->ink_before == other->ink_before ? line->is_blank : line->ink_before < other->ink_before;
}

static ChangeList find_changes(Arena *arena, DiffLineList old, DiffLineList new) {
    ChangeList changes = {0};
    for (int i = 0, j = 0; i < old.count || j < new.count;) {
        bool has_both = i < old.count && j < new.count;
        if (has_both && are_equal(&old.items[i], &new.items[j])) {
            i++;
            j++;
            continue;
        }
        if (!changes.count || LAST(changes).old.end != i) PUSH(arena, changes, (Change){{i, i}, {j, j}});
        if (has_both ? comes_first(&old.items[i], &new.items[j]) : i < old.count)
            LAST(changes).old.end = ++i;
        else
            LAST(changes).new.end = ++j;
    }
    return changes;
}

static void add_lines(Text *diff, char mark, DiffLineList lines, Range range) {
    for (int i = range.begin; lines.items && i < range.end; i++) {
        const DiffLine *line = &lines.items[i];
        text_add_char(diff, mark);
        text_add_bytes(diff, line->text, line->length);
        if (line->text[line->length - 1] != '\n') text_add(diff, "\n\\ No newline at end of file\n");
    }
}

// An empty range goes by the line before it.
static void add_range(Text *diff, char mark, int begin, int end) {
    text_format(diff, " %c%d,%d", mark, begin + (end > begin), end - begin);
}

static int at_most_context(int lines) { return lines < CONTEXT_LINES ? lines : CONTEXT_LINES; }

static void add_hunk(Text *diff, DiffLineList old, DiffLineList new, const Change *first, const Change *last) {
    int above = at_most_context(first->old.begin);
    int below = at_most_context(old.count - last->old.end);
    text_add(diff, "@@");
    add_range(diff, '-', first->old.begin - above, last->old.end + below);
    add_range(diff, '+', first->new.begin - above, last->new.end + below);
    text_add(diff, " @@\n");
    int shown = first->old.begin - above;
    for (const Change *change = first; change <= last; change++) {
        add_lines(diff, ' ', old, (Range){shown, change->old.begin});
        add_lines(diff, '-', old, change->old);
        add_lines(diff, '+', new, change->new);
        shown = change->old.end;
    }
    add_lines(diff, ' ', old, (Range){shown, shown + below});
}

// A tab ends a name that has spaces in it. One with stranger characters is quoted, as in C.
static void add_header(Text *diff, const char *mark, const char *path) {
    Text escaped = {.arena = diff->arena};
    for (const char *at = path; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\')
            text_format(&escaped, "\\%03o", (unsigned)*at);
        else
            text_add_char(&escaped, *at);
    }
    if (escaped.length > strlen(path))
        text_format(diff, "%s \"%s\"\n", mark, text_string(&escaped));
    else
        text_format(diff, "%s %s%s\n", mark, path, strchr(path, ' ') ? "\t" : "");
}

const char *unified_diff(Arena *arena, const char *path, const char *before, const char *after) {
    DiffLineList old = split_lines(arena, before);
    DiffLineList new = split_lines(arena, after);
    ChangeList changes = find_changes(arena, old, new);
    Text diff = {.arena = arena};
    add_header(&diff, "---", path);
    add_header(&diff, "+++", path);
    const Change *first = changes.items;
    FOR_EACH(Change, change, changes) {
        if (change < &LAST(changes) && change[1].old.begin - change->old.end <= 2 * CONTEXT_LINES) continue;
        add_hunk(&diff, old, new, first, change);
        first = change + 1;
    }
    return text_string(&diff);
}
