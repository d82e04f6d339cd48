// `tenet completion`: prints a shell's completion script.
#include "cli/completion/completion.h"

#include <string.h>

#include "base/text.h"

OptionList completed_options(Arena *arena) {
    OptionList list = {0};
    for (const Option *option = options; option->spelling; option++) {
        if (option->form != VALUE_JOINED) {
            PUSH(arena, list, *option);
            continue;
        }
        for (int i = 0; i < CODE_COUNT; i++) {
            const CodeInfo *info = code_info((Code)i);
            if (info->severity == SEVERITY_ERROR) continue;
            Option whole = {.spelling = arena_format(arena, "%s%s", option->spelling, info->name),
                            .id = option->id,
                            .commands = option->commands,
                            .summary = arena_format(arena, "%s: %s", option->summary, info->summary)};
            PUSH(arena, list, whole);
        }
    }
    return list;
}

bool takes_folder(const Option *option) { return option->value_name && strcmp(option->value_name, "DIR") == 0; }

bool takes_file(const Option *option) {
    return option->value_name && (strcmp(option->value_name, "FILE") == 0 || strcmp(option->value_name, "PATH") == 0);
}

const char *spaced_choices(Arena *arena, const char *const *choices) {
    Text text = {.arena = arena};
    for (int i = 0; choices[i]; i++) text_format(&text, "%s%s", i ? " " : "", choices[i]);
    return text_string(&text);
}

const char *backslashed(Arena *arena, const char *string, const char *special) {
    Text text = {.arena = arena};
    for (const char *at = string; *at; at++) {
        if (strchr(special, *at)) text_add_char(&text, '\\');
        text_add_char(&text, *at);
    }
    return text_string(&text);
}

ExitStatus run_completion(const Invocation *invocation) {
    switch ((Shell)invocation->choice) {
    case SHELL_BASH: print_bash_completion(invocation->arena); break;
    case SHELL_ZSH: print_zsh_completion(invocation->arena); break;
    case SHELL_FISH: print_fish_completion(invocation->arena); break;
    }
    return STATUS_OK;
}
