// A program's interface, for a host that is not written in C and so goes by name.
#ifndef TENET_BINDINGS_BINDINGS_H
#define TENET_BINDINGS_BINDINGS_H

#include "lower/image.h"

// After the first, in the order of `--language`'s choices.
typedef enum { HOST_UNSPECIFIED, HOST_CSHARP, HOST_JSON } HostLanguage;

typedef struct {
    HostLanguage language;
    const char *namespace_name; // C#; or NULL for one that is named after the module
} BindingOptions;

Text write_bindings(Context *context, const Image *image, BindingOptions options);

Text write_csharp_bindings(Context *context, const Image *image, const char *namespace_name);
Text write_json_bindings(Context *context, const Image *image);

#endif
