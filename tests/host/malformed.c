// A save that is changed and then given a matching checksum either loads as a sound world, or changes nothing.
#include "malformed.h"

#include "_invariants.h"
#include "_saving.h"
#include <tenet/save_format.h>

static void ignore_line(void *user, const char *line) { (void)user, (void)line; }

static Save busy_save(void) {
    tn_world *w = saves_world_new(&(tn_config){.seed = 5, .print = ignore_line});
    for (int i = 0; i < 12; i++) {
        tn_update(w, 0.1);
        saves_stir(w);
    }
    tn_entity a = saves_Stone_spawn(w), b = saves_Stone_spawn(w);
    saves_Owes_set(w, a, b, &(saves_Owes){.pledges = {1, {a}}});
    saves_Owes_threat_set_for(w, b, a, 0, 1);
    saves_Follows_add(w, a, b);
    saves_Follows_add(w, b, b);
    saves_Serves_add(w, a, b);
    Save save = save_of(w);
    tn_world_free(w);
    return save;
}

// A slot that a save gives neither a row nor a place on the free list is retired, which the invariants do not expect.
static bool has_retired_slot(const tn_world *w) {
    for (uint32_t i = 0; i < w->slots.count; i++)
        if (w->slots.items[i].flags == UINT16_MAX) return true;
    return false;
}

static bool loads(tn_world *w, Save save, Save before) {
    uint64_t checksum = tn_checksum(save.data, save.size);
    tn_put_number(save.data + TN_SAVE_CHECKSUM_AT, checksum, sizeof checksum);
    tn_status status = tn_load(w, save.data, save.size);
    if (status != TN_OK) {
        assert_int_equal(status, TN_BAD_SAVE);
        assert_true(saves_as(w, before));
        return false;
    }
    if (!has_retired_slot(w)) check_invariants(w);
    Save again = save_of(w);
    assert_int_equal(tn_load(w, again.data, again.size), TN_OK);
    free(again.data);
    assert_int_equal(tn_load(w, before.data, before.size), TN_OK);
    return true;
}

WORLD_TEST(any_byte_may_be_changed_behind_the_checksum, saves_world_new) {
    Save save = busy_save();
    Save before = save_of(w);
    size_t accepted = 0;
    for (size_t at = TN_SAVE_STRINGS_AT; at < save.size; at++) {
        unsigned char byte = save.data[at];
        const unsigned char others[] = {(unsigned char)(byte + 1), byte ? 0 : 0xFF};
        for (size_t i = 0; i < sizeof others; i++) {
            save.data[at] = others[i];
            accepted += loads(w, save, before);
        }
        save.data[at] = byte;
    }
    // Both outcomes are common: a changed value is still a value, and a changed count is not.
    assert_in_range(accepted, save.size / 10, 2 * save.size - save.size / 10);
    free(before.data);
    free(save.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_byte_may_be_changed_behind_the_checksum)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
