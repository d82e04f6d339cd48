// Works out a rule's options for `tenet explain`.
#ifndef TENET_ANALYSIS_EXPLAIN_OPTIONS_H
#define TENET_ANALYSIS_EXPLAIN_OPTIONS_H

#include "analysis/explain/reasons.h"

typedef struct Option Option;
typedef LIST(Option) OptionList;

OptionList add_options(Arena *arena, Evaluator *evaluator, const Rule *rule);

typedef struct {
    float utility;           // infinite where it is undecided, as the best that it could be
    const char *failure;     // why the rule is no candidate; or NULL
    const Option *undecided; // the first that is; or NULL
} Appraisal;

Appraisal appraise_options(Evaluator *evaluator, const Rule *rule, OptionList options);

// "utility threat(me)"
const char *option_text(Arena *arena, const Rule *rule, const Option *option);
ReasonList reasons_of_option(const Option *option);

#endif
