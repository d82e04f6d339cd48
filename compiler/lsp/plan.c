// Decides which programs the server must check: those that contain an open file, and have changed.
#include <string.h>

#include "compile.h"
#include "lines/catalog.h"
#include "lsp/state.h"

void forget_checks(Server *server, const char *real_path) {
    for (void *at = json_object_iter(server->programs); at; at = json_object_iter_next(server->programs, at))
        if (!real_path || json_object_get(json_object_iter_value(at), real_path))
            json_object_iter_set_new(server->programs, at, json_null());
    server->needs_check = true;
}

static bool is_source(const Document *document) {
    if (catalog_format_of(document->path)) return false;
    return document->is_script || !is_script_path(document->path);
}

// A set of paths.
static json_t *roots_of_open_files(Server *server, FileGraph *graph) {
    json_t *all = temporary(server, json_object());
    for (const Document *document = server->documents; document; document = document->next) {
        StringList roots = roots_of_file(graph, document->real_path);
        FOR_EACH(const char *, root, roots)
            if (is_source(document) || strcmp(*root, document->path) != 0) put_in(server, all, *root, json_true());
    }
    return all;
}

// Tests declare no names, so files of them cannot change each other's meaning, and those that import the same files are
// checked as one program. Leaves the first root of each such suite in `roots`, and gives the others by that root.
static json_t *gather_suites(Server *server, FileGraph *graph, json_t *roots) {
    json_t *companions = temporary(server, json_object());
    json_t *by_suite = temporary(server, json_object());
    const char *root;
    json_t *unused;
    void *next;
    json_object_foreach_safe(roots, next, root, unused) {
        const char *suite = suite_of_root(graph, root);
        if (!suite) continue;
        json_t *members = json_object_get(by_suite, suite);
        if (members) {
            append_to(server, members, json_string_nocheck(root));
            json_object_del(roots, root);
        } else {
            put_in(server, companions, root, json_array());
            put_in(server, by_suite, suite, json_incref(json_object_get(companions, root)));
        }
    }
    return companions;
}

// A program keeps its findings if it has the same companions as before.
static void plan_checks(Server *server) {
    FileGraph *graph = file_graph(server);
    json_t *programs = roots_of_open_files(server, graph);
    json_t *companions = gather_suites(server, graph, programs);
    for (void *at = json_object_iter(programs); at; at = json_object_iter_next(programs, at)) {
        const char *root = json_object_iter_key(at);
        const json_t *before = json_object_get(server->companions, root), *now = json_object_get(companions, root);
        json_t *known = before == now || json_equal(before, now) ? json_object_get(server->programs, root) : NULL;
        json_object_iter_set_new(programs, at, known ? json_incref(known) : json_null());
    }
    json_decref(server->programs);
    json_decref(server->companions);
    server->programs = json_incref(programs);
    server->companions = json_incref(companions);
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

    // A root's check may never read a file that it seems to import. That file is then checked alone.
    for (const Document *document = server->documents; document; document = document->next) {
        if (!is_source(document) || is_in_a_program(server, document)) continue;
        put_in(server, server->programs, document->path, json_null());
        return document->path;
    }
    return NULL;
}
