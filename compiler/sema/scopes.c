// The names inside bodies and rulesets. One map holds the innermost meaning of each, so a look-up takes one step.
#include "base/limits.h"
#include "sema/checker.h"
#include "sema/observer/observer.h"

Scope open_scope(Checker *checker) { return (Scope){checker->bindings.count, checker->scope_depth++}; }

void close_scope(Checker *checker, Scope scope) {
    for (; checker->bindings.count > scope.binding_count; checker->bindings.count--) {
        const Binding *binding = LAST(checker->bindings);
        map_put(checker->arena, &checker->bindings_by_name, binding->name.text, binding->hidden);
    }
    checker->scope_depth = scope.depth;
}

void bind_name(Checker *checker, Binding binding) {
    if (!binding.name.text) return;
    binding.depth = checker->scope_depth;
    binding.hidden = map_get(&checker->bindings_by_name, binding.name.text);
    if (binding.hidden && binding.hidden->depth == binding.depth)
        report_duplicate(checker, binding.name, binding.hidden->name.span);
    observe_name(checker, binding.name, (Referent){.binding = &binding});
    Binding *kept = NEW(checker->arena, Binding);
    *kept = binding;
    PUSH(checker->arena, checker->bindings, kept);
    map_put(checker->arena, &checker->bindings_by_name, binding.name.text, kept);
}

const Binding *find_binding(const Checker *checker, const char *name) {
    return map_get(&checker->bindings_by_name, name);
}

void suggest_bindings(Checker *checker, Nearest *nearest) {
    if (!may_suggest(checker, checker->bindings.count)) return;
    for (int i = checker->bindings.count - 1; i >= 0; i--)
        nearest_consider(nearest, checker->bindings.items[i]->name.text);
}

Local *new_local(Checker *checker, LocalKind kind, Name name, const Type *type) {
    Owner *owner = &checker->owner;
    bool was_within_limit = owner->local_bytes <= MAX_LOCAL_BYTES;
    owner->local_bytes += type->size;
    if (was_within_limit && owner->local_bytes > MAX_LOCAL_BYTES) {
        report(checker->context, CODE_LIMIT, name.span,
               "`%s` brings the variables and parameters of `%s` to %llu bytes, and the limit is %d KiB", name.text,
               owner->declared->name, (unsigned long long)owner->local_bytes, MAX_LOCAL_BYTES / 1024);
        advise(checker, "large data can live in a singleton or a component");
    }
    Local *local = NEW(checker->arena, Local);
    *local = (Local){.declared = {.name = name.text, .span = name.span, .allowed = owner->declared->allowed},
                     .kind = kind,
                     .type = type};
    return local;
}

void bring_into_scope(Checker *checker, Local *local) {
    bind_name(checker,
              (Binding){.kind = BINDING_LOCAL, .name = {local->declared.name, local->declared.span}, .local = local});
    if (local->filter) bind_filter(checker, local->filter, local);
}
