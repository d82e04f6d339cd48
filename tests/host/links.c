// Lists, tables and relations through the generated calls and by name, with what a careless host may give them.
#include "links.h"

#include <math.h>
#include <tenet/named.h>

#include "_invariants.h"
#include "_saving.h"
#include "fuzz/sealing.h"

#define TEST(name) WORLD_TEST(name, links_world_new)

// ---- Lists and tables ----

static tn_entity bag_of(tn_world *w, int32_t count) {
    tn_entity e = tn_spawn(w);
    assert_int_equal(links_Bag_set(w, e, &(links_Bag){.items = {count, {1, 2, 3}}}), TN_OK);
    return e;
}

TEST(a_count_out_of_range_is_read_as_the_nearest_in_range) {
    static const int32_t counts[] = {4, INT32_MAX, -1, INT32_MIN};
    for (int i = 0; i < 4; i++) {
        bool is_full = counts[i] > 0;
        tn_entity e = bag_of(w, counts[i]);
        links_Bag bag = *links_Bag_get(w, e);
        int32_t result = 0;
        assert_int_equal(links_show(w, e), TN_OK);
        assert_printed(w, is_full ? "[1, 2, 3] [1, 2, 3] 2 true|" : "[] [] -1 false|");
        assert_int_equal(links_digits(w, bag.items, &result), TN_OK);
        assert_int_equal(result, is_full ? 3123 : 0);
        assert_int_equal(links_Search_match(w, &(links_Search_query){bag.items}, &result), is_full);
        assert_int_equal(result, is_full ? 3 : 0);
        links_Loot loot = {bag.items};
        assert_int_equal(links_Loot_send(w, TN_NONE, &loot), TN_OK);
        assert_true(is_full ? loot.found.count == 2 : loot.found.count <= 0);

        assert_int_equal(links_read(w, e, is_full ? 3 : 0, &result), TN_FAULT);
        assert_int_equal(links_take(w, e, &result), TN_OK);
        assert_int_equal(result, is_full ? 3 : -1);
        e = bag_of(w, counts[i]);
        assert_int_equal(links_drop(w, e, 0), is_full ? TN_OK : TN_FAULT);
        assert_int_equal(links_Bag_get(w, e)->items.count, is_full ? 2 : counts[i]);
        e = bag_of(w, counts[i]);
        assert_int_equal(links_append(w, e), is_full ? TN_FAULT : TN_OK);
        assert_int_equal(links_Bag_get(w, e)->items.count, is_full ? counts[i] : 1);
    }
}

TEST(a_fault_leaves_a_list_as_it_was) {
    tn_entity full = bag_of(w, 3);
    tn_entity roomy = bag_of(w, 2);
    Save before = save_of(w);
    assert_int_equal(links_append(w, full), TN_FAULT);
    assert_message(w, "links.tenet:");
    assert_message(w, "full");
    assert_int_equal(links_put(w, full, 0), TN_FAULT);
    static const int32_t places[] = {-1, 3, INT32_MAX, INT32_MIN};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(links_put(w, roomy, places[i]), TN_FAULT);
        assert_int_equal(links_drop(w, roomy, places[i]), TN_FAULT);
        assert_int_equal(links_write(w, roomy, places[i]), TN_FAULT);
    }
    assert_int_equal(links_drop(w, roomy, 2), TN_FAULT);
    assert_int_equal(links_write(w, roomy, 2), TN_FAULT);
    assert_true(saves_as(w, before));
    free(before.data);
}

TEST(equal_lists_save_as_equal_bytes) {
    links_Bag *bag = links_Bag_get(w, bag_of(w, 3));
    Save full = save_of(w);
    bag->items.count = 77;
    assert_true(saves_as(w, full));
    bag->items.count = 0;
    assert_false(saves_as(w, full));
    Save empty = save_of(w);
    *bag = (links_Bag){{-5, {7, 8, 9}}, {0, {tn_intern(w, "left behind"), 123456}}};
    assert_true(saves_as(w, empty));
    free(full.data);
    free(empty.data);
}

TEST(a_number_that_names_no_value_cannot_index_a_table) {
    int32_t result = 0;
    assert_int_equal(links_standing(w, LINKS_Faction_cult, &result), TN_OK);
    assert_int_equal(result, -50);
    assert_true(links_standing(w, (links_Faction)3, &result) < TN_OK);
    assert_int_equal(result, 0);
}

TEST(reflection_describes_them) {
    const tn_type *list = tn_component_type(w, tn_component_named(w, "Bag"))->members[0].type;
    assert_true(list->kind == TN_KIND_LIST && list->count == 2 && list->size == 4 * sizeof(int32_t));
    assert_string_equal(list->name, "[i32; ..3]");
    assert_true(list->members[0].type->kind == TN_KIND_I32 && list->members[1].offset == sizeof(int32_t));
    assert_true(list->members[1].type->count == 3 && !list->members[1].type->index);

    const tn_type *table = tn_singleton_type(w, tn_singleton_named(w, "Standing"))->members[0].type;
    assert_true(table->kind == TN_KIND_ARRAY && table->count == 3);
    assert_string_equal(table->index->members[2].name, "cult");

    const tn_declaration *likes = tn_describe(w, tn_lookup(w, TN_RELATION, "Likes"));
    assert_true(likes->category == TN_RELATION && likes->data->size == sizeof(links_Likes));
    assert_true(likes->data->members[1].is_timed && likes->data->members[1].offset == offsetof(links_Likes, cross));
    assert_int_equal(((const links_Likes *)likes->defaults)->amount, 1);
}

// ---- Relations ----

TEST(the_calls_by_name_reach_the_same_links) {
    tn_handle likes = tn_lookup(w, TN_RELATION, "Likes");
    tn_handle part_of = tn_lookup(w, TN_RELATION, "PartOf");
    tn_entity a = tn_spawn(w), b = tn_spawn(w), c = tn_spawn(w);
    assert_int_equal(tn_relation_set(w, likes, a, c, NULL), TN_OK);
    assert_int_equal(tn_relation_set(w, likes, a, b, &(links_Likes){.amount = 5}), TN_OK);
    assert_int_equal(links_Likes_get(w, a, c)->amount * 10 + links_Likes_get(w, a, b)->amount, 15);
    assert_ptr_equal(tn_relation_get(w, likes, a, b), links_Likes_get(w, a, b));
    assert_false(tn_relation_has(w, likes, b, a) || tn_relation_get(w, likes, b, a));

    tn_entity ends[2] = {TN_NONE, TN_NONE};
    assert_int_equal(tn_relation_targets(w, likes, a, ends, 1), 2);
    assert_true(ends[0] == c && ends[1] == TN_NONE);
    assert_int_equal(tn_relation_sources(w, likes, b, ends, 2), 1);
    assert_true(ends[0] == a && ends[1] == TN_NONE);

    assert_int_equal(tn_relation_set_for(w, likes, 1, b, a, &(bool){true}, 2), TN_OK);
    assert_int_equal(tn_update(w, 1), TN_OK);
    assert_true(tn_relation_remaining(w, likes, 1, b, a) == 1 && links_Likes_get(w, b, a)->cross);
    assert_int_equal(tn_update(w, 1), TN_OK);
    assert_false(links_Likes_get(w, b, a)->cross);

    assert_int_equal(tn_relation_set(w, part_of, a, b, NULL), TN_OK);
    assert_true(links_PartOf_has(w, a, b) && !tn_relation_get(w, part_of, a, b));
    assert_int_equal(tn_relation_remove(w, part_of, a, b), TN_OK);
    assert_int_equal(tn_relation_remove(w, part_of, a, b), TN_OK);
    assert_false(links_PartOf_has(w, a, b));
    assert_int_equal(recorder_of(w)->errors, 0);
}

TEST(a_link_that_holds_a_declared_type_is_loaded) {
    tn_entity a = tn_spawn(w);
    links_Likes_set(w, a, a, &(links_Likes){.through = LINKS_Faction_guild});
    Save save = save_of(w);
    links_Likes_remove(w, a, a);
    assert_int_equal(tn_load(w, save.data, save.size), TN_OK);
    assert_int_equal(links_Likes_get(w, a, a)->through, LINKS_Faction_guild);
    free(save.data);
}

// From the end, a save has its strings (none), the count of `PartOf`, and the last link of `Likes`.
TEST(a_save_that_has_one_link_twice_is_refused) {
    tn_entity a = tn_spawn(w), b = tn_spawn(w);
    links_Likes_set(w, a, a, &(links_Likes){0});
    links_Likes_set(w, a, b, &(links_Likes){0});
    Save save = save_of(w);
    enum { FROM_THE_TARGET_ON = 4 + 6 + 4 + 4 + 4 };
    unsigned char *target = save.data + save.size - FROM_THE_TARGET_ON;
    if (save.size < TN_SAVE_HEADER_SIZE + FROM_THE_TARGET_ON) abort();
    assert_int_equal(tn_get_u32(target), (uint32_t)b);
    tn_put_number(target, (uint32_t)a, 4);
    seal(save.data, save.size);
    assert_int_equal(tn_load(w, save.data, save.size), TN_BAD_SAVE);
    assert_true(links_Likes_has(w, a, b));
    free(save.data);
}

TEST(bad_arguments_are_refused) {
    tn_handle likes = tn_lookup(w, TN_RELATION, "Likes");
    tn_entity a = tn_spawn(w);
    const tn_handle handles[] = {0, UINT32_MAX, 9999, tn_lookup(w, TN_EVENT, "Loot")};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(tn_relation_set(w, handles[i], a, a, NULL), TN_BAD_ARGUMENT);
        assert_message(w, "tn_relation_set");
        assert_int_equal(tn_relation_remove(w, handles[i], a, a), TN_BAD_ARGUMENT);
        assert_int_equal(tn_relation_targets(w, handles[i], a, NULL, 0), TN_BAD_ARGUMENT);
        assert_int_equal(tn_relation_sources(w, handles[i], a, NULL, 0), TN_BAD_ARGUMENT);
        assert_int_equal(tn_relation_set_for(w, handles[i], 1, a, a, &(bool){true}, 1), TN_BAD_ARGUMENT);
        assert_false(tn_relation_has(w, handles[i], a, a) || tn_relation_get(w, handles[i], a, a));
    }
    assert_int_equal(tn_relation_set_for(w, likes, 0, a, a, &(int32_t){1}, 1), TN_BAD_ARGUMENT);
    assert_int_equal(tn_relation_set_for(w, likes, 3, a, a, &(bool){true}, 1), TN_BAD_ARGUMENT);
    assert_int_equal(tn_relation_set_for(w, likes, 1, a, a, NULL, 1), TN_BAD_ARGUMENT);
    assert_int_equal(links_Likes_cross_set_for(w, a, a, true, NAN), TN_BAD_ARGUMENT);
    assert_int_equal(links_Likes_set(w, a, a, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(links_Likes_targets(w, a, NULL, 1), TN_BAD_ARGUMENT);
    assert_int_equal(links_Likes_sources(w, a, &a, -1), TN_BAD_ARGUMENT);
    assert_false(links_Likes_has(w, a, a));

    assert_int_equal(links_PartOf_add(NULL, a, a), TN_BAD_ARGUMENT);
    assert_int_equal(links_PartOf_remove(NULL, a, a), TN_BAD_ARGUMENT);
    assert_int_equal(links_PartOf_targets(NULL, a, NULL, 0), TN_BAD_ARGUMENT);
    assert_int_equal(tn_relation_set(NULL, likes, a, a, NULL), TN_BAD_ARGUMENT);
    assert_false(links_Likes_has(NULL, a, a) || links_Likes_get(NULL, a, a) || tn_relation_has(NULL, likes, a, a));
}

// The dead one's slot has a new owner, with links of its own.
TEST(dead_and_made_up_entities_have_no_links) {
    tn_entity a = tn_spawn(w), dead = tn_spawn(w);
    int32_t count = 0;
    tn_destroy(w, dead);
    tn_entity heir = tn_spawn(w);
    assert_int_equal((uint32_t)heir, (uint32_t)dead);
    links_befriend(w, a, heir, &count);
    links_befriend(w, heir, a, &count);
    Save before = save_of(w);
    const tn_entity strangers[] = {dead, TN_NONE, heir + 1, heir + 100000, heir + (UINT64_C(1) << 32), UINT64_MAX};
    for (int i = 0; i < 12; i++) {
        tn_entity stranger = strangers[i / 2], source = i % 2 ? a : stranger, target = i % 2 ? stranger : a;
        assert_int_equal(links_Likes_set(w, source, target, &(links_Likes){0}), TN_NOT_ALIVE);
        assert_int_equal(links_PartOf_add(w, source, target), TN_NOT_ALIVE);
        assert_int_equal(links_Likes_cross_set_for(w, source, target, true, 1), TN_NOT_ALIVE);
        assert_int_equal(links_Likes_remove(w, source, target), TN_NOT_ALIVE);
        assert_false(links_Likes_has(w, source, target) || links_Likes_get(w, source, target));
        assert_true(links_Likes_cross_remaining(w, source, target) == 0);
        assert_false(links_Likes_targets(w, stranger, NULL, 0) || links_Likes_sources(w, stranger, NULL, 0));
        assert_int_equal(links_befriend(w, source, target, &count), TN_OK);
        assert_int_equal(count, 1);
    }
    assert_true(saves_as(w, before));
    free(before.data);
}

// ---- Cascades ----

static int32_t exits;
static uintptr_t deepest;

static void note_exit(tn_world *w, tn_entity e) {
    (void)w, (void)e;
    uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    if (!exits++ || frame < deepest) deepest = frame;
}

// Destroys the head of a chain whose ends have `exit` handlers. Gives the lowest address that the stack then had.
static uintptr_t topple(tn_world *w, int32_t depth, bool is_cycle) {
    tn_entity head = tn_spawn(w), last = head;
    for (int32_t i = 0; i < depth; i++) {
        tn_entity next = tn_spawn(w);
        if (links_PartOf_add(w, next, last) != TN_OK) fail();
        last = next;
    }
    if (is_cycle) links_PartOf_add(w, head, last);
    links_Watched_add(w, head);
    links_Watched_add(w, last);
    exits = 0;
    assert_int_equal(tn_destroy(w, head), TN_OK);
    assert_int_equal(exits, 2);
    assert_int_equal(tn_next_entity(w, TN_NONE), TN_NONE);
    return deepest;
}

// A walk that recursed before any handler ran would overflow the stack at this depth.
TEST(a_cascade_a_million_deep_takes_the_stack_of_one) {
    links_bind(w, &(links_externs){.leaves = note_exit});
    static const int32_t depths[] = {1, 1, 1000000, 1000000};
    uintptr_t lowest[4];
    for (int i = 0; i < 4; i++) lowest[i] = topple(w, depths[i], i % 2);
    for (int i = 1; i < 4; i++) assert_int_equal(lowest[i], lowest[0]);
    check_invariants(w);
}

TEST(a_cascade_that_is_refused_memory_destroys_nothing) {
    tn_entity whole = tn_spawn(w);
    for (int i = 0; i < 2000; i++) links_PartOf_add(w, tn_spawn(w), whole);
    Save before = save_of(w);
    Recorder *recorder = recorder_of(w);
    int refusals = 0;
    for (;; refusals++) {
        recorder->refused_allocation = recorder->allocations + 1 + (refusals > 0);
        tn_status status = tn_destroy(w, whole);
        recorder->refused_allocation = 0;
        if (status == TN_OK) break;
        assert_int_equal(status, TN_NO_MEMORY);
        check_invariants(w);
        assert_true(saves_as(w, before));
    }
    assert_true(refusals > 2);
    assert_int_equal(tn_next_entity(w, TN_NONE), TN_NONE);
    free(before.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_out_of_range_is_read_as_the_nearest_in_range),
        cmocka_unit_test(a_fault_leaves_a_list_as_it_was),
        cmocka_unit_test(equal_lists_save_as_equal_bytes),
        cmocka_unit_test(a_number_that_names_no_value_cannot_index_a_table),
        cmocka_unit_test(reflection_describes_them),
        cmocka_unit_test(the_calls_by_name_reach_the_same_links),
        cmocka_unit_test(a_link_that_holds_a_declared_type_is_loaded),
        cmocka_unit_test(a_save_that_has_one_link_twice_is_refused),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(dead_and_made_up_entities_have_no_links),
        cmocka_unit_test(a_cascade_a_million_deep_takes_the_stack_of_one),
        cmocka_unit_test(a_cascade_that_is_refused_memory_destroys_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
