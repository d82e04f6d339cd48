#include "rules/mentions.h"

#include <inttypes.h>
#include <string.h>

#include "rules/facts.h"
#include "syntax/one_line.h"

enum {
    MOST_MENTIONS = 6,
    MOST_NAMED_CRITERIA = 32 // they can build on each other without limit
};

typedef struct {
    Arena *arena;
    MentionList mentions;
    int named_criteria;
} Finder;

// NULL unless the expression is a fact.
static const char *path_of(Arena *arena, const Expr *expr) {
    if (expr->kind == EXPR_SINGLETON) return expr->type->name;
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_NOW) return "now";
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_DT) return "dt";
    // The hidden subject of a `has` is the one local that is neither a fact nor a holder.
    if (expr->kind == EXPR_LOCAL)
        return expr->local->kind == LOCAL_FACT || expr->local->filter ? expr->local->declared.name : NULL;
    if (expr->kind != EXPR_COMPONENT && expr->kind != EXPR_FIELD && expr->kind != EXPR_INDEX) return NULL;
    const char *outer = path_of(arena, expr->operands.items[0]);
    if (!outer) return NULL;
    if (expr->kind != EXPR_INDEX)
        return arena_format(arena, "%s.%s", outer,
                            expr->kind == EXPR_FIELD ? expr->field->declared.name : expr->type->name);
    const Expr *index = expr->operands.items[1];
    return index->is_constant ? arena_format(arena, "%s[%" PRIu64 "]", outer, index->scalar.bits) : NULL;
}

static void mention(Finder *finder, const char *name, const Expr *expr) {
    FOR_EACH(Mention, earlier, finder->mentions)
        if (strcmp(earlier->name, name) == 0) return;
    if (finder->mentions.count < MOST_MENTIONS) PUSH(finder->arena, finder->mentions, (Mention){name, expr});
}

static void mention_presence(Finder *finder, const Expr *has) {
    const char *entity = path_of(finder->arena, has->operands.items[0]);
    if (!entity) return;
    // Such a filter also fails for `none`, which no missing component would show.
    if (only_excludes(has->search.filter)) mention(finder, entity, has->operands.items[0]);
    FOR_EACH(Term, term, has->search.filter->terms) {
        FOR_EACH(Record *, component, term->components) {
            Expr *access = NEW(finder->arena, Expr);
            *access = (Expr){
                .kind = EXPR_COMPONENT, .type = (*component)->type, .span = has->span, .operands = has->operands};
            mention(finder, path_of(finder->arena, access), access);
        }
    }
}

static void find(Finder *finder, const Expr *expr) {
    if (expr->is_constant || finder->mentions.count == MOST_MENTIONS) return;
    const char *path = expr->type->kind < TYPE_RECORD ? path_of(finder->arena, expr) : NULL;
    if (path) {
        mention(finder, path, expr);
    } else if (expr->kind == EXPR_HAS) {
        mention_presence(finder, expr);
    } else if (expr->kind == EXPR_CRITERION) {
        if (finder->named_criteria++ < MOST_NAMED_CRITERIA) find(finder, expr->criterion->condition);
    } else {
        FOR_EACH(Expr *, operand, expr->operands) find(finder, *operand);
    }
}

MentionList facts_mentioned(Arena *arena, const Expr *condition) {
    Finder finder = {.arena = arena};
    find(&finder, condition);
    return finder.mentions;
}

const char *criterion_text(Arena *arena, const Criterion *criterion) {
    return source_on_one_line(arena, criterion->condition->span);
}

const char *unmet_filter_text(Arena *arena, const Local *fact) {
    return arena_format(arena, "`%s` does not pass `%s`", fact->declared.name,
                        source_on_one_line(arena, fact->filter->span));
}
