#include "dice.h"

static int32_t roll(tn_world *world) {
    (void)world;
    return 4;
}

void tenet_setup(tn_world *world) {
    dice_externs externs = {0};
    externs.roll = roll;
    dice_bind(world, &externs);
}
