// A *family* is a set of routines that differ only in their constants. They share one C function, which takes the
// number of a member and reads what differs from that member's row of a table. These two bodies,
//
//     who.Mood.busy = true for 3;        who.Mood.sad = true for 9;
//
// are one function that writes `row->field` and starts the timer `row->timed` for `row->value` seconds.
#ifndef TENET_C_FAMILIES_FAMILY_H
#define TENET_C_FAMILIES_FAMILY_H

#include "c/definition.h"
#include "c/syntax.h"

// ---- outline.c ----

// A routine with its constants left out.
typedef struct {
    const char *spelling; // interned, so the same for routines that can share code; NULL if it can share none
    IrExprList sites;     // the nodes that were left out, in an order that is the same for all of those
    IrBlock statements;   // all of them, likewise
    IrExprList records;   // an IR_RECORD for each constant record whose fields are sites
    Map record_of;        // from that constant
} Outline;

Outline outline_routine(Emitter *emitter, const IrRoutine *routine);

// ---- families.c ----

typedef struct {
    const IrRoutine *routine;
    Outline outline;
} Member;

typedef struct Family {
    LIST(Member) members; // the first is the one that is printed
    Definition *function;

    // Set by write_rows and write_stops.
    Definition *rows; // NULL if nothing differs
    Map variations;   // from a site of the first member to its Variation, if it differs
    Definition *stops;
    Map stop_numbers; // from a statement of the first member to an int, if it starts a line in any member
    int stop_count;
} Family;

// Where a routine stands among the families.
struct Kinship {
    Family *family; // or NULL
    int row;
    // Its function has a parameter for that after `w`. So has one with no family, if it is called in a member's stead.
    bool takes_row;
};

// Sets Emitter.kinships.
void find_families(Emitter *emitter);
bool site_varies(const Family *family, int site);

// ---- rows.c ----

// How a family's function reads one site.
typedef struct {
    const char *column; // the value, an offset or a pointer; of a call, the callee's row.
    Definition *table;  // of an IR_TABLE, the entries of all members; of a call, the callees, unless they are one
    const char *index;  // the column that has the callee's place there
    bool is_narrowed;   // a value is kept in a smaller type than its own
} Variation;

void write_rows(Emitter *emitter, Family *family);

// The distinct functions of some routines, for a call through a table.
typedef struct {
    StringList names;
    Map places; // from a Definition
} Callees;
// Gives the place of the routine's function, and `use`s that.
int add_callee(Emitter *emitter, Callees *callees, const IrRoutine *routine);
// The smallest that holds them.
const char *c_unsigned_type(uint64_t most);

// ---- stops.c ----

// A member has no code of its own, so in a debug build the family's function calls a second, in which each of a
// member's lines has a `case` for a breakpoint to land on.
void write_stops(Emitter *emitter, Family *family);
// Adds that call. With no statement, it is for the head of the routine.
void add_stop(Family *family, const char *member, const IrStmt *stmt);
// The same for the rules whose body is a constant or empty, in the function that runs the winning `rule`.
void add_stops_of_results(Definition *outcome, const RulesetImage *ruleset);

#endif
