#include "cli/call.h"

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

void show_diagnostics(const Call *call, Arena *arena, DiagnosticList diagnostics) {
    bool use_color = call->color == COLOR_AUTO ? system_stderr_has_color() : call->color == COLOR_ALWAYS;
    switch (call->format) {
    case FORMAT_TEXT: render_text(arena, diagnostics, call->root_path, use_color); break;
    case FORMAT_JSON: render_json(arena, diagnostics, call->root_path); break;
    case FORMAT_SARIF: render_sarif(arena, diagnostics, call->root_path); break;
    case FORMAT_MSVC: render_msvc(arena, diagnostics, call->root_path); break;
    }
}

static Compilation compile_call(const Call *call, CodeSet silenced, const EmitOptions *emit) {
    CompileOptions options = {
        .reader = system_file_reader(call->arena),
        .root_path = call->root_path,
        .import_dirs = call->import_dirs,
        .silenced = silenced,
        .warnings_are_errors = call->warnings_are_errors,
        .emit = emit,
    };
    Compilation compilation = compile(call->arena, &options);
    if (compilation.status == COMPILE_OUT_OF_MEMORY) complain(STATUS_FAULT, "out of memory");
    return compilation;
}

Compilation compile_and_report(const Call *call, const EmitOptions *emit) {
    Compilation compilation = compile_call(call, call->silenced, emit);
    if (compilation.status != COMPILE_OUT_OF_MEMORY) show_diagnostics(call, call->arena, compilation.diagnostics);
    return compilation;
}

Compilation compile_for_listing(const Call *call) {
    Compilation compilation = compile_call(call, call->warnings_are_errors ? call->silenced : ~(CodeSet)0, NULL);
    if (compilation.status == COMPILE_ERRORS) show_diagnostics(call, call->arena, compilation.diagnostics);
    return compilation;
}

// The stem is both a file's name and the inside of `#include "..."`, which has no escapes.
static bool is_usable_stem(const char *stem) {
    for (const char *at = stem; *at; at++)
        if ((unsigned char)*at < ' ' || strchr("\"/\\", *at)) return false;
    return *stem && !strstr(stem, "??");
}

const char *output_stem(const Call *call) {
    const char *stem = call->name;
    if (!stem) {
        const char *file = path_last_part(call->root_path);
        const char *dot = strrchr(file, '.');
        stem = dot && dot != file ? arena_copy(call->arena, file, (size_t)(dot - file)) : file;
    }
    if (is_usable_stem(stem)) return stem;
    complain(STATUS_WRONG_CALL,
             "C files cannot be named `%s`; give `--name` a name with no slash, quote, control character or `??`",
             stem);
    return NULL;
}
