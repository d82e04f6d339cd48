// `compared-line`: warns of a line that is written only to be compared, as if `==` looked at its words.
#include "analysis/lint/parts.h"

static void report_comparisons(const Linter *linter, const Line *line) {
    FOR_EACH(ComparedLiteral, literal, line->compared) {
        if (literal->allowed & CODE_BIT(CODE_COMPARED_LINE)) continue;
        Diagnostic *warning = report(linter->context, CODE_COMPARED_LINE, literal->span,
                                     "no line equals this one, since lines are compared by id and not by their words; "
                                     "write the `#id` of the line that is meant after it");
        add_note(linter->context, warning, (Span){0}, "a test can compare the words, with `text(...)`");
    }
}

void find_compared_lines(const Linter *linter) {
    FOR_EACH(Line *, line, linter->program->lines)
        if ((*line)->compared.count == (*line)->literal_count) report_comparisons(linter, *line);
}
