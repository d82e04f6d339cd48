// What the renderers share.
#include "cli/render/render.h"

#include "syntax/literal.h"

const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : severity == SEVERITY_WARNING ? "warning" : "note";
}

// A terminal would obey these, or reorder the line for them.
static bool is_control(uint32_t c) {
    return (c < ' ' && c != '\t') || (c >= 0x7F && c < 0xA0) || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

void add_printable(Text *text, const char *at, size_t length) {
    for (const char *end = at + length; at < end;) {
        Character character = decode_character(at);
        if (!character.fault && !is_control(character.code_point))
            text_add_bytes(text, at, character.length);
        else
            text_add(text, REPLACEMENT_CHARACTER);
        at += character.length;
    }
}

static int characters_between(const Source *source, uint32_t from, uint32_t to) {
    if (to > source->size) to = source->size;
    return from < to ? count_columns(source->text + from, to - from) : 0;
}

Position locate(Locator *locator, const Source *source, uint32_t offset) {
    if (source != locator->source || source_line_at(source, offset) != locator->position.line)
        locator->position = source_position(source, offset);
    else
        locator->position.column +=
            characters_between(source, locator->offset, offset) - characters_between(source, offset, locator->offset);
    locator->source = source;
    locator->offset = offset;
    return locator->position;
}
