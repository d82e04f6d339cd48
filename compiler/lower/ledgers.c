// Limits and the `per`s of picks, as data. <tenet/ledgers.h> says what the runtime makes of it.
#include "lower/code.h"
#include "lower/tables.h"

static void add_limit(Lowering *lowering, const Rule *rule, const Limit *limit) {
    RulesetImage *ruleset = &lowering->image->rulesets[rule->ruleset->index];
    LedgerImage ledger = {.kind = limit->is_once ? TN_ONCE : TN_COOLDOWN, .rule = rule, .limit = limit};
    FOR_EACH(Local *, each, limit->per) {
        const Local *local = *each;
        PartImage part = {{.name = intern(lowering->context, "")}, local->type, TN_PART_HOLDER, NULL, NULL};
        if (local != rule->holder)
            part = (PartImage){local->declared, local->type, TN_PART_PARAMETER, fact_field(ruleset, local),
                               local->is_optional ? presence_field(ruleset, local) : NULL};
        add_type(lowering, part.type);
        PUSH(lowering->arena, ledger.parts, part);
    }
    if (limit->computed) ledger.computed = lower_cooldown(lowering, rule, limit->computed);
    PUSH(lowering->arena, lowering->image->ledgers, ledger);
    ruleset->has_limits = true;
}

static void add_per(Lowering *lowering, PickImage *image) {
    LedgerImage ledger = {.kind = TN_LEDGER_OF_PICK, .pick = image->pick};
    FOR_EACH(const PickPart, each, image->pick->per) {
        const Expr *value = each->value;
        PartImage part = {{.name = each->name}, value->type, TN_PART_VARIABLE, NULL, NULL};
        if (value->kind == EXPR_LOCAL && value->local->kind == LOCAL_FACT)
            part = (PartImage){value->local->declared, value->type, TN_PART_PARAMETER, NULL, NULL};
        add_type(lowering, part.type);
        PUSH(lowering->arena, ledger.parts, part);
    }
    PUSH(lowering->arena, lowering->image->ledgers, ledger);
    image->ledger = lowering->image->ledgers.count;
}

void add_ledgers(Lowering *lowering) {
    FOR_EACH(Ruleset *, ruleset, lowering->image->program->rulesets) {
        FOR_EACH(Rule *, rule, (*ruleset)->rules) {
            // An explanation names the first that holds the rule back, and being spent says more than cooling down.
            FOR_EACH(const Limit, limit, (*rule)->limits)
                if (limit->is_once) add_limit(lowering, *rule, limit);
            FOR_EACH(const Limit, limit, (*rule)->limits)
                if (!limit->is_once) add_limit(lowering, *rule, limit);
        }
    }
    FOR_EACH(PickImage, pick, lowering->image->picks)
        if (pick->pick->per.count) add_per(lowering, pick);
}
