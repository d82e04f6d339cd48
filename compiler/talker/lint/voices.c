// Rules for one speaker that play a scene from another's folder.
//
// Games name the speaker by different keys, so the key is learnt from the script: it is the one whose required value
// most often names a folder of the rule's scenes, as `who smith` or `classname npc_smith` does `scenes/smith/hi.vcd`.
#include <string.h>

#include "talker/lint/audit.h"

typedef struct {
    const TalkerRule *rule;
    const TalkerCriterion *speaker;
    const TalkerResponse *entry;
    const char *voice; // of the scene
} Mismatch;

// A key that may name the speaker.
typedef struct {
    Map voices; // the folders that its values name
    Map heard;  // those from which their own speaker plays something; another may be a place of the same name
    int matches;
    LIST(Mismatch) mismatches;
} Cast;

typedef struct {
    ScriptAudit *audit;
    Map folders_by_path; // from a path up to a scene's own name to a StringList
    Map folders;         // every name in those
    Map voices;          // from a value that rules test for to the folder that it names
    Map casts;           // by key
} Studio;

// NULL for an entry that is no scene.
static const StringList *folders_of(Studio *studio, const TalkerResponse *entry) {
    ScriptAudit *audit = studio->audit;
    if (entry->kind != RESPONSE_SCENE) return NULL;
    const char *path = entry->value.lower;
    size_t length = strlen(path);
    while (length && path[length - 1] != '/' && path[length - 1] != '\\') length--;
    path = intern_bytes(audit->context, path, length);
    StringList *folders = map_entry(audit->arena, &studio->folders_by_path, path, sizeof *folders);
    if (folders->count) return folders;
    for (const char *at = path; *at; at += strspn(at, "/\\")) {
        const char *folder = intern_bytes(audit->context, at, strcspn(at, "/\\"));
        PUSH(audit->arena, *folders, folder);
        map_add(audit->arena, &studio->folders, folder);
        at += strlen(folder);
    }
    return folders;
}

static void take_test(Studio *studio, const TalkerCriterion *test) {
    ScriptAudit *audit = studio->audit;
    const char *voice = test->matcher.text;
    const char *joint = strchr(voice, '_');
    if (!map_get(&studio->folders, voice) && joint) voice = intern(audit->context, joint + 1);
    if (!map_get(&studio->folders, voice)) return;
    map_put(audit->arena, &studio->voices, test->matcher.text, voice);
    Cast *cast = map_entry(audit->arena, &studio->casts, test->key.lower, sizeof *cast);
    map_add(audit->arena, &cast->voices, voice);
}

static void audition(Studio *studio, Cast *cast, const TalkerRule *rule, const TalkerCriterion *speaker) {
    ScriptAudit *audit = studio->audit;
    const char *own = map_get(&studio->voices, speaker->matcher.text);
    FOR_EACH(const TalkerResponse *, entry, audit->spoken[rule->index]) {
        if (!audit_can_afford(audit, 1 + (int)((*entry)->value.span.end - (*entry)->value.span.begin) / 4)) return;
        const StringList *folders = folders_of(studio, *entry);
        const char *voice = NULL;
        for (int i = 0; folders && i < folders->count && voice != own; i++)
            if (map_get(&cast->voices, folders->items[i])) voice = folders->items[i];
        if (voice == own) {
            cast->matches++;
            map_add(audit->arena, &cast->heard, own);
        } else if (voice) {
            PUSH(audit->arena, cast->mismatches, (Mismatch){rule, speaker, *entry, voice});
        }
    }
}

// NULL unless three scenes in four bear it out.
static const Cast *find_cast(Studio *studio) {
    const Cast *best = NULL;
    FOR_EACH(TalkerRule *, rule, studio->audit->script->rules) {
        FOR_EACH(TalkerUse, use, (*rule)->criteria) {
            const TalkerCriterion *test = use->criterion;
            if (!test->is_required || !tests_one_text(test) || !map_get(&studio->voices, test->matcher.text)) continue;
            Cast *cast = map_get(&studio->casts, test->key.lower);
            audition(studio, cast, *rule, test);
            if (!best || cast->matches > best->matches) best = cast;
        }
    }
    return best && best->matches / 3 >= best->mismatches.count ? best : NULL;
}

// From a scene's path to the number of speakers who borrow it, in an int.
static Map count_borrowers(ScriptAudit *audit, const Cast *cast) {
    Map counts = {0};
    Map loans = {0};
    FOR_EACH(const Mismatch, each, cast->mismatches) {
        const char *path = each->entry->value.lower;
        if (map_add(audit->arena, &loans, audit_pair(audit, path, each->speaker->matcher.text)))
            ++*(int *)map_entry(audit->arena, &counts, path, sizeof(int));
    }
    return counts;
}

void lint_voices(ScriptAudit *audit) {
    Studio studio = {.audit = audit};
    FOR_EACH(TalkerGroup *, group, audit->script->groups) {
        FOR_EACH(TalkerResponse *, entry, (*group)->responses) folders_of(&studio, *entry);
    }
    FOR_EACH(const TalkerCriterion *, test, audit->tests) {
        if (tests_one_text(*test)) take_test(&studio, *test);
    }
    const Cast *cast = find_cast(&studio);
    if (!cast) return;
    Map borrowers = count_borrowers(audit, cast);
    Map warnings = {0};
    FOR_EACH(const Mismatch, each, cast->mismatches) {
        TalkerWord scene = each->entry->value;
        if (!map_get(&cast->heard, each->voice)) continue;
        // A scene that most of the cast plays is common stock, wherever it is kept.
        if (2 * (size_t) * (int *)map_get(&borrowers, scene.lower) > cast->voices.count) continue;
        if (audit_joins_earlier(audit, &warnings, each->rule, scene.span, "so is this one")) continue;
        Diagnostic *warning = report(audit->context, CODE_OTHER_VOICE, scene.span,
                                     "rule `%s` is for `%s`, but this scene is in the folder of `%s`",
                                     audit_excerpt(audit, each->rule->name), audit_excerpt(audit, each->speaker->value),
                                     script_excerpt(audit->arena, each->voice));
        add_note(audit->context, warning, each->rule->name.span, "the rule is here");
        map_put(audit->arena, &warnings, each->rule, warning);
    }
}
