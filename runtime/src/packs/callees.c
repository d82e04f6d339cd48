/* The functions of a pack's tn_module. Each stands where compiled code has a function of its own, and finds its routine
 * through tn_world.callee or its entry. */
#include "machine.h"

/* ---- Blocks and events ---- */

static uint64_t run(tn_world *w, const tn_routine *routine, uint64_t a, uint64_t b, uint64_t c) {
    const uint64_t arguments[] = {a, b, c};
    return tn_interpret(w, routine, arguments);
}

void tn_pack_block(tn_world *w) { run(w, w->callee, 0, 0, 0); }

void tn_pack_watcher(tn_world *w, tn_entity entity) { run(w, w->callee, entity, 0, 0); }

bool tn_pack_handler(tn_world *w, tn_entity target, void *event) {
    return run(w, w->callee, target, tn_slot_for(event), 0) || w->machine.is_stopped;
}

/* NULL after stopping. */
static void *push_copy(tn_world *w, const void *value, uint32_t size, const char *where) {
    char *copy = tn_push(w, (size_t)size + 1, where);
    if (copy && size) tn_copy_value(copy, value, size);
    return copy;
}

bool tn_pack_deliver(tn_world *w, tn_entity target, const void *bytes, void *after) {
    (void)after; /* a pack has tn_pack_send */
    const tn_event_info *info = w->callee;
    tn_stack_mark mark = tn_mark_stack(w);
    void *event = push_copy(w, bytes, info->size, info->where);
    if (event) tn_send_with_listeners(w, (uint32_t)(info - w->module->events), target, event);
    tn_restore_stack(w, mark);
    return true;
}

/* Ends a call from the host, which gives `value` unless something went wrong. */
static int32_t end_call(tn_world *w, const tn_call *saved, tn_stack_mark mark, int32_t value) {
    tn_restore_stack(w, mark);
    tn_status outcome = tn_call_end(w, saved);
    return outcome == TN_OK ? value : outcome;
}

/* The host's own event may lie in the world's storage, which the handlers write. */
tn_status tn_pack_send(tn_world *w, const tn_entry *entry, const char *call, tn_entity target, void *event) {
    uint32_t size = entry->declaration.data->size;
    tn_call saved;
    tn_status sent = tn_enter(w, call, true, &saved);
    if (sent != TN_OK) return sent;
    tn_stack_mark mark = tn_mark_stack(w);
    bool is_recursive = tn_pack_of(w)->recursive_events[entry->number];
    void *copy = push_copy(w, event, size, call);
    if (target && !tn_is_alive(w, target)) {
        sent = tn_not_alive(w, call);
    } else if (copy && (!is_recursive || tn_nest(w, call))) {
        if (!tn_send_with_listeners(w, entry->number, target, copy)) sent = TN_CANCELLED;
        if (is_recursive) tn_unnest(w);
        if (size) tn_copy_value(event, copy, size);
    }
    return (tn_status)end_call(w, &saved, mark, sent);
}

void tn_pack_function(tn_world *w, const void *parameters, void *result) {
    const tn_entry *entry = w->callee;
    run(w, tn_pack_of(w)->functions[entry->number], tn_slot_for(parameters), tn_slot_for(result), 0);
}

/* ---- Rulesets ---- */

static int32_t match(tn_world *w, const tn_entry *entry, const char *call, const void *query, void *result) {
    const tn_matcher *matcher = &tn_pack_of(w)->matchers[entry->number];
    tn_call saved;
    tn_status status = tn_enter(w, call, true, &saved);
    if (status != TN_OK) return status;
    tn_stack_mark mark = tn_mark_stack(w);
    /* A body's proofs rest on the query, and the host may reuse its own in an extern. */
    if (matcher->copies_query) query = push_copy(w, query, matcher->query->type.size, call);
    if (!result) result = tn_push(w, (size_t)matcher->result->room + 1, call);
    int32_t rule = query && result ? tn_match_by_plan(w, matcher, query, result) : 0;
    return end_call(w, &saved, mark, tn_rule_for_host(&w->module->rulesets[entry->number], rule));
}

static int32_t winners(tn_world *w, const tn_entry *entry, const char *call, const void *query, tn_candidate *best,
                       int32_t capacity) {
    tn_call saved;
    tn_status status = tn_enter(w, call, false, &saved);
    if (status != TN_OK) return status;
    int32_t count = tn_winners_by_plan(w, &tn_pack_of(w)->matchers[entry->number], query, best, capacity);
    for (int32_t i = 0; i < count && i < capacity; i++)
        best[i].rule = tn_rule_for_host(&w->module->rulesets[entry->number], best[i].rule);
    return end_call(w, &saved, tn_mark_stack(w), count);
}

static const tn_explainer *explainer_of(const tn_world *w, const tn_entry *entry) {
    return &tn_pack_of(w)->matchers[entry->number].explainer;
}

const tn_ruleset_code *tn_pack_ruleset_code(bool explains) {
    static const tn_ruleset_code codes[] = {{match, winners, NULL}, {match, winners, explainer_of}};
    return &codes[explains];
}

double tn_pack_option(tn_world *w, const void *query, tn_entity holder, uint64_t roll) {
    return tn_as_f64(run(w, w->callee, tn_slot_for(query), holder, roll));
}

void tn_pack_title(tn_world *w, const void *query, tn_entity holder, uint64_t roll, void *line) {
    const uint64_t arguments[] = {tn_slot_for(query), holder, roll, tn_slot_for(line)};
    tn_interpret(w, w->callee, arguments);
}

/* ---- Explanations ---- */

bool tn_pack_criterion_holds(tn_world *w, const void *query, tn_entity holder, uint64_t roll) {
    return run(w, w->callee, tn_slot_for(query), holder, roll);
}

void tn_pack_criterion_facts(tn_world *w, const void *query, tn_entity holder) {
    run(w, w->callee, tn_slot_for(query), holder, 0);
}

static const tn_matcher *explained_matcher(const tn_world *w) {
    const tn_explainer *explainer = w->callee;
    return &tn_pack_of(w)->matchers[explainer->ruleset];
}

int32_t tn_pack_winners(tn_world *w, const void *query, tn_candidate *best, int32_t capacity) {
    return tn_winners_by_plan(w, explained_matcher(w), query, best, capacity);
}

int32_t tn_pack_unmet_filter(tn_world *w, const void *query) {
    const tn_matcher *matcher = explained_matcher(w);
    uint64_t unmet = run(w, matcher->unmet_filter, tn_slot_for(query), 0, 0);
    return unmet <= matcher->filter_text_count ? (int32_t)unmet : 0;
}
