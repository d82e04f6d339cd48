// Shows the canvas in an SDL2 window. Built only where SDL2 is found.
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "canvas.h"

enum { FRAME_MILLISECONDS = 16 };

// With no display, SDL falls back to a driver that shows nothing.
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

enum { LONGEST_FRAME_MS = 100 };

static bool wants_to_quit(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return true;
    return false;
}

static void animate(SDL_Window *window, SDL_Surface *picture, Canvas *canvas, tn_world *world) {
    for (Uint32 before = SDL_GetTicks(); !wants_to_quit();) {
        Uint32 now = SDL_GetTicks();
        // Every fixed step of an update runs, so a frame that stalled must not make the next one slower still.
        if (tn_update(world, SDL_min(now - before, LONGEST_FRAME_MS) / 1000.0) != TN_OK) return;
        before = now;

        draw_world(canvas, world);
        SDL_BlitSurface(picture, NULL, SDL_GetWindowSurface(window), NULL);
        SDL_UpdateWindowSurface(window);

        Uint32 spent = SDL_GetTicks() - now;
        if (spent < FRAME_MILLISECONDS) SDL_Delay(FRAME_MILLISECONDS - spent);
    }
}

bool show_window(Canvas *canvas, tn_world *world) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && has_display())
        window = SDL_CreateWindow("Walkers", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WALKERS_WIDTH,
                                  WALKERS_HEIGHT, 0);
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormatFrom(canvas->pixels, WALKERS_WIDTH, WALKERS_HEIGHT, 32,
                                                              sizeof canvas->pixels[0], SDL_PIXELFORMAT_BGRA32);
    bool opened = window && picture;
    if (opened) {
        SDL_SetSurfaceBlendMode(picture, SDL_BLENDMODE_NONE);
        animate(window, picture, canvas, world);
    }
    SDL_FreeSurface(picture);
    if (window) SDL_DestroyWindow(window);
    SDL_Quit();
    return opened;
}
