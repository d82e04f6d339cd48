// The texts that the client has open, and the notifications that open, change, save and close them.
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/spelling.h"
#include "lsp/state.h"
#include "lsp/uri.h"
#include "syntax/literal.h"

const char *document_uri(Server *server, const json_t *params) {
    const char *uri = plain_string(member_at(params, "textDocument.uri"));
    if (!uri) refuse_message(server, RPC_INVALID_PARAMS, "`textDocument.uri` must be a string");
    return uri;
}

// A client may escape the same URI in two ways.
Document *find_document(Server *server, const char *uri) {
    for (Document *document = server->documents; document; document = document->next)
        if (strcmp(document->uri, uri) == 0) return document;
    const char *path = path_from_uri(server->arena, uri, server->host->is_windows);
    for (Document *document = server->documents; path && document; document = document->next)
        if ((server->host->is_windows ? compare_folded : strcmp)(document->path, path) == 0) return document;
    return NULL;
}

void free_document(Document *document) {
    free(document->uri);
    free(document->path);
    free(document->real_path);
    free(document->text);
    free(document);
}

static Document *requested_document(Server *server, const json_t *params) {
    const char *uri = document_uri(server, params);
    Document *document = uri ? find_document(server, uri) : NULL;
    if (uri && !document) refuse_message(server, RPC_INVALID_PARAMS, "%s is not open", uri);
    return document;
}

static void replace_text(Server *server, Document *document, size_t begin, size_t end, const json_t *text) {
    size_t length = json_string_length(text);
    size_t size = document->size - (end - begin) + length;
    if (size >= document->capacity) {
        size_t capacity = size + size / 4 + 64;
        document->text = or_give_up(server, realloc(document->text, capacity));
        document->capacity = capacity;
    }
    memmove(document->text + begin + length, document->text + end, document->size - end);
    memcpy(document->text + begin, json_string_value(text), length);
    document->text[size] = '\0';
    document->size = size;
}

// Of two documents that are one file, through a link, the one that changed last gives its text.
static void take_effect(Server *server, Document *document, const json_t *params) {
    const json_t *version = member_at(params, "textDocument.version");
    if (json_is_integer(version)) document->version = json_integer_value(version);
    IndexedFile *file = index_file(server, document->path, document->real_path);
    server->last_edited = file->document = document;
    note_new_text(server, file);
    publish_again(server, document->uri);
}

// A text that is in no file, such as `untitled:1`, imports as if it were at the top of the workspace.
static const char *made_up_path(Server *server, const char *uri, bool is_script) {
    const char *folder = json_string_value(json_object_iter_value(json_object_iter(server->folders)));
    char *name = arena_format(server->arena, "%s%s", percent_encoded(server->arena, uri), is_script ? ".txt" : "");
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash, '/')) *slash = '!';
    return path_joined(server->arena, folder ? folder : real_path_of(server, "."), name);
}

static Document *add_document(Server *server, const char *uri, const char *language) {
    bool is_script = language && strstr(language, "talker");
    const char *path = path_from_uri(server->arena, uri, server->host->is_windows);
    if (!path) path = made_up_path(server, uri, is_script);
    const char *real_path = real_path_of(server, path);
    Document made = {.is_script = is_script, .capacity = 1};
    made.uri = heap_copy(server, uri);
    made.path = heap_copy(server, path);
    made.real_path = heap_copy(server, real_path);
    made.text = heap_copy(server, "");
    Document *document = or_give_up(server, malloc(sizeof *document));
    *document = made;
    document->next = server->documents;
    server->documents = document;
    return document;
}

void on_open(Server *server, const json_t *params) {
    const char *uri = document_uri(server, params);
    const json_t *text = member_at(params, "textDocument.text");
    if (!json_is_string(text)) refuse_message(server, RPC_INVALID_PARAMS, "`textDocument.text` must be a string");
    if (server->error) return;
    Document *document = find_document(server, uri);
    if (!document) document = add_document(server, uri, plain_string(member_at(params, "textDocument.languageId")));
    replace_text(server, document, 0, document->size, text);
    take_effect(server, document, params);
    server->files.needs_scan = true;
}

static const json_t *range_of_change(const json_t *change) {
    const json_t *range = json_object_get(change, "range");
    return json_is_null(range) ? NULL : range;
}

static bool are_changes(const json_t *changes) {
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        if (!json_is_string(json_object_get(change, "text"))) return false;
        if (range_of_change(change) && !is_range(range_of_change(change))) return false;
    }
    return json_is_array(changes);
}

// An edit may cut a surrogate pair in two. Each half is then a U+FFFD, as a half that the client sends is.
static size_t cut_at(Server *server, Document *document, const json_t *position) {
    bool splits_pair;
    size_t offset = offset_of_edit(server, document, position, &splits_pair);
    if (!splits_pair) return offset;
    json_t *halves = temporary(server, json_string(REPLACEMENT_CHARACTER REPLACEMENT_CHARACTER));
    replace_text(server, document, offset, offset + decode_character(document->text + offset).length, halves);
    return offset + strlen(REPLACEMENT_CHARACTER);
}

static void apply_change(Server *server, Document *document, const json_t *change) {
    const json_t *range = range_of_change(change);
    size_t begin = 0;
    size_t end = document->size;
    if (range) {
        // Splitting a surrogate pair shifts the text after it, so the earlier position is done first.
        const json_t *start = json_object_get(range, "start"), *stop = json_object_get(range, "end");
        bool is_backwards = comes_before(stop, start);
        begin = cut_at(server, document, is_backwards ? stop : start);
        end = cut_at(server, document, is_backwards ? start : stop);
    }
    replace_text(server, document, begin, end, json_object_get(change, "text"));
}

void on_change(Server *server, const json_t *params) {
    Document *document = requested_document(server, params);
    if (!document) return;
    const json_t *changes = member_at(params, "contentChanges");
    if (!are_changes(changes)) {
        refuse_message(server, RPC_INVALID_PARAMS,
                       "each of `contentChanges` must have a `text`, and may have a `range`");
        return;
    }
    for (size_t i = 0; i < json_array_size(changes); i++) apply_change(server, document, json_array_get(changes, i));
    take_effect(server, document, params);
    note_edit(server);
}

// A client that watches no files gives no other sign that the disk may have changed.
void on_save(Server *server, const json_t *params) {
    Document *document = requested_document(server, params);
    if (!document) return;
    publish_again(server, document->uri);
    server->files.needs_scan = true;
}

void on_close(Server *server, const json_t *params) {
    Document *closed = requested_document(server, params);
    if (!closed) return;
    publish_again(server, closed->uri);
    Document **link = &server->documents;
    while (*link != closed) link = &(*link)->next;
    *link = closed->next;
    server->last_edited = NULL;

    IndexedFile *file = indexed_file(server, closed->real_path);
    free_document(closed);
    if (!file) return;
    file->document = NULL;
    for (Document *twin = server->documents; twin; twin = twin->next)
        if (strcmp(twin->real_path, file->real_path) == 0) file->document = twin;
    note_new_text(server, file);
    server->files.needs_scan = true;
}
