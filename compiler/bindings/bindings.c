#include "bindings/bindings.h"

Text write_bindings(Context *context, const Image *image, BindingOptions options) {
    if (options.language == HOST_JSON) return write_json_bindings(context, image);
    return write_csharp_bindings(context, image, options);
}
