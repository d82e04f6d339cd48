// Formulas as C. Small ones are written where they are used; large and opaque ones get a function, once.
#include "c/code.h"
#include "c/literals.h"
#include "c/match/matcher.h"
#include "c/names.h"

const char *test_remark(const Matcher *matcher, const Formula *formula) {
    const char *name = map_get(&matcher->criterion_names, formula);
    return name ? format(matcher->emitter, " /* %s */", name) : "";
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

static const char *comparison(Frame *frame, const Fact *fact, const char *op, Key key) {
    const Type *type = fact->type;
    const char *value = fact_value(frame, fact);
    if (type->kind == TYPE_BOOL) return (key != 0) == (op[0] == '=') ? value : format(frame->emitter, "!%s", value);
    Scalar constant = type->kind == TYPE_STRING ? (Scalar){.text = fact->strings.items[key]} : value_of_key(type, key);
    return format(frame->emitter, "(%s %s %s)", value, op, c_scalar(frame->emitter, type, constant));
}

static const char *in_range(Frame *frame, const Fact *fact, KeyRange keys) {
    if (keys.low == keys.high) return comparison(frame, fact, "==", keys.low);
    KeyRange all = keys_of_type(fact->type);
    bool is_float = type_is_float(fact->type);
    const char *from = NULL;
    if (keys.low > all.low)
        from = is_float && is_rounder(keys.low - 1, keys.low) ? comparison(frame, fact, ">", keys.low - 1)
                                                              : comparison(frame, fact, ">=", keys.low);
    if (from && keys.high == all.high) return from;
    const char *to = is_float && keys.high < all.high && is_rounder(keys.high + 1, keys.high)
                         ? comparison(frame, fact, "<", keys.high + 1)
                         : comparison(frame, fact, "<=", keys.high);
    return from ? format(frame->emitter, "(%s & %s)", from, to) : to;
}

// The comparisons are joined by `|`, which takes no branch.
static const char *compare_values(Frame *frame, const Fact *fact, Values values) {
    Emitter *emitter = frame->emitter;
    if (values.is_negated && is_one_value(fact, values.listed))
        return comparison(frame, fact, "!=", keys_of_cell(fact, values.listed.items[0].first).low);
    StringList parts = {0};
    FOR_EACH(CellRange, range, values.listed) {
        KeyRange keys = {keys_of_cell(fact, range->first).low, keys_of_cell(fact, range->last).high};
        if (fact->type->kind != TYPE_STRING)
            PUSH(emitter->arena, parts, in_range(frame, fact, keys));
        else
            for (Key key = keys.low; key <= keys.high; key++)
                PUSH(emitter->arena, parts, comparison(frame, fact, "==", key));
    }
    const char *any = format(emitter, parts.count > 1 ? "(%s)" : "%s", join(emitter, parts, " | "));
    return values.is_negated ? format(emitter, "!%s", any) : any;
}

static const char *look_values_up(Frame *frame, const Fact *fact, Values values) {
    Lookup lookup = {fact, "const bool ", "", {0}, values.is_negated ? "1" : "0"};
    FOR_EACH(CellRange, range, values.listed) {
        PUSH(frame->emitter->arena, lookup.choices, (Choice){*range, values.is_negated ? "0" : "1"});
    }
    return emit_lookup(frame, &lookup);
}

static const char *test_cells(Frame *frame, const Fact *fact, CellSet cells, bool uses_table) {
    Emitter *emitter = frame->emitter;
    Values values = values_of(emitter->arena, fact, cells);
    const char *presence = fact_presence(frame, fact);
    if (!values.listed.count) return format(emitter, values.is_negated ? "!!%s" : "!%s", presence);
    const char *test = uses_table ? look_values_up(frame, fact, values) : compare_values(frame, fact, values);
    if (!presence) return test;
    return format(emitter, cells_contain(cells, fact->missing_cell) ? "(!%s || %s)" : "(%s && %s)", presence, test);
}

const char *emit_cells_test(Frame *frame, const Fact *fact, CellSet cells) {
    return test_cells(frame, fact, cells, false);
}

// ---- Formulas with functions of their own ----

static const char *function_name(Matcher *matcher, const Formula *formula) {
    return private_name(matcher->emitter, "%s_test_%d", matcher->ruleset->declared.name, formula->index);
}

static const char *signature_of(const Matcher *matcher, const Formula *formula, const char *name) {
    bool is_opaque = formula->kind == FORMULA_OPAQUE;
    return format(matcher->emitter, "static bool %s(%s, const %s *q%s%s)", name,
                  is_opaque ? "tn_world *w" : "tn_search *search", matcher->query_type,
                  formula->holder ? ", tn_entity holder" : "", is_opaque ? ", uint64_t roll" : "");
}

typedef struct {
    const char *name, *call;
} TestFunction;

static const char *call_test(Frame *frame, const Formula *formula) {
    Matcher *matcher = frame->matcher;
    Emitter *emitter = frame->emitter;
    TestFunction *function = map_get(&matcher->test_calls, formula);
    if (function) return function->call;

    function = NEW(matcher->arena, TestFunction);
    function->name = function_name(matcher, formula);
    function->call =
        format(emitter, formula->kind == FORMULA_OPAQUE ? "%s(w, q%s, tn_search_roll(search))" : "%s(search, q%s)",
               function->name, formula->holder ? ", holder" : "");
    int place = reserve_answer(&matcher->memory, formula);
    if (place != NOT_REMEMBERED)
        function->call = format(emitter, "TN_REMEMBERED(search->answers, %d, %s)", place, function->call);
    map_put(matcher->arena, &matcher->test_calls, formula, function);
    PUSH(matcher->arena, matcher->unwritten_tests, formula);
    add_line(matcher->arena, &emitter->declarations, "%s;%s", signature_of(matcher, formula, function->name),
             test_remark(matcher, formula));
    return function->call;
}

static void write_opaque_test(Matcher *matcher, const Formula *formula, const char *signature) {
    Routine *routine = routine_begin(matcher->emitter, "%s", signature);
    routine_locate(routine, formula->expr->span);
    if (formula->holder) bind_local(routine, formula->holder, "holder");
    const char *truth = emit_criterion(routine, formula->expr);
    line(routine, "return %s; /* %s */", bare(matcher->emitter, truth), c_quote(matcher->emitter, formula->expr->span));
    routine_end(routine);
}

static void write_large_test(Matcher *matcher, const Formula *formula, const char *signature) {
    Frame *frame = frame_begin(matcher, signature);
    Routine *routine = frame->routine;
    if (formula->kind == FORMULA_CELLS) {
        line(routine, "return %s;", bare(matcher->emitter, test_cells(frame, formula->fact, formula->cells, true)));
    } else if (formula->kind == FORMULA_NOT) {
        line(routine, "return !%s;", emit_test(frame, formula->operands.items[0]));
    } else {
        FOR_EACH(const Formula *, operand, formula->operands) {
            const char *test = emit_test(frame, *operand);
            if (formula->kind == FORMULA_AND)
                line(routine, "if (!%s) return false;%s", test, test_remark(matcher, *operand));
            else
                line(routine, "if (%s) return true;%s", bare(matcher->emitter, test), test_remark(matcher, *operand));
        }
        line(routine, "return %s;", formula->kind == FORMULA_AND ? "true" : "false");
    }
    routine_end(frame->routine);
}

void write_test_functions(Matcher *matcher) {
    for (int i = 0; i < matcher->unwritten_tests.count; i++) {
        const Formula *formula = matcher->unwritten_tests.items[i];
        const TestFunction *function = map_get(&matcher->test_calls, formula);
        const char *signature = signature_of(matcher, formula, function->name);
        if (formula->kind == FORMULA_OPAQUE)
            write_opaque_test(matcher, formula, signature);
        else
            write_large_test(matcher, formula, signature);
    }
    matcher->unwritten_tests.count = 0;
}

const char *emit_test(Frame *frame, const Formula *formula) {
    Emitter *emitter = frame->emitter;
    if (formula->kind == FORMULA_OPAQUE || formula->size > MAX_INLINE_SIZE) return call_test(frame, formula);
    switch (formula->kind) {
    case FORMULA_FALSE: return "false";
    case FORMULA_TRUE: return "true";
    case FORMULA_CELLS: return emit_cells_test(frame, formula->fact, formula->cells);
    case FORMULA_NOT: return format(emitter, "!%s", emit_test(frame, formula->operands.items[0]));
    default: break;
    }
    StringList parts = {0};
    FOR_EACH(const Formula *, operand, formula->operands) PUSH(emitter->arena, parts, emit_test(frame, *operand));
    return format(emitter, "(%s)", join(emitter, parts, formula->kind == FORMULA_AND ? " && " : " || "));
}
