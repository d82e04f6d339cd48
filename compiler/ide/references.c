// Where a name is declared, and where it is used.
#include "ide/inquiry.h"

static const Source *import_at_cursor(Inquiry *inquiry) {
    uint32_t offset = inquiry->question->offset;
    FOR_EACH(const Import, import, program_at(inquiry, 0)->index.imports) {
        Span span = import->span;
        if (span.begin <= offset && offset < span.end && file_of(inquiry, span.source) == inquiry->file)
            return import->file;
    }
    return NULL;
}

// An extension adds to a declaration, and is none itself.
static bool is_extension(Inquiry *inquiry, Span name) {
    for (int i = 0; i < inquiry->programs.count; i++) {
        FOR_EACH(const FileNode *, file, inquiry->programs.items[i]->index.files) {
            if ((*file)->source != name.source) continue;
            FOR_EACH(DeclNode *, node, (*file)->declarations)
                if ((*node)->name.span.begin == name.begin) return (*node)->is_extension;
        }
    }
    return false;
}

SpanList find_definitions(const Question *question) {
    Inquiry *inquiry = begin_inquiry(question);
    SpanList spans = {0};
    const Source *imported = import_at_cursor(inquiry);
    if (imported) PUSH(inquiry->arena, spans, (Span){imported, 0, 0});
    const Occurrence *wanted = imported ? NULL : occurrence_at_cursor(inquiry);
    if (!wanted || !wanted->meaning.home.source) return spans;

    Span home = wanted->meaning.home;
    PUSH(inquiry->arena, spans, home);
    OccurrenceList kin = find_kin(inquiry, wanted);
    FOR_EACH(const Occurrence *, each, kin) {
        Span span = (*each)->span;
        if (is_declaration(*each) && place_number(inquiry, span) != place_number(inquiry, home) &&
            !is_extension(inquiry, span))
            PUSH(inquiry->arena, spans, span);
    }
    return spans;
}

SpanList find_references(const Question *question, bool with_declarations) {
    Inquiry *inquiry = begin_inquiry(question);
    SpanList spans = {0};
    const Occurrence *wanted = occurrence_at_cursor(inquiry);
    OccurrenceList kin = wanted ? find_kin(inquiry, wanted) : (OccurrenceList){0};
    FOR_EACH(const Occurrence *, each, kin)
        if (with_declarations || !is_declaration(*each)) PUSH(inquiry->arena, spans, (*each)->span);
    return spans;
}
