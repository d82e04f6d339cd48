/* The inside of a world, laid open so that generated code can reach storage without a call. Not for hosts: it may
 * change in any version. */
#ifndef TENET_WORLD_H
#define TENET_WORLD_H

#include "module.h"

#ifdef __GNUC__
#define TN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define TN_APART __attribute__((__noinline__)) /* a slow way, which would cost the fast one its registers */
#define TN_RARE __attribute__((__cold__))
#ifdef __OPTIMIZE_SIZE__
#define TN_INLINED
#else
#define TN_INLINED __attribute__((__always_inline__))
#endif
#else
#define TN_LIKELY(condition) (condition)
#define TN_UNLIKELY(condition) (condition)
#define TN_APART
#define TN_RARE
#define TN_INLINED
#endif

/* `bits` is not 0. */
static inline size_t tn_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    size_t at = 0;
    while (!(bits >> at & 1)) at++;
    return at;
#endif
}

enum {
    TN_MAX_NESTING = 128, /* calls, sends and matches, so that recursion cannot exhaust the C stack */

    /* Past either of these a queue is taken to be refilling for ever. */
    TN_MAX_ROUNDS = 1000,
    TN_MAX_REFILLS = 16000000,

    /* An update that is longer than this many of the shortest fixed step goes in slices of that step. */
    TN_MOST_UNSLICED_STEPS = 8,
    TN_MAX_SLICES = 1000000, /* more is taken for a mistake, such as a date in place of a step */

    /* Each chunk has a page with a column pointer for every component below this number. The rest are found by a
     * search, so that thousands of components do not cost thousands of pointers a chunk. */
    TN_PAGED_COMPONENTS = 128,
    TN_PAGE_HEAD = 2, /* its chunk, and that chunk's table, which is one load nearer here */

    TN_POOL_SIZES = 48
};

/* A time counts as reached this much early, so that ten steps of 0.1 reach 1. */
#define TN_TIME_SLACK 1e-9

/* A slot's flags. The low ones say which of the first sets have the entity. In a free slot, they and TN_SLOT_ELSEWHERE
 * help `row` to link the free list. */
enum {
    TN_SLOT_SETS = 13,
    TN_SLOT_ELSEWHERE = 1 << TN_SLOT_SETS, /* it has had a link, or a flag in tn_world.planes */
    TN_SLOT_DYING = 2 << TN_SLOT_SETS,
    TN_SLOT_FREE = 4 << TN_SLOT_SETS
};

/* Where an entity is. A handle is `generation << 32 | slot`, and generations count from 1. */
typedef struct tn_slot {
    uint32_t generation;
    uint32_t page; /* of its chunk, as an index into tn_world.pages; page 0 has no columns */
    uint16_t row;
    uint16_t flags;
} tn_slot;

typedef struct tn_table tn_table;

typedef struct tn_column_info {
    char *data;
    uint32_t component, size;
} tn_column_info;

/* Some rows of a table. A chunk never moves, so a spawn invalidates no pointer. */
typedef struct tn_chunk {
    uint32_t count, capacity;
    uint32_t page;
    uint32_t rows_before; /* in its table */
    uint32_t hidden;      /* the last rows, spawned inside the loops that are running */
    uint32_t dying;       /* rows destroyed and not yet removed */
    tn_entity *entities;
    tn_table *table;
    struct tn_chunk *previous, *next, *next_hiding;
    size_t bytes;
    uint32_t column_count;
    tn_column_info columns[]; /* of the components that have data, in rising order; then one for TN_END, of size 0 */
} tn_chunk;

/* A table's place in a list of tables. */
typedef struct tn_listing {
    struct tn_listing *previous, *next;
    tn_table *table;
    uint32_t list; /* in tn_world.matches */
} tn_listing;

/* All the entities that have one combination of the components that are not loose. Every chunk before `last` is full,
 * and any after it are spare. */
struct tn_table {
    tn_chunk *last, *first;
    uint32_t component_count, link_count;
    const uint16_t *components; /* in rising order, ending in TN_END */
    tn_table **edges;           /* for each paged component: this table with it toggled, or NULL until that is needed */
    uint8_t *passes;            /* a bit for each filter that its entities may pass, given the right loose components */
    tn_listing *links;          /* in their lists only while it has entities */
    bool has_on_enter, has_on_exit; /* whether it may pass the filter of any such handler */
    tn_table *next_in_bucket;
    uint32_t hash;
    size_t bytes;
};

/* The tables that have entities and may pass a filter, in loop order: the order in which they ceased to be empty. */
typedef struct tn_matches {
    tn_listing *first, *last;

    /* Where `first` last found an entity, so that it need not pass the same destroyed ones again. That holds while
     * `stamp` is tn_world.reshapes, and nothing is spawned ahead of it. */
    tn_cursor found;
    uint64_t stamp;
    bool has_grown; /* something has been spawned in these tables since */
} tn_matches;

/* A growable array. */
#define TN_ARRAY(T)                                                                                                    \
    struct {                                                                                                           \
        T *items;                                                                                                      \
        uint32_t count, capacity;                                                                                      \
    }

typedef TN_ARRAY(tn_table *) tn_table_list;
typedef TN_ARRAY(char) tn_bytes;
typedef TN_ARRAY(uint32_t) tn_plane; /* by slot, the flags of 32 sets; it ends where they are all clear */

/* Some rows of a listed set. Like a chunk, it never moves. */
typedef struct tn_segment {
    tn_entity *entities;
    char *values;
} tn_segment;

/* The entities that have a loose component; each has a flag that says so. In a listed set, a sparse set, they and their
 * values are packed in rows, and the sheets give each one's row. In any other, the sheets hold the values.
 * A sheet is one page of the sparse array: an entry for each of some neighbouring slots. */
typedef struct tn_set {
    TN_ARRAY(char *) sheets;         /* NULL where none of a sheet's slots is a member */
    TN_ARRAY(uint16_t) sheet_counts; /* how many of them are */
    TN_ARRAY(tn_segment) segments;
    uint32_t count;
    uint32_t hidden, dying; /* as in a chunk */
    struct tn_set *next_hiding;
    const tn_record_info *info;
} tn_set;

/* Blocks that storage has given up, for any table or set to use again. */
typedef struct tn_pool {
    struct tn_spare_blocks {
        void *first; /* each starts with the address of the next */
        uint32_t count;
        uint32_t idle; /* how many have not been needed since the last trim */
    } sizes[TN_POOL_SIZES];
    size_t spare_bytes, used_bytes;
} tn_pool;

/* A time that belongs to an entity or, with TN_NONE, to the world: an expiry or a post. */
typedef struct tn_mark {
    tn_entity entity;
    double time;
    uint64_t order; /* of making; it settles equal times */
    uint32_t key;   /* 0 in a free entry */
    uint32_t place; /* of a post's value, in its event's `posted` */
} tn_mark;

typedef TN_ARRAY(tn_mark) tn_mark_list;

/* Of one rule. */
typedef struct tn_history {
    uint64_t times; /* less its ruleset's `latest` run; see tn_runs_of */
    uint64_t order; /* its ruleset's `plays` after its latest run; 0 if it has had none */
    double time;    /* of that run */
    uint64_t key;   /* its choices', once one has needed that */
} tn_history;

typedef struct tn_ruleset_state {
    uint64_t stream;
    uint64_t plays;      /* goes up with each run */
    tn_history *history; /* by rule id. A miss may count as a run of rule 0, which spares a match a branch. */
    /* The rule that ran last, or 0. The next run counts that one, when its history has come from memory: to wait for
     * that costs a large ruleset's match a twentieth of its time. */
    uint32_t latest;
    uint32_t disabled_count;
    uint8_t *disabled; /* bit `rule % 8` of byte `rule / 8`, by rule id */
} tn_ruleset_state;

/* The state of one limit, or of one `pick` with a `per`. <tenet/ledgers.h> has the rows. */
typedef struct tn_ledger {
    double deadline; /* of a limit with no `per`, which has no rows */
    uint64_t *rows;  /* a hash table */
    uint32_t count, capacity;
} tn_ledger;

typedef struct tn_listener {
    tn_any_listener *function;
    void *user;
    uint64_t order;
    int32_t priority;
    bool is_typed; /* as the generated header has it; otherwise it is a tn_event_listener */
} tn_listener;

/* An extern that was bound by name. */
typedef struct tn_binding {
    tn_extern_function *function;
    void *user;
} tn_binding;

typedef struct tn_event_state {
    TN_ARRAY(tn_listener) listeners; /* in running order */
    tn_bytes posted;                 /* the values of delayed posts; a free place starts with the next `free_place` */
    uint32_t free_place;             /* 1 + the first, or 0 */
    uint32_t waiting;                /* how many places are in use */
} tn_event_state;

/* One of a list of blocks that are freed together. */
typedef struct tn_chained_block {
    struct tn_chained_block *next;
    size_t bytes;
    uint64_t data[];
} tn_chained_block;

/* The interpreter's state. Its stack is a list of blocks, so that a frame never moves. */
typedef struct tn_machine {
    struct tn_stack_block *block; /* NULL until code first runs */
    void *first_block;            /* in the world's own block */
    char *top; /* not beside `block`, or the two are loaded as one, which must wait for their separate stores */
    tn_chained_block *more_blocks;
    uint64_t steps;        /* under this call from the host */
    uint64_t watched_from; /* the step from which it looks for the loop to blame, should they run out */
    uint32_t weight;       /* of the interpreter's functions on the C stack */
    bool is_stopped;       /* no more code runs under this call from the host */
    const char *suspect;   /* where that loop is */
    uint64_t suspect_depth;
} tn_machine;

/* Why code must not run. */
enum { TN_HALT_TOO_DEEP = 1, TN_HALT_NO_MEMORY = 2 };

struct tn_world {
    const tn_module *module;
    const tn_module *serves;   /* the same until memory runs out under Tenet code, so that one test admits a read */
    const tn_module *idle_for; /* the same as that while `busy` is 0, and otherwise NULL */
    TN_ARRAY(tn_slot) slots;
    TN_ARRAY(void *) pages; /* a page is its head, then a column or NULL for each paged component */
    tn_set *sets;           /* in the world's own block */
    tn_plane *planes;       /* for the sets that have no flag in a slot */
    uint32_t dying;         /* entities that are destroyed and not yet removed */
    uint32_t free_count;
    uint32_t free_slot; /* 1 + the first of the free list, or 0 */

    uint32_t busy;             /* host calls and iterations in progress */
    uint32_t iterations;       /* how many of those are iterations */
    uint32_t inner_iterations; /* opened under Tenet code, and not counted in `busy` */
    uint32_t epochs[2];        /* of those two kinds: each ends when its last iteration does */
    uint32_t halted;           /* TN_HALT_ flags */
    uint32_t read_only;        /* `extern pure` functions in progress */
    uint32_t depth;            /* counts towards TN_MAX_NESTING */
    uint32_t looping;          /* loops in progress that may spawn */
    uint32_t judging;          /* guarded calls from criteria in progress, under which a fault only sets `spoiled` */
    uint32_t faults;           /* how many there have been */
    bool spoiled, is_initialised, is_reporting;
    bool is_loaded; /* `resume` is to run the `load` blocks */

    /* After a load, what the next tn_init or update does in place of the `init` blocks; otherwise NULL. */
    void (*resume)(tn_world *w);
    /* While that runs: by slot, each saved entity that the new systems have yet to see enter, or TN_NONE. */
    TN_ARRAY(tn_entity) unseen;

    uint64_t *stream; /* where `random`, `chance` and `pick` draw now: `world_stream`, or a ruleset's */
    uint64_t world_stream;
    double now;
    float dt;

    tn_bytes queue, draining;
    uint32_t enqueued;          /* entries so far, wrapping */
    const char *latest_handler; /* where it is: a runaway queue is blamed on it */
    uint64_t heard_events;      /* bit `event % 64` of each that has ever had a listener, which spares a send a load */
    uint64_t switched_systems;  /* likewise for each system that has ever been disabled */
    tn_chunk *hiding;           /* the chunks with hidden rows */
    tn_set *hiding_sets;
    uint64_t reshapes; /* goes up whenever queued changes move rows, or hidden rows are shown */

    /* These lie in the world's own block, and their sizes come from the module. */
    void **singletons;
    tn_ruleset_state *rulesets;
    tn_matches *matches; /* for each filter, and then for all the tables */
    tn_table **shapes;   /* for each shape, its table, or NULL until that is needed */
    uint32_t *picks;
    tn_ledger *ledgers;
    bool *disabled_systems;
    bool *new_systems; /* those that the loaded save did not know, until they have started */
    tn_event_state *events;
    double *clocks;                          /* for each period, the time that no step has used */
    struct tn_temporary_block **temporaries; /* for each, a list with a block for each depth that has needed one */
    void *externs;
    tn_binding *bindings; /* for each extern */

    tn_table_list tables;  /* in no order; an empty one stays until the next trim */
    tn_table_list buckets; /* the same, hashed by their components */
    tn_table *empty_table; /* of entities with no components in tables */
    uint32_t occupied_tables;
    uint32_t free_page; /* the first of a list, or 0 */

    uint32_t updates_since_trim;
    uint32_t longest_queue; /* since then */
    double trimmed_at;

    struct tn_link_store *link_stores; /* for each relation; NULL until there is a link */

    tn_mark_list marks;     /* a hash table */
    tn_mark_list expiries;  /* a heap; an entry that differs from its mark is out of date */
    tn_mark_list posts;     /* a heap, whose keys are events */
    tn_mark_list due_posts; /* those that this update is delivering */
    uint64_t next_order, next_listener;

    TN_ARRAY(char *) strings; /* those that are not literals */
    TN_ARRAY(uint32_t) string_slots;

    uint32_t language;                      /* among the module's */
    char wanted_language[TN_LANGUAGE_SIZE]; /* as the host gave it, for a reload to look up again */

    tn_bytes line;         /* what `print` is writing */
    bool *excused_externs; /* under `tenet test` and `tenet run`: which unbound externs have been mentioned */
    tn_config config;
    size_t bytes;
    tn_pool pool;

    const void *callee; /* see module.h */
    tn_machine machine;
    tn_chained_block *lasting;  /* the pack that it was made with, and singletons that later ones added */
    tn_chained_block *reloaded; /* the latest pack */
    tn_world *annex;            /* after a reload, the block that has the arrays that its own had */

    char message[512];
};

#endif
