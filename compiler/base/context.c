#include "base/context.h"

#include <string.h>

#include "base/limits.h"

const char *intern_bytes(Context *context, const char *bytes, size_t length) {
    return interner_add(context->arena, &context->interner, bytes, length);
}

const char *intern(Context *context, const char *text) { return intern_bytes(context, text, strlen(text)); }

static void stop_if_fatal(Context *context, Diagnostic *error) {
    if (!context->on_fatal) return;
    if (context->error_count >= MAX_ERRORS)
        add_note(context, error, (Span){0}, "checking stopped here, after %d errors", MAX_ERRORS);
    else if (error->code == CODE_LIMIT && context->has_large_source)
        add_note(context, error, (Span){0}, "checking stopped here, because the program is so large");
    else
        return;
    longjmp(*context->on_fatal, 1);
}

Diagnostic *report(Context *context, Code code, Span span, const char *format, ...) {
    if (context->warning_counts[code] == MAX_WARNINGS_OF_A_CODE) return &context->dropped;
    Diagnostic *diagnostic = NEW(context->arena, Diagnostic);
    *diagnostic = (Diagnostic){.code = code, .severity = code_info(code)->severity, .span = span};
    va_list arguments;
    va_start(arguments, format);
    diagnostic->message = arena_vformat(context->arena, format, arguments);
    va_end(arguments);
    PUSH(context->arena, context->diagnostics, diagnostic);
    if (diagnostic->severity == SEVERITY_ERROR) {
        context->error_count++;
        stop_if_fatal(context, diagnostic);
    } else if (++context->warning_counts[code] == MAX_WARNINGS_OF_A_CODE) {
        add_note(context, diagnostic, (Span){0}, "only the first %d warnings of this kind are shown",
                 MAX_WARNINGS_OF_A_CODE);
    }
    return diagnostic;
}

void add_note(Context *context, Diagnostic *diagnostic, Span span, const char *format, ...) {
    if (diagnostic == &context->dropped) return;
    va_list arguments;
    va_start(arguments, format);
    Note note = {span, arena_vformat(context->arena, format, arguments)};
    va_end(arguments);
    PUSH(context->arena, diagnostic->notes, note);
}
