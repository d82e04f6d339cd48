#include "c/lines.h"

#include <stdbool.h>
#include <string.h>

enum { ITEMS_WIDTH = 100 };

void add_line(Arena *arena, Lines *lines, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line line = {.text = arena_vformat(arena, format, arguments)};
    va_end(arguments);
    PUSH(arena, *lines, line);
}

void add_lines(Arena *arena, Lines *lines, Lines more) {
    FOR_EACH(Line, line, more) PUSH(arena, *lines, *line);
}

void add_items(Arena *arena, Lines *lines, StringList items) {
    Text row = {.arena = arena};
    for (int i = 0; i < items.count; i++) {
        text_format(&row, "%s%s,", row.length ? " " : "", items.items[i]);
        if (i + 1 < items.count && row.length + strlen(items.items[i + 1]) < ITEMS_WIDTH) continue;
        add_line(arena, lines, "%s", text_string(&row));
        text_truncate(&row, 0);
    }
}

const char *skip_c_character(const char *c) {
    if (c[0] == '/' && c[1] == '*') {
        const char *close = strstr(c + 2, "*/");
        return close ? close + 2 : c + strlen(c);
    }
    if (*c != '"') return c + 1;
    for (c++; *c && *c != '"'; c++) c += *c == '\\';
    return *c ? c + 1 : c;
}

static bool opens_level(const char *text) {
    size_t length = strlen(text);
    if (text[0] == '/' || (text[0] == ' ' && text[1] == '*')) return false;
    if (length > 4 && strcmp(text + length - 2, "*/") == 0) {
        length -= 4;
        while (length && strncmp(text + length, "/*", 2) != 0) length--;
        while (length && text[length - 1] == ' ') length--;
    }
    return length && text[length - 1] == '{';
}

int depth_change(const char *text) { return opens_level(text) - (text[0] == '}'); }

static bool is_label(const char *text) {
    size_t word = strspn(text, "abcdefghijklmnopqrstuvwxyz_0123456789");
    return strncmp(text, "case ", 5) == 0 || (word && text[word] == ':');
}

typedef struct {
    Text *out;
    const char *own_file;
    int written;     // lines so far
    Origin presumed; // where the C compiler thinks that the next line is
} Renderer;

static void end_line(Renderer *renderer) {
    text_add_char(renderer->out, '\n');
    renderer->written++;
    renderer->presumed.line++;
}

static void locate(Renderer *renderer, Origin origin) {
    if (!origin.file && !renderer->presumed.file) return;
    if (origin.file == renderer->presumed.file && origin.line == renderer->presumed.line) return;
    if (!origin.file)
        text_format(renderer->out, "#line %d %s", renderer->written + 2, renderer->own_file);
    else if (origin.file == renderer->presumed.file)
        text_format(renderer->out, "#line %d", origin.line);
    else
        text_format(renderer->out, "#line %d %s", origin.line, origin.file);
    end_line(renderer);
    renderer->presumed = origin;
}

void render_lines(Text *out, Lines lines, const char *own_file) {
    Renderer renderer = {.out = out, .own_file = own_file};
    int depth = 0;
    FOR_EACH(Line, line, lines) {
        const char *text = line->text;
        bool closes = text[0] == '}';
        depth -= closes;
        bool has_no_code = !text[0] || (closes && depth > 0 && !strchr(text, '('));
        if (!has_no_code) locate(&renderer, line->origin);
        if (text[0] && text[0] != '#')
            for (int level = depth - is_label(text); level > 0; level--) text_add(out, "    ");
        text_add(out, text);
        for (const char *c = strchr(text, '\n'); c; c = strchr(c + 1, '\n')) renderer.written++;
        end_line(&renderer);
        // The `extern "C"` block of a header is not indented.
        depth += opens_level(text) && strncmp(text, "extern ", 7) != 0;
        if (depth < 0) depth = 0;
    }
}
