// Which programs to check, and what a check finds.
#include <string.h>

#include "base/text.h"
#include "compile.h"
#include "lsp/state.h"

// An editor that is sent many more is slow to show them.
enum { MOST_DIAGNOSTICS_OF_A_FILE = 10000 };

void forget_checks(Server *server, const char *real_path) {
    for (void *at = json_object_iter(server->programs); at; at = json_object_iter_next(server->programs, at))
        if (!real_path || json_object_get(json_object_iter_value(at), real_path))
            json_object_iter_set_new(server->programs, at, json_null());
    server->needs_check = true;
}

static bool is_source(const Document *document) { return document->is_script || !is_script_path(document->path); }

static void plan_checks(Server *server) {
    FileGraph *graph = file_graph(server);
    json_t *programs = temporary(server, json_object());
    for (const Document *document = server->documents; document; document = document->next) {
        StringList roots = roots_of_file(graph, document->real_path);
        FOR_EACH(const char *, root, roots) {
            if (!is_source(document) && strcmp(*root, document->path) == 0) continue;
            json_t *known = json_object_get(server->programs, *root);
            put_in(server, programs, *root, known ? json_incref(known) : json_null());
        }
    }
    json_decref(server->programs);
    server->programs = json_incref(programs);
    server->needs_plan = false;
}

static bool is_in_a_program(const Server *server, const Document *document) {
    const char *root;
    json_t *findings;
    json_object_foreach(server->programs, root, findings) if (json_object_get(findings, document->real_path) ||
                                                              strcmp(root, document->path) == 0) return true;
    return false;
}

const char *next_unchecked_root(Server *server) {
    update_index(server, NULL);
    if (server->needs_plan) plan_checks(server);
    const char *root;
    json_t *findings;
    json_object_foreach(server->programs, root,
                        findings) if (json_is_null(findings)) return arena_copy(server->arena, root, strlen(root));

    // A root may stop short of a file that it seems to import, which is then checked alone.
    for (const Document *document = server->documents; document; document = document->next) {
        if (!is_source(document) || is_in_a_program(server, document)) continue;
        put_in(server, server->programs, document->path, json_null());
        return document->path;
    }
    return NULL;
}

static bool marks_dead_code(Code code) {
    return code == CODE_UNUSED || code == CODE_NEVER_MATCHES || code == CODE_SHADOWED || code == CODE_DUPLICATE_RULE ||
           code == CODE_REDUNDANT_CRITERION || code == CODE_DISCARDED_RULE;
}

static json_t *diagnostic_to_json(Server *server, const Diagnostic *diagnostic, Span span) {
    enum { ERROR = 1, WARNING = 2, UNNECESSARY = 1 };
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
    json_t *json = temporary(server, json_pack("{so si ss ss so}", "range", range_to_json(server, span), "severity",
                                               diagnostic->severity == SEVERITY_ERROR ? ERROR : WARNING, "code",
                                               code_info(diagnostic->code)->name, "source", "tenet", "message",
                                               text_to_json(server, text_string(&message))));
    if (related) put_in(server, json, "relatedInformation", json_incref(related));
    if (marks_dead_code(diagnostic->code)) put_in(server, json, "tags", json_pack("[i]", UNNECESSARY));
    if (diagnostic->replacement && diagnostic->span.source)
        put_in(server, json, "data", json_pack("{so}", "replacement", text_to_json(server, diagnostic->replacement)));
    return json_incref(json);
}

// What has no place of its own goes at `top`.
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

bool check_root(Server *server, const char *root, Interruption interruption) {
    json_t *findings = temporary(server, json_object());
    CompileOptions options = {
        .reader = workspace_reader(server, findings),
        .root_path = root,
        .import_dirs = all_import_dirs(server),
        .silenced = server->silenced,
        .warnings_are_errors = server->host->warnings_are_errors,
    };
    Span top = {source_new(server->arena, root, "", 0), 0, 0};
    Watch watch = {interruption, false};
    Arena *arena = server->inner_arena;
    arena->interruption = (Interruption){is_interrupted, &watch};
    Compilation compilation = compile(arena, &options);
    arena->interruption = (Interruption){0};

    if (!watch.has_come) {
        Diagnostic exhausted = {.code = CODE_LIMIT, .message = "there is not enough memory to check this program"};
        if (compilation.status == COMPILE_OUT_OF_MEMORY) add_finding(server, findings, &exhausted, top);
        FOR_EACH(Diagnostic *, diagnostic, compilation.diagnostics) add_finding(server, findings, *diagnostic, top);
        put_in(server, server->programs, root, json_incref(findings));
        for (const Document *document = server->documents; document; document = document->next)
            if (json_object_get(findings, document->real_path)) publish_again(server, document->uri);
    }
    server->bookmarks = (Map){0};
    arena_free(arena);
    return !watch.has_come;
}
