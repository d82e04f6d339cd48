#include "c/interface/interface.h"

#include "c/literals.h"

void declare_public(Definition *out, const char *signature) {
    begin_function(out, "%s", signature);
    line(out->emitter->header, "TN_API %s;", signature);
}

Definition *begin_public(Emitter *emitter, const char *signature, ...) {
    Definition *out = new_public_definition(emitter);
    va_list arguments;
    va_start(arguments, signature);
    declare_public(out, arena_vformat(emitter->arena, signature, arguments));
    va_end(arguments);
    return out;
}

void begin_section(Emitter *emitter, const char *kind, const Declared *declared) {
    blank_line(emitter->header);
    line(emitter->header, "/* %s %s */", kind, declared->name);
    add_doc(emitter->header, declared->doc);
}

void forward(Emitter *emitter, const char *name, const char *parameters, const char *function, const char *arguments) {
    Definition *out = begin_public(emitter, "tn_status %s(tn_world *w%s)", name, parameters);
    line(out, "return %s(w, &%s, __func__, %s);", function, use(emitter->module), arguments);
    end_definition(out);
}

const char *begin_call(Definition *out, bool may_change) {
    const char *call = fresh_name(out, "call");
    const char *status = fresh_name(out, "status");
    line(out, "tn_call %s;", call);
    line(out, "tn_status %s = tn_call_begin(w, &%s, __func__, %s, &%s);", status, use(out->emitter->module),
         may_change ? "true" : "false", call);
    line(out, "if (%s != TN_OK) return %s;", status, status);
    return call;
}

void refuse_if(Definition *out, const char *test, const char *why) {
    line(out, "if (w && %s) return tn_refuse(w, TN_BAD_ARGUMENT, __func__, \"%s\");", test, why);
}

void end_call_with(Definition *out, const char *call, const char *value) {
    line(out, "tn_status outcome = tn_call_end(w, &%s);", call);
    line(out, "return outcome == TN_OK ? %s : outcome;", value);
    end_definition(out);
}
