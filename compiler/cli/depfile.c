#include "cli/depfile.h"

#include "base/text.h"

// Escaped as gcc does it, which Make, Ninja and CMake all read.
static void add_make_path(Text *text, const char *path) {
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        if (*at == ' ' || *at == '\t')
            for (size_t i = 0; i <= backslashes; i++) text_add_char(text, '\\');
        if (*at == '#') text_add_char(text, '\\');
        if (*at == '$') text_add_char(text, '$');
        text_add_char(text, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

OutputFile make_depfile(const Invocation *invocation, const Program *program, OutputList files) {
    Text text = {.arena = invocation->arena};
    if (invocation->depfile_target) {
        add_make_path(&text, invocation->depfile_target);
    } else {
        FOR_EACH(OutputFile, file, files) {
            if (file != files.items) text_add_char(&text, ' ');
            add_make_path(&text, file->name);
        }
    }
    text_add_char(&text, ':');
    FOR_EACH(const Source *, source, program->sources) {
        text_add(&text, " \\\n  ");
        add_make_path(&text, (*source)->path);
    }
    text_add_char(&text, '\n');

    // An empty rule for each import, or Make would stop when one is deleted.
    FOR_EACH(const Source *, source, program->sources) {
        if (*source == program->root) continue;
        text_add_char(&text, '\n');
        add_make_path(&text, (*source)->path);
        text_add(&text, ":\n");
    }
    return (OutputFile){invocation->depfile, text_string(&text), text.length};
}

ExitStatus check_depfile_options(const Invocation *invocation) {
    if (invocation->depfile || !invocation->depfile_target) return STATUS_OK;
    return complain(STATUS_USAGE, "`--depfile-target` needs `--depfile`");
}
