#include "counted.h"

#include "timing.h"

size_t bytes_held;

void *counted_realloc(void *old, size_t size) {
    enum { HEADER_WORDS = 16 / sizeof(size_t) }; /* keeps malloc's alignment */
    size_t *header = old ? (size_t *)old - HEADER_WORDS : NULL;
    bytes_held += size - (header ? *header : 0);
    if (size == 0) {
        free(header);
        return NULL;
    }
    header = realloc(header, HEADER_WORDS * sizeof(size_t) + size);
    require(header != NULL, "out of memory");
    *header = size;
    return header + HEADER_WORDS;
}

void *allocate_for_world(void *user, void *old, size_t old_size, size_t size) {
    (void)user;
    (void)old_size;
    return counted_realloc(old, size);
}
