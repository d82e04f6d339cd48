// Compiles one program for the language server, and stores its diagnostics by file.
#include <string.h>

#include "base/text.h"
#include "compile.h"
#include "lsp/state.h"

// An editor that is sent many more is slow to show them.
enum { MOST_DIAGNOSTICS_OF_A_FILE = 10000 };

static bool marks_dead_code(Code code) {
    return code == CODE_UNUSED || code == CODE_NEVER_MATCHES || code == CODE_SHADOWED || code == CODE_DUPLICATE_RULE ||
           code == CODE_REDUNDANT_CRITERION || code == CODE_DISCARDED_RULE;
}

static json_t *diagnostic_to_json(Server *server, const Diagnostic *diagnostic, Span span) {
    enum { UNNECESSARY = 1 };
    static const int severities[] = {[SEVERITY_ERROR] = 1, [SEVERITY_WARNING] = 2, [SEVERITY_NOTE] = 3};
    Text message = {.arena = server->arena};
    text_add(&message, diagnostic->message);
    json_t *related = NULL;
    FOR_EACH(Note, note, diagnostic->notes) {
        if (!note->span.source || !server->client.shows_related) {
            text_format(&message, "\nnote: %s", note->message);
            continue;
        }
        if (!related) related = temporary(server, json_array());
        append_to(server, related,
                  json_pack("{so so}", "location", location_to_json(server, note->span), "message",
                            text_to_json(server, note->message)));
    }
    json_t *json =
        temporary(server, json_pack("{so si ss ss so}", "range", range_to_json(server, span), "severity",
                                    severities[diagnostic->severity], "code", code_info(diagnostic->code)->name,
                                    "source", "tenet", "message", text_to_json(server, text_string(&message))));
    if (related) put_in(server, json, "relatedInformation", json_incref(related));
    if (marks_dead_code(diagnostic->code)) put_in(server, json, "tags", json_pack("[i]", UNNECESSARY));
    if (diagnostic->replacement && diagnostic->span.source)
        put_in(server, json, "data", json_pack("{so}", "replacement", text_to_json(server, diagnostic->replacement)));
    return json_incref(json);
}

// A diagnostic with no span is shown at `top`.
static void add_finding(Server *server, json_t *findings, const Diagnostic *diagnostic, Span top) {
    Span span = diagnostic->span.source ? diagnostic->span : top;
    const char *real_path = bookmark_of(server, span.source)->real_path;
    if (!json_object_get(findings, real_path)) put_in(server, findings, real_path, json_array());
    json_t *found = json_object_get(findings, real_path);
    if (json_array_size(found) >= MOST_DIAGNOSTICS_OF_A_FILE) return;

    Diagnostic shown = *diagnostic;
    if (json_array_size(found) == MOST_DIAGNOSTICS_OF_A_FILE - 1)
        shown.message = arena_format(server->arena, "%s\nnote: only the first %d diagnostics of a file are shown",
                                     shown.message, MOST_DIAGNOSTICS_OF_A_FILE);
    append_to(server, found, diagnostic_to_json(server, &shown, span));
}

typedef struct {
    Interruption interruption;
    bool has_come;
} Watch;

static bool is_interrupted(void *user) {
    Watch *watch = user;
    watch->has_come = watch->interruption.is_wanted && watch->interruption.is_wanted(watch->interruption.user);
    return watch->has_come;
}

typedef struct {
    Server *server;
    json_t *findings;
    StringList roots; // one; or test files, which are compiled as one program
    bool is_partial;  // some test files have been set aside
} Check;

static const char *real_path_at(Server *server, Span span) {
    return span.source ? bookmark_of(server, span.source)->real_path : "";
}

// Errors keep a program from getting warnings, and those of one test file must not do that to the others. So if all the
// errors are in test files, those files are set aside, and this gives the rest, to be compiled again.
static StringList roots_to_retry(const Check *check, DiagnosticList diagnostics) {
    Server *server = check->server;
    json_t *faulty = temporary(server, json_object());
    FOR_EACH(Diagnostic *, diagnostic, diagnostics)
        if (code_info((*diagnostic)->code)->severity == SEVERITY_ERROR)
            put_in(server, faulty, real_path_at(server, (*diagnostic)->span), json_true());
    StringList sound = {0};
    if (!json_object_size(faulty)) return sound;
    FOR_EACH(const char *, root, check->roots)
        if (json_object_del(faulty, real_path_of(server, *root)) != 0) PUSH(server->arena, sound, *root);
    return json_object_size(faulty) ? (StringList){0} : sound;
}

// Whether an `unused` warning may be wrong, because a test file that was set aside may have the use.
static bool is_doubtful(const Check *check, const Diagnostic *diagnostic) {
    if (!check->is_partial || diagnostic->code != CODE_UNUSED) return false;
    FOR_EACH(const char *, root, check->roots)
        if (strcmp(*root, diagnostic->span.source->path) == 0) return false;
    return true;
}

static void take_findings(Check *check, Compilation compilation) {
    Server *server = check->server;
    Span top = {source_new(server->arena, check->roots.items[0], "", 0), 0, 0};
    Diagnostic exhausted = {.code = CODE_LIMIT, .message = "there is not enough memory to check this program"};
    if (compilation.status == COMPILE_OUT_OF_MEMORY) add_finding(server, check->findings, &exhausted, top);
    FOR_EACH(Diagnostic *, diagnostic, compilation.diagnostics)
        if (!is_doubtful(check, *diagnostic)) add_finding(server, check->findings, *diagnostic, top);
}

// A relative folder is tried in each folder of the workspace, so one that is not there is no fault.
static StringList present_folders(Server *server, StringList folders) {
    StringList present = {0};
    FOR_EACH(const char *, folder, folders)
        if (server->host->status(*folder).kind == ENTRY_FOLDER) PUSH(server->arena, present, *folder);
    return present;
}

// Leaves in `roots` those that must be compiled again. False if it was interrupted.
static bool compile_roots(Check *check, Interruption interruption) {
    Server *server = check->server;
    json_t *files_read = temporary(server, json_object());
    CompileOptions options = {
        .reader = workspace_reader(server, files_read),
        .root_path = check->roots.items[0],
        .companions = {.items = check->roots.items + 1, .count = check->roots.count - 1},
        .import_dirs = all_import_dirs(server),
        .engine = server->engine,
        .asset_dirs = server->host->asset_dirs,
        .silenced = server->silenced,
        .warnings_are_errors = server->host->warnings_are_errors,
    };
    if (is_script_path(options.root_path)) options.import_dirs = present_folders(server, options.import_dirs);
    Watch watch = {interruption, false};
    Arena *arena = server->inner_arena;
    arena->interruption = (Interruption){is_interrupted, &watch};
    Compilation compilation = compile(arena, &options);
    arena->interruption = (Interruption){0};

    if (!watch.has_come) {
        if (json_object_update_missing(check->findings, files_read) != 0) or_give_up(server, NULL);
        take_findings(check, compilation);
        check->roots = options.companions.count ? roots_to_retry(check, compilation.diagnostics) : (StringList){0};
        check->is_partial = true;
    }
    server->bookmarks = (Map){0};
    arena_free(arena);
    return !watch.has_come;
}

bool check_root(Server *server, const char *root, Interruption interruption) {
    Check check = {.server = server, .findings = temporary(server, json_object())};
    PUSH(server->arena, check.roots, root);
    const json_t *companions = json_object_get(server->companions, root);
    for (size_t i = 0; i < json_array_size(companions); i++)
        PUSH(server->arena, check.roots, json_string_value(json_array_get(companions, i)));
    while (check.roots.count)
        if (!compile_roots(&check, interruption)) return false;

    put_in(server, server->programs, root, json_incref(check.findings));
    for (const Document *document = server->documents; document; document = document->next)
        if (json_object_get(check.findings, document->real_path)) publish_again(server, document->uri);
    return true;
}
