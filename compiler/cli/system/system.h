// All that the command asks of the operating system: paths, files, temporaries and processes. Every text is UTF-8.
#ifndef TENET_CLI_SYSTEM_SYSTEM_H
#define TENET_CLI_SYSTEM_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

#include "base/files.h"
#include "base/list.h"
#include "base/path.h"

// NULL for success; otherwise the system's words for what went wrong.
typedef const char *Failure;

#ifdef _WIN32
#define SYSTEM_IS_WINDOWS true
#else
#define SYSTEM_IS_WINDOWS false
#endif

// Comes first. Makes main's arguments UTF-8, and the standard streams pass bytes unchanged.
void system_start(Arena *arena, int *count, char ***arguments);
// From the environment; NULL when it is not set.
const char *system_variable(Arena *arena, const char *name);

// Standard input, without the C library's buffer. The wait is true as soon as a read would not block, and a read gives
// what has come so far: 0 bytes only at the end.
bool system_wait_for_input(int milliseconds);
size_t system_read_input(char *bytes, size_t most);
// Since some fixed moment.
double system_milliseconds(void);
void system_sleep(int milliseconds);

const char *system_with_forward_slashes(Arena *arena, const char *path);
// `.` for a name alone; a root is its own folder.
const char *system_folder_of(Arena *arena, const char *path);
// The file that a link leads to; or `path` itself, when there is no such file.
const char *system_follow_links(Arena *arena, const char *path);
Failure system_executable_path(Arena *arena, const char **path);

// The machine's physical memory in bytes; 0 when that is unknown.
uint64_t system_memory_size(void);

bool system_stderr_has_color(void);

FileReader system_file_reader(Arena *arena);
FileContents system_read_standard_input(Arena *arena);
// Equal for every path that leads to one file; NULL when there is no such file.
const char *system_file_identity(Arena *arena, const char *path);
EntryStatus system_entry_status(const char *path);
Failure system_check_readable(const char *path);
// Whether it is marked so, or this user may not write to it.
bool system_is_read_only(const char *path);
// Whether the path itself is a symbolic link, which may lead nowhere.
bool system_is_link(const char *path);
// Up to `most` bytes from the start of an ordinary file. A NUL follows them.
FileContents system_read_start(Arena *arena, const char *path, size_t most);
bool system_file_holds(const char *path, const char *bytes, size_t size);

// Writes a temporary beside `path`, making its folders, for system_replace to put in its place in one step.
Failure system_write_draft(Arena *arena, const char *path, const char *bytes, size_t size, const char **draft);
// Under POSIX, the file keeps the mode that it had.
Failure system_replace(const char *path, const char *draft);
// Sets `path` even when it fails.
Failure system_make_temporary_folder(Arena *arena, const char **path);

// While there are temporaries, an interrupt stops only the running child. This removes them, and then lets the
// interrupt end the process. Their arena must still be alive.
void system_end_temporaries(void);

typedef enum { OUTCOME_EXITED, OUTCOME_NOT_STARTED, OUTCOME_CRASHED, OUTCOME_INTERRUPTED } OutcomeKind;

typedef struct {
    OutcomeKind kind;
    int status;         // OUTCOME_EXITED
    const char *reason; // OUTCOME_NOT_STARTED and OUTCOME_CRASHED
} Outcome;

// These search PATH, use no shell, and wait. A program shares this process's streams. A tool writes to standard error
// only, keeps its own temporaries in `scratch_folder`, and takes its children with it when interrupted.
Outcome system_run_program(Arena *arena, StringList words);
Outcome system_run_tool(Arena *arena, StringList words, const char *scratch_folder);

#endif
