// A response-rule script of a Source-engine game, as the engine holds it after reading. All text is valid UTF-8.
#ifndef TENET_TALKER_SCRIPT_H
#define TENET_TALKER_SCRIPT_H

#include "base/context.h"
#include "base/files.h"
#include "base/map.h"

typedef enum {
    ENGINE_UNSTATED, // only in options: Swarm, unless the script uses what only Mapbase has
    ENGINE_2013,
    ENGINE_SWARM,
    ENGINE_MAPBASE
} TalkerEngine;

// As a user names them, from ENGINE_2013 on; NULL ends the list.
extern const char *const talker_engine_names[];
// For messages: "Alien Swarm".
const char *talker_engine_title(TalkerEngine engine);

// Both texts are interned. They are NULL for a word that the script does not give.
typedef struct {
    const char *written;
    const char *lower; // A to Z only, as the engine ignores case
    Span span;         // with its quotes
} TalkerWord;

// Criteria

typedef struct {
    TalkerWord key;
    const char *reference; // "[name::key]", lowered and interned
    float value;
} TalkerEnumerator;

typedef struct {
    TalkerWord name;
    LIST(TalkerEnumerator *) values; // without those that an earlier one hides
} TalkerEnumeration;

typedef struct {
    bool is_set, is_inclusive;
    float value;
    const TalkerEnumerator *enumerator; // when it was written as one
} TalkerBound;

typedef enum {
    MATCHER_NEVER,  // the criterion has no key, or is a composite
    MATCHER_BOUNDS, // `low`, `high` or both
    MATCHER_NUMBER,
    MATCHER_TEXT,
    // Only Mapbase has these.
    MATCHER_BITS,     // the number, cut to an int, shares a bit with `mask`
    MATCHER_WILDCARD, // `text` has a `*` or a `?`
    MATCHER_REGEX     // `text` is `@/` and a regular expression, which Tenet does not run
} TalkerMatcherKind;

typedef struct {
    TalkerMatcherKind kind;
    TalkerBound low, high;
    bool is_negated; // of any but bounds
    int32_t mask;
    float number;                       // may be infinite
    const char *text;                   // of any but bounds: lowered and interned, without the flags
    const TalkerEnumerator *enumerator; // when the value was written as one; a zero is then the text "0.000000"
} TalkerMatcher;

typedef struct TalkerCriterion TalkerCriterion;

typedef struct {
    const TalkerCriterion *criterion;
    Span span; // of the name, or of all of an inline criterion
} TalkerUse;

typedef LIST(TalkerUse) TalkerUseList;

struct TalkerCriterion {
    TalkerWord name; // not given for an inline one
    Span span;       // from the name, or an inline one's first word, to its last word
    int index;       // in `criteria`; -1 for an inline one
    TalkerWord key, value;
    TalkerMatcher matcher;
    TalkerUseList children; // with any, it is a composite, and has no key; a child's `required` has no effect
    bool is_required;
    float weight; // as the engine holds it: see talker_worth
};

// Responses

typedef struct {
    bool is_set;
    float low, high; // equal for a single value
} TalkerInterval;

// Those that the engine gives an entry: in 2013 all of its group's, in Swarm its own, in Mapbase its own over its
// group's.
typedef struct {
    TalkerInterval predelay, delay, respeak_delay, weapon_delay; // `nodelay` and `defaultdelay` set `delay`
    int odds;                                                    // how often in 100 it may be drawn; 100 unless given
    int silence; // how often in 100 nothing is said once it is drawn, which is what `odds` means to the 2013 engine
    TalkerWord sound_level;
    bool speaks_once, has_no_scene, stops_on_nonidle;
} TalkerParameters;

// `then`; `target` is not given when there is none.
typedef struct {
    TalkerWord target, concept_name;
    TalkerWord contexts; // the words between the concept and the delay, joined: "key:value,..."; may be empty
    float delay;
} TalkerFollowUp;

// `fire`; `target` is not given when there is none.
typedef struct {
    TalkerWord target, input;
    float delay;
} TalkerOutput;

typedef enum {
    RESPONSE_NONE, // a word that is no type: the engine keeps it as an entry that says nothing, and it has no value
    RESPONSE_SPEAK,
    RESPONSE_SENTENCE,
    RESPONSE_SCENE,
    RESPONSE_PRINT,
    RESPONSE_ENTITYIO,
    RESPONSE_GROUP,
    RESPONSE_VSCRIPT, // only Mapbase has these two
    RESPONSE_VSCRIPT_FILE
} TalkerResponseKind;

typedef struct TalkerGroup TalkerGroup;

typedef struct {
    TalkerResponseKind kind;
    TalkerWord type, value;
    const TalkerGroup *group; // RESPONSE_GROUP: may be defined later, or lead back here; NULL when there is none
    float weight;
    bool is_first, is_last;
    TalkerParameters parameters;
    TalkerFollowUp follow_up;
    TalkerOutput output;
} TalkerResponse;

struct TalkerGroup {
    TalkerWord name;
    int index; // in `groups`
    bool permits_repeats, is_sequential, has_one_round;
    LIST(TalkerResponse *) responses;
};

// Rules

typedef enum {
    CONTEXT_SET,
    CONTEXT_ADD,
    CONTEXT_SUBTRACT,
    CONTEXT_MULTIPLY,
    CONTEXT_DIVIDE,
    CONTEXT_TOGGLE
} TalkerOperation;

// Whose contexts a rule writes. Only Mapbase has the last two, and more than one at once.
typedef enum { TO_SPEAKER = 1, TO_WORLD = 2, TO_SQUAD = 4, TO_ENEMY = 8 } TalkerAudience;

// One `key:value:seconds` of an `applycontext`. A rule that writes to the world and to others too has each twice.
typedef struct {
    TalkerWord key, value;
    const char *fact; // the key by which criteria read it, lowered and interned: with "world" first, for the world's
    TalkerOperation operation;
    unsigned audience; // TO_WORLD alone, or any of the others
    int amount;        // of the arithmetic; dividing by 0 gives 0
    float seconds;     // 0 is for good
} TalkerWrite;

typedef struct {
    const TalkerGroup *group;
    Span span;
} TalkerGroupUse;

typedef struct {
    TalkerWord name;
    int index; // in `rules`, or in `discarded`
    TalkerUseList criteria;
    LIST(TalkerGroupUse) groups;
    LIST(TalkerWrite) writes;
    bool matches_once;
    TalkerWord
        forced_weight; // the word `forceweight`, which may or may not set its score, and is not among its criteria
    int forced_score;  // the number after it
    // The criteria by whose `value`, as plain text, Swarm and Mapbase file the rule: they try it only for a query that
    // has just that text. With no concept, it is tried only for a query that has none. See talker_files_rules.
    // Where Mapbase has replaced such a criterion since, these keep the definition by which it filed the rule.
    const TalkerCriterion *filed_concept, *filed_subject;
} TalkerRule;

// Every list is in the order of reading.
typedef struct {
    TalkerEngine engine;
    bool has_default_engine;    // none was stated, and nothing in the script chose one
    LIST(const Source *) files; // the root first
    LIST(TalkerEnumeration *) enumerations;
    LIST(TalkerCriterion *) criteria; // the definition of each name that counts; children come before their parents
    LIST(TalkerGroup *) groups;       // the first of each name
    LIST(TalkerRule *) rules, discarded;
    Map enumerators;                      // by `reference`
    Map criteria_by_name, groups_by_name; // by `name.lower`
} TalkerScript;

// Reads the root and what it includes, and reports what the engine would drop or misread. NULL after an error.
// Composites nest no deeper than MAX_NESTING, and none stands for more than MAX_CHAIN_LINKS criteria in all.
// `layers` are the folders of mods and games in which includes are looked for too.
TalkerScript *talker_read(Context *context, FileReader reader, const char *root_path, StringList layers,
                          TalkerEngine engine);

// Otherwise the engine tries every rule for every query.
static inline bool talker_files_rules(const TalkerScript *script) { return script->engine != ENGINE_2013; }

// Scoring, in `float` as the engine does it

// Lowered and interned.
const char *talker_lower(Context *context, const char *text);
// As `atof` reads it: decimal digits at the start, or else 0.
float talker_number(const char *text);

typedef struct {
    const char *text; // lowered and interned
    float number;
    bool is_modifier; // the 2013 engine weighs it as it does the concept
} TalkerFact;

// The text may name an enumerator. That of a missing fact is "".
TalkerFact talker_fact(Context *context, const TalkerScript *script, const char *text);
// False for a regular expression, negated or not.
bool talker_matcher_holds(const TalkerMatcher *matcher, TalkerFact fact);

// What a criterion with a key adds when it holds: its weight, times 5 for `concept`.
float talker_worth(const TalkerCriterion *criterion);

typedef struct {
    float score;
    bool holds;    // for a composite: its children's sum is not 0
    bool excludes; // it is required, and does not hold
    // When a regular expression has a say, the three above leave it out, and it may move the score this far each way.
    bool is_undecided;
    float gain, loss;
} TalkerVerdict;

// `facts` leads from a lowered, interned key to a TalkerFact; any other key is missing.
TalkerVerdict talker_judge(const TalkerCriterion *criterion, const Map *facts);

#define TALKER_LEAST_SCORE 0.001F // that can win

#endif
