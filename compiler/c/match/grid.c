// A grid as C: tables, and the few lines that all of its squares share.
#include "c/match/matcher.h"

static const char *index_type(int most) { return most <= UINT16_MAX ? "const uint16_t " : "const uint32_t "; }

// C for the place of the fact's cell among `cells`, from 1; or 0.
static const char *emit_axis(Frame *frame, const PlanNode *node, const Fact *fact, IntList cells) {
    Emitter *emitter = frame->emitter;
    Lookup lookup = {fact, index_type(cells.count), "", {0}, "0", false};
    for (int i = 0; i < cells.count; i++)
        PUSH(emitter->arena, lookup.choices, (Choice){{cells.items[i], cells.items[i]}, format(emitter, "%d", i + 1)});
    note_lookup(frame, node, &lookup, fact == node->grid->row_fact ? "the row" : "the column");
    CExpr entry = emit_lookup(frame, &lookup);
    return c_select(emitter, fact_presence(frame, fact), entry, c_atom(emitter, "0")).text;
}

// Where each of the grid's squares is in the generated tables, as C.
typedef struct {
    const char **first_rules, **patterns;
    int rule_count, pattern_count;
} Layout;

// Declares `rules` and `patterns`, and gathers their probes. Squares that differ only in their rules share a pattern,
// so that a query seldom waits for its pattern to come from memory.
static Layout write_squares(Definition *out, const Grid *grid, GridProbes *probes) {
    Emitter *emitter = out->emitter;
    Layout layout = {.first_rules = NEW_ARRAY(emitter->arena, const char *, grid->squares.count),
                     .patterns = NEW_ARRAY(emitter->arena, const char *, grid->squares.count)};
    StringList rules = {0};
    StringList patterns = {0};
    Map numbers = {0};
    PUSH(emitter->arena, rules, "TN_NO_RULE,");
    for (int i = 0; i < grid->squares.count; i++) {
        const Square *square = &grid->squares.items[i];
        uint64_t first_probe = (uint64_t)add_square_probes(probes, square);
        uint64_t rank_ends = rank_ends_of(square->rules);
        int unusual_count = square->is_unusual ? square->tests.count : 0;
        uint64_t key = first_probe << 32 | (uint64_t)unusual_count << 16 | rank_ends;
        const char *number = map_get_number(&numbers, key);
        if (!number) {
            number = format(emitter, "%d", patterns.count);
            map_put_number(emitter->arena, &numbers, key, number);
            PUSH(emitter->arena, patterns,
                 format(emitter, "{%d, 0x%X, 0x%X, %d},", (int)first_probe, (1U << square->rules.count) - 1,
                        (unsigned)rank_ends, unusual_count));
        }
        layout.patterns[i] = number;
        layout.first_rules[i] = square->rules.count ? format(emitter, "%d", rules.count) : "0";
        FOR_EACH(Contender *, rule, square->rules)
            PUSH(emitter->arena, rules,
                 format(emitter, "%s, /* %s */", c_ranked_rule(emitter, *rule), (*rule)->row->rule->declared.name));
    }
    write_table(out, "const tn_ranked_rule rules[]", "rank, id, odds", rules);
    write_table(out, "const tn_pattern patterns[]", "first probe, rules, rank_ends, unusual_count", patterns);
    layout.rule_count = rules.count;
    layout.pattern_count = patterns.count;
    return layout;
}

// Declares a table that has, for each place in the grid, its square's entry, row by row.
static void write_places(Definition *out, const Grid *grid, const char *declaration, const char **entries) {
    const int *place = grid->places;
    StringList items = {0};
    open_block(out, "static %s =", declaration);
    for (int row = 0; row <= grid->rows.count; row++) {
        for (int column = 0; column <= grid->columns.count; column++)
            PUSH(out->emitter->arena, items, entries[*place++]);
        if (!grid->column_fact && row < grid->rows.count) continue;
        add_items(out, items);
        items.count = 0;
    }
    close_block(out, ";");
}

// Declares `square`, the query's place in those tables.
static void write_square_lookup(Frame *frame, const PlanNode *node) {
    const Grid *grid = node->grid;
    const char *row = emit_axis(frame, node, grid->row_fact, grid->rows);
    if (!grid->column_fact) {
        line(frame->out, "size_t square = %s;", row);
        return;
    }
    line(frame->out, "size_t grid_row = %s;", row);
    line(frame->out, "size_t column = %s;", emit_axis(frame, node, grid->column_fact, grid->columns));
    line(frame->out, "size_t square = grid_row * %d + column;", grid->columns.count + 1);
}

void write_grid(Frame *frame, const PlanNode *node) {
    const Grid *grid = node->grid;
    Emitter *emitter = frame->emitter;
    Definition *out = frame->out;
    GridProbes *probes = begin_grid_probes(frame, node);
    Layout layout = write_squares(out, grid, probes);
    write_places(out, grid, format(emitter, "%sfirst_rules[]", index_type(layout.rule_count)), layout.first_rules);
    write_places(out, grid, format(emitter, "%spattern_of[]", index_type(layout.pattern_count)), layout.patterns);
    write_square_lookup(frame, node);
    line(out, "const tn_pattern *pattern = &patterns[pattern_of[square]];");
    line(out, "tn_prefetch(&rules[first_rules[square]]);");
    line(out, "uint64_t failed = 0;");
    write_square_probes(probes);
    line(out, "tn_offer_square(search, rules, first_rules[square], pattern, failed);");
}
