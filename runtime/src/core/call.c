/* The way in and out of a host's call, when the world is anything but idle. */
#include <tenet/internal.h>

tn_status tn_admit_slowly(tn_world *w, const tn_module *module, const char *call, bool changes_world) {
    if (!w) return TN_BAD_ARGUMENT;
    if (w->module != module && w->module->origin != module)
        return tn_report(w, TN_WRONG_WORLD, "%s: the world belongs to another module, `%s`", call, w->module->name);
    if (tn_out_of_memory(w)) return tn_refuse(w, TN_NO_MEMORY, call, "the world ran out of memory, and cannot go on");
    if (changes_world && w->read_only)
        return tn_refuse(w, TN_BUSY, call, "an `extern pure` function must not change the world");
    return TN_OK;
}

tn_status tn_enter(tn_world *w, const char *call, bool changes_world, tn_call *saved) {
    if (w->busy == w->iterations) tn_renew_steps(w);
    return tn_call_begin(w, w->module, call, changes_world, saved);
}

tn_status tn_admit_idle(tn_world *w, const char *call) {
    if (w && (w->busy || w->is_reporting))
        return tn_refuse(w, TN_BUSY, call, "the world is busy running code or iterating");
    return tn_admit_slowly(w, tn_module_of(w), call, true);
}

tn_status tn_call_begin_slowly(tn_world *w, const tn_module *module, const char *call, bool changes_world) {
    tn_status status = tn_admit_slowly(w, module, call, changes_world);
    if (status != TN_OK) return status;
    /* Recursion through the host is invisible to the compiler, so each call under another one counts. */
    bool is_nested = w->busy > w->iterations;
    return !is_nested || tn_nest(w, call) ? TN_OK : TN_FAULT;
}

void tn_call_end_slowly(tn_world *w) {
    if (w->busy - 1 > w->iterations)
        tn_unnest(w);
    else
        tn_settle(w);
}

void tn_end_block(tn_world *w) {
    w->halted &= ~(uint32_t)TN_HALT_TOO_DEEP;
    if (!w->inner_iterations) return;
    /* Left open, it would hold back the queue for good. */
    for (; w->inner_iterations; w->inner_iterations--) tn_loop_end(w);
    w->epochs[true]++;
    tn_fault(w, "in the host",
             "an extern function or a listener left an iteration open; call its `_end` to leave early");
}

void tn_settle(tn_world *w) {
    tn_end_block(w);
    if (w->queue.count && !w->iterations) tn_drain(w);
}
