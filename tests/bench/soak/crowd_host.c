/* `crowd_host CASE COUNT` does something to COUNT entities, checks the outcome, and prints its cost. */
#include <string.h>

#include "../timing.h"
#include "crowd.h"
#include "held.h"

enum { PHASES = 16, RESETS = 200 };

static size_t held;

static void pass_through_phases(tn_world *w, int32_t count) {
    printf("first %zu\n", held);
    for (int phase = 1; phase < PHASES; phase++) require(crowd_advance(w) == TN_OK, "cannot advance");
    int32_t finished = 0;
    require(crowd_finished(w, &finished) == TN_OK && finished == count, "some did not reach the last phase");
    printf("last %zu\n", held);
    for (int second = 0; second < 2; second++) require(tn_update(w, 1) == TN_OK, "cannot update");
    printf("later %zu\n", held);
}

static bool meets(tn_world *w, tn_entity who, bool is_formal) {
    return crowd_Meet_match(w, &(crowd_Meet_query){.who = who, .is_formal = is_formal}) > 0;
}

/* Everyone is marked by one rule, and then `wave` is reset again and again, with one mark each time. */
static void time_resets(tn_world *w, const tn_entity *everyone, int32_t count, bool is_formal) {
    for (int32_t i = 0; i < count; i++) require(meets(w, everyone[i], is_formal), "a rule was spent too soon");
    require(!meets(w, everyone[0], is_formal), "a rule was not spent");
    crowd_forget_waves(w);
    double start = nanoseconds();
    for (int i = 0; i < RESETS; i++)
        require(meets(w, everyone[0], false) && crowd_forget_waves(w) == TN_OK, "a rule was not reset");
    printf("cost %f\n", (nanoseconds() - start) / RESETS);
    require(meets(w, everyone[count - 1], true) != is_formal, "the wrong rule was reset");
}

static void time_dispersal(tn_world *w, int32_t count) {
    int32_t destroyed = 0;
    double start = nanoseconds();
    require(crowd_disperse(w, &destroyed) == TN_OK, "cannot destroy");
    printf("cost %f\n", nanoseconds() - start);
    require(destroyed == count && tn_next_entity(w, TN_NONE) == TN_NONE, "some were not destroyed");
}

int main(int word_count, char **words) {
    require(word_count == 3, "expected a case and a count");
    int32_t count = (int32_t)strtol(words[2], NULL, 10);
    require(count > 0, "expected some entities");
    tn_entity *everyone = allocate((size_t)count, sizeof *everyone);
    tn_world *w = crowd_world_new(&(tn_config){.user = &held, .allocate = count_held});
    require(w && crowd_Marcher_spawn_many(w, count, everyone) == TN_OK, "cannot spawn");

    if (strcmp(words[1], "phases") == 0)
        pass_through_phases(w, count);
    else if (strcmp(words[1], "reset_beside") == 0)
        time_resets(w, everyone, count, true);
    else if (strcmp(words[1], "reset_after") == 0)
        time_resets(w, everyone, count, false);
    else if (strcmp(words[1], "disperse") == 0)
        time_dispersal(w, count);
    else
        require(false, "unknown case");
    free(everyone);
    return tn_world_free(w);
}
