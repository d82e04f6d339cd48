// The warnings that compare rules: `shadowed`, `tie` and `incomplete`.
//
// Each looks for a query that no *rival* takes: no other rule that matches it and outranks the rule in question. The
// solver starts knowing no rivals. Whenever it offers a query, the index finds a rival, which the solver must then
// avoid too.

#include <tenet/module.h>

#include "analysis/warn/audit.h"
#include "base/limits.h"
#include "syntax/one_line.h"

enum {
    MAX_NOTES = 8,
    MAX_SIFTED = 200,    // rivals, among which to look for fewer that are enough
    MAX_LONE_TRIES = 16, // rivals to try as the only reason
    MAX_COMPARED = 16,   // rivals that take one query
    MAX_CAVEATS = 4,
    MAX_GUESSES = 32, // unknowns that a witness is fitted to
    MAX_WITNESSES = 4 // to try, when the facts refute them
};

typedef struct {
    Audit *audit;
    const Row *champion; // the rule that is to win; NULL when no rule is to match
    RowList likely;      // steady rules to try as rivals before the index
    Outlook outlook;     // AT_BEST, to prove that it cannot win; AT_START, to prove that it can
    int32_t score;       // the champion's, in the picked query
    const Row *rival;    // the best so far of those that take the picked query
    Goal avoidance;      // of it
    int ways;            // to meet that
    int compared;
    RowList rivals; // all that were avoided, each once
    Map seen;
} Contest;

static bool falls_short(const Row *champion, int64_t lead, const Row *rival, Outlook outlook) {
    return lead < margin_over(champion, rival, outlook);
}

static Goal goal_of_avoiding(const Row *champion, const Row *rival, Outlook outlook) {
    return (Goal){.formula = outlook == AT_START ? rival->is_new_candidate : rival->requirement,
                  .ahead = champion,
                  .behind = rival,
                  .margin = champion ? margin_over(champion, rival, outlook) : 0};
}

// Whether the rival, which matches the picked query, takes it; and if so, in what outlook. One that leads only by keys
// after `fresh` loses once it has run, which it is free to have done unless criteria ask about that.
static bool takes_query(const Contest *contest, const Row *row, Outlook *outlook) {
    Solver *solver = contest->audit->solver;
    *outlook = contest->outlook == AT_BEST ? AT_BEST : AT_WORST;
    if (!contest->champion) return true;
    int64_t lead = (int64_t)contest->score - solver_picked_score(solver, row);
    if (falls_short(contest->champion, lead, row, *outlook)) return true;
    *outlook = contest->outlook;
    return *outlook == AT_START && row->is_new_candidate && falls_short(contest->champion, lead, row, AT_START) &&
           solver_judge(solver, row->is_new_candidate, VIEW_PICKED) == TRUTH_TRUE;
}

// The least rank of a rule that may outrank the champion.
static RankNumber rank_to_beat(const Row *champion, int32_t score, Outlook outlook) {
    if (!champion) return INT64_MIN;
    RankNumber rank = outlook == AT_BEST ? high_rank(champion, score) : low_rank(champion, score);
    return rank + (rank < INT64_MAX && is_rank_whole(champion->rule->ruleset, outlook));
}

static void list_rival(Contest *contest, const Row *row) {
    if (map_add(contest->audit->arena, &contest->seen, row)) PUSH(contest->audit->arena, contest->rivals, row);
}

static int count_open(Solver *solver, FormulaList formulas) {
    int count = 0;
    FOR_EACH(const Formula *, formula, formulas)
        count += solver_judge(solver, *formula, VIEW_ALLOWED) == TRUTH_UNDECIDED;
    return count;
}

// Each way to avoid a rival is a case for the search, so the one that leaves the fewest makes the shortest proof.
static bool compare_rival(void *state, const Row *row) {
    Contest *contest = state;
    Solver *solver = contest->audit->solver;
    Outlook outlook = AT_BEST;
    if (!takes_query(contest, row, &outlook)) return false;
    int ways = count_open(solver, row->when) + count_open(solver, row->prefer);
    if (ways < contest->ways) {
        contest->rival = row;
        contest->avoidance = goal_of_avoiding(contest->champion, row, outlook);
        contest->ways = ways;
    }
    return ways <= 1 || ++contest->compared >= MAX_COMPARED;
}

// Visits the steady rules that may take the picked query from the champion. The likely ones come first, and are all
// that it visits if they give it a rival.
static void look_up_rivals(Contest *contest, RowList likely, bool (*visit)(void *, const Row *)) {
    Solver *solver = contest->audit->solver;
    contest->rival = NULL;
    contest->ways = INT32_MAX;
    contest->compared = 0;
    if (contest->champion) contest->score = solver_picked_score(solver, contest->champion);
    FOR_EACH(const Row *, row, likely)
        if (solver_judge(solver, (*row)->requirement, VIEW_PICKED) == TRUTH_TRUE && visit(contest, *row)) break;
    if (contest->rival) return;
    RankNumber to_beat = rank_to_beat(contest->champion, contest->score, contest->outlook);
    Lookup lookup = {VIEW_PICKED, to_beat, INT64_MAX, NULL, visit, contest};
    look_up_rules(solver, contest->audit->steady, &lookup);
}

static bool object_with_rival(void *state, Goal *goal) {
    Contest *contest = state;
    look_up_rivals(contest, contest->likely, compare_rival);
    if (!contest->rival) return false;
    list_rival(contest, contest->rival);
    *goal = contest->avoidance;
    return true;
}

static Verdict hold_contest(Contest *contest) {
    return solver_search(contest->audit->solver, &(Critic){object_with_rival, contest});
}

// ---- shadowed ----

static bool take_several_rivals(void *state, const Row *row) {
    Contest *contest = state;
    if (takes_query(contest, row, &(Outlook){AT_BEST})) list_rival(contest, row);
    return contest->rivals.count >= MAX_LONE_TRIES;
}

// Finds one rule that shadows the champion unaided. Such a rule wins all of its queries, so any one of them reveals it.
static RowList lone_rival(Audit *audit, const Row *champion) {
    Solver *solver = audit->solver;
    Contest contest = {.audit = audit, .champion = champion};
    Mark mark = solver_mark(solver);
    if (solver_search(solver, NULL) == VERDICT_POSSIBLE) look_up_rivals(&contest, (RowList){0}, take_several_rivals);
    solver_undo(solver, mark);
    FOR_EACH(const Row *, rival, contest.rivals) {
        if (solver_try(solver, goal_of_avoiding(champion, *rival, AT_BEST)) == VERDICT_IMPOSSIBLE)
            return (RowList){rival, 1, 1};
    }
    return (RowList){0};
}

static int by_source_order(const void *left, const void *right) {
    return (*(const Row *const *)left)->rule->id - (*(const Row *const *)right)->rule->id;
}

static RowList needed_rivals(Audit *audit, const Row *champion, RowList rivals) {
    SORT(rivals, by_source_order);
    if (rivals.count > MAX_SIFTED) return rivals;
    GoalList goals = {0};
    FOR_EACH(const Row *, rival, rivals) PUSH(audit->arena, goals, goal_of_avoiding(champion, *rival, AT_BEST));
    const bool *is_needless = solver_find_needless(audit->solver, goals);
    RowList needed = {0};
    for (int i = 0; i < rivals.count; i++)
        if (!is_needless[i]) PUSH(audit->arena, needed, rivals.items[i]);
    return needed;
}

static void report_shadowed(Audit *audit, const Row *row, RowList rivals) {
    Arena *arena = audit->arena;
    StringList names = {0};
    bool priority_decides = false;
    FOR_EACH(const Row *, rival, rivals) {
        PUSH(arena, names, (*rival)->rule->declared.name);
        priority_decides |= (*rival)->rule->priority > row->rule->priority && (*rival)->least_score <= row->best_score;
    }
    const char *winner = quoted_list(arena, names);
    if (rivals.count == 1)
        winner = arena_format(arena, "%s (%s)", winner, standing_text(audit, rivals.items[0], priority_decides));
    else
        winner = arena_format(arena, "one of %s", winner);

    const Declared *rule = &row->rule->declared;
    Diagnostic *warning = report(
        audit->context, CODE_SHADOWED, rule->span, "`%s` (%s) can never win: whenever it matches, %s outranks it%s",
        rule->name, standing_text(audit, row, priority_decides), winner, deciding_keys_text(audit, row, rivals));
    for (int i = 0; i < rivals.count && i < MAX_NOTES; i++) {
        const Row *rival = rivals.items[i];
        add_note(audit->context, warning, rival->rule->declared.span, "`%s` wins %s, with %s",
                 rival->rule->declared.name, rivals.count == 1 ? "instead" : "some of its queries",
                 standing_text(audit, rival, priority_decides));
    }
}

void check_rule_can_win(Audit *audit, const Row *row) {
    Solver *solver = audit->solver;
    Mark start = solver_mark(solver);
    solver_budget(solver, row->when.count + row->prefer.count);
    assume_match(audit, row);
    Mark matched = solver_mark(solver);
    Contest contest = {.audit = audit, .champion = row, .likely = audit->latest_shadow};
    solver->domains.picks_quiet = true;
    Verdict verdict = hold_contest(&contest);
    solver_undo(solver, matched);

    if (verdict != VERDICT_POSSIBLE && contest.rivals.count) {
        solver_budget(solver, row->when.count + row->prefer.count);
        RowList rivals = lone_rival(audit, row);
        if (!rivals.count && verdict == VERDICT_IMPOSSIBLE) rivals = needed_rivals(audit, row, contest.rivals);
        if (rivals.count > 1 && rivals.count <= MAX_COMPARED) audit->latest_shadow = rivals;
        if (rivals.count) report_shadowed(audit, row, rivals);
        findings_of(audit, row)->is_dead = rivals.count > 0;
    }
    solver->domains.picks_quiet = false;
    solver_undo(solver, start);
}

// ---- Witnesses, and the assumptions that they depend on ----

typedef struct {
    Audit *audit;
    const Row *pair[2]; // the rules that tie, or NULL
    int score;          // that they tie at
    StringList words;
    RowList played; // rules that must have run, or they would be as fresh as the pair and outrank it
    FormulaList unknowns;
    RowList unsteady; // rules that would take the query if they were candidates
    Map seen;
} Caveats;

static void gather_unknowns(Caveats *caveats, const Formula *formula, int depth) {
    Audit *audit = caveats->audit;
    if (depth > MAX_NESTING || caveats->unknowns.count >= MAX_GUESSES) return;
    if (solver_judge(audit->solver, formula, VIEW_PICKED_FACTS) != TRUTH_UNDECIDED) return;
    if (!map_add(audit->arena, &caveats->seen, formula)) return;
    if (formula->kind == FORMULA_OPAQUE) PUSH(audit->arena, caveats->unknowns, formula);
    FOR_EACH(const Formula *, operand, formula->operands) gather_unknowns(caveats, *operand, depth + 1);
}

static void gather_unknowns_of_rule(Caveats *caveats, const Row *row) {
    gather_unknowns(caveats, row->requirement, 0);
    if (!caveats->pair[0]) return;
    FOR_EACH(const Formula *, preference, row->prefer) gather_unknowns(caveats, *preference, 0);
}

static bool gather_caveats(void *state, const Row *row) {
    Caveats *caveats = state;
    Audit *audit = caveats->audit;
    if (row == caveats->pair[0] || row == caveats->pair[1]) return false;
    const Row *champion = caveats->pair[1];
    if (champion && !falls_short(champion, (int64_t)caveats->score - row->best_score, row, AT_START)) return false;
    if (!map_add(audit->arena, &caveats->seen, row)) return false;
    if (champion && !row->is_new_candidate &&
        margin_over(champion, row, AT_START) > margin_over(champion, row, AT_WORST))
        PUSH(audit->arena, caveats->played, row);
    Contest contest = {.audit = audit, .champion = champion, .outlook = AT_START, .score = caveats->score};
    if (!unsteadiness(row)) {
        gather_unknowns_of_rule(caveats, row);
    } else if (solver_judge(audit->solver, row->requirement, VIEW_PICKED) == TRUTH_TRUE &&
               takes_query(&contest, row, &(Outlook){AT_START}) && caveats->unsteady.count < MAX_CAVEATS) {
        PUSH(audit->arena, caveats->unsteady, row);
    }
    return caveats->unknowns.count >= MAX_GUESSES && !ranks_by(audit->table->ruleset, TN_BY_FRESHNESS);
}

// Searches for a query that no rule matches, or that the pair wins, and gathers the caveats that it depends on.
static Verdict find_query(Caveats *caveats) {
    Audit *audit = caveats->audit;
    const Row *champion = caveats->pair[1];
    *caveats = (Caveats){.audit = audit, .pair = {caveats->pair[0], champion}};
    Verdict verdict = hold_contest(&(Contest){.audit = audit, .champion = champion, .outlook = AT_START});
    if (verdict != VERDICT_POSSIBLE) return verdict;
    if (champion) {
        caveats->score = solver_picked_score(audit->solver, champion);
        for (int i = 0; i < 2; i++) gather_unknowns_of_rule(caveats, caveats->pair[i]);
    }
    RankNumber above = rank_to_beat(champion, caveats->score, AT_START);
    Lookup lookup = {VIEW_PICKED_FACTS, above, INT64_MAX, NULL, gather_caveats, caveats};
    look_up_rules(audit->solver, index_of_all_rules(audit), &lookup);
    return solver_is_spent(audit->solver) ? VERDICT_UNKNOWN : VERDICT_POSSIBLE;
}

static GoalList guesses_of(const Caveats *caveats) {
    GoalList guesses = {0};
    FOR_EACH(const Formula *, unknown, caveats->unknowns) {
        bool truth = solver_judge(caveats->audit->solver, *unknown, VIEW_PICKED) == TRUTH_TRUE;
        PUSH(caveats->audit->arena, guesses, (Goal){.formula = *unknown, .truth = truth});
    }
    return guesses;
}

static bool is_confirmed(Caveats *caveats, Mark start, StringList words) {
    solver_undo(caveats->audit->solver, start);
    if (!assume_words(caveats->audit, words) || find_query(caveats) != VERDICT_POSSIBLE) return false;
    caveats->words = words;
    return true;
}

// As find_query, but the query is verified against its own facts. Failing to find one proves nothing.
static Verdict find_witness(Caveats *caveats) {
    Audit *audit = caveats->audit;
    for (int tried = 0; tried < MAX_WITNESSES; tried++) {
        Mark start = solver_mark(audit->solver);
        Verdict verdict = find_query(caveats);
        if (verdict != VERDICT_POSSIBLE) return tried ? VERDICT_UNKNOWN : verdict;
        StringList words = caveats->words = picked_words(audit);
        GoalList guesses = guesses_of(caveats);
        bool may_vary = guesses.count >= MAX_GUESSES || (guesses.count && words_decide_any(audit, words, guesses));
        // The solver takes the facts about links to be independent, but a link with data is also one that is counted.
        if (!may_vary && !audit->table->facts.has_links) return VERDICT_POSSIBLE;

        Goal unmet = {0};
        StringList varied = may_vary ? vary_words(audit, words, guesses, &unmet) : words;
        if (is_confirmed(caveats, start, words) || is_confirmed(caveats, start, varied)) return VERDICT_POSSIBLE;
        if (!unmet.formula) break;
        solver_undo(audit->solver, start);
        solver_assume(audit->solver, (Goal){.formula = unmet.formula, .truth = !unmet.truth});
    }
    return VERDICT_UNKNOWN;
}

// The end of a message: the unknowns that the witness depends on, and the `tenet explain` command that shows it.
static const char *witness_text(const Caveats *caveats) {
    Audit *audit = caveats->audit;
    Text text = {.arena = audit->arena};
    for (int i = 0; i < caveats->unknowns.count && i < MAX_CAVEATS; i++) {
        const Formula *unknown = caveats->unknowns.items[i];
        bool holds = solver_judge(audit->solver, unknown, VIEW_PICKED) == TRUTH_TRUE;
        text_format(&text, "%s `%s` is ", i ? " and" : ", if", source_on_one_line(audit->arena, unknown->expr->span));
        if (unknown->predicate)
            text_format(&text, "%s%s", holds ? "" : "not ", unknown->predicate);
        else
            text_add(&text, holds ? "true" : "false");
    }
    if (caveats->unknowns.count > MAX_CAVEATS) text_add(&text, " and so on");
    bool are_independent = true;
    FOR_EACH(const Formula *, unknown, caveats->unknowns) are_independent &= !(*unknown)->meaning;
    if (caveats->unknowns.count == 1) text_add(&text, " (taken as an unknown)");
    if (caveats->unknowns.count > 1)
        text_format(&text, " (taken as %sunknowns)", are_independent ? "independent " : "");
    StringList words = caveats->words;
    FOR_EACH(const Row *, row, caveats->played)
        PUSH(audit->arena, words,
             arena_format(audit->arena, "%s=1", history_name(audit->arena, (*row)->rule, TYPE_I32)));
    text_format(&text, ": `%s`", explain_command(audit, words));
    return text_string(&text);
}

static void note_unsteady(const Caveats *caveats, Diagnostic *warning) {
    FOR_EACH(const Row *, row, caveats->unsteady) {
        const Rule *rule = (*row)->rule;
        add_note(caveats->audit->context, warning, rule->declared.span,
                 "`%s` can take that query, but it %s, so it is not always a candidate", rule->declared.name,
                 unsteadiness(*row));
    }
}

// ---- tie ----

typedef struct {
    Audit *audit;
    const Row *row;
    RowList others; // earlier rules that may match along with it, at its rank
    Map seen;
    int wanted;
} Neighbours;

static bool take_neighbour(void *state, const Row *row) {
    Neighbours *neighbours = state;
    if (map_add(neighbours->audit->arena, &neighbours->seen, row))
        PUSH(neighbours->audit->arena, neighbours->others, row);
    return neighbours->others.count >= neighbours->wanted;
}

// Under `fresh`, two rules are equal only while neither has run.
static void assume_may_tie(Audit *audit, const Row *row) {
    assume_match(audit, row);
    solver_assume(audit->solver, (Goal){.formula = row->owners_are_alive, .truth = true});
    if (ranks_by(audit->table->ruleset, TN_BY_FRESHNESS))
        solver_assume(audit->solver, (Goal){.formula = row->is_new_candidate, .truth = true});
}

// The rule's match is assumed. Reports the first tie that it has, and adds later ones to `warning` as notes.
static bool try_tie(Audit *audit, const Row *row, const Row *other, Diagnostic **warning) {
    Solver *solver = audit->solver;
    if (other->may_lack_option) return false;
    Mark mark = solver_mark(solver);
    assume_may_tie(audit, other);
    solver_assume(solver, (Goal){.ahead = row, .behind = other, .margin = margin_over(row, other, AT_START)});
    solver_assume(solver, (Goal){.ahead = other, .behind = row, .margin = margin_over(other, row, AT_START)});

    Caveats caveats = {.audit = audit, .pair = {other, row}};
    const char *witness = find_witness(&caveats) == VERDICT_POSSIBLE ? witness_text(&caveats) : NULL;
    solver_undo(solver, mark);
    if (!witness) return false;

    const Declared *first = &other->rule->declared;
    const Declared *second = &row->rule->declared;
    if (*warning) {
        add_note(audit->context, *warning, first->span, "it can also tie with `%s`%s", first->name, witness);
        return true;
    }
    *warning = report(audit->context, CODE_TIE, second->span, "`%s` and `%s` can both win, with %s%s", first->name,
                      second->name, tied_standing_text(audit, row, caveats.score), witness);
    add_note(audit->context, *warning, first->span, "`%s` is here", first->name);
    note_unsteady(&caveats, *warning);
    return true;
}

// A rule gets one warning, for its ties with earlier rules. They are fetched in growing batches, since the first few
// nearly always settle it.
void check_rule_wins_alone(Audit *audit, const Row *row) {
    if (row->may_lack_option) return;
    Solver *solver = audit->solver;
    Mark start = solver_mark(solver);
    solver_budget(solver, MAX_NOTES * (row->when.count + row->prefer.count));
    assume_may_tie(audit, row);

    Neighbours neighbours = {.audit = audit, .row = row, .wanted = MAX_CAVEATS};
    Lookup lookup = {VIEW_ALLOWED, lowest_rank(row), highest_rank(row), row, take_neighbour, &neighbours};
    Diagnostic *warning = NULL;
    int tried = 0;
    for (bool has_more = true; has_more && !warning && !solver_is_spent(solver); neighbours.wanted *= 2) {
        has_more = look_up_rules(solver, index_of_all_rules(audit), &lookup);
        for (int ties = 0; tried < neighbours.others.count && ties < MAX_CAVEATS; tried++) {
            const Row *other = neighbours.others.items[tried];
            if (audit_wants(audit, &other->rule->declared, CODE_TIE)) ties += try_tie(audit, row, other, &warning);
        }
    }
    solver_undo(solver, start);
}

// ---- incomplete ----

static bool has_fallback(const RuleTable *table) {
    FOR_EACH(const Row, row, table->rows) {
        if (row->requirement->kind == FORMULA_TRUE && !unsteadiness(row)) return true;
    }
    return false;
}

void check_ruleset_is_complete(Audit *audit) {
    if (has_fallback(audit->table)) return;
    Solver *solver = audit->solver;
    const Declared *ruleset = &audit->table->ruleset->declared;
    Mark start = solver_mark(solver);
    solver_budget(solver, audit->table->rows.count + audit->table->formulas.list.count);
    Caveats caveats = {.audit = audit};
    Verdict verdict = find_witness(&caveats);
    const char *witness = verdict == VERDICT_POSSIBLE ? witness_text(&caveats) : NULL;
    solver_undo(solver, start);
    if (witness) {
        const char *claim = caveats.unsteady.count ? "is sure to match" : "matches";
        note_unsteady(&caveats,
                      report(audit->context, CODE_INCOMPLETE, ruleset->span,
                             "`%s` is `@complete`, but no rule %s this query%s", ruleset->name, claim, witness));
    } else if (verdict != VERDICT_IMPOSSIBLE) {
        report(audit->context, CODE_INCOMPLETE, ruleset->span,
               "could not decide whether `%s` is complete, because its criteria are too intricate; a rule with no "
               "criteria would settle it",
               ruleset->name);
    }
}
