/* Turns the verdicts on a query into text. The `tenet` command shares this file with the runtime, so that `tenet
 * explain`, the `explain` statement and a failed `picks` all say the same. Not for hosts. */
#ifndef TENET_STORY_H
#define TENET_STORY_H

#include "tenet.h"

/* `ranking` is as in tn_ruleset_info. Sets each `rank` and `lost_on`, and makes the best candidates TN_WINS. Candidates
 * come in as TN_OUTRANKED. Leaves the verdicts in the order of the story: winners in their own order, then undecided
 * rules, the outranked from best to worst, those that only their state holds back, and last those that fail, nearest
 * miss first. */
void tn_rank_verdicts(tn_verdict *verdicts, size_t count, const char *ranking);

/* By the keys alone. Negative where `a` is the better. */
int tn_compare_verdicts(const char *ranking, const tn_verdict *a, const tn_verdict *b);
/* The first key that tells them apart, or NUL. */
char tn_deciding_key(const char *ranking, const tn_verdict *a, const tn_verdict *b);
/* As `@rank` spells it. */
const char *tn_name_of_key(char key);

/* The `criterion` of a verdict with `fails_on_option`. */
#define TN_BAD_UTILITY "its `utility` is missing, or is not a number"
#define TN_BAD_OPTION "its `odds` are under 1, or one of its options is missing"

enum { TN_USUALLY_SHOWN = 8 };

typedef struct tn_story {
    const char *ruleset;
    const char *unmet_filter;   /* "`speaker` does not pass `has (Memory)`", or NULL */
    const tn_verdict *verdicts; /* ranked */
    size_t count;
    size_t most; /* how many of each outcome to show; 0 for TN_USUALLY_SHOWN, SIZE_MAX for all */
    void (*write)(void *user, const char *text); /* gets pieces; each line ends in a newline */
    void *user;
    float (*real_score)(const tn_verdict *verdict); /* for scores that may be fractions; or NULL */
    const char *ranking;
} tn_story;

void tn_tell_story(const tn_story *story);

/* "wins", "outranked", "undecided", "disabled", "spent", "cooling", "unheld" or "fails". */
const char *tn_outcome_name(tn_outcome outcome);

/* With the fewest digits that read back as the same value, in every locale. */
enum { TN_FLOAT_TEXT_SIZE = 40 };
const char *tn_float_text(char *buffer, double value, bool is_single);
/* Likewise, but a whole number has no point. */
const char *tn_score_text(char *buffer, float score);

#endif
