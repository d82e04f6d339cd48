// The program's interface by name: a tn_entry for each declaration that a host can use. <tenet/named.h> is what the
// host sees of them.
#include "c/code/code.h"
#include "c/module/descriptor.h"
#include "sema/filter.h"

// Adds an array of one item, and gives its name.
static const char *add_code(const Descriptor *code, const char *type, const char *name) {
    StringList items = {0};
    add_descriptor(&items, code);
    return add_array(code->emitter, type, format(code->emitter, "%s_code", name), items);
}

static const char *describe_ruleset_code(Emitter *emitter, const Entry *entry) {
    const RulesetFunctions *functions = &emitter->rulesets[entry->number];
    Descriptor code = {.emitter = emitter};
    set_field(&code, "match", functions->shared ? "tn_shared_match" : use(functions->host_match));
    set_field(&code, "winners", functions->shared ? "tn_shared_winners" : use(functions->host_winners));
    if (functions->host_explain) set_field(&code, "explainer", use(functions->host_explain));
    return add_code(&code, "tn_ruleset_code", entry->name);
}

// ---- Externs ----

const char *gather_parameters(Definition *out, const Function *function, StringList names) {
    Emitter *emitter = out->emitter;
    const char *data = fresh_name(out, "data");
    line(out, "%s = {0};", c_declare(emitter, entry_of(emitter->image, function)->data, data));
    for (int i = 0; i < names.count; i++)
        line(out, "tn_copy(&%s.%s, &%s, sizeof %s);", data,
             c_member(emitter, function->parameters.items[i]->declared.name), names.items[i], names.items[i]);
    return data;
}

static const char *extern_pointer(Emitter *emitter, const Function *function) {
    return format(emitter, "((%s *)w->externs)->%s", public_name(emitter, "externs", ""),
                  c_member(emitter, function->declared.name));
}

// What stands in the table of externs for one that was bound by name.
static Definition *write_adapter(Emitter *emitter, const Function *function, int number) {
    Definition *out = new_definition(emitter, "%s_by_name", function->declared.name);
    const char *answer = function->result->kind == TYPE_VOID ? NULL : fresh_name(out, "answer");
    StringList names = {0};
    const char *parameters = declare_parameters(out, function->parameters, &names);
    begin_function(out, "%s(tn_world *w%s)", c_declare(emitter, function->result, out->name), parameters);
    const char *data = gather_parameters(out, function, names);
    if (answer)
        line(out, "%s = %s;", c_declare(emitter, function->result, answer),
             c_constant(emitter, function->result, NULL));
    line(out, "w->bindings[%d].function(w, &%s, %s%s, w->bindings[%d].user);", number, data, answer ? "&" : "",
         answer ? answer : "NULL", number);
    if (answer) line(out, "return %s;", answer);
    end_definition(out);
    return out;
}

static Definition *write_bind(Emitter *emitter, const Function *function, int number) {
    Definition *adapter = write_adapter(emitter, function, number);
    Definition *out = new_definition(emitter, "%s_bind", function->declared.name);
    begin_function(out, "void %s(tn_world *w, bool is_bound)", out->name);
    line(out, "%s = is_bound ? %s : NULL;", extern_pointer(emitter, function), use(adapter));
    end_definition(out);
    return out;
}

// How a pack calls what is in that table. An array is passed in a struct, and so is copied first.
static Definition *write_call(Emitter *emitter, const Entry *entry) {
    const Function *function = entry->host->function;
    Definition *out = new_definition(emitter, "%s_for_pack", function->declared.name);
    const char *data = fresh_name(out, "data");
    const char *result = fresh_name(out, "result");
    begin_function(out, "bool %s(tn_world *w, const void *%s, void *%s)", out->name, data, result);
    line(out, "if (!%s) return false;", extern_pointer(emitter, function));
    StringList arguments = {0};
    FOR_EACH(Local *, parameter, function->parameters) {
        const char *argument = format(emitter, "((const %s *)%s)->%s", c_type(emitter, entry->data), data,
                                      c_member(emitter, (*parameter)->declared.name));
        if ((*parameter)->type->kind == TYPE_ARRAY) {
            const char *copy = fresh_name(out, "array");
            line(out, "%s;", c_declare(emitter, (*parameter)->type, copy));
            line(out, "tn_copy(&%s, %s, sizeof %s);", copy, argument, copy);
            argument = copy;
        }
        PUSH(emitter->arena, arguments, argument);
    }
    const char *place =
        entry->result ? format(emitter, "*(%s)%s = ", c_declare(emitter, entry->result, "*"), result) : "";
    line(out, "%s(%s)(w%s);", place, extern_pointer(emitter, function), pass_names(emitter, arguments));
    line(out, "return true;");
    end_definition(out);
    return out;
}

static const char *describe_extern_code(Emitter *emitter, const Entry *entry) {
    Descriptor code = {.emitter = emitter};
    set_field(&code, "bind", use(write_bind(emitter, entry->host->function, entry->number)));
    set_field(&code, "call", use(write_call(emitter, entry)));
    return add_code(&code, "tn_extern_code", entry->name);
}

// ---- Entries ----

static void describe_columns(Descriptor *info, const Entry *entry) {
    Emitter *emitter = info->emitter;
    RecordList components = filter_columns(emitter->arena, entry->filter);
    StringList columns = {0};
    FOR_EACH(Record *, component, components) PUSH(emitter->arena, columns, record_number(emitter, *component));
    set_field(info, "declaration.columns",
              add_array(emitter, "int32_t", format(emitter, "%s_columns", entry->name), columns));
    set_number(info, "declaration.column_count", columns.count);
}

static void describe_code(Descriptor *info, const Entry *entry) {
    Emitter *emitter = info->emitter;
    if (entry->category == TN_EXTERN) set_field(info, "code.externs", describe_extern_code(emitter, entry));
    if (emitter->pack) return;
    if (entry->category == TN_RULESET) set_field(info, "code.rules", describe_ruleset_code(emitter, entry));
    if (entry->category == TN_EVENT) {
        Definition *send = emitter->events[entry->number].host_send;
        set_field(info, "code.send", send ? use(send) : "tn_shared_send");
    }
    if (entry->category != TN_FUNCTION) return;
    set_field(info, "code.function", use_routine(emitter, entry->host->by_name));
    set_flag(info, "changes_world", changes_world(entry->host->function));
}

static void add_entry(Emitter *emitter, StringList *entries, const Entry *entry) {
    static const char *const categories[] = {"TN_RULESET", "TN_EVENT",  "TN_FUNCTION",    "TN_EXTERN",  "TN_PREFAB",
                                             "TN_QUERY",   "TN_SYSTEM", "TN_TIMED_FIELD", "TN_RELATION"};
    Descriptor info = {.emitter = emitter};
    set_field(&info, "declaration.category", categories[entry->category]);
    set_field(&info, "declaration.name", c_string(emitter, entry->name));
    if (entry->data) set_field(&info, "declaration.data", type_address(emitter, entry->data));
    if (entry->result) set_field(&info, "declaration.result", type_address(emitter, entry->result));
    if (entry->data && (entry->category <= TN_FUNCTION || entry->category == TN_RELATION))
        set_field(&info, "declaration.defaults", format(emitter, "&%s", c_constant(emitter, entry->data, NULL)));
    if (entry->filter) describe_columns(&info, entry);
    describe_code(&info, entry);
    set_number(&info, "number", entry->number);
    add_descriptor(entries, &info);
}

void describe_entries(Descriptor *module) {
    Emitter *emitter = module->emitter;
    StringList entries = {0};
    FOR_EACH(const void *, entry, emitter->image->entries.things) add_entry(emitter, &entries, *entry);
    set_table(module, "tn_entry", "entries", "entry_count", entries);
    set_number(module, "extern_count", emitter->image->extern_count);
    StringList types = {0};
    FOR_EACH(const Type *, type, emitter->image->declared_types)
        PUSH(emitter->arena, types, type_address(emitter, *type));
    set_field(module, "declared_types", add_list(emitter, "tn_type *const", "declared_types", types));
}
