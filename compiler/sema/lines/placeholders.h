// Ties a pattern, the source's or a translator's, to the placeholders of its line.
#ifndef TENET_SEMA_LINES_PLACEHOLDERS_H
#define TENET_SEMA_LINES_PLACEHOLDERS_H

#include "sema/program.h"

// By its name, with dots or underscores; or NULL.
const Placeholder *find_placeholder(const Line *line, const char *name);

// The names that the placeholder `path`, which reads `value`, had before the things that it names were renamed.
NameList former_paths(Context *context, const char *path, const Expr *value);

// The first name that the line lacks, choice that does not suit its value, or case that no value has.
PatternFault check_placeholders(Arena *arena, const Line *line, Pattern pattern);

// As <tenet/lines.h> has it. The pattern has passed that check.
const char *encode_pattern(Arena *arena, const Line *line, Pattern pattern);

#endif
