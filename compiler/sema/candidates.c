// Lists the names that could stand where a survey's probe does. The checker calls these as it looks the probe up, so
// they follow its own rules of scope and type.
#include "sema/checker.h"

bool is_probe(const Checker *checker, Name name) {
    return checker->survey && name.text && name.text == checker->survey->probe;
}

bool is_probe_node(const Checker *checker, const ExprNode *node) {
    return node->kind == NODE_NAME && is_probe(checker, node->name);
}

void add_candidate(const Checker *checker, Candidate candidate) {
    PUSH(checker->arena, checker->survey->candidates, candidate);
}

void propose_word(const Checker *checker, const char *word, const char *doc) {
    add_candidate(checker, (Candidate){.meaning = {.kind = MEANS_WORD, .name = word, .doc = doc}});
}

void propose_symbols(const Checker *checker, SymbolKinds kinds, SymbolKinds likely) {
    FOR_EACH(Symbol *, symbol, checker->symbols)
        if ((*symbol)->kind & kinds)
            add_candidate(checker, (Candidate){symbol_meaning(*symbol), .is_likely = (*symbol)->kind & likely});
}

void propose_types(const Checker *checker) {
    for (int kind = FIRST_NAMED_KIND; kind < BASIC_KIND_COUNT; kind++)
        add_candidate(checker,
                      (Candidate){.meaning = {.kind = MEANS_BASIC_TYPE, .name = basic_type((TypeKind)kind)->name}});
    propose_symbols(checker, SYMBOL_TYPE, 0);
}

void propose_enum_values(const Checker *checker, const Enum *enumeration, const char *before) {
    FOR_EACH(const Declared, value, enumeration->values)
        add_candidate(checker, (Candidate){enum_value_meaning(enumeration, value), before, .is_likely = true});
}

void propose_components_of(const Checker *checker, const Expr *entity) {
    const Filter *filter = entity->kind == EXPR_LOCAL ? entity->local->filter : NULL;
    if (!filter) return;
    FOR_EACH(const Term, term, filter->terms) {
        const Symbol *symbol = find_symbol(checker, term->components.items[0]->declared.name);
        if (term->kind == TERM_REQUIRED) add_candidate(checker, (Candidate){symbol_meaning(symbol), .is_likely = true});
    }
}

// Innermost first, and without those that they hide.
void propose_bindings(const Checker *checker, const Type *hint, bool only_of_that_type) {
    for (int i = checker->bindings.count - 1; i >= 0; i--) {
        const Binding *binding = checker->bindings.items[i];
        Meaning meaning = binding_meaning(binding);
        bool fits = hint && meaning.type == hint;
        if (find_binding(checker, binding->name.text) == binding && (fits || !only_of_that_type))
            add_candidate(checker, (Candidate){meaning, .is_likely = fits});
    }
}

// Of an untyped constant.
static bool can_become(const Type *own, const Type *wanted) {
    return type_is_integer(own) ? type_is_number(wanted) : type_is_float(own) && type_is_float(wanted);
}

void propose_values(const Checker *checker, const Type *hint) {
    checker->survey->takes_a_value = true;
    if (hint && hint->kind == TYPE_ENUM) propose_enum_values(checker, hint->enumeration, ".");
    bool is_constant = checker->constant_purpose;
    if (!is_constant) propose_bindings(checker, hint, false);
    SymbolKinds kinds = SYMBOL_CONSTANT | SYMBOL_ENUM | SYMBOL_STRUCT;
    if (!is_constant) kinds |= SYMBOL_RECORD | SYMBOL_FUNCTION;
    FOR_EACH(Symbol *, symbol, checker->symbols) {
        if (!((*symbol)->kind & kinds)) continue;
        Meaning meaning = symbol_meaning(*symbol);
        bool is_hidden = (*symbol)->kind != SYMBOL_FUNCTION && find_binding(checker, meaning.name);
        bool fits = hint && (meaning.type == hint || ((*symbol)->untyped && can_become(meaning.type, hint)));
        if (!is_hidden) add_candidate(checker, (Candidate){meaning, .is_likely = fits});
    }
    propose_builtins(checker);
    if (is_constant) return;
    add_candidate(checker, (Candidate){.meaning = clock_meaning(true)});
    add_candidate(checker, (Candidate){.meaning = clock_meaning(false)});
}
