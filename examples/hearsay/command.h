#ifndef COMMAND_H
#define COMMAND_H

#include "hearsay.h"

typedef enum { UNKNOWN, GO, TALK, TAKE, GIVE, SING, MOCK, BRIBE, WAIT, VOTE, LOOK, POLL, HELP, QUIT } Verb;

// `place` and `gift` are -1, and `person` is TN_NONE, where the player named none.
typedef struct {
    Verb verb;
    int place;
    int gift;
    tn_entity person;
} Command;

// Picks out the words that it knows, in any order and any case. Three letters of each are enough.
Command parse_command(tn_world *world, const char *line);

#endif
