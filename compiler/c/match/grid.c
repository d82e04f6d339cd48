// A grid as C: tables, and the few lines that all of its squares share.
#include "c/match/matcher.h"

static const char *index_type(int most) { return most <= UINT16_MAX ? "const uint16_t " : "const uint32_t "; }

// C for the place of the fact's cell among `cells`, from 1; or 0.
static const char *emit_axis(Frame *frame, const Fact *fact, IntList cells) {
    Emitter *emitter = frame->emitter;
    Lookup lookup = {fact, index_type(cells.count), "", {0}, "0"};
    for (int i = 0; i < cells.count; i++)
        PUSH(emitter->arena, lookup.choices, (Choice){{cells.items[i], cells.items[i]}, format(emitter, "%d", i + 1)});
    const char *entry = emit_lookup(frame, &lookup);
    const char *presence = fact_presence(frame, fact);
    return presence ? format(emitter, "%s ? %s : 0", presence, entry) : entry;
}

// Where each of the grid's squares is in the generated tables, as C.
typedef struct {
    const char **first_rules, **patterns;
    int rule_count, pattern_count;
} Layout;

// Declares `rules` and `patterns`, and gathers their probes. Squares that differ only in their rules share a pattern,
// so that a query seldom waits for its pattern to come from memory.
static Layout write_squares(Routine *routine, const Grid *grid, GridProbes *probes) {
    Emitter *emitter = routine->emitter;
    Layout layout = {.first_rules = NEW_ARRAY(emitter->arena, const char *, grid->squares.count),
                     .patterns = NEW_ARRAY(emitter->arena, const char *, grid->squares.count)};
    Lines rules = {0};
    Lines patterns = {0};
    Map numbers = {0};
    add_line(emitter->arena, &rules, "TN_NO_RULE,");
    for (int i = 0; i < grid->squares.count; i++) {
        const Square *square = &grid->squares.items[i];
        const char *pattern =
            format(emitter, "{%s, 0x%X, 0x%X, %d},", add_square_probes(probes, square), (1U << square->rules.count) - 1,
                   (unsigned)rank_ends_of(square->rules), square->is_unusual ? square->tests.count : 0);
        pattern = intern(emitter->context, pattern);
        const char *number = map_get(&numbers, pattern);
        if (!number) {
            number = format(emitter, "%d", patterns.count);
            map_put(emitter->arena, &numbers, pattern, number);
            add_line(emitter->arena, &patterns, "%s", pattern);
        }
        layout.patterns[i] = number;
        layout.first_rules[i] = square->rules.count ? format(emitter, "%d", rules.count) : "0";
        FOR_EACH(Contender *, rule, square->rules)
            add_line(emitter->arena, &rules, "%s, /* %s */", c_ranked_rule(emitter, *rule),
                     (*rule)->row->rule->declared.name);
    }
    write_table(routine, "const tn_ranked_rule rules[]", "rank, id, odds", rules);
    write_table(routine, "const tn_pattern patterns[]", "first probe, rules, rank_ends, unusual_count", patterns);
    layout.rule_count = rules.count;
    layout.pattern_count = patterns.count;
    return layout;
}

// Declares a table that has, for each place in the grid, its square's entry.
static void write_places(Routine *routine, const Grid *grid, const char *declaration, const char **entries) {
    Arena *arena = routine->emitter->arena;
    Lines rows = {0};
    const int *place = grid->places;
    StringList items = {0};
    for (int row = 0; row <= grid->rows.count; row++) {
        for (int column = 0; column <= grid->columns.count; column++) PUSH(arena, items, entries[*place++]);
        if (!grid->column_fact && row < grid->rows.count) continue;
        add_items(arena, &rows, items);
        items.count = 0;
    }
    write_table(routine, declaration, "row by row", rows);
}

// Declares `square`, the query's place in those tables.
static void write_square_lookup(Frame *frame, const Grid *grid) {
    const char *row = emit_axis(frame, grid->row_fact, grid->rows);
    if (!grid->column_fact) {
        line(frame->routine, "size_t square = %s;", row);
        return;
    }
    line(frame->routine, "size_t row = %s;", row);
    line(frame->routine, "size_t column = %s;", emit_axis(frame, grid->column_fact, grid->columns));
    line(frame->routine, "size_t square = row * %d + column;", grid->columns.count + 1);
}

void write_grid(Frame *frame, const Grid *grid) {
    Emitter *emitter = frame->emitter;
    Routine *routine = frame->routine;
    GridProbes *probes = begin_grid_probes(frame, grid);
    Layout layout = write_squares(routine, grid, probes);
    write_places(routine, grid, format(emitter, "%sfirst_rules[]", index_type(layout.rule_count)), layout.first_rules);
    write_places(routine, grid, format(emitter, "%spattern_of[]", index_type(layout.pattern_count)), layout.patterns);
    write_square_lookup(frame, grid);
    line(routine, "const tn_pattern *pattern = &patterns[pattern_of[square]];");
    line(routine, "tn_prefetch(&rules[first_rules[square]]);");
    line(routine, "uint64_t failed = 0;");
    write_square_probes(probes);
    line(routine, "tn_offer_square(search, rules, first_rules[square], pattern, failed);");
}
