#include <tenet/save_format.h>

/* 64-bit FNV-1a, as the compiler hashes the names that it strips. */
static uint64_t hash_of(const char *text) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    while (*text) hash = (hash ^ (unsigned char)*text++) * UINT64_C(0x100000001B3);
    return hash;
}

tn_name tn_name_of(const char *text, const char *was) { return (tn_name){text, hash_of(text), was, NULL}; }

tn_name tn_saved_rule_name(const tn_ruleset_info *ruleset, uint32_t rule) {
    tn_name name = tn_name_of(tn_name_of_rule(ruleset, (int32_t)rule), NULL);
    if (ruleset->rule_hashes) name.hash = ruleset->rule_hashes[rule - 1];
    if (ruleset->former_hashes) name.former_hashes = ruleset->former_hashes[rule - 1];
    return name;
}

tn_name tn_pick_owner_name(const void *module, uint32_t owner) {
    const tn_module *m = module;
    return tn_name_of(tn_text_at(&m->pick_owners, owner), m->former_pick_owners ? m->former_pick_owners[owner] : NULL);
}

uint64_t tn_take_former_name(tn_name *name) {
    if (name->former_hashes) return *name->former_hashes ? *name->former_hashes++ : 0;
    if (!name->was || !*name->was) return 0;
    uint64_t hash = hash_of(name->was);
    name->was += strlen(name->was) + 1;
    return hash;
}

uint32_t tn_end_of_siblings(const tn_module *module, uint32_t pick) {
    uint32_t end = pick;
    while (end < module->pick_count && module->picks[end].owner == module->picks[pick].owner) end++;
    return end;
}

bool tn_has_pointer(const tn_type *type) {
    for (uint32_t i = 0; type->kind > TN_KIND_ENUM && type->members && i < type->count; i++)
        if (tn_has_pointer(type->members[i].type)) return true;
    return type->kind == TN_KIND_ARRAY ? tn_has_pointer(type->element) : type->kind == TN_KIND_POINTER;
}

static bool is_little_endian(void) {
    const uint16_t one = 1;
    return *(const unsigned char *)&one;
}

static inline uint64_t absorb(uint64_t lane, const unsigned char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    lane = (lane ^ (is_little_endian() ? word : tn_get_number(bytes, sizeof word))) * TN_STREAM_STEP;
    return lane << 29 | lane >> 35;
}

/* Every step is one-to-one in each of its inputs. Four lanes keep the multiplier busy. */
static uint64_t checksum(const unsigned char *bytes, size_t size) {
    uint64_t a = 1;
    uint64_t b = 2;
    uint64_t c = 3;
    uint64_t d = 4;
    unsigned char last[32] = {0};
    memcpy(last, bytes + size / 32 * 32, size % 32);
    for (size_t block = 0; block <= size / 32; block++) {
        const unsigned char *at = block < size / 32 ? bytes + block * 32 : last;
        a = absorb(a, at);
        b = absorb(b, at + 8);
        c = absorb(c, at + 16);
        d = absorb(d, at + 24);
    }
    return tn_mix(tn_mix(tn_mix(tn_mix(size + a) + b) + c) + d);
}

uint64_t tn_checksum(const unsigned char *save, size_t size) {
    uint32_t version = tn_get_u32(save + TN_SAVE_VERSION_AT);
    return checksum(save + TN_SAVE_STRINGS_AT, size - TN_SAVE_STRINGS_AT) + (version >= 3 ? version : 0);
}

static inline void copy_each(char *to, size_t to_stride, const char *from, size_t from_stride, size_t size,
                             size_t count) {
    for (size_t i = 0; i < count; i++) memcpy(to + i * to_stride, from + i * from_stride, size);
}

void tn_copy_numbers(void *to, size_t to_stride, const void *from, size_t from_stride, size_t size, size_t count) {
    if (is_little_endian() && size == 4) {
        copy_each(to, to_stride, from, from_stride, 4, count);
    } else if (is_little_endian() && size == 8) {
        copy_each(to, to_stride, from, from_stride, 8, count);
    } else {
        for (size_t byte = 0; byte < size; byte++)
            copy_each((char *)to + byte, to_stride, (const char *)from + (is_little_endian() ? byte : size - 1 - byte),
                      from_stride, 1, count);
    }
}
