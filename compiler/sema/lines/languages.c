// The program's languages: that of its source, and those of the translations that it imports.
#include "lines/languages.h"

#include <string.h>

#include "sema/checker.h"
#include "sema/lines/placeholders.h"

void declare_source_language(Checker *checker, const ExprNode *node) {
    const char *tag = canonical_language(checker->arena, node->text);
    const char *earlier = checker->source_language.text;
    if (!tag) {
        reject(checker, node->span, "this is not a language's tag, such as `en` or `pt-BR`");
    } else if (earlier && strcmp(earlier, tag) != 0) {
        reject(checker, node->span, "all of a program's source is in one language, and that is `%s`", earlier);
        add_note(checker->context, LAST(checker->context->diagnostics), checker->source_language.span,
                 "it is given here");
    } else {
        checker->source_language = (Name){tag, node->span};
    }
}

void add_languages(Checker *checker) {
    Program *program = checker->program;
    Language source = {.tag = checker->source_language.text ? checker->source_language.text : "en",
                       .patterns = NEW_ARRAY(checker->arena, const char *, program->lines.count)};
    FOR_EACH(Line *, line, program->lines)
        source.patterns[(*line)->index] = encode_pattern(checker->arena, *line, (*line)->pattern);
    PUSH(checker->arena, program->languages, source);
}
