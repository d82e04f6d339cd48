// The constants that an `in` looks among. A list may be long and have many uses, so what a use needs is found once.
#ifndef TENET_SEMA_CONSTANT_LISTS_H
#define TENET_SEMA_CONSTANT_LISTS_H

#include "base/interner.h"
#include "base/map.h"
#include "sema/code.h"

// Literals of one type. All the searches of one constant array in one type share one.
struct ConstantList {
    ExprList values;              // one or more, as written
    ExprList flawed;              // those that have a flaw
    ExprList sorted;              // but for NaN
    const ConstantList *identity; // the same for all lists that have these values in this order
};

// Zero is empty.
typedef struct {
    Interner spellings;
    Map identities; // by spelling
} ConstantLists;

const ConstantList *new_constant_list(Arena *arena, ConstantLists *lists, ExprList values);

// A string need not be interned.
bool constant_list_has(const ConstantList *list, Scalar value);

#endif
