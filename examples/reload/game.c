#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): asks for mkstemp and fdopen
#include "game.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Closes `descriptor`.
static bool copy_file(const char *path, int descriptor) {
    FILE *from = fopen(path, "rb");
    bool is_whole = from != NULL;
    char block[16384];
    for (size_t size; is_whole && (size = fread(block, 1, sizeof block, from)) > 0;)
        is_whole = write(descriptor, block, size) == (ssize_t)size;
    if (from) {
        is_whole = is_whole && !ferror(from);
        (void)fclose(from);
    }
    return close(descriptor) == 0 && is_whole;
}

// Given a name that it has open, dlopen gives the old library again, and a linker may overwrite a file that is in use.
// A copy under a new name avoids both.
static void *open_copy(const char *path) {
    char copy[4096];
    (void)snprintf(copy, sizeof copy, "%s.XXXXXX", path);
    int descriptor = mkstemp(copy);
    void *library = NULL;
    if (descriptor < 0 || !copy_file(path, descriptor))
        perror(path);
    else if (!(library = dlopen(copy, RTLD_NOW | RTLD_LOCAL)))
        (void)fprintf(stderr, "%s\n", dlerror());
    if (descriptor >= 0) unlink(copy);
    return library;
}

// ISO C has no cast from dlsym's result to a function pointer, so its bytes are copied.
static bool find(void *library, const char *name, void *function_pointer) {
    void *address = dlsym(library, name);
    if (!address) (void)fprintf(stderr, "The library has no `%s`.\n", name);
    memcpy(function_pointer, &address, sizeof address);
    return address != NULL;
}

bool open_game(Game *game, const char *library) {
    void *opened = open_copy(library);
    if (!opened) return false;

    *game = (Game){.library = opened};
    if (find(opened, "lighthouse_world_new", &game->world_new) && find(opened, "tn_world_free", &game->world_free) &&
        find(opened, "tn_update", &game->update) && find(opened, "tn_save", &game->save) &&
        find(opened, "tn_load", &game->load) && find(opened, "tn_buffer_free", &game->buffer_free))
        game->world = game->world_new(NULL); // a host with externs or listeners would attach them here
    if (!game->world) dlclose(opened);
    return game->world != NULL;
}

// The old build stays open until the new one has accepted the save. The default hooks print why it did not.
bool reload_game(Game *game, const char *library) {
    Game next;
    if (!open_game(&next, library)) return false;

    tn_buffer saved;
    bool is_carried =
        game->save(game->world, &saved) == TN_OK && next.load(next.world, saved.data, saved.size) == TN_OK;
    game->buffer_free(game->world, &saved);

    close_game(is_carried ? game : &next);
    if (is_carried) *game = next;
    return is_carried;
}

void close_game(Game *game) {
    game->world_free(game->world);
    dlclose(game->library);
}
