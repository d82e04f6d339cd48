/* Tables and their chunks: finding, making and freeing them. They last as long as the world, so that a steady coming
 * and going of entities allocates nothing. */
#include "internal.h"

enum {
    FIRST_CHUNK_ROWS = 32, /* each further chunk is four times the last, so that rare combinations stay small */
    FIRST_CHUNK_BYTES = 1024,
    MOST_CHUNK_ROWS = 8192,
    MOST_CHUNK_BYTES = 256 * 1024,
    VECTOR_BYTES = 16,
    CACHE_LINE_BYTES = 64 /* a long column starts on one */
};

static bool table_has(const tn_table *table, uint32_t component) {
    uint32_t low = 0;
    uint32_t high = table->component_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (table->components[middle] < component)
            low = middle + 1;
        else
            high = middle;
    }
    return table->components[low] == component;
}

void *tn_search_column(const tn_chunk *chunk, uint32_t component) {
    if (!chunk) return NULL;
    uint32_t low = 0;
    uint32_t high = chunk->column_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (chunk->columns[middle].component == component) return chunk->columns[middle].data;
        if (chunk->columns[middle].component < component)
            low = middle + 1;
        else
            high = middle;
    }
    return table_has(chunk->table, component) ? chunk->entities : NULL;
}

/* A term about a loose component may hold in any table. */
static bool passes(const tn_table *table, const uint16_t *filter) {
    bool holds = false;
    for (; *filter != TN_END; filter++) {
        holds |= *filter & TN_LOOSE || table_has(table, *filter & TN_COMPONENT_BITS) == !(*filter & TN_NOT);
        if (*filter & TN_OR) continue;
        if (!holds) return false;
        holds = false;
    }
    return true;
}

static uint32_t next_capacity(const tn_world *w, const tn_table *table, const tn_chunk *previous) {
    size_t row_size = sizeof(tn_entity);
    for (uint32_t i = 0; i < table->component_count; i++) row_size += w->module->components[table->components[i]].size;
    uint32_t rows = previous ? previous->capacity * 4 : FIRST_CHUNK_ROWS;
    uint32_t most_bytes = previous ? MOST_CHUNK_BYTES : FIRST_CHUNK_BYTES;
    while (rows > 1 && (rows > MOST_CHUNK_ROWS || row_size > most_bytes / rows)) rows /= 2;
    return rows;
}

static size_t lay_out_chunk(const tn_world *w, tn_chunk *chunk, char *base) {
    const tn_table *table = chunk->table;
    tn_carver carver = {base, 0};
    tn_carve(&carver, sizeof *chunk + (table->component_count + 1) * sizeof *chunk->columns, 1);
    chunk->entities = tn_carve(&carver, chunk->capacity * sizeof *chunk->entities, 1);
    for (uint32_t i = 0; i < table->component_count; i++) {
        const tn_record_info *info = &w->module->components[table->components[i]];
        if (!info->size) continue;
        size_t alignment = tn_max_u32(info->alignment, chunk->capacity < 128 ? VECTOR_BYTES : CACHE_LINE_BYTES);
        char *data = tn_carve(&carver, (size_t)chunk->capacity * info->size, alignment);
        if (base) chunk->columns[chunk->column_count++] = (tn_column_info){data, table->components[i], info->size};
    }
    if (base) chunk->columns[chunk->column_count] = (tn_column_info){NULL, TN_END, 0};
    return carver.used;
}

static tn_chunk *add_chunk(tn_world *w, tn_table *table, tn_chunk *previous) {
    uint32_t paged = tn_paged_count(w->module);
    if (!TN_RESERVE(w, w->pages, TN_PAGE_HEAD + paged)) return NULL;
    tn_chunk plan = {0};
    plan.table = table;
    plan.previous = previous;
    plan.capacity = next_capacity(w, table, previous);
    plan.page = w->pages.count;
    plan.bytes = lay_out_chunk(w, &plan, NULL);
    tn_chunk *chunk = tn_allocate(w, plan.bytes);
    if (!chunk) return NULL;
    *chunk = plan;
    lay_out_chunk(w, chunk, (char *)chunk);

    void **page = w->pages.items + chunk->page;
    page[0] = chunk;
    page[1] = table;
    for (uint32_t i = 0; i < paged; i++) page[TN_PAGE_HEAD + i] = tn_search_column(chunk, i);
    w->pages.count += TN_PAGE_HEAD + paged;
    return chunk;
}

tn_chunk *tn_next_chunk(tn_world *w, tn_table *table, tn_chunk *full) {
    if (!full->next) full->next = add_chunk(w, table, full);
    return full->next;
}

static size_t lay_out_table(const tn_world *w, tn_table *table, char *base) {
    tn_carver carver = {base, 0};
    tn_carve(&carver, sizeof *table, 1);
    table->edges = tn_carve(&carver, tn_paged_count(w->module) * sizeof *table->edges, 1);
    table->passes = tn_carve(&carver, w->module->filter_count / 8 + 1, 1);
    table->components = tn_carve(&carver, (table->component_count + 1) * sizeof *table->components, 1);
    return carver.used;
}

static tn_table **bucket_of(const tn_world *w, uint32_t hash) {
    return &w->buckets.items[(uint64_t)hash * w->buckets.capacity >> 32];
}

static void put_in_bucket(tn_world *w, tn_table *table) {
    tn_table **bucket = bucket_of(w, table->hash);
    table->next_in_bucket = *bucket;
    *bucket = table;
}

/* Makes room in every list that will hold the table, so that listing it cannot fail halfway. */
static bool reserve_listings(tn_world *w, const tn_table *table) {
    if (w->buckets.count == w->buckets.capacity) {
        if (!TN_RESERVE(w, w->buckets, 1)) return false;
        for (uint32_t i = 0; i < w->buckets.capacity; i++) w->buckets.items[i] = NULL;
        for (uint32_t i = 0; i < w->tables.count; i++) put_in_bucket(w, w->tables.items[i]);
    }
    for (uint32_t i = 0; i < w->module->filter_count; i++)
        if (tn_passes(table, i) && !TN_RESERVE(w, w->matches[i], 1)) return false;
    return TN_RESERVE(w, w->tables, 1);
}

static bool concerns(const tn_table *table, tn_watcher_list watchers) {
    for (uint32_t i = 0; i < watchers.count; i++)
        if (tn_passes(table, watchers.items[i].filter)) return true;
    return false;
}

static tn_table *add_table(tn_world *w, const uint16_t *components, uint32_t count, uint32_t hash) {
    tn_table plan = {0};
    plan.component_count = count;
    plan.hash = hash;
    plan.bytes = lay_out_table(w, &plan, NULL);
    tn_table *table = tn_allocate_zeros(w, plan.bytes);
    if (!table) return NULL;
    *table = plan;
    lay_out_table(w, table, (char *)table);
    memcpy(table->components, components, (count + 1) * sizeof *components);
    for (uint32_t i = 0; i < w->module->filter_count; i++)
        table->passes[i / 8] |= (uint8_t)(passes(table, w->module->filters[i]) << i % 8);
    table->has_on_enter = concerns(table, w->module->on_enter);
    table->has_on_exit = concerns(table, w->module->on_exit);

    if (reserve_listings(w, table)) table->first = table->last = add_chunk(w, table, NULL);
    if (!table->first) {
        tn_release(w, table, table->bytes);
        return NULL;
    }
    w->tables.items[w->tables.count++] = table;
    w->buckets.count++;
    put_in_bucket(w, table);
    for (uint32_t i = 0; i < w->module->filter_count; i++)
        if (tn_passes(table, i)) w->matches[i].items[w->matches[i].count++] = table;
    return table;
}

tn_table *tn_table_of(tn_world *w, const uint16_t *components) {
    uint32_t count = 0;
    uint64_t mixed = 0;
    while (components[count] != TN_END) mixed = tn_mix(mixed + components[count++] + 1);
    uint32_t hash = (uint32_t)mixed;
    tn_table *table = w->buckets.count ? *bucket_of(w, hash) : NULL;
    for (; table; table = table->next_in_bucket)
        if (table->component_count == count && memcmp(table->components, components, count * sizeof *components) == 0)
            return table;
    return add_table(w, components, count, hash);
}

tn_table *tn_table_toggled(tn_world *w, tn_table *table, uint32_t component) {
    uint16_t components[TN_COMPONENT_BITS + 2];
    uint16_t *to = components;
    const uint16_t *from = table->components;
    while (*from < component) *to++ = *from++;
    if (*from == component)
        from++;
    else
        *to++ = (uint16_t)component;
    while (*from != TN_END) *to++ = *from++;
    *to = TN_END;

    tn_table *toggled = tn_table_of(w, components);
    if (toggled && component < TN_PAGED_COMPONENTS) {
        table->edges[component] = toggled;
        toggled->edges[component] = table;
    }
    return toggled;
}

static void free_table(tn_world *w, tn_table *table) {
    for (tn_chunk *chunk = table->first, *next = NULL; chunk; chunk = next) {
        next = chunk->next;
        tn_release(w, chunk, chunk->bytes);
    }
    tn_release(w, table, table->bytes);
}

tn_status tn_give_up(tn_world *w, const char *call, uint32_t table_count) {
    if (w->tables.count == table_count) return tn_no_memory(w, call);
    tn_table *table = w->tables.items[--w->tables.count];
    *bucket_of(w, table->hash) = table->next_in_bucket;
    w->buckets.count--;
    w->pages.count = table->first->page;
    for (uint32_t i = 0; i < w->module->filter_count; i++) w->matches[i].count -= tn_passes(table, i);
    for (uint32_t i = 0; i < w->module->shape_count; i++)
        if (w->shapes[i] == table) w->shapes[i] = NULL;
    for (uint32_t i = 0; i < tn_paged_count(w->module); i++)
        if (table->edges[i]) table->edges[i]->edges[i] = NULL;
    if (w->empty_table == table) w->empty_table = NULL;
    free_table(w, table);
    return tn_no_memory(w, call);
}

void tn_free_tables(tn_world *w) {
    for (uint32_t i = 0; i < w->tables.count; i++) free_table(w, w->tables.items[i]);
    for (uint32_t i = 0; i < w->module->filter_count; i++) TN_RELEASE(w, w->matches[i]);
    TN_RELEASE(w, w->tables);
    TN_RELEASE(w, w->buckets);
}
