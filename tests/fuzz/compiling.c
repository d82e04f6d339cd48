#include "compiling.h"

#include <string.h>

#define FOLDER "/talker"

typedef struct {
    const char *name;
    FileContents contents;
} File;

// A FileReader's `list` and `resolve` take no user data.
static LIST(File) files;

static const File *find_file(const char *path) {
    const char *slash = strrchr(path, '/');
    FOR_EACH(File, file, files) {
        if (!strcmp(file->name, slash ? slash + 1 : path)) return file;
    }
    return NULL;
}

static FileContents read_file(void *user, Arena *arena, const char *path) {
    (void)user;
    (void)arena;
    const File *file = find_file(path);
    return file ? file->contents : (FileContents){.status = READ_NOT_FOUND, .reason = "no such file"};
}

static StringList list_folder(Arena *arena, const char *folder) {
    StringList names = {0};
    if (!strcmp(folder, "/")) PUSH(arena, names, &FOLDER[1]);
    if (strcmp(folder, FOLDER) != 0) return names;
    FOR_EACH(File, file, files) PUSH(arena, names, file->name);
    return names;
}

static const char *resolve_path(Arena *arena, const char *path) {
    if (!strcmp(path, "/")) return "/";
    if (!strcmp(path, FOLDER) || !strcmp(path, FOLDER "/")) return FOLDER;
    const File *file = find_file(path);
    return file ? arena_format(arena, FOLDER "/%s", file->name) : NULL;
}

static const char *find_or_end(const char *at, const char *end, char wanted) {
    while (at < end && *at != wanted) at++;
    return at;
}

static const FileReader reader = {.read = read_file, .list = list_folder, .resolve = resolve_path};

static void add_file(Arena *arena, const char *name, const char *text, size_t size) {
    PUSH(arena, files, (File){name, {.status = READ_OK, .bytes = text, .size = size, .identity = name}});
}

FileReader one_file(Arena *arena, const char *name, const char *text, size_t size) {
    memset(&files, 0, sizeof files);
    add_file(arena, name, text, size);
    return reader;
}

FileReader split_into_files(Arena *arena, const char *root_name, const char *input, size_t size) {
    memset(&files, 0, sizeof files);
    const char *end = input + size;
    for (const char *name = root_name;;) {
        const char *text_end = find_or_end(input, end, '\f');
        add_file(arena, name, input, (size_t)(text_end - input));
        const char *name_end = find_or_end(text_end, end, '\n');
        if (name_end == end) return reader;
        name = arena_copy(arena, text_end + 1, (size_t)(name_end - text_end - 1));
        input = name_end + 1;
    }
}

static void require_sound_remark(Span span, const char *message) {
    REQUIRE(strlen(message) > 0);
    if (!span.source) return;
    REQUIRE(span.begin <= span.end && span.end <= span.source->size);
    Position start = span_start(span);
    REQUIRE(start.line >= 1 && start.line <= span.source->line_count && start.column >= 1);
}

void require_sound_diagnostics(DiagnosticList diagnostics) {
    FOR_EACH(Diagnostic *, entry, diagnostics) {
        require_sound_remark((*entry)->span, (*entry)->message);
        FOR_EACH(Note, note, (*entry)->notes) require_sound_remark(note->span, note->message);
    }
}

Compilation compile_soundly(Arena *arena, const CompileOptions *options) {
    Compilation compilation = compile(arena, options);
    require_sound_diagnostics(compilation.diagnostics);
    bool has_error = false;
    FOR_EACH(Diagnostic *, entry, compilation.diagnostics) has_error |= (*entry)->severity == SEVERITY_ERROR;
    REQUIRE(compilation.status == (has_error ? COMPILE_ERRORS : COMPILE_OK));
    return compilation;
}
