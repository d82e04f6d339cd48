// How warnings speak of the keys that rules rank by.
#include <string.h>
#include <tenet/module.h>
#include <tenet/story.h>

#include "analysis/warn/audit.h"

static bool has_usual_keys(const Ruleset *ruleset) {
    const char *keys = keys_of_ruleset(ruleset);
    return strcmp(keys, "s") == 0 || strcmp(keys, "sp") == 0;
}

static const char *keys_text(const Audit *audit, const Row *row, const char *keys, int32_t least, int32_t most) {
    const Rule *rule = row->rule;
    Text text = {.arena = audit->arena};
    char digits[TN_FLOAT_TEXT_SIZE];
    for (const char *key = keys; *key; key++) {
        if (text.length) text_add(&text, ", ");
        if (*key == TN_BY_SCORE) {
            text_format(&text, "score %.10g", (double)least / audit->score_scale);
            if (least != most) text_format(&text, " to %.10g", (double)most / audit->score_scale);
        } else if (*key == TN_BY_PRIORITY) {
            text_format(&text, "priority %d", (int)rule->priority);
        } else if (*key == TN_BY_FRESHNESS) {
            text_add(&text, "no run yet");
        } else if (row->computed_utility) {
            text_add(&text, "a computed utility");
        } else {
            text_format(&text, "utility %s",
                        tn_score_text(digits, rule->utility ? (float)rule->utility->scalar.real : 0));
        }
    }
    return text.length ? text_string(&text) : "no key to tell them apart";
}

// Rules that these leave equal take turns.
static const char *keys_before_fresh(const Audit *audit) {
    const char *keys = keys_of_ruleset(audit->table->ruleset);
    return arena_copy(audit->arena, keys, strcspn(keys, (const char[]){TN_BY_FRESHNESS, 0}));
}

const char *standing_text(const Audit *audit, const Row *row, bool with_priority) {
    const char *keys = with_priority ? "sp" : "s";
    if (!has_usual_keys(audit->table->ruleset)) keys = keys_before_fresh(audit);
    return keys_text(audit, row, keys, row->least_score, row->best_score);
}

const char *tied_standing_text(const Audit *audit, const Row *row, int32_t score) {
    const Ruleset *ruleset = audit->table->ruleset;
    return keys_text(audit, row, has_usual_keys(ruleset) ? "s" : keys_of_ruleset(ruleset), score, score);
}

// Whether the key may be the first to tell the two apart, and in the rival's favour.
static bool may_decide(const char *keys, const char *key, const Row *row, const Row *rival) {
    for (; keys < key; keys++)
        if (*keys == TN_BY_SCORE ? rival->least_score > row->best_score : compare_by_option(*keys, rival, row) != 0)
            return false;
    return *key == TN_BY_SCORE ? rival->best_score > row->least_score : compare_by_option(*key, rival, row) > 0;
}

const char *deciding_keys_text(const Audit *audit, const Row *row, RowList rivals) {
    if (has_usual_keys(audit->table->ruleset)) return "";
    Text text = {.arena = audit->arena};
    const char *keys = keys_before_fresh(audit);
    for (const char *key = keys; *key; key++) {
        bool decides = false;
        FOR_EACH(const Row *, rival, rivals) decides |= may_decide(keys, key, row, *rival);
        if (decides) text_format(&text, " %s `%s`", text.length ? "or" : "on", tn_name_of_key(*key));
    }
    return text_string(&text);
}
