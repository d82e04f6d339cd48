#include "rules/mentions.h"

#include <string.h>

#include "rules/facts.h"
#include "sema/builtins.h"
#include "syntax/one_line.h"

enum {
    MOST_MENTIONS = 6,
    MOST_NAMED_CRITERIA = 32 // they can build on each other without limit
};

typedef struct {
    Arena *arena;
    bool wants_elements; // also the facts that a query cannot state
    MentionList mentions;
    int named_criteria;
} Finder;

// NULL unless the expression is a fact that is part of no other.
static const char *root_name(const Expr *expr) {
    if (expr->kind == EXPR_SINGLETON) return expr->type->name;
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_NOW) return "now";
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_DT) return "dt";
    // The hidden subject of a `has` is the one local that is neither a fact nor a holder.
    if (expr->kind == EXPR_LOCAL && (expr->local->kind == LOCAL_FACT || expr->local->filter))
        return expr->local->declared.name;
    return NULL;
}

static bool is_root(const Expr *expr) { return root_name(expr) || expr->kind == EXPR_HISTORY; }

static bool is_step(const Expr *expr) {
    return !expr->is_constant && (expr->kind == EXPR_COMPONENT || expr->kind == EXPR_FIELD || expr->kind == EXPR_INDEX);
}

static bool is_link(const Expr *expr) { return expr->kind == EXPR_LINK || asks_about_links(expr); }

// Whether facts decide its value, so that working it out again to show it calls nothing and draws nothing.
static bool follows_from_facts(const Expr *expr) {
    static const ExprKind plain[] = {EXPR_CONVERT, EXPR_RECORD,  EXPR_ARRAY,        EXPR_UNARY,      EXPR_ARITHMETIC,
                                     EXPR_COMPARE, EXPR_IN_LIST, EXPR_IN_CONSTANTS, EXPR_IN_ARRAY,   EXPR_IN_RANGE,
                                     EXPR_AND,     EXPR_OR,      EXPR_FALLBACK,     EXPR_CONDITIONAL};
    if (expr->is_constant || is_root(expr)) return true;
    bool is_plain = is_step(expr) || is_link(expr) || is_mathematics(expr) || searches_sequence(expr);
    for (int i = 0; i < COUNT_OF(plain); i++) is_plain |= expr->kind == plain[i];
    FOR_EACH(Expr *, operand, expr->operands) is_plain = is_plain && follows_from_facts(*operand);
    return is_plain;
}

static const char *path_text(Arena *arena, const Expr *expr) {
    if (measured_list(expr)) return arena_format(arena, "len(%s)", path_text(arena, measured_list(expr)));
    if (expr->kind == EXPR_HISTORY) return history_name(arena, expr->rule, expr->type->kind);
    if (is_link(expr)) {
        const char *ends[] = {path_text(arena, expr->operands.items[0]), path_text(arena, LAST(expr->operands))};
        return link_name(arena, expr, ends);
    }
    if (!is_step(expr)) return root_name(expr) ? root_name(expr) : source_on_one_line(arena, expr->span);
    const char *outer = path_text(arena, expr->operands.items[0]);
    if (expr->kind != EXPR_INDEX)
        return arena_format(arena, "%s.%s", outer,
                            expr->kind == EXPR_FIELD ? expr->field->declared.name : expr->type->name);
    const Expr *index = expr->operands.items[1];
    if (index->is_constant) return arena_format(arena, "%s%s", outer, index_name(arena, index));
    return arena_format(arena, "%s[%s]", outer, source_on_one_line(arena, index->span));
}

static bool is_stateable(const Expr *expr) {
    if (measured_list(expr)) return is_stateable(measured_list(expr));
    if (is_link(expr))
        return expr->type->kind != TYPE_ENTITY && is_stateable(expr->operands.items[0]) &&
               is_stateable(LAST(expr->operands));
    if (!is_step(expr)) return is_root(expr);
    return (expr->kind != EXPR_INDEX || expr->operands.items[1]->is_constant) && is_stateable(expr->operands.items[0]);
}

// Its name is NULL unless the expression is a fact, or an element or a link that facts choose.
static Mention as_mention(const Finder *finder, const Expr *expr) {
    Mention found = {.expr = expr};
    const Expr *root = measured_list(expr) ? measured_list(expr) : expr;
    for (; is_step(root); root = root->operands.items[0])
        if (root->kind == EXPR_INDEX &&
            (!root->operands.items[1]->is_constant || type_is_list(root->operands.items[0]->type)))
            PUSH(finder->arena, found.elements, root);
    bool is_chosen = found.elements.count || is_link(root);
    if (is_stateable(expr) || (is_chosen && finder->wants_elements && follows_from_facts(expr)))
        found.name = path_text(finder->arena, expr);
    return found;
}

static void mention(Finder *finder, Mention found) {
    if (!found.name) return;
    FOR_EACH(Mention, earlier, finder->mentions)
        if (strcmp(earlier->name, found.name) == 0) return;
    if (finder->mentions.count < MOST_MENTIONS) PUSH(finder->arena, finder->mentions, found);
}

static void find(Finder *finder, const Expr *expr);

// The facts that choose a path's elements and links.
static void find_in_indices(Finder *finder, const Expr *path) {
    if (measured_list(path)) path = measured_list(path);
    if (is_link(path)) {
        FOR_EACH(Expr *, end, path->operands)
            if ((*end)->kind != EXPR_LOCAL || (*end)->local->is_optional) find(finder, *end);
        return;
    }
    if (!is_step(path)) {
        if (!is_root(path)) find(finder, path);
        return;
    }
    find_in_indices(finder, path->operands.items[0]);
    if (path->kind == EXPR_INDEX) find(finder, path->operands.items[1]);
}

static void mention_presence(Finder *finder, const Expr *has) {
    Mention entity = as_mention(finder, has->operands.items[0]);
    if (!entity.name) return;
    // Such a filter also fails for `none`, which no missing component would show.
    if (only_excludes(has->search.filter)) mention(finder, entity);
    FOR_EACH(Term, term, has->search.filter->terms) {
        FOR_EACH(Record *, component, term->components) {
            Expr *access = NEW(finder->arena, Expr);
            *access = (Expr){
                .kind = EXPR_COMPONENT, .type = (*component)->type, .span = has->span, .operands = has->operands};
            mention(finder, as_mention(finder, access));
        }
    }
    find_in_indices(finder, entity.expr);
}

static void find(Finder *finder, const Expr *expr) {
    if (expr->is_constant || finder->mentions.count == MOST_MENTIONS) return;
    if (expr->kind == EXPR_FIELD && type_is_choice(expr->operands.items[0]->type) && expr->field->index == CHOICE_KEY)
        expr = expr->operands.items[0];
    Mention found = as_mention(finder, expr);
    if (found.name && (shows_value(expr->type) || type_is_choice(expr->type) || found.elements.count)) {
        mention(finder, found);
        find_in_indices(finder, expr);
    } else if (expr->kind == EXPR_HAS) {
        mention_presence(finder, expr);
    } else if (expr->kind == EXPR_CRITERION) {
        if (finder->named_criteria++ < MOST_NAMED_CRITERIA) find(finder, expr->criterion->condition);
    } else {
        FOR_EACH(Expr *, operand, expr->operands) find(finder, *operand);
    }
}

bool shows_value(const Type *type) {
    if (!type_is_list(type)) return !type_is_compound(type);
    return !type_is_compound(element_type(type)) || type_is_choice(element_type(type));
}

MentionList facts_mentioned(Arena *arena, const Expr *condition) {
    Finder finder = {.arena = arena, .wants_elements = true};
    find(&finder, condition);
    return finder.mentions;
}

MentionList stateable_facts(Arena *arena, const Expr *condition) {
    Finder finder = {.arena = arena};
    find(&finder, condition);
    return finder.mentions;
}

const char *index_fault_end(Arena *arena, const Expr *element) {
    if (type_is_list(element->operands.items[0]->type)) return " is out of range, as the length is ";
    return arena_format(arena, " is out of range, 0 to %d)", element->operands.items[0]->type->length - 1);
}

const char *criterion_text(Arena *arena, const Criterion *criterion) {
    return source_on_one_line(arena, criterion->condition->span);
}

const char *unmet_filter_text(Arena *arena, const Local *fact) {
    return arena_format(arena, "`%s` does not pass `%s`", fact->declared.name,
                        source_on_one_line(arena, fact->filter->span));
}
