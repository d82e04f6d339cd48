// Hovers: describes the name under the cursor.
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

Hover find_hover(const Question *question) {
    Inquiry *inquiry = begin_inquiry(question);
    const Occurrence *name = occurrence_at_cursor(inquiry);
    const Occurrence *meant = name && name->meaning.kind == MEANS_NAMESAKE ? declaration_in_force(inquiry, name) : name;
    return meant ? (Hover){name->span, describe_in_full(question->arena, meant->meaning)} : (Hover){0};
}
