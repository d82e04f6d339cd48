// The plan's nodes as C functions. A node is named after its earliest rule, so adding a rule renames no other node.
#include <inttypes.h>
#include <string.h>

#include "c/match/matcher.h"

// A subtree this small stays in one shard, so that a new rule that reshapes it changes no other.
enum { MOST_RULES_IN_GROUP = 256 };

// From this many tests of one fact, a table is quicker than comparisons.
enum { MIN_DIRECT_TESTS = 2, MIN_SEARCHED_TESTS = 10 };

static Frame *begin_node(Matcher *matcher, Definition *out) {
    out->attributes = out->is_inline ? "TN_ROOT " : "TN_NODE ";
    return begin_frame(matcher, out, "void", "", true);
}

// ---- Leaves ----

typedef struct {
    Frame *frame;
    const PlanNode *node; // NULL for the common tests
    const char *mask_type;
    bool is_repeated; // for each entity of an `any`, so that its tables stay in the cache and even small ones pay
    bool is_settled;  // its tests are all that its rules need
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

// The narrowest for a table of masks.
static const char *entry_type(const Leaf *leaf) {
    int count = leaf->node->rules.count;
    return count <= 8    ? "const uint8_t "
           : count <= 16 ? "const uint16_t "
                         : format(leaf->frame->emitter, "const %s ", leaf->mask_type);
}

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
    SORT(edges, by_number);

    uint64_t usual = failing_rules(tests, count, fact->nan_cell != NO_CELL ? fact->nan_cell : fact->starts.count - 1);
    Lookup lookup = {fact, entry_type(leaf), "", {0}, c_mask(leaf, usual), false};
    for (int i = 0; edges.items[i] < fact->starts.count; i++) {
        CellRange cells = {edges.items[i], edges.items[i + 1] - 1};
        uint64_t rules = cells.first <= cells.last ? failing_rules(tests, count, cells.first) : usual;
        if (rules != usual) PUSH(emitter->arena, lookup.choices, (Choice){cells, c_mask(leaf, rules)});
    }
    return lookup;
}

// At the first rule that needs it.
static void locate_leaf_test(const Leaf *leaf, const LeafTest *test) {
    if (!leaf->node) return;
    int first = 0;
    while (!(test->rules >> first & 1)) first++;
    locate_test(leaf->frame, leaf->node->rules.items[first]->row, test->formula);
}

static bool write_tests_as_table(const Leaf *leaf, const LeafTest *tests, int count) {
    Frame *frame = leaf->frame;
    if (count < MIN_DIRECT_TESTS) return false;
    Lookup lookup = failures_by_value(leaf, tests, count);
    lookup.is_counted = leaf->is_repeated && lookup.fact->type->kind != TYPE_STRING && lookup.choices.count < count &&
                        lookup.choices.count < MIN_SEARCHED_TESTS;
    if (!lookup.choices.count ||
        (count < MIN_SEARCHED_TESTS && !lookup.is_counted && !lookup_is_direct(frame, &lookup)))
        return false;
    note_lookup(frame, leaf->node, &lookup, "several tests");
    CExpr entry = emit_lookup(frame, &lookup);
    CExpr if_missing =
        c_atom(frame->emitter, "%s", c_mask(leaf, failing_rules(tests, count, lookup.fact->missing_cell)));
    entry = c_select(frame->emitter, fact_presence(frame, lookup.fact), entry, if_missing);
    locate_leaf_test(leaf, tests);
    line(frame->out, "failed |= %s;", entry.text);
    return true;
}

// A large test has a table of its own, which all leaves share.
static bool suits_table(const Formula *test) {
    return test->kind == FORMULA_CELLS && test->size <= MAX_INLINE_SIZE && test->fact->type->kind != TYPE_ENTITY &&
           test->fact->type->kind != TYPE_POINTER;
}

static int by_rules(const void *left, const void *right) {
    const LeafTest *a = left;
    const LeafTest *b = right;
    if (a->rules != b->rules) return a->rules < b->rules ? -1 : 1;
    return a->formula->index - b->formula->index;
}

// A conditional move is shorter than arithmetic. But the C compiler would make branches of it for a test of several
// parts, which the equality of floats is, or for one that an earlier test of its fact says something about.
static bool suits_move(Arena *arena, Map *compared, const Fact *fact, const char *test) {
    if (!fact || strpbrk(test, "&|?")) return false;
    return map_add(arena, compared, fact) && !(type_is_float(fact->type) && !strpbrk(test, "<") && !strstr(test, " >"));
}

// `group` has the rules for which `otherwise` was worked out, or is 0.
static void write_need(const Leaf *leaf, uint64_t *group, uint64_t rules, const char *test, const char *remark) {
    if (*group == rules)
        line(leaf->frame->out, "TN_NEED(%s);%s", test, remark);
    else
        line(leaf->frame->out, "TN_FOR_RULES(%s); TN_NEED(%s);%s", c_mask(leaf, rules), test, remark);
    *group = rules;
}

static void write_common_need(const Leaf *leaf, uint64_t *group, CommonNeed need) {
    write_need(leaf, group, need.rules, format(leaf->frame->emitter, "!(common & %s)", c_mask(leaf, need.tests)), "");
}

static int by_needing_rules(const void *left, const void *right) {
    uint64_t a = ((const CommonNeed *)left)->rules;
    uint64_t b = ((const CommonNeed *)right)->rules;
    return (a > b) - (a < b);
}

static void write_comparisons(const Leaf *leaf, LeafTestList tests, CommonNeedList needs) {
    Frame *frame = leaf->frame;
    Map compared = {0};
    uint64_t group = 0;
    int need = 0;
    SORT(tests, by_rules);
    SORT(needs, by_needing_rules);
    if (needs.count) line(frame->out, "uint32_t common = search->common;");
    if (tests.count || needs.count) line(frame->out, "%s otherwise;", leaf->mask_type);
    FOR_EACH(const LeafTest, each, tests) {
        while (need < needs.count && needs.items[need].rules <= each->rules)
            write_common_need(leaf, &group, needs.items[need++]);
        const char *test = emit_test(frame, each->formula).text;
        const char *remark = test_remark(frame->matcher, each->formula);
        locate_leaf_test(leaf, each);
        if (suits_move(frame->emitter->arena, &compared, each->formula->fact, test)) {
            write_need(leaf, &group, each->rules, test, remark);
            continue;
        }
        line(frame->out, "TN_REQUIRE(%s, %s);%s", test, c_mask(leaf, each->rules), remark);
        group = 0;
    }
    while (need < needs.count) write_common_need(leaf, &group, needs.items[need++]);
}

static void write_tests(const Leaf *leaf, LeafTestList all, CommonNeedList needs) {
    const LeafTest *tests = all.items;
    LeafTestList rest = {0};
    for (int start = 0, end = 0; start < all.count; start = end) {
        const Formula *first = tests[end++].formula;
        while (end < all.count && suits_table(first) && suits_table(tests[end].formula) &&
               tests[end].formula->fact == first->fact)
            end++;
        if (write_tests_as_table(leaf, tests + start, end - start)) continue;
        for (int i = start; i < end; i++) PUSH(leaf->frame->emitter->arena, rest, tests[i]);
    }
    write_comparisons(leaf, rest, needs);
    set_origin(leaf->frame->out, (Span){0});
}

// Declares `failed`. The tests that no `any` can change get a function, whose answer lasts for all of its entities.
static void write_failures(const Leaf *leaf, uint64_t all) {
    Matcher *matcher = leaf->frame->matcher;
    const bool *varies = matcher->plan->varies;
    LeafTestList steady = {0}, others = {0};
    FOR_EACH(const LeafTest, test, leaf->node->tests) {
        if (varies && !varies[test->formula->index])
            PUSH(matcher->arena, steady, *test);
        else
            PUSH(matcher->arena, others, *test);
    }
    if (steady.count) {
        int id = leaf->node->first->id;
        Definition *out = new_definition(matcher->emitter, "%s_steady_%d", matcher->ruleset->declared.name, id);
        out->group = matcher->group;
        out->attributes = "TN_NODE ";
        Leaf own = {begin_frame(matcher, out, "uint64_t", "", true), leaf->node, leaf->mask_type, false, false};
        line(out, "%s failed = 0;", leaf->mask_type);
        write_tests(&own, steady, (CommonNeedList){0});
        line(out, "return failed;");
        end_definition(out);
        line(leaf->frame->out, "%s failed = (%s)TN_STEADY(search, %d, %s(search, %s));", leaf->mask_type,
             leaf->mask_type, id, use(out), read_variable(leaf->frame->query));
        if (others.count) line(leaf->frame->out, "if (failed == %s) return;", c_mask(leaf, all));
    } else {
        line(leaf->frame->out, "%s failed = 0;", leaf->mask_type);
    }
    write_tests(leaf, others, leaf->node->common_needs);
}

// Gives its name. A new rule renumbers those after it, so a shard leaves to the main file what has their numbers.
static const char *write_table_of_rules(const Leaf *leaf, const char *type, const char *name, const char *legend,
                                        StringList (*rows_of)(const Leaf *leaf)) {
    Emitter *emitter = leaf->frame->emitter;
    Definition *out = leaf->frame->out;
    if (!emitter->options->shard_count || !out->group) {
        write_table(out, format(emitter, "%s %s[]", type, name), legend, rows_of(leaf));
        return name;
    }
    Definition *table = new_definition(emitter, "%s_%s_%s", leaf->frame->matcher->ruleset->declared.name, name,
                                       label_of_rule(emitter, leaf->node->first));
    table->declaration = format(emitter, "%s %s[]", type, table->name);
    begin_data(table);
    open_block(table, "%s =", table->declaration);
    StringList rows = rows_of(leaf);
    FOR_EACH(const char *, row, rows) line(table, "%s", *row);
    close_block(table, ";");
    end_definition(table);
    return use(table);
}

static StringList rows_of_rules(const Leaf *leaf) {
    Emitter *emitter = leaf->frame->emitter;
    ContenderList rules = leaf->node->rules;
    StringList rows = {0};
    for (int i = 0; i < rules.count; i++)
        PUSH(emitter->arena, rows,
             format(emitter, "%s, /* 0x%" PRIX64 ": %s */", c_ranked_rule(emitter, rules.items[i]), (uint64_t)1 << i,
                    rules.items[i]->row->rule->declared.name));
    if (leaf->is_settled) PUSH(emitter->arena, rows, "TN_NO_RULE,");
    return rows;
}

static StringList rows_of_checkers(const Leaf *leaf) {
    const Matcher *matcher = leaf->frame->matcher;
    StringList rows = {0};
    FOR_EACH(Contender *, contender, leaf->node->rules) {
        const RuleCheck *check = (*contender)->check;
        PUSH(matcher->arena, rows,
             format(matcher->emitter, "%s,", check ? use(matcher->checks[check->index]) : "NULL"));
    }
    return rows;
}

// Gives their table, or NULL when no rule has one.
static const char *write_checkers(const Leaf *leaf) {
    FOR_EACH(Contender *, contender, leaf->node->rules)
        if ((*contender)->check)
            return write_table_of_rules(leaf, "tn_checker *const", "checkers", NULL, rows_of_checkers);
    return NULL;
}

static bool is_led_by_utility(const Ruleset *ruleset) { return ruleset->is_contested && *ruleset->ranking == 'u'; }

// A tn_appraiser. Calls through the table of options would cost more than most utilities do.
static const char *emit_appraiser(const Leaf *leaf) {
    Matcher *matcher = leaf->frame->matcher;
    ContenderList rules = leaf->node->rules;
    Definition *out =
        new_definition(matcher->emitter, "%s_utilities_%d", matcher->ruleset->declared.name, leaf->node->first->id);
    out->group = matcher->group;
    Frame *frame = begin_frame(matcher, out, "double", ", uint64_t passed, double *utilities", false);
    line(out, "double most = -HUGE_VAL;");
    for (int i = 0; i < rules.count; i++) {
        const IrRoutine *routine = matcher->image->rules[rules.items[i]->row->rule->id - 1].utility;
        const char *utility = !routine ? "0"
                                       : format(matcher->emitter, "%s(%s, %s, TN_NONE, tn_search_roll(search))",
                                                use_routine(matcher->emitter, routine), read_variable(frame->world),
                                                read_variable(frame->query));
        line(out, "if (passed & %s) most = tn_note_utility(most, &utilities[%d], %s);", c_mask(leaf, (uint64_t)1 << i),
             i, utility);
    }
    line(out, "return tn_note_utility(most, &utilities[%d], (double)NAN); /* TN_NO_RULE */", rules.count);
    end_definition(out);
    return use(out);
}

static void write_settled_offer(const Leaf *leaf, const char *rules, const char *passed) {
    const Matcher *matcher = leaf->frame->matcher;
    const char *ends = c_mask(leaf, rank_ends_of(leaf->node->rules));
    if (is_led_by_utility(matcher->ruleset))
        line(leaf->frame->out, "tn_appraise_leaf(search, %s, %s, %s, %s);", rules, passed, ends, emit_appraiser(leaf));
    else
        line(leaf->frame->out, "tn_%s_leaf(search, %s, %s, %s);", matcher->plan->varies ? "shortlist" : "offer", rules,
             passed, ends);
}

static void write_leaf(Frame *frame, const PlanNode *node) {
    Leaf leaf = {frame, node, node->rules.count <= 32 ? "uint32_t" : "uint64_t", frame->matcher->plan->varies != NULL,
                 false};
    const char *checkers = write_checkers(&leaf);
    bool has_preferences = write_preferences(frame, node);
    bool is_settled = leaf.is_settled = !checkers && !has_preferences;
    const char *rules = write_table_of_rules(&leaf, "const tn_ranked_rule", "rules", "rank, id, odds", rows_of_rules);
    uint64_t all = UINT64_MAX >> (64 - node->rules.count);
    const char *passed = c_mask(&leaf, is_settled ? all << 1 | 1 : all);
    if (node->tests.count || node->common_needs.count) {
        if (frame->matcher->plan->root != node && !node->is_eager) line(frame->out, "tn_prefetch(%s);", rules);
        write_failures(&leaf, all);
        passed = format(frame->emitter, "failed ^ %s", passed);
        if (node->is_eager) line(frame->out, "if (failed == %s) return;", c_mask(&leaf, all));
    }
    if (is_settled)
        write_settled_offer(&leaf, rules, passed);
    else
        line(frame->out, "tn_check_leaf(search, %s, %s, %s, %s);", rules, passed, checkers ? checkers : "NULL",
             has_preferences ? "&preferences" : "NULL");
}

// ---- Splits and sequences ----

static const char *emit_node(Matcher *matcher, const PlanNode *node, const PlanNode *parent);

static const char *dead_end(Matcher *matcher) {
    if (!matcher->dead_end) {
        matcher->dead_end = new_definition(matcher->emitter, "%s_none", matcher->ruleset->declared.name);
        end_definition(begin_node(matcher, matcher->dead_end)->out);
    }
    return use(matcher->dead_end);
}

static bool is_one_cell(CellSet cells) { return cells.count == 1 && cells.items[0].first == cells.items[0].last; }

static bool is_table_split(const PlanNode *node) {
    return node->kind == PLAN_SPLIT && (node->branches.count > 2 || !is_one_cell(node->branches.items[0].cells) ||
                                        !is_one_cell(LAST(node->branches).cells));
}

static const char *node_parameters(const Matcher *matcher) {
    return format(matcher->emitter, "(tn_search *, const %s *)", matcher->query_type);
}

// The function to which a table split leads.
static const char *emit_case(Frame *frame, const PlanNode *node) {
    Matcher *matcher = frame->matcher;
    const char *after = format(frame->emitter, ")%s", node_parameters(matcher));
    Lookup lookup = {node->fact, "void (*const ", after, {0}, dead_end(matcher), false};
    FOR_EACH(const PlanBranch, branch, node->branches) {
        const char *name = emit_node(matcher, branch->node, node);
        FOR_EACH(CellRange, range, branch->cells) PUSH(matcher->arena, lookup.choices, (Choice){*range, name});
    }
    note_lookup(frame, node, &lookup, "the case");
    return emit_lookup(frame, &lookup).text;
}

static void write_split(Frame *frame, const PlanNode *node) {
    if (!is_table_split(node)) {
        FOR_EACH(const PlanBranch, branch, node->branches) {
            const char *test = emit_cells_test(frame, node->fact, branch->cells).text;
            line(frame->out, "%sif (%s) %s(search, q);", branch == node->branches.items ? "" : "else ", test,
                 emit_node(frame->matcher, branch->node, node));
        }
        return;
    }
    const char *function = frame->early_case ? frame->early_case : emit_case(frame, node);
    const char *presence = fact_presence(frame, node->fact).text;
    line(frame->out, "%s%s(search, q);", presence ? format(frame->emitter, "if (%s) ", presence) : "", function);
}

static void write_part(Frame *frame, const PlanNode *sequence, int place) {
    const PlanNode *part = sequence->parts.items[place];
    const char *name = emit_node(frame->matcher, part, sequence);
    if (part->is_eager || place == main_place(sequence))
        line(frame->out, "%s(search, q);", name);
    else
        line(frame->out, "if (tn_can_win(search, %s)) %s(search, q);", c_rank(frame->emitter, part->rank), name);
}

static uint32_t group_of_node(const Matcher *matcher, const PlanNode *node, const PlanNode *parent) {
    if (matcher->group || node->rule_count > MOST_RULES_IN_GROUP) return matcher->group;
    // Rules shift from one leaf of a sequence to the next.
    bool follows_parent = node->kind == PLAN_LEAF && parent && parent->kind == PLAN_SEQUENCE;
    return group_of((follows_parent ? parent : node)->first);
}

static void write_node(Frame *frame, const PlanNode *node) {
    switch (node->kind) {
    case PLAN_LEAF: write_leaf(frame, node); break;
    case PLAN_SPLIT: write_split(frame, node); break;
    case PLAN_GRID: write_grid(frame, node); break;
    case PLAN_SEQUENCE:
        for (int i = 0; i < node->parts.count; i++) write_part(frame, node, i);
        break;
    }
}

static const char *emit_node(Matcher *matcher, const PlanNode *node, const PlanNode *parent) {
    uint32_t outer_group = matcher->group;
    // Every match tries such a leaf, and it is small.
    bool is_inline = node->kind == PLAN_LEAF && node->is_eager && parent == matcher->plan->root;
    matcher->group = is_inline ? 0 : group_of_node(matcher, node, parent);
    const char *ruleset = matcher->ruleset->declared.name;
    const char *label = label_of_rule(matcher->emitter, node->first);
    Definition *out = node->kind == PLAN_LEAF
                          ? new_definition(matcher->emitter, "%s_leaf_%s", ruleset, label)
                          : new_definition(matcher->emitter, "%s_node_%s_%d", ruleset, label, node->height);
    out->group = matcher->group;
    out->is_inline = is_inline;
    write_node(begin_node(matcher, out), node);
    end_definition(out);
    matcher->group = outer_group;
    return use(out);
}

// A match would spend a tenth of its time on the calls to these.
static bool is_inlined(const PlanNode *node) { return node->kind == PLAN_SPLIT || node->kind == PLAN_GRID; }

static void write_common_tests(Frame *frame) {
    LeafTestList common = frame->matcher->plan->common;
    if (!common.count) return;
    line(frame->out, "uint32_t failed = 0;");
    write_comparisons(&(Leaf){.frame = frame, .mask_type = "uint32_t"}, common, (CommonNeedList){0});
    line(frame->out, "search->common = failed;");
}

void write_early_case(Frame *frame, const PlanNode *root) {
    Matcher *matcher = frame->matcher;
    const MatchPlan *plan = matcher->plan;
    int place = root->kind == PLAN_SEQUENCE ? main_place(root) : 0;
    const PlanNode *split = root->kind == PLAN_SEQUENCE ? root->parts.items[place] : root;
    bool has_work_before = place || plan->kept.count || plan->filtered.count || plan->common.count;
    if (!has_work_before || !is_table_split(split)) return;
    if (split->fact->kind != FACT_PARAMETER || split->fact->may_be_missing) return;
    matcher->group = group_of_node(matcher, root, NULL);
    const char *function = emit_case(frame, split);
    frame->early_case = fresh_name(frame->out, "next");
    line(frame->out, "void (*%s)%s = %s;", frame->early_case, node_parameters(matcher), function);
    line(frame->out, "TN_HIDE(%s);", frame->early_case);
}

void write_root(Frame *frame, const PlanNode *root) {
    write_common_tests(frame);
    // A shared match calls the finder, which may then be the leaf itself.
    bool is_own_leaf = root->kind == PLAN_LEAF && frame->matcher->shared;
    if (root->kind != PLAN_GRID && !is_own_leaf) read_variable(frame->query); // it passes that on
    frame->matcher->group = group_of_node(frame->matcher, root, NULL);
    if (is_inlined(root) || is_own_leaf)
        write_node(frame, root);
    else if (root->kind == PLAN_LEAF)
        line(frame->out, "%s(search, q);", emit_node(frame->matcher, root, NULL));
    for (int i = 0; i < root->parts.count; i++) {
        if (i == main_place(root) && is_inlined(root->parts.items[i]))
            write_node(frame, root->parts.items[i]);
        else
            write_part(frame, root, i);
    }
}
