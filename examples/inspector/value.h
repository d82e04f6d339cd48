// Shows, finds and parses values of any type, by the description that reflection gives.
#ifndef INSPECTOR_VALUE_H
#define INSPECTOR_VALUE_H

#include <tenet/tenet.h>

typedef struct {
    const tn_type *type;
    char *bytes; // NULL for a record with no fields
} Value;

void show_value(tn_world *world, Value value);

bool has_parts(const tn_type *type);
// Narrows a value to the field, the table's key or the index that has this name.
bool enter_part(Value *value, const char *name);

// Changes nothing unless all of the text is a value of the type, and in its range.
bool parse_value(tn_world *world, Value value, const char *text);

// The handle of a living entity. Handles are written in hexadecimal.
bool parse_entity(tn_world *world, const char *text, tn_entity *entity);

#endif
