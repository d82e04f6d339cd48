// The syntax tree: what was written, with nothing resolved. Chains are lists, so the tree is never deeper than a small
// multiple of MAX_NESTING.
#ifndef TENET_SYNTAX_TREE_H
#define TENET_SYNTAX_TREE_H

#include <stdbool.h>

#include "base/list.h"
#include "base/source.h"

typedef struct ExprNode ExprNode;
typedef struct StmtNode StmtNode;
typedef struct TypeNode TypeNode;
typedef struct RuleItemNode RuleItemNode;
typedef LIST(ExprNode *) ExprNodeList;

// `text` is interned, and NULL where an optional name was left out.
typedef struct {
    const char *text;
    Span span;
} Name;
typedef LIST(Name) NameList;

typedef enum {
    OP_NONE,
    OP_NEGATE,
    OP_NOT,
    OP_COMPLEMENT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_ADD,
    OP_SUBTRACT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_BIT_AND,
    OP_BIT_XOR,
    OP_BIT_OR,
    OP_FALLBACK,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_AND,
    OP_OR
} Operator;

const char *operator_spelling(Operator op);

// `name`, `[element; length]` or `[element; ..length]`. A table's length is the name of its enum.
struct TypeNode {
    Span span;
    Name name;
    TypeNode *element;
    ExprNode *length;
    bool is_list;
};

// `value` or `name: value`. Filters and a prefab's parts are argument lists too: `h: Health`, `!Frozen`, `Red | Blue`.
typedef struct {
    Name name;
    ExprNode *value;
} ArgumentNode;
typedef LIST(ArgumentNode) ArgumentList;

// `has (terms)`, or `has Name` with one term.
typedef struct {
    Span span;
    ArgumentList terms;
} FilterNode;

typedef struct {
    Operator op;
    Span op_span;
    ExprNode *operand;
} LinkNode;

typedef struct {
    ExprNode *condition, *value;
} ChoiceNode;

typedef struct {
    ExprNode *value, *odds; // `odds` may be NULL
} PickEntryNode;

typedef enum { PICK_RANDOM, PICK_SHUFFLE, PICK_CYCLE } PickMode;

typedef enum {
    NODE_ERROR,       // already reported
    NODE_INTEGER,     // integer; a minus sign is a NODE_UNARY around it
    NODE_FLOAT,       // text: the digits as written, without `_`, so that each float type rounds them once
    NODE_STRING,      // text: interned, with its escapes decoded. A `name` is the `#id` after it, less the `#`.
    NODE_BOOL,        // integer: 0 or 1
    NODE_NONE,        //
    NODE_NAME,        // name
    NODE_ENUM_VALUE,  // .name
    NODE_PARENTHESES, // (operand)
    NODE_FIELD,       // operand.name
    NODE_INDEX,       // operand[right]
    NODE_CALL,        // name(arguments)
    NODE_ARRAY,       // [elements]
    NODE_TABLE,       // [key: value, ...], in `choices`
    NODE_UNARY,       // op operand
    NODE_MATCH,       // match operand
    NODE_CAST,        // operand as type
    NODE_CHAIN,       // operand, then links of one precedence level: arithmetic, bits, `??`, `&&` or `||`
    NODE_COMPARE,     // operand op right
    NODE_IN,          // operand in right
    NODE_IN_RANGE,    // operand in range.low..range.high
    NODE_HAS,         // operand has filter
    NODE_CONDITIONAL, // a ? b : c ? d : operand, with (a, b) and (c, d) in `choices`
    NODE_PICK         // pick mode per [entries] else operand; `operand` may be NULL
} ExprNodeKind;

// `per name`, or `per (names)`. It has no names where it was left out.
typedef struct {
    Span span;
    NameList names;
} PerNode;

struct ExprNode {
    ExprNodeKind kind;
    Operator op;
    Span span;
    Name name;
    ExprNode *operand;
    int height; // the most prefix, postfix, `as`, `?:` and `pick` operators on one path down from here
    union {
        uint64_t integer;
        struct {
            const char *text;
            const char
                *doc; // of a NODE_STRING: the `///` before it, after that of any `pick` entry that it is in; or NULL
        };
        ExprNode *right;
        TypeNode *type;
        FilterNode *filter;
        ArgumentList arguments;
        ExprNodeList elements;
        LIST(LinkNode) links;
        LIST(ChoiceNode) choices;
        struct {
            ExprNode *low, *high;
            bool is_closed;
        } range;
        struct {
            PickMode mode;
            LIST(PickEntryNode) entries;
            const PerNode *per; // or NULL
        } pick;
    };
};

// Of a NODE_STRING: its span without any `#id`.
Span quoted_part(const ExprNode *string);

typedef struct {
    Span span; // with its braces
    LIST(StmtNode *) statements;
} BlockNode;

// `if condition block`, or with a binding, `if let binding = condition block`.
typedef struct {
    Name binding;
    ExprNode *condition;
    BlockNode *block;
} BranchNode;

typedef enum {
    NODE_LET,          // let name: type = value; `type` may be NULL
    NODE_VAR,          // the same; one of `type` and `value` may be NULL
    NODE_ASSIGN,       // target op= value for limit; `op` is OP_NONE for `=`; `limit`, the duration, may be NULL
    NODE_IF,           // branches, else block; `block` may be NULL
    NODE_WHILE,        // while value block
    NODE_FOR_RANGE,    // for name in value..limit block
    NODE_FOR_ARRAY,    // for name in value block
    NODE_FOR_ENTITIES, // for name has filter block
    NODE_BLOCK,        // block
    NODE_BREAK,        //
    NODE_CONTINUE,     //
    NODE_CANCEL,       //
    NODE_RETURN,       // return value; `value` may be NULL
    NODE_EVALUATE,     // value;
    NODE_EXPECT,       // expect value;
    NODE_EXPECT_PICKS, // expect value picks rules; no rules for `picks none`
    NODE_EXPLAIN       // explain value;
} StmtNodeKind;

struct StmtNode {
    StmtNodeKind kind;
    Operator op;
    bool is_closed; // `..=`
    Span span;
    Name name;
    TypeNode *type;
    ExprNode *target, *value, *limit;
    FilterNode *filter;
    BlockNode *block;
    LIST(BranchNode) branches;
    NameList rules;
};

// `@name(arguments)`. An argument is a NODE_NAME (whose text may hold hyphens), NODE_STRING or NODE_INTEGER.
typedef struct {
    Span span;
    Name name;
    ExprNodeList arguments;
} AttributeNode;

// What may stand before anything that is declared.
typedef struct {
    const char *doc; // the `///` lines without their marks, joined by newlines; or NULL
    LIST(AttributeNode) attributes;
} Preamble;

// A field, a parameter, a system's variable or an enum value (which has only a name).
typedef struct {
    Preamble preamble;
    Span span;
    Name name;
    TypeNode *type;     // NULL for an enum value, and for a system's variable that leaves it out
    ExprNode *initial;  // or NULL
    FilterNode *filter; // parameters; or NULL
    bool is_timed, is_optional;
} MemberNode;
typedef LIST(MemberNode *) MemberList;

typedef struct {
    Span span;
    ExprNode *condition, *weight; // `weight` may be NULL
} CriterionNode;
typedef LIST(CriterionNode) CriterionNodeList;

// A `once` or a `cooldown`.
typedef struct {
    Span keyword;
    ExprNode *seconds; // NULL for `once`
    PerNode per;
} LimitNode;

// Options that were left out are NULL.
typedef struct {
    ExprNode *priority, *odds, *utility, *title;
    LIST(LimitNode) limits;
    Name holder;
    FilterNode *holder_filter;
} RuleOptionsNode;

typedef enum { NODE_CRITERION, NODE_GROUP, NODE_RULE } RuleItemKind;
typedef LIST(RuleItemNode *) RuleItemList;

struct RuleItemNode {
    RuleItemKind kind;
    bool is_override;
    Preamble preamble;
    Span span;
    Name name;                // not for a group
    CriterionNodeList when;   // for a named criterion, exactly one
    CriterionNodeList prefer; // rules
    RuleOptionsNode *options; // rules; NULL when it has none
    BlockNode *block;         // a rule has this,
    ExprNode *result;         // or this
    RuleItemList items;       // groups
};

typedef enum {
    NODE_INIT,
    NODE_LOAD,
    NODE_UPDATE,
    NODE_SHUTDOWN,
    NODE_HANDLER // `on binding: subject for target has filter priority N`; `enter`, `exit` and `change` are subjects
                 // too
} SystemBlockKind;

// Parts that were left out are NULL.
typedef struct {
    SystemBlockKind kind;
    Preamble preamble;
    Span span;
    ExprNode *period, *priority;
    Name binding, subject, target;
    FilterNode *filter;
    BlockNode *block;
} SystemBlockNode;

typedef enum {
    NODE_MODULE,    // name
    NODE_IMPORT,    // name: the path, and the span of its string
    NODE_CONST,     // name, type (or NULL), value
    NODE_ENUM,      // name, members
    NODE_STRUCT,    // name, members
    NODE_COMPONENT, // name, members
    NODE_SINGLETON, // name, members
    NODE_RELATION,  // name, members
    NODE_EVENT,     // name, members
    NODE_PREFAB,    // name, parents, parts
    NODE_QUERY,     // name, filter
    NODE_FUNCTION,  // name, members, type (or NULL), block (NULL when extern)
    NODE_RULESET,   // name, members, type (or NULL), items; an extension has only a name and items
    NODE_SYSTEM,    // name, after, before, members (its variables), blocks
    NODE_TEST       // name: the title, and the span of its string; block
} DeclNodeKind;

typedef struct DeclNode {
    DeclNodeKind kind;
    bool is_override, is_extension, is_extern, is_pure, is_export;
    bool is_broken; // a syntax error cost it some of its parts
    Preamble preamble;
    Span span;
    Name name;
    TypeNode *type;
    ExprNode *value;
    FilterNode *filter;
    BlockNode *block;
    MemberList members;
    NameList parents, after, before;
    ArgumentList parts;
    RuleItemList items;
    LIST(SystemBlockNode *) blocks;

    // Set when mods are merged.
    struct DeclNode *original; // what this override replaced
    LIST(Span) replaced_text;  // of all that it, or a rule or criterion in it, replaced
} DeclNode;
typedef LIST(DeclNode *) DeclNodeList;

// A `///` that has code before it on its line, and is not among statements.
typedef struct {
    Span span;
    Span previous, next; // the tokens around it; `next` is nowhere if it starts nothing that could be documented
} TrailingDoc;

typedef struct {
    const Source *source;
    DeclNodeList declarations;
    LIST(TrailingDoc) trailing_docs;
    StringList tags; // each `#id`, less the `#`
    bool has_errors;
} FileNode;

#endif
