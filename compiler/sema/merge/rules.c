// Joins a ruleset and its extensions, and puts overriding rules and criteria in the places of their originals.
#include "sema/merge/merge.h"
#include "sema/observer/observer.h"

typedef struct {
    RuleItemNode **place; // of the original, which may be inside groups
    RuleItemList overrides;
} ItemTarget;

typedef struct {
    Checker *checker;
    DeclNode *ruleset;
    LIST(ItemTarget *) targets;
    Map rules, criteria; // their targets by name
} RuleMerger;

static const char *item_noun(const RuleItemNode *node) { return node->kind == NODE_RULE ? "rule" : "criterion"; }

static void drop_misplaced_overrides(Checker *checker, RuleItemList *items, bool may_override) {
    int kept = 0;
    FOR_EACH(RuleItemNode *, item, *items) {
        RuleItemNode *node = *item;
        if (node->is_override && !may_override) {
            reject(checker, node->name.span, "`override` belongs directly inside an `extend ruleset`");
            lose_names_in(checker, node->name.span);
            continue;
        }
        drop_misplaced_overrides(checker, &node->items, false);
        items->items[kept++] = node;
    }
    items->count = kept;
}

static void find_targets(RuleMerger *merger, RuleItemList items) {
    Arena *arena = merger->checker->arena;
    FOR_EACH(RuleItemNode *, item, items) {
        const RuleItemNode *node = *item;
        Map *by_name = node->kind == NODE_RULE ? &merger->rules : &merger->criteria;
        if (node->kind == NODE_GROUP) {
            find_targets(merger, node->items);
        } else if (!map_get(by_name, node->name.text)) {
            ItemTarget *target = NEW(arena, ItemTarget);
            target->place = item;
            map_put(arena, by_name, node->name.text, target);
            PUSH(arena, merger->targets, target);
        }
    }
}

static void report_no_item(const RuleMerger *merger, const RuleItemNode *node) {
    Checker *checker = merger->checker;
    const ItemTarget *namesake = map_get(node->kind == NODE_RULE ? &merger->criteria : &merger->rules, node->name.text);
    if (namesake) {
        const RuleItemNode *other = *namesake->place;
        Diagnostic *error =
            report(checker->context, CODE_TYPE, node->name.span, "`%s` is a %s, so it cannot be overridden as a %s",
                   node->name.text, item_noun(other), item_noun(node));
        add_note(checker->context, error, other->name.span, "`%s` is declared here", other->name.text);
        return;
    }
    Nearest nearest = {.wanted = node->name.text};
    if (may_suggest(checker, merger->targets.count) || is_cursor(checker, nearest.wanted)) {
        FOR_EACH(ItemTarget *, target, merger->targets) {
            const RuleItemNode *item = *(*target)->place;
            if (item->kind == node->kind) suggest_word(checker, &nearest, item->name.text, item->preamble.doc);
        }
    }
    if (checker->lacks_a_file) return;
    report_unknown(checker, node->name, nearest.best, "`%s` has no %s `%s` to override", merger->ruleset->name.text,
                   item_noun(node), node->name.text);
}

static void add_item_override(const RuleMerger *merger, RuleItemNode *node) {
    ItemTarget *target = map_get(node->kind == NODE_RULE ? &merger->rules : &merger->criteria, node->name.text);
    if (target) {
        observe_name(merger->checker, node->name, (Referent){.original = &(*target->place)->name});
        PUSH(merger->checker->arena, target->overrides, node);
        return;
    }
    report_no_item(merger, node);
    lose_names_in(merger->checker, node->name.span);
}

static void replace_item(const RuleMerger *merger, RuleItemNode *winner, const RuleItemNode *loser) {
    inherit_former_names(merger->checker, &winner->preamble, &loser->preamble);
    note_replaced_text(merger->checker, merger->ruleset, loser->name, loser->span);
}

static void apply_item_overrides(const RuleMerger *merger, const ImportGraph *imports, const ItemTarget *target) {
    NameList rivals = {0};
    FOR_EACH(RuleItemNode *, node, target->overrides) PUSH(merger->checker->arena, rivals, (*node)->name);
    RuleItemNode *winner = target->overrides.items[settle_overrides(merger->checker, imports, rivals)];
    replace_item(merger, winner, *target->place);
    FOR_EACH(RuleItemNode *, node, target->overrides)
        if (*node != winner) replace_item(merger, winner, *node);
    *target->place = winner;
}

void merge_ruleset(Checker *checker, const ImportGraph *imports, DeclNode *ruleset, DeclNodeList pieces) {
    FOR_EACH(DeclNode *, piece, pieces) drop_misplaced_overrides(checker, &(*piece)->items, (*piece)->is_extension);
    if (pieces.count == 1) return;

    RuleItemList items = {0};
    RuleItemList overrides = {0};
    FOR_EACH(DeclNode *, piece, pieces) {
        FOR_EACH(RuleItemNode *, item, (*piece)->items) {
            RuleItemList *list = (*item)->is_override ? &overrides : &items;
            PUSH(checker->arena, *list, *item);
        }
    }
    ruleset->items = items;
    if (!overrides.count) return;

    RuleMerger merger = {.checker = checker, .ruleset = ruleset};
    find_targets(&merger, items);
    FOR_EACH(RuleItemNode *, node, overrides) add_item_override(&merger, *node);
    FOR_EACH(ItemTarget *, target, merger.targets)
        if ((*target)->overrides.count) apply_item_overrides(&merger, imports, *target);
}
