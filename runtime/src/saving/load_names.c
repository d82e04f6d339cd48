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

bool tn_was_called(tn_name name, uint64_t hash) {
    uint64_t former = tn_take_former_name(&name);
    while (former && former != hash) former = tn_take_former_name(&name);
    return former != 0;
}

/* Whether the save is from after the thing gave up this former name, so that whatever has it there is a newcomer. The
 * newcomer then has its mark, or the thing is in the save under one of its other names, and says so. */
static bool had_moved_on(const name_index *index, tn_name name, uint64_t former) {
    tn_name holder = index->names[*slot_of(index, former) - 1];
    for (uint64_t other = name.hash; other; other = tn_take_former_name(&name)) {
        if (tn_was_called(holder, tn_reuse_mark(other))) return true;
        uint32_t found = *slot_of(index, other);
        if (found && other != former && tn_was_called(index->names[found - 1], former)) return true;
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
    tn_matching matching = {saved, saved_count, count, name_of, things, numbers, is_matched};
    if (l->before_matching) l->before_matching(&matching);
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
    if (l->after_matching) l->after_matching(&matching);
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
