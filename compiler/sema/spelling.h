// Structural equality of typed code. Code is spelt as bytes that leave out names and layout, so two pieces mean the
// same if their spellings are equal, and an interned spelling serves as the key of a map.
#ifndef TENET_SEMA_SPELLING_H
#define TENET_SEMA_SPELLING_H

#include "base/interner.h"
#include "base/text.h"
#include "sema/code.h"

// When two locals or two named criteria count as the same depends on the purpose, so the caller spells those.
typedef struct {
    Text *bytes; // a stack: a part may be spelt on top of the whole that it is in
    Interner *spellings;
    Map *constants; // the spelling of each constant record or array, by its operands, which all its uses share
    void *user;
    void (*visit)(void *user, const Expr *expr);     // must spell an EXPR_LOCAL or EXPR_CRITERION; sees the others too
    void (*declare)(void *user, const Local *local); // or NULL
} Speller;

void spell_number(Text *bytes, uint64_t number);
void spell_int(Text *bytes, int number);
void spell_address(Text *bytes, const void *address);
void spell_filter(Text *bytes, const Filter *filter);      // which may be NULL
void spell_expr(const Speller *speller, const Expr *expr); // likewise
void spell_block(const Speller *speller, Block block);

// Takes what was spelt since `start` off the stack, and interns it.
const char *finish_spelling(const Speller *speller, size_t start);

#endif
