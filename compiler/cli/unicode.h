// Reading text that should be UTF-8, but comes from a path or a faulty file.
#ifndef TENET_CLI_UNICODE_H
#define TENET_CLI_UNICODE_H

#include <stdbool.h>
#include <stdint.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

typedef struct {
    bool is_valid; // otherwise it is one stray byte
    uint32_t code_point;
    uint32_t length;
} Character;

// A NUL must end the text.
Character read_character(const char *at);

// The columns that it takes in a terminal: 0, 1 or 2.
int character_width(uint32_t code_point);

#endif
