// Translations in gettext's PO format: `msgctxt` is a line's id, `msgid` its text and `msgstr` the translation.
#ifndef TENET_LINES_PO_H
#define TENET_LINES_PO_H

#include "lines/catalog.h"

// As in CatalogFormat. A file has one language.
CatalogList read_po(Context *context, const Source *source, const char *source_language);
const char *update_po(Context *context, const Source *existing, const Export *export);

#endif
