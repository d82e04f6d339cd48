// How a save recognises a `pick` and its entries in a later build, whatever has moved. runtime/src/saving/load_picks.c
// does the matching.
#ifndef TENET_LOWER_PICK_KEYS_H
#define TENET_LOWER_PICK_KEYS_H

#include "sema/program.h"

// All but the last field are those of tn_pick_keys, in <tenet/module.h>.
typedef struct {
    uint64_t *entries; // NULL for a `pick` with no state
    uint32_t block, place, twin;
    bool is_unique;
    const Type *type; // of the entries
} PickKeys;

// One for each of Program.picks. Those in tests are never saved, and get none.
const PickKeys *find_pick_keys(Arena *arena, const Program *program);

#endif
