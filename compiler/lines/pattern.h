// The text of a line or a translation: the part of ICU MessageFormat that has `{name}`, `plural`, `selectordinal` and
// `select`.
#ifndef TENET_LINES_PATTERN_H
#define TENET_LINES_PATTERN_H

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"

#define FULL_WIDTH_LEFT_BRACE "\xEF\xBD\x9B"
#define FULL_WIDTH_RIGHT_BRACE "\xEF\xBD\x9D"
#define FULL_WIDTH_NUMBER_SIGN "\xEF\xBC\x83"

// Bytes `begin` up to `end` of the text that was parsed.
typedef struct {
    uint32_t begin, end;
} TextRange;

typedef struct PatternPart PatternPart;
typedef LIST(PatternPart) Pattern;

typedef struct {
    const char *key; // a word, or `=` and an integer in its shortest spelling
    TextRange range; // of the key
    Pattern body;
} PatternCase;

typedef enum {
    PART_TEXT,
    PART_VALUE,
    PART_COUNT, // `#`, which has the name of its `plural` or `selectordinal`
    PART_PLURAL,
    PART_ORDINAL,
    PART_SELECT
} PartKind;

struct PatternPart {
    PartKind kind;
    const char *text;        // without its quoting; for any other kind, the placeholder as it is written
    TextRange range;         // of the placeholder or the `#`; for text, see swallowed_placeholder
    LIST(PatternCase) cases; // each key is there once, and one is `other`
};

typedef struct {
    const char *message; // NULL if nothing is wrong
    TextRange range;
} PatternFault;

// The text is valid UTF-8. After a fault, the pattern has the placeholders that came before it.
PatternFault parse_pattern(Arena *arena, const char *text, Pattern *pattern);

// ICU lets quoted text run to the end, as in `l'{item}`. This is the fault, at the apostrophe, if that hides a
// placeholder.
PatternFault swallowed_placeholder(Pattern pattern);

// Calls `visit` for each part but text, in the order of the text.
void visit_pattern(Pattern pattern, void (*visit)(void *user, const PatternPart *part), void *user);

#endif
