// Constants with no type, which take the type that each use needs.
//
// Such a constant is *read* in a type by checking its expression again with that hint. Its *exact* value is its reading
// in the narrowest type in which nothing overflows. Its value in each type comes from one of the two, is worked out
// when first needed, and is shared by all uses.
#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/fold_scalar.h"

#define PURPOSE "a `const`"

// Why a constant has no value in some type.
typedef enum { REFUSAL_NONE, REFUSAL_MISFIT, REFUSAL_DIVISION } Refusal;

typedef struct {
    const Expr *value; // NULL if it is refused, or not yet worked out
    Refusal refusal;
    bool wraps; // `value` is what overflow leaves of the exact value
} Typed;

struct Untyped {
    const Symbol *symbol;
    Open open;
    bool is_fixed; // an override whose value has a type of its own, so that it has no other reading
    const Expr *exact;
    LIST(Untyped *) needs;         // those that its expression names
    Typed typed[BASIC_KIND_COUNT]; // by the kind of its innermost type
};

static const Type *scalar_type(const Expr *value) { return innermost_type(value->type); }

// ---- Constant numbers, and arrays of them ----

static bool all_fit(const Expr *value, const Type *type) {
    FOR_EACH(Expr *, element, value->operands)
        if (!all_fit(*element, type)) return false;
    return value->kind == EXPR_ARRAY || scalar_fits(value->scalar, value->type, type);
}

// Whether converting `exact` to the type of `reading` would give just that.
static bool agree(const Expr *reading, const Expr *exact) {
    for (int i = 0; i < reading->operands.count; i++)
        if (!agree(reading->operands.items[i], exact->operands.items[i])) return false;
    return reading->kind == EXPR_ARRAY || scalar_compare(OP_EQUAL, reading->type, reading->scalar,
                                                         scalar_convert(exact->scalar, exact->type, reading->type));
}

static const Type *with_scalar(Checker *checker, const Type *shape, const Type *scalar, Span span) {
    if (shape->kind != TYPE_ARRAY) return scalar;
    return array_type(checker, with_scalar(checker, shape->element, scalar, span), shape->length, span);
}

static Expr *convert_all(Checker *checker, const Expr *value, const Type *type) {
    Expr *result = new_expr(checker, value->kind, type, value->span, value->operands.count);
    result->is_constant = true;
    result->traits = value->traits;
    if (value->kind == EXPR_LITERAL) result->scalar = scalar_convert(value->scalar, value->type, type);
    for (int i = 0; i < value->operands.count; i++)
        result->operands.items[i] = convert_all(checker, value->operands.items[i], type->element);
    return result;
}

// NULL if the array would be too large.
static const Expr *converted(Checker *checker, const Expr *value, const Type *scalar) {
    if (scalar_type(value) == scalar) return value;
    Trial trial = begin_trial(checker->context);
    const Type *type = with_scalar(checker, value->type, scalar, value->span);
    end_trial(checker->context, trial);
    return type->kind == TYPE_ERROR ? NULL : convert_all(checker, value, type);
}

// ---- Its value in each type ----

static const Typed *in_type(Checker *checker, Untyped *untyped, const Type *scalar);

// As at its declaration, whatever code is being checked. NULL after an error, which is not reported.
static const Expr *read_in(Checker *checker, const Untyped *untyped, const Type *scalar) {
    if (untyped->is_fixed) return NULL;
    FOR_EACH(Untyped *const, need, untyped->needs) in_type(checker, *need, scalar);
    Checker user = *checker;
    checker->bindings_by_name = (Map){0};
    checker->owner = (Owner){.kind = OWNER_NONE, .declared = untyped->symbol->declared};
    checker->index = NULL;
    checker->defining = NULL;
    int flaw_count = checker->program->flaws.count;
    Trial trial = begin_trial(checker->context);
    const Expr *value = check_constant_value(checker, untyped->symbol->node->value, scalar, PURPOSE);
    end_trial(checker->context, trial);
    checker->program->flaws.count = flaw_count;
    checker->bindings_by_name = user.bindings_by_name;
    checker->owner = user.owner;
    checker->index = user.index;
    checker->defining = user.defining;
    return is_error(value) ? NULL : value;
}

static Typed typed_as(const Expr *value) { return (Typed){value, value ? REFUSAL_NONE : REFUSAL_MISFIT, false}; }

static Typed integer_as_integer(Checker *checker, const Untyped *untyped, const Type *scalar) {
    const Expr *exact = untyped->exact;
    bool is_small = scalar->size < basic_type(TYPE_I32)->size;
    // What `~` gives depends on the width of the type, and is meant to.
    bool is_mask = (exact->traits & TRAIT_COMPLEMENT) && !type_is_signed(scalar) && !untyped->is_fixed;
    if (!is_mask && all_fit(exact, scalar)) return typed_as(converted(checker, exact, scalar));
    bool may_wrap = scalar->kind == TYPE_I32 || (!is_small && (exact->traits & TRAIT_OVERFLOWS));
    const Expr *reading = is_mask || may_wrap ? read_in(checker, untyped, scalar) : NULL;
    if (!reading && all_fit(exact, scalar)) return typed_as(converted(checker, exact, scalar));
    if (!reading || (is_small && (reading->traits & TRAIT_OVERFLOWS) && !agree(reading, exact))) return typed_as(NULL);
    bool is_pattern = is_mask || ((exact->traits & TRAIT_BITS) && all_fit(exact, basic_type(TYPE_U32)));
    return (Typed){.value = reading, .wraps = !is_pattern};
}

static Typed integer_as_float(Checker *checker, const Untyped *untyped, const Type *scalar) {
    const Expr *exact = untyped->exact;
    bool truncates = (exact->traits & TRAIT_TRUNCATES) && !untyped->is_fixed;
    bool has_bits = exact->traits & TRAIT_BITS; // which no float has
    const Expr *reading = truncates || !has_bits ? read_in(checker, untyped, scalar) : NULL;
    bool is_float = reading && scalar_type(reading) == scalar;
    if (truncates && (!reading || (is_float && !agree(reading, exact)))) return (Typed){.refusal = REFUSAL_DIVISION};
    return typed_as(is_float && !has_bits ? reading : converted(checker, exact, scalar));
}

static Typed float_as_float(Checker *checker, const Untyped *untyped, const Type *scalar) {
    const Expr *reading = read_in(checker, untyped, scalar);
    if (!all_fit(untyped->exact, scalar)) return reading ? (Typed){.value = reading, .wraps = true} : typed_as(NULL);
    bool is_sound = reading && scalar_type(reading) == scalar && !(reading->traits & TRAIT_OVERFLOWS);
    return typed_as(is_sound ? reading : converted(checker, untyped->exact, scalar));
}

static Typed work_out(Checker *checker, const Untyped *untyped, const Type *scalar) {
    const Type *own = scalar_type(untyped->exact);
    if (scalar == own) return typed_as(untyped->exact);
    if (type_is_integer(own) && type_is_integer(scalar)) return integer_as_integer(checker, untyped, scalar);
    if (type_is_integer(own) && type_is_float(scalar)) return integer_as_float(checker, untyped, scalar);
    if (type_is_float(own) && type_is_float(scalar)) return float_as_float(checker, untyped, scalar);
    return typed_as(own->kind == TYPE_ENTITY && scalar->kind == TYPE_POINTER ? read_in(checker, untyped, scalar)
                                                                             : NULL);
}

static bool is_known(const Typed *typed) { return typed->value || typed->refusal; }

// A chain of constants has no limit, so it is followed without recursion, and worked out from its far end.
static const Typed *in_type(Checker *checker, Untyped *untyped, const Type *scalar) {
    typedef struct {
        Untyped *untyped;
        int needs_followed;
    } Step;
    LIST(Step) path = {0};
    TypeKind kind = scalar->kind;
    if (!is_known(&untyped->typed[kind])) PUSH(checker->arena, path, (Step){untyped, 0});
    while (path.count) {
        Untyped *last = LAST(path).untyped;
        if (LAST(path).needs_followed < last->needs.count) {
            Untyped *need = last->needs.items[LAST(path).needs_followed++];
            if (!is_known(&need->typed[kind])) PUSH(checker->arena, path, (Step){need, 0});
        } else {
            last->typed[kind] = work_out(checker, last, scalar);
            path.count--;
        }
    }
    return &untyped->typed[kind];
}

// ---- Uses ----

Untyped *find_untyped(const Checker *checker, const ExprNode *node) {
    if (node->kind != NODE_NAME || find_binding(checker, node->name.text)) return NULL;
    const Symbol *symbol = find_symbol(checker, node->name.text);
    return symbol ? symbol->untyped : NULL;
}

Open untyped_openness(const Untyped *untyped) { return untyped->open; }

// Whether its literal would follow this hint.
static bool follows(const Untyped *untyped, const Type *scalar) {
    if (untyped->open.level == OPEN_NAME) return scalar->kind == TYPE_POINTER;
    return untyped->open.level == OPEN_FLOAT ? type_is_float(scalar) : type_is_number(scalar);
}

// That of a literal with nothing to go by, if it can hold each number; otherwise a wider one. NULL for `none`.
static const Type *plain_type(Open open) {
    if (open.level == OPEN_FLOAT)
        return basic_type(open.prefers_f64 || (open.misfits & 1U << TYPE_F32) ? TYPE_F64 : TYPE_F32);
    if (open.level != OPEN_INTEGER) return NULL;
    if (!(open.misfits & 1U << TYPE_I32)) return basic_type(TYPE_I32);
    return basic_type((open.misfits & 1U << TYPE_I64) && !(open.misfits & 1U << TYPE_U64) ? TYPE_U64 : TYPE_I64);
}

const Type *untyped_type_for_cast(Checker *checker, Untyped *untyped, const Type *target) {
    const Typed *typed = follows(untyped, target) ? in_type(checker, untyped, target) : NULL;
    return typed && typed->value && !typed->wraps ? target : scalar_type(untyped->symbol->constant->value);
}

static Expr *refuse(Checker *checker, const Untyped *untyped, const Type *scalar, Span span) {
    const Declared *declared = untyped->symbol->declared;
    const Expr *exact = untyped->exact;
    const char *name = declared->name;
    if (untyped->typed[scalar->kind].refusal == REFUSAL_DIVISION) {
        Expr *error =
            reject(checker, span, "`%s` needs a type: it divides integers, so as `%s` it would be another number", name,
                   scalar->name);
        add_note(checker->context, LAST(checker->context->diagnostics), declared->span,
                 "write `const %s: %s` to keep the fraction, or `const %s: %s` to drop it", name,
                 with_scalar(checker, exact->type, scalar, span)->name, name,
                 untyped->symbol->constant->value->type->name);
        return error;
    }
    if (all_fit(exact, scalar) && with_scalar(checker, exact->type, scalar, span)->kind == TYPE_ERROR)
        return error_expr(checker, span);
    Expr *error = exact->kind == EXPR_ARRAY
                      ? reject(checker, span, "an element of `%s` does not fit `%s`", name, scalar->name)
                      : reject(checker, span, "`%s` is %s, which does not fit `%s`", name,
                               number_text(checker->arena, exact->scalar, exact->type), scalar->name);
    note_declaration(checker, LAST(checker->context->diagnostics), declared);
    return error;
}

Expr *use_untyped(Checker *checker, Untyped *untyped, const Type *hint, Span span) {
    if (checker->defining) PUSH(checker->arena, checker->defining->needs, untyped);
    const Type *scalar =
        hint && follows(untyped, innermost_type(hint)) ? innermost_type(hint) : plain_type(untyped->open);
    if (!scalar) scalar = scalar_type(untyped->exact);
    const Typed *typed = in_type(checker, untyped, scalar);
    if (!typed->value) return refuse(checker, untyped, scalar, span);
    Expr *use = copy_constant(checker->context, typed->value, span);
    if (typed->wraps) {
        Expr *narrowing = new_expr(checker, EXPR_CONVERT, use->type, span, 1);
        narrowing->operands.items[0] = copy_constant(checker->context, untyped->exact, untyped->symbol->declared->span);
        set_flaw(use, narrowing);
    }
    return use;
}

// ---- Definitions ----

// If it overflows in every type, the first reading is as good as any.
static const Expr *find_exact(Checker *checker, const Untyped *untyped, const Expr *first) {
    static const TypeKind wide_kinds[] = {TYPE_I64, TYPE_U64, TYPE_F64};
    for (int i = 0; i < COUNT_OF(wide_kinds) && (first->traits & TRAIT_OVERFLOWS); i++) {
        const Type *wide = basic_type(wide_kinds[i]);
        if (type_is_float(wide) != type_is_float(scalar_type(first))) continue;
        const Expr *reading = read_in(checker, untyped, wide);
        if (reading && scalar_type(reading) == wide && !(reading->traits & TRAIT_OVERFLOWS)) return reading;
    }
    return first;
}

static unsigned find_misfits(Checker *checker, Untyped *untyped) {
    unsigned misfits = 0;
    for (TypeKind kind = 0; (int)kind < BASIC_KIND_COUNT; kind++) {
        const Type *type = basic_type(kind);
        if (!type_is_number(type) || kind == TYPE_F64) continue;
        if (follows(untyped, type) && !all_fit(untyped->exact, type) && !in_type(checker, untyped, type)->value)
            misfits |= 1U << kind;
    }
    return misfits;
}

static Openness level_of(const Type *type) {
    const Type *scalar = innermost_type(type);
    if (type_is_number(scalar)) return type_is_float(scalar) ? OPEN_FLOAT : OPEN_INTEGER;
    return scalar->kind == TYPE_ENTITY ? OPEN_NAME : OPEN_NOT;
}

static bool have_one_shape(const Type *one, const Type *other) {
    if (one->kind != TYPE_ARRAY || other->kind != TYPE_ARRAY)
        return one->kind != TYPE_ARRAY && other->kind != TYPE_ARRAY && level_of(one) == level_of(other);
    return one->length == other->length && have_one_shape(one->element, other->element);
}

// An override stays an integer or a float, and an array keeps its length. `original` is the type that the host saw.
static Expr *keep_shape(Checker *checker, const DeclNode *node, Expr *value, const Type *original) {
    if (is_error(value) || have_one_shape(value->type, original)) return value;
    if (!node->type) return coerce(checker, value, original, NULL);
    Expr *error = reject(checker, node->type->span, "an override keeps its type: `%s` is `%s`, not `%s`",
                         node->name.text, original->name, value->type->name);
    add_note(checker->context, LAST(checker->context->diagnostics), node->original->name.span, "the original is here");
    return error;
}

// Reports the errors in its expression.
static Expr *read_first(Checker *checker, Untyped *untyped, Open open) {
    const DeclNode *node = untyped->symbol->node;
    const Type *type = node->type ? resolve_type(checker, node->type) : plain_type(open);
    checker->defining = untyped;
    Expr *value = check_constant_value(checker, node->value, type, PURPOSE);
    checker->defining = NULL;
    return node->type ? coerce(checker, value, type, NULL) : value;
}

bool define_untyped(Checker *checker, Symbol *symbol) {
    const DeclNode *node = symbol->node;
    const TypeNode *original_node = map_get(&checker->untyped_originals, node);
    if (!node->value || (node->type && !original_node)) return false;
    Open open = openness(checker, node->value);
    if (open.level == OPEN_NOT && !original_node) return false;

    Untyped *untyped = NEW(checker->arena, Untyped);
    *untyped = (Untyped){.symbol = symbol, .is_fixed = node->type || open.level == OPEN_NOT};
    const Type *original = original_node ? resolve_type(checker, original_node) : NULL;
    if (original && level_of(original) == OPEN_FLOAT) open.level = OPEN_FLOAT;
    Expr *first = read_first(checker, untyped, open);
    if (original) first = keep_shape(checker, node, first, original);
    symbol->constant->value = first;
    if (is_error(first)) return true;

    untyped->exact = find_exact(checker, untyped, first);
    note_flaw(checker, untyped->exact);
    untyped->open = (Open){.level = level_of(first->type), .names_constant = true, .prefers_f64 = open.prefers_f64};
    const Type *usual = plain_type(untyped->open);
    const Expr *own = usual && all_fit(untyped->exact, usual) ? converted(checker, untyped->exact, usual) : NULL;
    symbol->constant->value = copy_constant(checker->context, own ? own : untyped->exact, first->span);
    symbol->constant->is_untyped = true;
    untyped->open.misfits = find_misfits(checker, untyped);
    symbol->untyped = untyped;
    return true;
}
