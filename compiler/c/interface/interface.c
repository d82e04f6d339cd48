#include "c/interface/interface.h"

#include "c/literals.h"
#include "c/names.h"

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

const char *c_handle(Emitter *emitter, const void *declaration) {
    return format(emitter, "%d /* %s */", 1 + number_of(&emitter->image->entries, declaration),
                  entry_of(emitter->image, declaration)->name);
}

const char *host_call(Emitter *emitter, const char *function, const char *arguments) {
    return format(emitter, "%s(w, &%s, __func__, %s)", function, use(emitter->module), arguments);
}

Definition *seldom(Definition *out) {
    out->attributes = "TN_SELDOM ";
    return out;
}

Definition *forward(Emitter *emitter, const char *name, const char *parameters, const char *function,
                    const char *arguments) {
    Definition *out = begin_public(emitter, "tn_status %s(tn_world *w%s)", name, parameters);
    line(out, "return %s;", host_call(emitter, function, arguments));
    end_definition(out);
    return out;
}

const char *free_public_name(Emitter *emitter, const char *name, const char *suffix) {
    const char *c_name = intern(emitter->context, public_name(emitter, name, suffix));
    if (map_get(&emitter->public_names, c_name)) return NULL;
    map_put(emitter->arena, &emitter->public_names, c_name, c_name);
    return c_name;
}

void emit_module_accessor(Emitter *emitter) {
    emitter->module_accessor = private_name(emitter, "get_module");
    line(emitter->header, "/* Only for the inline functions below. */");
    Definition *out = begin_public(emitter, "const struct tn_module *%s(void)", emitter->module_accessor);
    line(out, "return &%s;", use(emitter->module));
    end_definition(out);
}

void forward_inline(Emitter *emitter, InlineCall call) {
    const char *name = free_public_name(emitter, call.name, call.suffix);
    if (!name) return;
    if (call.comment) line(emitter->header, "/* %s */", call.comment);
    open_block(emitter->header, "static inline %s %s(tn_world *w%s)", call.result, name, call.parameters);
    line(emitter->header, "return tn_host%s(w, %s(), \"%s\", %s, %s);", call.suffix, emitter->module_accessor, name,
         c_handle(emitter, call.declaration), call.arguments);
    close_block(emitter->header, "");
}

bool compiled_unless(Definition *out, const char *test, const char *call) {
    if (!out->emitter->pack) {
        line(out, "if (%s) return %s;", test, call);
        return true;
    }
    line(out, "return %s;", call);
    end_definition(out);
    return false;
}

const char *runs_other_code(Emitter *emitter) {
    return format(emitter, "tn_runs_other_code(w, &%s)", use(emitter->module));
}

Definition *begin_entry_code(Emitter *emitter, const char *name, const char *result, const char *parameters) {
    Definition *out = new_definition(emitter, "%s", name);
    begin_function(out, "%s %s(tn_world *w, const tn_entry *entry, const char *caller, %s)", result, out->name,
                   parameters);
    return out;
}

const char *begin_call(Definition *out, const char *caller, bool may_change) {
    const char *call = fresh_name(out, "call");
    const char *status = fresh_name(out, "status");
    line(out, "tn_call %s;", call);
    line(out, "tn_status %s = tn_call_begin(w, &%s, %s, %s, &%s);", status, use(out->emitter->module), caller,
         may_change ? "true" : "false", call);
    line(out, "if (%s != TN_OK) return %s;", status, status);
    return call;
}

void end_call_with(Definition *out, const char *call, const char *value) {
    line(out, "tn_status outcome = tn_call_end(w, &%s);", call);
    line(out, "return outcome == TN_OK ? %s : outcome;", value);
    end_definition(out);
}

const char *place_for_result(Definition *out, const Type *type, const char *wanted) {
    const char *unwanted = fresh_name(out, "unwanted");
    line(out, "%s;", c_declare(out->emitter, type, unwanted));
    return format(out->emitter, "%s ? %s : &%s", wanted, wanted, unwanted);
}
