// A host that knows nothing of a world's program, and uses all of it by name.
#ifndef TENET_FUZZ_TOURING_H
#define TENET_FUZZ_TOURING_H

#include <tenet/named.h>

#include "fuzz.h"

// Binds every extern and listens to every event.
void attach(tn_world *world);

// Makes every kind of call, and requires that each pointer that comes back is NULL or one that went in.
void tour(tn_world *world);

#endif
