// Cuts a query into its words.
#ifndef TENET_ANALYSIS_EXPLAIN_WORDS_H
#define TENET_ANALYSIS_EXPLAIN_WORDS_H

#include "base/context.h"

typedef struct {
    const char *text;
    Span span; // may be nowhere
} Word;
typedef LIST(Word) WordList;

// Cuts at spaces and tabs, except in a value that is in double quotes. Reports a NUL byte.
WordList split_words(Context *context, Span line);

#endif
