/* A ledger's rows: a hash table with linear probing.
 *
 * Destroying an entity leaves its rows, since its handle never returns. They and the cooldowns that are over are swept
 * out when the table fills, or is found to be mostly such. */
#include <tenet/internal.h>

enum { LEAST_CAPACITY = 4 };

/* A ledger, with the shape of its rows. */
typedef struct table {
    tn_ledger *ledger;
    const tn_ledger_info *info;
    size_t words;
} table;

static inline table table_of(const tn_world *w, uint32_t ledger) {
    const tn_ledger_info *info = &w->module->ledgers->items[ledger];
    return (table){&w->ledgers[ledger], info, tn_row_words(w->module, info)};
}

static inline uint64_t *row_at(const table *t, uint32_t at) { return t->ledger->rows + at * t->words; }

static size_t bytes_of(const table *t, size_t rows) { return rows * t->words * sizeof(uint64_t); }

static inline uint32_t home_of(const table *t, const uint64_t *values) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < t->info->parts.count; i++) hash = tn_mix(hash + values[i]);
    return (uint32_t)hash & (t->ledger->capacity - 1);
}

/* The row with these values, or the free one where it would go. */
static inline uint64_t *probe(const table *t, const uint64_t *values) {
    for (uint32_t at = home_of(t, values);; at = (at + 1) & (t->ledger->capacity - 1)) {
        uint64_t *row = row_at(t, at);
        uint64_t difference = 0;
        for (uint32_t i = 0; i < t->info->parts.count; i++) difference |= row[1 + i] ^ values[i];
        if (!row[0] || !difference) return row;
    }
}

uint64_t *tn_find_row(const tn_world *w, uint32_t ledger, const tn_row_key *key) {
    if (!w->ledgers[ledger].count) return NULL;
    table t = table_of(w, ledger);
    uint64_t *row = probe(&t, key->values);
    return row[0] ? row : NULL;
}

/* Moves later rows back into the gap, so that no search ends early. */
static void erase_at(const table *t, uint32_t gap) {
    uint32_t mask = t->ledger->capacity - 1;
    for (uint32_t at = (gap + 1) & mask; *row_at(t, at); at = (at + 1) & mask) {
        if (((at - home_of(t, row_at(t, at) + 1)) & mask) < ((at - gap) & mask)) continue;
        memcpy(row_at(t, gap), row_at(t, at), bytes_of(t, 1));
        gap = at;
    }
    memset(row_at(t, gap), 0, bytes_of(t, 1));
    t->ledger->count--;
}

static void sweep(const tn_world *w, const table *t) {
    for (uint32_t at = 0; at < t->ledger->capacity; at++)
        while (*row_at(t, at) && !tn_row_matters(w, t->info, row_at(t, at))) erase_at(t, at);
}

static bool resize(tn_world *w, const table *t, uint32_t capacity) {
    tn_ledger old = *t->ledger;
    uint64_t *rows = tn_allocate_zeros(w, bytes_of(t, capacity));
    if (!rows) return false;
    *t->ledger = (tn_ledger){0, rows, old.count, capacity};
    for (uint32_t at = 0; at < old.capacity; at++) {
        const uint64_t *row = old.rows + at * t->words;
        if (row[0]) memcpy(probe(t, row + 1), row, bytes_of(t, 1));
    }
    tn_release(w, old.rows, bytes_of(t, old.capacity));
    return true;
}

static bool make_room(tn_world *w, const table *t, bool sweeps) {
    uint32_t capacity = t->ledger->capacity;
    if (t->ledger->count < capacity / 4 * 3) return true;
    if (sweeps) sweep(w, t);
    if (t->ledger->count < capacity / 2) return true;
    return capacity <= UINT32_MAX / 2 / bytes_of(t, 1) && resize(w, t, capacity ? capacity * 2 : LEAST_CAPACITY);
}

static uint64_t *find_or_add(tn_world *w, uint32_t ledger, const tn_row_key *key, bool sweeps) {
    table t = table_of(w, ledger);
    uint64_t *row = tn_find_row(w, ledger, key);
    if (row || !make_room(w, &t, sweeps)) return row;
    row = probe(&t, key->values);
    row[0] = ++w->next_order;
    for (uint32_t i = 0; i < t.info->parts.count; i++) row[1 + i] = key->values[i];
    t.ledger->count++;
    return row;
}

uint64_t *tn_claim_row(tn_world *w, uint32_t ledger, const tn_row_key *key) {
    return find_or_add(w, ledger, key, true);
}

/* A load may add rows before their entities, so it must not sweep. */
static uint64_t *load_row(tn_world *w, uint32_t ledger, const tn_row_key *key) {
    return find_or_add(w, ledger, key, false);
}

static void free_rows(tn_world *w, const table *t) {
    tn_release(w, t->ledger->rows, bytes_of(t, t->ledger->capacity));
    *t->ledger = (tn_ledger){0, NULL, 0, 0};
}

/* A small table stays, so that a rule which is reset all the time allocates nothing. */
static void clear(tn_world *w, uint32_t ledger) {
    enum { MOST_KEPT = 32 };
    table t = table_of(w, ledger);
    if (t.ledger->capacity > MOST_KEPT) free_rows(w, &t);
    if (t.ledger->count) memset(t.ledger->rows, 0, bytes_of(&t, t.ledger->capacity));
    t.ledger->count = 0;
    t.ledger->deadline = 0;
}

static bool seems_mostly_unwanted(const tn_world *w, const table *t) {
    enum { SAMPLES = 128, MOST_WANTED = SAMPLES / 32 };
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < SAMPLES && wanted <= MOST_WANTED; i++)
        wanted += tn_row_matters(w, t->info, row_at(t, (uint32_t)tn_below(tn_peek(i), t->ledger->capacity)));
    return wanted <= MOST_WANTED;
}

static void trim(tn_world *w) {
    enum { LEAST_TRIMMED = 512 };
    for (uint32_t ledger = 0; ledger < w->module->ledgers->count; ledger++) {
        uint32_t capacity = w->ledgers[ledger].capacity;
        if (capacity < LEAST_TRIMMED) continue;
        table t = table_of(w, ledger);
        if (!seems_mostly_unwanted(w, &t)) continue;
        sweep(w, &t);
        while (capacity > LEAST_CAPACITY && t.ledger->count < capacity / 8) capacity /= 2;
        if (capacity < t.ledger->capacity) resize(w, &t, capacity);
    }
}

static void release(tn_world *w) {
    for (uint32_t ledger = 0; ledger < w->module->ledgers->count; ledger++) {
        table t = table_of(w, ledger);
        free_rows(w, &t);
    }
}

const tn_ledger_code tn_ledger_functions = {tn_judge_limits, load_row, clear, trim, release};
