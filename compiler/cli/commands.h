// The commands and their options, as one table. Parsing and the help are both made from it.
#ifndef TENET_CLI_COMMANDS_H
#define TENET_CLI_COMMANDS_H

#include "cli/call.h"

// A set of commands is a union of these.
enum {
    FOR_BUILD = 1,
    FOR_CHECK = 2,
    FOR_TEST = 4,
    FOR_RUN = 8,
    FOR_EXPLAIN = 16,
    FOR_RULES = 32,
    FOR_LAYOUT = 64,
    FOR_ALL = 127
};

struct Command {
    const char *name; // NULL ends the table
    unsigned bit;
    const char *operands;
    const char *summary;
    ExitStatus (*run)(const Call *call);
    bool takes_words;
};

typedef enum {
    OPTION_OUTPUT,
    OPTION_NAME,
    OPTION_DEPFILE,
    OPTION_DEPFILE_TARGET,
    OPTION_SHARDS,
    OPTION_NO_LINE,
    OPTION_STRIP_NAMES,
    OPTION_TESTS,
    OPTION_SETUP,
    OPTION_EXPLAIN,
    OPTION_FILTER,
    OPTION_FRAMES,
    OPTION_STEP,
    OPTION_SEED,
    OPTION_QUERIES,
    OPTION_ALL,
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
    const char *value_name;
    const char *summary;
    const char *const *choices; // in the order of their enum, then NULL; NULL for any text
} Option;

extern const Command commands[];
extern const Option options[];

// "auto, always or never"
const char *describe_choices(Arena *arena, const Option *option);

// Complains and gives false for a wrong call.
bool parse_arguments(Call *call, int count, char **arguments);

// Of one command, or with NULL of them all.
void print_help(Arena *arena, const Command *command);

#endif
