// What a criterion means: true or false for every query, never missing. Equal formulas are one pointer.
#ifndef TENET_RULES_FORMULA_H
#define TENET_RULES_FORMULA_H

#include "base/interner.h"
#include "base/text.h"
#include "rules/facts.h"

typedef enum {
    FORMULA_FALSE,
    FORMULA_TRUE,
    FORMULA_CELLS,  // `fact` is in one of `cells`, which are neither none nor all of its cells
    FORMULA_OPAQUE, // `expr` is true. It is an unknown, the same wherever it is written the same.
    FORMULA_NOT,    // one operand, which is opaque, an AND or an OR
    FORMULA_AND,    // two or more operands, cheapest first
    FORMULA_OR      // likewise
} FormulaKind;

// The dearest thing that deciding a formula may take.
typedef enum {
    COST_FACTS,      // comparisons of facts with constants
    COST_ARITHMETIC, // any other expression of bounded cost
    COST_CALL,       // a function, a `score` or a walk over entities
    COST_HOST        // an `extern pure`
} Cost;

typedef struct Formula Formula;
typedef LIST(const Formula *) FormulaList;

// Named criteria can build on each other without limit, so formulas are shared and may be very deep. To visit them all,
// go through Formulas.list, where operands come before their users.
struct Formula {
    FormulaKind kind;
    int index; // in Formulas.list
    int size;  // how many comparisons it has when written out in full; stops growing at a million
    Cost cost;
    const Local *holder; // the holder that it looks at, or NULL
    const Fact *fact;
    CellSet cells;
    const Expr *expr;
    bool is_denial;         // `expr` is the `!=` or `<=` of a comparison that is known by its `==` or `<`
    const Formula *meaning; // of an unknown that compares a FACT_COMPUTED with constants; otherwise NULL
    const char *predicate;  // of one that tests an option, which is its span: "at least 1"; otherwise NULL
    FormulaList operands;
};

// Start with `Formulas formulas = {.arena = arena};`.
typedef struct {
    Arena *arena;
    FormulaList list;
    Interner spellings;
    Map by_spelling;
    Map opposites; // from a FORMULA_CELLS to its negation
    Text spelling;
    Map constants; // see Speller
} Formulas;

const Formula *formula_constant(Formulas *formulas, bool truth);
const Formula *formula_cells(Formulas *formulas, const Fact *fact, CellSet cells);
const Formula *formula_not(Formulas *formulas, const Formula *operand);

// `kind` is FORMULA_AND or FORMULA_OR. Drops constants and repeats, and joins the tests of one fact into one.
const Formula *formula_join(Formulas *formulas, FormulaKind kind, FormulaList operands);

// `holder` is that of the rule that it is written in, or NULL. `named` has the named criteria's formulas, by index.
const Formula *formula_opaque(Formulas *formulas, const Expr *expr, const Local *holder, const Formula *const *named);

// An unknown that is true just when `meaning` is, so that proofs see through it, and messages can still quote it.
const Formula *formula_with_meaning(Formulas *formulas, const Expr *expr, const Formula *meaning,
                                    const char *predicate);

// An opaque comparison, which shares its unknown with its mirror image: `a < b` with `b > a`. With `has_opposite` it
// shares it with `a >= b` too, as far as NaN allows, and the result is then right only where neither side is missing.
const Formula *formula_comparison(Formulas *formulas, const Expr *expr, const Local *holder,
                                  const Formula *const *named, bool has_opposite);

#endif
