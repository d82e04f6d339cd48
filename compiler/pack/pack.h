// The bytecode back end: writes an image as a pack. <tenet/pack_format.h> has the format.
#ifndef TENET_PACK_PACK_H
#define TENET_PACK_PACK_H

#include "base/text.h"
#include "lower/image.h"

// Its plans must be the interpreter's, which have no grids.
Text write_pack(Context *context, const Image *image);

#endif
