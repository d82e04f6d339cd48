// Translations in a CSV file, as Godot reads it: a column `keys`, a column for each language, and columns for people.
#ifndef TENET_LINES_CSV_H
#define TENET_LINES_CSV_H

#include "lines/catalog.h"

// A catalog for each language but the source language, in the order of the columns. Faults are reported.
CatalogList read_csv(Context *context, const Source *source, const char *source_language);

// The file's whole new text, BOM included; NULL, with errors, if the existing one is faulty. That is NULL for a new
// file.
const char *update_csv(Context *context, const Source *existing, const Export *export);

#endif
