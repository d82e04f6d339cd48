// `while`, and the three kinds of `for`.
#include "emit/expr.h"
#include "emit/names.h"
#include "emit/stmt.h"

static void open_while(Routine *routine, const Stmt *stmt) {
    int start = routine->lines.count;
    Value condition = emit_required(routine, stmt->value);
    Lines before = take_lines(routine, start);
    if (!before.count) {
        line(routine, "while (%s) {", bare(routine->emitter, condition.text));
        return;
    }
    line(routine, "for (;;) {");
    add_lines(routine->arena, &routine->lines, before);
    line(routine, "if (%s) break;", bare(routine->emitter, negated(routine, condition.text)));
}

static void open_range(Routine *routine, const Stmt *stmt) {
    Emitter *emitter = routine->emitter;
    Value low = emit_required(routine, stmt->value);
    if (!low.is_stable && can_disturb(stmt->limit->effects)) low = spill(routine, low, "start");
    Value high = emit_required(routine, stmt->limit);
    if (!stmt->limit->is_constant) high = spill(routine, high, "end");
    const char *i = fresh_name(routine, stmt->local->declared.name);
    bind_local(routine, stmt->local, i);
    const char *start = format(emitter, "%s = %s", c_declare(emitter, stmt->local->type, i), whole(routine, low));
    if (stmt->op == OP_LESS) {
        line(routine, "for (%s; %s < %s; %s++) {", start, i, high.text, i);
        return;
    }
    // The end may be the type's greatest value, so the counter never steps past it.
    const char *more = fresh_name(routine, "more");
    line(routine, "for (%s, %s = %s <= %s; %s; %s = %s < %s, %s += %s) {", start, more, i, high.text, more, more, i,
         high.text, i, more);
}

static void open_array(Routine *routine, const Stmt *stmt) {
    Value array = emit_required(routine, stmt->value);
    if (!stmt->value->is_constant) array = spill(routine, array, "array");
    const char *i = fresh_name(routine, "i");
    line(routine, "for (int %s = 0; %s < %d; %s++) {", i, i, array.type->length, i);
    declare_local(routine, stmt->local,
                  (Value){.type = stmt->local->type, .text = format(routine->emitter, "%s[%s]", array.text, i)});
}

// A column of the batch, and a pointer to this row of it.
typedef struct {
    const Record *component;
    const char *column, *pointer;
} Column;
typedef LIST(Column) ColumnList;

static ColumnList name_columns(Routine *routine, const Stmt *stmt) {
    ColumnList columns = {0};
    FOR_EACH(Term, term, stmt->filter->terms) {
        const Record *component = term->components.items[0];
        if (term->kind != TERM_REQUIRED || !component->fields.count) continue;
        const char *hint = term->binding.text;
        if (!hint) hint = format(routine->emitter, "%s_%s", stmt->local->declared.name, component->declared.name);
        const char *pointer = fresh_name(routine, hint);
        const char *column = fresh_name(routine, format(routine->emitter, "%s_column", pointer));
        PUSH(routine->arena, columns, (Column){component, column, pointer});
        bind_component(routine, stmt->local, component, pointer, false);
    }
    return columns;
}

static void emit_entity_loop(Routine *routine, const Stmt *stmt) {
    Emitter *emitter = routine->emitter;
    bool reshapes = stmt->effects & EFFECT_RESHAPES;
    // In a test the marks also hold back the drain that follows each statement.
    bool is_marked = reshapes || routine->in_test;
    if (is_marked) {
        line(routine, "tn_loop_begin(w);");
        PUSH(routine->arena, routine->cleanups, "tn_loop_end(w);");
    }
    const char *entity = fresh_name(routine, stmt->local->declared.name);
    const char *batch = fresh_name(routine, "batch");
    const char *row = fresh_name(routine, "row");
    bind_local(routine, stmt->local, entity);
    ColumnList columns = name_columns(routine, stmt);
    routine->loop->label = fresh_name(routine, "leave");

    line(routine, "for (tn_cursor %s = tn_cursor_start(%s); tn_cursor_next(w, &%s);) {", batch,
         filter_number(emitter, stmt->filter), batch);
    FOR_EACH(Column, column, columns) {
        const char *type = c_type(emitter, column->component->type);
        declare_if_used(routine, column->column, "%s *%s = TN_COLUMN(%s, w, %s);", type, column->column, type, batch);
    }
    line(routine, "for (uint32_t %s = 0; %s < %s.count; %s++) {", row, row, batch, row);
    declare_if_used(routine, entity, "tn_entity %s = tn_cursor_entities(&%s)[%s];", entity, batch, row);
    if (reshapes) line(routine, "if (!tn_is_alive(w, %s)) continue;", entity);
    FOR_EACH(Column, column, columns)
        declare_if_used(routine, column->pointer, "%s *%s = &%s[%s];", c_type(emitter, column->component->type),
                        column->pointer, column->column, row);
    emit_block(routine, stmt->block);
    line(routine, "}");
    line(routine, "}");
    if (routine->loop->is_label_used) line(routine, "%s:;", routine->loop->label);
    if (is_marked) line(routine, "%s", routine->cleanups.items[--routine->cleanups.count]);
}

void emit_loop(Routine *routine, const Stmt *stmt) {
    Loop loop = {0};
    Loop *outer = routine->loop;
    routine->loop = &loop;
    if (stmt->kind == STMT_FOR_ENTITIES) {
        emit_entity_loop(routine, stmt);
    } else {
        if (stmt->kind == STMT_WHILE) open_while(routine, stmt);
        if (stmt->kind == STMT_FOR_RANGE) open_range(routine, stmt);
        if (stmt->kind == STMT_FOR_ARRAY) open_array(routine, stmt);
        emit_block(routine, stmt->block);
        line(routine, "}");
    }
    routine->loop = outer;
}
