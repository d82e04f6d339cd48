// Local variables, and where their values are kept.
#include "c/code/code.h"
#include "c/literals.h"
#include "c/names.h"

enum { LARGEST_ON_STACK = 4096 };

bool is_large(const Type *type) { return type->size > LARGEST_ON_STACK; }

const char *declare_result(Emitter *emitter, const Type *type, const char *name) {
    return is_large(type) ? format(emitter, "const %s *%s", c_type(emitter, type), name)
                          : c_declare(emitter, type, name);
}

const char *abandon(Definition *out) {
    if (!out->result || out->result->kind == TYPE_VOID) return "return;";
    return format(out->emitter, "return %s%s;", is_large(out->result) ? "&" : "",
                  c_constant(out->emitter, out->result, NULL));
}

const char *declare_parameters(Definition *out, LocalList parameters, StringList *names) {
    Emitter *emitter = out->emitter;
    Text text = {.arena = emitter->arena};
    FOR_EACH(Local *, parameter, parameters) {
        PUSH(emitter->arena, *names, fresh_name(out, (*parameter)->declared.name));
        text_format(&text, ", %s", c_declare(emitter, (*parameter)->type, LAST(*names)));
    }
    return text_string(&text);
}

const char *pass_names(Emitter *emitter, StringList names) {
    return names.count ? format(emitter, ", %s", join(emitter, names, ", ")) : "";
}

CVariable *new_c_variable(Definition *out, const char *hint, bool is_pointer) {
    CVariable *variable = NEW(out->emitter->arena, CVariable);
    *variable = (CVariable){.name = fresh_name(out, hint), .is_pointer = is_pointer};
    return variable;
}

CVariable *declare_variable(Definition *out, const char *hint, const Type *type, const char *initializer) {
    Emitter *emitter = out->emitter;
    CVariable *variable = new_c_variable(out, hint, is_large(type));
    const char *name = variable->name;
    if (is_large(type)) {
        line(out, "%s *%s = tn_temporary(w, %d, sizeof *%s, %u);", c_type(emitter, type), name,
             emitter->temporary_count++, name, (unsigned)type->alignment);
        line(out, "if (!%s) %s", name, abandon(out));
        if (initializer) line(out, "*%s = %s;", name, initializer);
        return variable;
    }
    if (!initializer) initializer = type_is_compound(type) ? "{0}" : c_constant(emitter, type, NULL);
    line(out, "%s = %s;", c_declare(emitter, type, name), initializer);
    line(out, "(void)%s;", name);
    only_if(out, &variable->is_read, false);
    return variable;
}

const char *read_variable(CVariable *variable) {
    variable->is_read = true;
    return variable->name;
}

CExpr variable_value(Emitter *emitter, CVariable *variable) {
    CExpr name = {read_variable(variable), C_ATOM, NULL};
    return variable->is_pointer ? c_prefix(emitter, "*", name) : name;
}

CExpr variable_address(Emitter *emitter, CVariable *variable) {
    CExpr name = {read_variable(variable), C_ATOM, NULL};
    return variable->is_pointer ? name : c_prefix(emitter, "&", name);
}
