// The interface as JSON. So far it gives only the module's name.
#include "bindings/bindings.h"

Text write_json_bindings(Context *context, const Image *image) {
    Text out = {.arena = context->arena};
    text_format(&out, "{\"module\": \"%s\"}\n", image->program->module);
    return out;
}
