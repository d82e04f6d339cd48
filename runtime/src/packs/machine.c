/* The interpreter's stack, and the limits that keep any pack's code from taking all the time or memory there is. */
#include "machine.h"

#include <stdio.h>

enum { DEFAULT_STEPS = 200000000, MOST_STACK_BYTES = 1 << 28, WATCHED_SHARE = 16 };

static uint64_t limit_of(const tn_world *w) { return w->config.step_limit ? w->config.step_limit : DEFAULT_STEPS; }

static tn_stack_block *lay_out_block(const tn_world *w, void *memory, size_t bytes, uint64_t depth) {
    tn_carver carver = {memory, 0};
    tn_stack_block *block = tn_carve(&carver, sizeof *block, 1);
    *block = (tn_stack_block){tn_carve(&carver, 0, tn_pack_of(w)->alignment), (char *)memory + bytes, depth, NULL};
    return block;
}

void tn_start_machine(tn_world *w) {
    tn_machine *machine = &w->machine;
    machine->block = lay_out_block(w, machine->first_block, w->module->stack_size, 0);
    machine->top = machine->block->start;
    machine->watched_from = limit_of(w) - limit_of(w) / WATCHED_SHARE;
}

/* A block is kept for the next time, so a steady load allocates nothing. */
char *tn_push_slowly(tn_world *w, size_t size, const char *where) {
    tn_machine *machine = &w->machine;
    tn_stack_block *block = machine->block;
    while (block->next && size > (size_t)(block->next->end - block->next->start)) block = block->next;
    if (!block->next) {
        uint64_t depth = block->depth + (size_t)(block->end - block->start);
        if (depth + size > MOST_STACK_BYTES) {
            tn_stop_too_deep(w, where);
            return NULL;
        }
        size_t bytes = sizeof *block + tn_pack_of(w)->alignment + size + (size_t)depth;
        tn_chained_block *memory = tn_allocate(w, sizeof *memory + bytes);
        if (!memory) {
            machine->is_stopped = true;
            tn_break(w);
            return NULL;
        }
        memory->next = machine->more_blocks;
        memory->bytes = sizeof *memory + bytes;
        machine->more_blocks = memory;
        block->next = lay_out_block(w, memory->data, bytes, depth);
    }
    machine->block = block->next;
    machine->top = machine->block->start + size;
    return machine->block->start;
}

void tn_stop(tn_world *w, const char *where, const char *what) {
    if (w->machine.is_stopped) return;
    w->machine.is_stopped = true;
    w->line.count = 0;
    uint32_t judging = w->judging; /* a criterion would keep it quiet */
    w->judging = 0;
    tn_fault(w, *where ? where : w->module->name, what);
    w->judging = judging;
}

void tn_stop_malformed(tn_world *w, const char *where) {
    tn_stop(w, where, "the pack's code is malformed: it does what the compiler would refuse");
}

void tn_stop_too_deep(tn_world *w, const char *where) {
    tn_stop(w, where, "calls, sends and matches are nested too deep for the interpreter's stack");
}

/* An endless loop mostly runs out of steps in some other loop or call that is inside it. The loops around it do not
 * turn any more, so it is the outermost that still does near the end. */
bool tn_watch_step(tn_world *w, const char *where, uint32_t nesting) {
    tn_machine *machine = &w->machine;
    uint64_t depth = (machine->block->depth + (size_t)(machine->top - machine->block->start)) << 8 | nesting;
    if (*where && (!machine->suspect || depth < machine->suspect_depth)) {
        machine->suspect = where;
        machine->suspect_depth = depth;
    }
    if (machine->steps <= limit_of(w)) return true;
    char what[160];
    (void)snprintf(what, sizeof what, "this went past the step limit of %llu loop turns and calls; if it does end, %s",
                   (unsigned long long)limit_of(w), w->excused_externs ? "use `--native`" : "raise `step_limit`");
    tn_stop(w, machine->suspect ? machine->suspect : where, what);
    return false;
}
