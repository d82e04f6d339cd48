// Hooks that record what a world prints, reports and allocates, and that can refuse one allocation.
#ifndef TESTS_HOST_HARNESS_H
#define TESTS_HOST_HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <tenet/tenet.h>

typedef struct {
    char printed[4096]; // lines, each followed by "|"
    int errors;
    tn_status last_error;
    long allocations;
    long refused_allocation; // counting from 1; 0 refuses none
    size_t bytes;
} Recorder;

static inline void *record_allocation(void *user, void *old, size_t old_size, size_t size) {
    Recorder *recorder = user;
    if (!size) {
        recorder->bytes -= old_size;
        free(old);
        return NULL;
    }
    if (++recorder->allocations == recorder->refused_allocation) return NULL;
    recorder->bytes += size - old_size;
    return realloc(old, size);
}

static inline void record_print(void *user, const char *line) {
    Recorder *recorder = user;
    size_t used = strlen(recorder->printed);
    (void)snprintf(recorder->printed + used, sizeof recorder->printed - used, "%s|", line);
}

static inline void record_error(void *user, tn_status status, const char *message) {
    Recorder *recorder = user;
    assert_true(message[0]);
    recorder->errors++;
    recorder->last_error = status;
}

static inline tn_config recording(Recorder *recorder) {
    return (tn_config){.user = recorder, .allocate = record_allocation, .print = record_print, .error = record_error};
}

// Checks the lines printed since the last check.
#define assert_printed(w, lines)                                                                                       \
    do {                                                                                                               \
        assert_string_equal(((Recorder *)tn_user(w))->printed, lines);                                                 \
        ((Recorder *)tn_user(w))->printed[0] = '\0';                                                                   \
    } while (0)

#define assert_message(w, part)                                                                                        \
    do {                                                                                                               \
        if (!strstr(tn_error_message(w), part)) fail_msg("\"%s\" lacks \"%s\"", tn_error_message(w), part);            \
    } while (0)

// Defines a test that gets a new world as `w`, and must leave nothing allocated once that is freed.
#define WORLD_TEST(name, world_new)                                                                                    \
    static void name##_body(tn_world *w);                                                                              \
    static void name(void **state) {                                                                                   \
        (void)state;                                                                                                   \
        Recorder recorder = {0};                                                                                       \
        tn_config config = recording(&recorder);                                                                       \
        tn_world *w = world_new(&config);                                                                              \
        name##_body(w);                                                                                                \
        assert_int_equal(tn_world_free(w), TN_OK);                                                                     \
        assert_int_equal(recorder.bytes, 0);                                                                           \
    }                                                                                                                  \
    static void name##_body(tn_world *w)

static inline Recorder *recorder_of(tn_world *w) { return tn_user(w); }

#endif
