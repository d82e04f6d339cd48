/* `random`: a number in a range. */
#include <tenet/internal.h>

uint64_t tn_random_unsigned(tn_world *w, uint64_t low, uint64_t high) {
    return low + tn_below(tn_take(w->stream), low < high ? high - low : 0);
}

int64_t tn_random_signed(tn_world *w, int64_t low, int64_t high) {
    return (int64_t)((uint64_t)low + tn_random_unsigned(w, 0, low < high ? (uint64_t)high - (uint64_t)low : 0));
}

double tn_random_f64(tn_world *w, double low, double high) {
    double fraction = tn_fraction(tn_take(w->stream));
    /* Weighing the ends cannot overflow, as their difference can. Rounding may still reach an end. */
    double value = low * (1 - fraction) + high * fraction;
    return value >= low && value < high ? value : low;
}

float tn_random_f32(tn_world *w, float low, float high) {
    float value = (float)tn_random_f64(w, low, high);
    return value < high ? value : low;
}
