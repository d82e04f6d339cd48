// A compiled game that watches a pack, and runs it from the moment that it changes. `examples/run reload` has
// `tenet pack --watch` write that pack whenever lighthouse.tenet is saved.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): asks for poll and isatty
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lighthouse.h"
#include "watch.h"

// These calls are the same before a reload and after it.
static void write_log(tn_world *world) {
    const lighthouse_Watch *watch = lighthouse_Watch_get(world);
    for (lighthouse_Offshore it = lighthouse_Offshore_begin(world); lighthouse_Offshore_next(&it);) {
        for (int32_t i = 0; i < it.count; i++) {
            lighthouse_Entry_query query = lighthouse_Entry_default();
            query.ship = it.entities[i];
            tn_string entry;
            const char *text = lighthouse_Entry_match(world, &query, &entry) > 0 ? tn_text(world, entry) : "sails on";
            printf("Hour %d - ship %d - %s %s\n", (int)watch->hour, (int)watch->ships, tn_text(world, it.Ship[i].name),
                   text);
        }
    }
}

// False at the end of the input.
static bool skip_line(void) {
    int byte;
    do byte = getchar();
    while (byte != '\n' && byte != EOF);
    return byte != EOF;
}

// From a pipe, each line is an hour. At a terminal an hour takes a second, until Enter is pressed. With neither, there
// are eight hours.
static bool wait_for_hour(int hour, bool is_piped) {
    (void)fflush(stdout);
    if (is_piped) return skip_line();
    if (!isatty(STDIN_FILENO)) return hour <= 8;
    struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&keyboard, 1, 1000) <= 0) return true;
    (void)skip_line();
    return false;
}

int main(int count, char **arguments) {
    bool is_piped = count == 3 && strcmp(arguments[2], "-") == 0;
    if (count != 2 && !is_piped) {
        (void)fputs("Usage: reload FILE.tpack [-]\nWith -, each line of standard input is an hour.\n", stderr);
        return 2;
    }

    // The game starts with its compiled rules, so the pack that is there now is only for comparing.
    Pack known = read_pack(arguments[1]);
    if (!known.bytes) {
        perror(arguments[1]);
        return EXIT_FAILURE;
    }

    if (!is_piped && isatty(STDIN_FILENO)) puts("Enter quits.");
    tn_world *world = lighthouse_world_new(NULL);
    bool is_made = world != NULL;
    for (int hour = 1; is_made && wait_for_hour(hour, is_piped); hour++) {
        reload_if_changed(world, arguments[1], &known);
        tn_update(world, 1); // a fault is printed, and the next edit can mend it
        write_log(world);
    }
    tn_world_free(world);
    free(known.bytes);
    return is_made ? EXIT_SUCCESS : EXIT_FAILURE;
}
