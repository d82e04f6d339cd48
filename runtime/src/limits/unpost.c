/* Takes back posts, wherever they wait. */
#include <tenet/internal.h>

/* Gives whether there were any. */
static bool void_posts(tn_mark_list posts, uint32_t event, tn_entity target) {
    bool has_any = false;
    for (uint32_t i = 0; i < posts.count; i++) {
        if (posts.items[i].key != event || posts.items[i].entity != target) continue;
        posts.items[i].time = TN_UNPOSTED;
        has_any = true;
    }
    return has_any;
}

static void void_queued(tn_bytes queue, uint32_t event, tn_entity target) {
    tn_queued next;
    for (uint32_t at = 0; at < queue.count; at += (uint32_t)sizeof next + next.value_size) {
        memcpy(&next, queue.items + at, sizeof next);
        if (next.change != TN_CHANGE_POST || next.subject != event || next.entity != target) continue;
        next.change = TN_CHANGE_NOTHING;
        memcpy(queue.items + at, &next, sizeof next);
    }
}

void tn_unpost(tn_world *w, uint32_t event, tn_entity target) {
    void_queued(w->queue, event, target);
    void_queued(w->draining, event, target);
    if (!w->events[event].waiting) return;
    void_posts(w->due_posts, event, target);
    if (void_posts(w->posts, event, target)) tn_drop_lost_posts(w);
}

tn_status tn_host_unpost(tn_world *w, const tn_module *module, const char *call, tn_handle event, tn_entity target) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    if (target && !tn_is_alive(w, target)) return tn_not_alive(w, call);
    tn_unpost(w, tn_number_of(w, event), target);
    return TN_OK;
}
