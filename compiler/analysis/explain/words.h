// Reads the words of a query, such as `speaker.Health.current=3`, into a situation.
#ifndef TENET_ANALYSIS_EXPLAIN_WORDS_H
#define TENET_ANALYSIS_EXPLAIN_WORDS_H

#include "analysis/explain/situation.h"
#include "base/context.h"

// The names that queries of one ruleset can use.
typedef struct Vocabulary Vocabulary;
Vocabulary *new_vocabulary(Arena *arena, const Program *program, const Ruleset *ruleset);

// Reports one that the program lacks, and gives NULL.
const Ruleset *find_ruleset(Context *context, const Program *program, const char *name);

typedef struct {
    const char *text;
    Span span; // may be nowhere
} Word;
typedef LIST(Word) WordList;

// Cuts at spaces and tabs, except in a value that is in double quotes. Reports a NUL byte.
WordList split_words(Context *context, Span line);

// Reports what is wrong with the word, and then gives false. The context's arena must last as long as the situation.
bool state_fact(Context *context, Vocabulary *vocabulary, Situation *situation, Word word);

#endif
