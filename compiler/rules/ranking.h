// Compares rules by the keys of their ruleset's `@rank`, as far as that is possible without a query.
#ifndef TENET_RULES_RANKING_H
#define TENET_RULES_RANKING_H

#include "rules/table.h"

// As Ruleset.ranking, but with the usual keys for a ruleset that is not contested.
const char *keys_of_ruleset(const Ruleset *ruleset);
bool ranks_by(const Ruleset *ruleset, char key);

// What a comparison takes for granted. Two utilities are in doubt if one is computed, and not written as the other is.
typedef enum {
    AT_BEST,  // the rule that is to be ahead has the higher of two utilities in doubt, and is the fresher
    AT_WORST, // it has the lower, but is the fresher
    AT_START  // it has the lower, and neither rule has run
} Outlook;

// How far the score of `ahead` must exceed that of `behind` for it to rank at least as high. It is past any difference
// of scores, one way or the other, where an earlier key decides.
int64_t margin_over(const Row *ahead, const Row *behind, Outlook outlook);

// Positive if `a` is sure to be the better by TN_BY_PRIORITY or TN_BY_UTILITY, negative if `b` is, and otherwise 0.
int compare_by_option(char key, const Row *a, const Row *b);

// The first two keys, short of `fresh`, as one number: the higher rank wins. A computed utility counts as less than any
// other in a low rank, and as more in a high one.
typedef int64_t RankNumber;
RankNumber low_rank(const Row *row, int32_t score);
RankNumber high_rank(const Row *row, int32_t score);
RankNumber lowest_rank(const Row *row);
RankNumber highest_rank(const Row *row);
// Whether two rules of one RankNumber are equal by all the keys that count in this outlook.
bool is_rank_whole(const Ruleset *ruleset, Outlook outlook);

#endif
