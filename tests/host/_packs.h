// The packs that _versions.py makes, and worlds to reload them into.
#ifndef TESTS_HOST_PACKS_H
#define TESTS_HOST_PACKS_H

#include "_saving.h"
#include "reloading.h"
#include <tenet/named.h>

// The ids of Bark's rules in the first version.
enum { HELLO = 1, IDLE, WARN };

static inline Save read_pack(const char *name) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s.tpack", PACKS, name);
    return read_file(path);
}

// These two free the bytes at once, so a later use of them is caught.
static inline tn_status try_reload(tn_world *w, const char *name) {
    Save pack = read_pack(name);
    tn_status status = tn_reload(w, pack.data, pack.size);
    free(pack.data);
    return status;
}

static inline tn_world *open_pack(const char *name, const tn_config *config) {
    Save pack = read_pack(name);
    tn_world *w = tn_world_open(pack.data, pack.size, config);
    free(pack.data);
    return w;
}

static inline tn_world *open_first(const tn_config *config) { return open_pack("first", config); }

static inline void reload(tn_world *w, const char *name) {
    if (try_reload(w, name) != TN_OK) fail_msg("%s: %s", name, tn_error_message(w));
}

static inline void forget_printed(tn_world *w) { recorder_of(w)->printed[0] = '\0'; }

static inline int32_t call(tn_world *w, const char *function) {
    int32_t result = 0;
    assert_int_equal(tn_function_call(w, tn_lookup(w, TN_FUNCTION, function), NULL, &result), TN_OK);
    return result;
}

#endif
