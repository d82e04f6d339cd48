#include "cli/explain_answer.h"

#include <stdio.h>

#include <tenet/story.h>

#include "cli/json.h"

static void write_piece(void *stream, const char *text) { fputs(text, stream); }

void print_answer_as_text(const Ruleset *ruleset, Explanation explanation, size_t most) {
    tn_tell_story(&(tn_story){.ruleset = ruleset->declared.name,
                              .unmet_filter = explanation.unmet_filter,
                              .verdicts = explanation.verdicts,
                              .count = explanation.count,
                              .most = most,
                              .write = write_piece,
                              .user = stdout});
}

// Takes `value`, and passes a NULL on.
static void put_member(json_t **object, const char *key, json_t *value) {
    if (json_object_set_new(*object, key, value) == 0) return;
    json_decref(*object);
    *object = NULL;
}

static json_t *verdict_as_json(Arena *arena, const Ruleset *ruleset, const tn_verdict *verdict) {
    Span name = ruleset->rules.items[verdict->rule - 1]->declared.span;
    json_t *object = json_pack(
        "{ss so si si si}", "rule", verdict->name, "file", json_from_text(arena, name.source->path), "line",
        source_line_at(name.source, name.begin), "score", (int)verdict->score, "priority", (int)verdict->priority);
    if (verdict->outcome > TN_UNDECIDED) {
        put_member(&object, "outcome", json_string(tn_outcome_name(verdict->outcome)));
        put_member(&object, "failures", json_integer(verdict->failures));
    }
    if (verdict->criterion) {
        put_member(&object, "criterion", json_from_text(arena, verdict->criterion));
        put_member(&object, "facts", json_from_text(arena, verdict->facts ? verdict->facts : ""));
    }
    return object;
}

void print_answer_as_json(Arena *arena, const Ruleset *ruleset, Explanation explanation, size_t most) {
    json_t *winners = json_array();
    json_t *undecided = json_array();
    json_t *near_misses = json_array();
    json_int_t omitted = 0;
    for (size_t i = 0, alike = 0; i < explanation.count; i++) {
        const tn_verdict *verdict = &explanation.verdicts[i];
        alike = i && verdict->outcome == verdict[-1].outcome ? alike + 1 : 0;
        if (verdict->outcome <= TN_UNDECIDED)
            append_json(verdict->outcome == TN_WINS ? &winners : &undecided, verdict_as_json(arena, ruleset, verdict));
        else if (alike < most)
            append_json(&near_misses, verdict_as_json(arena, ruleset, verdict));
        else
            omitted++;
    }
    json_t *answer = json_pack("{so so so sI}", "winners", winners, "undecided", undecided, "near_misses", near_misses,
                               "omitted", omitted);
    if (explanation.unmet_filter) put_member(&answer, "unmet_filter", json_from_text(arena, explanation.unmet_filter));
    print_json_line(arena, answer);
}
