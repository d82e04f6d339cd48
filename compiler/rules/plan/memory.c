#include "rules/plan/memory.h"

#include "sema/sharing.h"

enum { MAX_DEAR_ANSWERS = 64 }; // of those that only make calls, since every match pays to clear their places

static void add_needs(Arena *arena, IntList *needs, FormulaList formulas) {
    FOR_EACH(const Formula *, formula, formulas) PUSH(arena, *needs, (*formula)->index);
}

Memory plan_memory(Arena *arena, const RuleTable *table) {
    // The last stands for the match itself.
    int count = table->formulas.list.count;
    IntList *needs = NEW_ARRAY(arena, IntList, count + 1);
    for (int i = 0; i < count; i++) add_needs(arena, &needs[i], table->formulas.list.items[i]->operands);
    FOR_EACH(const Row, row, table->rows) {
        PUSH(arena, needs[count], row->requirement->index);
        add_needs(arena, &needs[count], row->prefer);
    }
    return (Memory){.is_shared = choose_remembered(arena, needs, count + 1)};
}

int reserve_answer(Memory *memory, const Formula *formula) {
    if (formula->holder) return NOT_REMEMBERED;
    if (memory->is_shared[formula->index]) return memory->count++;
    if (formula->cost < COST_CALL || memory->dear_count == MAX_DEAR_ANSWERS) return NOT_REMEMBERED;
    memory->dear_count++;
    return memory->count++;
}
