/* What saving and loading share. docs/saving.md has the format. Not for hosts. */
#ifndef TENET_SAVE_FORMAT_H
#define TENET_SAVE_FORMAT_H

#include <tenet/internal.h>

#define TN_SAVE_MAGIC "TENETSAV"

enum {
    TN_SAVE_VERSION = 3,

    /* The header's fields. The checksum is of all that follows it. */
    TN_SAVE_VERSION_AT = 8,
    TN_SAVE_SIZE_AT = 12,
    TN_SAVE_CHECKSUM_AT = 20,
    TN_SAVE_STRINGS_AT = 28,
    TN_SAVE_HEADER_SIZE = 36
};

/* The kinds of a save's marks. Before version 3, there are also TN_ONCE and TN_COOLDOWN. */
enum { TN_SAVED_EXPIRY = 3, TN_SAVED_SINGLETON_EXPIRY = 4 };

/* Kinds of type that only a save has: a table, and `line` followed by the lines whose placeholders have former names.
 */
enum { TN_SAVED_TABLE = 0x80, TN_SAVED_LINE_AND_RENAMES };

/* A saved pick's flags. */
enum { TN_SAVED_UNIQUE = 1, TN_SAVED_OF_AN_ENUM = 2 };

/* A saved system's flags. */
enum { TN_SAVED_DISABLED = 1, TN_SAVED_UNSTARTED = 2 };

/* Things are matched by these hashes, since a build may have no rules' names. The text is for messages. */
typedef struct tn_name {
    const char *text;
    uint64_t hash;
    const char *was;               /* its former names, as in tn_type */
    const uint64_t *former_hashes; /* or, in place of that, their hashes and then 0 */
} tn_name;

tn_name tn_name_of(const char *text, const char *was);
tn_name tn_saved_rule_name(const tn_ruleset_info *ruleset, uint32_t rule);
/* Of a function or a system that has a `pick`. `module` is a tn_module. */
tn_name tn_pick_owner_name(const void *module, uint32_t owner);
/* Takes the hash of the first former name out of `name`. Gives 0 when none is left. */
uint64_t tn_take_former_name(tn_name *name);

/* Past the last `pick` that has the same owner as this one. */
uint32_t tn_end_of_siblings(const tn_module *module, uint32_t pick);

/* False for want of memory. A save that `keeps_pointers` holds their addresses, and so is only for a reload. */
bool tn_write_save(tn_world *world, bool keeps_pointers, tn_buffer *saved);
/* Whether a value of the type is a `pointer`, or has one in it. */
bool tn_has_pointer(const tn_type *type);

/* Of a whole save or pack, which has at least its header. Any change within one 8-byte word changes it. From version 3
 * it covers the version too, so that a flipped bit cannot have a save read as an older one. */
uint64_t tn_checksum(const unsigned char *save, size_t size);

static inline uint64_t tn_get_number(const unsigned char *bytes, size_t size) {
    uint64_t value = 0;
    while (size--) value = value << 8 | bytes[size];
    return value;
}

static inline uint32_t tn_get_u32(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void tn_put_number(unsigned char *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(value >> i * 8);
}

/* Copies `count` numbers of 1, 2, 4 or 8 bytes between this machine's byte order and a save's. */
void tn_copy_numbers(void *to, size_t to_stride, const void *from, size_t from_stride, size_t size, size_t count);

#endif
