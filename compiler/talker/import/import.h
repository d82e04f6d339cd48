// A whole script as a Tenet program: its rules, its contexts and its responses.
#ifndef TENET_TALKER_IMPORT_IMPORT_H
#define TENET_TALKER_IMPORT_IMPORT_H

#include "talker/script.h"

typedef struct {
    const char *text;
    size_t size;
    int fact_count, context_count, response_count;
    int scale; // of the weights
} ImportedScript;

// Warns about what cannot be carried over. NULL, after an error, when the program would be past the language's limits.
const ImportedScript *talker_import(Context *context, const TalkerScript *script);

#endif
