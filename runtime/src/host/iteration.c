/* The host's iterations over queries. One that is opened under Tenet code is inner, and must end before that does. */
#include <tenet/internal.h>

tn_iteration tn_iteration_begin(tn_world *w, const tn_module *module, const char *call, tn_handle query) {
    tn_iteration iteration = {NULL, tn_cursor_start(0), NULL, 0, 0, false};
    if (!tn_may_read(w, module, call)) return iteration;
    iteration.world = w;
    iteration.cursor.filter = tn_number_of(w, query);
    iteration.is_inner = w->busy > w->iterations;
    iteration.epoch = w->epochs[iteration.is_inner];
    if (iteration.is_inner) {
        w->inner_iterations++;
    } else {
        w->iterations++;
        tn_begin_busy(w);
    }
    tn_loop_begin(w);
    return iteration;
}

tn_status tn_iteration_end(tn_iteration *iteration, const char *call) {
    if (!tn_iteration_is_open(iteration)) return TN_OK;
    tn_world *w = iteration->world;
    iteration->world = NULL;
    uint32_t *open = iteration->is_inner ? &w->inner_iterations : &w->iterations;
    if (--*open == 0) w->epochs[iteration->is_inner]++;
    if (!iteration->is_inner) tn_end_busy(w);
    tn_loop_end(w);
    return tn_host_drain(w, call);
}

static bool step(tn_iteration *iteration, const char *call, bool (*next)(const tn_world *, tn_cursor *)) {
    if (!tn_iteration_is_open(iteration)) return false;
    if (!tn_out_of_memory(iteration->world) && next(iteration->world, &iteration->cursor)) return true;
    tn_iteration_end(iteration, call);
    return false;
}

bool tn_iteration_next(tn_iteration *iteration, const char *call) {
    return step(iteration, call, tn_cursor_next_candidates);
}

bool tn_iteration_next_exact(tn_iteration *iteration, const char *call) {
    return step(iteration, call, tn_cursor_next);
}
