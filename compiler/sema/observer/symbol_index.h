// The symbol index, which the observer builds for ide/: what each name means, and which could stand at the cursor.
#ifndef TENET_SEMA_OBSERVER_SYMBOL_INDEX_H
#define TENET_SEMA_OBSERVER_SYMBOL_INDEX_H

#include "sema/analyse.h"
#include "sema/load.h"

typedef enum {
    MEANS_NAMESAKE, // an override, an extension or their original, which is at `home`
    MEANS_CONSTANT,
    MEANS_ENUM,
    MEANS_RECORD,
    MEANS_FUNCTION,
    MEANS_RULESET,
    MEANS_PREFAB,
    MEANS_QUERY,
    MEANS_SYSTEM,
    MEANS_FIELD, // or a system's variable
    MEANS_ENUM_VALUE,
    MEANS_LOCAL,
    MEANS_BOUND_COMPONENT, // the `h` of `has (h: Health)`
    MEANS_CRITERION,
    MEANS_RULE,
    MEANS_BUILTIN,
    MEANS_BASIC_TYPE,
    MEANS_WORD // any other that is part of the language
} MeaningKind;

typedef struct {
    MeaningKind kind;
    const char *name;
    Span home;        // of the name in its declaration; nowhere for what is built in
    const char *doc;  // or NULL
    const Type *type; // of a field, a value or a name in scope, where it is known
    union {
        const Constant *constant;
        const Enum *enumeration; // also of a value
        const Record *record;    // also of a bound component, or NULL
        const Function *function;
        const Ruleset *ruleset;
        const Prefab *prefab;
        const Query *query;
        const System *system;
        const Field *field;
        const Local *local;
        const NamedCriterion *criterion;
        const Rule *rule;
        const char *parameters; // of a built-in function
    };
} Meaning;

typedef struct {
    Span span;
    Meaning meaning;
} Occurrence;

// A string that is a line.
typedef struct {
    Span span; // with its `#id`
    const Line *line;
} LineLiteral;

// A name that completion may offer.
typedef struct {
    Meaning meaning;
    const char *before, *after; // what must be written around the name, or NULL
    bool is_likely;             // it has the type that is wanted, or is the usual thing there
} Proposal;

struct SymbolIndex {
    const char *cursor_marker; // interned: a name that is declared nowhere, and marks the place to complete; or NULL
    LIST(Proposal) proposals;
    bool takes_a_value;           // any expression could stand there, and not only those names
    const Type *choice_type;      // of the value that a line's choice is by, if the marker is one of its cases
    LIST(Occurrence) occurrences; // declarations too. One name may have several.
    LIST(Span) unchecked;         // the text that overrides replaced
    LIST(const FileNode *) files; // the root is last
    ImportList imports;
    LIST(LineLiteral) line_literals;
    const Program *program; // that has those lines; NULL if there are none
};

#endif
