// A script's criteria and rules as a Tenet ruleset, `Talker`, that picks the engine's winners.
#ifndef TENET_TALKER_LOWER_H
#define TENET_TALKER_LOWER_H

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

// One comma-separated criterion of a Tenet rule.
typedef struct {
    // The one that is tested. A composite becomes a term for each criterion inside it, and one more if it is required.
    // NULL for the term which sees that the rule's score is enough to win.
    const TalkerCriterion *criterion;
    Span span; // of the use in the script's rule; without one, of the rule's name
    bool is_required;
    int64_t weight;
} LoweredTerm;

typedef struct {
    const TalkerRule *rule;
    const char *name;
    LIST(LoweredTerm) terms; // those of `when`, then those of `prefer`
} LoweredRule;

typedef struct {
    const TalkerCriterion *criterion;
    const char *name;
} LoweredCriterion;

// Each list is in the order of the text.
typedef struct {
    const char *text;
    size_t size;
    int scale;                 // a Tenet weight or score is the script's, times this
    LIST(LoweredFact *) facts; // the parameters
    LIST(LoweredCriterion) criteria;
    LIST(LoweredRule) rules;
} LoweredScript;

// A whole program, to be analysed: every fact is a parameter, the criteria that no rule needs are left out, `matchonce`
// is `once`, and rule number N has the body `=> N`. It reports nothing, and gives NULL past the language's limits.
const LoweredScript *talker_lower_rules(Context *context, const TalkerScript *script);

#endif
