#ifndef CANVAS_H
#define CANVAS_H

#include "walkers.h"

// Rows from the top, of blue, green, red and a spare byte: what both BMP and SDL take.
typedef struct {
    uint8_t pixels[WALKERS_HEIGHT][WALKERS_WIDTH][4];
} Canvas;

void draw_world(Canvas *canvas, tn_world *world);

// Gives false, with errno set, when the file cannot be written.
bool save_bmp(const Canvas *canvas, const char *path);

// Animates the world until the window is closed. Gives false at once where there is no display.
bool show_window(Canvas *canvas, tn_world *world);

#endif
