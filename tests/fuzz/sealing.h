// For the targets whose input has a checksum, which would turn away every mutation.
#ifndef TENET_FUZZ_SEALING_H
#define TENET_FUZZ_SEALING_H

#include <tenet/save_format.h>

// Puts right the size and the checksum of a save or a pack that has at least its header.
static inline void seal(uint8_t *bytes, size_t size) {
    tn_put_number(bytes + TN_SAVE_SIZE_AT, size, 8);
    tn_put_number(bytes + TN_SAVE_CHECKSUM_AT, tn_checksum(bytes, size), 8);
}

#endif
