// Merges the diagnostics that several programs have for one file, and sends the client those that have changed.
#include <string.h>

#include "base/path.h"
#include "lsp/state.h"

// Diagnostics of one code at one place.
typedef struct {
    const char *first_root, *last_root;
    int program_count;
} Agreement;

typedef struct {
    json_t *diagnostic;
    const Agreement *agreement;
} Finding;

static const char *key_of(Arena *arena, Interner *keys, const json_t *diagnostic) {
    const char *key = arena_format(arena, "%s %.0f %.0f", json_string_value(member_at(diagnostic, "code")),
                                   json_number_value(member_at(diagnostic, "range.start.line")),
                                   json_number_value(member_at(diagnostic, "range.start.character")));
    return interner_add(arena, keys, key, strlen(key));
}

static json_t *with_its_program(Server *server, json_t *diagnostic, const char *root) {
    if (!server->client.shows_related) return diagnostic;
    json_t *copy = temporary(server, json_deep_copy(diagnostic));
    if (!json_object_get(copy, "relatedInformation")) put_in(server, copy, "relatedInformation", json_array());
    Span top = {source_new(server->arena, root, "", 0), 0, 0};
    const char *note = arena_format(server->arena, "in the program of `%s`", path_last_part(root));
    append_to(server, json_object_get(copy, "relatedInformation"),
              json_pack("{so so}", "location", location_to_json(server, top), "message", text_to_json(server, note)));
    return copy;
}

// Each diagnostic is shown once, whichever programs found it. An `unused` is shown only if all of them agree.
static json_t *merge_findings(Server *server, const char *real_path, int program_count) {
    Arena *arena = server->arena;
    Interner keys = {0};
    Map agreements = {0};
    LIST(Finding) all = {0};
    const char *root;
    json_t *findings;
    json_object_foreach(server->programs, root, findings) {
        const json_t *found = json_object_get(findings, real_path);
        for (size_t i = 0; i < json_array_size(found); i++) {
            const char *key = key_of(arena, &keys, json_array_get(found, i));
            Agreement *agreement = map_get(&agreements, key);
            if (!agreement) {
                agreement = NEW(arena, Agreement);
                agreement->first_root = root;
                map_put(arena, &agreements, key, agreement);
            }
            agreement->program_count += agreement->last_root != root;
            agreement->last_root = root;
            if (agreement->first_root == root) PUSH(arena, all, (Finding){json_array_get(found, i), agreement});
        }
    }
    json_t *merged = temporary(server, json_array());
    FOR_EACH(Finding, finding, all) {
        json_t *diagnostic = finding->diagnostic;
        if (finding->agreement->program_count < program_count) {
            if (is_string_of(json_object_get(diagnostic, "code"), code_info(CODE_UNUSED)->name)) continue;
            diagnostic = with_its_program(server, diagnostic, finding->agreement->first_root);
        }
        append_to(server, merged, json_incref(diagnostic));
    }
    return merged;
}

json_t *diagnostics_of_file(Server *server, const char *real_path) {
    json_t *only = NULL;
    int program_count = 0;
    const char *root;
    json_t *findings;
    json_object_foreach(server->programs, root, findings) {
        if (!json_object_get(findings, real_path)) continue;
        only = json_object_get(findings, real_path);
        program_count++;
    }
    return program_count == 1 ? temporary(server, json_incref(only)) : merge_findings(server, real_path, program_count);
}

void publish_again(Server *server, const char *uri) {
    put_in(server, server->published, uri, json_null());
    server->needs_check = true;
}

// `document` is NULL for a file that is not open.
static void publish_file(Server *server, const char *uri, const Document *document, json_t *diagnostics) {
    if (json_equal(json_object_get(server->published, uri), diagnostics)) return;
    json_t *params = temporary(server, json_pack("{ss sO}", "uri", uri, "diagnostics", diagnostics));
    if (document) put_in(server, params, "version", json_integer(document->version));
    send_notification(server, "textDocument/publishDiagnostics", json_incref(params));
    put_in(server, server->published, uri, json_incref(diagnostics));
}

void publish_errors_so_far(Server *server, const char *root) {
    const json_t *findings = root ? json_object_get(server->programs, root) : NULL;
    for (const Document *document = server->documents; document; document = document->next) {
        if (root && !json_array_size(json_object_get(findings, document->real_path))) continue;
        if (!json_is_null(json_object_get(server->published, document->uri))) continue;
        json_t *diagnostics = diagnostics_of_file(server, document->real_path);
        if (json_integer_value(member_at(json_array_get(diagnostics, 0), "severity")) == 1)
            publish_file(server, document->uri, document, diagnostics);
    }
}

// Gives the diagnostics of each that has some, by URI.
static json_t *unopened_files(Server *server) {
    json_t *seen = temporary(server, json_object());
    json_t *files = temporary(server, json_object());
    const char *root, *real_path;
    json_t *findings, *found;
    json_object_foreach(server->programs, root, findings) {
        json_object_foreach(findings, real_path, found) {
            if (!json_array_size(found) || json_object_get(seen, real_path)) continue;
            put_in(server, seen, real_path, json_true());
            const IndexedFile *file = indexed_file(server, real_path);
            if (file && file->document) continue;
            json_t *diagnostics = diagnostics_of_file(server, real_path);
            if (json_array_size(diagnostics))
                put_in(server, files, uri_of_file(server, real_path), json_incref(diagnostics));
        }
    }
    return files;
}

// Open files are sent last, so a client that has the diagnostics for its latest version has all the others too.
void publish_diagnostics(Server *server) {
    json_t *shown = unopened_files(server);
    const char *uri;
    json_t *diagnostics;
    json_object_foreach(shown, uri, diagnostics) publish_file(server, uri, NULL, diagnostics);
    for (const Document *document = server->documents; document; document = document->next)
        put_in(server, shown, document->uri, json_true());

    void *next;
    json_object_foreach_safe(server->published, next, uri, diagnostics) {
        if (json_object_get(shown, uri)) continue;
        publish_file(server, uri, NULL, temporary(server, json_array()));
        json_object_del(server->published, uri);
    }
    const Document *edited = NULL;
    for (const Document *document = server->documents; document; document = document->next) {
        if (document == server->last_edited)
            edited = document;
        else
            publish_file(server, document->uri, document, diagnostics_of_file(server, document->real_path));
    }
    if (edited) publish_file(server, edited->uri, edited, diagnostics_of_file(server, edited->real_path));
}
