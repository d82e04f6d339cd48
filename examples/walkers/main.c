// Shows the walkers in a window. With no window to be had, or given a file's name, it draws them to that file.
#include <stdio.h>
#include <stdlib.h>

#include "canvas.h"

enum { FRAMES_PER_SECOND = 60, SECONDS_TO_POSE = 3 };

static bool take_picture(Canvas *canvas, tn_world *world, const char *path) {
    for (int frame = 0; frame < SECONDS_TO_POSE * FRAMES_PER_SECOND; frame++)
        if (tn_update(world, 1.0 / FRAMES_PER_SECOND) != TN_OK) return false;

    draw_world(canvas, world);
    if (!save_bmp(canvas, path)) {
        perror(path);
        return false;
    }
    printf("Drew %d walkers in %s\n", WALKERS_CROWD, path);
    return true;
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fputs("Usage: walkers [FILE.bmp]\n", stderr);
        return 2;
    }
    tn_world *world = walkers_world_new(NULL);
    if (!world) return EXIT_FAILURE;

    static Canvas canvas;
    bool shown = false;
#ifdef HAVE_WINDOW
    if (argc == 1) shown = show_window(&canvas, world);
#endif
    if (!shown) shown = take_picture(&canvas, world, argc == 2 ? argv[1] : "walkers.bmp");

    tn_world_free(world);
    return shown ? EXIT_SUCCESS : EXIT_FAILURE;
}
