/* Bytes, names and failures, while a save or a pack is read. */
#include <stdarg.h>
#include <stdio.h>

#include <tenet/loading.h>
#include <tenet/pack_format.h>

void tn_reject(tn_loader *l, const char *format, ...) {
    if (l->status != TN_OK) return;
    l->status = l->is_pack ? TN_BAD_PACK : TN_BAD_SAVE;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(l->message, sizeof l->message, format, arguments);
    va_end(arguments);
}

static const char *noun_of(const tn_loader *l) { return l->is_pack ? "pack" : "save"; }

bool tn_expect(tn_loader *l, bool holds) {
    if (!holds) tn_reject(l, "the %s is malformed", noun_of(l));
    return holds;
}

bool tn_obtained(tn_loader *l, bool succeeded) {
    if (succeeded || l->status != TN_OK) return succeeded;
    tn_reject(l, "out of memory");
    l->status = TN_NO_MEMORY;
    return false;
}

void tn_note(tn_loader *l, const char *format, ...) {
    char note[300];
    (void)snprintf(note, sizeof note, "%s: ", l->call);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note + strlen(note), sizeof note - strlen(note), format, arguments);
    va_end(arguments);
    uint32_t size = (uint32_t)strlen(note) + 1;
    if (!tn_obtained(l, TN_RESERVE(l->live, l->notes, size))) return;
    memcpy(l->notes.items + l->notes.count, note, size);
    l->notes.count += size;
}

void *tn_scratch(tn_loader *l, size_t count, size_t size) {
    if (l->status != TN_OK || !tn_obtained(l, count < SIZE_MAX / 2 / size)) return NULL;
    size_t bytes = sizeof(tn_chained_block) + count * size;
    tn_chained_block *block = tn_allocate_zeros(l->live, bytes);
    if (!block) {
        tn_obtained(l, false);
        return NULL;
    }
    block->next = l->scratch;
    block->bytes = bytes;
    l->scratch = block;
    return block->data;
}

void tn_check_header(tn_loader *l, const unsigned char *data, size_t size) {
    const char *noun = noun_of(l);
    if (size >= TN_SAVE_HEADER_SIZE) l->version = tn_get_u32(data + TN_SAVE_VERSION_AT);
    if (memcmp(data, l->is_pack ? TN_PACK_MAGIC : TN_SAVE_MAGIC,
               size < TN_SAVE_VERSION_AT ? size : TN_SAVE_VERSION_AT) != 0)
        tn_reject(l, "this is not a Tenet %s", noun);
    else if (size < TN_SAVE_HEADER_SIZE)
        tn_reject(l, "the %s is cut short", noun);
    else if (l->is_pack && l->version != TN_PACK_VERSION)
        tn_reject(l, "the pack was made by another version of Tenet; pack it again with version %d.%d.%d",
                  TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
    else if (!l->is_pack && (l->version < 1 || l->version > TN_SAVE_VERSION))
        tn_reject(l, "the save's format is version %lu, and this runtime reads up to version %d",
                  (unsigned long)l->version, TN_SAVE_VERSION);
    else if (tn_get_number(data + TN_SAVE_SIZE_AT, 8) != size)
        tn_reject(l, "the %s is cut short or damaged: it has %llu bytes, and should have %llu", noun,
                  (unsigned long long)size, (unsigned long long)tn_get_number(data + TN_SAVE_SIZE_AT, 8));
    else if (tn_get_number(data + TN_SAVE_CHECKSUM_AT, 8) != tn_checksum(data, size))
        tn_reject(l, "the %s is damaged: its checksum is wrong", noun);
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
    tn_name name = {tn_read_text(l), 0, NULL, NULL};
    name.hash = tn_read(l, 8);
    const unsigned char *bytes = l->at;
    size_t count = 0;
    /* Before version 3 there is room for just one former name, and no 0 follows it. */
    while ((l->version >= 3 || !count) && tn_read(l, 8)) count++;
    uint64_t *hashes = count ? tn_scratch(l, count + 1, sizeof *hashes) : NULL;
    for (size_t i = 0; hashes && i < count; i++) hashes[i] = tn_get_number(bytes + i * 8, 8);
    name.former_hashes = hashes;
    return name;
}

tn_name *tn_read_names(tn_loader *l, uint32_t *count) {
    *count = tn_read_count(l, 17);
    tn_name *names = tn_scratch(l, *count, sizeof *names);
    if (!names) *count = 0;
    for (uint32_t i = 0; i < *count; i++) names[i] = tn_read_name(l);
    return names;
}

tn_status tn_finish_loading(tn_loader *l, uint32_t string_count) {
    tn_world *world = l->live;
    if (l->status != TN_OK) tn_forget_strings(world, string_count);
    if (l->w) l->w->is_initialised = false;
    tn_world_free(l->w);
    tn_free_chain(world, &l->scratch);
    TN_RELEASE(world, l->rules);
    TN_RELEASE(world, l->choices);

    world->is_reporting = true; /* so that the hook cannot free the world */
    for (uint32_t at = 0; l->status == TN_OK && at < l->notes.count; at += (uint32_t)strlen(l->notes.items + at) + 1)
        world->config.print(world->config.user, l->notes.items + at);
    world->is_reporting = false;
    TN_RELEASE(world, l->notes);
    return l->status == TN_OK ? TN_OK : tn_refuse(world, l->status, l->call, l->message);
}
