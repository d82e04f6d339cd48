#include "c/value.h"

#include <string.h>

#include "c/literals.h"
#include "c/names.h"

// Longer text goes into a variable, which keeps lines readable and nesting within what C compilers take.
enum { LONGEST_INLINE = 240 };
enum { LARGEST_ON_STACK = 4096 };

Value stable_value(Routine *routine, const Type *type, const char *text) {
    Value value = {.type = type, .text = text, .is_stable = true};
    if (type->kind == TYPE_ARRAY) {
        value.wrapper = text;
        value.text = format(routine->emitter, "%s.items", text);
    }
    return value;
}

Value default_of(Routine *routine, const Type *type) {
    if (type->kind == TYPE_VOID) return (Value){.type = type};
    return stable_value(routine, type, c_constant(routine->emitter, type, NULL));
}

Value missing_value(Routine *routine, const Type *type) {
    Value value = default_of(routine, type);
    value.present = "false";
    return value;
}

Value derived_value(Routine *routine, const Type *type, const char *text, const Value *operands, int count) {
    Value value = stable_value(routine, type, text);
    value.present = all_present(routine, operands, count);
    for (int i = 0; i < count; i++) value.is_stable &= operands[i].is_stable;
    return strlen(text) > LONGEST_INLINE ? spill(routine, value, "part") : value;
}

const char *both(Routine *routine, const char *a, const char *b) {
    if (!a || !b) return a ? a : b;
    if (strcmp(a, b) == 0) return a;
    // A conjunction stays one flat list.
    const char *inside = bare(routine->emitter, a);
    bool is_flat = strstr(inside, " && ") && !strstr(inside, " || ") && !strstr(inside, " ? ");
    return format(routine->emitter, "(%s && %s)", is_flat ? inside : a, b);
}

const char *all_present(Routine *routine, const Value *values, int count) {
    const char *all = NULL;
    for (int i = 0; i < count; i++) {
        all = both(routine, all, values[i].present);
        if (all && strlen(all) > LONGEST_INLINE)
            all = new_variable(routine, basic_type(TYPE_BOOL), "present", bare(routine->emitter, all)).text;
    }
    return all;
}

const char *truth_of(Routine *routine, Value value) { return both(routine, value.present, value.text); }

const char *negated(Routine *routine, const char *test) {
    return test[0] == '!' ? test + 1 : format(routine->emitter, "!%s", test);
}

const char *member_of(Routine *routine, Value record, const char *name) {
    name = c_member(routine->emitter, name);
    if (record.pointer) return format(routine->emitter, "%s->%s", record.pointer, name);
    return format(routine->emitter, "%s.%s", record.text, name);
}

bool is_large(const Type *type) { return type->size > LARGEST_ON_STACK; }

const char *declare_result(Emitter *emitter, const Type *type, const char *name) {
    return is_large(type) ? format(emitter, "const %s *%s", c_type(emitter, type), name)
                          : c_declare(emitter, type, name);
}

static Value new_temporary(Routine *routine, const Type *type, const char *name, const char *initializer) {
    Emitter *emitter = routine->emitter;
    line(routine, "%s *%s = tn_temporary(w, %d, sizeof *%s, %u);", c_type(emitter, type), name,
         emitter->temporary_count++, name, (unsigned)type->alignment);
    line(routine, "if (!%s) %s", name, abandon(routine));
    if (initializer) line(routine, "*%s = %s;", name, initializer);
    return stable_value(routine, type, format(emitter, "(*%s)", name));
}

Value new_variable(Routine *routine, const Type *type, const char *hint, const char *initializer) {
    const char *name = fresh_name(routine, hint);
    if (routine->has_temporaries && is_large(type)) return new_temporary(routine, type, name, initializer);
    if (!initializer) initializer = type->kind >= TYPE_RECORD ? "{0}" : c_constant(routine->emitter, type, NULL);
    declare(routine, name, "%s = %s;", c_declare(routine->emitter, type, name), initializer);
    return stable_value(routine, type, name);
}

void store(Routine *routine, const char *place, Value value) {
    Emitter *emitter = routine->emitter;
    if (value.type->kind == TYPE_ARRAY)
        line(routine, "tn_copy(%s, %s, sizeof(%s));", place, value.text, c_type(emitter, value.type));
    else
        line(routine, "%s = %s;", bare(emitter, place), bare(emitter, value.text));
}

void store_if_present(Routine *routine, const char *place, Value value) {
    open_if(routine, value.present);
    store(routine, place, value);
    close_if(routine, value.present);
}

Value spill(Routine *routine, Value value, const char *hint) {
    const char *initializer = value.type->kind == TYPE_ARRAY ? value.wrapper : bare(routine->emitter, value.text);
    if (value.present) initializer = NULL;
    Value copy = new_variable(routine, value.type, hint, initializer);
    if (!initializer) store_if_present(routine, copy.text, value);
    copy.present = value.present;
    return copy;
}

Value named(Routine *routine, Value value, const char *hint) {
    return value.pointer || !strchr(value.text, '(') ? value : spill(routine, value, hint);
}

const char *whole(Routine *routine, Value value) {
    if (value.type->kind != TYPE_ARRAY) return bare(routine->emitter, value.text);
    return value.wrapper ? value.wrapper : spill(routine, value, "array").wrapper;
}

void open_if(Routine *routine, const char *test) {
    if (test) line(routine, "if (%s) {", bare(routine->emitter, test));
}

void close_if(Routine *routine, const char *test) {
    if (test) line(routine, "}");
}

const char *abandon(Routine *routine) {
    if (!routine->result || routine->result->kind == TYPE_VOID) return "return;";
    return format(routine->emitter, "return %s%s;", is_large(routine->result) ? "&" : "",
                  c_constant(routine->emitter, routine->result, NULL));
}

void abandon_if_out_of_memory(Routine *routine) {
    if (!routine->in_criterion) line(routine, "if (tn_out_of_memory(w)) %s", abandon(routine));
}

Value required(Routine *routine, Value value, Span span) {
    Emitter *emitter = routine->emitter;
    if (!value.present) return value;
    const char *what = format(emitter, "the value of `%s` is missing", source_on_one_line(emitter->arena, span));
    open_if(routine, negated(routine, value.present));
    line(routine, "tn_fault(w, %s, %s);", c_where(emitter, span), c_string(emitter, what));
    line(routine, "%s", abandon(routine));
    line(routine, "}");
    value.present = NULL;
    return value;
}
