// Splits generated C into files that compile apart, so that a build can use several cores and skip what is unchanged.
#ifndef TENET_EMIT_SHARDS_H
#define TENET_EMIT_SHARDS_H

#include "c/emitter.h"

// Gives the main file's share of the code, then each shard's. A function goes where its first line's `group` leads.
// Each file gets the prototypes and a copy of the constants that it uses and no others, so that it changes only when
// they do.
Lines *split_into_shards(Emitter *emitter, Lines code, int shard_count);

#endif
