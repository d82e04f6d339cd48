// Cuts a gettext PO file into tokens. It accepts any bytes and reports nothing.
#include "lines/po_token.h"

PoToken scan_po_token(const unsigned char **cursor, const unsigned char *limit) {
    const unsigned char *at = *cursor;
    const unsigned char *marker = at;
    PoToken token = PO_END;
    /*!re2c
        re2c:api:style = free-form;
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = at;
        re2c:define:YYMARKER = marker;
        re2c:define:YYLIMIT = limit;
        re2c:yyfill:enable = 0;
        re2c:eof = 0;

        blank    = [ \t\f\v];
        newline  = "\r\n" | [\r\n];
        in_line  = [^\r\n];
        in_quote = in_line \ ["\\] | "\\" (in_line | newline);

        tail  = [\x80-\xBF];
        plain = [\x01-\x7F] \ ["\\\r\n] | [\xC2-\xDF] tail | "\xE0" [\xA0-\xBF] tail | [\xE1-\xEC\xEE\xEF] tail tail
              | "\xED" [\x80-\x9F] tail | "\xF0" [\x90-\xBF] tail tail | [\xF1-\xF3] tail tail tail
              | "\xF4" [\x80-\x8F] tail tail;

        $       { goto done; }
        blank+  { token = PO_BLANK; goto done; }
        newline { token = PO_NEWLINE; goto done; }

        "#~"                                { token = PO_OBSOLETE; goto done; }
        "#" "~"? "|" in_line*               { token = PO_PREVIOUS; goto done; }
        "#," in_line*                       { token = PO_FLAGS; goto done; }
        "#" [.:] in_line*                   { token = PO_NOTE; goto done; }
        "#" ((in_line \ [~|,.:]) in_line*)? { token = PO_COMMENT; goto done; }

        "msgctxt"                                    { token = PO_MSGCTXT; goto done; }
        "msgid"                                      { token = PO_MSGID; goto done; }
        "msgid_plural"                               { token = PO_MSGID_PLURAL; goto done; }
        "msgstr"                                     { token = PO_MSGSTR; goto done; }
        "msgstr" blank* "[" blank* [0-9]+ blank* "]" { token = PO_MSGSTR_FORM; goto done; }

        ["] plain* ["]    { token = PO_PLAIN_STRING; goto done; }
        ["] in_quote* ["] { token = PO_STRING; goto done; }
        ["] in_quote*     { token = PO_OPEN_STRING; goto done; }

        "<<<<<<<" | "=======" | ">>>>>>>"    { token = PO_CONFLICT; goto done; }
        [a-zA-Z0-9_\x80-\xFF]+               { token = PO_STRAY; goto done; }
        *                                    { token = PO_STRAY; goto done; }
    */
done:
    *cursor = at;
    return token;
}
