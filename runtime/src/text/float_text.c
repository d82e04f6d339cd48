/* Floats as text. The `tenet` command shares this file. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tenet/story.h>

/* The fewest decimals that read back as `fraction` * 2^`exponent`, for an exponent from -10 to 52. Each turn moves the
 * point by a digit: the bits under `mask` are what rounding would drop, and `gap` is the step to the next float. */
static int decimals_needed(double fraction, int exponent, bool is_single) {
    uint64_t bits = (uint64_t)(int64_t)(fraction * 0x1p53);
    uint64_t mask = UINT64_MAX >> (64 - DBL_MANT_DIG + exponent);
    uint64_t gap = is_single ? 1 << (DBL_MANT_DIG - FLT_MANT_DIG) : 1;
    int decimals = 0;
    for (; ((bits + gap / 2) & mask) >= gap; decimals++, bits *= 5, gap *= 5) mask >>= 1;
    return decimals;
}

const char *tn_float_text(char *buffer, double value, bool is_single) {
    if (!(value > -HUGE_VAL && value < HUGE_VAL)) return value > 0 ? "inf" : value < 0 ? "-inf" : "nan";
    int exponent;
    double fraction = frexp(value, &exponent);
    int precision = is_single ? FLT_DIG : DBL_DIG;
    if (exponent >= -10 && exponent <= 3 * precision) { /* %g would write no exponent */
        (void)snprintf(buffer, TN_FLOAT_TEXT_SIZE, "%.*f", decimals_needed(fraction, exponent, is_single), value);
    } else {
        do (void)snprintf(buffer, TN_FLOAT_TEXT_SIZE, "%.*g", precision, value);
        while ((is_single ? strtof(buffer, NULL) != (float)value : strtod(buffer, NULL) != value) &&
               ++precision <= DBL_DIG + 2);
    }
    char *comma = strchr(buffer, ',');
    if (comma) *comma = '.';
    return buffer;
}
