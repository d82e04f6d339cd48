/* Components and singletons by number, for editors. */
#include <tenet/internal.h>

tn_entity tn_next_entity(const tn_world *world, tn_entity previous) {
    for (uint64_t index = previous ? (previous & UINT32_MAX) + 1 : 0; world && index < world->slots.count; index++) {
        const tn_slot *slot = &world->slots.items[index];
        if (slot->flags < TN_SLOT_DYING) return (tn_entity)slot->generation << 32 | index;
    }
    return TN_NONE;
}

static int32_t named(const tn_record_info *records, uint32_t count, const char *name) {
    for (uint32_t i = 0; name && i < count; i++)
        if (strcmp(records[i].type->name, name) == 0) return (int32_t)i;
    return -1;
}

static bool is_in_range(tn_world *w, const char *call, int32_t number, int32_t count) {
    if (number >= 0 && number < count) return true;
    if (w)
        tn_report(w, TN_BAD_ARGUMENT, "%s: the number %ld is out of range; there are %ld", call, (long)number,
                  (long)count);
    return false;
}

int32_t tn_component_count(const tn_world *world) { return world ? (int32_t)world->module->component_count : 0; }

const tn_type *tn_component_type(const tn_world *world, int32_t component) {
    return component >= 0 && component < tn_component_count(world) ? world->module->components[component].type : NULL;
}

int32_t tn_component_named(const tn_world *world, const char *name) {
    return world ? named(world->module->components, world->module->component_count, name) : -1;
}

static bool is_component(tn_world *w, const char *call, int32_t component) {
    return is_in_range(w, call, component, tn_component_count(w));
}

bool tn_component_has(tn_world *world, tn_entity entity, int32_t component) {
    return is_component(world, __func__, component) && tn_may_read(world, world->module, __func__) &&
           tn_has_component(world, entity, (uint32_t)component);
}

void *tn_component_get(tn_world *world, tn_entity entity, int32_t component) {
    if (!is_component(world, __func__, component) || !tn_may_read(world, world->module, __func__)) return NULL;
    return tn_find_component(world, entity, (uint32_t)component);
}

tn_status tn_component_set(tn_world *world, tn_entity entity, int32_t component, const void *value) {
    if (!is_component(world, __func__, component)) return TN_BAD_ARGUMENT;
    const tn_record_info *info = &world->module->components[component];
    if (!value || !info->size) value = info->size ? info->initial : NULL;
    void *zeros = value || !info->size ? NULL : tn_take_block(world, info->size);
    if (!value && info->size && !zeros) return tn_no_memory(world, __func__);
    if (zeros) value = memset(zeros, 0, info->size);
    tn_status status = tn_host_set(world, world->module, __func__, entity, (uint32_t)component, value);
    if (zeros) tn_return_block(world, zeros, info->size);
    return status;
}

tn_status tn_component_changed(tn_world *world, tn_entity entity, int32_t component) {
    if (!is_component(world, __func__, component)) return TN_BAD_ARGUMENT;
    return tn_host_changed(world, world->module, __func__, entity, (uint32_t)component);
}

tn_status tn_component_remove(tn_world *world, tn_entity entity, int32_t component) {
    if (!is_component(world, __func__, component)) return TN_BAD_ARGUMENT;
    return tn_host_remove(world, world->module, __func__, entity, (uint32_t)component);
}

int32_t tn_singleton_count(const tn_world *world) { return world ? (int32_t)world->module->singleton_count : 0; }

const tn_type *tn_singleton_type(const tn_world *world, int32_t singleton) {
    return singleton >= 0 && singleton < tn_singleton_count(world) ? world->module->singletons[singleton].type : NULL;
}

int32_t tn_singleton_named(const tn_world *world, const char *name) {
    return world ? named(world->module->singletons, world->module->singleton_count, name) : -1;
}

void *tn_singleton_get(tn_world *world, int32_t singleton) {
    bool is_readable = is_in_range(world, __func__, singleton, tn_singleton_count(world)) &&
                       tn_may_read(world, world->module, __func__);
    return is_readable ? world->singletons[singleton] : NULL;
}
