#include "c/module/descriptor.h"

#include <inttypes.h>

void set_field(Descriptor *descriptor, const char *name, const char *value) {
    Emitter *emitter = descriptor->emitter;
    if (value) PUSH(emitter->arena, descriptor->fields, format(emitter, ".%s = %s", name, value));
}

void set_number(Descriptor *descriptor, const char *name, int64_t value) {
    if (value) set_field(descriptor, name, format(descriptor->emitter, "%" PRId64, value));
}

void set_flag(Descriptor *descriptor, const char *name, bool value) {
    set_field(descriptor, name, value ? "true" : NULL);
}

const char *c_hash(Emitter *emitter, uint64_t hash) { return format(emitter, "0x%" PRIX64 "U", hash); }

const char *c_former_names(Emitter *emitter, const Declared *declared) {
    if (!declared->was.count) return NULL;
    Text names = former_names(emitter->arena, declared);
    return c_bytes(emitter, names.bytes, names.length);
}

void set_names(Descriptor *descriptor, const Declared *declared) {
    set_field(descriptor, "name", c_string(descriptor->emitter, declared->name));
    set_field(descriptor, "was", c_former_names(descriptor->emitter, declared));
}

void set_table(Descriptor *descriptor, const char *type, const char *name, const char *count_name, StringList items) {
    set_field(descriptor, name, add_array(descriptor->emitter, type, name, items));
    set_number(descriptor, count_name, items.count);
}

void add_descriptor(StringList *items, const Descriptor *descriptor) {
    Emitter *emitter = descriptor->emitter;
    PUSH(emitter->arena, *items, format(emitter, "{%s}", join(emitter, descriptor->fields, ", ")));
}

void add_name_info(Emitter *emitter, StringList *items, const Declared *declared) {
    Descriptor info = {.emitter = emitter};
    set_names(&info, declared);
    add_descriptor(items, &info);
}

const char *add_array(Emitter *emitter, const char *type, const char *hint, StringList items) {
    if (!items.count) return NULL;
    const char *name = private_name(emitter, hint);
    add_initialized(emitter->current, format(emitter, "static const %s %s[]", type, name), items);
    return name;
}

const char *add_list(Emitter *emitter, const char *type, const char *hint, StringList items) {
    return items.count ? format(emitter, "{%s, %d}", add_array(emitter, type, hint, items), items.count) : NULL;
}
