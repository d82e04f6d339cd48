/* What the code that `tenet test` and `tenet run` generate calls. Not for hosts. */
#ifndef TENET_TESTING_H
#define TENET_TESTING_H

#include "explaining.h"

typedef struct tn_test {
    const char *title;
    void (*run)(tn_world *w);
    const void *code; /* as in module.h */
} tn_test;

/* Runs each test whose title holds `filter` in a new world, and gives the exit status. `tests` ends with a NULL title.
 * `times` has a count for each of the program's rules, to which their runs are added. The last three may be NULL. */
int tn_run_tests(const tn_module *module, const tn_test *tests, const char *filter, void (*setup)(tn_world *),
                 uint64_t *times);
/* The same, and then writes `times` to a file, as it is in memory. */
int tn_run_counted_tests(const tn_module *module, const tn_test *tests, const char *filter, void (*setup)(tn_world *),
                         const char *path);

/* `arguments` are a number of frames, a step and a seed. Gives the exit status. */
int tn_run_frames(const tn_module *module, const char *const *arguments, void (*setup)(tn_world *));

/* As those, for a pack. */
int tn_run_packed_tests(const void *pack, size_t size, const char *filter, uint64_t *times);
int tn_run_packed_frames(const void *pack, size_t size, const char *const *arguments);
/* Under `--interpreted`; the first three are as for tn_world_of_rows. */
int tn_run_tests_in_rows(const tn_module *header, const tn_pack_row *rows, size_t size, const char *filter,
                         void (*setup)(tn_world *));

/* Follows each statement of a test, and drains the queue outside loops. False ends the test, which has failed. */
bool tn_test_goes_on(tn_world *w);

void tn_test_step(tn_world *w, double seconds, const char *where);

/* Fails the test. Whatever has been written to the world's line is shown below `what`. */
void tn_test_fail(tn_world *w, const char *where, const char *what);

/* Fails the test unless exactly the expected rules win; that list ends in 0. False if the test has failed. */
bool tn_test_picks(tn_world *w, const tn_explainer *explainer, void *query, const tn_crowd *crowd, const void *source,
                   const int32_t *expected, const char *where, const char *what);

static inline void tn_test_explain(tn_world *w, const tn_explainer *explainer, void *query, const tn_crowd *crowd,
                                   const void *source) {
    tn_answer(w, (tn_question){explainer, query, crowd, source}, NULL, NULL);
}

#endif
