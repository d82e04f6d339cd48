// Each formula works in f64, and keeps what rounding loses, so it has at least twice the precision of its type.
#include "sema/formulas.h"

#include "sema/fold_scalar.h"

bool has_formula(Builtin builtin) {
    switch (builtin) {
    case ANY_FORMULA: return true;
    default: return false;
    }
}

int lane_count(const Type *type) { return type->kind == TYPE_RECORD ? type->record->fields.count : 1; }

const Type *lane_type(const Type *type) { return type->kind == TYPE_RECORD ? vector_element(type) : type; }

static Number plus(Calculator *c, Number a, Number b) { return c->arithmetic(c, a, OP_ADD, b); }
static Number minus(Calculator *c, Number a, Number b) { return c->arithmetic(c, a, OP_SUBTRACT, b); }
static Number times(Calculator *c, Number a, Number b) { return c->arithmetic(c, a, OP_MULTIPLY, b); }

// Veltkamp's split, into halves whose products are exact.
static void split(Calculator *c, Number x, Number halves[2]) {
    Number spread = times(c, x, c->constant(c, 0x1p27 + 1));
    halves[0] = minus(c, spread, minus(c, spread, x));
    halves[1] = minus(c, x, halves[0]);
}

// What rounding took from a product, by Dekker's method.
static Number product_error(Calculator *c, Number a, Number b, Number product) {
    Number left[2];
    Number right[2];
    split(c, a, left);
    split(c, b, right);
    Number error = minus(c, times(c, left[0], right[0]), product);
    for (int i = 1; i < 4; i++) error = plus(c, error, times(c, left[i / 2], right[i % 2]));
    return error;
}

// What rounding took from a sum, by Knuth's method.
static Number sum_error(Calculator *c, Number a, Number b, Number sum) {
    Number share = minus(c, sum, a);
    Number first = minus(c, a, minus(c, sum, share));
    return plus(c, first, minus(c, b, share));
}

static Number gather(Calculator *c, Number total, Number more) { return total ? plus(c, total, more) : more; }

// `start`, which may be NULL, plus each a[i] * b[i]. This is Ogita, Rump and Oishi's compensated dot product.
static Number sum_of_products(Calculator *c, bool is_wide, Number start, const Number *a, const Number *b, int count) {
    Number total = start;
    Number lost = NULL;
    for (int i = 0; i < count; i++) {
        Number product = times(c, a[i], b[i]);
        Number sum = gather(c, total, product);
        // Products of f32s are exact, and the last sum's rounding is too small to show in one.
        if (is_wide) lost = gather(c, lost, product_error(c, a[i], b[i], product));
        if (total && (is_wide || i + 1 < count)) lost = gather(c, lost, sum_error(c, total, product, sum));
        total = sum;
    }
    if (!lost) return total;
    // Near the greatest f64, the errors themselves overflow.
    Number size = c->function(c, BUILTIN_ABS, lost);
    return c->choose(c, size, OP_LESS, c->constant(c, 0x1p1023), plus(c, total, lost), total);
}

static Number lerp(Calculator *c, bool is_wide, Number a, Number b, Number t) {
    Number zero = c->constant(c, 0);
    Number between = sum_of_products(c, is_wide, a, (Number[]){a, b}, (Number[]){minus(c, zero, t), t}, 2);
    return c->choose(c, t, OP_EQUAL, zero, a, c->choose(c, t, OP_EQUAL, c->constant(c, 1), b, between));
}

// Multiplies f64s by a power of two that keeps their squares in range, and gives it.
static Number rescale(Calculator *c, Number *lanes, int count) {
    Number size = c->function(c, BUILTIN_ABS, lanes[0]);
    for (int i = 1; i < count; i++) size = plus(c, size, c->function(c, BUILTIN_ABS, lanes[i]));
    Number scale = c->choose(c, size, OP_LESS, c->constant(c, 0x1p-400), c->constant(c, 0x1p700), c->constant(c, 1));
    // A long vector stays longer than 1, so no field underflows unless its share of the length does.
    scale = c->choose(c, size, OP_GREATER, c->constant(c, 0x1p450), c->constant(c, 0x1p-440), scale);
    scale = c->choose(c, size, OP_GREATER, c->constant(c, 0x1p900), c->constant(c, 0x1p-800), scale);
    for (int i = 0; i < count; i++) lanes[i] = times(c, lanes[i], scale);
    return scale;
}

static Number *inputs(Calculator *c, int operand, int count) {
    Number *lanes = NEW_ARRAY(c->arena, Number, count);
    for (int i = 0; i < count; i++) lanes[i] = c->input(c, operand, i);
    return lanes;
}

const Number *follow_formula(Calculator *calculator, const Expr *call) {
    Calculator *c = calculator;
    int count = lane_count(call->operands.items[0]->type);
    bool is_wide = lane_type(call->type)->kind == TYPE_F64;
    Number *lanes = inputs(c, 0, count);
    if (call->builtin == BUILTIN_LERP) {
        Number t = c->input(c, 2, 0);
        for (int i = 0; i < count; i++) lanes[i] = lerp(c, is_wide, lanes[i], c->input(c, 1, i), t);
        return lanes;
    }
    if (call->builtin == BUILTIN_DOT) {
        lanes[0] = sum_of_products(c, is_wide, NULL, lanes, inputs(c, 1, count), count);
        return lanes;
    }
    Number scale = is_wide ? rescale(c, lanes, count) : NULL;
    Number length = c->function(c, BUILTIN_SQRT, sum_of_products(c, is_wide, NULL, lanes, lanes, count));
    if (call->builtin == BUILTIN_LENGTH) {
        lanes[0] = scale ? c->arithmetic(c, length, OP_DIVIDE, scale) : length;
        return lanes;
    }
    Number divisor = c->choose(c, length, OP_EQUAL, c->constant(c, 0), c->constant(c, 1), length);
    for (int i = 0; i < count; i++) lanes[i] = c->arithmetic(c, lanes[i], OP_DIVIDE, divisor);
    return lanes;
}

// ---- Folding, where a Number points to a Scalar ----

typedef struct {
    Calculator calculator;
    const Scalar *const *lanes;
} Folder;

static Scalar scalar_of(Number number) { return *(const Scalar *)number; }

static Number fold_constant(Calculator *self, double value) {
    Scalar *scalar = NEW(self->arena, Scalar);
    scalar->real = value;
    return scalar;
}

static Number fold_input(Calculator *self, int operand, int field) { return &((Folder *)self)->lanes[operand][field]; }

static Number fold_step(Calculator *self, Number left, Operator op, Number right) {
    return fold_constant(self, scalar_arithmetic(op, basic_type(TYPE_F64), scalar_of(left), scalar_of(right)).real);
}

static Number fold_function(Calculator *self, Builtin builtin, Number operand) {
    return fold_constant(self, scalar_builtin(builtin, basic_type(TYPE_F64), operand, 1).real);
}

static Number fold_choice(Calculator *self, Number left, Operator op, Number right, Number then, Number otherwise) {
    (void)self;
    return scalar_compare(op, basic_type(TYPE_F64), scalar_of(left), scalar_of(right)) ? then : otherwise;
}

Scalar *fold_formula(Arena *arena, const Expr *call, const Scalar *const *lanes) {
    Folder folder = {{arena, fold_constant, fold_input, fold_step, fold_function, fold_choice}, lanes};
    const Number *numbers = follow_formula(&folder.calculator, call);
    Scalar *result = NEW_ARRAY(arena, Scalar, lane_count(call->type));
    for (int i = 0; i < lane_count(call->type); i++)
        result[i] = scalar_convert(scalar_of(numbers[i]), basic_type(TYPE_F64), lane_type(call->type));
    return result;
}
