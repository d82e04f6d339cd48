/* The host's spawns. */
#include <tenet/internal.h>

/* An entity with no components. */
static const tn_prefab_info blank = {"", 0, NULL, {NULL, 0}};

/* Makes sure that the next so many entities can get the prefab's loose components. Their slots will come from the free
 * list, and then from the end. */
static bool reserve_loose_parts(tn_world *w, const tn_prefab_info *prefab, uint32_t count) {
    for (uint32_t i = 0; i < prefab->loose_parts.count; i++) {
        tn_set *set = TN_SET_OF(w, w->module->components[prefab->loose_parts.items[i].component].loose);
        for (uint32_t made = 0, link = w->free_slot, end = w->slots.count; made < count; made++) {
            if (!tn_reserve_in_set(w, set, link ? link - 1 : end++, count)) return false;
            if (link) link = tn_next_free(&w->slots.items[link - 1]);
        }
    }
    return true;
}

static tn_entity create(tn_world *w, tn_table *table, const tn_prefab_info *prefab) {
    tn_entity entity = tn_create(w, table, prefab->values);
    for (uint32_t i = 0; entity && i < prefab->loose_parts.count; i++) {
        const tn_loose_part *part = &prefab->loose_parts.items[i];
        if (!tn_join_set(w, TN_SET_OF(w, w->module->components[part->component].loose), entity, part->value))
            return TN_NONE;
    }
    return entity;
}

/* For a table with `enter` handlers. Each entity is announced before the next is made. */
static tn_status spawn_announced(tn_world *w, const char *call, tn_table *table, const tn_prefab_info *prefab,
                                 int32_t count, tn_entity *spawned) {
    tn_call saved;
    tn_status status = tn_enter(w, call, true, &saved);
    if (status != TN_OK) return status;
    for (int32_t i = 0; i < count && !tn_out_of_memory(w); i++) {
        tn_entity entity = create(w, table, prefab);
        if (spawned) spawned[i] = entity;
        if (entity)
            tn_announce(w, entity);
        else
            tn_break(w);
        if (w->busy - 1 == w->iterations) tn_end_block(w);
    }
    return tn_call_end(w, &saved);
}

static tn_status spawn_many(tn_world *w, const char *call, const tn_prefab_info *prefab, int32_t count,
                            tn_entity *spawned) {
    static const uint16_t no_components[] = {TN_END};
    if (prefab == &blank && !w->empty_table) w->empty_table = tn_table_of(w, no_components);
    tn_table *table = prefab == &blank ? w->empty_table : tn_table_of_shape(w, prefab->shape);
    if (!table || !tn_reserve_entities(w, table, (uint32_t)count) || !reserve_loose_parts(w, prefab, (uint32_t)count))
        return tn_no_memory(w, call);
    if (table->has_on_enter) return spawn_announced(w, call, table, prefab, count, spawned);
    if (!prefab->loose_parts.count) tn_create_many(w, table, prefab->values, (uint32_t)count, spawned);
    for (int32_t i = 0; prefab->loose_parts.count && i < count; i++) {
        tn_entity entity = create(w, table, prefab);
        if (spawned) spawned[i] = entity;
    }
    return TN_OK;
}

/* `table` is the prefab's, if it has one yet. */
static inline tn_entity spawn_one(tn_world *w, const char *call, const tn_prefab_info *prefab, tn_table *table) {
    tn_entity entity = TN_NONE;
    if (TN_UNLIKELY(!table || table->has_on_enter || prefab->loose_parts.count))
        return spawn_many(w, call, prefab, 1, &entity) == TN_NO_MEMORY ? TN_NONE : entity;
    entity = tn_create(w, table, prefab->values);
    if (TN_UNLIKELY(!entity)) tn_no_memory(w, call);
    return entity;
}

tn_entity tn_spawn(tn_world *world) {
    if (tn_admit(world, tn_module_of(world), "tn_spawn") != TN_OK) return TN_NONE;
    return spawn_one(world, "tn_spawn", &blank, world->empty_table);
}

static tn_entity spawn_prefab(tn_world *w, const char *call, uint32_t number) {
    const tn_prefab_info *info = &w->module->prefabs[number];
    return spawn_one(w, call, info, w->shapes[info->shape]);
}

tn_entity tn_request_spawn(tn_world *w, const tn_module *module, const char *call, tn_handle prefab) {
    return tn_admit(w, module, call) == TN_OK ? spawn_prefab(w, call, tn_number_of(w, prefab)) : TN_NONE;
}

tn_status tn_host_spawn_many(tn_world *w, const tn_module *module, const char *call, tn_handle prefab, int32_t count,
                             tn_entity *spawned) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    if (count < 0) return tn_refuse(w, TN_BAD_ARGUMENT, call, "the count is negative");
    return count ? spawn_many(w, call, &w->module->prefabs[tn_number_of(w, prefab)], count, spawned) : TN_OK;
}

tn_entity tn_spawn_named(tn_world *world, const char *prefab) {
    if (tn_admit(world, tn_module_of(world), "tn_spawn_named") != TN_OK) return TN_NONE;
    uint32_t low = 0;
    uint32_t high = prefab ? world->module->prefab_count : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        int order = strcmp(world->module->prefabs[middle].name, prefab);
        if (order == 0) return spawn_prefab(world, "tn_spawn_named", middle);
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    tn_report(world, TN_BAD_ARGUMENT, "tn_spawn_named: there is no prefab `%s`", prefab ? prefab : "(NULL)");
    return TN_NONE;
}
