// Builds the symbol index from what the checker tells it. It runs while the checker is at each name, so completion sees
// the very same scopes and expected types.
#include "sema/observer/observer.h"

#include <string.h>

#include "sema/observer/symbol_index.h"

// ---- What names mean ----

static Meaning declared_as(MeaningKind kind, const Declared *declared, const Type *type) {
    return (Meaning){.kind = kind, .name = declared->name, .home = declared->span, .doc = declared->doc, .type = type};
}

static Meaning symbol_meaning(const Symbol *symbol) {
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

static Meaning field_meaning(const Field *field) {
    Meaning meaning = declared_as(MEANS_FIELD, &field->declared, field->type);
    meaning.field = field;
    return meaning;
}

static Meaning local_meaning(const Local *local) {
    Meaning meaning = declared_as(MEANS_LOCAL, &local->declared, local->type);
    meaning.local = local;
    return meaning;
}

static Meaning binding_meaning(const Binding *binding) {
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

// It has no name if the referent is empty.
static Meaning meaning_of(Referent referent) {
    Meaning meaning = {.kind = referent.parameters ? MEANS_BUILTIN : MEANS_WORD,
                       .name = referent.word,
                       .doc = referent.doc,
                       .parameters = referent.parameters};
    if (referent.symbol) meaning = symbol_meaning(referent.symbol);
    if (referent.binding) meaning = binding_meaning(referent.binding);
    if (referent.field) meaning = field_meaning(referent.field);
    if (referent.local) meaning = local_meaning(referent.local);
    if (referent.rule) meaning = declared_as(MEANS_RULE, &referent.rule->declared, NULL), meaning.rule = referent.rule;
    if (referent.enum_value) {
        meaning = declared_as(MEANS_ENUM_VALUE, referent.enum_value, referent.enumeration->type);
        meaning.enumeration = referent.enumeration;
    }
    if (referent.original)
        meaning = (Meaning){.kind = MEANS_NAMESAKE, .name = referent.original->text, .home = referent.original->span};
    if (referent.type) meaning.type = referent.type;
    return meaning;
}

static void add_occurrence(const Checker *checker, Name name, Meaning meaning) {
    // The checker makes up a few names, and lends them the span of something else.
    size_t length = strlen(name.text);
    bool is_written = name.span.end - name.span.begin == length &&
                      memcmp(name.span.source->text + name.span.begin, name.text, length) == 0;
    if (is_written) PUSH(checker->arena, checker->index->occurrences, (Occurrence){name.span, meaning});
}

void observe_name(const Checker *checker, Name name, Referent referent) {
    if (!checker->index) return;
    Meaning meaning = meaning_of(referent);
    if (meaning.name) add_occurrence(checker, name, meaning);
    // Once the original is replaced, the checker never comes to it.
    if (referent.original) add_occurrence(checker, *referent.original, meaning);
}

void observe_unchecked(const Checker *checker, Span text) {
    if (checker->index) PUSH(checker->arena, checker->index->unchecked, text);
}

void observe_line(const Checker *checker, Span literal, const Line *line) {
    if (!checker->index) return;
    PUSH(checker->arena, checker->index->line_literals, (LineLiteral){literal, line});
    checker->index->program = checker->program;
}

// `other` is the pattern's own word, even where the enum has such a value.
void observe_case(const Checker *checker, Name key, const Type *type) {
    if (is_cursor(checker, key.text)) checker->index->choice_type = type;
    if (!checker->index || type->kind != TYPE_ENUM || strcmp(key.text, "other") == 0) return;
    FOR_EACH(const Declared, value, type->enumeration->values)
        if (value->name == key.text)
            observe_name(checker, key, (Referent){.enum_value = value, .enumeration = type->enumeration});
}

// The built-in types whose names a program may take for types of its own.
static const Meaning hideable_types[] = {{.kind = MEANS_BASIC_TYPE, .name = "line", .doc = LINE_SUMMARY},
                                         {.kind = MEANS_BASIC_TYPE, .name = "choice", .doc = CHOICE_SUMMARY}};

static bool is_hidden_type(const Checker *checker, const char *name) {
    const Symbol *own = find_symbol(checker, intern(checker->context, name));
    return own && own->kind & SYMBOL_TYPE;
}

// ---- What could stand at the cursor ----

bool is_cursor(const Checker *checker, const char *name) {
    return checker->index && name && name == checker->index->cursor_marker;
}

static void add(const Checker *checker, Proposal proposal) {
    PUSH(checker->arena, checker->index->proposals, proposal);
}

static void propose(const Checker *checker, Referent referent, bool is_likely) {
    add(checker, (Proposal){meaning_of(referent), .is_likely = is_likely});
}

static void propose_symbols(const Checker *checker, SymbolKinds kinds, SymbolKinds likely) {
    FOR_EACH(Symbol *, symbol, checker->symbols)
        if ((*symbol)->kind & kinds) propose(checker, (Referent){.symbol = *symbol}, (*symbol)->kind & likely);
}

static void propose_builtins(const Checker *checker) {
    ReferentList builtins = callable_builtins(checker);
    FOR_EACH(const Referent, builtin, builtins) propose(checker, *builtin, false);
}

static void propose_ends(const Checker *checker) {
    ReferentList builtins = callable_builtins(checker);
    FOR_EACH(const Referent, builtin, builtins)
        if (names_ends(builtin->word)) propose(checker, *builtin, false);
}

static void propose_types(const Checker *checker) {
    for (int kind = FIRST_NAMED_KIND; kind < BASIC_KIND_COUNT; kind++)
        add(checker, (Proposal){.meaning = {.kind = MEANS_BASIC_TYPE, .name = basic_type((TypeKind)kind)->name}});
    for (int i = 0; i < COUNT_OF(hideable_types); i++)
        if (!is_hidden_type(checker, hideable_types[i].name)) add(checker, (Proposal){.meaning = hideable_types[i]});
    propose_symbols(checker, SYMBOL_TYPE, 0);
}

static void propose_enum_values(const Checker *checker, const Enum *enumeration) {
    FOR_EACH(const Declared, value, enumeration->values) {
        Meaning meaning = meaning_of((Referent){.enum_value = value, .enumeration = enumeration});
        add(checker, (Proposal){meaning, ".", .is_likely = true});
    }
}

// Those that its filter requires.
static void propose_components_of(const Checker *checker, const Expr *entity) {
    const Filter *filter = entity->kind == EXPR_LOCAL ? entity->local->filter : NULL;
    if (!filter) return;
    FOR_EACH(const Term, term, filter->terms) {
        const Symbol *symbol = find_symbol(checker, term->components.items[0]->declared.name);
        if (term->kind == TERM_REQUIRED) propose(checker, (Referent){.symbol = symbol}, true);
    }
}

// Those that can be indexed.
static void propose_relations_with_data(const Checker *checker) {
    FOR_EACH(Symbol *, symbol, checker->symbols)
        if ((*symbol)->kind == SYMBOL_RELATION && (*symbol)->record->fields.count)
            propose(checker, (Referent){.symbol = *symbol}, false);
}

// Innermost first, and without those that they hide. All of them, if `suits` is NULL.
static void propose_bindings(const Checker *checker, const Type *hint, bool (*suits)(const Type *)) {
    for (int i = checker->bindings.count - 1; i >= 0; i--) {
        const Binding *binding = checker->bindings.items[i];
        Meaning meaning = meaning_of((Referent){.binding = binding});
        if (find_binding(checker, binding->name.text) != binding) continue;
        if (!suits || (binding->kind != BINDING_CRITERION && meaning.type && suits(meaning.type)))
            add(checker, (Proposal){meaning, .is_likely = suits || (hint && meaning.type == hint)});
    }
}

static bool holds_entities(const Type *type) { return element_type(type) == basic_type(TYPE_ENTITY); }

// Of an untyped constant.
static bool can_become(const Type *own, const Type *wanted) {
    return type_is_integer(own) ? type_is_number(wanted) : type_is_float(own) && type_is_float(wanted);
}

static void propose_values(const Checker *checker, const Type *hint) {
    checker->index->takes_a_value = true;
    if (hint && hint->kind == TYPE_ENUM) propose_enum_values(checker, hint->enumeration);
    if (hint && type_is_choice(hint)) propose_symbols(checker, SYMBOL_RULESET, SYMBOL_RULESET);
    bool is_constant = checker->constant_purpose;
    if (!is_constant) propose_bindings(checker, hint, NULL);
    SymbolKinds kinds = SYMBOL_CONSTANT | SYMBOL_ENUM | SYMBOL_STRUCT;
    if (!is_constant) kinds |= SYMBOL_RECORD | SYMBOL_FUNCTION;
    FOR_EACH(Symbol *, symbol, checker->symbols) {
        if (!((*symbol)->kind & kinds)) continue;
        Meaning meaning = meaning_of((Referent){.symbol = *symbol});
        bool is_hidden = (*symbol)->kind != SYMBOL_FUNCTION && find_binding(checker, meaning.name);
        bool fits = hint && (meaning.type == hint || ((*symbol)->untyped && can_become(meaning.type, hint)));
        if (!is_hidden) add(checker, (Proposal){meaning, .is_likely = fits});
    }
    propose_builtins(checker);
    if (is_constant) return;
    propose(checker, clock_referent(BUILTIN_NOW), false);
    propose(checker, clock_referent(BUILTIN_DT), false);
}

// The fields or parameters that the call has not given yet.
static void propose_argument_names(const Checker *checker, const Symbol *callee, int own_slot) {
    bool is_record = callee->kind & SYMBOL_RECORD;
    for (int i = 0; i < (is_record ? callee->record->fields.count : parameters_of(callee).count); i++) {
        if (i != own_slot && checker->slot_filled_by[i] == checker->call_count) continue;
        Meaning meaning = meaning_of(is_record ? (Referent){.field = callee->record->fields.items[i]}
                                               : (Referent){.local = parameters_of(callee).items[i]});
        add(checker, (Proposal){meaning, .after = ": ", .is_likely = callee->kind != SYMBOL_FUNCTION || own_slot < 0});
    }
}

void observe_wanted(const Checker *checker, Name name, Wanted wanted) {
    for (int i = 0; checker->index && wanted.kind == WANTED_TYPE && i < COUNT_OF(hideable_types); i++)
        if (strcmp(name.text, hideable_types[i].name) == 0 && !is_hidden_type(checker, name.text))
            add_occurrence(checker, name, hideable_types[i]);
    if (!is_cursor(checker, name.text)) return;
    switch (wanted.kind) {
    case WANTED_SYMBOL: propose_symbols(checker, wanted.symbols | wanted.likely_symbols, wanted.likely_symbols); break;
    case WANTED_VALUE: propose_values(checker, wanted.type); break;
    case WANTED_TYPE: propose_types(checker); break;
    case WANTED_CALLEE:
        propose_symbols(checker, SYMBOL_FUNCTION | SYMBOL_RECORD, 0);
        propose_builtins(checker);
        break;
    case WANTED_ENDS: propose_ends(checker); break;
    case WANTED_CROWD:
        propose_bindings(checker, NULL, holds_entities);
        propose_ends(checker);
        break;
    case WANTED_PER: propose_bindings(checker, NULL, type_suits_per); break;
    case WANTED_COMPONENT:
        propose_components_of(checker, wanted.entity);
        propose_symbols(checker, SYMBOL_COMPONENT, 0);
        propose_relations_with_data(checker);
        break;
    case WANTED_ARGUMENT_NAME: propose_argument_names(checker, wanted.callee, wanted.slot); break;
    }
}

void observe_alternative(const Checker *checker, const char *name, Referent alternative) {
    if (is_cursor(checker, name)) propose(checker, alternative, false);
}

const ExprNode *pad_unfinished_call(const Checker *checker, const ExprNode *call, int count) {
    if (!checker->index) return call;
    ExprNode *padded = NEW(checker->arena, ExprNode);
    *padded = *call;
    ExprNode *error = NEW(checker->arena, ExprNode);
    *error = (ExprNode){.kind = NODE_ERROR, .span = call->span};
    while (padded->arguments.count < count) PUSH(checker->arena, padded->arguments, (ArgumentNode){.value = error});
    return padded;
}

const ExprNode *unfinished_table_key(const Checker *checker, const ExprNode *array, const Type *hint) {
    if (!hint || !hint->index || !array->elements.count) return NULL;
    const ExprNode *key = array->elements.items[0];
    return (key->kind == NODE_NAME || key->kind == NODE_ENUM_VALUE) && is_cursor(checker, key->name.text) ? key : NULL;
}

bool is_unfinished_picks(const Checker *checker, const StmtNode *node) {
    if (node->kind != NODE_EXPECT || !checker->index || !checker->index->cursor_marker) return false;
    const Symbol *called = node->value->kind == NODE_CALL ? find_symbol(checker, node->value->name.text) : NULL;
    return called && called->kind == SYMBOL_RULESET;
}
