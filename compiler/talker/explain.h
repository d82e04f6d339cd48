// Says what becomes of each rule of a script for one query, by scoring them as its engine does.
#ifndef TENET_TALKER_EXPLAIN_H
#define TENET_TALKER_EXPLAIN_H

#include "analysis/explain/explain.h"
#include "analysis/explain/words.h"
#include "talker/script.h"

#define TALKER_RULESET "Talker"

// What the queries of one script share. `context` must be the one that read it.
typedef struct TalkerJudge TalkerJudge;
TalkerJudge *new_talker_judge(Context *context, const TalkerScript *script);
// For the 2013 engine, which weighs a fact more when the caller passes it. It applies to facts stated from now on.
void weigh_as_modifier(TalkerJudge *judge, const char *key);

// Zero is a query with every key missing.
typedef struct {
    Map facts; // as talker_judge takes them
    StringList notes;
} TalkerQuery;

// Takes a `key=value`, or reports what is wrong with it. The context's arena must last as long as the query.
void state_talker_fact(Context *context, const TalkerJudge *judge, TalkerQuery *query, Word word);

// As explain_situation. A verdict's `score` only keeps the order of scores: talker_verdict_score gives the score
// itself. A rule whose criteria hold, but which the engine does not try, fails with `fails_on_option`.
Explanation explain_talker_query(Arena *arena, TalkerJudge *judge, const TalkerQuery *query, size_t most);
float talker_verdict_score(const tn_verdict *verdict);

// An integer that compares as the float does.
int32_t talker_in_order(float score);

// Its name, or for an inline one its key and matcher, or its children.
const char *talker_criterion_label(Arena *arena, const TalkerCriterion *criterion);

#endif
