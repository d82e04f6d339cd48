/* The parts of a pack, in their order. */
#include "reader.h"

enum { LEAST_ALLOWANCE = 1 << 28, ALLOWANCE_FOR_A_BYTE = 256, MOST_ALLOWANCE = INT32_MAX };

void tn_read_pack(tn_reader *r, const unsigned char *data, size_t size) {
    void (*const parts[])(tn_reader *) = {
        tn_read_texts,   tn_read_strings,       tn_read_layouts,    tn_read_constants,    tn_read_signatures,
        tn_read_records, tn_read_relations,     tn_read_filters,    tn_read_systems,      tn_read_events,
        tn_read_prefabs, tn_read_pack_rulesets, tn_read_pack_picks, tn_read_pack_ledgers, tn_read_lines,
        tn_read_entries, tn_read_tests,         tn_read_bodies};
    tn_loader *l = r->l;
    l->is_pack = true;
    tn_check_header(l, data, size);
    r->allowance = tn_min_u64(LEAST_ALLOWANCE + (uint64_t)size * ALLOWANCE_FOR_A_BYTE, MOST_ALLOWANCE);
    r->pack = tn_keep(r, 1, sizeof *r->pack);
    if (!r->pack) return;
    r->module = &r->pack->module;
    r->pack->alignment = sizeof(uint64_t);
    l->at = data + TN_PACK_HEADER_SIZE;
    l->end = data + size;
    for (size_t i = 0; i < sizeof parts / sizeof *parts && tn_is_sound(r); i++) parts[i](r);
    tn_insist(r, l->at == l->end);
    r->module->stack_size = TN_FIRST_STACK_BYTES + r->pack->alignment;
}
