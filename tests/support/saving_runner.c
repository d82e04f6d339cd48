/* The runtime's runner of `test` blocks, with one change: as each test ends, its world's save is added to the file that
 * $TENET_SAVES names, in hexadecimal. Linked before the runtime, it takes the place of the runner there. */
#include <tenet/tenet.h>

static tn_status save_and_free(tn_world *w);

#define tn_world_free save_and_free
#include "../../runtime/src/testing/testing.c" /* NOLINT(bugprone-suspicious-include) */
#undef tn_world_free

enum { BYTES_IN_A_LINE = 32 };

static tn_status save_and_free(tn_world *w) {
    const char *path = getenv("TENET_SAVES");
    FILE *file = path ? fopen(path, "a") : NULL;
    tn_buffer saved;
    if (!file || tn_save(w, &saved) != TN_OK) abort();
    (void)fputs(((const outcome *)w->config.user)->title, file);
    for (size_t i = 0; i < saved.size; i++)
        (void)fprintf(file, "%s%02x", i % BYTES_IN_A_LINE ? "" : "\n", ((const unsigned char *)saved.data)[i]);
    tn_buffer_free(w, &saved);
    if (fputc('\n', file) == EOF || fclose(file) != 0) abort();
    return tn_world_free(w);
}
