// The tables of blocks, handlers, events and prefabs.
#include <stdlib.h>
#include <string.h>

#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/module/module.h"
#include "c/names.h"
#include "c/systems.h"

static const char *describe_blocks(Schema *schema, const char *hint, SystemBlock *const *blocks, int count) {
    Emitter *emitter = schema->emitter;
    StringList items = {0};
    for (int i = 0; i < count; i++)
        PUSH(emitter->arena, items,
             format(emitter, "{%s, %d}", block_name(emitter, blocks[i]), blocks[i]->system->index));
    return add_list(schema, "tn_block_info", hint, items);
}

const char *describe_watchers(Schema *schema, const char *hint, SystemBlockList handlers) {
    Emitter *emitter = schema->emitter;
    StringList items = {0};
    FOR_EACH(SystemBlock *, handler, handlers)
        PUSH(emitter->arena, items,
             format(emitter, "{%s, %d, %s, %s}", block_name(emitter, *handler), (*handler)->system->index,
                    filter_number(emitter, (*handler)->filter), c_where(emitter, (*handler)->span)));
    return add_list(schema, "tn_watcher_info", hint, items);
}

const SystemBlockList *watchers_by_component(Emitter *emitter, BlockKind kind) {
    SystemBlockList *lists = NEW_ARRAY(emitter->arena, SystemBlockList, emitter->program->components.count);
    FOR_EACH(SystemBlock *, handler, emitter->program->blocks[kind]) {
        FOR_EACH(Term, term, (*handler)->filter->terms) {
            FOR_EACH(Record *, component, term->components) {
                SystemBlockList *list = &lists[(*component)->index];
                if (!list->count || LAST(*list) != *handler) PUSH(emitter->arena, *list, *handler);
            }
        }
    }
    return lists;
}

static void describe_kind(Schema *schema, BlockKind kind, const char *field) {
    SystemBlockList blocks = schema->emitter->program->blocks[kind];
    if (!blocks.count) return;
    const char *list = kind > BLOCK_EVENT ? describe_watchers(schema, field, blocks)
                                          : describe_blocks(schema, field, blocks.items, blocks.count);
    add_line(schema->emitter->arena, &schema->fields, ".%s = %s,", field, list);
}

static void describe_periods(Schema *schema) {
    Emitter *emitter = schema->emitter;
    SystemBlockList blocks = emitter->program->blocks[BLOCK_FIXED];
    StringList items = {0};
    for (int first = 0, end = 0; first < blocks.count; first = end) {
        double period = blocks.items[first]->period;
        while (end < blocks.count && blocks.items[end]->period == period) end++;
        PUSH(emitter->arena, items,
             format(emitter, "{%s, %s}", c_scalar(emitter, basic_type(TYPE_F64), (Scalar){.real = period}),
                    describe_blocks(schema, "on_step", blocks.items + first, end - first)));
    }
    add_table(schema, "tn_period_info", "periods", "period_count", items);
}

static void describe_events(Schema *schema) {
    Emitter *emitter = schema->emitter;
    StringList items = {0};
    FOR_EACH(Record *, each, emitter->program->events) {
        const Record *event = *each;
        StringList handlers = {0};
        FOR_EACH(SystemBlock *, handler, event->handlers)
            PUSH(emitter->arena, handlers,
                 format(emitter, "{%s, %s}", block_name(emitter, *handler),
                        c_scalar(emitter, basic_type(TYPE_I32),
                                 (Scalar){.bits = (uint64_t)(int64_t)(*handler)->priority})));
        const EventNames *names = event_names(emitter, event);
        const char *type = describe_type(schema, event->type);
        const char *size = event->fields.count ? format(emitter, "sizeof(%s)", c_type(emitter, event->type)) : "0";
        const char *list =
            add_list(schema, "tn_handler_info", format(emitter, "on_%s", event->declared.name), handlers);
        const char *where =
            c_where(emitter, event->handlers.count ? event->handlers.items[0]->span : event->declared.span);
        PUSH(emitter->arena, items,
             format(emitter, "{%s, %s, %s, %s, %s, %s, %s}", type, describe_defaults(emitter, event->type), where, size,
                    list, names->deliver, names->tell));
    }
    add_table(schema, "tn_event_info", "events", "event_count", items);
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(const Prefab *const *)a)->declared.name, (*(const Prefab *const *)b)->declared.name);
}

const Prefab **prefabs_by_name(Emitter *emitter) {
    int count = emitter->program->prefabs.count;
    const Prefab **sorted = NEW_ARRAY(emitter->arena, const Prefab *, count);
    for (int i = 0; i < count; i++) sorted[i] = emitter->program->prefabs.items[i];
    qsort(sorted, (size_t)count, sizeof *sorted, by_name);
    return sorted;
}

static int by_component(const void *a, const void *b) {
    return (*(Expr *const *)a)->type->record->index - (*(Expr *const *)b)->type->record->index;
}

static const char *describe_prefab(Schema *schema, const Prefab *prefab) {
    Emitter *emitter = schema->emitter;
    ExprList parts = {0};
    FOR_EACH(Expr *, part, prefab->parts) PUSH(emitter->arena, parts, *part);
    if (parts.count) qsort(parts.items, (size_t)parts.count, sizeof *parts.items, by_component);
    RecordList components = {0};
    StringList values = {0};
    StringList loose_parts = {0};
    FOR_EACH(Expr *, part, parts) {
        Record *component = (*part)->type->record;
        PUSH(emitter->arena, components, component);
        const char *value =
            component->fields.count ? format(emitter, "&%s", c_constant(emitter, (*part)->type, *part)) : "NULL";
        if (component->loose)
            PUSH(emitter->arena, loose_parts, format(emitter, "{%s, %s}", record_number(emitter, component), value));
        else if (component->fields.count)
            PUSH(emitter->arena, values, value);
    }
    const char *name = prefab->declared.name;
    const char *array = add_array(schema, "void *const", format(emitter, "%s_values", name), values);
    const char *loose = add_list(schema, "tn_loose_part", format(emitter, "%s_loose_parts", name), loose_parts);
    return format(emitter, "{%s, %s, %s, %s}", c_string(emitter, name), shape_number(emitter, components), array,
                  loose);
}

void describe_systems(Schema *schema) {
    Emitter *emitter = schema->emitter;
    StringList systems = {0};
    FOR_EACH(System *, system, emitter->program->systems)
        PUSH(emitter->arena, systems,
             format(emitter, "{%s, %s}", c_string(emitter, (*system)->declared.name),
                    c_former_names(emitter, &(*system)->declared)));
    add_table(schema, "tn_name_info", "systems", "system_count", systems);
    describe_kind(schema, BLOCK_INIT, "on_init");
    describe_kind(schema, BLOCK_LOAD, "on_load");
    describe_kind(schema, BLOCK_UPDATE, "on_update");
    describe_kind(schema, BLOCK_SHUTDOWN, "on_shutdown");
    describe_kind(schema, BLOCK_ENTER, "on_enter");
    describe_kind(schema, BLOCK_EXIT, "on_exit");
    describe_periods(schema);
    describe_events(schema);

    const Prefab **prefabs = prefabs_by_name(emitter);
    StringList items = {0};
    for (int i = 0; i < emitter->program->prefabs.count; i++)
        PUSH(emitter->arena, items, describe_prefab(schema, prefabs[i]));
    add_table(schema, "tn_prefab_info", "prefabs", "prefab_count", items);
}
