// Rules as data: the ranks and the probed values that leaves and grids share.
#include "c/match/matcher.h"
#include "rules/plan/probe.h"

const char *c_rank(Emitter *emitter, Rank rank) {
    return format(emitter, "TN_RANK(%d, %d)", rank.score, rank.priority);
}

const char *c_ranked_rule(Emitter *emitter, const Contender *contender) {
    const Rule *rule = contender->row->rule;
    return format(emitter, "{%s, %d, %d}", c_rank(emitter, contender->rank), rule->id, rule->odds);
}

uint64_t rank_ends_of(ContenderList rules) {
    uint64_t ends = 0;
    for (int i = 0; i < rules.count; i++)
        if (i + 1 == rules.count || compare_ranks(rules.items[i]->rank, rules.items[i + 1]->rank))
            ends |= (uint64_t)1 << i;
    return ends;
}

// ---- Probes ----

// What a probe compares: an integer's low bits, a string's number, and for a float what tn_float_order gives.
static uint32_t probed_value(Emitter *emitter, const Fact *fact, Key key) {
    if (fact->type->kind == TYPE_STRING) return string_number(emitter->image, fact->strings.items[key]);
    return (uint32_t)key - (makes_room_for_missing(fact) && key == keys_of_type(fact->type).high);
}

const char *c_probed_value(Frame *frame, const PlanNode *node, const Fact *fact) {
    Emitter *emitter = frame->emitter;
    bool is_float = type_is_float(fact->type);
    bool makes_room = makes_room_for_missing(fact);
    note_encoding(emitter, node, "probes take %s by its %s%s", fact->name,
                  is_float     ? "order"
                  : makes_room ? "bits, less its greatest value"
                               : "bits",
                  fact->may_be_missing ? ", or as missing" : "");
    const char *value = fact_value(frame, fact);
    CExpr probed = c_atom(emitter,
                          is_float     ? "tn_float_order(%s)"
                          : makes_room ? "tn_make_room(%s)"
                                       : "(uint32_t)%s",
                          value);
    return c_select(emitter, fact_presence(frame, fact), probed, c_atom(emitter, "TN_MISSING")).text;
}

ProbedRange probed_range(Emitter *emitter, const Formula *test, bool is_negated) {
    Probe probe = probe_of(test);
    uint32_t low = probed_value(emitter, probe.fact, keys_of_cell(probe.fact, probe.cells.first).low);
    uint32_t high = probed_value(emitter, probe.fact, keys_of_cell(probe.fact, probe.cells.last).high);
    return probe.is_negated != is_negated ? (ProbedRange){high + 1, low - 1} : (ProbedRange){low, high};
}
