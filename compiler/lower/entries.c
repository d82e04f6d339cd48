// What a host knows of a program beside its components and singletons, in the order of the handles.
#include "lower/tables.h"

static Entry *add_entry(Lowering *lowering, const void *declaration, tn_category category, const char *name,
                        int number) {
    Entry *entry = NEW(lowering->arena, Entry);
    *entry = (Entry){.category = category, .name = name, .number = number};
    add_number(lowering->arena, &lowering->image->entries, declaration, entry);
    return entry;
}

static void set_signature(Entry *entry, const Record *parameters, const Type *result) {
    entry->data = parameters->type;
    entry->result = result->kind == TYPE_VOID ? NULL : result;
}

static void add_function(Lowering *lowering, const HostFunction *host) {
    const Function *function = host->function;
    Entry *entry = add_entry(lowering, function, function->is_extern ? TN_EXTERN : TN_FUNCTION, function->declared.name,
                             function->is_extern ? lowering->image->extern_count++ : 0);
    entry->host = host;
    set_signature(entry, host->parameters, function->result);
}

static void add_timed_fields(Lowering *lowering) {
    const Numbering *fields = &lowering->image->timed_fields;
    for (int i = 0; i < fields->things.count; i++) {
        const Field *field = fields->things.items[i];
        const char *name = arena_format(lowering->arena, "%s.%s", field->owner->declared.name, field->declared.name);
        if (!field->owner->system) add_entry(lowering, field, TN_TIMED_FIELD, name, i)->data = field->type;
    }
}

static void add_declared_type(Lowering *lowering, const Type *type) {
    add_type(lowering, type);
    PUSH(lowering->arena, lowering->image->declared_types, type);
}

void add_entries(Lowering *lowering) {
    Image *image = lowering->image;
    const Program *program = image->program;
    FOR_EACH(Enum *, enumeration, program->enums) add_declared_type(lowering, (*enumeration)->type);
    FOR_EACH(Record *, record, program->structs) add_declared_type(lowering, (*record)->type);
    FOR_EACH(Ruleset *, each, program->rulesets)
        set_signature(add_entry(lowering, *each, TN_RULESET, (*each)->declared.name, (*each)->index),
                      image->rulesets[(*each)->index].query, (*each)->result);
    FOR_EACH(Record *, event, program->events)
        add_entry(lowering, *event, TN_EVENT, (*event)->declared.name, (*event)->index)->data = (*event)->type;
    FOR_EACH(const HostFunction, host, image->host_functions) add_function(lowering, host);
    for (int i = 0; i < image->prefabs.count; i++) {
        const Prefab *prefab = image->prefabs.items[i].prefab;
        add_entry(lowering, prefab, TN_PREFAB, prefab->declared.name, i);
    }
    FOR_EACH(Query *, each, program->queries) {
        const Filter *filter = (*each)->filter;
        add_entry(lowering, *each, TN_QUERY, (*each)->declared.name, number_of(&image->filters, filter))->filter =
            filter;
    }
    FOR_EACH(System *, each, program->systems)
        add_entry(lowering, *each, TN_SYSTEM, (*each)->declared.name, (*each)->index);
    add_timed_fields(lowering);
    FOR_EACH(Record *, each, program->relations)
        add_entry(lowering, *each, TN_RELATION, (*each)->declared.name, (*each)->index)->data = (*each)->type;
}
