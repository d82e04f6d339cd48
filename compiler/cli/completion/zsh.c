// The completion script for zsh. It works as a file `_tenet` on $fpath, and also when it is sourced.
#include <stdio.h>

#include "cli/completion/completion.h"

// As one more argument, on a line of its own.
static void print_argument(Arena *arena, const char *argument) {
    printf(" \\\n            \"%s\"", backslashed(arena, argument, "\\\"$`"));
}

static const char *value_action(Arena *arena, const Option *option) {
    if (option->choices) return arena_format(arena, "(%s)", spaced_choices(arena, option->choices));
    if (takes_folder(option)) return "_files -/";
    return takes_file(option) ? "_files" : " ";
}

// In the notation of `_arguments`.
static const char *option_spec(Arena *arena, const Option *option) {
    const char *summary = backslashed(arena, option_meaning(arena, option), "[]:\\");
    if (option->form == VALUE_NONE) return arena_format(arena, "%s[%s]", option->spelling, summary);
    bool repeats = option->id == OPTION_IMPORT_DIR || option->id == OPTION_LANGUAGE || option->id == OPTION_ONLY ||
                   option->id == OPTION_ASSETS || option->id == OPTION_MODIFIER;
    const char *joint = option->spelling[1] == '-' ? "=" : "+";
    return arena_format(arena, "%s%s%s[%s]:%s:%s", repeats ? "*" : "", option->spelling,
                        option->form == VALUE_OPTIONAL ? "=-" : joint, summary, option->value_name,
                        value_action(arena, option));
}

// Those that every one of `wanted` takes.
static void print_options(Arena *arena, OptionList list, unsigned wanted) {
    FOR_EACH(Option, option, list) {
        if ((option->commands & wanted) == wanted) print_argument(arena, option_spec(arena, option));
    }
}

static void print_command(Arena *arena, OptionList list, const Command *command) {
    printf("    %s)\n        _arguments -S :", command->name);
    print_options(arena, list, command->bit);
    if (command->choices)
        print_argument(arena, arena_format(arena, ":choice:(%s)", spaced_choices(arena, command->choices)));
    if (command->file_kind)
        print_argument(arena, arena_format(arena, ":file:_files -g '*.(%s)(-.)'", command->file_kind));
    if (command->word_kind)
        print_argument(arena, arena_format(arena, "*:file:_files -g '*.%s(-.)'", command->word_kind));
    else if (command->takes_words)
        print_argument(arena, "*:word: ");
    puts("\n        ;;");
}

void print_zsh_completion(Arena *arena) {
    OptionList list = completed_options(arena);
    fputs("#compdef tenet\n"
          "# Completion of tenet for zsh, from `tenet completion zsh`.\n\n"
          "_tenet() {\n"
          "    if ((CURRENT == 2)); then\n"
          "        local -a names\n"
          "        set --",
          stdout);
    for (const Command *command = commands; command->name; command++)
        print_argument(arena, arena_format(arena, "%s:%s", command->name, command->summary));
    fputs("\n        names=(\"$@\")\n        _arguments : ':command:{_describe command names}'", stdout);
    print_options(arena, list, FOR_ALL);
    puts("\n        return\n    fi\n\n    shift words\n    ((CURRENT--))\n    case $words[1] in");
    for (const Command *command = commands; command->name; command++) print_command(arena, list, command);
    puts("    esac\n}\n\n"
         "if [[ $funcstack[1] == _tenet ]]; then _tenet \"$@\"; else compdef _tenet tenet; fi");
}
