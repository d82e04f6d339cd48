/* A save's clocks, systems, entities and times, read into the new world. */
#include <tenet/loading.h>

static bool goes_on(const tn_loader *l) { return l->status == TN_OK; }

/* ---- Clocks and systems ---- */

static void read_clocks(tn_loader *l) {
    tn_world *w = l->w;
    tn_restart_streams(w, tn_read(l, 8)); /* for the rulesets that are new */
    w->world_stream = tn_read(l, 8);
    w->now = tn_read_double(l);
    w->dt = (float)tn_read_double(l);
    w->is_initialised = tn_read(l, 1);
    tn_expect(l, w->now >= 0 && w->dt >= 0);
    for (uint32_t count = tn_read_count(l, 16), period = 0; count; count--) {
        double seconds = tn_read_double(l);
        double clock = tn_read_double(l);
        while (period < l->module->period_count && l->module->periods[period].seconds < seconds) period++;
        if (period < l->module->period_count && l->module->periods[period].seconds == seconds)
            w->clocks[period] = tn_min_f64(clock, seconds);
        else
            tn_note(l, "dropped the clock of the period %g", seconds);
    }
}

static void read_systems(tn_loader *l) {
    uint32_t count;
    const tn_name *names = tn_read_names(l, &count);
    const uint32_t *numbers =
        tn_match_names(l, names, count, tn_name_in_list, l->module->systems, l->module->system_count);
    for (uint32_t i = 0; i < l->module->system_count; i++) l->w->new_systems[i] = true;
    for (uint32_t i = 0; numbers && i < count; i++) {
        uint64_t flags = tn_read(l, 1);
        if (numbers[i] == TN_NO_INDEX) {
            tn_note(l, "dropped the system `%s`", names[i].text);
            continue;
        }
        tn_system_enable(l->w, numbers[i], !(flags & TN_SAVED_DISABLED));
        l->w->new_systems[numbers[i]] = flags & TN_SAVED_UNSTARTED;
    }
}

/* ---- Data ---- */

static void read_singletons(tn_loader *l) {
    for (uint32_t i = 0; goes_on(l) && i < l->singletons.count; i++) {
        const unsigned char *bytes = tn_read_bytes(l, l->singletons.types[i]->size);
        uint32_t number = l->singletons.numbers[i];
        if (number == TN_NO_INDEX) continue;
        const tn_record_info *info = &l->module->singletons[number];
        tn_convert(l, l->singletons.types[i], bytes, info->type, info->initial, l->w->singletons[number], 1);
    }
}

/* A slot starts as one that is retired, and the free list or a table may claim it, once. */
#define UNCLAIMED UINT16_MAX

static tn_slot *claim_slot(tn_loader *l, uint64_t index) {
    bool is_unclaimed = index < l->w->slots.count && l->w->slots.items[index].flags == UNCLAIMED;
    return is_unclaimed || tn_expect(l, false) ? &l->w->slots.items[index] : NULL;
}

static void read_slots(tn_loader *l) {
    tn_world *w = l->w;
    uint32_t count = tn_read_count(l, 4);
    const unsigned char *generations = tn_read_bytes(l, (uint64_t)count * 4);
    if (!generations || !tn_obtained(l, TN_RESERVE(w, w->slots, count))) return;
    bool are_counted_from_one = true;
    for (size_t i = 0; i < count; i++) {
        w->slots.items[i] = (tn_slot){tn_get_u32(generations + i * 4), 0, 0, UNCLAIMED};
        are_counted_from_one &= w->slots.items[i].generation != 0;
    }
    w->slots.count = count;
    tn_expect(l, are_counted_from_one);

    w->free_slot = (uint32_t)tn_read(l, 4);
    for (uint32_t link = w->free_slot; link;) {
        tn_slot *slot = claim_slot(l, link - 1);
        link = (uint32_t)tn_read(l, 4);
        if (!slot || !tn_expect(l, link <= count)) return;
        tn_link_free(slot, link);
        w->free_count++;
    }
}

/* One component of a saved table. */
typedef struct saved_column {
    uint32_t component; /* in the save */
    const unsigned char *values;
} saved_column;

static bool goes_in_a_table(const tn_loader *l, uint32_t number) {
    return number != TN_NO_INDEX && !l->module->components[number].loose;
}

/* For a component that is loose in the save, in this program, or in both. */
static void add_to_each(tn_loader *l, saved_column column, const unsigned char *slots, uint32_t count) {
    tn_saved_type *saved = l->components.types[column.component];
    uint32_t number = l->components.numbers[column.component];
    if (number == TN_NO_INDEX || !count) return;
    const tn_record_info *info = &l->module->components[number];
    size_t room = (size_t)info->size + 1; /* a tag is converted too, which reports the fields that it has lost */
    void *value = tn_allocate(l->w, room);
    tn_obtained(l, value);
    for (size_t i = 0; i < count && goes_on(l); i++) {
        uint32_t index = tn_get_u32(slots + i * 4);
        if (!tn_expect(l, index < l->w->slots.count && l->w->slots.items[index].page)) break;
        tn_entity entity = tn_entity_at(l->w, index);
        tn_convert(l, saved, column.values + i * saved->size, info->type, info->initial, value, 1);
        if (goes_on(l)) tn_obtained(l, tn_apply(l->w, TN_CHANGE_ADD, entity, number, value));
    }
    tn_release(l->w, value, room);
}

static tn_table *table_for(tn_loader *l, const saved_column *columns, uint32_t count) {
    uint16_t components[TN_COMPONENT_BITS + 2];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = l->components.numbers[columns[i].component];
        if (!goes_in_a_table(l, number)) continue;
        uint32_t at = kept++;
        for (; at && components[at - 1] > number; at--) components[at] = components[at - 1];
        components[at] = (uint16_t)number;
    }
    components[kept] = TN_END;
    tn_table *table = tn_table_of(l->w, components);
    tn_obtained(l, table);
    return table;
}

/* Fills the rest of a chunk, or ends the table's rows, from `first`. Gives how many it took. */
static uint32_t fill_chunk(tn_loader *l, tn_chunk *chunk, const unsigned char *slots, uint32_t first, uint32_t rows,
                           const saved_column *columns, uint32_t column_count) {
    uint32_t count = tn_min_u32(rows - first, chunk->capacity - chunk->count);
    for (uint32_t i = 0, row = chunk->count; i < count; i++, row++) {
        uint32_t index = tn_get_u32(slots + (size_t)(first + i) * 4);
        tn_slot *slot = claim_slot(l, index);
        if (!slot) return count;
        *slot = (tn_slot){slot->generation, chunk->page, (uint16_t)row, 0};
        chunk->entities[row] = (tn_entity)slot->generation << 32 | index;
    }
    for (uint32_t i = 0; i < column_count; i++) {
        tn_saved_type *saved = l->components.types[columns[i].component];
        uint32_t number = l->components.numbers[columns[i].component];
        if (!goes_in_a_table(l, number)) continue;
        const tn_record_info *info = &l->module->components[number];
        tn_convert(l, saved, columns[i].values + first * saved->size, info->type, info->initial,
                   (char *)tn_search_column(chunk, number) + (size_t)chunk->count * info->size, count);
    }
    if (!chunk->count) tn_chunk_opened(l->w, chunk);
    chunk->count += count;
    return count;
}

static void read_table(tn_loader *l, saved_column *columns) {
    uint32_t column_count = tn_read_count(l, 4);
    for (uint32_t i = 0; i < column_count; i++) {
        uint64_t component = tn_read(l, 4);
        if (!tn_expect(l, component < l->components.count && (!i || component > columns[i - 1].component))) return;
        columns[i].component = (uint32_t)component;
    }
    uint32_t rows = tn_read_count(l, 4);
    const unsigned char *slots = tn_read_bytes(l, (uint64_t)rows * 4);
    for (uint32_t i = 0; i < column_count; i++)
        columns[i].values = tn_read_bytes(l, (uint64_t)rows * l->components.types[columns[i].component]->size);

    tn_table *table = rows && goes_on(l) ? table_for(l, columns, column_count) : NULL;
    for (uint32_t done = 0; table && done < rows && goes_on(l);) {
        tn_chunk *last = table->last;
        tn_chunk *chunk = last->count < last->capacity ? last : tn_next_chunk(l->w, table, last);
        if (tn_obtained(l, chunk) && chunk) done += fill_chunk(l, chunk, slots, done, rows, columns, column_count);
    }
    for (uint32_t i = 0; i < column_count && goes_on(l); i++)
        if (!goes_in_a_table(l, l->components.numbers[columns[i].component])) add_to_each(l, columns[i], slots, rows);
}

static void read_tables(tn_loader *l) {
    saved_column *columns = tn_scratch(l, l->components.count, sizeof *columns);
    for (uint32_t count = tn_read_count(l, 8); columns && count && goes_on(l); count--) read_table(l, columns);
}

static void read_loose(tn_loader *l) {
    for (uint32_t count = l->version > 1 ? tn_read_count(l, 8) : 0; count && goes_on(l); count--) {
        uint32_t component = (uint32_t)tn_read(l, 4);
        if (!tn_expect(l, component < l->components.count)) return;
        uint32_t holders = tn_read_count(l, 4);
        const unsigned char *slots = tn_read_bytes(l, (uint64_t)holders * 4);
        const unsigned char *values = tn_read_bytes(l, (uint64_t)holders * l->components.types[component]->size);
        if (goes_on(l)) add_to_each(l, (saved_column){component, values}, slots, holders);
    }
}

/* ---- Times ---- */

static void read_expiry(tn_loader *l, bool in_singleton, tn_entity entity, double time) {
    const tn_saved_records *records = in_singleton ? &l->singletons : &l->components;
    uint64_t record = tn_read(l, 4);
    uint64_t member = tn_read(l, 4);
    if (!tn_expect(l, record < records->count && member < records->types[record]->count && in_singleton == !entity))
        return;
    uint32_t number = records->numbers[record];
    if (number == TN_NO_INDEX || !tn_expect(l, in_singleton || tn_has_component(l->w, entity, number))) return;
    const tn_record_info *info = in_singleton ? &l->module->singletons[number] : &l->module->components[number];
    uint32_t successor = tn_timed_successor(l, records->types[record], info->type, (uint32_t)member);
    for (uint32_t timed = info->first_timed; timed < info->first_timed + info->timed_count; timed++)
        if (l->module->timed[timed].member == successor) tn_obtained(l, tn_set_expiry(l->w, entity, timed, time));
}

static void read_marks(tn_loader *l) {
    for (uint32_t count = tn_read_count(l, 21); count && goes_on(l); count--) {
        tn_entity entity = tn_read(l, 8);
        double time = tn_read_double(l);
        uint32_t kind = (uint32_t)tn_read(l, 1);
        if (!tn_expect(l, kind >= (l->version < 3 ? (uint32_t)TN_ONCE : TN_SAVED_EXPIRY) &&
                              kind <= TN_SAVED_SINGLETON_EXPIRY && (!entity || tn_is_alive(l->w, entity))))
            return;
        if (kind >= TN_SAVED_EXPIRY)
            read_expiry(l, kind == TN_SAVED_SINGLETON_EXPIRY, entity, time);
        else
            tn_read_rule_mark(l, (tn_ledger_kind)kind, entity, time);
    }
}

static void read_posts(tn_loader *l) {
    for (uint32_t count = tn_read_count(l, 20); count && goes_on(l); count--) {
        tn_entity target = tn_read(l, 8);
        double time = tn_read_double(l);
        uint64_t event = tn_read(l, 4);
        if (!tn_expect(l, event < l->events.count && (!target || tn_is_alive(l->w, target)))) return;
        const unsigned char *bytes = tn_read_bytes(l, l->events.types[event]->size);
        uint32_t number = l->events.numbers[event];
        if (number == TN_NO_INDEX) continue;
        char *value = tn_schedule_post(l->w, number, target, time);
        const tn_event_info *info = &l->module->events[number];
        if (tn_obtained(l, value)) tn_convert(l, l->events.types[event], bytes, info->type, info->initial, value, 1);
    }
}

void tn_read_state(tn_loader *l) {
    void (*const parts[])(tn_loader *) = {read_clocks,     read_systems,   tn_read_rulesets, tn_read_picks,
                                          read_singletons, read_slots,     read_tables,      read_loose,
                                          read_marks,      tn_read_limits, read_posts,       tn_read_links};
    for (size_t i = 0; i < sizeof parts / sizeof *parts && goes_on(l); i++) parts[i](l);
}
