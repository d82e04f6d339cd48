#include "analysis/explain/vocabulary.h"

#include <string.h>

#include "base/spelling.h"
#include "base/text.h"

enum { MOST_LISTED_NAMES = 8 };

static const char *spelling_of(Vocabulary *vocabulary, const char *name) {
    return interner_add(vocabulary->arena, &vocabulary->spellings, name, strlen(name));
}

const void *meaning_of(Vocabulary *vocabulary, const Names *names, const char *name) {
    return map_get(&names->meanings, spelling_of(vocabulary, name));
}

// The first meaning hides later ones.
static void add_name(Vocabulary *vocabulary, Names *names, const char *name, const void *meaning) {
    if (meaning_of(vocabulary, names, name)) return;
    PUSH(vocabulary->arena, names->names, name);
    map_put(vocabulary->arena, &names->meanings, spelling_of(vocabulary, name), meaning);
}

static void add_root(Vocabulary *vocabulary, const char *name, const Local *parameter, const Record *record) {
    Root *root = NEW(vocabulary->arena, Root);
    *root = (Root){parameter, record};
    add_name(vocabulary, &vocabulary->roots, name, root);
}

static void add_parameter(Vocabulary *vocabulary, const Local *parameter) {
    add_root(vocabulary, parameter->declared.name, parameter, NULL);
    if (!parameter->filter) return;
    FOR_EACH(const Term, term, parameter->filter->terms) {
        if (term->binding.text) add_root(vocabulary, term->binding.text, parameter, term->components.items[0]);
    }
}

Vocabulary *new_vocabulary(Arena *arena, const Program *program, const Ruleset *ruleset) {
    Vocabulary *vocabulary = NEW(arena, Vocabulary);
    vocabulary->arena = arena;
    vocabulary->path = program->root->path;
    FOR_EACH(Local *, parameter, ruleset->facts) add_parameter(vocabulary, *parameter);
    FOR_EACH(Record *, singleton, program->singletons) {
        if (!(*singleton)->system) add_root(vocabulary, (*singleton)->declared.name, NULL, *singleton);
    }
    add_root(vocabulary, "now", NULL, NULL);
    add_root(vocabulary, "dt", NULL, NULL);
    FOR_EACH(Record *, component, program->components) {
        add_name(vocabulary, &vocabulary->components, (*component)->declared.name, *component);
    }
    FOR_EACH(Record *, relation, program->relations)
        add_name(vocabulary, &vocabulary->relations, (*relation)->declared.name, *relation);
    FOR_EACH(Ruleset *, each, program->rulesets)
        add_name(vocabulary, &vocabulary->rulesets, (*each)->declared.name, *each);
    return vocabulary;
}

const Names *names_in_type(Vocabulary *vocabulary, const Type *type) {
    Names *members = map_get(&vocabulary->members, type);
    if (members) return members;
    members = NEW(vocabulary->arena, Names);
    map_put(vocabulary->arena, &vocabulary->members, type, members);
    if (type->kind == TYPE_ENUM)
        FOR_EACH(Declared, value, type->enumeration->values) add_name(vocabulary, members, value->name, value);
    else
        FOR_EACH(Field *, field, type->record->fields) add_name(vocabulary, members, (*field)->declared.name, *field);
    return members;
}

const Names *names_of_rules(Vocabulary *vocabulary, const Ruleset *ruleset) {
    Names *rules = map_entry(vocabulary->arena, &vocabulary->members, ruleset, sizeof *rules);
    if (!rules->names.count)
        FOR_EACH(Rule *, rule, ruleset->rules) add_name(vocabulary, rules, (*rule)->declared.name, *rule);
    return rules;
}

const char *advice_on(Arena *arena, const char *name, StringList names) {
    Nearest nearest = {.wanted = name};
    FOR_EACH(const char *, candidate, names) nearest_consider(&nearest, *candidate);
    if (nearest.best) return arena_format(arena, "; did you mean `%s`?", nearest.best);
    Text list = {.arena = arena};
    for (int i = 0; i < names.count && i < MOST_LISTED_NAMES; i++)
        text_format(&list, "%s`%s`", !i ? "; expected " : i + 1 == names.count ? " or " : ", ", names.items[i]);
    if (names.count > MOST_LISTED_NAMES) text_format(&list, " or one of %d more", names.count - MOST_LISTED_NAMES);
    return text_string(&list);
}

const Ruleset *find_ruleset(Context *context, const Program *program, const char *name) {
    StringList names = {0};
    FOR_EACH(Ruleset *, ruleset, program->rulesets) {
        if (strcmp((*ruleset)->declared.name, name) == 0) return *ruleset;
        PUSH(context->arena, names, (*ruleset)->declared.name);
    }
    report(context, CODE_UNKNOWN_NAME, (Span){0}, "there is no ruleset `%s`%s", name,
           advice_on(context->arena, name, names));
    return NULL;
}
