// Decides what becomes of each rule in one query of `tenet explain`. Each distinct criterion is evaluated once a query.
// A rule is then a sum over its uses of them.
#include "analysis/explain/explain.h"

#include <string.h>

#include <tenet/module.h>
#include <tenet/story.h>

#include "analysis/explain/options.h"
#include "rules/mentions.h"
#include "rules/ranking.h"
#include "syntax/one_line.h"

typedef struct {
    int condition; // in Judge.conditions
    int32_t weight;
} Use;

// A rule, with all that most queries need of it in one place.
typedef struct {
    tn_verdict blank;
    int first_use, when_count, prefer_count;
    bool depends_on_entities; // it has a holder, or a `per`
    OptionList options;
} Entry;

// A distinct condition, as the evaluator knows it.
typedef struct {
    const Condition *condition;
    ReasonList reasons; // empty unless a rule uses it directly
} Prepared;

struct Judge {
    Arena *arena;
    const Ruleset *ruleset;
    const char *keys; // that it ranks by
    bool counts_score;
    ExprList conditions; // those of the named criteria first, by their index
    IntList order;       // of evaluation: each condition after the named criteria that it uses
    LIST(Use) uses;
    Entry *entries;
    Evaluator *evaluator;
    Prepared *prepared; // for each condition
    Map captions;       // from a Criterion to its text, made when it is first shown

    Truth *truths; // from here on, of the latest query
    tn_verdict *verdicts;
};

// ---- Preparing ----

// `numbers` has the criteria met so far, which the rules of a group share.
static int number_of(Judge *judge, Map *numbers, const Criterion *criterion) {
    if (criterion->condition->kind == EXPR_CRITERION) return criterion->condition->criterion->index;
    int number = judge->ruleset->criteria.count + map_index(judge->arena, numbers, criterion);
    if (number < judge->conditions.count) return number;
    PUSH(judge->arena, judge->conditions, criterion->condition);
    PUSH(judge->arena, judge->order, number);
    return number;
}

static void add_uses(Judge *judge, Map *numbers, CriterionList criteria) {
    FOR_EACH(Criterion *, criterion, criteria) {
        PUSH(judge->arena, judge->uses, (Use){number_of(judge, numbers, *criterion), (*criterion)->weight});
    }
}

static Entry entry_for(Judge *judge, Map *numbers, const Rule *rule) {
    Span name = rule->declared.span;
    const char *where = arena_format(judge->arena, "%s:%d", name.source->path, source_line_at(name.source, name.begin));
    Entry entry = {
        .blank = {.rule = rule->id, .priority = rule->priority, .name = rule->declared.name, .where = where},
        .first_use = judge->uses.count,
        .when_count = rule->when.count,
        .prefer_count = rule->prefer.count,
        .depends_on_entities = rule->holder || rule->limits.count,
    };
    add_uses(judge, numbers, rule->when);
    add_uses(judge, numbers, rule->prefer);
    return entry;
}

static void prepare_conditions(Judge *judge) {
    judge->prepared = NEW_ARRAY(judge->arena, Prepared, judge->conditions.count);
    for (int i = 0; i < judge->conditions.count; i++)
        judge->prepared[i].condition = add_condition(judge->evaluator, judge->conditions.items[i]);
    bool *is_used = NEW_ARRAY(judge->arena, bool, judge->conditions.count);
    FOR_EACH(Use, use, judge->uses) is_used[use->condition] = true;
    for (int i = 0; i < judge->conditions.count; i++)
        if (is_used[i])
            judge->prepared[i].reasons = add_reasons(judge->arena, judge->evaluator, judge->conditions.items[i]);
}

Judge *new_judge(Context *context, const Program *program, const Ruleset *ruleset, const char **refusal) {
    Arena *arena = context->arena;
    Judge *judge = NEW(arena, Judge);
    *judge = (Judge){.arena = arena,
                     .ruleset = ruleset,
                     .keys = keys_of_ruleset(ruleset),
                     .counts_score = ranks_by(ruleset, TN_BY_SCORE)};
    FOR_EACH(NamedCriterion *, named, ruleset->criteria) PUSH(arena, judge->conditions, (*named)->condition);
    FOR_EACH(int, index, ruleset->criteria_order) PUSH(arena, judge->order, *index);
    Map numbers = {0};
    judge->entries = NEW_ARRAY(arena, Entry, ruleset->rules.count);
    for (int i = 0; i < ruleset->rules.count; i++)
        judge->entries[i] = entry_for(judge, &numbers, ruleset->rules.items[i]);
    judge->truths = NEW_ARRAY(arena, Truth, judge->conditions.count);
    judge->verdicts = NEW_ARRAY(arena, tn_verdict, ruleset->rules.count);
    judge->evaluator = new_evaluator(arena, program, ruleset, CALLS_RUN, judge->truths);
    prepare_conditions(judge);
    for (int i = 0; i < ruleset->rules.count; i++)
        judge->entries[i].options = add_options(arena, judge->evaluator, ruleset->rules.items[i]);
    *refusal = start_evaluator(judge->evaluator, context);
    return *refusal ? NULL : judge;
}

// ---- Judging ----

static const char *find_unmet_filter(const Situation *situation) {
    FOR_EACH(Local *, parameter, situation->ruleset->facts) {
        if (!(*parameter)->filter) continue;
        Reading entity = read_parameter(situation, *parameter);
        if (entity.kind == READING_KNOWN && !entity_passes(situation, entity.scalar, (*parameter)->filter))
            return unmet_filter_text(situation->arena, *parameter);
    }
    return NULL;
}

static bool lacks_part(const Situation *situation, const Rule *rule) {
    FOR_EACH(const Limit, limit, rule->limits) {
        FOR_EACH(Local *, part, limit->per) {
            if ((*part)->kind != LOCAL_FACT) continue;
            Reading value = read_parameter(situation, *part);
            if (value.kind != READING_KNOWN) return true;
            if ((*part)->type->kind == TYPE_ENTITY && !entity_is_alive(situation, value.scalar)) return true;
        }
    }
    return false;
}

// What the facts say of one rule by itself.
typedef struct {
    int32_t failures;
    int64_t score;            // of the criteria that hold
    int64_t lowest, highest;  // that the undecided ones could add to it, if the rule matches
    bool may_be_no_candidate; // though nothing fails
} Tally;

static Tally tally(const Judge *judge, const Entry *entry) {
    Tally sum = {0};
    for (int i = 0; i < entry->when_count + entry->prefer_count; i++) {
        Use use = judge->uses.items[entry->first_use + i];
        Truth truth = judge->truths[use.condition];
        bool is_required = i < entry->when_count;
        sum.score += (int64_t)use.weight * (truth == TRUTH_TRUE);
        sum.failures += is_required & (truth == TRUTH_FALSE);
        if (truth != TRUTH_UNDECIDED) continue;
        sum.may_be_no_candidate |= is_required;
        if (is_required || use.weight < 0) sum.lowest += use.weight;
        if (is_required || use.weight > 0) sum.highest += use.weight;
    }
    return sum;
}

// The rank that some rule is sure to reach, whatever is undecided.
typedef struct {
    tn_verdict *verdict; // that rule's, or NULL
    tn_verdict rank;     // a copy, with the least score
} Floor;

static void judge_rule(Judge *judge, const Situation *situation, int index, Floor *sure) {
    const Entry *entry = &judge->entries[index];
    tn_verdict *verdict = &judge->verdicts[index];
    Tally sum = tally(judge, entry);
    *verdict = entry->blank;
    verdict->failures = sum.failures;
    verdict->score = (int32_t)(sum.failures ? sum.score : sum.score + sum.highest);
    verdict->outcome = TN_FAILS;
    if (sum.failures) return;

    const Rule *rule = judge->ruleset->rules.items[index];
    if (entry->depends_on_entities) {
        verdict->outcome = TN_UNHELD;
        if (lacks_part(situation, rule)) return;
        sum.may_be_no_candidate |= rule->holder != NULL;
    }
    verdict->latest_run = latest_run_of(situation, rule);
    verdict->outcome = TN_DISABLED;
    if (!read_history(situation, judge->ruleset->index, rule->id, TYPE_BOOL).bits) return;

    Appraisal options = appraise_options(judge->evaluator, rule, entry->options);
    verdict->utility = options.utility;
    if (options.failure) {
        verdict->outcome = TN_FAILS;
        verdict->failures = verdict->fails_on_option = true;
        verdict->criterion = options.failure;
        return;
    }
    sum.may_be_no_candidate |= options.undecided != NULL;
    bool is_decided = !sum.may_be_no_candidate && (sum.lowest == sum.highest || !judge->counts_score);
    verdict->outcome = is_decided ? TN_OUTRANKED : TN_UNDECIDED;
    tn_verdict least = *verdict;
    least.score = (int32_t)(sum.score + sum.lowest);
    if (!sum.may_be_no_candidate && (!sure->verdict || tn_compare_verdicts(judge->keys, &least, &sure->rank) < 0))
        *sure = (Floor){verdict, least};
}

// A rule that cannot reach the floor loses whatever is undecided, and one that alone can reach it wins.
static void settle_undecided(const char *keys, tn_verdict *verdicts, size_t count, Floor sure) {
    int contenders = 0;
    for (size_t i = 0; i < count; i++) {
        if (verdicts[i].outcome > TN_OUTRANKED) continue;
        if (tn_compare_verdicts(keys, &verdicts[i], &sure.rank) > 0)
            verdicts[i].outcome = TN_OUTRANKED;
        else
            contenders++;
    }
    if (contenders != 1) return;
    sure.verdict->outcome = TN_OUTRANKED;
    sure.verdict->score = sure.rank.score;
}

// Nearly every rule fails, and sorting them all would take most of a query's time. This moves those that have too many
// failures to be among the `most` nearest to the end, keeps the order of the others, and gives their number.
static size_t set_aside_far_misses(tn_verdict *verdicts, size_t count, size_t most) {
    enum { MOST_COUNTED = 64 };
    size_t misses[MOST_COUNTED] = {0}; // by their number of failures
    for (size_t i = 0; i < count; i++)
        if (verdicts[i].failures < MOST_COUNTED) misses[verdicts[i].failures]++;
    int32_t too_many = 1;
    for (size_t nearer = 0; nearer < most; nearer += misses[too_many++])
        if (too_many == MOST_COUNTED) return count;

    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (verdicts[i].failures >= too_many) continue;
        tn_verdict nearby = verdicts[i];
        verdicts[i] = verdicts[kept];
        verdicts[kept++] = nearby;
    }
    return kept;
}

static size_t count_alike(const tn_verdict *verdicts, size_t count, tn_outcome outcome) {
    size_t alike = 0;
    while (alike < count && verdicts[alike].outcome == outcome) alike++;
    return alike;
}

// When only an undecided rule is sure of the floor, the best of the decided ones are no winners.
static void depose_winners(Arena *arena, const char *keys, tn_verdict *verdicts, size_t count,
                           const tn_verdict *floor) {
    size_t winners = count_alike(verdicts, count, TN_WINS);
    size_t undecided = count_alike(verdicts + winners, count - winners, TN_UNDECIDED);
    tn_verdict *deposed = memcpy(NEW_ARRAY(arena, tn_verdict, winners), verdicts, winners * sizeof *verdicts);
    memmove(verdicts, verdicts + winners, undecided * sizeof *verdicts);
    for (size_t i = 0; i < winners; i++) {
        verdicts[undecided + i] = deposed[i];
        verdicts[undecided + i].outcome = TN_OUTRANKED;
    }
    for (size_t i = 0; i < count; i++) {
        if (verdicts[i].outcome != TN_OUTRANKED) continue;
        verdicts[i].rank++;
        verdicts[i].lost_on = tn_name_of_key(tn_deciding_key(keys, floor, &verdicts[i]));
    }
}

// ---- Reasons ----

static const char *caption_of(Judge *judge, const Criterion *criterion) {
    const char *caption = map_get(&judge->captions, criterion);
    if (caption) return caption;
    caption = criterion_text(judge->arena, criterion);
    map_put(judge->arena, &judge->captions, criterion, caption);
    return caption;
}

// Its place among the rule's `when` criteria and then its `prefer` ones, or -1.
static int first_that_is(const Judge *judge, const Entry *entry, Truth truth) {
    for (int i = 0; i < entry->when_count + entry->prefer_count; i++) {
        Use use = judge->uses.items[entry->first_use + i];
        if (judge->truths[use.condition] == truth && (i < entry->when_count || (use.weight && judge->counts_score)))
            return i;
    }
    return -1;
}

static void add_reason(Judge *judge, Arena *arena, tn_verdict *verdict) {
    const Rule *rule = judge->ruleset->rules.items[verdict->rule - 1];
    const Entry *entry = &judge->entries[verdict->rule - 1];
    if (verdict->outcome == TN_UNHELD || verdict->outcome == TN_DISABLED || verdict->fails_on_option) return;
    int place = first_that_is(judge, entry, verdict->failures ? TRUTH_FALSE : TRUTH_UNDECIDED);
    if (place >= 0) {
        int condition = judge->uses.items[entry->first_use + place].condition;
        verdict->criterion = caption_of(judge, place < rule->when.count ? rule->when.items[place]
                                                                        : rule->prefer.items[place - rule->when.count]);
        verdict->facts = describe_facts(arena, judge->evaluator, judge->prepared[condition].reasons);
    } else if (rule->holder) {
        verdict->criterion = arena_format(arena, "for %s %s", rule->holder->declared.name,
                                          source_on_one_line(arena, rule->holder->filter->span));
    } else {
        const Option *option = appraise_options(judge->evaluator, rule, entry->options).undecided;
        if (!option) return;
        verdict->criterion = option_text(arena, rule, option);
        verdict->facts = describe_facts(arena, judge->evaluator, reasons_of_option(option));
    }
}

Explanation explain_situation(Judge *judge, Situation *situation, size_t most) {
    const char *unmet_filter = find_unmet_filter(situation);
    if (unmet_filter) return (Explanation){.unmet_filter = unmet_filter};

    enter_situation(judge->evaluator, situation);
    FOR_EACH(int, index, judge->order) {
        judge->truths[*index] = evaluate_truth(judge->evaluator, judge->prepared[*index].condition);
    }

    tn_verdict *verdicts = judge->verdicts;
    size_t count = (size_t)judge->ruleset->rules.count;
    Floor sure = {0};
    for (int i = 0; i < judge->ruleset->rules.count; i++) judge_rule(judge, situation, i, &sure);
    if (sure.verdict) settle_undecided(judge->keys, verdicts, count, sure);

    size_t nearby = set_aside_far_misses(verdicts, count, most);
    tn_rank_verdicts(verdicts, nearby, judge->keys);
    if (sure.verdict && verdicts[0].outcome == TN_WINS && tn_compare_verdicts(judge->keys, verdicts, &sure.rank) > 0)
        depose_winners(situation->arena, judge->keys, verdicts, nearby, &sure.rank);

    for (size_t i = 0, alike = 0; i < nearby; i++) {
        alike = i && verdicts[i].outcome == verdicts[i - 1].outcome ? alike + 1 : 0;
        if (alike < most || verdicts[i].outcome <= TN_UNDECIDED) add_reason(judge, situation->arena, &verdicts[i]);
    }
    Explanation explanation = {.verdicts = verdicts, .count = count};
    size_t winners = count_alike(verdicts, nearby, TN_WINS);
    if (count_alike(verdicts + winners, nearby - winners, TN_UNDECIDED))
        explanation.notes = evaluation_notes(judge->evaluator);
    return explanation;
}
