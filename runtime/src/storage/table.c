/* Tables and their chunks: finding, making and giving them up. Only a table with entities is in any list that a loop or
 * a save goes through, so when an empty one goes changes nothing. */
#include <tenet/internal.h>

enum {
    FIRST_CHUNK_BYTES = 1024, /* each further chunk is four times the last, so that rare combinations stay small */
    MOST_CHUNK_BYTES = 256 * 1024,
    VECTOR_BYTES = 16,
    CACHE_LINE_BYTES = 64, /* a column of a large chunk starts on one */
    ROWS_IN_A_BLOCK = 8,   /* as in TN_INDEPENDENT_ROWS */
    KEPT_EMPTY_TABLES = 64 /* and as many more as there are tables in use */
};

bool tn_table_has(const tn_table *table, uint32_t component) {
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
    return tn_table_has(chunk->table, component) ? chunk->entities : NULL;
}

/* ---- Chunks ---- */

static size_t lay_out_chunk(const tn_world *w, tn_chunk *chunk, char *base) {
    const tn_table *table = chunk->table;
    tn_carver carver = {base, 0};
    tn_carve(&carver, sizeof *chunk + (table->component_count + 1) * sizeof *chunk->columns, 1);
    chunk->entities = tn_carve(&carver, chunk->capacity * sizeof *chunk->entities, 1);
    for (uint32_t i = 0; i < table->component_count; i++) {
        const tn_record_info *info = &w->module->components[table->components[i]];
        if (!info->size) continue;
        size_t alignment = tn_max_u32(info->alignment, chunk->previous ? CACHE_LINE_BYTES : VECTOR_BYTES);
        char *data = tn_carve(&carver, (size_t)chunk->capacity * info->size, alignment);
        if (base) chunk->columns[chunk->column_count++] = (tn_column_info){data, table->components[i], info->size};
    }
    if (base) chunk->columns[chunk->column_count] = (tn_column_info){NULL, TN_END, 0};
    return carver.used;
}

/* Sets its `bytes` to one of the pool's sizes, and its capacity to what fits in that. */
static void size_chunk(const tn_world *w, tn_chunk *plan) {
    size_t head = lay_out_chunk(w, plan, NULL);
    plan->capacity = ROWS_IN_A_BLOCK;
    size_t block = lay_out_chunk(w, plan, NULL) - head;
    size_t bytes =
        plan->previous ? (size_t)tn_min_u64((uint64_t)plan->previous->bytes * 4, MOST_CHUNK_BYTES) : FIRST_CHUNK_BYTES;
    plan->capacity = bytes > head ? (uint32_t)((bytes - head) / block) * ROWS_IN_A_BLOCK : 0;
    if (!plan->capacity) plan->capacity = block <= MOST_CHUNK_BYTES / 16 ? ROWS_IN_A_BLOCK : 1;
    plan->bytes = tn_block_size((size_t)tn_max_u64(bytes, lay_out_chunk(w, plan, NULL)));
}

static tn_chunk *add_chunk(tn_world *w, tn_table *table, tn_chunk *previous) {
    uint32_t paged = tn_paged_count(w->module);
    if (!w->free_page && !TN_RESERVE(w, w->pages, TN_PAGE_HEAD + paged)) return NULL;
    tn_chunk plan = {0};
    plan.table = table;
    plan.previous = previous;
    plan.rows_before = previous ? previous->rows_before + previous->capacity : 0;
    plan.page = w->free_page ? w->free_page : w->pages.count;
    size_chunk(w, &plan);
    tn_chunk *chunk = tn_take_block(w, plan.bytes);
    if (!chunk) return NULL;
    *chunk = plan;
    lay_out_chunk(w, chunk, (char *)chunk);

    void **page = w->pages.items + chunk->page;
    if (w->free_page)
        memcpy(&w->free_page, page, sizeof w->free_page);
    else
        w->pages.count += TN_PAGE_HEAD + paged;
    page[0] = chunk;
    page[1] = table;
    for (uint32_t i = 0; i < paged; i++) page[TN_PAGE_HEAD + i] = NULL;
    for (const uint16_t *component = table->components; *component < paged; component++)
        page[TN_PAGE_HEAD + *component] = tn_search_column(chunk, *component);
    return chunk;
}

tn_chunk *tn_next_chunk(tn_world *w, tn_table *table, tn_chunk *full) {
    if (!full->next) full->next = add_chunk(w, table, full);
    return full->next;
}

/* Gives up the chunk at `link`, and all that follow it. */
static void return_chunks(tn_world *w, tn_chunk **link) {
    while (*link) {
        tn_chunk *chunk = *link;
        *link = chunk->next;
        memcpy(w->pages.items + chunk->page, &w->free_page, sizeof w->free_page);
        w->free_page = chunk->page;
        tn_return_block(w, chunk, chunk->bytes);
    }
}

void tn_chunk_opened(tn_world *w, tn_chunk *chunk) {
    tn_table *table = chunk->table;
    table->last = chunk;
    if (chunk->previous) return;
    w->occupied_tables++;
    for (tn_listing *link = table->links; link != table->links + table->link_count; link++) {
        tn_matches *list = &w->matches[link->list];
        link->previous = list->last;
        link->next = NULL;
        list->last = *(list->last ? &list->last->next : &list->first) = link;
    }
}

/* The chunk stays as a spare, in case the table is only hovering about this size. */
void tn_chunk_emptied(tn_world *w, tn_chunk *chunk) {
    tn_table *table = chunk->table;
    return_chunks(w, &chunk->next);
    if (chunk->previous) {
        table->last = chunk->previous;
        return;
    }
    w->occupied_tables--;
    for (const tn_listing *link = table->links; link != table->links + table->link_count; link++) {
        tn_matches *list = &w->matches[link->list];
        *(link->previous ? &link->previous->next : &list->first) = link->next;
        *(link->next ? &link->next->previous : &list->last) = link->previous;
    }
}

/* ---- Tables ---- */

static size_t lay_out_table(const tn_world *w, tn_table *table, char *base) {
    tn_carver carver = {base, 0};
    tn_carve(&carver, sizeof *table, 1);
    table->edges = tn_carve(&carver, tn_paged_count(w->module) * sizeof *table->edges, 1);
    table->passes = tn_carve(&carver, w->module->filter_count / 8 + 1, 1);
    table->links = tn_carve(&carver, table->link_count * sizeof *table->links, 1);
    size_t size = (table->component_count + 1) * sizeof *table->components;
    void *components = tn_carve(&carver, size, 1);
    if (components) table->components = memcpy(components, table->components, size);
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

static void fill_buckets(tn_world *w) {
    for (uint32_t i = 0; i < w->buckets.capacity; i++) w->buckets.items[i] = NULL;
    for (uint32_t i = 0; i < w->tables.count; i++) put_in_bucket(w, w->tables.items[i]);
    w->buckets.count = w->tables.count;
}

static bool concerns(const tn_table *table, tn_watcher_list watchers) {
    for (uint32_t i = 0; i < watchers.count; i++)
        if (tn_passes(table, watchers.items[i].filter)) return true;
    return false;
}

/* Gives how many lists the table belongs in. If it has been laid out, this also fills in its links and `passes`. */
static uint32_t try_filters(const tn_module *module, tn_table *table) {
    uint32_t count = 0;
    for (uint32_t i = 0; i <= module->filter_count; i++) {
        if (i < module->filter_count && !tn_table_may_pass(table, module->filters[i])) continue;
        if (table->passes) table->passes[i / 8] |= (uint8_t)(1U << i % 8);
        if (i < module->filter_count && !tn_may_walk_tables(module->filters[i])) continue;
        if (table->links) table->links[count] = (tn_listing){NULL, NULL, table, i};
        count++;
    }
    return count;
}

static tn_table *add_table(tn_world *w, const uint16_t *components, uint32_t count, uint32_t hash) {
    if (w->tables.count >= KEPT_EMPTY_TABLES + 2 * w->occupied_tables) tn_trim_tables(w);
    if (!TN_RESERVE(w, w->tables, 1)) return NULL;
    if (w->buckets.count == w->buckets.capacity) {
        if (!TN_RESERVE(w, w->buckets, 1)) return NULL;
        fill_buckets(w);
    }
    tn_table plan = {0};
    plan.components = components;
    plan.component_count = count;
    plan.link_count = try_filters(w->module, &plan);
    plan.hash = hash;
    plan.bytes = lay_out_table(w, &plan, NULL);
    tn_table *table = tn_take_block(w, plan.bytes);
    if (!table) return NULL;
    *(tn_table *)memset(table, 0, plan.bytes) = plan;
    lay_out_table(w, table, (char *)table);
    try_filters(w->module, table);
    table->has_on_enter = concerns(table, w->module->on_enter);
    table->has_on_exit = concerns(table, w->module->on_exit);

    table->first = table->last = add_chunk(w, table, NULL);
    if (!table->first) {
        tn_return_block(w, table, table->bytes);
        return NULL;
    }
    w->tables.items[w->tables.count++] = table;
    w->buckets.count++;
    put_in_bucket(w, table);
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

static void forget_if_empty(tn_table **table) {
    if (*table && !(*table)->first->count) *table = NULL;
}

static void return_table(tn_world *w, tn_table *table) {
    return_chunks(w, &table->first);
    tn_return_block(w, table, table->bytes);
}

void tn_trim_tables(tn_world *w) {
    for (uint32_t i = 0; i < w->tables.count; i++) return_chunks(w, &w->tables.items[i]->last->next);
    if (w->tables.count == w->occupied_tables) return;
    for (uint32_t i = 0; i < w->module->shape_count; i++) forget_if_empty(&w->shapes[i]);
    forget_if_empty(&w->empty_table);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < w->tables.count; i++) {
        tn_table *table = w->tables.items[i];
        if (table->first->count) {
            w->tables.items[kept++] = table;
            continue;
        }
        for (uint32_t component = 0; component < tn_paged_count(w->module); component++)
            if (table->edges[component]) table->edges[component]->edges[component] = NULL;
        return_table(w, table);
    }
    w->tables.count = kept;
    fill_buckets(w);
}

void tn_free_tables(tn_world *w) {
    for (uint32_t i = 0; i < w->tables.count; i++) return_table(w, w->tables.items[i]);
    TN_RELEASE(w, w->tables);
    TN_RELEASE(w, w->buckets);
}
