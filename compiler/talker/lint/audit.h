// What the lints of a script share.
#ifndef TENET_TALKER_LINT_AUDIT_H
#define TENET_TALKER_LINT_AUDIT_H

#include "talker/read/reader.h"

typedef LIST(const TalkerCriterion *) TalkerCriterionList;
typedef LIST(const TalkerResponse *) TalkerResponseList;

// Only the rules that the engine keeps count.
typedef struct {
    Context *context;
    Arena *arena;
    const TalkerScript *script;
    bool *is_used;              // for each named criterion
    TalkerCriterionList tests;  // the used criteria that have a key
    Map keys;                   // to the first of `tests` that reads each
    TalkerResponseList *spoken; // for each rule: the entries that it can draw, through other groups too
    int64_t steps_left;         // see audit_can_afford
    int comparisons_left;       // of spellings
} ScriptAudit;

// For work that a contrived script could make quadratic. Once it gives false, a lint that needs it says nothing.
bool audit_can_afford(ScriptAudit *audit, int steps);
const char *audit_excerpt(const ScriptAudit *audit, TalkerWord word);
// "; did you mean `name`?", or "".
const char *audit_suggestion(ScriptAudit *audit, const char *wanted, StringList names);
// One warning stands for every place with the same fault, and its notes show the next few. False for a new fault.
bool audit_joins_earlier(ScriptAudit *audit, const Map *warnings, const void *fault, Span span, const char *words);
// The same interned text for the same two pointers.
const void *audit_pair(ScriptAudit *audit, const void *a, const void *b);

// It holds for one text of its key, and no other.
static inline bool tests_one_text(const TalkerCriterion *criterion) {
    return criterion->key.lower && criterion->matcher.kind == MATCHER_TEXT && !criterion->matcher.is_negated;
}

// The criterion by which the rule requires one text of the key; NULL if it has none.
const TalkerCriterion *required_text(const TalkerRule *rule, const char *key);
// The first of the rule's criteria with that key for which `is_wanted` holds, inside composites too.
const TalkerCriterion *find_test(ScriptAudit *audit, TalkerUseList uses, const char *key,
                                 bool (*is_wanted)(const TalkerCriterion *, const void *), const void *user);

void lint_contexts(ScriptAudit *audit);
void lint_filing(ScriptAudit *audit);
void lint_follow_ups(ScriptAudit *audit);
void lint_groups(ScriptAudit *audit);
void lint_repeats(ScriptAudit *audit);
void lint_values(ScriptAudit *audit);
void lint_voices(ScriptAudit *audit);

#endif
