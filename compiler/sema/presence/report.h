// The wording of `maybe-missing`.
#ifndef TENET_SEMA_PRESENCE_REPORT_H
#define TENET_SEMA_PRESENCE_REPORT_H

#include "base/context.h"
#include "sema/program.h"

// How messages name something that may be missing. Interned, so equal for two uses of the same thing.
const char *name_of_missing(Context *context, const Expr *expr);

// `expr` is a component, an optional fact, or a `first`, `match` or `score`. `??` is no help to one that `is_written`.
void report_maybe_missing(Context *context, const Expr *expr, bool is_written);

// The call's argument at `index` is not proved to pass this term of its parameter's filter.
void report_unproved_argument(Context *context, const Expr *call, int index, const Term *term);

#endif
