/* `exp`, `log` and `pow`, by Tang's table-driven methods. */
#include "exp_constants.h"
#include "float_parts.h"
#include "log_constants.h"

/* ---- exp(x) = 2^(k / 64) * exp(r), where k is whole and r is small ---- */

/* 2^floor(k / 64), from the low bits of k. */
static inline double scale_of(uint64_t k) { return tn_bits_double(((k >> 6) + 1023) << 52); }

/* Of x + tail. */
static inline double wide_exp(double x, double tail) {
    const double *c = exp_wide;
    double rounded = x * steps_per_unit + TN_ROUNDER;
    uint64_t k = tn_double_bits(rounded);
    double steps = rounded - TN_ROUNDER;
    double r = (x - steps * step[0]) + (tail - steps * step[1]);
    double r2 = r * r;
    double growth = r + r2 * ((c[0] + r * c[1]) + r2 * (c[2] + r * c[3] + r2 * c[4]));
    const double *power = powers[k % 64];
    double y = power[0] + (power[1] + power[0] * growth);
    if (fabs(x) < 700) return y * scale_of(k);
    if (fabs(x) > 750) return x > 0 ? HUGE_VAL : 0;
    /* The scale may be beyond a double, so it takes two steps. */
    const uint64_t shift = (uint64_t)64 * 100;
    return x > 0 ? y * scale_of(k - shift) * 0x1p100 : y * scale_of(k + shift) * 0x1p-100;
}

static inline double narrow_exp(double x) {
    if (!(fabs(x) < 200)) return x > 0 ? HUGE_VAL : x < 0 ? 0 : tn_not_a_number();
    double rounded = x * steps_per_unit + TN_ROUNDER;
    uint64_t k = tn_double_bits(rounded);
    double r = x - (rounded - TN_ROUNDER) * (step[0] + step[1]);
    return powers[k % 64][0] * scale_of(k) * ((1 + r) + r * r * (exp_narrow[0] + r * exp_narrow[1]));
}

double tn_exp_f64(double x) { return isnan(x) ? tn_not_a_number() : wide_exp(x, 0); }

float tn_exp_f32(float x) { return (float)narrow_exp(x); }

/* ---- log(x) = k * ln 2 - log(inverse) + log(1 + r), where x = 2^k * z and r = z * inverse - 1 ---- */

typedef struct {
    double k, z; /* z is from about 0.75 to 1.5 */
    const double *interval;
} factors;

/* Of a positive number that is not subnormal. */
static inline factors factors_of(double x) {
    const uint64_t least_z = 0x3fe7f00000000000;
    uint64_t bits = tn_double_bits(x) + (tn_double_bits(1) - least_z);
    factors found;
    found.k = (int)(bits >> 52) - 1023;
    found.z = tn_bits_double((bits & TN_FRACTION_BITS) + least_z);
    found.interval = intervals[(bits >> 45) % 128];
    return found;
}

/* Gives all but log(1 + r) - r. The inverse is so short that r is exact. */
static inline tn_parts reduce_log(double x, double *r) {
    factors f = factors_of(x < 0x1p-1022 ? x * 0x1p52 : x);
    if (x < 0x1p-1022) f.k -= 52;
    double upper = tn_upper_half(f.z);
    *r = (upper * f.interval[0] - 1) + (f.z - upper) * f.interval[0];
    tn_parts sum = tn_exact_sum(f.k * ln2[0] + f.interval[1], *r);
    sum.low += f.k * ln2[1] + f.interval[2];
    return sum;
}

/* log(1 + r) - r + r^2 / 2 */
static inline double log_tail(double r) {
    const double *c = log_wide;
    double r2 = r * r;
    return r2 * r * ((c[0] + r * c[1]) + r2 * (c[2] + r * c[3]) + r2 * r2 * (c[4] + r * c[5] + r2 * c[6]));
}

static inline double narrow_log(double x) {
    const double *c = log_narrow;
    factors f = factors_of(x);
    double r = f.z * f.interval[0] - 1;
    double r2 = r * r;
    return (f.k * (ln2[0] + ln2[1]) + f.interval[1] + r) + r2 * (c[0] + r * c[1] + r2 * c[2]);
}

static inline bool is_positive_and_finite(double x) { return tn_double_bits(x) - 1 < TN_INFINITY_BITS - 1; }

static double special_log(double x) { return x == 0 ? -HUGE_VAL : x > 0 ? x : tn_not_a_number(); }

double tn_log_f64(double x) {
    if (!is_positive_and_finite(x)) return special_log(x);
    double r = 0;
    tn_parts sum = reduce_log(x, &r);
    return sum.high + (sum.low - 0.5 * r * r + log_tail(r));
}

float tn_log_f32(float x) { return (float)(is_positive_and_finite(x) ? narrow_log(x) : special_log(x)); }

/* ---- pow(x, y) = exp(y * log(x)) ---- */

/* The product may be near 2^10, and so needs that many more bits of the logarithm than a double has. */
static double positive_pow(double x, double y) {
    double r = 0;
    tn_parts sum = reduce_log(x, &r);
    double upper_r = tn_upper_half(r);
    tn_parts logarithm = tn_exact_sum(sum.high, -0.5 * upper_r * upper_r);
    double rest = logarithm.low + sum.low - 0.5 * (r - upper_r) * (r + upper_r) + log_tail(r);
    double upper_log = tn_upper_half(logarithm.high + rest);
    double upper_y = tn_upper_half(y);
    return wide_exp(upper_y * upper_log, (y - upper_y) * upper_log + y * ((logarithm.high - upper_log) + rest));
}

/* Negative numbers, and the special cases of C99's Annex F. */
static double special_pow(double x, double y) {
    if (y == 0 || x == 1) return 1;
    if (isnan(x) || isnan(y)) return tn_not_a_number();
    double size = fabs(x);
    bool is_whole = floor(y) == y;
    bool is_odd = is_whole && floor(y / 2) != y / 2;
    double result = 1;
    if (is_positive_and_finite(size) && isfinite(y)) {
        if (!is_whole) return tn_not_a_number();
        result = positive_pow(size, y);
    } else if (size != 1) {
        result = (size > 1) == (y > 0) ? HUGE_VAL : 0;
    }
    return is_odd ? tn_negated(result, tn_double_bits(x) >> 63) : result;
}

double tn_pow_f64(double x, double y) {
    return is_positive_and_finite(x) && fabs(y) < HUGE_VAL ? positive_pow(x, y) : special_pow(x, y);
}

float tn_pow_f32(float x, float y) {
    bool is_ordinary = is_positive_and_finite(x) && fabsf(y) < HUGE_VALF;
    return (float)(is_ordinary ? narrow_exp((double)y * narrow_log(x)) : special_pow(x, y));
}
