// What the writers of the shells' completion scripts share.
#ifndef TENET_CLI_COMPLETION_COMPLETION_H
#define TENET_CLI_COMPLETION_COMPLETION_H

#include "cli/commands.h"

typedef LIST(Option) OptionList;

// The table's options, with `-WCODE` and `-Wno-CODE` spelled out for each warning.
OptionList completed_options(Arena *arena);

bool takes_folder(const Option *option);
bool takes_file(const Option *option);

// "bash zsh fish"
const char *spaced_choices(Arena *arena, const char *const *choices);

// Puts a backslash before each character that is in `special`.
const char *backslashed(Arena *arena, const char *string, const char *special);

void print_bash_completion(Arena *arena);
void print_zsh_completion(Arena *arena);
void print_fish_completion(Arena *arena);

#endif
