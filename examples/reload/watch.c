#include "watch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Pack read_pack(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return (Pack){NULL, 0};
    Pack pack = {NULL, 0};
    for (char *more; !feof(file) && !ferror(file) && (more = realloc(pack.bytes, pack.size + BUFSIZ));) {
        pack.bytes = more;
        pack.size += fread(pack.bytes + pack.size, 1, BUFSIZ, file);
    }
    if (!feof(file)) {
        free(pack.bytes);
        pack.bytes = NULL;
    }
    (void)fclose(file);
    return pack;
}

// It compares the bytes, since a file's time may not tell two quick edits apart.
void reload_if_changed(tn_world *world, const char *path, Pack *known) {
    Pack latest = read_pack(path);
    if (!latest.bytes) return;
    if (latest.size != known->size || memcmp(latest.bytes, known->bytes, latest.size) != 0) {
        // The default error hook prints why a pack is refused.
        bool is_taken = tn_reload(world, latest.bytes, latest.size) == TN_OK;
        puts(is_taken ? "-- Reloaded." : "-- The pack was refused, so the old rules go on.");
    }
    free(known->bytes);
    *known = latest;
}
