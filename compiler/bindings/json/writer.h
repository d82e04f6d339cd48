// What the parts of `tenet bindings --language json` share. The format is in docs/bindings.md.
#ifndef TENET_BINDINGS_JSON_WRITER_H
#define TENET_BINDINGS_JSON_WRITER_H

#include <jansson.h>

#include "c/names.h"

// The document grows from its root, so freeing that frees everything, also when memory runs out half way.
typedef struct {
    Arena *arena;
    const Image *image;
    const Program *program;
    Emitter *c;            // for names
    const char *line_name; // of the built-in type, which gives way to a program's own `line`
} JsonWriter;

// ---- values.c. Each adds to an object, or with a NULL `key` to an array. ----

// Takes `value`, and gives it.
json_t *json_put(JsonWriter *writer, json_t *parent, const char *key, json_t *value);
// A NULL text is null.
void json_put_text(JsonWriter *writer, json_t *parent, const char *key, const char *text);
void json_put_integer(JsonWriter *writer, json_t *parent, const char *key, int64_t number);
void json_put_bool(JsonWriter *writer, json_t *parent, const char *key, bool truth);
void json_put_constant(JsonWriter *writer, json_t *parent, const char *key, const Expr *constant);
// Adds an object with a `name` and a `doc` to an array.
json_t *json_add_declared(JsonWriter *writer, json_t *array, const Declared *declared);

// ---- types.c ----

// The type's name; null for no type, or for TYPE_VOID.
void json_put_type(JsonWriter *writer, json_t *parent, const char *key, const Type *type);
// Its `size`, `alignment` and `fields`. Gives the last.
json_t *json_put_layout(JsonWriter *writer, json_t *object, const Record *record);
// Every type that the rest names, so it comes first.
void json_put_types(JsonWriter *writer, json_t *root);

#endif
