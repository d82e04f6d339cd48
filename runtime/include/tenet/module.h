/* How a program is described to the runtime, by generated code or by the reader of a pack. Not for hosts: it may change
 * in any version.
 *
 * A pack has one function for all its blocks, one for all its handlers, and so on. So the runtime sets tn_world.callee
 * to the `code` beside such a function before it calls that. */
#ifndef TENET_MODULE_H
#define TENET_MODULE_H

#include "inline.h"

#define TN_LIST(T)                                                                                                     \
    struct {                                                                                                           \
        const T *items;                                                                                                \
        uint32_t count;                                                                                                \
    }

/* Many texts in one block, each with its NUL. */
typedef struct tn_texts {
    const char *bytes;
    const uint32_t *starts;
} tn_texts;

static inline const char *tn_text_at(const tn_texts *texts, uint32_t number) {
    return texts->bytes + texts->starts[number];
}

/* An `init`, `load`, `update` or `shutdown` block. All lists of blocks and handlers are in running order. */
typedef struct tn_block_info {
    void (*run)(tn_world *w);
    const void *code;
    uint32_t system;
} tn_block_info;
typedef TN_LIST(tn_block_info) tn_block_list;

typedef struct tn_period_info {
    double seconds;
    tn_block_list blocks;
} tn_period_info;

/* An `enter`, `exit` or `change` handler. */
typedef struct tn_watcher_info {
    void (*run)(tn_world *w, tn_entity entity);
    const void *code;
    uint32_t system, filter;
    const char *where;
} tn_watcher_info;
typedef TN_LIST(tn_watcher_info) tn_watcher_list;

/* An event's handler. It tests its own system and filter, and gives true to cancel. */
typedef struct tn_handler_info {
    bool (*run)(tn_world *w, tn_entity target, void *event);
    const void *code;
    int32_t priority;
} tn_handler_info;

/* A listener of any event. Only that event's `tell` knows its real type, unless it is a tn_event_listener. */
typedef void tn_any_listener(void);

typedef struct tn_event_info {
    const tn_type *type;
    const void *initial; /* NULL when all its defaults are zero */
    const char *where;   /* of its first handler */
    uint32_t size;
    TN_LIST(tn_handler_info) handlers;
    /* Sends a copy of the bytes, so they need no alignment. Its callee is this tn_event_info. For tn_shared_send, it
     * stores the copy in `after`, and gives false if it was cancelled; any other caller passes NULL. */
    bool (*deliver)(tn_world *w, tn_entity target, const void *bytes, void *after);
    tn_status (*tell)(tn_any_listener *listener, tn_world *w, tn_entity target, void *event, void *user);
} tn_event_info;

typedef struct tn_loose_part {
    uint32_t component;
    const void *value; /* NULL for a tag */
} tn_loose_part;

typedef struct tn_prefab_info {
    const char *name;
    uint32_t shape;
    const void *const *values; /* one for each of the shape's components that has data */
    TN_LIST(tn_loose_part) loose_parts;
} tn_prefab_info;

/* A loose component is in no table or shape, so adding or removing it moves nothing. It has a tn_set of its own, and
 * its `loose` is 1 + that set's number, with TN_LISTED if loops can walk the set. */
enum { TN_SET_BITS = 0x1FFF, TN_LISTED = 0x8000 };

/* A component or a singleton. */
typedef struct tn_record_info {
    const tn_type *type;
    uint32_t size, alignment; /* a tag's size is 0 */
    const void *initial;      /* NULL when all its defaults are zero */
    uint32_t first_timed, timed_count;
    tn_watcher_list on_change;
    tn_watcher_list on_enter, on_exit; /* those whose filters name it */
    bool is_watched;                   /* any of the three has a handler */
    bool is_private;                   /* it holds a system's variables, so no header declares it */
    uint16_t loose;                    /* 0 for one that is kept in tables */
} tn_record_info;

typedef struct tn_timed_info {
    uint32_t record;
    bool in_singleton;
    uint32_t member, offset, size;
} tn_timed_info;

/* `was` is as in tn_type. */
typedef struct tn_name_info {
    const char *name, *was;
} tn_name_info;

/* A filter is a list of terms that ends in TN_END. A term is a component's number and any of these flags. A shape, the
 * components of one kind of `spawn`, is such a list in rising order and with no flags. */
enum {
    TN_COMPONENT_BITS = 0x0FFF,
    TN_NOT = 0x1000,   /* the entity must lack it */
    TN_OR = 0x2000,    /* this term or the next */
    TN_LOOSE = 0x4000, /* the component is; and TN_LISTED is set as in its `loose` */
    TN_END = 0xFFFF
};

#define TN_NO_INDEX UINT32_MAX

/* Of a list, whose count the host may have set to anything. */
static inline uint32_t tn_length_of_list(const tn_type *type, int32_t count) {
    uint32_t capacity = type->members[1].type->count;
    return count < 0 ? 0 : (uint32_t)count < capacity ? (uint32_t)count : capacity;
}

enum { TN_LANGUAGE_SIZE = 32 }; /* of the longest tag, with its NUL */

/* A pack numbers things in source order, as compiled code does, but the host's numbers outlast a reload. Both count
 * from 0 here. With no `own`, they are the same. */
typedef struct tn_numbering {
    const uint32_t *own;   /* by the host's number; TN_NO_INDEX for what is gone */
    const uint32_t *hosts; /* by the program's own */
    uint32_t count;        /* of the host's numbers */
} tn_numbering;

static inline uint32_t tn_own_number(const tn_numbering *numbering, uint32_t hosts) {
    return numbering->own ? numbering->own[hosts] : hosts;
}
static inline uint32_t tn_host_number(const tn_numbering *numbering, uint32_t own) {
    return numbering->own ? numbering->hosts[own] : own;
}
static inline uint32_t tn_host_count(const tn_numbering *numbering, uint32_t own_count) {
    return numbering->own ? numbering->count : own_count;
}

/* A rule's `utility`, `odds` or `cooldown`, where that is code. */
typedef struct tn_option {
    double (*work_out)(tn_world *w, const void *query, tn_entity holder, uint64_t roll); /* or NULL */
    const void *code;
} tn_option;

typedef struct tn_rule_options {
    tn_option utility; /* NaN where it is missing */
    tn_option odds;    /* 0 where it, or any other option but the utility, is missing */
    void (*title)(tn_world *w, const void *query, tn_entity holder, uint64_t roll, void *line); /* or NULL */
    const void *title_code;
} tn_rule_options;

/* The keys of `@rank`. */
enum { TN_BY_SCORE = 's', TN_BY_PRIORITY = 'p', TN_BY_UTILITY = 'u', TN_BY_FRESHNESS = 'f' };

struct tn_judge;

typedef struct tn_ruleset_info {
    const char *name, *was;
    uint32_t first_rule, rule_count;      /* among all the program's rules */
    uint32_t first_pick, pick_count;      /* those in its rules */
    tn_texts rule_names;                  /* with no `starts`, where they are stripped */
    const uint64_t *rule_hashes;          /* of the names, where those are stripped; or NULL */
    const uint64_t *const *former_hashes; /* for each rule, of its `@was` names and then 0, or NULL; NULL if all are */
    tn_numbering rule_numbers;            /* each is an id, less 1 */

    const char *ranking;            /* its keys in order, if its matches are contests; otherwise NULL */
    const tn_rule_options *options; /* by id, less 1; or NULL */
    /* Starts a search, and hands it to the judge. */
    void (*search)(tn_world *w, uint32_t ruleset, const void *query, struct tn_judge *judge);
    /* Runs a rule that has won. `result` may be NULL. */
    void (*play)(tn_world *w, uint32_t ruleset, const void *query, int32_t rule, tn_entity holder, uint64_t roll,
                 void *result);
    const struct tn_shared_ruleset *shared; /* or NULL */
} tn_ruleset_info;

static inline const char *tn_name_of_rule(const tn_ruleset_info *ruleset, int32_t rule) {
    return ruleset->rule_names.starts ? tn_text_at(&ruleset->rule_names, (uint32_t)rule - 1) : "";
}

/* 0 stays 0. */
static inline int32_t tn_rule_for_host(const tn_ruleset_info *ruleset, int32_t rule) {
    return ruleset->rule_numbers.own && rule ? (int32_t)ruleset->rule_numbers.hosts[rule - 1] + 1 : rule;
}

typedef enum tn_pick_mode { TN_PICK_RANDOM, TN_PICK_SHUFFLE, TN_PICK_CYCLE } tn_pick_mode;

/* What a later build knows a saved `pick` by, beside its owner. */
typedef struct tn_pick_keys {
    /* Each is a hash of what the entry says, above 32 bits of which few change when it is reworded. NULL for a `pick`
     * that is never saved. */
    const uint64_t *entries;
    uint32_t block; /* a hash of the head of the system's block that it is in */
    uint32_t place; /* of that, of the conditions around it, and of the start of its statement */
    uint32_t twin;  /* tells apart those with one owner, place and contents; it changes when their number does */
    bool is_unique; /* no other `pick` of the program has these entries */
} tn_pick_keys;

/* What many picks may have in common. */
typedef struct tn_pick_form {
    tn_pick_mode mode;
    bool has_else;
    uint32_t count;
    uint32_t enumeration; /* if it is saved and its entries are of an enum, 1 + that one's place in `types`; or 0 */
    const uint32_t *odds; /* NULL when all are 1 */
    uint32_t ordinal;     /* within its owner */
    uint32_t ledger;      /* with a `per`, 1 + the one that has its state; otherwise 0 */
    tn_pick_keys keys;
} tn_pick_form;

/* Those of one owner are adjacent. */
typedef struct tn_pick_info {
    uint32_t form;
    uint32_t state;     /* where its words begin in tn_world.picks */
    uint32_t owner;     /* its rule's number among all the program's; or the rule count plus a place in `pick_owners` */
    uint32_t first_key; /* where its own begin in its form's `keys.entries` */
} tn_pick_info;

/* A pick's state: how many entries this round has used, 1 + the latest entry, then a bit for each used one. */
enum { TN_PICK_USED_COUNT, TN_PICK_LATEST, TN_PICK_USED_BITS };
#define TN_PICK_WORDS(count) (2 + ((count) + 31) / 32)

typedef struct tn_entry tn_entry;
struct tn_explainer;

/* The first two, and an event's `send`, are whole calls from the host. `call` is its name, for messages. */
typedef struct tn_ruleset_code {
    int32_t (*match)(tn_world *w, const tn_entry *entry, const char *call, const void *query, void *result);
    int32_t (*winners)(tn_world *w, const tn_entry *entry, const char *call, const void *query, tn_candidate *best,
                       int32_t capacity);
    /* Or NULL. It only finds the tables, so that a host that never asks for an explanation links no code for one. */
    const struct tn_explainer *(*explainer)(const tn_world *w, const tn_entry *entry);
} tn_ruleset_code;

/* For an extern that a header declares. */
typedef struct tn_extern_code {
    void (*bind)(tn_world *w, bool is_bound);                        /* points it at its tn_binding, or at nothing */
    bool (*call)(tn_world *w, const void *parameters, void *result); /* for a pack; false if it is not bound */
} tn_extern_code;

/* What a tn_handle leads to. */
struct tn_entry {
    tn_declaration declaration;
    uint32_t number;    /* among those of its category; for a query, of its filter */
    bool changes_world; /* of a function */
    union {
        const tn_ruleset_code *rules;
        tn_status (*send)(tn_world *w, const tn_entry *entry, const char *call, tn_entity target, void *event);
        void (*function)(tn_world *w, const void *parameters, void *result); /* its callee is this tn_entry */
        const tn_extern_code *externs;
    } code;
};

typedef struct tn_module {
    const char *name;
    const tn_record_info *components, *singletons;
    const tn_timed_info *timed;
    const uint16_t *const *filters;
    const uint16_t *const *shapes;
    const tn_ruleset_info *rulesets;
    const tn_pick_info *picks;
    const tn_pick_form *pick_forms;
    const tn_event_info *events;
    const tn_prefab_info *prefabs; /* sorted by name */
    const tn_period_info *periods;
    const tn_name_info *systems;
    tn_texts pick_owners;                  /* the functions and systems that have a `pick` */
    const char *const *former_pick_owners; /* the `was` of each; NULL if all are */
    const tn_type *const *types;           /* by their `number`, each after those that it uses */
    tn_block_list on_init, on_load, on_update, on_shutdown;
    tn_watcher_list on_enter, on_exit;
    uint32_t set_count, event_count, prefab_count, period_count, system_count, temporary_count, type_count;
    tn_texts strings;                    /* the literals by number, from "" */
    const uint32_t *string_slots;        /* their numbers in a table probed linearly from tn_hash; 0 is a free slot */
    const uint16_t *narrow_string_slots; /* in place of that, where the numbers fit; or NULL */
    uint32_t component_count, singleton_count, timed_count, filter_count, shape_count, ruleset_count, rule_count;
    uint32_t pick_count, pick_owner_count, pick_words, string_count, string_slot_count, externs_size;
    const struct tn_line_table *lines;         /* NULL for a program that never uses the type */
    const struct tn_relation_table *relations; /* NULL for a program that has none */
    const struct tn_ledger_table *ledgers;     /* NULL for a program that has no limit and no `per` */
    const tn_type *choice_type;                /* NULL for a program that never uses it */
    void (*write_choice)(tn_world *w, const tn_choice *choice);
    const tn_entry *entries;
    uint32_t entry_count, extern_count;
    TN_LIST(tn_type *const) declared_types; /* its enums and structs, which a pack must not change */

    /* The rest is for packs. `origin` is the module that the world was made with: a header's functions pass that. */
    const struct tn_module *origin;
    tn_numbering component_numbers, singleton_numbers;
    uint32_t renames;    /* a hash of every `@was` */
    uint32_t stack_size; /* of the interpreter's first block */
} tn_module;

static inline const tn_pick_form *tn_form_of_pick(const tn_module *module, uint32_t pick) {
    return &module->pick_forms[module->picks[pick].form];
}

/* 32-bit FNV-1a. The compiler builds `string_slots` with it. */
static inline uint32_t tn_hash(const char *text) {
    uint32_t hash = 0x811C9DC5U;
    while (*text) hash = (hash ^ (unsigned char)*text++) * 0x01000193U;
    return hash ^ hash >> 15;
}

#endif
