// Reads the JSON of a message, also where its text is not Unicode.
#ifndef TENET_LSP_BODY_H
#define TENET_LSP_BODY_H

#include <jansson.h>

// An editor's buffer can hold half a surrogate pair, or a byte that is not UTF-8. Jansson refuses both, and to drop an
// edit would leave the server's text different from the editor's. So each becomes something of the same width in every
// position encoding: the half pair becomes U+FFFD, and in a document's text the byte stays one that is not UTF-8.
// Such a byte anywhere else is a fault.
json_t *parse_body(const char *body, size_t size, json_error_t *error);

#endif
