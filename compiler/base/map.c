#include "base/map.h"

struct MapEntry {
    uint64_t key;
    // Callers put constant and writable things alike, and know which they get back.
    union {
        const void *put;
        void *got;
    } value;
};

// One flag for each entry follows them all; inside an entry, padding would make it cost eight bytes.
static bool *is_used(const Map *map, const MapEntry *entry) {
    return (bool *)(map->entries + map->capacity) + (entry - map->entries);
}

static MapEntry *find(const Map *map, uint64_t key) {
    uint64_t hash = (key ^ key >> 32) * 0x9E3779B97F4A7C15U;
    size_t at = (size_t)(hash >> 32) & (map->capacity - 1);
    while (*is_used(map, &map->entries[at]) && map->entries[at].key != key) at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static void grow(Arena *arena, Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = arena_allocate(arena, map->capacity * (sizeof(MapEntry) + sizeof(bool)));
    for (size_t i = 0; i < old.capacity; i++) {
        if (!*is_used(&old, &old.entries[i])) continue;
        MapEntry *entry = find(map, old.entries[i].key);
        *entry = old.entries[i];
        *is_used(map, entry) = true;
    }
}

void *map_get_number(const Map *map, uint64_t key) { return map->count ? find(map, key)->value.got : NULL; }

void map_put_number(Arena *arena, Map *map, uint64_t key, const void *value) {
    if (map->count * 4 >= map->capacity * 3) grow(arena, map);
    MapEntry *entry = find(map, key);
    map->count += !*is_used(map, entry);
    *is_used(map, entry) = true;
    *entry = (MapEntry){.key = key, .value.put = value};
}

void *map_get(const Map *map, const void *key) { return map_get_number(map, (uintptr_t)key); }

void map_put(Arena *arena, Map *map, const void *key, const void *value) {
    map_put_number(arena, map, (uintptr_t)key, value);
}

bool map_add(Arena *arena, Map *set, const void *key) {
    if (map_get(set, key)) return false;
    map_put(arena, set, key, key);
    return true;
}

void *map_entry_number(Arena *arena, Map *map, uint64_t key, size_t size) {
    void *entry = map_get_number(map, key);
    if (!entry) map_put_number(arena, map, key, entry = arena_allocate(arena, size));
    return entry;
}

void *map_entry(Arena *arena, Map *map, const void *key, size_t size) {
    return map_entry_number(arena, map, (uintptr_t)key, size);
}

int map_index(Arena *arena, Map *map, const void *key) {
    size_t count = map->count;
    int *index = map_entry(arena, map, key, sizeof *index);
    if (map->count > count) *index = (int)count;
    return *index;
}
