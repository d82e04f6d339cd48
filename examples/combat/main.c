// Reports a fight on a bridge. Given a pack, such as that of ../combat_mod, it runs that in place of its own rules.
#include <stdio.h>
#include <stdlib.h>

#include "combat.h"

static const char *name_of(tn_world *world, tn_entity entity) {
    const combat_Fighter *fighter = combat_Fighter_get(world, entity);
    return fighter ? tn_text(world, fighter->name) : "someone";
}

static tn_status report_damage(tn_world *world, tn_entity target, combat_Damage *blow, void *user) {
    (void)user;
    printf("  %s hits %s for %d\n", name_of(world, blow->attacker), name_of(world, target), (int)blow->amount);
    return TN_OK;
}

static tn_status report_death(tn_world *world, tn_entity target, void *user) {
    (void)user;
    printf("  %s falls\n", name_of(world, target));
    return TN_OK;
}

static int count_standing(tn_world *world, combat_Side side) {
    int standing = 0;
    for (combat_Standing it = combat_Standing_begin(world); combat_Standing_next(&it);)
        for (int32_t i = 0; i < it.count; i++) standing += it.Fighter[i].side == side;
    return standing;
}

static tn_status load_mod(tn_world *world, const char *path) {
    FILE *file = fopen(path, "rb");
    char *pack = NULL;
    size_t size = 0;
    for (char *more; file && !feof(file) && !ferror(file) && (more = realloc(pack, size + BUFSIZ));) {
        pack = more;
        size += fread(pack + size, 1, BUFSIZ, file);
    }

    tn_status status = TN_BAD_PACK;
    if (file && feof(file))
        status = tn_reload(world, pack, size);
    else
        perror(path);
    if (file) (void)fclose(file);
    free(pack);
    return status;
}

int main(int count, char **arguments) {
    if (count > 2) {
        (void)fputs("Usage: combat [FILE.tpack]\n", stderr);
        return 2;
    }
    tn_world *world = combat_world_new(NULL);
    if (!world) return EXIT_FAILURE;

    // Before tn_init, so that the fighters come from the mod's prefabs.
    tn_status status = count == 2 ? load_mod(world, arguments[1]) : TN_OK;

    // Priority 1 is just ahead of the wound, and after anything more urgent that softens or cancels the blow.
    if (status == TN_OK) status = combat_Damage_listen(world, 1, report_damage, NULL);
    if (status == TN_OK) status = combat_Death_listen(world, 0, report_death, NULL);
    if (status == TN_OK) status = tn_init(world);

    // The default error hook has already printed the cause of any failure.
    for (int round = 1; status == TN_OK; round++) {
        bool wardens = count_standing(world, COMBAT_Side_wardens) > 0;
        bool trolls = count_standing(world, COMBAT_Side_trolls) > 0;
        if (!wardens || !trolls) {
            puts(wardens ? "The wardens hold the bridge." : "The bridge is lost.");
            break;
        }
        printf("Round %d\n", round);
        status = tn_update(world, 1);
    }

    tn_world_free(world);
    return status == TN_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
