// Fuzzes the reader of packs, the interpreter and tn_reload, with each input's size and checksum put right.
//
// An input mostly keeps the checksum of the seed that it came from, and a seed's file is named after that. So the pack
// can be reloaded into a world of the program that it is a damaged copy of.
#include <string.h>

#include "reloading.h"
#include "sealing.h"
#include "touring.h"

enum { MOST_STEPS = 300, MOST_MEMORY = 6 << 20, MOST_SEED_BYTES = 1 << 16 };

static size_t allocated;

static void *allocate(void *user, void *old, size_t old_size, size_t size) {
    (void)user;
    if (size > old_size && size - old_size > MOST_MEMORY - allocated) return NULL;
    allocated += size - old_size;
    if (size) return realloc(old, size);
    free(old);
    return NULL;
}

static void read_line(void *user, const char *line) { *(size_t *)user += strlen(line); }

static void read_error(void *user, tn_status status, const char *message) {
    REQUIRE(status < 0 && message[0]);
    read_line(user, message);
}

static size_t length_read;
static const tn_config config = {
    .user = &length_read, .allocate = allocate, .print = read_line, .error = read_error, .step_limit = MOST_STEPS};

static void save_and_load(tn_world *world) {
    tn_buffer saved;
    if (tn_save(world, &saved) == TN_OK) tn_load(world, saved.data, saved.size);
    tn_buffer_free(world, &saved);
}

static bool reload(tn_world *world, const uint8_t *pack, size_t size) {
    tn_buffer before;
    tn_buffer after = {NULL, 0, 0};
    bool is_saved = tn_save(world, &before) == TN_OK;
    tn_status status = tn_reload(world, pack, size);
    REQUIRE(status == TN_OK || status == TN_BAD_PACK || status == TN_NO_MEMORY);
    if (status != TN_OK && is_saved && tn_save(world, &after) == TN_OK)
        REQUIRE(after.size == before.size && !memcmp(after.data, before.data, after.size));
    tn_buffer_free(world, &before);
    tn_buffer_free(world, &after);
    return status == TN_OK;
}

// Gives its size, or 0 if there is none.
static size_t read_seed(uint64_t checksum, uint8_t *seed) {
    char path[64];
    (void)snprintf(path, sizeof path, "seeds/pack/%016llx", (unsigned long long)checksum);
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(seed, 1, MOST_SEED_BYTES, file) : 0;
    if (file) (void)fclose(file);
    return size;
}

static void reload_and_go_back(tn_world *world, const uint8_t *pack, size_t size, const uint8_t *seed,
                               size_t seed_size) {
    if (!world) return;
    attach(world);
    tour(world);
    if (reload(world, pack, size)) {
        tour(world);
        if (reload(world, seed, seed_size)) tn_update(world, 0.1);
    }
    tn_world_free(world);
}

static void try_pack(const uint8_t *pack, size_t size, uint64_t former_checksum) {
    static uint8_t seed[MOST_SEED_BYTES];
    tn_world *world = tn_world_open(pack, size, &config);
    if (!world) return;
    bool may_fit_header = tn_lookup(world, TN_RULESET, "Bark") && tn_lookup(world, TN_EXTERN, "draw");
    attach(world);
    tour(world);
    save_and_load(world);
    tn_update(world, 0.1);
    tn_world_free(world);

    size_t seed_size = read_seed(former_checksum, seed);
    if (may_fit_header) reload_and_go_back(game_world_new(&config), pack, size, seed, seed_size);
    if (seed_size) reload_and_go_back(tn_world_open(seed, seed_size, &config), pack, size, seed, seed_size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *sealed = malloc(size ? size : 1);
    REQUIRE(sealed);
    memcpy(sealed, data, size);
    uint64_t former_checksum = size >= TN_SAVE_HEADER_SIZE ? tn_get_number(data + TN_SAVE_CHECKSUM_AT, 8) : 0;
    if (size >= TN_SAVE_HEADER_SIZE) seal(sealed, size);
    try_pack(sealed, size, former_checksum);
    free(sealed);
    REQUIRE(allocated == 0);
    return 0;
}
