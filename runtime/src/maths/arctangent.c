/* `atan2`. The angle from the nearest axis has a tangent t from 0 to 1. With c the nearest entry of a table,
 * atan(t) = atan(c) + atan(u), where u = (t - c) / (1 + t * c). */
#include "atan_constants.h"
#include "float_parts.h"

static inline tn_parts arctangent(double t) {
    const double *c = atan_wide;
    double rounded = t * 32 + TN_ROUNDER;
    const double *known = angles[tn_double_bits(rounded) % 64];
    double entry = (rounded - TN_ROUNDER) / 32;
    /* u is an exact difference less a small excess, so the division's rounding counts for little. */
    double difference = t - entry;
    double excess = difference * (t * entry) / (1 + t * entry);
    double u = difference - excess;
    double z = u * u;
    tn_parts angle;
    angle.high = known[0];
    angle.low = difference + (known[1] - excess + u * z * ((c[0] + z * c[1]) + z * z * (c[2] + z * c[3])));
    return angle;
}

double tn_atan2_f64(double y, double x) {
    if (isnan(x) || isnan(y)) return tn_not_a_number();
    double least = tn_min_f64(fabs(x), fabs(y));
    double most = tn_max_f64(fabs(x), fabs(y));
    tn_parts angle = arctangent(most == 0 ? 0 : least == most ? 1 : least / most);
    uint64_t is_steep = fabs(y) > fabs(x);
    uint64_t is_left = tn_double_bits(x) >> 63;
    const double *axis = axes[is_steep + 2 * (is_left & ~is_steep)];
    uint64_t is_clockwise = is_steep ^ is_left;
    double size = (axis[0] + tn_negated(angle.high, is_clockwise)) + (axis[1] + tn_negated(angle.low, is_clockwise));
    return tn_negated(size, tn_double_bits(y) >> 63);
}

float tn_atan2_f32(float y, float x) { return (float)tn_atan2_f64(y, x); }
