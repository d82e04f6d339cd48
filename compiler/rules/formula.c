#include "rules/formula.h"

#include "sema/program.h"
#include "sema/spelling.h"

enum {
    MAX_SIZE = 1000000,
    // Larger operands are shared instead of being merged into their users, or a chain of criteria that each extend the
    // last would take quadratic space, as would many rules that each add to one long list.
    MAX_MERGED_PARTS = 64
};

// ---- Identity: a formula is spelt as bytes, and equal spellings find one formula ----

static void start_spelling(Formulas *formulas, FormulaKind kind) {
    formulas->spelling.arena = formulas->arena;
    formulas->spelling.length = 0;
    text_add_char(&formulas->spelling, (char)kind);
}

static const Formula *find_or_add(Formulas *formulas, Formula wanted) {
    const Text *text = &formulas->spelling;
    const char *spelling = interner_add(formulas->arena, &formulas->spellings, text->bytes, text->length);
    Formula *formula = map_get(&formulas->by_spelling, spelling);
    if (formula) return formula;
    formula = NEW(formulas->arena, Formula);
    *formula = wanted;
    formula->index = formulas->list.count;
    map_put(formulas->arena, &formulas->by_spelling, spelling, formula);
    PUSH(formulas->arena, formulas->list, formula);
    return formula;
}

// ---- Exact tests ----

const Formula *formula_constant(Formulas *formulas, bool truth) {
    FormulaKind kind = truth ? FORMULA_TRUE : FORMULA_FALSE;
    start_spelling(formulas, kind);
    return find_or_add(formulas, (Formula){.kind = kind});
}

const Formula *formula_cells(Formulas *formulas, const Fact *fact, CellSet cells) {
    if (!cells.count) return formula_constant(formulas, false);
    if (cells.items[0].first == 0 && cells.items[0].last == fact->cell_count - 1)
        return formula_constant(formulas, true);

    // Each string needs a comparison of its own: either those inside the set, or those outside.
    int size = cells.count;
    if (fact->type->kind == TYPE_STRING) {
        int inside = 0;
        FOR_EACH(CellRange, range, cells) inside += range->last - range->first + 1;
        size = cells_contain(cells, fact->strings.count) ? fact->cell_count - inside : inside;
    }
    start_spelling(formulas, FORMULA_CELLS);
    spell_int(&formulas->spelling, fact->index);
    text_add_bytes(&formulas->spelling, (const char *)cells.items, (size_t)cells.count * sizeof *cells.items);
    return find_or_add(
        formulas, (Formula){.kind = FORMULA_CELLS, .size = size, .holder = fact->holder, .fact = fact, .cells = cells});
}

// ---- Logic ----

static const Formula *compound(Formulas *formulas, FormulaKind kind, FormulaList operands) {
    Formula formula = {.kind = kind, .operands = operands};
    start_spelling(formulas, kind);
    FOR_EACH(const Formula *, each, operands) {
        const Formula *operand = *each;
        spell_int(&formulas->spelling, operand->index);
        formula.size = formula.size + operand->size < MAX_SIZE ? formula.size + operand->size : MAX_SIZE;
        if (operand->cost > formula.cost) formula.cost = operand->cost;
        if (operand->holder) formula.holder = operand->holder;
    }
    return find_or_add(formulas, formula);
}

static CellSet other_cells(Formulas *formulas, const Fact *fact, CellSet cells) {
    return cells_complement(formulas->arena, cells, fact->cell_count);
}

static const Formula *opposite_test(Formulas *formulas, const Formula *test) {
    const Formula *opposite = map_get(&formulas->opposites, test);
    if (opposite) return opposite;
    opposite = formula_cells(formulas, test->fact, other_cells(formulas, test->fact, test->cells));
    map_put(formulas->arena, &formulas->opposites, test, opposite);
    return opposite;
}

const Formula *formula_not(Formulas *formulas, const Formula *operand) {
    switch (operand->kind) {
    case FORMULA_FALSE: return formula_constant(formulas, true);
    case FORMULA_TRUE: return formula_constant(formulas, false);
    case FORMULA_CELLS: return opposite_test(formulas, operand);
    case FORMULA_NOT: return operand->operands.items[0];
    default: break;
    }
    FormulaList operands = {0};
    PUSH(formulas->arena, operands, operand);
    return compound(formulas, FORMULA_NOT, operands);
}

// The index of the fact that an operand can be merged on, or INT32_MAX.
static int merging_fact(const Formula *formula) {
    bool can_merge = formula->kind == FORMULA_CELLS && formula->size <= MAX_MERGED_PARTS;
    return can_merge ? formula->fact->index : INT32_MAX;
}

static int by_cost_then_fact(const void *left, const void *right) {
    const Formula *a = *(const Formula *const *)left;
    const Formula *b = *(const Formula *const *)right;
    if (a->cost != b->cost) return (int)a->cost - (int)b->cost;
    return merging_fact(a) != merging_fact(b) ? merging_fact(a) - merging_fact(b) : a->index - b->index;
}

// An intersection is the complement of the union of the complements.
static const Formula *merge_tests(Formulas *formulas, FormulaKind kind, const Formula **tests, int count) {
    const Fact *fact = tests[0]->fact;
    CellSet cells = {0};
    for (int i = 0; i < count; i++) {
        CellSet own = tests[i]->cells;
        cells_append(formulas->arena, &cells, kind == FORMULA_OR ? own : other_cells(formulas, fact, own));
    }
    cells_normalise(&cells);
    return formula_cells(formulas, fact, kind == FORMULA_OR ? cells : other_cells(formulas, fact, cells));
}

static bool is_flattened_into(FormulaKind kind, const Formula *operand) {
    return operand->kind == kind && operand->operands.count <= MAX_MERGED_PARTS;
}

static FormulaList flatten(Arena *arena, FormulaKind kind, FormulaList operands) {
    FormulaList flat = {0};
    FOR_EACH(const Formula *, operand, operands) {
        flat.capacity += is_flattened_into(kind, *operand) ? (*operand)->operands.count : 1;
    }
    flat.items = NEW_ARRAY(arena, const Formula *, flat.capacity);
    FOR_EACH(const Formula *, operand, operands) {
        if (is_flattened_into(kind, *operand))
            FOR_EACH(const Formula *, inner, (*operand)->operands) flat.items[flat.count++] = *inner;
        else
            flat.items[flat.count++] = *operand;
    }
    return flat;
}

const Formula *formula_join(Formulas *formulas, FormulaKind kind, FormulaList operands) {
    FormulaKind deciding = kind == FORMULA_AND ? FORMULA_FALSE : FORMULA_TRUE;
    FormulaKind neutral = kind == FORMULA_AND ? FORMULA_TRUE : FORMULA_FALSE;
    FormulaList flat = flatten(formulas->arena, kind, operands);
    SORT(flat, by_cost_then_fact);

    int kept = 0;
    for (int start = 0, end = 0; start < flat.count; start = end) {
        const Formula *operand = flat.items[start];
        int fact = merging_fact(operand);
        while (end < flat.count &&
               (flat.items[end] == operand || (fact != INT32_MAX && merging_fact(flat.items[end]) == fact)))
            end++;
        if (flat.items[end - 1] != operand) operand = merge_tests(formulas, kind, flat.items + start, end - start);
        if (operand->kind == deciding) return operand;
        if (operand->kind != neutral) flat.items[kept++] = operand;
    }
    flat.count = kept;
    if (kept == 0) return formula_constant(formulas, kind == FORMULA_AND);
    return kept == 1 ? flat.items[0] : compound(formulas, kind, flat);
}

// ---- Opaque tests ----

typedef struct {
    Formulas *formulas;
    const Local *holder;
    const Formula *const *named;
    Formula formula;
} Opaque;

static void raise_cost(Opaque *opaque, Cost cost) {
    if (cost > opaque->formula.cost) opaque->formula.cost = cost;
}

// Finds the cost and the holder on the way. A local is itself alone, and a named criterion is its formula.
static void visit_part(void *user, const Expr *expr) {
    Opaque *opaque = user;
    Text *bytes = &opaque->formulas->spelling;
    if (expr->kind == EXPR_LOCAL) {
        spell_address(bytes, expr->local);
        if (expr->local == opaque->holder) opaque->formula.holder = opaque->holder;
    } else if (expr->kind == EXPR_ROLL) {
        spell_address(bytes, expr->roll.holder);
        if (expr->roll.holder) opaque->formula.holder = expr->roll.holder;
    } else if (expr->kind == EXPR_CRITERION) {
        spell_int(bytes, opaque->named[expr->criterion->index]->index);
        raise_cost(opaque, opaque->named[expr->criterion->index]->cost);
    } else if (expr->kind == EXPR_CALL || expr->kind == EXPR_SCORE || expr->kind == EXPR_COUNT ||
               expr->kind == EXPR_FIRST) {
        raise_cost(opaque, COST_CALL);
    }
}

static const char *spelling_of(Opaque *opaque, const Expr *expr) {
    Formulas *formulas = opaque->formulas;
    Speller speller = {&formulas->spelling, &formulas->spellings, &formulas->constants, opaque, visit_part, NULL};
    start_spelling(formulas, FORMULA_OPAQUE);
    spell_expr(&speller, expr);
    return finish_spelling(&speller, 0);
}

const Formula *formula_opaque(Formulas *formulas, const Expr *expr, const Local *holder, const Formula *const *named) {
    Opaque opaque = {formulas, holder, named, {.kind = FORMULA_OPAQUE, .size = 1, .expr = expr}};
    raise_cost(&opaque, expr->effects & EFFECT_ASKS_HOST ? COST_HOST : COST_ARITHMETIC);
    const char *spelling = spelling_of(&opaque, expr);
    start_spelling(formulas, FORMULA_OPAQUE);
    spell_address(&formulas->spelling, spelling);
    return find_or_add(formulas, opaque.formula);
}

const Formula *formula_with_meaning(Formulas *formulas, const Expr *expr, const Formula *meaning,
                                    const char *predicate) {
    start_spelling(formulas, FORMULA_OPAQUE);
    spell_int(&formulas->spelling, EXPR_ERROR);
    spell_int(&formulas->spelling, meaning->index);
    return find_or_add(formulas, (Formula){.kind = FORMULA_OPAQUE,
                                           .size = 1,
                                           .cost = COST_ARITHMETIC,
                                           .expr = expr,
                                           .meaning = meaning,
                                           .predicate = predicate});
}

const Formula *formula_comparison(Formulas *formulas, const Expr *expr, const Local *holder,
                                  const Formula *const *named, bool has_opposite) {
    Opaque opaque = {formulas, holder, named, {.kind = FORMULA_OPAQUE, .size = 1, .expr = expr}};
    raise_cost(&opaque, expr->effects & EFFECT_ASKS_HOST ? COST_HOST : COST_ARITHMETIC);
    const char *sides[] = {spelling_of(&opaque, expr->operands.items[0]),
                           spelling_of(&opaque, expr->operands.items[1])};

    Operator op = expr->op;
    bool is_swapped = op == OP_GREATER || op == OP_GREATER_EQUAL;
    if (is_swapped) op = op == OP_GREATER ? OP_LESS : OP_LESS_EQUAL;
    bool is_ordered = !type_is_float(expr->operands.items[0]->type);
    bool is_denial = has_opposite && (op == OP_NOT_EQUAL || (op == OP_LESS_EQUAL && is_ordered));
    if (is_denial) {
        op = op == OP_NOT_EQUAL ? OP_EQUAL : OP_LESS;
        is_swapped = !is_swapped;
    }
    if (op == OP_EQUAL || op == OP_NOT_EQUAL) is_swapped = (uintptr_t)sides[0] > (uintptr_t)sides[1];

    start_spelling(formulas, FORMULA_OPAQUE);
    spell_int(&formulas->spelling, EXPR_COMPARE);
    spell_int(&formulas->spelling, (int)op);
    spell_address(&formulas->spelling, sides[is_swapped]);
    spell_address(&formulas->spelling, sides[!is_swapped]);
    opaque.formula.is_denial = is_denial;
    const Formula *unknown = find_or_add(formulas, opaque.formula);
    return unknown->is_denial == is_denial ? unknown : formula_not(formulas, unknown);
}
