// The terminal's side of Companions: it shows three events, passes on the player's choices, and takes edits.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): asks for getline, isatty and sleep
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "../reload/watch.h"
#include "companions.h"

static void show(tn_world *world, const tn_line *line) {
    char text[512];
    if (tn_line_text(world, line, text, sizeof text) >= 0) puts(text);
}

static tn_status on_said(tn_world *world, tn_entity target, companions_Said *said, void *user) {
    (void)target, (void)user;
    printf("  %s: ", tn_text(world, said->name));
    show(world, &said->text);
    return TN_OK;
}

static tn_status on_told(tn_world *world, tn_entity target, companions_Told *told, void *user) {
    (void)target, (void)user;
    putchar('\n');
    show(world, &told->text);
    return TN_OK;
}

static tn_status on_offered(tn_world *world, tn_entity target, companions_Offered *offered, void *user) {
    (void)target, (void)user;
    printf("  %d. ", (int)offered->number);
    show(world, &offered->title);
    return TN_OK;
}

// The number on the next line of input, or 0 if it has none; -1 at the end of the input.
static int32_t read_number(void) {
    char *line = NULL;
    size_t room = 0;
    long number = -1;
    if (getline(&line, &room, stdin) >= 0) {
        number = strtol(line, NULL, 10);
        if (number < 0 || number > INT32_MAX) number = 0;
    }
    free(line);
    return (int32_t)number;
}

typedef struct {
    const char *pack_path, *language; // or NULL
    bool is_piped, is_live;           // with neither, nobody is playing
} Options;

// A fault is printed and the game goes on, since the next edit can mend it.
static void play(tn_world *world, Options options, Pack *known) {
    for (bool has_arrived = false; !has_arrived; companions_has_arrived(world, &has_arrived)) {
        bool is_waiting = false;
        companions_is_waiting(world, &is_waiting);
        if (is_waiting) (void)fputs("> ", stdout);
        (void)fflush(stdout);

        int32_t number = is_waiting && (options.is_piped || options.is_live) ? read_number() : 1;
        if (number < 0) return;
        if (is_waiting && !options.is_live) printf("%d\n", (int)number);
        if (!is_waiting && options.is_live) sleep(1);

        if (options.pack_path) reload_if_changed(world, options.pack_path, known);
        if ((is_waiting ? companions_choose(world, number, NULL) : tn_update(world, 1)) == TN_NO_MEMORY) return;
    }
}

int main(int count, char **arguments) {
    Options options = {0};
    for (int i = 1; i < count; i++) {
        const char *extension = strrchr(arguments[i], '.');
        if (strcmp(arguments[i], "-") == 0)
            options.is_piped = true;
        else if (extension && strcmp(extension, ".tpack") == 0)
            options.pack_path = arguments[i];
        else
            options.language = arguments[i];
    }
    options.is_live = !options.is_piped && isatty(STDIN_FILENO);

    // The game starts with its compiled rules, so the pack that is there now is only for comparing.
    Pack known = {NULL, 0};
    if (options.pack_path && !(known = read_pack(options.pack_path)).bytes) {
        perror(options.pack_path);
        return EXIT_FAILURE;
    }

    tn_config config = {0};
    config.seed = options.is_live ? (uint64_t)time(NULL) : 1;
    tn_world *world = companions_world_new(&config);
    bool is_ready = world && (!options.language || tn_language(world, options.language) == TN_OK) &&
                    companions_Said_listen(world, 0, on_said, NULL) == TN_OK &&
                    companions_Told_listen(world, 0, on_told, NULL) == TN_OK &&
                    companions_Offered_listen(world, 0, on_offered, NULL) == TN_OK;
    if (is_ready)
        play(world, options, &known);
    else
        (void)fputs("Usage: companions [FILE.tpack] [LANGUAGE] [-]\nWith -, it reads choices from a pipe.\n", stderr);
    tn_world_free(world);
    free(known.bytes);
    return is_ready ? EXIT_SUCCESS : 2;
}
