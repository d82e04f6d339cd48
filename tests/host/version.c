/* What a host that loads the runtime from another language relies on. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <tenet/named.h>

static void the_library_gives_its_version(void **state) {
    (void)state;
    assert_int_equal(tn_version(), TN_VERSION);
}

/* Native.Batch, in runtime/csharp/Native.cs. */
static void a_batch_fits_the_room_that_csharp_gives_it(void **state) {
    (void)state;
    assert_in_range(sizeof(tn_batch), 1, 256);
    assert_int_equal(offsetof(tn_batch, count), 0);
    assert_int_equal(offsetof(tn_batch, entities), sizeof(void *));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_library_gives_its_version),
                                       cmocka_unit_test(a_batch_fits_the_room_that_csharp_gives_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
