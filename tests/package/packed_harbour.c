/* Plays a pack of ../portability/harbour.tenet through the shared runtime alone, with a save, a load and a reload on
 * the way. It prints all that the program does, so that platforms can be compared. */
#include <stdio.h>
#include <tenet/named.h>

enum { FRAMES = 600, MOST_PACK_BYTES = 1 << 16 };

static void on_print(void *user, const char *line) {
    (void)user;
    puts(line);
}

static bool appraise(tn_world *w, double wide, float narrow, int64_t whole) {
    struct {
        double wide;
        float narrow;
        int64_t whole;
    } parameters = {wide, narrow, whole};
    uint64_t result = 0;
    if (tn_function_call(w, tn_lookup(w, TN_FUNCTION, "appraise"), &parameters, &result) != TN_OK) return false;
    return printf("%08lx%08lx\n", (unsigned long)(result >> 32), (unsigned long)(result & 0xFFFFFFFF)) > 0;
}

static bool save_and_load(tn_world *w) {
    tn_buffer saved = {0};
    bool is_done = tn_save(w, &saved) == TN_OK && tn_load(w, saved.data, saved.size) == TN_OK;
    tn_buffer_free(w, &saved);
    return is_done;
}

int main(int argc, char **argv) {
    static unsigned char pack[MOST_PACK_BYTES];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) return 2;
    size_t size = fread(pack, 1, sizeof pack, file);
    fclose(file);

    tn_config config = {0};
    config.seed = UINT64_C(0xFEDCBA9876543210);
    config.print = on_print;
    tn_world *w = tn_world_open(pack, size, &config);
    bool is_well = w != NULL;
    for (int frame = 0; is_well && frame < FRAMES; frame++) {
        if (frame % 200 == 0) is_well = tn_spawn_named(w, "Barge") != TN_NONE && save_and_load(w);
        if (frame == FRAMES / 2) is_well = tn_reload(w, pack, size) == TN_OK;
        is_well = is_well && tn_update(w, 1.0 / (24 + frame % 37)) == TN_OK &&
                  appraise(w, (frame - 300) * 1e9 / 7, (float)frame / 3, frame);
    }
    tn_world_free(w);
    return !is_well;
}
