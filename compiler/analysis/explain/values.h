// Reads the value of a fact, as a query spells it.
#ifndef TENET_ANALYSIS_EXPLAIN_VALUES_H
#define TENET_ANALYSIS_EXPLAIN_VALUES_H

#include "base/context.h"
#include "sema/code.h"

typedef struct {
    const char *fact, *text;
    Span span; // of the text; may be nowhere
} WrittenValue;

// For any scalar but an entity or an enum, whose values are names. Reports what is wrong, and then gives false.
bool parse_value(Context *context, WrittenValue written, const Type *type, Scalar *value);

#endif
