/* Seeding, and `pick`. */
#include <tenet/internal.h>

void tn_restart_streams(tn_world *w, uint64_t seed) {
    w->config.seed = seed;
    w->world_stream = tn_peek(seed);
    for (uint32_t i = 0; i < w->module->ruleset_count; i++) {
        uint64_t stream = w->world_stream;
        for (const char *c = w->module->rulesets[i].name; *c; c++) stream = tn_mix(stream + (unsigned char)*c);
        w->rulesets[i].stream = stream;
    }
}

tn_status tn_seed(tn_world *world, uint64_t seed) {
    tn_status status = tn_admit_slowly(world, tn_module_of(world), "tn_seed", true);
    if (status == TN_OK) tn_restart_streams(world, seed);
    return status;
}

static uint32_t odds_now(const tn_pick_form *pick, const uint32_t *state, uint32_t entry) {
    if (state) {
        bool would_repeat = entry + 1 == state[TN_PICK_LATEST] && pick->count > 1;
        if (would_repeat || state[TN_PICK_USED_BITS + entry / 32] >> entry % 32 & 1) return 0;
    }
    return pick->odds ? pick->odds[entry] : 1;
}

/* With no state, any entry may come. */
static uint32_t draw(tn_world *w, const tn_pick_form *pick, const uint32_t *state) {
    uint64_t number = tn_take(w->stream);
    if (!state && !pick->odds) return (uint32_t)tn_below(number, pick->count);
    uint64_t total = 0;
    for (uint32_t entry = 0; entry < pick->count; entry++) total += odds_now(pick, state, entry);
    uint64_t target = tn_below(number, total);
    uint32_t entry = 0;
    while (entry + 1 < pick->count && target >= odds_now(pick, state, entry)) target -= odds_now(pick, state, entry++);
    return entry;
}

/* After a patch, a cycle's used entries need not be its first ones. */
static uint32_t first_unused(const uint32_t *used) {
    uint32_t entry = 0;
    while (used[entry / 32] == UINT32_MAX) entry += 32;
    while (used[entry / 32] >> entry % 32 & 1) entry++;
    return entry;
}

uint32_t tn_advance_pick(tn_world *w, const tn_pick_form *form, uint32_t *state) {
    if (!state) return form->mode == TN_PICK_CYCLE ? 0 : draw(w, form, NULL);
    if (state[TN_PICK_USED_COUNT] >= form->count) {
        if (form->has_else) return form->count;
        state[TN_PICK_USED_COUNT] = 0;
        memset(state + TN_PICK_USED_BITS, 0, (TN_PICK_WORDS(form->count) - TN_PICK_USED_BITS) * sizeof *state);
    }
    uint32_t entry = form->mode == TN_PICK_CYCLE ? first_unused(state + TN_PICK_USED_BITS) : draw(w, form, state);
    state[TN_PICK_USED_COUNT]++;
    state[TN_PICK_LATEST] = entry + 1;
    state[TN_PICK_USED_BITS + entry / 32] |= (uint32_t)1 << entry % 32;
    return entry;
}

uint32_t tn_pick(tn_world *w, uint32_t pick) {
    const tn_pick_form *form = tn_form_of_pick(w->module, pick);
    return tn_advance_pick(w, form, form->mode == TN_PICK_RANDOM ? NULL : w->picks + w->module->picks[pick].state);
}
