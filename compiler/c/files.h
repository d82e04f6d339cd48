// Puts the definitions together as files. Shards compile apart, so that a build can use several cores and skip what is
// unchanged: each gets the prototypes and a copy of the constants that it uses and no others.
#ifndef TENET_C_FILES_H
#define TENET_C_FILES_H

#include "c/definition.h"

// The header, the main source file, and then each shard.
OutputList write_files(Emitter *emitter);

#endif
