#include "base/context.h"

#include <string.h>

const char *intern_bytes(Context *context, const char *bytes, size_t length) {
    return interner_add(context->arena, &context->interner, bytes, length);
}

const char *intern(Context *context, const char *text) { return intern_bytes(context, text, strlen(text)); }

Diagnostic *report(Context *context, Code code, Span span, const char *format, ...) {
    Diagnostic *diagnostic = NEW(context->arena, Diagnostic);
    *diagnostic = (Diagnostic){.code = code, .severity = code_info(code)->severity, .span = span};
    va_list arguments;
    va_start(arguments, format);
    diagnostic->message = arena_vformat(context->arena, format, arguments);
    va_end(arguments);
    PUSH(context->arena, context->diagnostics, diagnostic);
    context->error_count += diagnostic->severity == SEVERITY_ERROR;
    return diagnostic;
}

void add_note(Context *context, Diagnostic *diagnostic, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Note note = {span, arena_vformat(context->arena, format, arguments)};
    va_end(arguments);
    PUSH(context->arena, diagnostic->notes, note);
}
