// Which word starts which kind of declaration.
#ifndef TENET_SYNTAX_KEYWORDS_H
#define TENET_SYNTAX_KEYWORDS_H

#include "syntax/token.h"
#include "syntax/tree.h"

const char *declaration_word(DeclNodeKind kind);
// False if it is the word of none. One such as `extern` or `override` only comes before that.
bool declaration_kind_of(TokenKind keyword, DeclNodeKind *kind);

#endif
