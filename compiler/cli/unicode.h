// How wide a character is shown.
#ifndef TENET_CLI_UNICODE_H
#define TENET_CLI_UNICODE_H

#include <stdint.h>

// The columns that it takes in a terminal: 0, 1 or 2.
int character_width(uint32_t code_point);

#endif
