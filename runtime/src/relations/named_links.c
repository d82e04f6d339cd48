/* Relations by name. Each call checks its handle, and then goes the way of its twin in the generated header. */
#include <tenet/internal.h>

/* These two are apart so that the usual way calls nothing before its twin, and has no arguments to save. */
static bool is_relation(const tn_world *w, tn_handle handle) {
    return w && handle - 1 < w->module->entry_count &&
           w->module->entries[handle - 1].declaration.category == TN_RELATION;
}

static tn_status refuse(tn_world *w, const char *call, tn_handle handle) {
    tn_entry_for(w, call, handle, TN_RELATION);
    return TN_BAD_ARGUMENT;
}

tn_status tn_relation_set(tn_world *world, tn_handle relation, tn_entity source, tn_entity target, const void *data) {
    if (!is_relation(world, relation)) return refuse(world, __func__, relation);
    if (!data) data = world->module->relations->items[tn_number_of(world, relation)].initial;
    return tn_host_link(world, world->module, __func__, relation, source, target, data);
}

tn_status tn_relation_remove(tn_world *world, tn_handle relation, tn_entity source, tn_entity target) {
    if (!is_relation(world, relation)) return refuse(world, __func__, relation);
    return tn_host_unlink(world, world->module, __func__, relation, source, target);
}

bool tn_relation_has(tn_world *world, tn_handle relation, tn_entity source, tn_entity target) {
    if (is_relation(world, relation))
        return tn_host_is_linked(world, world->module, __func__, relation, source, target);
    refuse(world, __func__, relation);
    return false;
}

void *tn_relation_get(tn_world *world, tn_handle relation, tn_entity source, tn_entity target) {
    if (is_relation(world, relation)) return tn_host_get_link(world, world->module, __func__, relation, source, target);
    refuse(world, __func__, relation);
    return NULL;
}

int32_t tn_relation_targets(tn_world *world, tn_handle relation, tn_entity source, tn_entity *targets,
                            int32_t capacity) {
    if (!is_relation(world, relation)) return refuse(world, __func__, relation);
    return tn_host_list_links(world, world->module, __func__, relation, TN_FROM, source, targets, capacity);
}

int32_t tn_relation_sources(tn_world *world, tn_handle relation, tn_entity target, tn_entity *sources,
                            int32_t capacity) {
    if (!is_relation(world, relation)) return refuse(world, __func__, relation);
    return tn_host_list_links(world, world->module, __func__, relation, TN_TO, target, sources, capacity);
}

static bool has_timed_field(const tn_world *w, tn_handle relation, uint32_t member) {
    const tn_type *type = is_relation(w, relation) ? w->module->entries[relation - 1].declaration.data : NULL;
    return type && member < type->count && type->members[member].is_timed;
}

static tn_status refuse_field(tn_world *w, const char *call, tn_handle relation, uint32_t member) {
    if (!is_relation(w, relation)) return refuse(w, call, relation);
    return tn_report(w, TN_BAD_ARGUMENT, "%s: member %lu of `%s` is not a timed field", call, (unsigned long)member,
                     w->module->entries[relation - 1].declaration.name);
}

tn_status tn_relation_set_for(tn_world *world, tn_handle relation, uint32_t member, tn_entity source, tn_entity target,
                              const void *value, double seconds) {
    if (!has_timed_field(world, relation, member)) return refuse_field(world, __func__, relation, member);
    if (!value) return tn_refuse_value(world, __func__);
    return tn_host_link_for(world, world->module, __func__, relation, member, source, target, value, seconds);
}

double tn_relation_remaining(tn_world *world, tn_handle relation, uint32_t member, tn_entity source, tn_entity target) {
    if (has_timed_field(world, relation, member))
        return tn_host_link_remaining(world, world->module, __func__, relation, member, source, target);
    refuse_field(world, __func__, relation, member);
    return 0;
}
