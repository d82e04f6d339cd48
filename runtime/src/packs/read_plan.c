/* A plan's tree. Most tests of a leaf become probes, which read a fact where it lies and take no branch. */
#include "reader.h"

enum { MOST_HEIGHT = 200, MOST_LEAF_RULES = 63, MOST_LEAF_TESTS = 255, MOST_PROBES_FOR_A_TEST = 8 };

/* Reads are counted for each stretch of an owner's first bytes. It is half a cache line, since an owner may start
 * anywhere. */
enum { STRETCH_BYTES = 32, COUNTED_STRETCHES = 128, RULES_FOR_A_READER = 12 };

typedef struct stretch {
    const tn_node *latest_reader;
    uint32_t readers; /* the rules of the leaves that read it */
} stretch;

typedef struct planner {
    tn_reader *r;
    tn_matcher *matcher;
    const tn_ruleset_info *info;
    tn_plan_terms terms;
    const uint32_t *odds;
    bool *is_placed; /* by rule: it is in a leaf */
    uint32_t node_room;
    stretch stretches[TN_MOST_OWNERS][COUNTED_STRETCHES];

    /* The leaf that is being read. */
    tn_leaf_probe probes[MOST_LEAF_TESTS * MOST_PROBES_FOR_A_TEST];
    tn_leaf_test tests[MOST_LEAF_TESTS];
    const tn_fact *facts[TN_MOST_LEAF_CELLS];
    uint32_t probe_count;
    uint16_t test_count, fact_count;
} planner;

/* ---- Probes ---- */

/* One for the field of `size` bytes at this offset in an owner, which has at least four. */
static tn_leaf_probe aim(uint32_t owner, uint32_t owner_size, uint32_t offset, uint32_t size, uint64_t rules) {
    uint32_t start = tn_min_u32(offset, owner_size - 4);
    unsigned char bytes[4] = {0};
    memset(bytes + (offset - start), 0xFF, size);
    tn_leaf_probe probe = {rules, start << 8 | owner, 0, 0, 0};
    memcpy(&probe.mask, bytes, sizeof probe.mask);
    return probe;
}

/* It holds from `low` to `high`, going round if need be. */
static void add_probe(planner *p, tn_leaf_probe probe, uint64_t low, uint64_t high) {
    size_t shift = tn_lowest_bit(probe.mask);
    probe.low = (uint32_t)(low << shift);
    probe.span = (uint32_t)((high - low) << shift) & probe.mask;
    if (probe.span != probe.mask) p->probes[p->probe_count++] = probe;
}

/* The least value in a cell of an integer, an enum or a bool. Past the last cell, it comes round to the first. */
static uint64_t least_value(const tn_fact *fact, uint64_t cell) {
    if (cell && cell < fact->value_count) return fact->cells.starts[cell];
    return tn_is_signed(fact->type->type.kind) ? (uint64_t)1 << (fact->type->room * 8 - 1) : 0;
}

/* `strings` are put in order. */
static void probe_between(planner *p, tn_leaf_probe probe, tn_string *strings, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t k = i; k && strings[k - 1] > strings[k]; k--) {
            tn_string greater = strings[k - 1];
            strings[k - 1] = strings[k];
            strings[k] = greater;
        }
    }
    for (uint32_t i = 0; i < count; i++) add_probe(p, probe, strings[(i + 1) % count], strings[i]);
}

/* For a test that accepts a few strings, or all but a few. */
static bool probe_strings(planner *p, tn_leaf_probe probe, const tn_formula *test) {
    const tn_fact *fact = test->fact;
    const uint64_t *ranges = test->ranges;
    bool is_negated = ranges[test->count * 2 - 1] == fact->value_count;
    tn_string named[MOST_PROBES_FOR_A_TEST];
    uint32_t count = 0;
    for (size_t i = 0; i < test->count; i++) {
        uint64_t first = !is_negated ? ranges[i * 2] : i ? ranges[i * 2 - 1] : 0;
        for (uint64_t cell = first; cell < ranges[i * 2 + !is_negated]; cell++) {
            if (count == MOST_PROBES_FOR_A_TEST) return false;
            named[count++] = fact->strings[cell];
        }
    }
    if (!is_negated) probe_between(p, probe, named, count);
    while (is_negated && count--) add_probe(p, probe, (uint64_t)named[count] + 1, (uint64_t)named[count] - 1);
    return true;
}

static bool lies_open(const tn_formula *test) {
    const tn_fact *fact = test->fact;
    tn_kind kind = fact->type->type.kind;
    return fact->owner_size >= 4 && fact->type->room <= 4 && tn_is_scalar(fact->type) && kind != TN_KIND_F32 &&
           kind != TN_KIND_POINTER && test->ranges[test->count * 2 - 1] <= fact->value_count;
}

/* Each gap between two of the test's ranges gets a probe, which fails there. A fact that cannot be read where it lies
 * has its cell worked out first, once for the leaf. */
static bool add_probes(planner *p, const tn_formula *test, uint64_t rules) {
    if (test->tag != TN_FORMULA_CELLS || test->count > MOST_PROBES_FOR_A_TEST) return false;
    const tn_fact *fact = test->fact;
    bool is_direct = lies_open(test);
    tn_leaf_probe probe = {0};
    if (is_direct) probe = aim(fact->owner, fact->owner_size, fact->offset, fact->type->room, rules);
    if (is_direct && fact->strings && probe_strings(p, probe, test)) return true;
    if (!is_direct || fact->strings) {
        is_direct = false;
        if (!p->fact_count || p->facts[p->fact_count - 1] != fact) p->facts[p->fact_count++] = fact;
        probe = aim(TN_OWNER_CELLS, p->fact_count * 4U, (p->fact_count - 1U) * 4, 4, rules);
    }
    for (size_t i = 0; i < test->count; i++) {
        uint64_t next = test->ranges[(i + 1) % test->count * 2];
        uint64_t end = test->ranges[i * 2 + 1];
        add_probe(p, probe, is_direct ? least_value(fact, next) : next, (is_direct ? least_value(fact, end) : end) - 1);
    }
    return true;
}

/* ---- What to prefetch ---- */

static void count_read(planner *p, const tn_node *leaf, uint32_t rule_count, const tn_fact *fact) {
    if (!fact || !fact->owner_size || fact->offset / STRETCH_BYTES >= COUNTED_STRETCHES) return;
    stretch *read = &p->stretches[fact->owner][fact->offset / STRETCH_BYTES];
    if (read->latest_reader != leaf) read->readers += rule_count;
    read->latest_reader = leaf;
}

static void choose_hot_places(planner *p) {
    tn_matcher *matcher = p->matcher;
    for (uint32_t owner = 0; owner < matcher->owner_count; owner++) {
        for (uint32_t i = 0; i < COUNTED_STRETCHES; i++) {
            if (p->stretches[owner][i].readers > p->info->rule_count / RULES_FOR_A_READER &&
                matcher->hot_count < TN_MOST_HOT_PLACES)
                matcher->hot_places[matcher->hot_count++] = i * STRETCH_BYTES << 8 | owner;
            p->stretches[owner][i].readers = 0;
        }
        if (owner == TN_OWNER_QUERY) matcher->hot_query_count = matcher->hot_count;
    }
}

/* ---- Leaves ---- */

static const tn_formula *read_test(planner *p) { return TN_READ_ITEM(p->r, p->terms.formulas, p->terms.formula_count); }

static void read_step(planner *p, tn_step *step) {
    tn_reader *r = p->r;
    switch (step->tag = (tn_step_tag)tn_read_below(r, TN_STEP_HOLDERS + 1)) {
    case TN_STEP_REQUIRE: step->test = read_test(p); break;
    case TN_STEP_PREFER:
        step->test = read_test(p);
        step->number = tn_read_signed(r);
        break;
    case TN_STEP_CAN_WIN:
    case TN_STEP_LIMIT: break;
    case TN_STEP_HOLDERS: step->number = (int32_t)tn_read_below(r, r->module->filter_count); break;
    }
}

static bool read_check(planner *p, int32_t rule) {
    tn_check *check = &p->matcher->rules[rule - 1].check;
    if (!tn_read_flag(p->r)) return false;
    tn_step *steps = tn_read_list(p->r, &check->count, sizeof *steps);
    uint32_t loops = 0;
    for (uint32_t i = 0; i < check->count; i++) {
        read_step(p, &steps[i]);
        loops += steps[i].tag == TN_STEP_HOLDERS;
    }
    check->items = steps;
    return tn_insist(p->r, loops <= 1);
}

/* Gives how many there are. */
static uint32_t read_leaf_rules(planner *p, tn_node *node) {
    tn_reader *r = p->r;
    uint32_t count = 0;
    tn_ranked_rule *rules = tn_read_list(r, &count, sizeof *rules);
    if (!tn_insist(r, count && count <= MOST_LEAF_RULES)) return 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = tn_read_below(r, p->info->rule_count);
        int32_t score = tn_read_signed(r);
        rules[i].rank = TN_RANK(score, tn_read_signed(r));
        if (!tn_is_sound(r) || !tn_insist(r, !p->is_placed[place] && (!i || rules[i].rank <= rules[i - 1].rank)))
            return 0;
        p->is_placed[place] = true;
        rules[i].id = (int32_t)place + 1;
        rules[i].odds = p->odds[place];
        node->has_checks |= read_check(p, rules[i].id);
    }
    for (uint32_t i = 0; i <= count; i++)
        node->as.leaf.rank_ends |= (uint64_t)(i + 1 >= count || rules[i].rank != rules[i + 1].rank) << i;
    node->as.leaf.rules = rules;
    node->as.leaf.all = UINT64_MAX >> (MOST_LEAF_RULES - count);
    node->rank = rules->rank;
    return count;
}

static const void *keep_copy(planner *p, const void *items, uint32_t count, size_t size) {
    void *copy = tn_keep(p->r, count, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static void read_leaf(planner *p, tn_node *node) {
    uint32_t rule_count = read_leaf_rules(p, node);
    p->probe_count = p->test_count = p->fact_count = 0;
    for (uint32_t count = tn_read_below(p->r, MOST_LEAF_TESTS + 1); count--;) {
        const tn_formula *test = read_test(p);
        uint64_t rules = tn_read_number(p->r);
        if (!tn_insist(p->r, !(rules >> rule_count))) return;
        count_read(p, node, rule_count, test->fact);
        if (!add_probes(p, test, rules)) p->tests[p->test_count++] = (tn_leaf_test){rules, test};
    }
    node->as.leaf.probes = keep_copy(p, p->probes, node->as.leaf.probe_count = p->probe_count, sizeof *p->probes);
    node->as.leaf.tests = keep_copy(p, p->tests, node->as.leaf.test_count = p->test_count, sizeof *p->tests);
    node->as.leaf.facts =
        keep_copy(p, (const void *)p->facts, node->as.leaf.fact_count = p->fact_count, sizeof *p->facts);
}

/* ---- The tree ---- */

static uint32_t read_node(planner *p, tn_node *parent, uint32_t depth);

/* Each range of cells is as in a formula, and then has its node, unless that is the one of the range before. */
static void read_split(planner *p, tn_node *node, uint32_t depth) {
    tn_reader *r = p->r;
    const tn_fact *fact = node->as.split.fact = TN_READ_ITEM(r, p->terms.facts, p->terms.fact_count);
    tn_runs *branches = &node->as.split.branches;
    uint32_t count = fact ? tn_read_below(r, fact->cell_count + 1) : 0;
    if (!fact || !tn_begin_runs(r, branches, count * 2, 0)) return;
    for (uint32_t end = 0, branch = 0; count-- && tn_is_sound(r);) {
        uint32_t first = end + tn_read_below(r, fact->cell_count - end);
        end = first + tn_read_below(r, fact->cell_count - first) + 1;
        if (tn_read_flag(r)) branch = read_node(p, node, depth + 1) + 1;
        tn_add_run(branches, first, branch);
        tn_add_run(branches, end, 0);
    }
    tn_end_runs(r, branches);
}

static void read_sequence(planner *p, tn_node *node, uint32_t depth) {
    uint32_t *parts = tn_read_list(p->r, &node->as.parts.count, sizeof *parts);
    for (uint32_t i = 0; i < node->as.parts.count; i++) parts[i] = read_node(p, node, depth + 1);
    node->as.parts.items = parts;
}

/* Gives its place. */
static uint32_t read_node(planner *p, tn_node *parent, uint32_t depth) {
    uint32_t place = p->matcher->node_count;
    if (!tn_insist(p->r, place < p->node_room && depth < MOST_HEIGHT)) return 0;
    tn_node *node = &p->matcher->nodes[p->matcher->node_count++];
    switch (node->tag = (tn_node_tag)tn_read_below(p->r, TN_NODE_SEQUENCE + 1)) {
    case TN_NODE_LEAF: read_leaf(p, node); break;
    case TN_NODE_SPLIT: read_split(p, node, depth); break;
    case TN_NODE_SEQUENCE: read_sequence(p, node, depth); break;
    }
    if (parent) {
        parent->rank = tn_max_u64(parent->rank, node->rank);
        parent->height = tn_max_u16(parent->height, (uint16_t)(node->height + 1));
    }
    return place;
}

static void read_filtered(planner *p) {
    tn_reader *r = p->r;
    tn_filtered *filtered = tn_read_list(r, &p->matcher->filtered.count, sizeof *filtered);
    for (uint32_t i = 0; i < p->matcher->filtered.count; i++) {
        filtered[i].entity = tn_read_entity_fact(r, &p->terms);
        filtered[i].terms = tn_read_terms(r, false);
    }
    p->matcher->filtered.items = filtered;
}

void tn_read_plan(tn_reader *r, tn_matcher *matcher, const uint32_t *odds, const tn_ruleset_info *info) {
    if (!r->planner) r->planner = tn_scratch(r->l, 1, sizeof(planner));
    planner *p = r->planner;
    if (!p) return;
    p->r = r;
    p->matcher = matcher;
    p->info = info;
    p->odds = odds;
    for (uint32_t i = 0; i < info->rule_count; i++) matcher->has_bodies |= matcher->rules[i].body != NULL;
    p->is_placed = tn_keep(r, info->rule_count, sizeof *p->is_placed);
    p->terms = tn_read_plan_terms(r, matcher);
    read_filtered(p);
    TN_READ_LIST(r, matcher->nodes, p->node_room);
    if (p->node_room) read_node(p, NULL, 0);
    if (tn_is_sound(r)) choose_hot_places(p);
}
