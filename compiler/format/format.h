// The one style of Tenet source.
#ifndef TENET_FORMAT_FORMAT_H
#define TENET_FORMAT_FORMAT_H

#include "base/context.h"

enum { LINE_WIDTH = 120, INDENT_WIDTH = 4 };

// The formatted text, with LF line endings and no BOM. NULL, after reporting why, if the source has syntax errors or
// the text would be too large for a source file.
const char *format_source(Context *context, const Source *source);

// Formatted text with CRLF, if the original's first line ends so. A checkout on Windows may have turned every line
// ending into that, which is no fault of the file's.
const char *with_line_endings_of(Arena *arena, const char *original, const char *text);

#endif
