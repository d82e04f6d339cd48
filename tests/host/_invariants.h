// What must be true of the inside of an idle world that has not run out of memory.
#ifndef TESTS_HOST_INVARIANTS_H
#define TESTS_HOST_INVARIANTS_H

#include <tenet/storage.h>

#include "harness.h"

static inline void check_idle(const tn_world *w) {
    assert_false(w->busy || w->iterations || w->inner_iterations || w->halted || w->read_only);
    assert_false(w->depth || w->looping || w->judging || w->is_reporting || w->hiding || w->hiding_sets || w->dying);
    assert_false(w->queue.count || w->line.count);
    assert_ptr_equal(w->serves, w->module);
    assert_ptr_equal(w->idle_for, w->module);
    assert_ptr_equal(w->stream, &w->world_stream);
}

// The flags, the sheets' counts and the rows all tell of the same members, which are living entities.
static inline void check_set(const tn_world *w, const tn_set *set) {
    uint32_t loose = set->info->loose;
    size_t entry_size = loose & TN_LISTED ? sizeof(uint32_t) : set->info->size;
    unsigned segment_shift = tn_segment_shift(set->info->size);
    uint32_t members = 0;
    uint32_t in_sheet = 0;
    for (uint32_t index = 0; index < w->slots.count; index++) {
        bool is_member = w->slots.items[index].page && tn_is_in_set(w, index, loose);
        uint32_t sheet = index >> tn_sheet_shift(entry_size);
        members += is_member;
        in_sheet += is_member;
        if (is_member && loose & TN_LISTED) {
            uint32_t row = *tn_row_in(set, index);
            assert_true(row < set->count);
            assert_int_equal(set->segments.items[row >> segment_shift].entities[row % (1U << segment_shift)],
                             (tn_entity)w->slots.items[index].generation << 32 | index);
        }
        if (is_member && set->info->size)
            assert_int_equal((uintptr_t)tn_loose_at(w, index, loose, set->info->size) % set->info->alignment, 0);
        if (index + 1 < w->slots.count && (index + 1) >> tn_sheet_shift(entry_size) == sheet) continue;
        if (entry_size) assert_int_equal(sheet < set->sheets.count ? set->sheet_counts.items[sheet] : 0, in_sheet);
        in_sheet = 0;
    }
    assert_int_equal(set->count, members);
    assert_false(set->hidden || set->dying);
}

static inline void check_chunk(const tn_world *w, const tn_chunk *chunk) {
    assert_true(chunk->count <= chunk->capacity && !chunk->hidden && !chunk->dying);
    assert_true(chunk->page && chunk->page < w->pages.count);
    assert_ptr_equal(w->pages.items[chunk->page], chunk);
    assert_ptr_equal(w->pages.items[chunk->page + 1], chunk->table);
    for (uint32_t i = 0; i < chunk->column_count; i++) {
        const tn_column_info *column = &chunk->columns[i];
        assert_ptr_equal(tn_column(w, chunk->page, column->component), column->data);
        assert_int_equal((uintptr_t)column->data % w->module->components[column->component].alignment, 0);
    }
    for (uint32_t row = 0; row < chunk->count; row++) {
        const tn_slot *slot = tn_slot_of(w, chunk->entities[row]);
        assert_true(slot && slot->flags < TN_SLOT_DYING && slot->page == chunk->page && slot->row == row);
    }
}

// Gives the number of its rows.
static inline uint32_t check_table(const tn_world *w, const tn_table *table) {
    for (uint32_t i = 0; i < table->component_count; i++) assert_true(table->components[i] < table->components[i + 1]);
    assert_int_equal(table->components[table->component_count], TN_END);
    for (uint32_t i = 0; i < table->component_count; i++)
        assert_false(w->module->components[table->components[i]].loose);

    uint32_t rows = 0;
    bool is_past_last = false;
    const tn_chunk *previous = NULL;
    for (const tn_chunk *chunk = table->first; chunk; previous = chunk, chunk = chunk->next) {
        assert_true(chunk->table == table && chunk->previous == previous);
        check_chunk(w, chunk);
        assert_int_equal(chunk->rows_before, previous ? previous->rows_before + previous->capacity : 0);
        if (chunk == table->last)
            assert_true(chunk->count || !previous);
        else
            assert_int_equal(chunk->count, is_past_last ? 0 : chunk->capacity);
        is_past_last |= chunk == table->last;
        rows += chunk->count;
    }
    assert_true(is_past_last);
    return rows;
}

// Each slot has a row or is on the free list, which has no loop.
static inline void check_entities(const tn_world *w) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < w->tables.count; i++) seen += check_table(w, w->tables.items[i]);
    assert_int_equal(seen + w->free_count, w->slots.count);
    for (uint32_t link = w->free_slot; link; seen++) {
        assert_true(link <= w->slots.count && seen < w->slots.count);
        const tn_slot *slot = &w->slots.items[link - 1];
        assert_true(slot->flags >= TN_SLOT_FREE && !slot->page && slot->generation);
        link = (uint32_t)(slot->flags - TN_SLOT_FREE) << 16 | slot->row;
    }
    assert_int_equal(seen, w->slots.count);
}

// Each list has just the tables with entities that have a link for it, in the order of the list of all tables.
static inline void check_matches(const tn_world *w) {
    const tn_listing *all = w->matches[w->module->filter_count].first;
    uint32_t occupied = 0;
    for (uint32_t i = 0; i < w->tables.count; i++) occupied += w->tables.items[i]->first->count != 0;
    assert_int_equal(occupied, w->occupied_tables);
    for (const tn_listing *link = all; link; link = link->next) assert_true(occupied-- && link->table->first->count);
    assert_int_equal(occupied, 0);

    for (uint32_t list = 0; list <= w->module->filter_count; list++) {
        const tn_listing *expected = w->matches[list].first;
        const tn_listing *previous = NULL;
        for (const tn_listing *each = all; each; each = each->next) {
            for (uint32_t i = 0; i < each->table->link_count; i++) {
                const tn_listing *link = &each->table->links[i];
                if (link->list != list) continue;
                assert_true(link == expected && link->previous == previous && link->table == each->table);
                previous = link;
                expected = link->next;
            }
        }
        assert_true(!expected && w->matches[list].last == previous);
    }
}

static inline void check_heap(const tn_world *w, const tn_mark_list *heap) {
    assert_true(heap->count <= heap->capacity);
    for (uint32_t i = 0; i < heap->count; i++) {
        const tn_mark *mark = &heap->items[i];
        const tn_mark *parent = &heap->items[i ? (i - 1) / 2 : 0];
        assert_true(parent->time < mark->time || (parent->time == mark->time && parent->order <= mark->order));
        assert_true(mark->order < w->next_order);
    }
}

static inline void check_times(const tn_world *w) {
    uint32_t marks = 0;
    for (uint32_t i = 0; i < w->marks.capacity; i++) marks += w->marks.items[i].key != 0;
    assert_int_equal(marks, w->marks.count);
    assert_true(!marks || marks < w->marks.capacity);
    check_heap(w, &w->expiries);
    check_heap(w, &w->posts);
    for (uint32_t i = 0; i < w->posts.count; i++) {
        const tn_mark *post = &w->posts.items[i];
        assert_true(post->key < w->module->event_count);
        assert_true(post->place + w->module->events[post->key].size <= w->events[post->key].posted.count);
    }
}

static inline void check_switches(const tn_world *w) {
    for (uint32_t i = 0; i < w->module->ruleset_count; i++) {
        uint32_t disabled = 0;
        for (uint32_t rule = 1; rule <= w->module->rulesets[i].rule_count; rule++)
            disabled += (uint32_t)w->rulesets[i].disabled[rule / 8] >> rule % 8 & 1;
        assert_int_equal(disabled, w->rulesets[i].disabled_count);
    }
}

static inline void check_invariants(tn_world *w) {
    check_idle(w);
    check_entities(w);
    check_matches(w);
    for (uint32_t i = 0; i < w->module->set_count; i++) check_set(w, &w->sets[i]);
    check_times(w);
    check_switches(w);
    for (tn_string string = 0; string < w->module->string_count + w->strings.count; string++)
        assert_int_equal(tn_intern(w, tn_text(w, string)), string);
}

#endif
