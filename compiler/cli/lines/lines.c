// `tenet lines`.
#include "cli/lines/lines.h"

#include <string.h>

#include "lines/languages.h"

static ExitStatus take_languages(const Invocation *invocation, StringList *languages) {
    FOR_EACH(const char *, given, invocation->languages) {
        const char *tag = canonical_language(invocation->arena, *given);
        if (!tag) return complain(STATUS_USAGE, "`--language` takes a tag such as `fr` or `pt-BR`, not `%s`", *given);
        bool is_new = true;
        FOR_EACH(const char *, earlier, *languages) is_new &= strcmp(*earlier, tag) != 0;
        if (is_new) PUSH(invocation->arena, *languages, tag);
    }
    return STATUS_OK;
}

static ExitStatus compile_and_choose(const Invocation *job, Compilation *compilation, Map *chosen) {
    *compilation = compile_for_listing(job);
    return compilation->status == COMPILE_OK ? choose_files(job, compilation->program, chosen) : STATUS_FAULT;
}

ExitStatus run_lines(const Invocation *invocation) {
    const char *path = invocation->output_dir;
    if (path && !catalog_format_of(path))
        return complain(STATUS_USAGE, "`tenet lines` writes a `.po` or `.csv` file, not `%s`", path);
    if (!path && invocation->languages.count)
        return complain(STATUS_USAGE, "`--language` needs `-o FILE.po` or `-o FILE.csv`");
    StringList languages = {0};
    ExitStatus status = take_languages(invocation, &languages);
    if (status != STATUS_OK) return status;

    // This is how files of translations are made and mended, so they must not stand in its way.
    Invocation job = *invocation;
    job.skips_translations = job.tags || path;
    Compilation compilation;
    Map chosen;
    status = compile_and_choose(&job, &compilation, &chosen);
    if (status != STATUS_OK) return status;
    if (job.tags) {
        status = tag_lines(&job, compilation.program, &chosen);
        if (status != STATUS_OK || !path) return status;
        status = compile_and_choose(&job, &compilation, &chosen);
        if (status != STATUS_OK) return status;
    }
    if (path) return export_lines(&job, compilation, &chosen, languages);
    print_progress(&job, compilation.program, &chosen);
    return STATUS_OK;
}
