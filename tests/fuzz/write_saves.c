// `write_saves FOLDER` writes the first inputs of the target that loads saves.
#include "playing.h"

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    for (int seed = 0; seed < 12; seed++) {
        uint64_t printed = 0;
        tn_world *world = new_world((uint64_t)seed, &printed);
        play(world, seed * seed);
        tn_buffer saved = save(world);

        char path[FILENAME_MAX];
        (void)snprintf(path, sizeof path, "%s/%d.save", argv[1], seed);
        FILE *file = fopen(path, "wb");
        REQUIRE(file && fwrite(saved.data, 1, saved.size, file) == saved.size && fclose(file) == 0);

        tn_buffer_free(world, &saved);
        tn_world_free(world);
    }
    return 0;
}
