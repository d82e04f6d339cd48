// Lines of C#, and the program's text within them.
#include <string.h>

#include "bindings/csharp/writer.h"

enum { LIST_WIDTH = 80 };

const char *cs_format(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(writer->arena, format, arguments);
    va_end(arguments);
    return text;
}

static void add_lines(Writer *writer, const char *text) {
    for (const char *at = text; at;) {
        size_t length = strcspn(at, "\n");
        text_format(&writer->out, "%*s%.*s\n", *at == '#' ? 0 : 4 * writer->depth, "", (int)length, at);
        at = at[length] ? at + length + 1 : NULL;
    }
    writer->is_at_block_start = false;
}

void cs_line(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_lines(writer, arena_vformat(writer->arena, format, arguments));
    va_end(arguments);
}

void cs_open(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_lines(writer, arena_vformat(writer->arena, format, arguments));
    va_end(arguments);
    add_lines(writer, "{");
    writer->depth++;
    writer->is_at_block_start = true;
}

void cs_close(Writer *writer) {
    writer->depth--;
    add_lines(writer, "}");
}

// The character at `at` if C# would end a line there or XML lacks it; otherwise 0.
static unsigned awkward_character(const char *at, size_t *length) {
    static const struct {
        const char *bytes;
        unsigned character;
    } wide[] = {{"\xC2\x85", 0x85},
                {"\xE2\x80\xA8", 0x2028},
                {"\xE2\x80\xA9", 0x2029},
                {"\xEF\xBF\xBE", 0xFFFE},
                {"\xEF\xBF\xBF", 0xFFFF}};
    for (int i = 0; i < COUNT_OF(wide); i++) {
        *length = strlen(wide[i].bytes);
        if (strncmp(at, wide[i].bytes, *length) == 0) return wide[i].character;
    }
    *length = 1;
    return (unsigned char)*at < ' ' ? (unsigned char)*at : 0;
}

void cs_begin(Writer *writer, const char *doc) {
    if (!writer->is_at_block_start) text_add_char(&writer->out, '\n');
    if (!doc) return;
    static const char special[] = "\n&<>$";
    static const char *const escapes[] = {"\n/// ", "&amp;", "&lt;", "&gt;", "&#36;"};
    Text text = {.arena = writer->arena};
    size_t length = 0;
    for (const char *at = doc; *at; at += length) {
        bool is_awkward = awkward_character(at, &length);
        const char *found = strchr(special, *at);
        if (found)
            text_add(&text, escapes[found - special]);
        else
            text_add_bytes(&text, is_awkward ? " " : at, 1);
    }
    if (strchr(doc, '\n'))
        cs_line(writer, "/// <summary>\n/// %s\n/// </summary>", text_string(&text));
    else
        cs_line(writer, "/// <summary>%s</summary>", text_string(&text));
}

const char *cs_join(Writer *writer, StringList items) {
    Text text = {.arena = writer->arena};
    size_t line_start = 0;
    for (int i = 0; i < items.count; i++) {
        bool wraps = i && text.length - line_start + strlen(items.items[i]) > LIST_WIDTH;
        if (wraps) line_start = text.length;
        if (i) text_add(&text, wraps ? ",\n    " : ", ");
        text_add(&text, items.items[i]);
    }
    return text_string(&text);
}

const char *cs_string(Writer *writer, const char *text) {
    static const char special[] = "\n\t\r\"\\";
    Text literal = {.arena = writer->arena};
    size_t length = 0;
    for (const char *at = text; at && *at; at += length) {
        unsigned awkward = awkward_character(at, &length);
        const char *found = strchr(special, *at);
        if (found)
            text_format(&literal, "\\%c", "ntr\"\\"[found - special]);
        else if (awkward || *at == '$')
            text_format(&literal, "\\u%04X", awkward ? awkward : (unsigned)'$');
        else
            text_add_char(&literal, *at);
    }
    return cs_format(writer, "\"%s\"", text_string(&literal));
}
