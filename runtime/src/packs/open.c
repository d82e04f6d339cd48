/* Worlds that run a pack from the start. */
#include "reader.h"

static const unsigned char *join_rows(tn_loader *l, const tn_pack_row *rows, size_t size) {
    unsigned char *bytes = tn_scratch(l, size, 1);
    for (size_t at = 0; bytes && at < size; at += TN_PACK_ROW)
        memcpy(bytes + at, *rows++, size - at < TN_PACK_ROW ? size - at : TN_PACK_ROW);
    return bytes;
}

/* A header's types outlive its worlds, and a host may rely on that. It numbers all as its own pack does. */
static void use_types_of(tn_reader *r, const tn_module *header) {
    for (uint32_t i = 0; i < header->component_count; i++) r->components[i].type = header->components[i].type;
    for (uint32_t i = 0; i < header->singleton_count; i++) r->singletons[i].type = header->singletons[i].type;
    for (uint32_t i = 0; i < header->event_count; i++) r->events[i].type = header->events[i].type;
    for (uint32_t i = 0; i < r->relation_count; i++) r->relations[i].type = header->types[r->relations[i].type->number];
    r->module->types = header->types;
    for (uint32_t i = 0; i < header->entry_count; i++) r->entries[i].declaration = header->entries[i].declaration;
}

tn_pack *tn_open_pack(tn_world *stand_in, const char *call, tn_pack_source source) {
    tn_loader l = {0};
    l.live = stand_in;
    l.call = call;
    tn_reader r = {0};
    r.l = &l;
    const unsigned char *bytes = source.rows ? join_rows(&l, source.rows, source.size) : source.bytes;
    if (tn_is_sound(&r)) tn_read_pack(&r, bytes, source.size);
    if (tn_is_sound(&r) && source.header) tn_fit_pack(&r, source.header);
    if (tn_is_sound(&r) && source.header) use_types_of(&r, source.header);
    if (!tn_is_sound(&r)) tn_free_chain(stand_in, &r.memory);
    stand_in->lasting = r.memory;
    return tn_finish_loading(&l, 0) == TN_OK ? r.pack : NULL;
}

static tn_world *open_world(const char *call, tn_pack_source source, const tn_config *config) {
    tn_world stand_in = {0};
    tn_fill_in_hooks(&stand_in, config);
    if (!source.rows && !source.bytes) {
        tn_refuse(&stand_in, TN_BAD_ARGUMENT, call, "the pack is NULL");
        return NULL;
    }
    const tn_pack *pack = tn_open_pack(&stand_in, call, source);
    tn_world *w = pack ? tn_world_new(&pack->module, config) : NULL;
    if (w) {
        w->lasting = stand_in.lasting;
    } else if (pack) {
        tn_free_chain(&stand_in, &stand_in.lasting);
        tn_no_memory(&stand_in, call);
    }
    return w;
}

tn_world *tn_world_open(const void *pack, size_t size, const tn_config *config) {
    return open_world(__func__, (tn_pack_source){NULL, NULL, pack, size}, config);
}

tn_world *tn_world_of_rows(const tn_module *module, const tn_pack_row *rows, size_t size, const tn_config *config) {
    return open_world(module->name, (tn_pack_source){module, rows, NULL, size}, config);
}
