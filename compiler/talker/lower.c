#include "talker/lower.h"

#include <float.h>
#include <math.h>

enum {
    NO_GRAIN = 1000,
    MOST_DECIMALS = 3,
    FINEST_SCALE = 30 // as a power of two
};

// What the criteria inside a criterion, or in a rule, can add to a score.
struct Worths {
    int64_t count;
    double size; // of all together, without their signs
    int grain;   // each is a multiple of two to this power
    bool is_finite;
};

// ---- The scale ----

static Worths worths_of_number(float number) {
    Worths worths = {1, 0, NO_GRAIN, isfinite(number)};
    if (!worths.is_finite || number == 0) return worths;
    worths.size = fabs((double)number);
    for (double rest = frexp(worths.size, &worths.grain); rest != floor(rest); worths.grain--) rest *= 2;
    return worths;
}

static Worths worths_of(const ScriptLowering *lowering, const TalkerCriterion *criterion);

static Worths worths_of_all(const ScriptLowering *lowering, TalkerUseList uses) {
    Worths all = {0, 0, NO_GRAIN, true};
    FOR_EACH(const TalkerUse, use, uses) {
        const TalkerCriterion *criterion = use->criterion;
        Worths *known = criterion->index < 0 ? &(Worths){0} : &lowering->named[criterion->index];
        if (!known->count) *known = worths_of(lowering, criterion);
        all = (Worths){all.count + known->count, all.size + known->size,
                       known->grain < all.grain ? known->grain : all.grain, all.is_finite && known->is_finite};
    }
    return all;
}

static Worths worths_of(const ScriptLowering *lowering, const TalkerCriterion *criterion) {
    if (!criterion->children.count) return worths_of_number(talker_worth(criterion));
    Worths inside = worths_of_all(lowering, criterion->children);
    Worths own = worths_of_number(criterion->weight);
    double size = inside.size * own.size;
    if (!isfinite((float)fmin(size, 2.0 * FLT_MAX)) || !own.is_finite)
        return (Worths){inside.count, 0, NO_GRAIN, false};
    return (Worths){inside.count, size, size == 0 ? NO_GRAIN : inside.grain + own.grain, inside.is_finite};
}

// Weights are binary fractions. Those as plain as 0.5 or 0.125 get a power of ten, which keeps them legible.
ScriptLowering lower_script(Context *context, const TalkerScript *script, bool allows_modifiers) {
    ScriptLowering lowering = {context, script, 1, allows_modifiers ? MODIFIER_FACTOR : 1,
                               NEW_ARRAY(context->arena, Worths, script->criteria.count)};
    double largest = 0;
    int places = 0;
    FOR_EACH(TalkerRule *, rule, script->rules) {
        Worths worths = worths_of_all(&lowering, (*rule)->criteria);
        largest = fmax(largest, worths.size * lowering.most_factor);
        if (places < -worths.grain) places = -worths.grain;
    }
    for (int i = 0; i < places && i < FINEST_SCALE; i++) lowering.scale *= places <= MOST_DECIMALS ? 10 : 2;
    if (largest * lowering.scale > INT32_MAX && places <= MOST_DECIMALS) lowering.scale = 1 << places;
    while (lowering.scale > 1 && largest * lowering.scale > INT32_MAX) lowering.scale /= 2;
    return lowering;
}

static int64_t nearest_whole(double number, int64_t most) {
    return isnan(number) ? 0 : (int64_t)fmax(-(double)most, fmin((double)most, round(number)));
}

int64_t lower_weight(const ScriptLowering *lowering, const TalkerCriterion *criterion) {
    return nearest_whole((double)talker_worth(criterion) * lowering->scale, INT32_MAX);
}

// ---- Composites ----

typedef struct {
    const TalkerCriterion *criterion;
    double worth;
} Leaf;
typedef LIST(Leaf) LeafList;

static void add_leaves(Arena *arena, LeafList *leaves, const TalkerCriterion *criterion, double factor) {
    if (!criterion->children.count) PUSH(arena, *leaves, (Leaf){criterion, factor * (double)talker_worth(criterion)});
    FOR_EACH(const TalkerUse, child, criterion->children)
        add_leaves(arena, leaves, child->criterion, factor * (double)criterion->weight);
}

SumTest lower_composite(const ScriptLowering *lowering, const TalkerCriterion *composite) {
    Arena *arena = lowering->context->arena;
    LeafList leaves = {0};
    FOR_EACH(const TalkerUse, child, composite->children) add_leaves(arena, &leaves, child->criterion, 1);
    int grain = worths_of_all(lowering, composite->children).grain;
    SumTest test = {0};
    bool adds = false;
    bool subtracts = false;
    FOR_EACH(const Leaf, leaf, leaves) {
        int64_t weight = nearest_whole(ldexp(leaf->worth, -grain), INT32_MAX / leaves.count);
        if (weight) PUSH(arena, test.addends, (Addend){leaf->criterion, weight});
        adds |= weight > 0;
        subtracts |= weight < 0;
    }
    test.relation = adds && subtracts ? SUM_IS_NOT_ZERO : SUM_HAS_ADDEND;
    return test;
}

// ---- Rules ----

int64_t count_script_terms(const ScriptLowering *lowering, const TalkerRule *rule) {
    return worths_of_all(lowering, rule->criteria).count;
}

static void add_terms(Arena *arena, LoweredRule *lowered, TalkerUse use) {
    const TalkerCriterion *criterion = use.criterion;
    if (!criterion->children.count) {
        PUSH(arena, lowered->terms,
             (RuleTerm){{criterion, 0}, (double)talker_worth(criterion), use.span, criterion->is_required});
        return;
    }
    if (criterion->is_required) PUSH(arena, lowered->terms, (RuleTerm){{criterion, 0}, 0, use.span, true});
    LeafList leaves = {0};
    add_leaves(arena, &leaves, criterion, 1);
    FOR_EACH(const Leaf, leaf, leaves)
        PUSH(arena, lowered->terms, (RuleTerm){{leaf->criterion, 0}, leaf->worth, use.span, false});
}

static void weigh_terms(const ScriptLowering *lowering, const TalkerRule *rule, LoweredRule *lowered) {
    Worths worths = worths_of_all(lowering, rule->criteria);
    double size = worths.size * lowering->most_factor;
    bool has_room = worths.is_finite && size * lowering->scale + lowered->terms.count <= INT32_MAX;
    lowered->adds_exactly = worths.is_finite && ldexp(size, -worths.grain) <= ldexp(1, FLT_MANT_DIG);
    lowered->fits_scale = true;
    FOR_EACH(RuleTerm, term, lowered->terms) {
        double exact = term->worth * lowering->scale;
        term->addend.weight =
            nearest_whole(exact, INT32_MAX / lowering->most_factor / (has_room ? 1 : lowered->terms.count));
        lowered->fits_scale &= (double)term->addend.weight == exact;
    }
}

static const SumTest *threshold_of(const ScriptLowering *lowering, const LoweredRule *lowered) {
    Arena *arena = lowering->context->arena;
    int64_t missing = (int64_t)ceil((double)TALKER_LEAST_SCORE * lowering->scale);
    int64_t worst = 0;
    FOR_EACH(const RuleTerm, term, lowered->terms) {
        if (term->is_required)
            missing -= term->addend.weight;
        else if (term->addend.weight < 0)
            worst += term->addend.weight;
    }
    if (worst >= missing) return NULL;

    SumTest *test = NEW(arena, SumTest);
    *test = (SumTest){.relation = SUM_HAS_ADDEND, .least = missing < INT32_MAX ? missing : INT32_MAX};
    FOR_EACH(const RuleTerm, term, lowered->terms) {
        if (term->is_required || !term->addend.weight) continue;
        PUSH(arena, test->addends, term->addend);
        if (term->addend.weight < missing || term->addend.weight < 0) test->relation = SUM_REACHES;
    }
    return test;
}

// `filed` is the criterion under whose text the rule is filed, or NULL for none.
static void add_filing(Context *context, LoweredRule *lowered, const char *key, const TalkerCriterion *filed) {
    key = intern(context, key);
    const char *text = filed && filed->value.lower ? filed->value.lower : intern(context, "");
    FOR_EACH(const RuleTerm, term, lowered->terms) {
        const TalkerCriterion *criterion = term->addend.criterion;
        const TalkerMatcher *matcher = &criterion->matcher;
        if (term->is_required && criterion->key.lower == key && matcher->kind == MATCHER_TEXT && !matcher->is_negated &&
            matcher->text == text)
            return;
    }
    TalkerCriterion *test = NEW(context->arena, TalkerCriterion);
    *test = (TalkerCriterion){.index = -1,
                              .key = {.written = key, .lower = key},
                              .value = {.written = text, .lower = text},
                              .matcher = {.kind = MATCHER_TEXT, .text = text},
                              .is_required = true};
    PUSH(context->arena, lowered->filing, test);
}

LoweredRule lower_script_rule(const ScriptLowering *lowering, const TalkerRule *rule) {
    LoweredRule lowered = {0};
    FOR_EACH(const TalkerUse, use, rule->criteria) add_terms(lowering->context->arena, &lowered, *use);
    weigh_terms(lowering, rule, &lowered);
    lowered.threshold = threshold_of(lowering, &lowered);
    if (talker_files_rules(lowering->script)) add_filing(lowering->context, &lowered, "concept", rule->filed_concept);
    if (rule->filed_subject) add_filing(lowering->context, &lowered, "subject", rule->filed_subject);
    return lowered;
}
