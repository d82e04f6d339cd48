// What the files that print one routine share.
#ifndef TENET_C_CODE_PRINTER_H
#define TENET_C_CODE_PRINTER_H

#include "c/code/code.h"
#include "c/families/family.h"

typedef struct {
    const char *label; // what `break` jumps to, where C's own would not leave the whole loop; or NULL
    bool is_label_used;
    int depth;
} Loop;

typedef struct {
    Emitter *emitter;
    Definition *out;
    Map variables; // from an IrVariable to its CVariable
    Loop *loop;
    CVariable *dt;            // a copy of the world's, where one was made
    Family *family;           // whose first member is being printed for all; or NULL
    const char *member, *row; // its variables for the number of the one that runs, and for that one's row
} Printer;

// ---- expressions.c ----

// As it lies in a record, so an array is a plain C array.
CExpr print_stored(Printer *printer, const IrExpr *expr);
// As a variable, an argument or a result: of the type of c_type, unless it is a bare array.
CExpr print_value(Printer *printer, const IrExpr *expr);
// Whether it is an array that is part of something else, and so has no struct around it.
bool is_bare_array(const IrExpr *expr);

// ---- statements.c ----

// As set_origin, unless the lines are a whole family's.
void locate_code(Printer *printer, Span span);
void print_block(Printer *printer, IrBlock block);

// ---- routines.c ----

// As `use`, for the function through which the program calls an extern: (w, arguments..., where).
const char *use_extern(Emitter *emitter, const Function *function);

#endif
