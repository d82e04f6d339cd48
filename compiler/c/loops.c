// `while`, and the three kinds of `for`.
#include "c/code.h"
#include "c/expr.h"
#include "c/independence.h"
#include "c/names.h"
#include "c/stmt.h"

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

// clang takes 256 nested braces and the language 200 nested loops, so deeper ones than this get one pair and not two.
enum { MOST_ROOMY_LOOPS = 16 };

// A column of a batch.
typedef struct {
    const Record *component;
    const char *name;
    const char *hint; // for the pointer to one row of it
} Column;

typedef struct {
    const Stmt *stmt;
    const char *cursor;
    bool is_compact;     // it has no block of its own, and so no variables for its columns
    bool may_be_inexact; // its entities may have to be tested, and their values looked up
    LIST(Column) columns;
} Batch;

static void add_columns(Routine *routine, Batch *batch) {
    Emitter *emitter = routine->emitter;
    FOR_EACH(Term, term, batch->stmt->filter->terms) {
        const Record *component = term->components.items[0];
        if (term->kind != TERM_REQUIRED || !component->fields.count) continue;
        const char *hint = term->binding.text;
        if (!hint) hint = format(emitter, "%s_%s", batch->stmt->local->declared.name, component->declared.name);
        const char *type = c_type(emitter, component->type);
        const char *name =
            format(emitter, "TN_COLUMN%s(%s, w, %s)", batch->may_be_inexact ? "_OR_NULL" : "", type, batch->cursor);
        if (!batch->is_compact) {
            const char *column = name;
            name = fresh_name(routine, format(emitter, "%s_column", hint));
            declare_if_used(routine, name, "%s *%s = %s;", type, name, column);
        }
        PUSH(routine->arena, batch->columns, (Column){component, name, hint});
    }
}

// The inside of a loop over the batch's rows, and its closing brace.
static void emit_turn(Routine *routine, const Batch *batch, const char *row, bool is_exact) {
    const Stmt *stmt = batch->stmt;
    const char *entity = fresh_name(routine, stmt->local->declared.name);
    bind_local(routine, stmt->local, entity);
    declare_if_used(routine, entity, "tn_entity %s = %s.entities[%s];", entity, batch->cursor, row);
    const char *test = is_exact ? NULL : emit_candidate_test(routine, entity, stmt->filter, true);
    if (test) line(routine, "if (!%s.is_exact && %s) continue;", batch->cursor, negated(routine, test));
    if (stmt->effects & EFFECT_RESHAPES) line(routine, "if (tn_is_dying(w, %s)) continue;", entity);
    FOR_EACH(Column, column, batch->columns) {
        const char *type = c_type(routine->emitter, column->component->type);
        const char *pointer = fresh_name(routine, column->hint);
        bind_component(routine, stmt->local, column->component, pointer, false);
        if (is_exact) {
            declare_if_used(routine, pointer, "%s *%s = &%s[%s];", type, pointer, column->name, row);
            continue;
        }
        line(routine, "%s *%s = %s ? &%s[%s] : TN_FIND_HELD(%s, w, %s);", type, pointer, column->name, column->name,
             row, type, entity);
        line(routine, "if (!%s) continue;", pointer);
    }
    emit_block(routine, stmt->block);
    routine_locate(routine, stmt->span);
    line(routine, "}");
}

static void emit_rows(Routine *routine, const Batch *batch) {
    const char *row = fresh_name(routine, "row");
    if (batch->is_compact || !has_independent_turns(batch->stmt)) {
        line(routine, "for (size_t %s = 0; %s < %s.count; %s++) {", row, row, batch->cursor, row);
        emit_turn(routine, batch, row, !batch->may_be_inexact);
        return;
    }
    // At -O2 gcc vectorises only a loop that needs no check for overlap and leaves no remainder.
    const char *blocks_end = fresh_name(routine, "blocks_end");
    routine->dt = fresh_name(routine, "dt");
    declare_if_used(routine, routine->dt, "const float %s = w->dt;", routine->dt);
    if (batch->may_be_inexact)
        line(routine, "const size_t %s = %s.is_exact ? %s.count / 8 * 8 : 0;", blocks_end, batch->cursor,
             batch->cursor);
    else
        line(routine, "const size_t %s = %s.count / 8 * 8;", blocks_end, batch->cursor);
    line(routine, "TN_INDEPENDENT_ROWS(%s, %s) {", row, blocks_end);
    emit_turn(routine, batch, row, true);
    line(routine, "for (size_t %s = %s; %s < %s.count; %s++) {", row, blocks_end, row, batch->cursor, row);
    emit_turn(routine, batch, row, !batch->may_be_inexact);
    routine->dt = NULL;
}

static void emit_entity_loop(Routine *routine, const Stmt *stmt) {
    // In a test the marks also hold back the drain that follows each statement.
    bool is_marked = stmt->effects & EFFECT_RESHAPES || routine->in_test;
    if (is_marked) {
        line(routine, "tn_loop_begin(w);");
        PUSH(routine->arena, routine->cleanups, "tn_loop_end(w);");
    }
    Batch batch = {.stmt = stmt, .cursor = fresh_name(routine, "batch")};
    batch.is_compact = routine->loop->depth > MOST_ROOMY_LOOPS;
    batch.may_be_inexact = !batch.is_compact && !is_always_exact(stmt->filter);
    routine->loop->label = fresh_name(routine, "leave");
    line(routine, "for (tn_cursor %s = tn_cursor_start(%s); tn_cursor_next%s(w, &%s);)%s", batch.cursor,
         filter_number(routine->emitter, stmt->filter), batch.may_be_inexact ? "_candidates" : "", batch.cursor,
         batch.is_compact ? "" : " {");
    add_columns(routine, &batch);
    emit_rows(routine, &batch);
    if (!batch.is_compact) line(routine, "}");
    if (routine->loop->is_label_used) line(routine, "%s:;", routine->loop->label);
    if (is_marked) line(routine, "%s", routine->cleanups.items[--routine->cleanups.count]);
}

void emit_loop(Routine *routine, const Stmt *stmt) {
    Loop *outer = routine->loop;
    Loop loop = {.depth = outer ? outer->depth + 1 : 1};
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
