// Worlds of tests/fuzz/speaking.tenet, for the target that loads them and the program that makes its seeds.
#ifndef TENET_FUZZ_PLAYING_H
#define TENET_FUZZ_PLAYING_H

#include "fuzz.h"
#include "saves.h"

// It keeps a hash of what it prints in `printed`.
tn_world *new_world(uint64_t seed, uint64_t *printed);
void play(tn_world *world, int turns);
tn_buffer save(tn_world *world);

#endif
