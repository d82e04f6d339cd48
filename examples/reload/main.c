// Keeps a world running while its rules are edited: when their file changes, it rebuilds them and carries the world
// over. CMakeLists.txt defines the paths.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): asks for posix_spawn, poll and isatty
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "game.h"

extern char **environ;

// FNV-1a of the text, since a file's time may not tell two quick edits apart.
static uint64_t hash_of_rules(void) {
    uint64_t hash = 0xcbf29ce484222325;
    FILE *file = fopen(RULES_SOURCE, "rb");
    if (!file) return hash;
    for (int byte; (byte = getc(file)) != EOF;) hash = (hash ^ (uint64_t)byte) * 0x100000001b3;
    (void)fclose(file);
    return hash;
}

// The build's messages go to standard error, out of the way of the game's.
static bool build_rules(void) {
    char *command[] = {CMAKE_PROGRAM,  "--build",  BUILD_FOLDER,        "--target",
                       "reload_rules", "--config", BUILD_CONFIGURATION, NULL};
    if (!BUILD_CONFIGURATION[0]) command[5] = NULL;

    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return false;
    pid_t child;
    int status;
    bool has_ended = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO) == 0 &&
                     posix_spawn(&child, command[0], &actions, NULL, command, environ) == 0 &&
                     waitpid(child, &status, 0) == child;
    posix_spawn_file_actions_destroy(&actions);
    return has_ended && status == 0;
}

static void take_up_edits(Game *game) {
    if (!build_rules())
        puts("-- The build failed, so the old rules go on.");
    else if (!reload_game(game, RULES_LIBRARY))
        puts("-- The world could not be carried over, so the old rules go on.");
    else
        puts("-- Reloaded.");
}

// At a terminal an hour takes a second, until Enter is pressed. From a pipe, each line is an hour.
static bool wait_for_next_hour(void) {
    (void)fflush(stdout);
    if (isatty(STDIN_FILENO)) {
        struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
        if (poll(&keyboard, 1, 1000) <= 0) return true;
    }
    int byte;
    do byte = getchar();
    while (byte != '\n' && byte != EOF);
    return byte != EOF && !isatty(STDIN_FILENO);
}

static void run_while_watching(Game *game) {
    uint64_t known = hash_of_rules();
    printf("Edit %s while this runs. Enter quits.\n", RULES_SOURCE);
    while (wait_for_next_hour()) {
        uint64_t latest = hash_of_rules();
        if (latest != known) take_up_edits(game);
        known = latest;
        game->update(game->world, 1); // a fault is printed, and the next edit can mend it
    }
}

// With nobody to edit anything, the world is carried over to a second copy of the same build.
static bool demonstrate(Game *game) {
    for (int hour = 1; hour <= 8; hour++) {
        if (hour == 5) {
            if (!reload_game(game, RULES_LIBRARY)) return false;
            puts("-- Reloaded.");
        }
        if (game->update(game->world, 1) != TN_OK) return false;
    }
    return true;
}

int main(int count, char **arguments) {
    bool is_piped = count == 2 && strcmp(arguments[1], "-") == 0;
    if (count > 1 && !is_piped) {
        (void)fputs("Usage: reload [-]\nWith -, each line of standard input is an hour.\n", stderr);
        return 2;
    }

    Game game;
    if (!open_game(&game, RULES_LIBRARY)) return EXIT_FAILURE;
    bool went_well = true;
    if (is_piped || isatty(STDIN_FILENO))
        run_while_watching(&game);
    else
        went_well = demonstrate(&game);
    close_game(&game);
    return went_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
