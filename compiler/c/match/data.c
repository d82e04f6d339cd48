// Rules as data: the ranks that leaves and grids share.
#include "c/match/matcher.h"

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
