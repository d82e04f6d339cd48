// The names that queries of one ruleset can use.
#ifndef TENET_ANALYSIS_EXPLAIN_VOCABULARY_H
#define TENET_ANALYSIS_EXPLAIN_VOCABULARY_H

#include "base/context.h"
#include "sema/program.h"

// What may come first in a path, after an entity or a record, or as an enum's value.
typedef struct {
    StringList names;
    Map meanings; // by the vocabulary's spelling of the name
} Names;

// The start of a path. One with neither part is `now` or `dt`.
typedef struct {
    const Local *parameter;
    const Record *record; // a singleton; or with `parameter`, the component that its filter gives this name
} Root;

typedef struct {
    Arena *arena;
    const char *path; // of the program
    Interner spellings;
    Names roots, components, relations, rulesets;
    Map members; // from a Ruleset, or a record's or an enum's Type, to its Names, made when they are first needed
} Vocabulary;

Vocabulary *new_vocabulary(Arena *arena, const Program *program, const Ruleset *ruleset);

const void *meaning_of(Vocabulary *vocabulary, const Names *names, const char *name);
const Names *names_in_type(Vocabulary *vocabulary, const Type *type);
const Names *names_of_rules(Vocabulary *vocabulary, const Ruleset *ruleset);
// The end of a message about a name that is not among `names`: the nearest, or else the first few.
const char *advice_on(Arena *arena, const char *name, StringList names);

// Reports one that the program lacks, and gives NULL.
const Ruleset *find_ruleset(Context *context, const Program *program, const char *name);

#endif
