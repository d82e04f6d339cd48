// Filters, and loops over the entities that pass them.
#include "c/code/code.h"
#include "c/literals.h"
#include "c/names.h"
#include "sema/filter.h"

static CExpr filter_test(Emitter *emitter, const char *entity, const Filter *filter, bool exists, bool skips_columns) {
    StringList tests = {0};
    CExpr test = {0};
    bool implies_existence = exists;
    FOR_EACH(Term, term, filter->terms) {
        if (skips_columns && term->kind == TERM_REQUIRED && term->components.items[0]->fields.count) continue;
        StringList choices = {0};
        FOR_EACH(Record *, component, term->components)
            PUSH(emitter->arena, choices,
                 format(emitter, "%s(%s, w, %s)", exists ? "TN_HOLDS" : "TN_HAS", c_type(emitter, (*component)->type),
                        entity));
        test = (CExpr){join(emitter, choices, " || "), choices.count > 1 ? C_OR : C_ATOM, NULL};
        if (term->kind == TERM_EXCLUDED) test = c_not(emitter, test);
        PUSH(emitter->arena, tests, c_operand(emitter, test, C_COMPARISON));
        implies_existence |= term->kind != TERM_EXCLUDED;
    }
    if (!implies_existence) PUSH(emitter->arena, tests, format(emitter, "tn_exists(w, %s)", entity));
    return tests.count > 1 ? (CExpr){join(emitter, tests, " && "), C_AND, NULL} : test;
}

CExpr c_passes(Emitter *emitter, const char *entity, const Filter *filter) {
    return filter_test(emitter, entity, filter, false, false);
}

CExpr c_candidate_passes(Emitter *emitter, const char *entity, const Filter *filter, bool skips_columns) {
    return filter_test(emitter, entity, filter, true, skips_columns);
}

const char *c_filter_id(Emitter *emitter, const Filter *filter) {
    return format(emitter, "%d /* %s */", number_of(&emitter->image->filters, filter),
                  c_remark(emitter, filter_text(emitter->arena, filter)));
}

// ---- Loops. The runtime gives the entities in batches, and C goes through each batch's rows. ----

typedef struct {
    const EntityLoop *loop;
    const char *cursor, *row;
    bool may_be_inexact; // its entities may have to be tested, and their values looked up
    RecordList components;
    StringList arrays; // of each component's values
} Batch;

static const char *pointer_type(Emitter *emitter, const Batch *batch, int column) {
    return format(emitter, "%s%s *", batch->loop->is_read_only ? "const " : "",
                  c_type(emitter, batch->components.items[column]->type));
}

static void declare_arrays(Definition *out, Batch *batch) {
    Emitter *emitter = out->emitter;
    for (int i = 0; i < batch->components.count; i++) {
        CVariable *pointer = batch->loop->columns[i];
        const char *array = format(emitter, "TN_COLUMN%s(%s, w, %s)", batch->may_be_inexact ? "_OR_NULL" : "",
                                   c_type(emitter, batch->components.items[i]->type), batch->cursor);
        if (!batch->loop->is_compact) {
            const char *name = fresh_name(out, format(emitter, "%s_column", pointer->name));
            line(out, "%s%s = %s;", pointer_type(emitter, batch, i), name, array);
            if (!batch->may_be_inexact) only_if(out, &pointer->is_read, true);
            array = name;
        }
        PUSH(emitter->arena, batch->arrays, array);
    }
}

// The inside of a loop over the batch's rows, and its closing brace.
static void write_turn(Definition *out, const Batch *batch, bool is_exact) {
    Emitter *emitter = out->emitter;
    const EntityLoop *loop = batch->loop;
    line(out, "tn_entity %s = %s.entities[%s];", loop->entity->name, batch->cursor, batch->row);
    if (is_exact && !loop->skips_dying) only_if(out, &loop->entity->is_read, true);
    CExpr passes = is_exact ? (CExpr){0} : c_candidate_passes(emitter, loop->entity->name, loop->filter, true);
    if (passes.text)
        line(
            out, "if (%s) continue;",
            c_and(emitter, c_not(emitter, c_atom(emitter, "%s.is_exact", batch->cursor)), c_not(emitter, passes)).text);
    if (loop->skips_dying) line(out, "if (tn_is_dying(w, %s)) continue;", loop->entity->name);
    for (int i = 0; i < batch->components.count; i++) {
        CVariable *pointer = loop->columns[i];
        const char *array = batch->arrays.items[i];
        if (is_exact) {
            line(out, "%s%s = &%s[%s];", pointer_type(emitter, batch, i), pointer->name, array, batch->row);
            only_if(out, &pointer->is_read, true);
            continue;
        }
        line(out, "%s%s = %s ? &%s[%s] : TN_FIND_HELD(%s, w, %s);", pointer_type(emitter, batch, i), pointer->name,
             array, array, batch->row, c_type(emitter, batch->components.items[i]->type), loop->entity->name);
        line(out, "if (!%s) continue;", pointer->name);
    }
    loop->write_body(loop->user);
    close_block(out, "");
}

static void write_rows(Definition *out, const Batch *batch) {
    const char *row = batch->row;
    const char *cursor = batch->cursor;
    const char *start = "0";
    // At -O2 gcc vectorises only a loop that needs no check for overlap and leaves no remainder.
    if (batch->loop->is_independent) {
        start = fresh_name(out, "blocks_end");
        if (batch->may_be_inexact)
            line(out, "const size_t %s = %s.is_exact ? %s.count / 8 * 8 : 0;", start, cursor, cursor);
        else
            line(out, "const size_t %s = %s.count / 8 * 8;", start, cursor);
        open_block(out, "TN_INDEPENDENT_ROWS(%s, %s)", row, start);
        write_turn(out, batch, true);
    }
    open_block(out, "for (size_t %s = %s; %s < %s.count; %s++)", row, start, row, cursor, row);
    write_turn(out, batch, !batch->may_be_inexact);
}

void write_entity_loop(Definition *out, const EntityLoop *loop) {
    Emitter *emitter = out->emitter;
    Batch batch = {.loop = loop, .components = filter_columns(emitter->arena, loop->filter)};
    batch.cursor = fresh_name(out, "batch");
    batch.row = fresh_name(out, "row");
    batch.may_be_inexact = !loop->is_compact && !is_always_exact(loop->filter);
    (loop->is_compact ? line : open_block)(out, "for (tn_cursor %s = tn_cursor_start(%s); tn_cursor_next%s(w, &%s);)",
                                           batch.cursor, c_filter_id(emitter, loop->filter),
                                           batch.may_be_inexact ? "_candidates" : "", batch.cursor);
    declare_arrays(out, &batch);
    write_rows(out, &batch);
    if (!loop->is_compact) close_block(out, "");
}
