// Finds declarations that would have one name in C, though they have two in Tenet.
#include <string.h>

#include "c/names.h"
#include "sema/filter.h"

typedef struct {
    const Declared *owner; // NULL for what every module has
    bool is_macro;
} Claim;

typedef struct {
    Emitter *emitter;
    Map globals;  // from an interned C name to its Claim
    Map reported; // owners that already have an error
} Claims;

static bool starts_with_tn(const char *name) { return strncmp(name, "tn_", 3) == 0 || strncmp(name, "TN_", 3) == 0; }

static bool is_first_error(Claims *claims, const Declared *owner) {
    return map_add(claims->emitter->arena, &claims->reported, owner);
}

static bool comes_before(const Program *program, Span a, Span b) {
    if (a.source == b.source) return a.begin < b.begin;
    FOR_EACH(const Source *, source, program->sources)
        if (*source == a.source || *source == b.source) return *source == a.source;
    return false;
}

static void report_collision(Claims *claims, const char *c_name, const Declared *earlier, const Declared *later) {
    Context *context = claims->emitter->context;
    if (!later || (earlier && comes_before(claims->emitter->program, later->span, earlier->span))) {
        const Declared *swapped = earlier;
        earlier = later;
        later = swapped;
    }
    if (!later || !is_first_error(claims, later)) return;
    Diagnostic *diagnostic = report(context, CODE_DUPLICATE_NAME, later->span,
                                    "`%s` needs the C name `%s`, which is taken; rename it", later->name, c_name);
    if (earlier) add_note(context, diagnostic, earlier->span, "`%s` has that name in C", earlier->name);
}

static Claim *claim_in(Claims *claims, Map *scope, const Declared *owner, const char *c_name) {
    Emitter *emitter = claims->emitter;
    if (owner && starts_with_tn(owner->name) && is_first_error(claims, owner))
        report(emitter->context, CODE_DUPLICATE_NAME, owner->span,
               "names that start with `%.3s` are reserved for the runtime; rename `%s`", owner->name, owner->name);
    c_name = intern(emitter->context, c_name);
    const Claim *other = map_get(scope, c_name);
    if (other) report_collision(claims, c_name, other->owner, owner);
    Claim *claim = NEW(emitter->arena, Claim);
    claim->owner = owner;
    map_put(emitter->arena, scope, c_name, claim);
    return claim;
}

static Claim *claim_global(Claims *claims, const Declared *owner, const char *c_name) {
    take_name(claims->emitter, &claims->emitter->taken_names, c_name);
    return claim_in(claims, &claims->globals, owner, c_name);
}

// `suffixes` is separated by spaces; an empty one is the name alone.
static void claim_family(Claims *claims, const Declared *owner, const char *stem, const char *suffixes) {
    for (const char *at = suffixes;; at++) {
        size_t length = strcspn(at, " ");
        claim_global(claims, owner, public_name(claims->emitter, stem, arena_copy(claims->emitter->arena, at, length)));
        at += length;
        if (!*at) return;
    }
}

static void claim_records(Claims *claims, RecordList records, const char *suffixes) {
    FOR_EACH(Record *, record, records) {
        const char *name = (*record)->declared.name;
        bool is_tag = (*record)->kind == RECORD_COMPONENT && !(*record)->fields.count;
        const char *own = is_tag ? " __id __loose _add _has _remove" : (*record)->system ? " __id" : suffixes;
        if ((*record)->kind == RECORD_RELATION && !(*record)->fields.count)
            own = " __id _add _has _remove _targets _sources";
        claim_family(claims, &(*record)->declared, name, own);
        FOR_EACH(Field *, field, (*record)->fields)
            if ((*field)->is_timed)
                claim_family(claims, &(*field)->declared,
                             format(claims->emitter, "%s_%s", name, (*field)->declared.name), "_set_for _remaining");
    }
}

static void claim_globals(Claims *claims) {
    Emitter *emitter = claims->emitter;
    const Program *program = emitter->program;
    claim_family(claims, NULL, "", "world_new externs bind");
    claim_global(claims, NULL, "tenet_setup");
    FOR_EACH(const Type *, type, program->compound_types)
        if (element_type(*type)) claim_global(claims, NULL, c_type(emitter, *type));
    FOR_EACH(Constant *, constant, program->constants) {
        const Declared *declared = &(*constant)->declared;
        claim_global(claims, declared, constant_name(emitter, declared->name, NULL))->is_macro = true;
    }
    FOR_EACH(Enum *, enumeration, program->enums) {
        const Declared *declared = &(*enumeration)->declared;
        claim_family(claims, declared, declared->name, " _name");
        FOR_EACH(Declared, value, (*enumeration)->values)
            claim_global(claims, value, constant_name(emitter, declared->name, value->name));
    }
    claim_records(claims, program->structs, " _default");
    claim_records(claims, program->components, " __id __loose _default _set _get _has _remove _changed");
    claim_records(claims, program->relations, " __id _default _set _get _has _remove _targets _sources");
    claim_records(claims, program->singletons, " __id _default _get");
    claim_records(claims, program->events, " _default _send _post _post_after _listener _listen _unlisten");
    FOR_EACH(System *, system, program->systems)
        claim_family(claims, &(*system)->declared, (*system)->declared.name, "_enable");
    FOR_EACH(Prefab *, prefab, program->prefabs)
        claim_family(claims, &(*prefab)->declared, (*prefab)->declared.name, "_spawn _spawn_many");
    FOR_EACH(Query *, query, program->queries)
        claim_family(claims, &(*query)->declared, (*query)->declared.name, " _begin _next _end");
    FOR_EACH(Function *, function, program->functions)
        if ((*function)->is_export) claim_family(claims, &(*function)->declared, (*function)->declared.name, "");
    FOR_EACH(Ruleset *, ruleset, program->rulesets)
        claim_family(claims, &(*ruleset)->declared, (*ruleset)->declared.name,
                     "_query _default _match _winners _rule_name _enable _reset _explain");
}

// A member must differ from its neighbours, and from every macro. In C++ it must not hide a type, either.
static void claim_member(Claims *claims, Map *scope, const Declared *owner, const char *c_name) {
    claim_in(claims, scope, owner, c_name);
    note_header_name(claims->emitter, c_name);
    c_name = intern(claims->emitter->context, c_name);
    const Claim *global = map_get(&claims->globals, c_name);
    bool is_type = global && global->owner && c_name == public_name(claims->emitter, global->owner->name, "");
    if (global && (global->is_macro || is_type)) report_collision(claims, c_name, global->owner, owner);
}

static void claim_members(Claims *claims) {
    Emitter *emitter = claims->emitter;
    FOR_EACH(const Type *, type, emitter->program->compound_types) {
        Map scope = {0};
        if ((*type)->kind != TYPE_RECORD) continue;
        FOR_EACH(Field *, field, (*type)->record->fields)
            claim_member(claims, &scope, &(*field)->declared, c_member(emitter, (*field)->declared.name));
    }
    FOR_EACH(Ruleset *, ruleset, emitter->program->rulesets) {
        Map scope = {0};
        FOR_EACH(Local *, fact, (*ruleset)->facts) {
            const Declared *declared = &(*fact)->declared;
            claim_member(claims, &scope, declared, c_member(emitter, declared->name));
            if ((*fact)->is_optional) claim_member(claims, &scope, declared, format(emitter, "has_%s", declared->name));
        }
    }
    FOR_EACH(Query *, query, emitter->program->queries) {
        Map scope = {0};
        RecordList columns = filter_columns(emitter->arena, (*query)->filter);
        // An iterator's own fields.
        claim_in(claims, &scope, NULL, "count");
        claim_in(claims, &scope, NULL, "entities");
        FOR_EACH(Record *, column, columns)
            claim_member(claims, &scope, &(*column)->declared, c_member(emitter, (*column)->declared.name));
    }
    Map externs = {0};
    FOR_EACH(Function *, function, emitter->program->functions)
        if ((*function)->is_extern)
            claim_member(claims, &externs, &(*function)->declared, c_member(emitter, (*function)->declared.name));
}

void claim_public_names(Emitter *emitter) {
    const Program *program = emitter->program;
    if (starts_with_tn(constant_name(emitter, "", NULL))) {
        Span span = program->module_span.source ? program->module_span : (Span){program->root, 0, 0};
        report(emitter->context, CODE_DUPLICATE_NAME, span,
               "C names that start with `tn_` are reserved for the runtime; give the module another name than `%s`",
               program->module);
        return;
    }
    Claims claims = {.emitter = emitter};
    claim_globals(&claims);
    claim_members(&claims);
    emitter->public_names = claims.globals;
}
