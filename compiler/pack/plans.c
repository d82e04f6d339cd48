// A ruleset's match plan: its facts, the formulas that it needs, and its tree.
#include "pack/packer.h"

typedef struct {
    Packer *packer;
    const RulesetImage *image;
    const MatchPlan *plan;
    int *formula_numbers; // by the index of each that is needed
    Map entities;         // from a parameter that is an entity to the number of its extra fact
    int holder;           // the number of the extra fact for any rule's holder
} PlanWriter;

// ---- Facts ----

static void put_parameter(const PlanWriter *writer, const Local *parameter) {
    put_int(writer->packer, TN_FACT_PARAMETER);
    put_int(writer->packer, fact_field(writer->image, parameter)->index);
    put_flag(writer->packer, parameter->is_optional);
}

static tn_keeping keeping_of(const MatchPlan *plan, const Fact *component) {
    FOR_EACH(Fact *, kept, plan->kept)
        if (*kept == component) return component->is_required ? TN_KEPT_AND_REQUIRED : TN_KEPT;
    return TN_NOT_KEPT;
}

static void put_child(Packer *packer, tn_fact_tag tag, const Fact *fact) {
    put_int(packer, (int)tag);
    put_int(packer, fact->parent->index);
}

static void put_place(const PlanWriter *writer, const Fact *fact) {
    Packer *packer = writer->packer;
    switch (fact->kind) {
    case FACT_PARAMETER: put_parameter(writer, fact->local); break;
    case FACT_HOLDER: put_int(packer, TN_FACT_HOLDER); break;
    case FACT_SINGLETON:
        put_int(packer, TN_FACT_SINGLETON);
        put_int(packer, fact->type->record->index);
        break;
    case FACT_CLOCK: put_int(packer, fact->type->kind == TYPE_F64 ? TN_FACT_NOW : TN_FACT_DT); break;
    case FACT_EXISTENCE: put_child(packer, TN_FACT_EXISTENCE, fact); break;
    case FACT_COMPONENT:
        put_child(packer, TN_FACT_COMPONENT, fact);
        put_int(packer, fact->type->record->index);
        put_int(packer, (int)keeping_of(writer->plan, fact));
        break;
    case FACT_HISTORY:
    case FACT_COMPUTED:
    case FACT_LINK: break; // only the proofs have these
    case FACT_FIELD:
    case FACT_ELEMENT:
        put_child(packer, TN_FACT_PART, fact);
        put_int(packer, fact->field ? fact->field->index : fact->element);
        break;
    }
}

static void put_cells_of(Packer *packer, const Fact *fact) {
    if (fact->type->kind == TYPE_VOID || type_is_compound(fact->type)) return;
    put_int(packer, fact->starts.count - 1);
    FOR_EACH(const char *, text, fact->strings) put_number(packer, string_number(packer->image, *text));
    for (int i = 1; fact->type->kind != TYPE_STRING && i < fact->starts.count; i++)
        put_number(packer, fact->starts.items[i] - (i > 1 ? fact->starts.items[i - 1] : 0));
}

// After the table's own come a holder and each entity among the parameters, for filters and for `per`.
static void put_facts(PlanWriter *writer) {
    Packer *packer = writer->packer;
    FactList facts = writer->plan->root ? writer->plan->table->facts.list : (FactList){0};
    LocalList entities = {0};
    FOR_EACH(Local *, parameter, writer->image->ruleset->facts)
        if ((*parameter)->type->kind == TYPE_ENTITY) PUSH(packer->arena, entities, *parameter);
    writer->holder = facts.count;
    put_int(packer, facts.count + 1 + entities.count);
    FOR_EACH(Fact *, fact, facts) {
        put_place(writer, *fact);
        put_cells_of(packer, *fact);
    }
    put_int(packer, TN_FACT_HOLDER);
    put_int(packer, 0);
    FOR_EACH(Local *, parameter, entities) {
        map_index(packer->arena, &writer->entities, *parameter);
        put_parameter(writer, *parameter);
        put_int(packer, 0);
    }
}

static void put_entity(PlanWriter *writer, const Local *local) {
    int place = local->kind == LOCAL_FACT ? 1 + map_index(writer->packer->arena, &writer->entities, local) : 0;
    put_int(writer->packer, writer->holder + place);
}

// ---- Formulas ----

// Gives where it ends.
static int put_range(Packer *packer, CellRange range, int previous_end) {
    put_int(packer, range.first - previous_end);
    put_int(packer, range.last - range.first);
    return range.last + 1;
}

static void put_test(const PlanWriter *writer, const Formula *formula) {
    put_int(writer->packer, writer->formula_numbers[formula->index]);
}

static void put_formula(const PlanWriter *writer, const Formula *formula) {
    static const tn_formula_tag tags[] = {
        [FORMULA_FALSE] = TN_FORMULA_OR,      [FORMULA_TRUE] = TN_FORMULA_AND, [FORMULA_CELLS] = TN_FORMULA_CELLS,
        [FORMULA_OPAQUE] = TN_FORMULA_OPAQUE, [FORMULA_NOT] = TN_FORMULA_NOT,  [FORMULA_AND] = TN_FORMULA_AND,
        [FORMULA_OR] = TN_FORMULA_OR};
    Packer *packer = writer->packer;
    put_int(packer, (int)tags[formula->kind]);
    if (formula->kind == FORMULA_CELLS) {
        put_int(packer, formula->fact->index);
        put_int(packer, formula->cells.count);
        int end = 0;
        FOR_EACH(CellRange, range, formula->cells) end = put_range(packer, *range, end);
    } else if (formula->kind == FORMULA_OPAQUE) {
        put_flag(packer, formula->holder);
        put_int(packer, ((const IrRoutine *)map_get(&writer->image->opaque_tests, formula))->index);
    } else {
        put_int(packer, formula->operands.count);
        FOR_EACH(const Formula *, operand, formula->operands) put_test(writer, *operand);
    }
    bool may_be_remembered = formula->kind != FORMULA_CELLS && is_subroutine(formula);
    put_int(packer, may_be_remembered ? writer->plan->answer_places[formula->index] - NOT_REMEMBERED : 0);
}

static void note_needs(void *user, const PlanNode *leaf) {
    bool *is_needed = user;
    FOR_EACH(const LeafTest, test, leaf->tests) is_needed[test->formula->index] = true;
    FOR_EACH(Contender *, contender, leaf->rules)
        FOR_EACH(const Preference, preference, (*contender)->weighed) is_needed[preference->test->index] = true;
}

static void put_formulas(PlanWriter *writer) {
    const MatchPlan *plan = writer->plan;
    FormulaList formulas = plan->table->formulas.list;
    bool *is_needed = NEW_ARRAY(writer->packer->arena, bool, formulas.count);
    if (plan->root) visit_leaves(plan->root, note_needs, is_needed);
    FOR_EACH(RuleCheck *, check, plan->checks)
        FOR_EACH(const CheckStep, step, (*check)->steps)
            if (step->test) is_needed[step->test->index] = true;
    for (int i = formulas.count; i--;)
        FOR_EACH(const Formula *, operand, formulas.items[i]->operands) is_needed[(*operand)->index] |= is_needed[i];

    int count = 0;
    writer->formula_numbers = NEW_ARRAY(writer->packer->arena, int, formulas.count);
    for (int i = 0; i < formulas.count; i++)
        if (is_needed[i]) writer->formula_numbers[i] = count++;
    put_int(writer->packer, count);
    put_int(writer->packer, plan->answer_count);
    put_int(writer->packer, plan->steady_answer_count);
    for (int i = 0; i < formulas.count; i++)
        if (is_needed[i]) put_formula(writer, formulas.items[i]);
}

// ---- The tree ----

static void put_step(PlanWriter *writer, const Rule *rule, CheckStep step) {
    static const tn_step_tag tags[] = {[STEP_REQUIRE] = TN_STEP_REQUIRE,
                                       [STEP_PREFER] = TN_STEP_PREFER,
                                       [STEP_CAN_WIN] = TN_STEP_CAN_WIN,
                                       [STEP_READY] = TN_STEP_LIMIT,
                                       [STEP_HOLDERS] = TN_STEP_HOLDERS};
    Packer *packer = writer->packer;
    put_int(packer, (int)tags[step.kind]);
    if (step.test) put_test(writer, step.test);
    if (step.kind == STEP_PREFER) put_signed(packer, step.weight);
    if (step.kind == STEP_HOLDERS) put_filter(packer, rule->holder->filter);
}

// What compiled code weighs with probes comes first, as steps like any other.
static void put_check(PlanWriter *writer, const Contender *contender) {
    const Rule *rule = contender->row->rule;
    const RuleCheck *check = contender->check;
    bool has_both = check && contender->weighed.count;
    put_int(writer->packer, contender->weighed.count + has_both + (check ? check->steps.count : 0));
    FOR_EACH(const Preference, each, contender->weighed)
        put_step(writer, rule, (CheckStep){STEP_PREFER, each->weight, each->test});
    if (has_both) put_step(writer, rule, (CheckStep){.kind = STEP_CAN_WIN});
    for (int i = 0; check && i < check->steps.count; i++) put_step(writer, rule, check->steps.items[i]);
}

static void put_leaf(PlanWriter *writer, const PlanNode *leaf) {
    Packer *packer = writer->packer;
    put_int(packer, TN_NODE_LEAF);
    put_int(packer, leaf->rules.count);
    FOR_EACH(Contender *, each, leaf->rules) {
        put_int(packer, (*each)->row->rule->id - 1);
        put_signed(packer, (*each)->rank.score);
        put_signed(packer, (*each)->rank.priority);
        if (put_flag(packer, !is_settled_by_tests(*each))) put_check(writer, *each);
    }
    put_int(packer, leaf->tests.count);
    FOR_EACH(const LeafTest, test, leaf->tests) {
        put_test(writer, test->formula);
        put_number(packer, test->rules);
    }
}

static void put_node(PlanWriter *writer, const PlanNode *node);

static void put_split(PlanWriter *writer, const PlanNode *split) {
    Packer *packer = writer->packer;
    int count = 0;
    FOR_EACH(const PlanBranch, branch, split->branches) count += branch->cells.count;
    put_int(packer, TN_NODE_SPLIT);
    put_int(packer, split->fact->index);
    put_int(packer, count);
    int end = 0;
    FOR_EACH(const PlanBranch, branch, split->branches) {
        FOR_EACH(CellRange, range, branch->cells) {
            end = put_range(packer, *range, end);
            if (put_flag(packer, range == branch->cells.items)) put_node(writer, branch->node);
        }
    }
}

static void put_node(PlanWriter *writer, const PlanNode *node) {
    if (node->kind != PLAN_SEQUENCE) {
        (node->kind == PLAN_LEAF ? put_leaf : put_split)(writer, node);
        return;
    }
    put_int(writer->packer, TN_NODE_SEQUENCE);
    put_int(writer->packer, node->parts.count);
    FOR_EACH(PlanNode *, part, node->parts) put_node(writer, *part);
}

static int count_nodes(const PlanNode *node) {
    int count = 1;
    FOR_EACH(const PlanBranch, branch, node->branches) count += count_nodes(branch->node);
    FOR_EACH(PlanNode *, part, node->parts) count += count_nodes(*part);
    return count;
}

void put_plan(Packer *packer, const RulesetImage *ruleset) {
    const MatchPlan *plan = ruleset->plan;
    PlanWriter writer = {.packer = packer, .image = ruleset, .plan = plan};
    put_facts(&writer);
    put_formulas(&writer);
    put_int(packer, plan->filtered.count);
    FOR_EACH(Local *, parameter, plan->filtered) {
        put_entity(&writer, *parameter);
        put_terms(packer, (*parameter)->filter);
    }
    put_int(packer, plan->root ? count_nodes(plan->root) : 0);
    if (plan->root) put_node(&writer, plan->root);
}
