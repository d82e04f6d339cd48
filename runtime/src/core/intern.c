/* Gives a text its string: that of a literal, or else one of the world's own. */
#include <tenet/internal.h>

/* Where the text is in the world's table, whose size is a power of two; or else the free slot where it belongs. */
static uint32_t find_slot(const tn_world *w, const char *text, uint32_t hash) {
    const uint32_t *slots = w->string_slots.items;
    uint32_t size = w->string_slots.capacity;
    uint32_t at = hash & (size - 1);
    while (slots[at] && strcmp(tn_text(w, slots[at]), text) != 0) at = (at + 1) & (size - 1);
    return at;
}

static void put(tn_world *w, tn_string string) {
    const char *text = tn_text(w, string);
    w->string_slots.items[find_slot(w, text, tn_hash(text))] = string;
}

static bool make_room(tn_world *w) {
    uint32_t size = w->string_slots.capacity;
    if (w->strings.count >= size / 2) {
        if (size > UINT32_MAX / 2 / sizeof(uint32_t)) return false;
        size = size ? size * 2 : 16;
        uint32_t *slots = tn_allocate_zeros(w, size * sizeof *slots);
        if (!slots) return false;
        TN_RELEASE(w, w->string_slots);
        w->string_slots.items = slots;
        w->string_slots.capacity = size;
        for (uint32_t i = 0; i < w->strings.count; i++) put(w, w->module->string_count + i);
    }
    return TN_RESERVE(w, w->strings, 1);
}

static tn_string find_literal(const tn_module *module, const char *text, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        at &= module->string_slot_count - 1;
        tn_string string = module->narrow_string_slots ? module->narrow_string_slots[at] : module->string_slots[at];
        if (!string || strcmp(tn_text_at(&module->strings, string), text) == 0) return string;
    }
}

tn_string tn_find_string(const tn_world *w, const char *text) {
    uint32_t hash = tn_hash(text);
    tn_string string = find_literal(w->module, text, hash);
    const uint32_t *own = w->string_slots.items;
    return !string && own ? own[find_slot(w, text, hash)] : string;
}

tn_string tn_intern_text(tn_world *world, const char *text) {
    tn_string string = tn_find_string(world, text);
    if (string) return string;

    size_t size = strlen(text) + 1;
    char *copy = make_room(world) ? tn_allocate(world, size) : NULL;
    if (!copy) return 0;
    string = world->module->string_count + world->strings.count;
    world->strings.items[world->strings.count++] = memcpy(copy, text, size);
    put(world, string);
    return string;
}

tn_string tn_intern(tn_world *world, const char *text) {
    if (!tn_may_read(world, tn_module_of(world), "tn_intern") || !text || !*text) return 0;
    tn_string string = tn_intern_text(world, text);
    if (!string) tn_no_memory(world, "tn_intern");
    return string;
}

/* The newest goes first. No older one's search passes through its slot, so that can simply be emptied. */
void tn_forget_strings(tn_world *w, uint32_t count) {
    for (; w->strings.count > count; w->strings.count--) {
        char *text = w->strings.items[w->strings.count - 1];
        w->string_slots.items[find_slot(w, text, tn_hash(text))] = 0;
        tn_release(w, text, strlen(text) + 1);
    }
}
