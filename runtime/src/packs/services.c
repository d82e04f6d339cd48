/* What a pack's code asks of the runtime. Its numbers and types were checked when it was read. What compiled code takes
 * on trust about the world's state is tested here. */
#include "machine.h"

/* In steps, as for tn_charge. */
enum {
    COST_OF_LOOKING = 2,
    COST_OF_CHANGING = 16,
    BYTES_FOR_A_STEP = 4,
    POSTS_FOR_A_STEP = 64,
    COST_OF_A_LINE = 64,
    STEPS_FOR_A_CHARACTER = 4
};

static uint64_t malformed(tn_world *w) {
    tn_stop_malformed(w, "");
    return 0;
}

/* Nothing that the memory held before may be read, least of all as a pointer. */
static void clear(tn_world *w, void *value, uint32_t size) {
    if (size) memset(value, 0, size);
    tn_charge(w, size / BYTES_FOR_A_STEP);
}

static tn_entity make(tn_world *w, uint32_t shape) {
    tn_entity entity = tn_make(w, shape);
    for (const uint16_t *component = w->module->shapes[shape]; entity && *component != TN_END; component++)
        clear(w, tn_find_component(w, entity, *component), w->module->components[*component].size);
    return entity;
}

static bool make_loose(tn_world *w, tn_entity entity, uint32_t component) {
    const tn_record_info *info = &w->module->components[component];
    if (!info->loose || !tn_is_alive(w, entity) || tn_has_component(w, entity, component)) return malformed(w);
    if (!tn_make_loose(w, entity, component)) return false;
    clear(w, tn_find_component(w, entity, component), info->size);
    return true;
}

static bool has_timed_field(const tn_world *w, tn_entity entity, uint32_t timed) {
    return w->module->timed[timed].in_singleton ? !entity : tn_timed_place(w, entity, timed) != NULL;
}

static void call_host(tn_world *w, const tn_extern *function, const char *where, const void *parameters, void *result) {
    const tn_binding *binding = &w->bindings[function->binding];
    if (tn_halted(w)) return;
    bool is_bound = binding->function;
    w->read_only += function->is_pure;
    if (function->code)
        is_bound = function->code->call(w, parameters, result);
    else if (is_bound)
        binding->function(w, parameters, result, binding->user);
    w->read_only -= function->is_pure;
    if (!is_bound) tn_unbound_fault(w, (uint32_t)(function - tn_pack_of(w)->externs), function->name, where);
}

static int32_t score(tn_world *w, const tn_matcher *matcher, const void *query, void *result) {
    if (w->module->rulesets[matcher->number].ranking)
        return tn_score_best(w, matcher->number, tn_without_const(query), NULL, NULL, result);
    tn_candidate best = {0, 0, 0, TN_NONE};
    int32_t count = tn_winners_by_plan(w, matcher, query, &best, 1);
    memcpy(result, &best.score, sizeof best.score);
    return count;
}

static uint64_t of_signed(int64_t value) { return (uint64_t)value; }

/* The operands, as each type. */
#define N(place) ((uint32_t)operands[place])
#define I(place) ((int32_t)operands[place])
#define F(place) tn_as_f64(operands[place])
#define AT(place) tn_address(operands[place])
#define E(place) (operands[place])

/* Those that may take memory, or leave something in the queue. */
static uint64_t change(tn_world *w, tn_service service, const uint64_t *operands) {
    const tn_module *module = w->module;
    uint32_t written = w->line.count;
    tn_charge(w, COST_OF_CHANGING);
    switch (service) {
    case TN_SERVE_FAULT:
        tn_charge(w, COST_OF_A_LINE);
        tn_fault(w, AT(0), AT(1));
        break;
    case TN_SERVE_CHECK_INDEX: tn_charge(w, COST_OF_A_LINE); return tn_check_index(w, (int64_t)E(0), I(1), AT(2));
    case TN_SERVE_CHECK_UNSIGNED_INDEX:
        tn_charge(w, COST_OF_A_LINE);
        return tn_check_unsigned_index(w, E(0), I(1), AT(2));
    case TN_SERVE_KILL: tn_kill(w, E(0)); break;
    case TN_SERVE_MAKE: return make(w, N(0));
    case TN_SERVE_MAKE_LOOSE: return make_loose(w, E(0), N(1));
    case TN_SERVE_ADD:
        tn_charge(w, module->components[N(1)].size / BYTES_FOR_A_STEP);
        tn_add(w, E(0), N(1), AT(2));
        break;
    case TN_SERVE_REMOVE: tn_remove(w, E(0), N(1)); break;
    case TN_SERVE_EXPIRE_AFTER:
        if (!has_timed_field(w, E(0), N(1))) return malformed(w);
        tn_expire_after(w, E(0), N(1), F(2));
        break;
    case TN_SERVE_POST:
    case TN_SERVE_POST_AFTER:
        tn_charge(w, module->events[N(0)].size / BYTES_FOR_A_STEP);
        if (service == TN_SERVE_POST)
            tn_post(w, N(0), E(1), AT(2));
        else
            tn_post_after(w, N(0), E(1), AT(2), F(3));
        break;
    case TN_SERVE_UNPOST:
        tn_charge(w, (w->posts.count + (uint64_t)(w->queue.count + w->draining.count) / sizeof(tn_queued)) /
                         POSTS_FOR_A_STEP);
        tn_unpost(w, N(0), E(1));
        break;
    case TN_SERVE_PICK_PER:
        tn_charge(w, tn_form_of_pick(module, N(0))->count / 8);
        return tn_pick_per(w, N(0), E(1), E(2), E(3));
    case TN_SERVE_RULE_RESET: tn_rule_reset(w, N(0), I(1)); break;
    case TN_SERVE_WRITE: tn_write(w, AT(0)); break;
    case TN_SERVE_WRITE_STRING: tn_write_string(w, N(0)); break;
    case TN_SERVE_WRITE_QUOTED: tn_write_quoted(w, N(0)); break;
    case TN_SERVE_WRITE_SIGNED: tn_write_signed(w, (int64_t)E(0)); break;
    case TN_SERVE_WRITE_UNSIGNED: tn_write_unsigned(w, E(0)); break;
    case TN_SERVE_WRITE_F32: tn_write_f32(w, tn_as_f32(E(0))); break;
    case TN_SERVE_WRITE_F64: tn_write_f64(w, F(0)); break;
    case TN_SERVE_WRITE_ENTITY: tn_write_entity(w, E(0)); break;
    case TN_SERVE_WRITE_VALUE: tn_write_value(w, AT(0), AT(1)); break;
    case TN_SERVE_WRITE_LINE: tn_write_line(w, AT(0)); break;
    case TN_SERVE_TEST_TEXT: return tn_pack_of(w)->serve_test ? tn_test_text(w, AT(0), N(1)) : malformed(w);
    case TN_SERVE_PRINT_LINE:
        tn_charge(w, COST_OF_A_LINE);
        tn_print_line(w);
        break;
    default: return tn_pack_of(w)->serve_test ? tn_pack_of(w)->serve_test(w, service, operands) : malformed(w);
    }
    if (w->line.count > written) tn_charge(w, (uint64_t)(w->line.count - written) * STEPS_FOR_A_CHARACTER);
    return 0;
}

uint64_t tn_serve(tn_world *w, tn_service service, const uint64_t *operands, tn_debts *debts) {
    const tn_pack *pack = tn_pack_of(w);
    tn_charge(w, COST_OF_LOOKING);
    switch (service) {
    case TN_SERVE_HOST: call_host(w, &pack->externs[N(0)], AT(1), AT(2), AT(3)); break;
    case TN_SERVE_SEND: return tn_send_with_listeners(w, N(0), E(1), AT(2));
    case TN_SERVE_MATCH: return of_signed(tn_match_by_plan(w, &pack->matchers[N(0)], AT(1), AT(2)));
    case TN_SERVE_SCORE: return of_signed(score(w, &pack->matchers[N(0)], AT(1), AT(2)));
    case TN_SERVE_CHOOSE: return of_signed(tn_choose(w, N(0), AT(1), AT(2), AT(3), AT(4)));
    case TN_SERVE_SCORE_BEST: return of_signed(tn_score_best(w, N(0), AT(1), AT(2), AT(3), AT(4)));
    case TN_SERVE_TOP: tn_charge(w, N(5)); return of_signed(tn_top(w, N(0), AT(1), AT(2), AT(3), AT(4), I(5)));
    case TN_SERVE_RUN_CHOICE: return of_signed(tn_run_choice(w, N(0), AT(1), AT(2), AT(3)));
    case TN_SERVE_RULE_IS_ENABLED: return tn_rule_is_enabled(w, N(0), I(1));
    case TN_SERVE_RULE_TIMES: return of_signed(tn_rule_times(w, N(0), I(1)));
    case TN_SERVE_RULE_SINCE: return tn_of_f64(tn_rule_since(w, N(0), I(1)));
    case TN_SERVE_EXISTS: return tn_exists(w, E(0));
    case TN_SERVE_FLOAT_BITS: return E(0);
    case TN_SERVE_MIX: return tn_mix_entity(E(0), E(1));
    case TN_SERVE_GUARD_BEGIN: debts->guards++; return tn_guard_begin(w);
    case TN_SERVE_GUARD_END:
        if (!debts->guards) return malformed(w);
        debts->guards--;
        return tn_guard_end(w, N(0));
    case TN_SERVE_COUNT: return of_signed(tn_count(w, N(0), I(1)));
    case TN_SERVE_FIRST: return tn_first(w, N(0));
    case TN_SERVE_LOOP_BEGIN:
        debts->loops++;
        tn_loop_begin(w);
        break;
    case TN_SERVE_LOOP_END:
        if (!debts->loops) return malformed(w);
        debts->loops--;
        tn_loop_end(w);
        break;
    case TN_SERVE_ANNOUNCE:
        if (!tn_exists(w, E(0))) return malformed(w);
        tn_announce(w, E(0));
        break;
    case TN_SERVE_NOTICE: tn_notice(w, E(0), N(1)); break;
    case TN_SERVE_CANCEL_EXPIRIES:
        tn_cancel_expiries(w, E(0), N(1), tn_min_u32(N(2), pack->module.timed_count - N(1)));
        break;
    case TN_SERVE_REMAINING: return tn_of_f64(tn_remaining(w, E(0), N(1)));
    case TN_SERVE_SYSTEM_ENABLE: tn_system_enable(w, N(0), E(1)); break;
    case TN_SERVE_RULE_ENABLE: tn_rule_enable(w, N(0), I(1), E(2)); break;
    case TN_SERVE_PICK: tn_charge(w, tn_form_of_pick(&pack->module, N(0))->count / 8); return tn_pick(w, N(0));
    case TN_SERVE_CHANCE: return tn_chance(w, F(0));
    case TN_SERVE_ROLL: return tn_roll(w, E(0), E(1), E(2), F(3));
    case TN_SERVE_RANDOM_SIGNED: return of_signed(tn_random_signed(w, (int64_t)E(0), (int64_t)E(1)));
    case TN_SERVE_RANDOM_UNSIGNED: return tn_random_unsigned(w, E(0), E(1));
    case TN_SERVE_RANDOM_F32: return tn_of_f32(tn_random_f32(w, tn_as_f32(E(0)), tn_as_f32(E(1))));
    case TN_SERVE_RANDOM_F64: return tn_of_f64(tn_random_f64(w, F(0), F(1)));
    default:
        if (service != TN_SERVE_LINK && (service < TN_SERVE_IS_LINKED || service > TN_SERVE_LINK_REMAINING))
            return change(w, service, operands);
        tn_charge(w, COST_OF_LOOKING + pack->module.relations->items[N(0)].type->size / (BYTES_FOR_A_STEP * 16));
        return tn_serve_links(w, service, operands);
    }
    return 0;
}
