// Checks `@was` names for clashes. A save finds a renamed thing by its `@was` names, so within one scope each may lead
// to only one thing.
//
// A thing that has taken another's former name gets a mark among its own, as tn_type.was describes. A save may hold it
// and not the other, and a later build must still not take it for that one.
#include <tenet/module.h>
#include <tenet/random.h>

#include "sema/checker.h"

typedef LIST(Declared *) Siblings; // the things of one scope

// `claimants` maps each former name that the scope has seen to the thing that claims it.
static void claim(Checker *checker, Map *claimants, const Declared *declared) {
    FOR_EACH(Name, former, declared->was) {
        const char *name = intern(checker->context, former->text);
        const Declared *other = map_get(claimants, name);
        map_put(checker->arena, claimants, name, declared);
        checker->program->renames += (uint32_t)tn_mix((uint64_t)tn_hash(declared->name) << 32 | tn_hash(name));
        if (!other || other == declared) continue;
        Diagnostic *error = report(checker->context, CODE_DUPLICATE_NAME, former->span,
                                   "both `%s` and `%s` claim the former name `%s`, and a save can give its state to "
                                   "only one",
                                   other->name, declared->name, name);
        note_declaration(checker, error, other);
    }
}

static void check_scope(Checker *checker, Siblings scope) {
    Map claimants = {0};
    FOR_EACH(Declared *, each, scope) claim(checker, &claimants, *each);
    FOR_EACH(Declared *, each, scope) {
        const Declared *claimant = map_get(&claimants, (*each)->name);
        if (claimant && claimant != *each)
            PUSH(checker->arena, (*each)->was, (Name){.text = arena_format(checker->arena, "%s!", claimant->name)});
    }
}

void check_former_field_names(Checker *checker, Record *record) {
    Siblings fields = {0};
    FOR_EACH(Field *, field, record->fields) PUSH(checker->arena, fields, &(*field)->declared);
    check_scope(checker, fields);
}

static void check_members(Checker *checker, const Symbol *symbol) {
    Siblings members = {0};
    Siblings parameters = {0};
    if (symbol->kind & SYMBOL_RECORD) check_former_field_names(checker, symbol->record);
    if (symbol->kind == SYMBOL_SYSTEM && symbol->system->state)
        symbol->system->state->declared.was = symbol->declared->was;
    if (symbol->kind == SYMBOL_ENUM)
        FOR_EACH(Declared, value, symbol->enumeration->values) PUSH(checker->arena, members, value);
    if (symbol->kind == SYMBOL_RULESET) {
        FOR_EACH(Rule *, rule, symbol->ruleset->rules) PUSH(checker->arena, members, &(*rule)->declared);
        FOR_EACH(Local *, fact, symbol->ruleset->facts) PUSH(checker->arena, parameters, &(*fact)->declared);
    }
    check_scope(checker, members);
    check_scope(checker, parameters);
}

void check_former_names(Checker *checker) {
    Siblings declarations = {0};
    FOR_EACH(Symbol *, symbol, checker->symbols) PUSH(checker->arena, declarations, (*symbol)->declared);
    check_scope(checker, declarations);
    FOR_EACH(Symbol *, symbol, checker->symbols) check_members(checker, *symbol);
}
