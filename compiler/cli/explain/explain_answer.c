#include "cli/explain/explain_answer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tenet/module.h>
#include <tenet/story.h>

#include "cli/json.h"
#include "talker/explain.h"

static void write_piece(void *stream, const char *text) { fputs(text, stream); }

// NULL for a ruleset that is not contested, as in tn_ruleset_info.
static const char *ranking_of(Subject subject) {
    return subject.ruleset && subject.ruleset->is_contested ? subject.ruleset->ranking : NULL;
}

void print_answer_as_text(Subject subject, Explanation explanation, size_t most) {
    tn_tell_story(&(tn_story){.ruleset = subject.script ? TALKER_RULESET : subject.ruleset->declared.name,
                              .unmet_filter = explanation.unmet_filter,
                              .verdicts = explanation.verdicts,
                              .count = explanation.count,
                              .most = most,
                              .write = write_piece,
                              .user = stdout,
                              .real_score = subject.script ? talker_verdict_score : NULL,
                              .ranking = ranking_of(subject)});
    FOR_EACH(const char *, note, explanation.notes) printf("  note       %s\n", *note);
}

// Takes `value`, and passes a NULL on.
static void put_member(json_t **object, const char *key, json_t *value) {
    if (json_object_set_new(*object, key, value) == 0) return;
    json_decref(*object);
    *object = NULL;
}

// JSON has no infinity, which a utility or a script's weights can reach.
static json_t *float_as_json(float value) {
    if (isinf(value)) return json_null();
    if (fabsf(value) < 1e9F && value == truncf(value)) return json_integer((json_int_t)value);
    char digits[TN_FLOAT_TEXT_SIZE];
    return json_real(strtod(tn_score_text(digits, value), NULL));
}

static json_t *score_as_json(Subject subject, const tn_verdict *verdict) {
    return subject.script ? float_as_json(talker_verdict_score(verdict)) : json_integer(verdict->score);
}

static void put_keys(json_t **object, const char *ranking, const tn_verdict *verdict) {
    if (!ranking || verdict->outcome > TN_OUTRANKED) return;
    if (strchr(ranking, TN_BY_UTILITY)) put_member(object, "utility", float_as_json(verdict->utility));
    if (strchr(ranking, TN_BY_FRESHNESS)) put_member(object, "has_run", json_boolean(verdict->latest_run));
    if (verdict->lost_on) put_member(object, "lost_on", json_string(verdict->lost_on));
}

static json_t *verdict_as_json(Arena *arena, Subject subject, const tn_verdict *verdict) {
    Span name = subject.script ? subject.script->rules.items[verdict->rule - 1]->name.span
                               : subject.ruleset->rules.items[verdict->rule - 1]->declared.span;
    json_t *object =
        json_pack("{ss so si so si}", "rule", verdict->name, "file", json_from_text(arena, name.source->path), "line",
                  source_line_at(name.source, name.begin), "score", score_as_json(subject, verdict), "priority",
                  (int)verdict->priority);
    put_keys(&object, ranking_of(subject), verdict);
    if (verdict->outcome > TN_UNDECIDED) {
        put_member(&object, "outcome", json_string(tn_outcome_name(verdict->outcome)));
        put_member(&object, "failures", json_integer(verdict->failures));
    }
    if (subject.script && verdict->fails_on_option) put_member(&object, "untried", json_true());
    if (verdict->criterion) {
        put_member(&object, "criterion", json_from_text(arena, verdict->criterion));
        put_member(&object, "facts", json_from_text(arena, verdict->facts ? verdict->facts : ""));
    }
    return object;
}

void print_answer_as_json(Arena *arena, Subject subject, Explanation explanation, size_t most) {
    json_t *winners = json_array();
    json_t *undecided = json_array();
    json_t *near_misses = json_array();
    json_int_t omitted = 0;
    for (size_t i = 0, alike = 0; i < explanation.count; i++) {
        const tn_verdict *verdict = &explanation.verdicts[i];
        alike = i && verdict->outcome == verdict[-1].outcome ? alike + 1 : 0;
        if (verdict->outcome <= TN_UNDECIDED)
            append_json(verdict->outcome == TN_WINS ? &winners : &undecided, verdict_as_json(arena, subject, verdict));
        else if (alike < most)
            append_json(&near_misses, verdict_as_json(arena, subject, verdict));
        else
            omitted++;
    }
    json_t *answer = json_pack("{so so so sI}", "winners", winners, "undecided", undecided, "near_misses", near_misses,
                               "omitted", omitted);
    if (explanation.unmet_filter) put_member(&answer, "unmet_filter", json_from_text(arena, explanation.unmet_filter));
    if (subject.script || explanation.notes.count) {
        json_t *notes = json_array();
        FOR_EACH(const char *, note, explanation.notes) append_json(&notes, json_from_text(arena, *note));
        put_member(&answer, "notes", notes);
    }
    print_json_line(arena, answer);
}
