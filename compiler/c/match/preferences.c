// A leaf's simple `prefer`s as probes. Many look at each fact, so the leaf first gathers the facts in `values`.
#include <inttypes.h>
#include <stdlib.h>

#include "c/match/matcher.h"
#include "rules/plan/probe.h"

// What a probe compares: an integer's low bits, a string's number, and for a float what tn_float_order gives.
static uint32_t probed_value(Emitter *emitter, const Fact *fact, Key key) {
    if (fact->type->kind == TYPE_STRING) return string_number(emitter->image, fact->strings.items[key]);
    return (uint32_t)key - (makes_room_for_missing(fact) && key == keys_of_type(fact->type).high);
}

// The fact as such a value, even if it is missing.
static const char *c_probed_value(Frame *frame, const PlanNode *node, const Fact *fact) {
    Emitter *emitter = frame->emitter;
    bool is_float = type_is_float(fact->type);
    bool makes_room = makes_room_for_missing(fact);
    note_encoding(emitter, node, "probes take %s by its %s%s", fact->name,
                  is_float     ? "order"
                  : makes_room ? "bits, less its greatest value"
                               : "bits",
                  fact->may_be_missing ? ", or as missing" : "");
    const char *value = fact_value(frame, fact);
    CExpr probed = c_atom(emitter,
                          is_float     ? "tn_float_order(%s)"
                          : makes_room ? "tn_make_room(%s)"
                                       : "(uint32_t)%s",
                          value);
    return c_select(emitter, fact_presence(frame, fact), probed, c_atom(emitter, "TN_MISSING")).text;
}

// The values for which a probe holds. It wraps round when `last` is less than `first`.
typedef struct {
    uint32_t first, last;
} ProbedRange;

static ProbedRange probed_range(Emitter *emitter, const Formula *test, bool is_negated) {
    Probe probe = probe_of(test);
    uint32_t low = probed_value(emitter, probe.fact, keys_of_cell(probe.fact, probe.cells.first).low);
    uint32_t high = probed_value(emitter, probe.fact, keys_of_cell(probe.fact, probe.cells.last).high);
    return probe.is_negated != is_negated ? (ProbedRange){high + 1, low - 1} : (ProbedRange){low, high};
}

typedef struct {
    Emitter *emitter;
    LIST(const Fact *) facts;
    Map places; // from a fact to its place among those, as C
} Values;

static const char *place_of_fact(Values *values, const Fact *fact) {
    Emitter *emitter = values->emitter;
    const char *place = map_get(&values->places, fact);
    if (place) return place;
    place = format(emitter, "%d", values->facts.count);
    map_put(emitter->arena, &values->places, fact, place);
    PUSH(emitter->arena, values->facts, fact);
    return place;
}

// One of negative weight loses its points when its test holds.
static const char *c_probe(Values *values, const Preference *preference) {
    ProbedRange range = probed_range(values->emitter, preference->test, preference->weight < 0);
    return format(values->emitter, "{%" PRIu32 ", %" PRIu32 ", %s, %d}", range.first, range.last - range.first,
                  place_of_fact(values, preference->test->fact), abs(preference->weight));
}

bool write_preferences(Frame *frame, const PlanNode *leaf) {
    Emitter *emitter = frame->emitter;
    Definition *out = frame->out;
    Values values = {.emitter = emitter};
    StringList rows = {0};
    StringList starts = {0};
    PUSH(emitter->arena, starts, "0");
    int count = 0;
    FOR_EACH(Contender *, rule, leaf->rules) {
        StringList own = {0};
        FOR_EACH(const Preference, preference, (*rule)->weighed)
            PUSH(emitter->arena, own, c_probe(&values, preference));
        if (own.count % 2) PUSH(emitter->arena, own, "TN_NO_PROBE");
        if (own.count)
            PUSH(emitter->arena, rows,
                 format(emitter, "%s, /* %s */", join(emitter, own, ", "), (*rule)->row->rule->declared.name));
        count += own.count;
        PUSH(emitter->arena, starts, format(emitter, "%d", count));
    }
    if (!count) return false;

    write_table(out, "const tn_probe probes[]", "low, span, place in values, loss", rows);
    line(out, "uint32_t values[%d];", values.facts.count);
    for (int i = 0; i < values.facts.count; i++) {
        const char *value = c_probed_value(frame, leaf, values.facts.items[i]);
        line(out, "values[%d] = %s;", i, value);
    }
    add_initialized(out, "static const uint16_t first_probes[]", starts);
    line(out, "const tn_preferences preferences = {first_probes, probes, values};");
    return true;
}
