// The rule table: a ruleset with every criterion reduced to a formula over facts. All that reasons about rules reads
// this, and not the expressions.
#ifndef TENET_RULES_TABLE_H
#define TENET_RULES_TABLE_H

#include "rules/formula.h"
#include "sema/program.h"

// What a rule needs besides its criteria in order to be a candidate.
typedef struct {
    const Formula *formula;
    const char *failure; // "its `odds` are missing or under 1"
} Proviso;

typedef struct {
    const Rule *rule;
    FormulaList when, prefer;        // one for each of the rule's criteria, in the same order
    const Formula *requirement;      // all of `when`, and of `provisos`
    int32_t base_score;              // when no `prefer` holds
    int32_t least_score;             // when just those of negative weight do
    int32_t best_score;              // when just those of positive weight do
    const Formula *holder_passes;    // what its holder is known to pass; true if it has none
    const Formula *owners_are_alive; // the entities after `per`, which must be for it to be a candidate

    // The rest is set only in a table for proofs.
    LIST(Proviso) provisos;
    bool may_lack_option;            // even where those hold
    const void *computed_utility;    // the same for those that are written the same; NULL for a constant
    const Formula *is_new_candidate; // `requirement`, and it has never run; NULL unless criteria ask whether it has
} Row;

typedef struct {
    const Ruleset *ruleset;
    Facts facts;
    Formulas formulas;
    const Formula **named;  // for each of Ruleset.criteria
    const Formula *filters; // the parameters pass their filters, as one that is missing does
    LIST(Row) rows;         // for each of Ruleset.rules
} RuleTable;

// One for each of the program's rulesets, which must have no errors.
const RuleTable *const *build_rule_tables(Arena *arena, const Program *program);
// The same ruleset with its derived facts and its provisos, which is no table to plan from. It is `table` itself if
// there are none.
const RuleTable *table_for_proofs(Arena *arena, const RuleTable *table);

#endif
