// Calls by name do what their twins in the generated header do, and refuse a handle that is not theirs.
#include "by_name.h"

#include <tenet/named.h>

#include "host/harness.h"

#define TEST(name) WORLD_TEST(name, stall_world_new)

static tn_handle handle(tn_world *w, tn_category category, const char *name) {
    tn_handle found = tn_lookup(w, category, name);
    assert_int_not_equal(found, 0);
    return found;
}

static size_t offset_of(const tn_type *record, const char *name) {
    for (uint32_t i = 0; i < record->count; i++)
        if (strcmp(record->members[i].name, name) == 0) return record->members[i].offset;
    fail_msg("no field `%s`", name);
    return 0;
}

TEST(every_declaration_is_listed_and_found_again) {
    int counts[TN_TIMED_FIELD + 1] = {0};
    for (tn_handle each = 1; tn_describe(w, each); each++) {
        const tn_declaration *declared = tn_describe(w, each);
        assert_int_equal(tn_lookup(w, declared->category, declared->name), each);
        counts[declared->category]++;
    }
    assert_memory_equal(counts, ((int[]){2, 2, 6, 3, 1, 1, 1, 2}), sizeof counts);
    assert_int_equal(tn_lookup(w, TN_EVENT, "Haggle"), 0);
    assert_int_equal(tn_lookup(w, TN_EVENT, NULL), 0);
    assert_int_equal(tn_lookup(NULL, TN_EVENT, "Pay"), 0);
    assert_null(tn_describe(w, 0));
}

TEST(a_wrong_handle_is_refused_with_its_cause) {
    tn_handle pay = handle(w, TN_EVENT, "Pay");
    assert_int_equal(tn_ruleset_match(w, pay, NULL, NULL), TN_BAD_ARGUMENT);
    assert_message(w, "tn_ruleset_match: `Pay` is an event, not a ruleset");
    assert_int_equal(tn_function_call(w, 0, NULL, NULL), TN_BAD_ARGUMENT);
    assert_message(w, "0 is no handle");
    assert_int_equal(tn_system_switch(w, 1000, true), TN_BAD_ARGUMENT);
    assert_int_equal(tn_event_post(NULL, pay, TN_NONE, NULL), TN_BAD_ARGUMENT);
    assert_string_equal(tn_rule_name(w, pay, 1), "");
    tn_batch batch = tn_query_begin(w, pay);
    assert_false(tn_query_next(&batch));
    assert_null(tn_query_column(&batch, 0));
}

static void count_verdict(void *count, const tn_verdict *verdict) { *(int *)count += verdict->rule; }

TEST(rulesets) {
    tn_handle haggle = handle(w, TN_RULESET, "Haggle");
    const tn_declaration *declared = tn_describe(w, haggle);
    assert_int_equal(declared->data->size, sizeof(stall_Haggle_query));
    assert_int_equal(offset_of(declared->data, "has_mood"), offsetof(stall_Haggle_query, has_mood));
    assert_int_equal(declared->result->kind, TN_KIND_STRING);

    tn_string said = 0;
    assert_int_equal(tn_ruleset_match(w, haggle, NULL, &said), 2);
    assert_string_equal(tn_text(w, said), "Deal.");
    stall_Haggle_query q = {.price = 1, .mood = 2, .has_mood = true};
    tn_candidate best;
    assert_int_equal(tn_ruleset_winners(w, haggle, &q, &best, 1), 1);
    assert_string_equal(tn_rule_name(w, haggle, best.rule), "moody");
    assert_int_equal(tn_ruleset_match(w, haggle, &q, NULL), 1);
    assert_int_equal(tn_ruleset_match(w, haggle, &q, NULL), 2);
    assert_int_equal(tn_ruleset_enable(w, haggle, 2, false), TN_OK);
    assert_int_equal(tn_ruleset_match(w, haggle, &q, NULL), 0);
    assert_int_equal(tn_ruleset_reset(w, haggle), TN_OK);
    assert_int_equal(tn_ruleset_match(w, haggle, &q, NULL), 1);
    int ids = 0;
    assert_int_equal(tn_ruleset_explain(w, haggle, &q, count_verdict, &ids), TN_OK);
    assert_int_equal(ids, 1 + 2);
    assert_int_equal(tn_ruleset_match(w, handle(w, TN_RULESET, "Idle"), NULL, NULL), 1);
}

static tn_status hear(tn_world *w, tn_entity target, void *data, void *heard) {
    (void)w, (void)target;
    *(int *)heard = data ? ((stall_Pay *)data)->amount : -1;
    return data && ((stall_Pay *)data)->amount > 50 ? TN_CANCELLED : TN_OK;
}

TEST(events) {
    tn_handle pay = handle(w, TN_EVENT, "Pay");
    tn_handle bell = handle(w, TN_EVENT, "Bell");
    tn_entity trader = stall_Trader_spawn(w);
    int heard = 0;
    assert_int_equal(tn_event_listen(w, pay, 1, hear, &heard), TN_OK);
    stall_Pay payment = {2};
    assert_int_equal(tn_event_send(w, pay, trader, &payment), TN_OK);
    assert_int_equal(heard, 2);
    assert_int_equal(payment.amount, 3);
    assert_int_equal(stall_Pay_send(w, trader, &(stall_Pay){60}), TN_CANCELLED);
    assert_int_equal(tn_event_send(w, pay, trader, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(tn_event_unlisten(w, pay, hear, &heard), TN_OK);
    assert_int_equal(tn_event_post(w, pay, trader, NULL), TN_OK);
    assert_int_equal(heard, 60);
    assert_int_equal(stall_Purse_get(w, trader)->coins, 10 - 3 - 5);

    assert_int_equal(tn_event_listen(w, bell, 0, hear, &heard), TN_OK);
    assert_int_equal(tn_event_post_after(w, bell, TN_NONE, NULL, 1), TN_OK);
    assert_printed(w, "");
    assert_int_equal(tn_update(w, 1), TN_OK);
    assert_printed(w, "bell|");
    assert_int_equal(heard, -1);
}

TEST(functions) {
    struct {
        int32_t counts[3];
        int64_t each;
    } parameters;
    tn_handle total = handle(w, TN_FUNCTION, "total");
    assert_int_equal(tn_describe(w, total)->data->size, sizeof parameters);
    memcpy(&parameters, tn_describe(w, total)->defaults, sizeof parameters);
    memcpy(parameters.counts, (int32_t[]){1, 2, 4}, sizeof parameters.counts);
    int64_t sum = 0;
    assert_int_equal(tn_function_call(w, total, &parameters, &sum), TN_OK);
    assert_int_equal(sum, 14);
    assert_int_equal(tn_function_call(w, total, &parameters, NULL), TN_BAD_ARGUMENT);
    int32_t doubled[3] = {0};
    assert_int_equal(tn_function_call(w, handle(w, TN_FUNCTION, "twice"), parameters.counts, doubled), TN_OK);
    assert_int_equal(doubled[2], 8);

    tn_entity trader = stall_Trader_spawn(w);
    assert_int_equal(tn_function_call(w, handle(w, TN_FUNCTION, "tip"), &trader, NULL), TN_OK);
    assert_int_equal(stall_Purse_get(w, trader)->coins, 11);
    assert_int_equal(tn_function_call(w, handle(w, TN_FUNCTION, "tip"), NULL, NULL), TN_FAULT);
    assert_message(w, "does not pass its filter");
}

static void quote(tn_world *w, const void *data, void *result, void *user) {
    const tn_type *parameters = tn_describe(w, handle(w, TN_EXTERN, "quote"))->data;
    int32_t counts[3];
    memcpy(counts, (const char *)data + offset_of(parameters, "counts"), sizeof counts);
    ((stall_Offer *)result)->price +=
        counts[2] * ((const uint8_t *)data)[offset_of(parameters, "class")] + *(int *)user;
}

static void meddle(tn_world *w, const void *data, void *result, void *trader) {
    (void)data;
    *(int32_t *)result = tn_function_call(w, handle(w, TN_FUNCTION, "tip"), trader, NULL);
}

static void shout(tn_world *w) { record_print(tn_user(w), "typed"); }

TEST(externs) {
    assert_int_equal(stall_bind(w, &(stall_externs){.shout = shout}), TN_OK);
    assert_int_equal(tn_extern_bind(w, handle(w, TN_EXTERN, "quote"), quote, &(int){100}), TN_OK);
    tn_buffer saved;
    assert_int_equal(tn_save(w, &saved), TN_OK);
    assert_int_equal(tn_load(w, saved.data, saved.size), TN_OK);
    tn_buffer_free(w, &saved);
    stall_Offer offer;
    assert_int_equal(stall_ask(w, &offer), TN_OK);
    assert_int_equal(offer.price, 7 + 3 * 9 + 100);
    assert_int_equal(offer.ware, STALL_Ware_pear);
    assert_int_equal(stall_cry(w), TN_OK);
    assert_printed(w, "typed|");
    assert_int_equal(tn_extern_bind(w, handle(w, TN_EXTERN, "shout"), NULL, NULL), TN_OK);
    assert_int_equal(stall_cry(w), TN_FAULT);

    tn_entity trader = stall_Trader_spawn(w);
    int32_t status = 0;
    assert_int_equal(tn_extern_bind(w, handle(w, TN_EXTERN, "peek"), meddle, &trader), TN_OK);
    stall_look(w, &status);
    assert_int_equal(status, TN_BUSY);
}

TEST(prefabs_and_queries) {
    tn_entity traders[600];
    assert_int_equal(tn_prefab_spawn(w, handle(w, TN_PREFAB, "Trader"), 600, traders), TN_OK);
    for (int i = 0; i < 600; i++) {
        stall_Purse_get(w, traders[i])->coins = i;
        if (i % 3) stall_Cart_set(w, traders[i], &(stall_Cart){(float)i});
        if (i % 3 == 2) stall_Asleep_add(w, traders[i]);
    }
    int seen = 0;
    tn_batch batch = tn_query_begin(w, handle(w, TN_QUERY, "Hauling"));
    assert_int_equal(batch.query->columns[1], tn_component_named(w, "Cart"));
    while (tn_query_next(&batch)) {
        const stall_Purse *purses = tn_query_column(&batch, 0);
        const stall_Cart *carts = tn_query_column(&batch, 1);
        assert_null(tn_query_column(&batch, 2));
        for (int i = 0; i < batch.count; i++, seen++) {
            assert_int_equal(purses[i].coins % 3, 1);
            assert_int_equal((int)carts[i].load, purses[i].coins);
            assert_int_equal(batch.entities[i], traders[purses[i].coins]);
        }
    }
    assert_int_equal(seen, 200);

    batch = tn_query_begin(w, handle(w, TN_QUERY, "Hauling"));
    assert_true(tn_query_next(&batch));
    assert_int_equal(tn_update(w, 0), TN_BUSY);
    assert_int_equal(tn_query_end(&batch), TN_OK);
    assert_null(tn_query_column(&batch, 0));
    assert_int_equal(tn_update(w, 0), TN_OK);
}

TEST(systems_and_timed_fields) {
    tn_entity trader = stall_Trader_spawn(w);
    tn_handle luck = handle(w, TN_TIMED_FIELD, "Purse.luck");
    tn_handle closed = handle(w, TN_TIMED_FIELD, "Market.is_closed");
    assert_int_equal(tn_describe(w, luck)->data->kind, TN_KIND_I16);
    assert_int_equal(tn_timed_set(w, luck, trader, &(int16_t){3}, 2), TN_OK);
    assert_int_equal(tn_timed_set(w, luck, trader, NULL, 2), TN_BAD_ARGUMENT);
    assert_int_equal(tn_timed_set(w, closed, trader, &(bool){true}, 1), TN_OK);
    assert_true(stall_Market_is_closed_remaining(w) == 1);
    assert_int_equal(tn_system_switch(w, handle(w, TN_SYSTEM, "Trade"), false), TN_OK);
    assert_int_equal(tn_update(w, 1), TN_OK);
    assert_int_equal(stall_Market_get(w)->days, 0);
    assert_false(stall_Market_get(w)->is_closed);
    assert_int_equal(stall_Purse_get(w, trader)->luck, 3);
    assert_true(tn_timed_remaining(w, luck, trader) == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_declaration_is_listed_and_found_again),
        cmocka_unit_test(a_wrong_handle_is_refused_with_its_cause),
        cmocka_unit_test(rulesets),
        cmocka_unit_test(events),
        cmocka_unit_test(functions),
        cmocka_unit_test(externs),
        cmocka_unit_test(prefabs_and_queries),
        cmocka_unit_test(systems_and_timed_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
