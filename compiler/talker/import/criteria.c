// Writes criteria, and the heads of rules.
#include <inttypes.h>
#include <string.h>

#include "talker/import/parts.h"

static void mark_used(Importer *importer, const TalkerCriterion *criterion) {
    if (criterion->index >= 0) {
        if (importer->is_used[criterion->index]) return;
        importer->is_used[criterion->index] = true;
    }
    FOR_EACH(TalkerUse, child, criterion->children) mark_used(importer, child->criterion);
}

void import_name_criteria(Importer *importer) {
    const TalkerScript *script = importer->script;
    importer->criterion_names = NEW_ARRAY(importer->arena, const char *, script->criteria.count);
    importer->is_used = NEW_ARRAY(importer->arena, bool, script->criteria.count);
    FOR_EACH(TalkerRule *, rule, script->rules)
        FOR_EACH(TalkerUse, use, (*rule)->criteria) mark_used(importer, use->criterion);
    FOR_EACH(TalkerCriterion *, criterion, script->criteria)
        importer->criterion_names[(*criterion)->index] =
            import_name(importer, &importer->ruleset_names, (*criterion)->name.written);
}

// ---- Tests ----

static const char *mention_of(Importer *importer, const TalkerCriterion *criterion);

static const char *sum_text(Importer *importer, SumTest test) {
    Text text = {.arena = importer->arena};
    FOR_EACH(const Addend, addend, test.addends) {
        const char *mention = mention_of(importer, addend->criterion);
        if (test.relation == SUM_HAS_ADDEND)
            text_format(&text, "%s%s", text.length ? " || " : "", mention);
        else
            text_format(&text, "%s(%s ? %" PRId64 " : 0)", text.length ? " + " : "", mention, addend->weight);
    }
    if (test.relation == SUM_IS_NOT_ZERO) text_add(&text, " != 0");
    if (test.relation == SUM_REACHES) text_format(&text, " >= %" PRId64, test.least);
    return text.length ? text_string(&text) : "false";
}

static const char *test_of(Importer *importer, const TalkerCriterion *criterion) {
    if (!criterion->children.count) return import_test(importer, criterion);
    return sum_text(importer, lower_composite(&importer->lowering, criterion));
}

static const char *mention_of(Importer *importer, const TalkerCriterion *criterion) {
    return criterion->index < 0 ? test_of(importer, criterion) : importer->criterion_names[criterion->index];
}

// What its mention brings when it stands alone in a rule.
static int64_t own_weight(const Importer *importer, const TalkerCriterion *criterion) {
    if (criterion->index < 0) return 1;
    return criterion->children.count ? 0 : lower_weight(&importer->lowering, criterion);
}

void import_criterion(Importer *importer, const TalkerCriterion *criterion) {
    const char *name = importer->criterion_names[criterion->index];
    int64_t weight = own_weight(importer, criterion);
    import_comments_above(importer, 1, criterion->name.span);
    if (!importer->is_used[criterion->index]) import_line(importer, 1, "@allow(unused)");
    import_line(importer, 1, "criterion %s = %s%s;", name, test_of(importer, criterion),
                weight == 1 ? "" : arena_format(importer->arena, " weight %" PRId64, weight));
    import_comment_beside(importer, criterion->span);
}

// ---- Rules ----

static void report_changed_score(Importer *importer, const TalkerRule *rule, const LoweredRule *lowered) {
    int scale = importer->lowering.scale;
    FOR_EACH(const RuleTerm, term, lowered->terms)
        if ((double)term->addend.weight != term->worth * scale)
            report(importer->context, CODE_NOT_IMPORTED, term->span,
                   "a weight of %g in `%s` becomes %g, because Tenet's scores are 32-bit integers", term->worth,
                   rule->name.written, (double)term->addend.weight / scale);
    if (lowered->fits_scale && !lowered->adds_exactly)
        report(importer->context, CODE_NOT_IMPORTED, rule->name.span,
               "the engine may round the score of `%s`, whose weights differ so much in size; Tenet adds them exactly",
               rule->name.written);
}

static void add_addend(Importer *importer, Text *list, Addend addend) {
    text_format(list, "%s%s", list->length ? ", " : "", mention_of(importer, addend.criterion));
    if (addend.weight != own_weight(importer, addend.criterion)) text_format(list, " weight %" PRId64, addend.weight);
}

void import_rule_head(Importer *importer, const TalkerRule *rule, const char *ending) {
    const LoweredRule *lowered = &importer->rules[rule->index];
    report_changed_score(importer, rule, lowered);
    Text required = {.arena = importer->arena};
    Text optional = {.arena = importer->arena};
    FOR_EACH(const RuleTerm, term, lowered->terms)
        add_addend(importer, term->is_required ? &required : &optional, term->addend);
    FOR_EACH(const TalkerCriterion *, test, lowered->filing) add_addend(importer, &required, (Addend){*test, 0});
    if (lowered->threshold)
        text_format(&required, "%s%s weight 0", required.length ? ", " : "", sum_text(importer, *lowered->threshold));

    import_comments_above(importer, 1, rule->name.span);
    if (rule->forced_weight.lower) import_line(importer, 1, "// Its `forceweight` is left out.");
    import_line(importer, 1, "rule %s%s", import_name(importer, &importer->rule_names, rule->name.written),
                rule->matches_once ? " once" : "");
    if (required.length) import_line(importer, 2, "when %s", text_string(&required));
    if (optional.length) import_line(importer, 2, "prefer %s", text_string(&optional));
    import_line(importer, strcmp(ending, "{") ? 2 : 1, "%s", ending);
}
