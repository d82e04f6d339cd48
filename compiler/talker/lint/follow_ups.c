// Follow-ups that no rule answers, or none for the speaker to whom they go.
#include "talker/lint/audit.h"

typedef LIST(const TalkerRule *) AnswerList;

typedef struct {
    ScriptAudit *audit;
    const char *concept_key, *who_key, *name_key;
    Map answers;                  // from a concept to the rules that name it: an AnswerList
    StringList concept_names;     // those concepts, as written
    TalkerCriterionList patterns; // the tests of `concept` that are not for one text
    Map whos, names;              // the values that rules test those keys for
    Map asked;                    // each concept and listener
    Map warnings;                 // by concept
} Conversation;

typedef struct {
    Conversation *conversation;
    const TalkerRule *rule;
} Answerer;

static bool take_answer(const TalkerCriterion *test, const void *user) {
    const Answerer *answerer = user;
    if (!tests_one_text(test)) return false;
    AnswerList *rules = map_get(&answerer->conversation->answers, test->matcher.text);
    PUSH(answerer->conversation->audit->arena, *rules, answerer->rule);
    return false;
}

static void gather(Conversation *conversation) {
    ScriptAudit *audit = conversation->audit;
    FOR_EACH(const TalkerCriterion *, each, audit->tests) {
        const TalkerCriterion *test = *each;
        const char *key = test->key.lower;
        if (!tests_one_text(test)) {
            if (key == conversation->concept_key) PUSH(audit->arena, conversation->patterns, test);
        } else if (key == conversation->who_key || key == conversation->name_key) {
            map_add(audit->arena, key == conversation->who_key ? &conversation->whos : &conversation->names,
                    test->matcher.text);
        } else if (key == conversation->concept_key && !map_get(&conversation->answers, test->matcher.text)) {
            map_put(audit->arena, &conversation->answers, test->matcher.text, NEW(audit->arena, AnswerList));
            PUSH(audit->arena, conversation->concept_names, test->value.written);
        }
    }
    FOR_EACH(TalkerRule *, rule, audit->script->rules)
        find_test(audit, (*rule)->criteria, conversation->concept_key, take_answer, &(Answerer){conversation, *rule});
}

// A doubt counts as a match.
static bool matches_pattern(Conversation *conversation, TalkerWord concept_name) {
    ScriptAudit *audit = conversation->audit;
    if (!conversation->patterns.count) return false;
    if (!audit_can_afford(audit, conversation->patterns.count)) return true;
    TalkerFact fact = talker_fact(audit->context, audit->script, concept_name.lower);
    FOR_EACH(const TalkerCriterion *, test, conversation->patterns) {
        if ((*test)->matcher.kind == MATCHER_REGEX || talker_matcher_holds(&(*test)->matcher, fact)) return true;
    }
    return false;
}

static void lint_concept(Conversation *conversation, TalkerWord name) {
    ScriptAudit *audit = conversation->audit;
    if (map_get(&conversation->answers, name.lower) ||
        audit_joins_earlier(audit, &conversation->warnings, name.lower, name.span, "it is asked here too") ||
        matches_pattern(conversation, name))
        return;
    map_put(audit->arena, &conversation->warnings, name.lower,
            report(audit->context, CODE_UNANSWERED_CONCEPT, name.span,
                   "no rule tests for the concept `%s` of this follow-up%s", audit_excerpt(audit, name),
                   audit_suggestion(audit, name.lower, conversation->concept_names)));
}

// Whom a follow-up goes to. Each is NULL when the script does not tell.
typedef struct {
    const char *who, *name;
} Listener;

static Listener listener_of(const Conversation *conversation, const TalkerRule *rule, TalkerWord target) {
    if (word_is(target, "self")) {
        const TalkerCriterion *who = required_text(rule, conversation->who_key);
        const TalkerCriterion *name = required_text(rule, conversation->name_key);
        return (Listener){who ? who->matcher.text : NULL, name ? name->matcher.text : NULL};
    }
    return (Listener){map_get(&conversation->whos, target.lower) ? target.lower : NULL,
                      map_get(&conversation->names, target.lower) ? target.lower : NULL};
}

// The criterion by which the rule is for someone else; NULL if it may be for the listener.
static const TalkerCriterion *bar_to(const Conversation *conversation, const TalkerRule *rule, Listener listener) {
    const TalkerCriterion *who = listener.who ? required_text(rule, conversation->who_key) : NULL;
    if (who && who->matcher.text != listener.who) return who;
    const TalkerCriterion *name = listener.name ? required_text(rule, conversation->name_key) : NULL;
    return name && name->matcher.text != listener.name ? name : NULL;
}

static void lint_target(Conversation *conversation, const TalkerRule *asker, const TalkerFollowUp *follow_up) {
    ScriptAudit *audit = conversation->audit;
    TalkerWord name = follow_up->concept_name;
    const AnswerList *rules = map_get(&conversation->answers, name.lower);
    if (!rules || !rules->count || !audit_can_afford(audit, asker->criteria.count)) return;
    Listener listener = listener_of(conversation, asker, follow_up->target);
    if (!listener.who && !listener.name) return;
    if (!map_add(audit->arena, &conversation->asked,
                 audit_pair(audit, name.lower, audit_pair(audit, listener.who, listener.name))))
        return;
    FOR_EACH(const TalkerRule *, rule, *rules) {
        if (!audit_can_afford(audit, (*rule)->criteria.count) || !bar_to(conversation, *rule, listener)) return;
    }
    if (matches_pattern(conversation, name) ||
        audit_joins_earlier(audit, &conversation->warnings, name.lower, name.span, "nor is any for this one's target"))
        return;
    Diagnostic *warning =
        report(audit->context, CODE_UNANSWERED_CONCEPT, name.span,
               "this follow-up goes to `%s`, but every rule for the concept `%s` is for someone else",
               script_excerpt(audit->arena, listener.who ? listener.who : listener.name), audit_excerpt(audit, name));
    const TalkerRule *first = rules->items[0];
    add_note(audit->context, warning, first->name.span, "this one is for `%s`",
             audit_excerpt(audit, bar_to(conversation, first, listener)->value));
    map_put(audit->arena, &conversation->warnings, name.lower, warning);
}

void lint_follow_ups(ScriptAudit *audit) {
    Conversation conversation = {.audit = audit,
                                 .concept_key = intern(audit->context, "concept"),
                                 .who_key = intern(audit->context, "who"),
                                 .name_key = intern(audit->context, "name")};
    gather(&conversation);
    FOR_EACH(TalkerGroup *, group, audit->script->groups) {
        FOR_EACH(TalkerResponse *, entry, (*group)->responses) {
            if ((*entry)->follow_up.target.lower) lint_concept(&conversation, (*entry)->follow_up.concept_name);
        }
    }
    FOR_EACH(TalkerRule *, rule, audit->script->rules) {
        FOR_EACH(const TalkerResponse *, entry, audit->spoken[(*rule)->index]) {
            if ((*entry)->follow_up.target.lower) lint_target(&conversation, *rule, &(*entry)->follow_up);
        }
    }
}
