// Draws the world's lights into pixels, and writes the pixels to a file.
#include "canvas.h"

#include <stdio.h>
#include <string.h>

enum { RADIUS = 3, BACKGROUND = 14 };

static void brighten(uint8_t *channel, float light) {
    float sum = (float)*channel + light;
    *channel = (uint8_t)(sum < 255 ? sum : 255);
}

// A soft dot, whose light adds to what is there.
static void draw_light(Canvas *canvas, walkers_Position at, walkers_Color color, float level) {
    for (int y = (int)at.y - RADIUS; y <= (int)at.y + RADIUS; y++) {
        for (int x = (int)at.x - RADIUS; x <= (int)at.x + RADIUS; x++) {
            if (x < 0 || x >= WALKERS_WIDTH || y < 0 || y >= WALKERS_HEIGHT) continue;
            float dx = (float)x - at.x, dy = (float)y - at.y;
            float spread = 1 + (dx * dx + dy * dy) / 2;
            float light = 190 * level / (spread * spread);
            brighten(&canvas->pixels[y][x][0], light * color.blue);
            brighten(&canvas->pixels[y][x][1], light * color.green);
            brighten(&canvas->pixels[y][x][2], light * color.red);
        }
    }
}

void draw_world(Canvas *canvas, tn_world *world) {
    memset(canvas->pixels, BACKGROUND, sizeof canvas->pixels);

    // Each batch is a set of plain arrays, straight from the world's storage.
    for (walkers_Lights it = walkers_Lights_begin(world); walkers_Lights_next(&it);)
        for (int32_t i = 0; i < it.count; i++) draw_light(canvas, it.Position[i], it.Color[i], it.Glow[i].level);
}

static void put_little_endian(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

bool save_bmp(const Canvas *canvas, const char *path) {
    uint8_t header[54] = {
        'B',      'M', [10] = 54 /* pixels' offset */, [14] = 40 /* header's size */, [26] = 1 /* planes */,
        [28] = 32 /* bits a pixel */};
    put_little_endian(header + 2, sizeof header + sizeof canvas->pixels);
    put_little_endian(header + 18, WALKERS_WIDTH);
    put_little_endian(header + 22, (uint32_t)-WALKERS_HEIGHT); // negative: the top row is first

    FILE *file = fopen(path, "wb");
    if (!file) return false;
    bool written = fwrite(header, sizeof header, 1, file) && fwrite(canvas->pixels, sizeof canvas->pixels, 1, file);
    return fclose(file) == 0 && written;
}
