/* A save's links, with their data and their expiries. */
#include <tenet/loading.h>

static tn_name relation_name(const void *relations, uint32_t number) {
    const tn_type *type = ((const tn_relation_info *)relations)[number].type;
    return tn_name_of(type->name, type->was);
}

static tn_entity read_end(tn_loader *l) {
    uint64_t index = tn_read(l, 4);
    bool is_alive = index < l->w->slots.count && l->w->slots.items[index].page;
    return tn_expect(l, is_alive) && is_alive ? tn_entity_at(l->w, (uint32_t)index) : TN_NONE;
}

/* `link` is NULL where the relation is gone. */
static void read_expiries(tn_loader *l, tn_saved_type *saved, uint32_t relation, tn_link *link) {
    for (uint32_t count = tn_read_count(l, 12); count; count--) {
        uint64_t member = tn_read(l, 4);
        double time = tn_read_double(l);
        if (!tn_expect(l, member < saved->count && time >= 0) || !link) continue;
        const tn_type *type = l->module->relations->items[relation].type;
        uint32_t timed = tn_timed_successor(l, saved, type, (uint32_t)member);
        if (timed != TN_NO_INDEX)
            tn_obtained(l, l->module->relations->code->set_expiry(l->w, relation, link, timed, time));
    }
}

static void read_relation(tn_loader *l, tn_saved_type *saved, uint32_t relation) {
    const tn_relation_info *info = relation == TN_NO_INDEX ? NULL : &l->module->relations->items[relation];
    uint32_t count = tn_read_count(l, 12);
    for (uint32_t i = 0; i < count && l->status == TN_OK; i++) {
        tn_entity source = read_end(l);
        tn_entity target = read_end(l);
        const unsigned char *bytes = tn_read_bytes(l, saved->size);
        tn_link *link = bytes && info ? l->module->relations->code->obtain(l->w, relation, source, target) : NULL;
        if (info && tn_obtained(l, link) && link)
            tn_convert(l, saved, bytes, info->type, info->initial, tn_data_of_link(&l->w->link_stores[relation], link),
                       1);
        read_expiries(l, saved, relation, link);
    }
    bool has_fewer = l->status == TN_OK && info && count && l->w->link_stores[relation].count < count;
    if (has_fewer && tn_expect(l, info->is_single))
        tn_note(l, "dropped all but the newest link of each source of `%s`, which is now `@single`", info->type->name);
}

void tn_read_links(tn_loader *l) {
    if (l->at == l->end) return;
    const tn_relation_table *table = l->module->relations;
    tn_saved_records relations;
    tn_read_saved_records(l, &relations, "relation", relation_name, table ? table->items : NULL,
                          table ? table->count : 0);
    for (uint32_t i = 0; i < relations.count && l->status == TN_OK; i++)
        read_relation(l, relations.types[i], relations.numbers[i]);
}
