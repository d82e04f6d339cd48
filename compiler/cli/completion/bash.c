// The completion script for bash. It does not need the bash-completion package.
#include <stdio.h>

#include "cli/completion/completion.h"

static const char helpers[] =
    "# Completion of tenet for bash, from `tenet completion bash`.\n"
    "\n"
    "_tenet_offer() {\n"
    "    local match\n"
    "    while IFS= read -r match; do COMPREPLY+=(\"$match\"); done < <(compgen \"$@\" -- \"$current\")\n"
    "}\n"
    "\n"
    "_tenet_offer_paths() {\n"
    "    compopt -o filenames 2>/dev/null\n"
    "    _tenet_offer \"$@\"\n"
    "}\n"
    "\n"
    "_tenet() {\n"
    "    local current=${2-} command='' option='' operands=0 options='' kinds=() choices='' i word\n"
    "    COMPREPLY=()\n"
    "    # Bash makes three words of --name=value.\n"
    "    for ((i = 1; i <= COMP_CWORD; i++)); do\n"
    "        word=${COMP_WORDS[i]-}\n"
    "        if [[ $word == = ]]; then\n"
    "            option=${COMP_WORDS[i - 1]}\n"
    "        elif ((i == COMP_CWORD)); then\n"
    "            break\n"
    "        elif [[ $option ]]; then\n"
    "            option=\n"
    "        else\n"
    "            case $word in\n";

static const char end_of_scan[] = "            -* | help) ;;\n"
                                  "            *) if [[ $command ]]; then ((++operands)); else command=$word; fi ;;\n"
                                  "            esac\n"
                                  "        fi\n"
                                  "    done\n";

static const char closing[] = "    [[ $choices ]] && ((operands--))\n"
                              "    local kind=${kinds[operands > 0]-}\n"
                              "    if [[ $current == -* ]]; then\n"
                              "        _tenet_offer -W \"$options\"\n"
                              "    elif ((operands < 0)); then\n"
                              "        _tenet_offer -W \"$choices\"\n"
                              "    elif [[ $kind ]]; then\n"
                              "        _tenet_offer_paths -o plusdirs -f -X \"!*.${kind%|*}\"\n"
                              "        if [[ $kind == *'|'* ]]; then _tenet_offer -f -X \"!*.${kind#*|}\"; fi\n"
                              "    fi\n"
                              "}\n"
                              "\n"
                              "complete -F _tenet tenet\n";

static void print_options_with_values(OptionList list) {
    const char *separator = "            ";
    FOR_EACH(Option, option, list) {
        if (option->form != VALUE_NEEDED || (option > list.items && option[-1].id == option->id)) continue;
        printf("%s%s", separator, option->spelling);
        separator = " | ";
    }
    puts(") option=$word ;;");
}

// "build:-o", for each command that takes it.
static void print_pattern(const Option *option) {
    const char *separator = "    ";
    for (const Command *command = commands; command->name; command++) {
        if (!(option->commands & command->bit)) continue;
        printf("%s%s:%s", separator, command->name, option->spelling);
        separator = " | ";
    }
    if ((option->commands & FOR_PROGRAMS) == FOR_PROGRAMS) printf(" | :%s", option->spelling);
}

static void print_values(Arena *arena, OptionList list) {
    puts("\n    case $command:$option in");
    FOR_EACH(Option, option, list) {
        if (!option->choices && !takes_folder(option) && !takes_file(option)) continue;
        print_pattern(option);
        if (option->choices)
            printf(") _tenet_offer -W '%s' ;;\n", spaced_choices(arena, option->choices));
        else
            printf(") _tenet_offer_paths %s ;;\n", takes_folder(option) ? "-d" : "-f");
    }
    puts("    esac\n    [[ $option ]] && return");
}

// Those that every one of `wanted` takes.
static void print_options(OptionList list, unsigned wanted) {
    fputs("        options='", stdout);
    FOR_EACH(Option, option, list) {
        if ((option->commands & wanted) == wanted) printf(" %s", option->spelling);
    }
    puts("'\n        ;;");
}

static void print_commands(Arena *arena, OptionList list) {
    puts("\n    case $command in");
    for (const Command *command = commands; command->name; command++) {
        printf("    %s)\n", command->name);
        if (command->file_kind)
            printf("        kinds=('%s' '%s')\n", command->file_kind, command->word_kind ? command->word_kind : "");
        if (command->choices) printf("        choices='%s'\n", spaced_choices(arena, command->choices));
        print_options(list, command->bit);
    }
    fputs("    '')\n        choices='", stdout);
    for (const Command *command = commands; command->name; command++) printf(" %s", command->name);
    puts("'");
    print_options(list, FOR_ALL);
    puts("    esac\n");
}

void print_bash_completion(Arena *arena) {
    OptionList list = completed_options(arena);
    fputs(helpers, stdout);
    print_options_with_values(list);
    fputs(end_of_scan, stdout);
    print_values(arena, list);
    print_commands(arena, list);
    fputs(closing, stdout);
}
