#include "sema/constant_lists.h"

#include <stdlib.h>
#include <string.h>

#include "sema/fold.h"
#include "sema/fold_scalar.h"

static bool is_ordered(const Type *type, Scalar value) { return scalar_compare(OP_EQUAL, type, value, value); }

static int by_value(const void *left, const void *right) {
    const Expr *a = *(const Expr *const *)left;
    const Expr *b = *(const Expr *const *)right;
    if (a->type->kind == TYPE_STRING) return strcmp(a->scalar.text, b->scalar.text);
    return scalar_compare(OP_GREATER, a->type, a->scalar, b->scalar) -
           scalar_compare(OP_LESS, a->type, a->scalar, b->scalar);
}

static ExprList sort_values(Arena *arena, ExprList values) {
    ExprList sorted = {NEW_ARRAY(arena, Expr *, values.count), 0, values.count};
    FOR_EACH(Expr *, value, values)
        if (is_ordered((*value)->type, (*value)->scalar)) sorted.items[sorted.count++] = *value;
    SORT(sorted, by_value);
    return sorted;
}

static const char *spelling_of(Arena *arena, ConstantLists *lists, ExprList values) {
    const Type *type = values.items[0]->type;
    uint64_t *words = NEW_ARRAY(arena, uint64_t, values.count + 1);
    words[values.count] = (uintptr_t)type;
    for (int i = 0; i < values.count; i++)
        words[i] = type->kind == TYPE_STRING ? (uintptr_t)values.items[i]->scalar.text : values.items[i]->scalar.bits;
    return interner_add(arena, &lists->spellings, (const char *)words, ((size_t)values.count + 1) * sizeof *words);
}

const ConstantList *new_constant_list(Arena *arena, ConstantLists *lists, ExprList values) {
    ConstantList *list = NEW(arena, ConstantList);
    list->values = values;
    FOR_EACH(Expr *, value, values)
        if (flaw_of(*value)) PUSH(arena, list->flawed, *value);

    const char *spelling = spelling_of(arena, lists, values);
    const ConstantList *first = map_get(&lists->identities, spelling);
    if (!first) map_put(arena, &lists->identities, spelling, list);
    list->identity = first ? first : list;
    list->sorted = first ? first->sorted : sort_values(arena, values);
    return list;
}

bool constant_list_has(const ConstantList *list, Scalar value) {
    const Expr *sought = &(Expr){.type = list->values.items[0]->type, .scalar = value};
    return is_ordered(sought->type, value) &&
           bsearch((const void *)&sought, (const void *)list->sorted.items, (size_t)list->sorted.count,
                   sizeof *list->sorted.items, by_value) != NULL;
}
