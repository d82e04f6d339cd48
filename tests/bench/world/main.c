/* `SIDE JOB COUNT WORK` runs a job on COUNT entities: once to warm up, and then until it has done about WORK entities.
 * It prints the job's cost for one entity, and its results, which must be the same for every side. */
#include <string.h>

#include "../timing.h"
#include "side.h"

typedef struct {
    uint32_t count, passes;
    uint32_t *shuffled;
} Job;

void *allocate_handles(uint32_t count, size_t size) { return memset(allocate(count, size), 0xff, count * size); }

static void record(int64_t result) { printf("result %lld\n", (long long)result); }

static void record_movers(Job *job) {
    require(side_count_alive() == job->count && side_count_movers() == job->count, "entities are missing");
    record(side_get(job->shuffled));
}

static double time_of(void (*step)(void)) {
    double start = nanoseconds();
    step();
    return nanoseconds() - start;
}

static double for_each_entity(const Job *job, double total) { return total / job->passes / job->count; }

static void populate(Job *job) {
    side_create();
    for (uint32_t i = 0; i < job->count; i++) side_place(i, (float)(i % 1000));
}

static double run_iterate(Job *job) {
    job->passes *= 16; /* a pass is short */
    side_iterate();
    double start = nanoseconds();
    for (uint32_t pass = 0; pass < job->passes; pass++) side_iterate();
    double total = nanoseconds() - start;
    record_movers(job);
    return for_each_entity(job, total);
}

static double iterate(Job *job) {
    populate(job);
    return run_iterate(job);
}

static double iterate_archetypes(Job *job) {
    populate(job);
    for (uint32_t i = 0; i < job->count; i++)
        for (int mark = 0; mark < MARKS; mark++)
            if (i >> mark & 1) side_mark(i, mark);
    record(side_count_marks());
    return run_iterate(job);
}

/* Fills and empties the world again and again, and times one of the two. */
static double run_lives(Job *job, void (*fill)(void), bool times_filling) {
    double total = 0;
    for (uint32_t pass = 0; pass <= job->passes; pass++) {
        double filling = time_of(fill);
        if (pass == job->passes) {
            side_iterate();
            record_movers(job);
        }
        double emptying = time_of(side_destroy);
        if (pass > 0) total += times_filling ? filling : emptying;
    }
    require(side_count_alive() == 0 && side_count_movers() == 0, "entities outlived their destruction");
    return for_each_entity(job, total);
}

static double create(Job *job) { return run_lives(job, side_create, true); }
static double spawn_many(Job *job) { return run_lives(job, side_spawn_many, true); }
static double destroy(Job *job) { return run_lives(job, side_create, false); }

static double create_first(Job *job) {
    double total = time_of(side_create);
    side_iterate();
    record_movers(job);
    return total / job->count;
}

static double run_in_random_order(Job *job, int64_t (*step)(const uint32_t *)) {
    /* Volatile, so that the passes of a step that only reads are not merged into one. */
    const uint32_t *volatile order = job->shuffled;
    int64_t sum = step(order);
    double start = nanoseconds();
    for (uint32_t pass = 0; pass < job->passes; pass++) sum += step(order);
    double total = nanoseconds() - start;
    record(sum);
    return for_each_entity(job, total);
}

static double get(Job *job) {
    populate(job);
    return run_in_random_order(job, side_get);
}

static double event(Job *job) {
    populate(job);
    for (uint32_t i = 0; i < job->count; i++) side_equip(i, 1000000, i % 2 ? (int32_t)(i % 5 + 1) : 0, i % 16 == 3);
    double cost = run_in_random_order(job, side_send);
    record(side_total_health());
    return cost;
}

static double run_add_remove(Job *job, void (*add)(void), void (*take)(void), int64_t (*sum)(void)) {
    populate(job);
    add();
    require(sum() == (int64_t)job->count * EXTRA_VALUE, "components were not added");
    take();
    double total = 0;
    for (uint32_t pass = 0; pass < job->passes; pass++) {
        total += time_of(add);
        total += time_of(take);
    }
    require(sum() == 0, "components were not removed");
    record_movers(job);
    return for_each_entity(job, total);
}

static double add_remove(Job *job) {
    return run_add_remove(job, side_add_shields, side_remove_shields, side_total_shield);
}

static double add_remove_looped(Job *job) {
    return run_add_remove(job, side_add_burning, side_remove_burning, side_total_heat);
}

/* Its cost is in bytes, where the others' are in nanoseconds. */
static double memory(Job *job) {
    side_create();
    double bytes = (double)bytes_held;
    record_movers(job);
    return bytes / job->count;
}

static const struct {
    const char *name;
    double (*run)(Job *);
} JOBS[] = {{"iterate", iterate},
            {"iterate_archetypes", iterate_archetypes},
            {"create", create},
            {"create_first", create_first},
            {"spawn_many", spawn_many},
            {"destroy", destroy},
            {"get", get},
            {"add_remove", add_remove},
            {"add_remove_looped", add_remove_looped},
            {"event", event},
            {"memory", memory}};

int main(int count, char **words) {
    require(count == 4, "expected a job, a count and an amount of work");
    size_t chosen = 0;
    while (strcmp(JOBS[chosen].name, words[1]) != 0) require(++chosen < sizeof JOBS / sizeof *JOBS, "unknown job");
    Job job = {.count = (uint32_t)strtoul(words[2], NULL, 10)};
    uint32_t work = (uint32_t)strtoul(words[3], NULL, 10);
    require(job.count > 0, "expected some entities");
    job.passes = work > job.count ? work / job.count : 1;
    job.shuffled = shuffle(&(uint64_t){1}, job.count);

    side_open(job.count);
    printf("cost %f\n", JOBS[chosen].run(&job));
    side_close();
    free(job.shuffled);
    return 0;
}
