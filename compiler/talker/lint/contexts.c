// Contexts that rules write and none reads, and those that they read and none writes.
#include <string.h>

#include "talker/lint/audit.h"

#define WORLD "world"

typedef struct {
    ScriptAudit *audit;
    Map written;       // from a fact to the first write of it by a rule
    Map passed;        // the facts that follow-ups give
    Map substituted;   // the contexts that Mapbase puts in place of a response's `$key`
    StringList unread; // facts, as a criterion would spell them
} ContextLedger;

static const char *prefixed(ScriptAudit *audit, const char *prefix, const char *key) {
    return intern(audit->context, arena_format(audit->arena, "%s%s", prefix, key));
}

// Of "key:value,...". A `$` sends one to the world.
static void take_follow_up(ContextLedger *ledger, const char *contexts) {
    ScriptAudit *audit = ledger->audit;
    for (const char *at = contexts; *at; at += strspn(at, ",")) {
        const char *key = intern_bytes(audit->context, at, strcspn(at, ":,"));
        map_add(audit->arena, &ledger->passed, *key == '$' ? prefixed(audit, WORLD, key + 1) : key);
        at += strcspn(at, ",");
    }
}

static void gather(ContextLedger *ledger) {
    ScriptAudit *audit = ledger->audit;
    FOR_EACH(TalkerRule *, rule, audit->script->rules) {
        FOR_EACH(TalkerWrite, write, (*rule)->writes) {
            if (!map_get(&ledger->written, write->fact)) map_put(audit->arena, &ledger->written, write->fact, write);
        }
    }
    FOR_EACH(TalkerGroup *, group, audit->script->groups) {
        FOR_EACH(TalkerResponse *, entry, (*group)->responses) {
            const char *value = (*entry)->value.lower;
            if ((*entry)->follow_up.contexts.lower) take_follow_up(ledger, (*entry)->follow_up.contexts.lower);
            if (audit->script->engine == ENGINE_MAPBASE && value && *value == '$')
                map_add(audit->arena, &ledger->substituted, intern(audit->context, value + 1));
        }
    }
}

// ---- Written, and not read ----

static bool is_read(const ContextLedger *ledger, const TalkerWrite *write) {
    // A query also has the contexts of others, under these prefixes. Only Mapbase has those after the first.
    static const char *const prefixes[] = {"from_", "enemy_", "speechtarget_", "their_", "ft_", "player"};
    ScriptAudit *audit = ledger->audit;
    if (map_get(&audit->keys, write->fact)) return true;
    if (write->audience == TO_WORLD) return false;
    int count = audit->script->engine == ENGINE_MAPBASE ? COUNT_OF(prefixes) : 1;
    for (int i = 0; i < count; i++)
        if (map_get(&audit->keys, prefixed(audit, prefixes[i], write->fact))) return true;
    return map_get(&ledger->substituted, write->fact) != NULL;
}

// A rule that writes a context both to the world and to others needs only one of the two to be read.
static bool is_read_anywhere(const ContextLedger *ledger, const TalkerRule *rule, const TalkerWrite *write) {
    if (is_read(ledger, write) || !audit_can_afford(ledger->audit, rule->writes.count)) return true;
    FOR_EACH(const TalkerWrite, twin, rule->writes) {
        if (twin->key.lower == write->key.lower && twin->fact != write->fact && is_read(ledger, twin)) return true;
    }
    return false;
}

static Diagnostic *warn_unread(ContextLedger *ledger, const TalkerWrite *write, const Map *unused) {
    ScriptAudit *audit = ledger->audit;
    Context *context = audit->context;
    bool to_world = write->audience == TO_WORLD;
    const char *key = audit_excerpt(audit, write->key);
    Diagnostic *warning =
        report(context, CODE_UNREAD_CONTEXT, write->key.span, "context `%s` is written%s, but no rule reads `%s%s`",
               key, to_world ? " to the world" : "", to_world ? WORLD : "", key);
    const TalkerCriterion *other = map_get(&audit->keys, prefixed(audit, to_world ? "" : WORLD, write->key.lower));
    const TalkerCriterion *idle = map_get(unused, write->fact);
    if (other)
        add_note(context, warning, other->key.span,
                 "this reads the %s context of that name, which a rule writes %s `applycontexttoworld`",
                 to_world ? "speaker's" : "world's", to_world ? "without" : "with");
    else if (idle)
        add_note(context, warning, idle->name.span, "`%s` would read it, but no rule that the engine keeps uses that",
                 audit_excerpt(audit, idle->name));
    PUSH(audit->arena, ledger->unread, prefixed(audit, to_world ? WORLD : "", write->key.written));
    return warning;
}

static void lint_unread(ContextLedger *ledger, Map *warnings) {
    ScriptAudit *audit = ledger->audit;
    Map unused = {0};
    for (int i = audit->script->criteria.count - 1; i >= 0; i--) {
        const TalkerCriterion *criterion = audit->script->criteria.items[i];
        if (criterion->key.lower && !audit->is_used[i]) map_put(audit->arena, &unused, criterion->key.lower, criterion);
    }
    FOR_EACH(TalkerRule *, rule, audit->script->rules) {
        FOR_EACH(TalkerWrite, write, (*rule)->writes) {
            if (!is_sound_context_key(write->key) || is_read_anywhere(ledger, *rule, write)) continue;
            if (!audit_joins_earlier(audit, warnings, write->fact, write->key.span, "it is written here too"))
                map_put(audit->arena, warnings, write->fact, warn_unread(ledger, write, &unused));
        }
    }
}

// ---- Read, and not written ----

static bool is_world_key(const char *key) { return strncmp(key, WORLD, strlen(WORLD)) == 0 && key[strlen(WORLD)]; }

static bool is_written(const ContextLedger *ledger, const char *key) {
    return map_get(&ledger->written, key) || map_get(&ledger->passed, key);
}

// The game and its maps give facts too, so a key that no rule writes is a fault only on further evidence.
typedef struct {
    Map awaited;         // the world's keys that some test needs to be there
    bool owns_the_world; // the script writes nine in ten of the world's contexts that it reads
} Evidence;

static Evidence weigh_evidence(const ContextLedger *ledger) {
    ScriptAudit *audit = ledger->audit;
    Evidence evidence = {0};
    int written = 0;
    int unwritten = 0;
    FOR_EACH(const TalkerCriterion *, test, audit->tests) {
        const char *key = (*test)->key.lower;
        if (!is_world_key(key)) continue;
        if (map_get(&audit->keys, key) == *test) ++*(is_written(ledger, key) ? &written : &unwritten);
        if ((*test)->matcher.kind == MATCHER_REGEX ||
            !talker_matcher_holds(&(*test)->matcher, (TalkerFact){.text = ""}))
            map_add(audit->arena, &evidence.awaited, key);
    }
    evidence.owns_the_world = written / 9 >= unwritten;
    return evidence;
}

static void lint_unwritten(ContextLedger *ledger, const Map *unread_warnings) {
    ScriptAudit *audit = ledger->audit;
    Evidence evidence = weigh_evidence(ledger);
    FOR_EACH(const TalkerCriterion *, test, audit->tests) {
        TalkerWord key = (*test)->key;
        if (map_get(&audit->keys, key.lower) != *test || is_written(ledger, key.lower)) continue;
        bool of_world = is_world_key(key.lower);
        const char *twin_key =
            of_world ? intern(audit->context, key.lower + strlen(WORLD)) : prefixed(audit, WORLD, key.lower);
        const TalkerWrite *twin = map_get(&ledger->written, twin_key);
        if (twin && map_get(unread_warnings, twin_key)) continue; // that warning's note points here
        if (!twin && !(of_world && (evidence.owns_the_world || !map_get(&evidence.awaited, key.lower)))) continue;
        Diagnostic *warning =
            report(audit->context, CODE_UNWRITTEN_CONTEXT, key.span,
                   "no rule writes `%s`, so it is missing unless the game or a map sets it%s",
                   audit_excerpt(audit, key), twin ? "" : audit_suggestion(audit, key.lower, ledger->unread));
        if (twin)
            add_note(audit->context, warning, twin->key.span, "this writes the %s context of that name",
                     of_world ? "speaker's" : "world's");
    }
}

void lint_contexts(ScriptAudit *audit) {
    ContextLedger ledger = {.audit = audit};
    Map unread_warnings = {0};
    gather(&ledger);
    lint_unread(&ledger, &unread_warnings);
    lint_unwritten(&ledger, &unread_warnings);
}
