// The program's interface by name: a tn_entry for each declaration that a host can use, with small functions of one
// type for each category that lead to the typed ones. <tenet/named.h> is what the host sees of them.
#include "c/code/code.h"
#include "c/module/descriptor.h"
#include "sema/filter.h"

// `data` and `result` may be NULL.
static Descriptor describe_entry(Emitter *emitter, const char *category, const char *name, const Type *data,
                                 const Type *result) {
    Descriptor entry = {.emitter = emitter};
    set_field(&entry, "declaration.category", category);
    set_field(&entry, "declaration.name", c_string(emitter, name));
    if (data) set_field(&entry, "declaration.data", type_address(emitter, data));
    if (result && result->kind != TYPE_VOID) set_field(&entry, "declaration.result", type_address(emitter, result));
    return entry;
}

static void set_defaults(Descriptor *entry, const Type *data) {
    set_field(entry, "declaration.defaults", format(entry->emitter, "&%s", c_constant(entry->emitter, data, NULL)));
}

static void add_entry(StringList *entries, Descriptor *entry, int number) {
    set_number(entry, "number", number);
    add_descriptor(entries, entry);
}

// A function that only calls the header's own, and so lets C convert its pointers. Where that has a short cut, it calls
// `full` instead: with a second caller, C compilers would no longer inline the short cut into the host.
static const char *forward_to(Emitter *emitter, const Declared *declared, const char *suffix, Definition *full,
                              const char *result, const char *parameters, const char *arguments) {
    Definition *out = new_definition(emitter, "%s%s_by_name", declared->name, suffix);
    begin_function(out, "%s %s(tn_world *w, %s)", result, out->name, parameters);
    line(out, "return %s(w, %s);", full ? use(full) : public_name(emitter, declared->name, suffix), arguments);
    end_definition(out);
    return use(out);
}

static void add_ruleset(Emitter *emitter, StringList *entries, const RulesetImage *image) {
    const Ruleset *ruleset = image->ruleset;
    const Declared *declared = &ruleset->declared;
    Descriptor code = {.emitter = emitter};
    set_field(
        &code, "match",
        forward_to(emitter, declared, "_match", emitter->rulesets[ruleset->index].full_match, "int32_t",
                   "const void *q, void *result",
                   ruleset->result->kind == TYPE_VOID ? "q, \"tn_ruleset_match\"" : "q, result, \"tn_ruleset_match\""));
    set_field(&code, "winners",
              forward_to(emitter, declared, "_winners", NULL, "int32_t",
                         "const void *q, tn_candidate *best, int32_t capacity", "q, best, capacity"));
    if (emitter->options->explains)
        set_field(&code, "explain",
                  forward_to(emitter, declared, "_explain", NULL, "tn_status",
                             "const void *q, tn_on_rule *on_rule, void *user", "q, on_rule, user"));
    StringList items = {0};
    add_descriptor(&items, &code);
    Descriptor entry = describe_entry(emitter, "TN_RULESET", declared->name, image->query->type, ruleset->result);
    set_defaults(&entry, image->query->type);
    set_field(&entry, "code.rules",
              add_array(emitter, "tn_ruleset_code", format(emitter, "%s_code", declared->name), items));
    add_entry(entries, &entry, ruleset->index);
}

static void add_event(Emitter *emitter, StringList *entries, const Record *event) {
    Descriptor entry = describe_entry(emitter, "TN_EVENT", event->declared.name, event->type, NULL);
    set_defaults(&entry, event->type);
    set_field(&entry, "code.send",
              forward_to(emitter, &event->declared, "_send", emitter->events[event->index].full_send, "tn_status",
                         "tn_entity target, void *event", event->fields.count ? "target, event" : "target"));
    add_entry(entries, &entry, event->index);
}

// What stands in the table of externs for one that was bound by name. It gathers the arguments in a record.
static Definition *write_extern_adapter(Emitter *emitter, const HostFunction *host, int number) {
    const Function *function = host->function;
    Definition *out = new_definition(emitter, "%s_by_name", function->declared.name);
    const char *data = fresh_name(out, "data");
    const char *answer = function->result->kind == TYPE_VOID ? NULL : fresh_name(out, "answer");
    StringList names = {0};
    const char *parameters = declare_parameters(out, function->parameters, &names);
    begin_function(out, "%s(tn_world *w%s)", c_declare(emitter, function->result, out->name), parameters);
    line(out, "%s = {0};", c_declare(emitter, host->parameters->type, data));
    for (int i = 0; i < names.count; i++)
        line(out, "tn_copy(&%s.%s, &%s, sizeof %s);", data,
             c_member(emitter, function->parameters.items[i]->declared.name), names.items[i], names.items[i]);
    if (answer)
        line(out, "%s = %s;", c_declare(emitter, function->result, answer),
             c_constant(emitter, function->result, NULL));
    line(out, "w->bindings[%d].function(w, &%s, %s%s, w->bindings[%d].user);", number, data, answer ? "&" : "",
         answer ? answer : "NULL", number);
    if (answer) line(out, "return %s;", answer);
    end_definition(out);
    return out;
}

static void add_extern(Emitter *emitter, StringList *entries, const HostFunction *host, int number) {
    const Function *function = host->function;
    Definition *adapter = write_extern_adapter(emitter, host, number);
    Definition *out = new_definition(emitter, "%s_bind", function->declared.name);
    begin_function(out, "void %s(tn_world *w, bool is_bound)", out->name);
    line(out, "((%s *)w->externs)->%s = is_bound ? %s : NULL;", public_name(emitter, "externs", ""),
         c_member(emitter, function->declared.name), use(adapter));
    end_definition(out);
    Descriptor entry =
        describe_entry(emitter, "TN_EXTERN", function->declared.name, host->parameters->type, function->result);
    set_field(&entry, "code.bind", use(out));
    add_entry(entries, &entry, number);
}

static void add_function(Emitter *emitter, StringList *entries, const HostFunction *host) {
    const Function *function = host->function;
    Descriptor entry =
        describe_entry(emitter, "TN_FUNCTION", function->declared.name, host->parameters->type, function->result);
    set_defaults(&entry, host->parameters->type);
    set_field(&entry, "code.function", use_routine(emitter, host->by_name));
    set_flag(&entry, "changes_world", changes_world(function));
    add_entry(entries, &entry, 0);
}

static void add_query(Emitter *emitter, StringList *entries, const Query *query) {
    RecordList components = filter_columns(emitter->arena, query->filter);
    StringList columns = {0};
    FOR_EACH(Record *, component, components) PUSH(emitter->arena, columns, record_number(emitter, *component));
    Descriptor entry = describe_entry(emitter, "TN_QUERY", query->declared.name, NULL, NULL);
    set_field(&entry, "declaration.columns",
              add_array(emitter, "int32_t", format(emitter, "%s_columns", query->declared.name), columns));
    set_number(&entry, "declaration.column_count", columns.count);
    add_entry(entries, &entry, number_of(&emitter->image->filters, query->filter));
}

// One that needs no code.
static void add_plain_entry(Emitter *emitter, StringList *entries, const char *category, const char *name,
                            const Type *data, int number) {
    Descriptor entry = describe_entry(emitter, category, name, data, NULL);
    add_entry(entries, &entry, number);
}

void describe_entries(Descriptor *module) {
    Emitter *emitter = module->emitter;
    const Program *program = emitter->program;
    const Image *image = emitter->image;
    StringList entries = {0};
    int extern_count = 0;
    for (int i = 0; i < program->rulesets.count; i++) add_ruleset(emitter, &entries, &image->rulesets[i]);
    FOR_EACH(Record *, event, program->events) add_event(emitter, &entries, *event);
    FOR_EACH(const HostFunction, host, image->host_functions) {
        if (host->function->is_extern)
            add_extern(emitter, &entries, host, extern_count++);
        else
            add_function(emitter, &entries, host);
    }
    for (int i = 0; i < image->prefabs.count; i++)
        add_plain_entry(emitter, &entries, "TN_PREFAB", image->prefabs.items[i].prefab->declared.name, NULL, i);
    FOR_EACH(Query *, query, program->queries) add_query(emitter, &entries, *query);
    FOR_EACH(System *, system, program->systems)
        add_plain_entry(emitter, &entries, "TN_SYSTEM", (*system)->declared.name, NULL, (*system)->index);
    for (int i = 0; i < image->timed_fields.things.count; i++) {
        const Field *field = image->timed_fields.things.items[i];
        const char *name = format(emitter, "%s.%s", field->owner->declared.name, field->declared.name);
        if (!field->owner->system) add_plain_entry(emitter, &entries, "TN_TIMED_FIELD", name, field->type, i);
    }
    set_table(module, "tn_entry", "entries", "entry_count", entries);
    set_number(module, "extern_count", extern_count);
}
