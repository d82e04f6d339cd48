// `tenet fmt`: formats files, or checks that they are formatted.
#include <stdio.h>
#include <string.h>

#include "cli/diff.h"
#include "cli/outputs.h"
#include "cli/system/system.h"
#include "format/format.h"
#include "sema/load.h"

typedef struct {
    const Invocation *invocation;
    Arena *scratch; // for one file at a time
    DiagnosticList diagnostics;
} Job;

static bool is_standard_input(const char *path) { return strcmp(path, "-") == 0; }

static bool reports_on_standard_output(const Invocation *invocation) {
    return invocation->format == FORMAT_JSON || invocation->format == FORMAT_SARIF;
}

static const char *format_until_fatal(Context *context, const Source *source) {
    jmp_buf on_fatal;
    if (setjmp(on_fatal)) {
        context->on_fatal = NULL;
        return NULL;
    }
    context->on_fatal = &on_fatal;
    const char *text = format_source(context, source);
    context->on_fatal = NULL;
    return text;
}

static const char *format_contents(Context *context, const char *name, FileContents contents) {
    if (contents.status == READ_OK)
        return format_until_fatal(context, source_new(context->arena, name, contents.bytes, contents.size));
    report_unread(context, (Span){0}, name, contents);
    return NULL;
}

// They are shown together at the end, when the scratch arena has gone, so they are copied to where they will last.
static void keep_errors(Job *job, DiagnosticList errors, const char *name, FileContents contents) {
    Context lasting = {.arena = job->invocation->arena};
    const Source *source = source_new(lasting.arena, name, contents.bytes, contents.size);
    FOR_EACH(Diagnostic *, item, errors) {
        const Diagnostic *error = *item;
        // Among several files, one that cannot be read must be named too.
        Span span = error->span;
        if (span.source || job->invocation->words.count) span.source = source;
        Diagnostic *copy = report(&lasting, error->code, span, "%s", error->message);
        if (error->replacement) copy->replacement = intern(&lasting, error->replacement);
        FOR_EACH(const Note, note, error->notes)
            add_note(&lasting, copy, (Span){note->span.source ? source : NULL, note->span.begin, note->span.end}, "%s",
                     note->message);
        PUSH(lasting.arena, job->diagnostics, copy);
    }
}

static ExitStatus format_path(Job *job, const char *path) {
    const Invocation *invocation = job->invocation;
    Arena *arena = job->scratch;
    bool is_piped = is_standard_input(path);
    const char *name = is_piped ? "<stdin>" : path;
    FileReader reader = system_file_reader(arena);
    FileContents contents = is_piped ? system_read_standard_input(arena) : reader.read(reader.user, arena, path);
    Context context = {.arena = arena};
    const char *text = format_contents(&context, name, contents);
    if (!text) {
        keep_errors(job, context.diagnostics, name, contents);
        return STATUS_FAULT;
    }
    if (is_piped && !invocation->only_checks) {
        fputs(text, stdout);
        return STATUS_OK;
    }

    const char *original = arena_copy(arena, contents.bytes, contents.size);
    const char *acceptable = with_line_endings_of(arena, original, text);
    if (strcmp(original, acceptable) == 0) return STATUS_OK;
    if (invocation->only_checks) {
        fputs(unified_diff(arena, name, original, acceptable),
              reports_on_standard_output(invocation) ? stderr : stdout);
        return STATUS_FAULT;
    }
    OutputList files = {0};
    PUSH(arena, files, (OutputFile){path, text, strlen(text)});
    ExitStatus status = rewrite_files(invocation->arena, files);
    system_end_temporaries(); // so that an interrupt need not wait for the last file
    return status;
}

static ExitStatus format_until_exhausted(Job *job, const char *path) {
    jmp_buf on_exhausted;
    if (setjmp(on_exhausted)) return complain(STATUS_FAULT, "out of memory");
    *job->scratch = (Arena){.most_size = job->invocation->arena->most_size, .on_exhausted = &on_exhausted};
    return format_path(job, path);
}

ExitStatus run_fmt(const Invocation *invocation) {
    Arena scratch = {0};
    Job job = {.invocation = invocation, .scratch = &scratch};
    ExitStatus status = STATUS_OK;
    bool has_printed_source = false;
    for (int i = 0; i <= invocation->words.count; i++) {
        const char *path = i ? invocation->words.items[i - 1] : invocation->root_path;
        if (format_until_exhausted(&job, path) != STATUS_OK) status = STATUS_FAULT;
        arena_free(&scratch);
        has_printed_source |= is_standard_input(path) && !invocation->only_checks;
    }
    // An empty SARIF log is still text.
    if (job.diagnostics.count || !has_printed_source) show_diagnostics(invocation, invocation->arena, job.diagnostics);
    return status;
}
