/* `tenet test` and `tenet run`, for a pack. */
#include <stdlib.h>

#include "reader.h"

static uint64_t serve_test(tn_world *w, tn_service service, const uint64_t *operands) {
    const void *first = tn_address(operands[0]);
    if (service == TN_SERVE_TEST_GOES_ON) return tn_test_goes_on(w);
    if (service == TN_SERVE_TEST_STEP) tn_test_step(w, tn_as_f64(operands[0]), tn_address(operands[1]));
    if (service == TN_SERVE_TEST_FAIL) tn_test_fail(w, first, tn_address(operands[1]));
    if (service != TN_SERVE_TEST_EXPLAIN && service != TN_SERVE_TEST_PICKS) return 0;
    void *query = tn_address(operands[1]);
    const tn_crowd *crowd = tn_address(operands[2]);
    if (service == TN_SERVE_TEST_EXPLAIN) tn_test_explain(w, first, query, crowd, tn_address(operands[3]));
    return service == TN_SERVE_TEST_PICKS &&
           tn_test_picks(w, first, query, crowd, tn_address(operands[3]), tn_address(operands[4]),
                         tn_address(operands[5]), tn_address(operands[6]));
}

/* Runs frames if there are `arguments`, and otherwise tests. */
static int run(tn_pack_source source, const char *const *arguments, const char *filter, void (*setup)(tn_world *),
               uint64_t *times) {
    tn_world stand_in = {0};
    tn_fill_in_hooks(&stand_in, NULL);
    tn_pack *pack = tn_open_pack(&stand_in, "reading the pack", source);
    if (!pack) return EXIT_FAILURE;
    pack->serve_test = serve_test;
    int status = arguments ? tn_run_frames(&pack->module, arguments, setup)
                           : tn_run_tests(&pack->module, pack->tests, filter, setup, times);
    tn_free_chain(&stand_in, &stand_in.lasting);
    return status;
}

int tn_run_packed_tests(const void *pack, size_t size, const char *filter, uint64_t *times) {
    return run((tn_pack_source){NULL, NULL, pack, size}, NULL, filter, NULL, times);
}

int tn_run_packed_frames(const void *pack, size_t size, const char *const *arguments) {
    return run((tn_pack_source){NULL, NULL, pack, size}, arguments, NULL, NULL, NULL);
}

int tn_run_tests_in_rows(const tn_module *header, const tn_pack_row *rows, size_t size, const char *filter,
                         void (*setup)(tn_world *)) {
    return run((tn_pack_source){header, rows, NULL, size}, NULL, filter, setup, NULL);
}
