// Errors and warnings, as data. Only the command and the language server render them.
#ifndef TENET_BASE_DIAGNOSTIC_H
#define TENET_BASE_DIAGNOSTIC_H

#include <stdbool.h>

#include "base/list.h"
#include "base/source.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

// X(constant, name, severity, summary)
#define DIAGNOSTIC_CODES(X)                                                                                            \
    X(CODE_SYNTAX, "syntax", SEVERITY_ERROR, "The text is not valid Tenet.")                                           \
    X(CODE_UNKNOWN_NAME, "unknown-name", SEVERITY_ERROR, "Nothing of this name is declared.")                          \
    X(CODE_DUPLICATE_NAME, "duplicate-name", SEVERITY_ERROR, "Two declarations have one name, in Tenet or in C.")      \
    X(CODE_TYPE, "type", SEVERITY_ERROR, "A value does not suit the place where it is used.")                          \
    X(CODE_IMPORT, "import", SEVERITY_ERROR, "A file cannot be read.")                                                 \
    X(CODE_LIMIT, "limit", SEVERITY_ERROR, "The program is past one of the language's limits.")                        \
    X(CODE_MAYBE_MISSING, "maybe-missing", SEVERITY_ERROR, "A body uses data that is not proved to be there.")         \
    X(CODE_IMPURE_CRITERION, "impure-criterion", SEVERITY_ERROR, "A criterion has a side effect.")                     \
    X(CODE_ORDER_CYCLE, "order-cycle", SEVERITY_ERROR, "The systems' `before` and `after` lists contradict.")          \
    X(CODE_NEVER_MATCHES, "never-matches", SEVERITY_WARNING, "A rule's criteria cannot hold together.")                \
    X(CODE_SHADOWED, "shadowed", SEVERITY_WARNING, "A rule is outranked every time that it matches.")                  \
    X(CODE_INCOMPLETE, "incomplete", SEVERITY_WARNING, "Some query matches no rule of a @complete ruleset.")           \
    X(CODE_DUPLICATE_RULE, "duplicate-rule", SEVERITY_WARNING, "A rule repeats an earlier one.")                       \
    X(CODE_REDUNDANT_CRITERION, "redundant-criterion", SEVERITY_WARNING, "A criterion adds nothing but score.")        \
    X(CODE_SIMILAR_STRING, "similar-string", SEVERITY_WARNING, "A string looks like a misspelling of a common one.")   \
    X(CODE_UNUSED, "unused", SEVERITY_WARNING, "Something is declared and never used.")                                \
    X(CODE_TIE, "tie", SEVERITY_WARNING, "Two rules can win the same query.")

typedef enum {
#define X(constant, name, severity, summary) constant,
    DIAGNOSTIC_CODES(X)
#undef X
        CODE_COUNT
} Code;

typedef uint64_t CodeSet;
#define CODE_BIT(code) ((CodeSet)1 << (code))

typedef struct {
    const char *name;
    Severity severity;
    const char *summary;
} CodeInfo;

typedef struct {
    Span span; // may be nowhere
    const char *message;
} Note;

typedef struct {
    Code code;
    Severity severity;
    Span span; // may be nowhere
    const char *message;
    LIST(Note) notes;
    const char *replacement; // for a misspelt name: the text that belongs in `span`
} Diagnostic;

typedef LIST(Diagnostic *) DiagnosticList;

const CodeInfo *code_info(Code code);
bool code_from_name(const char *name, Code *code);

#endif
