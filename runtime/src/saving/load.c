/* Loading, from the header's checks to the moment when the world takes its new state. */
#include <tenet/loading.h>

/* They go straight into the live world, whose own strings must keep their numbers. */
static void read_strings(tn_loader *l) {
    l->strings.count = tn_read_count(l, 2);
    l->strings.items = tn_scratch(l, (size_t)l->strings.count + 1, sizeof *l->strings.items);
    for (uint32_t i = 1; l->strings.items && i <= l->strings.count && l->status == TN_OK; i++) {
        const char *text = tn_read_text(l);
        if (!tn_expect(l, *text)) return;
        l->strings.items[i] = tn_intern_text(l->live, text);
        tn_obtained(l, l->strings.items[i]);
    }
    tn_expect(l, l->at == l->end);
}

void tn_read_save(tn_loader *l, const unsigned char *data, size_t size) {
    tn_check_header(l, data, size);
    if (l->status != TN_OK) return;
    uint64_t strings_at = tn_get_number(data + TN_SAVE_STRINGS_AT, 8);
    if (!tn_expect(l, strings_at >= TN_SAVE_HEADER_SIZE && strings_at <= size)) return;
    l->at = data + strings_at;
    l->end = data + size;
    read_strings(l);

    l->at = data + TN_SAVE_HEADER_SIZE;
    l->end = data + strings_at;
    tn_read_types(l);
    if (l->status != TN_OK) return;
    l->w = tn_world_new(l->module, &l->live->config);
    if (tn_obtained(l, l->w)) tn_read_state(l);
    tn_expect(l, l->at == l->end);
}

static void swap_bytes(void *a, void *b, size_t size) {
    for (unsigned char *x = a, *y = b; size--; x++, y++) {
        unsigned char kept = *x;
        *x = *y;
        *y = kept;
    }
}

/* What the world's own block holds stays in place, so that pointers to singletons stay good. The old state ends up in
 * `loaded`, to be freed with it. */
static void take_state(tn_world *w, tn_world *loaded) {
#define SWAP(place) swap_bytes(&w->place, &loaded->place, sizeof w->place)
#define SWAP_ALL(items, count) swap_bytes(w->items, loaded->items, (count) * sizeof *w->items)
    const tn_module *module = w->module;
    SWAP(slots), SWAP(pages), SWAP(free_slot), SWAP(free_count), SWAP(tables), SWAP(buckets), SWAP(empty_table);
    SWAP(occupied_tables), SWAP(free_page), SWAP(pool), SWAP(dying), SWAP(switched_systems);
    SWAP_ALL(sets, module->set_count), SWAP_ALL(planes, tn_plane_count(module));
    SWAP_ALL(ledgers, tn_ledger_count(module));
    SWAP(link_stores), SWAP(marks), SWAP(expiries), SWAP(posts), SWAP(next_order);
    SWAP(config.seed), SWAP(world_stream), SWAP(now), SWAP(dt), SWAP(is_initialised);
    SWAP_ALL(matches, module->filter_count + 1), SWAP_ALL(shapes, module->shape_count),
        SWAP_ALL(picks, module->pick_words);
    SWAP_ALL(disabled_systems, module->system_count), SWAP_ALL(new_systems, module->system_count),
        SWAP_ALL(clocks, module->period_count);
    for (uint32_t i = 0; i < module->singleton_count; i++)
        memcpy(w->singletons[i], loaded->singletons[i], module->singletons[i].size);
    for (uint32_t i = 0; i < module->event_count; i++)
        SWAP(events[i].posted), SWAP(events[i].free_place), SWAP(events[i].waiting);
    for (uint32_t i = 0; i < module->ruleset_count; i++) {
        SWAP(rulesets[i].stream), SWAP(rulesets[i].disabled_count), SWAP(rulesets[i].plays), SWAP(rulesets[i].latest);
        SWAP_ALL(rulesets[i].history, module->rulesets[i].rule_count + (size_t)1);
        SWAP_ALL(rulesets[i].disabled, module->rulesets[i].rule_count / 8 + 1);
    }
#undef SWAP
#undef SWAP_ALL

    /* Code that ran out of memory left all these as they were. */
    w->halted = w->depth = w->looping = w->judging = w->queue.count = w->line.count = 0;
    w->hiding = NULL;
    w->hiding_sets = NULL;
    w->resume = tn_resume;
    w->is_loaded = true;
    w->serves = w->idle_for = module;
}

tn_status tn_load(tn_world *world, const void *data, size_t size) {
    if (!world) return TN_BAD_ARGUMENT;
    if (world->busy || world->is_reporting) return tn_admit_idle(world, "tn_load");
    if (!data && size) return tn_refuse(world, TN_BAD_ARGUMENT, "tn_load", "the data is NULL");

    tn_loader l = {0};
    l.live = world;
    l.module = world->module;
    l.call = "tn_load";
    uint32_t string_count = world->strings.count;
    tn_read_save(&l, data ? data : "", size);
    if (l.status == TN_OK && l.w) take_state(world, l.w);
    return tn_finish_loading(&l, string_count);
}
