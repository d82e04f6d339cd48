// The probes of a grid. Each reads its fact in an owner: the query, a component, a singleton, or `converted`, a struct
// of the facts that cannot be read where they lie. So a query pays for its square's facts, and not for all the grid's.
#include <inttypes.h>

#include "c/match/matcher.h"
#include "c/names.h"
#include "rules/plan/probe.h"

typedef struct {
    int place;          // in `owners`
    const char *type;   // in C
    const Fact *record; // or NULL for the query and for `converted`
} Owner;

// How much of the lists in GridProbes some squares need.
typedef struct {
    int owner_count, converted_count;
} Sources;

struct GridProbes {
    Frame *frame;
    const Grid *grid;
    LIST(const Owner *) owners;
    LIST(const Fact *) converted;
    Sources usual; // which come first
    Map owners_by_key;
    Map names;  // from a fact to its name in TN_LOCATE
    Map starts; // from the text of a square's probes to the place of the first, as C
    Lines locations, rows;
    int count;
};

static const char converted_type[] = "tn_converted";

static const Owner *owner_of(GridProbes *probes, const Fact *fact) {
    Frame *frame = probes->frame;
    const Fact *source = source_of(frame->matcher->table, fact);
    Owner wanted = {probes->owners.count, source ? converted_type : frame->matcher->query_type, NULL};
    if (source && source != fact) wanted = (Owner){wanted.place, c_type(frame->emitter, source->type), source};
    const void *key = wanted.record ? (const void *)wanted.record : wanted.type;
    const Owner *known = map_get(&probes->owners_by_key, key);
    if (known) return known;
    Owner *owner = NEW(frame->emitter->arena, Owner);
    *owner = wanted;
    map_put(frame->emitter->arena, &probes->owners_by_key, key, owner);
    PUSH(frame->emitter->arena, probes->owners, owner);
    return owner;
}

// What offsetof takes: "at.y", "scores[2]".
static const char *member_path(Emitter *emitter, const Fact *fact) {
    if (fact->kind == FACT_PARAMETER) return c_member(emitter, fact->local->declared.name);
    const Fact *parent = fact->parent;
    if (fact->kind == FACT_ELEMENT) return format(emitter, "%s[%d]", member_path(emitter, parent), fact->element);
    const char *member = c_member(emitter, fact->field->declared.name);
    if (parent->kind == FACT_COMPONENT || parent->kind == FACT_SINGLETON) return member;
    return format(emitter, "%s.%s", member_path(emitter, parent), member);
}

static const char *name_hint(const Fact *fact) {
    while (fact->kind == FACT_ELEMENT) fact = fact->parent;
    if (fact->kind == FACT_CLOCK) return fact->name;
    return fact->field ? fact->field->declared.name : fact->local->declared.name;
}

static const char *locate_fact(GridProbes *probes, const Fact *fact) {
    const char *name = map_get(&probes->names, fact);
    if (name) return name;
    Emitter *emitter = probes->frame->emitter;
    name = fresh_name(probes->frame->routine, name_hint(fact));
    map_put(emitter->arena, &probes->names, fact, name);
    const Owner *owner = owner_of(probes, fact);
    bool is_converted = owner->type == converted_type;
    if (is_converted) PUSH(emitter->arena, probes->converted, fact);
    add_line(emitter->arena, &probes->locations, "TN_LOCATE(%s, %d, %s, %s),", name, owner->place, owner->type,
             is_converted ? name : member_path(emitter, fact));
    return name;
}

GridProbes *begin_grid_probes(Frame *frame, const Grid *grid) {
    GridProbes *probes = NEW(frame->emitter->arena, GridProbes);
    *probes = (GridProbes){.frame = frame, .grid = grid};
    FOR_EACH(const Square, square, grid->squares) {
        if (square->is_unusual) continue;
        FOR_EACH(const LeafTest, test, square->tests) locate_fact(probes, test->formula->fact);
    }
    probes->usual = (Sources){probes->owners.count, probes->converted.count};
    return probes;
}

// Squares with the same tests share their probes.
const char *add_square_probes(GridProbes *probes, const Square *square) {
    Emitter *emitter = probes->frame->emitter;
    StringList own = {0};
    FOR_EACH(const LeafTest, test, square->tests) {
        ProbedRange range = probed_range(emitter, test->formula, false);
        PUSH(emitter->arena, own,
             format(emitter, "TN_PROBE(%s, %" PRId32 ", %" PRId32 ", 0x%" PRIX64 ")",
                    locate_fact(probes, test->formula->fact), (int32_t)range.first, (int32_t)range.last, test->rules));
    }
    while (own.count < probes->grid->usual_probes) PUSH(emitter->arena, own, "TN_NO_SQUARE_PROBE");
    const char *text = intern(emitter->context, join(emitter, own, ", "));
    const char *first = map_get(&probes->starts, text);
    if (first) return first;
    first = format(emitter, "%d", probes->count);
    map_put(emitter->arena, &probes->starts, text, first);
    if (own.count) add_line(emitter->arena, &probes->rows, "%s, /* %s */", text, first);
    probes->count += own.count;
    return first;
}

static void write_declarations(const GridProbes *probes) {
    Routine *routine = probes->frame->routine;
    if (probes->converted.count) {
        line(routine, "typedef struct {");
        FOR_EACH(const Fact *, fact, probes->converted)
            line(routine, "uint32_t %s;", (const char *)map_get(&probes->names, *fact));
        line(routine, "} %s;", converted_type);
        line(routine, "%s converted;", converted_type);
    }
    line(routine, "enum { /* fact, owner, its type, member */");
    add_lines(routine->arena, &routine->lines, probes->locations);
    line(routine, "};");
    write_table(routine, "const tn_square_probe probes[]", "fact, first, last, rules", probes->rows);
    line(routine, "const tn_square_probe *probe = &probes[pattern->first_probe];");
    line(routine, "const void *owners[%d];", probes->owners.count);
}

static void fetch_sources(const GridProbes *probes, Frame *frame, Sources from, Sources to) {
    for (int i = from.converted_count; i < to.converted_count; i++) {
        const Fact *fact = probes->converted.items[i];
        const char *value = c_probed_value(frame, fact);
        line(frame->routine, "converted.%s = %s;", (const char *)map_get(&probes->names, fact), value);
    }
    for (int i = from.owner_count; i < to.owner_count; i++) {
        const Owner *owner = probes->owners.items[i];
        const char *address = owner->type == converted_type ? "&converted" : "q";
        if (owner->record) address = record_address(frame, owner->record);
        line(frame->routine, "owners[%d] = %s;", i, address);
    }
}

void write_square_probes(GridProbes *probes) {
    if (!probes->owners.count) return;
    Frame *frame = probes->frame;
    Routine *routine = frame->routine;
    write_declarations(probes);
    fetch_sources(probes, frame, (Sources){0}, probes->usual);
    bool has_usual = probes->usual.owner_count;
    bool has_unusual = false;
    FOR_EACH(const Square, square, probes->grid->squares) has_unusual |= square->is_unusual;
    if (has_unusual) {
        // What is declared in the block ends with it.
        Frame inner = {.matcher = frame->matcher, .emitter = frame->emitter, .routine = routine};
        line(routine, "if (TN_UNLIKELY(pattern->unusual_count)) {");
        fetch_sources(probes, &inner, probes->usual, (Sources){probes->owners.count, probes->converted.count});
        line(routine, "for (int i = 0; i < pattern->unusual_count; i++) failed |= tn_failures(&probe[i], owners);");
        if (has_usual) line(routine, "} else {");
    }
    for (int i = 0; has_usual && i < probes->grid->usual_probes; i++)
        line(routine, "failed = tn_opaque(failed | tn_failures(&probe[%d], owners));", i);
    if (has_unusual) line(routine, "}");
}
