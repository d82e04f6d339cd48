// The faults that show only in a whole script: what is said, asked or written to no effect.

#include "base/spelling.h"
#include "talker/read/reader.h"

// What the rules that the engine keeps can respond to.
typedef struct {
    Context *context;
    const TalkerScript *script;
    bool *is_used; // for each named criterion
    Map keys, concepts;
    StringList concept_names;
    LIST(const TalkerMatcher *) other_concepts; // those that are not one text
    int budget;
} ScriptAudit;

static const char *excerpt_of(const ScriptAudit *audit, TalkerWord word) {
    return script_excerpt(audit->context->arena, word.written);
}

static void take_criterion(ScriptAudit *audit, const TalkerCriterion *criterion) {
    Arena *arena = audit->context->arena;
    if (criterion->index >= 0) {
        if (audit->is_used[criterion->index]) return;
        audit->is_used[criterion->index] = true;
    }
    FOR_EACH(TalkerUse, child, criterion->children) take_criterion(audit, child->criterion);
    if (!criterion->key.lower) return;
    if (!map_get(&audit->keys, criterion->key.lower)) map_put(arena, &audit->keys, criterion->key.lower, criterion);
    if (!word_is(criterion->key, "concept")) return;
    const TalkerMatcher *matcher = &criterion->matcher;
    if (matcher->kind != MATCHER_TEXT || matcher->is_negated) {
        PUSH(arena, audit->other_concepts, matcher);
    } else if (!map_get(&audit->concepts, matcher->text)) {
        map_put(arena, &audit->concepts, matcher->text, criterion);
        PUSH(arena, audit->concept_names, criterion->value.written);
    }
}

// One warning stands for every place with the same fault, and its notes show the next few.
static bool joins_earlier(ScriptAudit *audit, const Map *warnings, const char *key, Span span, const char *words) {
    enum { MOST_NOTES = 4 };
    Diagnostic *earlier = map_get(warnings, key);
    if (earlier && earlier->notes.count < MOST_NOTES) add_note(audit->context, earlier, span, "%s", words);
    return earlier != NULL;
}

// Follow-ups

static bool is_answered(ScriptAudit *audit, TalkerWord concept_name) {
    if (map_get(&audit->concepts, concept_name.lower)) return true;
    TalkerFact fact = talker_fact(audit->context, audit->script, concept_name.lower);
    FOR_EACH(const TalkerMatcher *, matcher, audit->other_concepts) {
        // With no time left to look, there is no proof.
        if (audit->budget-- <= 0 || talker_matcher_holds(*matcher, fact)) return true;
    }
    return false;
}

static Diagnostic *warn_unanswered(ScriptAudit *audit, TalkerWord concept_name) {
    Arena *arena = audit->context->arena;
    Nearest nearest = {.wanted = concept_name.lower};
    for (int i = 0; i < audit->concept_names.count && audit->budget > 0; i++, audit->budget--)
        nearest_consider(&nearest, audit->concept_names.items[i]);
    const char *advice =
        nearest.best ? arena_format(arena, "; did you mean `%s`?", script_excerpt(arena, nearest.best)) : "";
    return report(audit->context, CODE_UNANSWERED_CONCEPT, concept_name.span,
                  "no rule tests for the concept `%s` of this follow-up%s", excerpt_of(audit, concept_name), advice);
}

static void lint_follow_ups(ScriptAudit *audit) {
    Map warnings = {0};
    FOR_EACH(TalkerGroup *, group, audit->script->groups) {
        FOR_EACH(TalkerResponse *, response, (*group)->responses) {
            TalkerWord name = (*response)->follow_up.concept_name;
            if (!name.lower || joins_earlier(audit, &warnings, name.lower, name.span, "it is asked here too")) continue;
            if (!is_answered(audit, name))
                map_put(audit->context->arena, &warnings, name.lower, warn_unanswered(audit, name));
        }
    }
}

// Contexts

static const TalkerCriterion *reader_of(ScriptAudit *audit, const char *prefix, const char *key) {
    return map_get(&audit->keys, intern(audit->context, arena_format(audit->context->arena, "%s%s", prefix, key)));
}

static Diagnostic *warn_unread(ScriptAudit *audit, const TalkerWrite *write, const Map *unused) {
    bool to_world = write->audience == TO_WORLD;
    Context *context = audit->context;
    const char *key = excerpt_of(audit, write->key);
    Diagnostic *warning =
        report(context, CODE_UNREAD_CONTEXT, write->key.span, "context `%s` is written%s, but no rule reads `%s%s`",
               key, to_world ? " to the world" : "", to_world ? "world" : "", key);
    const TalkerCriterion *other = reader_of(audit, to_world ? "" : "world", write->key.lower);
    const TalkerCriterion *idle = map_get(unused, write->fact);
    if (other)
        add_note(context, warning, other->key.span,
                 "this reads the %s context of that name, which a rule writes %s `applycontexttoworld`",
                 to_world ? "speaker's" : "world's", to_world ? "without" : "with");
    else if (idle)
        add_note(context, warning, idle->name.span, "`%s` would read it, but no rule that the engine keeps uses that",
                 excerpt_of(audit, idle->name));
    return warning;
}

static void lint_contexts(ScriptAudit *audit) {
    Arena *arena = audit->context->arena;
    Map unused = {0};
    for (int i = audit->script->criteria.count - 1; i >= 0; i--) {
        const TalkerCriterion *criterion = audit->script->criteria.items[i];
        if (criterion->key.lower && !audit->is_used[i]) map_put(arena, &unused, criterion->key.lower, criterion);
    }
    Map warnings = {0};
    FOR_EACH(TalkerRule *, rule, audit->script->rules) {
        FOR_EACH(TalkerWrite, write, (*rule)->writes) {
            if (map_get(&audit->keys, write->fact) || !is_sound_context_key(write->key)) continue;
            // Whoever hears a follow-up also gets its speaker's contexts, as `from_` and the key.
            if (write->audience != TO_WORLD && reader_of(audit, "from_", write->fact)) continue;
            if (!joins_earlier(audit, &warnings, write->fact, write->key.span, "it is written here too"))
                map_put(arena, &warnings, write->fact, warn_unread(audit, write, &unused));
        }
    }
}

// Responses

// An empty group is the usual way to keep a speaker quiet, so it is a fault only beside one that speaks.
static void lint_silence(ScriptAudit *audit) {
    const TalkerScript *script = audit->script;
    const TalkerRule **mutes = NEW_ARRAY(audit->context->arena, const TalkerRule *, script->groups.count);
    FOR_EACH(TalkerRule *, rule, script->rules) {
        bool speaks = false;
        FOR_EACH(TalkerGroupUse, use, (*rule)->groups) speaks |= use->group->responses.count > 0;
        FOR_EACH(TalkerGroupUse, use, (*rule)->groups) {
            if (speaks && !mutes[use->group->index]) mutes[use->group->index] = *rule;
        }
    }
    for (int i = 0; i < script->groups.count; i++) {
        const TalkerGroup *group = script->groups.items[i];
        if (!group->responses.count && mutes[i])
            report(audit->context, CODE_EMPTY_RESPONSE, group->name.span,
                   "response `%s` has no entries, so rule `%s` says nothing when it draws this one of its responses",
                   excerpt_of(audit, group->name), excerpt_of(audit, mutes[i]->name));
    }
}

typedef enum { GROUP_UNSEEN, GROUP_ON_PATH, GROUP_DONE } GroupVisit;

typedef struct {
    const TalkerGroup *group;
    int next_entry;
} GroupStep;

static void lint_cycles(ScriptAudit *audit) {
    Arena *arena = audit->context->arena;
    GroupVisit *visits = NEW_ARRAY(arena, GroupVisit, audit->script->groups.count);
    LIST(GroupStep) path = {0};
    FOR_EACH(TalkerGroup *, start, audit->script->groups) {
        if (visits[(*start)->index] == GROUP_UNSEEN) PUSH(arena, path, (GroupStep){*start, 0});
        while (path.count) {
            GroupStep *step = &LAST(path);
            bool is_done = step->next_entry == step->group->responses.count;
            visits[step->group->index] = is_done ? GROUP_DONE : GROUP_ON_PATH;
            if (is_done) {
                path.count--;
                continue;
            }
            const TalkerResponse *entry = step->group->responses.items[step->next_entry++];
            if (!entry->group) continue;
            if (visits[entry->group->index] == GROUP_ON_PATH)
                report(audit->context, CODE_RESPONSE_CYCLE, entry->value.span,
                       "`%s` leads back to response `%s`, so the engine may draw from it without end",
                       excerpt_of(audit, entry->value), excerpt_of(audit, step->group->name));
            else if (visits[entry->group->index] == GROUP_UNSEEN)
                PUSH(arena, path, (GroupStep){entry->group, 0});
        }
    }
}

void talker_lint(Context *context, const TalkerScript *script) {
    ScriptAudit audit = {.context = context, .script = script, .budget = SUGGESTION_BUDGET};
    audit.is_used = NEW_ARRAY(context->arena, bool, script->criteria.count);
    FOR_EACH(TalkerRule *, rule, script->rules) {
        FOR_EACH(TalkerUse, use, (*rule)->criteria) take_criterion(&audit, use->criterion);
    }
    lint_follow_ups(&audit);
    lint_contexts(&audit);
    lint_silence(&audit);
    lint_cycles(&audit);
}
