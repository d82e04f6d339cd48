// Which components are loose. Tables make loops fast and `add` and `remove` slow, since those move the whole entity; so
// a component that nothing searches for is better kept out of them.
#include <tenet/module.h>

#include "sema/checker.h"

// A value takes room for a whole sheet of slots, so it must be small.
enum { MOST_LOOSE_SIZE = 16, MOST_LOOSE_ALIGNMENT = 8 };

Filter *check_search_filter(Checker *checker, const ArgumentList *terms, Span span) {
    Filter *filter = check_filter(checker, terms, span);
    FOR_EACH(Term, term, filter->terms)
        FOR_EACH(Record *, component, term->components) (*component)->needs_table = true;
    return filter;
}

void choose_storage(Program *program) {
    FOR_EACH(Prefab *, prefab, program->prefabs)
        FOR_EACH(Expr *, part, (*prefab)->parts) (*part)->type->record->needs_table = true;
    int count = 0;
    FOR_EACH(Record *, component, program->components) {
        const Type *type = (*component)->type;
        bool is_small = type->size <= MOST_LOOSE_SIZE && type->alignment <= MOST_LOOSE_ALIGNMENT;
        if (is_small && !(*component)->needs_table && count < TN_MOST_LOOSE) (*component)->loose = ++count;
    }
}
