/* Writes a save. Nothing in it depends on the world's past allocations, so equal worlds give equal bytes. */
#include <stdlib.h>

#include <tenet/choosing.h>

#include "saver.h"

unsigned char *tn_extend_save(saver *s, uint64_t size) {
    tn_buffer *out = &s->out;
    if (s->is_scouting) return NULL;
    if (!s->has_failed && size > out->capacity - out->size) {
        uint64_t wanted = out->size + size + out->size / 4 + 256;
        void *grown = wanted > SIZE_MAX / 2
                          ? NULL
                          : s->w->config.allocate(s->w->config.user, out->data, out->capacity, (size_t)wanted);
        s->has_failed = !grown;
        if (grown) *out = (tn_buffer){grown, out->size, (size_t)wanted};
    }
    if (s->has_failed) return NULL;
    out->size += (size_t)size;
    return out->data + out->size - size;
}

/* Fills in four bytes that were left for it. */
static void put_at(const saver *s, size_t place, uint32_t value) {
    if (!s->has_failed && !s->is_scouting) tn_put_number(s->out.data + place, value, 4);
}

static void put_text(saver *s, const char *text) {
    size_t size = strlen(text) + 1;
    unsigned char *at = tn_extend_save(s, size);
    if (at) memcpy(at, text, size);
}

void tn_put_name(saver *s, tn_name name) {
    put_text(s, name.text);
    put(s, name.hash, 8);
    for (uint64_t former; (former = tn_take_former_name(&name)) != 0;) put(s, former, 8);
    put(s, 0, 8);
}

/* ---- Values ---- */

static bool is_saved(const saver *s, const tn_member *field) {
    return !field->is_transient || (s->keeps_pointers && tn_has_pointer(field->type));
}

static size_t saved_size(const saver *s, const tn_type *type) {
    if (type->kind == TN_KIND_LINE) return TN_SAVED_LINE_SIZE;
    if (type->kind == TN_KIND_LIST) return 4 + saved_size(s, type->members[1].type);
    size_t size =
        (type->kind == TN_KIND_POINTER && !s->keeps_pointers) || type->kind == TN_KIND_RECORD ? 0 : type->size;
    for (uint32_t i = 0; type->kind == TN_KIND_RECORD && i < type->count; i++)
        if (is_saved(s, &type->members[i])) size += saved_size(s, type->members[i].type);
    return type->kind == TN_KIND_ARRAY ? saved_size(s, type->element) * type->count : size;
}

/* Processors and C compilers differ over which NaN an operation gives, and no program can tell them apart. */
static void settle_nans(unsigned char *at, size_t stride, size_t size, size_t count) {
    uint64_t sign = (uint64_t)1 << (size * 8 - 1);
    uint64_t infinity = size == 4 ? 0x7F800000 : UINT64_C(0x7FF0000000000000);
    for (; count--; at += stride)
        if ((at[size - 1] & 0x7F) == 0x7F && (tn_get_number(at, size) & ~sign) > infinity)
            tn_put_number(at, infinity | infinity >> 1, size);
}

uint32_t tn_number_string(void *user, tn_string string) {
    saver *s = user;
    if (!*tn_text(s->w, string)) return 0;
    if (!s->string_numbers[string] && TN_RESERVE(s->w, s->strings, 1)) {
        s->strings.items[s->strings.count++] = string;
        s->string_numbers[string] = s->strings.count;
    }
    s->has_failed |= !s->string_numbers[string];
    return s->string_numbers[string];
}

/* Goes a field at a time over many values, so that the type is looked at once for them all. */
static void pack(saver *s, const tn_type *type, unsigned char *to, size_t to_stride, const char *from,
                 size_t from_stride, size_t count) {
    if (type->kind == TN_KIND_RECORD) {
        for (uint32_t i = 0; i < type->count; i++) {
            const tn_member *field = &type->members[i];
            if (!is_saved(s, field)) continue;
            pack(s, field->type, to, to_stride, from + field->offset, from_stride, count);
            to += saved_size(s, field->type);
        }
    } else if (type->kind == TN_KIND_ARRAY) {
        size_t size = saved_size(s, type->element);
        for (size_t i = 0; i < count && size; i++)
            pack(s, type->element, to + i * to_stride, size, from + i * from_stride, type->element->size, type->count);
    } else if (type->kind == TN_KIND_LIST) {
        const tn_member *items = &type->members[1];
        const tn_type *element = items->type->element;
        size_t size = saved_size(s, element);
        for (; count--; to += to_stride, from += from_stride) {
            int32_t stored;
            memcpy(&stored, from, sizeof stored);
            tn_put_number(memset(to, 0, 4 + size * items->type->count), tn_length_of_list(type, stored), 4);
            pack(s, element, to + 4, size, from + items->offset, element->size, tn_length_of_list(type, stored));
        }
    } else if (type->kind == TN_KIND_STRING) {
        for (size_t i = 0; i < count; i++) {
            tn_string string;
            memcpy(&string, from + i * from_stride, sizeof string);
            tn_put_number(to + i * to_stride, tn_number_string(s, string), 4);
        }
    } else if (type->kind == TN_KIND_LINE) {
        for (size_t i = 0; i < count; i++) {
            tn_line line; /* a posted event's bytes have no alignment */
            memcpy(&line, from + i * from_stride, sizeof line);
            memset(to + i * to_stride, 0, TN_SAVED_LINE_SIZE);
            if (s->module->lines)
                s->module->lines->code->pack(s->module, &line, to + i * to_stride, tn_number_string, s);
        }
    } else if (type->kind != TN_KIND_POINTER || s->keeps_pointers) {
        tn_copy_numbers(to, to_stride, from, from_stride, type->size, count);
        if (type->kind == TN_KIND_F32 || type->kind == TN_KIND_F64) settle_nans(to, to_stride, type->size, count);
    }
}

static bool has_choice(const saver *s, const tn_type *type) {
    if (type->is_choice || type->element) return !type->element || has_choice(s, type->element);
    for (uint32_t i = 0; type->kind >= TN_KIND_RECORD && i < type->count; i++)
        if (has_choice(s, type->members[i].type)) return true;
    return false;
}

static void find_choices(saver *s, const tn_type *type, const char *values, size_t count) {
    if (!has_choice(s, type)) return;
    for (; count--; values += type->size) {
        if (type->is_choice) {
            s->has_failed |= !TN_RESERVE(s->w, s->choice_keys, 1);
            if (s->has_failed) return;
            memcpy(&s->choice_keys.items[s->choice_keys.count++], values + offsetof(tn_choice, key), sizeof(uint64_t));
        } else if (type->kind == TN_KIND_LIST) {
            int32_t stored;
            memcpy(&stored, values, sizeof stored);
            find_choices(s, type->members[1].type->element, values + type->members[1].offset,
                         tn_length_of_list(type, stored));
        } else if (type->element) {
            find_choices(s, type->element, values, type->count);
        } else {
            for (const tn_member *field = type->members; field != type->members + type->count; field++)
                if (is_saved(s, field)) find_choices(s, field->type, values + field->offset, 1);
        }
    }
}

static void put_values(saver *s, const tn_type *type, const void *values, size_t count) {
    if (s->is_scouting) find_choices(s, type, values, count);
    size_t size = saved_size(s, type);
    unsigned char *at = tn_extend_save(s, (uint64_t)size * count);
    if (at && size) pack(s, type, at, size, values, type->size, count);
}

/* ---- The program ---- */

/* How many of a record's first `count` fields a save holds. */
static uint32_t count_saved_fields(const saver *s, const tn_type *record, uint32_t count) {
    uint32_t saved = 0;
    for (uint32_t i = 0; i < count; i++) saved += is_saved(s, &record->members[i]);
    return saved;
}

static bool has_former_names(const tn_line_table *table, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (table->placeholders[first + i].was) return true;
    return false;
}

/* These tell a later build that the save knows their new names. */
static void put_renamed_placeholders(saver *s, const tn_line_table *table) {
    for (uint32_t i = 0; i < table->line_count; i++) {
        const tn_line_info *line = &table->lines[i];
        if (!has_former_names(table, line->first_placeholder, line->placeholder_count)) continue;
        put(s, tn_number_string(s, line->id), 4);
        put(s, line->placeholder_count, 4);
        for (uint32_t k = 0; k < line->placeholder_count; k++) {
            const tn_placeholder_info *placeholder = &table->placeholders[line->first_placeholder + k];
            tn_put_name(s, tn_name_of(placeholder->name, placeholder->was));
        }
    }
    put(s, 0, 4);
}

static void put_types(saver *s) {
    const tn_line_table *lines = s->module->lines;
    put(s, s->module->type_count, 4);
    for (uint32_t i = 0; i < s->module->type_count; i++) {
        const tn_type *type = s->module->types[i];
        bool has_renames = type->kind == TN_KIND_LINE && lines && has_former_names(lines, 0, lines->placeholder_count);
        put(s, type->index ? TN_SAVED_TABLE : has_renames ? TN_SAVED_LINE_AND_RENAMES : type->kind, 1);
        tn_put_name(s, tn_name_of(type->name, type->was));
        if (has_renames) put_renamed_placeholders(s, lines);
        if (type->kind == TN_KIND_RECORD || type->kind == TN_KIND_LIST)
            put(s, count_saved_fields(s, type, type->count), 4);
        if (type->kind == TN_KIND_ENUM || type->kind == TN_KIND_ARRAY) put(s, type->count, 4);
        if (type->kind == TN_KIND_ENUM) put(s, type->size, 1);
        if (type->kind == TN_KIND_ARRAY) put(s, type->element->number, 4);
        if (type->index) put(s, type->index->number, 4);
        for (uint32_t k = 0; type->members && type->kind != TN_KIND_LINE && k < type->count; k++) {
            if (!is_saved(s, &type->members[k])) continue;
            tn_put_name(s, tn_name_of(type->members[k].name, type->members[k].was));
            if (type->members[k].type) put(s, type->members[k].type->number, 4);
        }
    }
    put(s, s->module->component_count, 4);
    for (uint32_t i = 0; i < s->module->component_count; i++) put(s, s->module->components[i].type->number, 4);
    put(s, s->module->singleton_count, 4);
    for (uint32_t i = 0; i < s->module->singleton_count; i++) put(s, s->module->singletons[i].type->number, 4);
    put(s, s->module->event_count, 4);
    for (uint32_t i = 0; i < s->module->event_count; i++) put(s, s->module->events[i].type->number, 4);
}

static void put_clocks_and_systems(saver *s) {
    const tn_world *w = s->w;
    put(s, w->config.seed, 8);
    put(s, w->world_stream, 8);
    put_double(s, w->now);
    put_double(s, w->dt);
    put(s, w->is_initialised, 1);
    put(s, s->module->period_count, 4);
    for (uint32_t i = 0; i < s->module->period_count; i++) {
        put_double(s, s->module->periods[i].seconds);
        put_double(s, w->clocks[i]);
    }
    put(s, s->module->system_count, 4);
    for (uint32_t i = 0; i < s->module->system_count; i++)
        tn_put_name(s, tn_name_of(s->module->systems[i].name, s->module->systems[i].was));
    for (uint32_t i = 0; i < s->module->system_count; i++)
        put(s, (w->disabled_systems[i] ? TN_SAVED_DISABLED : 0U) | (w->new_systems[i] ? TN_SAVED_UNSTARTED : 0U), 1);
}

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static bool is_in_a_choice(const saver *s, const tn_ruleset_info *info, int32_t rule) {
    if (!s->choice_keys.count) return false;
    uint64_t key = tn_key_of_rule(info, rule);
    return bsearch(&key, s->choice_keys.items, s->choice_keys.count, sizeof key, ascending);
}

/* A save has only the rules with state or a choice, and the renamed ones, which tell a later build that it knows their
 * new names. */
static void put_rules(saver *s, uint32_t ruleset, uint32_t *total) {
    const tn_ruleset_info *info = &s->module->rulesets[ruleset];
    uint32_t *numbers = s->owner_numbers + info->first_rule;
    const tn_history *history = s->w->rulesets[ruleset].history;
    uint32_t before = *total;
    for (uint32_t i = 0; i < info->rule_count; i++)
        if (numbers[i] || history[i + 1].order || !tn_rule_is_enabled(s->w, ruleset, (int32_t)i + 1) ||
            is_in_a_choice(s, info, (int32_t)i + 1) || (info->former_hashes && info->former_hashes[i]))
            numbers[i] = ++*total;
    put(s, s->w->rulesets[ruleset].stream, 8);
    put(s, s->w->rulesets[ruleset].plays, 8);
    put(s, *total - before, 4);
    for (uint32_t i = 0; i < info->rule_count; i++)
        if (numbers[i]) tn_put_name(s, tn_saved_rule_name(info, i + 1));
    for (int32_t rule = 1; rule <= (int32_t)info->rule_count; rule++) {
        if (!numbers[rule - 1]) continue;
        put(s, !tn_rule_is_enabled(s->w, ruleset, rule), 1);
        put(s, tn_runs_of(&s->w->rulesets[ruleset], rule), 8);
        put(s, history[rule].order, 8);
        put_double(s, history[rule].time);
    }
}

static bool has_been_used(const saver *s, const tn_pick_info *pick) {
    const tn_pick_form *form = &s->module->pick_forms[pick->form];
    if (!form->keys.entries) return false;
    if (form->ledger) return tn_ledger_has_state(s->w, form->ledger - 1);
    return s->w->picks[pick->state + TN_PICK_USED_COUNT] != 0;
}

static void put_rulesets(saver *s, uint32_t *total) {
    const tn_module *module = s->module;
    for (uint32_t i = 0; i < module->pick_count; i++)
        if (has_been_used(s, &module->picks[i])) s->owner_numbers[module->picks[i].owner] = 1;
    for (uint32_t i = 0; module->ledgers && i < module->ledgers->first_limits[module->rule_count]; i++)
        if (tn_ledger_has_state(s->w, i)) s->owner_numbers[module->ledgers->items[i].owner] = 1;

    put(s, module->ruleset_count, 4);
    for (uint32_t i = 0; i < module->ruleset_count; i++)
        tn_put_name(s, tn_name_of(module->rulesets[i].name, module->rulesets[i].was));
    for (uint32_t i = 0; i < module->ruleset_count; i++) put_rules(s, i, total);
}

static void put_pick(saver *s, const tn_pick_info *pick) {
    const tn_pick_form *form = &s->module->pick_forms[pick->form];
    put(s, s->owner_numbers[pick->owner] - 1, 4);
    put(s, form->keys.block, 4);
    put(s, form->keys.place, 4);
    put(s, form->keys.twin, 4);
    put(s, (form->keys.is_unique ? TN_SAVED_UNIQUE : 0U) | (form->enumeration ? TN_SAVED_OF_AN_ENUM : 0U), 1);
    if (form->enumeration) put(s, form->enumeration - 1, 4);
    put(s, form->count, 4);
    for (uint32_t word = TN_PICK_LATEST; word < TN_PICK_WORDS(form->count); word++)
        put(s, s->w->picks[pick->state + word], 4);
    for (uint32_t i = 0; i < form->count; i++) put(s, form->keys.entries[pick->first_key + i], 8);
    if (form->ledger)
        tn_put_ledger(s, form->ledger - 1);
    else
        put(s, 0, 1);
}

/* An unused `pick` is saved along with its used siblings, so that a later build does not mistake one for the other. The
 * functions and systems are numbered after the `rule_count` saved rules. */
static void put_picks(saver *s, uint32_t rule_count) {
    const tn_module *module = s->module;
    uint32_t *numbers = s->owner_numbers + module->rule_count;
    uint32_t total = rule_count;
    for (uint32_t i = 0; i < module->pick_owner_count; i++)
        if (numbers[i] || (module->former_pick_owners && module->former_pick_owners[i])) numbers[i] = ++total;
    put(s, total - rule_count, 4);
    for (uint32_t i = 0; i < module->pick_owner_count; i++)
        if (numbers[i]) tn_put_name(s, tn_pick_owner_name(module, i));

    size_t count_at = s->out.size;
    uint32_t count = 0;
    put(s, 0, 4);
    for (uint32_t first = 0, end = 0; first < module->pick_count; first = end) {
        end = tn_end_of_siblings(module, first);
        bool is_any_used = false;
        for (uint32_t i = first; i < end; i++) is_any_used |= has_been_used(s, &module->picks[i]);
        for (uint32_t i = first; i < end && is_any_used; i++) {
            if (!tn_form_of_pick(module, i)->keys.entries) continue;
            put_pick(s, &module->picks[i]);
            count++;
        }
    }
    put_at(s, count_at, count);
}

/* ---- Entities ---- */

static void put_slots(saver *s) {
    const tn_world *w = s->w;
    put(s, w->slots.count, 4);
    unsigned char *at = tn_extend_save(s, (uint64_t)w->slots.count * 4);
    if (at && w->slots.count) tn_copy_numbers(at, 4, &w->slots.items->generation, sizeof(tn_slot), 4, w->slots.count);
    for (uint32_t link = w->free_slot; link; link = tn_next_free(&w->slots.items[link - 1])) put(s, link, 4);
    put(s, 0, 4);
}

static void put_table(saver *s, const tn_table *table) {
    uint32_t rows = 0;
    uint32_t column_count = table->last->column_count;
    for (const tn_chunk *chunk = table->first; chunk; chunk = chunk->next) rows += chunk->count;
    put(s, table->component_count, 4);
    for (uint32_t i = 0; i < table->component_count; i++) put(s, table->components[i], 4);
    put(s, rows, 4);
    for (const tn_chunk *chunk = table->first; chunk; chunk = chunk->next) {
        unsigned char *at = tn_extend_save(s, (uint64_t)chunk->count * 4);
        for (size_t row = 0; at && row < chunk->count; row++) tn_put_number(at + row * 4, chunk->entities[row], 4);
    }
    for (uint32_t i = 0; i < column_count; i++) {
        const tn_type *type = s->module->components[table->last->columns[i].component].type;
        for (const tn_chunk *chunk = table->first; chunk && chunk->count; chunk = chunk->next)
            put_values(s, type, chunk->columns[i].data, chunk->count);
    }
}

/* The slot of this row's member. A listed set goes in loop order, and any other by slot, so it is `index` or later. */
static uint32_t next_member(const tn_world *w, const tn_set *set, uint32_t row, uint32_t index) {
    if (set->info->loose & TN_LISTED) return (uint32_t)*tn_entity_in(set, row, set->info->size);
    while (!w->slots.items[index].page || !tn_is_in_set(w, index, set->info->loose)) index++;
    return index;
}

static void put_set(saver *s, const tn_set *set) {
    const tn_record_info *info = set->info;
    put(s, (uint32_t)(info - s->module->components), 4);
    put(s, set->count, 4);
    size_t slots_at = s->out.size;
    tn_extend_save(s, (uint64_t)set->count * 4);
    for (uint32_t row = 0, index = 0; row < set->count; row++, index++) {
        index = next_member(s->w, set, row, index);
        put_at(s, slots_at + (size_t)row * 4, index);
        if (info->size) put_values(s, info->type, tn_loose_at(s->w, index, info->loose, info->size), 1);
    }
}

static void put_storage(saver *s) {
    const tn_world *w = s->w;
    put(s, w->occupied_tables, 4);
    for (const tn_listing *link = w->matches[s->module->filter_count].first; link; link = link->next)
        put_table(s, link->table);
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->module->set_count; i++) count += w->sets[i].count != 0;
    put(s, count, 4);
    for (uint32_t i = 0; i < s->module->set_count; i++)
        if (w->sets[i].count) put_set(s, &w->sets[i]);
}

/* ---- Times ---- */

static int by_order(const void *a, const void *b) {
    return (((const tn_mark *)a)->order > ((const tn_mark *)b)->order) -
           (((const tn_mark *)a)->order < ((const tn_mark *)b)->order);
}

static const tn_type *record_of(const saver *s, const tn_timed_info *field) {
    return (field->in_singleton ? s->module->singletons : s->module->components)[field->record].type;
}

static bool matters(const saver *s, const tn_mark *mark) {
    if (mark->key >> TN_KIND_SHIFT != TN_EXPIRY) return false;
    const tn_timed_info *field = &s->module->timed[tn_key_number(mark->key)];
    return !record_of(s, field)->members[field->member].is_transient;
}

/* Leaves in `s->marks` those that still matter, oldest first. */
static void gather(saver *s, const tn_mark *marks, uint32_t count, bool are_posts) {
    s->marks.count = 0;
    s->has_failed |= !TN_RESERVE(s->w, s->marks, count);
    for (uint32_t i = 0; i < count && !s->has_failed; i++) {
        if (marks[i].entity && !tn_is_alive(s->w, marks[i].entity)) continue;
        if (are_posts || matters(s, &marks[i])) s->marks.items[s->marks.count++] = marks[i];
    }
    if (s->marks.count) qsort(s->marks.items, s->marks.count, sizeof *marks, by_order);
}

static void put_marks(saver *s) {
    put(s, s->marks.count, 4);
    for (uint32_t i = 0; i < s->marks.count; i++) {
        const tn_mark *mark = &s->marks.items[i];
        put(s, mark->entity, 8);
        put_double(s, mark->time);
        const tn_timed_info *field = &s->module->timed[tn_key_number(mark->key)];
        put(s, field->in_singleton ? TN_SAVED_SINGLETON_EXPIRY : TN_SAVED_EXPIRY, 1);
        put(s, field->record, 4);
        put(s, count_saved_fields(s, record_of(s, field), field->member), 4);
    }
}

static void put_posts(saver *s) {
    gather(s, s->w->posts.items, s->w->posts.count, true);
    put(s, s->marks.count, 4);
    for (uint32_t i = 0; i < s->marks.count; i++) {
        const tn_mark *post = &s->marks.items[i];
        put(s, post->entity, 8);
        put_double(s, post->time);
        put(s, post->key, 4);
        put_values(s, s->module->events[post->key].type, s->w->events[post->key].posted.items + post->place, 1);
    }
}

/* ---- Links ---- */

static int by_age(const void *a, const void *b) {
    return ((*(tn_link *const *)a)->order > (*(tn_link *const *)b)->order) -
           ((*(tn_link *const *)a)->order < (*(tn_link *const *)b)->order);
}

static void put_link(saver *s, const tn_type *type, const tn_link_store *store, tn_link *link) {
    put(s, link->ends[TN_FROM], 4);
    put(s, link->ends[TN_TO], 4);
    put_values(s, type, tn_data_of_link(store, link), 1);
    size_t count_at = s->out.size;
    uint32_t count = 0;
    put(s, 0, 4);
    for (uint32_t i = 0; store->timed_count && i < type->count; i++) {
        if (!type->members[i].is_timed || type->members[i].is_transient || *tn_link_deadline(type, link, i) < 0)
            continue;
        put(s, count_saved_fields(s, type, i), 4);
        put_double(s, *tn_link_deadline(type, link, i));
        count++;
    }
    put_at(s, count_at, count);
}

static void put_relation(saver *s, uint32_t relation) {
    const tn_link_store *store = s->w->link_stores ? &s->w->link_stores[relation] : NULL;
    put(s, store ? store->count : 0, 4);
    if (!store || !store->count) return;
    tn_link **links = tn_allocate(s->w, store->count * sizeof(tn_link *));
    s->has_failed |= !links;
    if (!links) return;
    for (uint32_t number = 1, count = 0; count < store->count; number++)
        if (tn_link_at(store, number)->order) links[count++] = tn_link_at(store, number);
    qsort((void *)links, store->count, sizeof(tn_link *), by_age);
    for (uint32_t i = 0; i < store->count; i++)
        put_link(s, s->module->relations->items[relation].type, store, links[i]);
    tn_release(s->w, (void *)links, store->count * sizeof(tn_link *));
}

static void put_relations(saver *s) {
    const tn_relation_table *relations = s->module->relations;
    if (!relations) return;
    put(s, relations->count, 4);
    for (uint32_t i = 0; i < relations->count; i++) put(s, relations->items[i].type->number, 4);
    for (uint32_t i = 0; i < relations->count; i++) put_relation(s, i);
}

/* ---- The whole ---- */

static void put_singletons(saver *s) {
    for (uint32_t i = 0; i < s->module->singleton_count; i++)
        put_values(s, s->module->singletons[i].type, s->w->singletons[i], 1);
}

static void scout(saver *s) {
    s->is_scouting = true;
    put_singletons(s);
    put_storage(s);
    put_posts(s);
    put_relations(s);
    s->is_scouting = false;
    if (s->choice_keys.count) qsort(s->choice_keys.items, s->choice_keys.count, sizeof(uint64_t), ascending);
}

static void put_world(saver *s) {
    const tn_world *w = s->w;
    if (s->module->choice_type) scout(s);
    tn_extend_save(s, TN_SAVE_HEADER_SIZE);
    gather(s, w->marks.items, w->marks.capacity, false);
    put_types(s);
    put_clocks_and_systems(s);
    uint32_t rule_count = 0;
    put_rulesets(s, &rule_count);
    put_picks(s, rule_count);
    put_singletons(s);
    put_slots(s);
    put_storage(s);
    put_marks(s);
    tn_put_limits(s);
    put_posts(s);
    put_relations(s);

    size_t strings_at = s->out.size;
    put(s, s->strings.count, 4);
    for (uint32_t i = 0; i < s->strings.count; i++) put_text(s, tn_text(w, s->strings.items[i]));
    if (s->has_failed) return;

    unsigned char *header = s->out.data;
    memcpy(header, TN_SAVE_MAGIC, TN_SAVE_VERSION_AT);
    tn_put_number(header + TN_SAVE_VERSION_AT, TN_SAVE_VERSION, 4);
    tn_put_number(header + TN_SAVE_SIZE_AT, s->out.size, 8);
    tn_put_number(header + TN_SAVE_STRINGS_AT, strings_at, 8);
    tn_put_number(header + TN_SAVE_CHECKSUM_AT, tn_checksum(header, s->out.size), 8);
}

bool tn_write_save(tn_world *world, bool keeps_pointers, tn_buffer *saved) {
    saver s = {0};
    s.w = world;
    s.keeps_pointers = keeps_pointers;
    s.module = world->module;
    size_t string_count = (size_t)s.module->string_count + world->strings.count;
    size_t numbers_size = (string_count + s.module->rule_count + s.module->pick_owner_count) * sizeof(uint32_t);
    s.string_numbers = tn_allocate_zeros(world, numbers_size);
    s.has_failed = !s.string_numbers;
    if (s.string_numbers) {
        s.owner_numbers = s.string_numbers + string_count;
        put_world(&s);
    }
    tn_release(world, s.string_numbers, numbers_size);
    TN_RELEASE(world, s.strings);
    TN_RELEASE(world, s.marks);
    TN_RELEASE(world, s.choice_keys);
    *saved = s.out;
    if (s.has_failed) tn_buffer_free(world, saved);
    return !s.has_failed;
}

tn_status tn_save(tn_world *world, tn_buffer *saved) {
    if (saved) *saved = (tn_buffer){NULL, 0, 0};
    if (!world) return TN_BAD_ARGUMENT;
    tn_status status = tn_admit_idle(world, "tn_save");
    if (status != TN_OK) return status;
    if (!saved) return tn_refuse(world, TN_BAD_ARGUMENT, "tn_save", "the buffer is NULL");
    return tn_write_save(world, false, saved) ? TN_OK : tn_no_memory(world, "tn_save");
}

void tn_buffer_free(tn_world *world, tn_buffer *saved) {
    if (!world || !saved) return;
    tn_release(world, saved->data, saved->capacity);
    *saved = (tn_buffer){NULL, 0, 0};
}
