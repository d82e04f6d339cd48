// It polls, which works alike on every system and on network drives, and for files and folders that do not exist yet.
#include "cli/watch.h"

#include <string.h>

#include "base/interner.h"
#include "base/map.h"
#include "cli/system/system.h"

enum { SETTLING_MILLISECONDS = 100, POLL_MILLISECONDS = 50, POLLS_PER_REREADING = 20 };

typedef struct {
    const char *path;
    EntryStatus status; // from before it was read
    FileContents contents;
} WatchedFile;

struct Watch {
    Arena *arena;
    FileReader reader;
    Interner paths;
    Map is_watched; // by path
    LIST(WatchedFile) files;
    double last_read_at;
};

Watch *watch_new(Arena *arena) {
    Watch *watch = NEW(arena, Watch);
    *watch = (Watch){.arena = arena, .reader = system_file_reader(arena)};
    return watch;
}

static FileContents read_and_note(void *user, Arena *arena, const char *path) {
    Watch *watch = user;
    path = interner_add(arena, &watch->paths, path, strlen(path));
    EntryStatus status = system_entry_status(path);
    FileContents contents = watch->reader.read(watch->reader.user, arena, path);
    if (map_add(arena, &watch->is_watched, path)) PUSH(arena, watch->files, (WatchedFile){path, status, contents});
    watch->last_read_at = system_milliseconds();
    return contents;
}

FileReader watch_reader(Watch *watch) {
    FileReader reader = watch->reader;
    reader.read = read_and_note;
    reader.user = watch;
    return reader;
}

static bool has_same_status(const WatchedFile *file) {
    EntryStatus now = system_entry_status(file->path);
    return now.kind == file->status.kind && now.size == file->status.size && now.written == file->status.written;
}

static bool has_same_contents(const Watch *watch, const WatchedFile *file) {
    if (file->status.kind != ENTRY_FILE) return true;
    if (file->contents.status == READ_OK)
        return system_file_holds(file->path, file->contents.bytes, file->contents.size);
    if (file->contents.status == READ_TOO_LARGE) return true;
    // It may have been locked, or not ours to read.
    Arena scratch = {.on_exhausted = watch->arena->on_exhausted};
    bool still_fails = system_read_start(&scratch, file->path, 1).status != READ_OK;
    arena_free(&scratch);
    return still_fails;
}

// Only rereading finds an edit that keeps the size and the time, as one within a tick of the file system's clock can.
static bool is_unchanged(const Watch *watch, bool rereads) {
    FOR_EACH(const WatchedFile, file, watch->files)
        if (!has_same_status(file) || (rereads && !has_same_contents(watch, file))) return false;
    return true;
}

bool watch_has_settled(const Watch *watch) {
    double left = watch->last_read_at + SETTLING_MILLISECONDS - system_milliseconds();
    if (left > 0) system_sleep((int)left);
    return is_unchanged(watch, true);
}

void watch_wait_for_change(const Watch *watch) {
    int turn = 0;
    do {
        system_sleep(POLL_MILLISECONDS);
        turn = (turn + 1) % POLLS_PER_REREADING;
    } while (is_unchanged(watch, turn == 0));
}
