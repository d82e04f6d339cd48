// Suppresses the `unknown-name` errors that follow from a syntax error. Text that did not parse may have declared
// names. Their uses would all be errors that only follow from the first, so this finds them by their look.
#include <string.h>

#include "sema/checker.h"

static bool is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

static bool introduces_a_name(const char *word) {
    static const char *const words[] = {"let",   "var",    "for",    "criterion", "rule",      "fn",
                                        "const", "enum",   "struct", "component", "singleton", "ruleset",
                                        "event", "prefab", "system", "on"};
    for (int i = 0; i < COUNT_OF(words); i++)
        if (strcmp(words[i], word) == 0) return true;
    return false;
}

static void lose_words(Checker *checker, Span span, bool only_declared) {
    if (!span.source) return;
    const char *text = span.source->text;
    const char *previous = "";
    for (uint32_t at = span.begin; at < span.end; at++) {
        if (text[at] == '/' && text[at + 1] == '/')
            while (at < span.end && text[at] != '\n') at++;
        if (!is_word_character(text[at])) continue;
        uint32_t begin = at;
        while (is_word_character(text[at + 1])) at++;
        const char *word = intern_bytes(checker->context, text + begin, at + 1 - begin);
        if (!only_declared || introduces_a_name(previous) || text[at + 1] == ':')
            map_add(checker->arena, &checker->lost_names, word);
        previous = word;
    }
}

void lose_names_in(Checker *checker, Span span) { lose_words(checker, span, false); }

// Where its parameters are.
static Span heading_of(const DeclNode *node) {
    Span heading = node->span;
    if (node->block) heading.end = node->block->span.begin;
    if (node->items.count) heading.end = node->items.items[0]->span.begin;
    return heading;
}

void find_lost_names(Checker *checker, const FileNode *file) {
    Span gap = {.source = file->source};
    FOR_EACH(DeclNode *, item, file->declarations) {
        const DeclNode *node = *item;
        FOR_EACH(AttributeNode, attribute, node->preamble.attributes) {
            gap.end = attribute->span.begin;
            lose_names_in(checker, gap);
            gap.begin = attribute->span.end;
        }
        gap.end = node->span.begin;
        lose_names_in(checker, gap);
        gap.begin = node->span.end;
        if (!node->is_broken) continue;
        lose_names_in(checker, heading_of(node));
        lose_words(checker, node->span, true);
    }
    gap.end = file->source->size;
    lose_names_in(checker, gap);
}
