// The program's literals and the names of its rules, end to end in one object. A table has where each starts, which
// takes half the room of a pointer and needs no relocation. See tn_texts.
#include <string.h>

#include "c/module/descriptor.h"

enum { LINE_WIDTH = 100 };

struct TextPool {
    Definition *definition;
    StringList texts;
    Map starts; // from an interned text to where it starts, as C
    uint32_t size;
};

static TextPool *pool_of(Emitter *emitter) {
    if (!emitter->texts) {
        emitter->texts = NEW(emitter->arena, TextPool);
        emitter->texts->definition = new_definition(emitter, "texts");
    }
    return emitter->texts;
}

const char *c_text_start(Emitter *emitter, const char *text) {
    TextPool *pool = pool_of(emitter);
    text = intern(emitter->context, text);
    const char *start = map_get(&pool->starts, text);
    if (start) return start;
    start = format(emitter, "%u", (unsigned)pool->size);
    map_put(emitter->arena, &pool->starts, text, start);
    PUSH(emitter->arena, pool->texts, text);
    pool->size += (uint32_t)strlen(text) + 1;
    return start;
}

const char *c_texts(Emitter *emitter) {
    return format(emitter, "(const char *)&%s", use(pool_of(emitter)->definition));
}

// Texts that make one string literal; or one text that is too long for that.
typedef struct {
    StringList texts;
    size_t size;
} Part;

static void write_part(Definition *out, Part part) {
    Emitter *emitter = out->emitter;
    if (part.size > LONGEST_C_STRING + 1) {
        open_block(out, "/* too long for a literal */");
        add_items(out, c_characters(emitter, part.texts.items[0], part.size - 1));
        close_block(out, ",");
        return;
    }
    Text row = {.arena = emitter->arena};
    FOR_EACH(const char *, text, part.texts) {
        const char *literal = c_literal(emitter, *text);
        int length = (int)strlen(literal);
        if (row.length && row.length + (size_t)length > LINE_WIDTH) {
            line(out, "%s", text_string(&row));
            text_truncate(&row, 0);
        }
        text_format(&row, "%s%.*s%s", row.length ? " " : "", length - 1, literal,
                    text == &LAST(part.texts) ? "\"," : "\\0\"");
    }
    line(out, "%s", text_string(&row));
}

void write_texts(Emitter *emitter) {
    const TextPool *pool = emitter->texts;
    if (!pool) return;
    LIST(Part) parts = {0};
    FOR_EACH(const char *, text, pool->texts) {
        size_t size = strlen(*text) + 1;
        if (!parts.count || LAST(parts).size + size > LONGEST_C_STRING + 1) PUSH(emitter->arena, parts, (Part){0});
        PUSH(emitter->arena, LAST(parts).texts, *text);
        LAST(parts).size += size;
    }
    Definition *out = pool->definition;
    begin_data(out);
    open_block(out, "static const struct");
    for (int i = 0; i < parts.count; i++) line(out, "char part_%d[%zu];", i, parts.items[i].size);
    continue_block(out, "%s =", out->name);
    FOR_EACH(const Part, part, parts) write_part(out, *part);
    close_block(out, ";");
    end_definition(out);
}

const char *add_texts(Emitter *emitter, const char *hint, StringList texts) {
    StringList starts = {0};
    FOR_EACH(const char *, text, texts) PUSH(emitter->arena, starts, c_text_start(emitter, *text));
    if (!starts.count) return NULL;
    return format(emitter, "{%s, %s}", c_texts(emitter), add_array(emitter, "uint32_t", hint, starts));
}
