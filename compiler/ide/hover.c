// Hovers: describes the name or the line under the cursor.
#include "ide/describe.h"
#include "ide/inquiry.h"

// An extension, or what an override replaced, is described by the declaration that counts.
static const Occurrence *declaration_in_force(Inquiry *inquiry, const Occurrence *namesake) {
    OccurrenceList kin = find_kin(inquiry, namesake);
    const Occurrence *found = NULL;
    FOR_EACH(const Occurrence *, each, kin) {
        if ((*each)->meaning.kind == MEANS_NAMESAKE) continue;
        if (place_number(inquiry, (*each)->span) == place_number(inquiry, namesake->span)) return *each;
        if (!found) found = *each;
    }
    return found;
}

static Hover hover_on_line(Inquiry *inquiry) {
    uint32_t offset = inquiry->question->offset;
    for (int i = 0; program_at(inquiry, i); i++) {
        const SymbolIndex *index = &program_at(inquiry, i)->index;
        FOR_EACH(const LineLiteral, literal, index->line_literals) {
            Span span = literal->span;
            if (span.begin <= offset && offset < span.end && file_of(inquiry, span.source) == inquiry->file)
                return (Hover){span, describe_line(inquiry->arena, index->program, literal->line)};
        }
    }
    return (Hover){0};
}

Hover find_hover(const Question *question) {
    Inquiry *inquiry = begin_inquiry(question);
    const Occurrence *name = occurrence_at_cursor(inquiry);
    if (!name) return hover_on_line(inquiry);
    const Occurrence *meant = name->meaning.kind == MEANS_NAMESAKE ? declaration_in_force(inquiry, name) : name;
    return meant ? (Hover){name->span, describe_in_full(question->arena, meant->meaning)} : (Hover){0};
}
