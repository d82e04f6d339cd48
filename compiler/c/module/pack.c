// Under `--interpreted`, the pack as string literals, which C compilers read far faster than a list of numbers.
#include <tenet/generated.h>

#include "c/module/descriptor.h"

enum { BYTES_IN_A_LINE = 40 };

static Definition *write_rows(Emitter *emitter) {
    const Text *pack = emitter->pack;
    Definition *out = new_definition(emitter, "pack");
    begin_data(out);
    line(out, "/* The program's code, as `tenet pack` writes it. */");
    open_block(out, "static const tn_pack_row %s[] =", out->name);
    for (size_t at = 0; at < pack->length; at += BYTES_IN_A_LINE) {
        size_t length = pack->length - at < BYTES_IN_A_LINE ? pack->length - at : BYTES_IN_A_LINE;
        _Static_assert(TN_PACK_ROW % BYTES_IN_A_LINE == 0, "a row ends with a line");
        line(out, "%s%s", c_bytes(emitter, pack->bytes + at, length), (at + length) % TN_PACK_ROW ? "" : ",");
    }
    close_block(out, ";");
    end_definition(out);
    return out;
}

const char *pack_arguments(Emitter *emitter) {
    if (!emitter->pack_rows) emitter->pack_rows = write_rows(emitter);
    return format(emitter, "&%s, %s, %zu", use(emitter->module), use(emitter->pack_rows), emitter->pack->length);
}
