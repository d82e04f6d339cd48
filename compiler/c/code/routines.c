// A private C function for each IR routine, and for each extern that the program calls.
#include "c/code/printer.h"
#include "c/literals.h"
#include "c/names.h"

void name_routines(Emitter *emitter) {
    emitter->routines = NEW_ARRAY(emitter->arena, Definition *, emitter->image->routines.count);
    find_families(emitter);
    FOR_EACH(IrRoutine *, routine, emitter->image->routines) {
        const Family *family = emitter->kinships[(*routine)->index].family;
        emitter->routines[(*routine)->index] =
            family ? family->function : new_definition(emitter, "%s", (*routine)->name);
    }
}

const char *use_routine(Emitter *emitter, const IrRoutine *routine) { return use(emitter->routines[routine->index]); }

const char *use_routine_of(Emitter *emitter, const void *owner) {
    return use_routine(emitter, map_get(&emitter->image->routine_of, owner));
}

static void print_routine(Emitter *emitter, const IrRoutine *routine) {
    Definition *out = emitter->routines[routine->index];
    Kinship kinship = emitter->kinships[routine->index];
    if (kinship.row) return;
    Printer printer = {.emitter = emitter, .out = out, .family = kinship.family};
    if (printer.family) {
        write_rows(emitter, printer.family);
        write_stops(emitter, printer.family);
    }
    out->result = routine->result;
    out->is_inline = routine->kind == ROUTINE_HANDLER;
    if (routine->rule && !printer.family) out->group = group_of_rule(routine->rule);
    locate_code(&printer, routine->span);

    // The runtime calls all but plain routines without knowing the types of their references.
    Text parameters = {.arena = emitter->arena};
    if (kinship.takes_row) {
        printer.member = fresh_name(out, "member");
        text_format(&parameters, ", uint32_t %s", printer.member);
    }
    StringList typed_references = {0};
    LIST(const CVariable *) references = {0};
    FOR_EACH(IrVariable *, each, routine->parameters) {
        const IrVariable *parameter = *each;
        CVariable *variable = new_c_variable(out, parameter->name, parameter->is_reference);
        map_put(emitter->arena, &printer.variables, parameter, variable);
        const char *qualifier = parameter->is_read_only ? "const " : "";
        const char *name = parameter->is_reference ? format(emitter, "*%s", variable->name) : variable->name;
        const char *declaration = format(emitter, "%s%s", qualifier, c_declare(emitter, parameter->type, name));
        if (parameter->is_reference && routine->kind != ROUTINE_PLAIN) {
            const char *data = fresh_name(out, "data");
            PUSH(emitter->arena, typed_references, format(emitter, "%s = %s;", declaration, data));
            PUSH(emitter->arena, references, variable);
            declaration = format(emitter, "%svoid *%s", qualifier, data);
        }
        text_format(&parameters, ", %s", declaration);
    }
    begin_function(out, "%s(tn_world *w%s)", declare_result(emitter, routine->result, out->name),
                   text_string(&parameters));
    for (int i = 0; i < references.count; i++) {
        line(out, "%s", typed_references.items[i]);
        only_if(out, &references.items[i]->is_read, true);
    }
    if (printer.family && printer.family->rows) {
        const char *rows = use(printer.family->rows);
        printer.row = fresh_name(out, "row");
        line(out, "const struct %s *%s = &%s[%s];", rows, printer.row, rows, printer.member);
    }
    if (printer.family) add_stop(printer.family, printer.member, NULL);
    print_block(&printer, routine->body);
    locate_code(&printer, routine->end);
    end_definition(out);
}

void emit_routines(Emitter *emitter) {
    FOR_EACH(IrRoutine *, routine, emitter->image->routines) print_routine(emitter, *routine);
}

// ---- Externs ----

static void write_extern_call(Definition *out, const Function *function) {
    Emitter *emitter = out->emitter;
    const Type *result = out->result = function->result;
    StringList names = {0};
    const char *parameters = declare_parameters(out, function->parameters, &names);
    const char *where = fresh_name(out, "where");
    begin_function(out, "%s(tn_world *w%s, const char *%s)", declare_result(emitter, result, out->name), parameters,
                   where);

    const char *pointer = format(emitter, "((const %s *)w->externs)->%s", public_name(emitter, "externs", ""),
                                 c_member(emitter, function->declared.name));
    line(out, "if (tn_halted(w)) %s", abandon(out));
    open_block(out, "if (!%s)", pointer);
    line(out, "tn_unbound_fault(w, %d, %s, %s);", entry_of(emitter->image, function)->number,
         c_string(emitter, function->declared.name), where);
    line(out, "%s", abandon(out));
    close_block(out, "");

    // The parentheses keep a function-like macro of the same name out of it.
    const char *call = format(emitter, "(%s)(w%s)", pointer, pass_names(emitter, names));
    CVariable *answer = result->kind == TYPE_VOID ? NULL : declare_variable(out, "answer", result, NULL);
    if (function->is_pure) line(out, "w->read_only++;");
    line(out, "%s%s%s;", answer ? variable_value(emitter, answer).text : "", answer ? " = " : "", call);
    if (function->is_pure) line(out, "w->read_only--;");
    if (answer) line(out, "return %s;", answer->name);
    end_definition(out);
}

const char *use_extern(Emitter *emitter, const Function *function) {
    Definition *wrapper = map_get(&emitter->externs, function);
    if (!wrapper) {
        wrapper = new_definition(emitter, "%s", function->declared.name);
        map_put(emitter->arena, &emitter->externs, function, wrapper);
        write_extern_call(wrapper, function);
    }
    return use(wrapper);
}
