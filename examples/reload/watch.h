// Has a world run a pack from the moment that its file changes. It fits any program.
#ifndef WATCH_H
#define WATCH_H

#include <tenet/tenet.h>

typedef struct {
    char *bytes; // to be freed; NULL if the file could not be read
    size_t size;
} Pack;

Pack read_pack(const char *path);
// `known` is what the file held when it was last read. Prints whether a changed pack was taken.
void reload_if_changed(tn_world *world, const char *path, Pack *known);

#endif
