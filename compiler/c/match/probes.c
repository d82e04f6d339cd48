// The probes of a grid. Each reads its fact in an owner: the query, a component, a singleton, or `converted`, a struct
// of the facts that cannot be read where they lie. So a query pays for its square's facts, and not for all the grid's.
#include <inttypes.h>

#include "c/match/matcher.h"
#include "c/names.h"
#include "rules/plan/probe.h"
#include "sema/spelling.h"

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
    const PlanNode *node;
    const Grid *grid;
    LIST(const Owner *) owners;
    LIST(const Fact *) converted;
    Sources usual; // which come first
    Map owners_by_key;
    Map names;  // from a fact to its name in TN_LOCATE
    Map starts; // from the spelling of a square's tests to the place of its first probe
    Interner spellings;
    StringList locations, rows;
    int count;
};

static const char converted_type[] = "tn_converted";

static const Owner *owner_of(GridProbes *probes, const Fact *fact) {
    Frame *frame = probes->frame;
    const Fact *source = source_of(frame->matcher->plan->table, fact);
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
    name = fresh_name(probes->frame->out, name_hint(fact));
    map_put(emitter->arena, &probes->names, fact, name);
    const Owner *owner = owner_of(probes, fact);
    bool is_converted = owner->type == converted_type;
    if (is_converted)
        PUSH(emitter->arena, probes->converted, fact);
    else
        note_encoding(emitter, probes->node, "probes read %s in %s", fact->name,
                      owner->record ? owner->record->name : "the query");
    PUSH(emitter->arena, probes->locations,
         format(emitter, "TN_LOCATE(%s, %d, %s, %s),", name, owner->place, owner->type,
                is_converted ? name : member_path(emitter, fact)));
    return name;
}

GridProbes *begin_grid_probes(Frame *frame, const PlanNode *node) {
    const Grid *grid = node->grid;
    GridProbes *probes = NEW(frame->emitter->arena, GridProbes);
    *probes = (GridProbes){.frame = frame, .node = node, .grid = grid};
    FOR_EACH(const Square, square, grid->squares) {
        if (square->is_unusual) continue;
        FOR_EACH(const LeafTest, test, square->tests) locate_fact(probes, test->formula->fact);
    }
    probes->usual = (Sources){probes->owners.count, probes->converted.count};
    return probes;
}

// Squares with the same tests share their probes.
int add_square_probes(GridProbes *probes, const Square *square) {
    Emitter *emitter = probes->frame->emitter;
    Text bytes = {.arena = emitter->arena};
    FOR_EACH(const LeafTest, test, square->tests) {
        spell_address(&bytes, test->formula);
        spell_number(&bytes, test->rules);
    }
    const char *spelling = interner_add(emitter->arena, &probes->spellings, text_string(&bytes), bytes.length);
    int *first = map_get(&probes->starts, spelling);
    if (first) return *first;
    map_put(emitter->arena, &probes->starts, spelling, first = NEW(emitter->arena, int));
    *first = probes->count;

    StringList own = {0};
    FOR_EACH(const LeafTest, test, square->tests) {
        ProbedRange range = probed_range(emitter, test->formula, false);
        PUSH(emitter->arena, own,
             format(emitter, "TN_PROBE(%s, %" PRId32 ", %" PRId32 ", 0x%" PRIX64 ")",
                    locate_fact(probes, test->formula->fact), (int32_t)range.first, (int32_t)range.last, test->rules));
    }
    while (own.count < probes->grid->usual_probes) PUSH(emitter->arena, own, "TN_NO_SQUARE_PROBE");
    if (own.count)
        PUSH(emitter->arena, probes->rows, format(emitter, "%s, /* %d */", join(emitter, own, ", "), *first));
    probes->count += own.count;
    return *first;
}

static void write_declarations(const GridProbes *probes) {
    Definition *out = probes->frame->out;
    if (probes->converted.count) {
        open_block(out, "typedef struct");
        FOR_EACH(const Fact *, fact, probes->converted)
            line(out, "uint32_t %s;", (const char *)map_get(&probes->names, *fact));
        close_block(out, format(out->emitter, " %s;", converted_type));
        line(out, "%s converted;", converted_type);
    }
    line(out, "/* fact, owner, its type, member */");
    open_block(out, "enum");
    FOR_EACH(const char *, location, probes->locations) line(out, "%s", *location);
    close_block(out, ";");
    write_table(out, "const tn_square_probe probes[]", "fact, first, last, rules", probes->rows);
    line(out, "const tn_square_probe *probe = &probes[pattern->first_probe];");
    line(out, "const void *owners[%d];", probes->owners.count);
}

static void fetch_sources(const GridProbes *probes, Frame *frame, Sources from, Sources to) {
    for (int i = from.converted_count; i < to.converted_count; i++) {
        const Fact *fact = probes->converted.items[i];
        const char *value = c_probed_value(frame, probes->node, fact);
        line(frame->out, "converted.%s = %s;", (const char *)map_get(&probes->names, fact), value);
    }
    for (int i = from.owner_count; i < to.owner_count; i++) {
        const Owner *owner = probes->owners.items[i];
        const char *address = owner->record                   ? record_address(frame, owner->record)
                              : owner->type == converted_type ? "&converted"
                                                              : read_variable(frame->query);
        line(frame->out, "owners[%d] = %s;", i, address);
    }
}

void write_square_probes(GridProbes *probes) {
    if (!probes->owners.count) return;
    Frame *frame = probes->frame;
    Definition *out = frame->out;
    write_declarations(probes);
    fetch_sources(probes, frame, (Sources){0}, probes->usual);
    bool has_usual = probes->usual.owner_count;
    bool has_unusual = false;
    FOR_EACH(const Square, square, probes->grid->squares) has_unusual |= square->is_unusual;
    if (has_unusual) {
        // What is declared in the block ends with it.
        Frame inner = *frame;
        inner.pointers = (Map){0};
        open_block(out, "if (TN_UNLIKELY(pattern->unusual_count))");
        fetch_sources(probes, &inner, probes->usual, (Sources){probes->owners.count, probes->converted.count});
        line(out, "for (int i = 0; i < pattern->unusual_count; i++) failed |= tn_failures(&probe[i], owners);");
        if (has_usual) continue_block(out, "else");
    }
    for (int i = 0; has_usual && i < probes->grid->usual_probes; i++)
        line(out, "failed = tn_opaque(failed | tn_failures(&probe[%d], owners));", i);
    if (has_unusual) close_block(out, "");
}
