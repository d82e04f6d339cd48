// The constant tables that describe a program to the runtime; <tenet/module.h> has their types.
#ifndef TENET_EMIT_SCHEMA_H
#define TENET_EMIT_SCHEMA_H

#include "c/emitter.h"

typedef struct {
    Emitter *emitter;
    Lines tables;
    Lines fields;     // of the tn_module
    StringList types; // the addresses of the tn_types so far
    Map type_addresses;
} Schema;

// ---- schema.c ----

void number_timed_fields(Emitter *emitter);
// The constants that number components and singletons.
Lines record_numbers(Emitter *emitter);
// The tn_module. It comes last, when every string, filter and shape has been seen.
Lines module_description(Emitter *emitter);

// Gives the array's name, or "NULL" if it has no items.
const char *add_array(Schema *schema, const char *type, const char *hint, StringList items);
// The same, as the initializer of a TN_LIST.
const char *add_list(Schema *schema, const char *type, const char *hint, StringList items);
// Sets two fields of the module to an array and its length.
void add_table(Schema *schema, const char *type, const char *field, const char *count_field, StringList items);
void set_number(Schema *schema, const char *field, int value);

// ---- rules.c ----

// Rulesets, their rules' limits, and picks.
void describe_rules(Schema *schema);

// ---- types.c ----

// The address of its tn_type.
const char *describe_type(Schema *schema, const Type *type);
// A load must know of a rename even where no saved value has that type now, or it would take a new type that has the
// old name for the old type.
void describe_renamed_types(Schema *schema);
// The address of its default value, or "NULL" if that is all zeros.
const char *describe_defaults(Emitter *emitter, const Type *type);
// The names of its `@was`, as tn_type has them; or "NULL".
const char *c_former_names(Emitter *emitter, const Declared *declared);

// ---- systems.c ----

// The initializer of a tn_watcher_list.
const char *describe_watchers(Schema *schema, const char *hint, SystemBlockList handlers);
// For each component, the `enter` or `exit` handlers whose filters name it, in running order.
const SystemBlockList *watchers_by_component(Emitter *emitter, BlockKind kind);
// Blocks, events and prefabs.
void describe_systems(Schema *schema);

#endif
