// What the files of warn/ share. An Audit is the analysis of one ruleset: each warning is a question for the solver. A
// *steady* rule is a candidate whenever its requirement holds. A *witness* is the example query that a warning shows.
#ifndef TENET_ANALYSIS_WARN_AUDIT_H
#define TENET_ANALYSIS_WARN_AUDIT_H

#include "analysis/solver/index.h"
#include "base/context.h"
#include "sema/presence/claims.h"

typedef struct Verifier Verifier;

// What the analysis of one rule may take for granted, and has found.
typedef struct {
    bool can_match; // proved
    bool is_dead;   // proved never to match, or never to win
} RuleFindings;

typedef struct {
    Context *context;
    Arena *arena; // freed after this ruleset, so no diagnostic may point into it
    const Program *program;
    StringList import_dirs;
    CodeSet silenced;
    int score_scale; // a score is shown divided by this
    const RuleTable *table;
    Solver *solver;
    RuleFindings *findings;  // for each row
    const RuleIndex *steady; // the rules that are candidates whenever their criteria hold
    const RuleIndex *all;    // built when a query is to be shown
    RowList latest_shadow;   // rules that together shadowed an earlier one, and so may shadow the next
    Map sharings;            // from a criterion to the rules that have it
    Verifier *verifier;      // made for the first witness that depends on an unknown
    Knowledge *knowledge;    // made for the first redundant criterion
} Audit;

// ---- warn.c ----

bool audit_wants(const Audit *audit, const Declared *subject, Code code);
RuleFindings *findings_of(const Audit *audit, const Row *row);
// Why a rule whose criteria hold may still be no candidate: "has `once`". NULL for a steady rule.
const char *unsteadiness(const Row *row);
// Assumes that the rule's criteria and provisos hold.
void assume_match(Audit *audit, const Row *row);
const RuleIndex *index_of_all_rules(Audit *audit);
// "`a`, `b` and `c`"; a long list ends "and 5 more".
const char *quoted_list(Arena *arena, StringList names);

// ---- criteria.c ----

void check_criteria_can_hold(Audit *audit, const Row *row);
// Call it once, after that and before the next.
void find_shared_criteria(Audit *audit);
void check_criteria_are_needed(Audit *audit, const Row *row);

// ---- order.c ----

RowList order_by_likeness(Arena *arena, const RuleTable *table);

// ---- proofs.c ----

// Whether the body may use something that only this criterion, or another redundant one, proves to be there.
bool body_relies_on(Audit *audit, const Rule *rule, const Criterion *criterion, const bool *is_redundant);

// ---- rivals.c ----

void check_rule_can_win(Audit *audit, const Row *row);
void check_rule_wins_alone(Audit *audit, const Row *row);
void check_ruleset_is_complete(Audit *audit);

// ---- standings.c ----

// The rule's keys: "score 1 to 3, priority 2". In a ruleset with the usual keys, the priority is optional.
const char *standing_text(const Audit *audit, const Row *row, bool with_priority);
// The keys of a rule that ties, with this score.
const char *tied_standing_text(const Audit *audit, const Row *row, int32_t score);
// " on `priority`", with each key by which one of the rivals may outrank the rule; empty for the usual keys.
const char *deciding_keys_text(const Audit *audit, const Row *row, RowList rivals);

// ---- witness.c ----

// Whether a query's words can give its value.
bool is_stated(const Fact *fact);
// The solver's picked query, as `FACT=VALUE` words.
StringList picked_words(Audit *audit);
// As the value in a word.
const char *string_text(Arena *arena, const char *string);
const char *explain_command(Audit *audit, StringList words);

// ---- verify.c ----

// A guess is an unknown, paired with the truth that the solver chose for it. A query's words are its `FACT=VALUE`s.
// Whether the words settle any of the guessed unknowns, either way.
bool words_decide_any(Audit *audit, StringList words, GoalList guesses);
// Changes the picked query's words so that more guesses come true; there must be at least one. Sets `unmet` to a guess
// that is still wrong, if there is one.
StringList vary_words(Audit *audit, StringList words, GoalList guesses, Goal *unmet);
// Assumes all that the words decide. False for a plain contradiction; either way the solver needs undoing.
bool assume_words(Audit *audit, StringList words);

#endif
