/* The language's arithmetic, where C's own would be undefined or would differ. The compiler folds constants
   with it too. Not for hosts. */
#ifndef TENET_NUMBERS_H
#define TENET_NUMBERS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define TN_ORDERING(N, T)                                                                                              \
    static inline T tn_min_##N(T a, T b) { return b < a ? b : a; }                                                     \
    static inline T tn_max_##N(T a, T b) { return a < b ? b : a; }                                                     \
    static inline T tn_clamp_##N(T x, T low, T high) { return tn_min_##N(tn_max_##N(x, low), high); }

/* U is unsigned and at least as wide as `int`, so nothing is promoted to a type that can overflow. */
#define TN_INTEGER(N, T, U, LOW, HIGH)                                                                                 \
    TN_ORDERING(N, T)                                                                                                  \
    static inline T tn_add_##N(T a, T b) { return (T)((U)a + (U)b); }                                                  \
    static inline T tn_sub_##N(T a, T b) { return (T)((U)a - (U)b); }                                                  \
    static inline T tn_mul_##N(T a, T b) { return (T)((U)a * (U)b); }                                                  \
    static inline T tn_neg_##N(T a) { return (T)((U)0 - (U)a); }                                                       \
    static inline T tn_not_##N(T a) { return (T) ~(U)a; }                                                              \
    static inline T tn_and_##N(T a, T b) { return (T)(a & b); }                                                        \
    static inline T tn_or_##N(T a, T b) { return (T)(a | b); }                                                         \
    static inline T tn_xor_##N(T a, T b) { return (T)(a ^ b); }                                                        \
    static inline T tn_shl_##N(T a, uint64_t count) { return (T)((U)a << (count & (sizeof(T) * 8 - 1))); }             \
    static inline T tn_saturate_##N(double x) {                                                                        \
        if (x > (double)(LOW) && x < (double)(HIGH)) return (T)x;                                                      \
        return (T)(x > 0 ? (HIGH) : x < 0 ? (LOW) : 0);                                                                \
    }

#define TN_SIGNED(N, T, U, LOW, HIGH)                                                                                  \
    TN_INTEGER(N, T, U, LOW, HIGH)                                                                                     \
    static inline T tn_div_##N(T a, T b) { return (T)(b == 0 ? 0 : b == -1 ? tn_neg_##N(a) : a / b); }                 \
    static inline T tn_rem_##N(T a, T b) { return (T)(b == 0 || b == -1 ? 0 : a % b); }                                \
    static inline T tn_sign_##N(T a) { return (T)((a > 0) - (a < 0)); }                                                \
    static inline T tn_abs_##N(T a) { return (T)(a < 0 ? tn_neg_##N(a) : a); }                                         \
    static inline T tn_shr_##N(T a, uint64_t count) {                                                                  \
        count &= sizeof(T) * 8 - 1;                                                                                    \
        return (T)(a < 0 ? ~(~a >> count) : a >> count);                                                               \
    }

#define TN_UNSIGNED(N, T, U, HIGH)                                                                                     \
    TN_INTEGER(N, T, U, 0, HIGH)                                                                                       \
    static inline T tn_div_##N(T a, T b) { return (T)(b == 0 ? 0 : a / b); }                                           \
    static inline T tn_rem_##N(T a, T b) { return (T)(b == 0 ? 0 : a % b); }                                           \
    static inline T tn_sign_##N(T a) { return (T)(a != 0); }                                                           \
    static inline T tn_abs_##N(T a) { return a; }                                                                      \
    static inline T tn_shr_##N(T a, uint64_t count) { return (T)(a >> (count & (sizeof(T) * 8 - 1))); }

/* Generated code calls the C library only through these, so that a variable may be called `floor`. */
#define TN_FLOAT(N, T, F)                                                                                              \
    TN_ORDERING(N, T)                                                                                                  \
    static inline T tn_add_##N(T a, T b) { return a + b; }                                                             \
    static inline T tn_sub_##N(T a, T b) { return a - b; }                                                             \
    static inline T tn_mul_##N(T a, T b) { return a * b; }                                                             \
    static inline T tn_div_##N(T a, T b) { return a / b; }                                                             \
    static inline T tn_neg_##N(T a) { return -a; }                                                                     \
    static inline T tn_rem_##N(T a, T b) { return fmod##F(a, b); }                                                     \
    static inline T tn_abs_##N(T a) { return fabs##F(a); }                                                             \
    static inline T tn_floor_##N(T a) { return floor##F(a); }                                                          \
    static inline T tn_ceil_##N(T a) { return ceil##F(a); }                                                            \
    static inline T tn_round_##N(T a) { return round##F(a); }                                                          \
    static inline T tn_sqrt_##N(T a) { return sqrt##F(a); }                                                            \
    static inline T tn_sign_##N(T a) { return a > 0 ? 1 : a < 0 ? -1 : a; }

/* These are in src/maths/, since C libraries differ in their last places. */
float tn_sin_f32(float x);
double tn_sin_f64(double x);
float tn_cos_f32(float x);
double tn_cos_f64(double x);
float tn_tan_f32(float x);
double tn_tan_f64(double x);
float tn_atan2_f32(float y, float x);
double tn_atan2_f64(double y, double x);
float tn_exp_f32(float x);
double tn_exp_f64(double x);
float tn_log_f32(float x);
double tn_log_f64(double x);
float tn_pow_f32(float x, float y);
double tn_pow_f64(double x, double y);

TN_SIGNED(i8, int8_t, uint32_t, INT8_MIN, INT8_MAX)
TN_SIGNED(i16, int16_t, uint32_t, INT16_MIN, INT16_MAX)
TN_SIGNED(i32, int32_t, uint32_t, INT32_MIN, INT32_MAX)
TN_SIGNED(i64, int64_t, uint64_t, INT64_MIN, INT64_MAX)
TN_UNSIGNED(u8, uint8_t, uint32_t, UINT8_MAX)
TN_UNSIGNED(u16, uint16_t, uint32_t, UINT16_MAX)
TN_UNSIGNED(u32, uint32_t, uint32_t, UINT32_MAX)
TN_UNSIGNED(u64, uint64_t, uint64_t, UINT64_MAX)
TN_FLOAT(f32, float, f)
TN_FLOAT(f64, double, )

/* An integer as an enum of `count` values: one that is out of range gives the first. */
static inline uint32_t tn_to_enum(uint64_t value, uint32_t count) { return value < count ? (uint32_t)value : 0; }

#endif
