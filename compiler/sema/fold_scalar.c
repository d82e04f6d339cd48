#include "sema/fold_scalar.h"

#include <inttypes.h>
#include <math.h>

#define SIGN_BIT ((uint64_t)1 << 63)

bool operator_is_shift(Operator op) { return op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT; }

bool operator_is_bitwise(Operator op) {
    return operator_is_shift(op) || op == OP_BIT_AND || op == OP_BIT_OR || op == OP_BIT_XOR || op == OP_COMPLEMENT;
}

static unsigned width_of(const Type *type) { return type->size * 8; }

static uint64_t all_ones(const Type *type) { return UINT64_MAX >> (64 - width_of(type)); }

static bool has_sign(const Type *type) { return type_is_integer(type) && type_is_signed(type); }

static bool is_negative(const Type *type, Scalar value) { return has_sign(type) && (value.bits & SIGN_BIT); }

static uint64_t magnitude(const Type *type, Scalar value) {
    return is_negative(type, value) ? 0 - value.bits : value.bits;
}

// Keeps the low bits, and extends their sign.
static Scalar wrap(const Type *type, uint64_t bits) {
    bits &= all_ones(type);
    if (has_sign(type) && bits >> (width_of(type) - 1)) bits |= ~all_ones(type);
    return (Scalar){.bits = bits};
}

// A double has more than twice a float's digits, so computing `+ - * /` or a root in it and then rounding gives just
// what computing in a float does.
static Scalar round_to(const Type *type, double real) {
    return (Scalar){.real = type->kind == TYPE_F32 ? (double)(float)real : real};
}

static Scalar saturate(const Type *type, double real) {
    if (isnan(real)) return (Scalar){.bits = 0};
    uint64_t highest = has_sign(type) ? all_ones(type) >> 1 : all_ones(type);
    double beyond = ldexp(1, (int)width_of(type) - has_sign(type));
    if (real >= beyond) return (Scalar){.bits = highest};
    if (real >= 0) return (Scalar){.bits = (uint64_t)real};
    if (!has_sign(type)) return (Scalar){.bits = 0};
    return (Scalar){.bits = real <= -beyond ? ~highest : 0 - (uint64_t)-real};
}

// Not by way of a double, which would round a large integer twice.
static Scalar integer_to_float(Scalar value, const Type *from, const Type *to) {
    uint64_t size = magnitude(from, value);
    double real = to->kind == TYPE_F32 ? (double)(float)size : (double)size;
    return (Scalar){.real = is_negative(from, value) ? -real : real};
}

Scalar scalar_convert(Scalar value, const Type *from, const Type *to) {
    if (from == to) return value;
    if (to->kind == TYPE_ENUM)
        return (Scalar){.bits = value.bits < (uint64_t)to->enumeration->values.count ? value.bits : 0};
    if (type_is_float(from)) return type_is_float(to) ? round_to(to, value.real) : saturate(to, value.real);
    return type_is_float(to) ? integer_to_float(value, from, to) : wrap(to, value.bits);
}

Scalar scalar_unary(Operator op, const Type *type, Scalar value) {
    if (op == OP_NOT) return (Scalar){.bits = !value.bits};
    if (op == OP_COMPLEMENT) return wrap(type, ~value.bits);
    return type_is_float(type) ? (Scalar){.real = -value.real} : wrap(type, 0 - value.bits);
}

static double float_arithmetic(Operator op, double left, double right) {
    switch (op) {
    case OP_ADD: return left + right;
    case OP_SUBTRACT: return left - right;
    case OP_MULTIPLY: return left * right;
    case OP_DIVIDE: return left / right;
    default: return fmod(left, right);
    }
}

// Dividing magnitudes lets the lowest value over -1 wrap like any other overflow.
static uint64_t divide(Operator op, const Type *type, Scalar left, Scalar right) {
    uint64_t dividend = magnitude(type, left), divisor = magnitude(type, right);
    if (divisor == 0) return 0;
    if (op == OP_REMAINDER) return is_negative(type, left) ? 0 - dividend % divisor : dividend % divisor;
    return is_negative(type, left) != is_negative(type, right) ? 0 - dividend / divisor : dividend / divisor;
}

static uint64_t integer_arithmetic(Operator op, const Type *type, Scalar left, Scalar right) {
    uint64_t shift = right.bits & (width_of(type) - 1);
    switch (op) {
    case OP_ADD: return left.bits + right.bits;
    case OP_SUBTRACT: return left.bits - right.bits;
    case OP_MULTIPLY: return left.bits * right.bits;
    case OP_SHIFT_LEFT: return left.bits << shift;
    case OP_SHIFT_RIGHT: return is_negative(type, left) ? ~(~left.bits >> shift) : left.bits >> shift;
    case OP_BIT_AND: return left.bits & right.bits;
    case OP_BIT_XOR: return left.bits ^ right.bits;
    case OP_BIT_OR: return left.bits | right.bits;
    default: return divide(op, type, left, right);
    }
}

Scalar scalar_arithmetic(Operator op, const Type *type, Scalar left, Scalar right) {
    if (type_is_float(type)) return round_to(type, float_arithmetic(op, left.real, right.real));
    return wrap(type, integer_arithmetic(op, type, left, right));
}

bool scalar_is_zero(Scalar value, const Type *type) { return type_is_float(type) ? value.real == 0 : value.bits == 0; }

bool scalar_fits(Scalar value, const Type *from, const Type *to) {
    if (to->kind == TYPE_ENUM) return value.bits < (uint64_t)to->enumeration->values.count;
    if (type_is_integer(to))
        return type_is_integer(from) && integer_fits(to, is_negative(from, value), magnitude(from, value));
    if (!type_is_float(from) || !isfinite(value.real) || value.real == 0) return true;
    double rounded = round_to(to, value.real).real;
    return isfinite(rounded) && rounded != 0;
}

static bool float_overflows(Operator op, const Type *type, Scalar left, Scalar right) {
    if (op == OP_NEGATE || !isfinite(left.real) || !isfinite(right.real) || right.real == 0) return false;
    Scalar exact = {.real = float_arithmetic(op, left.real, right.real)};
    return !isfinite(exact.real) || !scalar_fits(exact, basic_type(TYPE_F64), type);
}

static bool sum_fits(const Type *type, bool a_is_negative, uint64_t a, bool b_is_negative, uint64_t b) {
    if (a_is_negative == b_is_negative) return a <= UINT64_MAX - b && integer_fits(type, a_is_negative, a + b);
    return a < b ? integer_fits(type, b_is_negative, b - a) : integer_fits(type, a_is_negative, a - b);
}

static bool integer_overflows(Operator op, const Type *type, Scalar left, Scalar right) {
    uint64_t a = magnitude(type, left), b = magnitude(type, right);
    bool a_is_negative = is_negative(type, left), b_is_negative = is_negative(type, right);
    switch (op) {
    case OP_NEGATE: return !integer_fits(type, !b_is_negative, b);
    case OP_ADD: return !sum_fits(type, a_is_negative, a, b_is_negative, b);
    case OP_SUBTRACT: return !sum_fits(type, a_is_negative, a, !b_is_negative, b);
    case OP_MULTIPLY: return (b && a > UINT64_MAX / b) || !integer_fits(type, a_is_negative != b_is_negative, a * b);
    case OP_DIVIDE: return b && !integer_fits(type, a_is_negative != b_is_negative, a / b);
    case OP_SHIFT_LEFT:
        return right.bits >= width_of(type) || a > UINT64_MAX >> right.bits ||
               !integer_fits(type, a_is_negative, a << right.bits);
    case OP_SHIFT_RIGHT: return right.bits >= width_of(type);
    default: return false;
    }
}

unsigned scalar_traits(Operator op, const Type *type, Scalar left, Scalar right) {
    if (type_is_float(type)) return float_overflows(op, type, left, right) ? TRAIT_OVERFLOWS : 0;
    unsigned traits = integer_overflows(op, type, left, right) ? TRAIT_OVERFLOWS : 0;
    if (op == OP_DIVIDE && (!right.bits || divide(OP_REMAINDER, type, left, right))) traits |= TRAIT_TRUNCATES;
    if (operator_is_bitwise(op)) traits |= TRAIT_BITS;
    if (op == OP_COMPLEMENT) traits |= TRAIT_COMPLEMENT;
    return traits;
}

static bool is_equal(const Type *type, Scalar left, Scalar right) {
    if (type_is_float(type)) return left.real == right.real;
    return type->kind == TYPE_STRING ? left.text == right.text : left.bits == right.bits;
}

static bool is_less(const Type *type, Scalar low, Scalar high) {
    if (type_is_float(type)) return low.real < high.real;
    uint64_t bias = has_sign(type) ? SIGN_BIT : 0;
    return (low.bits ^ bias) < (high.bits ^ bias);
}

bool scalar_compare(Operator op, const Type *type, Scalar left, Scalar right) {
    switch (op) {
    case OP_EQUAL: return is_equal(type, left, right);
    case OP_NOT_EQUAL: return !is_equal(type, left, right);
    case OP_LESS: return is_less(type, left, right);
    case OP_LESS_EQUAL: return is_less(type, left, right) || is_equal(type, left, right);
    case OP_GREATER: return is_less(type, right, left);
    default: return is_less(type, right, left) || is_equal(type, left, right);
    }
}

static Scalar minimum(const Type *type, Scalar a, Scalar b) { return is_less(type, b, a) ? b : a; }

static Scalar maximum(const Type *type, Scalar a, Scalar b) { return is_less(type, a, b) ? b : a; }

// The C library's float and double functions may differ in the last place, so each type gets its own.
static double trigonometry(Builtin builtin, const Type *type, double first, double second) {
    bool is_f32 = type->kind == TYPE_F32;
    switch (builtin) {
    case BUILTIN_SIN: return is_f32 ? (double)sinf((float)first) : sin(first);
    case BUILTIN_COS: return is_f32 ? (double)cosf((float)first) : cos(first);
    default: return is_f32 ? (double)atan2f((float)first, (float)second) : atan2(first, second);
    }
}

Scalar scalar_builtin(Builtin builtin, const Type *type, ExprList arguments) {
    Scalar value = arguments.items[0]->scalar;
    switch (builtin) {
    case BUILTIN_MIN:
        FOR_EACH(Expr *, argument, arguments) value = minimum(type, value, (*argument)->scalar);
        return value;
    case BUILTIN_MAX:
        FOR_EACH(Expr *, argument, arguments) value = maximum(type, value, (*argument)->scalar);
        return value;
    case BUILTIN_CLAMP:
        return minimum(type, maximum(type, value, arguments.items[1]->scalar), arguments.items[2]->scalar);
    case BUILTIN_ABS:
        return type_is_float(type) ? (Scalar){.real = fabs(value.real)} : wrap(type, magnitude(type, value));
    case BUILTIN_FLOOR: return round_to(type, floor(value.real));
    case BUILTIN_CEIL: return round_to(type, ceil(value.real));
    case BUILTIN_ROUND: return round_to(type, round(value.real));
    case BUILTIN_SQRT: return round_to(type, sqrt(value.real));
    default: return round_to(type, trigonometry(builtin, type, value.real, LAST(arguments)->scalar.real));
    }
}

const char *number_text(Arena *arena, Scalar value, const Type *type) {
    if (type_is_float(type)) return arena_format(arena, "%.*g", type->kind == TYPE_F32 ? 7 : 16, value.real);
    return arena_format(arena, "%s%" PRIu64, is_negative(type, value) ? "-" : "", magnitude(type, value));
}
