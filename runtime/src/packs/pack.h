/* A pack once it has been read: a tn_module whose functions are the interpreter's, and the code and plans that those
 * run. It is never changed after that, so several worlds may run one.
 *
 * Reading checks that every value has its type, and turns the tree into instructions for this machine's layouts. What
 * only the compiler's proofs make true, such as that an entity has a component, is tested as the code runs. */
#ifndef TENET_PACK_H
#define TENET_PACK_H

#include <tenet/explaining.h>
#include <tenet/loading.h>
#include <tenet/match.h>
#include <tenet/pack_format.h>
#include <tenet/testing.h>

/* ---- Types ---- */

#define TN_KIND_VOID ((tn_kind)(TN_KIND_LIST + 1))

/* Every tn_type of a pack is the start of one of these. */
typedef struct tn_layout {
    tn_type type;
    uint32_t room; /* as sizeof gives it, so 1 for a record with no fields */
    uint32_t alignment, depth;
    uint64_t parts;      /* at any depth; an array of scalars has one */
    uint32_t component;  /* 1 + its number, or 0 */
    const char *initial; /* its default value */
    const tn_type *fits; /* the latest type of an earlier program that it was found to agree with */
} tn_layout;

static inline const tn_layout *tn_layout_of(const tn_type *type) { return (const tn_layout *)type; }
static inline bool tn_is_scalar(const tn_layout *type) { return type->type.kind <= TN_KIND_ENUM; }
static inline bool tn_has_fields(const tn_layout *type) { return type->type.members && !tn_is_scalar(type); }
static inline bool tn_is_signed(tn_kind kind) { return kind >= TN_KIND_I8 && kind <= TN_KIND_I64; }
static inline bool tn_is_integer(tn_kind kind) { return kind >= TN_KIND_I8 && kind <= TN_KIND_U64; }
static inline bool tn_is_float(tn_kind kind) { return kind == TN_KIND_F32 || kind == TN_KIND_F64; }

/* ---- Code ----
 *
 * A frame has a 64-bit slot for each scalar: an integer extended by its sign, a float's bits, or an address. Records
 * and arrays lie in it as they would anywhere. Its first slot has its own address, so every place is an address in a
 * slot plus an offset. */

typedef enum tn_opcode {
    /* These give slot `a` a value, from slots `b` and `c` unless something else is said. */
    TN_OP_CONSTANT, /* `b` and `c` are its halves */
    TN_OP_MOVE,
    TN_OP_LOAD_I8, /* from the address in `b`, plus `c` */
    TN_OP_LOAD_I16,
    TN_OP_LOAD_I32,
    TN_OP_LOAD_8,
    TN_OP_LOAD_16,
    TN_OP_LOAD_32,
    TN_OP_LOAD_64,
    TN_OP_OFFSET, /* `b` plus the signed constant `c` */
    TN_OP_OFFSET_I32,
    TN_OP_ADD_I32,
    TN_OP_SUBTRACT_I32,
    TN_OP_MULTIPLY_I32,
    TN_OP_ADD_64,
    TN_OP_SUBTRACT_64,
    TN_OP_MULTIPLY_64,
    TN_OP_ADD_F32,
    TN_OP_SUBTRACT_F32,
    TN_OP_MULTIPLY_F32,
    TN_OP_DIVIDE_F32,
    TN_OP_ADD_F64,
    TN_OP_SUBTRACT_F64,
    TN_OP_MULTIPLY_F64,
    TN_OP_DIVIDE_F64,
    TN_OP_AND,
    TN_OP_COMPUTE, /* `x` is a tn_operation, and `y` a kind */
    TN_OP_CONVERT, /* from kind `x` to kind `y`; `c` is an enum's count */
    TN_OP_NOW,
    TN_OP_DT,
    TN_OP_SINGLETON, /* number `c` */
    TN_OP_COMPONENT, /* number `c`, of the entity in `b` */
    TN_OP_ELEMENT,   /* the next instruction's `a` and `b` are an element's size and the array's length */
    TN_OP_CALL,      /* routine `c`, whose frame starts at `b` */
    TN_OP_SERVICE,   /* `x`, whose operands are in the slots from `b` */

    TN_OP_STORE_8, /* slot `a`, where a load would read */
    TN_OP_STORE_16,
    TN_OP_STORE_32,
    TN_OP_STORE_64,
    TN_OP_COPY,  /* `c` bytes, to the address in `a` from that in `b` */
    TN_OP_CLEAR, /* `c` bytes of the frame, from `b` */
    TN_OP_UNNEST,
    TN_OP_START_WALK, /* over filter `c`, with a tn_walk at `b` */
    TN_OP_RETURN,     /* slot `b` */

    /* These go `a` instructions on, if the truth of their test is `x`. */
    TN_OP_JUMP,
    TN_OP_IF_EQUAL,
    TN_OP_IF_LESS,
    TN_OP_IF_BELOW, /* as unsigned */
    TN_OP_IF_EQUAL_CONSTANT,
    TN_OP_IF_LESS_CONSTANT,
    TN_OP_IF_EQUAL_F32,
    TN_OP_IF_LESS_F32,
    TN_OP_IF_AT_MOST_F32,
    TN_OP_IF_EQUAL_F64,
    TN_OP_IF_LESS_F64,
    TN_OP_IF_AT_MOST_F64,
    TN_OP_IF_HAS, /* component `c` */
    TN_OP_IF_ALIVE,
    TN_OP_IF_HALTED, /* by any of the flags `c` */
    TN_OP_IF_ON,     /* system `c` */
    TN_OP_IF_NESTS,  /* text `c` is its position */
    TN_OP_IF_BATCH,  /* the walk at `b` has another */

    /* These go back for a loop's next turn, if it has one. Text `c` is its position, and `x` how deep it is. */
    TN_OP_REPEAT,
    TN_OP_COUNT_UP, /* slot `b`, unless it equals the slot after it */
    TN_OP_NEXT_ROW  /* of the batch of the walk at `b` */
} tn_opcode;

typedef struct tn_instruction {
    uint8_t opcode, x, y;
    uint32_t a, b, c;
} tn_instruction;

/* A loop over entities. */
typedef struct tn_walk {
    uint64_t entity;
    uint64_t row;
    tn_cursor cursor;
} tn_walk;

typedef struct tn_parameter {
    const tn_layout *type;
    tn_passing passing;
    uint32_t offset;
} tn_parameter;

/* The parameters follow the head of a frame. A record or an array that is the result has its address before them. */
enum { TN_FRAME_HEAD = 40 };

typedef struct tn_routine {
    const tn_instruction *code;
    uint32_t frame_size;
    uint32_t parameters_end;
    const char *where;
    const tn_layout *result;
    const tn_parameter *parameters;
    uint32_t parameter_count;
} tn_routine;

/* ---- Plans ---- */

/* From a number to that of the run that it is in. */
typedef struct tn_runs {
    uint64_t first; /* of those that `direct` has: the start of the second run */
    uint32_t direct_count, count;
    const uint32_t *direct; /* up to the start of the last run; or NULL, where that would be too many */
    uint64_t *starts;       /* rising, from 0 */
    uint32_t *values;
} tn_runs;

/* What a match keeps addresses of: these, and then some singletons and components. */
enum { TN_OWNER_QUERY, TN_OWNER_CELLS, TN_OWNER_WORLD, TN_OWNER_HOLDER, TN_FIRST_KEPT_OWNER, TN_MOST_OWNERS = 20 };
enum { TN_MOST_LEAF_CELLS = 255, TN_MOST_HOT_PLACES = 16 };

typedef struct tn_fact {
    const tn_layout *type;
    uint32_t owner;  /* or TN_NO_INDEX, if it lies in something that must be found each time */
    uint32_t offset; /* in that */
    uint32_t flag;   /* 1 + the offset of the `has_` of its parameter, or 0 */
    uint32_t number; /* of the singleton or component that it lies in; TN_NO_INDEX for an entity's existence */
    const struct tn_fact *entity; /* whose component that is */
    uint32_t owner_size;          /* if it is never missing, so that a probe can read it; or 0 */
    uint32_t depth;
    bool is_required;

    /* Its cells are runs of keys, as the compiler orders values; then one for NaN, if it is a float; then "missing". */
    tn_runs cells;
    uint32_t value_count, cell_count;
    const tn_string *strings; /* a string's cells, but for the last */
} tn_fact;

typedef struct tn_formula {
    tn_formula_tag tag;
    uint32_t count;  /* of its operands, or of its ranges */
    uint32_t answer; /* 1 + where a match remembers its truth, or 0 */
    uint32_t depth;
    const tn_fact *fact;
    const uint64_t *ranges; /* each is the first cell and one past the last */
    const tn_routine *routine;
    const struct tn_formula **operands;
} tn_formula;

typedef struct tn_step {
    tn_step_tag tag;
    int32_t number; /* a weight or a filter */
    const tn_formula *test;
} tn_step;
typedef TN_LIST(tn_step) tn_check;

/* It holds when the bits of `mask`, in four bytes of an owner, are from `low` to `low + span`, going round if need be.
 */
typedef struct tn_leaf_probe {
    uint64_t rules; /* those of the leaf that need it */
    uint32_t place; /* the offset, above 8 bits for the owner */
    uint32_t mask, low, span;
} tn_leaf_probe;

typedef struct tn_leaf_test {
    uint64_t rules;
    const tn_formula *formula;
} tn_leaf_test;

typedef struct tn_node {
    tn_node_tag tag;
    uint16_t height;
    bool has_checks;
    uint64_t rank; /* the best in it */
    union {
        struct {
            const tn_leaf_probe *probes;
            const tn_ranked_rule *rules; /* the last is a TN_NO_RULE */
            uint64_t all, rank_ends;
            uint32_t probe_count;
            uint16_t fact_count, test_count;
            const tn_fact *const *facts; /* whose cells the probes read */
            const tn_leaf_test *tests;   /* those that cannot be probes */
        } leaf;
        struct {
            const tn_fact *fact;
            tn_runs branches; /* from a cell to 1 + a node, or 0 */
        } split;
        TN_LIST(uint32_t) parts;
    } as;
} tn_node;

typedef struct tn_filtered {
    const tn_fact *entity;
    const uint16_t *terms;
} tn_filtered;

typedef struct tn_rule_code {
    const tn_routine *body; /* or NULL, if it only gives its constant */
    tn_check check;
} tn_rule_code;

typedef struct tn_matcher {
    uint32_t number, common_odds;
    const tn_layout *query, *result;
    bool switches_stream, copies_query, has_bodies;
    tn_rule_code *rules; /* by id, less 1 */
    const char *results; /* likewise; or NULL */
    tn_node *nodes;      /* the root comes first */
    uint32_t node_count;
    const tn_fact *kept[TN_MOST_OWNERS];
    uint32_t owner_count, answer_count, steady_answer_count, formula_depth;
    TN_LIST(tn_filtered) filtered;
    /* What most leaves read, as in tn_leaf_probe, for the processor to fetch while the tree is walked. Those in the
     * query come first. */
    uint32_t hot_places[TN_MOST_HOT_PLACES];
    uint32_t hot_query_count, hot_count;
    bool has_explainer;
    tn_explainer explainer;
    const tn_routine *unmet_filter;
    uint32_t filter_text_count;
} tn_matcher;

/* ---- The whole ---- */

typedef struct tn_extern {
    const char *name;
    const tn_layout *parameters, *result;
    bool is_pure;
    uint32_t binding;           /* in tn_world.bindings */
    const tn_extern_code *code; /* where a header declares it */
} tn_extern;

/* Does a service that only tests may ask for. */
typedef uint64_t tn_test_server(tn_world *w, tn_service service, const uint64_t *operands);

typedef struct tn_pack {
    tn_module module;
    const char *text_block; /* it starts with "", and has all of these: */
    const char **texts;
    tn_routine *routines;
    tn_matcher *matchers;
    tn_extern *externs;
    const tn_routine **functions; /* by the number in a function's entry */
    const bool *recursive_events;
    const tn_test *tests;       /* the last has no title */
    tn_test_server *serve_test; /* NULL but under `tenet test` */
    uint32_t alignment;         /* of every frame */
} tn_pack;

/* Of a world that runs one. */
static inline const tn_pack *tn_pack_of(const tn_world *w) { return (const tn_pack *)w->module; }

static inline void *tn_address(uint64_t slot) {
    return (void *)(uintptr_t)slot; /* NOLINT(performance-no-int-to-ptr): slots hold addresses */
}
static inline uint64_t tn_slot_for(const void *address) { return (uintptr_t)address; }

static inline float tn_as_f32(uint64_t slot) {
    uint32_t bits = (uint32_t)slot;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}
static inline double tn_as_f64(uint64_t slot) {
    double value = 0;
    memcpy(&value, &slot, sizeof value);
    return value;
}
static inline uint64_t tn_of_f32(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
static inline uint64_t tn_of_f64(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#endif
