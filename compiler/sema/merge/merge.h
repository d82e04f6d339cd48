// What the files that apply `extend` and `override` share.
#ifndef TENET_SEMA_MERGE_MERGE_H
#define TENET_SEMA_MERGE_MERGE_H

#include "sema/checker.h"

// ---- overrides.c ----

// Of the overrides of one thing, given by their names in source order: the index of the one that wins. Reports those
// that it does not outrank.
int settle_overrides(Checker *checker, const ImportGraph *imports, NameList rivals);
// Gives `heir` the `@was` of `former`, unless it has its own.
void inherit_former_names(Checker *checker, Preamble *heir, const Preamble *former);
// Records that `owner` no longer has the text that follows `name` in `whole`.
void note_replaced_text(Checker *checker, DeclNode *owner, Name name, Span whole);

// ---- rules.c ----

// `pieces` are the ruleset and its extensions, in source order.
void merge_ruleset(Checker *checker, const ImportGraph *imports, DeclNode *ruleset, DeclNodeList pieces);

// ---- types.c ----

// Writes out the type of each constant in `merged` that was overridden, or notes that it has none.
void fix_constant_types(Checker *checker, DeclNodeList merged);
// Once signatures are known: checks that overrides keep their types, and counts the uses in what they replaced.
void check_overrides(Checker *checker);

// ---- uses.c ----

// Marks the functions, criteria and parameters that the owner's replaced text names.
void count_replaced_uses(Checker *checker, const Symbol *owner);

#endif
