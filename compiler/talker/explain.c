#include "talker/explain.h"

#include <math.h>
#include <string.h>

#include <tenet/story.h>

#include "analysis/explain/values.h"
#include "base/spelling.h"
#include "base/text.h"

enum { MAX_KEYS_SHOWN = 6 };

// A criterion is judged once a query, however many rules use it.
typedef struct {
    const TalkerCriterion *criterion;
    TalkerVerdict verdict;
} Judged;

typedef struct {
    const TalkerRule *rule;
    const char *where;
    LIST(const Judged *) tests;
} Entrant;
typedef LIST(Entrant) EntrantList;

struct TalkerJudge {
    Context *context;
    const TalkerScript *script;
    LIST(Judged *) tests;
    EntrantList rules, discarded;
    StringList keys;           // that criteria read
    StringList modifier_notes; // that every answer gets
    Map is_key, is_modifier, tests_by_criterion;
    const char *concept_key, *subject_key;
    tn_verdict *verdicts;
};

// ---- Preparing ----

static void add_key(TalkerJudge *judge, const char *key) {
    if (!key || !map_add(judge->context->arena, &judge->is_key, key)) return;
    PUSH(judge->context->arena, judge->keys, key);
}

static const Judged *test_of(TalkerJudge *judge, const TalkerCriterion *criterion) {
    Arena *arena = judge->context->arena;
    Judged *test = map_get(&judge->tests_by_criterion, criterion);
    if (test) return test;
    test = NEW(arena, Judged);
    test->criterion = criterion;
    map_put(arena, &judge->tests_by_criterion, criterion, test);
    PUSH(arena, judge->tests, test);
    add_key(judge, criterion->key.lower);
    return test;
}

static Entrant entrant_of(TalkerJudge *judge, const TalkerRule *rule) {
    Arena *arena = judge->context->arena;
    Span name = rule->name.span;
    Entrant entrant = {.rule = rule};
    entrant.where = arena_format(arena, "%s:%d", name.source->path, source_line_at(name.source, name.begin));
    FOR_EACH(const TalkerUse, use, rule->criteria) PUSH(arena, entrant.tests, test_of(judge, use->criterion));
    return entrant;
}

TalkerJudge *new_talker_judge(Context *context, const TalkerScript *script) {
    Arena *arena = context->arena;
    TalkerJudge *judge = NEW(arena, TalkerJudge);
    judge->context = context;
    judge->script = script;
    judge->concept_key = intern(context, "concept");
    judge->subject_key = intern(context, "subject");
    FOR_EACH(TalkerCriterion *, criterion, script->criteria) add_key(judge, (*criterion)->key.lower);
    FOR_EACH(TalkerRule *, rule, script->rules) PUSH(arena, judge->rules, entrant_of(judge, *rule));
    FOR_EACH(TalkerRule *, rule, script->discarded) PUSH(arena, judge->discarded, entrant_of(judge, *rule));
    judge->verdicts = NEW_ARRAY(arena, tn_verdict, script->rules.count);
    return judge;
}

// ---- Reading a query ----

static const char *unread_key_note(Arena *arena, const TalkerJudge *judge, const char *key) {
    Nearest nearest = {.wanted = key};
    FOR_EACH(const char *, known, judge->keys) nearest_consider(&nearest, *known);
    if (!nearest.best) return arena_format(arena, "no criterion reads `%s`", key);
    return arena_format(arena, "no criterion reads `%s`; did you mean `%s`?", key, nearest.best);
}

void weigh_as_modifier(TalkerJudge *judge, const char *key) {
    Arena *arena = judge->context->arena;
    key = talker_lower(judge->context, key);
    if (map_add(arena, &judge->is_modifier, key) && !map_get(&judge->is_key, key))
        PUSH(arena, judge->modifier_notes, arena_format(arena, "`--modifier`: %s", unread_key_note(arena, judge, key)));
}

void state_talker_fact(Context *context, const TalkerJudge *judge, TalkerQuery *query, Word word) {
    Arena *arena = context->arena;
    const char *equals = strchr(word.text, '=');
    if (!equals || equals == word.text) {
        report(context, CODE_SYNTAX, word.span, "expected `KEY=VALUE`, not `%s`", word.text);
        return;
    }
    const char *key = talker_lower(judge->context, arena_copy(arena, word.text, (size_t)(equals - word.text)));
    Scalar value;
    if (!parse_value(context, (WrittenValue){key, equals + 1, word.span}, &(Type){.kind = TYPE_STRING}, &value)) return;
    if (!map_get(&judge->is_key, key) && !map_get(&query->facts, key))
        PUSH(arena, query->notes, unread_key_note(arena, judge, key));
    TalkerFact *fact = NEW(arena, TalkerFact);
    *fact = talker_fact(judge->context, judge->script, value.text);
    fact->is_modifier = map_get(&judge->is_modifier, key) != NULL;
    map_put(arena, &query->facts, key, fact);
}

// ---- Scoring ----

// Without its sign, a float's bits rise as its value does.
int32_t talker_in_order(float score) {
    float size = fabsf(score);
    int32_t bits = 0;
    if (!isnan(score)) memcpy(&bits, &size, sizeof bits);
    return score < 0 ? -bits : bits;
}

float talker_verdict_score(const tn_verdict *verdict) {
    int32_t bits = verdict->score < 0 ? -verdict->score : verdict->score;
    float size;
    memcpy(&size, &bits, sizeof size);
    return verdict->score < 0 ? -size : size;
}

// How a rule's criteria add up.
typedef struct {
    float least, most; // they differ only where a regular expression has a say
    int32_t failures;
    bool is_undecided, may_be_excluded;
} Tally;

static Tally tally_of(const Entrant *entrant) {
    Tally tally = {0};
    FOR_EACH(const Judged *, test, entrant->tests) {
        TalkerVerdict verdict = (*test)->verdict;
        tally.least += verdict.score - verdict.loss;
        tally.most += verdict.score + verdict.gain;
        tally.failures += verdict.excludes;
        tally.is_undecided |= verdict.is_undecided;
        tally.may_be_excluded |=
            verdict.is_undecided && (*test)->criterion->is_required && (!verdict.holds || verdict.loss > 0);
    }
    if (!tally.failures && !(tally.most >= TALKER_LEAST_SCORE)) tally.failures = 1;
    return tally;
}

static tn_verdict verdict_on(const Entrant *entrant, Tally tally) {
    return (tn_verdict){.rule = entrant->rule->index + 1,
                        .outcome = tally.failures ? TN_FAILS : TN_OUTRANKED,
                        .score = talker_in_order(tally.most),
                        .failures = tally.failures,
                        .name = entrant->rule->name.written,
                        .where = entrant->where};
}

static const char *text_of(const Map *facts, const char *key) {
    const TalkerFact *fact = map_get(facts, key);
    return fact ? fact->text : NULL;
}

static bool has_filed_concept(const TalkerJudge *judge, const TalkerRule *rule, const Map *facts) {
    return text_of(facts, judge->concept_key) == (rule->filed_concept ? rule->filed_concept->value.lower : NULL);
}

static bool is_tried(const TalkerJudge *judge, const TalkerRule *rule, const Map *facts) {
    if (!talker_files_rules(judge->script)) return true;
    return has_filed_concept(judge, rule, facts) &&
           (!rule->filed_subject || text_of(facts, judge->subject_key) == rule->filed_subject->value.lower);
}

static bool is_sure_to_match(Tally tally) { return !tally.may_be_excluded && tally.least >= TALKER_LEAST_SCORE; }

// A rule that may reach the best score that any is sure of is undecided, unless it is sure of that score itself and no
// decided rule has it.
static void mark_undecided(const TalkerJudge *judge, tn_verdict *verdicts, int count) {
    float best = 0;
    float best_decided = 0;
    for (int i = 0; i < count; i++) {
        if (verdicts[i].outcome == TN_FAILS) continue;
        Tally tally = tally_of(&judge->rules.items[verdicts[i].rule - 1]);
        if (is_sure_to_match(tally)) best = fmaxf(best, tally.least);
        if (!tally.is_undecided) best_decided = fmaxf(best_decided, tally.least);
    }
    for (int i = 0; i < count; i++) {
        if (verdicts[i].outcome == TN_FAILS) continue;
        Tally tally = tally_of(&judge->rules.items[verdicts[i].rule - 1]);
        if (!tally.is_undecided || tally.most < best) continue;
        if (is_sure_to_match(tally) && tally.least == best && best > best_decided)
            verdicts[i].score = talker_in_order(best);
        else
            verdicts[i].outcome = TN_UNDECIDED;
    }
}

static bool is_nearer(const tn_verdict *a, const tn_verdict *b) {
    return a->failures != b->failures ? a->failures < b->failures : a->score > b->score;
}

// Keeps the first `most` misses in order, so that the thousands of others need no sorting.
static void add_miss(tn_verdict *misses, size_t count, size_t most, tn_verdict miss) {
    misses[count] = miss;
    size_t at = count;
    if (count >= most) {
        if (!is_nearer(&miss, &misses[most - 1])) return;
        at = most - 1;
        misses[count] = misses[at];
    }
    for (; at > 0 && is_nearer(&miss, &misses[at - 1]); at--) misses[at] = misses[at - 1];
    misses[at] = miss;
}

// ---- Reasons ----

static const char *composite_label(Arena *arena, TalkerUseList children) {
    Text label = {.arena = arena};
    for (int i = 0; i < children.count && i < MAX_KEYS_SHOWN; i++)
        text_format(&label, "%s ", children.items[i].criterion->name.written);
    return arena_format(arena, "{ %s%s}", text_string(&label), children.count > MAX_KEYS_SHOWN ? "... " : "");
}

const char *talker_criterion_label(Arena *arena, const TalkerCriterion *criterion) {
    if (criterion->name.written) return criterion->name.written;
    if (criterion->children.count) return composite_label(arena, criterion->children);
    if (!criterion->key.written) return "an inline criterion with no key";
    return arena_format(arena, "%s \"%s\"", criterion->key.written,
                        criterion->value.written ? criterion->value.written : "");
}

// Gives false when there is no room for more.
static bool describe_keys(Text *text, const TalkerCriterion *criterion, const Map *facts, int *room) {
    FOR_EACH(const TalkerUse, child, criterion->children) {
        if (!describe_keys(text, child->criterion, facts, room)) return false;
    }
    if (!criterion->key.written) return true;
    if (text->length) text_add(text, ", ");
    if ((*room)-- == 0) {
        text_add(text, "...");
        return false;
    }
    const TalkerFact *fact = map_get(facts, criterion->key.lower);
    text_add(text, criterion->key.written);
    if (fact)
        text_format(text, " = \"%s\"", fact->text);
    else
        text_add(text, " is missing");
    if (criterion->name.written && criterion->value.written)
        text_format(text, " (wants \"%s\")", criterion->value.written);
    return true;
}

static const char *score_text(Arena *arena, const tn_verdict *verdict) {
    return tn_score_text(NEW_ARRAY(arena, char, TN_FLOAT_TEXT_SIZE), talker_verdict_score(verdict));
}

static const char *why_untried(Arena *arena, const TalkerJudge *judge, const TalkerRule *rule, const Map *facts) {
    const char *engine = talker_engine_title(judge->script->engine);
    const TalkerCriterion *filed = has_filed_concept(judge, rule, facts) ? rule->filed_subject : rule->filed_concept;
    if (!filed)
        return arena_format(arena, "never tried: it has no concept, so %s tries it only for a query with none", engine);
    return arena_format(arena, "never tried: %s files it under the %s \"%s\"", engine, filed->key.lower,
                        filed->value.written);
}

static void give_reason(Arena *arena, const TalkerJudge *judge, const Map *facts, tn_verdict *verdict) {
    const Entrant *entrant = &judge->rules.items[verdict->rule - 1];
    if (verdict->fails_on_option) {
        verdict->criterion = why_untried(arena, judge, entrant->rule, facts);
        return;
    }
    FOR_EACH(const Judged *, test, entrant->tests) {
        if (!(verdict->outcome == TN_UNDECIDED ? (*test)->verdict.is_undecided : (*test)->verdict.excludes)) continue;
        Text text = {.arena = arena};
        int room = MAX_KEYS_SHOWN;
        describe_keys(&text, (*test)->criterion, facts, &room);
        verdict->criterion = talker_criterion_label(arena, (*test)->criterion);
        verdict->facts = text_string(&text);
        return;
    }
    verdict->criterion = "score >= 0.001";
    verdict->facts = arena_format(arena, "score = %s", score_text(arena, verdict));
}

static void note_discarded(Arena *arena, const TalkerJudge *judge, const Map *facts, StringList *notes) {
    FOR_EACH(const Entrant, entrant, judge->discarded) {
        tn_verdict verdict = verdict_on(entrant, tally_of(entrant));
        if (verdict.outcome == TN_FAILS || !is_tried(judge, entrant->rule, facts)) continue;
        PUSH(arena, *notes,
             arena_format(arena,
                          "`%s` (%s) would match on its known criteria, with score %s, but the engine discards it",
                          verdict.name, verdict.where, score_text(arena, &verdict)));
    }
}

static float forced_score(const TalkerJudge *judge, const tn_verdict *verdict) {
    int forced = judge->rules.items[verdict->rule - 1].rule->forced_score;
    return forced > 0 ? (float)forced : talker_verdict_score(verdict);
}

// `verdicts` are ranked, so those that match come first.
static void note_forced_weights(Arena *arena, const TalkerJudge *judge, Explanation *explanation) {
    const tn_verdict *verdicts = explanation->verdicts;
    size_t count = 0;
    float best = 0;
    for (; count < explanation->count && verdicts[count].outcome != TN_FAILS; count++)
        if (verdicts[count].outcome != TN_UNDECIDED) best = fmaxf(best, forced_score(judge, &verdicts[count]));
    Text names = {.arena = arena};
    bool differs = false;
    for (size_t i = 0, named = 0; i < count; i++) {
        bool wins = verdicts[i].outcome != TN_UNDECIDED && forced_score(judge, &verdicts[i]) == best;
        differs |= wins != (verdicts[i].outcome == TN_WINS);
        if (wins && named < MAX_KEYS_SHOWN) text_format(&names, "%s`%s`", named ? " or " : "", verdicts[i].name);
        if (wins && named++ == MAX_KEYS_SHOWN) text_add(&names, " or another");
    }
    if (differs)
        PUSH(
            arena, explanation->notes,
            arena_format(arena, "in a game that takes `forceweight` for a rule's score, %s wins", text_string(&names)));
}

Explanation explain_talker_query(Arena *arena, TalkerJudge *judge, const TalkerQuery *query, size_t most) {
    FOR_EACH(Judged *, test, judge->tests) (*test)->verdict = talker_judge((*test)->criterion, &query->facts);

    size_t count = (size_t)judge->rules.count;
    bool shows_all = most >= count;
    LIST(tn_verdict) ranked = {0};
    size_t miss_count = 0;
    FOR_EACH(const Entrant, entrant, judge->rules) {
        tn_verdict verdict = verdict_on(entrant, tally_of(entrant));
        if (verdict.outcome != TN_FAILS && !is_tried(judge, entrant->rule, &query->facts)) {
            verdict.outcome = TN_FAILS;
            verdict.fails_on_option = true;
        }
        if (shows_all || verdict.outcome != TN_FAILS)
            PUSH(arena, ranked, verdict);
        else
            add_miss(judge->verdicts, miss_count++, most, verdict);
    }
    if (ranked.count) {
        mark_undecided(judge, ranked.items, ranked.count);
        tn_rank_verdicts(ranked.items, (size_t)ranked.count, NULL);
        memmove(judge->verdicts + ranked.count, judge->verdicts, miss_count * sizeof(tn_verdict));
        memcpy(judge->verdicts, ranked.items, (size_t)ranked.count * sizeof(tn_verdict));
    }
    for (size_t i = 0, shown = 0; judge->rules.items && i < count && shown < most; i++) {
        tn_verdict *verdict = &judge->verdicts[i];
        if (verdict->outcome == TN_FAILS || verdict->outcome == TN_UNDECIDED)
            give_reason(arena, judge, &query->facts, verdict);
        shown += verdict->outcome == TN_FAILS;
    }

    Explanation explanation = {.verdicts = judge->verdicts, .count = count};
    FOR_EACH(const char *, note, judge->modifier_notes) PUSH(arena, explanation.notes, *note);
    FOR_EACH(const char *, note, query->notes) PUSH(arena, explanation.notes, *note);
    note_discarded(arena, judge, &query->facts, &explanation.notes);
    note_forced_weights(arena, judge, &explanation);
    return explanation;
}
