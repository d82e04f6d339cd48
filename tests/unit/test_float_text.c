// A float's text is the first `%g` that reads back as it. An argument gives how many random rounds to try.
#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <tenet/random.h>
#include <tenet/story.h>

#include <cmocka.h>

static uint64_t rounds = 10000;

static void check(double value, bool is_single) {
    char expected[TN_FLOAT_TEXT_SIZE];
    char found[TN_FLOAT_TEXT_SIZE];
    for (int precision = is_single ? FLT_DIG : DBL_DIG; precision <= DBL_DIG + 2; precision++) {
        (void)snprintf(expected, sizeof expected, "%.*g", precision, value);
        if (is_single ? strtof(expected, NULL) == (float)value : strtod(expected, NULL) == value) break;
    }
    assert_string_equal(tn_float_text(found, value, is_single), expected);
}

static void check_around(double value) {
    float single = (float)value;
    check(value, false);
    check(nextafter(value, INFINITY), false);
    check(nextafter(value, -INFINITY), false);
    check(single, true);
    check(nextafterf(single, INFINITY), true);
    check(nextafterf(single, -INFINITY), true);
}

static void zeros_and_powers(void **state) {
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        check_around(sign * 0.0);
        for (int power = -120; power <= 120; power++) check_around(ldexp(sign, power));
        for (int power = -30; power <= 30; power++) check_around(sign * pow(10, power));
    }
}

static void random_bits_and_short_decimals(void **state) {
    (void)state;
    for (uint64_t round = 1; round <= rounds; round++) {
        uint64_t bits = tn_mix(round);
        uint64_t choice = tn_mix(bits);
        double sign = bits & 1 ? -1 : 1;
        check_around(sign * ldexp((double)(bits >> 11), (int)(choice % 72) - 70));
        check_around(sign * (double)(bits >> (11 + choice % 53)) / pow(10, (double)((choice >> 32) % 18)));
    }
}

int main(int argc, char **argv) {
    if (argc > 1) rounds = strtoull(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(zeros_and_powers),
                                       cmocka_unit_test(random_bits_and_short_decimals)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
