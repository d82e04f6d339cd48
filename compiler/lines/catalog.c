#include "lines/catalog.h"

#include <string.h>

#include "base/spelling.h"
#include "lines/csv.h"
#include "lines/po.h"

const CatalogFormat *catalog_format_of(const char *path) {
    static const CatalogFormat formats[] = {{".po", read_po, update_po}, {".csv", read_csv, update_csv}};
    const char *dot = strrchr(path, '.');
    for (int i = 0; dot && i < COUNT_OF(formats); i++)
        if (compare_folded(dot, formats[i].extension) == 0) return &formats[i];
    return NULL;
}

Span span_in_translation(const Catalog *catalog, const Translation *translation, TextRange range) {
    Span span = translation->span;
    if (range.begin == range.end) return span;
    if (catalog->locate) return catalog->locate(span, range);
    uint32_t begin = span.begin + (span.source->text[span.begin] == '"' && translation->text[0] != '"');
    bool is_verbatim =
        begin + range.end <= span.end && !memcmp(span.source->text + begin, translation->text, range.end);
    return is_verbatim ? (Span){span.source, begin + range.begin, begin + range.end} : span;
}
