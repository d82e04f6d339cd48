// What the warnings about one ruleset share.
#ifndef TENET_RULES_WARN_AUDIT_H
#define TENET_RULES_WARN_AUDIT_H

#include "base/context.h"
#include "rules/solver_index.h"

// What the analysis of one rule may take for granted, and has found.
typedef struct {
    const Formula *holder_passes;    // its holder's filter
    const Formula *owners_are_alive; // the entities after `per`
    bool can_match;                  // proved
    bool is_dead;                    // proved never to match, or never to win
} RuleFindings;

typedef struct {
    Context *context;
    Arena *arena; // freed after this ruleset, so no diagnostic may point into it
    const Program *program;
    CodeSet silenced;
    RuleTable *table;
    Solver *solver;
    RuleFindings *findings;  // for each row
    const RuleIndex *steady; // the rules that are candidates whenever their criteria hold
    const RuleIndex *all;    // built when a query is to be shown
    Map redundancies;        // from a criterion to its warning
} Audit;

// ---- warn.c ----

bool audit_wants(const Audit *audit, const Declared *subject, Code code);
RuleFindings *findings_of(const Audit *audit, const Row *row);
// Why a rule whose criteria hold may still be no candidate: "has `once`". NULL for a steady rule.
const char *unsteadiness(const Rule *rule);
// Assumes that the rule's criteria hold.
void assume_match(Audit *audit, const Row *row);
const RuleIndex *index_of_all_rules(Audit *audit);
// "`a`, `b` and `c`"; a long list ends "and 5 more".
const char *quoted_list(Arena *arena, StringList names);

// ---- warn_criteria.c ----

void check_criteria_can_hold(Audit *audit, const Row *row);
void check_criteria_are_needed(Audit *audit, const Row *row);

// ---- warn_rivals.c ----

void check_rule_can_win(Audit *audit, const Row *row);
void check_rule_wins_alone(Audit *audit, const Row *row);
void check_ruleset_is_complete(Audit *audit);

// ---- warn_witness.c ----

// The solver's picked query, as a `tenet explain` command.
const char *picked_command(Audit *audit);

#endif
