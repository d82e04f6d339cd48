// Gives each declaration a symbol and its place in the program, before anything in it is looked at.
#include "base/limits.h"
#include "sema/checker.h"
#include "sema/observer/observer.h"

static Attributes attributes_of(Checker *checker, const DeclNode *node, unsigned suitable) {
    return read_attributes(checker, node->name, &node->preamble, suitable, 0);
}

static void declare_constant(Checker *checker, Symbol *symbol) {
    Constant *constant = NEW(checker->arena, Constant);
    constant->declared = attributes_of(checker, symbol->node, TAKES_ALLOW | TAKES_WAS).declared;
    PUSH(checker->arena, checker->program->constants, constant);
    symbol->kind = SYMBOL_CONSTANT;
    symbol->constant = constant;
    symbol->declared = &constant->declared;
}

static void declare_enum(Checker *checker, Symbol *symbol) {
    Enum *enumeration = NEW(checker->arena, Enum);
    enumeration->declared = attributes_of(checker, symbol->node, TAKES_ALLOW | TAKES_WAS).declared;
    PUSH(checker->arena, checker->program->enums, enumeration);
    symbol->kind = SYMBOL_ENUM;
    symbol->enumeration = enumeration;
    symbol->declared = &enumeration->declared;
}

static Record *new_record(Checker *checker, Declared declared, RecordKind kind, RecordList *others) {
    Record *record = NEW(checker->arena, Record);
    *record = (Record){.declared = declared, .kind = kind, .index = others->count, .type = NEW(checker->arena, Type)};
    *record->type = (Type){.kind = TYPE_RECORD, .name = declared.name, .alignment = 1, .record = record};
    PUSH(checker->arena, *others, record);
    return record;
}

static void declare_record(Checker *checker, Symbol *symbol, SymbolKind symbol_kind, RecordKind kind,
                           RecordList *others) {
    unsigned suitable = TAKES_ALLOW | TAKES_WAS | TAKES_ORDERED | TAKES_ALIGN;
    if (kind != RECORD_STRUCT && kind != RECORD_EVENT) suitable |= TAKES_TRANSIENT;
    if (kind == RECORD_RELATION) suitable |= TAKES_SINGLE | TAKES_CASCADE;
    if (kind == RECORD_COMPONENT) suitable |= TAKES_LOOSE;
    Attributes attributes = attributes_of(checker, symbol->node, suitable);
    Record *record = new_record(checker, attributes.declared, kind, others);
    record->is_ordered = attributes.present & TAKES_ORDERED;
    record->is_single = attributes.present & TAKES_SINGLE;
    record->cascades = attributes.present & TAKES_CASCADE;
    record->is_told_loose = attributes.present & TAKES_LOOSE;
    record->is_transient = attributes.present & TAKES_TRANSIENT;
    if (kind == RECORD_COMPONENT && record->index == MAX_COMPONENTS)
        report(checker->context, CODE_LIMIT, record->declared.span, "a program may have at most %d components",
               MAX_COMPONENTS);
    symbol->kind = symbol_kind;
    symbol->record = record;
    symbol->declared = &record->declared;
    symbol->alignment = attributes.alignment;
}

static void declare_function(Checker *checker, Symbol *symbol) {
    const DeclNode *node = symbol->node;
    Function *function = NEW(checker->arena, Function);
    *function = (Function){.declared = attributes_of(checker, node, TAKES_ALLOW | TAKES_WAS).declared,
                           .index = checker->program->functions.count,
                           .is_extern = node->is_extern,
                           .is_pure = node->is_pure,
                           .is_export = node->is_export};
    PUSH(checker->arena, checker->program->functions, function);
    symbol->kind = SYMBOL_FUNCTION;
    symbol->function = function;
    symbol->declared = &function->declared;
}

static void declare_ruleset(Checker *checker, Symbol *symbol) {
    Attributes attributes = attributes_of(checker, symbol->node, TAKES_ALLOW | TAKES_WAS | TAKES_COMPLETE | TAKES_RANK);
    Ruleset *ruleset = NEW(checker->arena, Ruleset);
    *ruleset = (Ruleset){.declared = attributes.declared,
                         .index = checker->program->rulesets.count,
                         .ranking = attributes.ranking ? attributes.ranking : "spu",
                         .is_complete = attributes.present & TAKES_COMPLETE};
    PUSH(checker->arena, checker->program->rulesets, ruleset);
    symbol->kind = SYMBOL_RULESET;
    symbol->ruleset = ruleset;
    symbol->declared = &ruleset->declared;
    declare_rules(checker, symbol);
}

static void declare_test(Checker *checker, Symbol *symbol) {
    Test *test = NEW(checker->arena, Test);
    test->declared = attributes_of(checker, symbol->node, TAKES_ALLOW).declared;
    PUSH(checker->arena, checker->program->tests, test);
    symbol->kind = SYMBOL_TEST;
    symbol->test = test;
    symbol->declared = &test->declared;
}

static void declare_prefab(Checker *checker, Symbol *symbol) {
    Prefab *prefab = NEW(checker->arena, Prefab);
    prefab->declared = attributes_of(checker, symbol->node, TAKES_ALLOW | TAKES_WAS).declared;
    PUSH(checker->arena, checker->program->prefabs, prefab);
    symbol->kind = SYMBOL_PREFAB;
    symbol->prefab = prefab;
    symbol->declared = &prefab->declared;
}

static void declare_query(Checker *checker, Symbol *symbol) {
    Query *query = NEW(checker->arena, Query);
    query->declared = attributes_of(checker, symbol->node, TAKES_ALLOW | TAKES_WAS).declared;
    PUSH(checker->arena, checker->program->queries, query);
    symbol->kind = SYMBOL_QUERY;
    symbol->query = query;
    symbol->declared = &query->declared;
}

static void declare_system(Checker *checker, Symbol *symbol) {
    System *system = NEW(checker->arena, System);
    *system = (System){.declared = attributes_of(checker, symbol->node, TAKES_ALLOW | TAKES_WAS).declared,
                       .index = checker->program->systems.count};
    if (symbol->node->members.count) {
        system->state = new_record(checker, system->declared, RECORD_SINGLETON, &checker->program->singletons);
        system->state->system = system;
    }
    PUSH(checker->arena, checker->program->systems, system);
    symbol->kind = SYMBOL_SYSTEM;
    symbol->system = system;
    symbol->declared = &system->declared;
}

// A second declaration of a name is still checked, but no use finds it.
static void publish(Checker *checker, const Symbol *symbol) {
    Name name = symbol->node->name;
    const Symbol *first = find_symbol(checker, name.text);
    if (first)
        report_duplicate(checker, name, first->declared->span);
    else if ((symbol->kind & SYMBOL_TYPE) && find_basic_type(name.text))
        report(checker->context, CODE_DUPLICATE_NAME, name.span, "`%s` is already a built-in type", name.text);
    else
        map_put(checker->arena, &checker->symbols_by_name, name.text, symbol);
}

static void declare(Checker *checker, const DeclNode *node) {
    Program *program = checker->program;
    Symbol *symbol = NEW(checker->arena, Symbol);
    *symbol = (Symbol){.index = checker->symbols.count, .node = node, .lacks_members = node->is_broken};
    switch (node->kind) {
    case NODE_MODULE: attributes_of(checker, node, TAKES_LANGUAGE); return;
    case NODE_IMPORT: attributes_of(checker, node, 0); return;
    case NODE_CONST: declare_constant(checker, symbol); break;
    case NODE_ENUM: declare_enum(checker, symbol); break;
    case NODE_STRUCT: declare_record(checker, symbol, SYMBOL_STRUCT, RECORD_STRUCT, &program->structs); break;
    case NODE_COMPONENT:
        declare_record(checker, symbol, SYMBOL_COMPONENT, RECORD_COMPONENT, &program->components);
        break;
    case NODE_SINGLETON:
        declare_record(checker, symbol, SYMBOL_SINGLETON, RECORD_SINGLETON, &program->singletons);
        break;
    case NODE_FUNCTION: declare_function(checker, symbol); break;
    case NODE_RULESET: declare_ruleset(checker, symbol); break;
    case NODE_TEST: declare_test(checker, symbol); break;
    case NODE_RELATION: declare_record(checker, symbol, SYMBOL_RELATION, RECORD_RELATION, &program->relations); break;
    case NODE_EVENT: declare_record(checker, symbol, SYMBOL_EVENT, RECORD_EVENT, &program->events); break;
    case NODE_PREFAB: declare_prefab(checker, symbol); break;
    case NODE_QUERY: declare_query(checker, symbol); break;
    case NODE_SYSTEM: declare_system(checker, symbol); break;
    }
    PUSH(checker->arena, checker->symbols, symbol);
    if (symbol->kind == SYMBOL_TEST) return;
    observe_name(checker, node->name, (Referent){.symbol = symbol});
    publish(checker, symbol);
}

void declare_all(Checker *checker, const LoadedFiles *loaded) {
    DeclNodeList merged = merge_files(checker, loaded);
    FOR_EACH(DeclNode *, node, merged) declare(checker, *node);
}
