// A family's table: a row for each member, and a column for each thing in which they differ.
#include <float.h>
#include <math.h>
#include <string.h>

#include "c/code/code.h"
#include "c/families/family.h"
#include "c/literals.h"
#include "c/names.h"

typedef struct {
    const char *type; // ends where a name can follow
    int size;
} Storage;

typedef struct {
    Storage storage;
    const char *name;
    StringList cells;
} Column;

typedef struct {
    Emitter *emitter;
    Arena *arena;
    Family *family;
    LIST(Column) columns;
    Map names;
    Map field_names; // from a site of the first member to the name of the record's field that it fills
} RowWriter;

// ---- Columns ----

static int unsigned_size(uint64_t most) { return most <= UINT8_MAX ? 1 : most <= UINT16_MAX ? 2 : 4; }

const char *c_unsigned_type(uint64_t most) {
    static const char *const by_size[] = {[1] = "uint8_t", [2] = "uint16_t", [4] = "uint32_t"};
    return by_size[unsigned_size(most)];
}

static Storage unsigned_storage(Emitter *emitter, uint64_t most) {
    return (Storage){format(emitter, "%s ", c_unsigned_type(most)), unsigned_size(most)};
}

static bool has_cells(const Column *column, Storage storage, StringList cells) {
    if (strcmp(column->storage.type, storage.type) != 0) return false;
    for (int i = 0; i < cells.count; i++)
        if (strcmp(column->cells.items[i], cells.items[i]) != 0) return false;
    return true;
}

// Gives its name.
static const char *add_column(RowWriter *writer, const char *hint, Storage storage, StringList cells) {
    FOR_EACH(const Column, column, writer->columns)
        if (has_cells(column, storage, cells)) return column->name;
    Emitter *emitter = writer->emitter;
    const char *name = take_name(emitter, &writer->names, c_member(emitter, intern(emitter->context, hint)));
    PUSH(writer->arena, writer->columns, (Column){storage, name, cells});
    return name;
}

static const char *add_numbers(RowWriter *writer, const char *hint, IntList numbers) {
    StringList cells = {0};
    int most = 0;
    FOR_EACH(int, number, numbers) {
        PUSH(writer->arena, cells, format(writer->emitter, "%d", *number));
        if (most < *number) most = *number;
    }
    return add_column(writer, hint, unsigned_storage(writer->emitter, (uint64_t)most), cells);
}

// ---- Sites ----

typedef LIST(Scalar) ScalarList;

static bool is_single_precision(double value) { return fabs(value) <= FLT_MAX && (double)(float)value == value; }

// Most strings have a short number, and most times are as exact in a `float`.
static Storage storage_of_scalars(Emitter *emitter, const Type *type, ScalarList values) {
    uint32_t most = 0;
    bool are_single = type->kind == TYPE_F64;
    FOR_EACH(Scalar, value, values) {
        uint32_t number = type->kind == TYPE_STRING ? string_number(emitter->image, value->text) : 0;
        if (most < number) most = number;
        are_single = are_single && is_single_precision(value->real);
    }
    if (type->kind == TYPE_STRING && most <= UINT16_MAX) return (Storage){"uint16_t ", 2};
    return are_single ? (Storage){"float ", 4} : (Storage){c_declare(emitter, type, ""), (int)type->size};
}

static StringList scalar_cells(Emitter *emitter, const Type *type, ScalarList values) {
    StringList cells = {0};
    FOR_EACH(Scalar, value, values) PUSH(emitter->arena, cells, c_scalar(emitter, type, *value).text);
    return cells;
}

static Variation vary_scalar(RowWriter *writer, IrExprList sites) {
    const Type *type = sites.items[0]->type;
    ScalarList values = {0};
    FOR_EACH(IrExpr *, site, sites) PUSH(writer->arena, values, (*site)->scalar);
    Storage storage = storage_of_scalars(writer->emitter, type, values);
    const char *field = map_get(&writer->field_names, sites.items[0]);
    return (Variation){
        .column = add_column(writer, field ? field : "value", storage, scalar_cells(writer->emitter, type, values)),
        .is_narrowed = storage.size < (int)type->size};
}

static Variation vary_table(RowWriter *writer, IrExprList sites) {
    Emitter *emitter = writer->emitter;
    const Type *type = sites.items[0]->type;
    IntList starts = {0};
    ScalarList values = {0};
    FOR_EACH(IrExpr *, site, sites) {
        PUSH(writer->arena, starts, values.count);
        FOR_EACH(Expr *, entry, *(*site)->entries) PUSH(writer->arena, values, (*entry)->scalar);
    }
    Storage storage = storage_of_scalars(emitter, type, values);
    Definition *table = new_definition(emitter, "pick_entries");
    begin_data(table);
    add_initialized(table, format(emitter, "static %sconst %s[]", storage.type, table->name),
                    scalar_cells(emitter, type, values));
    end_definition(table);
    return (Variation){.column = add_numbers(writer, "first_entry", starts),
                       .table = table,
                       .is_narrowed = storage.size < (int)type->size};
}

static Variation vary_id(RowWriter *writer, IrExprList sites) {
    static const char *const hints[] = {
        [ID_FILTER] = "filter",   [ID_SHAPE] = "shape",  [ID_TIMED_FIELD] = "timed", [ID_EVENT] = "event",
        [ID_SYSTEM] = "system",   [ID_RULE] = "rule",    [ID_PICK] = "pick",         [ID_RELATION] = "relation",
        [ID_RULESET] = "ruleset", [ID_MEMBER] = "member"};
    IntList numbers = {0};
    FOR_EACH(IrExpr *, site, sites) PUSH(writer->arena, numbers, (*site)->id->number);
    return (Variation){.column = add_numbers(writer, hints[sites.items[0]->id->kind], numbers)};
}

int add_callee(Emitter *emitter, Callees *callees, const IrRoutine *routine) {
    int place = map_index(emitter->arena, &callees->places, emitter->routines[routine->index]);
    if (place == callees->names.count) PUSH(emitter->arena, callees->names, use_routine(emitter, routine));
    return place;
}

static Variation vary_callee(RowWriter *writer, IrExprList sites) {
    Emitter *emitter = writer->emitter;
    const IrRoutine *first = sites.items[0]->routine;
    IntList rows = {0};
    bool is_one_function = true;
    FOR_EACH(IrExpr *, site, sites) {
        PUSH(writer->arena, rows, emitter->kinships[(*site)->routine->index].row);
        is_one_function &= emitter->routines[(*site)->routine->index] == emitter->routines[first->index];
    }
    Variation variation = {.column = add_numbers(writer, "callee_row", rows)};
    if (is_one_function) return variation;

    variation.table = new_definition(emitter, "callees");
    begin_data(variation.table);
    Callees callees = {0};
    IntList places = {0};
    FOR_EACH(IrExpr *, site, sites) PUSH(writer->arena, places, add_callee(emitter, &callees, (*site)->routine));
    Text parameters = {.arena = writer->arena};
    FOR_EACH(IrVariable *, parameter, first->parameters)
        text_format(&parameters, ", %s", c_type(emitter, (*parameter)->type));
    const char *name = format(emitter, "(*const %s[])", variation.table->name);
    add_initialized(variation.table,
                    format(emitter, "static %s(tn_world *, uint32_t%s)", declare_result(emitter, first->result, name),
                           text_string(&parameters)),
                    callees.names);
    end_definition(variation.table);
    variation.index = add_numbers(writer, "callee", places);
    return variation;
}

// A field, a text or a constant, each of which is somewhere else.
static Variation vary_address(RowWriter *writer, IrExprList sites) {
    Emitter *emitter = writer->emitter;
    const IrExpr *first = sites.items[0];
    StringList cells = {0};
    FOR_EACH(IrExpr *, each, sites) {
        const IrExpr *site = *each;
        const char *cell = site->kind == IR_TEXT ? c_string(emitter, site->text)
                           : site->kind == IR_FIELD
                               ? format(emitter, "offsetof(%s, %s)", c_type(emitter, site->operands[0]->type),
                                        c_member(emitter, site->field->declared.name))
                               : format(emitter, "&%s", c_constant(emitter, site->type, site->constant));
        PUSH(writer->arena, cells, cell);
    }
    if (first->kind == IR_FIELD)
        return (Variation){
            .column = add_column(writer, "field", unsigned_storage(emitter, first->operands[0]->type->size), cells)};
    bool is_text = first->kind == IR_TEXT;
    Storage pointer = {format(emitter, "const %s *", is_text ? "char" : c_type(emitter, first->type)), 8};
    return (Variation){.column = add_column(writer, is_text ? "text" : "constant", pointer, cells)};
}

static Variation vary_site(RowWriter *writer, int site) {
    IrExprList sites = {0};
    const IrExpr *first = writer->family->members.items[0].outline.sites.items[site];
    FOR_EACH(Member, member, writer->family->members) PUSH(writer->arena, sites, member->outline.sites.items[site]);
    if (!sites.count) return (Variation){0};
    switch (first->kind) {
    case IR_SCALAR: return vary_scalar(writer, sites);
    case IR_TABLE: return vary_table(writer, sites);
    case IR_ID: return vary_id(writer, sites);
    case IR_CALL: return vary_callee(writer, sites);
    default: return vary_address(writer, sites);
    }
}

// ---- The table ----

// The columns go from the widest down, so that a row has no gaps.
static void write_table_of_rows(RowWriter *writer, Definition *out) {
    Emitter *emitter = writer->emitter;
    LIST(const Column *) columns = {0};
    for (int size = 8; size; size /= 2)
        FOR_EACH(const Column, column, writer->columns)
            if (column->storage.size == size) PUSH(writer->arena, columns, column);
    line(out, "/* How the %d routines that share %s differ. */", writer->family->members.count,
         writer->family->function->name);
    open_block(out, "static const struct %s", out->name);
    FOR_EACH(const Column *, column, columns) line(out, "%s%s;", (*column)->storage.type, (*column)->name);
    continue_block(out, "%s[] =", out->name);
    for (int row = 0; row < writer->family->members.count; row++) {
        StringList cells = {0};
        FOR_EACH(const Column *, column, columns) PUSH(writer->arena, cells, (*column)->cells.items[row]);
        line(out, "{%s}, /* %d: %s */", join(emitter, cells, ", "), row,
             writer->family->members.items[row].routine->name);
    }
    close_block(out, ";");
}

void write_rows(Emitter *emitter, Family *family) {
    RowWriter writer = {.emitter = emitter, .arena = emitter->arena, .family = family};
    const Member *first = family->members.items;
    FOR_EACH(IrExpr *, record, first->outline.records)
        FOR_EACH(Field *, field, (*record)->type->record->fields)
            map_put(emitter->arena, &writer.field_names, (*record)->operands[(*field)->index], (*field)->declared.name);
    Definition *rows = new_definition(emitter, "rows_like_%s", first->routine->name);
    begin_data(rows);
    for (int site = 0; site < first->outline.sites.count; site++) {
        if (!site_varies(family, site)) continue;
        Variation *variation = NEW(emitter->arena, Variation);
        *variation = vary_site(&writer, site);
        map_put(emitter->arena, &family->variations, first->outline.sites.items[site], variation);
    }
    if (writer.columns.count) {
        write_table_of_rows(&writer, rows);
        family->rows = rows;
    }
    end_definition(rows);
}
