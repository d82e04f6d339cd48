// The model's links and its list, for _replay.h. Entities are numbered in the order of spawning.
#ifndef TESTS_HOST_REPLAY_DATA_H
#define TESTS_HOST_REPLAY_DATA_H

#include "host/harness.h"

// The relations of model.tenet. A way is a relation's number twice, plus 1 to go from a target to its sources.
enum { AIM, BOND, HELD, PART, RELATIONS, WAYS = 2 * RELATIONS };
enum { MAX_LINKS = 1024, FIRST_VALUE = 7, PILE_CAPACITY = 5 };
enum { ADD_VALUE, HEAT_FOR_EVER, HEAT_FOR_1, HEAT_FOR_2, LINK_WRITES };
enum { PUSH, INSERT, POP, REMOVE_AT, CLEAR, SEARCH, PILE_CHANGES };

typedef struct {
    int relation, ends[2], age, value, heat, deadline; // the last is 0 for none
} Link;

typedef struct {
    Link items[MAX_LINKS]; // oldest first
    int count, made;
} Links;

static Link *find_link(Links *links, int relation, int source, int target) {
    for (Link *link = links->items; link < links->items + links->count; link++)
        if (link->relation == relation && link->ends[0] == source && link->ends[1] == target) return link;
    return NULL;
}

// -1 stands for any.
static void end_links(Links *links, int relation, int source, int target) {
    int kept = 0;
    for (int i = 0; i < links->count; i++) {
        Link link = links->items[i];
        bool ends = (relation < 0 || link.relation == relation) && (source < 0 || link.ends[0] == source) &&
                    (target < 0 || link.ends[1] == target);
        if (!ends) links->items[kept++] = link;
    }
    links->count = kept;
}

static Link *obtain_link(Links *links, int relation, int source, int target) {
    Link *link = find_link(links, relation, source, target);
    if (link) return link;
    if (relation == AIM || relation == HELD) end_links(links, relation, source, -1);
    assert_true(links->count < MAX_LINKS);
    links->items[links->count] = (Link){relation, {source, target}, ++links->made, FIRST_VALUE, 0, 0};
    return &links->items[links->count++];
}

static void write_link(Link *link, int how, int value, int now) {
    if (how == ADD_VALUE) {
        link->value += value;
    } else {
        link->heat = value;
        link->deadline = how == HEAT_FOR_EVER ? 0 : now + how - HEAT_FOR_EVER;
    }
}

static void expire_links(Links *links, int now) {
    for (Link *link = links->items; link < links->items + links->count; link++)
        if (link->deadline && link->deadline <= now) link->heat = link->deadline = 0;
}

// All that there is between two entities, as one number.
static int digest_links(Links *links, int source, int target, int now) {
    static const Link none = {.value = FIRST_VALUE};
    const Link *found[RELATIONS];
    int digest = 0;
    for (int relation = 0; relation < RELATIONS; relation++) {
        const Link *link = find_link(links, relation, source, target);
        found[relation] = link ? link : &none;
        digest |= (link != NULL) << relation;
    }
    const Link *bond = found[BOND];
    return digest | (bond->deadline ? bond->deadline - now : 0) << 4 | bond->heat << 6 | found[AIM]->value << 13 |
           (bond->value & 1023) << 20;
}

// Changes a list of numbers below 10, and gives what it found followed by the list's digits.
static int change_pile(int32_t *count, int32_t *items, int how, int value) {
    int found = 0;
    if ((how == PUSH || how == INSERT) && *count < PILE_CAPACITY) {
        int place = how == PUSH ? *count : value / 10 % (*count + 1);
        for (int i = (*count)++; i > place; i--) items[i] = items[i - 1];
        items[place] = value % 10;
    } else if (how == POP) {
        found = *count ? items[--*count] : 10;
    } else if (how == REMOVE_AT && *count) {
        for (int i = value % *count + 1; i < *count; i++) items[i - 1] = items[i];
        --*count;
    } else if (how == CLEAR && value < 30) {
        *count = 0;
    } else if (how == SEARCH) {
        while (found < *count && items[found] != value % 10) found++;
    }
    found = found * 10 + *count;
    for (int i = 0; i < *count; i++) found = found * 10 + items[i];
    return found;
}

#endif
