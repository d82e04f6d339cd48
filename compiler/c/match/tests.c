// Formulas as C. Small ones are written where they are used; large and opaque ones get a function, once.
#include "c/literals.h"
#include "c/match/matcher.h"
#include "c/names.h"

const char *test_remark(const Matcher *matcher, const Formula *formula) {
    const char *name = map_get(&matcher->criterion_names, formula);
    bool is_negated = !name && formula->kind == FORMULA_NOT;
    if (is_negated) formula = formula->operands.items[0];
    if (!name && formula->kind == FORMULA_OPAQUE) name = c_quote(matcher->emitter, formula->expr->span);
    return name ? format(matcher->emitter, " /* %s%s */", is_negated ? "not " : "", name) : "";
}

// ---- A fact in a set of cells ----

// A set of values, as those that it has or as those that it lacks. NaN and unnamed strings and enum values are never
// among the listed ones, since no comparison accepts them.
typedef struct {
    CellSet listed;
    bool is_negated;
} Values;

static CellSet cells_below(Arena *arena, CellSet cells, int end) {
    CellSet below = {0};
    FOR_EACH(CellRange, range, cells) {
        if (range->first < end)
            PUSH(arena, below, (CellRange){range->first, range->last < end ? range->last : end - 1});
    }
    return below;
}

static bool is_one_value(const Fact *fact, CellSet cells) {
    return cells.count == 1 &&
           keys_of_cell(fact, cells.items[0].first).low == keys_of_cell(fact, cells.items[0].last).high;
}

static Values values_of(Arena *arena, const Fact *fact, CellSet cells) {
    CellSet inside = cells_below(arena, cells, fact->starts.count);
    CellSet outside = cells_complement(arena, inside, fact->starts.count);
    bool is_negated = false;
    if (fact->nan_cell != NO_CELL)
        is_negated = cells_contain(cells, fact->nan_cell);
    else if (fact->type->kind == TYPE_STRING || fact->stray_cell != NO_CELL)
        is_negated = cells_contain(cells, fact->starts.count - 1);
    else if (inside.count)
        is_negated = outside.count < inside.count || (is_one_value(fact, outside) && !is_one_value(fact, inside));
    return (Values){is_negated ? outside : inside, is_negated};
}

// Of two neighbouring floats, the one with more trailing zeros is the one that somebody wrote.
static bool is_rounder(Key a, Key b) { return (a & (0 - a)) > (b & (0 - b)); }

static CExpr comparison(Frame *frame, const Fact *fact, const char *op, Key key) {
    Emitter *emitter = frame->emitter;
    const Type *type = fact->type;
    CExpr value = {fact_value(frame, fact), C_ATOM, NULL};
    if (type->kind == TYPE_BOOL) return (key != 0) == (op[0] == '=') ? value : c_not(emitter, value);
    Scalar constant = type->kind == TYPE_STRING ? (Scalar){.text = fact->strings.items[key]} : value_of_key(type, key);
    return c_binary(emitter, value, op, C_COMPARISON, c_scalar(emitter, type, constant));
}

static CExpr in_range(Frame *frame, const Fact *fact, KeyRange keys) {
    if (keys.low == keys.high) return comparison(frame, fact, "==", keys.low);
    KeyRange all = keys_of_type(fact->type);
    bool is_float = type_is_float(fact->type);
    CExpr from = {0};
    if (keys.low > all.low)
        from = is_float && is_rounder(keys.low - 1, keys.low) ? comparison(frame, fact, ">", keys.low - 1)
                                                              : comparison(frame, fact, ">=", keys.low);
    if (from.text && keys.high == all.high) return from;
    CExpr to = is_float && keys.high < all.high && is_rounder(keys.high + 1, keys.high)
                   ? comparison(frame, fact, "<", keys.high + 1)
                   : comparison(frame, fact, "<=", keys.high);
    return from.text ? c_binary(frame->emitter, from, "&", C_BITS, to) : to;
}

// The comparisons are joined by `|`, which takes no branch.
static CExpr compare_values(Frame *frame, const Fact *fact, Values values) {
    Emitter *emitter = frame->emitter;
    if (values.is_negated && is_one_value(fact, values.listed))
        return comparison(frame, fact, "!=", keys_of_cell(fact, values.listed.items[0].first).low);
    StringList parts = {0};
    CExpr any = {0};
    FOR_EACH(CellRange, range, values.listed) {
        // Neighbouring strings need not have neighbouring numbers.
        bool is_string = fact->type->kind == TYPE_STRING;
        for (int cell = range->first; cell <= (is_string ? range->last : range->first); cell++) {
            any = in_range(
                frame, fact,
                (KeyRange){keys_of_cell(fact, cell).low, keys_of_cell(fact, is_string ? cell : range->last).high});
            PUSH(emitter->arena, parts, c_operand(emitter, any, C_PREFIX));
        }
    }
    if (parts.count > 1) any = (CExpr){join(emitter, parts, " | "), C_BITS, NULL};
    return values.is_negated ? c_not(emitter, any) : any;
}

static CExpr look_values_up(Frame *frame, const Fact *fact, Values values) {
    Lookup lookup = {fact, "const bool ", "", {0}, values.is_negated ? "1" : "0", false};
    FOR_EACH(CellRange, range, values.listed) {
        PUSH(frame->emitter->arena, lookup.choices, (Choice){*range, values.is_negated ? "0" : "1"});
    }
    return emit_lookup(frame, &lookup);
}

static CExpr test_cells(Frame *frame, const Fact *fact, CellSet cells, bool uses_table) {
    Emitter *emitter = frame->emitter;
    Values values = values_of(emitter->arena, fact, cells);
    CExpr presence = fact_presence(frame, fact);
    // The presence may be a pointer, so even its truth takes a `!`.
    if (!values.listed.count)
        return (CExpr){format(emitter, values.is_negated ? "!!%s" : "!%s", presence.text), C_NOT, NULL};
    CExpr test = uses_table ? look_values_up(frame, fact, values) : compare_values(frame, fact, values);
    if (presence.text && cells_contain(cells, fact->missing_cell)) return c_or(emitter, c_not(emitter, presence), test);
    return c_and(emitter, presence, test);
}

CExpr emit_cells_test(Frame *frame, const Fact *fact, CellSet cells) { return test_cells(frame, fact, cells, false); }

// ---- Subroutines ----

static CExpr call_opaque_test(Frame *frame, const Formula *formula) {
    enum { PARAMETERS_BEFORE_COLUMNS = 3 };
    Emitter *emitter = frame->emitter;
    const IrRoutine *routine = map_get(&frame->matcher->image->opaque_tests, formula);
    Text holder = {.arena = emitter->arena};
    if (formula->holder) text_add(&holder, ", holder");
    for (int i = PARAMETERS_BEFORE_COLUMNS; i < routine->parameters.count; i++) {
        const Type *component = routine->parameters.items[i]->type;
        CVariable *column = map_get(&frame->columns, component->record);
        if (column)
            text_format(&holder, ", %s", read_variable(column));
        else
            text_format(&holder, ", TN_AT(%s, w, holder)", c_type(emitter, component));
    }
    return c_atom(emitter, "%s(%s, %s, tn_search_roll(search)%s)", use_routine(emitter, routine),
                  read_variable(frame->world), read_variable(frame->query), text_string(&holder));
}

static CExpr call_subroutine(Frame *frame, const Formula *formula) {
    Emitter *emitter = frame->emitter;
    CExpr call = formula->kind == FORMULA_OPAQUE
                     ? call_opaque_test(frame, formula)
                     : c_atom(emitter, "%s(search, %s%s)", use(map_get(&frame->matcher->subroutines, formula)),
                              read_variable(frame->query), formula->holder ? ", holder" : "");
    int place = frame->matcher->plan->answer_places[formula->index];
    return place == NOT_REMEMBERED ? call : c_atom(emitter, "TN_REMEMBERED(search->answers, %d, %s)", place, call.text);
}

static void write_large_test(Matcher *matcher, Definition *out, const Formula *formula) {
    Frame *frame = begin_frame(matcher, out, "bool", formula->holder ? ", tn_entity holder" : "", true);
    if (formula->kind == FORMULA_CELLS) {
        line(out, "return %s;%s", test_cells(frame, formula->fact, formula->cells, true).text,
             test_remark(matcher, formula));
    } else if (formula->kind == FORMULA_NOT) {
        line(out, "return %s;", c_not(matcher->emitter, emit_test(frame, formula->operands.items[0])).text);
    } else {
        bool is_all = formula->kind == FORMULA_AND;
        FOR_EACH(const Formula *, operand, formula->operands) {
            CExpr test = emit_test(frame, *operand);
            line(out, "if (%s) return %s;%s", (is_all ? c_not(matcher->emitter, test) : test).text,
                 is_all ? "false" : "true", test_remark(matcher, *operand));
        }
        line(out, "return %s;", is_all ? "true" : "false");
    }
    end_definition(out);
}

// An opaque one is an IR routine, and has been written with the others.
void write_subroutines(Matcher *matcher) {
    FormulaList subroutines = matcher->plan->subroutines;
    FOR_EACH(const Formula *, formula, subroutines)
        if ((*formula)->kind != FORMULA_OPAQUE)
            map_put(matcher->arena, &matcher->subroutines, *formula,
                    new_definition(matcher->emitter, "%s_test_%d", matcher->ruleset->declared.name, (*formula)->index));
    FOR_EACH(const Formula *, formula, subroutines)
        if ((*formula)->kind != FORMULA_OPAQUE)
            write_large_test(matcher, map_get(&matcher->subroutines, *formula), *formula);
}

CExpr emit_test(Frame *frame, const Formula *formula) {
    Emitter *emitter = frame->emitter;
    if (is_subroutine(formula)) return call_subroutine(frame, formula);
    if (formula->kind == FORMULA_CELLS) return emit_cells_test(frame, formula->fact, formula->cells);
    if (formula->kind == FORMULA_NOT) return c_not(emitter, emit_test(frame, formula->operands.items[0]));
    if (!formula->operands.count) return c_atom(emitter, "%s", formula->kind == FORMULA_TRUE ? "true" : "false");
    CExpr joined = {0};
    FOR_EACH(const Formula *, operand, formula->operands)
        joined = (formula->kind == FORMULA_AND ? c_and : c_or)(emitter, joined, emit_test(frame, *operand));
    return joined;
}
