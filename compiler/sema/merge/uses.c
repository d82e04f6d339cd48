// Counts the uses in text that an override has replaced. A mod cannot edit the program, so what only a replaced
// declaration used must not be reported as unused. Replaced text is never checked; every word in it counts as a use.
#include <string.h>

#include "sema/merge/merge.h"

static void count_use(const Checker *checker, const Symbol *owner, const Map *criteria, const char *word) {
    const Symbol *symbol = find_symbol(checker, word);
    if (symbol && symbol != owner && symbol->kind == SYMBOL_FUNCTION) symbol->function->is_used = true;
    if (owner->kind != SYMBOL_RULESET) return;
    NamedCriterion *criterion = map_get(criteria, word);
    if (criterion) criterion->is_used = true;
    Local *fact = map_get(&owner->parameters, word);
    if (fact) fact->is_used = true;
}

void count_replaced_uses(Checker *checker, const Symbol *owner) {
    static const char word_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    Map criteria = {0};
    if (owner->kind == SYMBOL_RULESET)
        FOR_EACH(NamedCriterion *, criterion, owner->ruleset->criteria)
            map_put(checker->arena, &criteria, (*criterion)->declared.name, *criterion);
    FOR_EACH(Span, span, owner->node->replaced_text) {
        for (size_t at = span->begin; at < span->end; at++) {
            const char *word = span->source->text + at;
            size_t length = strspn(word, word_characters);
            if (length) count_use(checker, owner, &criteria, intern_bytes(checker->context, word, length));
            at += length;
        }
    }
}
