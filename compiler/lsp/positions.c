// Converts between byte offsets and the protocol's positions, whose columns are counted in the negotiated encoding.
#include <string.h>

#include "lsp/state.h"
#include "syntax/literal.h"

static bool is_count(const json_t *value) { return json_is_number(value) && json_number_value(value) >= 0; }

bool is_position(const json_t *position) {
    return is_count(json_object_get(position, "line")) && is_count(json_object_get(position, "character"));
}

bool is_range(const json_t *range) {
    return is_position(json_object_get(range, "start")) && is_position(json_object_get(range, "end"));
}

typedef struct {
    uint32_t bytes, units;
} Stride;

// An editor shows a byte that is not UTF-8 as one character.
static Stride stride_at(PositionEncoding encoding, const char *at) {
    if ((unsigned char)*at < 0x80) return (Stride){1, 1};
    Character character = decode_character(at);
    if (character.fault) return (Stride){1, 1};
    if (encoding == ENCODING_UTF8) return (Stride){character.length, character.length};
    return (Stride){character.length, encoding == ENCODING_UTF16 && character.length == 4 ? 2 : 1};
}

static size_t end_of_line(const char *text, size_t size, size_t at) {
    for (;; at++) {
        at += strcspn(text + at, "\r\n");
        if (text[at] || at == size) return at;
    }
}

static uint32_t count_in(const json_t *position, const char *key) {
    double count = json_number_value(json_object_get(position, key));
    return count < 0 ? 0 : count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

bool comes_before(const json_t *first, const json_t *second) {
    if (count_in(first, "line") != count_in(second, "line")) return count_in(first, "line") < count_in(second, "line");
    return count_in(first, "character") < count_in(second, "character");
}

// Sets `is_inside` if the position is within the character at the offset.
static size_t find_position(const Server *server, const char *text, size_t size, const json_t *position,
                            bool *is_inside) {
    *is_inside = false;
    size_t at = 0;
    for (uint32_t line = count_in(position, "line"); line; line--) {
        at = end_of_line(text, size, at);
        if (at == size) return size;
        at += text[at] == '\r' && text[at + 1] == '\n' ? 2 : 1;
    }
    size_t end = end_of_line(text, size, at);
    for (uint32_t left = count_in(position, "character"); at < end;) {
        Stride stride = stride_at(server->client.encoding, text + at);
        if (stride.units > left) {
            *is_inside = left > 0;
            break;
        }
        left -= stride.units;
        at += stride.bytes;
    }
    return at;
}

size_t offset_of_position(const Server *server, const char *text, size_t size, const json_t *position) {
    bool is_inside;
    return find_position(server, text, size, position, &is_inside);
}

size_t offset_of_edit(const Server *server, const Document *document, const json_t *position, bool *splits_pair) {
    size_t offset = find_position(server, document->text, document->size, position, splits_pair);
    *splits_pair &= server->client.encoding == ENCODING_UTF16;
    return offset;
}

static Bookmark *find_bookmark(Server *server, const Source *source) {
    Bookmark *mark = map_get(&server->bookmarks, source);
    if (mark) return mark;
    mark = NEW(server->arena, Bookmark);
    mark->source = source;
    mark->real_path = real_path_of(server, source->path);
    const IndexedFile *file = indexed_file(server, mark->real_path);
    mark->document = file ? file->document : NULL;
    map_put(server->arena, &server->bookmarks, source, mark);
    return mark;
}

const Bookmark *bookmark_of(Server *server, const Source *source) { return find_bookmark(server, source); }

uint32_t units_between(PositionEncoding encoding, const char *at, const char *end) {
    uint32_t units = 0;
    while (at < end) {
        Stride stride = stride_at(encoding, at);
        units += stride.units;
        at += stride.bytes;
    }
    return units;
}

static json_t *position_to_json(const Server *server, Bookmark *mark, uint32_t offset) {
    PositionEncoding encoding = server->client.encoding;
    const char *text = mark->source->text;
    if (offset > mark->source->size) offset = mark->source->size;
    int line = source_line_at(mark->source, offset);
    uint32_t line_start = mark->source->line_starts[line - 1];
    if (offset > line_start && text[offset] == '\n' && text[offset - 1] == '\r') offset--;
    if (line != mark->line || offset < line_start + (mark->offset - line_start) / 2) {
        // Editors hide the BOM of a file. One that a client has sent is a character like any other.
        bool follows_bom = line == 1 && mark->document && bom_size(mark->document->text, mark->document->size);
        mark->line = line;
        mark->offset = line_start;
        mark->character = follows_bom ? stride_at(encoding, mark->document->text).units : 0;
    }
    if (offset >= mark->offset)
        mark->character += units_between(encoding, text + mark->offset, text + offset);
    else
        mark->character -= units_between(encoding, text + offset, text + mark->offset);
    mark->offset = offset;
    return json_pack("{si si}", "line", line - 1, "character", (int)mark->character);
}

json_t *range_to_json(Server *server, Span span) {
    Bookmark *mark = find_bookmark(server, span.source);
    json_t *start = position_to_json(server, mark, span.begin);
    return json_pack("{so so}", "start", start, "end", position_to_json(server, mark, span.end));
}

const char *uri_of_source(Server *server, const Source *source) {
    Bookmark *mark = find_bookmark(server, source);
    if (!mark->uri) mark->uri = uri_of_file(server, mark->real_path);
    return mark->uri;
}

json_t *location_to_json(Server *server, Span span) {
    const char *uri = uri_of_source(server, span.source);
    return json_pack("{ss so}", "uri", uri, "range", range_to_json(server, span));
}
