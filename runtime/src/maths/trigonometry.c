/* `sin`, `cos` and `tan`. An angle loses its quarter turns by Cody and Waite's subtraction in parts; or, if it is huge
 * or little would be left, by Payne and Hanek's product with just those bits of 1 / (2 pi) that matter. */
#include "float_parts.h"
#include "sin_constants.h"

/* Just under pi / 4. */
#define SMALL 0.785
/* Below this, a count of quarter turns times a leading part of `quarter` is exact. */
#define MODERATE 0x1p20

/* The 32 bits of 1 / (2 pi) that follow this many binary places. */
static inline uint64_t bits_after(int places) {
    unsigned at = (unsigned)(places + 64);
    const uint32_t *words = turns_per_radian + at / 32;
    return ((uint64_t)words[0] << 32 | words[1]) << at % 32 >> 32;
}

static inline int exponent_of(double x) { return (int)(tn_double_bits(x) >> 52 & 0x7ff) - 1023; }

static inline uint64_t significand_of(double x) {
    return (tn_double_bits(x) & TN_FRACTION_BITS) | (TN_FRACTION_BITS + 1);
}

/* ---- f64 ---- */

typedef struct {
    tn_parts rest; /* within pi / 4 of zero */
    uint64_t quarters;
} angle;

static angle reduce_exactly(double x) {
    enum { WORDS = 6 };
    uint64_t upper = significand_of(x) >> 32;
    uint64_t lower = significand_of(x) & UINT32_MAX;
    uint32_t turns[WORDS]; /* the fraction of a turn, most significant first */
    uint64_t carry = 0;
    for (int i = WORDS - 1; i >= 0; i--) {
        uint64_t word = bits_after(exponent_of(x) - 52 + 32 * i);
        uint64_t sum = lower * word + (carry & UINT32_MAX);
        turns[i] = (uint32_t)sum;
        carry = (carry >> 32) + (sum >> 32) + upper * word;
    }
    uint64_t quarters = ((uint64_t)turns[0] + (1U << 29)) >> 30;
    tn_parts left = {(double)turns[0] * 0x1p-32 - (double)(int)quarters * 0.25, 0};
    double place = 0x1p-32;
    for (int i = 1; i < WORDS - 1; i++) {
        place *= 0x1p-32;
        tn_parts sum = tn_exact_sum(left.high, (double)turns[i] * place);
        left.high = sum.high;
        left.low += sum.low;
    }
    double half = tn_upper_half(left.high);
    double sign = x < 0 ? -1 : 1;
    angle reduced;
    reduced.rest =
        tn_exact_sum(sign * half * turn[0], sign * ((left.high - half + left.low) * turn[0] + left.high * turn[1]));
    reduced.quarters = x < 0 ? 0 - quarters : quarters;
    return reduced;
}

static inline angle reduce(double x) {
    angle reduced = {{x, 0}, 0};
    if (fabs(x) < SMALL) return reduced;
    if (fabs(x) >= MODERATE) return reduce_exactly(x);
    double rounded = x * quarters_per_radian + TN_ROUNDER;
    double count = rounded - TN_ROUNDER;
    tn_parts rest = tn_exact_sum(x - count * quarter[0], -count * quarter[1]);
    if (fabs(rest.high) < 0x1p-30) return reduce_exactly(x);
    reduced.rest = tn_exact_sum(rest.high, rest.low - count * quarter[2]);
    reduced.quarters = tn_double_bits(rounded);
    return reduced;
}

static inline tn_parts sine_near_zero(tn_parts r) {
    const double *c = sin_wide;
    double z = r.high * r.high;
    double z2 = z * z;
    double series = c[0] + z * ((c[1] + z * c[2]) + z2 * (c[3] + z * c[4]) + z2 * z2 * (c[5] + z * c[6]));
    return tn_exact_sum(r.high, r.high * z * series + r.low * (1 - 0.5 * z));
}

static inline tn_parts cosine_near_zero(tn_parts r) {
    const double *c = cos_wide;
    double z = r.high * r.high;
    double z2 = z * z;
    double series = (c[0] + z * c[1]) + z2 * (c[2] + z * c[3]) + z2 * z2 * (c[4] + z * c[5]);
    tn_parts start = tn_exact_sum(1, -0.5 * z);
    return tn_exact_sum(start.high, z2 * series + (start.low - r.high * r.low));
}

/* The sine of x and `phase` more quarter turns. */
static double wide_sine(double x, unsigned phase) {
    if (!(fabs(x) < HUGE_VAL)) return tn_not_a_number();
    angle reduced = reduce(x);
    uint64_t quarters = reduced.quarters + phase;
    return tn_negated(quarters % 2 ? cosine_near_zero(reduced.rest).high : sine_near_zero(reduced.rest).high,
                      quarters / 2);
}

double tn_sin_f64(double x) { return x == 0 ? x : wide_sine(x, 0); }

double tn_cos_f64(double x) { return wide_sine(x, 1); }

double tn_tan_f64(double x) {
    if (!(fabs(x) < HUGE_VAL)) return tn_not_a_number();
    if (fabs(x) < 0x1p-27) return x;
    angle reduced = reduce(x);
    tn_parts sides[2];
    sides[0] = sine_near_zero(reduced.rest);
    sides[1] = cosine_near_zero(reduced.rest);
    tn_parts above = sides[reduced.quarters % 2];
    tn_parts below = sides[1 - reduced.quarters % 2];
    /* Long division, in two steps. */
    double inverse = 1 / below.high;
    double quotient = tn_upper_half(above.high * inverse);
    double half = tn_upper_half(below.high);
    double remainder = (above.high - quotient * half) + (above.low - quotient * (below.high - half + below.low));
    return tn_negated(quotient + remainder * inverse, reduced.quarters);
}

/* ---- f32, where an angle loses half turns, so that one polynomial does for all ---- */

/* The fraction of a turn in a huge f32, in 64 bits. */
static inline uint64_t narrow_turns(double x) {
    uint64_t significand = significand_of(x) >> 29;
    int places = exponent_of(x) - 23;
    uint64_t turns = significand * (bits_after(places) << 32 | bits_after(places + 32)) +
                     (significand * bits_after(places + 64) >> 32);
    return x < 0 ? 0 - turns : turns;
}

/* Up to pi / 2. */
static inline double sine_series(double r) {
    const double *c = sin_narrow;
    double z = r * r;
    double z2 = z * z;
    return r * ((1 + z * c[0]) + z2 * ((c[1] + z * c[2]) + z2 * (c[3] + z * c[4])));
}

/* Up to pi / 4. */
static inline double cosine_series(double r) {
    const double *c = cos_narrow;
    double z = r * r;
    return (1 - 0.5 * z) + z * z * (c[0] + z * (c[1] + z * c[2]));
}

static inline double narrow_sine(double x, unsigned phase) {
    uint64_t halves = 0;
    double r = 0;
    if (fabs(x) < MODERATE) {
        double rounded = x * (quarters_per_radian / 2) + 0.5 * phase + TN_ROUNDER;
        double count = 2 * (rounded - TN_ROUNDER) - phase;
        halves = tn_double_bits(rounded);
        r = (x - count * quarter[0]) - count * (quarter[1] + quarter[2]);
    } else if (fabs(x) < HUGE_VAL) {
        uint64_t turns = narrow_turns(x) + ((uint64_t)(phase + 1) << 62);
        halves = turns >> 63;
        r = (double)((int64_t)(turns & INT64_MAX) - ((int64_t)1 << 62)) * ((turn[0] + turn[1]) * 0x1p-64);
    } else {
        return tn_not_a_number();
    }
    return sine_series(tn_negated(r, halves));
}

float tn_sin_f32(float x) { return (float)(fabsf(x) < (float)SMALL ? sine_series(x) : narrow_sine(x, 0)); }

float tn_cos_f32(float x) { return (float)(fabsf(x) < (float)SMALL ? cosine_series(x) : narrow_sine(x, 1)); }

float tn_tan_f32(float x) {
    if (fabsf(x) < (float)SMALL) return (float)(sine_series(x) / cosine_series(x));
    return (float)(fabsf(x) < HUGE_VALF ? narrow_sine(x, 0) / narrow_sine(x, 1) : tn_not_a_number());
}
