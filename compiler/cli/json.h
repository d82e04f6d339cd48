// JSON output. Jansson gives NULL when memory runs out; these pass a NULL on, so that only printing has to check.
#ifndef TENET_CLI_JSON_H
#define TENET_CLI_JSON_H

#include <jansson.h>

#include "base/arena.h"

// Bytes that are not UTF-8, as a path may hold, become U+FFFD.
json_t *json_from_text(Arena *arena, const char *text);

// Takes `value`.
void append_json(json_t **array, json_t *value);

// Takes `value`, and writes it to standard output.
void print_json_line(Arena *arena, json_t *value);

#endif
