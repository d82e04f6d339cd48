#include "cli/invocation.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "cli/render/render.h"
#include "cli/system/system.h"

ExitStatus complain(ExitStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("tenet: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

void show_diagnostics(const Invocation *invocation, Arena *arena, DiagnosticList diagnostics) {
    bool use_color = invocation->color == COLOR_AUTO ? system_stderr_has_color() : invocation->color == COLOR_ALWAYS;
    switch (invocation->format) {
    case FORMAT_LCOV:
    case FORMAT_TEXT: render_text(arena, diagnostics, invocation->root_path, use_color); break;
    case FORMAT_JSON: render_json(arena, diagnostics, invocation->root_path); break;
    case FORMAT_SARIF: render_sarif(arena, diagnostics, invocation->root_path); break;
    case FORMAT_MSVC: render_msvc(arena, diagnostics, invocation->root_path); break;
    }
}

static Compilation compile_invocation(const Invocation *invocation, FileReader reader, CodeSet silenced,
                                      const EmitOptions *emit) {
    CompileOptions options = {
        .reader = reader,
        .root_path = invocation->root_path,
        .import_dirs = invocation->import_dirs,
        .engine = invocation->engine,
        .asset_dirs = invocation->asset_dirs,
        .silenced = silenced,
        .warnings_are_errors = invocation->warnings_are_errors,
        .skips_translations = invocation->skips_translations,
        .emit = emit,
    };
    return compile(invocation->arena, &options);
}

Compilation compile_unreported(const Invocation *invocation, FileReader reader, const EmitOptions *emit) {
    return compile_invocation(invocation, reader, invocation->silenced, emit);
}

void report_compilation(const Invocation *invocation, Compilation compilation) {
    if (compilation.status == COMPILE_OUT_OF_MEMORY)
        complain(STATUS_FAULT, "out of memory");
    else
        show_diagnostics(invocation, invocation->arena, compilation.diagnostics);
}

Compilation compile_and_report(const Invocation *invocation, const EmitOptions *emit) {
    Compilation compilation = compile_unreported(invocation, system_file_reader(invocation->arena), emit);
    report_compilation(invocation, compilation);
    return compilation;
}

Compilation compile_for_listing(const Invocation *invocation) {
    CodeSet silenced = invocation->silenced | (invocation->warnings_are_errors ? 0 : ~NOTE_CODES);
    Compilation compilation = compile_invocation(invocation, system_file_reader(invocation->arena), silenced, NULL);
    if (compilation.status != COMPILE_OK) report_compilation(invocation, compilation);
    return compilation;
}

// The stem is both a file's name and the inside of `#include "..."`, which has no escapes.
static bool is_usable_stem(const char *stem) {
    for (const char *at = stem; *at; at++)
        if ((unsigned char)*at < ' ' || strchr("\"/\\", *at)) return false;
    return *stem && !strstr(stem, "??");
}

const char *output_stem(const Invocation *invocation) {
    const char *stem = invocation->name;
    if (!stem) {
        const char *file = path_last_part(invocation->root_path);
        const char *dot = strrchr(file, '.');
        stem = dot && dot != file ? arena_copy(invocation->arena, file, (size_t)(dot - file)) : file;
    }
    if (is_usable_stem(stem)) return stem;
    complain(STATUS_USAGE,
             "C files cannot be named `%s`; give `--name` a name with no slash, quote, control character or `??`",
             stem);
    return NULL;
}
