// The runtime's arithmetic at every width, at the operands where C's own is undefined or would differ.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <tenet/numbers.h>

#include <cmocka.h>

#define CHECK_ORDERING(N)                                                                                              \
    assert_true(tn_min_##N(1, 2) == 1 && tn_min_##N(2, 1) == 1 && tn_max_##N(1, 2) == 2 && tn_max_##N(2, 1) == 2);     \
    assert_true(tn_clamp_##N(0, 1, 3) == 1 && tn_clamp_##N(2, 1, 3) == 2 && tn_clamp_##N(4, 1, 3) == 3)

#define CHECK_INTEGER(N, BITS, LOW, HIGH)                                                                              \
    CHECK_ORDERING(N);                                                                                                 \
    assert_true(tn_add_##N(HIGH, 1) == (LOW) && tn_sub_##N(LOW, 1) == (HIGH) && tn_mul_##N(HIGH, HIGH) == 1);          \
    assert_true(tn_neg_##N(LOW) == (LOW) && tn_not_##N(LOW) == (HIGH) && tn_abs_##N(HIGH) == (HIGH));                  \
    assert_true(tn_div_##N(7, 2) == 3 && tn_div_##N(7, 0) == 0 && tn_rem_##N(7, 2) == 1 && tn_rem_##N(7, 0) == 0);     \
    assert_true(tn_and_##N(6, 3) == 2 && tn_or_##N(6, 3) == 7 && tn_xor_##N(6, 3) == 5);                               \
    assert_true(tn_shl_##N(3, (BITS) + 1) == 6 && tn_shr_##N(6, (BITS) + 1) == 3);                                     \
    assert_true(tn_saturate_##N(7.9) == 7 && tn_saturate_##N(NAN) == 0);                                               \
    assert_true(tn_saturate_##N(1e30) == (HIGH) && tn_saturate_##N(-1e30) == (LOW))

#define CHECK_SIGNED(BITS)                                                                                             \
    CHECK_INTEGER(i##BITS, BITS, INT##BITS##_MIN, INT##BITS##_MAX);                                                    \
    assert_true(tn_div_i##BITS(INT##BITS##_MIN, -1) == INT##BITS##_MIN && tn_rem_i##BITS(INT##BITS##_MIN, -1) == 0);   \
    assert_true(tn_div_i##BITS(-7, 2) == -3 && tn_rem_i##BITS(-7, 2) == -1 && tn_shr_i##BITS(-7, 1) == -4);            \
    assert_true(tn_abs_i##BITS(-7) == 7 && tn_abs_i##BITS(INT##BITS##_MIN) == INT##BITS##_MIN)

#define CHECK_UNSIGNED(BITS) CHECK_INTEGER(u##BITS, BITS, 0, UINT##BITS##_MAX)

static void signed_integers_wrap(void **state) {
    (void)state;
    CHECK_SIGNED(8);
    CHECK_SIGNED(16);
    CHECK_SIGNED(32);
    CHECK_SIGNED(64);
}

static void unsigned_integers_wrap(void **state) {
    (void)state;
    CHECK_UNSIGNED(8);
    CHECK_UNSIGNED(16);
    CHECK_UNSIGNED(32);
    CHECK_UNSIGNED(64);
}

static void floats_are_ordered(void **state) {
    (void)state;
    CHECK_ORDERING(f32);
    CHECK_ORDERING(f64);
}

static void a_number_past_an_enum_gives_its_first_value(void **state) {
    (void)state;
    assert_int_equal(tn_to_enum(2, 3), 2);
    assert_int_equal(tn_to_enum(3, 3), 0);
    assert_int_equal(tn_to_enum(((uint64_t)1 << 32) + 1, 3), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signed_integers_wrap),
        cmocka_unit_test(unsigned_integers_wrap),
        cmocka_unit_test(floats_are_ordered),
        cmocka_unit_test(a_number_past_an_enum_gives_its_first_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
