// Cuts text into tokens. It accepts any bytes and reports nothing: what is malformed becomes a token of its own kind,
// which syntax/token_errors.c explains.
#include "syntax/token.h"

/*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = "(*cursor)";
    re2c:define:YYMARKER = marker;
    re2c:define:YYLIMIT = limit;
    re2c:yyfill:enable = 0;
    re2c:eof = 0;

    decimal  = [0-9]+ ("_" [0-9]+)*;
    hex      = "0x" [0-9a-fA-F]+ ("_" [0-9a-fA-F]+)*;
    binary   = "0b" [01]+ ("_" [01]+)*;
    exponent = [eE] [+-]? decimal;
    letter   = [a-zA-Z_];
    alnum    = letter | [0-9];
    in_line  = [^\r\n];
    in_quote = in_line \ ["\\] | "\\" in_line;

    // Roughly the letters of other scripts, as UTF-8, so that a word such as `café` is one mistake.
    tail    = [\x80-\xBF];
    foreign = "\xC3" (tail \ [\x97\xB7]) | [\xC4-\xDF] tail | "\xE0" [\xA0-\xBF] tail | "\xE3" [\x81-\xBF] tail
            | [\xE1\xE4-\xEC] tail tail | "\xED" [\x80-\x9F] tail;

    curly_double = "\xE2\x80" [\x9C-\x9E];
    curly_single = "\xE2\x80" [\x98\x99];
    not_curly    = in_line \ ["\xE2] | "\xE2" (tail \ [\x80]) | "\xE2\x80" (tail \ [\x9C-\x9E]);
*/

static TokenKind scan_block_comment(const unsigned char **cursor, const unsigned char *limit) {
    for (;;) {
    /*!re2c
        "*/" { return TOKEN_COMMENT; }
        *    { continue; }
        $    { return TOKEN_OPEN_COMMENT; }
    */
    }
}

TokenKind scan_token(const unsigned char **cursor, const unsigned char *limit) {
    const unsigned char *marker = *cursor;
    /*!re2c
        $ { return TOKEN_END; }

        "///" ((in_line \ "/") in_line*)? { return TOKEN_DOC_COMMENT; }
        "//" in_line*                     { return TOKEN_COMMENT; }
        "/*"                              { return scan_block_comment(cursor, limit); }

        ","          { return TOKEN_COMMA; }
        ";"          { return TOKEN_SEMICOLON; }
        ":"          { return TOKEN_COLON; }
        "("          { return TOKEN_LEFT_PAREN; }
        ")"          { return TOKEN_RIGHT_PAREN; }
        "["          { return TOKEN_LEFT_BRACKET; }
        "]"          { return TOKEN_RIGHT_BRACKET; }
        "{"          { return TOKEN_LEFT_BRACE; }
        "}"          { return TOKEN_RIGHT_BRACE; }
        "="          { return TOKEN_ASSIGN; }
        "->"         { return TOKEN_ARROW; }
        "=>"         { return TOKEN_FAT_ARROW; }
        ".."         { return TOKEN_RANGE; }
        "..="        { return TOKEN_RANGE_CLOSED; }
        "@"          { return TOKEN_AT; }

        "."          { return TOKEN_DOT; }
        "?"          { return TOKEN_QUESTION; }
        "!"          { return TOKEN_BANG; }
        "~"          { return TOKEN_TILDE; }
        "*"          { return TOKEN_STAR; }
        "/"          { return TOKEN_SLASH; }
        "%"          { return TOKEN_PERCENT; }
        "+"          { return TOKEN_PLUS; }
        "-"          { return TOKEN_MINUS; }
        "<<"         { return TOKEN_SHIFT_LEFT; }
        ">>"         { return TOKEN_SHIFT_RIGHT; }
        "&"          { return TOKEN_AMPERSAND; }
        "^"          { return TOKEN_CARET; }
        "|"          { return TOKEN_BAR; }
        "??"         { return TOKEN_FALLBACK; }
        "=="         { return TOKEN_EQUAL; }
        "!="         { return TOKEN_NOT_EQUAL; }
        "<"          { return TOKEN_LESS; }
        "<="         { return TOKEN_LESS_EQUAL; }
        ">"          { return TOKEN_GREATER; }
        ">="         { return TOKEN_GREATER_EQUAL; }
        "&&"         { return TOKEN_AND; }
        "||"         { return TOKEN_OR; }
        "*="         { return TOKEN_STAR_ASSIGN; }
        "/="         { return TOKEN_SLASH_ASSIGN; }
        "%="         { return TOKEN_PERCENT_ASSIGN; }
        "+="         { return TOKEN_PLUS_ASSIGN; }
        "-="         { return TOKEN_MINUS_ASSIGN; }
        "<<="        { return TOKEN_SHIFT_LEFT_ASSIGN; }
        ">>="        { return TOKEN_SHIFT_RIGHT_ASSIGN; }
        "&="         { return TOKEN_AMPERSAND_ASSIGN; }
        "^="         { return TOKEN_CARET_ASSIGN; }
        "|="         { return TOKEN_BAR_ASSIGN; }

        "as"         { return TOKEN_AS; }
        "break"      { return TOKEN_BREAK; }
        "cancel"     { return TOKEN_CANCEL; }
        "const"      { return TOKEN_CONST; }
        "continue"   { return TOKEN_CONTINUE; }
        "else"       { return TOKEN_ELSE; }
        "expect"     { return TOKEN_EXPECT; }
        "false"      { return TOKEN_FALSE; }
        "fn"         { return TOKEN_FN; }
        "for"        { return TOKEN_FOR; }
        "has"        { return TOKEN_HAS; }
        "if"         { return TOKEN_IF; }
        "in"         { return TOKEN_IN; }
        "let"        { return TOKEN_LET; }
        "match"      { return TOKEN_MATCH; }
        "none"       { return TOKEN_NONE; }
        "pick"       { return TOKEN_PICK; }
        "return"     { return TOKEN_RETURN; }
        "true"       { return TOKEN_TRUE; }
        "var"        { return TOKEN_VAR; }
        "when"       { return TOKEN_WHEN; }
        "while"      { return TOKEN_WHILE; }

        "after"      { return TOKEN_AFTER; }
        "before"     { return TOKEN_BEFORE; }
        "component"  { return TOKEN_COMPONENT; }
        "cooldown"   { return TOKEN_COOLDOWN; }
        "criterion"  { return TOKEN_CRITERION; }
        "enum"       { return TOKEN_ENUM; }
        "event"      { return TOKEN_EVENT; }
        "every"      { return TOKEN_EVERY; }
        "explain"    { return TOKEN_EXPLAIN; }
        "export"     { return TOKEN_EXPORT; }
        "extend"     { return TOKEN_EXTEND; }
        "extern"     { return TOKEN_EXTERN; }
        "import"     { return TOKEN_IMPORT; }
        "init"       { return TOKEN_INIT; }
        "load"       { return TOKEN_LOAD; }
        "module"     { return TOKEN_MODULE; }
        "odds"       { return TOKEN_ODDS; }
        "on"         { return TOKEN_ON; }
        "once"       { return TOKEN_ONCE; }
        "override"   { return TOKEN_OVERRIDE; }
        "per"        { return TOKEN_PER; }
        "picks"      { return TOKEN_PICKS; }
        "prefab"     { return TOKEN_PREFAB; }
        "prefer"     { return TOKEN_PREFER; }
        "priority"   { return TOKEN_PRIORITY; }
        "pure"       { return TOKEN_PURE; }
        "query"      { return TOKEN_QUERY; }
        "relation"   { return TOKEN_RELATION; }
        "rule"       { return TOKEN_RULE; }
        "ruleset"    { return TOKEN_RULESET; }
        "shutdown"   { return TOKEN_SHUTDOWN; }
        "singleton"  { return TOKEN_SINGLETON; }
        "struct"     { return TOKEN_STRUCT; }
        "system"     { return TOKEN_SYSTEM; }
        "test"       { return TOKEN_TEST; }
        "timed"      { return TOKEN_TIMED; }
        "title"      { return TOKEN_TITLE; }
        "update"     { return TOKEN_UPDATE; }
        "utility"    { return TOKEN_UTILITY; }
        "weight"     { return TOKEN_WEIGHT; }

        letter alnum*                         { return TOKEN_NAME; }
        (letter | foreign) (alnum | foreign)* { return TOKEN_BAD_NAME; }

        decimal | hex | binary                             { return TOKEN_INTEGER; }
        decimal ".."                                       { *cursor -= 2; return TOKEN_INTEGER; }
        decimal ("." decimal exponent? | exponent)         { return TOKEN_FLOAT; }
        [0-9] alnum* | [0-9] [0-9_]* "." alnum*            { return TOKEN_BAD_NUMBER; }
        "." [0-9] alnum*                                   { return TOKEN_BAD_NUMBER; }

        "#" letter alnum*                                  { return TOKEN_TAG; }
        ["] in_quote* ["]                                  { return TOKEN_STRING; }
        ["] in_quote* "\\"?                                { return TOKEN_OPEN_STRING; }
        curly_double not_curly* (curly_double | ["])       { return TOKEN_BAD_QUOTES; }
        curly_single (in_line \ [\xE2])* curly_single      { return TOKEN_BAD_QUOTES; }
        "'" (in_line \ "'")* "'"                           { return TOKEN_BAD_QUOTES; }

        [\xC0-\xFF] tail* | tail+ { return TOKEN_STRAY; }
        *                         { return TOKEN_STRAY; }
    */
}
