// Tables that a fact's value selects from without a branch: the node of a split, or the rules of a leaf that it fails.
#include <stdlib.h>

#include "c/literals.h"
#include "c/match/matcher.h"
#include "c/names.h"

// A direct table may have this many entries for each one that matters, and a few more.
enum { MAX_SPARSENESS = 8, FREE_ENTRIES = 48 };

// Values that are neighbours at run time, where a string is its number.
typedef struct {
    KeyRange keys;
    const char *entry;
    const char *string; // when it is one string
} Run;
typedef LIST(Run) RunList;

static int by_low_key(const void *a, const void *b) {
    Key left = ((const Run *)a)->keys.low;
    Key right = ((const Run *)b)->keys.low;
    return (left > right) - (left < right);
}

static RunList runs_of(Frame *frame, const Lookup *lookup) {
    Arena *arena = frame->emitter->arena;
    const Fact *fact = lookup->fact;
    RunList runs = {0};
    FOR_EACH(const Choice, choice, lookup->choices) {
        if (fact->type->kind != TYPE_STRING) {
            KeyRange keys = {keys_of_cell(fact, choice->cells.first).low, keys_of_cell(fact, choice->cells.last).high};
            PUSH(arena, runs, (Run){keys, choice->entry, NULL});
            continue;
        }
        for (int cell = choice->cells.first; cell <= choice->cells.last; cell++) {
            Key number = string_number(frame->emitter->image, fact->strings.items[cell]);
            PUSH(arena, runs, (Run){{number, number}, choice->entry, fact->strings.items[cell]});
        }
    }
    if (!runs.count) abort();
    SORT(runs, by_low_key);
    return runs;
}

static bool are_dense(const Fact *fact, RunList runs) {
    Key span = LAST(runs).keys.high - runs.items[0].keys.low;
    return !type_is_float(fact->type) && span < (Key)runs.count * MAX_SPARSENESS + FREE_ENTRIES;
}

bool lookup_is_direct(Frame *frame, const Lookup *lookup) { return are_dense(lookup->fact, runs_of(frame, lookup)); }

// The type that holds all of a fact's values, for the runtime's searches.
static const Type *widest_type(const Type *type) {
    if (type_is_float(type)) return basic_type(TYPE_F64);
    return basic_type(type_is_integer(type) && type_is_signed(type) ? TYPE_I64 : TYPE_U64);
}

static const char *c_key(Frame *frame, const Fact *fact, Key key) {
    const Type *wide = widest_type(fact->type);
    if (wide->kind == TYPE_U64 && key <= INT32_MAX) return format(frame->emitter, "%d", (int)key);
    return c_scalar(frame->emitter, wide, value_of_key(fact->type, key)).text;
}

static const char *labelled_entry(Frame *frame, const Fact *fact, const Run *run, Key key) {
    if (run->string)
        return format(frame->emitter, "/* \"%s\" */ %s", c_remark(frame->emitter, run->string), run->entry);
    const Enum *enumeration = fact->type->enumeration;
    if (fact->type->kind != TYPE_ENUM || key >= (Key)enumeration->values.count) return run->entry;
    return format(frame->emitter, "/* .%s */ %s", enumeration->values.items[key].name, run->entry);
}

static const char *declare_table(Frame *frame, const char *before, const char *hint, const char *after,
                                 StringList items) {
    const char *name = fresh_name(frame->out, hint);
    add_initialized(frame->out, format(frame->emitter, "static %s%s[]%s", before, name, after), items);
    return name;
}

static const char *declare_entries(Frame *frame, const Lookup *lookup, StringList entries) {
    const Fact *fact = lookup->fact;
    const char *hint = "by_element";
    if (fact->local || fact->field)
        hint = format(frame->emitter, "by_%s", fact->local ? fact->local->declared.name : fact->field->declared.name);
    return declare_table(frame, lookup->before, hint, lookup->after, entries);
}

static const char *emit_direct(Frame *frame, const Lookup *lookup, RunList runs) {
    Arena *arena = frame->emitter->arena;
    const Fact *fact = lookup->fact;
    Key first = runs.items[0].keys.low;
    StringList entries = {0};
    FOR_EACH(Run, run, runs) {
        while ((Key)entries.count < run->keys.low - first) PUSH(arena, entries, lookup->otherwise);
        while ((Key)entries.count <= run->keys.high - first)
            PUSH(arena, entries, labelled_entry(frame, fact, run, first + (Key)entries.count));
    }
    int count = entries.count;
    PUSH(arena, entries, lookup->otherwise);
    const char *cast = widest_type(fact->type)->kind == TYPE_I64 ? "(uint64_t)" : "";
    const char *table = declare_entries(frame, lookup, entries);
    return format(frame->emitter, "%s[tn_place(%s%s, %s%s, %d)]", table, cast, fact_value(frame, fact), cast,
                  c_key(frame, fact, first), count);
}

static const char *emit_searched(Frame *frame, const Lookup *lookup, RunList runs) {
    Emitter *emitter = frame->emitter;
    const Fact *fact = lookup->fact;
    StringList starts = {0};
    StringList entries = {0};
    PUSH(emitter->arena, entries, lookup->otherwise);
    FOR_EACH(Run, run, runs) {
        PUSH(emitter->arena, starts, c_key(frame, fact, run->keys.low));
        PUSH(emitter->arena, entries, labelled_entry(frame, fact, run, run->keys.low));
        bool is_last = run == &LAST(runs);
        if (is_last ? run->keys.high == keys_of_type(fact->type).high : run->keys.high + 1 == run[1].keys.low) continue;
        PUSH(emitter->arena, starts, c_key(frame, fact, run->keys.high + 1));
        PUSH(emitter->arena, entries, lookup->otherwise);
    }

    const Type *wide = widest_type(fact->type);
    const char *kind = wide->kind == TYPE_F64 ? "real" : wide->kind == TYPE_I64 ? "signed" : "unsigned";
    const char *bounds =
        declare_table(frame, format(emitter, "const %s ", c_type(emitter, wide)), "starts", "", starts);
    const char *table = declare_entries(frame, lookup, entries);
    const char *value = fact_value(frame, fact);
    if (lookup->is_counted) {
        value = format(emitter, "(%s)%s", c_type(emitter, wide), value);
        const char *sum = "";
        for (int i = 0; i < starts.count; i++)
            sum = format(emitter, "%s%s(%s >= %s[%d])", sum, i ? " + " : "", value, bounds, i);
        return format(emitter, "%s[%s]", table, sum);
    }
    return format(emitter, "%s[tn_place_%s(%s, %s, %d)]", table, kind, value, bounds, starts.count);
}

CExpr emit_lookup(Frame *frame, const Lookup *lookup) {
    RunList runs = runs_of(frame, lookup);
    return (CExpr){(are_dense(lookup->fact, runs) ? emit_direct : emit_searched)(frame, lookup, runs), C_ATOM, NULL};
}

void note_lookup(Frame *frame, const PlanNode *node, const Lookup *lookup, const char *purpose) {
    if (frame->emitter->encodings)
        note_encoding(frame->emitter, node, "%s by %s of %s", purpose,
                      lookup_is_direct(frame, lookup) ? "a table" : "a search", lookup->fact->name);
}
