// Lays out records: each field's offset, and the size and alignment of the whole.
#ifndef TENET_SEMA_LAYOUT_H
#define TENET_SEMA_LAYOUT_H

#include "base/context.h"
#include "sema/types.h"

uint64_t round_up(uint64_t size, uint32_t alignment);

// Sets `stored`, `unpacked_size`, the fields' offsets, and the size and alignment of the record's type; the fields' own
// types must have theirs. Reports a record past MAX_VALUE_BYTES, and gives it a small size so that no error follows.
void lay_out_record(Context *context, Record *record);

#endif
