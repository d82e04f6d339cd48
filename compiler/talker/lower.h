// A script's rules in Tenet's terms: lists of tests, required or preferred, with whole weights that rank the rules as
// the engine's fractions do. The proofs and the import both start from this.
#ifndef TENET_TALKER_LOWER_H
#define TENET_TALKER_LOWER_H

#include "talker/script.h"

// A criterion that is no composite, and what it adds to a sum where it holds.
typedef struct {
    const TalkerCriterion *criterion;
    int64_t weight;
} Addend;
typedef LIST(Addend) AddendList;

typedef enum { SUM_HAS_ADDEND, SUM_IS_NOT_ZERO, SUM_REACHES } SumRelation;

// A test of which of some criteria hold. None of its weights is 0.
typedef struct {
    SumRelation relation;
    AddendList addends;
    int64_t least; // that the sum reaches
} SumTest;

// One criterion of a Tenet rule. A composite gives one for each criterion inside it, and one more if it is required.
typedef struct {
    Addend addend;
    double worth; // its weight before scaling, which may have rounded it
    Span span;    // of the use in the script's rule
    bool is_required;
} RuleTerm;

typedef struct {
    LIST(RuleTerm) terms;
    // What else a query must pass for the engine to try the rule. These have no weight, and are not the script's own.
    LIST(const TalkerCriterion *) filing;
    const SumTest *threshold; // that its score is enough to win; NULL if it always is
    bool fits_scale;          // no weight was rounded or capped
    bool adds_exactly;        // the engine's `float` holds each sum on the way to its score
} LoweredRule;

typedef struct Worths Worths;

typedef struct {
    Context *context;
    const TalkerScript *script;
    int scale;       // a weight here is the script's, times this
    int most_factor; // by which a fact's own weight may multiply a criterion's
    Worths *named;   // by a criterion's index
} ScriptLowering;

enum { MODIFIER_FACTOR = 5 }; // the weight of a fact that the 2013 engine is given as a modifier

// With `allows_modifiers`, scores leave room for any fact to be one.
ScriptLowering lower_script(Context *context, const TalkerScript *script, bool allows_modifiers);
// How many terms the rule has, at most. Composites can make that very many.
int64_t count_script_terms(const ScriptLowering *lowering, const TalkerRule *rule);
LoweredRule lower_script_rule(const ScriptLowering *lowering, const TalkerRule *rule);
// Whether the sum of the children that hold is not 0.
SumTest lower_composite(const ScriptLowering *lowering, const TalkerCriterion *composite);
// Of a criterion that is no composite, where it stands alone in a rule.
int64_t lower_weight(const ScriptLowering *lowering, const TalkerCriterion *criterion);

#endif
