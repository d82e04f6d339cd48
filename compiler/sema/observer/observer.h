// All that the type checker knows of editors. It tells an observer what each name means and what kind of name each
// place wants, and the observer builds a SymbolIndex from that. When no editor has asked for one, these do nothing.
//
// For completion, the editor replaces the word at the cursor with a cursor marker: a name that is declared nowhere.
#ifndef TENET_SEMA_OBSERVER_OBSERVER_H
#define TENET_SEMA_OBSERVER_OBSERVER_H

#include "sema/checker.h"

// What a name refers to. If nothing is set, as after a failed look-up, nothing is recorded.
struct Referent {
    const Symbol *symbol;
    const Binding *binding;
    const Field *field;
    const Local *local;
    const Rule *rule;
    const Declared *enum_value;
    const Enum *enumeration;             // of `enum_value`
    const char *word, *doc, *parameters; // enough for what has no declaration; `parameters` is for built-ins
    const Name *original;                // what an `override` or an `extend` of this name changes
    const Type *type;                    // what it has here, where the declaration does not settle that
};

typedef enum {
    WANTED_SYMBOL,
    WANTED_VALUE, // preferably of `type`, if that is not NULL
    WANTED_TYPE,
    WANTED_CALLEE,
    WANTED_ENDS,         // `targets` or `sources`
    WANTED_CROWD,        // what `any` takes, other than a filter
    WANTED_PER,          // a name in scope that a `per` may have
    WANTED_COMPONENT,    // of `entity`; or a relation from it
    WANTED_ARGUMENT_NAME // of `callee`, in place of the argument for `slot`; only straight after slots are assigned
} WantedKind;

// What kind of name may stand in a place.
typedef struct {
    WantedKind kind;
    SymbolKinds symbols, likely_symbols; // of WANTED_SYMBOL: either will do, and the second come first
    const Type *type;
    const Expr *entity;
    const Symbol *callee;
    int slot;
} Wanted;

void observe_name(const Checker *checker, Name name, Referent referent);
void observe_wanted(const Checker *checker, Name name, Wanted wanted);
// One of the things that could have been written in place of `name`.
void observe_alternative(const Checker *checker, const char *name, Referent alternative);
// Text that an override replaces, and that is therefore not checked.
void observe_unchecked(const Checker *checker, Span text);
void observe_line(const Checker *checker, Span literal, const Line *line);
// A case of a `select` in a line, which chooses by a value of this type.
void observe_case(const Checker *checker, Name key, const Type *type);

// ---- Code that is still being typed ----

bool is_cursor(const Checker *checker, const char *name);
// For an editor, fills a call up to `count` arguments with errors, so that those it has are still checked.
const ExprNode *pad_unfinished_call(const Checker *checker, const ExprNode *call, int count);
// Until its first key has a colon, a table is parsed as an array. Gives that key if the cursor is on it, or else NULL.
const ExprNode *unfinished_table_key(const Checker *checker, const ExprNode *array, const Type *hint);
// Whether this may be an `expect Ruleset(...) picks ...` that is being completed and has no `picks` yet.
bool is_unfinished_picks(const Checker *checker, const StmtNode *node);

#endif
