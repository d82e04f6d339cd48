// `tenet manual`: the page tenet(1). It has no date, so that every build gives the same bytes.
#include <stdio.h>
#include <string.h>

#include <tenet/tenet.h>

#include "cli/commands.h"

// So that roff takes none of it for a request or an escape, and options can be searched for and copied.
static void print_text(const char *text) {
    if (*text == '.') fputs("\\&", stdout);
    for (const char *at = text; *at; at++) {
        switch (*at) {
        case '-': fputs("\\-", stdout); break;
        case '\\': fputs("\\e", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        case '`': fputs("\\(ga", stdout); break;
        default: putchar(*at);
        }
    }
}

static void print_sentence(const char *text) {
    print_text(text);
    puts(*text && text[strlen(text) - 1] == '.' ? "" : ".");
}

static void print_term(const char *name, const char *meaning) {
    fputs(".TP\n\\fB", stdout);
    print_text(name);
    puts("\\fR");
    print_sentence(meaning);
}

static void print_terms(const char *title, const Definition *terms) {
    printf(".SH %s\n", title);
    for (const Definition *term = terms; term->name; term++) print_term(term->name, term->meaning);
}

static bool is_shared(const Option *option) { return (option->commands & FOR_PROGRAMS) == FOR_PROGRAMS; }

static void print_option(Arena *arena, const Option *option) {
    print_term(option_synopsis(arena, option), option_meaning(arena, option));
}

static void print_command(Arena *arena, const Command *command) {
    fputs(".SS \"", stdout);
    print_text(command_synopsis(arena, command));
    puts("\"");
    print_sentence(command->summary);
    bool reads_no_program = !(command->bit & FOR_PROGRAMS);
    for (const Option *option = options; option->spelling; option++) {
        bool is_own = !is_shared(option) || (reads_no_program && option->commands != FOR_ALL);
        if (is_own && (option->commands & command->bit)) print_option(arena, option);
    }
}

static void print_codes(Severity severity) {
    for (int i = 0; i < CODE_COUNT; i++) {
        const CodeInfo *info = code_info((Code)i);
        if (info->severity != severity) continue;
        print_term(info->name, info->summary);
        if (SILENCED_BY_DEFAULT & CODE_BIT(i)) puts("Off by default.");
    }
}

ExitStatus run_manual(const Invocation *invocation) {
    printf(".TH TENET 1 \"\" \"Tenet %d.%d.%d\"\n.nh\n.ad l\n", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
    printf(".SH NAME\ntenet \\- %s\n", product_summary);
    puts(".SH SYNOPSIS\n\\fBtenet\\fR \\fICOMMAND FILE\\fR [\\fIOPTION\\fR ...]\n"
         ".SH DESCRIPTION\n"
         "Tenet is a language for the logic of a game.\n"
         "The compiler reads a program's root file and its imports, checks and indexes its rules,\n"
         "and writes C99 that links to the runtime, \\fBlibtenet\\fR.\n"
         "It also checks, explains and imports the response-rule scripts of Source-engine games.\n"
         "Options may stand anywhere before \\fB\\-\\-\\fR.\n"
         ".SH COMMANDS");
    for (const Command *command = commands; command->name; command++) print_command(invocation->arena, command);
    puts(".SH OPTIONS\nEvery command that reads a program takes these.");
    for (const Option *option = options; option->spelling; option++)
        if (is_shared(option)) print_option(invocation->arena, option);
    puts(".SH DIAGNOSTICS\nEach ends with one of these codes.\n.SS Errors");
    print_codes(SEVERITY_ERROR);
    puts(".SS Warnings");
    print_codes(SEVERITY_WARNING);
    puts(".SS Notes");
    print_codes(SEVERITY_NOTE);
    print_terms("ENVIRONMENT", environment_variables);
    print_terms("EXIT STATUS", exit_statuses);
    puts(".SH EXAMPLES\nGenerate C, and compile it with a host:\n.PP\n.RS\n.nf\n"
         "tenet build game.tenet \\-o generated\n"
         "cc \\-Igenerated main.c generated/game.c \\e\n"
         "    $(pkg\\-config \\-\\-cflags \\-\\-libs tenet)\n"
         ".fi\n.RE\n.SH SEE ALSO\n.BR cc (1),\n.BR cmake (1),\n.BR pkg\\-config (1)");
    return STATUS_OK;
}
