// Fuzzes the whole compiler and the formatter with `.tenet` text, with every warning on.
#include <string.h>

#include "compiling.h"
#include "format/format.h"
#include "syntax/parse.h"

// They come from the size, so that an input is only text.
static EmitOptions choose_options(size_t size) {
    return (EmitOptions){.stem = "main",
                         .entry = (EntryPoint)(size % 3),
                         .explains = size % 4 == 1,
                         .strips_names = size % 4 == 2,
                         .shard_count = size % 5 ? 0 : 2,
                         .no_line = size % 7 == 0};
}

// The formatter refuses to change a token, so it is enough that it does not refuse.
static void require_stable_format(Arena *arena, const char *bytes, size_t size) {
    Context context = {.arena = arena};
    const Source *source = source_new(arena, "main.tenet", bytes, size);
    const char *once = format_source(&context, source);
    REQUIRE(!once == parse_file(&context, source)->has_errors);
    if (!once) return;
    const char *twice = format_source(&context, source_new(arena, "main.tenet", once, strlen(once)));
    REQUIRE(twice && strcmp(once, twice) == 0);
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
    require_stable_format(&arena, (const char *)data, size);
    arena_free(&arena);
    return 0;
}
