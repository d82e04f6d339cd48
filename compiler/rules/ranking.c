#include "rules/ranking.h"

#include <string.h>
#include <tenet/match.h>

enum { KEYS_IN_RANK = 2 };
#define PAST_ANY_SCORE ((int64_t)1 << 40)

const char *keys_of_ruleset(const Ruleset *ruleset) { return ruleset->is_contested ? ruleset->ranking : "sp"; }

bool ranks_by(const Ruleset *ruleset, char key) { return strchr(keys_of_ruleset(ruleset), key) != NULL; }

// Rises with a constant utility.
static int32_t order_of_utility(const Row *row) {
    const Expr *utility = row->rule->utility;
    return utility ? (int32_t)tn_float_order((float)utility->scalar.real) : 0;
}

int compare_by_option(char key, const Row *a, const Row *b) {
    if (key == TN_BY_UTILITY && (a->computed_utility || b->computed_utility)) return 0;
    int32_t left = key == TN_BY_PRIORITY ? a->rule->priority : order_of_utility(a);
    int32_t right = key == TN_BY_PRIORITY ? b->rule->priority : order_of_utility(b);
    return (left > right) - (left < right);
}

int64_t margin_over(const Row *ahead, const Row *behind, Outlook outlook) {
    bool has_score = false;
    int order = 0;
    for (const char *key = keys_of_ruleset(ahead->rule->ruleset); *key && !order; key++) {
        if (*key == TN_BY_SCORE)
            has_score = true;
        else if (*key == TN_BY_FRESHNESS)
            order = outlook != AT_START;
        else if (*key == TN_BY_UTILITY && ahead->computed_utility != behind->computed_utility)
            order = outlook == AT_BEST ? 1 : -1;
        else
            order = compare_by_option(*key, ahead, behind);
    }
    if (has_score) return order < 0;
    return order < 0 ? PAST_ANY_SCORE : -PAST_ANY_SCORE;
}

static RankNumber rank_of(const Row *row, int32_t score, int32_t computed_utility) {
    const char *keys = keys_of_ruleset(row->rule->ruleset);
    int32_t values[KEYS_IN_RANK] = {0};
    for (int i = 0; i < KEYS_IN_RANK && keys[i] && keys[i] != TN_BY_FRESHNESS; i++)
        values[i] = keys[i] == TN_BY_SCORE      ? score
                    : keys[i] == TN_BY_PRIORITY ? row->rule->priority
                    : row->computed_utility     ? computed_utility
                                                : order_of_utility(row);
    return (RankNumber)values[0] * ((RankNumber)1 << 32) + ((RankNumber)values[1] - INT32_MIN);
}

RankNumber low_rank(const Row *row, int32_t score) { return rank_of(row, score, INT32_MIN); }

RankNumber high_rank(const Row *row, int32_t score) { return rank_of(row, score, INT32_MAX); }

RankNumber lowest_rank(const Row *row) { return low_rank(row, row->least_score); }

RankNumber highest_rank(const Row *row) { return high_rank(row, row->best_score); }

bool is_rank_whole(const Ruleset *ruleset, Outlook outlook) {
    const char *keys = keys_of_ruleset(ruleset);
    size_t before_fresh = strcspn(keys, (const char[]){TN_BY_FRESHNESS, 0});
    return before_fresh <= KEYS_IN_RANK && !(outlook == AT_START && keys[before_fresh]);
}
