// A hash map in an arena, from a pointer (such as an interned name) or a number to a pointer. It cannot be iterated, so
// that no output depends on an address.
#ifndef TENET_BASE_MAP_H
#define TENET_BASE_MAP_H

#include <stdint.h>

#include "base/arena.h"

typedef struct MapEntry MapEntry;

// Zero is an empty map.
typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

// A key that was never put gives NULL.
void *map_get(const Map *map, const void *key);
void map_put(Arena *arena, Map *map, const void *key, const void *value);

void *map_get_number(const Map *map, uint64_t key);
void map_put_number(Arena *arena, Map *map, uint64_t key, const void *value);

// Uses the map as a set: adds the key, which must not be NULL, and gives whether it is new.
bool map_add(Arena *arena, Map *set, const void *key);

// What the key leads to. For a new key, that is `size` bytes of zeros.
void *map_entry(Arena *arena, Map *map, const void *key, size_t size);
void *map_entry_number(Arena *arena, Map *map, uint64_t key, size_t size);

// Numbers keys from 0, in the order that they first come. The map must hold nothing else.
int map_index(Arena *arena, Map *map, const void *key);

#endif
