/* Listeners and posts. A send that nobody listens to never comes here: it is straight-line generated code. */
#include <tenet/internal.h>

/* ---- Listeners ---- */

/* The place of the first listener that runs after this one. */
static uint32_t place_after(const tn_event_state *state, tn_listener latest) {
    uint32_t low = 0;
    uint32_t high = state->listeners.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        const tn_listener *other = &state->listeners.items[middle];
        if (other->priority > latest.priority || (other->priority == latest.priority && other->order <= latest.order))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static tn_status tell(tn_world *w, const tn_event_info *info, const tn_listener *listener, tn_entity target,
                      void *value) {
    if (listener->is_typed) return info->tell(listener->function, w, target, value, listener->user);
    return ((tn_event_listener *)listener->function)(w, target, info->size ? value : NULL, listener->user);
}

bool tn_send_with_listeners(tn_world *w, uint32_t event, tn_entity target, void *value) {
    const tn_event_info *info = &w->module->events[event];
    const tn_event_state *state = &w->events[event];
    uint64_t *stream = w->stream;
    w->stream = &w->world_stream;

    /* Listeners may come and go meanwhile, so the next is looked up each time. Newcomers do not hear this send. */
    uint64_t newest = w->next_listener;
    tn_listener latest = {NULL, NULL, 0, INT32_MAX, false};
    bool is_cancelled = false;
    for (uint32_t handled = 0; !is_cancelled && !tn_out_of_memory(w) && (!target || tn_is_alive(w, target));) {
        uint32_t place = place_after(state, latest);
        while (place < state->listeners.count && state->listeners.items[place].order > newest) place++;
        const tn_listener *listener = place < state->listeners.count ? &state->listeners.items[place] : NULL;
        if (handled < info->handlers.count &&
            (!listener || info->handlers.items[handled].priority >= listener->priority)) {
            w->callee = info->handlers.items[handled].code;
            is_cancelled = info->handlers.items[handled++].run(w, target, value);
        } else if (listener) {
            latest = *listener;
            is_cancelled = tell(w, info, &latest, target, value) == TN_CANCELLED;
        } else {
            break;
        }
    }
    w->stream = stream;
    return !is_cancelled;
}

tn_status tn_host_listen(tn_world *w, const tn_module *module, const char *call, tn_handle handle, int32_t priority,
                         tn_any_listener *function, void *user, bool is_typed) {
    tn_status status = tn_admit_slowly(w, module, call, true);
    if (status != TN_OK) return status;
    if (!function) return tn_refuse(w, TN_BAD_ARGUMENT, call, "the listener is NULL");
    uint32_t event = tn_number_of(w, handle);
    tn_event_state *state = &w->events[event];
    if (!TN_RESERVE(w, state->listeners, 1)) return tn_no_memory(w, call);
    tn_listener added = {function, user, ++w->next_listener, priority, is_typed};
    uint32_t place = place_after(state, added);
    tn_listener *at = &state->listeners.items[place];
    memmove(at + 1, at, (state->listeners.count++ - place) * sizeof *at);
    *at = added;
    w->heard_events |= (uint64_t)1 << event % 64;
    return TN_OK;
}

tn_status tn_host_unlisten(tn_world *w, const tn_module *module, const char *call, tn_handle event,
                           tn_any_listener *function, void *user) {
    tn_status status = tn_admit_slowly(w, module, call, true);
    if (status != TN_OK) return status;
    tn_event_state *state = &w->events[tn_number_of(w, event)];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->listeners.count; i++) {
        tn_listener listener = state->listeners.items[i];
        if (listener.function != function || listener.user != user) state->listeners.items[kept++] = listener;
    }
    if (kept == state->listeners.count)
        return tn_refuse(w, TN_BAD_ARGUMENT, call, "that function is not listening with that `user`");
    state->listeners.count = kept;
    return TN_OK;
}

/* ---- Posts ---- */

/* Such a post leaves no trace, not even a drain, so it may be dropped at any time. */
static bool is_lost(const tn_world *w, const tn_mark *post) {
    return post->time == TN_UNPOSTED || (post->entity && !tn_is_alive(w, post->entity));
}

static void free_value(tn_world *w, const tn_mark *post) {
    tn_event_state *state = &w->events[post->key];
    memcpy(state->posted.items + post->place, &state->free_place, sizeof state->free_place);
    state->free_place = post->place + 1;
    state->waiting--;
}

void tn_drop_lost_posts(tn_world *w) {
    uint32_t count = w->posts.count;
    w->posts.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_lost(w, &w->posts.items[i]))
            free_value(w, &w->posts.items[i]);
        else
            tn_heap_push(&w->posts, w->posts.items[i]);
    }
}

/* The posts to entities that are gone make way before the heap may grow. */
static bool make_room(tn_world *w) {
    if (w->posts.count < w->posts.capacity) return true;
    tn_drop_lost_posts(w);
    uint32_t wanted = w->posts.count / 4 + 1;
    return TN_RESERVE(w, w->posts, wanted);
}

void tn_trim_posts(tn_world *w) {
    if (tn_is_nearly_all(w, w->posts.items, w->posts.count, is_lost)) tn_drop_lost_posts(w);
    TN_TRIM(w, w->posts);
    TN_TRIM(w, w->due_posts);
    for (tn_event_state *state = w->events; state != w->events + w->module->event_count; state++) {
        if (state->waiting) continue;
        state->posted.count = state->free_place = 0;
        TN_TRIM(w, state->posted);
    }
}

char *tn_schedule_post(tn_world *w, uint32_t event, tn_entity target, double time) {
    tn_event_state *state = &w->events[event];
    uint32_t size = w->module->events[event].size;
    uint32_t room = tn_max_u32(size, sizeof state->free_place);
    if (!make_room(w) || (!state->free_place && !TN_RESERVE(w, state->posted, room))) return NULL;
    uint32_t place = state->free_place ? state->free_place - 1 : state->posted.count;
    if (state->free_place)
        memcpy(&state->free_place, state->posted.items + place, sizeof state->free_place);
    else
        state->posted.count += room;
    state->waiting++;
    tn_heap_push(&w->posts, (tn_mark){target, time, w->next_order++, event, place});
    return state->posted.items + place;
}

static bool delay_post(tn_world *w, uint32_t event, tn_entity target, const void *value, double seconds) {
    char *place = tn_schedule_post(w, event, target, tn_time_after(w, seconds));
    if (place && value) memcpy(place, value, w->module->events[event].size);
    return place;
}

void tn_post(tn_world *w, uint32_t event, tn_entity target, const void *value) {
    if (!tn_enqueue(w, TN_CHANGE_POST, target, event, value)) tn_break(w);
}

void tn_post_after(tn_world *w, uint32_t event, tn_entity target, const void *value, double seconds) {
    if (!delay_post(w, event, target, value, seconds)) tn_break(w);
}

tn_status tn_host_post(tn_world *w, const tn_module *module, const char *call, tn_handle handle, tn_entity target,
                       const void *value, const double *delay) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    uint32_t event = tn_number_of(w, handle);
    if (!value && w->module->events[event].size) return tn_refuse(w, TN_BAD_ARGUMENT, call, "the event is NULL");
    if (delay && isnan(*delay)) return tn_refuse(w, TN_BAD_ARGUMENT, call, "the delay is not a number");
    if (target && !tn_is_alive(w, target)) return tn_not_alive(w, call);
    bool is_posted =
        delay ? delay_post(w, event, target, value, *delay) : tn_enqueue(w, TN_CHANGE_POST, target, event, value);
    return is_posted ? tn_host_drain(w, call) : tn_no_memory(w, call);
}

void tn_deliver(tn_world *w, uint32_t event, tn_entity target, const void *bytes) {
    const tn_event_info *info = &w->module->events[event];
    w->latest_handler = info->where;
    w->callee = info;
    info->deliver(w, target, bytes, NULL);
    tn_end_block(w);
}

void tn_deliver_due_posts(tn_world *w) {
    /* They are taken out first, so that what their handlers post waits for a later update. */
    w->due_posts.count = 0;
    while (w->posts.count && tn_reached(w, w->posts.items[0].time) && !tn_out_of_memory(w)) {
        if (TN_RESERVE(w, w->due_posts, 1))
            w->due_posts.items[w->due_posts.count++] = tn_heap_pop(&w->posts);
        else
            tn_break(w);
    }
    for (uint32_t i = 0; i < w->due_posts.count && !tn_out_of_memory(w); i++) {
        tn_mark post = w->due_posts.items[i];
        bool is_wanted = !is_lost(w, &post);
        if (is_wanted) tn_deliver(w, post.key, post.entity, w->events[post.key].posted.items + post.place);
        free_value(w, &post);
        if (is_wanted) tn_settle(w);
    }
}

void tn_free_events(tn_world *w) {
    for (uint32_t i = 0; i < w->module->event_count; i++) {
        TN_RELEASE(w, w->events[i].listeners);
        TN_RELEASE(w, w->events[i].posted);
    }
    TN_RELEASE(w, w->posts);
    TN_RELEASE(w, w->due_posts);
}
