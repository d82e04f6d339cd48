// What every stage of one compilation shares: its memory, its names and its diagnostics.
#ifndef TENET_BASE_CONTEXT_H
#define TENET_BASE_CONTEXT_H

#include "base/diagnostic.h"
#include "base/interner.h"

// Start with `Context context = {.arena = &arena};`.
typedef struct {
    Arena *arena;
    Interner interner;
    DiagnosticList diagnostics;
    int error_count;
    int warning_counts[CODE_COUNT];
    Diagnostic dropped;    // stands for each warning past MAX_WARNINGS_OF_A_CODE
    jmp_buf *on_fatal;     // where `report` goes when carrying on could cost gigabytes; NULL carries on
    bool has_large_source; // see LARGE_SOURCE_BYTES
    void *parser_memory;   // large, so each file is parsed in the same; NULL until the first is
} Context;

const char *intern(Context *context, const char *text);
const char *intern_bytes(Context *context, const char *bytes, size_t length);

// Messages start in lower case, have no full stop, and put source text in `backticks`.
Diagnostic *report(Context *context, Code code, Span span, const char *format, ...) PRINTF_LIKE(4, 5);
void add_note(Context *context, Diagnostic *diagnostic, Span span, const char *format, ...) PRINTF_LIKE(4, 5);

#endif
