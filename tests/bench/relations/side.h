/* What each library implements, for main.c to time. There is one world, with one relation in use. Entities are known by
 * number, in the order of their making, and the side keeps their handles. */
#ifndef BENCH_RELATIONS_SIDE_H
#define BENCH_RELATIONS_SIDE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* With data, a link holds an int32_t. */
typedef struct {
    uint32_t source, target;
    int32_t amount;
} Link;

/* Makes the entities, with no links. */
void side_open(uint32_t entity_count, bool with_data);
void side_close(void);
/* Frees what linking has left behind. It is not timed. */
void side_tidy(void);

/* Timed. */

void side_link(const Link *links, size_t count);
/* Sums the amounts of those that exist, or counts them where there is no data. */
int64_t side_look_up(const Link *links, size_t count);
/* These sum the numbers of the other ends of each entity's links, and the links' amounts if there are any. */
int64_t side_visit_targets(const uint32_t *order, uint32_t count);
int64_t side_visit_sources(const uint32_t *order, uint32_t count);
void side_destroy(const uint32_t *order, uint32_t count);

#endif
