/* The passing of time. */
#include "internal.h"

tn_status tn_init(tn_world *world) {
    tn_status status = tn_admit_idle(world, "tn_init");
    if (status == TN_OK) world->is_initialised = true;
    return status;
}

void tn_advance(tn_world *w, double seconds) {
    w->is_initialised = true;
    w->now += seconds;
    w->dt = (float)seconds;
    tn_end_due_fields(w);
}

tn_status tn_update(tn_world *world, double seconds) {
    tn_call call;
    tn_status status = tn_admit_idle(world, "tn_update");
    if (status != TN_OK) return status;
    if (!tn_is_step(seconds))
        return tn_refuse(world, TN_BAD_ARGUMENT, "tn_update", "the step must be finite and not negative");
    status = tn_call_begin(world, world->module, "tn_update", true, &call);
    if (status != TN_OK) return status;
    tn_advance(world, seconds);
    return tn_call_end(world, &call);
}
