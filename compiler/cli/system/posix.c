// Every system call of the command, on Linux, macOS and the like.
#include "base/path.h"
#include "cli/system/native.h"

#ifndef _WIN32

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#endif

extern char **environ;

static Failure last_failure(void) { return strerror(errno); }

// The process

static void carry_on(int number) { (void)number; }

// A write past `ulimit -f` then fails as on a full disk. Children would inherit SIG_IGN, but not a handler.
void system_start(Arena *arena, int *count, char ***arguments) {
    (void)arena, (void)count, (void)arguments;
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = carry_on}, NULL);
}

const char *system_variable(Arena *arena, const char *name) {
    (void)arena;
    return getenv(name);
}

uint64_t system_memory_size(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

bool system_stderr_has_color(void) {
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(no_color && *no_color) && terminal && strcmp(terminal, "dumb") != 0;
}

bool system_wait_for_input(int milliseconds) {
    int count = poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds);
    return count > 0 || (count < 0 && errno != EINTR);
}

size_t system_read_input(char *bytes, size_t most) {
    for (;;) {
        ssize_t count = read(STDIN_FILENO, bytes, most);
        if (count >= 0) return (size_t)count;
        if (errno != EINTR && errno != EAGAIN) return 0;
        system_wait_for_input(-1);
    }
}

double system_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void system_sleep(int milliseconds) { poll(NULL, 0, milliseconds); }

// Paths

const char *system_follow_links(Arena *arena, const char *path) {
    const char *real = realpath(path, arena_allocate(arena, PATH_MAX));
    return real ? real : path;
}

bool system_is_link(const char *path) {
    struct stat info;
    return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

Failure system_executable_path(Arena *arena, const char **path) {
#ifdef __APPLE__
    char link[PATH_MAX];
    uint32_t size = sizeof link;
    if (_NSGetExecutablePath(link, &size) != 0) return strerror(ENAMETOOLONG);
#else
    const char *link = "/proc/self/exe";
#endif
    *path = realpath(link, arena_allocate(arena, PATH_MAX));
    return *path ? NULL : last_failure();
}

// Reading

const char *system_file_identity(Arena *arena, const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) return NULL;
    return arena_format(arena, "%ju:%ju", (uintmax_t)info.st_dev, (uintmax_t)info.st_ino);
}

EntryStatus system_entry_status(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) return (EntryStatus){.kind = ENTRY_ABSENT};
    if (!S_ISREG(info.st_mode)) return (EntryStatus){.kind = S_ISDIR(info.st_mode) ? ENTRY_FOLDER : ENTRY_SPECIAL};
    uint64_t written = (uint64_t)info.st_mtim.tv_sec * 1000000000 + (uint64_t)info.st_mtim.tv_nsec;
    return (EntryStatus){ENTRY_FILE, (uint64_t)info.st_size, written};
}

FILE *native_open(const char *path, uint64_t *size) {
    struct stat info;
    if (stat(path, &info) != 0) return NULL;
    *size = (uint64_t)info.st_size;
    return fopen(path, "rb");
}

bool native_is_ordinary_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

StringList native_list_folder(Arena *arena, const char *folder) {
    StringList names = {0};
    DIR *listing = opendir(folder);
    if (!listing) return names;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            PUSH(arena, names, arena_copy(arena, entry->d_name, strlen(entry->d_name)));
    closedir(listing);
    return names;
}

const char *native_resolve(Arena *arena, const char *path) {
    char real[PATH_MAX];
    struct stat info;
    if (!realpath(path, real) || stat(real, &info) != 0) return NULL;
    return S_ISREG(info.st_mode) || S_ISDIR(info.st_mode) ? arena_copy(arena, real, strlen(real)) : NULL;
}

Failure system_check_readable(const char *path) { return access(path, R_OK) == 0 ? NULL : last_failure(); }

bool system_is_read_only(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && (!(info.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0);
}

// Temporaries and interrupts. Signals belong to the whole process, so this state does too.

static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};
static StringList temporaries;
static volatile sig_atomic_t pending_interrupt;
static volatile sig_atomic_t running_child; // as `kill` takes it: negative for a process group

static void on_interrupt(int number) {
    int saved = errno;
    pending_interrupt = number;
    if (running_child) kill(running_child, number);
    errno = saved;
}

static void handle_interrupts_with(void (*handler)(int)) {
    for (int i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction action;
        sigaction(interrupts[i], NULL, &action);
        if (action.sa_handler == SIG_IGN) continue; // as under nohup
        action.sa_handler = handler;
        action.sa_flags = SA_RESTART;
        sigaction(interrupts[i], &action, NULL);
    }
}

// Gives the place for the path, which the caller fills once the temporary exists.
static const char **begin_temporary(Arena *arena) {
    if (!temporaries.count) handle_interrupts_with(on_interrupt);
    PUSH(arena, temporaries, NULL);
    return &LAST(temporaries);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void system_end_temporaries(void) {
    FOR_EACH(const char *, path, temporaries) {
        if (*path) nftw(*path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
    temporaries = (StringList){0};
    handle_interrupts_with(SIG_DFL);
    if (pending_interrupt) raise(pending_interrupt);
}

Failure system_make_temporary_folder(Arena *arena, const char **path) {
    const char *parent = getenv("TMPDIR");
    *path = path_joined(arena, parent && *parent ? parent : "/tmp", "tenet-XXXXXX");
    char *folder = arena_copy(arena, *path, strlen(*path));
    const char **entry = begin_temporary(arena);
    if (!mkdtemp(folder)) return last_failure();
    *path = *entry = folder;
    return NULL;
}

// Writing

Failure native_make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST ? NULL : last_failure();
}

static Failure write_all(int file, const char *bytes, size_t size) {
    while (size) {
        ssize_t count = write(file, bytes, size);
        if (count < 0) return last_failure();
        bytes += count;
        size -= (size_t)count;
    }
    return NULL;
}

Failure native_write_temporary(Arena *arena, const char *folder, const char *bytes, size_t size, const char **draft) {
    char *name = arena_format(arena, "%s/.tenet-XXXXXX", folder);
    const char **entry = begin_temporary(arena);
    int file = mkstemp(name);
    if (file < 0) return last_failure();
    *draft = *entry = name;

    // mkstemp makes a private file; an output gets the permissions of any other new one.
    mode_t mask = umask(0);
    umask(mask);
    fchmod(file, 0666 & ~mask);
    Failure failure = write_all(file, bytes, size);
    if (close(file) != 0 && !failure) failure = last_failure();
    return failure;
}

Failure system_replace(const char *path, const char *draft) {
    struct stat old;
    // Only root can give a file away, and some file systems have no modes.
    if (stat(path, &old) == 0) {
        if (chown(draft, old.st_uid, old.st_gid) != 0) old.st_mode &= ~(mode_t)(S_ISUID | S_ISGID);
        chmod(draft, old.st_mode & 07777);
    }
    return rename(draft, path) == 0 ? NULL : last_failure();
}

// Processes

static char **terminated_copy(Arena *arena, StringList words) {
    char **copy = NEW_ARRAY(arena, char *, words.count + 1);
    for (int i = 0; i < words.count; i++) copy[i] = arena_copy(arena, words.items[i], strlen(words.items[i]));
    return copy;
}

static Outcome wait_for(pid_t child, bool leads_group) {
    running_child = leads_group ? -child : child;
    if (pending_interrupt) kill(running_child, pending_interrupt);
    int status = 0;
    Failure failure = waitpid(child, &status, 0) < 0 ? last_failure() : NULL;
    running_child = 0;

    if (pending_interrupt) return (Outcome){.kind = OUTCOME_INTERRUPTED};
    if (failure) return (Outcome){.kind = OUTCOME_NOT_STARTED, .reason = failure};
    if (WIFEXITED(status)) return (Outcome){.kind = OUTCOME_EXITED, .status = WEXITSTATUS(status)};
    // As in `tenet test game.tenet | head`.
    if (WTERMSIG(status) == SIGPIPE) return (Outcome){.kind = OUTCOME_INTERRUPTED};
    return (Outcome){.kind = OUTCOME_CRASHED, .reason = strsignal(WTERMSIG(status))};
}

static Outcome run(char **arguments, char **environment, bool is_tool) {
    if (pending_interrupt) return (Outcome){.kind = OUTCOME_INTERRUPTED};
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    if (is_tool) {
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    }
    fflush(stdout);
    pid_t child = 0;
    int error = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error ? (Outcome){.kind = OUTCOME_NOT_STARTED, .reason = strerror(error)} : wait_for(child, is_tool);
}

Outcome system_run_program(Arena *arena, StringList words) {
    return run(terminated_copy(arena, words), environ, false);
}

Outcome system_run_tool(Arena *arena, StringList words, const char *scratch_folder) {
    StringList environment = {0};
    PUSH(arena, environment, arena_format(arena, "TMPDIR=%s", scratch_folder));
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, "TMPDIR=", strlen("TMPDIR=")) != 0) PUSH(arena, environment, *entry);
    return run(terminated_copy(arena, words), terminated_copy(arena, environment), true);
}

#endif
