// Checks `@was` names for clashes. A save finds a renamed thing by its `@was` names, so within one scope each may lead
// to only one thing.
#include "sema/checker.h"

// `claimants` maps each former name that the scope has seen to the thing that claims it.
static void claim(Checker *checker, Map *claimants, const Declared *declared) {
    FOR_EACH(Name, former, declared->was) {
        const char *name = intern(checker->context, former->text);
        const Declared *other = map_get(claimants, name);
        map_put(checker->arena, claimants, name, declared);
        if (!other || other == declared) continue;
        Diagnostic *error = report(checker->context, CODE_DUPLICATE_NAME, former->span,
                                   "both `%s` and `%s` claim the former name `%s`, and a save can give its state to "
                                   "only one",
                                   other->name, declared->name, name);
        note_declaration(checker, error, other);
    }
}

static void check_fields(Checker *checker, const Record *record) {
    Map fields = {0};
    FOR_EACH(Field *, field, record->fields) claim(checker, &fields, &(*field)->declared);
}

static void check_members(Checker *checker, const Symbol *symbol) {
    Map members = {0};
    if (symbol->kind & SYMBOL_RECORD) check_fields(checker, symbol->record);
    if (symbol->kind == SYMBOL_SYSTEM && symbol->system->state) check_fields(checker, symbol->system->state);
    if (symbol->kind == SYMBOL_ENUM)
        FOR_EACH(Declared, value, symbol->enumeration->values) claim(checker, &members, value);
    if (symbol->kind != SYMBOL_RULESET) return;
    Map parameters = {0};
    FOR_EACH(Rule *, rule, symbol->ruleset->rules) claim(checker, &members, &(*rule)->declared);
    FOR_EACH(Local *, fact, symbol->ruleset->facts) claim(checker, &parameters, &(*fact)->declared);
}

void check_former_names(Checker *checker) {
    Map declarations = {0};
    FOR_EACH(Symbol *, symbol, checker->symbols) {
        claim(checker, &declarations, (*symbol)->declared);
        check_members(checker, *symbol);
    }
}
