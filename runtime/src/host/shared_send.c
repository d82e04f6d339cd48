/* The host's send of any compiled event, for a program that has too many events to give each its own. */
#include <tenet/internal.h>

tn_status tn_shared_send(tn_world *w, const tn_entry *entry, const char *call, tn_entity target, void *event) {
    tn_call saved;
    tn_status sent = tn_call_begin(w, w->module, call, true, &saved);
    if (sent != TN_OK) return sent;
    if (target && !tn_is_alive(w, target))
        sent = tn_not_alive(w, call);
    else if (!w->module->events[entry->number].deliver(w, target, event, event))
        sent = TN_CANCELLED;
    tn_status outcome = tn_call_end(w, &saved);
    return outcome == TN_OK ? sent : outcome;
}
