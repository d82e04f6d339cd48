// IR expressions as C. None needs a statement.
#include "c/code/printer.h"
#include "c/literals.h"
#include "c/module/module.h"
#include "c/names.h"
#include "sema/builtins.h"

// ---- Places ----

static CVariable *variable_of(const Printer *printer, const IrExpr *expr) {
    return map_get(&printer->variables, expr->variable);
}

// NULL unless the expression differs among the members of the family that is being printed.
static const Variation *variation_of(const Printer *printer, const IrExpr *expr) {
    return printer->family ? map_get(&printer->family->variations, expr) : NULL;
}

// Whether C reaches it through a pointer.
static bool is_pointed_at(const Printer *printer, const IrExpr *expr) {
    if (expr->kind == IR_VARIABLE) return variable_of(printer, expr)->is_pointer;
    if (expr->kind == IR_CONSTANT) return variation_of(printer, expr) != NULL;
    if (expr->kind == IR_SELECT) return type_is_compound(expr->type);
    if (expr->kind == IR_CALL || expr->kind == IR_CALL_HOST) return is_large(expr->type);
    return expr->kind == IR_SINGLETON || expr->kind == IR_COMPONENT || expr->kind == IR_LINK;
}

bool is_bare_array(const IrExpr *expr) {
    return expr->type->kind == TYPE_ARRAY &&
           (expr->kind == IR_FIELD || expr->kind == IR_ELEMENT || expr->kind == IR_SELECT);
}

static CExpr print_node(Printer *printer, const IrExpr *expr);

static CExpr print_address(Printer *printer, const IrExpr *expr) {
    CExpr node = print_node(printer, expr);
    return is_pointed_at(printer, expr) ? node : c_prefix(printer->emitter, "&", node);
}

static CExpr print_member(Printer *printer, const IrExpr *whole, const char *member) {
    Emitter *emitter = printer->emitter;
    return c_atom(emitter, "%s%s%s", c_operand(emitter, print_node(printer, whole), C_ATOM),
                  is_pointed_at(printer, whole) ? "->" : ".", member);
}

CExpr print_stored(Printer *printer, const IrExpr *expr) {
    if (expr->type->kind == TYPE_ARRAY && !is_bare_array(expr)) return print_member(printer, expr, "items");
    return print_value(printer, expr);
}

CExpr print_value(Printer *printer, const IrExpr *expr) {
    CExpr node = print_node(printer, expr);
    return is_pointed_at(printer, expr) ? c_prefix(printer->emitter, "*", node) : node;
}

// Of records or arrays, it gives the address of the place that it chooses.
static CExpr print_select(Printer *printer, const IrExpr *expr) {
    Emitter *emitter = printer->emitter;
    CExpr (*print)(Printer *, const IrExpr *) = type_is_compound(expr->type) ? print_address : print_value;
    CExpr test = print_value(printer, expr->operands[0]);
    CExpr then = print(printer, expr->operands[1]);
    CExpr otherwise = print(printer, expr->operands[2]);
    if (expr->type->kind != TYPE_ARRAY) return c_select(emitter, test, then, otherwise);
    return c_cast(emitter, c_declare_stored(emitter, expr->type, "const(*)"),
                  c_select(emitter, test, c_cast(emitter, "const void *", then), otherwise));
}

// ---- Constants ----

static CExpr print_record(Printer *printer, const Type *type, IrExpr *const *values) {
    Emitter *emitter = printer->emitter;
    StringList fields = {0};
    FOR_EACH(Field *, field, type->record->fields) {
        const IrExpr *given = values[(*field)->index];
        if (type_is_line(type) && (*field)->index != LINE_ID && given->kind == IR_SCALAR && !given->scalar.bits &&
            !variation_of(printer, given))
            continue;
        const char *value = print_value(printer, given).text;
        PUSH(emitter->arena, fields, format(emitter, ".%s = %s", c_member(emitter, (*field)->declared.name), value));
    }
    return c_atom(emitter, "(%s){%s}", c_type(emitter, type), join(emitter, fields, ", "));
}

// A few scalars are written where they are used.
static CExpr print_constant(Printer *printer, const IrExpr *expr) {
    enum { MOST_FIELDS = 4 };
    Emitter *emitter = printer->emitter;
    const Record *record = expr->type->record;
    const IrExpr *parts = printer->family ? map_get(&printer->family->members.items->outline.record_of, expr) : NULL;
    if (parts) return print_record(printer, expr->type, parts->operands);
    if (expr->constant && is_plain_line(expr->constant))
        return c_atom(emitter, "(tn_line)%s", c_initializer(emitter, expr->type, expr->constant));
    bool is_small = expr->constant && record && record->fields.count <= MOST_FIELDS;
    IrExpr copy = *expr;
    IrExpr *values[MOST_FIELDS] = {0};
    for (int i = 0; is_small && i < record->fields.count; i++) {
        values[i] = ir_field(emitter->arena, &copy, record->fields.items[i]);
        is_small = values[i]->kind == IR_SCALAR;
    }
    return is_small ? print_record(printer, expr->type, values)
                    : (CExpr){c_constant(emitter, expr->type, expr->constant), C_ATOM, NULL};
}

static CExpr print_id(Emitter *emitter, const IrId *id) {
    switch (id->kind) {
    case ID_COMPONENT:
        return c_atom(emitter, "%s", record_number(emitter, emitter->program->components.items[id->number]));
    case ID_TYPE: return c_atom(emitter, "%s", type_address(emitter, emitter->image->types.things.items[id->number]));
    case ID_EXPLAINER: return c_atom(emitter, "%s", explainer_address(emitter, &emitter->image->rulesets[id->number]));
    case ID_ENUMERATOR: return c_atom(emitter, "%s", id->label);
    case ID_FILTER:
    case ID_SHAPE:
    case ID_TIMED_FIELD:
    case ID_EVENT:
    case ID_SYSTEM:
    case ID_RULESET:
    case ID_RULE:
    case ID_RELATION:
    case ID_MEMBER:
    case ID_PICK: break;
    }
    return id->label ? c_atom(emitter, "%d /* %s */", id->number, c_remark(emitter, id->label))
                     : c_atom(emitter, "%d", id->number);
}

static CExpr print_rules(Emitter *emitter, const Stmt *expectation) {
    Text ids = {.arena = emitter->arena};
    FOR_EACH(Rule *, rule, expectation->rules) text_format(&ids, "%d /* %s */, ", (*rule)->id, (*rule)->declared.name);
    return c_atom(emitter, "(const int32_t[]){%s0}", text_string(&ids));
}

static CExpr print_crowd(Emitter *emitter, const IrCrowd *crowd) {
    static const char *const kinds[] = {"FILTER", "ARRAY", "LIST", "TARGETS", "SOURCES"};
    return c_atom(emitter, "&(const tn_crowd){TN_CROWD_%s, %d, offsetof(%s, %s)}", kinds[crowd->kind], crowd->number,
                  c_type(emitter, crowd->parameter->owner->type), c_member(emitter, crowd->parameter->declared.name));
}

static CExpr print_table(Printer *printer, const IrExpr *expr) {
    Emitter *emitter = printer->emitter;
    Definition *table = new_definition(emitter, "pick_entries");
    StringList entries = {0};
    FOR_EACH(Expr *, entry, *expr->entries) PUSH(emitter->arena, entries, c_constant(emitter, expr->type, *entry));
    begin_data(table);
    add_initialized(table, format(emitter, "static %s const %s[]", c_type(emitter, expr->type), table->name), entries);
    end_definition(table);
    return c_atom(emitter, "%s[%s]", use(table), print_value(printer, expr->operands[0]).text);
}

// ---- Calls ----

// A prototype widens an integer just as a cast would.
static const IrExpr *without_widening(const IrExpr *expr) {
    if (expr->kind != IR_CONVERT || !type_is_integer(expr->type)) return expr;
    const Type *from = expr->operands[0]->type;
    return type_is_integer(from) && type_widens_to(from, expr->type) ? expr->operands[0] : expr;
}

// `first` has the arguments that come before the operands, or is NULL.
static CExpr print_call(Printer *printer, const char *function, const char *first, const IrExpr *expr) {
    Emitter *emitter = printer->emitter;
    StringList arguments = {0};
    if (first) PUSH(emitter->arena, arguments, first);
    for (int i = 0; i < expr->operand_count; i++) {
        const char *argument = print_value(printer, without_widening(expr->operands[i])).text;
        PUSH(emitter->arena, arguments, argument);
    }
    return c_atom(emitter, "%s(%s)", function, join(emitter, arguments, ", "));
}

static CExpr print_routine_call(Printer *printer, const IrExpr *expr) {
    Emitter *emitter = printer->emitter;
    Kinship kinship = emitter->kinships[expr->routine->index];
    const char *first = kinship.takes_row ? "w, 0" : "w";
    if (kinship.family) first = format(emitter, "w, %d /* %s */", kinship.row, expr->routine->name);
    return print_call(printer, use_routine(emitter, expr->routine), first, expr);
}

// One of those in <tenet/numbers.h>.
static CExpr print_arithmetic_call(Printer *printer, const char *name, const IrExpr *expr) {
    return print_call(printer, format(printer->emitter, "tn_%s_%s", name, expr->type->name), NULL, expr);
}

static CExpr print_builtin(Printer *printer, const IrExpr *expr) {
    Emitter *emitter = printer->emitter;
    const BuiltinInfo *info = builtin_info(expr->builtin);
    if (info->is_mathematics) return print_arithmetic_call(printer, info->symbol, expr);
    if (info->symbol) return print_call(printer, format(emitter, "tn_%s", info->symbol), "w", expr);
    if (expr->builtin == BUILTIN_DT && printer->dt) return variable_value(emitter, printer->dt);
    return c_atom(emitter, "w->%s", info->name);
}

// ---- Operations ----

// The runtime's function for what C leaves undefined, or NULL where C's operator is right.
static const char *function_for(Operator op, const Type *type) {
    if (op == OP_REMAINDER) return "rem";
    if (!type_is_integer(type)) return NULL;
    switch (op) {
    case OP_ADD: return "add";
    case OP_SUBTRACT: return "sub";
    case OP_MULTIPLY: return "mul";
    case OP_DIVIDE: return "div";
    case OP_SHIFT_LEFT: return "shl";
    case OP_SHIFT_RIGHT: return "shr";
    case OP_NEGATE: return "neg";
    case OP_COMPLEMENT: return "not";
    default: return NULL;
    }
}

static CExpr print_operation(Printer *printer, const IrExpr *expr) {
    Emitter *emitter = printer->emitter;
    const char *function = function_for(expr->op, expr->type);
    if (function) return print_arithmetic_call(printer, function, expr);
    const char *op = operator_spelling(expr->op);
    CExpr left = print_value(printer, expr->operands[0]);
    if (expr->kind == IR_UNARY) return expr->op == OP_NOT ? c_not(emitter, left) : c_prefix(emitter, op, left);
    CExpr right = print_value(printer, expr->operands[1]);
    if (expr->kind == IR_COMPARE) return c_binary(emitter, left, op, C_COMPARISON, right);
    if (type_is_float(expr->type))
        return c_binary(emitter, left, op, expr->op == OP_ADD || expr->op == OP_SUBTRACT ? C_SUM : C_PRODUCT, right);
    CExpr bits = c_binary(emitter, left, op, C_BITS, right);
    return expr->type->size < 4 ? c_cast(emitter, c_type(emitter, expr->type), bits) : bits;
}

static CExpr print_conversion(Printer *printer, const IrExpr *expr) {
    Emitter *emitter = printer->emitter;
    const Type *type = expr->type;
    if (type_is_float(expr->operands[0]->type) && type_is_integer(type))
        return print_arithmetic_call(printer, "saturate", expr);
    CExpr value = print_value(printer, expr->operands[0]);
    if (type->kind == TYPE_ENUM)
        value = c_atom(emitter, "tn_to_enum(%s, %d)", c_cast(emitter, "uint64_t", value).text,
                       type->enumeration->values.count);
    return c_cast(emitter, c_type(emitter, type), value);
}

static CExpr print_logic(Printer *printer, const IrExpr *expr) {
    CExpr joined = {0};
    for (int i = 0; i < expr->operand_count; i++)
        joined =
            (expr->kind == IR_AND ? c_and : c_or)(printer->emitter, joined, print_value(printer, expr->operands[i]));
    return joined;
}

// ---- What differs in a family ----

static CExpr print_variation(Printer *printer, const IrExpr *expr, const Variation *variation) {
    Emitter *emitter = printer->emitter;
    CExpr cell = c_atom(emitter, "%s->%s", printer->row, variation->column);
    if (expr->kind == IR_FIELD)
        return c_atom(emitter, "TN_FIELD_AT(%s, %s, %s)", c_type(emitter, expr->type),
                      print_address(printer, expr->operands[0]).text, cell.text);
    if (expr->kind == IR_CALL) {
        const char *function =
            variation->table ? format(emitter, "%s[%s->%s]", use(variation->table), printer->row, variation->index)
                             : use_routine(emitter, expr->routine);
        return print_call(printer, function, format(emitter, "w, %s", cell.text), expr);
    }
    if (expr->kind == IR_TABLE)
        cell = c_atom(emitter, "%s[%s]", use(variation->table),
                      c_binary(emitter, cell, "+", C_SUM, print_value(printer, expr->operands[0])).text);
    return variation->is_narrowed ? c_cast(emitter, c_type(emitter, expr->type), cell) : cell;
}

// The value, or its address where is_pointed_at says so. An array that is not bare is in its struct.
static CExpr print_node(Printer *printer, const IrExpr *expr) {
    Emitter *emitter = printer->emitter;
    IrExpr *const *operands = expr->operands;
    const Variation *variation = variation_of(printer, expr);
    if (variation) return print_variation(printer, expr, variation);
    switch (expr->kind) {
    case IR_SCALAR: return c_scalar(emitter, expr->type, expr->scalar);
    case IR_CONSTANT: return print_constant(printer, expr);
    case IR_TEXT: return (CExpr){c_string(emitter, expr->text), C_ATOM, NULL};
    case IR_ID: return print_id(emitter, expr->id);
    case IR_CROWD: return print_crowd(emitter, expr->crowd);
    case IR_RULES: return print_rules(emitter, expr->rules);
    case IR_VARIABLE: return (CExpr){read_variable(variable_of(printer, expr)), C_ATOM, NULL};
    case IR_SINGLETON: return c_atom(emitter, "TN_SINGLETON(%s, w)", c_type(emitter, expr->type));
    case IR_COMPONENT:
        return c_atom(emitter, "TN_AT(%s, w, %s)", c_type(emitter, expr->type), print_value(printer, operands[0]).text);
    case IR_LINK: {
        const char *source = print_value(printer, operands[0]).text;
        return c_atom(emitter, "TN_LINK(%s, w, %s, %s)", c_type(emitter, expr->type), source,
                      print_value(printer, operands[1]).text);
    }
    case IR_FIELD: return print_member(printer, operands[0], c_member(emitter, expr->field->declared.name));
    case IR_ELEMENT: {
        const char *array = c_operand(emitter, print_stored(printer, operands[0]), C_ATOM);
        return c_atom(emitter, "%s[%s]", array, print_value(printer, operands[1]).text);
    }
    case IR_ADDRESS: return expr->operand_count ? print_address(printer, operands[0]) : c_atom(emitter, "NULL");
    case IR_RECORD: return print_record(printer, expr->type, operands);
    case IR_UNARY:
    case IR_BINARY:
    case IR_COMPARE: return print_operation(printer, expr);
    case IR_CONVERT: return print_conversion(printer, expr);
    case IR_AND:
    case IR_OR: return print_logic(printer, expr);
    case IR_SELECT: return print_select(printer, expr);
    case IR_TABLE: return print_table(printer, expr);
    case IR_HAS:
        return c_atom(emitter, "TN_HAS(%s, w, %s)", c_type(emitter, expr->record->type),
                      print_value(printer, operands[0]).text);
    case IR_PASSES: return c_passes(emitter, print_value(printer, operands[0]).text, expr->filter);
    case IR_MIX: return print_call(printer, "tn_mix_entity", NULL, expr);
    case IR_NO_ANSWERS: return c_atom(emitter, "TN_NO_ANSWERS(%d)", expr->count);
    case IR_REMEMBERED: {
        const char *answers = print_value(printer, operands[0]).text;
        return c_atom(emitter, "TN_REMEMBERED(%s, %d, %s)", answers, expr->count,
                      print_value(printer, operands[1]).text);
    }
    case IR_BUILTIN: return print_builtin(printer, expr);
    case IR_INTRINSIC:
        return print_call(printer, format(emitter, "tn_%s", intrinsic_symbol(expr->intrinsic)), "w", expr);
    case IR_CALL: return print_routine_call(printer, expr);
    case IR_CALL_HOST: return print_call(printer, use_extern(emitter, expr->function), "w", expr);
    case IR_MATCH: return print_call(printer, use(emitter->rulesets[expr->ruleset->index].run), "w", expr);
    case IR_SCORE: return print_call(printer, use(emitter->rulesets[expr->ruleset->index].score), "w", expr);
    case IR_SEND: return print_call(printer, use(emitter->events[expr->record->index].send), "w", expr);
    }
    return c_atom(emitter, "0");
}
