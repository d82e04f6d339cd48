// The parts of a pack in their order, with its interface and its header.
#include <string.h>
#include <tenet/save_format.h>

#include "pack/packer.h"
#include "sema/filter.h"

static void put_strings(Packer *packer) {
    put_text(packer, packer->program->module);
    put_number(packer, packer->program->renames);
    put_int(packer, packer->image->strings.things.count);
    FOR_EACH(const void *, text, packer->image->strings.things) put_text(packer, *text);
}

static void put_entry(Packer *packer, const Entry *entry) {
    put_int(packer, (int)entry->category);
    put_text(packer, entry->name);
    put_int(packer, entry->host ? 0 : entry->number);
    if (entry->filter) {
        RecordList columns = filter_columns(packer->arena, entry->filter);
        put_int(packer, columns.count);
        FOR_EACH(Record *, column, columns) put_int(packer, (*column)->index);
    }
    if (!entry->host) return;
    const Function *function = entry->host->function;
    put_type(packer, entry->data);
    put_type(packer, entry->result);
    put_flag(packer, function->is_extern ? function->is_pure : changes_world(function));
    if (function->is_export) put_int(packer, entry->host->by_name->index);
}

static void put_entries(Packer *packer) {
    put_int(packer, packer->image->entries.things.count);
    FOR_EACH(const void *, entry, packer->image->entries.things) put_entry(packer, *entry);
}

static void put_tests(Packer *packer) {
    int count = packer->image->options.entry == ENTRY_TESTS ? packer->program->tests.count : 0;
    put_int(packer, count);
    for (int i = 0; i < count; i++) {
        put_text(packer, packer->program->tests.items[i]->declared.name);
        put_routine_of(packer, packer->program->tests.items[i]);
    }
}

static void fill_in_header(Text *pack) {
    unsigned char *header = (unsigned char *)pack->bytes;
    memcpy(header, TN_PACK_MAGIC, TN_SAVE_VERSION_AT);
    tn_put_number(header + TN_SAVE_VERSION_AT, TN_PACK_VERSION, 4);
    tn_put_number(header + TN_SAVE_SIZE_AT, pack->length, 8);
    tn_put_number(header + TN_SAVE_CHECKSUM_AT, tn_checksum(header, pack->length), 8);
}

Text write_pack(Context *context, const Image *image) {
    static void (*const parts[])(Packer *) = {put_strings,   put_types,   put_constants, put_signatures, put_records,
                                              put_relations, put_filters, put_systems,   put_events,     put_prefabs,
                                              put_rulesets,  put_picks,   put_ledgers,   put_lines,      put_entries,
                                              put_tests,     put_bodies};
    Arena *arena = context->arena;
    Packer packer = {.context = context, .arena = arena, .image = image, .program = image->program};
    packer.texts.arena = arena;
    FOR_EACH(const void *, type, image->types.things) number_type(arena, &packer.types, *type);

    // The last comes first, since a part adds to the lists that the earlier ones have.
    Text written[COUNT_OF(parts)];
    for (int i = COUNT_OF(parts); i--;) {
        written[i] = (Text){.arena = arena};
        packer.out = &written[i];
        parts[i](&packer);
    }

    Text pack = {.arena = arena};
    packer.out = &pack;
    text_add_bytes(&pack, (char[TN_PACK_HEADER_SIZE]){0}, TN_PACK_HEADER_SIZE);
    put_int(&packer, packer.text_count);
    text_add_bytes(&pack, packer.texts.bytes, packer.texts.length);
    for (int i = 0; i < COUNT_OF(parts); i++) text_add_bytes(&pack, text_string(&written[i]), written[i].length);
    fill_in_header(&pack);
    return pack;
}
