// Errors and warnings, as data. Only the command and the language server render them.
#ifndef TENET_BASE_DIAGNOSTIC_H
#define TENET_BASE_DIAGNOSTIC_H

#include <stdbool.h>

#include "base/list.h"
#include "base/source.h"

// A note can be turned off like a warning, but never becomes an error.
typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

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
    X(CODE_TRANSLATION, "translation", SEVERITY_ERROR, "A translation, or its file, is not valid.")                    \
    X(CODE_NEVER_MATCHES, "never-matches", SEVERITY_WARNING, "A rule's criteria cannot hold together.")                \
    X(CODE_SHADOWED, "shadowed", SEVERITY_WARNING, "A rule is outranked every time that it matches.")                  \
    X(CODE_INCOMPLETE, "incomplete", SEVERITY_WARNING, "Some query matches no rule of a @complete ruleset.")           \
    X(CODE_DUPLICATE_RULE, "duplicate-rule", SEVERITY_WARNING, "A rule repeats an earlier one.")                       \
    X(CODE_REDUNDANT_CRITERION, "redundant-criterion", SEVERITY_WARNING, "A criterion adds nothing but score.")        \
    X(CODE_SIMILAR_STRING, "similar-string", SEVERITY_WARNING, "A string looks like a misspelling of a common one.")   \
    X(CODE_UNUSED, "unused", SEVERITY_WARNING, "Something is declared and never used.")                                \
    X(CODE_LOST_WRITE, "lost-write", SEVERITY_WARNING, "A copy is written, and nothing reads it afterwards.")          \
    X(CODE_NEVER_WRITTEN, "never-written", SEVERITY_WARNING, "A criterion reads a field that no Tenet code writes.")   \
    X(CODE_REPEATED_ENTRY, "repeated-entry", SEVERITY_WARNING, "A `pick` or a response group has an entry twice.")     \
    X(CODE_CHANCE_RANGE, "chance-range", SEVERITY_WARNING, "A constant `chance` is outside 0 to 1.")                   \
    X(CODE_DIVISION_BY_ZERO, "division-by-zero", SEVERITY_WARNING, "A divisor is a constant zero.")                    \
    X(CODE_ENUM_RANGE, "enum-range", SEVERITY_WARNING, "A constant is converted to an enum that has no such value.")   \
    X(CODE_OVERFLOW, "overflow", SEVERITY_WARNING, "Arithmetic with constants overflows its type.")                    \
    X(CODE_ENDLESS_WAIT, "endless-wait", SEVERITY_WARNING, "A `while` waits for a change that it cannot see.")         \
    X(CODE_TRAILING_DOC, "trailing-doc", SEVERITY_WARNING, "A `///` comment follows code on its line.")                \
    X(CODE_COMPARED_LINE, "compared-line", SEVERITY_WARNING, "A line is compared with a literal that no line equals.") \
    X(CODE_STALE_TRANSLATION, "stale-translation", SEVERITY_WARNING, "A translation was made from other text.")        \
    X(CODE_INCOMPLETE_TRANSLATION, "incomplete-translation", SEVERITY_WARNING,                                         \
      "A translation lacks a placeholder or a plural form.")                                                           \
    X(CODE_MISNAMED_TRANSLATION, "misnamed-translation", SEVERITY_WARNING,                                             \
      "Translations are under the wrong name for a language or a line.")                                               \
    X(CODE_UNTRANSLATED, "untranslated", SEVERITY_WARNING, "An imported language lacks a line.")                       \
    X(CODE_TIE, "tie", SEVERITY_WARNING, "Two rules can win the same query.")                                          \
    X(CODE_DISCARDED_RULE, "discarded-rule", SEVERITY_WARNING,                                                         \
      "A script's rule names an unknown criterion or response.")                                                       \
    X(CODE_MISSING_INCLUDE, "missing-include", SEVERITY_WARNING, "A script includes a file that cannot be found.")     \
    X(CODE_STRAY_TOKEN, "stray-token", SEVERITY_WARNING,                                                               \
      "A script has a word or a mark that is read as something else.")                                                 \
    X(CODE_UNTERMINATED, "unterminated", SEVERITY_WARNING,                                                             \
      "A script's quote or brace is not closed where it should be.")                                                   \
    X(CODE_MISREAD_NUMBER, "misread-number", SEVERITY_WARNING,                                                         \
      "A script's number is read as text, or its text as a number.")                                                   \
    X(CODE_IGNORED_MATCHER, "ignored-matcher", SEVERITY_WARNING, "Part of a script's matcher has no effect.")          \
    X(CODE_ACCIDENTAL_CRITERION, "accidental-criterion", SEVERITY_WARNING,                                             \
      "A word in a script's rule is read as an inline criterion.")                                                     \
    X(CODE_REPLACED_KEY, "replaced-key", SEVERITY_WARNING, "Later words replace the key and matcher of a criterion.")  \
    X(CODE_UNDEFINED_NAME, "undefined-name", SEVERITY_WARNING, "A script uses a name that it never defines.")          \
    X(CODE_USED_BEFORE_DEFINITION, "used-before-definition", SEVERITY_WARNING,                                         \
      "A script uses a name before it defines it.")                                                                    \
    X(CODE_REDEFINED, "redefined", SEVERITY_WARNING, "A script defines a name again, differently.")                    \
    X(CODE_UNKNOWN_OPTION, "unknown-option", SEVERITY_WARNING,                                                         \
      "A response has a type or an option that the engine lacks.")                                                     \
    X(CODE_SWALLOWED_TOKEN, "swallowed-token", SEVERITY_WARNING,                                                       \
      "A script's keyword takes a word that was not meant for it.")                                                    \
    X(CODE_EMPTY_RESPONSE, "empty-response", SEVERITY_WARNING,                                                         \
      "A script's rule or response group has nothing to say.")                                                         \
    X(CODE_RESPONSE_CYCLE, "response-cycle", SEVERITY_WARNING, "A response group leads back to itself.")               \
    X(CODE_UNANSWERED_CONCEPT, "unanswered-concept", SEVERITY_WARNING, "No rule answers the concept of a follow-up.")  \
    X(CODE_UNREAD_CONTEXT, "unread-context", SEVERITY_WARNING, "A context is written and never read.")                 \
    X(CODE_MALFORMED_CONTEXT, "malformed-context", SEVERITY_WARNING,                                                   \
      "A context is not written as `key:value:seconds`.")                                                              \
    X(CODE_UNWRITTEN_CONTEXT, "unwritten-context", SEVERITY_WARNING, "A context is read and never written.")           \
    X(CODE_UNFILED_RULE, "unfiled-rule", SEVERITY_WARNING,                                                             \
      "The engine does not try a rule for a query that it matches.")                                                   \
    X(CODE_SUSPICIOUS_VALUE, "suspicious-value", SEVERITY_WARNING, "A script's value looks like a slip of the hand.")  \
    X(CODE_OTHER_VOICE, "other-voice", SEVERITY_WARNING, "A rule for one speaker plays another's recording.")          \
    X(CODE_MISSING_SCENE, "missing-scene", SEVERITY_WARNING, "A response plays a scene that is not among the assets.") \
    X(CODE_ASSUMED_ENGINE, "assumed-engine", SEVERITY_NOTE,                                                            \
      "A script is read as Mapbase's, since it needs that engine.")                                                    \
    X(CODE_ASSUMED_ORDER, "assumed-order", SEVERITY_NOTE, "A folder with a root of its own is laid under the script.") \
    X(CODE_UNUSED_FOLDER, "unused-folder", SEVERITY_NOTE, "No file of a script comes from a folder of `-I`.")          \
    X(CODE_NOT_IMPORTED, "not-imported", SEVERITY_WARNING, "Part of a script cannot be carried over to Tenet.")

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
