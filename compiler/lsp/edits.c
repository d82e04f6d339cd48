// The requests that answer with edits to the text: formatting and quick fixes.
#include <string.h>

#include "format/format.h"
#include "lsp/state.h"
#include "lsp/uri.h"

json_t *edit_to_json(Server *server, Span span, const char *text) {
    return json_pack("{so so}", "range", range_to_json(server, span), "newText", text_to_json(server, text));
}

json_t *workspace_edit(Server *server, json_t *changes) {
    if (!server->client.takes_document_changes) return json_pack("{sO}", "changes", changes);
    json_t *documents = temporary(server, json_array());
    const char *uri;
    json_t *edits;
    json_object_foreach(changes, uri, edits) {
        const Document *open = find_document(server, uri);
        json_t *version = open ? json_integer(open->version) : json_null();
        append_to(server, documents,
                  json_pack("{s{ss so} sO}", "textDocument", "uri", uri, "version", version, "edits", edits));
    }
    return json_pack("{sO}", "documentChanges", documents);
}

// Formatting

// An editor takes longer over more small edits than over one that is large.
enum { MOST_SMALL_EDITS = 2000 };

static bool is_white(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

static size_t white_length(const char *text) { return strspn(text, " \t\r\n"); }

// An edit's ends must not split a character or a CRLF.
static bool is_boundary(const Source *source, uint32_t at) {
    const char *text = source->text;
    return !at || (((unsigned char)text[at] & 0xC0) != 0x80 && !(text[at] == '\n' && text[at - 1] == '\r'));
}

// Adds an edit, trimmed of the prefix and suffix that the old and new text share.
static void add_edit(Server *server, json_t *edits, Span old, const char *text, size_t length) {
    const char *before = old.source->text;
    uint32_t head = 0;
    while (head < length && old.begin + head < old.end && before[old.begin + head] == text[head]) head++;
    while (head && !is_boundary(old.source, old.begin + head)) head--;
    uint32_t tail = 0;
    while (head + tail < length && old.begin + head + tail < old.end &&
           before[old.end - tail - 1] == text[length - tail - 1])
        tail++;
    while (tail && !is_boundary(old.source, old.end - tail)) tail--;
    Span changed = {old.source, old.begin + head, old.end - tail};
    length -= head + tail;
    if (length || changed.begin < changed.end)
        append_to(server, edits, edit_to_json(server, changed, arena_copy(server->arena, text + head, length)));
}

// Formatting changes white space, so the two texts are walked in step from one run of it to the next. Small edits keep
// the cursor and the marks in their places.
static json_t *edits_between(Server *server, const Source *source, const char *formatted) {
    json_t *edits = temporary(server, json_array());
    uint32_t at = 0;
    while (json_array_size(edits) < MOST_SMALL_EDITS) {
        Span old = {source, at, at + (uint32_t)white_length(source->text + at)};
        size_t length = white_length(formatted);
        if (!formatted[length] || source->text[old.end] != formatted[length]) break;
        add_edit(server, edits, old, formatted, length);
        at = old.end;
        formatted += length;
        while (*formatted && *formatted == source->text[at] && !is_white(*formatted)) formatted++, at++;
        while (!is_boundary(source, at)) formatted--, at--;
        if (at == old.end) break;
    }
    add_edit(server, edits, (Span){source, at, source->size}, formatted, strlen(formatted));
    return json_incref(edits);
}

// Neovim takes a newline at the end of an edit for its own last one only if the edit reaches past the last line.
// Otherwise the file gains a blank line.
static void reach_past_last_line(json_t *edits) {
    json_t *range = json_object_get(json_array_get(edits, json_array_size(edits) - 1), "range");
    json_t *end = json_object_get(range, "end");
    json_t *line = json_object_get(end, "line");
    json_integer_set(line, json_integer_value(line) + 1);
    json_integer_set(json_object_get(end, "character"), 0);
}

json_t *on_formatting(Server *server, const json_t *params) {
    const Source *source = requested_source(server, params);
    if (!source) return json_null();
    Context context = {.arena = server->arena};
    const char *formatted = format_source(&context, source);
    if (!formatted) return json_null();
    json_t *edits = edits_between(server, source, with_line_endings_of(server->arena, source->text, formatted));
    bool lacks_last_newline = source->size && !strchr("\r\n", source->text[source->size - 1]);
    if (lacks_last_newline && server->client.implies_last_newline) reach_past_last_line(edits);
    return edits;
}

// Quick fixes

bool takes_fix_commands(const Abilities *client) { return !client->takes_code_actions && client->applies_edits; }

static bool ranges_touch(const json_t *a, const json_t *b) {
    return !comes_before(member_at(a, "end"), member_at(b, "start")) &&
           !comes_before(member_at(b, "end"), member_at(a, "start"));
}

// Some clients send the cursor as the range, and the diagnostics of its whole line.
static bool is_asked_about(const json_t *params, const json_t *range) {
    const json_t *named = member_at(params, "context.diagnostics");
    for (size_t i = 0; i < json_array_size(named); i++)
        if (json_equal(member_at(json_array_get(named, i), "range"), range)) return true;
    return ranges_touch(member_at(params, "range"), range);
}

static json_t *replacing(Server *server, const char *uri, json_t *range, const char *text) {
    return workspace_edit(server, temporary(server, json_pack("{s[{sO ss}]}", uri, "range", range, "newText", text)));
}

// A client that takes no CodeAction gets a Command, which it sends back to have the edit made.
static json_t *quick_fix(Server *server, const char *uri, json_t *diagnostic) {
    const char *replacement = json_string_value(member_at(diagnostic, "data.replacement"));
    json_t *range = json_object_get(diagnostic, "range");
    const char *title = arena_format(server->arena, "Change to `%s`", replacement);
    if (server->client.takes_code_actions)
        return json_pack("{ss ss s[O] sb so}", "title", title, "kind", "quickfix", "diagnostics", diagnostic,
                         "isPreferred", true, "edit", replacing(server, uri, range, replacement));
    const Document *open = find_document(server, uri);
    json_t *fix = json_pack("{s{ss so} sO ss}", "textDocument", "uri", uri, "version",
                            open ? json_integer(open->version) : json_null(), "range", range, "newText", replacement);
    return json_pack("{ss ss s[o]}", "title", title, "command", FIX_COMMAND, "arguments", fix);
}

json_t *on_code_action(Server *server, const json_t *params) {
    const char *uri = document_uri(server, params);
    if (!uri) return NULL;
    if (!is_range(member_at(params, "range")))
        return refuse_message(server, RPC_INVALID_PARAMS, "`range` must have a `start` and an `end`");
    const json_t *only = member_at(params, "context.only");
    if (json_array_size(only) && !array_has_string(only, "quickfix") && !array_has_string(only, ""))
        return json_array();
    const Document *document = find_document(server, uri);
    const char *path = path_from_uri(server->arena, uri, server->host->is_windows);
    if (!document && !path) return json_array();

    // A fix must fit the current text, so pending checks are finished first; but not for the automatic requests that an
    // editor sends whenever the cursor moves.
    enum { AUTOMATIC = 2 };
    bool is_idle = json_integer_value(member_at(params, "context.triggerKind")) == AUTOMATIC &&
                   !json_array_size(member_at(params, "context.diagnostics"));
    if (is_idle && server->needs_check) return json_array();
    finish_checks(server);
    if (!server->client.takes_code_actions && !takes_fix_commands(&server->client)) return json_array();
    json_t *diagnostics = diagnostics_of_file(server, document ? document->real_path : real_path_of(server, path));
    json_t *actions = temporary(server, json_array());
    for (size_t i = 0; i < json_array_size(diagnostics); i++) {
        json_t *diagnostic = json_array_get(diagnostics, i);
        if (member_at(diagnostic, "data") && is_asked_about(params, member_at(diagnostic, "range")))
            append_to(server, actions, quick_fix(server, document ? document->uri : uri, diagnostic));
    }
    return json_incref(actions);
}

json_t *on_execute_command(Server *server, const json_t *params) {
    if (!takes_fix_commands(&server->client) || !is_string_of(member_at(params, "command"), FIX_COMMAND))
        return refuse_message(server, RPC_INVALID_PARAMS, "`command` must be one that the server offered");
    const json_t *fix = json_array_get(member_at(params, "arguments"), 0);
    const char *uri = plain_string(member_at(fix, "textDocument.uri"));
    const char *text = plain_string(member_at(fix, "newText"));
    json_t *range = json_object_get(fix, "range");
    if (!uri || !text || !is_range(range))
        return refuse_message(server, RPC_INVALID_PARAMS, "`arguments` must be those that came with the command");
    const Document *open = find_document(server, uri);
    const json_t *version = member_at(fix, "textDocument.version");
    if (open ? !json_is_integer(version) || json_integer_value(version) != open->version : !json_is_null(version))
        return refuse_message(server, RPC_CONTENT_MODIFIED, "the text has changed since this fix was offered");
    send_request(server, "workspace/applyEdit", json_pack("{so}", "edit", replacing(server, uri, range, text)));
    return json_null();
}
