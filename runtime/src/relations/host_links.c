/* The host's way to links. Its changes take effect at once, even in a busy world. */
#include <tenet/internal.h>

static tn_status admit_ends(tn_world *w, const tn_module *module, const char *call, tn_entity source,
                            tn_entity target) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    return tn_is_alive(w, source) && tn_is_alive(w, target) ? TN_OK : tn_not_alive(w, call);
}

tn_status tn_host_link(tn_world *w, const tn_module *module, const char *call, tn_handle relation, tn_entity source,
                       tn_entity target, const void *value) {
    tn_status status = admit_ends(w, module, call, source, target);
    if (status != TN_OK) return status;
    uint32_t number = tn_number_of(w, relation);
    if (!value && w->module->relations->items[number].initial) return tn_refuse_value(w, call);
    return tn_store_link(w, number, source, target, value) ? TN_OK : tn_no_memory(w, call);
}

tn_status tn_host_unlink(tn_world *w, const tn_module *module, const char *call, tn_handle relation, tn_entity source,
                         tn_entity target) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    if (!tn_exists(w, source) || !tn_exists(w, target)) return tn_not_alive(w, call);
    tn_unlink(w, tn_number_of(w, relation), source, target);
    return TN_OK;
}

bool tn_host_is_linked(tn_world *w, const tn_module *module, const char *call, tn_handle relation, tn_entity source,
                       tn_entity target) {
    return tn_may_read(w, module, call) && tn_find_link(w, tn_number_of(w, relation), source, target);
}

void *tn_host_get_link(tn_world *w, const tn_module *module, const char *call, tn_handle relation, tn_entity source,
                       tn_entity target) {
    if (!tn_may_read(w, module, call)) return NULL;
    uint32_t number = tn_number_of(w, relation);
    tn_link *link = tn_find_link(w, number, source, target);
    return link && w->module->relations->items[number].initial ? tn_data_of_link(&w->link_stores[number], link) : NULL;
}

int32_t tn_host_list_links(tn_world *w, const tn_module *module, const char *call, tn_handle relation, tn_side side,
                           tn_entity entity, tn_entity *others, int32_t capacity) {
    tn_status status = tn_serves(w, module) ? TN_OK : tn_admit_slowly(w, module, call, false);
    if (status != TN_OK) return status;
    if (capacity < 0 || (capacity && !others)) return tn_refuse_array(w, call);
    return tn_list_links(w, tn_number_of(w, relation), side, entity, others, capacity);
}

tn_status tn_host_link_for(tn_world *w, const tn_module *module, const char *call, tn_handle relation, uint32_t member,
                           tn_entity source, tn_entity target, const void *value, double seconds) {
    tn_status status = admit_ends(w, module, call, source, target);
    if (status != TN_OK) return status;
    if (isnan(seconds)) return tn_refuse_duration(w, call);
    uint32_t number = tn_number_of(w, relation);
    double time = tn_time_after(w, seconds);
    tn_link *link = tn_reserve_link_expiry(w, number) ? tn_obtain_link(w, number, source, target) : NULL;
    if (!link) return tn_no_memory(w, call);
    const tn_member *field = &w->module->relations->items[number].type->members[member];
    memmove((char *)tn_data_of_link(&w->link_stores[number], link) + field->offset, value, field->type->size);
    tn_set_link_expiry(w, number, link, member, time);
    return TN_OK;
}

double tn_host_link_remaining(tn_world *w, const tn_module *module, const char *call, tn_handle relation,
                              uint32_t member, tn_entity source, tn_entity target) {
    return tn_may_read(w, module, call) ? tn_link_remaining(w, tn_number_of(w, relation), member, source, target) : 0;
}
