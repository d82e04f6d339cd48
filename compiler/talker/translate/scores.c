// Writes criteria and the heads of rules, so that Tenet's integer scores rank rules as the engine's fractions do.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "talker/translate/translate.h"

enum { LARGEST_SCALE = 1000000000 };

// A test, and what it adds when it holds, in the script's units.
typedef struct {
    const TalkerCriterion *criterion;
    double worth;
} Part;
typedef LIST(Part) PartList;

static void add_parts(Arena *arena, PartList *parts, const TalkerCriterion *criterion, double factor) {
    if (!criterion->children.count) {
        PUSH(arena, *parts, (Part){criterion, factor * (double)talker_worth(criterion)});
        return;
    }
    FOR_EACH(TalkerUse, child, criterion->children)
        add_parts(arena, parts, child->criterion, factor * (double)criterion->weight);
}

// A weight has only the precision of a `float`.
static bool is_nearly_whole(double number) { return fabs(number - round(number)) <= fabs(number) * 3e-7; }

void lower_choose_scale(Lowering *lowering) {
    double largest_score = 0;
    int scale = 1;
    PartList parts = {0};
    FOR_EACH(TalkerRule *, rule, lowering->script->rules) {
        double score = 0;
        FOR_EACH(TalkerUse, use, (*rule)->criteria) {
            parts.count = 0;
            add_parts(lowering->arena, &parts, use->criterion, 1);
            FOR_EACH(Part, part, parts) {
                if (!isfinite(part->worth)) continue;
                score += fabs(part->worth);
                while (scale < LARGEST_SCALE && !is_nearly_whole(part->worth * scale)) scale *= 10;
            }
        }
        largest_score = fmax(largest_score, score);
    }
    while (scale > 1 && largest_score * scale > INT32_MAX) scale /= 10;
    lowering->scale = scale;
}

static int64_t scaled(const Lowering *lowering, double worth, int64_t most) {
    if (isnan(worth)) return 0;
    return (int64_t)fmax(-(double)most, fmin((double)most, round(worth * lowering->scale)));
}

// What the name brings when it stands alone in a rule.
static int64_t own_weight(const Lowering *lowering, const TalkerCriterion *criterion) {
    if (criterion->index < 0) return 1;
    return criterion->children.count ? 0 : scaled(lowering, (double)talker_worth(criterion), INT32_MAX);
}

typedef struct {
    const char *test;
    int64_t weight;
} Addend;
typedef LIST(Addend) AddendList;

static const char *any_of(Lowering *lowering, AddendList addends) {
    Text text = {.arena = lowering->arena};
    FOR_EACH(Addend, addend, addends)
        if (addend->weight) text_format(&text, "%s%s", text.length ? " || " : "", addend->test);
    return text.length ? text_string(&text) : "false";
}

static const char *sum_of(Lowering *lowering, AddendList addends) {
    Text text = {.arena = lowering->arena};
    FOR_EACH(Addend, addend, addends)
        if (addend->weight)
            text_format(&text, "%s(%s ? %" PRId64 " : 0)", text.length ? " + " : "", addend->test, addend->weight);
    return text_string(&text);
}

// Whether the sum of the children that hold is not 0.
static const char *composite_test(Lowering *lowering, const TalkerCriterion *composite) {
    PartList parts = {0};
    FOR_EACH(TalkerUse, child, composite->children) add_parts(lowering->arena, &parts, child->criterion, 1);
    AddendList addends = {0};
    bool adds = false;
    bool subtracts = false;
    FOR_EACH(Part, part, parts) {
        int64_t weight = scaled(lowering, part->worth, INT32_MAX / parts.count);
        if (!weight && part->worth != 0) weight = part->worth < 0 ? -1 : 1;
        PUSH(lowering->arena, addends, (Addend){lowering->criterion_names[part->criterion->index], weight});
        adds |= weight > 0;
        subtracts |= weight < 0;
    }
    if (adds && subtracts) return arena_format(lowering->arena, "%s != 0", sum_of(lowering, addends));
    return any_of(lowering, addends);
}

static const char *test_of(Lowering *lowering, const TalkerCriterion *criterion) {
    return criterion->children.count ? composite_test(lowering, criterion) : lower_test(lowering, criterion);
}

void lower_criterion(Lowering *lowering, const TalkerCriterion *criterion) {
    const char *name = lowering->criterion_names[criterion->index];
    int64_t weight = own_weight(lowering, criterion);
    lower_comments_above(lowering, 1, criterion->name.span);
    if (!lowering->is_used[criterion->index]) lower_line(lowering, 1, "@allow(unused)");
    lower_line(lowering, 1, "criterion %s = %s%s;", name, test_of(lowering, criterion),
               weight == 1 ? "" : arena_format(lowering->arena, " weight %" PRId64, weight));
    lower_comment_beside(lowering, criterion->span);
}

// One comma-separated criterion of a Tenet rule. A composite gives one for each criterion inside it, and one more if it
// is required.
typedef struct {
    const TalkerCriterion *criterion; // NULL for the test that the rule's score is enough to win
    Span span;                        // of the use in the script's rule
    bool is_required;
    int64_t weight;
    double worth;
    const char *test;
} Draft;
typedef LIST(Draft) DraftList;

static void add_draft(Lowering *lowering, DraftList *drafts, Span span, Part part, bool is_required) {
    int index = part.criterion->index;
    const char *test = index < 0 ? test_of(lowering, part.criterion) : lowering->criterion_names[index];
    PUSH(lowering->arena, *drafts, (Draft){part.criterion, span, is_required, 0, part.worth, test});
}

static DraftList draft_terms(Lowering *lowering, const TalkerRule *rule) {
    DraftList drafts = {0};
    FOR_EACH(TalkerUse, use, rule->criteria) {
        const TalkerCriterion *criterion = use->criterion;
        if (!criterion->children.count) {
            Part part = {criterion, (double)talker_worth(criterion)};
            add_draft(lowering, &drafts, use->span, part, criterion->is_required);
            continue;
        }
        if (criterion->is_required) add_draft(lowering, &drafts, use->span, (Part){criterion, 0}, true);
        PartList parts = {0};
        add_parts(lowering->arena, &parts, criterion, 1);
        FOR_EACH(Part, part, parts) add_draft(lowering, &drafts, use->span, *part, false);
    }
    return drafts;
}

static void weigh_terms(Lowering *lowering, const TalkerRule *rule, DraftList drafts) {
    int64_t total = 0;
    FOR_EACH(Draft, draft, drafts) total += scaled(lowering, fabs(draft->worth), INT32_MAX);
    int64_t most = total > INT32_MAX ? INT32_MAX / drafts.count : INT32_MAX;
    FOR_EACH(Draft, draft, drafts) {
        draft->weight = scaled(lowering, draft->worth, most);
        double exact = draft->worth * lowering->scale;
        if (!(is_nearly_whole(exact) && fabs(exact) <= (double)most))
            report(lowering->context, CODE_NOT_IMPORTED, draft->span,
                   "a weight of %g in `%s` becomes %g, because Tenet's scores are 32-bit integers", draft->worth,
                   rule->name.written, (double)draft->weight / lowering->scale);
    }
}

// NULL when the rule's score is always enough to win.
static const char *threshold_test(Lowering *lowering, DraftList drafts) {
    int64_t missing = (lowering->scale + 999) / 1000;
    int64_t least = 0;
    FOR_EACH(Draft, draft, drafts) {
        if (draft->is_required)
            missing -= draft->weight;
        else if (draft->weight < 0)
            least += draft->weight;
    }
    if (least >= missing) return NULL;

    AddendList optional = {0};
    bool one_is_enough = true;
    FOR_EACH(Draft, draft, drafts) {
        if (draft->is_required || !draft->weight) continue;
        PUSH(lowering->arena, optional, (Addend){draft->test, draft->weight});
        one_is_enough &= draft->weight >= missing && draft->weight > 0;
    }
    if (one_is_enough) return any_of(lowering, optional);
    return arena_format(lowering->arena, "%s >= %" PRId64, sum_of(lowering, optional),
                        missing < INT32_MAX ? missing : INT32_MAX);
}

typedef struct {
    const TalkerRule *rule;
    float score;
} FullScore;

// The engine rounds after each addition, so sums that are equal on paper can differ there.
static void report_lost_rounding(Lowering *lowering, const TalkerRule *rule, DraftList drafts) {
    FullScore *own = NEW(lowering->arena, FullScore);
    own->rule = rule;
    int64_t total = 0;
    FOR_EACH(Draft, draft, drafts) {
        own->score += (float)draft->worth;
        total += draft->weight;
    }
    uint64_t key = (uint64_t)total * 2 + 1;
    const FullScore *other = map_get_number(&lowering->ties, key);
    if (!other) map_put_number(lowering->arena, &lowering->ties, key, own);
    if (!other || other->score == own->score || lowering->has_reported_tie) return;
    lowering->has_reported_tie = true;
    report(lowering->context, CODE_NOT_IMPORTED, rule->name.span,
           "`%s` and `%s` can tie in Tenet, where the engine's rounding scores them %.9g and %.9g", rule->name.written,
           other->rule->name.written, (double)own->score, (double)other->score);
}

static const char *list_terms(Lowering *lowering, DraftList drafts, bool is_required) {
    Text text = {.arena = lowering->arena};
    FOR_EACH(Draft, draft, drafts) {
        if (draft->is_required != is_required) continue;
        text_add(&text, text.length ? ", " : "");
        text_add(&text, draft->test);
        if (!draft->criterion || draft->weight != own_weight(lowering, draft->criterion))
            text_format(&text, " weight %" PRId64, draft->weight);
    }
    return text.length ? text_string(&text) : NULL;
}

void lower_rule_head(Lowering *lowering, const TalkerRule *rule, const char *ending) {
    DraftList drafts = draft_terms(lowering, rule);
    weigh_terms(lowering, rule, drafts);
    if (lowering->scale > 1) report_lost_rounding(lowering, rule, drafts);
    const char *threshold = threshold_test(lowering, drafts);
    if (threshold) PUSH(lowering->arena, drafts, (Draft){.is_required = true, .test = threshold});

    const char *name = lower_name(lowering, &lowering->rule_names, rule->name.written);
    const char *required = list_terms(lowering, drafts, true);
    const char *optional = list_terms(lowering, drafts, false);

    lower_comments_above(lowering, 1, rule->name.span);
    lower_line(lowering, 1, "rule %s%s", name, rule->matches_once ? " once" : "");
    if (required) lower_line(lowering, 2, "when %s", required);
    if (optional) lower_line(lowering, 2, "prefer %s", optional);
    lower_line(lowering, strcmp(ending, "{") ? 2 : 1, "%s", ending);
}
