// Languages' tags, and their plural rules.
#ifndef TENET_LINES_LANGUAGES_H
#define TENET_LINES_LANGUAGES_H

#include <tenet/lines.h>

#include "base/arena.h"

// As BCP 47 writes it: `pt_br` is `pt-BR`. NULL if the text is not a language's tag.
const char *canonical_language(Arena *arena, const char *text);

// The tag for a common mistake for one, in any letter case: `ja` for `jp`, `jp-JP`, `Japanese` or `Japanese (Japan)`.
// NULL for any other text.
const char *language_meant(Arena *arena, const char *text);

typedef struct {
    tn_plural_rules cardinal, ordinal;
    bool is_known; // without rules, every count is `other`
} PluralRules;

PluralRules plural_rules_of(const char *language);

#endif
