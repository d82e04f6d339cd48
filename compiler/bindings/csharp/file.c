// The C# file. So far it has only its namespace.
#include "bindings/bindings.h"

Text write_csharp_bindings(Context *context, const Image *image, const char *namespace_name) {
    Text out = {.arena = context->arena};
    text_format(&out, "namespace %s\n{\n}\n", namespace_name ? namespace_name : image->program->module);
    return out;
}
