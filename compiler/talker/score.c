// The engine's arithmetic: its numbers, its matchers and its scores.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "talker/read/reader.h"

#define SPACES " \t\n\v\f\r"
#define DIGITS "0123456789"

const char *talker_engine_title(TalkerEngine engine) {
    return engine == ENGINE_2013 ? "Source SDK 2013" : engine == ENGINE_MAPBASE ? "Mapbase" : "Alien Swarm";
}

const char *talker_lower(Context *context, const char *text) {
    size_t length = strlen(text);
    char small[256];
    char *lower = length <= sizeof small ? small : arena_allocate(context->arena, length);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    return intern_bytes(context, length ? lower : "", length);
}

// How many bytes talker_number reads; 0 when the text starts with no number.
// Unlike the engine's C library, today's also reads hexadecimal, and would take `infected` for infinity.
static size_t talker_number_length(const char *text) {
    const char *at = text + strspn(text, SPACES);
    if (*at == '+' || *at == '-') at++;
    if (at[0] == '0' && (at[1] == 'x' || at[1] == 'X')) return (size_t)(at + 1 - text);
    if (!strspn(at + (*at == '.'), DIGITS)) return 0;
    char *end = NULL;
    (void)strtod(text, &end);
    return (size_t)(end - text);
}

float talker_number(const char *text) {
    size_t length = talker_number_length(text);
    bool is_zero = strspn(text, SPACES "+-0") >= length;
    return is_zero ? 0 : (float)strtod(text, NULL);
}

bool talker_is_number(const char *text) {
    size_t length = talker_number_length(text);
    return length && !text[length + strspn(text + length, SPACES)];
}

int talker_whole_number(const char *text) {
    long long number = strtoll(text, NULL, 10);
    return number > INT_MAX ? INT_MAX : number < -INT_MAX ? -INT_MAX : (int)number;
}

TalkerFact talker_fact(Context *context, const TalkerScript *script, const char *text) {
    const char *lower = talker_lower(context, text);
    const TalkerEnumerator *enumerator = map_get(&script->enumerators, lower);
    return (TalkerFact){lower, enumerator ? enumerator->value : talker_number(lower)};
}

static bool is_within(const TalkerMatcher *matcher, float number) {
    TalkerBound low = matcher->low;
    TalkerBound high = matcher->high;
    if (low.is_set && (low.is_inclusive ? number < low.value : number <= low.value)) return false;
    return !high.is_set || (high.is_inclusive ? number <= high.value : number < high.value);
}

bool talker_matcher_holds(const TalkerMatcher *matcher, TalkerFact fact) {
    switch (matcher->kind) {
    case MATCHER_NEVER:
    case MATCHER_BITS:
    case MATCHER_WILDCARD:
    case MATCHER_REGEX: break;
    case MATCHER_BOUNDS: return is_within(matcher, fact.number);
    case MATCHER_NUMBER:
        return matcher->is_negated ? fact.number != matcher->number : *fact.text && fact.number == matcher->number;
    case MATCHER_TEXT: return (strcmp(fact.text, matcher->text) == 0) != matcher->is_negated;
    }
    return false;
}

float talker_worth(const TalkerCriterion *criterion) {
    return criterion->key.lower && word_is(criterion->key, "concept") ? 5 * criterion->weight : criterion->weight;
}

TalkerVerdict talker_judge(const TalkerCriterion *criterion, const Map *facts) {
    TalkerVerdict verdict = {0};
    if (criterion->children.count) {
        float sum = 0;
        FOR_EACH(TalkerUse, child, criterion->children) sum += talker_judge(child->criterion, facts).score;
        verdict.holds = sum != 0;
        verdict.score = sum * criterion->weight;
    } else if (criterion->key.lower) {
        const TalkerFact *fact = map_get(facts, criterion->key.lower);
        verdict.holds = talker_matcher_holds(&criterion->matcher, fact ? *fact : (TalkerFact){"", 0});
        verdict.score = verdict.holds ? talker_worth(criterion) : 0;
    }
    verdict.excludes = criterion->is_required && !verdict.holds;
    return verdict;
}
