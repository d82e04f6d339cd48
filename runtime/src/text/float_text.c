/* Floats as text. The `tenet` command shares this file. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tenet/story.h>

const char *tn_float_text(char *buffer, double value, bool is_single) {
    if (!(value > -HUGE_VAL && value < HUGE_VAL)) return value > 0 ? "inf" : value < 0 ? "-inf" : "nan";
    for (int precision = is_single ? FLT_DIG : DBL_DIG; precision <= DBL_DIG + 2; precision++) {
        (void)snprintf(buffer, TN_FLOAT_TEXT_SIZE, "%.*g", precision, value);
        if (is_single ? strtof(buffer, NULL) == (float)value : strtod(buffer, NULL) == value) break;
    }
    char *comma = strchr(buffer, ',');
    if (comma) *comma = '.';
    return buffer;
}
