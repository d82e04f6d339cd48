// Checks functions and tests, and the parameter lists that rulesets have too.
#include "sema/checker.h"

static Local *check_parameter(Checker *checker, const MemberNode *node, LocalKind kind) {
    Local *parameter = new_local(checker, kind, node->name, resolve_type(checker, node->type));
    unsigned suitable = kind == LOCAL_FACT ? TAKES_ALLOW | TAKES_WAS : TAKES_ALLOW;
    parameter->declared =
        read_attributes(checker, node->name, &node->preamble, suitable, parameter->declared.allowed).declared;
    parameter->is_optional = node->is_optional && kind == LOCAL_FACT;
    if (node->is_optional && kind != LOCAL_FACT)
        reject(checker, node->name.span, "only a ruleset's parameter can be optional; give this one a default instead");

    if (node->initial && parameter->is_optional)
        reject(checker, node->initial->span, "`%s` is missing when it is left out, so it cannot have a default too",
               node->name.text);
    else if (node->initial)
        parameter->initial = check_constant(checker, node->initial, parameter->type, "a parameter's default");

    if (!node->filter) return parameter;
    parameter->filter = check_filter(checker, &node->filter->terms, node->filter->span);
    if (parameter->type->kind != TYPE_ENTITY && parameter->type->kind != TYPE_ERROR)
        parameter->type = reject(checker, node->filter->span, "only an `entity` has components, but `%s` is `%s`",
                                 node->name.text, parameter->type->name)
                              ->type;
    return parameter;
}

LocalList check_parameters(Checker *checker, Symbol *symbol, LocalKind kind) {
    checker->owner = (Owner){.kind = OWNER_NONE, .declared = symbol->declared};
    LocalList parameters = {0};
    MemberList members = members_of(checker, symbol, "parameters");
    Scope scope = open_scope(checker);
    FOR_EACH(MemberNode *, member, members) {
        Local *parameter = check_parameter(checker, *member, kind);
        parameter->index = parameters.count;
        PUSH(checker->arena, parameters, parameter);
        if (map_get(&symbol->parameters, parameter->declared.name))
            symbol->lacks_members = true;
        else
            map_put(checker->arena, &symbol->parameters, parameter->declared.name, parameter);
        // So that a later default which names it is told why it cannot. Duplicates are found with the body.
        open_scope(checker);
        bind_name(checker, (Binding){.kind = BINDING_LOCAL, .name = (*member)->name, .local = parameter});
    }
    close_scope(checker, scope);
    return parameters;
}

const Type *check_result_type(Checker *checker, const Symbol *symbol) {
    const DeclNode *node = symbol->node;
    if (node->type) return resolve_type(checker, node->type);
    return basic_type(node->is_broken ? TYPE_ERROR : TYPE_VOID);
}

void check_function(Checker *checker, const Symbol *symbol) {
    Function *function = symbol->function;
    checker->owner = (Owner){.kind = OWNER_FUNCTION, .declared = symbol->declared, .result = function->result};
    Scope scope = open_scope(checker);
    FOR_EACH(Local *, parameter, function->parameters) {
        checker->owner.local_bytes += (*parameter)->type->size;
        bring_into_scope(checker, *parameter);
    }
    if (symbol->node->block) function->body = check_body(checker, symbol->node->block, symbol->node->is_broken);
    close_scope(checker, scope);
}

void check_test(Checker *checker, const Symbol *symbol) {
    checker->owner = (Owner){.kind = OWNER_TEST, .declared = symbol->declared, .result = basic_type(TYPE_VOID)};
    if (symbol->node->block) symbol->test->body = check_body(checker, symbol->node->block, symbol->node->is_broken);
}
