// One build of the rules, and a world that it runs.
#ifndef RELOAD_GAME_H
#define RELOAD_GAME_H

#include <tenet/tenet.h>

// A world belongs to the library that made it, so every call on it goes through that library's functions.
typedef struct {
    void *library;
    tn_world *world;

    tn_world *(*world_new)(const tn_config *config);
    tn_status (*world_free)(tn_world *world);
    tn_status (*update)(tn_world *world, double seconds);
    tn_status (*save)(tn_world *world, tn_buffer *saved);
    tn_status (*load)(tn_world *world, const void *data, size_t size);
    void (*buffer_free)(tn_world *world, tn_buffer *saved);
} Game;

// Loads a library and makes a new world. On failure, prints the cause and leaves nothing open.
bool open_game(Game *game, const char *library);

// Moves the world to the library as it is now. On failure, prints the cause and leaves the game as it was.
bool reload_game(Game *game, const char *library);

void close_game(Game *game);

#endif
