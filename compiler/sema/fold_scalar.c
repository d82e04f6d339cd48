#include "sema/fold_scalar.h"

#include <inttypes.h>
#include <math.h>
#include <tenet/numbers.h>

#include "sema/builtins.h"

bool operator_is_shift(Operator op) { return op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT; }

bool operator_is_bitwise(Operator op) {
    return operator_is_shift(op) || op == OP_BIT_AND || op == OP_BIT_OR || op == OP_BIT_XOR || op == OP_COMPLEMENT;
}

// ---- Calling the runtime ----

// X(kind, suffix in <tenet/numbers.h>, C type, member of Scalar, the member's type, ...)
#define INTEGER_TYPES(X, ...)                                                                                          \
    X(TYPE_I8, i8, int8_t, bits, uint64_t, __VA_ARGS__)                                                                \
    X(TYPE_I16, i16, int16_t, bits, uint64_t, __VA_ARGS__)                                                             \
    X(TYPE_I32, i32, int32_t, bits, uint64_t, __VA_ARGS__)                                                             \
    X(TYPE_I64, i64, int64_t, bits, uint64_t, __VA_ARGS__)                                                             \
    X(TYPE_U8, u8, uint8_t, bits, uint64_t, __VA_ARGS__)                                                               \
    X(TYPE_U16, u16, uint16_t, bits, uint64_t, __VA_ARGS__)                                                            \
    X(TYPE_U32, u32, uint32_t, bits, uint64_t, __VA_ARGS__)                                                            \
    X(TYPE_U64, u64, uint64_t, bits, uint64_t, __VA_ARGS__)
#define FLOAT_TYPES(X, ...)                                                                                            \
    X(TYPE_F32, f32, float, real, double, __VA_ARGS__) X(TYPE_F64, f64, double, real, double, __VA_ARGS__)
#define NUMBER_TYPES(X, ...) INTEGER_TYPES(X, __VA_ARGS__) FLOAT_TYPES(X, __VA_ARGS__)
#define SELECTION_TYPES NUMBER_TYPES

#define CALL_1(function, T, member) function((T)x[0].member)
#define CALL_2(function, T, member) function((T)x[0].member, (T)x[1].member)
#define CALL_3(function, T, member) function((T)x[0].member, (T)x[1].member, (T)x[2].member)
#define CALL_SHIFT(function, T, member) function((T)x[0].member, x[1].bits)
#define CALL_CHAIN CALL_2
#define CALL_IF_KIND(id, suffix, T, member, Wide, prefix, call)                                                        \
    if (type->kind == (id)) return (Scalar){.member = (Wide)call(prefix##suffix, T, member)};

// Defines `apply_NAME(type, x)`, which gives `tn_NAME_i8(x[0], ...)` for an i8, and so on through the domain.
#define OPERATION(name, domain, count)                                                                                 \
    static Scalar apply_##name(const Type *type, const Scalar *x) {                                                    \
        domain##_TYPES(CALL_IF_KIND, tn_##name##_, CALL_##count) return x[0];                                          \
    }

OPERATION(neg, NUMBER, 1)
OPERATION(add, NUMBER, 2)
OPERATION(sub, NUMBER, 2)
OPERATION(mul, NUMBER, 2)
OPERATION(div, NUMBER, 2)
OPERATION(rem, NUMBER, 2)
OPERATION(not, INTEGER, 1)
OPERATION(and, INTEGER, 2)
OPERATION(xor, INTEGER, 2)
OPERATION(or, INTEGER, 2)
OPERATION(shl, INTEGER, SHIFT)
OPERATION(shr, INTEGER, SHIFT)
#define MATHEMATICS(id, name, domain, count, ...) OPERATION(name, domain, count)
#include "sema/builtins.def"

Scalar scalar_builtin(Builtin builtin, const Type *type, const Scalar *operands, int count) {
    static Scalar (*const functions[])(const Type *, const Scalar *) = {
#define MATHEMATICS(id, name, ...) [BUILTIN_##id] = apply_##name,
#include "sema/builtins.def"
    };
    Scalar value = functions[builtin](type, operands);
    for (int i = 2; builtin_info(builtin)->is_chained && i < count; i++)
        value = functions[builtin](type, (Scalar[]){value, operands[i]});
    return value;
}

// A prefix operator applies to `left`.
Scalar scalar_arithmetic(Operator op, const Type *type, Scalar left, Scalar right) {
    const Scalar x[] = {left, right};
    switch (op) {
    case OP_NOT: return (Scalar){.bits = !left.bits};
    case OP_NEGATE: return apply_neg(type, x);
    case OP_COMPLEMENT: return apply_not(type, x);
    case OP_ADD: return apply_add(type, x);
    case OP_SUBTRACT: return apply_sub(type, x);
    case OP_MULTIPLY: return apply_mul(type, x);
    case OP_DIVIDE: return apply_div(type, x);
    case OP_REMAINDER: return apply_rem(type, x);
    case OP_SHIFT_LEFT: return apply_shl(type, x);
    case OP_SHIFT_RIGHT: return apply_shr(type, x);
    case OP_BIT_AND: return apply_and(type, x);
    case OP_BIT_XOR: return apply_xor(type, x);
    case OP_BIT_OR: return apply_or(type, x);
    case OP_EQUAL:
    case OP_NOT_EQUAL:
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_GREATER:
    case OP_GREATER_EQUAL:
    case OP_AND:
    case OP_OR:
    case OP_FALLBACK:
    case OP_NONE: break; // not arithmetic
    }
    return left;
}

Scalar scalar_unary(Operator op, const Type *type, Scalar value) { return scalar_arithmetic(op, type, value, value); }

// An integer goes straight to a float's type, since by way of a double it could be rounded twice.
#define TO_FLOAT(suffix, T)                                                                                            \
    (type_is_float(from) ? (T)value.real : type_is_signed(from) ? (T)(int64_t)value.bits : (T)value.bits)
#define TO_INTEGER(suffix, T) (type_is_float(from) ? tn_saturate_##suffix(value.real) : (T)value.bits)
#define CONVERSION(id, suffix, T, member, Wide, convert)                                                               \
    case id: return (Scalar){.member = (Wide)convert(suffix, T)};

Scalar scalar_convert(Scalar value, const Type *from, const Type *to) {
    if (from == to) return value;
    switch (to->kind) {
        INTEGER_TYPES(CONVERSION, TO_INTEGER)
        FLOAT_TYPES(CONVERSION, TO_FLOAT)
    case TYPE_ENUM: return (Scalar){.bits = tn_to_enum(value.bits, (uint32_t)to->enumeration->values.count)};
    case TYPE_ERROR:
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_STRING:
    case TYPE_ENTITY:
    case TYPE_POINTER:
    case TYPE_RECORD:
    case TYPE_ARRAY: break; // nothing converts to these
    }
    return value;
}

// ---- What a result loses ----

static bool is_negative(const Type *type, Scalar value) { return type_is_signed(type) && value.bits > INT64_MAX; }

static uint64_t magnitude(const Type *type, Scalar value) {
    return is_negative(type, value) ? 0 - value.bits : value.bits;
}

bool scalar_is_zero(Scalar value, const Type *type) { return type_is_float(type) ? value.real == 0 : value.bits == 0; }

bool scalar_fits(Scalar value, const Type *from, const Type *to) {
    if (to->kind == TYPE_ENUM) return value.bits < (uint64_t)to->enumeration->values.count;
    if (type_is_integer(to))
        return type_is_integer(from) && integer_fits(to, is_negative(from, value), magnitude(from, value));
    if (!type_is_float(from) || !isfinite(value.real) || value.real == 0) return true;
    double rounded = scalar_convert(value, from, to).real;
    return isfinite(rounded) && rounded != 0;
}

static bool float_overflows(Operator op, const Type *type, Scalar left, Scalar right) {
    if (op == OP_NEGATE || !isfinite(left.real) || !isfinite(right.real) || right.real == 0) return false;
    Scalar exact = scalar_arithmetic(op, basic_type(TYPE_F64), left, right);
    return !isfinite(exact.real) || !scalar_fits(exact, basic_type(TYPE_F64), type);
}

static bool sum_fits(const Type *type, bool a_is_negative, uint64_t a, bool b_is_negative, uint64_t b) {
    if (a_is_negative == b_is_negative) return a <= UINT64_MAX - b && integer_fits(type, a_is_negative, a + b);
    return a < b ? integer_fits(type, b_is_negative, b - a) : integer_fits(type, a_is_negative, a - b);
}

static bool integer_overflows(Operator op, const Type *type, Scalar left, Scalar right) {
    uint64_t a = magnitude(type, left), b = magnitude(type, right), width = (uint64_t)type->size * 8;
    bool a_is_negative = is_negative(type, left), b_is_negative = is_negative(type, right);
    switch (op) {
    case OP_NEGATE: return !integer_fits(type, !b_is_negative, b);
    case OP_ADD: return !sum_fits(type, a_is_negative, a, b_is_negative, b);
    case OP_SUBTRACT: return !sum_fits(type, a_is_negative, a, !b_is_negative, b);
    case OP_MULTIPLY: return (b && a > UINT64_MAX / b) || !integer_fits(type, a_is_negative != b_is_negative, a * b);
    case OP_DIVIDE: return b && !integer_fits(type, a_is_negative != b_is_negative, a / b);
    case OP_SHIFT_LEFT:
        return right.bits >= width || a > UINT64_MAX >> right.bits ||
               !integer_fits(type, a_is_negative, a << right.bits);
    case OP_SHIFT_RIGHT: return right.bits >= width;
    default: return false;
    }
}

unsigned scalar_traits(Operator op, const Type *type, Scalar left, Scalar right) {
    if (type_is_float(type)) return float_overflows(op, type, left, right) ? TRAIT_OVERFLOWS : 0;
    unsigned traits = integer_overflows(op, type, left, right) ? TRAIT_OVERFLOWS : 0;
    if (op == OP_DIVIDE && (!right.bits || scalar_arithmetic(OP_REMAINDER, type, left, right).bits))
        traits |= TRAIT_TRUNCATES;
    if (operator_is_bitwise(op)) traits |= TRAIT_BITS;
    if (op == OP_COMPLEMENT) traits |= TRAIT_COMPLEMENT;
    return traits;
}

// ---- Comparing and printing ----

static bool is_equal(const Type *type, Scalar left, Scalar right) {
    if (type_is_float(type)) return left.real == right.real;
    return type->kind == TYPE_STRING ? left.text == right.text : left.bits == right.bits;
}

static bool is_less(const Type *type, Scalar low, Scalar high) {
    if (type_is_float(type)) return low.real < high.real;
    return type_is_signed(type) ? (int64_t)low.bits < (int64_t)high.bits : low.bits < high.bits;
}

bool scalar_compare(Operator op, const Type *type, Scalar left, Scalar right) {
    if (is_equal(type, left, right)) return op == OP_EQUAL || op == OP_LESS_EQUAL || op == OP_GREATER_EQUAL;
    if (op == OP_LESS || op == OP_LESS_EQUAL) return is_less(type, left, right);
    if (op == OP_GREATER || op == OP_GREATER_EQUAL) return is_less(type, right, left);
    return op == OP_NOT_EQUAL;
}

const char *number_text(Arena *arena, Scalar value, const Type *type) {
    if (type_is_float(type)) return arena_format(arena, "%.*g", type->kind == TYPE_F32 ? 7 : 16, value.real);
    return arena_format(arena, "%s%" PRIu64, is_negative(type, value) ? "-" : "", magnitude(type, value));
}
