/* `SIDE data|bare ENTITIES LINKS` gives each entity LINKS targets, runs every job on them, and destroys them. It prints
 * each job's cost for one link, and results that must be the same for every side. */
#include <string.h>

#include "../counted.h"
#include "../timing.h"
#include "side.h"

enum { PASSES = 5 };

static uint64_t random_state = 1;
static uint32_t entity_count, *order;
static size_t link_count;
static Link *links, *questions;

/* Each source's targets are distinct, and do not include itself. */
static Link *choose_links(uint32_t each) {
    Link *chosen = allocate(link_count, sizeof(Link));
    uint32_t *latest_source = allocate(entity_count, sizeof(uint32_t)); /* of each target, plus 1 */
    for (uint32_t i = 0; i < link_count; i++) {
        uint32_t source = i / each;
        uint32_t target = source;
        while (target == source || latest_source[target] == source + 1)
            target = random_below(&random_state, entity_count);
        latest_source[target] = source + 1;
        chosen[i] = (Link){source, target, (int32_t)(i % 100 + 1)};
    }
    free(latest_source);
    return chosen;
}

static Link *in_random_order(const Link *chosen) {
    Link *mixed = allocate(link_count, sizeof(Link));
    uint32_t *places = shuffle(&random_state, (uint32_t)link_count);
    for (size_t i = 0; i < link_count; i++) mixed[i] = chosen[places[i]];
    free(places);
    return mixed;
}

static void plan(uint32_t each) {
    Link *chosen = choose_links(each);
    links = in_random_order(chosen);
    /* About half of the look-ups are of a random pair, which is seldom linked. */
    for (size_t i = 0; i < link_count; i += 2) chosen[i].target = random_below(&random_state, entity_count);
    questions = in_random_order(chosen);
    order = shuffle(&random_state, entity_count);
    free(chosen);
}

static void print_cost(const char *job, double total) { printf("%s %f\n", job, total / (double)link_count); }
static void record(int64_t result) { printf("result %lld\n", (long long)result); }

static int64_t look_up(void) { return side_look_up(questions, link_count); }
static int64_t visit_targets(void) { return side_visit_targets(order, entity_count); }
static int64_t visit_sources(void) { return side_visit_sources(order, entity_count); }

/* The step is volatile, so that its passes are not merged into one. */
static void run_reading(const char *job, int64_t (*volatile step)(void)) {
    int64_t result = step();
    double start = nanoseconds();
    for (int pass = 0; pass < PASSES; pass++) require(step() == result, "the passes differ");
    print_cost(job, (nanoseconds() - start) / PASSES);
    record(result);
}

static void run_linking(void) {
    size_t before = bytes_held;
    double start = nanoseconds();
    side_link(links, link_count);
    print_cost("link", nanoseconds() - start);
    side_tidy();
    print_cost("bytes", (double)(bytes_held - before));
}

/* Halfway through, the survivors must have only their links to each other. */
static void run_destroying(void) {
    uint32_t half = entity_count / 2;
    double start = nanoseconds();
    side_destroy(order, half);
    double total = nanoseconds() - start;
    record(side_visit_targets(order + half, entity_count - half));
    record(side_visit_sources(order + half, entity_count - half));
    start = nanoseconds();
    side_destroy(order + half, entity_count - half);
    print_cost("destroy", total + nanoseconds() - start);
}

int main(int count, char **words) {
    require(count == 4, "expected `data` or `bare`, a number of entities and a number of links for each");
    entity_count = (uint32_t)strtoul(words[2], NULL, 10);
    uint32_t each = (uint32_t)strtoul(words[3], NULL, 10);
    require(each > 0 && each < entity_count, "expected some links, and more entities than that");
    link_count = (size_t)entity_count * each;
    plan(each);

    side_open(entity_count, strcmp(words[1], "data") == 0);
    run_linking();
    run_reading("look_up", look_up);
    run_reading("targets", visit_targets);
    run_reading("sources", visit_sources);
    run_destroying();
    side_close();
    free(links);
    free(questions);
    free(order);
    return 0;
}
