#include "sema/presence/report.h"

#include <string.h>

#include "sema/filter.h"

enum { MAX_QUOTED_BYTES = 60 };

static const char *quote(Context *context, const Expr *expr) {
    if (expr->kind == EXPR_LOCAL) return expr->local->declared.name;
    size_t length = expr->span.end - expr->span.begin;
    const char *text = expr->span.source->text + expr->span.begin;
    if (length > MAX_QUOTED_BYTES || memchr(text, '\n', length)) return "(...)";
    return intern_bytes(context, text, length);
}

const char *name_of_missing(Context *context, const Expr *expr) {
    Arena *arena = context->arena;
    switch (expr->kind) {
    case EXPR_COMPONENT:
        return intern(context, arena_format(arena, "%s.%s", quote(context, expr->operands.items[0]), expr->type->name));
    case EXPR_MATCH: return intern(context, arena_format(arena, "match %s(...)", expr->ruleset->declared.name));
    case EXPR_SCORE: return intern(context, arena_format(arena, "score(%s(...))", expr->ruleset->declared.name));
    default: return quote(context, expr);
    }
}

static void note_how_to_prove(Context *context, Diagnostic *diagnostic, const Expr *entity, const char *term,
                              const char *otherwise) {
    if (entity->kind == EXPR_LITERAL) {
        add_note(context, diagnostic, entity->span, "`none` has no components; use an entity that `has (%s)`", term);
        return;
    }
    if (entity->kind == EXPR_SPAWN) {
        add_note(context, diagnostic, entity->span, "a new entity has just the components that `spawn` lists");
        return;
    }
    if (entity->kind != EXPR_LOCAL) {
        add_note(context, diagnostic, entity->span,
                 "to prove it, name the entity with `let` and test that with `has (%s)`%s", term, otherwise);
        return;
    }
    const Local *local = entity->local;
    const char *name = local->declared.name;
    Span declared = local->declared.span;
    if (local->kind == LOCAL_VAR)
        add_note(context, diagnostic, declared,
                 "nothing can be proved of a `var`; copy `%s` to a `let` and test that with `has (%s)`%s", name, term,
                 otherwise);
    else if (local->kind == LOCAL_FACT)
        add_note(context, diagnostic, declared, "prove it with `when %s has (%s)` or `if %s has (%s) { ... }`%s", name,
                 term, name, term, otherwise);
    else if (local->kind == LOCAL_PARAMETER)
        add_note(context, diagnostic, declared,
                 "prove it with `%s` in the filter of `%s`, or with `if %s has (%s) { ... }`%s", term, name, name, term,
                 otherwise);
    else
        add_note(context, diagnostic, declared, "prove it with `if %s has (%s) { ... }`%s", name, term, otherwise);
}

static const char *when_missing(const Expr *expr) {
    if (expr->kind == EXPR_BUILTIN)
        return expr->builtin == BUILTIN_POP        ? "the list is empty"
               : expr->builtin == BUILTIN_INDEX_OF ? "no element is equal"
                                                   : "there is no such link";
    if (expr->kind == EXPR_HISTORY) return "the rule has never run";
    if (expr->kind == EXPR_RUN) return "the rule is no longer a candidate";
    if (expr->kind == EXPR_SEND) return "the event is cancelled or its target is not alive";
    return expr->kind == EXPR_FIRST ? "no entity passes the filter" : "no rule matches";
}

void report_maybe_missing(Context *context, const Expr *expr, bool is_written) {
    const char *name = name_of_missing(context, expr);
    const char *fallback = is_written ? "" : ", or give a fallback with `??`";
    Diagnostic *diagnostic = report(context, CODE_MAYBE_MISSING, expr->span, "`%s` may be missing", name);
    if (expr->kind == EXPR_COMPONENT)
        note_how_to_prove(context, diagnostic, expr->operands.items[0], expr->type->name, fallback);
    else if (expr->kind == EXPR_LOCAL)
        add_note(context, diagnostic, expr->local->declared.span,
                 "it is optional; prove it with a `when` criterion that tests it, or use `if let x = %s { ... }`%s",
                 name, fallback);
    else
        add_note(context, diagnostic, expr->span, "it is missing when %s; use `if let x = %s { ... }`%s",
                 when_missing(expr), name, fallback);
}

void report_unproved_argument(Context *context, const Expr *call, int index, const Term *term) {
    const Expr *argument = call->operands.items[index];
    const Local *parameter = call->function->parameters.items[call->slots[index]];
    const char *spelled = term_text(context->arena, term);
    // A parameter's default is written somewhere else.
    bool is_in_call = argument->span.source == call->span.source && argument->span.begin >= call->span.begin &&
                      argument->span.end <= call->span.end;
    Diagnostic *diagnostic =
        report(context, CODE_MAYBE_MISSING, is_in_call ? argument->span : call->span,
               "`%s` is not proved to pass `has (%s)`, which `%s` asks of its parameter `%s`", quote(context, argument),
               spelled, call->function->declared.name, parameter->declared.name);
    note_how_to_prove(context, diagnostic, argument, spelled, "");
}
