/* `scaling_host CASE COUNT` prints the CPU seconds of one run of the case, and the most bytes that its world held. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "scaling.h"

enum { FRAMES = 60 };

typedef struct {
    size_t held, most;
} Usage;

static void *allocate(void *user, void *old, size_t old_size, size_t size) {
    Usage *usage = user;
    usage->held += size - old_size;
    if (usage->held > usage->most) usage->most = usage->held;
    if (size) return realloc(old, size);
    free(old);
    return NULL;
}

static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "scaling_host: %s\n", what);
    exit(1);
}

static double seconds_since(clock_t start) { return (double)(clock() - start) / CLOCKS_PER_SEC; }

static void populate(tn_world *w, int count) {
    for (int i = 0; i < count; i++) require(scaling_Walker_spawn(w) != TN_NONE, "cannot spawn");
}

static void run_one_second(tn_world *w) {
    for (int frame = 0; frame < FRAMES; frame++) require(tn_update(w, 1.0 / FRAMES) == TN_OK, "cannot update");
}

static double time_entities(tn_world *w, int count) {
    clock_t start = clock();
    populate(w, count);
    run_one_second(w);
    for (tn_entity e = tn_next_entity(w, TN_NONE), next; e; e = next, count--) {
        next = tn_next_entity(w, e);
        tn_destroy(w, e);
    }
    require(count == 0, "entities were lost");
    return seconds_since(start);
}

static double time_timers(tn_world *w, int count) {
    clock_t start = clock();
    scaling_set_timers(w, count);
    run_one_second(w);
    require(scaling_Tally_get(w)->alarms == count / 2, "timers were lost");
    return seconds_since(start);
}

static double time_saves(tn_world *w, int count, bool times_loading) {
    populate(w, count);
    tn_buffer saved;
    clock_t start = clock();
    require(tn_save(w, &saved) == TN_OK, "cannot save");
    if (times_loading) {
        start = clock();
        require(tn_load(w, saved.data, saved.size) == TN_OK, "cannot load");
    }
    double seconds = seconds_since(start);
    tn_buffer_free(w, &saved);
    return seconds;
}

/* A save and a load both write to new memory, which the system must first map. `is_mapped` leaves that cost out. */
static double time_copy(int count, bool is_mapped) {
    size_t each = sizeof(tn_entity) + sizeof(scaling_Position) + sizeof(scaling_Velocity) + sizeof(scaling_Health);
    size_t size = each * (size_t)count;
    void *(*volatile copy)(void *, const void *, size_t) = memcpy; /* so that no call is optimised away */
    char *from = malloc(size);
    char *to = malloc(size);
    require(from && to, "out of memory");
    memset(from, 1, size);
    if (is_mapped) copy(to, from, size);
    clock_t start = clock();
    copy(to, from, size);
    double seconds = seconds_since(start);
    free(from);
    free(to);
    return seconds;
}

static double time_case(tn_world *w, const char *name, int count) {
    if (strcmp(name, "entities") == 0) return time_entities(w, count);
    if (strcmp(name, "timers") == 0) return time_timers(w, count);
    if (strcmp(name, "save") == 0) return time_saves(w, count, false);
    if (strcmp(name, "load") == 0) return time_saves(w, count, true);
    if (strcmp(name, "copy") == 0) return time_copy(count, true);
    require(strcmp(name, "copy-to-new") == 0, "unknown case");
    return time_copy(count, false);
}

int main(int count, char **words) {
    require(count == 3, "expected a case and a count");
    Usage usage = {0, 0};
    tn_world *w = scaling_world_new(&(tn_config){.user = &usage, .allocate = allocate});
    require(w != NULL, "out of memory");
    double seconds = time_case(w, words[1], (int)strtol(words[2], NULL, 10));
    printf("%f %zu\n", seconds, usage.most);
    return tn_world_free(w);
}
