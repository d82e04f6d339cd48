/* What the files of loading share. A save is read into a new world, whose state the real one takes only at the end.
 * A pack is read with the same tools. Not for hosts.
 *
 * Nothing in either is trusted, checksum or not. The first failure sticks: later reads give zeros and empty lists. */
#ifndef TENET_LOADING_H
#define TENET_LOADING_H

#include "save_format.h"

/* Generous bounds on what a program can declare. They keep sizes from overflowing and recursion shallow. */
enum { TN_MOST_TYPE_SIZE = 1 << 24, TN_MOST_TYPE_DEPTH = 256 };

typedef struct tn_saved_type tn_saved_type;

/* How the members of a saved record or enum become those of one of this program's. */
typedef struct tn_pairing {
    struct tn_pairing *next;
    const tn_type *type;
    uint32_t *members; /* for each saved one; or TN_NO_INDEX */
    bool *is_given;    /* for each of the program's */
    bool *is_noted;    /* for each saved one: the loss of its expiries, or of its last elements, has been reported */
    uint32_t *origins; /* for each of the program's values of an enum, 1 + the saved one that a table takes it from */
} tn_pairing;

struct tn_saved_type {
    tn_kind kind;
    tn_name name;
    uint32_t count, depth;
    size_t size;
    tn_name *names;
    tn_saved_type **members; /* an array's one is its element */
    tn_saved_type *index;    /* of a table */
    tn_pairing *pairings;
    const tn_type *successor; /* of an enum or a record: the type of this program that it now is, or NULL */
};

/* The save's components, singletons or events. */
typedef struct tn_saved_records {
    uint32_t count;
    tn_saved_type **types;
    uint32_t *numbers; /* in this program; or TN_NO_INDEX */
} tn_saved_records;

typedef struct tn_saved_rule {
    const char *ruleset, *name;
    tn_ruleset_state *state;
    tn_history *history; /* both NULL if it is gone */
    uint32_t number;     /* among all this program's rules, or TN_NO_INDEX */
    /* Bit `kind` is for its marks of that kind, in an older save. */
    uint8_t noted, spread; /* their loss has been reported; one for the whole world has been given to every value */
    bool has_limits;       /* they have been read */
} tn_saved_rule;

/* What a saved choice of one rule becomes. */
typedef struct tn_saved_choice {
    uint64_t key, later_key;
    int32_t rule;
} tn_saved_choice;

typedef tn_name tn_namer(const void *things, uint32_t number);

/* A call of tn_match_names, and what it has found so far. */
typedef struct tn_matching {
    const tn_name *saved;
    uint32_t saved_count, count;
    tn_namer *name_of;
    const void *things;
    uint32_t *numbers;
    bool *is_matched; /* for each thing */
} tn_matching;

typedef struct tn_loader {
    tn_world *live, *w;
    const tn_module *module;
    const char *call;
    bool is_pack;        /* what is being read, which decides the status and the words of a refusal */
    bool keeps_pointers; /* as the save was written */
    /* What a reload adds to tn_match_names, from load_undoing.c; or NULL. */
    void (*before_matching)(const tn_matching *), (*after_matching)(const tn_matching *);
    const unsigned char *at, *end;
    uint32_t version;
    tn_status status;
    char message[400];
    tn_chained_block *scratch;
    tn_bytes notes; /* for the print hook, if all goes well; each ends in a NUL */

    tn_saved_strings strings;
    struct tn_saved_id *ids; /* for each of those; NULL until a line needs it */
    tn_saved_type *types;
    uint32_t type_count;
    tn_saved_records components, singletons, events;
    uint32_t kept_ruleset_count; /* how many of the save's this program has */
    TN_ARRAY(tn_saved_rule) rules;
    TN_ARRAY(tn_saved_choice) choices; /* for those of them that this program has, if it has the type */
} tn_loader;

#ifdef __GNUC__
#define TN_PRINTS __attribute__((format(printf, 2, 3)))
#else
#define TN_PRINTS
#endif

/* ---- load.c ---- */

/* Leaves the save's state in `w`, a new world of the loader's module. */
void tn_read_save(tn_loader *l, const unsigned char *data, size_t size);

/* ---- load_reader.c ---- */

TN_PRINTS void tn_reject(tn_loader *l, const char *format, ...);
/* Gives `holds`; if that is false, the save is malformed. */
bool tn_expect(tn_loader *l, bool holds);
/* Gives `succeeded`; if that is false, memory has run out. */
bool tn_obtained(tn_loader *l, bool succeeded);
TN_PRINTS void tn_note(tn_loader *l, const char *format, ...);

/* Frees `w` and the scratch, takes back all but `string_count` of the live world's own strings after a failure, and
 * reports how it went. */
tn_status tn_finish_loading(tn_loader *l, uint32_t string_count);

/* Zeros that last until the load ends; NULL after a failure. */
void *tn_scratch(tn_loader *l, size_t count, size_t size);

/* Checks the magic word, the version, the size and the checksum, which saves and packs have in the same places. */
void tn_check_header(tn_loader *l, const unsigned char *data, size_t size);

/* NULL after a failure. */
const unsigned char *tn_read_bytes(tn_loader *l, uint64_t size);
uint64_t tn_read(tn_loader *l, size_t size);
double tn_read_double(tn_loader *l);
/* Of things that take at least `least_size` bytes each, so that a count cannot ask for more than the save could hold.
 */
uint32_t tn_read_count(tn_loader *l, size_t least_size);
const char *tn_read_text(tn_loader *l);
tn_name tn_read_name(tn_loader *l);
/* A count, then that many names. */
tn_name *tn_read_names(tn_loader *l, uint32_t *count);

/* ---- load_undoing.c ---- */

/* For a reload that goes back to the renames of the world's first program. It comes before all other matching. */
void tn_undo_renames(const tn_matching *m);
/* For what is left at the end, in any reload. */
void tn_replace_renames(const tn_matching *m);

/* ---- load_names.c ---- */

bool tn_was_called(tn_name name, uint64_t hash);
/* The hash of `x!`, from that of `x`: the mark of a thing that has a name which `x` gave up. */
static inline uint64_t tn_reuse_mark(uint64_t hash) { return (hash ^ '!') * UINT64_C(0x100000001B3); }

/* For each saved name, gives the number of the one thing of this program that it is now, or TN_NO_INDEX. NULL after a
 * failure. */
uint32_t *tn_match_names(tn_loader *l, const tn_name *saved, uint32_t saved_count, tn_namer *name_of,
                         const void *things, uint32_t count);
/* A tn_namer for an array of tn_name_info. */
tn_name tn_name_in_list(const void *names, uint32_t number);
/* For an enum's values, of which several may become one: gives each saved name that is still unmatched in `numbers` to
 * the thing that has or had it. */
void tn_merge_names(tn_loader *l, const tn_name *saved, uint32_t saved_count, tn_namer *name_of, const void *things,
                    uint32_t count, uint32_t *numbers);

/* ---- load_values.c ---- */

/* Reads the types, and the lists of components, singletons and events. */
void tn_read_types(tn_loader *l);
/* NULL after a failure. */
tn_pairing *tn_pair(tn_loader *l, tn_saved_type *saved, const tn_type *type);
/* Reads a list of the save's types, matches them with this program's `things`, and notes those that are gone. */
void tn_read_saved_records(tn_loader *l, tn_saved_records *records, const char *noun, tn_namer *name_of,
                           const void *things, uint32_t count);
/* The place of the timed field that a saved one now is; or TN_NO_INDEX, with a note if it is only no longer timed. */
uint32_t tn_timed_successor(tn_loader *l, tn_saved_type *saved, const tn_type *type, uint32_t member);
/* Turns `count` saved records into this program's. What the save lacks comes from `initial`, or is zero. */
void tn_convert(tn_loader *l, tn_saved_type *saved, const unsigned char *from, const tn_type *type, const void *initial,
                void *to, size_t count);

/* ---- load_lines.c ---- */

void tn_read_renamed_placeholders(tn_loader *l);
/* `line` starts as the empty one. What cannot be carried over is noted. */
void tn_convert_line(tn_loader *l, const unsigned char *from, tn_line *line);
/* For a saved `string` that has become a `line`. False if no line has just that text. */
bool tn_find_line_that_says(tn_loader *l, uint32_t string, tn_line *line);

/* ---- load_rules.c ---- */

void tn_read_rulesets(tn_loader *l);

/* ---- load_ledgers.c ---- */

/* A saved `per`, and the rows that were kept for it. */
typedef struct tn_saved_ledger {
    uint32_t part_count, row_count;
    tn_name names[TN_MOST_PARTS];
    tn_part_source sources[TN_MOST_PARTS];
    tn_kind kinds[TN_MOST_PARTS];
    tn_saved_type *enums[TN_MOST_PARTS]; /* NULL for any other part */
    const unsigned char *rows;
    size_t row_size;
} tn_saved_ledger;

/* For each part of one of this program's ledgers, the saved part that it was. */
typedef struct tn_part_origins {
    uint32_t places[TN_MOST_PARTS];
} tn_part_origins;

void tn_read_saved_parts(tn_loader *l, tn_saved_ledger *saved);
void tn_read_saved_rows(tn_loader *l, tn_saved_ledger *saved, size_t state_size);
static inline const unsigned char *tn_saved_state(const tn_saved_ledger *saved, uint32_t row) {
    return saved->rows + row * saved->row_size + (size_t)saved->part_count * 8;
}
/* False unless each of the ledger's parts is among the saved ones, with a type that can take their values. */
bool tn_trace_parts(tn_loader *l, const tn_saved_ledger *saved, const tn_ledger_info *info, tn_part_origins *origins);
/* The key that a saved row has now. False if a part can no longer have its value. */
bool tn_carry_key(tn_loader *l, const tn_saved_ledger *saved, uint32_t row, const tn_ledger_info *info,
                  const tn_part_origins *origins, tn_row_key *key);

/* ---- load_limits.c ---- */

void tn_read_limits(tn_loader *l);
/* In an older save: the rest of a mark of this kind, after its entity and its time. */
void tn_read_rule_mark(tn_loader *l, tn_ledger_kind kind, tn_entity entity, double time);

/* ---- load_choices.c ---- */

void tn_sort_saved_choices(tn_loader *l);
/* For a choice that has just been converted. One whose rule is gone becomes no rule. */
void tn_follow_choice(const tn_loader *l, void *place);

/* ---- load_picks.c ---- */

void tn_read_picks(tn_loader *l);

/* ---- load_entries.c ---- */

/* A `pick`'s entries, ready for looking up. */
typedef struct tn_entry_list {
    const uint64_t *keys; /* as in tn_pick_keys */
    uint64_t *sorted;     /* each hash above its entry's number, in rising order */
    uint32_t count;
} tn_entry_list;

/* Its count is 0 after a failure. */
tn_entry_list tn_list_entries(tn_loader *l, const uint64_t *keys, uint32_t count);
/* Gives how many entries are in both. Unless `successors` is NULL, it gets the later number of each such entry. */
uint32_t tn_find_shared_entries(tn_entry_list saved, tn_entry_list later, uint32_t *successors);
/* For each saved entry, gives the later one that it is, reworded or not, or TN_NO_INDEX. Sets `is_guess` if it was not
 * plain which were reworded. NULL after a failure. */
const uint32_t *tn_follow_entries(tn_loader *l, tn_entry_list saved, tn_entry_list later, bool *is_guess);

/* ---- load_links.c ---- */

void tn_read_links(tn_loader *l);

/* ---- load_resume.c ---- */

void tn_resume(tn_world *w);

/* ---- load_state.c ---- */

/* Reads all that follows the types, up to the strings. */
void tn_read_state(tn_loader *l);

#endif
