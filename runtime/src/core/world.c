/* Making and freeing worlds. */
#include <stdio.h>
#include <tenet/internal.h>

static void print_to_stdout(void *user, const char *line) {
    (void)user;
    (void)puts(line);
}

static void print_to_stderr(void *user, tn_status status, const char *message) {
    (void)user;
    (void)status;
    (void)fprintf(stderr, "tenet: %s\n", message);
}

/* Everything whose size the module fixes shares the world's block. */
static size_t lay_out(const tn_module *module, tn_world *w, char *base) {
    tn_carver carver = {base, 0};
    tn_carve(&carver, sizeof *w, 1);
    w->sets = tn_carve(&carver, module->set_count * sizeof *w->sets, 1);
    w->singletons = tn_carve(&carver, module->singleton_count * sizeof *w->singletons, 1);
    w->rulesets = tn_carve(&carver, module->ruleset_count * sizeof *w->rulesets, 1);
    w->matches = tn_carve(&carver, (module->filter_count + 1) * sizeof *w->matches, 1);
    w->disabled_systems = tn_carve(&carver, module->system_count * sizeof *w->disabled_systems, 1);
    w->planes = tn_carve(&carver, tn_plane_count(module) * sizeof *w->planes, 1);
    w->shapes = tn_carve(&carver, module->shape_count * sizeof *w->shapes, 1);
    w->picks = tn_carve(&carver, module->pick_words * sizeof *w->picks, 1);
    w->ledgers = tn_carve(&carver, tn_ledger_count(module) * sizeof *w->ledgers, 1);
    w->new_systems = tn_carve(&carver, module->system_count * sizeof *w->new_systems, 1);
    w->events = tn_carve(&carver, module->event_count * sizeof *w->events, 1);
    w->clocks = tn_carve(&carver, module->period_count * sizeof *w->clocks, 1);
    w->temporaries = tn_carve(&carver, module->temporary_count * sizeof *w->temporaries, 1);
    w->externs = tn_carve(&carver, module->externs_size, 1);
    w->bindings = tn_carve(&carver, module->extern_count * sizeof *w->bindings, 1);
    w->machine.first_block = tn_carve(&carver, module->stack_size, 1);
    for (uint32_t i = 0; i < module->singleton_count; i++) {
        const tn_record_info *info = &module->singletons[i];
        void *singleton = tn_carve(&carver, info->size, info->alignment);
        if (base) w->singletons[i] = info->initial ? memcpy(singleton, info->initial, info->size) : singleton;
    }
    for (uint32_t i = 0; base && i < module->component_count; i++)
        if (module->components[i].loose) TN_SET_OF(w, module->components[i].loose)->info = &module->components[i];
    for (uint32_t i = 0; i < module->ruleset_count; i++) {
        uint8_t *disabled = tn_carve(&carver, module->rulesets[i].rule_count / 8 + 1, 1);
        tn_history *history =
            tn_carve(&carver, (module->rulesets[i].rule_count + (size_t)1) * sizeof *history, sizeof *history);
        if (base) w->rulesets[i] = (tn_ruleset_state){0, 0, history, 0, 0, disabled};
    }
    return carver.used;
}

void tn_free_state(tn_world *w) {
    if (w->link_stores) w->module->relations->code->release(w);
    if (w->module->ledgers) w->module->ledgers->code->release(w);
    tn_free_tables(w);
    tn_free_sets(w);
    tn_free_pool(w);
    tn_free_events(w);
    tn_free_temporaries(w);
    TN_RELEASE(w, w->slots);
    TN_RELEASE(w, w->pages);
    TN_RELEASE(w, w->queue);
    TN_RELEASE(w, w->draining);
    TN_RELEASE(w, w->marks);
    TN_RELEASE(w, w->expiries);
    TN_RELEASE(w, w->line);
    tn_free_chain(w, &w->machine.more_blocks);
    tn_free_chain(w, &w->reloaded);
    if (w->annex) tn_release(w, w->annex, w->annex->bytes);
}

static void release_world(tn_world *w) {
    tn_free_strings(w);
    tn_free_state(w);
    tn_free_chain(w, &w->lasting);
    tn_release(w, w, w->bytes);
}

void tn_fill_in_hooks(tn_world *stand_in, const tn_config *config) {
    if (config) stand_in->config = *config;
    if (!stand_in->config.allocate) stand_in->config.allocate = tn_system_allocate;
    if (!stand_in->config.print) stand_in->config.print = print_to_stdout;
    if (!stand_in->config.error) stand_in->config.error = print_to_stderr;
}

tn_world *tn_world_new(const tn_module *module, const tn_config *config) {
    tn_world plan = {0};
    tn_fill_in_hooks(&plan, config);
    plan.module = plan.serves = plan.idle_for = module;
    plan.bytes = lay_out(module, &plan, NULL);

    tn_world *w = tn_allocate_zeros(&plan, plan.bytes);
    if (!w) return NULL;
    *w = plan;
    lay_out(module, w, (char *)w);
    w->stream = &w->world_stream;
    tn_restart_streams(w, w->config.seed);

    uint32_t page_size = TN_PAGE_HEAD + tn_paged_count(module);
    if (!TN_RESERVE(w, w->pages, page_size)) {
        release_world(w);
        return NULL;
    }
    while (w->pages.count < page_size) w->pages.items[w->pages.count++] = NULL;
    return w;
}

tn_status tn_world_free(tn_world *world) {
    if (!world) return TN_OK;
    if (world->busy || world->is_reporting) return tn_admit_idle(world, "tn_world_free");
    tn_status status = tn_shut_down(world);
    release_world(world);
    return status;
}

int32_t tn_version(void) { return TN_VERSION; }

double tn_now(const tn_world *world) { return world ? world->now : 0; }

void *tn_user(const tn_world *world) { return world ? world->config.user : NULL; }
