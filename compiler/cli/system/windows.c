// Every system call of the command, on Windows. It uses the wide API, since the narrow one loses characters.
#include "cli/system/native.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>

#include "base/path.h"
#include "base/text.h"

enum { LONGEST_PATH = 32768, LONGEST_PLAIN_PATH = MAX_PATH - 12 };

typedef struct {
    wchar_t text[LONGEST_PATH];
} WidePath;

static wchar_t *widen(Arena *arena, const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, count + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

static char *narrow(Arena *arena, const wchar_t *wide) {
    int count = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = NEW_ARRAY(arena, char, count + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, count, NULL, NULL);
    return text;
}

// A long path works only in full, after `\\?\`. One that cannot be converted becomes "", which names no file.
static const wchar_t *wide_path(WidePath *full, const char *path) {
    WidePath given;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, given.text, LONGEST_PATH)) return L"";
    enum { ROOM = 8 };
    wchar_t *text = full->text + ROOM;
    DWORD length = GetFullPathNameW(given.text, LONGEST_PATH - ROOM, text, NULL);
    if (!length || length >= LONGEST_PATH - ROOM) return L"";
    if (length < LONGEST_PLAIN_PATH || text[2] == L'?') return text;
    return text[0] == L'\\' ? wmemcpy(text - 6, L"\\\\?\\UNC", 7) : wmemcpy(text - 4, L"\\\\?\\", 4);
}

// The C library's words are short, and in the language of the rest of the message.
static Failure last_failure(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_PATHNAME: errno = ENOENT; break;
    case ERROR_DIRECTORY: errno = ENOTDIR; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: errno = EACCES; break;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: errno = EBUSY; break;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: errno = ENOSPC; break;
    case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
    case ERROR_BAD_EXE_FORMAT: errno = ENOEXEC; break;
    default: errno = EIO;
    }
    return strerror(errno);
}

// The process. The console belongs to the shell, which gets its code page back.

static UINT shell_code_page;

// Ctrl+C ends the process without what `atexit` was given.
static BOOL WINAPI restore_code_page(DWORD event) {
    (void)event;
    if (shell_code_page) SetConsoleOutputCP(shell_code_page);
    return FALSE;
}

static void restore_console(void) {
    fflush(NULL);
    restore_code_page(0);
}

void system_start(Arena *arena, int *count, char ***arguments) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    shell_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    SetConsoleCtrlHandler(restore_code_page, TRUE);

    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    if (!wide) *count = 1;
    *arguments = NEW_ARRAY(arena, char *, *count + 1);
    for (int i = 0; wide && i < *count; i++) (*arguments)[i] = narrow(arena, wide[i]);
    LocalFree(wide);
}

const char *system_variable(Arena *arena, const char *name) {
    const wchar_t *value = _wgetenv(widen(arena, name));
    return value ? narrow(arena, value) : NULL;
}

uint64_t system_memory_size(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : 0;
}

bool system_stderr_has_color(void) {
    const char *no_color = getenv("NO_COLOR");
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return !(no_color && *no_color) && GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// A pipe cannot be waited for, so a thread reads ahead. The buffer is that thread's from `is_drained` to `is_filled`.
static struct {
    HANDLE is_filled, is_drained;
    char bytes[65536];
    DWORD taken, count; // a count of 0 is the end
} input;

static DWORD WINAPI read_ahead(void *unused) {
    (void)unused;
    for (;;) {
        DWORD count = 0;
        if (!ReadFile(GetStdHandle(STD_INPUT_HANDLE), input.bytes, sizeof input.bytes, &count, NULL)) count = 0;
        input.taken = 0;
        input.count = count;
        SetEvent(input.is_filled);
        if (!count) return 0;
        WaitForSingleObject(input.is_drained, INFINITE);
    }
}

static bool await_input(DWORD milliseconds) {
    if (!input.is_filled) {
        input.is_filled = CreateEventW(NULL, TRUE, FALSE, NULL);
        input.is_drained = CreateEventW(NULL, FALSE, FALSE, NULL);
        if (!CreateThread(NULL, 0, read_ahead, NULL, 0, NULL)) SetEvent(input.is_filled);
    }
    return WaitForSingleObject(input.is_filled, milliseconds) != WAIT_TIMEOUT;
}

bool system_wait_for_input(int milliseconds) { return await_input((DWORD)milliseconds); }

size_t system_read_input(char *bytes, size_t most) {
    await_input(INFINITE);
    size_t count = input.count - input.taken < most ? input.count - input.taken : most;
    memcpy(bytes, input.bytes + input.taken, count);
    input.taken += (DWORD)count;
    if (count && input.taken == input.count) {
        ResetEvent(input.is_filled);
        SetEvent(input.is_drained);
    }
    return count;
}

double system_milliseconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart * 1e3 / (double)rate.QuadPart;
}

void system_sleep(int milliseconds) { Sleep((DWORD)milliseconds); }

// Paths

// Opens a file or a folder only to ask about it.
static HANDLE inspect(const char *path) {
    WidePath wide;
    return CreateFileW(wide_path(&wide, path), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static DWORD attributes_of(const char *path) {
    WidePath wide;
    return GetFileAttributesW(wide_path(&wide, path));
}

static const char *final_path(Arena *arena, const char *path) {
    HANDLE file = inspect(path);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    WidePath real;
    DWORD length = GetFinalPathNameByHandleW(file, real.text, LONGEST_PATH, 0);
    CloseHandle(file);
    if (!length || length >= LONGEST_PATH) return NULL;
    // Without its `\\?\`, after which a forward slash would be no separator.
    const char *text = narrow(arena, real.text + 4);
    return strncmp(text, "UNC\\", 4) == 0 ? arena_format(arena, "\\%s", text + 3) : text;
}

bool system_is_link(const char *path) {
    DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
}

const char *system_follow_links(Arena *arena, const char *path) {
    const char *real = system_is_link(path) ? final_path(arena, path) : NULL;
    return real ? real : path;
}

const char *native_resolve(Arena *arena, const char *path) {
    const char *real = final_path(arena, path);
    return real ? system_with_forward_slashes(arena, real) : NULL;
}

Failure system_executable_path(Arena *arena, const char **path) {
    WidePath wide;
    if (!GetModuleFileNameW(NULL, wide.text, LONGEST_PATH)) return last_failure();
    *path = system_follow_links(arena, narrow(arena, wide.text));
    return NULL;
}

// Reading

const char *system_file_identity(Arena *arena, const char *path) {
    HANDLE file = inspect(path);
    if (file == INVALID_HANDLE_VALUE) {
        last_failure();
        return NULL;
    }
    BY_HANDLE_FILE_INFORMATION info;
    bool has_number = GetFileInformationByHandle(file, &info) && (info.nFileIndexHigh || info.nFileIndexLow);
    CloseHandle(file);
    if (has_number)
        return arena_format(arena, "%lx:%lx:%lx", info.dwVolumeSerialNumber, info.nFileIndexHigh, info.nFileIndexLow);
    // Pipes, and the files of some network drives.
    WidePath wide;
    return narrow(arena, wide_path(&wide, path));
}

EntryStatus system_entry_status(const char *path) {
    HANDLE file = inspect(path);
    if (file == INVALID_HANDLE_VALUE) return (EntryStatus){.kind = ENTRY_ABSENT};
    BY_HANDLE_FILE_INFORMATION info;
    bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info);
    CloseHandle(file);
    if (!is_on_disk) return (EntryStatus){.kind = ENTRY_SPECIAL};
    if (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) return (EntryStatus){.kind = ENTRY_FOLDER};
    uint64_t written = (uint64_t)info.ftLastWriteTime.dwHighDateTime << 32 | info.ftLastWriteTime.dwLowDateTime;
    return (EntryStatus){ENTRY_FILE, (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow, written};
}

StringList native_list_folder(Arena *arena, const char *folder) {
    StringList names = {0};
    WidePath wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_path(&wide, path_joined(arena, folder, "*")), &entry);
    if (search == INVALID_HANDLE_VALUE) return names;
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            PUSH(arena, names, narrow(arena, entry.cFileName));
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return names;
}

FILE *native_open(const char *path, uint64_t *size) {
    WidePath wide;
    FILE *file = _wfopen(wide_path(&wide, path), L"rb");
    if (file) {
        long long length = _filelengthi64(_fileno(file));
        *size = length < 0 ? 0 : (uint64_t)length;
    } else if (attributes_of(path) != INVALID_FILE_ATTRIBUTES && !native_is_ordinary_file(path)) {
        errno = EISDIR;
    }
    return file;
}

bool native_is_ordinary_file(const char *path) {
    return !(attributes_of(path) & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_DEVICE));
}

Failure system_check_readable(const char *path) {
    return attributes_of(path) == INVALID_FILE_ATTRIBUTES ? last_failure() : NULL;
}

bool system_is_read_only(const char *path) {
    DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY);
}

// Temporaries and interrupts. Ctrl+C reaches every process of the console, so children need not be told.

static StringList temporaries;
static Arena *temporaries_arena;
static volatile LONG is_interrupted;

static BOOL WINAPI on_interrupt(DWORD event) {
    InterlockedExchange(&is_interrupted, 1);
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

// Gives the place for the path, which the caller fills once the temporary exists.
static const char **begin_temporary(Arena *arena) {
    if (!temporaries.count) SetConsoleCtrlHandler(on_interrupt, TRUE);
    temporaries_arena = arena;
    PUSH(arena, temporaries, NULL);
    return &LAST(temporaries);
}

static const char *temporary_name(Arena *arena, const char *folder, const char *prefix) {
    static unsigned serial;
    return path_joined(arena, folder, arena_format(arena, "%s-%lx-%x", prefix, GetCurrentProcessId(), serial++));
}

static void add_entries(Arena *arena, StringList *paths, const char *folder) {
    StringList names = native_list_folder(arena, folder);
    FOR_EACH(const char *, name, names) PUSH(arena, *paths, path_joined(arena, folder, *name));
}

// Does not follow links.
static void remove_tree(Arena *arena, const char *root) {
    StringList paths = {0};
    PUSH(arena, paths, root);
    for (int i = 0; i < paths.count; i++) {
        DWORD kind = attributes_of(paths.items[i]) & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
        if (kind == FILE_ATTRIBUTE_DIRECTORY) add_entries(arena, &paths, paths.items[i]);
    }
    for (int i = paths.count - 1; i >= 0; i--) {
        WidePath wide;
        const wchar_t *path = wide_path(&wide, paths.items[i]);
        if (!DeleteFileW(path)) RemoveDirectoryW(path);
    }
}

void system_end_temporaries(void) {
    FOR_EACH(const char *, path, temporaries) {
        if (*path) remove_tree(temporaries_arena, *path);
    }
    temporaries = (StringList){0};
    SetConsoleCtrlHandler(on_interrupt, FALSE);
    if (is_interrupted) exit((int)STATUS_CONTROL_C_EXIT);
}

Failure system_make_temporary_folder(Arena *arena, const char **path) {
    WidePath wide;
    *path = "%TMP%";
    if (!GetTempPathW(LONGEST_PATH, wide.text)) return last_failure();
    const char *parent = narrow(arena, wide.text);
    const char **entry = begin_temporary(arena);
    for (;;) {
        *path = temporary_name(arena, parent, "tenet");
        if (CreateDirectoryW(wide_path(&wide, *path), NULL)) break;
        if (GetLastError() != ERROR_ALREADY_EXISTS) return last_failure();
    }
    *entry = *path;
    return NULL;
}

// Writing

Failure native_make_folder(const char *path) {
    WidePath wide;
    bool exists = CreateDirectoryW(wide_path(&wide, path), NULL) || GetLastError() == ERROR_ALREADY_EXISTS;
    return exists ? NULL : last_failure();
}

static Failure write_all(HANDLE file, const char *bytes, size_t size) {
    enum { BLOCK = 1 << 24 };
    while (size) {
        DWORD count = 0;
        if (!WriteFile(file, bytes, size < BLOCK ? (DWORD)size : BLOCK, &count, NULL)) return last_failure();
        bytes += count;
        size -= count;
    }
    return NULL;
}

Failure native_write_temporary(Arena *arena, const char *folder, const char *bytes, size_t size, const char **draft) {
    const char **entry = begin_temporary(arena);
    for (;;) {
        WidePath wide;
        const char *name = temporary_name(arena, folder, ".tenet");
        HANDLE file =
            CreateFileW(wide_path(&wide, name), GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        if (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS) continue;
        if (file == INVALID_HANDLE_VALUE) return last_failure();
        *draft = *entry = name;
        Failure failure = write_all(file, bytes, size);
        CloseHandle(file);
        return failure;
    }
}

Failure system_replace(const char *path, const char *draft) {
    WidePath from, to;
    // A virus scanner or an indexer holds a new file open for a moment.
    for (int attempts_left = 10;; attempts_left--) {
        if (MoveFileExW(wide_path(&from, draft), wide_path(&to, path), MOVEFILE_REPLACE_EXISTING)) return NULL;
        bool is_held = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        if (!is_held || !attempts_left) return last_failure();
        Sleep(50);
    }
}

// Processes

// As the C library splits it again: backslashes are doubled only before a quote.
static void add_quoted(Text *line, const char *word) {
    text_add_char(line, '"');
    size_t backslashes = 0;
    for (const char *at = word;; at++) {
        if (*at == '"' || !*at)
            for (size_t i = 0; i < backslashes; i++) text_add_char(line, '\\');
        if (!*at) break;
        if (*at == '"') text_add_char(line, '\\');
        text_add_char(line, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    text_add_char(line, '"');
}

static wchar_t *command_line(Arena *arena, StringList words) {
    Text line = {.arena = arena};
    FOR_EACH(const char *, word, words) {
        if (line.length) text_add_char(&line, ' ');
        add_quoted(&line, *word);
    }
    return widen(arena, text_string(&line));
}

// Left to itself, Windows would look in the current folder first, and hand a batch file's arguments to a shell.
static const wchar_t *find_program(Arena *arena, const char *name, WidePath *found) {
    const char *extension = strrchr(name, '.');
    if (!extension || _stricmp(extension, ".exe") != 0) name = arena_format(arena, "%s.exe", name);
    if (path_last_part(name) != name) return wide_path(found, name);
    const wchar_t *folders = _wgetenv(L"PATH");
    SetLastError(ERROR_FILE_NOT_FOUND);
    return folders && SearchPathW(folders, widen(arena, name), NULL, LONGEST_PATH, found->text, NULL) ? found->text
                                                                                                      : NULL;
}

static Outcome wait_for(Arena *arena, HANDLE child) {
    DWORD status = 0;
    WaitForSingleObject(child, INFINITE);
    Failure failure = GetExitCodeProcess(child, &status) ? NULL : last_failure();
    CloseHandle(child);

    if (is_interrupted || status == STATUS_CONTROL_C_EXIT) return (Outcome){.kind = OUTCOME_INTERRUPTED};
    if (failure) return (Outcome){.kind = OUTCOME_NOT_STARTED, .reason = failure};
    if (status <= INT_MAX) return (Outcome){.kind = OUTCOME_EXITED, .status = (int)status};
    return (Outcome){.kind = OUTCOME_CRASHED, .reason = arena_format(arena, "exception 0x%08lX", status)};
}

static Outcome run(Arena *arena, StringList words, DWORD output) {
    if (is_interrupted) return (Outcome){.kind = OUTCOME_INTERRUPTED};
    STARTUPINFOW startup = {
        .cb = sizeof startup,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = GetStdHandle(output),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    fflush(NULL);
    WidePath found;
    PROCESS_INFORMATION child;
    const wchar_t *program = find_program(arena, words.items[0], &found);
    if (!program ||
        !CreateProcessW(program, command_line(arena, words), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child))
        return (Outcome){.kind = OUTCOME_NOT_STARTED, .reason = last_failure()};
    CloseHandle(child.hThread);
    return wait_for(arena, child.hProcess);
}

Outcome system_run_program(Arena *arena, StringList words) { return run(arena, words, STD_OUTPUT_HANDLE); }

Outcome system_run_tool(Arena *arena, StringList words, const char *scratch_folder) {
    // Windows reads TMP before TEMP, and gcc reads TMPDIR before either.
    static const wchar_t *const names[] = {L"TMP", L"TMPDIR"};
    for (int i = 0; i < COUNT_OF(names); i++) SetEnvironmentVariableW(names[i], widen(arena, scratch_folder));
    Outcome outcome = run(arena, words, STD_ERROR_HANDLE);
    // The C library's copy of the environment has not changed.
    for (int i = 0; i < COUNT_OF(names); i++) SetEnvironmentVariableW(names[i], _wgetenv(names[i]));
    return outcome;
}

#endif
