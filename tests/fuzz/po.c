// Fuzzes importing a PO file, and bringing it up to date.
#include <string.h>

#include "compiling.h"
#include "lines/po.h"

static const char program[] = "import \"fr.po\";\n"
                              "enum Mood { calm, cross }\n"
                              "export fn a() -> line { return \"One\" #a; }\n"
                              "export fn b(n: i32, mood: Mood) -> line { return \"{n} {mood}\" #b; }\n";

static FileContents read_file(void *user, Arena *arena, const char *path) {
    (void)arena;
    if (strcmp(path, "fr.po") == 0) return *(const FileContents *)user;
    return (FileContents){.status = READ_OK, .bytes = program, .size = strlen(program), .identity = path};
}

static const Source *source_of(Context *context, const char *text) {
    return source_new(context->arena, "fr.po", text, strlen(text));
}

// What an update writes can be updated, and that changes nothing.
static void update_twice(Context *context, const Source *source) {
    Export export = {.module = "game", .source_language = "en"};
    PUSH(context->arena, export.languages, "fr");
    PUSH(context->arena, export.lines, (ExportedLine){intern(context, "a"), "One", "a", "", "Doc", "game.tenet:3"});
    PUSH(context->arena, export.lines, (ExportedLine){intern(context, "b"), "Two\n\"2\"", "b", "n > 0", "", ""});
    const char *first = update_po(context, source, &export);
    require_sound_diagnostics(context->diagnostics);
    REQUIRE(!first == (context->error_count > 0));
    if (!first) return;
    const char *second = update_po(context, source_of(context, first), &export);
    REQUIRE(second && strcmp(first, second) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    FileContents file = {.status = READ_OK, .bytes = (const char *)data, .size = size, .identity = "fr.po"};
    compile_soundly(&arena, &(CompileOptions){.reader = {.read = read_file, .user = &file}, .root_path = "game.tenet"});
    update_twice(&(Context){.arena = &arena}, source_new(&arena, "fr.po", file.bytes, size));
    arena_free(&arena);
    return 0;
}
