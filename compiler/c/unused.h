// C compilers warn of what is declared and never read, and whether something is read is known only once all is written.
#ifndef TENET_EMIT_UNUSED_H
#define TENET_EMIT_UNUSED_H

#include "c/emitter.h"

// Gives the lines again. Where nothing reads what a line `declares`, it is dropped or followed by a `(void)`.
Lines settle_unused(Emitter *emitter, Lines lines);

#endif
