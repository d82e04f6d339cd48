// What the files that write an imported program share.
#ifndef TENET_TALKER_IMPORT_PARTS_H
#define TENET_TALKER_IMPORT_PARTS_H

#include "base/text.h"
#include "talker/lower.h"

typedef enum { HELD_AS_TEXT, HELD_AS_FLAG, HELD_AS_INTEGER, HELD_AS_FLOAT } ImportedType;
typedef enum { HOME_QUERY, HOME_SPEAKER, HOME_WORLD } FactHome;

// A key that is compared both as text and as a number is two facts.
typedef struct {
    TalkerWord key; // as it is first written
    const char *name;
    ImportedType type; // a flag is true when the key's number is 1
    FactHome home;
    bool tells_absence; // from 0: a parameter is optional, and a field has a default that stands for absence
} ImportedFact;

// All that the script does with one key.
typedef struct {
    TalkerWord word;
    FactHome home;
    bool is_written, is_enumerated;
    bool needs_text, needs_number;
    bool needs_integer, needs_float, tells_absence;
    ImportedFact *text, *number; // NULL where it is not needed
} KeyUsage;

// The names of one Tenet scope. Zero is an empty one.
typedef struct {
    Map taken; // from a name to the last number that was put after it
} NameScope;

typedef struct {
    const char *function;
    const char *round; // its field of `Rounds`; NULL when a `pick` can draw it
    bool may_be_silent;
} ImportedGroup;

typedef struct {
    Context *context;
    Arena *arena;
    const TalkerScript *script;
    ScriptLowering lowering;
    LoweredRule *rules; // by index
    Text text;

    NameScope ruleset_names, rule_names;
    const char **criterion_names; // by index
    bool *is_used;                // by a criterion's index
    Map keys;                     // from a lowered key to its KeyUsage
    LIST(ImportedFact *) parameters, fields;
    int field_counts[HOME_WORLD + 1];
    unsigned audiences; // of all the writes
    bool has_patterns;

    ImportedGroup *groups; // by index
    int round_count, longest_round;
} Importer;

// text.c

// `words` is separated by spaces.
void import_reserve(Importer *importer, NameScope *scope, const char *words);
// The nearest valid identifier that the scope lacks. That of a member is also unique in C.
const char *import_name(Importer *importer, NameScope *scope, const char *written);
const char *import_member_name(Importer *importer, NameScope *scope, const char *written);
const char *import_float(Importer *importer, float number);
const char *import_string(Importer *importer, const char *text);
bool import_is_whole(float number);
// Adds a line, `depth` levels in. The formatter wraps it later, but leaves comments as they are.
void import_line(Importer *importer, int depth, const char *format, ...) PRINTF_LIKE(3, 4);
// Adds an empty line, but not at the start of a block or after another.
void import_gap(Importer *importer);
void import_comment(Importer *importer, int depth, const char *comment, size_t length);
// These two copy the script's comments: those directly above the span's line, and the one that ends it.
void import_comments_above(Importer *importer, int depth, Span span);
void import_comment_beside(Importer *importer, Span span);

// facts.c

// Gives each key its facts. False when there are more than a declaration can hold.
bool import_choose_facts(Importer *importer);
// As a criterion or a rule's body spells it. `owner` has the `Memory`.
const char *place_of_context(Importer *importer, const ImportedFact *fact, const char *owner);
// The constant that a field holds while its context is not set.
const char *import_absence(const ImportedFact *fact);
const char *import_type_name(const ImportedFact *fact);
// For a criterion that is no composite.
const char *import_test(Importer *importer, const TalkerCriterion *criterion);

// criteria.c

void import_name_criteria(Importer *importer);
void import_criterion(Importer *importer, const TalkerCriterion *criterion);
// Writes the rule up to its body, whose start is `ending`.
void import_rule_head(Importer *importer, const TalkerRule *rule, const char *ending);

// prelude.c

// The opening comment, the types, the contexts, the functions that the rest uses, and the ruleset with no rules.
void import_prelude(Importer *importer);

// responses.c

// Names the groups. False when those with a round are more or larger than a singleton can hold.
bool import_plan_groups(Importer *importer);
void import_group(Importer *importer, const TalkerGroup *group);

// rules.c

void import_rule(Importer *importer, const TalkerRule *rule);

#endif
