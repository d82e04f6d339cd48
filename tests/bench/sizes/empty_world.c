/* Prints the bytes that a new world of the combat example holds. */
#include <stdio.h>
#include <stdlib.h>

#include "combat.h"

static void *allocate(void *user, void *old, size_t old_size, size_t size) {
    size_t *held = user;
    *held += size - old_size;
    if (size) return realloc(old, size);
    free(old);
    return NULL;
}

int main(void) {
    size_t held = 0;
    tn_world *w = combat_world_new(&(tn_config){.user = &held, .allocate = allocate});
    if (!w) return EXIT_FAILURE;
    printf("%zu\n", held);
    return tn_world_free(w);
}
