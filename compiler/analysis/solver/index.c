// The rule index is a tree of tests. A rule is stored at the end of the path made of its own tests, the most selective
// first. The edges from a node that test one variable form a binary search tree over their ranges of cells.
#include "analysis/solver/index.h"

#include <stdlib.h>

enum {
    MAX_PATH = 32,        // tests of one rule
    MAX_ALTERNATIVES = 8, // of an `||` or a `prefer` list that gives a rule a path for each
    MAX_EDGES = 16,       // ranges of one test; more are taken as one
    MAX_UNSPLIT = 4       // rules in a node that is not worth splitting
};

// The range of ranks in a subtree, and its earliest rule, so that a lookup can skip the whole subtree.
typedef struct {
    RankNumber low, high;
    const Row *first;
} Summary;

typedef struct {
    int variable;
    const Formula *formula; // cells, an unknown, or the negation of one
    float share;            // of the variable's cells that pass
} IndexTest;
typedef LIST(IndexTest) IndexTestList;

typedef struct {
    Summary summary;    // of one rule
    IndexTestList path; // what is left of it
} Entry;
typedef LIST(Entry) EntryList;

// Edges are a sorted array that is used as a binary tree: the middle edge of any stretch is that stretch's root.
typedef struct {
    CellRange cells;
    const RuleIndex *child;
    int last_cell;   // of the whole stretch
    Summary summary; // likewise
} Edge;

typedef struct {
    int variable;
    LIST(Edge) edges; // by first cell
} Fork;

struct IndexNode {
    Summary summary;
    Entry *entries; // the rules whose paths end here, highest first
    int entry_count;
    // A picked query can take the first `usual_count` forks by default. The others need their variable narrowed.
    LIST(Fork) forks;
    int usual_count;
    Map unusual_forks; // by variable
};

// ---- Paths ----

static void add_tests(Domains *domains, IndexTestList *path, const Formula *formula);

static void add_test(Domains *domains, IndexTestList *path, const Formula *formula) {
    if (formula->meaning) add_tests(domains, path, formula->meaning);
    const Formula *inner = formula->kind == FORMULA_NOT ? formula->operands.items[0] : formula;
    if (inner->kind == FORMULA_OPAQUE && !inner->meaning)
        PUSH(domains->arena, *path, (IndexTest){variable_of_formula(domains, inner), formula, 0.5F});
    if (formula->kind != FORMULA_CELLS) return;
    int passing = LAST(formula->cells).last - formula->cells.items[0].first + 1;
    for (int i = 1; i < formula->cells.count && formula->cells.count <= MAX_EDGES; i++)
        passing -= formula->cells.items[i].first - formula->cells.items[i - 1].last - 1;
    float share = (float)passing / (float)formula->fact->cell_count;
    PUSH(domains->arena, *path, (IndexTest){formula->fact->index, formula, share});
}

static void add_tests(Domains *domains, IndexTestList *path, const Formula *formula) {
    add_test(domains, path, formula);
    if (formula->kind != FORMULA_AND) return;
    for (int i = 0; i < formula->operands.count && i < 2 * MAX_PATH; i++)
        add_test(domains, path, formula->operands.items[i]);
}

static int by_variable(const IndexTest *a, const IndexTest *b) {
    return a->variable != b->variable ? a->variable - b->variable : a->formula->index - b->formula->index;
}

static int by_share(const void *left, const void *right) {
    const IndexTest *a = left;
    const IndexTest *b = right;
    if (a->share != b->share) return a->share < b->share ? -1 : 1;
    return by_variable(a, b);
}

static Entry entry_of(Domains *domains, const Row *row, const Formula *alternative) {
    Entry entry = {.summary = {lowest_rank(row), highest_rank(row), row}};
    add_tests(domains, &entry.path, row->requirement);
    if (alternative) add_tests(domains, &entry.path, alternative);
    SORT(entry.path, by_share);
    if (entry.path.count > MAX_PATH) entry.path.count = MAX_PATH;
    return entry;
}

static bool is_short_choice(const Formula *formula) {
    return formula->kind == FORMULA_OR && formula->operands.count <= MAX_ALTERNATIVES;
}

// A short `||` in the requirement, or NULL. It takes the last, which is the newest formula and so the least likely to
// be shared by many rules.
static const Formula *choice_in(const Formula *requirement) {
    if (requirement->kind != FORMULA_AND) return is_short_choice(requirement) ? requirement : NULL;
    for (int i = requirement->operands.count - 1; i >= 0; i--)
        if (is_short_choice(requirement->operands.items[i])) return requirement->operands.items[i];
    return NULL;
}

typedef struct {
    const Formula *formula;
    int32_t weight;
    float share; // of its most selective test
} Bonus;

// Indexes a rule once for each of its preferences, rarest first, with the best rank that it can reach if no rarer one
// holds. So a lookup of high ranks finds the rule only in the queries where it can rank that high. False if it has too
// many preferences.
static bool add_preferring_entries(Domains *domains, EntryList *entries, const Row *row) {
    Bonus bonuses[MAX_ALTERNATIVES];
    int count = 0;
    for (int i = 0; i < row->prefer.count; i++) {
        Bonus bonus = {row->prefer.items[i], row->rule->prefer.items[i]->weight, 1};
        if (bonus.weight <= 0) continue;
        if (count == MAX_ALTERNATIVES) return false;
        IndexTestList tests = {0};
        add_tests(domains, &tests, bonus.formula);
        FOR_EACH(IndexTest, test, tests) bonus.share = test->share < bonus.share ? test->share : bonus.share;
        int at = count++;
        for (; at > 0 && bonuses[at - 1].share > bonus.share; at--) bonuses[at] = bonuses[at - 1];
        bonuses[at] = bonus;
    }
    int32_t score = row->best_score;
    for (int i = 0; i <= count; i++) {
        PUSH(domains->arena, *entries, entry_of(domains, row, i < count ? bonuses[i].formula : NULL));
        LAST(*entries).summary.high = high_rank(row, score);
        if (i < count) score -= bonuses[i].weight;
    }
    return true;
}

static void add_entries(Domains *domains, EntryList *entries, const Row *row) {
    const Formula *choice = choice_in(row->requirement);
    if (choice)
        FOR_EACH(const Formula *, way, choice->operands) PUSH(domains->arena, *entries, entry_of(domains, row, *way));
    else if (!add_preferring_entries(domains, entries, row))
        PUSH(domains->arena, *entries, entry_of(domains, row, NULL));
}

// ---- Building ----

static Summary combine(Summary a, Summary b) {
    return (Summary){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high,
                     a.first < b.first ? a.first : b.first};
}

static int by_rank(const void *left, const void *right) {
    const Summary *a = &((const Entry *)left)->summary;
    const Summary *b = &((const Entry *)right)->summary;
    if (a->high != b->high) return a->high > b->high ? -1 : 1;
    return a->first->rule->id - b->first->rule->id;
}

static int by_next_test(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    if (!a->path.count || !b->path.count) return !!a->path.count - !!b->path.count;
    return by_variable(a->path.items, b->path.items);
}

static int by_cells(const void *left, const void *right) {
    const Edge *a = left;
    const Edge *b = right;
    if (a->cells.first != b->cells.first) return a->cells.first - b->cells.first;
    return a->last_cell - b->last_cell;
}

// Until the edges are summarised, `last_cell` is the order that they came in, which makes their sorting stable.
static void add_edge(Arena *arena, Fork *fork, CellRange cells, const RuleIndex *child) {
    Edge edge = {cells, child, fork->edges.count, child->summary};
    PUSH(arena, fork->edges, edge);
}

static void add_edges(Arena *arena, Fork *fork, const Formula *test, const RuleIndex *child) {
    int truth = test->kind == FORMULA_OPAQUE;
    if (test->kind != FORMULA_CELLS)
        add_edge(arena, fork, (CellRange){truth, truth}, child);
    else if (test->cells.count > MAX_EDGES)
        add_edge(arena, fork, (CellRange){test->cells.items[0].first, LAST(test->cells).last}, child);
    else
        FOR_EACH(CellRange, range, test->cells) add_edge(arena, fork, *range, child);
}

static const Edge *summarise_edges(Edge *edges, int count) {
    if (!count) return NULL;
    Edge *root = &edges[count / 2];
    root->last_cell = root->cells.last;
    const Edge *sides[] = {summarise_edges(edges, count / 2), summarise_edges(root + 1, count - count / 2 - 1)};
    for (int i = 0; i < 2; i++) {
        if (!sides[i]) continue;
        root->summary = combine(root->summary, sides[i]->summary);
        if (sides[i]->last_cell > root->last_cell) root->last_cell = sides[i]->last_cell;
    }
    return root;
}

static bool is_usual(const Domains *domains, const Fork *fork) {
    FOR_EACH(const Edge, edge, fork->edges) {
        if (may_rest_in(domains, fork->variable, edge->cells)) return true;
    }
    return false;
}

static void finish_forks(Domains *domains, RuleIndex *node) {
    FOR_EACH(Fork, fork, node->forks) {
        SORT(fork->edges, by_cells);
        summarise_edges(fork->edges.items, fork->edges.count);
        if (!is_usual(domains, fork)) continue;
        Fork usual = *fork;
        *fork = node->forks.items[node->usual_count];
        node->forks.items[node->usual_count++] = usual;
    }
    for (int i = node->usual_count; i < node->forks.count; i++) {
        const Fork *fork = &node->forks.items[i];
        map_put_number(domains->arena, &node->unusual_forks, (uint64_t)fork->variable, fork);
    }
}

static const RuleIndex *build_node(Domains *domains, Entry *entries, int count) {
    RuleIndex *node = NEW(domains->arena, RuleIndex);
    *node = (RuleIndex){.summary = entries->summary, .entries = entries};
    for (int i = 1; i < count; i++) node->summary = combine(node->summary, entries[i].summary);

    qsort(entries, (size_t)count, sizeof *entries, by_next_test);
    while (node->entry_count < count && (count <= MAX_UNSPLIT || !entries[node->entry_count].path.count))
        node->entry_count++;
    qsort(entries, (size_t)node->entry_count, sizeof *entries, by_rank);

    for (int begin = node->entry_count, end = begin; begin < count; begin = end) {
        IndexTest test = entries[begin].path.items[0];
        for (; end < count && entries[end].path.items[0].formula == test.formula; end++) {
            entries[end].path.items++;
            entries[end].path.count--;
        }
        if (!node->forks.count || LAST(node->forks).variable != test.variable)
            PUSH(domains->arena, node->forks, (Fork){.variable = test.variable});
        add_edges(domains->arena, &LAST(node->forks), test.formula, build_node(domains, entries + begin, end - begin));
    }
    finish_forks(domains, node);
    return node;
}

const RuleIndex *build_rule_index(Solver *solver, RowList rows) {
    Domains *domains = &solver->domains;
    EntryList entries = {0};
    FOR_EACH(const Row *, row, rows) add_entries(domains, &entries, *row);
    return entries.count ? build_node(domains, entries.items, entries.count) : NULL;
}

// ---- Looking up ----

static bool is_wanted(const Lookup *lookup, Summary summary) {
    return summary.high >= lookup->low && summary.low <= lookup->high &&
           (!lookup->before || summary.first < lookup->before);
}

static bool follow_edges(Solver *solver, const Edge *edges, int count, CellRange cells, const Lookup *lookup) {
    if (!count) return false;
    solver->domains.steps_left--;
    const Edge *root = &edges[count / 2];
    if (root->last_cell < cells.first || edges->cells.first > cells.last || !is_wanted(lookup, root->summary))
        return solver_is_spent(solver);
    bool overlaps = root->cells.first <= cells.last && cells.first <= root->cells.last;
    return (overlaps && look_up_rules(solver, root->child, lookup)) ||
           follow_edges(solver, edges, count / 2, cells, lookup) ||
           follow_edges(solver, root + 1, count - count / 2 - 1, cells, lookup);
}

static bool follow_fork(Solver *solver, const Fork *fork, const Lookup *lookup) {
    Domains *domains = &solver->domains;
    CellRange cells = {0, INT32_MAX};
    const Fact *fact = fork->variable < domains->facts.count ? domains->facts.items[fork->variable] : NULL;
    if (lookup->view == VIEW_ALLOWED) {
        cells = domain_hull(domains, fork->variable);
    } else if (lookup->view == VIEW_PICKED || (fact && fact->kind != FACT_COMPUTED)) {
        cells.first = cells.last = picked_cell(domains, fork->variable);
    }
    return follow_edges(solver, fork->edges.items, fork->edges.count, cells, lookup);
}

// Tries the rest of its path first, since the tests that led to this node are known to pass.
static bool may_match(Solver *solver, const Entry *entry, const Lookup *lookup) {
    if (!is_wanted(lookup, entry->summary)) return false;
    FOR_EACH(const IndexTest, test, entry->path)
        if (solver_judge(solver, test->formula, lookup->view) == TRUTH_FALSE) return false;
    return solver_judge(solver, entry->summary.first->requirement, lookup->view) != TRUTH_FALSE;
}

bool look_up_rules(Solver *solver, const RuleIndex *index, const Lookup *lookup) {
    Domains *domains = &solver->domains;
    if (!index || !is_wanted(lookup, index->summary)) return false;
    for (int i = 0; i < index->entry_count && index->entries[i].summary.high >= lookup->low; i++) {
        if (--domains->steps_left <= 0) return true;
        const Row *row = index->entries[i].summary.first;
        if (may_match(solver, &index->entries[i], lookup) && lookup->visit(lookup->state, row)) return true;
    }

    bool goes_by_narrowed =
        lookup->view == VIEW_PICKED && domains->narrowed.count < index->forks.count - index->usual_count;
    for (int i = 0; i < (goes_by_narrowed ? index->usual_count : index->forks.count); i++)
        if (follow_fork(solver, &index->forks.items[i], lookup)) return true;
    for (int i = 0; goes_by_narrowed && i < domains->narrowed.count; i++) {
        domains->steps_left--;
        const Fork *fork = map_get_number(&index->unusual_forks, (uint64_t)domains->narrowed.items[i]);
        if (fork && follow_fork(solver, fork, lookup)) return true;
    }
    return solver_is_spent(solver);
}
