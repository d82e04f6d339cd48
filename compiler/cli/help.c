// `--help`.
#include <stdio.h>

#include "cli/commands.h"

static const char *synopsis(Arena *arena, const Option *option) {
    switch (option->form) {
    case VALUE_NEEDED: return arena_format(arena, "%s %s", option->spelling, option->value_name);
    case VALUE_OPTIONAL: return arena_format(arena, "%s[=%s]", option->spelling, option->value_name);
    case VALUE_JOINED: return arena_format(arena, "%s%s", option->spelling, option->value_name);
    case VALUE_NONE: break;
    }
    return option->spelling;
}

// Those that every one of `wanted` takes.
static void print_options(Arena *arena, unsigned wanted) {
    puts("\nOptions:");
    for (const Option *option = options; option->spelling; option++) {
        if ((option->commands & wanted) != wanted) continue;
        printf("  %-22s %s", synopsis(arena, option), option->summary);
        if (option->choices) printf(" %s", describe_choices(arena, option));
        putchar('\n');
    }
}

void print_help(Arena *arena, const Command *command) {
    if (command) {
        printf("Usage: tenet %s %s [OPTION ...]\n\n%s.\n", command->name, command->operands, command->summary);
        print_options(arena, command->bit);
    } else {
        puts("Usage: tenet COMMAND FILE.tenet [OPTION ...]\n\nTenet compiles components, rules, systems and events to "
             "C.\n\nCommands:");
        for (const Command *each = commands; each->name; each++) printf("  %-8s %s\n", each->name, each->summary);
        print_options(arena, FOR_ALL);
        puts("\n`tenet COMMAND --help` adds that command's own options.");
    }
    puts("\nExit status: 0 for success, 1 for a fault in the input or a failed test, 2 for a wrong call.");
}
