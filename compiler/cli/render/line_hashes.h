// The fingerprints by which GitHub's code scanning follows an alert from one commit to the next.
#ifndef TENET_CLI_RENDER_LINE_HASHES_H
#define TENET_CLI_RENDER_LINE_HASHES_H

#include "base/source.h"

typedef struct {
    uint64_t hash;
    int occurrence; // from 1, among the lines of its file that have this hash
} LineHash;

// One for each line. They are the ones that GitHub's upload action works out, since it warns of any that differ.
const LineHash *hash_lines(Arena *arena, const Source *source);

#endif
