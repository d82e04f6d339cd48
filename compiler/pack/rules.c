// Rulesets, with their explainers, picks and ledgers.
#include <string.h>

#include "pack/packer.h"

// ---- Rules ----

static void put_hash(Packer *packer, const char *name) { put_number(packer, hash_bytes(name, strlen(name))); }

static void put_rule_names(Packer *packer, RuleList rules) {
    bool is_stripped = put_flag(packer, packer->image->options.strips_names);
    FOR_EACH(Rule *, rule, rules) {
        const Declared *declared = &(*rule)->declared;
        (is_stripped ? put_hash : put_text)(packer, declared->name);
        if (put_flag(packer, declared->was.count)) put_int(packer, declared->was.count);
        FOR_EACH(Name, name, declared->was) put_hash(packer, name->text);
    }
}

static void put_outcomes(Packer *packer, const RulesetImage *image) {
    FOR_EACH(Rule *, rule, image->ruleset->rules) {
        RuleImage outcome = image->rules[(*rule)->id - 1];
        put_int(packer, (*rule)->odds - 1);
        if (put_flag(packer, outcome.body))
            put_int(packer, outcome.body->index);
        else if (put_flag(packer, outcome.result))
            put_value(packer, image->ruleset->result, outcome.result);
    }
}

static void put_options(Packer *packer, const RulesetImage *image) {
    const Ruleset *ruleset = image->ruleset;
    if (put_flag(packer, ruleset->is_contested)) put_text(packer, ruleset->ranking);
    if (!put_flag(packer, image->has_options)) return;
    for (const RuleImage *rule = image->rules; rule != image->rules + ruleset->rules.count; rule++) {
        const IrRoutine *routines[] = {rule->utility, rule->odds, rule->title};
        for (int i = 0; i < COUNT_OF(routines); i++)
            if (put_flag(packer, routines[i])) put_int(packer, routines[i]->index);
    }
}

static void put_explainer(Packer *packer, const Explainer *explainer, RuleList rules) {
    put_int(packer, explainer->criteria.count);
    FOR_EACH(const ExplainedCriterion, criterion, explainer->criteria) {
        put_text(packer, criterion->text);
        put_int(packer, criterion->holds->index);
        put_int(packer, criterion->write_facts->index);
        put_flag(packer, criterion->needs_holder);
        put_flag(packer, criterion->asks_host);
    }
    put_int(packer, explainer->uses.count);
    FOR_EACH(const CriterionUse, use, explainer->uses) {
        put_int(packer, use->criterion);
        put_signed(packer, use->weight);
    }
    FOR_EACH(Rule *, each, rules) {
        const Rule *rule = *each;
        const ExplainedRule *explained = &explainer->rules.items[rule->id - 1];
        put_text(packer, explained->where);
        put_int(packer, rule->when.count);
        put_int(packer, rule->prefer.count);
        put_signed(packer, rule->priority);
        put_int(packer, rule->holder ? 1 + number_of(&packer->image->filters, rule->holder->filter) : 0);
    }
    put_int(packer, explainer->unmet_filter->index);
    put_int(packer, explainer->filter_texts.count);
    FOR_EACH(const char *, text, explainer->filter_texts) put_text(packer, *text);
}

void put_rulesets(Packer *packer) {
    put_type(packer, packer->program->choice_type);
    put_int(packer, packer->program->rulesets.count);
    FOR_EACH(Ruleset *, each, packer->program->rulesets) {
        const Ruleset *ruleset = *each;
        const RulesetImage *image = &packer->image->rulesets[ruleset->index];
        put_names(packer, &ruleset->declared);
        put_type(packer, image->query->type);
        put_type(packer, ruleset->result);
        put_flag(packer, image->switches_stream);
        put_flag(packer, can_call_out(ruleset));
        put_int(packer, ruleset->rules.count);
        put_rule_names(packer, ruleset->rules);
        put_outcomes(packer, image);
        put_options(packer, image);
        put_plan(packer, image);
        if (put_flag(packer, image->explainer)) put_explainer(packer, image->explainer, ruleset->rules);
    }
}

// ---- Picks ----

static void put_pick(Packer *packer, const PickImage *image) {
    const Pick *pick = image->pick;
    put_int(packer, pick->mode == PICK_RANDOM  ? TN_PICK_RANDOM
                    : pick->mode == PICK_CYCLE ? TN_PICK_CYCLE
                                               : TN_PICK_SHUFFLE);
    put_flag(packer, pick->has_else);
    put_int(packer, image->owner);
    put_int(packer, pick->ordinal);
    put_int(packer, pick->odds.count);
    FOR_EACH(int, odds, pick->odds) put_int(packer, *odds - 1);
    if (!image->keys.entries) return;
    for (int i = 0; i < pick->odds.count; i++) put_number(packer, image->keys.entries[i]);
    put_number(packer, image->keys.block);
    put_number(packer, image->keys.place);
    put_number(packer, image->keys.twin);
    put_flag(packer, image->keys.is_unique);
    put_int(packer, image->enumeration);
}

void put_picks(Packer *packer) {
    const Image *image = packer->image;
    put_int(packer, image->pick_owners.count);
    FOR_EACH(const Declared *, owner, image->pick_owners) put_names(packer, *owner);
    put_int(packer, image->picks.count);
    FOR_EACH(const PickImage, pick, image->picks) put_pick(packer, pick);
    for (int i = 0; i < packer->program->rulesets.count; i++) {
        put_int(packer, image->rulesets[i].first_pick);
        put_int(packer, image->rulesets[i].pick_count);
    }
}

// ---- Ledgers ----

static void put_part(Packer *packer, const PartImage *part) {
    put_names(packer, &part->declared);
    put_type(packer, part->type);
    put_int(packer, (int)part->source);
    if (!part->field) return;
    put_int(packer, part->field->index);
    if (put_flag(packer, part->flag)) put_int(packer, part->flag->index);
}

void put_ledgers(Packer *packer) {
    put_int(packer, packer->image->ledgers.count);
    FOR_EACH(const LedgerImage, ledger, packer->image->ledgers) {
        put_int(packer, (int)ledger->kind);
        if (ledger->pick) {
            put_int(packer, ledger->pick->index);
        } else {
            put_int(packer, ledger->rule->ruleset->index);
            put_int(packer, ledger->rule->id - 1);
            put_real(packer, ledger->limit->seconds);
            if (put_flag(packer, ledger->computed)) put_int(packer, ledger->computed->index);
        }
        put_int(packer, ledger->parts.count);
        FOR_EACH(const PartImage, part, ledger->parts) put_part(packer, part);
    }
}
