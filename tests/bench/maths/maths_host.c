/* Times each maths function and the C library's, in turns on the same inputs. Prints nanoseconds for each call. */
#include <tenet/numbers.h>

#include "../timing.h"

enum { INPUTS = 1 << 14, PASSES = 8 };

static double xs[INPUTS], ys[INPUTS];

static void draw(double low, double high) {
    uint64_t state = 1;
    for (int i = 0; i < INPUTS; i++) {
        xs[i] = low + (high - low) * random_below(&state, UINT32_MAX) / UINT32_MAX;
        ys[i] = -10 + 20.0 * random_below(&state, UINT32_MAX) / UINT32_MAX;
    }
}

#define DEFINE_TIMER(name, T, parameters, arguments)                                                                   \
    static void name(const char *label, const char *side, T(*function) parameters) {                                   \
        volatile T result = 0;                                                                                         \
        double start = nanoseconds();                                                                                  \
        for (int pass = 0; pass < PASSES; pass++)                                                                      \
            for (int i = 0; i < INPUTS; i++) result = function arguments;                                              \
        printf("%s/%s %f\n", label, side, (nanoseconds() - start) / PASSES / INPUTS);                                  \
        require(isfinite(result), "a result is not finite");                                                           \
    }

DEFINE_TIMER(time_narrow1, float, (float), ((float)xs[i]))
DEFINE_TIMER(time_wide1, double, (double), (xs[i]))
DEFINE_TIMER(time_narrow2, float, (float, float), ((float)xs[i], (float)ys[i]))
DEFINE_TIMER(time_wide2, double, (double, double), (xs[i], ys[i]))

#define COMPARE(name, operands, low, high)                                                                             \
    draw(low, high);                                                                                                   \
    time_narrow##operands("`" #name "`, " #low " to " #high, "f32/Tenet", tn_##name##_f32);                            \
    time_narrow##operands("`" #name "`, " #low " to " #high, "f32/C", name##f);                                        \
    time_wide##operands("`" #name "`, " #low " to " #high, "f64/Tenet", tn_##name##_f64);                              \
    time_wide##operands("`" #name "`, " #low " to " #high, "f64/C", name)

int main(void) {
    COMPARE(sin, 1, -0.7, 0.7);
    COMPARE(sin, 1, -10, 10);
    COMPARE(sin, 1, 0, 1e30);
    COMPARE(cos, 1, -0.7, 0.7);
    COMPARE(cos, 1, -10, 10);
    COMPARE(tan, 1, -0.7, 0.7);
    COMPARE(tan, 1, -10, 10);
    COMPARE(atan2, 2, -10, 10);
    COMPARE(exp, 1, -20, 20);
    COMPARE(log, 1, 0, 1000);
    COMPARE(pow, 2, 0.1, 100);
    return 0;
}
