#include "rules/comparison.h"

#include "rules/computed.h"
#include "sema/constant_lists.h"

// Each fact that is sought in a list gets cells for all its values, and every rule may have a fact of its own. So past
// this many copies of the values of long lists, a search is left as code.
enum { SHORT_LIST = 64, MOST_COPIED_VALUES = 100000 };

// The side of a comparison that is not constant.
typedef struct {
    Facts *facts;
    Fact *fact;
    const Type *type; // in which it is compared, which `fallback` and `ranges` are of too
    bool has_fallback;
    Scalar fallback;
    KeyRangeList ranges; // where the comparison holds
} Subject;

static bool is_literal(const Expr *expr) { return expr->kind == EXPR_LITERAL; }

static bool find_subject(Subject *subject, const Expr *expr, const Local *holder) {
    Expr *const *operands = expr->operands.items;
    if (expr->kind == EXPR_CONVERT && type_widens_to(operands[0]->type, expr->type)) {
        if (!find_subject(subject, operands[0], holder)) return false;
        subject->fallback = widen(subject->type, expr->type, subject->fallback);
    } else if (expr->kind == EXPR_FALLBACK && expr->operands.count == 2 && is_literal(operands[1])) {
        if (!find_subject(subject, operands[0], holder)) return false;
        if (!subject->has_fallback) subject->fallback = operands[1]->scalar;
        subject->has_fallback = true;
    } else {
        subject->fact = fact_of_expr(subject->facts, expr, holder);
        if (!subject->fact) subject->fact = fact_of_computed(subject->facts, expr, holder);
    }
    subject->type = expr->type;
    return subject->fact != NULL;
}

static Key key_in(Subject *subject, Scalar value) {
    if (subject->type->kind == TYPE_STRING) return add_fact_string(subject->facts, subject->fact, value.text);
    return key_of(subject->type, value);
}

// Keeps the part of `range` for which `key op constant` holds; false when nothing is left.
static bool restrict_range(Subject *subject, KeyRange *range, Operator op, Scalar constant) {
    if (is_nan(subject->type, constant)) return false;
    Key key = key_in(subject, constant);
    if ((op == OP_LESS && key <= range->low) || (op == OP_GREATER && key >= range->high)) return false;
    if (op != OP_LESS && op != OP_LESS_EQUAL) range->low = op == OP_GREATER ? key + 1 : key;
    if (op != OP_GREATER && op != OP_GREATER_EQUAL) range->high = op == OP_LESS ? key - 1 : key;
    return range->low <= range->high;
}

static void accept(Subject *subject, Operator op, Scalar constant) {
    KeyRange range = keys_of_type(subject->type);
    if (restrict_range(subject, &range, op, constant)) PUSH(subject->facts->arena, subject->ranges, range);
}

static void accept_between(Subject *subject, Scalar low, Operator op, Scalar high) {
    KeyRange range = keys_of_type(subject->type);
    if (restrict_range(subject, &range, OP_GREATER_EQUAL, low) && restrict_range(subject, &range, op, high))
        PUSH(subject->facts->arena, subject->ranges, range);
}

static Operator mirrored(Operator op) {
    switch (op) {
    case OP_LESS: return OP_GREATER;
    case OP_LESS_EQUAL: return OP_GREATER_EQUAL;
    case OP_GREATER: return OP_LESS;
    case OP_GREATER_EQUAL: return OP_LESS_EQUAL;
    default: return op;
    }
}

static bool read_compare(Subject *subject, const Expr *expr, const Local *holder) {
    bool is_mirrored = is_literal(expr->operands.items[0]);
    const Expr *constant = expr->operands.items[!is_mirrored];
    if (!is_literal(constant) || !find_subject(subject, expr->operands.items[is_mirrored], holder)) return false;
    Operator op = expr->op == OP_NOT_EQUAL ? OP_EQUAL : expr->op;
    accept(subject, is_mirrored ? mirrored(op) : op, constant->scalar);
    return true;
}

static bool read_range(Subject *subject, const Expr *expr, const Local *holder) {
    Expr *const *operands = expr->operands.items;
    if (!is_literal(operands[1]) || !is_literal(operands[2]) || !find_subject(subject, operands[0], holder))
        return false;
    accept_between(subject, operands[1]->scalar, expr->op, operands[2]->scalar);
    return true;
}

static bool read_test(Subject *subject, const Expr *expr, const Local *holder) {
    if (expr->kind == EXPR_COMPARE) return read_compare(subject, expr, holder);
    if (expr->kind == EXPR_IN_RANGE) return read_range(subject, expr, holder);
    if (!find_subject(subject, expr, holder)) return false;
    accept(subject, OP_EQUAL, (Scalar){.bits = 1});
    return true;
}

static bool fallback_is_in_ranges(Subject *subject) {
    if (is_nan(subject->type, subject->fallback)) return false;
    Key key = key_in(subject, subject->fallback);
    FOR_EACH(KeyRange, range, subject->ranges) {
        if (range->low <= key && key <= range->high) return true;
    }
    return false;
}

// As keys of the fact's own type.
static KeyRangeList narrowed_ranges(Subject *subject) {
    KeyRangeList ranges = {0};
    FOR_EACH(KeyRange, range, subject->ranges)
        if (narrow_keys(subject->fact->type, subject->type, range)) PUSH(subject->facts->arena, ranges, *range);
    return ranges;
}

static KeyRangeList ranges_of_list(Subject *subject, const ConstantList *list) {
    KeyRangeList *ranges = map_get(&subject->fact->list_ranges, list->identity);
    if (ranges) return *ranges;
    FOR_EACH(Expr *, value, list->values) accept(subject, OP_EQUAL, (*value)->scalar);
    ranges = NEW(subject->facts->arena, KeyRangeList);
    *ranges = narrowed_ranges(subject);
    map_put(subject->facts->arena, &subject->fact->list_ranges, list->identity, ranges);
    return *ranges;
}

// Gives the same answer each time that it is asked about one fact and one list.
static bool make_room_for_list(Subject *subject, const ConstantList *list) {
    Facts *facts = subject->facts;
    int count = list->values.count;
    if (count <= SHORT_LIST || map_get(&subject->fact->list_ranges, list->identity)) return true;
    if (map_add(facts->arena, &facts->long_lists, list->identity)) return true;
    if (count > MOST_COPIED_VALUES - facts->copied_values) return false;
    facts->copied_values += count;
    return true;
}

static bool recognise_search(Subject *subject, const Expr *expr, const Local *holder, Comparison *comparison) {
    if (!find_subject(subject, expr->operands.items[0], holder) || !make_room_for_list(subject, expr->list))
        return false;
    *comparison = (Comparison){.fact = subject->fact, .ranges = ranges_of_list(subject, expr->list), .is_shared = true};
    comparison->holds_if_missing = subject->has_fallback && constant_list_has(expr->list, subject->fallback);
    return true;
}

bool recognise_comparison(Facts *facts, const Expr *expr, const Local *holder, Comparison *comparison) {
    Subject subject = {.facts = facts};
    if (expr->kind == EXPR_IN_CONSTANTS) return recognise_search(&subject, expr, holder, comparison);
    if (!read_test(&subject, expr, holder)) return false;

    *comparison = (Comparison){.fact = subject.fact};
    comparison->is_negated = expr->kind == EXPR_COMPARE && expr->op == OP_NOT_EQUAL;
    comparison->holds_if_missing = subject.has_fallback && fallback_is_in_ranges(&subject) != comparison->is_negated;
    comparison->ranges = narrowed_ranges(&subject);
    return true;
}

CellSet cells_of_comparison(Arena *arena, const Comparison *comparison) {
    const Fact *fact = comparison->fact;
    CellSet cells = {0};
    FOR_EACH(const KeyRange, range, comparison->ranges) {
        PUSH(arena, cells, (CellRange){cell_of_key(fact, range->low), cell_of_key(fact, range->high)});
    }
    if (fact->may_be_missing && comparison->holds_if_missing != comparison->is_negated)
        PUSH(arena, cells, (CellRange){fact->missing_cell, fact->missing_cell});
    cells_normalise(&cells);
    return comparison->is_negated ? cells_complement(arena, cells, fact->cell_count) : cells;
}
