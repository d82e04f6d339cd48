// IR expressions as a pack's tree. What the runtime has no node for is spelt with those that it has.
#include "pack/packer.h"
#include "rules/facts.h"
#include "sema/formulas.h"

static void put_operands(Packer *packer, const IrExpr *expr) {
    for (int i = 0; i < expr->operand_count; i++) put_expr(packer, expr->operands[i]);
}

// A tag, and the number that follows it.
static void put_node(Packer *packer, tn_expression_tag tag, int number) {
    put_int(packer, (int)tag);
    put_int(packer, number);
}

static void put_typed_node(Packer *packer, tn_expression_tag tag, const Type *type) {
    put_int(packer, (int)tag);
    put_type(packer, type);
}

static void put_integer(Packer *packer, TypeKind kind, int value) {
    put_typed_node(packer, TN_IS_SCALAR, basic_type(kind));
    put_scalar(packer, basic_type(kind), (Scalar){.bits = (uint64_t)value});
}

static void put_as(Packer *packer, TypeKind kind, const IrExpr *expr) {
    if (expr->type->kind != kind) put_typed_node(packer, TN_IS_CONVERSION, basic_type(kind));
    put_expr(packer, expr);
}

// ---- Constants ----

static void put_constant(Packer *packer, const IrExpr *expr) {
    if (!expr->constant) {
        put_typed_node(packer, TN_IS_DEFAULT, expr->type);
        return;
    }
    put_int(packer, TN_IS_CONSTANT);
    // The uses of a named constant share its operands.
    put_pooled(packer, (const void *)expr->constant->operands.items, (PooledValue){expr->type, {0}, expr->constant});
}

static void put_table(Packer *packer, const IrExpr *expr) {
    put_node(packer, TN_IS_ELEMENT, TN_IS_CONSTANT);
    put_pooled(packer, expr->entries,
               (PooledValue){array_of(packer, expr->type, expr->entries->count), *expr->entries, NULL});
    put_operands(packer, expr);
}

// ---- Operations ----

static int code_of_operator(Operator op) {
    static const int codes[] = {
        [OP_NEGATE] = TN_NEGATE,      [OP_COMPLEMENT] = TN_COMPLEMENT, [OP_MULTIPLY] = TN_MULTIPLY,
        [OP_DIVIDE] = TN_DIVIDE,      [OP_REMAINDER] = TN_REMAINDER,   [OP_ADD] = TN_ADD,
        [OP_SUBTRACT] = TN_SUBTRACT,  [OP_SHIFT_LEFT] = TN_SHIFT_LEFT, [OP_SHIFT_RIGHT] = TN_SHIFT_RIGHT,
        [OP_BIT_AND] = TN_BIT_AND,    [OP_BIT_XOR] = TN_BIT_XOR,       [OP_BIT_OR] = TN_BIT_OR,
        [OP_EQUAL] = TN_EQUAL,        [OP_NOT_EQUAL] = TN_UNEQUAL,     [OP_LESS] = TN_LESS,
        [OP_LESS_EQUAL] = TN_AT_MOST, [OP_GREATER] = TN_GREATER,       [OP_GREATER_EQUAL] = TN_AT_LEAST};
    return codes[op];
}

static void put_builtin(Packer *packer, const IrExpr *expr) {
    enum { TN_CLAMP = TN_MIN }; // of the greater of its first two operands, and the third
    switch (expr->builtin) {
#define MATHEMATICS(id, ...)                                                                                           \
    case BUILTIN_##id:                                                                                                 \
        put_node(packer, TN_IS_OPERATION, TN_##id);                                                                    \
        break;
#include "sema/builtins.def"
    case BUILTIN_ALIVE: put_node(packer, TN_IS_SERVICE, TN_SERVE_IS_ALIVE); break;
    case BUILTIN_DESTROY: put_node(packer, TN_IS_SERVICE, TN_SERVE_KILL); break;
    case BUILTIN_NOW: put_int(packer, TN_IS_NOW); break;
    case BUILTIN_DT: put_int(packer, TN_IS_DT); break;
    default: break; // the rest never reach the IR
    }
    if (expr->builtin == BUILTIN_CLAMP) put_node(packer, TN_IS_OPERATION, TN_MAX);
    put_operands(packer, expr);
}

static void put_passes(Packer *packer, const IrExpr *entity, const Filter *filter) {
    put_node(packer, TN_IS_ALL, filter->terms.count + only_excludes(filter));
    FOR_EACH(const Term, term, filter->terms) {
        if (term->kind == TERM_EXCLUDED) put_int(packer, TN_IS_NOT);
        if (term->kind == TERM_ANY) put_node(packer, TN_IS_ANY, term->components.count);
        FOR_EACH(Record *, component, term->components) {
            put_node(packer, TN_IS_HAS, (*component)->index);
            put_expr(packer, entity);
        }
    }
    if (!only_excludes(filter)) return;
    put_node(packer, TN_IS_SERVICE, TN_SERVE_EXISTS);
    put_expr(packer, entity);
}

static void put_answer(Packer *packer, const IrExpr *remembered) {
    put_int(packer, TN_IS_ELEMENT);
    put_expr(packer, remembered->operands[0]);
    put_integer(packer, TYPE_I32, remembered->count);
}

// (answer != 0 ? answer : answer = test ? 2 : 1) == 2
static void put_remembered(Packer *packer, const IrExpr *expr) {
    put_node(packer, TN_IS_COMPARISON, TN_EQUAL);
    put_int(packer, TN_IS_SELECTION);
    put_node(packer, TN_IS_COMPARISON, TN_UNEQUAL);
    put_answer(packer, expr);
    put_integer(packer, TYPE_U8, 0);
    put_answer(packer, expr);
    put_int(packer, TN_IS_ASSIGNMENT);
    put_answer(packer, expr);
    put_int(packer, TN_IS_SELECTION);
    put_expr(packer, expr->operands[1]);
    put_integer(packer, TYPE_U8, 2);
    put_integer(packer, TYPE_U8, 1);
    put_integer(packer, TYPE_U8, 2);
}

// ---- Calls ----

static void put_crowd(Packer *packer, const IrCrowd *crowd) {
    put_int(packer, crowd ? 1 + (int)crowd->kind : 0);
    if (!crowd) return;
    put_int(packer, crowd->parameter->index);
    if (crowd->kind != TN_CROWD_ARRAY && crowd->kind != TN_CROWD_LIST) put_int(packer, crowd->number);
}

// `letter` is as in <tenet/intrinsics.h>. `data` is the type of the component or event that an earlier one named.
static void put_operand(Packer *packer, char letter, const IrExpr *operand, const Type **data) {
    if (operand->kind == IR_TEXT) {
        put_text(packer, operand->text);
    } else if (operand->kind == IR_RULES) {
        put_int(packer, operand->rules->rules.count);
        FOR_EACH(Rule *, rule, operand->rules->rules) put_int(packer, (*rule)->id);
    } else if (letter == 'A') {
        put_crowd(packer, operand->kind == IR_CROWD ? operand->crowd : NULL);
    } else if (letter == 'k' || ((letter == 'a' || letter == 'o') && !operand->operand_count)) {
        return; // the reader knows these
    } else if (letter == 'Y') {
        put_type(packer, packer->image->types.things.items[operand->id->number]);
    } else if (operand->kind == IR_ID) {
        put_int(packer, operand->id->number);
        if (letter == 'C') *data = packer->program->components.items[operand->id->number]->type;
        if (letter == 'N') *data = packer->program->relations.items[operand->id->number]->type;
        if (letter == 'E') *data = packer->program->events.items[operand->id->number]->type;
    } else if (operand->kind == IR_ADDRESS && !operand->operand_count) {
        put_typed_node(packer, TN_IS_DEFAULT, *data);
    } else if (letter == 'U' || letter == 'd') {
        put_as(packer, letter == 'U' ? TYPE_U64 : TYPE_F64, operand);
    } else {
        put_expr(packer, operand);
    }
}

static void put_intrinsic(Packer *packer, const IrExpr *expr) {
    static const struct {
        tn_service service;
        const char *letters;
    } intrinsics[] = {
#define INTRINSIC(id, symbol, result, operands) {TN_SERVE_##id, operands},
#include <tenet/intrinsics.h>
    };
    // The runtime hears only of an index that is out of range.
    if (expr->intrinsic == INTRINSIC_CHECK_INDEX || expr->intrinsic == INTRINSIC_CHECK_UNSIGNED_INDEX) {
        put_node(packer, TN_IS_ANY, 2);
        put_node(packer, TN_IS_COMPARISON, TN_LESS);
        put_as(packer, TYPE_U64, expr->operands[0]);
        if (expr->operands[1]->kind == IR_SCALAR)
            put_integer(packer, TYPE_U64, (int)expr->operands[1]->scalar.bits);
        else
            put_as(packer, TYPE_U64, expr->operands[1]);
    }
    put_node(packer, TN_IS_SERVICE, (int)intrinsics[expr->intrinsic].service);
    const Type *data = NULL;
    for (int i = 0; i < expr->operand_count; i++)
        put_operand(packer, intrinsics[expr->intrinsic].letters[i], expr->operands[i], &data);
}

static void put_host_call(Packer *packer, const IrExpr *expr) {
    const Entry *entry = entry_of(packer->image, expr->function);
    int count = expr->operand_count - 1;
    put_node(packer, TN_IS_HOST_CALL, entry->number);
    put_text(packer, expr->operands[count]->text);
    put_typed_node(packer, TN_IS_RECORD, entry->data);
    for (int i = 0; i < count; i++) put_expr(packer, expr->operands[i]);
}

static void put_request(Packer *packer, tn_service service, int number) {
    put_node(packer, TN_IS_SERVICE, (int)service);
    put_int(packer, number);
}

// ---- Any expression ----

// Writes what comes before the operands, and gives true; or else the whole expression.
static bool put_head(Packer *packer, const IrExpr *expr) {
    switch (expr->kind) {
    case IR_SCALAR:
        put_typed_node(packer, TN_IS_SCALAR, expr->type);
        put_scalar(packer, expr->type, expr->scalar);
        break;
    case IR_CONSTANT: put_constant(packer, expr); break;
    case IR_ID: put_integer(packer, TYPE_I32, expr->id->number); break;
    case IR_TEXT:
    case IR_CROWD:
    case IR_RULES: // these three are only the operands of intrinsics
    case IR_ADDRESS: break;
    case IR_VARIABLE: put_node(packer, TN_IS_VARIABLE, *(int *)map_get(&packer->variables, expr->variable)); break;
    case IR_SINGLETON: put_node(packer, TN_IS_SINGLETON, expr->type->record->index); break;
    case IR_COMPONENT: put_node(packer, TN_IS_COMPONENT, expr->type->record->index); break;
    case IR_LINK: put_request(packer, TN_SERVE_LINK, expr->type->record->index); break;
    case IR_FIELD: put_node(packer, TN_IS_FIELD, expr->field->index); break;
    case IR_ELEMENT: put_int(packer, TN_IS_ELEMENT); break;
    case IR_RECORD: put_typed_node(packer, TN_IS_RECORD, expr->type); break;
    case IR_UNARY:
    case IR_BINARY:
        put_int(packer, expr->op == OP_NOT ? TN_IS_NOT : TN_IS_OPERATION);
        if (expr->op != OP_NOT) put_int(packer, code_of_operator(expr->op));
        break;
    case IR_COMPARE: put_node(packer, TN_IS_COMPARISON, code_of_operator(expr->op)); break;
    case IR_CONVERT: put_typed_node(packer, TN_IS_CONVERSION, expr->type); break;
    case IR_AND:
    case IR_OR: put_node(packer, expr->kind == IR_AND ? TN_IS_ALL : TN_IS_ANY, expr->operand_count); break;
    case IR_SELECT: put_int(packer, TN_IS_SELECTION); break;
    case IR_HAS: put_node(packer, TN_IS_HAS, expr->record->index); break;
    case IR_NO_ANSWERS: put_typed_node(packer, TN_IS_BLANK, array_of(packer, basic_type(TYPE_U8), expr->count)); break;
    case IR_CALL: put_node(packer, TN_IS_CALL, expr->routine->index); break;
    case IR_MATCH: put_request(packer, TN_SERVE_MATCH, expr->ruleset->index); break;
    case IR_SCORE: put_request(packer, TN_SERVE_SCORE, expr->ruleset->index); break;
    case IR_SEND: put_request(packer, TN_SERVE_SEND, expr->record->index); break;
    case IR_MIX:
        put_node(packer, TN_IS_SERVICE, TN_SERVE_MIX);
        if (expr->operands[0]->type != expr->type) put_typed_node(packer, TN_IS_CONVERSION, expr->type);
        break;
    case IR_TABLE: put_table(packer, expr); return false;
    case IR_PASSES: put_passes(packer, expr->operands[0], expr->filter); return false;
    case IR_REMEMBERED: put_remembered(packer, expr); return false;
    case IR_BUILTIN: put_builtin(packer, expr); return false;
    case IR_INTRINSIC: put_intrinsic(packer, expr); return false;
    case IR_CALL_HOST: put_host_call(packer, expr); return false;
    }
    return true;
}

void put_expr(Packer *packer, const IrExpr *expr) {
    if (put_head(packer, expr)) put_operands(packer, expr);
}
