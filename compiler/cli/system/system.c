// The part of system.h that makes no system call.
#include "cli/system/native.h"

#include <errno.h>
#include <string.h>

#include "base/interner.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/path.h"

// Paths

const char *system_with_forward_slashes(Arena *arena, const char *path) {
    return SYSTEM_IS_WINDOWS ? path_with_forward_slashes(arena, path) : path;
}

const char *system_folder_of(Arena *arena, const char *path) {
    const char *parent = path_parent(arena, path);
    if (parent) return parent;
    return path_last_part(path) == path ? "." : path;
}

// Reading

static FileContents failed_read(void) {
    bool is_absent = errno == ENOENT || errno == ENOTDIR;
    return (FileContents){.status = is_absent ? READ_NOT_FOUND : READ_FAILED, .reason = strerror(errno)};
}

// The size is only a first guess: a pipe has none.
static FileContents read_to_end(Arena *arena, FILE *file, uint64_t likely_size) {
    if (likely_size > MAX_SOURCE_BYTES) return (FileContents){.status = READ_TOO_LARGE};
    size_t capacity = (size_t)likely_size + 1;
    char *bytes = arena_allocate(arena, capacity);
    size_t size = 0;
    for (;;) {
        size += fread(bytes + size, 1, capacity - size, file);
        if (ferror(file)) return failed_read();
        if (size > MAX_SOURCE_BYTES) return (FileContents){.status = READ_TOO_LARGE};
        if (size < capacity) return (FileContents){.status = READ_OK, .bytes = bytes, .size = size};
        capacity *= 2;
        bytes = memcpy(arena_allocate(arena, capacity), bytes, size);
    }
}

FileContents system_read_standard_input(Arena *arena) { return read_to_end(arena, stdin, 0); }

// While a file or a folder is open, which an interruption would leave so.
static Interruption hold_interruption(Arena *arena) {
    Interruption held = arena->interruption;
    arena->interruption = (Interruption){0};
    return held;
}

static StringList list_folder(Arena *arena, const char *folder) {
    Interruption interruption = hold_interruption(arena);
    StringList names = native_list_folder(arena, folder);
    arena->interruption = interruption;
    return names;
}

typedef struct {
    Interner identities;
    Map contents; // by identity
} FilesRead;

// Each file is read once, however many others import it.
static FileContents read_file(void *files_read, Arena *arena, const char *path) {
    FilesRead *known = files_read;
    const char *identity = system_file_identity(arena, path);
    if (!identity) return failed_read();
    identity = interner_add(arena, &known->identities, identity, strlen(identity));
    FileContents *contents = map_get(&known->contents, identity);
    if (contents) return *contents;

    contents = NEW(arena, FileContents);
    uint64_t size = 0;
    FILE *file = native_open(path, &size);
    if (!file) return failed_read();
    Interruption interruption = hold_interruption(arena);
    *contents = read_to_end(arena, file, size);
    arena->interruption = interruption;
    contents->identity = identity;
    fclose(file);
    map_put(arena, &known->contents, identity, contents);
    return *contents;
}

FileReader system_file_reader(Arena *arena) {
    return (FileReader){
        .read = read_file, .user = NEW(arena, FilesRead), .list = list_folder, .resolve = native_resolve};
}

FileContents system_read_start(Arena *arena, const char *path, size_t most) {
    char *bytes = arena_allocate(arena, most + 1);
    uint64_t whole_size = 0;
    FILE *file = native_open(path, &whole_size);
    if (!file) return failed_read();
    size_t size = fread(bytes, 1, most, file);
    FileContents start = ferror(file) ? failed_read() : (FileContents){.status = READ_OK, .bytes = bytes, .size = size};
    fclose(file);
    return start;
}

bool system_file_holds(const char *path, const char *bytes, size_t size) {
    uint64_t file_size = 0;
    FILE *file = native_is_ordinary_file(path) ? native_open(path, &file_size) : NULL;
    if (!file) return false;
    char block[16384];
    size_t matched = 0;
    while (file_size == size && matched < size) {
        size_t count = fread(block, 1, sizeof block, file);
        if (!count || count > size - matched || memcmp(block, bytes + matched, count) != 0) break;
        matched += count;
    }
    fclose(file);
    return file_size == size && matched == size;
}

// Writing

// From the deepest folder that exists, since the start of a path such as `\\server\share` is none that can be made.
static Failure make_folders(Arena *arena, const char *folder) {
    StringList missing = {0};
    while (!system_file_identity(arena, folder)) {
        PUSH(arena, missing, folder);
        const char *parent = system_folder_of(arena, folder);
        if (strlen(parent) >= strlen(folder)) break;
        folder = parent;
    }
    Failure failure = NULL;
    for (int i = missing.count - 1; i >= 0 && !failure; i--) failure = native_make_folder(missing.items[i]);
    return failure;
}

Failure system_write_draft(Arena *arena, const char *path, const char *bytes, size_t size, const char **draft) {
    if (system_file_identity(arena, path) && !native_is_ordinary_file(path)) return "it is not an ordinary file";
    const char *folder = system_folder_of(arena, path);
    Failure failure = make_folders(arena, folder);
    return failure ? failure : native_write_temporary(arena, folder, bytes, size, draft);
}
