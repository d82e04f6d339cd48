/* Matches a query by walking a plan, and offers the candidates to the same search that compiled matchers use. */
#include "machine.h"

enum { WEIGHT = 4, MOST_OPAQUE_ARGUMENTS = 3 };

/* An `and`, `or` or `not` that waits for an operand. */
typedef struct pending {
    const tn_formula *formula;
    uint32_t next;
} pending;

/* One match. It lies on the interpreter's stack, followed by room for `pending` and the search's answers. */
typedef struct inquiry {
    tn_search search;
    const tn_matcher *matcher;
    const char *where;
    const char *owners[TN_MOST_OWNERS];
    tn_entity holder;
    uint32_t cells[TN_MOST_LEAF_CELLS];
    pending waiting[];
} inquiry;

/* ---- Facts ---- */

static inline uint32_t value_of_run(const tn_runs *runs, uint64_t number) {
    if (number - runs->first < runs->direct_count) return runs->direct[number - runs->first];
    if (runs->direct) return runs->values[number < runs->first ? 0 : runs->count - 1];
    return runs->values[tn_place_unsigned(number, runs->starts, runs->count) - 1];
}

static const char *find_owner(const inquiry *in, const tn_fact *fact);

/* NULL when it is missing. */
static inline const char *find_fact(const inquiry *in, const tn_fact *fact) {
    const char *owner = fact->owner == TN_NO_INDEX ? find_owner(in, fact) : in->owners[fact->owner];
    return owner && (!fact->flag || owner[fact->flag - 1]) ? owner + fact->offset : NULL;
}

static inline bool find_entity(const inquiry *in, const tn_fact *fact, tn_entity *entity) {
    const char *place = find_fact(in, fact);
    if (place) memcpy(entity, place, sizeof *entity);
    return place;
}

/* What has no data is said to be at the inquiry. */
TN_INLINED static inline const char *look_up_owner(const inquiry *in, const tn_fact *fact) {
    const tn_world *w = in->search.world;
    tn_entity entity = TN_NONE;
    if (!fact->entity) return w->singletons[fact->number];
    if (!find_entity(in, fact->entity, &entity)) return NULL;
    if (fact->number == TN_NO_INDEX) return tn_exists(w, entity) ? (const char *)in : NULL;
    const tn_record_info *info = &w->module->components[fact->number];
    if (info->size) return tn_find(w, entity, fact->number, info->loose, info->size);
    return tn_has_component(w, entity, fact->number) ? (const char *)in : NULL;
}

static const char *find_owner(const inquiry *in, const tn_fact *fact) { return look_up_owner(in, fact); }

static uint32_t cell_of_any(const inquiry *in, const tn_fact *fact) {
    const uint64_t zero_key = (uint64_t)1 << 63;
    const tn_type *type = &fact->type->type;
    const char *place = find_fact(in, fact);
    if (!place) return fact->cell_count - 1;
    if (!tn_is_scalar(fact->type)) return 0;
    uint64_t key = tn_load_scalar(type, place);
    if (tn_is_float(type->kind)) {
        uint64_t sign = (uint64_t)1 << (type->size * 8 - 1);
        if (isnan(type->kind == TN_KIND_F32 ? tn_as_f32(key) : tn_as_f64(key))) return fact->value_count;
        key = key & sign ? zero_key - (key ^ sign) : zero_key + key;
    }
    return value_of_run(&fact->cells, tn_is_signed(type->kind) ? key + zero_key : key);
}

static inline uint32_t cell_of(const inquiry *in, const tn_fact *fact) {
    if (!fact->strings || !fact->owner_size) return cell_of_any(in, fact);
    tn_string string = 0;
    memcpy(&string, in->owners[fact->owner] + fact->offset, sizeof string);
    return value_of_run(&fact->cells, string);
}

/* ---- Formulas ---- */

/* Its parameters are the query and the roll, and then perhaps the holder and some of its components. */
static bool opaque_test_holds(inquiry *in, const tn_routine *test) {
    tn_world *w = in->search.world;
    tn_stack_mark mark = tn_mark_stack(w);
    void *room = tn_push(w, ((size_t)test->parameter_count + MOST_OPAQUE_ARGUMENTS) * sizeof(uint64_t), in->where);
    uint64_t *arguments = room;
    bool holds = arguments;
    for (uint32_t i = MOST_OPAQUE_ARGUMENTS; holds && i < test->parameter_count; i++) {
        arguments[i] = tn_slot_for(tn_find_component(w, in->holder, test->parameters[i].type->component - 1));
        holds = arguments[i];
    }
    if (holds) {
        arguments[0] = tn_slot_for(in->search.query);
        arguments[1] = tn_search_roll(&in->search);
        arguments[2] = in->holder;
        holds = tn_interpret(w, test, arguments);
    }
    tn_restore_stack(w, mark);
    return holds;
}

static bool holds_alone(inquiry *in, const tn_formula *formula) {
    if (formula->tag == TN_FORMULA_OPAQUE) return opaque_test_holds(in, formula->routine);
    if (formula->tag != TN_FORMULA_CELLS) return formula->tag == TN_FORMULA_AND;
    return tn_place_unsigned(cell_of(in, formula->fact), formula->ranges, (size_t)formula->count * 2) % 2;
}

/* Named criteria can build on each other too deeply for recursion. */
static bool holds(inquiry *in, const tn_formula *formula) {
    uint8_t *answers = in->search.answers;
    for (pending *top = in->waiting;;) {
        bool is_known = formula->answer && answers[formula->answer - 1];
        if (!is_known && formula->operands) {
            if (!tn_take_step(in->search.world, "", 0)) return false;
            *top++ = (pending){formula, 1};
            formula = formula->operands[0];
            continue;
        }
        bool truth = is_known ? answers[formula->answer - 1] == 2 : holds_alone(in, formula);
        for (;; truth ^= formula->tag == TN_FORMULA_NOT) {
            if (formula->answer) tn_remember(answers, (int)formula->answer - 1, truth);
            if (top == in->waiting) return truth;
            formula = top[-1].formula;
            if (top[-1].next < formula->count && truth == (formula->tag == TN_FORMULA_AND)) break;
            top--;
        }
        formula = formula->operands[top[-1].next++];
    }
}

/* ---- Checks ---- */

static bool is_ready(const inquiry *in, int32_t rule) {
    const tn_world *w = in->search.world;
    return !w->module->ledgers || tn_rule_is_ready(w, in->matcher->number, rule, in->search.query, in->holder);
}

static void take_steps(inquiry *in, const tn_step *step, const tn_step *end, const tn_ranked_rule *rule,
                       uint64_t rank) {
    tn_world *w = in->search.world;
    for (; step != end && step->tag != TN_STEP_HOLDERS; step++) {
        if (step->tag == TN_STEP_PREFER && holds(in, step->test) != (step->number > 0))
            rank -= TN_POINTS(tn_abs_i64(step->number));
        if ((step->tag == TN_STEP_REQUIRE && !holds(in, step->test)) ||
            (step->tag == TN_STEP_CAN_WIN && !tn_can_win(&in->search, rank)) ||
            (step->tag == TN_STEP_LIMIT && !is_ready(in, rule->id)))
            return;
    }
    if (step == end) {
        tn_offer(&in->search, rule, rank, in->holder);
        return;
    }
    for (tn_cursor batch = tn_cursor_start((uint32_t)step->number);
         !w->machine.is_stopped && tn_cursor_next(w, &batch);) {
        for (uint32_t row = 0; row < batch.count && tn_take_step(w, "", 0); row++) {
            in->holder = batch.entities[row];
            take_steps(in, step + 1, end, rule, rank);
        }
    }
    in->holder = TN_NONE;
}

static void check_rule(tn_search *search, const tn_ranked_rule *rule) {
    inquiry *in = (inquiry *)(void *)search;
    tn_check check = in->matcher->rules[rule->id - 1].check;
    take_steps(in, check.items, check.count ? check.items + check.count : check.items, rule, rule->rank);
}

/* ---- The tree ---- */

static inline uint64_t failures(const inquiry *in, const tn_leaf_probe *probe) {
    uint32_t word = 0;
    memcpy(&word, in->owners[probe->place & UINT8_MAX] + (probe->place >> 8), sizeof word);
    return tn_opaque(0 - (uint64_t)(((word - probe->low) & probe->mask) > probe->span)) & probe->rules;
}

#define EIGHT(item) item, item, item, item, item, item, item, item

static void try_leaf(inquiry *in, const tn_node *node) {
    static tn_checker *const checkers[] = {EIGHT(EIGHT(check_rule))};
    for (uint32_t i = 0; i < node->as.leaf.fact_count; i++) in->cells[i] = cell_of(in, node->as.leaf.facts[i]);
    uint64_t failed = 0;
    const tn_leaf_probe *end = node->as.leaf.probes + node->as.leaf.probe_count;
    for (const tn_leaf_probe *probe = node->as.leaf.probes; probe != end; probe++) failed |= failures(in, probe);
    for (uint32_t i = 0; i < node->as.leaf.test_count; i++) {
        const tn_leaf_test *test = &node->as.leaf.tests[i];
        if (test->rules & ~failed && !holds(in, test->formula)) failed |= test->rules;
    }
    if (node->has_checks)
        tn_check_leaf(&in->search, node->as.leaf.rules, node->as.leaf.all & ~failed, checkers, NULL);
    else
        tn_offer_leaf(&in->search, node->as.leaf.rules, node->as.leaf.all & ~failed, node->as.leaf.rank_ends);
}

static void visit(inquiry *in, const tn_node *node) {
    while (node->tag == TN_NODE_SPLIT) {
        uint32_t branch = value_of_run(&node->as.split.branches, cell_of(in, node->as.split.fact));
        if (!branch) return;
        node = &in->matcher->nodes[branch - 1];
    }
    if (node->tag == TN_NODE_LEAF) {
        try_leaf(in, node);
        return;
    }
    for (uint32_t i = 0; i < node->as.parts.count; i++) {
        const tn_node *part = &in->matcher->nodes[node->as.parts.items[i]];
        if (tn_can_win(&in->search, part->rank)) visit(in, part);
    }
}

static void find(tn_search *search) {
    inquiry *in = (inquiry *)(void *)search;
    const tn_matcher *matcher = in->matcher;
    const tn_world *w = search->world;
    tn_entity entity = TN_NONE;
    for (uint32_t i = TN_FIRST_KEPT_OWNER; i < matcher->owner_count; i++) {
        const tn_fact *fact = matcher->kept[i];
        in->owners[i] = look_up_owner(in, fact);
        if (TN_UNLIKELY(!in->owners[i]) && fact->is_required && find_fact(in, fact->entity)) return;
    }
    for (uint32_t i = matcher->hot_query_count; i < matcher->hot_count; i++)
        tn_prefetch(in->owners[matcher->hot_places[i] & UINT8_MAX] + (matcher->hot_places[i] >> 8));
    for (uint32_t i = 0; i < matcher->filtered.count; i++) {
        const tn_filtered *filtered = &matcher->filtered.items[i];
        if (find_entity(in, filtered->entity, &entity) &&
            !(tn_exists(w, entity) && tn_entity_passes(w, entity, filtered->terms, TN_END)))
            return;
    }
    if (matcher->node_count) visit(in, matcher->nodes);
}

/* ---- Searches ---- */

static uint32_t weight_of(const tn_matcher *matcher) {
    return WEIGHT + (matcher->node_count ? matcher->nodes->height : 0U);
}

/* NULL after stopping. Otherwise its weight is on the machine. */
static inline inquiry *begin(tn_world *w, const tn_matcher *matcher, const void *query) {
    const char *where = w->module->rulesets[matcher->number].name;
    size_t size = sizeof(inquiry) + matcher->formula_depth * sizeof(pending);
    char *room = w->machine.is_stopped ? NULL : tn_push(w, size + matcher->answer_count, where);
    if (!room || !tn_add_weight(w, weight_of(matcher), where)) return NULL;
    tn_charge(w, 32);
    inquiry *in = (inquiry *)(void *)room;
    tn_search_start(&in->search, w, matcher->number, matcher->common_odds, query);
    in->search.answers = (uint8_t *)room + size;
    if (matcher->answer_count) memset(in->search.answers, 0, matcher->answer_count);
    in->matcher = matcher;
    in->where = where;
    in->holder = TN_NONE;
    in->owners[TN_OWNER_QUERY] = query;
    in->owners[TN_OWNER_CELLS] = (const char *)in->cells;
    in->owners[TN_OWNER_WORLD] = (const char *)w;
    in->owners[TN_OWNER_HOLDER] = (const char *)&in->holder;
    return in;
}

static inline void give_constant(const tn_matcher *matcher, int32_t rule, void *result) {
    const tn_layout *type = matcher->result;
    tn_copy_value(result, matcher->results ? matcher->results + (size_t)(rule - 1) * type->room : type->initial,
                  type->room);
}

/* False when memory runs out, or if the search was stopped: its winner is then a guess. */
static inline bool begin_run(tn_world *w, uint32_t ruleset, int32_t rule, const void *query, tn_entity holder,
                             uint64_t roll) {
    if (TN_UNLIKELY(w->machine.is_stopped)) return false;
    if (w->module->ledgers && rule && !tn_start_limits(w, ruleset, rule, query, holder, roll)) return false;
    tn_count_run(w, ruleset, rule);
    return true;
}

static void run_winner(tn_world *w, const tn_matcher *matcher, const void *query, tn_winner winner, uint64_t roll,
                       void *result) {
    const tn_layout *type = matcher->result;
    const tn_routine *body = matcher->rules[winner.id - 1].body;
    if (!body) {
        if (type->room) give_constant(matcher, winner.id, result);
        return;
    }
    uint64_t arguments[] = {tn_slot_for(result), tn_slot_for(query), winner.holder, roll};
    uint64_t *outer_stream = w->stream;
    if (matcher->switches_stream) w->stream = &w->rulesets[matcher->number].stream;
    uint64_t value = tn_interpret(w, body, arguments + (tn_is_scalar(type) || !type->room));
    if (tn_is_scalar(type)) tn_store_scalar(&type->type, result, value);
    w->stream = outer_stream;
}

/* ---- Contests ---- */

static void find_for_judge(tn_search *search) {
    ((inquiry *)(void *)search)->owners[TN_OWNER_QUERY] = search->query;
    tn_charge(search->world, 8);
    find(search);
}

void tn_pack_search(tn_world *w, uint32_t ruleset, const void *query, tn_judge *judge) {
    const tn_matcher *matcher = &tn_pack_of(w)->matchers[ruleset];
    tn_stack_mark mark = tn_mark_stack(w);
    inquiry *in = begin(w, matcher, query);
    if (in) {
        judge->hold(judge, &in->search,
                    &(tn_walker){find_for_judge, matcher->answer_count, matcher->steady_answer_count});
        w->machine.weight -= weight_of(matcher);
    }
    tn_restore_stack(w, mark);
}

void tn_pack_play(tn_world *w, uint32_t ruleset, const void *query, int32_t rule, tn_entity holder, uint64_t roll,
                  void *result) {
    const tn_matcher *matcher = &tn_pack_of(w)->matchers[ruleset];
    const char *where = w->module->rulesets[ruleset].name;
    uint32_t size = matcher->query->type.size;
    tn_stack_mark mark = tn_mark_stack(w);
    void *copy = tn_push(w, (size_t)size + 1, where);
    if (!result) result = tn_push(w, (size_t)matcher->result->room + 1, where);
    if (copy && result && tn_add_weight(w, WEIGHT, where)) {
        if (begin_run(w, ruleset, rule, memcpy(copy, query, size), holder, roll))
            run_winner(w, matcher, copy, (tn_winner){rule, 1, holder}, roll, result);
        w->machine.weight -= WEIGHT;
    }
    tn_restore_stack(w, mark);
}

static bool is_contested(const tn_world *w, const tn_matcher *matcher) {
    return TN_UNLIKELY(w->module->rulesets[matcher->number].ranking);
}

/* ---- Plain matches ---- */

int32_t tn_match_by_plan(tn_world *w, const tn_matcher *matcher, const void *query, void *result) {
    if (is_contested(w, matcher)) return tn_choose(w, matcher->number, tn_without_const(query), NULL, NULL, result);
    tn_prefetch(query);
    for (uint32_t i = 0; i < matcher->hot_query_count; i++)
        tn_prefetch((const char *)query + (matcher->hot_places[i] >> 8));
    tn_stack_mark mark = tn_mark_stack(w);
    tn_winner winner = {0, 0, TN_NONE};
    inquiry *in = begin(w, matcher, query);
    if (in) {
        tn_take(&w->rulesets[matcher->number].stream);
        find(&in->search);
        winner = tn_draw_winner(&in->search, find);
        if (!begin_run(w, matcher->number, winner.id, query, winner.holder, tn_search_roll(&in->search))) winner.id = 0;
        if (!matcher->has_bodies && matcher->results && matcher->result->room <= sizeof in->cells)
            give_constant(matcher, winner.id + !winner.id, tn_result_place(winner.id, result, in->cells));
        else if (winner.id)
            run_winner(w, matcher, query, winner, tn_search_roll(&in->search), result);
        w->machine.weight -= weight_of(matcher);
    }
    tn_restore_stack(w, mark);
    return winner.id;
}

int32_t tn_winners_by_plan(tn_world *w, const tn_matcher *matcher, const void *query, tn_candidate *best,
                           int32_t capacity) {
    if (is_contested(w, matcher))
        return tn_find_best(w, matcher->number, tn_without_const(query), NULL, NULL, best, capacity);
    tn_stack_mark mark = tn_mark_stack(w);
    inquiry *in = begin(w, matcher, query);
    int32_t count = in ? tn_list_winners(&in->search, find, best, capacity) : 0;
    if (in) w->machine.weight -= weight_of(matcher);
    tn_restore_stack(w, mark);
    return count;
}
