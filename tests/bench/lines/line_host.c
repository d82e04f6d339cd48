/* `line_host ROUNDS CALLS` prints, for each case and round, the nanoseconds that tn_line_text takes, and those that
 * snprintf takes to write the same text. */
#include <string.h>

#include "../timing.h"
#include "sayings.h"

static tn_world *w;
static long rounds, calls;
static char ours[128], theirs[128];
/* Through a pointer, so that the compiler cannot do the work itself. */
static int (*volatile print_to)(char *, size_t, const char *, ...) = snprintf;

#define RACE(name, making, ...)                                                                                        \
    for (long round = 0; round < rounds; round++) {                                                                    \
        require((making) == TN_OK, name);                                                                              \
        double start = nanoseconds();                                                                                  \
        for (long i = 0; i < calls; i++) tn_line_text(w, &line, ours, sizeof ours);                                    \
        double middle = nanoseconds();                                                                                 \
        for (long i = 0; i < calls; i++) print_to(theirs, sizeof theirs, __VA_ARGS__);                                 \
        report(name, middle - start, nanoseconds() - middle);                                                          \
    }

static void report(const char *name, double line_time, double snprintf_time) {
    require(strcmp(ours, theirs) == 0, ours);
    printf("%s %f\n%s %f\n", name, line_time / (double)calls, name, snprintf_time / (double)calls);
}

static void race_words(void) {
    tn_line line;
    tn_string ada = tn_intern(w, "Ada");
    RACE("plain text", sayings_plain(w, &line), "The bridge is out, so take the ford.")
    RACE("a string and an integer", sayings_values(w, ada, 1250, &line), "%s paid %d gold for the room.", "Ada", 1250)
    RACE("a plural", sayings_plural(w, 12, &line), "You found %d %s here.", 12, "arrows")
    RACE("a select", sayings_select(w, SAYINGS_Gender_male, &line), "%s found nothing.", "He")
    RACE("a line in a line", sayings_nested(w, ada, &line), "%s opened %s.", "Ada", "the old chest")
}

static void race_floats(void) {
    tn_line line;
    RACE("0.5 as `f32`", sayings_narrow(w, 0.5F, &line), "It weighs %g kg.", 0.5)
    RACE("1/3 as `f32`", sayings_narrow(w, 1.0F / 3, &line), "It weighs %.8g kg.", (double)(1.0F / 3))
    RACE("1/3 as `f64`", sayings_wide(w, 1.0 / 3, &line), "It weighs %.16g kg.", 1.0 / 3)
    RACE("1e-9/3 as `f64`", sayings_wide(w, 1e-9 / 3, &line), "It weighs %.17g kg.", 1e-9 / 3)
}

int main(int argc, char **argv) {
    require(argc == 3, "usage: line_host ROUNDS CALLS");
    rounds = strtol(argv[1], NULL, 10);
    calls = strtol(argv[2], NULL, 10);
    w = sayings_world_new(NULL);
    require(w != NULL, "out of memory");
    race_words();
    race_floats();
    return tn_world_free(w) != TN_OK;
}
