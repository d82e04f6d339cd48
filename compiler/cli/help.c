// Prints `--help`, from the table of commands.
#include <stdio.h>

#include "cli/commands.h"

// Those that every one of `wanted` takes.
static void print_options(Arena *arena, unsigned wanted) {
    puts("\nOptions:");
    for (const Option *option = options; option->spelling; option++)
        if ((option->commands & wanted) == wanted)
            printf("  %-22s %s\n", option_synopsis(arena, option), option_meaning(arena, option));
}

static void print_terms(const char *title, const Definition *terms, int width) {
    printf("\n%s:\n", title);
    for (const Definition *term = terms; term->name; term++) printf("  %-*s %s\n", width, term->name, term->meaning);
}

void print_help(Arena *arena, const Command *command) {
    if (command) {
        printf("Usage: %s [OPTION ...]\n\n%s.\n", command_synopsis(arena, command), command->summary);
        print_options(arena, command->bit);
    } else {
        printf("Usage: tenet COMMAND FILE.tenet [OPTION ...]\n\nTenet %s.\n\nCommands:\n", product_summary);
        for (const Command *each = commands; each->name; each++) printf("  %-11s %s\n", each->name, each->summary);
        print_options(arena, FOR_PROGRAMS);
        puts("\n`tenet COMMAND --help` adds that command's own options.");
        print_terms("Environment", environment_variables, 11);
    }
    print_terms("Exit status", exit_statuses, 2);
}
