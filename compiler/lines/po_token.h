// The tokens of a gettext PO file, as grammar/po.re cuts them.
#ifndef TENET_LINES_PO_TOKEN_H
#define TENET_LINES_PO_TOKEN_H

typedef enum {
    PO_END,
    PO_BLANK,
    PO_NEWLINE,
    PO_OBSOLETE, // `#~`, after which its line goes on as usual
    // These four run to the end of their line.
    PO_COMMENT,  // a translator's
    PO_NOTE,     // `#.` or `#:`, from the program
    PO_FLAGS,    // `#,`
    PO_PREVIOUS, // `#|` or `#~|`
    PO_MSGCTXT,
    PO_MSGID,
    PO_MSGID_PLURAL,
    PO_MSGSTR,
    PO_MSGSTR_FORM,  // `msgstr[0]`
    PO_PLAIN_STRING, // valid UTF-8, with no escape
    PO_STRING,
    PO_OPEN_STRING,
    PO_CONFLICT, // a mark that version control leaves
    PO_STRAY
} PoToken;

// Moves the cursor past one token. There is a NUL at `limit`.
PoToken scan_po_token(const unsigned char **cursor, const unsigned char *limit);

#endif
