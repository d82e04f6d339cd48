/* The match of every compiled ruleset that has none of its own. */
#include <tenet/internal.h>
#include <tenet/shared_match.h>

typedef union room {
    unsigned char bytes[TN_SHARED_ROOM];
    uint64_t integer;
    double real;
    void *pointer;
} room;

static inline void start_search(tn_search *search, room *answers, tn_world *w, const void *query,
                                const tn_shared_ruleset *ruleset) {
    tn_search_start(search, w, ruleset->number, ruleset->common_odds, query);
    search->steady = NULL;
    search->shortlist = NULL;
    if (ruleset->walker.answer_count) search->answers = memset(answers, 0, sizeof *answers);
}

TN_INLINED static inline void play(tn_world *w, const void *query, tn_winner winner, uint64_t roll, void *result,
                                   const tn_shared_ruleset *ruleset) {
    if (ruleset->start_limits && winner.id &&
        !ruleset->start_limits(w, ruleset->number, winner.id, query, winner.holder, roll))
        return;
    tn_count_run(w, ruleset->number, winner.id);
    uint64_t *outer_stream = w->stream;
    if (ruleset->switches_stream) w->stream = &w->rulesets[ruleset->number].stream;
    ruleset->outcome(w, query, winner.id, winner.holder, roll, result);
    w->stream = outer_stream;
}

/* A body's proofs rest on the query, and the host may reuse its own in an extern. */
static inline const void *steady_query(room *copy, const void *query, const tn_shared_ruleset *ruleset) {
    return ruleset->copied_size ? memcpy(copy, query, ruleset->copied_size) : query;
}

/* ---- For a program's code ---- */

int32_t tn_shared_run(tn_world *w, const void *query, void *result, const tn_shared_ruleset *ruleset) {
    tn_search search;
    room answers;
    tn_finder *find = ruleset->walker.find;
    start_search(&search, &answers, w, query, ruleset);
    tn_take(&w->rulesets[ruleset->number].stream);
    find(&search);
    tn_winner winner = ruleset->draws_always ? tn_draw_evenly(&search, find) : tn_draw_winner(&search, find);
    play(w, query, winner, tn_search_roll(&search), result, ruleset);
    return winner.id;
}

int32_t tn_shared_list(tn_world *w, const void *query, tn_candidate *best, int32_t capacity,
                       const tn_shared_ruleset *ruleset) {
    tn_search search;
    room answers;
    start_search(&search, &answers, w, query, ruleset);
    return tn_list_winners(&search, ruleset->walker.find, best, capacity);
}

/* ---- For contests ---- */

void tn_shared_search(tn_world *w, uint32_t number, const void *query, tn_judge *judge) {
    const tn_shared_ruleset *ruleset = w->module->rulesets[number].shared;
    tn_search search;
    room answers;
    start_search(&search, &answers, w, query, ruleset);
    judge->hold(judge, &search, &ruleset->walker);
}

void tn_shared_play(tn_world *w, uint32_t number, const void *query, int32_t rule, tn_entity holder, uint64_t roll,
                    void *result) {
    const tn_shared_ruleset *ruleset = w->module->rulesets[number].shared;
    room copy;
    room unwanted;
    play(w, steady_query(&copy, query, ruleset), (tn_winner){rule, 1, holder}, roll, result ? result : &unwanted,
         ruleset);
}

/* ---- For the host ---- */

static int32_t end_call(tn_world *w, const tn_call *saved, int32_t value) {
    tn_status outcome = tn_call_end(w, saved);
    return outcome == TN_OK ? value : outcome;
}

TN_APART static int32_t match_in_call(tn_world *w, const void *query, void *result, const char *call,
                                      const tn_shared_ruleset *ruleset) {
    tn_call saved;
    tn_status status = tn_call_begin(w, w->module, call, true, &saved);
    if (status != TN_OK) return status;
    room copy;
    room unwanted;
    query = steady_query(&copy, query, ruleset);
    if (!result) result = &unwanted;
    return end_call(w, &saved,
                    ruleset->choose ? ruleset->choose(w, ruleset->number, tn_without_const(query), NULL, NULL, result)
                                    : tn_shared_run(w, query, result, ruleset));
}

int32_t tn_shared_match(tn_world *w, const tn_entry *entry, const char *call, const void *query, void *result) {
    return match_in_call(w, query, result, call, w->module->rulesets[entry->number].shared);
}

int32_t tn_host_match_shared(tn_world *w, const void *query, void *result, const tn_module *module, const char *call,
                             const tn_shared_ruleset *ruleset) {
    if (!tn_is_idle(w, module) || TN_UNLIKELY(!query))
        return tn_host_match(w, module, call, ruleset->handle, query, result);
    if (ruleset->stays_idle && (result || !ruleset->has_result)) return tn_shared_run(w, query, result, ruleset);
    return match_in_call(w, query, result, call, ruleset);
}

int32_t tn_shared_winners(tn_world *w, const tn_entry *entry, const char *call, const void *query, tn_candidate *best,
                          int32_t capacity) {
    const tn_shared_ruleset *ruleset = w->module->rulesets[entry->number].shared;
    tn_call saved;
    tn_status status = tn_call_begin(w, w->module, call, false, &saved);
    if (status != TN_OK) return status;
    return end_call(w, &saved,
                    ruleset->find_best
                        ? ruleset->find_best(w, ruleset->number, tn_without_const(query), NULL, NULL, best, capacity)
                        : tn_shared_list(w, query, best, capacity, ruleset));
}
