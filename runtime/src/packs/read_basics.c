/* A pack's memory, and its numbers, lists, texts and strings. */
#include "reader.h"

extern inline bool tn_insist(tn_reader *r, bool holds); /* NOLINT(readability-redundant-declaration) */

enum { SHARED_BLOCK_BYTES = 32 * 1024 };

bool tn_spend(tn_reader *r, uint64_t bytes) {
    if (bytes > r->allowance)
        tn_reject(r->l, "the pack asks for far more memory or time than its size can account for");
    if (tn_is_sound(r)) r->allowance -= bytes;
    return tn_is_sound(r);
}

static char *new_block(tn_reader *r, size_t bytes) {
    tn_chained_block *block = tn_allocate_zeros(r->l->live, sizeof *block + bytes);
    if (!tn_obtained(r->l, block) || !block) return NULL;
    block->next = r->memory;
    block->bytes = sizeof *block + bytes;
    r->memory = block;
    return (char *)block->data;
}

void *tn_keep(tn_reader *r, uint64_t count, size_t size) {
    uint64_t wanted = (count * size + 7) / 8 * 8;
    if (!tn_spend(r, wanted)) return NULL;
    size_t bytes = (size_t)wanted;
    if (bytes > SHARED_BLOCK_BYTES / 4) return new_block(r, bytes);
    if (!r->room || bytes > (size_t)(r->room_end - r->room)) {
        r->room = new_block(r, SHARED_BLOCK_BYTES);
        if (!r->room) return NULL;
        r->room_end = r->room + SHARED_BLOCK_BYTES;
    }
    r->room += bytes;
    return r->room - bytes;
}

char *tn_keep_values(tn_reader *r, const tn_layout *type, uint32_t count) {
    tn_carver carver = {tn_keep(r, (uint64_t)type->room * count + type->type.over_alignment, 1), 0};
    return tn_carve(&carver, 0, type->alignment);
}

/* ---- Numbers ---- */

uint64_t tn_read_number(tn_reader *r) {
    tn_loader *l = r->l;
    uint64_t number = 0;
    for (unsigned shift = 0; l->status == TN_OK && l->at != l->end && shift < 64; shift += 7) {
        number |= (uint64_t)(*l->at & 0x7F) << shift;
        if (*l->at++ < 0x80) return number;
    }
    tn_expect(l, false);
    return 0;
}

uint32_t tn_read_below(tn_reader *r, uint64_t limit) {
    uint64_t number = tn_read_number(r);
    return number < limit || tn_expect(r->l, false) ? (uint32_t)number : 0;
}

bool tn_read_flag(tn_reader *r) { return tn_read_below(r, 2); }

int32_t tn_read_signed(tn_reader *r) { return (int32_t)tn_read_scalar(r, tn_basic_type(r, TN_KIND_I32)); }

double tn_read_seconds(tn_reader *r) {
    double seconds = tn_as_f64(tn_read_number(r));
    return tn_insist(r, seconds >= 0 && seconds < HUGE_VAL) ? seconds : 0;
}

/* ---- Lists ---- */

/* Each item takes at least a byte. */
void *tn_read_list(tn_reader *r, uint32_t *count, size_t size) {
    *count = tn_read_below(r, tn_min_u64((uint64_t)(r->l->end - r->l->at), 1U << TN_KIND_SHIFT));
    void *items = tn_keep(r, *count + 1, size);
    if (!items) *count = 0;
    return items;
}

const void *tn_read_item(tn_reader *r, const void *items, uint32_t count, size_t size) {
    uint32_t place = tn_read_below(r, count);
    return tn_is_sound(r) ? (const char *)items + place * size : NULL;
}

/* ---- Texts ---- */

/* Each use of a text is paid for, since it may be hashed, compared or saved once for each. */
const char *tn_read_pack_text(tn_reader *r) {
    uint32_t place = tn_read_below(r, r->text_count);
    return tn_is_sound(r) && tn_spend(r, r->text_lengths[place]) ? r->pack->texts[place] : "";
}

uint32_t tn_start_of_text(const tn_reader *r, const char *text) {
    return *text ? (uint32_t)(text - r->pack->text_block) : 0;
}

tn_name_info tn_read_name_info(tn_reader *r) {
    tn_name_info info = {tn_read_pack_text(r), NULL};
    if (tn_read_flag(r)) info.was = tn_read_pack_text(r);
    uint32_t count = 0;
    for (const char *was = info.was; was && *was; was += strlen(was) + 1) count++;
    tn_spend_on_former_names(r, count);
    return info;
}

const tn_name_info *tn_read_name_infos(tn_reader *r, uint32_t *count) {
    tn_name_info *names = tn_read_list(r, count, sizeof *names);
    for (uint32_t i = 0; i < *count; i++) names[i] = tn_read_name_info(r);
    return names;
}

/* A text may be a list of former names, so each ends in two NULs. */
void tn_read_texts(tn_reader *r) {
    TN_READ_LIST(r, r->pack->texts, r->text_count);
    r->text_lengths = tn_scratch(r->l, r->text_count, sizeof *r->text_lengths);
    uint64_t size = 1;
    for (uint32_t i = 0; r->text_lengths && i < r->text_count; i++) {
        uint64_t length = tn_read_number(r);
        r->pack->texts[i] = (const char *)tn_read_bytes(r->l, length);
        r->text_lengths[i] = (uint32_t)length;
        size += length + 2;
    }
    char *block = tn_is_sound(r) && tn_insist(r, size <= UINT32_MAX) ? tn_keep(r, size, 1) : NULL;
    r->pack->text_block = block ? block : "";
    for (uint32_t i = 0, at = 1; block && i < r->text_count; at += r->text_lengths[i++] + 2)
        r->pack->texts[i] = memcpy(block + at, r->pack->texts[i], r->text_lengths[i]);
    r->module->name = tn_read_pack_text(r);
    r->module->renames = (uint32_t)tn_read_number(r);
}

/* The strings of a world's first program are its literals for good. */
static void make_literals(tn_reader *r, tn_texts texts) {
    tn_module *module = r->module;
    uint32_t size = 1;
    while (size < r->string_count * 2) size *= 2;
    uint32_t *slots = tn_keep(r, size, sizeof *slots);
    for (uint32_t i = 1; slots && i < r->string_count; i++) {
        uint32_t at = tn_hash(tn_text_at(&texts, i)) & (size - 1);
        while (slots[at] && tn_spend(r, 1)) at = (at + 1) & (size - 1);
        slots[at] = r->strings[i] = i;
    }
    module->strings = texts;
    module->string_count = r->string_count;
    module->string_slots = slots;
    module->string_slot_count = size;
}

static void intern_strings(tn_reader *r, tn_texts texts) {
    tn_module *module = r->module;
    const tn_module *old = r->l->live->module;
    for (uint32_t i = 1; i < r->string_count && tn_is_sound(r); i++) {
        r->strings[i] = tn_intern_text(r->l->live, tn_text_at(&texts, i));
        tn_obtained(r->l, r->strings[i]);
    }
    module->strings = old->strings;
    module->string_count = old->string_count;
    module->string_slots = old->string_slots;
    module->narrow_string_slots = old->narrow_string_slots;
    module->string_slot_count = old->string_slot_count;
}

void tn_read_strings(tn_reader *r) {
    uint32_t *starts = tn_read_list(r, &r->string_count, sizeof *starts);
    r->strings = tn_scratch(r->l, r->string_count, sizeof *r->strings);
    for (uint32_t i = 0; i < r->string_count; i++) {
        starts[i] = tn_start_of_text(r, tn_read_pack_text(r));
        tn_insist(r, !starts[i] == !i);
    }
    if (tn_insist(r, r->string_count))
        (r->is_reload ? intern_strings : make_literals)(r, (tn_texts){r->pack->text_block, starts});
}
