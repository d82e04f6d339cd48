// Reads what a word of a query is about, such as `speaker.Health.current`, and finds its place in a situation.
// Each function that gives a pointer gives NULL after an error.
#ifndef TENET_ANALYSIS_EXPLAIN_PATHS_H
#define TENET_ANALYSIS_EXPLAIN_PATHS_H

#include "analysis/explain/pieces.h"
#include "analysis/explain/situation.h"
#include "analysis/explain/vocabulary.h"
#include "analysis/explain/words.h"

typedef struct {
    Context *context;
    Vocabulary *vocabulary;
    Situation *situation;
    Word word;
    const char *start, *at, *end; // of the path being read, in the word
    int depth;                    // of links' targets inside one another
} WordReader;

Place *read_path(WordReader *reader, const char *start, const char *end);
// Reads a path inside another, or in a call. With `wanted`, it must be of that type.
Place *read_operand(const WordReader *outer, Piece piece, const Type *wanted);
Place *enter_link(WordReader *reader, Place *source, const Record *relation, Piece target);
// Its index, or -1 after an error. It may start with `.`, or with the enum's name and that.
int read_enum_value(WordReader *reader, const Type *type, Piece piece);
// `Bark.dying`
const Rule *read_rule(WordReader *reader, Piece piece);
// `name` ends where the reader is.
const void *read_name(WordReader *reader, const Names *names, const char *name, const char *owner, const char *kind);
Place *refuse_path(WordReader *reader, Code code, const char *end, const char *complaint);
Place *refuse_step(WordReader *reader, const Type *type, const char *parts);
Span span_in_word(const WordReader *reader, const char *begin, const char *end);
const char *text_of_piece(const WordReader *reader, Piece piece);

#endif
