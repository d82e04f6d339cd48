#include "sema/filter.h"

#include "base/text.h"

const char *term_text(Arena *arena, const Term *term) {
    Text text = {.arena = arena};
    if (term->kind == TERM_EXCLUDED) text_add(&text, "!");
    for (int i = 0; i < term->components.count; i++)
        text_format(&text, "%s%s", i ? " | " : "", term->components.items[i]->declared.name);
    return text_string(&text);
}

const char *filter_text(Arena *arena, const Filter *filter) {
    Text text = {.arena = arena};
    FOR_EACH(Term, term, filter->terms) text_format(&text, "%s%s", text.length ? ", " : "", term_text(arena, term));
    return arena_format(arena, "(%s)", text_string(&text));
}

RecordList filter_columns(Arena *arena, const Filter *filter) {
    RecordList columns = {0};
    Map seen = {0};
    FOR_EACH(Term, term, filter->terms) {
        Record *component = term->components.items[0];
        if (term->kind != TERM_REQUIRED || !component->fields.count || !map_add(arena, &seen, component)) continue;
        PUSH(arena, columns, component);
    }
    return columns;
}

bool is_always_exact(const Filter *filter) {
    const Term *first = filter->terms.items;
    if (filter->terms.count == 1 && first->kind == TERM_REQUIRED && first->components.items[0]->is_listed) return true;
    FOR_EACH(Term, term, filter->terms)
        FOR_EACH(Record *, component, term->components)
            if ((*component)->loose) return false;
    return true;
}
