// The tests of a grid, as tables. Each reads its fact in an owner: the query, a component, a singleton, the world, or
// `present`, which says which components are there. So a query pays for its leaf's facts, and not for all the grid's.
#include <inttypes.h>

#include "c/literals.h"
#include "c/match/matcher.h"
#include "c/names.h"

enum { WORD_BITS = 32 };

typedef struct {
    int place;          // in `owners`
    const char *type;   // in C
    const Fact *record; // or the clock; NULL for the query and for `present`
} Owner;

struct TestTables {
    Frame *frame;
    const PlanNode *node;
    LIST(const Owner *) owners;
    LIST(const Fact *) present;
    Map owners_by_key, owners_by_fact;
    Map names[2];               // from a fact to the name in TN_LOCATE of its value, and of its presence
    Map places;                 // from a test to its place among those of its table
    Map selectors, real_places; // likewise from the C of one
    StringList locations, selector_rows, parts, lists, list_bits, anys, reals;
    bool has_floats;
};

static const char presence_type[] = "tn_presence";

TestTables *begin_test_tables(Frame *frame, const PlanNode *node) {
    TestTables *tables = NEW(frame->emitter->arena, TestTables);
    *tables = (TestTables){.frame = frame, .node = node};
    return tables;
}

// ---- Where facts lie ----

static const Owner *add_owner(TestTables *tables, const char *type, const Fact *record) {
    Arena *arena = tables->frame->emitter->arena;
    Owner *owner = map_entry(arena, &tables->owners_by_key, record ? (const void *)record : type, sizeof *owner);
    if (!owner->type) {
        *owner = (Owner){tables->owners.count, type, record};
        PUSH(arena, tables->owners, owner);
    }
    return owner;
}

// What offsetof takes: "at.y", "scores[2]".
static const char *member_path(Emitter *emitter, const Fact *fact) {
    if (fact->kind == FACT_CLOCK) return fact->name;
    if (fact->kind == FACT_PARAMETER) return c_member(emitter, fact->local->declared.name);
    const Fact *parent = fact->parent;
    if (fact->kind == FACT_ELEMENT) return format(emitter, "%s[%d]", member_path(emitter, parent), fact->element);
    const char *member = c_member(emitter, fact->field->declared.name);
    if (parent->kind == FACT_COMPONENT || parent->kind == FACT_SINGLETON) return member;
    return format(emitter, "%s.%s", member_path(emitter, parent), member);
}

static const char *name_hint(Emitter *emitter, const Fact *fact) {
    if (fact->kind == FACT_ELEMENT) return format(emitter, "%s_%d", name_hint(emitter, fact->parent), fact->element);
    if (fact->kind == FACT_EXISTENCE) return name_hint(emitter, fact->parent);
    if (fact->kind == FACT_COMPONENT) return fact->type->record->declared.name;
    if (fact->kind == FACT_CLOCK) return fact->name;
    return fact->field ? fact->field->declared.name : fact->local->declared.name;
}

// Gives the name by which tests know the fact's value, or its presence.
static const char *locate(TestTables *tables, const Fact *fact, bool is_of_presence) {
    const char *name = map_get(&tables->names[is_of_presence], fact);
    if (name) return name;
    Emitter *emitter = tables->frame->emitter;
    name = fresh_name(tables->frame->out, format(emitter, is_of_presence ? "has_%s" : "%s", name_hint(emitter, fact)));
    map_put(emitter->arena, &tables->names[is_of_presence], fact, name);

    const Fact *record = owner_of(fact);
    const Owner *owner = NULL;
    const char *member = NULL;
    if (record && is_of_presence) {
        owner = add_owner(tables, presence_type, NULL);
        member = format(emitter, "of[%d]", tables->present.count);
        PUSH(emitter->arena, tables->present, fact);
    } else {
        owner = add_owner(tables,
                          !record                      ? tables->frame->matcher->query_type
                          : record->kind == FACT_CLOCK ? "tn_world"
                                                       : c_type(emitter, record->type),
                          record);
        member = is_of_presence ? format(emitter, "has_%s", fact->local->declared.name) : member_path(emitter, fact);
    }
    if (!is_of_presence) map_put(emitter->arena, &tables->owners_by_fact, fact, owner);
    if (!is_of_presence)
        note_encoding(emitter, tables->node, "probes read %s in %s", fact->name, record ? record->name : "the query");
    PUSH(emitter->arena, tables->locations,
         format(emitter, "TN_LOCATE(%s, %d, %s, %s),", name, owner->place, owner->type, member));
    return name;
}

// A missing component is read as zeros, beside a test of its presence.
static const char *c_owner(const TestTables *tables, const Owner *owner) {
    Frame *frame = tables->frame;
    const Fact *record = owner->record;
    if (owner->type == presence_type) return "&present";
    if (record && record->kind == FACT_CLOCK) return read_variable(frame->world);
    const char *address = record ? record_variable(frame, record) : read_variable(frame->query);
    if (record && record->may_be_missing) {
        const char *zeros = fresh_name(frame->out, format(frame->emitter, "no_%s", address));
        line(frame->out, "static const char %s[sizeof(%s)] = {0};", zeros, owner->type);
        address = format(frame->emitter, "%s ? (const void *)%s : %s", address, address, zeros);
    }
    const Type *type = record ? record->type : frame->matcher->image->query->type;
    if (type->size >= sizeof(uint32_t)) return address;
    const char *padded = fresh_name(frame->out, "padded");
    line(frame->out, "uint32_t %s = tn_padded(%s, sizeof(%s));", padded, address, owner->type);
    return format(frame->emitter, "&%s", padded);
}

const char *write_owners(const TestTables *tables) {
    Frame *frame = tables->frame;
    Emitter *emitter = frame->emitter;
    if (!tables->owners.count) return "NULL";
    StringList items = {0};
    FOR_EACH(const Fact *, fact, tables->present)
        PUSH(emitter->arena, items, format(emitter, "!!%s", fact_presence(frame, *fact).text));
    if (items.count) line(frame->out, "%s present = {{%s}};", presence_type, join(emitter, items, ", "));
    items.count = 0;
    FOR_EACH(const Owner *, owner, tables->owners) PUSH(emitter->arena, items, c_owner(tables, *owner));
    line(frame->out, "const void *owners[] = {%s};", join(emitter, items, ", "));
    return "owners";
}

// ---- Tests ----

// The low bits of a key are those of its value.
static const char *c_word(Emitter *emitter, Key key) { return format(emitter, "%" PRId32, (int32_t)(uint32_t)key); }

static const char *c_selector(TestTables *tables, const Fact *fact, KeyRange keys) {
    Emitter *emitter = tables->frame->emitter;
    return format(emitter, "TN_SELECTOR(%s, %s, %d)", locate(tables, fact, false), c_word(emitter, keys.low),
                  (int)(keys.high - keys.low + 1));
}

int place_of_selector(TestTables *tables, const Fact *fact, KeyRange keys) {
    Emitter *emitter = tables->frame->emitter;
    const char *text = intern(emitter->context, c_selector(tables, fact, keys));
    int place = map_index(emitter->arena, &tables->selectors, text);
    if (place == tables->selector_rows.count)
        PUSH(emitter->arena, tables->selector_rows, format(emitter, "%s, /* %d */", text, place));
    return place;
}

static const char *c_range(TestTables *tables, const GridTest *test, unsigned rules) {
    Emitter *emitter = tables->frame->emitter;
    KeyRange keys = test->keys;
    bool is_float = !test->is_of_presence && type_is_float(test->fact->type);
    if (is_float) {
        // The order of a float's flipped bits has a place for -0.0, just below 0.0.
        Key zero = key_of(test->fact->type, (Scalar){0});
        keys = (KeyRange){keys.low - (keys.low <= zero), keys.high - (keys.high < zero)};
        tables->has_floats = true;
    }
    if (test->is_negated) keys = (KeyRange){keys.high + 1, keys.low - 1};
    return format(emitter, "TN_%sRANGE(%s, %s, %s, 0x%X)", is_float ? "FLOAT_" : "",
                  locate(tables, test->fact, test->is_of_presence), c_word(emitter, keys.low),
                  c_word(emitter, keys.high), rules);
}

static const char *c_list(TestTables *tables, const GridTest *test) {
    Emitter *emitter = tables->frame->emitter;
    int first_word = tables->list_bits.count;
    int count = (int)((test->keys.high - test->keys.low + 1) / WORD_BITS + 1);
    uint32_t *words = NEW_ARRAY(emitter->arena, uint32_t, count);
    FOR_EACH(KeyRange, range, test->listed)
        for (Key place = range->low - test->keys.low; place <= range->high - test->keys.low; place++)
            words[place / WORD_BITS] |= (uint32_t)1 << place % WORD_BITS;
    for (int i = 0; i < count; i++)
        PUSH(emitter->arena, tables->list_bits, format(emitter, "0x%" PRIX32, test->is_negated ? words[i] : ~words[i]));
    return format(emitter, "{%s, %d}", c_selector(tables, test->fact, test->keys), first_word);
}

static const char *c_any(TestTables *tables, const GridTest *test) {
    Emitter *emitter = tables->frame->emitter;
    int first = tables->parts.count;
    FOR_EACH(const GridTest *, choice, test->choices)
        PUSH(emitter->arena, tables->parts, format(emitter, "%s,", c_range(tables, *choice, 0)));
    return format(emitter, "{%d, %d}", first, test->choices.count);
}

static const char *c_real(TestTables *tables, const GridTest *test) {
    Emitter *emitter = tables->frame->emitter;
    const Type *type = basic_type(TYPE_F64);
    const Fact *last = test->subtrahend ? test->subtrahend : test->fact;
    locate(tables, last, false);
    const char *facts = format(emitter, "%d", ((const Owner *)map_get(&tables->owners_by_fact, last))->place);
    if (test->subtrahend) facts = format(emitter, "%s, %s", locate(tables, test->fact, false), facts);
    const char *low = c_scalar(emitter, type, value_of_key(type, test->keys.low)).text;
    const char *high = c_scalar(emitter, type, value_of_key(type, test->keys.high)).text;
    return format(emitter, "%s(%s, %s, %s, %s)", test->subtrahend ? "TN_DIFFERENCE" : "TN_F64_RANGE", facts, low, high,
                  test->is_negated ? "true" : "false");
}

int place_of_test(TestTables *tables, const GridTest *test) {
    Emitter *emitter = tables->frame->emitter;
    int *place = map_get(&tables->places, test);
    if (place) return *place;
    StringList *rows = test->kind == TEST_RANGE  ? &tables->parts
                       : test->kind == TEST_LIST ? &tables->lists
                       : test->kind == TEST_ANY  ? &tables->anys
                                                 : &tables->reals;
    const char *text = test->kind == TEST_RANGE  ? c_range(tables, test, 0)
                       : test->kind == TEST_LIST ? c_list(tables, test)
                       : test->kind == TEST_ANY  ? c_any(tables, test)
                                                 : c_real(tables, test);
    place = map_entry(emitter->arena, &tables->places, test, sizeof *place);
    *place = rows == &tables->reals ? map_index(emitter->arena, &tables->real_places, intern(emitter->context, text))
                                    : rows->count;
    if (*place < rows->count) return *place;
    const char *remark =
        test->is_of_presence || rows == &tables->reals ? "" : test_remark(tables->frame->matcher, test->formula);
    PUSH(emitter->arena, *rows, format(emitter, "/* %d */ %s,%s", *place, text, remark));
    return *place;
}

const char *c_probe_of_square(TestTables *tables, SquareProbe probe) {
    Emitter *emitter = tables->frame->emitter;
    const GridTest *test = probe.test;
    if (test->kind == TEST_RANGE) return c_range(tables, test, probe.rules);
    int place = place_of_test(tables, test);
    if (test->kind < TEST_F64) return format(emitter, "TN_PROBE(%d, 0x%X)", place, probe.rules);
    return format(emitter, "TN_REAL_PROBE(%s, %d, 0x%X)",
                  locate(tables, test->subtrahend ? test->subtrahend : test->fact, false), place, probe.rules);
}

void write_grid_table(Definition *out, StringList *members, const char *type, const char *name, const char *legend,
                      StringList rows) {
    if (!rows.count) return;
    write_table(out, format(out->emitter, "const %s %s[]", type, name), legend, rows);
    PUSH(out->emitter->arena, *members, format(out->emitter, ".%s = %s", name, name));
}

void write_test_tables(const TestTables *tables, StringList *members) {
    Definition *out = tables->frame->out;
    Arena *arena = out->emitter->arena;
    if (!tables->owners.count) return;
    if (tables->present.count)
        line(out, "typedef struct { uint32_t of[%d]; } %s;", tables->present.count, presence_type);
    line(out, "/* fact, owner, its type, member */");
    open_block(out, "enum");
    FOR_EACH(const char *, location, tables->locations) line(out, "%s", *location);
    close_block(out, ";");
    write_grid_table(out, members, "tn_selector", "selectors", "fact, first value, count", tables->selector_rows);
    write_grid_table(out, members, "tn_range_test", "parts", "fact, first value, last value", tables->parts);
    write_grid_table(out, members, "tn_any_test", "anys", "first part, count", tables->anys);
    write_grid_table(out, members, "tn_real_test", "reals", "minuend, owner, low, high, is negated", tables->reals);
    write_grid_table(out, members, "tn_list_test", "lists", "selector, first word of its bits", tables->lists);
    if (tables->lists.count) {
        add_initialized(out, "static const uint32_t list_bits[]", tables->list_bits);
        PUSH(arena, *members, ".list_bits = list_bits");
    }
    if (tables->selector_rows.count == 1) PUSH(arena, *members, ".has_one_selector = true");
    if (tables->has_floats) PUSH(arena, *members, ".has_floats = true");
}
