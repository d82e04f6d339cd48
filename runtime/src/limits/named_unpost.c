/* `unpost` by name. It is apart from the other calls by name, so that they do not link its code. */
#include <tenet/internal.h>

tn_status tn_event_unpost(tn_world *world, tn_handle event, tn_entity target) {
    if (!tn_entry_for(world, __func__, event, TN_EVENT)) return TN_BAD_ARGUMENT;
    return tn_host_unpost(world, world->module, __func__, event, target);
}
