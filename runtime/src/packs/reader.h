/* What the files that read a pack share.
 *
 * Nothing in a pack is trusted. The first failure sticks: later reads give zeros, empty lists, NULL items and the type
 * of no value. So code here may read on after a failure, and tests for one before it follows a pointer. */
#ifndef TENET_READER_H
#define TENET_READER_H

#include "machine.h"

typedef struct tn_constant {
    const tn_layout *type;
    const char *value;
} tn_constant;

typedef struct tn_reader {
    tn_loader *l;
    tn_pack *pack;
    tn_module *module; /* the pack's */
    bool is_reload;    /* so its strings go into the live world */

    tn_chained_block *memory; /* all of the pack */
    char *room, *room_end;    /* what is left of the latest shared block of that */
    uint64_t allowance;       /* the bytes that it may yet take or copy */

    tn_layout *basic_types; /* by kind; those of enums, records and arrays are not used */
    tn_layout **types;
    const tn_layout *line_type; /* or NULL */
    uint32_t *text_lengths;
    tn_string *strings;
    tn_constant *constants;
    uint32_t text_count, type_count, string_count, constant_count, routine_count, relation_count;
    void *planner; /* read_plan.c's */

    /* The module's arrays that are changed after they are read. */
    tn_record_info *components, *singletons;
    tn_event_info *events;
    tn_relation_info *relations;
    tn_ruleset_info *rulesets;
    tn_entry *entries;
} tn_reader;

static inline bool tn_is_sound(const tn_reader *r) { return r->l->status == TN_OK; }
/* False after any failure. It is not static, so that the files that do not inline it share read_basics.c's copy. */
inline bool tn_insist(tn_reader *r, bool holds) { return tn_expect(r->l, holds) && holds && r->l->status == TN_OK; }

/* ---- read_basics.c ---- */

/* Counts towards the allowance, so that a few bytes cannot ask for much memory or time. */
bool tn_spend(tn_reader *r, uint64_t bytes);
/* Matching a thing's former names with a save's can take the cube of their count. */
static inline void tn_spend_on_former_names(tn_reader *r, uint64_t count) {
    tn_spend(r, count >> 16 ? UINT64_MAX : count * count * count);
}
/* Zeros that last as long as the pack; NULL after a failure. */
void *tn_keep(tn_reader *r, uint64_t count, size_t size);
char *tn_keep_values(tn_reader *r, const tn_layout *type, uint32_t count);

uint64_t tn_read_number(tn_reader *r);
uint32_t tn_read_below(tn_reader *r, uint64_t limit);
bool tn_read_flag(tn_reader *r);
int32_t tn_read_signed(tn_reader *r);
/* Finite, and not negative. */
double tn_read_seconds(tn_reader *r);

/* Reads a list's count, and gives room for its items and one more. */
void *tn_read_list(tn_reader *r, uint32_t *count, size_t size);
#define TN_READ_LIST(r, items, count) ((items) = tn_read_list(r, &(count), sizeof *(items)))

/* Reads a place in an array, and gives the item there; or NULL. */
const void *tn_read_item(tn_reader *r, const void *items, uint32_t count, size_t size);
#define TN_READ_ITEM(r, items, count) tn_read_item(r, items, count, sizeof *(items))

const char *tn_read_pack_text(tn_reader *r);
tn_name_info tn_read_name_info(tn_reader *r);
/* Where a text that was read starts in the pack's `text_block`. */
uint32_t tn_start_of_text(const tn_reader *r, const char *text);
const tn_name_info *tn_read_name_infos(tn_reader *r, uint32_t *count);

void tn_read_texts(tn_reader *r);
void tn_read_strings(tn_reader *r);

/* ---- read_types.c ---- */

void tn_read_layouts(tn_reader *r);
void tn_read_constants(tn_reader *r);

static inline const tn_layout *tn_basic_type(const tn_reader *r, tn_kind kind) { return &r->basic_types[kind]; }
const tn_layout *tn_read_type(tn_reader *r);
const tn_layout *tn_read_record_type(tn_reader *r);
/* As a slot holds it. */
uint64_t tn_read_scalar(tn_reader *r, const tn_layout *type);
void tn_read_value(tn_reader *r, const tn_layout *type, char *to);
const char *tn_read_kept_value(tn_reader *r, const tn_layout *type);

/* ---- read_world.c ---- */

void tn_read_records(tn_reader *r);
void tn_read_relations(tn_reader *r);
void tn_read_filters(tn_reader *r);
void tn_read_systems(tn_reader *r);
void tn_read_events(tn_reader *r);
void tn_read_prefabs(tn_reader *r);

const uint16_t *tn_read_terms(tn_reader *r, bool is_shape);
/* Reads a component that has data, and that every entity has which passes the filter. */
uint32_t tn_read_column(tn_reader *r, uint32_t filter);

/* ---- read_rules.c, read_plan.c, read_lines.c and read_entries.c ---- */

void tn_read_lines(tn_reader *r);
void tn_read_pack_rulesets(tn_reader *r);
void tn_read_pack_picks(tn_reader *r);
void tn_read_pack_ledgers(tn_reader *r);
void tn_read_plan(tn_reader *r, tn_matcher *matcher, const uint32_t *odds, const tn_ruleset_info *info);
void tn_read_entries(tn_reader *r);
void tn_read_tests(tn_reader *r);

/* ---- read_facts.c ---- */

/* Makes room for so many runs, and adds the first. False after a failure. */
bool tn_begin_runs(tn_reader *r, tn_runs *runs, uint32_t most, uint32_t first_value);
/* Of two that start alike, the later counts. */
void tn_add_run(tn_runs *runs, uint64_t start, uint32_t value);
void tn_end_runs(tn_reader *r, tn_runs *runs);

/* What a plan's checks and nodes refer to. */
typedef struct tn_plan_terms {
    tn_fact *facts;
    tn_formula *formulas;
    uint32_t fact_count, formula_count;
} tn_plan_terms;
tn_plan_terms tn_read_plan_terms(tn_reader *r, tn_matcher *matcher);
/* NULL after a failure. */
const tn_fact *tn_read_entity_fact(tn_reader *r, const tn_plan_terms *terms);

/* ---- read_routines.c ---- */

void tn_read_signatures(tn_reader *r);
void tn_read_bodies(tn_reader *r);

/* Reads a routine that the runtime will call. `parameters` has a letter for each: `e` is an entity and `U` a u64; `v`
 * is `data` to read and `w` is `data` to change; `o` is where a value of `result` goes, in place of being returned; and
 * a last `*` is any number of components to read. */
const tn_routine *tn_read_callee(tn_reader *r, const tn_layout *result, const char *parameters, const tn_layout *data);

/* ---- read_pack.c and fit.c ---- */

/* The caller sets `l` and `is_reload`, and frees `memory`. */
void tn_read_pack(tn_reader *r, const unsigned char *data, size_t size);

/* Gives the pack the handles and numbers that a host has from the module `old`, or refuses it. */
void tn_fit_pack(tn_reader *r, const tn_module *old);

/* ---- open.c ---- */

typedef struct tn_pack_source {
    const tn_module *header; /* under `--interpreted`; or NULL */
    const tn_pack_row *rows; /* likewise */
    const void *bytes;       /* or else */
    size_t size;
} tn_pack_source;

/* Reads the first pack of a world into the stand-in's `lasting`. Gives NULL after telling its error hook why. */
tn_pack *tn_open_pack(tn_world *stand_in, const char *call, tn_pack_source source);

#endif
