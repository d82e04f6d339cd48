// An image as text, for people and tests.
#include <string.h>

#include "lower/lower.h"
#include "sema/builtins.h"
#include "sema/filter.h"
#include "sema/scalar_text.h"

typedef struct {
    Text *out;
    Arena *arena;
    Map names; // from an IrVariable
    Map uses;  // from the hash of a name to how many of the routine's variables have had it
} Dumper;

// The second variable of one name is `name'2`.
static const char *name_of(Dumper *dumper, const IrVariable *variable) {
    const char *name = map_get(&dumper->names, variable);
    if (name) return name;
    uint64_t key = hash_bytes(variable->name, strlen(variable->name));
    int *uses = map_entry_number(dumper->arena, &dumper->uses, key, sizeof *uses);
    name = ++*uses > 1 ? arena_format(dumper->arena, "%s'%d", variable->name, *uses) : variable->name;
    map_put(dumper->arena, &dumper->names, variable, name);
    return name;
}

static void add_declaration(Dumper *dumper, const IrVariable *variable) {
    text_format(dumper->out, "%s: %s%s", name_of(dumper, variable), variable->is_reference ? "&" : "",
                variable->type->name);
}

// ---- Expressions ----

static void add_constant(Text *out, const Type *type, const Expr *constant) {
    if (!type_is_compound(type)) {
        text_add(out, scalar_text(out->arena, constant->scalar, type));
        return;
    }
    text_format(out, "%s(", type->name);
    for (int i = 0; constant && i < constant->operands.count; i++) {
        if (i) text_add(out, ", ");
        if (type->record) text_format(out, "%s: ", type->record->fields.items[constant->slots[i]]->declared.name);
        add_constant(out, constant->operands.items[i]->type, constant->operands.items[i]);
    }
    text_add_char(out, ')');
}

static void add_expr(Dumper *dumper, const IrExpr *expr);

static void add_operands(Dumper *dumper, const char *start, const IrExpr *expr, const char *separator,
                         const char *end) {
    text_add(dumper->out, start);
    for (int i = 0; i < expr->operand_count; i++) {
        if (i) text_add(dumper->out, separator);
        add_expr(dumper, expr->operands[i]);
    }
    text_add(dumper->out, end);
}

static void add_named(Dumper *dumper, const char *prefix, const char *name, const IrExpr *expr) {
    text_format(dumper->out, "%s%s", prefix, name);
    add_operands(dumper, "(", expr, ", ", ")");
}

static void add_expr(Dumper *dumper, const IrExpr *expr) {
    Text *out = dumper->out;
    Arena *arena = dumper->arena;
    const Type *type = expr->type;
    switch (expr->kind) {
    case IR_SCALAR: text_add(out, scalar_text(arena, expr->scalar, type)); break;
    case IR_CONSTANT: add_constant(out, type, expr->constant); break;
    case IR_TEXT: text_add(out, scalar_text(arena, (Scalar){.text = expr->text}, basic_type(TYPE_STRING))); break;
    case IR_ID: text_add(out, expr->id->label ? expr->id->label : arena_format(arena, "#%d", expr->id->number)); break;
    case IR_RULES:
        text_add_char(out, '[');
        FOR_EACH(Rule *, rule, expr->rules->rules)
            text_format(out, "%s%s", rule == expr->rules->rules.items ? "" : ", ", (*rule)->declared.name);
        text_add_char(out, ']');
        break;
    case IR_VARIABLE: text_add(out, name_of(dumper, expr->variable)); break;
    case IR_SINGLETON: text_add(out, type->name); break;
    case IR_COMPONENT: add_operands(dumper, "", expr, "", arena_format(arena, ".%s", type->name)); break;
    case IR_LINK: add_operands(dumper, "", expr, arena_format(arena, ".%s[", type->name), "]"); break;
    case IR_FIELD: add_operands(dumper, "", expr, "", arena_format(arena, ".%s", expr->field->declared.name)); break;
    case IR_ELEMENT: add_operands(dumper, "", expr, "[", "]"); break;
    case IR_ADDRESS: add_operands(dumper, expr->operand_count ? "&" : "no_data", expr, "", ""); break;
    case IR_RECORD: add_named(dumper, "", type->name, expr); break;
    case IR_UNARY: add_operands(dumper, operator_spelling(expr->op), expr, "", ""); break;
    case IR_BINARY:
    case IR_COMPARE:
        add_operands(dumper, "(", expr, arena_format(arena, " %s ", operator_spelling(expr->op)), ")");
        break;
    case IR_CONVERT: add_operands(dumper, "(", expr, "", arena_format(arena, " as %s)", type->name)); break;
    case IR_AND: add_operands(dumper, "(", expr, " && ", ")"); break;
    case IR_OR: add_operands(dumper, "(", expr, " || ", ")"); break;
    case IR_SELECT: add_named(dumper, "", "select", expr); break;
    case IR_TABLE:
        FOR_EACH(Expr *, entry, *expr->entries) {
            text_add(out, entry == expr->entries->items ? "[" : ", ");
            add_constant(out, type, *entry);
        }
        add_operands(dumper, "][", expr, "", "]");
        break;
    case IR_HAS:
        add_operands(dumper, "(", expr, "", arena_format(arena, " has %s)", expr->record->declared.name));
        break;
    case IR_PASSES:
        add_operands(dumper, "(", expr, "", arena_format(arena, " has %s)", filter_text(arena, expr->filter)));
        break;
    case IR_CROWD: text_format(out, "any %s", expr->crowd->parameter->declared.name); break;
    case IR_MIX: add_named(dumper, "", "mix", expr); break;
    case IR_NO_ANSWERS: text_format(out, "no_answers(%d)", expr->count); break;
    case IR_REMEMBERED: add_named(dumper, "remembered #", arena_format(arena, "%d", expr->count), expr); break;
    case IR_BUILTIN: add_named(dumper, "", builtin_info(expr->builtin)->name, expr); break;
    case IR_INTRINSIC: add_named(dumper, "@", intrinsic_symbol(expr->intrinsic), expr); break;
    case IR_CALL: add_named(dumper, "call ", expr->routine->name, expr); break;
    case IR_CALL_HOST: add_named(dumper, "call_host ", expr->function->declared.name, expr); break;
    case IR_MATCH: add_named(dumper, "match ", expr->ruleset->declared.name, expr); break;
    case IR_SCORE: add_named(dumper, "score ", expr->ruleset->declared.name, expr); break;
    case IR_SEND: add_named(dumper, "send ", expr->record->declared.name, expr); break;
    }
}

// ---- Statements ----

static void begin_line(Dumper *dumper, int depth, const char *text) {
    text_format(dumper->out, "\n%*s%s", 2 * depth, "", text);
}

static void add_block(Dumper *dumper, IrBlock block, int depth);

// An arm whose test needs statements shows them between its keyword and its test.
static void add_arms(Dumper *dumper, const IrStmt *stmt, int depth) {
    FOR_EACH(const IrArm, arm, stmt->arms) {
        const char *word = stmt->kind == IR_WHILE ? "while" : arm == stmt->arms.items ? "if" : "else if";
        begin_line(dumper, depth, arm->test ? word : "else");
        if (arm->before.count) {
            text_add(dumper->out, ", after");
            add_block(dumper, arm->before, depth + 2);
            begin_line(dumper, depth + 1, "test");
        }
        if (arm->test) {
            text_add_char(dumper->out, ' ');
            add_expr(dumper, arm->test);
        }
        add_block(dumper, arm->body, depth + 1);
    }
}

static void add_statement(Dumper *dumper, const IrStmt *stmt, int depth) {
    Text *out = dumper->out;
    switch (stmt->kind) {
    case IR_IF:
    case IR_WHILE: add_arms(dumper, stmt, depth); break;
    case IR_LET:
    case IR_RANGE:
        begin_line(dumper, depth, stmt->kind == IR_LET ? "let " : "for ");
        add_declaration(dumper, stmt->variable);
        if (stmt->value) text_add(out, stmt->kind == IR_LET ? " = " : " in ");
        break;
    case IR_SET:
        begin_line(dumper, depth, "");
        add_expr(dumper, stmt->place);
        text_add(out, " = ");
        break;
    case IR_EVALUATE: begin_line(dumper, depth, ""); break;
    case IR_ENTITIES:
        begin_line(dumper, depth, stmt->entities->is_independent ? "independent for " : "for ");
        text_format(out, "%s has %s", name_of(dumper, stmt->variable), filter_text(out->arena, stmt->entities->filter));
        FOR_EACH(IrVariable *, column, stmt->entities->columns) {
            text_add(out, ", ");
            add_declaration(dumper, *column);
        }
        if (stmt->entities->skips_dying) text_add(out, ", unless dying");
        break;
    case IR_BREAK: begin_line(dumper, depth, "break"); break;
    case IR_CONTINUE: begin_line(dumper, depth, "continue"); break;
    case IR_RETURN: begin_line(dumper, depth, stmt->value ? "return " : "return"); break;
    }
    if (stmt->value) add_expr(dumper, stmt->value);
    if (stmt->limit) {
        text_add(out, stmt->op == OP_LESS ? ".." : "..=");
        add_expr(dumper, stmt->limit);
    }
    add_block(dumper, stmt->body, depth + 1);
}

static void add_block(Dumper *dumper, IrBlock block, int depth) {
    FOR_EACH(IrStmt *, stmt, block) add_statement(dumper, *stmt, depth);
}

static void add_routine(Text *out, const IrRoutine *routine) {
    Dumper dumper = {.out = out, .arena = out->arena};
    text_format(out, "%sroutine %s(", out->length ? "\n" : "", routine->name);
    FOR_EACH(IrVariable *, parameter, routine->parameters) {
        if (parameter != routine->parameters.items) text_add(out, ", ");
        add_declaration(&dumper, *parameter);
    }
    text_add_char(out, ')');
    if (routine->result->kind != TYPE_VOID) text_format(out, " -> %s", routine->result->name);
    add_block(&dumper, routine->body, 1);
    text_add_char(out, '\n');
}

void dump_image(Text *out, const Image *image) {
    for (int i = 1; i < image->strings.things.count; i++) {
        Scalar string = {.text = image->strings.things.items[i]};
        text_format(out, "string %d: %s\n", i, scalar_text(out->arena, string, basic_type(TYPE_STRING)));
    }
    for (int i = 0; i < image->filters.things.count; i++)
        text_format(out, "filter %d: %s\n", i, filter_text(out->arena, image->filters.things.items[i]));
    for (int i = 0; i < image->shapes.things.count; i++)
        text_format(out, "shape %d: %s\n", i, ((const Shape *)image->shapes.things.items[i])->text);
    FOR_EACH(Ruleset *, ruleset, image->program->rulesets) {
        FOR_EACH(Rule *, rule, (*ruleset)->rules) {
            const Expr *result = image->rulesets[(*ruleset)->index].rules[(*rule)->id - 1].result;
            if (!result) continue;
            text_format(out, "result of %s.%s: ", (*ruleset)->declared.name, (*rule)->declared.name);
            add_constant(out, result->type, result);
            text_add_char(out, '\n');
        }
    }
    FOR_EACH(IrRoutine *, routine, image->routines) add_routine(out, *routine);
}
