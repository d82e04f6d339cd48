// The plan's nodes as C functions. A node is named after its earliest rule, so adding a rule renames no other node.
#include <inttypes.h>
#include <stdlib.h>

#include "c/match/matcher.h"
#include "c/names.h"

// A subtree this small stays in one shard, so that a new rule that reshapes it changes no other.
enum { MOST_RULES_IN_GROUP = 256 };

// From this many tests of one fact, a table is quicker than comparisons.
enum { MIN_DIRECT_TESTS = 2, MIN_SEARCHED_TESTS = 10 };

static const char *node_signature(const Matcher *matcher, const char *name) {
    return format(matcher->emitter, "TN_NODE static void %s(tn_search *search, const %s *q)", name,
                  matcher->query_type);
}

// ---- Leaves ----

typedef struct {
    Frame *frame;
    const PlanNode *node;
    const char *mask_type;
} Leaf;

static const char *c_mask(const Leaf *leaf, uint64_t rules) {
    if (!rules) return "0";
    return format(leaf->frame->emitter, "0x%" PRIX64 "%s", rules, rules > UINT32_MAX ? "ULL" : "U");
}

static uint64_t failing_rules(const LeafTest *tests, int count, int cell) {
    uint64_t rules = 0;
    for (int i = 0; i < count; i++) rules |= cells_contain(tests[i].formula->cells, cell) ? 0 : tests[i].rules;
    return rules;
}

static int by_number(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

// The table of which rules each value of the tests' fact fails.
static Lookup failures_by_value(const Leaf *leaf, const LeafTest *tests, int count) {
    Emitter *emitter = leaf->frame->emitter;
    const Fact *fact = tests[0].formula->fact;
    IntList edges = {0};
    PUSH(emitter->arena, edges, 0);
    PUSH(emitter->arena, edges, fact->starts.count);
    for (int i = 0; i < count; i++) {
        FOR_EACH(CellRange, range, tests[i].formula->cells) {
            PUSH(emitter->arena, edges, range->first);
            PUSH(emitter->arena, edges, range->last + 1);
        }
    }
    qsort(edges.items, (size_t)edges.count, sizeof(int), by_number);

    uint64_t usual = failing_rules(tests, count, fact->nan_cell != NO_CELL ? fact->nan_cell : fact->starts.count - 1);
    Lookup lookup = {fact, format(emitter, "const %s ", leaf->mask_type), "", {0}, c_mask(leaf, usual)};
    for (int i = 0; edges.items[i] < fact->starts.count; i++) {
        CellRange cells = {edges.items[i], edges.items[i + 1] - 1};
        uint64_t rules = cells.first <= cells.last ? failing_rules(tests, count, cells.first) : usual;
        if (rules != usual) PUSH(emitter->arena, lookup.choices, (Choice){cells, c_mask(leaf, rules)});
    }
    return lookup;
}

static bool write_tests_as_table(const Leaf *leaf, const LeafTest *tests, int count) {
    Frame *frame = leaf->frame;
    if (count < MIN_DIRECT_TESTS) return false;
    Lookup lookup = failures_by_value(leaf, tests, count);
    if (!lookup.choices.count || (count < MIN_SEARCHED_TESTS && !lookup_is_direct(frame, &lookup))) return false;
    const char *entry = emit_lookup(frame, &lookup);
    const char *presence = fact_presence(frame, lookup.fact);
    if (presence) {
        uint64_t if_missing = failing_rules(tests, count, lookup.fact->missing_cell);
        entry = format(frame->emitter, "%s ? %s : %s", presence, entry, c_mask(leaf, if_missing));
    }
    line(frame->routine, "failed |= %s;", entry);
    return true;
}

// A large test has a table of its own, which all leaves share.
static bool suits_table(const Formula *test) {
    return test->kind == FORMULA_CELLS && test->size <= MAX_INLINE_SIZE && test->fact->type->kind != TYPE_ENTITY &&
           test->fact->type->kind != TYPE_POINTER;
}

static void write_tests(const Leaf *leaf) {
    Frame *frame = leaf->frame;
    const LeafTest *tests = leaf->node->tests.items;
    for (int start = 0, end = 0; start < leaf->node->tests.count; start = end) {
        const Formula *first = tests[end++].formula;
        while (end < leaf->node->tests.count && suits_table(first) && suits_table(tests[end].formula) &&
               tests[end].formula->fact == first->fact)
            end++;
        if (write_tests_as_table(leaf, tests + start, end - start)) continue;
        for (int i = start; i < end; i++) {
            line(frame->routine, "failed = tn_require(failed, %s, %s);%s",
                 bare(frame->emitter, emit_test(frame, tests[i].formula)), c_mask(leaf, tests[i].rules),
                 test_remark(frame->matcher, tests[i].formula));
        }
    }
}

static void write_rules(const Leaf *leaf, bool has_no_rule) {
    Emitter *emitter = leaf->frame->emitter;
    ContenderList rules = leaf->node->rules;
    Lines rows = {0};
    for (int i = 0; i < rules.count; i++)
        add_line(emitter->arena, &rows, "%s, /* 0x%" PRIX64 ": %s */", c_ranked_rule(emitter, rules.items[i]),
                 (uint64_t)1 << i, rules.items[i]->row->rule->declared.name);
    if (has_no_rule) add_line(emitter->arena, &rows, "TN_NO_RULE,");
    write_table(leaf->frame->routine, "const tn_ranked_rule rules[]", "rank, id, odds", rows);
}

// False when no rule has one.
static bool write_checkers(const Leaf *leaf) {
    Routine *routine = leaf->frame->routine;
    StringList checkers = {0};
    bool has_any = false;
    FOR_EACH(Contender *, contender, leaf->node->rules) {
        const char *name = emit_checker(leaf->frame->matcher, *contender);
        PUSH(routine->arena, checkers, name ? name : "NULL");
        has_any |= name != NULL;
    }
    if (!has_any) return false;
    line(routine, "static tn_checker *const checkers[] = {");
    add_items(routine->arena, &routine->lines, checkers);
    line(routine, "};");
    return true;
}

static void write_leaf(Frame *frame, const PlanNode *node) {
    Leaf leaf = {frame, node, node->rules.count <= 32 ? "uint32_t" : "uint64_t"};
    bool has_checkers = write_checkers(&leaf);
    bool has_preferences = write_preferences(frame, node->rules);
    bool is_settled = !has_checkers && !has_preferences;
    write_rules(&leaf, is_settled);
    uint64_t all = UINT64_MAX >> (64 - node->rules.count);
    const char *passed = c_mask(&leaf, is_settled ? all << 1 | 1 : all);
    if (node->tests.count) {
        line(frame->routine, "uint64_t failed = 0;");
        write_tests(&leaf);
        passed = format(frame->emitter, "failed ^ %s", passed);
        if (node->is_eager) line(frame->routine, "if (failed == %s) return;", c_mask(&leaf, all));
    }
    if (is_settled)
        line(frame->routine, "tn_offer_leaf(search, rules, %s, %s);", passed, c_mask(&leaf, rank_ends_of(node->rules)));
    else
        line(frame->routine, "tn_check_leaf(search, rules, %s, %s, %s);", passed, has_checkers ? "checkers" : "NULL",
             has_preferences ? "&preferences" : "NULL");
}

// ---- Splits and sequences ----

static const char *emit_node(Matcher *matcher, const PlanNode *node, const PlanNode *parent);

static const char *dead_end(Matcher *matcher) {
    if (!matcher->dead_end) {
        matcher->dead_end = private_name(matcher->emitter, "%s_none", matcher->ruleset->declared.name);
        Routine *routine = routine_begin(matcher->emitter, "%s", node_signature(matcher, matcher->dead_end));
        routine->group = 0;
        routine_end(routine);
    }
    return matcher->dead_end;
}

static bool is_one_cell(CellSet cells) { return cells.count == 1 && cells.items[0].first == cells.items[0].last; }

static void write_split(Frame *frame, const PlanNode *node) {
    Matcher *matcher = frame->matcher;
    Emitter *emitter = frame->emitter;
    const PlanBranch *first = node->branches.items;
    if (node->branches.count <= 2 && is_one_cell(first->cells) && is_one_cell(LAST(node->branches).cells)) {
        FOR_EACH(const PlanBranch, branch, node->branches) {
            const char *test = bare(emitter, emit_cells_test(frame, node->fact, branch->cells));
            line(frame->routine, "%sif (%s) %s(search, q);", branch == first ? "" : "else ", test,
                 emit_node(matcher, branch->node, node));
        }
        return;
    }

    const char *parameters = format(emitter, ")(tn_search *, const %s *)", matcher->query_type);
    Lookup lookup = {node->fact, "void (*const ", parameters, {0}, dead_end(matcher)};
    FOR_EACH(const PlanBranch, branch, node->branches) {
        const char *name = emit_node(matcher, branch->node, node);
        FOR_EACH(CellRange, range, branch->cells) PUSH(emitter->arena, lookup.choices, (Choice){*range, name});
    }
    const char *entry = emit_lookup(frame, &lookup);
    const char *presence = fact_presence(frame, node->fact);
    line(frame->routine, "%s%s(search, q);", presence ? format(emitter, "if (%s) ", presence) : "", entry);
}

static void write_part(Frame *frame, const PlanNode *sequence, int place) {
    const PlanNode *part = sequence->parts.items[place];
    const char *name = emit_node(frame->matcher, part, sequence);
    if (part->is_eager || place == main_place(sequence))
        line(frame->routine, "%s(search, q);", name);
    else
        line(frame->routine, "if (tn_can_win(search, %s)) %s(search, q);", c_rank(frame->emitter, part->rank), name);
}

static uint32_t group_of_node(const Matcher *matcher, const PlanNode *node, const PlanNode *parent) {
    if (matcher->emitter->group || node->rule_count > MOST_RULES_IN_GROUP) return matcher->emitter->group;
    // Rules shift from one leaf of a sequence to the next.
    bool follows_parent = node->kind == PLAN_LEAF && parent && parent->kind == PLAN_SEQUENCE;
    return group_of(matcher->ruleset, (follows_parent ? parent : node)->first->id);
}

static void write_node(Frame *frame, const PlanNode *node) {
    switch (node->kind) {
    case PLAN_LEAF: write_leaf(frame, node); break;
    case PLAN_SPLIT: write_split(frame, node); break;
    case PLAN_GRID: write_grid(frame, node->grid); break;
    case PLAN_SEQUENCE:
        for (int i = 0; i < node->parts.count; i++) write_part(frame, node, i);
        break;
    }
}

static const char *emit_node(Matcher *matcher, const PlanNode *node, const PlanNode *parent) {
    uint32_t outer_group = matcher->emitter->group;
    matcher->emitter->group = group_of_node(matcher, node, parent);
    const char *ruleset = matcher->ruleset->declared.name;
    const char *name = node->kind == PLAN_LEAF
                           ? private_name(matcher->emitter, "%s_leaf_%d", ruleset, node->first->id)
                           : private_name(matcher->emitter, "%s_node_%d_%d", ruleset, node->first->id, node->height);
    Frame *frame = frame_begin(matcher, node_signature(matcher, name));
    write_node(frame, node);
    routine_end(frame->routine);
    matcher->emitter->group = outer_group;
    return name;
}

// A match would spend a tenth of its time on the calls to these.
static bool is_inlined(const PlanNode *node) { return node->kind == PLAN_SPLIT || node->kind == PLAN_GRID; }

void write_root(Frame *frame, const PlanNode *root) {
    Emitter *emitter = frame->emitter;
    uint32_t outer_group = emitter->group;
    emitter->group = group_of_node(frame->matcher, root, NULL);
    if (is_inlined(root)) write_node(frame, root);
    if (root->kind == PLAN_LEAF) line(frame->routine, "%s(search, q);", emit_node(frame->matcher, root, NULL));
    for (int i = 0; i < root->parts.count; i++) {
        if (i == main_place(root) && is_inlined(root->parts.items[i]))
            write_node(frame, root->parts.items[i]);
        else
            write_part(frame, root, i);
    }
    emitter->group = outer_group;
}
