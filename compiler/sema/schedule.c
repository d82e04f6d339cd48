// Finds the order in which systems, and so their blocks, run.

#include "base/text.h"
#include "sema/checker.h"

enum { MOST_CYCLE_NOTES = 8 };

typedef struct Waiter Waiter;

// One name in an `after` or `before` list.
typedef struct {
    Waiter *earlier;
    Span span;
} Wait;

struct Waiter {
    System *system;
    LIST(Wait) waits;
    LIST(Waiter *) followers;
    int waits_left;
    int next_wait;    // those before it are for systems that are placed
    Waiter *previous; // on the path: the one that waits for it
    bool is_placed, is_on_path;
};

typedef struct {
    Checker *checker;
    Waiter *waiters;  // by system
    IntList ready;    // a heap of systems, the earliest on top
    Waiter *path_end; // of the search for a cycle
    int placed_count, first_unplaced;
} Scheduler;

static void push_ready(Scheduler *scheduler, int index) {
    PUSH(scheduler->checker->arena, scheduler->ready, index);
    int *heap = scheduler->ready.items;
    int at = scheduler->ready.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > index; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = index;
}

static int pop_ready(Scheduler *scheduler) {
    int *heap = scheduler->ready.items;
    int count = --scheduler->ready.count;
    int earliest = heap[0], moved = heap[count], at = 0;
    for (int child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && heap[child + 1] < heap[child]) child++;
        if (heap[child] > moved) break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
    return earliest;
}

static void add_waits(Scheduler *scheduler, const System *system, NameList names, bool is_after) {
    Checker *checker = scheduler->checker;
    FOR_EACH(Name, name, names) {
        const Symbol *other = resolve_symbol(checker, *name, SYMBOL_SYSTEM, "system");
        if (!other) continue;
        Waiter *later = &scheduler->waiters[is_after ? system->index : other->system->index];
        Waiter *earlier = &scheduler->waiters[is_after ? other->system->index : system->index];
        PUSH(checker->arena, later->waits, (Wait){earlier, name->span});
        PUSH(checker->arena, earlier->followers, later);
        later->waits_left++;
    }
}

static void place(Scheduler *scheduler, Waiter *waiter) {
    if (waiter->is_placed) return;
    waiter->is_placed = true;
    waiter->system->order = scheduler->placed_count++;
    FOR_EACH(Waiter *, follower, waiter->followers)
        if (--(*follower)->waits_left == 0) push_ready(scheduler, (*follower)->system->index);
}

static const Wait *open_wait(Waiter *waiter) {
    while (waiter->waits.items[waiter->next_wait].earlier->is_placed) waiter->next_wait++;
    return &waiter->waits.items[waiter->next_wait];
}

// Following the open waits from `first` leads back to it.
static void report_cycle(Checker *checker, Waiter *first) {
    const Wait *opening = open_wait(first);
    Text text = {.arena = checker->arena};
    for (Waiter *waiter = opening->earlier; waiter != first; waiter = open_wait(waiter)->earlier)
        text_format(&text, " after `%s`", waiter->system->declared.name);
    const char *name = first->system->declared.name;
    Diagnostic *error =
        report(checker->context, CODE_ORDER_CYCLE, opening->span,
               "the order of the systems has a cycle: `%s`%s after `%s`", name, text_string(&text), name);
    for (Waiter *waiter = opening->earlier; waiter != first && error->notes.count < MOST_CYCLE_NOTES;) {
        const Wait *wait = open_wait(waiter);
        add_note(checker->context, error, wait->span, "this puts `%s` after `%s`", waiter->system->declared.name,
                 wait->earlier->system->declared.name);
        waiter = wait->earlier;
    }
}

// Every system that is left waits for another, so following the waits leads into a cycle. Placing its members lets
// other cycles be found; the way to it is kept for those.
static void break_order_cycle(Scheduler *scheduler) {
    while (scheduler->path_end && scheduler->path_end->is_placed) scheduler->path_end = scheduler->path_end->previous;
    while (scheduler->waiters[scheduler->first_unplaced].is_placed) scheduler->first_unplaced++;
    Waiter *next =
        scheduler->path_end ? open_wait(scheduler->path_end)->earlier : &scheduler->waiters[scheduler->first_unplaced];
    for (; !next->is_on_path; next = open_wait(next)->earlier) {
        next->is_on_path = true;
        next->previous = scheduler->path_end;
        scheduler->path_end = next;
    }
    report_cycle(scheduler->checker, next);
    while (scheduler->path_end && !next->is_placed) {
        place(scheduler, scheduler->path_end);
        scheduler->path_end = scheduler->path_end->previous;
    }
}

static void order_systems(Checker *checker) {
    int count = checker->program->systems.count;
    Scheduler scheduler = {.checker = checker, .waiters = NEW_ARRAY(checker->arena, Waiter, count)};
    FOR_EACH(Symbol *, item, checker->symbols) {
        const Symbol *symbol = *item;
        if (symbol->kind != SYMBOL_SYSTEM) continue;
        scheduler.waiters[symbol->system->index].system = symbol->system;
        add_waits(&scheduler, symbol->system, symbol->node->after, true);
        add_waits(&scheduler, symbol->system, symbol->node->before, false);
    }
    for (int i = 0; i < count; i++)
        if (scheduler.waiters[i].waits_left == 0) push_ready(&scheduler, i);
    while (scheduler.placed_count < count) {
        if (scheduler.ready.count)
            place(&scheduler, &scheduler.waiters[pop_ready(&scheduler)]);
        else
            break_order_cycle(&scheduler);
    }
}

// The blocks are of one kind. Those of one system are in one file, so their positions give their source order.
static int compare_blocks(const void *left, const void *right) {
    const SystemBlock *a = *(SystemBlock *const *)left, *b = *(SystemBlock *const *)right;
    if (a->priority != b->priority) return a->priority > b->priority ? -1 : 1;
    if (a->period != b->period) return a->period < b->period ? -1 : 1;
    if (a->system != b->system) return (a->system->order < b->system->order) != (a->kind == BLOCK_SHUTDOWN) ? -1 : 1;
    return (a->span.begin > b->span.begin) - (a->span.begin < b->span.begin);
}

static void add_handler(Arena *arena, Record *record, SystemBlock *block) {
    bool is_listed = record->handlers.count && LAST(record->handlers) == block; // a filter may name a component twice
    if (!is_listed) PUSH(arena, record->handlers, block);
}

void schedule_systems(Checker *checker) {
    Program *program = checker->program;
    order_systems(checker);
    FOR_EACH(System *, system, program->systems)
        FOR_EACH(SystemBlock *, block, (*system)->blocks) PUSH(checker->arena, program->blocks[(*block)->kind], *block);
    for (int kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
        SystemBlockList blocks = program->blocks[kind];
        SORT(blocks, compare_blocks);
    }
    FOR_EACH(SystemBlock *, block, program->blocks[BLOCK_EVENT])
        if ((*block)->event) add_handler(checker->arena, (*block)->event, *block);
    FOR_EACH(SystemBlock *, block, program->blocks[BLOCK_CHANGE]) {
        if (!(*block)->filter) continue;
        FOR_EACH(Term, term, (*block)->filter->terms)
            if (term->kind == TERM_REQUIRED) add_handler(checker->arena, term->components.items[0], *block);
    }
}
