// The parser's driver, which feeds tokens to the generated grammar. parse.c does so while they fit, recovery.c takes
// over when one does not, and expected.c words the message.
#ifndef TENET_SYNTAX_DRIVER_H
#define TENET_SYNTAX_DRIVER_H

#include "syntax/grammar.h"

typedef struct {
    Span span;
    bool holds_statements;
    int depth; // how many braces of its sort are around it: 0 for a declaration's or a body's own
} OpenBrace;

typedef struct {
    Builder builder;
    Grammar *grammar;
    Lexer lexer;
    Token token;    // the next to go to the grammar
    Token previous; // the last that was taken or skipped
    LIST(OpenBrace) braces;
    int brackets; // open `(` and `[`

    int quiet;                         // until this many more tokens fit, errors are not reported
    int stray_line;                    // the last line with a stray character
    bool reported_nesting;             // in this declaration
    Map bad_names;                     // those already reported
    bool is_used_as_name[TOKEN_COUNT]; // for reserved words
    bool has_counted_braces;
    int unclosed_braces; // in the whole file; negative when too many are closed
} Driver;

// Moves past `token` without giving it to the grammar.
void skip_token(Driver *driver);
// Gives the grammar a token that is not in the text.
void supply_token(Driver *driver, TokenKind kind);
// Takes back the grammar's last token or phrase.
void retract(Driver *driver);
// The kinds of `token` and of those after it, as the grammar would get them.
void peek_kinds(const Driver *driver, TokenKind *kinds, int count);
// Between declarations, or between the things that braces hold.
bool is_between_items(const Driver *driver);

// Whether `token` cannot be taken as it is. If so, `recover` reports why, and goes on to where parsing can resume.
bool needs_recovery(Driver *driver);
void recover(Driver *driver);
// Gives up the statement, member or declaration that `token` is in.
void abandon_item(Driver *driver);
// Skips from a `{` to just after its `}`.
void skip_braces(Driver *driver);

// In common_mistakes.c. The second gives whether it knew the mistake, and so has dealt with it.
bool is_at_double_colon(const Driver *driver);
bool recover_from_common_mistake(Driver *driver);

// These report nothing while the driver is quiet.
void report_unexpected(Driver *driver);
void report_missing(Driver *driver, TokenKind kind);
void report_unclosed(Driver *driver);
void report_misspelt(Driver *driver, TokenKind meant);

#endif
