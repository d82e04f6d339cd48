/* The bytes of a pack, as the compiler writes them and the runtime reads them. Not for hosts.
 *
 * A pack starts as a save does, with a magic word, a version, a size and a checksum. All that follows is numbers, seven
 * bits to a byte, low bits first. A signed one has its sign in its lowest bit, a float is its bits, and a list is a
 * count and then its items. Things refer to earlier things by their places in a list. Where something may be absent,
 * it is 0 or 1 + its place; a type always is, and 0 is then no value at all. Nothing is an offset or a size in memory.
 *
 * The parts come in the order of tn_read_pack, and the readers are the reference for each. */
#ifndef TENET_PACK_FORMAT_H
#define TENET_PACK_FORMAT_H

#include "tenet.h"

#define TN_PACK_MAGIC "TENETPAK"

enum {
    TN_PACK_REVISION = 4, /* goes up when the format changes within one version */
    TN_PACK_VERSION = TN_VERSION * 100 + TN_PACK_REVISION,
    TN_PACK_HEADER_SIZE = 28
};

enum { TN_FIELD_TIMED = 1, TN_FIELD_TRANSIENT = 2 };
enum { TN_KEPT_IN_TABLES, TN_KEPT_LOOSE, TN_KEPT_LISTED };
enum { TN_TERM_REQUIRED, TN_TERM_EXCLUDED, TN_TERM_OR_NEXT };

/* How a routine takes a parameter. A result can only be written. */
typedef enum tn_passing { TN_BY_VALUE, TN_TO_READ, TN_TO_CHANGE, TN_AS_RESULT } tn_passing;

/* Code is a typed tree, with each tag before what is listed for it. Variables are numbered by their order among those
 * in scope, parameters first. */
typedef enum tn_statement_tag {
    TN_DO_END,      /* of a block, and of its variables */
    TN_DO_LET,      /* value */
    TN_DO_EVALUATE, /* value */
    TN_DO_IF,       /* for each arm, 1, statements up to an end, a test and a block; 0; then a block for `else` */
    TN_DO_WHILE,    /* position, statements up to an end, test, block */
    TN_DO_RANGE,    /* position, whether it includes its end, start, end, block with a variable for the counter */
    TN_DO_ENTITIES, /* position, filter, whether it skips the dying, list of components, block with a variable for
                       the entity and for each of those */
    TN_DO_BREAK,
    TN_DO_CONTINUE,
    TN_DO_RETURN /* the value, if the routine has a result */
} tn_statement_tag;

typedef enum tn_expression_tag {
    TN_IS_SCALAR,     /* type, value */
    TN_IS_CONSTANT,   /* its place among the records and arrays that are constants */
    TN_IS_DEFAULT,    /* type */
    TN_IS_BLANK,      /* type: a new place, filled with zeros */
    TN_IS_VARIABLE,   /* number */
    TN_IS_SINGLETON,  /* number */
    TN_IS_COMPONENT,  /* number, entity */
    TN_IS_FIELD,      /* its place in declared order, record */
    TN_IS_ELEMENT,    /* array, index */
    TN_IS_ASSIGNMENT, /* place, value; gives the place */
    TN_IS_RECORD,     /* type, every field in declared order */
    TN_IS_OPERATION,  /* tn_operation, and one or two operands */
    TN_IS_CONVERSION, /* type, operand */
    TN_IS_SELECTION,  /* test, then, else */
    TN_IS_NOW,
    TN_IS_DT,
    TN_IS_CALL,      /* routine, arguments */
    TN_IS_HOST_CALL, /* extern, position, its parameters as a record */
    TN_IS_SERVICE,   /* tn_service, and its operands. Of those, a text or a number is written bare. */

    /* These are tests, and give a bool. */
    TN_IS_NOT,        /* test */
    TN_IS_ALL,        /* list of tests */
    TN_IS_ANY,        /* list of tests */
    TN_IS_COMPARISON, /* tn_comparison, left, right */
    TN_IS_HAS,        /* component, entity */
    TN_EXPRESSION_TAG_COUNT
} tn_expression_tag;

/* Each is `tn_name_T` in numbers.h. Those from TN_NEGATE take one operand. */
typedef enum tn_operation {
    TN_ADD,
    TN_SUBTRACT,
    TN_MULTIPLY,
    TN_DIVIDE,
    TN_REMAINDER,
    TN_MIN,
    TN_MAX,
    TN_BIT_AND, /* from here, of integers only */
    TN_BIT_OR,
    TN_BIT_XOR,
    TN_SHIFT_LEFT,
    TN_SHIFT_RIGHT,
    TN_ATAN2, /* of floats only */
    TN_POW,   /* of floats only */
    TN_NEGATE,
    TN_ABS,
    TN_SIGN,
    TN_COMPLEMENT, /* of integers only */
    TN_FLOOR,      /* from here, of floats only */
    TN_CEIL,
    TN_ROUND,
    TN_SQRT,
    TN_SIN,
    TN_COS,
    TN_TAN,
    TN_EXP,
    TN_LOG,
    TN_OPERATION_COUNT
} tn_operation;

typedef enum tn_comparison { TN_EQUAL, TN_UNEQUAL, TN_LESS, TN_AT_MOST, TN_GREATER, TN_AT_LEAST } tn_comparison;

/* What a pack may ask of the runtime beside the intrinsics. The columns and letters are as in intrinsics.h. */
#define TN_OWN_SERVICES(SERVICE)                                                                                       \
    SERVICE(IS_ALIVE, is_alive, BOOL, "e")                                                                             \
    SERVICE(EXISTS, exists, BOOL, "e")                                                                                 \
    SERVICE(KILL, kill, VOID, "e")                                                                                     \
    SERVICE(MIX, mix_entity, U64, "Ue")                                                                                \
    SERVICE(LINK, link_or_default, U64, "Nee") /* which is a place */                                                  \
    SERVICE(SEND, send, BOOL, "Eew")                                                                                   \
    SERVICE(MATCH, match, I32, "Rvo")                                                                                  \
    SERVICE(SCORE, score, I32, "Rvn")

typedef enum tn_service {
#define INTRINSIC(id, symbol, result, operands) TN_SERVE_##id,
    TN_OWN_SERVICES(INTRINSIC)
#include "intrinsics.h"
        TN_SERVICE_COUNT
} tn_service;

/* ---- Plans. These mirror the compiler's facts, formulas, steps and nodes. ---- */

typedef enum tn_fact_tag {
    TN_FACT_PARAMETER, /* its field in the query, whether the next field is its flag */
    TN_FACT_HOLDER,
    TN_FACT_SINGLETON, /* number */
    TN_FACT_NOW,
    TN_FACT_DT,
    TN_FACT_EXISTENCE, /* fact */
    TN_FACT_COMPONENT, /* fact, number, tn_keeping */
    TN_FACT_PART       /* fact, the place of a field or an element */
} tn_fact_tag;

/* Whether a match looks a component up once, before it starts, and whether it finds nothing without it. */
typedef enum tn_keeping { TN_NOT_KEPT, TN_KEPT, TN_KEPT_AND_REQUIRED } tn_keeping;

typedef enum tn_formula_tag {
    TN_FORMULA_CELLS,  /* fact, list of first and last cells */
    TN_FORMULA_OPAQUE, /* routine */
    TN_FORMULA_NOT,    /* each of these three has a list of formulas */
    TN_FORMULA_AND,
    TN_FORMULA_OR
} tn_formula_tag;

typedef enum tn_step_tag {
    TN_STEP_REQUIRE, /* formula */
    TN_STEP_PREFER,  /* formula, weight */
    TN_STEP_CAN_WIN,
    TN_STEP_LIMIT,  /* all the rule's limits are ready */
    TN_STEP_HOLDERS /* filter */
} tn_step_tag;

typedef enum tn_node_tag { TN_NODE_LEAF, TN_NODE_SPLIT, TN_NODE_SEQUENCE } tn_node_tag;

#endif
