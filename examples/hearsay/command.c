// Makes a command of whatever the player typed.
#include "command.h"

#include <ctype.h>
#include <string.h>

static const char *const VERB_WORDS[][5] = {
    [GO] = {"go", "walk", "visit", "enter"},
    [TALK] = {"talk", "ask", "chat", "speak", "greet"},
    [TAKE] = {"take", "get", "pick", "steal", "pinch"},
    [GIVE] = {"give", "offer", "hand"},
    [SING] = {"sing", "song"},
    [MOCK] = {"mock", "insult", "tease"},
    [BRIBE] = {"bribe", "pay", "hush", "shilling"},
    [WAIT] = {"wait", "z", "rest"},
    [VOTE] = {"vote", "sleep"},
    [LOOK] = {"look", "l", "inventory", "i", "examine"},
    [POLL] = {"poll", "p", "score", "who"},
    [HELP] = {"help", "h", "?", "hint"},
    [QUIT] = {"quit", "q", "exit", "bye"},
};

typedef struct {
    const char *start;
    size_t length;
} Word;

static bool means(Word word, const char *name) {
    if (!name || word.length > strlen(name) || (word.length < 3 && word.length < strlen(name))) return false;
    for (size_t i = 0; i < word.length; i++)
        if (tolower((unsigned char)word.start[i]) != tolower((unsigned char)name[i])) return false;
    return true;
}

static Verb find_verb(Word word) {
    for (Verb verb = GO; verb <= QUIT; verb++)
        for (size_t i = 0; i < sizeof VERB_WORDS[0] / sizeof VERB_WORDS[0][0]; i++)
            if (means(word, VERB_WORDS[verb][i])) return verb;
    return UNKNOWN;
}

// The names come from the Tenet program, so a new villager needs no change here.
static bool read_noun(tn_world *world, Word word, Command *command) {
    for (hearsay_Villagers it = hearsay_Villagers_begin(world); hearsay_Villagers_next(&it);) {
        for (int32_t i = 0; i < it.count; i++) {
            // A trade must be whole, or "bak" would be the baker and not the bakery.
            const char *trade = tn_text(world, it.Person[i].trade);
            if (!means(word, tn_text(world, it.Person[i].name)) &&
                !(word.length == strlen(trade) && means(word, trade)))
                continue;
            command->person = it.entities[i];
            hearsay_Villagers_end(&it);
            return true;
        }
    }
    for (hearsay_Place place = 0; *hearsay_Place_name(place); place++) {
        if (!means(word, hearsay_Place_name(place))) continue;
        command->place = place;
        return true;
    }
    for (hearsay_Gift gift = 0; *hearsay_Gift_name(gift); gift++) {
        if (!means(word, hearsay_Gift_name(gift))) continue;
        command->gift = gift;
        return true;
    }
    return false;
}

// A noun with no verb gets the obvious one.
static Verb implied_verb(Command command) {
    if (command.gift >= 0) return command.person ? GIVE : TAKE;
    if (command.place >= 0) return GO;
    return command.person ? TALK : UNKNOWN;
}

Command parse_command(tn_world *world, const char *line) {
    static const char GAPS[] = " \t\r\n.,!\"";
    Command command = {.place = -1, .gift = -1};
    for (line += strspn(line, GAPS); *line; line += strspn(line, GAPS)) {
        Word word = {line, strcspn(line, GAPS)};
        line += word.length;
        if (read_noun(world, word, &command)) continue;
        // The first verb counts, but the "I" of "I sing" is not a request to look.
        Verb verb = find_verb(word);
        if (verb != UNKNOWN && (command.verb == UNKNOWN || command.verb == LOOK)) command.verb = verb;
    }
    if (command.verb == UNKNOWN) command.verb = implied_verb(command);
    return command;
}
