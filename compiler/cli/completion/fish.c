// The completion script for fish.
#include <stdio.h>
#include <string.h>

#include "cli/completion/completion.h"

// An unknown command completes to every path. Fish's own filter by suffix lets other files through.
static const char helpers[] =
    "# Completion of tenet for fish, from `tenet completion fish`.\n"
    "\n"
    "function __tenet_files -a kind\n"
    "    set -l token (commandline -ct)\n"
    "    string match -q -- '-*' $token; and return\n"
    "    complete -C \"__tenet_no_command $token\" | string match -er \"(?:\\.(?:$kind)|/)(?:\\t|\\$)\"\n"
    "end\n"
    "\n"
    "function __tenet_has_file -a kind\n"
    "    string match -qr -- \"\\.(?:$kind)\\$\" (commandline -opc)\n"
    "end\n"
    "\n"
    "complete -c tenet -f\n";

static void end_with_summary(Arena *arena, const char *summary) {
    printf(" -d '%s'\n", backslashed(arena, summary, "\\'"));
}

static void print_command(Arena *arena, const Command *command) {
    printf("complete -c tenet -n __fish_use_subcommand -a %s", command->name);
    end_with_summary(arena, command->summary);
    const char *start = arena_format(arena, "complete -c tenet -n '__fish_seen_subcommand_from %s", command->name);
    if (command->choices) {
        const char *choices = spaced_choices(arena, command->choices);
        printf("%s; and not __fish_seen_subcommand_from %s' -a '%s'\n", start, choices, choices);
        start = arena_format(arena, "%s; and __fish_seen_subcommand_from %s", start, choices);
    }
    if (command->file_kind)
        printf("%s; and not __tenet_has_file \"%s\"' -a '(__tenet_files \"%s\")'\n", start, command->file_kind,
               command->file_kind);
    if (command->word_kind)
        printf("%s; and __tenet_has_file %s' -a '(__tenet_files %s)'\n", start, command->file_kind, command->word_kind);
}

static void print_option(Arena *arena, const Option *option) {
    fputs("complete -c tenet", stdout);
    if (option->commands != FOR_ALL) {
        fputs(" -n '__fish_seen_subcommand_from", stdout);
        for (const Command *command = commands; command->name; command++)
            if (option->commands & command->bit) printf(" %s", command->name);
        putchar('\'');
    }
    if (option->spelling[1] == '-')
        printf(" -l %s", option->spelling + 2);
    else
        printf(" -%c %s", strlen(option->spelling) == 2 ? 's' : 'o', option->spelling + 1);
    if (option->form == VALUE_NEEDED) fputs(takes_file(option) ? " -r -F" : " -x", stdout);
    if (option->choices) printf(" -a '%s'", spaced_choices(arena, option->choices));
    if (takes_folder(option)) fputs(" -a '(__fish_complete_directories)'", stdout);
    end_with_summary(arena, option_meaning(arena, option));
}

void print_fish_completion(Arena *arena) {
    fputs(helpers, stdout);
    for (const Command *command = commands; command->name; command++) print_command(arena, command);
    OptionList list = completed_options(arena);
    FOR_EACH(Option, option, list) print_option(arena, option);
}
