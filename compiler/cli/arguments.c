// From the command line to a Call. Options may stand anywhere before `--`.
#include <string.h>

#include "base/spelling.h"
#include "cli/commands.h"

typedef struct {
    Call *call;
    char **next, **end;
    LIST(const Option *) given;
    StringList operands;
} Parser;

static bool refuse(const Call *call, const char *format, ...) PRINTF_LIKE(2, 3);
static bool refuse(const Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(STATUS_WRONG_CALL, "%s", arena_vformat(call->arena, format, arguments));
    va_end(arguments);
    return false;
}

static bool refuse_unknown(const Call *call, const char *what, Nearest nearest) {
    if (nearest.best) return refuse(call, "unknown %s `%s`; did you mean `%s`?", what, nearest.wanted, nearest.best);
    return refuse(call, "unknown %s `%s`; see `tenet --help`", what, nearest.wanted);
}

static bool refuse_option(const Call *call, const char *argument) {
    Nearest nearest = {.wanted = arena_copy(call->arena, argument, strcspn(argument, "="))};
    for (const Option *option = options; option->spelling; option++)
        if (option->form != VALUE_JOINED && strlen(option->spelling) > 2) nearest_consider(&nearest, option->spelling);
    return refuse_unknown(call, "option", nearest);
}

static bool switch_warning(Call *call, const Option *option, const char *name) {
    Code code;
    if (!code_from_name(name, &code)) {
        Nearest nearest = {.wanted = name};
        if (option->id == OPTION_WARNING_ON) nearest_consider(&nearest, "error");
        for (int i = 0; i < CODE_COUNT; i++)
            if (code_info((Code)i)->severity == SEVERITY_WARNING) nearest_consider(&nearest, code_info((Code)i)->name);
        nearest.wanted = arena_format(call->arena, "%s%s", option->spelling, name);
        if (nearest.best) nearest.best = arena_format(call->arena, "%s%s", option->spelling, nearest.best);
        return refuse_unknown(call, "warning option", nearest);
    }
    if (code_info(code)->severity == SEVERITY_ERROR)
        return refuse(call, "`%s` is an error, and only warnings can be turned on and off", name);
    if (option->id == OPTION_WARNING_ON)
        call->silenced &= ~CODE_BIT(code);
    else
        call->silenced |= CODE_BIT(code);
    return true;
}

// -1 when it is not one of them.
static int choice_index(const char *const *choices, const char *value) {
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], value) == 0) return i;
    return -1;
}

// `value` is NULL where none was given.
static bool apply_option(Call *call, const Option *option, const char *value) {
    int choice = option->choices && value ? choice_index(option->choices, value) : 0;
    if (choice < 0)
        return refuse(call, "`%s` takes %s, not `%s`", option->spelling, describe_choices(call->arena, option->choices),
                      value);
    switch (option->id) {
    case OPTION_OUTPUT: call->output_dir = value; break;
    case OPTION_NAME: call->name = value; break;
    case OPTION_DEPFILE: call->depfile = value; break;
    case OPTION_DEPFILE_TARGET: call->depfile_target = value; break;
    case OPTION_SHARDS: call->shards = value; break;
    case OPTION_NO_LINE: call->no_line = true; break;
    case OPTION_STRIP_NAMES: call->strips_names = true; break;
    case OPTION_TESTS: call->has_tests = true; break;
    case OPTION_SETUP: call->has_setup = true; break;
    case OPTION_EXPLAIN: call->explains = true; break;
    case OPTION_FILTER: call->filter = value; break;
    case OPTION_FRAMES: call->frames = value; break;
    case OPTION_STEP: call->step = value; break;
    case OPTION_SEED: call->seed = value; break;
    case OPTION_QUERIES: call->queries = value; break;
    case OPTION_ALL: call->shows_all = true; break;
    case OPTION_CHECK: call->only_checks = true; break;
    case OPTION_STDIO:
    case OPTION_CLIENT_PROCESS: break;
    case OPTION_IMPORT_DIR: PUSH(call->arena, call->import_dirs, value); break;
    case OPTION_WERROR: call->warnings_are_errors = true; break;
    case OPTION_WARNING_OFF:
    case OPTION_WARNING_ON: return switch_warning(call, option, value);
    case OPTION_FORMAT: call->format = (Format)choice; break;
    case OPTION_COLOR: call->color = value ? (ColorChoice)choice : COLOR_ALWAYS; break;
    case OPTION_HELP: call->wants_help = true; break;
    case OPTION_VERSION: call->wants_version = true; break;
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

static bool parse_option(Parser *parser, const char *argument) {
    Call *call = parser->call;
    const char *value = NULL;
    const Option *option = find_option(strcmp(argument, "-h") == 0 ? "--help" : argument, &value);
    if (!option) return refuse_option(call, argument);
    PUSH(call->arena, parser->given, option);

    if (!value && parser->next < parser->end &&
        (option->form == VALUE_NEEDED ||
         (option->form == VALUE_OPTIONAL && choice_index(option->choices, *parser->next) >= 0)))
        value = *parser->next++;
    if (option->form == VALUE_NONE && value) return refuse(call, "`%s` takes no value", option->spelling);
    bool is_absent = !value || (!*value && option->id != OPTION_FILTER);
    if (is_absent && (option->form == VALUE_NEEDED || option->form == VALUE_JOINED))
        return refuse(call, "`%s` needs its %s", option->spelling, option->value_name);
    return apply_option(call, option, value);
}

static bool parse_command(Call *call, const char *name) {
    if (strcmp(name, "help") == 0) {
        call->wants_help = true;
        return true;
    }
    Nearest nearest = {.wanted = name};
    for (const Command *command = commands; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            call->command = command;
            return true;
        }
        nearest_consider(&nearest, command->name);
    }
    return refuse_unknown(call, "command", nearest);
}

// For a command that reads no file.
static bool take_choice(Call *call, StringList operands) {
    const Command *command = call->command;
    if (!command->choices)
        return !operands.count ||
               refuse(call, "`tenet %s` takes no operand, so not `%s`", command->name, operands.items[0]);
    call->choice = operands.count == 1 ? choice_index(command->choices, operands.items[0]) : -1;
    return call->choice >= 0 || refuse(call, "`tenet %s` takes one word: %s", command->name,
                                       describe_choices(call->arena, command->choices));
}

// Takes the word that comes before the file off the operands.
static bool take_leading_choice(Call *call, StringList *operands) {
    const Command *command = call->command;
    call->choice = operands->count ? choice_index(command->choices, operands->items[0]) : -1;
    if (call->choice < 0)
        return refuse(call, "`tenet %s` takes the word %s first; usage: %s", command->name,
                      describe_choices(call->arena, command->choices), command_synopsis(call->arena, command));
    operands->items++;
    operands->count--;
    return true;
}

static bool check_file_kind(const Call *call, const char *path) {
    if (!is_script_path(path) || strstr(call->command->file_kind, "txt")) return true;
    return refuse(call,
                  "`tenet %s` needs a program, and `%s` is a response-rule script; convert it first, with `tenet "
                  "import talker ROOT.txt -o FILE.tenet`",
                  call->command->name, path);
}

static bool fit_to_command(const Parser *parser) {
    Call *call = parser->call;
    const Command *command = call->command;
    if (!command) return refuse(call, "no command was given; see `tenet --help`");
    FOR_EACH(const Option *, option, parser->given) {
        if (!command_has_option(command, (*option)->id))
            return refuse(call, "`tenet %s` has no option `%s`; see `tenet %s --help`", command->name,
                          (*option)->spelling, command->name);
    }
    if (!command->file_kind) return take_choice(call, parser->operands);
    StringList operands = parser->operands;
    if (command->choices && !take_leading_choice(call, &operands)) return false;
    FOR_EACH(const char *, operand, operands) {
        if (!call->root_path)
            call->root_path = *operand;
        else if (command->takes_words)
            PUSH(call->arena, call->words, *operand);
        else
            return refuse(call, "`tenet %s` takes one file, which imports the others; `%s` is a second", command->name,
                          *operand);
    }
    if (!call->root_path || !*call->root_path)
        return refuse(call, "no file was given; usage: tenet %s %s", command->name, command->operands);
    if (command->bit == FOR_FMT) {
        FOR_EACH(const char *, path, call->words)
            if (!check_file_kind(call, *path)) return false;
    }
    return check_file_kind(call, call->root_path);
}

static bool is_option(const Call *call, const char *argument) {
    bool takes_standard_input = call->command && call->command->bit == FOR_FMT;
    return argument[0] == '-' && (argument[1] || !takes_standard_input);
}

bool parse_arguments(Call *call, int count, char **arguments) {
    Parser parser = {.call = call, .next = arguments, .end = arguments + count};
    call->silenced = SILENCED_BY_DEFAULT;
    bool takes_options = true;
    while (parser.next < parser.end) {
        const char *argument = *parser.next++;
        if (takes_options && strcmp(argument, "--") == 0) {
            takes_options = false;
        } else if (takes_options && is_option(call, argument)) {
            if (!parse_option(&parser, argument)) return false;
        } else if (!call->command) {
            if (!parse_command(call, argument)) return false;
        } else {
            PUSH(call->arena, parser.operands, argument);
        }
    }
    return call->wants_help || call->wants_version || fit_to_command(&parser);
}
