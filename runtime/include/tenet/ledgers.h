/* Limits on repeating. Each `once`, each `cooldown` and each `pick` with a `per` has a ledger: its state, for each
 * combination of the values that its `per` names. Not for hosts. */
#ifndef TENET_LEDGERS_H
#define TENET_LEDGERS_H

#include "world.h"

enum { TN_MOST_PARTS = 3 };

typedef enum tn_part_source { TN_PART_PARAMETER, TN_PART_HOLDER, TN_PART_VARIABLE } tn_part_source;

/* One name of a `per`. */
typedef struct tn_part_info {
    const char *name, *was; /* a holder's name is "" */
    const tn_type *type;    /* an entity, a string, a bool, an integer, or an enum that saves know */
    tn_part_source source;
    uint32_t offset, flag; /* for a limit's parameter: its place in the query, and 1 + that of its `has_` or 0 */
} tn_part_info;

typedef enum tn_ledger_kind { TN_LEDGER_OF_PICK, TN_ONCE, TN_COOLDOWN } tn_ledger_kind;

typedef struct tn_ledger_info {
    tn_ledger_kind kind;
    uint32_t owner; /* the number of its `pick`, or of its rule among all the program's */
    TN_LIST(tn_part_info) parts;
    double seconds;
    tn_option computed; /* in place of `seconds` */
} tn_ledger_info;

/* The value of each part, with a signed integer's sign extended. */
typedef struct tn_row_key {
    uint64_t values[TN_MOST_PARTS];
} tn_row_key;

/* The rest of the runtime calls these, so that a program with no ledgers links none of their code. */
typedef struct tn_ledger_code {
    /* TN_UNHELD, TN_SPENT or TN_COOLING if a limit holds the rule back, and otherwise TN_OUTRANKED. */
    tn_outcome (*judge)(const tn_world *w, uint32_t ruleset, int32_t rule, const void *query, tn_entity holder);
    /* Finds a row, or adds one whose state is zeros. NULL for want of memory. */
    uint64_t *(*row)(tn_world *w, uint32_t ledger, const tn_row_key *key);
    void (*clear)(tn_world *w, uint32_t ledger);
    void (*trim)(tn_world *w);
    void (*release)(tn_world *w);
} tn_ledger_code;

typedef struct tn_ledger_table {
    const tn_ledger_info *items; /* the limits in the order of their rules, and then those of picks */
    uint32_t count;
    const uint32_t *first_limits; /* for each of the program's rules, and then where the last one's end */
    const tn_ledger_code *code;
} tn_ledger_table;

extern const tn_ledger_code tn_ledger_functions;

static inline uint32_t tn_ledger_count(const tn_module *module) { return module->ledgers ? module->ledgers->count : 0; }

/* ---- A row is words: its order of making, or 0 if it is free; a value for each part; and its state, which is a
 * limit's deadline or a pick's TN_PICK_WORDS. ---- */

static inline size_t tn_row_words(const tn_module *module, const tn_ledger_info *info) {
    size_t state =
        info->kind == TN_LEDGER_OF_PICK ? (TN_PICK_WORDS(tn_form_of_pick(module, info->owner)->count) + 1) / 2 : 1;
    return 1 + info->parts.count + state;
}

static inline void *tn_state_in_row(const tn_ledger_info *info, uint64_t *row) { return row + 1 + info->parts.count; }

/* ---- For generated code. `rule` is an id. ---- */

/* It allocates nothing. */
bool tn_rule_is_ready(const tn_world *w, uint32_t ruleset, int32_t rule, const void *query, tn_entity holder);
/* Starts all the limits of a rule that is about to run. False when memory runs out. */
bool tn_start_limits(tn_world *w, uint32_t ruleset, int32_t rule, const void *query, tn_entity holder, uint64_t roll);
/* As tn_pick. It may run out of memory. */
uint32_t tn_pick_per(tn_world *w, uint32_t pick, uint64_t first, uint64_t second, uint64_t third);

#endif
