/* Measures the error of the maths against the C library's long double functions, which have at least 11 more bits.
 * TENET_MATHS_INPUTS says how many seeded inputs each function gets in each type, beside the edge cases. */
#include <float.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <tenet/numbers.h>

#include <cmocka.h>

#include "maths.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef enum { SIN, COS, TAN, EXP, LOG, ATAN2, POW, LERP, DOT, LENGTH, NORMALIZE, FUNCTION_COUNT } function;
static const char *const names[] = {"sin", "cos",  "tan", "exp",    "log",      "atan2",
                                    "pow", "lerp", "dot", "length", "normalize"};

static tn_world *world;
static uint64_t seed;

#define DEFINE_ACTUAL(N, T)                                                                                            \
    static T actual##N(function f, T x, T y, T z) {                                                                    \
        T result = 0;                                                                                                  \
        tn_status status = TN_OK;                                                                                      \
        switch (f) {                                                                                                   \
        case SIN: return tn_sin_f##N(x);                                                                               \
        case COS: return tn_cos_f##N(x);                                                                               \
        case TAN: return tn_tan_f##N(x);                                                                               \
        case EXP: return tn_exp_f##N(x);                                                                               \
        case LOG: return tn_log_f##N(x);                                                                               \
        case ATAN2: return tn_atan2_f##N(x, y);                                                                        \
        case POW: return tn_pow_f##N(x, y);                                                                            \
        case LERP: status = sums_lerp##N(world, x, y, z, &result); break;                                              \
        case DOT: status = sums_dot##N(world, x, y, z, &result); break;                                                \
        case LENGTH: status = sums_length##N(world, x, y, z, &result); break;                                          \
        default: status = sums_normalize##N(world, x, y, z, &result); break;                                           \
        }                                                                                                              \
        assert_int_equal(status, TN_OK);                                                                               \
        return result;                                                                                                 \
    }

DEFINE_ACTUAL(32, float)
DEFINE_ACTUAL(64, double)

/* Of three products, however much cancels: each pass moves more of the sum into the last term, and loses nothing. */
static long double exact_dot(const long double a[3], const long double b[3]) {
    long double terms[6];
    for (int i = 0; i < 3; i++) {
        terms[i] = a[i] * b[i];
        terms[i + 3] = fmal(a[i], b[i], -terms[i]);
    }
    for (int pass = 0; pass < 6; pass++)
        for (int i = 1; i < 6; i++) {
            long double sum = terms[i - 1] + terms[i];
            long double share = sum - terms[i];
            terms[i - 1] = (terms[i] - (sum - share)) + (terms[i - 1] - share);
            terms[i] = sum;
        }
    return terms[5];
}

static long double expected(function f, long double x, long double y, long double z) {
    switch (f) {
    case SIN: return sinl(x);
    case COS: return cosl(x);
    case TAN: return tanl(x);
    case EXP: return expl(x);
    case LOG: return logl(x);
    case ATAN2: return atan2l(x, y);
    case POW: return isinf(x) ? powl(1 / x, -y) : powl(x, y); /* glibc gets powl(-inf, -2^63) wrong */
    case LERP: return exact_dot((long double[]){x, x, y}, (long double[]){1, -z, z});
    case DOT: return exact_dot((long double[]){x, y, z}, (long double[]){y, z, x});
    case LENGTH: return sqrtl(x * x + y * y + z * z);
    default: return x == 0 ? x : x / sqrtl(x * x + y * y + z * z);
    }
}

/* In units in the last place. Infinity counts as the next number after the greatest. */
static double error_of(long double got, long double truth, bool is_wide) {
    if (isnan(got) || isnan(truth)) return isnan(got) && isnan(truth) ? 0 : HUGE_VAL;
    int top = is_wide ? DBL_MAX_EXP : FLT_MAX_EXP;
    long double limit = ldexpl(1, top);
    got = fmaxl(-limit, fminl(got, limit));
    truth = fmaxl(-limit, fminl(truth, limit));
    int exponent = tn_clamp_i32(ilogbl(truth), 2 - top, top - 1);
    return (double)ldexpl(fabsl(got - truth), (is_wide ? DBL_MANT_DIG : FLT_MANT_DIG) - 1 - exponent);
}

/* Whether the bound holds for this `lerp` or `dot` of f64s. docs/language.md has these conditions. */
static bool is_promised(function f, const double v[3], long double truth) {
    long double x = fabs(v[0]);
    long double y = fabs(v[1]);
    long double z = fabs(v[2]);
    long double terms = f == LERP ? x + x * z + y * z : x * y + y * z + z * x;
    return fmaxl(fmaxl(x, y), fmaxl(z, terms)) < 1e290L && terms > 1e-290L && fabsl(truth) > terms * 1e-14L;
}

static double check(function f, bool is_wide, const double inputs[3]) {
    double v[3];
    for (int i = 0; i < 3; i++) {
        v[i] = is_wide ? inputs[i] : (double)(float)inputs[i];
        if (f >= LERP && !isfinite(v[i])) return 0;
    }
    double got = is_wide ? actual64(f, v[0], v[1], v[2]) : (double)actual32(f, (float)v[0], (float)v[1], (float)v[2]);
    long double truth = expected(f, v[0], v[1], v[2]);
    if (is_wide && (f == LERP || f == DOT) && !is_promised(f, v, truth)) return 0;
    double error = error_of(got, truth, is_wide);
    /* Annex F says which results are zeros and infinities, and of which sign. */
    bool is_special = truth == 0 || isinf(truth);
    if (f < LERP && !isnan(got) && (!signbit(got) != !signbit(truth) || (is_special && got != truth))) error = HUGE_VAL;
    if (error > 2)
        fail_msg("%s(%a, %a, %a) in f%d is %a, and not %La", names[f], v[0], v[1], v[2], is_wide ? 64 : 32, got, truth);
    return error;
}

static double uniform(double low, double high) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * ((double)(seed >> 11) * 0x1p-53);
}

/* Of either sign, and with any exponent in the range. */
static double scattered(int low, int high) {
    double size = uniform(1, 2);
    size = ldexp(size, (int)floor(uniform(low, high)));
    return uniform(0, 1) < 0.5 ? size : -size;
}

/* The styles are: the whole range, everyday numbers, and two that are hard for the function. */
static void draw(function f, bool is_wide, int style, double v[3]) {
    int top = is_wide ? DBL_MAX_EXP : FLT_MAX_EXP;
    int digits = is_wide ? DBL_MANT_DIG : FLT_MANT_DIG;
    for (int i = 0; i < 3; i++)
        v[i] = style == 0 ? scattered(3 - top - digits, top) : style == 1 ? uniform(-10, 10) : scattered(-8, 24);
    double exponent = uniform(-0.7 * (top + digits), 0.7 * top);
    if (f <= TAN && style == 3) v[0] = (double)(round(v[0]) * acosl(0));
    if (f == EXP && style > 1) v[0] = style == 2 ? exponent : scattered(-digits, 2);
    if (f == LOG || f == POW) v[0] = style == 3 ? 1 + scattered(-digits, -3) : fabs(v[0]);
    if (f == POW && style != 1) v[1] = exponent / log(v[0]);
    if (f == POW && style == 2) {
        v[0] = -v[0];
        v[1] = round(v[1]);
    }
    if (f == ATAN2 && style == 3) v[0] = v[1] * scattered(-8, 0);
    if (f == LERP) v[2] = style == 3 ? v[0] / (v[0] - v[1]) : uniform(0, 1);
    if (f == DOT && style == 3) v[2] = -v[0] * v[1] / (v[0] + v[1]);
    if ((f == LERP || f == DOT) && style == 3) v[2] *= 1 + scattered(-digits, -digits / 2);
}

static double worst_of_seeded(function f, bool is_wide, long count) {
    double worst = 0;
    seed = f;
    for (long i = 0; i < count; i++) {
        double v[3];
        draw(f, is_wide, (int)(i % 4), v);
        worst = fmax(worst, check(f, is_wide, v));
    }
    return worst;
}

static void seeded_inputs(void **state) {
    (void)state;
    const char *wanted = getenv("TENET_MATHS_INPUTS");
    long count = wanted ? strtol(wanted, NULL, 10) : 10000;
    assert_true(count > 0);
    for (int f = 0; f < FUNCTION_COUNT; f++) {
        double narrow = worst_of_seeded((function)f, false, count);
        print_message("%-9s f32 %.2f ulp, f64 %.2f ulp\n", names[f], narrow, worst_of_seeded((function)f, true, count));
    }
}

/* 0x1.6ac5b262ca1ffp849 and 0x1.f37c8ap95 are the f64 and the f32 that come nearest to a multiple of pi / 2. */
static void edge_cases(void **state) {
    (void)state;
    static const double sizes[] = {0,
                                   0x1p-1074,
                                   DBL_MIN,
                                   0x1p-149,
                                   FLT_MIN,
                                   0x1p-27,
                                   0.5,
                                   0.785,
                                   1 - 0x1p-53,
                                   1 - 0x1p-24,
                                   1,
                                   1 + 0x1p-52,
                                   1 + 0x1p-23,
                                   1.5707963267948966,
                                   2,
                                   2.5,
                                   3,
                                   3.141592653589793,
                                   88.72283,
                                   88.72284,
                                   103.97,
                                   700,
                                   709.782712893384,
                                   709.7827128933841,
                                   745.13,
                                   750,
                                   1024,
                                   1074,
                                   0x1p20,
                                   0x1p24 - 1,
                                   0x1p53 - 1,
                                   0x1p53,
                                   0x1p63,
                                   1e22,
                                   0x1.f37c8ap95,
                                   FLT_MAX,
                                   0x1.6ac5b262ca1ffp849,
                                   DBL_MAX,
                                   HUGE_VAL,
                                   NAN};
    for (int f = 0; f < FUNCTION_COUNT; f++)
        for (size_t i = 0; i < 2 * COUNT(sizes); i++)
            for (size_t j = 0; j < (f < ATAN2 ? 1 : 2 * COUNT(sizes)); j++) {
                double v[] = {i % 2 ? -sizes[i / 2] : sizes[i / 2], j % 2 ? -sizes[j / 2] : sizes[j / 2], 0.25};
                check((function)f, false, v);
                check((function)f, true, v);
            }
}

int main(void) {
    if (LDBL_MANT_DIG < 64 || LDBL_MAX_EXP <= DBL_MAX_EXP) {
        print_message("skipped: long double is too short to be a reference\n");
        return 0;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(edge_cases), cmocka_unit_test(seeded_inputs)};
    world = sums_world_new(NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    tn_world_free(world);
    return failures;
}
