#include "syntax/keywords.h"

static const TokenKind keywords[] = {
    [NODE_MODULE] = TOKEN_MODULE,       [NODE_IMPORT] = TOKEN_IMPORT, [NODE_CONST] = TOKEN_CONST,
    [NODE_ENUM] = TOKEN_ENUM,           [NODE_STRUCT] = TOKEN_STRUCT, [NODE_COMPONENT] = TOKEN_COMPONENT,
    [NODE_SINGLETON] = TOKEN_SINGLETON, [NODE_EVENT] = TOKEN_EVENT,   [NODE_PREFAB] = TOKEN_PREFAB,
    [NODE_QUERY] = TOKEN_QUERY,         [NODE_FUNCTION] = TOKEN_FN,   [NODE_RULESET] = TOKEN_RULESET,
    [NODE_SYSTEM] = TOKEN_SYSTEM,       [NODE_TEST] = TOKEN_TEST,     [NODE_RELATION] = TOKEN_RELATION,
};

const char *declaration_word(DeclNodeKind kind) { return token_spelling(keywords[kind]); }

bool declaration_kind_of(TokenKind keyword, DeclNodeKind *kind) {
    for (int i = 0; i < COUNT_OF(keywords); i++) {
        if (keywords[i] != keyword) continue;
        *kind = (DeclNodeKind)i;
        return true;
    }
    return false;
}
