// IR statements as C.
#include "c/code/printer.h"
#include "c/names.h"

enum {
    MOST_ELSE_IFS = 50,   // C compilers recurse on each, and MSVC stops at 128
    MOST_ROOMY_LOOPS = 16 // clang takes 256 nested braces and the language 200 nested loops, so deeper ones are compact
};

static void bind_variable(Printer *printer, const IrVariable *variable, const CVariable *c) {
    map_put(printer->emitter->arena, &printer->variables, variable, c);
}

void locate_code(Printer *printer, Span span) {
    if (!printer->family) set_origin(printer->out, span);
}

// ---- Simple statements ----

static const char *copy_array(Emitter *emitter, CExpr to, CExpr from, const Type *type) {
    return format(emitter, "tn_copy(%s, %s, sizeof(%s));", to.text, from.text, c_type(emitter, type));
}

static CVariable *declare_copy(Printer *printer, const char *name, const Type *type, const IrExpr *value) {
    bool is_copied = value && is_bare_array(value);
    CVariable *variable =
        declare_variable(printer->out, name, type, value && !is_copied ? print_value(printer, value).text : NULL);
    if (!is_copied) return variable;
    Emitter *emitter = printer->emitter;
    line(printer->out, "%s",
         copy_array(emitter, variable_address(emitter, variable), print_stored(printer, value), type));
    return variable;
}

// Assigning to a variable, or to a part of one, does not count as reading it.
static CExpr print_target(Printer *printer, const IrExpr *place, CExpr (*print)(Printer *, const IrExpr *)) {
    const IrExpr *root = place;
    while (root->kind == IR_FIELD || root->kind == IR_ELEMENT) root = root->operands[0];
    CVariable *variable = root->kind == IR_VARIABLE ? map_get(&printer->variables, root->variable) : NULL;
    bool was_read = variable && variable->is_read;
    CExpr target = print(printer, place);
    if (variable && !variable->is_pointer) variable->is_read = was_read;
    return target;
}

static const char *assignment_text(Printer *printer, const IrExpr *place, const IrExpr *value) {
    Emitter *emitter = printer->emitter;
    if (is_bare_array(place) || is_bare_array(value)) {
        CExpr to = print_target(printer, place, print_stored);
        return copy_array(emitter, to, print_stored(printer, value), place->type);
    }
    const char *target = print_target(printer, place, print_value).text;
    if (value->kind == IR_BINARY && value->operands[0] == place && type_is_float(place->type) &&
        value->op != OP_REMAINDER)
        return format(emitter, "%s %s= %s;", target, operator_spelling(value->op),
                      print_value(printer, value->operands[1]).text);
    return format(emitter, "%s = %s;", target, print_value(printer, value).text);
}

static bool needs_copy_to_return(const IrExpr *value) { return is_large(value->type) || is_bare_array(value); }

static const char *return_text(Printer *printer, const IrExpr *value) {
    Emitter *emitter = printer->emitter;
    if (!value) return "return;";
    if (!needs_copy_to_return(value)) return format(emitter, "return %s;", print_value(printer, value).text);
    if (value->kind == IR_CONSTANT && !value->constant) return abandon(printer->out);
    return format(emitter, "return %s;", read_variable(declare_copy(printer, "returned", value->type, value)));
}

static const char *break_text(Printer *printer) {
    Loop *loop = printer->loop;
    loop->is_label_used = loop->label != NULL;
    return loop->label ? format(printer->emitter, "goto %s;", loop->label) : "break;";
}

// The statement as one line of C, or NULL if it is not so simple. Only a result that must be copied adds lines first.
static const char *simple_text(Printer *printer, const IrStmt *stmt) {
    switch (stmt->kind) {
    case IR_SET: return assignment_text(printer, stmt->place, stmt->value);
    case IR_EVALUATE: return format(printer->emitter, "%s;", print_value(printer, stmt->value).text);
    case IR_BREAK: return break_text(printer);
    case IR_CONTINUE: return "continue;";
    case IR_RETURN: return return_text(printer, stmt->value);
    case IR_LET:
    case IR_IF:
    case IR_WHILE:
    case IR_RANGE:
    case IR_ENTITIES: break;
    }
    return NULL;
}

// ---- `if` ----

// `if (test) statement;`, where a debugger would see one line anyway.
static bool print_short_if(Printer *printer, const IrArm *arm) {
    if (arm->body.count != 1) return false;
    const IrStmt *only = arm->body.items[0];
    if (only->kind == IR_RETURN && only->value && needs_copy_to_return(only->value)) return false;
    if (printer->family ? map_get(&printer->family->stop_numbers, only) != NULL
                        : only->span.source && !start_on_one_line(only->span, arm->span))
        return false;
    const char *statement = simple_text(printer, only);
    if (statement) line(printer->out, "if (%s) %s", print_value(printer, arm->test).text, statement);
    return statement;
}

// An `else if` chain, unless a later test needs statements or there are too many. Then each arm jumps to the end.
static void print_if(Printer *printer, IrArmList arms) {
    Definition *out = printer->out;
    bool is_chain = arms.count <= MOST_ELSE_IFS;
    for (int i = 1; i < arms.count; i++) is_chain &= !arms.items[i].before.count;
    const char *done = is_chain ? NULL : fresh_name(out, "done");
    FOR_EACH(const IrArm, arm, arms) {
        bool is_first = arm == arms.items;
        bool is_last = arm == &LAST(arms);
        print_block(printer, arm->before);
        if (arm->test) locate_code(printer, arm->span);
        if (is_first && is_last && print_short_if(printer, arm)) return;
        if (!arm->test && is_chain) {
            continue_block(out, "else");
            LAST(out->lines).has_no_code = true;
        } else if (arm->test && is_chain && !is_first) {
            continue_block(out, "else if (%s)", print_value(printer, arm->test).text);
        } else if (arm->test) {
            open_block(out, "if (%s)", print_value(printer, arm->test).text);
        }
        print_block(printer, arm->body);
        if (done && !is_last) line(out, "goto %s;", done);
        if (is_chain ? is_last : arm->test != NULL) close_block(out, "");
    }
    if (done) add_label(out, done);
}

// ---- Loops ----

static void print_while(Printer *printer, const IrArm *arm) {
    Definition *out = printer->out;
    if (arm->before.count) {
        open_block(out, "for (;;)");
        print_block(printer, arm->before);
        line(out, "if (%s) break;", c_not(printer->emitter, print_value(printer, arm->test)).text);
    } else {
        open_block(out, "while (%s)", print_value(printer, arm->test).text);
    }
    print_block(printer, arm->body);
    close_block(out, "");
}

static void print_range(Printer *printer, const IrStmt *stmt) {
    Emitter *emitter = printer->emitter;
    Definition *out = printer->out;
    const char *low = print_value(printer, stmt->value).text;
    const char *high = print_value(printer, stmt->limit).text;
    CVariable *counter = new_c_variable(out, stmt->variable->name, false);
    bind_variable(printer, stmt->variable, counter);
    const char *i = counter->name;
    const char *start = format(emitter, "%s = %s", c_declare(emitter, stmt->variable->type, i), low);
    if (stmt->op == OP_LESS) {
        open_block(out, "for (%s; %s < %s; %s++)", start, i, high, i);
    } else {
        // The end may be the type's greatest value, so the counter never steps past it.
        const char *more = fresh_name(out, "more");
        open_block(out, "for (%s, %s = %s <= %s; %s; %s = %s < %s, %s += %s)", start, more, i, high, more, more, i,
                   high, i, more);
    }
    print_block(printer, stmt->body);
    close_block(out, "");
}

typedef struct {
    Printer *printer;
    const IrStmt *loop;
} LoopBody;

static void print_loop_body(void *user) {
    const LoopBody *body = user;
    print_block(body->printer, body->loop->body);
    set_origin(body->printer->out, body->loop->span);
}

static void print_entity_loop(Printer *printer, const IrStmt *stmt) {
    Definition *out = printer->out;
    const IrEntityLoop *entities = stmt->entities;
    EntityLoop loop = {.filter = entities->filter,
                       .entity = new_c_variable(out, stmt->variable->name, false),
                       .columns = NEW_ARRAY(printer->emitter->arena, CVariable *, entities->columns.count),
                       .skips_dying = entities->skips_dying,
                       .is_compact = printer->loop->depth > MOST_ROOMY_LOOPS,
                       .write_body = print_loop_body,
                       .user = &(LoopBody){printer, stmt}};
    loop.is_independent = entities->is_independent && !loop.is_compact;
    bind_variable(printer, stmt->variable, loop.entity);
    for (int i = 0; i < entities->columns.count; i++) {
        loop.columns[i] = new_c_variable(out, entities->columns.items[i]->name, true);
        bind_variable(printer, entities->columns.items[i], loop.columns[i]);
    }
    // For all that a C compiler knows, a store to a column could change the world's `dt`.
    if (loop.is_independent) {
        printer->dt = new_c_variable(out, "dt", false);
        line(out, "const float %s = w->dt;", printer->dt->name);
        only_if(out, &printer->dt->is_read, true);
    }
    printer->loop->label = fresh_name(out, "leave");
    write_entity_loop(out, &loop);
    if (printer->loop->is_label_used) add_label(out, printer->loop->label);
}

static void print_loop(Printer *printer, const IrStmt *stmt) {
    Loop *outer = printer->loop;
    Loop loop = {.depth = outer ? outer->depth + 1 : 1};
    CVariable *dt = printer->dt;
    printer->loop = &loop;
    if (stmt->kind == IR_WHILE) print_while(printer, stmt->arms.items);
    if (stmt->kind == IR_RANGE) print_range(printer, stmt);
    if (stmt->kind == IR_ENTITIES) print_entity_loop(printer, stmt);
    printer->loop = outer;
    printer->dt = dt;
}

void print_block(Printer *printer, IrBlock block) {
    FOR_EACH(IrStmt *, each, block) {
        const IrStmt *stmt = *each;
        locate_code(printer, stmt->span);
        if (printer->family) add_stop(printer->family, printer->member, stmt);
        const char *text = simple_text(printer, stmt);
        if (text)
            line(printer->out, "%s", text);
        else if (stmt->kind == IR_LET)
            bind_variable(printer, stmt->variable,
                          declare_copy(printer, stmt->variable->name, stmt->variable->type, stmt->value));
        else if (stmt->kind == IR_IF)
            print_if(printer, stmt->arms);
        else
            print_loop(printer, stmt);
    }
}
