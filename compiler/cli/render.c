// What the renderers share.
#include "cli/render.h"

const char *severity_name(Severity severity) { return severity == SEVERITY_ERROR ? "error" : "warning"; }

static int characters_between(const Source *source, uint32_t from, uint32_t to) {
    int count = 0;
    for (uint32_t at = from; at < to && at < source->size; at++)
        count += ((unsigned char)source->text[at] & 0xC0) != 0x80;
    return count;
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
