/* Hosts any program in a file called program.tenet, of the module MODULE, that exports `play` and `show`. Its arguments
 * are done in turn: `play`, `show`, `init`, `update SECONDS`, `save FILE`, `load FILE` and `reload PACK`. What the
 * world prints goes to standard output. So does a refused load, after a check that it changed nothing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "program.h"

#define JOIN(module, name) module##_##name
#define NAME_IN(module, name) JOIN(module, name)
#define OWN(name) NAME_IN(MODULE, name)

enum { MOST_BYTES = 1 << 20 };

static bool save(tn_world *w, const char *path) {
    tn_buffer saved;
    if (tn_save(w, &saved) != TN_OK) return false;
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(saved.data, 1, saved.size, file) == saved.size;
    tn_buffer_free(w, &saved);
    return file && fclose(file) == 0 && is_written;
}

static bool read_file(const char *path, unsigned char *bytes, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    *size = fread(bytes, 1, MOST_BYTES, file);
    return fclose(file) == 0;
}

static bool reload(tn_world *w, const char *path) {
    static unsigned char bytes[MOST_BYTES];
    size_t size = 0;
    return read_file(path, bytes, &size) && tn_reload(w, bytes, size) == TN_OK;
}

static bool load(tn_world *w, const char *path) {
    static unsigned char bytes[MOST_BYTES];
    size_t size = 0;
    if (!read_file(path, bytes, &size)) return false;

    tn_buffer before;
    tn_buffer after;
    tn_save(w, &before);
    tn_status status = tn_load(w, bytes, size);
    if (status == TN_BAD_SAVE) printf("refused: %s\n", tn_error_message(w));
    tn_save(w, &after);
    bool is_unchanged = before.size == after.size && memcmp(before.data, after.data, before.size) == 0;
    tn_buffer_free(w, &before);
    tn_buffer_free(w, &after);
    return status == TN_OK || (status == TN_BAD_SAVE && is_unchanged);
}

/* Gives the next command, or NULL if this one fails. */
static char **obey(tn_world *w, char **words) {
    if (strcmp(words[0], "play") == 0) return OWN(play)(w) == TN_OK ? words + 1 : NULL;
    if (strcmp(words[0], "show") == 0) return OWN(show)(w) == TN_OK ? words + 1 : NULL;
    if (strcmp(words[0], "init") == 0) return tn_init(w) == TN_OK ? words + 1 : NULL;
    if (!words[1]) return NULL;
    if (strcmp(words[0], "update") == 0) return tn_update(w, strtod(words[1], NULL)) == TN_OK ? words + 2 : NULL;
    if (strcmp(words[0], "save") == 0) return save(w, words[1]) ? words + 2 : NULL;
    if (strcmp(words[0], "reload") == 0) return reload(w, words[1]) ? words + 2 : NULL;
    return strcmp(words[0], "load") == 0 && load(w, words[1]) ? words + 2 : NULL;
}

int main(int argc, char **argv) {
    tn_world *w = OWN(world_new)(NULL);
    char **words = argc && w ? argv + 1 : NULL;
    while (words && *words) words = obey(w, words);
    tn_world_free(w);
    return !words;
}
