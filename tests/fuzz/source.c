// Fuzzes the whole compiler with `.tenet` text, with every warning on.
#include <string.h>

#include "compiling.h"

// They come from the size, so that an input is only text.
static EmitOptions choose_options(size_t size) {
    return (EmitOptions){.stem = "main",
                         .entry = (EntryPoint)(size % 3),
                         .explains = size % 4 == 1,
                         .strips_names = size % 4 == 2,
                         .shard_count = size % 5 ? 0 : 2,
                         .no_line = size % 7 == 0};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    EmitOptions emit = choose_options(size);
    CompileOptions options = {.reader = split_into_files(&arena, "main.tenet", (const char *)data, size),
                              .root_path = "main.tenet",
                              .emit = &emit};
    Compilation compilation = compile_soundly(&arena, &options);
    REQUIRE((compilation.status == COMPILE_OK) == (compilation.outputs.count > 0));
    FOR_EACH(OutputFile, file, compilation.outputs) REQUIRE(!memchr(file->text, 0, file->size));
    arena_free(&arena);
    return 0;
}
