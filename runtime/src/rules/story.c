#include <stdio.h>
#include <stdlib.h>
#include <tenet/module.h>
#include <tenet/story.h>

const char *tn_outcome_name(tn_outcome outcome) {
    static const char *const names[] = {"wins",  "undecided", "outranked", "disabled",
                                        "spent", "cooling",   "unheld",    "fails"};
    return names[outcome];
}

static int compare(int32_t a, int32_t b) { return (a > b) - (a < b); }

/* Negative where `a` is the better. */
static int by_key(char key, const tn_verdict *a, const tn_verdict *b) {
    if (key == TN_BY_SCORE) return compare(b->score, a->score);
    if (key == TN_BY_PRIORITY) return compare(b->priority, a->priority);
    if (key == TN_BY_UTILITY) return (b->utility > a->utility) - (b->utility < a->utility);
    return (a->latest_run > b->latest_run) - (a->latest_run < b->latest_run);
}

char tn_deciding_key(const char *ranking, const tn_verdict *a, const tn_verdict *b) {
    while (*ranking && !by_key(*ranking, a, b)) ranking++;
    return *ranking;
}

int tn_compare_verdicts(const char *ranking, const tn_verdict *a, const tn_verdict *b) {
    char key = tn_deciding_key(ranking, a, b);
    return key ? by_key(key, a, b) : 0;
}

const char *tn_name_of_key(char key) {
    return key == TN_BY_SCORE      ? "score"
           : key == TN_BY_PRIORITY ? "priority"
           : key == TN_BY_UTILITY  ? "utility"
                                   : "fresh";
}

/* Meanwhile `rank` holds the order of arrival, since qsort is not stable, and `lost_on` the ranking. */
static int in_story_order(const void *left, const void *right) {
    const tn_verdict *a = left;
    const tn_verdict *b = right;
    if (a->outcome != b->outcome) return compare((int32_t)a->outcome, (int32_t)b->outcome);
    if (a->failures != b->failures) return compare(a->failures, b->failures);
    int order = tn_compare_verdicts(a->outcome == TN_FAILS ? "sp" : a->lost_on, a, b);
    return order ? order : compare(a->rank, b->rank);
}

void tn_rank_verdicts(tn_verdict *verdicts, size_t count, const char *ranking) {
    const tn_verdict *best = NULL;
    if (!ranking) ranking = "sp";
    for (size_t i = 0; i < count; i++)
        if (verdicts[i].outcome == TN_OUTRANKED && (!best || tn_compare_verdicts(ranking, &verdicts[i], best) < 0))
            best = &verdicts[i];
    for (size_t i = 0; i < count; i++) {
        verdicts[i].rank = (int32_t)i;
        verdicts[i].lost_on = ranking;
        if (best && verdicts[i].outcome == TN_OUTRANKED && !tn_compare_verdicts(ranking, &verdicts[i], best))
            verdicts[i].outcome = TN_WINS;
    }
    if (count) qsort(verdicts, count, sizeof *verdicts, in_story_order);

    const tn_verdict *previous = NULL;
    for (size_t i = 0; i < count; i++) {
        tn_verdict *verdict = &verdicts[i];
        verdict->rank = 0;
        verdict->lost_on = NULL;
        if (verdict->outcome != TN_WINS && verdict->outcome != TN_OUTRANKED) continue;
        if (verdict->outcome == TN_OUTRANKED)
            verdict->lost_on = tn_name_of_key(tn_deciding_key(ranking, verdicts, verdict));
        verdict->rank = previous ? previous->rank + (tn_compare_verdicts(ranking, previous, verdict) != 0) : 1;
        previous = verdict;
    }
}

static void say(const tn_story *story, const char *text) { story->write(story->user, text); }

static void say_number(const tn_story *story, const char *before, long long number, const char *after) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%lld", number);
    say(story, before);
    say(story, digits);
    say(story, after);
}

const char *tn_score_text(char *buffer, float score) {
    if (!(score > -1e9F && score < 1e9F) || score != (float)(long)score) return tn_float_text(buffer, score, true);
    (void)snprintf(buffer, TN_FLOAT_TEXT_SIZE, "%ld", (long)score);
    return buffer;
}

static void tell_reason(const tn_story *story, const tn_verdict *verdict) {
    say(story, "             `");
    say(story, verdict->criterion);
    say(story, verdict->outcome == TN_FAILS ? "` is false" : "` cannot be decided from facts");
    if (verdict->facts && *verdict->facts) {
        say(story, ": ");
        say(story, verdict->facts);
    }
    if (verdict->failures > 1)
        say_number(story, " (", verdict->failures - 1,
                   verdict->failures > 2 ? " more criteria fail)" : " more criterion fails)");
    say(story, "\n");
}

static void say_entity(const tn_story *story, const char *before, tn_entity entity) {
    if (!entity) return;
    say(story, before);
    say_number(story, "entity#", (long long)(entity & UINT32_MAX), "");
    say_number(story, ".", (long long)(entity >> 32), "");
}

/* Those that the ruleset ranks by. A priority of 0 goes without saying, but under `@rank`. */
static void tell_keys(const tn_story *story, const tn_verdict *verdict) {
    char digits[TN_FLOAT_TEXT_SIZE];
    for (const char *key = story->ranking ? story->ranking : verdict->priority ? "sp" : "s"; *key; key++) {
        if (*key == TN_BY_SCORE && story->real_score) {
            say(story, ", score ");
            say(story, tn_score_text(digits, story->real_score(verdict)));
        } else if (*key == TN_BY_SCORE) {
            say_number(story, ", score ", verdict->score, "");
        } else if (*key == TN_BY_PRIORITY) {
            say_number(story, ", priority ", verdict->priority, "");
        } else if (*key != TN_BY_UTILITY) {
            say(story, verdict->latest_run ? ", has run" : ", never run");
        } else if (verdict->outcome <= TN_OUTRANKED) {
            say(story, ", utility ");
            say(story, tn_score_text(digits, verdict->utility));
        }
    }
}

static void tell_verdict(const tn_story *story, const tn_verdict *verdict) {
    char outcome[16];
    (void)snprintf(outcome, sizeof outcome, "  %-11s", tn_outcome_name(verdict->outcome));
    say(story, outcome);
    say(story, verdict->name);
    say_entity(story, " on ", verdict->holder);
    say_entity(story, " for ", verdict->chosen);
    if (verdict->outcome != TN_FAILS && verdict->outcome != TN_UNHELD) tell_keys(story, verdict);
    say(story, " (");
    say(story, verdict->where);
    say(story, ")\n");
    if (verdict->fails_on_option) {
        say(story, "             ");
        say(story, verdict->criterion);
        say(story, "\n");
    } else if (verdict->criterion) {
        tell_reason(story, verdict);
    } else if (verdict->lost_on && story->ranking) {
        say(story, "             loses on `");
        say(story, verdict->lost_on);
        say(story, "`\n");
    }
}

static size_t count_alike(const tn_story *story, size_t first, tn_outcome outcome) {
    size_t end = first;
    while (end < story->count && story->verdicts[end].outcome == outcome) end++;
    return end - first;
}

static void tell_headline(const tn_story *story) {
    size_t winners = count_alike(story, 0, TN_WINS);
    size_t undecided = count_alike(story, winners, TN_UNDECIDED);
    say(story, story->ruleset);
    say(story, ": ");
    if (winners == 1) say(story, story->verdicts[0].name);
    if (winners > 1)
        say_number(story, "", (long long)winners, " winners, of which one is drawn");
    else
        say(story, winners ? " wins" : "no rule matches");
    if (story->ranking && count_alike(story, winners + undecided, TN_OUTRANKED)) {
        say(story, ", by `");
        say(story, story->verdicts[winners + undecided].lost_on);
        say(story, "`");
    }
    if (undecided) say_number(story, ", with ", (long long)undecided, " undecided");
    if (story->unmet_filter) {
        say(story, ", because ");
        say(story, story->unmet_filter);
    }
    say(story, "\n");
}

void tn_tell_story(const tn_story *story) {
    size_t most = story->most ? story->most : TN_USUALLY_SHOWN;
    tell_headline(story);
    for (size_t first = 0; first < story->count && !story->unmet_filter;) {
        tn_outcome outcome = story->verdicts[first].outcome;
        size_t alike = count_alike(story, first, outcome);
        for (size_t i = 0; i < alike && i < most; i++) tell_verdict(story, &story->verdicts[first + i]);
        if (alike > most) say_number(story, "             ... and ", (long long)(alike - most), " more\n");
        first += alike;
    }
}
