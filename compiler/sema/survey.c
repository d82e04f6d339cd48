// Notes what each name means, when an editor has asked for a survey.
#include <string.h>

#include "sema/checker.h"

static Meaning declared_as(MeaningKind kind, const Declared *declared, const Type *type) {
    return (Meaning){.kind = kind, .name = declared->name, .home = declared->span, .doc = declared->doc, .type = type};
}

Meaning symbol_meaning(const Symbol *symbol) {
    Meaning meaning = declared_as(MEANS_RECORD, symbol->declared, NULL);
    switch (symbol->kind) {
    case SYMBOL_CONSTANT:
        meaning.kind = MEANS_CONSTANT, meaning.constant = symbol->constant;
        if (symbol->constant->value) meaning.type = symbol->constant->value->type;
        break;
    case SYMBOL_FUNCTION:
        meaning.kind = MEANS_FUNCTION, meaning.function = symbol->function;
        meaning.type = symbol->function->result;
        break;
    case SYMBOL_ENUM: meaning.kind = MEANS_ENUM, meaning.enumeration = symbol->enumeration; break;
    case SYMBOL_RULESET: meaning.kind = MEANS_RULESET, meaning.ruleset = symbol->ruleset; break;
    case SYMBOL_PREFAB: meaning.kind = MEANS_PREFAB, meaning.prefab = symbol->prefab; break;
    case SYMBOL_QUERY: meaning.kind = MEANS_QUERY, meaning.query = symbol->query; break;
    case SYMBOL_SYSTEM: meaning.kind = MEANS_SYSTEM, meaning.system = symbol->system; break;
    default: meaning.record = symbol->record, meaning.type = symbol->record->type;
    }
    return meaning;
}

Meaning field_meaning(const Field *field) {
    Meaning meaning = declared_as(MEANS_FIELD, &field->declared, field->type);
    meaning.field = field;
    return meaning;
}

Meaning enum_value_meaning(const Enum *enumeration, const Declared *value) {
    Meaning meaning = declared_as(MEANS_ENUM_VALUE, value, enumeration->type);
    meaning.enumeration = enumeration;
    return meaning;
}

Meaning local_meaning(const Local *local) {
    Meaning meaning = declared_as(MEANS_LOCAL, &local->declared, local->type);
    meaning.local = local;
    return meaning;
}

Meaning rule_meaning(const Rule *rule) {
    Meaning meaning = declared_as(MEANS_RULE, &rule->declared, NULL);
    meaning.rule = rule;
    return meaning;
}

Meaning binding_meaning(const Binding *binding) {
    if (binding->kind == BINDING_LOCAL) return local_meaning(binding->local);
    if (binding->kind == BINDING_VARIABLE) return field_meaning(binding->field);
    if (binding->kind == BINDING_COMPONENT)
        return (Meaning){.kind = MEANS_BOUND_COMPONENT,
                         .name = binding->name.text,
                         .home = binding->name.span,
                         .type = binding->component ? binding->component->type : NULL,
                         .record = binding->component};
    Meaning meaning = declared_as(MEANS_CRITERION, &binding->criterion->declared, basic_type(TYPE_BOOL));
    meaning.criterion = binding->criterion;
    return meaning;
}

void note_meaning(const Checker *checker, Name name, Meaning meaning) {
    // The checker makes up a few names, and lends them the span of something else.
    size_t length = strlen(name.text);
    bool is_written = name.span.end - name.span.begin == length &&
                      memcmp(name.span.source->text + name.span.begin, name.text, length) == 0;
    if (is_written) PUSH(checker->arena, checker->survey->occurrences, (Occurrence){name.span, meaning});
}

void note_namesake(const Checker *checker, Name change, Name original) {
    Meaning meaning = {.kind = MEANS_NAMESAKE, .name = change.text, .home = original.span};
    NOTE_MEANING(checker, change, meaning);
    NOTE_MEANING(checker, original, meaning); // once it is replaced, nothing else will note it
}
