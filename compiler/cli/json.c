#include "cli/json.h"

#include <stdio.h>

#include "syntax/literal.h"

json_t *json_from_text(Arena *arena, const char *text) { return json_string(as_utf8(arena, text)); }

void append_json(json_t **array, json_t *value) {
    if (json_array_append_new(*array, value) == 0) return;
    json_decref(*array);
    *array = NULL;
}

void print_json_line(Arena *arena, json_t *value) {
    bool is_written = json_dumpf(value, stdout, JSON_COMPACT | JSON_REAL_PRECISION(9)) == 0; // reals are floats
    json_decref(value);
    // `main` reports a stream's error.
    if (!is_written && !ferror(stdout)) longjmp(*arena->on_exhausted, 1);
    putchar('\n');
}
