#include "sema/effects_spawn.h"

static SystemBlockList *list_for(EnterIndex *index, const Filter *filter) {
    FOR_EACH(const Term, term, filter->terms)
        if (term->kind == TERM_REQUIRED) return &index->by_component[term->components.items[0]->index];
    return &index->others;
}

EnterIndex index_enter_handlers(Arena *arena, const Program *program) {
    EnterIndex index = {.arena = arena,
                        .by_component = NEW_ARRAY(arena, SystemBlockList, program->components.count),
                        .is_spawned = NEW_ARRAY(arena, bool, program->components.count)};
    FOR_EACH(SystemBlock *, block, program->blocks[BLOCK_ENTER]) {
        if (!(*block)->filter) continue;
        SystemBlockList *list = list_for(&index, (*block)->filter);
        PUSH(arena, *list, *block);
    }
    return index;
}

static bool spawn_passes(const EnterIndex *index, const Filter *filter) {
    FOR_EACH(const Term, term, filter->terms) {
        bool has_one = false;
        FOR_EACH(Record *, component, term->components) has_one |= index->is_spawned[(*component)->index];
        if (has_one == (term->kind == TERM_EXCLUDED)) return false;
    }
    return true;
}

SystemBlockList handlers_of_spawn(const EnterIndex *index, const Expr *spawn) {
    SystemBlockList handlers = {0};
    FOR_EACH(SystemBlock *, block, index->others) PUSH(index->arena, handlers, *block);
    FOR_EACH(Expr *, part, spawn->operands) {
        int component = (*part)->type->record->index;
        if (index->is_spawned[component]) continue;
        index->is_spawned[component] = true;
        FOR_EACH(SystemBlock *, block, index->by_component[component]) PUSH(index->arena, handlers, *block);
    }
    int kept = 0;
    FOR_EACH(SystemBlock *, block, handlers)
        if (spawn_passes(index, (*block)->filter)) handlers.items[kept++] = *block;
    handlers.count = kept;
    FOR_EACH(Expr *, part, spawn->operands) index->is_spawned[(*part)->type->record->index] = false;
    return handlers;
}

bool spawn_would_pass(const EnterIndex *index, const Expr *spawn, const Filter *filter) {
    FOR_EACH(Expr *, part, spawn->operands) index->is_spawned[(*part)->type->record->index] = true;
    bool passes = spawn_passes(index, filter);
    FOR_EACH(Expr *, part, spawn->operands) index->is_spawned[(*part)->type->record->index] = false;
    return passes;
}
