#include <stdio.h>

#include "dice.h"
#include "named.h"

int main() {
    tn_world *game = game_world_new(nullptr);
    tn_world *dice = dice_world_new(nullptr);
    int32_t answer = 0;
    int32_t doubled = 0;
    game_answer(game, 10, &answer);
    dice_twice(dice, answer, &doubled);
    printf("%d %d", static_cast<int>(answer), static_cast<int>(doubled));
    return tn_world_free(game) | tn_world_free(dice);
}
