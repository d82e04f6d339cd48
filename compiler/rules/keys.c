#include "rules/keys.h"

#include <math.h>
#include <string.h>

// The key of zero, in a type that has negative values.
#define ZERO_KEY ((Key)1 << 63)

static bool is_signed_integer(const Type *type) { return type_is_integer(type) && type_is_signed(type); }

KeyRange keys_of_type(const Type *type) {
    if (type_is_float(type))
        return (KeyRange){key_of(type, (Scalar){.real = -HUGE_VAL}), key_of(type, (Scalar){.real = HUGE_VAL})};
    if (type->kind == TYPE_BOOL) return (KeyRange){0, 1};
    Key greatest = UINT64_MAX >> (64 - 8 * type->size);
    if (is_signed_integer(type)) return (KeyRange){ZERO_KEY - greatest / 2 - 1, ZERO_KEY + greatest / 2};
    return (KeyRange){0, greatest};
}

bool is_nan(const Type *type, Scalar value) { return type_is_float(type) && isnan(value.real); }

// The bits of a float that is not negative rise with its value.
static uint64_t bits_of_magnitude(const Type *type, double magnitude) {
    if (type->kind == TYPE_F32) {
        float single = (float)magnitude;
        uint32_t bits = 0;
        memcpy(&bits, &single, sizeof bits);
        return bits;
    }
    return ((Scalar){.real = magnitude}).bits;
}

static double magnitude_of_bits(const Type *type, uint64_t bits) {
    if (type->kind == TYPE_F32) {
        uint32_t low_bits = (uint32_t)bits;
        float single = 0;
        memcpy(&single, &low_bits, sizeof single);
        return single;
    }
    return ((Scalar){.bits = bits}).real;
}

Key key_of(const Type *type, Scalar value) {
    if (!type_is_float(type)) return is_signed_integer(type) ? value.bits + ZERO_KEY : value.bits;
    uint64_t bits = bits_of_magnitude(type, fabs(value.real));
    return value.real < 0 ? ZERO_KEY - bits : ZERO_KEY + bits;
}

Scalar value_of_key(const Type *type, Key key) {
    if (!type_is_float(type)) return (Scalar){.bits = is_signed_integer(type) ? key - ZERO_KEY : key};
    if (key < ZERO_KEY) return (Scalar){.real = -magnitude_of_bits(type, ZERO_KEY - key)};
    return (Scalar){.real = magnitude_of_bits(type, key - ZERO_KEY)};
}

Scalar widen(const Type *from, const Type *to, Scalar value) {
    if (type_is_float(from) || !type_is_float(to)) return value;
    return (Scalar){.real = (double)(int64_t)value.bits};
}

static Key widen_key(const Type *narrow, const Type *wide, Key key) {
    return key_of(wide, widen(narrow, wide, value_of_key(narrow, key)));
}

// The least key of `narrow` that widens to more than `bound`, or one past the greatest.
static Key first_key_above(const Type *narrow, const Type *wide, Key bound) {
    KeyRange all = keys_of_type(narrow);
    Key low = all.low;
    Key high = all.high + 1;
    while (low < high) {
        Key middle = low + (high - low) / 2;
        if (widen_key(narrow, wide, middle) > bound)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool narrow_keys(const Type *narrow, const Type *wide, KeyRange *range) {
    if (narrow == wide) return true;
    Key first = range->low ? first_key_above(narrow, wide, range->low - 1) : keys_of_type(narrow).low;
    Key end = first_key_above(narrow, wide, range->high);
    *range = (KeyRange){first, end - 1};
    return first < end;
}
