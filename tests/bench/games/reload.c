/* `reload PACK SIZE` opens a pack, and prints the seconds that each of a few reloads of it takes. */
#include <tenet/tenet.h>

#include "../timing.h"

enum { ROUNDS = 5 };

int main(int count, char **words) {
    require(count == 3, "expected a pack and its size");
    size_t size = strtoul(words[2], NULL, 10);
    void *pack = allocate(size, 1);
    FILE *file = fopen(words[1], "rb");
    require(file && fread(pack, 1, size, file) == size && fclose(file) == 0, "cannot read the pack");
    tn_world *w = tn_world_open(pack, size, NULL);
    require(w != NULL, "cannot open the pack");
    for (int i = 0; i < ROUNDS; i++) {
        double start = nanoseconds();
        require(tn_reload(w, pack, size) == TN_OK, "cannot reload the pack");
        printf("seconds %f\n", (nanoseconds() - start) / 1e9);
    }
    tn_world_free(w);
    free(pack);
    return 0;
}
