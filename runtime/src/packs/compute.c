/* Scalars in slots, and the arithmetic that is too rare for instructions of its own. An integer is worked on in 64
 * bits, and then loses those that its type lacks. */
#include "machine.h"

static unsigned bits_of(tn_kind kind) { return 8U << (kind - TN_KIND_I8) % 4; }

uint64_t tn_wrap(tn_kind kind, uint64_t value) {
    uint64_t top = (uint64_t)1 << (bits_of(kind) - 1);
    value &= top * 2 - 1;
    return tn_is_signed(kind) ? (value ^ top) - top : value;
}

uint64_t tn_load_scalar(const tn_type *type, const void *place) {
    uint16_t small = 0;
    uint32_t medium = 0;
    uint64_t value = *(const uint8_t *)place;
    if (type->size == 2) value = *(uint16_t *)memcpy(&small, place, 2);
    if (type->size == 4) value = *(uint32_t *)memcpy(&medium, place, 4);
    if (type->size == 8) memcpy(&value, place, 8);
    return tn_is_signed(type->kind) ? tn_wrap(type->kind, value) : value;
}

void tn_store_scalar(const tn_type *type, void *place, uint64_t slot) {
    unsigned char bytes[8];
    tn_put_number(bytes, slot, type->size);
    tn_copy_numbers(place, 0, bytes, 0, type->size, 1);
}

static uint64_t compute_integer(tn_operation operation, tn_kind kind, uint64_t a, uint64_t b) {
    bool is_signed = tn_is_signed(kind);
    int64_t x = (int64_t)a;
    int64_t y = (int64_t)b;
    switch (operation) {
    case TN_ADD: return a + b;
    case TN_SUBTRACT: return a - b;
    case TN_MULTIPLY: return a * b;
    case TN_DIVIDE: return is_signed ? (uint64_t)tn_div_i64(x, y) : tn_div_u64(a, b);
    case TN_REMAINDER: return is_signed ? (uint64_t)tn_rem_i64(x, y) : tn_rem_u64(a, b);
    case TN_MIN: return (is_signed ? y < x : b < a) ? b : a;
    case TN_MAX: return (is_signed ? x < y : a < b) ? b : a;
    case TN_BIT_AND: return a & b;
    case TN_BIT_OR: return a | b;
    case TN_BIT_XOR: return a ^ b;
    case TN_SHIFT_LEFT: return a << (b & (bits_of(kind) - 1));
    case TN_SHIFT_RIGHT: b &= bits_of(kind) - 1; return is_signed ? (uint64_t)tn_shr_i64(x, b) : a >> b;
    case TN_NEGATE: return 0 - a;
    case TN_ABS: return is_signed && x < 0 ? 0 - a : a;
    case TN_SIGN: return is_signed ? (uint64_t)tn_sign_i64(x) : tn_sign_u64(a);
    default: return ~a;
    }
}

/* The four operators of floats have instructions. */
#define DEFINE_COMPUTE(N, T)                                                                                           \
    static T compute_##N(tn_operation operation, T a, T b) {                                                           \
        switch (operation) {                                                                                           \
        case TN_REMAINDER: return tn_rem_##N(a, b);                                                                    \
        case TN_MIN: return tn_min_##N(a, b);                                                                          \
        case TN_MAX: return tn_max_##N(a, b);                                                                          \
        case TN_ATAN2: return tn_atan2_##N(a, b);                                                                      \
        case TN_ABS: return tn_abs_##N(a);                                                                             \
        case TN_FLOOR: return tn_floor_##N(a);                                                                         \
        case TN_CEIL: return tn_ceil_##N(a);                                                                           \
        case TN_ROUND: return tn_round_##N(a);                                                                         \
        case TN_SQRT: return tn_sqrt_##N(a);                                                                           \
        case TN_SIN: return tn_sin_##N(a);                                                                             \
        case TN_COS: return tn_cos_##N(a);                                                                             \
        case TN_TAN: return tn_tan_##N(a);                                                                             \
        case TN_EXP: return tn_exp_##N(a);                                                                             \
        case TN_LOG: return tn_log_##N(a);                                                                             \
        case TN_POW: return tn_pow_##N(a, b);                                                                          \
        case TN_SIGN: return tn_sign_##N(a);                                                                           \
        default: return tn_neg_##N(a);                                                                                 \
        }                                                                                                              \
    }

DEFINE_COMPUTE(f32, float)
DEFINE_COMPUTE(f64, double)

uint64_t tn_compute(tn_operation operation, tn_kind kind, uint64_t a, uint64_t b) {
    if (kind == TN_KIND_F32) return tn_of_f32(compute_f32(operation, tn_as_f32(a), tn_as_f32(b)));
    if (kind == TN_KIND_F64) return tn_of_f64(compute_f64(operation, tn_as_f64(a), tn_as_f64(b)));
    return tn_wrap(kind, compute_integer(operation, kind, a, b));
}

static uint64_t saturate(tn_kind kind, double real) {
    uint64_t greatest = UINT64_MAX >> (64 - bits_of(kind));
    if (!tn_is_signed(kind)) return tn_min_u64(tn_saturate_u64(real), greatest);
    return (uint64_t)tn_clamp_i64(tn_saturate_i64(real), -(int64_t)(greatest / 2) - 1, (int64_t)(greatest / 2));
}

uint64_t tn_convert_scalar(tn_kind from, tn_kind to, uint64_t value, uint32_t count) {
    if (tn_is_float(from)) {
        double real = from == TN_KIND_F32 ? tn_as_f32(value) : tn_as_f64(value);
        return to == TN_KIND_F32 ? tn_of_f32((float)real) : to == TN_KIND_F64 ? tn_of_f64(real) : saturate(to, real);
    }
    if (to == TN_KIND_F32) return tn_of_f32(from == TN_KIND_U64 ? (float)value : (float)(int64_t)value);
    if (to == TN_KIND_F64) return tn_of_f64(from == TN_KIND_U64 ? (double)value : (double)(int64_t)value);
    return to == TN_KIND_ENUM ? tn_to_enum(value, count) : tn_wrap(to, value);
}
