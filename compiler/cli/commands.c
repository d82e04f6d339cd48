#include "cli/commands.h"

#include <string.h>

#include "base/text.h"

const char product_summary[] = "compiles components, rules, systems and events to C";

const Definition exit_statuses[] = {
    {"0", "Success, with or without warnings"},
    {"1", "A fault in the input, or a failed test or check"},
    {"2", "A wrong call"},
    {0},
};

const Definition environment_variables[] = {
    {"CC", "The C compiler for test and run, with --native or C files (default cc)"},
    {"CFLAGS", "Its further flags"},
    {"TMPDIR", "Where they then make their temporary folder"},
    {"NO_COLOR", "When not empty, --color=auto means never"},
    {0},
};

static const char *const shells[] = {"bash", "zsh", "fish", NULL};
static const char *const importers[] = {"talker", NULL};

const Command commands[] = {
    {"build", FOR_BUILD, "FILE.tenet -o DIR", "Compile a program to a C header and a C source file", run_build, false,
     "tenet", NULL, NULL},
    {"pack", FOR_PACK, "FILE.tenet -o FILE.tpack", "Compile a program to a pack, which needs no C compiler", run_pack,
     false, "tenet", NULL, NULL},
    {"bindings", FOR_BINDINGS, "FILE.tenet --language LANGUAGE -o FILE",
     "Write a program's interface for C#, or as JSON", run_bindings, false, "tenet", NULL, NULL},
    {"check", FOR_CHECK, "FILE.tenet|ROOT.txt", "Report every error and warning, and write nothing", run_check, false,
     "tenet|txt", NULL, NULL},
    {"test", FOR_TEST, "FILE.tenet [HOST.c ...]", "Run the test blocks", run_test, true, "tenet", "c", NULL},
    {"run", FOR_RUN, "FILE.tenet [HOST.c ...]", "Run init, some updates and shutdown", run_frames, true, "tenet", "c",
     NULL},
    {"explain", FOR_EXPLAIN, "FILE.tenet|ROOT.txt RULESET [FACT=VALUE ...]",
     "Show which rules win for these facts, and why the others lose", run_explain, true, "tenet|txt", NULL, NULL},
    {"rules", FOR_RULES, "FILE.tenet", "List each rule with its score, its doc comment and its strings", run_rules,
     false, "tenet", NULL, NULL},
    {"coverage", FOR_COVERAGE, "FILE.tenet SAVE ...", "Add up saves, and list the rules that never ran or ran most",
     run_coverage, true, "tenet", "save", NULL},
    {"lines", FOR_LINES, "FILE.tenet", "Give lines ids, export them, or show how many are translated", run_lines, false,
     "tenet", NULL, NULL},
    {"layout", FOR_LAYOUT, "FILE.tenet", "Show sizes, field offsets and the bytes saved by packing", run_layout, false,
     "tenet", NULL, NULL},
    {"fmt", FOR_FMT, "FILE.tenet ...", "Format files in place; - is standard input to standard output", run_fmt, true,
     "tenet", "tenet", NULL},
    {"import", FOR_IMPORT, "talker ROOT.txt -o FILE.tenet", "Convert Source-engine response rules to a program",
     run_import, false, "txt", NULL, importers},
    {"lsp", FOR_LSP, "", "Serve an editor, as a language server on standard input and output", run_lsp, false, NULL,
     NULL, NULL},
    {"manual", FOR_MANUAL, "", "Print the manual page, as roff", run_manual, false, NULL, NULL, NULL},
    {"completion", FOR_COMPLETION, "bash|zsh|fish", "Print a completion script for a shell", run_completion, false,
     NULL, NULL, shells},
    {0},
};

static const char *const formats[] = {"text", "json", "sarif", "msvc", NULL};
static const char *const coverage_formats[] = {"text", "json", "lcov", NULL};
static const char *const host_languages[] = {"csharp", "json", NULL};
static const char *const stages[] = {"plan", "ir", NULL};
static const char *const color_choices[] = {"auto", "always", "never", NULL};

// The first that matches is taken, so `-Werror` and `-Wno-` come before `-W`.
const Option options[] = {
    {"-o", OPTION_OUTPUT, FOR_BUILD, VALUE_NEEDED, "DIR", "Write the files into DIR, which is made if need be", NULL},
    {"-o", OPTION_OUTPUT, FOR_PACK, VALUE_NEEDED, "FILE", "Write the pack to FILE", NULL},
    {"-o", OPTION_OUTPUT, FOR_BINDINGS, VALUE_NEEDED, "FILE", "Write the bindings to FILE", NULL},
    {"-o", OPTION_OUTPUT, FOR_IMPORT, VALUE_NEEDED, "FILE", "Write the program to FILE", NULL},
    {"-o", OPTION_OUTPUT, FOR_LINES, VALUE_NEEDED, "FILE", "Make FILE.po or FILE.csv, or bring it up to date", NULL},
    {"--name", OPTION_NAME, FOR_BUILD | FOR_TEST | FOR_RUN, VALUE_NEEDED, "STEM", "Name the files STEM.h and STEM.c",
     NULL},
    {"--depfile", OPTION_DEPFILE, FOR_BUILD | FOR_PACK | FOR_BINDINGS, VALUE_NEEDED, "FILE",
     "List the files that were read, as a Make rule", NULL},
    {"--depfile-target", OPTION_DEPFILE_TARGET, FOR_BUILD | FOR_PACK | FOR_BINDINGS, VALUE_NEEDED, "FILE",
     "Make FILE that rule's target, in place of the files written", NULL},
    {"--watch", OPTION_WATCH, FOR_PACK, VALUE_NONE, NULL, "Pack again whenever a source changes, until interrupted",
     NULL},
    {"--interpreted", OPTION_INTERPRETED, FOR_BUILD, VALUE_NONE, NULL,
     "Put a pack in the C file, in place of compiled code", NULL},
    {"--native", OPTION_NATIVE, FOR_TEST | FOR_RUN, VALUE_NONE, NULL,
     "Compile with $CC and $CFLAGS, and do not interpret", NULL},
    {"--shards", OPTION_SHARDS, FOR_BUILD, VALUE_NEEDED, "N", "Also write STEM_1.c to STEM_N.c, to compile in parallel",
     NULL},
    {"--no-line", OPTION_NO_LINE, FOR_BUILD, VALUE_NONE, NULL, "Leave out #line directives", NULL},
    {"--dump", OPTION_DUMP, FOR_BUILD, VALUE_NEEDED, "STAGE", "Write no files, and print this stage:", stages},
    {"--strip-names", OPTION_STRIP_NAMES, FOR_BUILD | FOR_PACK, VALUE_NONE, NULL,
     "Keep the names of rules and criteria out of the output", NULL},
    {"--tests", OPTION_TESTS, FOR_BUILD, VALUE_NONE, NULL, "Add the test blocks, and a main that runs them", NULL},
    {"--setup", OPTION_SETUP, FOR_BUILD, VALUE_NONE, NULL, "With --tests, call the host's tenet_setup for each world",
     NULL},
    {"--explain", OPTION_EXPLAIN, FOR_BUILD | FOR_TEST | FOR_RUN, VALUE_NONE, NULL,
     "Give each ruleset an _explain function in C", NULL},
    {"--filter", OPTION_FILTER, FOR_TEST, VALUE_NEEDED, "TEXT", "Run only the tests whose title contains TEXT", NULL},
    {"--coverage", OPTION_COVERAGE, FOR_TEST, VALUE_NEEDED, "FILE", "Write how often each rule ran to FILE, for lcov",
     NULL},
    {"--frames", OPTION_FRAMES, FOR_RUN, VALUE_NEEDED, "N", "Run N updates (default 1)", NULL},
    {"--dt", OPTION_STEP, FOR_RUN, VALUE_NEEDED, "SECONDS", "Make each update this long (default 1/60)", NULL},
    {"--seed", OPTION_SEED, FOR_RUN, VALUE_NEEDED, "N", "Seed the world's random numbers (default 0)", NULL},
    {"--queries", OPTION_QUERIES, FOR_EXPLAIN, VALUE_NEEDED, "FILE", "Answer each line of FILE as a query", NULL},
    {"--all", OPTION_ALL, FOR_EXPLAIN, VALUE_NONE, NULL, "Show every rule, and not only the nearest", NULL},
    {"--tag", OPTION_TAG, FOR_LINES, VALUE_NONE, NULL, "Write an id after each line that has none", NULL},
    {"--language", OPTION_LANGUAGE, FOR_LINES, VALUE_NEEDED, "TAG",
     "With -o, a language of the file; CSV may have several", NULL},
    {"--language", OPTION_HOST_LANGUAGE, FOR_BINDINGS, VALUE_NEEDED, "LANGUAGE", "Write them in", host_languages},
    {"--namespace", OPTION_NAMESPACE, FOR_BINDINGS, VALUE_NEEDED, "NAME",
     "Put the C# in this namespace, and not in the module's", NULL},
    {"--library", OPTION_LIBRARY, FOR_BINDINGS, VALUE_NEEDED, "NAME",
     "Have the C# load the compiled module from this library", NULL},
    {"--only", OPTION_ONLY, FOR_LINES, VALUE_NEEDED, "PATH",
     "Take only the lines in this file or folder; may be repeated", NULL},
    {"--check", OPTION_CHECK, FOR_FMT, VALUE_NONE, NULL, "Write nothing; show a diff and fail if a file would change",
     NULL},
    {"--stdio", OPTION_STDIO, FOR_LSP, VALUE_NONE, NULL, "Change nothing; some editors always pass it", NULL},
    {"--clientProcessId", OPTION_CLIENT_PROCESS, FOR_LSP, VALUE_NEEDED, "N",
     "Change nothing; the server ends when its input does", NULL},
    {"--engine", OPTION_ENGINE, FOR_CHECK | FOR_EXPLAIN | FOR_IMPORT | FOR_LSP, VALUE_NEEDED, "ENGINE",
     "Read a script as this engine does:", talker_engine_names},
    {"--assets", OPTION_ASSETS, FOR_CHECK | FOR_IMPORT | FOR_LSP, VALUE_NEEDED, "DIR",
     "Look for a script's scenes in DIR; may be repeated", NULL},
    {"--modifier", OPTION_MODIFIER, FOR_EXPLAIN, VALUE_NEEDED, "KEY",
     "With --engine 2013, weigh KEY as a modifier; may be repeated", NULL},
    {"-I", OPTION_IMPORT_DIR, FOR_PROGRAMS | FOR_IMPORT | FOR_COVERAGE | FOR_LSP, VALUE_NEEDED, "DIR",
     "Look for imports, or a mod's scripts, in DIR too", NULL},
    {"-Werror", OPTION_WERROR, FOR_WARNED, VALUE_NONE, NULL, "Treat warnings as errors", NULL},
    {"-Wno-", OPTION_WARNING_OFF, FOR_WARNED, VALUE_JOINED, "CODE", "Turn a warning off", NULL},
    {"-W", OPTION_WARNING_ON, FOR_WARNED, VALUE_JOINED, "CODE", "Turn a warning on", NULL},
    {"--format", OPTION_FORMAT, FOR_DIAGNOSED, VALUE_NEEDED, "FORMAT", "Report as", formats},
    {"--format", OPTION_FORMAT, FOR_COVERAGE, VALUE_NEEDED, "FORMAT", "Report as", coverage_formats},
    {"--color", OPTION_COLOR, FOR_DIAGNOSED | FOR_COVERAGE, VALUE_OPTIONAL, "WHEN",
     "Colour the diagnostics:", color_choices},
    {"--help", OPTION_HELP, FOR_ALL, VALUE_NONE, NULL, "Show this help", NULL},
    {"--version", OPTION_VERSION, FOR_ALL, VALUE_NONE, NULL, "Show the version", NULL},
    {0},
};

const Option *option_of_command(const Command *command, const char *spelling) {
    for (const Option *option = options; option->spelling; option++)
        if (strcmp(option->spelling, spelling) == 0 && (option->commands & command->bit)) return option;
    return NULL;
}

const char *describe_choices(Arena *arena, const char *const *choices) {
    Text text = {.arena = arena};
    for (const char *const *choice = choices; *choice; choice++) {
        if (choice != choices) text_add(&text, choice[1] ? ", " : " or ");
        text_add(&text, *choice);
    }
    return text_string(&text);
}

const char *option_synopsis(Arena *arena, const Option *option) {
    switch (option->form) {
    case VALUE_NEEDED: return arena_format(arena, "%s %s", option->spelling, option->value_name);
    case VALUE_OPTIONAL: return arena_format(arena, "%s[=%s]", option->spelling, option->value_name);
    case VALUE_JOINED: return arena_format(arena, "%s%s", option->spelling, option->value_name);
    case VALUE_NONE: break;
    }
    return option->spelling;
}

const char *option_meaning(Arena *arena, const Option *option) {
    if (!option->choices) return option->summary;
    return arena_format(arena, "%s %s", option->summary, describe_choices(arena, option->choices));
}

const char *command_synopsis(Arena *arena, const Command *command) {
    return arena_format(arena, "tenet %s%s%s", command->name, *command->operands ? " " : "", command->operands);
}
