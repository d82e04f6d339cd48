// What the parts of the server share. What outlasts a message is on the heap, much of it as Jansson's objects and
// arrays, which serve as tables that can shrink. All else is in `arena`, which is emptied after each message or check.
#ifndef TENET_LSP_STATE_H
#define TENET_LSP_STATE_H

#include "base/interner.h"
#include "base/map.h"
#include "ide/ide.h"
#include "lsp/inbox.h"

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_INTERNAL_ERROR = -32603,
    RPC_NOT_INITIALIZED = -32002,
    RPC_CANCELLED = -32800,
    RPC_CONTENT_MODIFIED = -32801,
    RPC_REQUEST_FAILED = -32803
} RpcError;

typedef enum { ENCODING_UTF16, ENCODING_UTF8, ENCODING_UTF32 } PositionEncoding;

// What the client said that it can do.
typedef struct {
    PositionEncoding encoding;
    bool watches_files, shows_related, nests_symbols, takes_document_changes, takes_code_actions, prepares_renames;
    bool has_markdown_hover, has_markdown_docs, has_all_symbol_kinds, has_all_offer_kinds, applies_edits;
    bool takes_label_offsets;  // in a signature, in place of each parameter's text
    bool implies_last_newline; // its buffers end in one that no position can name
} Abilities;

// A text that the client has open.
typedef struct Document {
    struct Document *next;
    char *uri;
    char *path, *real_path; // made up, when the URI names no file
    char *text;             // with its BOM, if the client sent one; a NUL follows it
    size_t size, capacity;
    json_int_t version;
    bool is_script; // a `.txt` file that is known to be a response-rule script
} Document;

// A source file that is open, in the workspace, or imported by one of those.
typedef struct {
    char *real_path;
    char *path;         // as it was reached, which is where its imports are looked for
    Document *document; // or NULL
    EntryStatus status; // on the disk, when it was last skimmed
    bool is_skimmed, is_reached, names_module, overrides, is_only_tests;
    json_t *written_imports, *imports; // arrays of strings: as in the text, and the real paths of those found
} IndexedFile;

typedef struct {
    IndexedFile **items; // in order of real path, first without regard to case
    int count, capacity;
    bool needs_scan;
} FileIndex;

// The last position that was converted in a file. The next starts from it, since a file may be one long line.
typedef struct {
    const Source *source;
    const Document *document;
    const char *real_path, *uri;
    int line;
    uint32_t offset, character;
} Bookmark;

typedef enum { STAGE_NEW, STAGE_RUNNING, STAGE_SHUT_DOWN } Stage;

typedef struct {
    const ServerHost *host;
    Inbox inbox;
    Stage stage;
    bool is_leaving, traces;
    Abilities client;
    json_int_t requests_sent;

    ArenaPool pool;
    Arena *arena;
    Arena *inner_arena; // for one file or one program, of the many that a message may need
    FileReader disk;
    Map bookmarks;       // by Source
    json_t *temporaries; // an array that is emptied with the arena
    RpcError error;      // of the message in hand, or 0
    const char *error_message;

    json_t *folders;     // the workspace's: the real path of each, by URI
    json_t *import_dirs; // from the settings
    TalkerEngine engine;
    CodeSet silenced;
    Document *documents;
    const Document *last_edited; // or NULL
    FileIndex files;

    // For the root of each program that has an open file: null until it is checked, and then an object with an array
    // of diagnostics for the real path of each file that was read.
    json_t *programs;
    json_t *companions; // for those of these roots that have some: the paths of the test files that are checked with it
    json_t *published;  // the diagnostics that the client has, by URI; null where they must be sent again
    bool needs_plan;    // which programs those are may have changed
    bool needs_check;

    double edited_at, patience, check_duration; // in milliseconds; see schedule.c
    double unpublished_work;
} Server;

// A handler gives its result, or NULL after `refuse_message` or when memory ran out.
typedef json_t *RequestHandler(Server *server, const json_t *params);
typedef void NotificationHandler(Server *server, const json_t *params);

// messages.c. Jansson gives NULL when memory runs out, and passes a NULL on.

// Gives `allocated` back. If it is NULL, jumps to the arena's `on_exhausted`.
void *or_give_up(Server *server, void *allocated);
char *heap_copy(Server *server, const char *text);
// Takes a new value, and frees it when the arena is emptied.
json_t *temporary(Server *server, json_t *value);
// These take ownership of `value`.
void append_to(Server *server, json_t *array, json_t *value);
void put_in(Server *server, json_t *object, const char *key, json_t *value);
// Bytes that are not UTF-8 become U+FFFD.
json_t *text_to_json(Server *server, const char *text);
// Follows keys with dots between them. NULL where one is missing.
const json_t *member_at(const json_t *value, const char *keys);
bool array_has_string(const json_t *array, const char *text);

// Takes ownership of `message`, and adds its `jsonrpc`. False if there was no memory to send it.
bool send_message(Server *server, json_t *message);
void send_notification(Server *server, const char *method, json_t *params);
// The answer is not waited for.
void send_request(Server *server, const char *method, json_t *params);
json_t *refuse_message(Server *server, RpcError error, const char *format, ...) PRINTF_LIKE(3, 4);
void log_warning(Server *server, const char *message);

// lifecycle.c

RequestHandler on_initialize, on_shutdown;
NotificationHandler on_initialized, on_set_trace, on_change_configuration, on_change_folders;
StringList all_import_dirs(Server *server);

// documents.c

NotificationHandler on_open, on_change, on_save, on_close;
// That of `params.textDocument`. Refuses the message and gives NULL when there is none.
const char *document_uri(Server *server, const json_t *params);
Document *find_document(Server *server, const char *uri);
void free_document(Document *document);

// positions.c

// How many columns this text is.
uint32_t units_between(PositionEncoding encoding, const char *at, const char *end);
bool is_position(const json_t *position);
bool is_range(const json_t *range);
bool comes_before(const json_t *first, const json_t *second);
// Past the end of its line or of the text, a position means that end. A NUL must follow the text.
size_t offset_of_position(const Server *server, const char *text, size_t size, const json_t *position);
// The same in an open text. A position between the halves of a surrogate pair gives the pair's start, and says so.
size_t offset_of_edit(const Server *server, const Document *document, const json_t *position, bool *splits_pair);
const Bookmark *bookmark_of(Server *server, const Source *source);
const char *uri_of_source(Server *server, const Source *source);
json_t *range_to_json(Server *server, Span span);
json_t *location_to_json(Server *server, Span span);

// workspace.c

// With no link in it, as far as it exists.
const char *real_path_of(Server *server, const char *path);
// In the client's own spelling, as far as that is known.
const char *uri_of_file(Server *server, const char *real_path);
// Open text comes before the disk. Each file that is read gets an empty array in `files_read`, unless that is NULL.
FileReader workspace_reader(Server *server, json_t *files_read);
// The sources in the workspace's folders, and near these paths.
StringList scan_for_sources(Server *server, StringList paths, bool wants_scripts);

// file_index.c

NotificationHandler on_change_watched_files;
int file_number(const Server *server, const char *real_path); // -1 when it is not known
IndexedFile *indexed_file(const Server *server, const char *real_path);
IndexedFile *index_file(Server *server, const char *path, const char *real_path);
void note_new_text(Server *server, IndexedFile *file);
// Brings all imports up to date. `path`, unless NULL, is a file that must be known though it may not be open.
void update_index(Server *server, const char *path);
void free_index(FileIndex *index);

// roots.c

typedef struct FileGraph FileGraph;
FileGraph *file_graph(Server *server);
// The paths of the roots of the programs that a known file is part of. The main one is first.
StringList roots_of_file(FileGraph *graph, const char *real_path);
// Equal for roots that hold only tests and import the same files, all of which exist. NULL for any other root.
const char *suite_of_root(FileGraph *graph, const char *root);

// plan.c

// Discards the results of the programs that read this file; or of all, for NULL.
void forget_checks(Server *server, const char *real_path);
// The root of a program that must be checked, or NULL.
const char *next_unchecked_root(Server *server);

// checks.c

// False if it was interrupted.
bool check_root(Server *server, const char *root, Interruption interruption);

// publish.c

// From all the checked programs that read the file. It is a temporary.
json_t *diagnostics_of_file(Server *server, const char *real_path);
void publish_again(Server *server, const char *uri);
void publish_diagnostics(Server *server);
// While some programs are still unchecked: only for the open files that are known to have errors. Unless `root` is
// NULL, only for those in which its program has found something.
void publish_errors_so_far(Server *server, const char *root);

// schedule.c

void note_edit(Server *server);
// How long to wait for input before the next check, in milliseconds.
int time_until_check(const Server *server);
// Checks one program, and publishes if it was the last.
void check_next(Server *server);
void finish_checks(Server *server);

// requests.c

// Of the document that the request names, open or not. NULL if it is a script, holds translations or cannot be read,
// and when the message is refused.
const Source *requested_source(Server *server, const json_t *params);
RequestHandler on_signature_help, on_hover, on_definition, on_references, on_highlight, on_prepare_rename, on_rename,
    on_completion;

// edits.c

json_t *edit_to_json(Server *server, Span span, const char *text);
// `changes` has an array of edits for each URI.
json_t *workspace_edit(Server *server, json_t *changes);
// Whether quick fixes go to this client as commands, whose name is FIX_COMMAND.
bool takes_fix_commands(const Abilities *client);
#define FIX_COMMAND "tenet.applyFix"
RequestHandler on_formatting, on_code_action, on_execute_command;

// outline.c

RequestHandler on_document_symbol;

#endif
