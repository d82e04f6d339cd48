// Fuzzes tn_load with each input as it is, and again with its size and checksum put right.
#include <string.h>

#include "playing.h"
#include "sealing.h"

static void require_unchanged(tn_world *world, tn_buffer before) {
    tn_buffer after = save(world);
    REQUIRE(after.size == before.size && !memcmp(after.data, before.data, after.size));
    tn_buffer_free(world, &after);
}

// However odd its values, a loaded world must run, and its own save must carry on as it does.
static void require_playable(tn_world *world, uint64_t *printed) {
    play(world, 4);
    tn_buffer saved = save(world);
    uint64_t copy_printed = 0;
    tn_world *copy = new_world(0, &copy_printed);
    tn_status status = tn_load(copy, saved.data, saved.size);
    if (status != TN_OK) fprintf(stderr, "%s\n", tn_error_message(copy));
    REQUIRE(status == TN_OK);
    tn_buffer_free(world, &saved);

    *printed = copy_printed = 0;
    play(world, 6);
    play(copy, 6);
    REQUIRE(*printed == copy_printed);
    REQUIRE(tn_world_free(copy) == TN_OK);
}

static void try_loading(tn_world *world, const uint8_t *data, size_t size) {
    tn_buffer before = save(world);
    tn_status status = tn_load(world, data, size);
    if (status == TN_OK) {
        require_playable(world, tn_user(world));
    } else {
        REQUIRE(status == TN_BAD_SAVE && tn_error_message(world)[0]);
        require_unchanged(world, before);
    }
    tn_buffer_free(world, &before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t printed = 0;
    tn_world *world = new_world(1, &printed);
    play(world, 3);
    try_loading(world, data, size);

    if (size >= TN_SAVE_HEADER_SIZE) {
        uint8_t *sealed = malloc(size);
        REQUIRE(sealed);
        memcpy(sealed, data, size);
        seal(sealed, size);
        try_loading(world, sealed, size);
        free(sealed);
    }
    REQUIRE(tn_world_free(world) == TN_OK);
    return 0;
}
