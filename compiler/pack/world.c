// Components, singletons, filters, systems, events and prefabs.
#include "pack/packer.h"

void put_records(Packer *packer) {
    put_int(packer, packer->program->components.count);
    FOR_EACH(Record *, each, packer->program->components) {
        put_type(packer, (*each)->type);
        put_int(packer, (*each)->is_listed ? TN_KEPT_LISTED : (*each)->loose ? TN_KEPT_LOOSE : TN_KEPT_IN_TABLES);
    }
    put_int(packer, packer->program->singletons.count);
    FOR_EACH(Record *, each, packer->program->singletons) {
        put_type(packer, (*each)->type);
        put_flag(packer, (*each)->system);
    }
}

void put_relations(Packer *packer) {
    put_int(packer, packer->program->relations.count);
    FOR_EACH(Record *, each, packer->program->relations) {
        put_type(packer, (*each)->type);
        if ((*each)->fields.count) put_value(packer, (*each)->type, NULL);
        put_flag(packer, (*each)->is_single);
        put_flag(packer, (*each)->cascades);
    }
}

// ---- Filters and shapes ----

void put_filter(Packer *packer, const Filter *filter) { put_int(packer, number_of(&packer->image->filters, filter)); }

void put_terms(Packer *packer, const Filter *filter) {
    int count = 0;
    FOR_EACH(const Term, term, filter->terms) count += term->components.count;
    put_int(packer, count);
    FOR_EACH(const Term, term, filter->terms) {
        int last_role = term->kind == TERM_EXCLUDED ? TN_TERM_EXCLUDED : TN_TERM_REQUIRED;
        FOR_EACH(Record *, component, term->components) {
            put_int(packer, (*component)->index);
            put_int(packer, component == &LAST(term->components) ? last_role : TN_TERM_OR_NEXT);
        }
    }
}

void put_filters(Packer *packer) {
    put_int(packer, packer->image->filters.things.count);
    FOR_EACH(const void *, filter, packer->image->filters.things) put_terms(packer, *filter);
    put_int(packer, packer->image->shapes.things.count);
    FOR_EACH(const void *, each, packer->image->shapes.things) {
        const Shape *shape = *each;
        put_int(packer, shape->components.count);
        FOR_EACH(Record *, component, shape->components) put_int(packer, (*component)->index);
    }
}

// ---- Systems ----

// Or `enter`, `exit` and `change` handlers.
static void put_blocks(Packer *packer, SystemBlockList blocks) {
    put_int(packer, blocks.count);
    FOR_EACH(SystemBlock *, block, blocks) {
        put_routine_of(packer, *block);
        put_int(packer, (*block)->system->index);
        if (!(*block)->filter) continue;
        put_filter(packer, (*block)->filter);
        put_position(packer, (*block)->span);
    }
}

void put_systems(Packer *packer) {
    static const BlockKind kinds[] = {BLOCK_INIT, BLOCK_LOAD, BLOCK_UPDATE, BLOCK_SHUTDOWN, BLOCK_ENTER, BLOCK_EXIT};
    const Image *image = packer->image;
    put_int(packer, packer->program->systems.count);
    FOR_EACH(System *, system, packer->program->systems) put_names(packer, &(*system)->declared);
    for (int i = 0; i < COUNT_OF(kinds); i++) put_blocks(packer, packer->program->blocks[kinds[i]]);
    put_int(packer, image->periods.count);
    FOR_EACH(const Period, period, image->periods) {
        put_real(packer, period->seconds);
        put_blocks(packer, period->blocks);
    }
    FOR_EACH(Record *, component, packer->program->components) {
        if (!put_flag(packer, is_watched(image, *component))) continue;
        put_blocks(packer, (*component)->handlers);
        put_blocks(packer, image->entering[(*component)->index]);
        put_blocks(packer, image->leaving[(*component)->index]);
    }
}

// ---- Events and prefabs ----

void put_events(Packer *packer) {
    put_int(packer, packer->program->events.count);
    FOR_EACH(Record *, each, packer->program->events) {
        const Record *event = *each;
        put_type(packer, event->type);
        put_position(packer, span_to_blame(event));
        put_int(packer, event->handlers.count);
        FOR_EACH(SystemBlock *, handler, event->handlers) {
            put_routine_of(packer, *handler);
            put_signed(packer, (*handler)->priority);
        }
        put_flag(packer, event->is_recursive);
    }
}

static void put_parts(Packer *packer, ExprList parts, bool are_loose) {
    FOR_EACH(Expr *, part, parts) {
        const Record *component = (*part)->type->record;
        if (!component->loose == are_loose) continue;
        if (are_loose) put_int(packer, component->index);
        if (component->fields.count) put_value(packer, component->type, *part);
    }
}

void put_prefabs(Packer *packer) {
    put_int(packer, packer->image->prefabs.count);
    FOR_EACH(const PrefabImage, prefab, packer->image->prefabs) {
        const Shape *shape = packer->image->shapes.things.items[prefab->shape];
        put_text(packer, prefab->prefab->declared.name);
        put_int(packer, prefab->shape);
        put_parts(packer, prefab->parts, false);
        put_int(packer, prefab->parts.count - shape->components.count);
        put_parts(packer, prefab->parts, true);
    }
}
