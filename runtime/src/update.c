/* A world's life: `init`, updates and `shutdown`. */
#include "internal.h"

static void run_blocks(tn_world *w, tn_block_list blocks, bool only_enabled) {
    for (uint32_t i = 0; i < blocks.count && !tn_out_of_memory(w); i++) {
        if (only_enabled && !tn_system_is_on(w, blocks.items[i].system)) continue;
        blocks.items[i].run(w);
        tn_settle(w);
    }
}

static void initialise(tn_world *w) {
    if (w->is_initialised) return;
    w->is_initialised = true;
    run_blocks(w, w->module->on_init, false);
}

static void run_fixed_steps(tn_world *w, const tn_period_info *period, double *clock) {
    for (int steps = 1; *clock >= period->seconds - TN_TIME_SLACK; steps++) {
        *clock -= period->seconds;
        w->dt = (float)period->seconds;
        run_blocks(w, period->blocks, true);
        if (steps < TN_MAX_FIXED_STEPS) continue;
        *clock = 0;
        break;
    }
}

void tn_advance(tn_world *w, double seconds) {
    initialise(w);
    w->now += seconds;
    w->dt = (float)seconds;
    tn_end_due_fields(w);
    tn_deliver_due_posts(w);
    for (uint32_t i = 0; i < w->module->period_count; i++) {
        w->clocks[i] += seconds;
        run_fixed_steps(w, &w->module->periods[i], &w->clocks[i]);
    }
    w->dt = (float)seconds;
    run_blocks(w, w->module->on_update, true);
}

static tn_status begin_outermost(tn_world *w, const char *call, tn_call *saved) {
    if (!w) return TN_BAD_ARGUMENT;
    tn_status status = tn_admit_idle(w, call);
    return status == TN_OK ? tn_call_begin(w, w->module, call, true, saved) : status;
}

tn_status tn_init(tn_world *world) {
    tn_call call;
    tn_status status = begin_outermost(world, "tn_init", &call);
    if (status != TN_OK) return status;
    initialise(world);
    return tn_call_end(world, &call);
}

tn_status tn_update(tn_world *world, double seconds) {
    if (world && !tn_is_step(seconds))
        return tn_refuse(world, TN_BAD_ARGUMENT, "tn_update", "the step must be finite and not negative");
    tn_call call;
    tn_status status = begin_outermost(world, "tn_update", &call);
    if (status != TN_OK) return status;
    tn_advance(world, seconds);
    return tn_call_end(world, &call);
}

tn_status tn_shut_down(tn_world *w) {
    tn_call call;
    if (!w->is_initialised || tn_out_of_memory(w) || begin_outermost(w, "tn_world_free", &call) != TN_OK) return TN_OK;
    run_blocks(w, w->module->on_shutdown, false);
    return tn_call_end(w, &call);
}
