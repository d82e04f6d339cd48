// What all parts of the emitter share: the files being written, and the tables that code refers to by number.
#ifndef TENET_EMIT_EMITTER_H
#define TENET_EMIT_EMITTER_H

#include "c/emit.h"
#include "c/lines.h"

// Numbers things in the order of their first use.
typedef struct {
    StringList keys; // interned
    Map numbers;
} Numbering;

// A function that is written only if something calls it, since C warns of an unused one.
typedef struct {
    enum { WANTED_FUNCTION, WANTED_CRITERION, WANTED_WRITER, WANTED_SEARCH } kind;
    const void *subject;
    const char *name;
} Wanted;

struct RulesetNames {
    const char *run, *winners;
    const char *explainer; // NULL until it is needed
};

typedef struct {
    Context *context;
    Arena *arena;
    const Program *program;
    const EmitOptions *options;
    const char *module_object; // the C name of the program's tn_module
    bool can_halt;             // the nesting limit can be passed, after which calls are skipped
    bool header_needs_math;    // for a constant that is infinite or NaN

    Lines header;
    Lines private_types;
    Lines declarations; // of the source: prototypes and constants, which come before all definitions
    Lines definitions;

    Map taken_names; // at file scope
    Map members;     // from an interned name to its C spelling
    Map symbols;     // from what was wanted to its private name
    Map constants;   // from a constant, or its interned initializer, to its object
    Map file_names;  // from a Source
    Map event_names; // from a Record
    LIST(Wanted) wanted;
    Numbering strings, filters, shapes;
    Map timed_numbers; // from a Field
    LIST(const Field *) timed_fields;
    uint32_t group; // of the routines that are begun now
    int temporary_count;
    LIST(struct RulesetNames) rulesets;
} Emitter;

const char *format(Emitter *emitter, const char *format, ...) PRINTF_LIKE(2, 3);
const char *join(Emitter *emitter, StringList parts, const char *separator);

// A literal's tn_string. Numbers are given out in the order of first asking, from 1; "" is 0.
uint32_t string_number(Emitter *emitter, const char *interned_text);

// C for the number of a filter or of a set of components, with a comment. Equal ones share a number.
const char *filter_number(Emitter *emitter, const Filter *filter);
const char *shape_number(Emitter *emitter, RecordList components);
// The components with data that a filter requires, each once.
RecordList filter_columns(
    Emitter *emitter,
    const Filter *filter); // Whether the entities that pass are simply those of some tables, or of one listed set.
bool is_always_exact(const Filter *filter);

int timed_number(const Emitter *emitter, const Field *field);

// A group for a Line, which is never 0.
uint32_t group_of(const Ruleset *ruleset, int number);
// Rules that are written together share a shard.
uint32_t group_of_rule(const Rule *rule);
// For the names of their functions, which reach the binary.
const char *rule_label(Emitter *emitter, const Rule *rule);
const char *criterion_label(Emitter *emitter, const NamedCriterion *criterion);

// The private name of a function that is to be written later, once.
const char *want(Emitter *emitter, Wanted wanted);

// A C string literal, "file:line:column".
const char *c_where(Emitter *emitter, Span span);
const char *c_file_and_line(Emitter *emitter, Span span);
Origin origin_of(Emitter *emitter, Span span);

#endif
