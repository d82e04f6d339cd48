#include "sema/effects/spawn.h"

enum { MOST_UNSPLIT = 8 }; // handlers that are tried one by one

static int run_of(const Filter *filter) {
    FOR_EACH(const Term, term, filter->terms)
        if (term->kind == TERM_REQUIRED) return 1 + term->components.items[0]->index;
    return 0;
}

static void add_handler(EnterIndex *index, SystemBlock *block) {
    FOR_EACH(const Term, term, block->filter->terms)
        FOR_EACH(Record *, component, term->components)
            PUSH(index->arena, index->mentions[(*component)->index], index->handlers.count);
    PUSH(index->arena, index->handlers, block);
}

EnterIndex *index_enter_handlers(Arena *arena, const Program *program) {
    int run_count = 1 + program->components.count;
    SystemBlockList *runs = NEW_ARRAY(arena, SystemBlockList, run_count);
    FOR_EACH(SystemBlock *, block, program->blocks[BLOCK_ENTER]) {
        if (!(*block)->filter) continue;
        SystemBlockList *run = &runs[run_of((*block)->filter)];
        PUSH(arena, *run, *block);
    }
    EnterIndex *index = NEW(arena, EnterIndex);
    *index = (EnterIndex){.arena = arena,
                          .run_starts = NEW_ARRAY(arena, int, run_count + 1),
                          .mentions = NEW_ARRAY(arena, IntList, program->components.count),
                          .is_spawned = NEW_ARRAY(arena, bool, program->components.count)};
    for (int run = 0; run < run_count; run++) {
        FOR_EACH(SystemBlock *, block, runs[run]) add_handler(index, *block);
        index->run_starts[run + 1] = index->handlers.count;
    }
    return index;
}

static void mark_spawned(const EnterIndex *index, const Expr *spawn, bool is_spawned) {
    FOR_EACH(Expr *, part, spawn->operands) index->is_spawned[(*part)->type->record->index] = is_spawned;
}

static bool spawn_passes(const EnterIndex *index, const Filter *filter) {
    FOR_EACH(const Term, term, filter->terms) {
        bool has_one = false;
        FOR_EACH(Record *, component, term->components) has_one |= index->is_spawned[(*component)->index];
        if (has_one == (term->kind == TERM_EXCLUDED)) return false;
    }
    return true;
}

static bool has_place_between(IntList places, int begin, int end) {
    int low = 0;
    int high = places.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (places.items[middle] < begin)
            low = middle + 1;
        else
            high = middle;
    }
    return low < places.count && places.items[low] < end;
}

// All that decides which of these handlers run: their places, and the spawned components that any of them names.
static const char *question_for(EnterIndex *index, IntList spawned, int begin, int end) {
    IntList *question = &index->question;
    question->count = 0;
    PUSH(index->arena, *question, begin);
    PUSH(index->arena, *question, end);
    FOR_EACH(int, component, spawned)
        if (has_place_between(index->mentions[*component], begin, end)) PUSH(index->arena, *question, *component);
    return interner_add(index->arena, &index->questions, (const char *)question->items,
                        (size_t)question->count * sizeof(int));
}

// Adds the group of those from `begin` up to `end` that run, unless none does.
static void add_group(EnterIndex *index, IntList spawned, int begin, int end, HandlerGroupList *groups) {
    if (begin == end) return;
    const char *question = question_for(index, spawned, begin, end);
    HandlerGroup *group = map_get(&index->groups, question);
    if (!group) {
        group = NEW(index->arena, HandlerGroup);
        map_put(index->arena, &index->groups, question, group);
        if (end - begin > MOST_UNSPLIT) {
            int middle = begin + (end - begin) / 2;
            add_group(index, spawned, begin, middle, &group->parts);
            add_group(index, spawned, middle, end, &group->parts);
        } else {
            for (SystemBlock **block = index->handlers.items + begin; block < index->handlers.items + end; block++)
                if (spawn_passes(index, (*block)->filter)) PUSH(index->arena, group->handlers, *block);
        }
    }
    if (group->parts.count || group->handlers.count) PUSH(index->arena, *groups, group);
}

HandlerGroupList handlers_of_spawn(EnterIndex *index, const Expr *spawn) {
    HandlerGroupList groups = {0};
    if (!index->handlers.count) return groups;
    IntList spawned = {0};
    FOR_EACH(Expr *, part, spawn->operands) {
        int component = (*part)->type->record->index;
        if (!index->is_spawned[component]) PUSH(index->arena, spawned, component);
        index->is_spawned[component] = true;
    }
    const int *starts = index->run_starts;
    add_group(index, spawned, 0, starts[1], &groups);
    FOR_EACH(int, component, spawned)
        add_group(index, spawned, starts[*component + 1], starts[*component + 2], &groups);
    mark_spawned(index, spawn, false);
    return groups;
}

bool spawn_would_pass(const EnterIndex *index, const Expr *spawn, const Filter *filter) {
    mark_spawned(index, spawn, true);
    bool passes = spawn_passes(index, filter);
    mark_spawned(index, spawn, false);
    return passes;
}
