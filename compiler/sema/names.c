// Finds the declaration that a name refers to, or says what was probably meant.
#include <string.h>

#include "sema/checker.h"
#include "sema/observer/observer.h"

enum { MOST_SUGGESTIONS_WEIGHED = 4 * 1000 * 1000, MOST_NAMES_LISTED = 8 };

const char *describe_symbol(const Symbol *symbol) {
    switch (symbol->kind) {
    case SYMBOL_CONSTANT: return "a constant";
    case SYMBOL_ENUM: return "an enum";
    case SYMBOL_STRUCT: return "a struct";
    case SYMBOL_COMPONENT: return "a component";
    case SYMBOL_SINGLETON: return "a singleton";
    case SYMBOL_FUNCTION: return "a function";
    case SYMBOL_RULESET: return "a ruleset";
    case SYMBOL_RELATION: return "a relation";
    case SYMBOL_EVENT: return "an event";
    case SYMBOL_PREFAB: return "a prefab";
    case SYMBOL_QUERY: return "a query";
    case SYMBOL_SYSTEM: return "a system";
    default: return "a declaration";
    }
}

void note_declaration(Checker *checker, Diagnostic *diagnostic, const Declared *declared) {
    if (diagnostic) add_note(checker->context, diagnostic, declared->span, "`%s` is declared here", declared->name);
}

Diagnostic *report_wrong_kind(Checker *checker, Name name, const Symbol *symbol, const char *noun) {
    Diagnostic *error = report(checker->context, CODE_TYPE, name.span, "`%s` is %s, not %s %s", name.text,
                               describe_symbol(symbol), noun[0] == 'e' ? "an" : "a", noun);
    note_declaration(checker, error, symbol->declared);
    if (error && symbol->kind == SYMBOL_RELATION && strcmp(noun, "component") == 0)
        add_note(checker->context, error, name.span,
                 "a relation joins two entities: use `link(a, %s, b)`, `unlink`, `linked`, `targets` or `sources`",
                 name.text);
    return error;
}

void report_duplicate(Checker *checker, Name name, Span first) {
    Diagnostic *error = report(checker->context, CODE_DUPLICATE_NAME, name.span, "`%s` is already declared", name.text);
    add_note(checker->context, error, first, "the first `%s` is here", name.text);
}

Diagnostic *report_unknown(Checker *checker, Name name, const char *suggestion, const char *format, ...) {
    if (map_get(&checker->lost_names, name.text)) return NULL;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(checker->arena, format, arguments);
    va_end(arguments);
    if (!suggestion) return report(checker->context, CODE_UNKNOWN_NAME, name.span, "%s", message);
    Diagnostic *error =
        report(checker->context, CODE_UNKNOWN_NAME, name.span, "%s; did you mean `%s`?", message, suggestion);
    error->replacement = suggestion;
    return error;
}

bool may_suggest(Checker *checker, int name_count) {
    checker->suggestions_weighed += name_count;
    return checker->suggestions_weighed <= MOST_SUGGESTIONS_WEIGHED;
}

void suggest_word(const Checker *checker, Nearest *nearest, const char *word, const char *doc) {
    nearest_consider(nearest, word);
    observe_alternative(checker, nearest->wanted, (Referent){.word = word, .doc = doc});
}

void suggest_symbols(Checker *checker, Nearest *nearest, SymbolKinds kinds) {
    if (!may_suggest(checker, checker->symbols.count)) return;
    FOR_EACH(Symbol *, symbol, checker->symbols)
        if ((*symbol)->kind & kinds) nearest_consider(nearest, (*symbol)->declared->name);
}

Symbol *find_symbol(const Checker *checker, const char *name) { return map_get(&checker->symbols_by_name, name); }

Symbol *nearest_symbol(Checker *checker, const char *name, SymbolKinds kinds) {
    Nearest nearest = {.wanted = name};
    suggest_symbols(checker, &nearest, kinds);
    Symbol *symbol = find_symbol(checker, nearest.best);
    return symbol && (symbol->kind & kinds) ? symbol : NULL;
}

Symbol *resolve_symbol(Checker *checker, Name name, SymbolKinds kinds, const char *noun) {
    observe_wanted(checker, name, (Wanted){.symbols = kinds});
    Symbol *symbol = find_symbol(checker, name.text);
    observe_name(checker, name, (Referent){.symbol = symbol});
    if (symbol && (symbol->kind & kinds)) return symbol;
    if (symbol) {
        report_wrong_kind(checker, name, symbol, noun);
    } else if (!checker->lacks_a_file) {
        const Symbol *nearest = nearest_symbol(checker, name.text, kinds);
        report_unknown(checker, name, nearest ? nearest->declared->name : NULL, "unknown %s `%s`", noun, name.text);
    }
    return NULL;
}

// The fields, values, parameters or rules of one declaration.
typedef struct {
    const Declared *owner;
    const char *noun;
    const void *items;
    int count;
    Referent (*at)(const void *items, int index); // with its name as `word`
} Members;

static Referent field_at(const void *items, int index) {
    const Field *field = ((Field *const *)items)[index];
    return (Referent){.word = field->declared.name, .field = field};
}
static Referent local_at(const void *items, int index) {
    const Local *local = ((Local *const *)items)[index];
    return (Referent){.word = local->declared.name, .local = local};
}
static Referent rule_at(const void *items, int index) {
    const Rule *rule = ((Rule *const *)items)[index];
    return (Referent){.word = rule->declared.name, .rule = rule};
}
static Referent value_at(const void *items, int index) {
    const Declared *value = &((const Enum *)items)->values.items[index];
    return (Referent){.word = value->name, .enum_value = value, .enumeration = items};
}

static void report_unknown_member(Checker *checker, Name name, Members members) {
    for (int i = 0; is_cursor(checker, name.text) && i < members.count; i++)
        observe_alternative(checker, name.text, members.at(members.items, i));
    Nearest nearest = {.wanted = name.text};
    if (may_suggest(checker, members.count))
        for (int i = 0; i < members.count; i++) nearest_consider(&nearest, members.at(members.items, i).word);
    Diagnostic *error = report_unknown(checker, name, nearest.best, "`%s` has no %s `%s`", members.owner->name,
                                       members.noun, name.text);
    if (!error || nearest.best) return;
    if (members.count == 0 || members.count > MOST_NAMES_LISTED) {
        note_declaration(checker, error, members.owner);
        return;
    }
    const char *list = "";
    for (int i = 0; i < members.count; i++) {
        const char *separator = i + 1 < members.count ? ", " : " and ";
        list = arena_format(checker->arena, "%s%s`%s`", list, i ? separator : "", members.at(members.items, i).word);
    }
    add_note(checker->context, error, members.owner->span, "it has %s", list);
}

Field *resolve_field(Checker *checker, const Record *record, Name name) {
    Field *field = map_get(&record->fields_by_name, name.text);
    Members fields = {&record->declared, "field", record->fields.items, record->fields.count, field_at};
    if (record->form == FORM_CHOICE) { // a program can name only those between its rule and its key
        fields.items = record->fields.items + CHOICE_RULE + 1;
        fields.count = CHOICE_KEY - CHOICE_RULE - 1;
    }
    observe_name(checker, name, (Referent){.field = field});
    if (!field) report_unknown_member(checker, name, fields);
    return field;
}

int resolve_enum_value(Checker *checker, const Enum *enumeration, Name name) {
    const Declared *value = map_get(&enumeration->values_by_name, name.text);
    observe_name(checker, name, (Referent){.enum_value = value, .enumeration = enumeration});
    if (value) return (int)(value - enumeration->values.items);
    Members values = {&enumeration->declared, "value", enumeration, enumeration->values.count, value_at};
    report_unknown_member(checker, name, values);
    return -1;
}

LocalList parameters_of(const Symbol *symbol) {
    return symbol->kind == SYMBOL_FUNCTION ? symbol->function->parameters : symbol->ruleset->facts;
}

Local *resolve_parameter(Checker *checker, const Symbol *symbol, Name name) {
    Local *parameter = map_get(&symbol->parameters, name.text);
    LocalList all = parameters_of(symbol);
    Members parameters = {symbol->declared, "parameter", all.items, all.count, local_at};
    observe_name(checker, name, (Referent){.local = parameter});
    if (!parameter) report_unknown_member(checker, name, parameters);
    return parameter;
}

Rule *resolve_rule(Checker *checker, const Symbol *ruleset, Name name) {
    Rule *rule = map_get(&ruleset->rules, name.text);
    Members rules = {ruleset->declared, "rule", ruleset->ruleset->rules.items, ruleset->ruleset->rules.count, rule_at};
    observe_name(checker, name, (Referent){.rule = rule});
    if (!rule) report_unknown_member(checker, name, rules);
    return rule;
}
