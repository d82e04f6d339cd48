// Response groups that say nothing, or never finish drawing.
#include "talker/lint/audit.h"

// An empty group is the usual way to keep a speaker quiet, so it is a fault only beside one that speaks.
static void lint_silence(ScriptAudit *audit) {
    const TalkerScript *script = audit->script;
    const TalkerRule **mutes = NEW_ARRAY(audit->arena, const TalkerRule *, script->groups.count);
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
                   audit_excerpt(audit, group->name), audit_excerpt(audit, mutes[i]->name));
    }
}

typedef enum { GROUP_UNSEEN, GROUP_ON_PATH, GROUP_DONE } GroupVisit;

typedef struct {
    const TalkerGroup *group;
    int next_entry;
} GroupStep;

static void lint_cycles(ScriptAudit *audit) {
    Arena *arena = audit->arena;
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
                       audit_excerpt(audit, entry->value), audit_excerpt(audit, step->group->name));
            else if (visits[entry->group->index] == GROUP_UNSEEN)
                PUSH(arena, path, (GroupStep){entry->group, 0});
        }
    }
}

void lint_groups(ScriptAudit *audit) {
    lint_silence(audit);
    lint_cycles(audit);
}
