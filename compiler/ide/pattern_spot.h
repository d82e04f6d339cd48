// Which part of a line's pattern the cursor is in, where the text may be half written.
#ifndef TENET_IDE_PATTERN_SPOT_H
#define TENET_IDE_PATTERN_SPOT_H

#include "base/source.h"

typedef struct {
    enum { AT_TEXT, AT_NAME, AT_CHOICE_KIND, AT_CASE } kind;
    Span path;     // the placeholder; for AT_NAME, as far as its last dot
    uint32_t word; // where the word at the cursor starts
} PatternSpot;

// `typed` runs from after the string's opening quote to the cursor. What follows is not looked at.
PatternSpot find_pattern_spot(Span typed);

#endif
