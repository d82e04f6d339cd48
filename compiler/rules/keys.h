// Numbers the values of every ordered type alike, so that one piece of code reasons about ranges of any of them.
#ifndef TENET_RULES_KEYS_H
#define TENET_RULES_KEYS_H

#include "sema/code.h"

// Keys rise with values, and neighbouring values have neighbouring keys. -0.0 has the key of 0.0, and NaN has none.
// A bool, an enum, an entity and a pointer count as unsigned integers of their size.
typedef uint64_t Key;

typedef struct {
    Key low, high; // both included
} KeyRange;
typedef LIST(KeyRange) KeyRangeList;

KeyRange keys_of_type(const Type *type);
bool is_nan(const Type *type, Scalar value);
Key key_of(const Type *type, Scalar value);
Scalar value_of_key(const Type *type, Key key);

Scalar widen(const Type *from, const Type *to, Scalar value);

// Turns keys of `wide` into the keys of `narrow` whose values are among them. False when there are none.
bool narrow_keys(const Type *narrow, const Type *wide, KeyRange *range);

#endif
