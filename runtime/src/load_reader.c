/* Bytes, names and failures, while a save is read. */
#include <stdarg.h>
#include <stdio.h>

#include "load.h"

void tn_reject(tn_loader *l, const char *format, ...) {
    if (l->status != TN_OK) return;
    l->status = TN_BAD_SAVE;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(l->message, sizeof l->message, format, arguments);
    va_end(arguments);
}

bool tn_expect(tn_loader *l, bool holds) {
    if (!holds) tn_reject(l, "the save is malformed");
    return holds;
}

bool tn_obtained(tn_loader *l, bool succeeded) {
    if (succeeded || l->status != TN_OK) return succeeded;
    tn_reject(l, "out of memory");
    l->status = TN_NO_MEMORY;
    return false;
}

void tn_note(tn_loader *l, const char *format, ...) {
    char note[300] = "tn_load: ";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note + strlen(note), sizeof note - strlen(note), format, arguments);
    va_end(arguments);
    uint32_t size = (uint32_t)strlen(note) + 1;
    if (!tn_obtained(l, TN_RESERVE(l->live, l->notes, size))) return;
    memcpy(l->notes.items + l->notes.count, note, size);
    l->notes.count += size;
}

struct tn_scratch {
    struct tn_scratch *next;
    size_t bytes;
    uint64_t data[];
};

void *tn_scratch(tn_loader *l, size_t count, size_t size) {
    if (l->status != TN_OK || !tn_obtained(l, count < SIZE_MAX / 2 / size)) return NULL;
    size_t bytes = sizeof(struct tn_scratch) + count * size;
    struct tn_scratch *block = tn_allocate_zeros(l->live, bytes);
    if (!block) {
        tn_obtained(l, false);
        return NULL;
    }
    block->next = l->scratch;
    block->bytes = bytes;
    l->scratch = block;
    return block->data;
}

void tn_free_scratch(tn_loader *l) {
    for (struct tn_scratch *next = NULL; l->scratch; l->scratch = next) {
        next = l->scratch->next;
        tn_release(l->live, l->scratch, l->scratch->bytes);
    }
}

const unsigned char *tn_read_bytes(tn_loader *l, uint64_t size) {
    if (l->status != TN_OK || !tn_expect(l, size <= (uint64_t)(l->end - l->at))) return NULL;
    l->at += size;
    return l->at - size;
}

uint64_t tn_read(tn_loader *l, size_t size) {
    const unsigned char *bytes = tn_read_bytes(l, size);
    return bytes ? tn_get_number(bytes, size) : 0;
}

double tn_read_double(tn_loader *l) {
    uint64_t bits = tn_read(l, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return tn_expect(l, !isnan(value)) ? value : 0;
}

uint32_t tn_read_count(tn_loader *l, size_t least_size) {
    uint32_t count = (uint32_t)tn_read(l, 4);
    return tn_expect(l, count <= (size_t)(l->end - l->at) / least_size && count <= INT32_MAX) ? count : 0;
}

const char *tn_read_text(tn_loader *l) {
    const unsigned char *end = l->status == TN_OK ? memchr(l->at, 0, (size_t)(l->end - l->at)) : NULL;
    return tn_expect(l, end) ? (const char *)tn_read_bytes(l, (uint64_t)(end - l->at) + 1) : "";
}

tn_name tn_read_name(tn_loader *l) {
    tn_name name = {tn_read_text(l), 0, 0};
    name.hash = tn_read(l, 8);
    name.was = tn_read(l, 8);
    return name;
}

tn_name *tn_read_names(tn_loader *l, uint32_t *count) {
    *count = tn_read_count(l, 17);
    tn_name *names = tn_scratch(l, *count, sizeof *names);
    if (!names) *count = 0;
    for (uint32_t i = 0; i < *count; i++) names[i] = tn_read_name(l);
    return names;
}

typedef struct name_index {
    const tn_name *names;
    uint32_t *slots; /* 1 + a name's number */
    size_t mask;
} name_index;

static uint32_t *slot_of(const name_index *index, uint64_t hash) {
    size_t at = (size_t)tn_mix(hash) & index->mask;
    while (index->slots[at] && index->names[index->slots[at] - 1].hash != hash) at = (at + 1) & index->mask;
    return &index->slots[at];
}

uint32_t *tn_match_names(tn_loader *l, const tn_name *saved, uint32_t saved_count, tn_namer *name_of,
                         const void *things, uint32_t count) {
    name_index index = {saved, NULL, 1};
    while (index.mask / 2 < saved_count) index.mask = index.mask * 2 + 1;
    if (!saved_count) count = 0;
    uint32_t *numbers = tn_scratch(l, saved_count + index.mask + 1, sizeof *numbers);
    bool *is_matched = tn_scratch(l, count, sizeof *is_matched);
    if (!numbers || !is_matched) return NULL;
    index.slots = numbers + saved_count;
    for (uint32_t i = 0; i < saved_count; i++) {
        numbers[i] = TN_NO_INDEX;
        *slot_of(&index, saved[i].hash) = i + 1;
    }
    /* Renames go first, since a new thing may have taken an old name; unless the save is from after the rename. */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            tn_name name = name_of(things, i);
            uint32_t found = *slot_of(&index, name.hash);
            if (pass == 0)
                found = name.was && !(found && saved[found - 1].was == name.was) ? *slot_of(&index, name.was) : 0;
            if (!found || is_matched[i] || numbers[found - 1] != TN_NO_INDEX) continue;
            numbers[found - 1] = i;
            is_matched[i] = true;
        }
    }
    return numbers;
}
