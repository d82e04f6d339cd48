// From the command line to an Invocation. Options may stand anywhere before `--`.
#include <string.h>

#include "base/spelling.h"
#include "cli/commands.h"

typedef struct {
    const char *spelling, *value;
} GivenOption;

typedef struct {
    Invocation *invocation;
    char **next, **end;
    LIST(GivenOption) given; // what some mean depends on the command, and that may come later
    StringList operands;
} Parser;

static bool refuse(const Invocation *invocation, const char *format, ...) PRINTF_LIKE(2, 3);
static bool refuse(const Invocation *invocation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(STATUS_USAGE, "%s", arena_vformat(invocation->arena, format, arguments));
    va_end(arguments);
    return false;
}

static bool refuse_unknown(const Invocation *invocation, const char *what, Nearest nearest) {
    if (nearest.best)
        return refuse(invocation, "unknown %s `%s`; did you mean `%s`?", what, nearest.wanted, nearest.best);
    return refuse(invocation, "unknown %s `%s`; see `tenet --help`", what, nearest.wanted);
}

static bool refuse_option(const Invocation *invocation, const char *argument) {
    Nearest nearest = {.wanted = arena_copy(invocation->arena, argument, strcspn(argument, "="))};
    for (const Option *option = options; option->spelling; option++)
        if (option->form != VALUE_JOINED && strlen(option->spelling) > 2) nearest_consider(&nearest, option->spelling);
    return refuse_unknown(invocation, "option", nearest);
}

static bool switch_warning(Invocation *invocation, const Option *option, const char *name) {
    Code code;
    if (!code_from_name(name, &code)) {
        Nearest nearest = {.wanted = name};
        if (option->id == OPTION_WARNING_ON) nearest_consider(&nearest, "error");
        for (int i = 0; i < CODE_COUNT; i++)
            if (code_info((Code)i)->severity != SEVERITY_ERROR) nearest_consider(&nearest, code_info((Code)i)->name);
        nearest.wanted = arena_format(invocation->arena, "%s%s", option->spelling, name);
        if (nearest.best) nearest.best = arena_format(invocation->arena, "%s%s", option->spelling, nearest.best);
        return refuse_unknown(invocation, "warning option", nearest);
    }
    if (code_info(code)->severity == SEVERITY_ERROR)
        return refuse(invocation, "`%s` is an error, and only warnings can be turned on and off", name);
    if (option->id == OPTION_WARNING_ON)
        invocation->silenced &= ~CODE_BIT(code);
    else
        invocation->silenced |= CODE_BIT(code);
    return true;
}

// -1 when it is not one of them.
static int choice_index(const char *const *choices, const char *value) {
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], value) == 0) return i;
    return -1;
}

// `value` is NULL where none was given.
static bool apply_option(Invocation *invocation, const Option *option, const char *value) {
    int choice = option->choices && value ? choice_index(option->choices, value) : 0;
    if (choice < 0)
        return refuse(invocation, "`%s` takes %s, not `%s`", option->spelling,
                      describe_choices(invocation->arena, option->choices), value);
    switch (option->id) {
    case OPTION_OUTPUT: invocation->output_dir = value; break;
    case OPTION_NAME: invocation->name = value; break;
    case OPTION_DEPFILE: invocation->depfile = value; break;
    case OPTION_DEPFILE_TARGET: invocation->depfile_target = value; break;
    case OPTION_WATCH: invocation->watches = true; break;
    case OPTION_INTERPRETED: invocation->is_interpreted = true; break;
    case OPTION_NATIVE: invocation->is_native = true; break;
    case OPTION_SHARDS: invocation->shards = value; break;
    case OPTION_NO_LINE: invocation->no_line = true; break;
    case OPTION_DUMP: invocation->dump = (Dump)(DUMP_PLAN + choice); break;
    case OPTION_STRIP_NAMES: invocation->strips_names = true; break;
    case OPTION_TESTS: invocation->has_tests = true; break;
    case OPTION_SETUP: invocation->has_setup = true; break;
    case OPTION_EXPLAIN: invocation->explains = true; break;
    case OPTION_FILTER: invocation->filter = value; break;
    case OPTION_COVERAGE: invocation->coverage = value; break;
    case OPTION_FRAMES: invocation->frames = value; break;
    case OPTION_STEP: invocation->step = value; break;
    case OPTION_SEED: invocation->seed = value; break;
    case OPTION_QUERIES: invocation->queries = value; break;
    case OPTION_ALL: invocation->shows_all = true; break;
    case OPTION_TAG: invocation->tags = true; break;
    case OPTION_LANGUAGE: PUSH(invocation->arena, invocation->languages, value); break;
    case OPTION_HOST_LANGUAGE: invocation->bindings.language = (HostLanguage)(HOST_CSHARP + choice); break;
    case OPTION_NAMESPACE: invocation->bindings.namespace_name = value; break;
    case OPTION_LIBRARY: invocation->bindings.library = value; break;
    case OPTION_ONLY: PUSH(invocation->arena, invocation->only_paths, value); break;
    case OPTION_CHECK: invocation->only_checks = true; break;
    case OPTION_STDIO:
    case OPTION_CLIENT_PROCESS: break;
    case OPTION_ENGINE: invocation->engine = (TalkerEngine)(ENGINE_2013 + choice); break;
    case OPTION_ASSETS: PUSH(invocation->arena, invocation->asset_dirs, value); break;
    case OPTION_MODIFIER: PUSH(invocation->arena, invocation->modifiers, value); break;
    case OPTION_IMPORT_DIR: PUSH(invocation->arena, invocation->import_dirs, value); break;
    case OPTION_WERROR: invocation->warnings_are_errors = true; break;
    case OPTION_WARNING_OFF:
    case OPTION_WARNING_ON: return switch_warning(invocation, option, value);
    case OPTION_FORMAT: invocation->format = value && strcmp(value, "lcov") == 0 ? FORMAT_LCOV : (Format)choice; break;
    case OPTION_COLOR: invocation->color = value ? (ColorChoice)choice : COLOR_ALWAYS; break;
    case OPTION_HELP: invocation->wants_help = true; break;
    case OPTION_VERSION: invocation->wants_version = true; break;
    }
    return true;
}

// Sets `value` to the one that the argument itself holds, or NULL.
static const Option *find_option(const char *argument, const char **value) {
    for (const Option *option = options; option->spelling; option++) {
        size_t length = strlen(option->spelling);
        if (strncmp(argument, option->spelling, length) != 0) continue;
        const char *rest = argument + length;
        bool is_long = option->spelling[1] == '-';
        if (!*rest)
            *value = NULL;
        else if (is_long && *rest == '=')
            *value = rest + 1;
        else if (!is_long && option->form != VALUE_NONE)
            *value = rest;
        else
            continue;
        return option;
    }
    return NULL;
}

static bool depends_on_command(const Option *option) {
    return option->id == OPTION_FORMAT || option->id == OPTION_LANGUAGE || option->id == OPTION_HOST_LANGUAGE;
}

static bool parse_option(Parser *parser, const char *argument) {
    Invocation *invocation = parser->invocation;
    const char *value = NULL;
    const Option *option = find_option(strcmp(argument, "-h") == 0 ? "--help" : argument, &value);
    if (!option) return refuse_option(invocation, argument);

    if (!value && parser->next < parser->end &&
        (option->form == VALUE_NEEDED ||
         (option->form == VALUE_OPTIONAL && choice_index(option->choices, *parser->next) >= 0)))
        value = *parser->next++;
    if (option->form == VALUE_NONE && value) return refuse(invocation, "`%s` takes no value", option->spelling);
    bool is_absent = !value || (!*value && option->id != OPTION_FILTER);
    if (is_absent && (option->form == VALUE_NEEDED || option->form == VALUE_JOINED))
        return refuse(invocation, "`%s` needs its %s", option->spelling, option->value_name);
    PUSH(invocation->arena, parser->given, (GivenOption){option->spelling, value});
    return depends_on_command(option) || apply_option(invocation, option, value);
}

static bool parse_command(Invocation *invocation, const char *name) {
    if (strcmp(name, "help") == 0) {
        invocation->wants_help = true;
        return true;
    }
    Nearest nearest = {.wanted = name};
    for (const Command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            invocation->command = command;
            return true;
        }
        nearest_consider(&nearest, command->name);
    }
    return refuse_unknown(invocation, "command", nearest);
}

// For a command that reads no file.
static bool take_choice(Invocation *invocation, StringList operands) {
    const Command *command = invocation->command;
    if (!command->choices)
        return !operands.count ||
               refuse(invocation, "`tenet %s` takes no operand, so not `%s`", command->name, operands.items[0]);
    invocation->choice = operands.count == 1 ? choice_index(command->choices, operands.items[0]) : -1;
    return invocation->choice >= 0 || refuse(invocation, "`tenet %s` takes one word: %s", command->name,
                                             describe_choices(invocation->arena, command->choices));
}

// Takes the word that comes before the file off the operands.
static bool take_leading_choice(Invocation *invocation, StringList *operands) {
    const Command *command = invocation->command;
    invocation->choice = operands->count ? choice_index(command->choices, operands->items[0]) : -1;
    if (invocation->choice < 0)
        return refuse(invocation, "`tenet %s` takes the word %s first; usage: %s", command->name,
                      describe_choices(invocation->arena, command->choices),
                      command_synopsis(invocation->arena, command));
    operands->items++;
    operands->count--;
    return true;
}

static bool check_file_kind(const Invocation *invocation, const char *path) {
    if (invocation->command->bit == FOR_FMT && catalog_format_of(path))
        return refuse(invocation, "`tenet fmt` formats programs, and `%s` is a file of translations", path);
    if (!is_script_path(path) && (invocation->engine || invocation->asset_dirs.count))
        return refuse(invocation, "`%s` is for a response-rule script, and `%s` is not one",
                      invocation->engine ? "--engine" : "--assets", path);
    if (invocation->modifiers.count && invocation->engine != ENGINE_2013)
        return refuse(invocation, "`--modifier` needs `--engine 2013`, since no other engine weighs modifiers more");
    if (!is_script_path(path) || strstr(invocation->command->file_kind, "txt")) return true;
    return refuse(invocation,
                  "`tenet %s` needs a program, and `%s` is a response-rule script; convert it first, with `tenet "
                  "import talker ROOT.txt -o FILE.tenet`",
                  invocation->command->name, path);
}

static bool fit_to_command(const Parser *parser) {
    Invocation *invocation = parser->invocation;
    const Command *command = invocation->command;
    if (!command) return refuse(invocation, "no command was given; see `tenet --help`");
    FOR_EACH(GivenOption, given, parser->given) {
        const Option *option = option_of_command(command, given->spelling);
        if (!option)
            return refuse(invocation, "`tenet %s` has no option `%s`; see `tenet %s --help`", command->name,
                          given->spelling, command->name);
        if (depends_on_command(option) && !apply_option(invocation, option, given->value)) return false;
    }
    if (!command->file_kind) return take_choice(invocation, parser->operands);
    StringList operands = parser->operands;
    if (command->choices && !take_leading_choice(invocation, &operands)) return false;
    FOR_EACH(const char *, operand, operands) {
        if (!invocation->root_path)
            invocation->root_path = *operand;
        else if (command->takes_words)
            PUSH(invocation->arena, invocation->words, *operand);
        else
            return refuse(invocation, "`tenet %s` takes one file, which imports the others; `%s` is a second",
                          command->name, *operand);
    }
    if (!invocation->root_path || !*invocation->root_path)
        return refuse(invocation, "no file was given; usage: tenet %s %s", command->name, command->operands);
    if (command->bit == FOR_FMT) {
        FOR_EACH(const char *, path, invocation->words)
            if (!check_file_kind(invocation, *path)) return false;
    }
    return check_file_kind(invocation, invocation->root_path);
}

static bool is_option(const Invocation *invocation, const char *argument) {
    bool takes_standard_input = invocation->command && invocation->command->bit == FOR_FMT;
    return argument[0] == '-' && (argument[1] || !takes_standard_input);
}

bool parse_arguments(Invocation *invocation, int count, char **arguments) {
    Parser parser = {.invocation = invocation, .next = arguments, .end = arguments + count};
    invocation->silenced = SILENCED_BY_DEFAULT;
    bool takes_options = true;
    while (parser.next < parser.end) {
        const char *argument = *parser.next++;
        if (takes_options && strcmp(argument, "--") == 0) {
            takes_options = false;
        } else if (takes_options && is_option(invocation, argument)) {
            if (!parse_option(&parser, argument)) return false;
        } else if (!invocation->command) {
            if (!parse_command(invocation, argument)) return false;
        } else {
            PUSH(invocation->arena, parser.operands, argument);
        }
    }
    return invocation->wants_help || invocation->wants_version || fit_to_command(&parser);
}
