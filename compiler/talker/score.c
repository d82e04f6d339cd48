// The engine's arithmetic: its numbers, its matchers and its scores.
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "talker/read/reader.h"

#define SPACES " \t\n\v\f\r"
#define DIGITS "0123456789"

const char *const talker_engine_names[] = {"2013", "swarm", "mapbase", NULL};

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

float talker_half_precision(float number) {
    enum { DIGITS_KEPT = 11, LEAST_EXPONENT = -24 };
    number = fmaxf(-TALKER_MOST_WEIGHT, fminf(number, TALKER_MOST_WEIGHT));
    int exponent;
    (void)frexpf(number, &exponent);
    int last = exponent - DIGITS_KEPT < LEAST_EXPONENT ? LEAST_EXPONENT : exponent - DIGITS_KEPT;
    return ldexpf(truncf(ldexpf(number, -last)), last);
}

TalkerFact talker_fact(Context *context, const TalkerScript *script, const char *text) {
    const char *lower = talker_lower(context, text);
    const TalkerEnumerator *enumerator = map_get(&script->enumerators, lower);
    return (TalkerFact){.text = lower, .number = enumerator ? enumerator->value : talker_number(lower)};
}

static bool is_within(const TalkerMatcher *matcher, float number) {
    TalkerBound low = matcher->low;
    TalkerBound high = matcher->high;
    if (low.is_set && (low.is_inclusive ? number < low.value : number <= low.value)) return false;
    return !high.is_set || (high.is_inclusive ? number <= high.value : number < high.value);
}

// Mapbase's wildcards differ from a shell's: a text that ends where the pattern has a `*` matches, whatever follows the
// `*`; a `*` in the text uses up the pattern's; and a pattern that starts with `???` matches nothing.
// All the ways of matching advance together, so that no pattern takes long.
static bool fits_wildcard(const char *pattern, const char *text) {
    enum { LONGEST = 127 }; // the engine keeps no more of a matcher
    if (strspn(pattern, "?") >= 3) return false;
    size_t length = strlen(pattern) < LONGEST ? strlen(pattern) : LONGEST;
    bool is_reached[LONGEST + 1] = {true};
    bool follows_star[LONGEST + 1] = {false};
    for (; *text; text++) {
        bool advances = false;
        for (size_t at = 0; at < length; at++) {
            bool is_tried = is_reached[at] || follows_star[at];
            is_reached[at] = advances;
            advances = is_tried && (pattern[at] == *text || pattern[at] == '?');
            if (is_tried && !advances && pattern[at] == '*') follows_star[at + 1] = true;
        }
        is_reached[length] = advances;
        if (follows_star[length]) return true;
    }
    for (size_t at = 0; at < length; at++)
        if (is_reached[at] && pattern[at] == '*') return true;
    return is_reached[length];
}

// The engine's processor turns a number that no int can hold into the least int.
static bool shares_a_bit(float number, int32_t mask) {
    int32_t bits = fabsf(number) < -(float)INT32_MIN ? (int32_t)number : INT32_MIN;
    return ((uint32_t)bits & (uint32_t)mask) != 0;
}

bool talker_matcher_holds(const TalkerMatcher *matcher, TalkerFact fact) {
    switch (matcher->kind) {
    case MATCHER_NEVER:
    case MATCHER_REGEX: break;
    case MATCHER_BITS: return shares_a_bit(fact.number, matcher->mask) != matcher->is_negated;
    case MATCHER_WILDCARD: return fits_wildcard(matcher->text, fact.text) != matcher->is_negated;
    case MATCHER_BOUNDS: return is_within(matcher, fact.number);
    case MATCHER_NUMBER:
        return matcher->is_negated ? fact.number != matcher->number : *fact.text && fact.number == matcher->number;
    case MATCHER_TEXT: return (strcmp(fact.text, matcher->text) == 0) != matcher->is_negated;
    }
    return false;
}

enum { CONCEPT_WEIGHT = 5 };

float talker_worth(const TalkerCriterion *criterion) {
    bool is_concept = criterion->key.lower && word_is(criterion->key, "concept");
    return is_concept ? CONCEPT_WEIGHT * criterion->weight : criterion->weight;
}

static TalkerVerdict judge_composite(const TalkerCriterion *criterion, const Map *facts) {
    TalkerVerdict sum = {0};
    FOR_EACH(TalkerUse, use, criterion->children) {
        TalkerVerdict child = talker_judge(use->criterion, facts);
        sum.score += child.score;
        sum.gain += child.gain;
        sum.loss += child.loss;
    }
    float weight = criterion->weight;
    return (TalkerVerdict){.score = sum.score * weight,
                           .holds = sum.score != 0,
                           .is_undecided = sum.gain > 0 || sum.loss > 0,
                           .gain = weight < 0 ? sum.loss * -weight : sum.gain * weight,
                           .loss = weight < 0 ? sum.gain * -weight : sum.loss * weight};
}

static TalkerVerdict judge_key(const TalkerCriterion *criterion, const Map *facts) {
    const TalkerFact *given = map_get(facts, criterion->key.lower);
    TalkerFact fact = given ? *given : (TalkerFact){.text = ""};
    float worth = fact.is_modifier ? CONCEPT_WEIGHT * criterion->weight : talker_worth(criterion);
    if (criterion->matcher.kind == MATCHER_REGEX)
        return (TalkerVerdict){.is_undecided = true, .gain = fmaxf(worth, 0), .loss = fmaxf(-worth, 0)};
    bool holds = talker_matcher_holds(&criterion->matcher, fact);
    return (TalkerVerdict){.score = holds ? worth : 0, .holds = holds};
}

TalkerVerdict talker_judge(const TalkerCriterion *criterion, const Map *facts) {
    TalkerVerdict verdict = {0};
    if (criterion->children.count)
        verdict = judge_composite(criterion, facts);
    else if (criterion->key.lower)
        verdict = judge_key(criterion, facts);
    verdict.excludes = criterion->is_required && !verdict.holds && !verdict.is_undecided;
    return verdict;
}
