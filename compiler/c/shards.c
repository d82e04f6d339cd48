#include "c/shards.h"

#include <string.h>

// One definition at file scope.
typedef struct Item Item;
struct Item {
    Lines lines;
    bool is_function;
    bool is_private;
    int home;          // the file that defines it, unless it is a private constant
    bool is_exported;  // a private function that another file calls
    int latest_file;   // 1 + the file that last listed it
    LIST(Item *) uses; // the private items that it names
};
typedef LIST(Item *) ItemList;

typedef struct {
    Emitter *emitter;
    ItemList items;
    Map by_name;
} Splitter;

static const char *past(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

static const char *past_attribute(const char *text) { return past(past(text, "TN_NODE "), "TN_ROOT "); }

static const char *declared_name(Emitter *emitter, const char *text) {
    const char *end = text + strcspn(text, "([=;");
    while (end[-1] == ' ') end--;
    const char *start = end;
    while (strchr(C_WORD_CHARS, start[-1])) start--;
    return intern_bytes(emitter->context, start, (size_t)(end - start));
}

static int file_of_group(uint32_t group, int shard_count) {
    if (!group) return 0;
    uint64_t mixed = group * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9U;
    return 1 + (int)((mixed >> 32) % (uint64_t)shard_count);
}

static void find_items(Splitter *splitter, Lines code, int shard_count) {
    Emitter *emitter = splitter->emitter;
    for (int at = 0, count = 1; at < code.count; at += count) {
        const char *text = code.items[at].text;
        count = 1;
        for (int depth = depth_change(text); depth > 0; count++) depth += depth_change(code.items[at + count].text);
        Item item = {.lines = {code.items + at, count, count},
                     .is_function = text[strcspn(text, "(=")] == '(',
                     .is_private = strncmp(past_attribute(text), "static ", 7) == 0,
                     .home = file_of_group(code.items[at].group, shard_count)};
        bool is_private_prototype = item.is_private && item.is_function && count == 1;
        if (!text[0] || is_private_prototype) continue;
        Item *kept = NEW(emitter->arena, Item);
        *kept = item;
        PUSH(emitter->arena, splitter->items, kept);
        if (item.is_private) map_put(emitter->arena, &splitter->by_name, declared_name(emitter, text), kept);
    }
}

static void find_uses(Splitter *splitter, Item *item, const char *prefix) {
    Emitter *emitter = splitter->emitter;
    FOR_EACH(Line, line, item->lines) {
        for (const char *c = line->text; *c;) {
            size_t length = strspn(c, C_WORD_CHARS);
            bool is_private = length && strncmp(c, prefix, strlen(prefix)) == 0;
            Item *used = is_private ? map_get(&splitter->by_name, intern_bytes(emitter->context, c, length)) : NULL;
            if (used && used != item) PUSH(emitter->arena, item->uses, used);
            c = length ? c + length : skip_c_character(c);
        }
    }
}

static bool is_copied(const Item *item) { return item->is_private && !item->is_function; }

// Marks what the file defines, copies or calls.
static void mark_needs(Splitter *splitter, int file, ItemList *needs) {
    Arena *arena = splitter->emitter->arena;
    ItemList pending = {0};
    FOR_EACH(Item *, item, splitter->items)
        if (!is_copied(*item) && (*item)->home == file) PUSH(arena, pending, *item);
    while (pending.count) {
        Item *item = pending.items[--pending.count];
        if (item->latest_file == file + 1) continue;
        item->latest_file = file + 1;
        if (is_copied(item) || item->home == file)
            FOR_EACH(Item *, used, item->uses) PUSH(arena, pending, *used);
        else
            item->is_exported = true;
    }
    FOR_EACH(Item *, item, splitter->items)
        if ((*item)->latest_file == file + 1) PUSH(arena, *needs, *item);
}

// From its storage class, which an exported function loses, to the end of the line.
static const char *head_of(const Item *item) {
    const char *head = past_attribute(item->lines.items[0].text);
    return item->is_exported ? past(past(head, "static "), "inline ") : head;
}

static Lines write_file(Emitter *emitter, int file, ItemList needs) {
    Lines lines = {0};
    FOR_EACH(Item *, item, needs) {
        if (!(*item)->is_private || !(*item)->is_function) continue;
        const char *head = head_of(*item);
        add_line(emitter->arena, &lines, "%.*s;", (int)(strrchr(head, '{') - 1 - head), head);
    }
    FOR_EACH(Item *, each, needs) {
        const Item *item = *each;
        if (!is_copied(item) && item->home != file) continue;
        if (item->is_function) add_line(emitter->arena, &lines, "%s", "");
        int first = lines.count;
        add_lines(emitter->arena, &lines, item->lines);
        const char *text = item->lines.items[0].text;
        if (item->is_exported)
            lines.items[first].text =
                format(emitter, "%.*s%s", (int)(past_attribute(text) - text), text, head_of(item));
    }
    return lines;
}

Lines *split_into_shards(Emitter *emitter, Lines code, int shard_count) {
    Splitter splitter = {.emitter = emitter};
    find_items(&splitter, code, shard_count);
    const char *prefix = format(emitter, "%s__", emitter->program->module);
    FOR_EACH(Item *, item, splitter.items) find_uses(&splitter, *item, prefix);

    ItemList *needs = NEW_ARRAY(emitter->arena, ItemList, shard_count + 1);
    for (int file = 0; file <= shard_count; file++) mark_needs(&splitter, file, &needs[file]);
    Lines *files = NEW_ARRAY(emitter->arena, Lines, shard_count + 1);
    for (int file = 0; file <= shard_count; file++) files[file] = write_file(emitter, file, needs[file]);
    return files;
}
