#include "rules/plan/dump.h"

#include "sema/filter.h"
#include "sema/scalar_text.h"
#include "syntax/one_line.h"

typedef struct {
    Text *out;
    const Map *encodings;
} Dumper;

static PRINTF_LIKE(3, 4) void begin_line(const Dumper *dumper, int depth, const char *format, ...) {
    text_format(dumper->out, "\n%*s", 2 * depth, "");
    va_list arguments;
    va_start(arguments, format);
    text_vformat(dumper->out, format, arguments);
    va_end(arguments);
}

static void add_encodings(const Dumper *dumper, const void *subject, int depth) {
    const StringList *encodings = map_get(dumper->encodings, subject);
    for (int i = 0; encodings && i < encodings->count; i++) begin_line(dumper, depth, "in C: %s", encodings->items[i]);
}

// ---- Formulas ----

static const char *key_text(Arena *arena, const Fact *fact, Key key) {
    if (fact->type->kind != TYPE_STRING) return scalar_text(arena, value_of_key(fact->type, key), fact->type);
    return key < (Key)fact->strings.count ? scalar_text(arena, (Scalar){.text = fact->strings.items[key]}, fact->type)
                                          : "any other";
}

static void add_values(Text *out, const Fact *fact, int first, int last) {
    Key low = keys_of_cell(fact, first).low;
    Key high = keys_of_cell(fact, last).high;
    if (fact->kind == FACT_EXISTENCE || type_is_compound(fact->type)) {
        text_add(out, "present");
    } else if (fact->type->kind == TYPE_STRING) {
        for (Key key = low; key < high && key < (Key)fact->strings.count; key++)
            text_format(out, "%s, ", key_text(out->arena, fact, key));
        text_add(out, key_text(out->arena, fact, high));
    } else {
        KeyRange all = keys_of_type(fact->type);
        if (low == high || low > all.low) text_add(out, key_text(out->arena, fact, low));
        if (low < high) text_add(out, high < all.high ? "..=" : "..");
        if (low < high && high < all.high) text_add(out, key_text(out->arena, fact, high));
    }
}

static void add_cells(Text *out, const Fact *fact, CellSet cells) {
    int value_cells = fact->starts.count;
    const char *separator = "";
    FOR_EACH(CellRange, range, cells) {
        if (range->first >= value_cells) break;
        text_add(out, separator);
        add_values(out, fact, range->first, range->last < value_cells ? range->last : value_cells - 1);
        separator = ", ";
    }
    bool has_nan = cells_contain(cells, fact->nan_cell);
    if (has_nan) text_format(out, "%snan", separator);
    if (cells_contain(cells, fact->missing_cell)) text_format(out, "%smissing", has_nan ? ", " : separator);
}

static void add_test(Text *out, const Formula *formula);

static void add_formula(Text *out, const Formula *formula) {
    switch (formula->kind) {
    case FORMULA_FALSE: text_add(out, "false"); break;
    case FORMULA_TRUE: text_add(out, "true"); break;
    case FORMULA_OPAQUE: text_format(out, "`%s`", source_on_one_line(out->arena, formula->expr->span)); break;
    case FORMULA_CELLS:
        text_format(out, "%s in [", formula->fact->name);
        add_cells(out, formula->fact, formula->cells);
        text_add_char(out, ']');
        break;
    case FORMULA_NOT:
    case FORMULA_AND:
    case FORMULA_OR:
        text_add(out, formula->kind == FORMULA_NOT ? "not" : formula->kind == FORMULA_AND ? "all" : "any");
        for (int i = 0; i < formula->operands.count; i++) {
            text_add(out, i ? ", " : "(");
            add_test(out, formula->operands.items[i]);
        }
        text_add_char(out, ')');
        break;
    }
}

static void add_test(Text *out, const Formula *formula) {
    if (is_subroutine(formula))
        text_format(out, "test_%d", formula->index);
    else
        add_formula(out, formula);
}

// ---- Leaves ----

static void begin_rule(const Dumper *dumper, const Contender *contender, int depth) {
    begin_line(dumper, depth, "rule %s, score %d", contender->row->rule->declared.name, contender->rank.score);
    if (contender->rank.priority) text_format(dumper->out, ", priority %d", contender->rank.priority);
    if (contender->check) text_format(dumper->out, ", check_%d", contender->check->row->rule->id);
}

static void add_weighed(const Dumper *dumper, const Contender *contender, int depth) {
    FOR_EACH(const Preference, preference, contender->weighed) {
        begin_line(dumper, depth, "probe for %d: ", preference->weight);
        add_test(dumper->out, preference->test);
    }
}

static void add_leaf(const Dumper *dumper, const PlanNode *leaf, int depth) {
    for (int i = 0; i < leaf->rules.count; i++) {
        begin_rule(dumper, leaf->rules.items[i], depth);
        FOR_EACH(const LeafTest, test, leaf->tests) {
            if (!(test->rules >> i & 1)) continue;
            begin_line(dumper, depth + 1, "require ");
            add_test(dumper->out, test->formula);
        }
        uint64_t common = 0;
        FOR_EACH(const CommonNeed, need, leaf->common_needs) common |= need->rules >> i & 1 ? need->tests : 0;
        if (common) begin_line(dumper, depth + 1, "require common tests 0x%X", (unsigned)common);
        add_weighed(dumper, leaf->rules.items[i], depth + 1);
    }
}

// ---- Grids ----

static const char *const kind_names[TEST_KINDS] = {"range",     "list",      "any",      "f64",
                                                   "f64 - f64", "f64 - f32", "f32 - f32"};

static void add_grid_test(Text *out, const GridTest *test) {
    if (test->is_of_presence) {
        text_format(out, "%s is %s", test->fact->name, test->is_negated ? "missing" : "present");
        return;
    }
    // Formulas that differ may share a test, so this is only the first of them.
    text_format(out, "a %s test, as of ", kind_names[test->kind]);
    add_formula(out, test->formula);
}

static void add_square(const Dumper *dumper, const Square *square, int depth) {
    for (int i = 0; i < square->rules.count; i++) {
        begin_rule(dumper, square->rules.items[i], depth);
        FOR_EACH(const SquareProbe, probe, square->probes) {
            if (!(probe->rules >> i & 1)) continue;
            begin_line(dumper, depth + 1, "require ");
            add_grid_test(dumper->out, probe->test);
        }
        add_weighed(dumper, square->rules.items[i], depth + 1);
    }
    if (square->next) begin_line(dumper, depth, "then square %d", square->next->number);
    FOR_EACH(const SquareCase, each, square->cases) {
        begin_line(dumper, depth, "case ");
        add_values(dumper->out, square->fact, each->cell, each->cell);
        text_format(dumper->out, ": square %d", each->square->number);
    }
    if (square->otherwise) begin_line(dumper, depth, "otherwise square %d", square->otherwise->number);
}

static void add_grid(const Dumper *dumper, const Grid *grid, int depth) {
    for (int kind = 0; kind < TEST_KINDS; kind++)
        if (grid->blocks[kind].size)
            begin_line(dumper, depth, "%s tests in blocks of %d", kind_names[kind], grid->blocks[kind].size);
    add_square(dumper, grid->top, depth);
    FOR_EACH(Square *, square, grid->squares) {
        begin_line(dumper, depth, "square %d", (*square)->number);
        if ((*square)->fact) text_format(dumper->out, ", by %s", (*square)->fact->name);
        add_square(dumper, *square, depth + 1);
    }
}

// ---- Nodes ----

static void add_node(const Dumper *dumper, const PlanNode *node, int depth) {
    const Grid *grid = node->grid;
    switch (node->kind) {
    case PLAN_LEAF: begin_line(dumper, depth, "%sleaf", node->is_eager ? "eager " : ""); break;
    case PLAN_SPLIT: begin_line(dumper, depth, "split on %s", node->fact->name); break;
    case PLAN_SEQUENCE: begin_line(dumper, depth, "sequence"); break;
    case PLAN_GRID:
        begin_line(dumper, depth, "grid of %s, with %d usual step%s", grid->top->fact->name, grid->usual_steps,
                   plural_ending(grid->usual_steps));
        break;
    }
    add_encodings(dumper, node, depth + 1);
    if (node->kind == PLAN_LEAF) add_leaf(dumper, node, depth + 1);
    if (grid) add_grid(dumper, grid, depth + 1);
    FOR_EACH(const PlanBranch, branch, node->branches) {
        begin_line(dumper, depth + 1, "case ");
        add_cells(dumper->out, node->fact, branch->cells);
        add_node(dumper, branch->node, depth + 2);
    }
    FOR_EACH(PlanNode *, part, node->parts) add_node(dumper, *part, depth + 1);
}

static void add_check(const Dumper *dumper, const RuleCheck *check) {
    const Rule *rule = check->row->rule;
    int depth = 2;
    begin_line(dumper, 1, "check_%d", rule->id);
    FOR_EACH(const CheckStep, step, check->steps) {
        switch (step->kind) {
        case STEP_REQUIRE: begin_line(dumper, depth, "require "); break;
        case STEP_PREFER: begin_line(dumper, depth, "prefer for %d: ", step->weight); break;
        case STEP_CAN_WIN: begin_line(dumper, depth, "stop if beaten"); break;
        case STEP_READY: begin_line(dumper, depth, "ready"); break;
        case STEP_HOLDERS:
            begin_line(dumper, depth++, "for %s has %s", rule->holder->declared.name,
                       filter_text(dumper->out->arena, rule->holder->filter));
            break;
        }
        if (step->test) add_test(dumper->out, step->test);
    }
}

void dump_plan(Text *out, const MatchPlan *plan, const Map *encodings) {
    Dumper dumper = {out, encodings};
    text_format(out, "ruleset %s", plan->table->ruleset->declared.name);
    add_encodings(&dumper, plan, 1);
    if (plan->common_odds > 1) begin_line(&dumper, 1, "all odds are %d", plan->common_odds);
    if (plan->draws_always) begin_line(&dumper, 1, "draw on every match");
    FOR_EACH(Fact *, fact, plan->kept) begin_line(&dumper, 1, "look up %s", (*fact)->name);
    FOR_EACH(Local *, parameter, plan->filtered)
        begin_line(&dumper, 1, "require %s has %s", (*parameter)->declared.name,
                   filter_text(out->arena, (*parameter)->filter));
    FOR_EACH(const LeafTest, test, plan->common) {
        begin_line(&dumper, 1, "common test 0x%X: ", (unsigned)test->rules);
        add_test(out, test->formula);
    }
    if (plan->root) add_node(&dumper, plan->root, 1);
    FOR_EACH(RuleCheck *, check, plan->checks) add_check(&dumper, *check);
    FOR_EACH(const Formula *, formula, plan->subroutines) {
        int index = (*formula)->index;
        begin_line(&dumper, 1, "test_%d%s: ", index,
                   plan->answer_places[index] == NOT_REMEMBERED ? "" : ", remembered");
        add_formula(out, *formula);
    }
    text_add_char(out, '\n');
}
