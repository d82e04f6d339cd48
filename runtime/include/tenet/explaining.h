/* Explains a query by trying every rule in turn, from tables that generated code has under `--explain` and in tests.
 * Not for hosts. */
#ifndef TENET_EXPLAINING_H
#define TENET_EXPLAINING_H

#include "choosing.h"

typedef struct tn_criterion_info {
    const char *text;
    bool (*holds)(tn_world *w, const void *query, tn_entity holder, uint64_t roll);
    void (*write_facts)(tn_world *w, const void *query, tn_entity holder);
    const void *holds_code, *write_facts_code; /* as in module.h */
    bool needs_holder, asks_host;
} tn_criterion_info;

typedef struct tn_criterion_use {
    uint32_t criterion;
    int32_t weight;
} tn_criterion_use;

typedef struct tn_rule_info {
    const char *where;
    uint32_t first_use, when_count, prefer_count;
    int32_t priority;
    uint32_t holders; /* 1 + their filter, or 0 */
} tn_rule_info;

typedef struct tn_explainer {
    uint32_t ruleset;
    const tn_rule_info *rules;
    const tn_criterion_use *uses;
    const tn_criterion_info *criteria;
    /* The callee of these two is this tn_explainer. */
    int32_t (*winners)(tn_world *w, const void *query, tn_candidate *best, int32_t capacity);
    int32_t (*unmet_filter)(tn_world *w, const void *query); /* gives 1 + a place in `filter_texts`, or 0 */
    const char *const *filter_texts;
} tn_explainer;

/* A query to explain. The last three are as in <tenet/choosing.h>. */
typedef struct tn_question {
    const tn_explainer *explainer;
    void *query;
    const tn_crowd *crowd;
    const void *source;
} tn_question;

/* With no `on_rule`, prints the story. */
void tn_answer(tn_world *w, tn_question question, tn_on_rule *on_rule, void *user);
/* Adds the story to the world's line, with each of its lines indented. */
void tn_write_story(tn_world *w, tn_question question);

static inline void tn_explain(tn_world *w, const tn_explainer *explainer, const void *query, tn_on_rule *on_rule,
                              void *user) {
    tn_answer(w, (tn_question){explainer, tn_without_const(query), NULL, NULL}, on_rule, user);
}

#endif
