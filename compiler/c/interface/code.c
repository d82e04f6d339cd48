// The host's way to the program's code, and the program's way to the host's.
#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/module/module.h"
#include "c/names.h"

static void emit_world(Emitter *emitter) {
    blank_line(emitter->header);
    line(emitter->header, "/* Makes a world. `config` may be NULL. Gives NULL when memory runs out. */");
    Definition *out =
        begin_public(emitter, "tn_world *%s(const tn_config *config)", public_name(emitter, "world_new", ""));
    if (emitter->pack)
        line(out, "return tn_world_of_rows(%s, config);", pack_arguments(emitter));
    else
        line(out, "return tn_world_new(&%s, config);", use(emitter->module));
    end_definition(out);
}

static const char *declare_header_parameters(Definition *out, LocalList parameters, StringList *names) {
    const char *declarations = declare_parameters(out, parameters, names);
    FOR_EACH(const char *, name, *names) note_header_name(out->emitter, *name);
    return declarations;
}

static void emit_externs(Emitter *emitter) {
    const char *type = public_name(emitter, "externs", "");
    blank_line(emitter->header);
    line(emitter->header, "/* The functions that the host supplies. Binding copies the table. */");
    open_block(emitter->header, "typedef struct %s", type);
    int start = emitter->header->lines.count;
    FOR_EACH(Function *, function, emitter->program->functions) {
        if (!(*function)->is_extern) continue;
        const char *pointer = format(emitter, "(*%s)", c_member(emitter, (*function)->declared.name));
        add_doc(emitter->header, (*function)->declared.doc);
        line(emitter->header, "%s(tn_world *w%s);", c_declare(emitter, (*function)->result, pointer),
             declare_header_parameters(new_public_definition(emitter), (*function)->parameters, &(StringList){0}));
    }
    if (emitter->header->lines.count == start) line(emitter->header, "char tn_unused; /* C has no empty structs */");
    close_block(emitter->header, format(emitter, " %s;", type));
    Definition *out =
        begin_public(emitter, "tn_status %s(tn_world *w, const %s *externs)", public_name(emitter, "bind", ""), type);
    line(out, "return tn_host_bind(w, &%s, __func__, externs);", use(emitter->module));
    end_definition(out);
}

// Calls it by its handle, with the arguments in a record. That has a function of its own, to keep it off the stack of
// compiled code.
static Definition *write_call_by_handle(Emitter *emitter, const Function *function) {
    Definition *out = new_definition(emitter, "%s_by_handle", function->declared.name);
    out->attributes = "TN_APART ";
    const char *caller = fresh_name(out, "caller");
    const char *result = fresh_name(out, "result");
    StringList names = {0};
    const char *parameters = declare_parameters(out, function->parameters, &names);
    begin_function(out, "tn_status %s(tn_world *w, const char *%s%s%s)", out->name, caller, parameters,
                   result_parameter(emitter, function->result));
    const char *data = gather_parameters(out, function, names);
    const char *place = function->result->kind == TYPE_VOID ? "NULL" : place_for_result(out, function->result, result);
    line(out, "return tn_host_call(w, &%s, %s, %s, &%s, %s);", use(emitter->module), caller,
         c_handle(emitter, function), data, place);
    end_definition(out);
    return out;
}

static void emit_export(Emitter *emitter, const Function *function) {
    begin_section(emitter, "fn", &function->declared);
    Definition *by_handle = write_call_by_handle(emitter, function);
    Definition *out = new_public_definition(emitter);
    const char *result = fresh_name(out, "result");
    bool has_result = function->result->kind != TYPE_VOID;
    StringList arguments = {0};
    const char *parameters = declare_header_parameters(out, function->parameters, &arguments);
    declare_public(out,
                   format(emitter, "tn_status %s(tn_world *w%s%s)", public_name(emitter, function->declared.name, ""),
                          parameters, result_parameter(emitter, function->result)));
    if (!compiled_unless(out, runs_other_code(emitter),
                         format(emitter, "%s(w, __func__%s%s)", use(by_handle), pass_names(emitter, arguments),
                                has_result ? ", result" : "")))
        return;
    const char *call = begin_call(out, "__func__", changes_world(function));
    if (has_result) PUSH(emitter->arena, arguments, place_for_result(out, function->result, result));
    line(out, "%s(w%s);", use_routine_of(emitter, function), pass_names(emitter, arguments));
    line(out, "return tn_call_end(w, &%s);", call);
    end_definition(out);
}

void emit_code_interface(Emitter *emitter) {
    emit_world(emitter);
    emit_externs(emitter);
    FOR_EACH(Function *, function, emitter->program->functions)
        if ((*function)->is_export) emit_export(emitter, *function);
    FOR_EACH(Ruleset *, ruleset, emitter->program->rulesets) emit_ruleset_interface(emitter, *ruleset);
}
