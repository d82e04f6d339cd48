/* Runs `test` blocks, or some frames. Only `tenet test` and `tenet run` link this. */
#include <stdio.h>
#include <stdlib.h>
#include <tenet/internal.h>
#include <tenet/testing.h>

typedef struct outcome {
    const char *title;
    bool has_failed;
} outcome;

static void begin_failure(outcome *test) {
    if (!test->has_failed) printf("FAIL  %s\n", test->title);
    test->has_failed = true;
}

static void show_error(void *user, tn_status status, const char *message) {
    /* A refused call is the host's own to handle. */
    if (status == TN_FAULT || status == TN_NO_MEMORY) begin_failure(user);
    printf("  %s\n", message);
}

void tn_test_fail(tn_world *w, const char *where, const char *what) {
    begin_failure(w->config.user);
    printf("  %s: %s\n%s", where, what, tn_take_line(w));
    w->faults++;
}

bool tn_test_goes_on(tn_world *w) {
    if (!w->looping && !w->faults) tn_settle(w);
    return !w->faults && !w->halted;
}

void tn_test_step(tn_world *w, double seconds, const char *where) {
    const char *problem = tn_step_problem(w, seconds);
    if (problem) {
        tn_fault(w, where, problem);
        return;
    }
    tn_settle(w);
    if (w->machine.is_stopped) return;
    tn_renew_steps(w); /* as a host's update would */
    tn_advance(w, seconds);
}

static bool is_expected(const int32_t *expected, int32_t rule) {
    while (*expected && *expected != rule) expected++;
    return *expected;
}

static bool are_as_expected(const int32_t *expected, const tn_candidate *winners, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (!is_expected(expected, winners[i].rule)) return false;
    for (; *expected; expected++) {
        int32_t i = 0;
        while (i < count && winners[i].rule != *expected) i++;
        if (i == count) return false;
    }
    return true;
}

static int32_t find_winners(tn_world *w, tn_question question, tn_candidate *best, int32_t capacity) {
    if (question.crowd)
        return tn_find_best(w, question.explainer->ruleset, question.query, question.crowd, question.source, best,
                            capacity);
    w->callee = question.explainer;
    return question.explainer->winners(w, question.query, best, capacity);
}

bool tn_test_picks(tn_world *w, const tn_explainer *explainer, void *query, const tn_crowd *crowd, const void *source,
                   const int32_t *expected, const char *where, const char *what) {
    tn_question question = {explainer, query, crowd, source};
    int32_t capacity = find_winners(w, question, NULL, 0);
    size_t size = ((size_t)capacity + 1) * sizeof(tn_candidate);
    tn_candidate *winners = tn_allocate(w, size);
    if (!winners) {
        tn_break(w);
        return false;
    }
    int32_t count = tn_min_i32(find_winners(w, question, winners, capacity), capacity);
    if (!are_as_expected(expected, winners, count)) {
        tn_write_story(w, question);
        tn_test_fail(w, where, what);
    }
    tn_release(w, winners, size);
    return !w->faults;
}

/* Rules may run in `shutdown` too, so that is not left to tn_world_free. */
static tn_status shut_down_and_count(tn_world *w, uint64_t *times) {
    tn_status status = tn_shut_down(w);
    w->is_initialised = false;
    for (uint32_t i = 0; i < w->module->ruleset_count; i++)
        for (uint32_t id = 1; id <= w->module->rulesets[i].rule_count; id++)
            *times++ += tn_runs_of(&w->rulesets[i], (int32_t)id);
    return status;
}

static bool passes(const tn_module *module, const tn_test *test, void (*setup)(tn_world *), bool *excused_externs,
                   uint64_t *times) {
    outcome result = {test->title, false};
    tn_config config = {0};
    config.user = &result;
    config.error = show_error;
    tn_world *w = tn_world_new(module, &config);
    if (!w) {
        show_error(&result, TN_NO_MEMORY, "out of memory");
        return false;
    }
    w->excused_externs = excused_externs;
    if (setup) setup(w);

    tn_call call;
    if (tn_init(w) == TN_OK && tn_enter(w, "test", true, &call) == TN_OK) {
        w->callee = test->code;
        test->run(w);
        while (w->looping) tn_loop_end(w); /* a failure leaves its loops at once */
        tn_call_end(w, &call);
    }
    if (times && shut_down_and_count(w, times) != TN_OK) begin_failure(&result);
    if (tn_world_free(w) != TN_OK) begin_failure(&result);
    if (!result.has_failed) printf("ok    %s\n", test->title);
    return !result.has_failed;
}

int tn_run_tests(const tn_module *module, const tn_test *tests, const char *filter, void (*setup)(tn_world *),
                 uint64_t *times) {
    bool *excused_externs = calloc(module->extern_count + 1, sizeof *excused_externs);
    if (!excused_externs) return EXIT_FAILURE;
    unsigned long passed = 0;
    unsigned long failed = 0;
    for (const tn_test *test = tests; test->title; test++) {
        if (filter && !strstr(test->title, filter)) continue;
        if (passes(module, test, setup, excused_externs, times))
            passed++;
        else
            failed++;
        (void)fflush(stdout);
    }
    printf("%lu passed, %lu failed\n", passed, failed);
    free(excused_externs);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int tn_run_counted_tests(const tn_module *module, const tn_test *tests, const char *filter, void (*setup)(tn_world *),
                         const char *path) {
    uint64_t *times = calloc(module->rule_count + (size_t)1, sizeof *times);
    if (!times) return EXIT_FAILURE;
    int status = tn_run_tests(module, tests, filter, setup, times);
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(times, sizeof *times, module->rule_count, file) == module->rule_count;
    free(times);
    return file && fclose(file) == 0 && is_written ? status : EXIT_FAILURE;
}

int tn_run_frames(const tn_module *module, const char *const *arguments, void (*setup)(tn_world *)) {
    unsigned long long frames = strtoull(arguments[0], NULL, 10);
    double step = strtod(arguments[1], NULL);
    tn_config config = {0};
    config.seed = strtoull(arguments[2], NULL, 10);
    bool *excused_externs = calloc(module->extern_count + 1, sizeof *excused_externs);
    tn_world *w = excused_externs ? tn_world_new(module, &config) : NULL;
    bool has_failed = !w;
    if (w) {
        w->excused_externs = excused_externs;
        if (setup) setup(w);
        has_failed = tn_init(w) != TN_OK;
        for (; frames && !tn_out_of_memory(w); frames--) has_failed |= tn_update(w, step) != TN_OK;
        has_failed |= tn_world_free(w) != TN_OK;
    }
    free(excused_externs);
    return has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
