// Plays one evening in the harbour, and prints each line with the rule that chose it.
#include <stdio.h>
#include <stdlib.h>

#include "harbour.h"

// Every error is negative.
static void check(tn_world *world, int32_t status) {
    if (status >= 0) return;
    fprintf(stderr, "%s\n", tn_error_message(world));
    exit(EXIT_FAILURE);
}

static tn_entity arrive(tn_world *world, const char *name, harbour_Role role, harbour_Place place) {
    tn_entity person = TN_NONE;
    check(world, harbour_arrive(world, tn_intern(world, name), role, place, &person));
    return person;
}

static void cue(tn_world *world, tn_entity speaker, harbour_Cue why) {
    harbour_Bark_query query = harbour_Bark_default();
    query.speaker = speaker;
    query.cue = why;

    tn_string line = 0;
    int32_t rule = harbour_Bark_match(world, &query, &line);
    check(world, rule);
    if (rule == 0) return;
    const char *name = tn_text(world, harbour_Person_get(world, speaker)->name);
    printf("  %s: \"%s\"  [%s]\n", name, tn_text(world, line), harbour_Bark_rule_name(rule));
}

int main(void) {
    tn_world *world = harbour_world_new(NULL);
    if (!world) return EXIT_FAILURE;
    check(world, tn_init(world));

    tn_entity odile = arrive(world, "Odile", HARBOUR_Role_keeper, HARBOUR_Place_quay);
    tn_entity finch = arrive(world, "Finch", HARBOUR_Role_smuggler, HARBOUR_Place_quay);
    tn_entity bruna = arrive(world, "Bruna", HARBOUR_Role_cook, HARBOUR_Place_tavern);

    puts("On the quay, you greet Odile twice, and then Finch.");
    cue(world, odile, HARBOUR_Cue_greeted);
    cue(world, odile, HARBOUR_Cue_greeted);
    cue(world, finch, HARBOUR_Cue_greeted);

    puts("\nYou bump into Finch, and try to make up.");
    cue(world, finch, HARBOUR_Cue_shoved);
    cue(world, finch, HARBOUR_Cue_greeted);

    puts("\nYou go to the tavern, and linger.");
    cue(world, bruna, HARBOUR_Cue_greeted);
    cue(world, bruna, HARBOUR_Cue_idle);
    cue(world, bruna, HARBOUR_Cue_idle);

    puts("\nTwo minutes later, Finch comes in. He has forgiven you.");
    check(world, tn_update(world, 120));
    harbour_Standing_get(world, finch)->place = HARBOUR_Place_tavern;
    cue(world, finch, HARBOUR_Cue_greeted);

    puts("\nA gale rises, and Odile climbs the lighthouse.");
    harbour_Weather_get(world)->wind = 40;
    harbour_Standing_get(world, odile)->place = HARBOUR_Place_lighthouse;
    cue(world, finch, HARBOUR_Cue_idle);
    cue(world, odile, HARBOUR_Cue_idle);

    return tn_world_free(world) == TN_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
