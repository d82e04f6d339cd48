// What the files of module/ share. A descriptor is the initializer of one of the runtime's structs, which names its
// fields and leaves out those that are zero.
#ifndef TENET_C_MODULE_DESCRIPTOR_H
#define TENET_C_MODULE_DESCRIPTOR_H

#include "c/literals.h"
#include "c/module/module.h"
#include "c/names.h"

// Start with `Descriptor descriptor = {.emitter = emitter};`.
typedef struct {
    Emitter *emitter;
    StringList fields;
} Descriptor;

// ---- descriptor.c ----

// A NULL value is zero.
void set_field(Descriptor *descriptor, const char *name, const char *value);
void set_number(Descriptor *descriptor, const char *name, int64_t value);
void set_flag(Descriptor *descriptor, const char *name, bool value);
const char *c_hash(Emitter *emitter, uint64_t hash);
// The names of its `@was`, as tn_type has them; or NULL.
const char *c_former_names(Emitter *emitter, const Declared *declared);
// The fields `name` and `was`.
void set_names(Descriptor *descriptor, const Declared *declared);
// Two fields: an array and its length.
void set_table(Descriptor *descriptor, const char *type, const char *name, const char *count_name, StringList items);
// Adds its initializer to the items.
void add_descriptor(StringList *items, const Descriptor *descriptor);
// A tn_name_info.
void add_name_info(Emitter *emitter, StringList *items, const Declared *declared);

// Adds an array to the definition that is being written, and gives its name; or NULL if it has no items.
const char *add_array(Emitter *emitter, const char *type, const char *hint, StringList items);
// The same, as the initializer of a TN_LIST.
const char *add_list(Emitter *emitter, const char *type, const char *hint, StringList items);

// ---- texts.c ----

// Adds an array of where these start, and gives the initializer of a tn_texts; or NULL if there are none.
const char *add_texts(Emitter *emitter, const char *hint, StringList texts);
// Writes the block, once it has them all.
void write_texts(Emitter *emitter);

// ---- types.c ----

// The address of its default value, or NULL if that is all zeros.
const char *defaults_address(Emitter *emitter, const Type *type);
// NULL for a record with no fields.
const char *size_of_data(Emitter *emitter, const Type *type);

// ---- rules.c, picks.c, ledgers.c, systems.c, lines.c and entries.c ----

void describe_lines(Descriptor *module);
void describe_ledgers(Descriptor *module);
void describe_picks(Descriptor *module);
// Rulesets, their rules' limits, and picks.
void describe_rules(Descriptor *module);
// Blocks, events and prefabs.
void describe_systems(Descriptor *module);
// The interface by name.
void describe_entries(Descriptor *module);
// The initializer of a tn_watcher_list.
const char *describe_watchers(Emitter *emitter, const char *hint, SystemBlockList handlers);

#endif
