// What all parts of the C back end share.
#ifndef TENET_C_EMITTER_H
#define TENET_C_EMITTER_H

#include "base/text.h"
#include "c/emit.h"

typedef struct Definition Definition;
typedef struct Kinship Kinship;
typedef struct TextPool TextPool;

// The private functions of a ruleset. Their callers see to the host's arguments, the nesting limit and the queue.
typedef struct {
    // int32_t (w, q, RESULT *result): takes one number from the ruleset's stream, draws a winner, runs its body, stores
    // its result, and gives its id; or gives 0 and stores nothing. `result` is absent where there is no result type.
    Definition *run;
    // int32_t (w, const void *q, tn_candidate *best, int32_t capacity): peeks at that number, stores the first
    // `capacity` winners, and gives how many there are.
    Definition *winners;
    Definition *score; // int32_t (w, q, int32_t *score): stores the winners' score, and gives how many there are
    Definition *search, *play; // as tn_ruleset_info has them
    Definition *names;         // where its rules' names start among the module's texts; NULL if there are none
    // As tn_ruleset_code has them. The last is NULL without `--explain`.
    Definition *host_match, *host_winners, *host_explain;
    // Its tn_shared_ruleset; or NULL. With one, the runtime has `search`, `play`, `host_match` and `host_winners`.
    Definition *shared;
    Definition *explainer; // its tn_explainer, once something needs that
} RulesetFunctions;

// The private functions of an event. Those that give a bool give false when it is cancelled.
typedef struct {
    Definition *handle;  // bool (w, target, T *): its handlers, in a straight line
    Definition *send;    // bool (w, target, T *): those and its listeners, on the world's stream
    Definition *deliver; // as tn_event_info has them
    Definition *tell;
    Definition *host_send; // as a tn_entry has it; NULL where that is tn_shared_send
} EventFunctions;

typedef struct {
    Context *context;
    Arena *arena;
    const Program *program;
    const Image *image; // NULL while only the names are checked
    const EmitOptions *options;
    const Text *
        pack; // if this is not NULL, it has all the code, and none of the private functions above but `tell` is written

    Definition *header, *private_types; // only lists of lines
    bool header_needs_math;             // for a constant that is infinite or NaN
    unsigned windows_macros;            // those that the header has as names, a bit for each

    LIST(Definition *) definitions; // in the order that they were finished
    Definition *current;            // the innermost that is being written
    Definition *module;             // the program's tn_module
    const char *module_accessor;    // the public function that gives that
    TextPool *texts;                // once one is needed
    Definition *pack_rows;          // once they are written
    Definition **routines;          // by the index of an IrRoutine; the members of a family have the same
    Kinship *kinships;              // likewise
    Interner outlines;              // of routines
    RulesetFunctions *rulesets;
    Definition *check_of_limits; // once a matcher needs it
    EventFunctions *events;
    Map externs, types; // from a Function to its wrapper, and from a Type to its tn_type
    Map constants;      // from a constant's spelling, or a Type for its default, to its object
    Interner spellings; // these two are for the Speller of those
    Map constant_spellings;

    Map public_names; // those that the program's declarations need
    Map taken_names;  // at file scope
    Map members;      // from an interned name to its C spelling
    Map type_names;   // from the Type of a function's parameters to its private name
    Map file_names;   // from a Source
    int temporary_count;
    Map *encodings; // as for emit_c
} Emitter;

// One that has claimed the public names and has no image yet, which is enough for c/names.h.
Emitter *new_emitter(Context *context, const Program *program);

const char *format(Emitter *emitter, const char *format, ...) PRINTF_LIKE(2, 3);
const char *join(Emitter *emitter, StringList parts, const char *separator);
// Tells `--dump plan` how a plan, or a node of one, is written in C.
void note_encoding(Emitter *emitter, const void *subject, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
