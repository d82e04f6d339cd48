// Which facts the root asks the processor to fetch. A leaf's loads cannot start until the jump to it is resolved and
// its code has arrived, nor a square's until its probes have. Facts that are not in the cache would otherwise be waited
// for after that, instead of meanwhile.
#include <stdlib.h>

#include "c/match/matcher.h"

enum { LINE_BYTES = 64, MOST_LINES = 8, RULES_FOR_A_READER = 8 };

// A cache line's worth of the query or of a kept component.
typedef struct {
    uint64_t number;          // its place, counting through all of them
    const Fact *first, *last; // of the facts in it that are tested
    uint32_t first_offset, last_offset;
    const void *latest_reader;
    int readers; // the rules of the nodes and squares that read it
    bool is_chosen;
} Stretch;

typedef struct {
    const Matcher *matcher;
    Map by_number;
    LIST(Stretch *) stretches;
} Reads;

// Adds the fact's offset, and gives what it is in: 0 for the query, or 1 + the place of a kept component. Gives -1 for
// anything else, and for a component that may be missing.
static int find_offset(const Reads *reads, const Fact *fact, uint32_t *offset) {
    if (fact->kind == FACT_PARAMETER) {
        *offset += fact_field(reads->matcher->image, fact->local)->offset;
        return 0;
    }
    if (fact->kind != FACT_FIELD && fact->kind != FACT_ELEMENT) return -1;
    *offset += fact->kind == FACT_FIELD ? fact->field->offset : (uint32_t)fact->element * fact->type->size;
    const Fact *parent = fact->parent;
    for (int i = 0; i < reads->matcher->plan->kept.count; i++)
        if (reads->matcher->plan->kept.items[i] == parent) return parent->may_be_missing ? -1 : 1 + i;
    return find_offset(reads, parent, offset);
}

static void note_read(Reads *reads, const void *reader, int rule_count, const Fact *fact) {
    Arena *arena = reads->matcher->arena;
    uint32_t offset = 0;
    int owner = find_offset(reads, fact, &offset);
    // The root reads the start of the query itself.
    if (owner < 0 || (!owner && offset < LINE_BYTES)) return;
    uint64_t number = (uint64_t)owner << 32 | offset / LINE_BYTES;
    Stretch *stretch = map_get_number(&reads->by_number, number);
    if (!stretch) {
        stretch = NEW(arena, Stretch);
        *stretch = (Stretch){number, fact, fact, offset, offset, NULL, 0, false};
        map_put_number(arena, &reads->by_number, number, stretch);
        PUSH(arena, reads->stretches, stretch);
    }
    if (offset < stretch->first_offset) stretch->first = fact, stretch->first_offset = offset;
    if (offset > stretch->last_offset) stretch->last = fact, stretch->last_offset = offset;
    if (stretch->latest_reader != reader) stretch->readers += rule_count;
    stretch->latest_reader = reader;
}

static void note_grid_reads(Reads *reads, const Grid *grid) {
    FOR_EACH(Square *, each, grid->squares) {
        const Square *square = *each;
        FOR_EACH(const SquareProbe, probe, square->probes) {
            const Fact *fact = probe->test->subtrahend ? probe->test->subtrahend : probe->test->fact;
            if (fact && !probe->test->is_of_presence) note_read(reads, square, square->rules.count, fact);
        }
    }
}

static void note_reads(Reads *reads, const PlanNode *node, bool is_after_a_jump) {
    FOR_EACH(const LeafTest, test, node->tests)
        if (is_after_a_jump && test->formula->kind == FORMULA_CELLS)
            note_read(reads, node, node->rule_count, test->formula->fact);
    if (is_after_a_jump && node->kind == PLAN_SPLIT) note_read(reads, node, node->rule_count, node->fact);
    if (node->grid) note_grid_reads(reads, node->grid);
    FOR_EACH(const PlanBranch, branch, node->branches) note_reads(reads, branch->node, true);
    FOR_EACH(PlanNode *, part, node->parts) note_reads(reads, *part, is_after_a_jump);
}

static int by_readers(const void *left, const void *right) {
    const Stretch *a = *(Stretch *const *)left;
    const Stretch *b = *(Stretch *const *)right;
    if (a->readers != b->readers) return b->readers - a->readers;
    return a->number < b->number ? -1 : 1;
}

void write_prefetches(Frame *frame, bool of_query) {
    const PlanNode *root = frame->matcher->plan->root;
    Reads reads = {.matcher = frame->matcher};
    note_reads(&reads, root, false);
    Stretch **stretches = reads.stretches.items;
    if (stretches) qsort((void *)stretches, (size_t)reads.stretches.count, sizeof(Stretch *), by_readers);
    int count = 0;
    while (count < reads.stretches.count && count < MOST_LINES &&
           stretches[count]->readers > root->rule_count / RULES_FOR_A_READER)
        stretches[count++]->is_chosen = true;

    for (int i = 0; i < count; i++) {
        const Stretch *stretch = stretches[i];
        if ((stretch->number >> 32 == 0) != of_query) continue;
        note_encoding(frame->emitter, frame->matcher->plan, "prefetch %s", stretch->first->name);
        line(frame->out, "tn_prefetch(&%s);", fact_value(frame, stretch->first));
        // It need not start where a cache line does, so its end may lie in the next.
        const Stretch *next = map_get_number(&reads.by_number, stretch->number + 1);
        if (!(next && next->is_chosen) && stretch->last_offset - stretch->first_offset >= LINE_BYTES / 2)
            line(frame->out, "tn_prefetch(&%s);", fact_value(frame, stretch->last));
    }
}
