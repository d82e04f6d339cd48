// Saves that the test owns, so that they outlive their world and a read past their end is caught.
#ifndef TESTS_HOST_SAVING_H
#define TESTS_HOST_SAVING_H

#include "harness.h"

typedef struct {
    unsigned char *data;
    size_t size;
} Save;

static inline Save copy_bytes(const unsigned char *data, size_t size) {
    Save copy = {malloc(size ? size : 1), size};
    if (!copy.data) abort();
    memcpy(copy.data, data, size);
    return copy;
}

static inline Save read_file(const char *path) {
    static unsigned char bytes[1 << 18];
    FILE *file = fopen(path, "rb");
    if (!file) abort();
    size_t size = fread(bytes, 1, sizeof bytes, file);
    (void)fclose(file);
    return copy_bytes(bytes, size);
}

static inline Save save_of(tn_world *w) {
    tn_buffer buffer;
    assert_int_equal(tn_save(w, &buffer), TN_OK);
    Save save = copy_bytes(buffer.data, buffer.size);
    tn_buffer_free(w, &buffer);
    return save;
}

// Equal worlds give equal bytes, so this tells whether a world is as it was.
static inline bool saves_as(tn_world *w, Save expected) {
    Save found = save_of(w);
    bool is_same = found.size == expected.size && memcmp(found.data, expected.data, found.size) == 0;
    free(found.data);
    return is_same;
}

#endif
