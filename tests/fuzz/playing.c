#include "playing.h"

static void hash_line(void *user, const char *line) {
    uint64_t *hash = user;
    for (; *line; line++) *hash = *hash * 31 + (unsigned char)*line;
}

static void require_message(void *user, tn_status status, const char *message) {
    (void)user;
    REQUIRE(status < 0 && message[0]);
}

tn_world *new_world(uint64_t seed, uint64_t *printed) {
    tn_world *world =
        saves_world_new(&(tn_config){.seed = seed, .user = printed, .print = hash_line, .error = require_message});
    REQUIRE(world);
    return world;
}

// Odd values in a save may lead to a fault, which leaves the world whole.
static void require_whole(tn_status status) { REQUIRE(status == TN_OK || status == TN_FAULT); }

static void read_lines(tn_world *world) {
    for (int i = 0; i < 6; i++) {
        char text[64];
        REQUIRE(tn_language(world, i % 2 ? "fr" : "en") == TN_OK);
        REQUIRE(tn_line_text(world, &saves_Speech_get(world)->lines[i / 2], text, sizeof text) >= 0);
        hash_line(tn_user(world), text);
    }
}

void play(tn_world *world, int turns) {
    read_lines(world);
    for (int turn = 0; turn < turns; turn++) {
        require_whole(saves_stir(world));
        require_whole(tn_update(world, 0.1 * (turn % 8)));
    }
    require_whole(saves_show(world));
}

tn_buffer save(tn_world *world) {
    tn_buffer saved;
    REQUIRE(tn_save(world, &saved) == TN_OK);
    return saved;
}
