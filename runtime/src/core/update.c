/* A world's life: `init`, updates and `shutdown`. */
#include <tenet/internal.h>

void tn_run_blocks(tn_world *w, tn_block_list blocks, const bool *skipped_systems) {
    for (uint32_t i = 0; i < blocks.count && !tn_out_of_memory(w); i++) {
        if (skipped_systems && skipped_systems[blocks.items[i].system]) continue;
        w->callee = blocks.items[i].code;
        blocks.items[i].run(w);
        tn_settle(w);
    }
}

static void initialise(tn_world *w) {
    if (w->resume) w->resume(w);
    if (w->is_initialised) return;
    w->is_initialised = true;
    tn_run_blocks(w, w->module->on_init, NULL);
}

/* A step is due this much early. The second term is for periods that are no longer than the usual slack. */
static double slack_of(double period) { return tn_min_f64(TN_TIME_SLACK, period / 1024); }

/* All of an update but its `update` blocks. `end` is the time after these `seconds`. */
static void pass_time(tn_world *w, double seconds, double end) {
    w->now = end;
    w->dt = (float)seconds;
    tn_end_due_fields(w);
    if (w->link_stores) w->module->relations->code->end_due_fields(w);
    tn_deliver_due_posts(w);
    for (uint32_t i = 0; i < w->module->period_count; i++) {
        const tn_period_info *period = &w->module->periods[i];
        for (w->clocks[i] += seconds; w->clocks[i] >= period->seconds - slack_of(period->seconds);) {
            /* Once the interpreter has stopped, the steps that are left would run nothing. */
            w->clocks[i] = w->machine.is_stopped ? 0 : w->clocks[i] - period->seconds;
            w->dt = (float)period->seconds;
            tn_run_blocks(w, period->blocks, w->disabled_systems);
        }
    }
}

/* 0 without fixed steps. */
static double shortest_period(const tn_world *w) { return w->module->period_count ? w->module->periods->seconds : 0; }

const char *tn_step_problem(const tn_world *w, double seconds) {
    if (!(seconds >= 0 && seconds < HUGE_VAL)) return "the step must be finite and not negative";
    if (w->module->period_count && seconds / shortest_period(w) > TN_MAX_SLICES)
        return "the step is longer than 1,000,000 of the shortest fixed step; pass less time in each update";
    return NULL;
}

/* Now and then, memory that has gone unused is given back. Nothing that a program can see depends on when. */
static void trim(tn_world *w) {
    enum { MOST_UPDATES = 64, MOST_SECONDS = 1 };
    if (++w->updates_since_trim < MOST_UPDATES && w->now < w->trimmed_at + MOST_SECONDS) return;
    w->updates_since_trim = 0;
    w->trimmed_at = w->now;
    tn_trim_tables(w);
    tn_trim_pool(w);
    tn_trim_marks(w);
    if (w->module->ledgers) w->module->ledgers->code->trim(w);
    tn_trim_expiries(w);
    tn_trim_posts(w);
    w->queue.items = tn_shrink(w, w->queue.items, &w->queue.capacity, w->longest_queue, 1);
    w->draining.items = tn_shrink(w, w->draining.items, &w->draining.capacity, w->longest_queue, 1);
    w->longest_queue = 0;
}

void tn_advance(tn_world *w, double seconds) {
    initialise(w);
    double start = w->now;
    double slice = shortest_period(w);
    double done = 0;
    if (slice > 0 && seconds > TN_MOST_UNSLICED_STEPS * slice + slack_of(slice)) {
        for (uint32_t slices = 1; slices * slice < seconds - slack_of(slice); slices++) {
            if (tn_out_of_memory(w) || w->machine.is_stopped) break;
            done = slices * slice; /* a product, since a sum would drift */
            pass_time(w, slice, start + done);
        }
    }
    pass_time(w, seconds - done, start + seconds);
    w->dt = (float)seconds;
    tn_run_blocks(w, w->module->on_update, w->disabled_systems);
    if (!tn_out_of_memory(w)) trim(w);
}

static tn_status begin_outermost(tn_world *w, const char *call, tn_call *saved) {
    if (!w) return TN_BAD_ARGUMENT;
    tn_status status = tn_admit_idle(w, call);
    return status == TN_OK ? tn_enter(w, call, true, saved) : status;
}

tn_status tn_init(tn_world *world) {
    tn_call call;
    tn_status status = begin_outermost(world, "tn_init", &call);
    if (status != TN_OK) return status;
    initialise(world);
    return tn_call_end(world, &call);
}

tn_status tn_update(tn_world *world, double seconds) {
    const char *problem = world ? tn_step_problem(world, seconds) : NULL;
    if (problem) return tn_refuse(world, TN_BAD_ARGUMENT, "tn_update", problem);
    tn_call call;
    tn_status status = begin_outermost(world, "tn_update", &call);
    if (status != TN_OK) return status;
    tn_advance(world, seconds);
    return tn_call_end(world, &call);
}

tn_status tn_shut_down(tn_world *w) {
    tn_call call;
    if (!w->is_initialised || tn_out_of_memory(w) || begin_outermost(w, "tn_world_free", &call) != TN_OK) return TN_OK;
    tn_run_blocks(w, w->module->on_shutdown, w->new_systems);
    return tn_call_end(w, &call);
}
