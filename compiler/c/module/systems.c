// The tables of blocks, handlers, events and prefabs.
#include "c/code/code.h"
#include "c/module/descriptor.h"

static const char *c_where(Emitter *emitter, Span span) {
    return c_string(emitter, where_text(emitter->arena, emitter->image, span));
}

static Descriptor describe_block(Emitter *emitter, const SystemBlock *block) {
    Descriptor info = {.emitter = emitter};
    set_field(&info, "run", use_routine_of(emitter, block));
    set_number(&info, "system", block->system->index);
    return info;
}

static const char *describe_blocks(Emitter *emitter, const char *hint, SystemBlockList blocks) {
    StringList items = {0};
    FOR_EACH(SystemBlock *, block, blocks) {
        Descriptor info = describe_block(emitter, *block);
        add_descriptor(&items, &info);
    }
    return add_list(emitter, "tn_block_info", hint, items);
}

const char *describe_watchers(Emitter *emitter, const char *hint, SystemBlockList handlers) {
    StringList items = {0};
    FOR_EACH(SystemBlock *, handler, handlers) {
        Descriptor info = describe_block(emitter, *handler);
        set_field(&info, "filter", c_filter_id(emitter, (*handler)->filter));
        set_field(&info, "where", c_where(emitter, (*handler)->span));
        add_descriptor(&items, &info);
    }
    return add_list(emitter, "tn_watcher_info", hint, items);
}

static StringList describe_periods(Emitter *emitter) {
    StringList items = {0};
    FOR_EACH(const Period, period, emitter->image->periods) {
        Descriptor info = {.emitter = emitter};
        set_field(&info, "seconds", c_seconds(emitter, period->seconds));
        set_field(&info, "blocks", describe_blocks(emitter, "on_step", period->blocks));
        add_descriptor(&items, &info);
    }
    return items;
}

static void describe_handling(Descriptor *event_info, const Record *event) {
    Emitter *emitter = event_info->emitter;
    StringList handlers = {0};
    FOR_EACH(SystemBlock *, handler, event->handlers) {
        Descriptor info = {.emitter = emitter};
        set_field(&info, "run", use_routine_of(emitter, *handler));
        set_number(&info, "priority", (*handler)->priority);
        add_descriptor(&handlers, &info);
    }
    set_field(event_info, "where", c_where(emitter, span_to_blame(event)));
    set_field(event_info, "handlers",
              add_list(emitter, "tn_handler_info", format(emitter, "on_%s", event->declared.name), handlers));
    set_field(event_info, "deliver", use(emitter->events[event->index].deliver));
}

static void add_event(Emitter *emitter, StringList *items, const Record *event) {
    Descriptor info = {.emitter = emitter};
    set_field(&info, "type", type_address(emitter, event->type));
    set_field(&info, "initial", defaults_address(emitter, event->type));
    set_field(&info, "size", size_of_data(emitter, event->type));
    set_field(&info, "tell", use(emitter->events[event->index].tell));
    if (!emitter->pack) describe_handling(&info, event);
    add_descriptor(items, &info);
}

static void add_prefab(Emitter *emitter, StringList *items, const PrefabImage *prefab) {
    StringList values = {0};
    StringList loose_parts = {0};
    FOR_EACH(Expr *, part, prefab->parts) {
        const Record *component = (*part)->type->record;
        const char *value =
            component->fields.count ? format(emitter, "&%s", c_constant(emitter, (*part)->type, *part)) : NULL;
        if (component->loose) {
            Descriptor info = {.emitter = emitter};
            set_field(&info, "component", record_number(emitter, component));
            set_field(&info, "value", value);
            add_descriptor(&loose_parts, &info);
        } else if (value) {
            PUSH(emitter->arena, values, value);
        }
    }
    const char *name = prefab->prefab->declared.name;
    Descriptor info = {.emitter = emitter};
    set_field(&info, "name", c_string(emitter, name));
    set_number(&info, "shape", prefab->shape);
    set_field(&info, "values", add_array(emitter, "void *const", format(emitter, "%s_values", name), values));
    set_field(&info, "loose_parts",
              add_list(emitter, "tn_loose_part", format(emitter, "%s_loose_parts", name), loose_parts));
    add_descriptor(items, &info);
}

void describe_systems(Descriptor *module) {
    Emitter *emitter = module->emitter;
    const Program *program = emitter->program;
    StringList systems = {0};
    FOR_EACH(System *, system, program->systems) add_name_info(emitter, &systems, &(*system)->declared);
    set_table(module, "tn_name_info", "systems", "system_count", systems);
    StringList events = {0};
    FOR_EACH(Record *, event, program->events) add_event(emitter, &events, *event);
    set_table(module, "tn_event_info", "events", "event_count", events);
    if (emitter->pack) return;

    set_field(module, "on_init", describe_blocks(emitter, "on_init", program->blocks[BLOCK_INIT]));
    set_field(module, "on_load", describe_blocks(emitter, "on_load", program->blocks[BLOCK_LOAD]));
    set_field(module, "on_update", describe_blocks(emitter, "on_update", program->blocks[BLOCK_UPDATE]));
    set_field(module, "on_shutdown", describe_blocks(emitter, "on_shutdown", program->blocks[BLOCK_SHUTDOWN]));
    set_field(module, "on_enter", describe_watchers(emitter, "on_enter", program->blocks[BLOCK_ENTER]));
    set_field(module, "on_exit", describe_watchers(emitter, "on_exit", program->blocks[BLOCK_EXIT]));
    set_table(module, "tn_period_info", "periods", "period_count", describe_periods(emitter));

    StringList prefabs = {0};
    FOR_EACH(const PrefabImage, prefab, emitter->image->prefabs) add_prefab(emitter, &prefabs, prefab);
    set_table(module, "tn_prefab_info", "prefabs", "prefab_count", prefabs);
}
