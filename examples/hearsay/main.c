// The terminal's side of Hearsay: it turns commands into events, and shows what the world holds.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): asks for getline and isatty
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"

static const char INTRODUCTION[] =
    "HEARSAY\n\n"
    "At six o'clock, Little Tattle elects its mayor: you, or Squire Crake. You need four\n"
    "of the five votes, because the Squire does the counting. Find out what people want,\n"
    "and mind who is watching. Everything you do gets around. Type help for the commands.\n";

static const char COMMANDS[] = "These take a quarter of an hour:\n"
                               "  go PLACE         the green, bakery, inn or chapel\n"
                               "  talk PERSON      they drop hints, so ask twice\n"
                               "  take THING       it is only stealing if someone sees\n"
                               "  give THING PERSON\n"
                               "  sing, mock       a song, or your impression of the Squire\n"
                               "  bribe PERSON     your one shilling stops the rumours that they carry\n"
                               "  wait             or vote, which waits until six\n"
                               "These are free: look, poll, help, quit. Short forms work: inn, maud, pie vicar.";

// A winning round.
static const char *const SCRIPT[] = {"pick the flowers",
                                     "go to the bakery",
                                     "give the flowers to Maud",
                                     "talk to Wren",
                                     "talk to Maud",
                                     "talk to Maud",
                                     "steal the pie",
                                     "go to the chapel",
                                     "give the pie to the vicar",
                                     "take the wine",
                                     "go to the inn",
                                     "sing",
                                     "give the wine to Gorse",
                                     "bribe Wren",
                                     "vote",
                                     NULL};

// Ends each printed line with a full stop.
static void narrate(void *user, const char *line) {
    (void)user;
    size_t length = strlen(line);
    printf("%s%s\n", line, length > 0 && line[length - 1] == '.' ? "" : ".");
}

static void say(tn_world *world, tn_string speaker, tn_line line, int32_t favour) {
    char text[256];
    tn_line_text(world, &line, text, sizeof text);
    printf("  %s: \"%s\"", tn_text(world, speaker), text);
    if (favour) printf("  (%+d)", (int)favour);
    putchar('\n');
}

static void look(tn_world *world) {
    const hearsay_You *you = hearsay_You_get(world);
    printf("You are at the %s.", hearsay_Place_name(you->place));
    for (hearsay_Villagers it = hearsay_Villagers_begin(world); hearsay_Villagers_next(&it);)
        for (int32_t i = 0; i < it.count; i++)
            if (it.At[i].place == you->place)
                printf(" %s the %s is here.", tn_text(world, it.Person[i].name), tn_text(world, it.Person[i].trade));
    for (hearsay_Lying it = hearsay_Lying_begin(world); hearsay_Lying_next(&it);)
        for (int32_t i = 0; i < it.count; i++)
            if (it.At[i].place == you->place) printf(" You see some %s.", hearsay_Gift_name(it.Thing[i].kind));
    for (int32_t i = 0; i < you->pockets.count; i++)
        printf(" You have the %s.", hearsay_Gift_name(you->pockets.items[i]));
    putchar('\n');
}

static void show_poll(tn_world *world) {
    for (hearsay_Villagers it = hearsay_Villagers_begin(world); hearsay_Villagers_next(&it);)
        for (int32_t i = 0; i < it.count; i++)
            printf("  %-6s %-9s at the %-7s favour %2d of %d: votes for %s\n", tn_text(world, it.Person[i].name),
                   tn_text(world, it.Person[i].trade), hearsay_Place_name(it.At[i].place), (int)it.Memory[i].favour,
                   HEARSAY_FAVOUR_FOR_A_VOTE, it.Memory[i].favour >= HEARSAY_FAVOUR_FOR_A_VOTE ? "YOU" : "the Squire");
}

static tn_status refuse(const char *why) {
    puts(why);
    return TN_CANCELLED;
}

// Gives whoever was named, if they are here, or else the only person here. Failing that, it says why.
static tn_entity find_company(tn_world *world, tn_entity named) {
    tn_entity found = TN_NONE;
    int matches = 0;
    for (hearsay_Villagers it = hearsay_Villagers_begin(world); hearsay_Villagers_next(&it);) {
        for (int32_t i = 0; i < it.count; i++) {
            if (it.At[i].place != hearsay_You_get(world)->place || (named && it.entities[i] != named)) continue;
            found = it.entities[i];
            matches++;
        }
    }
    if (matches == 1) return found;
    puts(matches > 1 ? "Who do you mean?" : named ? "They are not here. Try poll." : "There is nobody here.");
    return TN_NONE;
}

static tn_status address(tn_world *world, Command command) {
    tn_entity who = find_company(world, command.person);
    if (!who) return TN_CANCELLED;
    if (command.verb == TALK) return hearsay_Talk_send(world, who);
    if (command.verb == BRIBE) return hearsay_Bribe_send(world, who);
    if (command.gift < 0) return refuse("Give what?");
    hearsay_Give event = hearsay_Give_default();
    event.kind = (hearsay_Gift)command.gift;
    return hearsay_Give_send(world, who, &event);
}

static tn_status go(tn_world *world, int place) {
    if (place < 0) return refuse("Go where? There is the green, the bakery, the inn and the chapel.");
    hearsay_Go event = hearsay_Go_default();
    event.to = (hearsay_Place)place;
    return hearsay_Go_send(world, TN_NONE, &event);
}

static tn_status take(tn_world *world, int gift) {
    if (gift < 0) return refuse("Take what?");
    hearsay_Take event = hearsay_Take_default();
    event.kind = (hearsay_Gift)gift;
    return hearsay_Take_send(world, TN_NONE, &event);
}

static tn_status perform(tn_world *world, hearsay_Deed deed) {
    hearsay_Perform event = hearsay_Perform_default();
    event.deed = deed;
    return hearsay_Perform_send(world, TN_NONE, &event);
}

// Gives TN_OK for a command that takes a turn.
static tn_status obey(tn_world *world, Command command) {
    switch (command.verb) {
    case GO: return go(world, command.place);
    case TAKE: return take(world, command.gift);
    case TALK:
    case GIVE:
    case BRIBE: return address(world, command);
    case SING: return perform(world, HEARSAY_Deed_sang);
    case MOCK: return perform(world, HEARSAY_Deed_mocked);
    case WAIT:
    case VOTE: puts("Time passes."); return TN_OK;
    case LOOK: look(world); return TN_CANCELLED;
    case POLL: show_poll(world); return TN_CANCELLED;
    case HELP: return refuse(COMMANDS);
    default: return refuse("That is no way to win an election. Type help for some that are.");
    }
}

static tn_status take_turn(tn_world *world, Command command) {
    tn_status status = obey(world, command);
    if (status != TN_OK) return status;
    if (command.verb == GO) look(world);
    do status = tn_update(world, 1);
    while (status == TN_OK && command.verb == VOTE && !hearsay_Election_get(world)->over);
    return status;
}

// Reads from the script, if there is one, and otherwise from the player. The end of input is `quit`.
static Command read_command(tn_world *world, const char *const **script) {
    int turn = (int)tn_now(world);
    printf("\n%d:%02d> ", (11 + turn / 4) % 12 + 1, turn % 4 * 15);
    fflush(stdout);
    if (*script) {
        const char *scripted = **script ? *(*script)++ : "quit";
        puts(scripted);
        return parse_command(world, scripted);
    }
    char *line = NULL;
    size_t capacity = 0;
    Command command = parse_command(world, getline(&line, &capacity, stdin) < 0 ? "quit" : line);
    free(line);
    return command;
}

static void announce(tn_world *world) {
    int votes = hearsay_Election_get(world)->votes;
    puts("\nThe chapel bell strikes six. The Squire counts the votes, twice.");
    show_poll(world);
    printf("With %d of the votes, %s\n", votes,
           votes >= HEARSAY_VOTES_TO_WIN ? "you are the Mayor of Little Tattle! By supper, they say it was hundreds."
                                         : "you lose. The Squire's first act is to put a tax on singing.");
}

static bool play(tn_world *world, const char *const *script) {
    hearsay_externs externs = {.say = say};
    if (hearsay_bind(world, &externs) != TN_OK || tn_init(world) != TN_OK) return false;
    puts(INTRODUCTION);
    look(world);
    while (!hearsay_Election_get(world)->over) {
        Command command = read_command(world, &script);
        if (command.verb == QUIT) {
            puts("You withdraw, to spend more time with your marrows.");
            return true;
        }
        if (take_turn(world, command) < 0) return false; // the error hook has said why
    }
    announce(world);
    return true;
}

int main(int argc, char **argv) {
    bool piped = argc > 1 && strcmp(argv[1], "-") == 0;
    const char *language = argc > 1 + piped ? argv[1 + piped] : "en";
    if (argc > 2 + piped || *language == '-') {
        fputs(
            "Usage: hearsay [-] [LANGUAGE]\n"
            "With no terminal it plays by itself, unless - has it read standard input. The villagers speak en or fr.\n",
            stderr);
        return 2;
    }
    tn_config config = {.print = narrate};
    tn_world *world = hearsay_world_new(&config);
    if (!world) return EXIT_FAILURE;
    bool has_terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    bool finished = tn_language(world, language) == TN_OK && play(world, piped || has_terminal ? NULL : SCRIPT);
    tn_world_free(world);
    return finished ? EXIT_SUCCESS : EXIT_FAILURE;
}
