#include "cli/call.h"

#include <stdio.h>
#include <string.h>

#include "cli/render.h"
#include "cli/system.h"

ExitStatus complain(ExitStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("tenet: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

Compilation compile_and_report(const Call *call, const EmitOptions *emit) {
    CompileOptions options = {
        .reader = system_file_reader(call->arena),
        .root_path = call->root_path,
        .import_dirs = call->import_dirs,
        .silenced = call->silenced,
        .warnings_are_errors = call->warnings_are_errors,
        .emit = emit,
    };
    Compilation compilation = compile(call->arena, &options);
    if (compilation.status == COMPILE_OUT_OF_MEMORY) {
        complain(STATUS_FAULT, "out of memory");
    } else if (call->format == FORMAT_JSON) {
        render_json(call->arena, compilation.diagnostics, call->root_path);
    } else {
        bool use_color = call->color == COLOR_AUTO ? system_stderr_has_color() : call->color == COLOR_ALWAYS;
        render_text(call->arena, compilation.diagnostics, call->root_path, use_color);
    }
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
        const char *file = system_file_name(call->root_path);
        const char *dot = strrchr(file, '.');
        stem = dot && dot != file ? arena_copy(call->arena, file, (size_t)(dot - file)) : file;
    }
    if (is_usable_stem(stem)) return stem;
    complain(STATUS_WRONG_CALL,
             "C files cannot be named `%s`; give `--name` a name with no slash, quote, control character or `??`",
             stem);
    return NULL;
}
