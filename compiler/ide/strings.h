// The strings that a program compares one fact with, to complete the next such string.
#ifndef TENET_IDE_STRINGS_H
#define TENET_IDE_STRINGS_H

#include "ide/inquiry.h"

// For the string that starts at `quote`: the others that follow the same name and `==`, `!=` or `in [`, as they are
// written but without their quotes, and with repeats. It may itself be a named argument too. None if it follows no
// such thing.
StringList strings_like(Inquiry *inquiry, Span quote);

#endif
