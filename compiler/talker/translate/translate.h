// What the files that write a script as Tenet text share.
#ifndef TENET_TALKER_TRANSLATE_TRANSLATE_H
#define TENET_TALKER_TRANSLATE_TRANSLATE_H

#include "base/text.h"
#include "talker/script.h"

typedef enum { HELD_AS_TEXT, HELD_AS_FLAG, HELD_AS_INTEGER, HELD_AS_FLOAT } LoweredType;
typedef enum { HOME_QUERY, HOME_SPEAKER, HOME_WORLD } LoweredHome;

// A key that is compared both as text and as a number is two facts.
typedef struct {
    TalkerWord key; // as it is first written
    const char *name;
    LoweredType type; // a flag is true when the key's number is 1
    LoweredHome home;
    bool tells_absence; // from 0: a parameter is optional, and a field has a default that stands for absence
} LoweredFact;

// All that the script does with one key.
typedef struct {
    TalkerWord word;
    LoweredHome home;
    bool is_written, is_enumerated;
    bool needs_text, needs_number;
    bool needs_integer, needs_float, tells_absence;
    LoweredFact *text, *number; // NULL where it is not needed
} KeyUsage;

// The names of one Tenet scope. Zero is an empty one.
typedef struct {
    Map taken; // from a name to the last number that was put after it
} NameScope;

typedef struct {
    Context *context;
    Arena *arena;
    const TalkerScript *script;
    int scale; // a Tenet weight or score is the script's, times this
    Text text;

    NameScope ruleset_names, rule_names;
    const char **criterion_names; // by index
    bool *is_used;                // by a criterion's index
    Map keys;                     // from a lowered key to its KeyUsage
    LIST(LoweredFact *) parameters, fields;
    int field_counts[HOME_WORLD + 1];
    Map ties; // from a full score to the first rule with it
    bool has_reported_tie;
} Lowering;

// text.c

// `words` is separated by spaces.
void lower_reserve(Lowering *lowering, NameScope *scope, const char *words);
// The nearest valid identifier that the scope lacks. That of a member is also unique in C.
const char *lower_name(Lowering *lowering, NameScope *scope, const char *written);
const char *lower_member_name(Lowering *lowering, NameScope *scope, const char *written);
const char *lower_float(Lowering *lowering, float number);
const char *lower_string(Lowering *lowering, const char *text);
bool lower_is_whole(float number);
// Adds a line, `depth` levels in. The formatter wraps it later, but leaves comments as they are.
void lower_line(Lowering *lowering, int depth, const char *format, ...) PRINTF_LIKE(3, 4);
// Adds an empty line, but not at the start of a block or after another.
void lower_gap(Lowering *lowering);
void lower_comment(Lowering *lowering, int depth, const char *comment, size_t length);
// These two copy the script's comments: those directly above the span's line, and the one that ends it.
void lower_comments_above(Lowering *lowering, int depth, Span span);
void lower_comment_beside(Lowering *lowering, Span span);

// facts.c

// Gives each key its facts. False when there are more than a declaration can hold.
bool lower_choose_facts(Lowering *lowering);
// As a criterion or a rule's body spells it.
const char *place_of_context(Lowering *lowering, const LoweredFact *fact);
// The constant that a field holds while its context is not set.
const char *lower_absence(const LoweredFact *fact);
const char *lower_type_name(const LoweredFact *fact);
// For a criterion that is no composite.
const char *lower_test(Lowering *lowering, const TalkerCriterion *criterion);

// scores.c

void lower_choose_scale(Lowering *lowering);
void lower_criterion(Lowering *lowering, const TalkerCriterion *criterion);
// Writes the rule up to its body, whose start is `ending`.
void lower_rule_head(Lowering *lowering, const TalkerRule *rule, const char *ending);

// translate.c

// NULL when the script is past the language's limits.
Lowering *lower_begin(Context *context, const TalkerScript *script);
// Declares the ruleset with its parameters and no rules.
void lower_ruleset_head(Lowering *lowering);
bool lower_is_too_long(const Lowering *lowering);

#endif
