/* Has a world run another pack. Its state goes through a save into a new world of the pack, and only when all of that
 * has worked does the host's world take the new one's place. */
#include "reader.h"

/* The old singleton that is now this one of the pack; or NULL. */
static void *former_place(const tn_world *w, const tn_module *module, uint32_t singleton) {
    const tn_numbering *old = &w->module->singleton_numbers;
    uint32_t number = tn_host_number(&module->singleton_numbers, singleton);
    return number < tn_host_count(old, w->module->singleton_count) ? w->singletons[tn_own_number(old, number)] : NULL;
}

/* A host may keep a singleton's address, so a new one gets a place that outlasts later reloads. Gives all their places.
 */
static void **place_singletons(tn_loader *l, tn_chained_block **added) {
    const tn_module *module = l->module;
    void **places = tn_scratch(l, module->singleton_count, sizeof *places);
    for (uint32_t i = 0; places && i < module->singleton_count; i++) {
        places[i] = former_place(l->live, module, i);
        if (places[i]) continue;
        const tn_record_info *info = &module->singletons[i];
        size_t bytes = sizeof(tn_chained_block) + info->size + info->alignment;
        tn_chained_block *block = tn_allocate(l->live, bytes);
        if (!tn_obtained(l, block) || !block) return NULL;
        block->next = *added;
        block->bytes = bytes;
        *added = block;
        places[i] = tn_carve(&(tn_carver){(char *)block->data, 0}, 0, info->alignment);
    }
    return places;
}

/* What belongs to the host, and is in no save. */
static void hand_over(tn_world *w, tn_world *next) {
    for (uint32_t i = 0; i < w->module->entry_count; i++) {
        const tn_entry *entry = &next->module->entries[i];
        if (entry->declaration.category == TN_EXTERN) next->bindings[entry->number] = w->bindings[entry->number];
        if (entry->declaration.category != TN_EVENT) continue;
        tn_event_state *old = &w->events[w->module->entries[i].number];
        next->events[entry->number].listeners = old->listeners;
        next->heard_events |= (uint64_t)1 << entry->number % 64;
        memset(&old->listeners, 0, sizeof old->listeners);
    }
    memcpy(next->externs, w->externs, next->module->externs_size);
    memcpy(next->epochs, w->epochs, sizeof w->epochs);
    memcpy(next->message, w->message, sizeof w->message);
    next->strings = w->strings;
    next->string_slots = w->string_slots;
    next->next_listener = w->next_listener;
    next->faults = w->faults;
    memcpy(next->wanted_language, w->wanted_language, sizeof w->wanted_language);
    next->language = tn_find_language(next->module->lines, w->wanted_language);
    if (next->language == TN_NO_INDEX) next->language = 0;
    next->lasting = w->lasting;
    next->is_loaded = w->is_loaded || w->is_initialised; /* a new game that starts with a pack has loaded nothing */
}

/* The new world's block stays, as the annex that holds the arrays. */
static void take_place(tn_world *w, tn_world *next, void **singletons, tn_chained_block *added) {
    for (uint32_t i = 0; i < next->module->singleton_count; i++)
        next->singletons[i] = memcpy(singletons[i], next->singletons[i], next->module->singletons[i].size);
    hand_over(w, next);
    tn_free_state(w);
    size_t bytes = w->bytes;
    *w = *next;
    w->bytes = bytes;
    w->annex = next;
    w->stream = &w->world_stream;
    w->resume = tn_resume;
    for (tn_chained_block *block = NULL; (block = added) != NULL; w->lasting = block) {
        added = block->next;
        block->next = w->lasting;
    }
}

static void fit(tn_reader *r, const tn_module *old) {
    const tn_module *origin = old->origin ? old->origin : old;
    if (r->module->renames == origin->renames && old->renames != origin->renames)
        r->l->before_matching = tn_undo_renames;
    r->l->after_matching = tn_replace_renames;
    tn_fit_pack(r, old);
}

static void carry_state(tn_loader *l) {
    tn_buffer saved = {NULL, 0, 0};
    if (!tn_obtained(l, tn_write_save(l->live, true, &saved))) return;
    l->is_pack = false;
    tn_read_save(l, saved.data, saved.size);
    if (l->status == TN_BAD_SAVE) l->status = TN_BAD_PACK;
    tn_buffer_free(l->live, &saved);
}

tn_status tn_reload(tn_world *world, const void *pack, size_t size) {
    if (!world) return TN_BAD_ARGUMENT;
    tn_status status = tn_admit_idle(world, __func__);
    if (status != TN_OK) return status;
    if (!pack && size) return tn_refuse(world, TN_BAD_ARGUMENT, __func__, "the pack is NULL");

    tn_loader l = {0};
    l.live = world;
    l.call = __func__;
    l.keeps_pointers = true;
    tn_reader r = {0};
    r.l = &l;
    r.is_reload = true;
    uint32_t string_count = world->strings.count;
    tn_read_pack(&r, pack ? pack : "", size);
    l.module = r.module;
    if (tn_is_sound(&r)) fit(&r, world->module);
    if (tn_is_sound(&r)) carry_state(&l);
    tn_chained_block *added = NULL;
    void **singletons = tn_is_sound(&r) ? place_singletons(&l, &added) : NULL;
    if (singletons && l.w) {
        take_place(world, l.w, singletons, added);
        world->reloaded = r.memory;
    } else {
        if (l.w) l.w->is_initialised = false;
        tn_world_free(l.w); /* while its module is there */
        tn_free_chain(world, &added);
        tn_free_chain(world, &r.memory);
    }
    l.w = NULL;
    return tn_finish_loading(&l, string_count);
}
