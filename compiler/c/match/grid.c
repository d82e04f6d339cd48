// A grid as C: the tables of <tenet/grid.h>, and a call that walks them.
#include "c/match/matcher.h"
#include "c/names.h"
#include "sema/spelling.h"

typedef struct {
    StringList rows;
    int count; // of probes
} ProbeTable;

typedef struct {
    Frame *frame;
    Emitter *emitter;
    const Grid *grid;
    TestTables *tests;
    const char **entries; // by a square's number: its tn_square.
    int *places;          // likewise: where that is in `squares`, once something leads there by a number
    StringList squares, patterns, rules, checkers, first_weights, weights;
    ProbeTable ranges[2], probes[2]; // the usual ones, and the extra ones
    Text spelling;
    Interner spellings;
    Map pattern_numbers; // by spelling
    bool has_checkers, has_chains;
} GridWriter;

static const char *entry_of_square(GridWriter *writer, const Square *square);

// Gives a place in `squares` that has it. NULL is at 0.
static int place_of_square(GridWriter *writer, const Square *square) {
    if (!square) return 0;
    if (!writer->places[square->number]) {
        const char *entry = entry_of_square(writer, square);
        writer->places[square->number] = writer->squares.count;
        PUSH(writer->emitter->arena, writer->squares, entry);
    }
    return writer->places[square->number];
}

// ---- Leaves ----

static int count_extra_blocks(const GridWriter *writer, const Square *leaf, int kind) {
    Blocks blocks = writer->grid->blocks[kind];
    return count_blocks(blocks, count_probes(leaf, (TestKind)kind)) - blocks.least;
}

// Adds the leaf's probes of one kind to the usual ones and the extra ones, and fills the last block.
static void add_probes(GridWriter *writer, const Square *leaf, int kind) {
    Emitter *emitter = writer->emitter;
    Blocks blocks = writer->grid->blocks[kind];
    StringList own = {0};
    FOR_EACH(const SquareProbe, probe, leaf->probes)
        if ((int)probe->test->kind == kind) PUSH(emitter->arena, own, c_probe_of_square(writer->tests, *probe));
    int count = count_blocks(blocks, own.count);
    while (own.count < count * blocks.size)
        PUSH(emitter->arena, own, kind == TEST_RANGE ? "TN_NO_RANGE" : "TN_PROBE(0, 0)");
    for (int i = 0; i < count; i++) {
        ProbeTable *table = &(kind == TEST_RANGE ? writer->ranges : writer->probes)[i >= blocks.least];
        StringList block = {own.items + (size_t)i * (size_t)blocks.size, blocks.size, blocks.size};
        PUSH(emitter->arena, table->rows, format(emitter, "%s, /* %d */", join(emitter, block, ", "), table->count));
        table->count += blocks.size;
    }
}

static const char *c_block_counts(const GridWriter *writer, const Square *leaf) {
    Text counts = {.arena = writer->emitter->arena};
    int end = TEST_KINDS;
    while (end > 1 && !writer->grid->blocks[end - 1].size) end--;
    for (int kind = 0; kind < end; kind++)
        text_format(&counts, "%s%d", kind ? ", " : "", count_extra_blocks(writer, leaf, kind));
    return text_string(&counts);
}

static int add_pattern(GridWriter *writer, const Square *leaf) {
    Emitter *emitter = writer->emitter;
    unsigned unsettled = 0;
    for (int i = 0; i < leaf->rules.count; i++) unsettled |= (unsigned)!is_settled_by_tests(leaf->rules.items[i]) << i;
    int next = place_of_square(writer, leaf->next);
    writer->has_chains |= next != 0;
    uint64_t rank_ends = rank_ends_of(leaf->rules);
    Text *bytes = &writer->spelling;
    bytes->length = 0;
    spell_number(bytes, (uint64_t)next << 32 | unsettled << 16 | rank_ends);
    FOR_EACH(const SquareProbe, probe, leaf->probes)
        spell_number(bytes, (uint64_t)probe->test->index << 32 | probe->rules);
    int number = map_index(emitter->arena, &writer->pattern_numbers,
                           interner_add(emitter->arena, &writer->spellings, bytes->bytes, bytes->length));
    if (number < writer->patterns.count) return number;
    PUSH(emitter->arena, writer->patterns,
         format(emitter, "{%d, %d, %d, 0x%X, 0x%X, 0x%X, {%s}}, /* %d */", writer->ranges[1].count,
                writer->probes[1].count, next, (1U << leaf->rules.count) - 1, (unsigned)rank_ends, unsettled,
                c_block_counts(writer, leaf), number));
    for (int kind = 0; kind < TEST_KINDS; kind++) add_probes(writer, leaf, kind);
    return number;
}

static void add_rule(GridWriter *writer, const Contender *rule) {
    Emitter *emitter = writer->emitter;
    PUSH(emitter->arena, writer->rules,
         format(emitter, "%s, /* %s */", c_ranked_rule(emitter, rule), rule->row->rule->declared.name));
    PUSH(emitter->arena, writer->checkers, rule->check ? use(writer->frame->matcher->checks[rule->check->index]) : "0");
    writer->has_checkers |= rule->check != NULL;
    FOR_EACH(const Weight, weight, rule->weights)
        PUSH(emitter->arena, writer->weights,
             format(emitter, "{%d, %d},", place_of_test(writer->tests, weight->test), weight->points));
    PUSH(emitter->arena, writer->first_weights, format(emitter, "%d", writer->weights.count));
}

static const char *add_leaf(GridWriter *writer, const Square *leaf) {
    int pattern = add_pattern(writer, leaf);
    int first = writer->rules.count;
    FOR_EACH(Contender *, rule, leaf->rules) add_rule(writer, *rule);
    return format(writer->emitter, "TN_LEAF(%d, %d)", first, pattern);
}

// ---- Splits ----

static const char *add_split(GridWriter *writer, const Square *split) {
    Arena *arena = writer->emitter->arena;
    KeyRange keys = writer->grid->column_fact ? writer->grid->columns : split->keys;
    int count = (int)(keys.high - keys.low) + 2;
    const char **entries = NEW_ARRAY(arena, const char *, count);
    FOR_EACH(const SquareCase, each, split->cases)
        for (Key key = each->keys.low; key <= each->keys.high; key++)
            entries[key - keys.low] = entry_of_square(writer, each->square);
    const char *otherwise = entry_of_square(writer, split->otherwise);
    int first = writer->squares.count;
    for (int i = 0; i < count; i++) PUSH(arena, writer->squares, entries[i] ? entries[i] : otherwise);
    return format(writer->emitter, "TN_SPLIT(%d, %d)", first, place_of_selector(writer->tests, split->fact, keys));
}

static const char *entry_of_square(GridWriter *writer, const Square *square) {
    if (!square) return "0";
    int number = square->number;
    if (!writer->entries[number]) writer->entries[number] = (square->fact ? add_split : add_leaf)(writer, square);
    return writer->entries[number];
}

static Lookup add_rows(GridWriter *writer) {
    const Square *top = writer->grid->top;
    Lookup lookup = {top->fact, "const tn_square ", "", {0}, entry_of_square(writer, top->otherwise), false};
    FOR_EACH(const SquareCase, row, top->cases)
        PUSH(writer->emitter->arena, lookup.choices,
             (Choice){{row->cell, row->cell}, entry_of_square(writer, row->square)});
    return lookup;
}

// ---- The whole grid ----

static void write_items(Definition *out, StringList *members, const char *type, const char *name, StringList items) {
    add_initialized(out, format(out->emitter, "static %s %s[]", type, name), items);
    PUSH(out->emitter->arena, *members, format(out->emitter, ".%s = %s", name, name));
}

static void write_tables(GridWriter *writer) {
    Emitter *emitter = writer->emitter;
    Definition *out = writer->frame->out;
    StringList members = {0};
    StringList sizes = {0};
    StringList usual = {0};
    StringList extra = {0};
    write_test_tables(writer->tests, &members);
    const char *legend = "fact, first value, last value, rules";
    write_grid_table(out, &members, "tn_range_test", "ranges", legend, writer->ranges[0].rows);
    write_grid_table(out, &members, "tn_range_test", "extra_ranges", legend, writer->ranges[1].rows);
    write_grid_table(out, &members, "tn_square_probe", "probes", "test, rules", writer->probes[0].rows);
    write_grid_table(out, &members, "tn_square_probe", "extra_probes", "test, rules", writer->probes[1].rows);
    write_grid_table(out, &members, "tn_pattern", "patterns",
                     "first range, first probe, next square, rules, rank_ends, unsettled rules, extra blocks",
                     writer->patterns);
    write_grid_table(out, &members, "tn_ranked_rule", "rules", "rank, id, odds", writer->rules);
    if (writer->has_checkers) write_items(out, &members, "tn_checker *const", "checkers", writer->checkers);
    if (writer->weights.count) write_items(out, &members, "const uint32_t", "first_weights", writer->first_weights);
    write_grid_table(out, &members, "tn_weight", "weights", "range, points", writer->weights);
    line(out, "/* first rule, pattern; or first square, selector */");
    write_items(out, &members, "const tn_square", "squares", writer->squares);

    for (int kind = 0; kind < TEST_KINDS; kind++) {
        Blocks blocks = writer->grid->blocks[kind];
        PUSH(emitter->arena, sizes, format(emitter, "%d", blocks.size));
        PUSH(emitter->arena, usual, blocks.least ? "1" : "0");
        PUSH(emitter->arena, extra, blocks.most > blocks.least ? "1" : "0");
    }
    PUSH(emitter->arena, members, format(emitter, ".usual_steps = %d", writer->grid->usual_steps));
    PUSH(emitter->arena, members, format(emitter, ".block_sizes = {%s}", join(emitter, sizes, ", ")));
    PUSH(emitter->arena, members, format(emitter, ".has_usual = {%s}", join(emitter, usual, ", ")));
    PUSH(emitter->arena, members, format(emitter, ".has_extra = {%s}", join(emitter, extra, ", ")));
    PUSH(emitter->arena, members,
         format(emitter, ".usual_probe_count = %d", writer->probes[0].count / writer->patterns.count));
    if (writer->has_chains) PUSH(emitter->arena, members, ".has_chains = true");
    add_initialized(out, "static const tn_grid grid", members);
}

void write_grid(Frame *frame, const PlanNode *node) {
    Emitter *emitter = frame->emitter;
    Arena *arena = emitter->arena;
    const Grid *grid = node->grid;
    static const char *const own_names[] = {
        "grid",  "squares",   "selectors", "patterns",      "ranges", "parts",   "anys",         "reals",
        "lists", "list_bits", "weights",   "first_weights", "owners", "present", "extra_ranges", "extra_probes"};
    for (int i = 0; i < COUNT_OF(own_names); i++) take_name(emitter, &frame->out->taken_names, own_names[i]);
    GridWriter writer = {.frame = frame,
                         .emitter = emitter,
                         .grid = grid,
                         .spelling = {.arena = arena},
                         .tests = begin_test_tables(frame, node),
                         .entries = NEW_ARRAY(arena, const char *, grid->squares.count + 1),
                         .places = NEW_ARRAY(arena, int, grid->squares.count + 1)};
    PUSH(arena, writer.rules, "TN_NO_RULE,");
    PUSH(arena, writer.checkers, "0");
    for (int i = 0; i < 2; i++) PUSH(arena, writer.first_weights, "0");
    add_pattern(&writer, &(Square){0});
    PUSH(arena, writer.squares, "0");
    Lookup rows = add_rows(&writer);
    write_tables(&writer);

    note_lookup(frame, node, &rows, "the row");
    CExpr row = emit_lookup(frame, &rows);
    row = c_select(emitter, fact_presence(frame, rows.fact), row, c_atom(emitter, "%s", rows.otherwise));
    const char *owners = write_owners(writer.tests);
    line(frame->out, "tn_walk_grid(search, &grid, %s, %s);", owners, row.text);
}
