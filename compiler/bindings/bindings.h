// A program's interface, for a host that is not written in C and so goes by name.
#ifndef TENET_BINDINGS_BINDINGS_H
#define TENET_BINDINGS_BINDINGS_H

#include "c/emit.h"

// Whether it is names of C# with dots between them.
bool is_csharp_namespace(const char *name);

Text write_bindings(Context *context, const Image *image, BindingOptions options);

Text write_csharp_bindings(Context *context, const Image *image, BindingOptions options);
Text write_json_bindings(Context *context, const Image *image);

#endif
