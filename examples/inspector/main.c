// An inspector for any program. The one thing that it knows of this one is `cellar_world_new`.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): asks for getline and isatty
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"

tn_world *cellar_world_new(const tn_config *config);

static void read_commands(tn_world *world) {
    bool prompts = isatty(STDIN_FILENO);
    if (prompts) puts("Type help for the commands.");
    char *line = NULL;
    size_t capacity = 0;
    do {
        if (prompts) printf("> ");
        (void)fflush(stdout);
    } while (getline(&line, &capacity, stdin) >= 0 && run_command(world, line));
    free(line);
}

// With nobody to type anything, it shows all that there is.
static void show_everything(tn_world *world) {
    run_command(world, (char[]){"types"});
    run_command(world, (char[]){"list"});
    for (tn_entity entity = TN_NONE; (entity = tn_next_entity(world, entity)) != TN_NONE;) {
        char line[32];
        (void)snprintf(line, sizeof line, "show %llx", (unsigned long long)entity);
        printf("> %s\n", line);
        run_command(world, line);
    }
}

int main(int count, char **arguments) {
    bool is_piped = count == 2 && strcmp(arguments[1], "-") == 0;
    if (count > 1 && !is_piped) {
        (void)fputs("Usage: inspector [-]\nWith -, commands come from standard input.\n", stderr);
        return 2;
    }

    tn_world *world = cellar_world_new(NULL);
    if (!world) return EXIT_FAILURE;
    tn_init(world);
    if (is_piped || isatty(STDIN_FILENO))
        read_commands(world);
    else
        show_everything(world);
    tn_world_free(world);
    return EXIT_SUCCESS;
}
