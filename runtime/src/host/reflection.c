/* Components and singletons by number, for editors. */
#include <tenet/internal.h>

tn_entity tn_next_entity(const tn_world *world, tn_entity previous) {
    for (uint64_t index = previous ? (previous & UINT32_MAX) + 1 : 0; world && index < world->slots.count; index++) {
        const tn_slot *slot = &world->slots.items[index];
        if (slot->flags < TN_SLOT_DYING) return (tn_entity)slot->generation << 32 | index;
    }
    return TN_NONE;
}

/* A world's components or its singletons, by the host's numbers. */
typedef struct records {
    const tn_record_info *items;
    const tn_numbering *numbering;
    uint32_t count;
} records;

static records records_of(const tn_world *w, bool are_singletons) {
    records list = {NULL, NULL, 0};
    if (!w) return list;
    list.items = are_singletons ? w->module->singletons : w->module->components;
    list.numbering = are_singletons ? &w->module->singleton_numbers : &w->module->component_numbers;
    list.count =
        tn_host_count(list.numbering, are_singletons ? w->module->singleton_count : w->module->component_count);
    return list;
}

/* What a reload has dropped stays in the list, as a record with no name that nothing has. */
static const tn_type *type_at(records list, int32_t number) {
    static const tn_type retired = {TN_KIND_RECORD, "", NULL, 0, 0, NULL, NULL, 0, 0, NULL, false};
    if ((uint32_t)number >= list.count) return NULL;
    uint32_t own = tn_own_number(list.numbering, (uint32_t)number);
    return own == TN_NO_INDEX ? &retired : list.items[own].type;
}

static int32_t named(records list, const char *name) {
    for (int32_t i = 0; name && *name && i < (int32_t)list.count; i++)
        if (strcmp(type_at(list, i)->name, name) == 0) return i;
    return -1;
}

/* The program's own number; or TN_NO_INDEX, after saying so if it is out of range. */
static uint32_t own_number(tn_world *w, const char *call, bool is_singleton, int32_t number) {
    records list = records_of(w, is_singleton);
    if ((uint32_t)number < list.count) return tn_own_number(list.numbering, (uint32_t)number);
    if (w)
        tn_report(w, TN_BAD_ARGUMENT, "%s: the number %ld is out of range; there are %lu", call, (long)number,
                  (unsigned long)list.count);
    return TN_NO_INDEX;
}

/* The same, for a call that cannot pass over a component that is gone. */
static uint32_t changed_component(tn_world *w, const char *call, int32_t component) {
    uint32_t own = own_number(w, call, false, component);
    if (own == TN_NO_INDEX && tn_component_type(w, component))
        tn_refuse(w, TN_BAD_ARGUMENT, call, "a reload has dropped or changed the component; look it up again");
    return own;
}

int32_t tn_component_count(const tn_world *world) { return (int32_t)records_of(world, false).count; }

const tn_type *tn_component_type(const tn_world *world, int32_t component) {
    return type_at(records_of(world, false), component);
}

int32_t tn_component_named(const tn_world *world, const char *name) { return named(records_of(world, false), name); }

bool tn_component_has(tn_world *world, tn_entity entity, int32_t component) {
    uint32_t own = own_number(world, __func__, false, component);
    return own != TN_NO_INDEX && tn_may_read(world, world->module, __func__) && tn_has_component(world, entity, own);
}

void *tn_component_get(tn_world *world, tn_entity entity, int32_t component) {
    uint32_t own = own_number(world, __func__, false, component);
    if (own == TN_NO_INDEX || !tn_may_read(world, world->module, __func__)) return NULL;
    return tn_find_component(world, entity, own);
}

tn_status tn_component_set(tn_world *world, tn_entity entity, int32_t component, const void *value) {
    uint32_t own = changed_component(world, __func__, component);
    if (own == TN_NO_INDEX) return TN_BAD_ARGUMENT;
    const tn_record_info *info = &world->module->components[own];
    if (!value || !info->size) value = info->size ? info->initial : NULL;
    void *zeros = value || !info->size ? NULL : tn_take_block(world, info->size);
    if (!value && info->size && !zeros) return tn_no_memory(world, __func__);
    if (zeros) value = memset(zeros, 0, info->size);
    tn_status status = tn_host_set(world, world->module, __func__, entity, own, value);
    if (zeros) tn_return_block(world, zeros, info->size);
    return status;
}

tn_status tn_component_changed(tn_world *world, tn_entity entity, int32_t component) {
    uint32_t own = changed_component(world, __func__, component);
    return own == TN_NO_INDEX ? TN_BAD_ARGUMENT : tn_host_changed(world, world->module, __func__, entity, own);
}

tn_status tn_component_remove(tn_world *world, tn_entity entity, int32_t component) {
    uint32_t own = changed_component(world, __func__, component);
    return own == TN_NO_INDEX ? TN_BAD_ARGUMENT : tn_host_remove(world, world->module, __func__, entity, own);
}

int32_t tn_singleton_count(const tn_world *world) { return (int32_t)records_of(world, true).count; }

const tn_type *tn_singleton_type(const tn_world *world, int32_t singleton) {
    return type_at(records_of(world, true), singleton);
}

int32_t tn_singleton_named(const tn_world *world, const char *name) { return named(records_of(world, true), name); }

void *tn_singleton_get(tn_world *world, int32_t singleton) {
    uint32_t own = own_number(world, __func__, true, singleton);
    return own != TN_NO_INDEX && tn_may_read(world, world->module, __func__) ? world->singletons[own] : NULL;
}
