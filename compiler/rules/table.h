// The rule table: a ruleset with every criterion reduced to a formula over facts. All that reasons about rules reads
// this, and not the expressions.
#ifndef TENET_RULES_TABLE_H
#define TENET_RULES_TABLE_H

#include "rules/formula.h"
#include "sema/program.h"

typedef struct {
    const Rule *rule;
    FormulaList when, prefer;   // one for each of the rule's criteria, in the same order
    const Formula *requirement; // all of `when`
    int32_t base_score;         // when no `prefer` holds
    int32_t best_score;         // when just those of positive weight do
} Row;

typedef struct {
    const Ruleset *ruleset;
    Facts facts;
    Formulas formulas;
    const Formula **named;  // for each of Ruleset.criteria
    const Formula *filters; // the parameters pass their filters, as one that is missing does
    LIST(Row) rows;         // for each of Ruleset.rules
} RuleTable;

// The ruleset must have no errors.
RuleTable *build_rule_table(Arena *arena, const Ruleset *ruleset);

// What a rule's holder is known to pass; true for a rule that has none.
const Formula *holder_filter(RuleTable *table, const Rule *rule);
// Whether the entities after a rule's `per` are alive, as they must be for it to be a candidate.
const Formula *owners_are_alive(RuleTable *table, const Rule *rule);

#endif
