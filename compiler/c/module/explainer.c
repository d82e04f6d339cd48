// The tables from which the runtime explains a query. <tenet/explaining.h> has their types.
#include "c/code/code.h"
#include "c/module/descriptor.h"

static StringList describe_explained_rules(Emitter *emitter, const RulesetImage *ruleset) {
    StringList items = {0};
    FOR_EACH(Rule *, each, ruleset->ruleset->rules) {
        const Rule *rule = *each;
        const ExplainedRule *explained = &ruleset->explainer->rules.items[rule->id - 1];
        Descriptor info = {.emitter = emitter};
        set_field(&info, "where", c_string(emitter, explained->where));
        set_number(&info, "first_use", explained->first_use);
        set_number(&info, "when_count", rule->when.count);
        set_number(&info, "prefer_count", rule->prefer.count);
        set_number(&info, "priority", rule->priority);
        if (rule->holder)
            set_field(&info, "holders", format(emitter, "1 + %s", c_filter_id(emitter, rule->holder->filter)));
        add_descriptor(&items, &info);
    }
    return items;
}

static StringList describe_criteria(Emitter *emitter, const Explainer *explainer) {
    StringList items = {0};
    FOR_EACH(const ExplainedCriterion, criterion, explainer->criteria) {
        Descriptor info = {.emitter = emitter};
        set_field(&info, "text", c_string(emitter, criterion->text));
        set_field(&info, "holds", use_routine(emitter, criterion->holds));
        set_field(&info, "write_facts", use_routine(emitter, criterion->write_facts));
        set_flag(&info, "needs_holder", criterion->needs_holder);
        set_flag(&info, "asks_host", criterion->asks_host);
        add_descriptor(&items, &info);
    }
    return items;
}

static void write_explainer(Definition *out, const RulesetImage *ruleset) {
    Emitter *emitter = out->emitter;
    const Explainer *explainer = ruleset->explainer;
    const char *stem = ruleset->ruleset->declared.name;
    begin_data(out);
    StringList uses = {0};
    StringList texts = {0};
    FOR_EACH(const CriterionUse, each, explainer->uses)
        PUSH(emitter->arena, uses, format(emitter, "{%d, %d}", each->criterion, (int)each->weight));
    FOR_EACH(const char *, text, explainer->filter_texts) PUSH(emitter->arena, texts, c_string(emitter, *text));

    Descriptor info = {.emitter = emitter};
    set_number(&info, "ruleset", ruleset->ruleset->index);
    set_field(&info, "rules",
              add_array(emitter, "tn_rule_info", format(emitter, "%s_rules", stem),
                        describe_explained_rules(emitter, ruleset)));
    set_field(&info, "uses", add_array(emitter, "tn_criterion_use", format(emitter, "%s_uses", stem), uses));
    set_field(&info, "criteria",
              add_array(emitter, "tn_criterion_info", format(emitter, "%s_criteria", stem),
                        describe_criteria(emitter, explainer)));
    set_field(&info, "winners", use(emitter->rulesets[ruleset->ruleset->index].winners));
    set_field(&info, "unmet_filter", use_routine(emitter, explainer->unmet_filter));
    set_field(&info, "filter_texts",
              add_array(emitter, "char *const", format(emitter, "%s_filter_texts", stem), texts));
    add_initialized(out, format(emitter, "static const tn_explainer %s", out->name), info.fields);
    end_definition(out);
}

const char *explainer_address(Emitter *emitter, const RulesetImage *ruleset) {
    Definition **definition = &emitter->rulesets[ruleset->ruleset->index].explainer;
    if (!*definition) {
        *definition = new_definition(emitter, "%s_explainer", ruleset->ruleset->declared.name);
        write_explainer(*definition, ruleset);
    }
    return format(emitter, "&%s", use(*definition));
}
