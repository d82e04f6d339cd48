// Checks what imported files say against the program's lines.
#ifndef TENET_SEMA_LINES_TRANSLATIONS_H
#define TENET_SEMA_LINES_TRANSLATIONS_H

#include "sema/program.h"

// Fills in what the language still lacks, so the catalog that wins must come first.
void add_catalog(Context *context, const Program *program, Language *language, const Catalog *catalog);

// The translation that is used for the line, which may be of a language that this one falls back to; or NULL.
const Translation *translation_of(const Program *program, const Language *language, const Line *line);

void warn_about_untranslated(Context *context, const Program *program);

#endif
