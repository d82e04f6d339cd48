// `trailing-doc`: warns of a `///` comment at the end of a line of code.
#include "analysis/lint/parts.h"

void find_trailing_docs(const Linter *linter) {
    FOR_EACH(TrailingDoc, doc, linter->program->trailing_docs) {
        Diagnostic *warning = report(linter->context, CODE_TRAILING_DOC, doc->span,
                                     "this `///` documents %s, not the code before it; move it to the line above that "
                                     "code, or write `//`",
                                     doc->next.source ? "what follows it" : "nothing");
        if (doc->next.source) add_note(linter->context, warning, doc->next, "this is what follows it");
    }
}
