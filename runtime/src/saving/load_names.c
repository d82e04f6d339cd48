/* Which thing of this program each saved name now stands for, going by names and by `@was`. */
#include <tenet/loading.h>

/* A hash table of the saved names. */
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

/* Its `slots` are NULL after a failure. */
static name_index index_names(tn_loader *l, const tn_name *names, uint32_t count) {
    name_index index = {names, NULL, 1};
    while (index.mask / 2 < count) index.mask = index.mask * 2 + 1;
    index.slots = tn_scratch(l, index.mask + 1, sizeof *index.slots);
    for (uint32_t i = 0; index.slots && i < count; i++) *slot_of(&index, names[i].hash) = i + 1;
    return index;
}

static bool has_former_name(tn_name name) { return tn_take_former_name(&name) != 0; }

static bool was_called(tn_name name, uint64_t hash) {
    uint64_t former = tn_take_former_name(&name);
    while (former && former != hash) former = tn_take_former_name(&name);
    return former != 0;
}

/* Whether the first thing once had the second's name, or one of its former names. */
static bool shares_a_name(tn_name name, tn_name other) {
    for (uint64_t hash = other.hash; hash; hash = tn_take_former_name(&other))
        if (was_called(name, hash)) return true;
    return false;
}

/* Whether the save is from after the thing gave up this former name, so that whatever has it there is a newcomer. The
 * thing is then in the save under one of its other names, and says so. */
static bool had_moved_on(const name_index *index, tn_name name, uint64_t former) {
    for (uint64_t other = name.hash; other; other = tn_take_former_name(&name)) {
        uint32_t found = *slot_of(index, other);
        if (found && other != former && was_called(index->names[found - 1], former)) return true;
    }
    return false;
}

/* Gives 1 + the first saved name in `rest` that the thing had when the save was made, or 0. */
static uint32_t find_former(const name_index *index, tn_name name, tn_name *rest) {
    for (uint64_t former; (former = tn_take_former_name(rest)) != 0;) {
        uint32_t found = *slot_of(index, former);
        if (found && !had_moved_on(index, name, former)) return found;
    }
    return 0;
}

uint32_t *tn_match_names(tn_loader *l, const tn_name *saved, uint32_t saved_count, tn_namer *name_of,
                         const void *things, uint32_t count) {
    if (!saved_count) count = 0;
    name_index index = index_names(l, saved, saved_count);
    uint32_t *numbers = tn_scratch(l, saved_count, sizeof *numbers);
    bool *is_matched = tn_scratch(l, count, sizeof *is_matched);
    if (!index.slots || !numbers || !is_matched) return NULL;
    for (uint32_t i = 0; i < saved_count; i++) numbers[i] = TN_NO_INDEX;
    /* Renames go first, since a new thing may have taken an old name. */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            tn_name name = name_of(things, i);
            tn_name rest = name;
            uint32_t found = pass == 0 ? find_former(&index, name, &rest) : *slot_of(&index, name.hash);
            if (!found || is_matched[i] || numbers[found - 1] != TN_NO_INDEX) continue;
            numbers[found - 1] = i;
            is_matched[i] = true;
        }
    }
    /* A reload may undo a rename, or put another in its place. */
    for (uint32_t k = 0; l->keeps_pointers && k < saved_count; k++) {
        for (uint32_t i = 0; i < count && numbers[k] == TN_NO_INDEX && has_former_name(saved[k]); i++) {
            if (is_matched[i] || !shares_a_name(saved[k], name_of(things, i))) continue;
            numbers[k] = i;
            is_matched[i] = true;
        }
    }
    return numbers;
}

tn_name tn_name_in_list(const void *names, uint32_t number) {
    const tn_name_info *info = (const tn_name_info *)names + number;
    return tn_name_of(info->name, info->was);
}

void tn_merge_names(tn_loader *l, const tn_name *saved, uint32_t saved_count, tn_namer *name_of, const void *things,
                    uint32_t count, uint32_t *numbers) {
    name_index index = index_names(l, saved, saved_count);
    for (uint32_t i = 0; index.slots && i < count; i++) {
        tn_name name = name_of(things, i);
        tn_name rest = name;
        for (uint32_t found; (found = find_former(&index, name, &rest)) != 0;)
            if (numbers[found - 1] == TN_NO_INDEX) numbers[found - 1] = i;
        uint32_t own = *slot_of(&index, name.hash);
        if (own && numbers[own - 1] == TN_NO_INDEX) numbers[own - 1] = i;
    }
}
