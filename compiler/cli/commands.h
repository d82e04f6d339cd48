// The commands and their options, as one table. Parsing, the help, the manual page and the
// shells' completions are all made from it.
#ifndef TENET_CLI_COMMANDS_H
#define TENET_CLI_COMMANDS_H

#include "cli/invocation.h"

// A set of commands is a union of these.
enum {
    FOR_BUILD = 1,
    FOR_CHECK = 2,
    FOR_TEST = 4,
    FOR_RUN = 8,
    FOR_EXPLAIN = 16,
    FOR_RULES = 32,
    FOR_LAYOUT = 64,
    FOR_FMT = 128,
    FOR_PACK = 256,
    FOR_LINES = 512,
    FOR_BINDINGS = 1024,
    FOR_PROGRAMS = 2047, // all those above, which read a program
    FOR_IMPORT = 2048,
    FOR_DIAGNOSED = 4095, // all those above, which report diagnostics
    FOR_LSP = 4096,
    FOR_WARNED = 8191, // all those above, which can warn
    FOR_MANUAL = 8192,
    FOR_COMPLETION = 16384,
    FOR_COVERAGE = 32768, // it reads a program too, but has formats of its own and no warnings
    FOR_ALL = 65535
};

struct Command {
    const char *name; // NULL ends the table
    unsigned bit;
    const char *operands;
    const char *summary;
    ExitStatus (*run)(const Invocation *invocation);
    bool takes_words;
    const char *file_kind;      // the extensions that its file may have, with `|` between them; NULL if it takes none
    const char *word_kind;      // that of the operands after the file; NULL where they are no files
    const char *const *choices; // for a command that takes one of these words, before any file
};

typedef enum {
    OPTION_OUTPUT,
    OPTION_NAME,
    OPTION_DEPFILE,
    OPTION_DEPFILE_TARGET,
    OPTION_WATCH,
    OPTION_INTERPRETED,
    OPTION_NATIVE,
    OPTION_SHARDS,
    OPTION_NO_LINE,
    OPTION_DUMP,
    OPTION_STRIP_NAMES,
    OPTION_TESTS,
    OPTION_SETUP,
    OPTION_EXPLAIN,
    OPTION_FILTER,
    OPTION_COVERAGE,
    OPTION_FRAMES,
    OPTION_STEP,
    OPTION_SEED,
    OPTION_QUERIES,
    OPTION_ALL,
    OPTION_TAG,
    OPTION_LANGUAGE,
    OPTION_HOST_LANGUAGE,
    OPTION_NAMESPACE,
    OPTION_LIBRARY,
    OPTION_ONLY,
    OPTION_CHECK,
    OPTION_STDIO,
    OPTION_CLIENT_PROCESS,
    OPTION_ENGINE,
    OPTION_ASSETS,
    OPTION_MODIFIER,
    OPTION_IMPORT_DIR,
    OPTION_WERROR,
    OPTION_WARNING_OFF,
    OPTION_WARNING_ON,
    OPTION_FORMAT,
    OPTION_COLOR,
    OPTION_HELP,
    OPTION_VERSION
} OptionId;

typedef enum {
    VALUE_NONE,
    VALUE_NEEDED,   // `--name x`, `--name=x`, `-I x` or `-Ix`
    VALUE_OPTIONAL, // the next argument is the value only if it is one of the choices
    VALUE_JOINED    // `-Wtie`
} ValueForm;

typedef struct {
    const char *spelling; // NULL ends the table
    OptionId id;
    unsigned commands;
    ValueForm form;
    const char *value_name; // the shells complete DIR and FILE
    const char *summary;
    const char *const *choices; // in the order of their enum, then NULL; NULL for any text
} Option;

// In the order of `tenet completion`'s choices.
typedef enum { SHELL_BASH, SHELL_ZSH, SHELL_FISH } Shell;

typedef struct {
    const char *name; // NULL ends a table
    const char *meaning;
} Definition;

extern const char product_summary[];
extern const Definition exit_statuses[];
extern const Definition environment_variables[];
extern const Command commands[];
extern const Option options[];

// Commands can each have their own entry for one spelling, as for `-o`. NULL if this one has none.
const Option *option_of_command(const Command *command, const char *spelling);

// "auto, always or never"
const char *describe_choices(Arena *arena, const char *const *choices);

// "--color[=WHEN]"
const char *option_synopsis(Arena *arena, const Option *option);

// The summary, and any choices.
const char *option_meaning(Arena *arena, const Option *option);

// "tenet check FILE.tenet"
const char *command_synopsis(Arena *arena, const Command *command);

// Complains and gives false for a wrong command line.
bool parse_arguments(Invocation *invocation, int count, char **arguments);

// Of one command, or with NULL of them all.
void print_help(Arena *arena, const Command *command);

#endif
