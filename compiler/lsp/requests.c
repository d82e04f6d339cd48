// The requests about a place in a program: each asks ide/ide.h, and puts the answer in the protocol's terms.
#include <string.h>

#include "base/text.h"
#include "compile.h"
#include "lines/catalog.h"
#include "lsp/state.h"
#include "lsp/uri.h"

const Source *requested_source(Server *server, const json_t *params) {
    const char *uri = document_uri(server, params);
    if (!uri) return NULL;
    const Document *document = find_document(server, uri);
    const char *path = document ? document->path : path_from_uri(server->arena, uri, server->host->is_windows);
    if (!path || is_script_path(path) || catalog_format_of(path)) return NULL;
    FileReader reader = workspace_reader(server, NULL);
    FileContents contents = reader.read(reader.user, server->arena, path);
    return contents.status == READ_OK ? source_new(server->arena, path, contents.bytes, contents.size) : NULL;
}

static uint32_t offset_in_source(Server *server, const Source *source, const json_t *position) {
    const Document *document = bookmark_of(server, source)->document;
    if (!document) return (uint32_t)offset_of_position(server, source->text, source->size, position);
    size_t offset = offset_of_position(server, document->text, document->size, position);
    return offset ? (uint32_t)(offset - bom_size(document->text, document->size)) : 0;
}

// The paths of the open documents, less the made-up ones of texts that are in no file.
static StringList open_paths(Server *server) {
    StringList paths = {0};
    for (const Document *document = server->documents; document; document = document->next)
        if (path_from_uri(server->arena, document->uri, server->host->is_windows))
            PUSH(server->arena, paths, document->path);
    return paths;
}

// Gives the file, or NULL when there is nothing to ask about.
static const Source *read_question(Server *server, const json_t *params, Question *question) {
    const json_t *position = member_at(params, "position");
    if (!is_position(position)) {
        refuse_message(server, RPC_INVALID_PARAMS, "`position` must have a `line` and a `character`, from 0");
        return NULL;
    }
    const Source *source = requested_source(server, params);
    if (!source) return NULL;
    update_index(server, source->path);
    *question = (Question){
        .arena = server->arena,
        .reader = workspace_reader(server, NULL),
        .status = server->host->status,
        .open_paths = open_paths(server),
        .import_dirs = all_import_dirs(server),
        .roots = roots_of_file(file_graph(server), bookmark_of(server, source)->real_path),
        .path = source->path,
        .offset = offset_in_source(server, source, position),
    };
    if (!question->roots.count) PUSH(server->arena, question->roots, source->path);
    return source;
}

static json_t *markup_to_json(Server *server, const char *markdown, bool is_understood) {
    if (is_understood) return json_pack("{ss so}", "kind", "markdown", "value", text_to_json(server, markdown));
    Text plain = {.arena = server->arena};
    for (const char *line = markdown; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] != '\0';
        if (strncmp(line, "```", 3) != 0) text_add_bytes(&plain, line, length);
        line += length;
    }
    return json_pack("{ss so}", "kind", "plaintext", "value", text_to_json(server, text_string(&plain)));
}

json_t *on_hover(Server *server, const json_t *params) {
    Question question;
    if (!read_question(server, params, &question)) return json_null();
    Hover hover = find_hover(&question);
    if (!hover.markdown) return json_null();
    return json_pack("{so so*}", "contents", markup_to_json(server, hover.markdown, server->client.has_markdown_hover),
                     "range", hover.span.source ? range_to_json(server, hover.span) : NULL);
}

static json_t *parameter_label(Server *server, const char *signature, const Parameter *parameter) {
    const char *begin = signature + parameter->begin;
    if (!server->client.takes_label_offsets)
        return text_to_json(server, arena_copy(server->arena, begin, parameter->end - parameter->begin));
    PositionEncoding encoding = server->client.encoding;
    return json_pack("[ii]", (int)units_between(encoding, signature, begin),
                     (int)units_between(encoding, signature, signature + parameter->end));
}

json_t *on_signature_help(Server *server, const json_t *params) {
    Question question;
    if (!read_question(server, params, &question)) return json_null();
    Signature signature = find_signature(&question);
    if (!signature.label) return json_null();
    json_t *parameters = temporary(server, json_array());
    FOR_EACH(Parameter, parameter, signature.parameters)
        append_to(server, parameters, json_pack("{so}", "label", parameter_label(server, signature.label, parameter)));
    return json_pack("{s[{so so* sO}] si si}", "signatures", "label", text_to_json(server, signature.label),
                     "documentation", signature.doc ? text_to_json(server, signature.doc) : NULL, "parameters",
                     parameters, "activeSignature", 0, "activeParameter", signature.active);
}

static json_t *locations_to_json(Server *server, SpanList spans) {
    json_t *locations = temporary(server, json_array());
    FOR_EACH(Span, span, spans) append_to(server, locations, location_to_json(server, *span));
    return json_incref(locations);
}

json_t *on_definition(Server *server, const json_t *params) {
    Question question;
    if (!read_question(server, params, &question)) return json_null();
    SpanList definitions = find_definitions(&question);
    return definitions.count ? locations_to_json(server, definitions) : json_null();
}

// This and renaming look at the disk again, since they must not miss a file that the client has not told of.
json_t *on_references(Server *server, const json_t *params) {
    Question question;
    server->files.needs_scan = true;
    if (!read_question(server, params, &question)) return json_null();
    bool with_declarations = !json_is_false(member_at(params, "context.includeDeclaration"));
    return locations_to_json(server, find_references(&question, with_declarations));
}

json_t *on_highlight(Server *server, const json_t *params) {
    Question question;
    const Source *source = read_question(server, params, &question);
    if (!source) return json_null();
    question.roots.count = 1;
    SpanList spans = find_references(&question, true);
    const char *real_path = bookmark_of(server, source)->real_path;
    json_t *highlights = temporary(server, json_array());
    FOR_EACH(Span, span, spans)
        if (strcmp(bookmark_of(server, span->source)->real_path, real_path) == 0)
            append_to(server, highlights, json_pack("{so}", "range", range_to_json(server, *span)));
    return json_incref(highlights);
}

json_t *on_prepare_rename(Server *server, const json_t *params) {
    Question question;
    if (!read_question(server, params, &question)) return json_null();
    Renaming renaming = plan_renaming(&question, NULL);
    if (!renaming.name.source) return json_null();
    if (renaming.refusal) return refuse_message(server, RPC_REQUEST_FAILED, "%s", renaming.refusal);
    return json_pack("{so so}", "range", range_to_json(server, renaming.name), "placeholder",
                     text_to_json(server, span_text(server->arena, renaming.name)));
}

static void add_change(Server *server, json_t *changes, Edit edit) {
    const char *uri = uri_of_source(server, edit.span.source);
    if (!json_object_get(changes, uri)) put_in(server, changes, uri, json_array());
    append_to(server, json_object_get(changes, uri), edit_to_json(server, edit.span, edit.text));
}

json_t *on_rename(Server *server, const json_t *params) {
    const char *new_name = plain_string(member_at(params, "newName"));
    if (!new_name) return refuse_message(server, RPC_INVALID_PARAMS, "`newName` must be a string");
    Question question;
    server->files.needs_scan = true;
    if (!read_question(server, params, &question)) return json_null();
    Renaming renaming = plan_renaming(&question, new_name);
    if (renaming.refusal) return refuse_message(server, RPC_REQUEST_FAILED, "%s", renaming.refusal);

    json_t *changes = temporary(server, json_object());
    FOR_EACH(Span, place, renaming.places) add_change(server, changes, (Edit){*place, new_name});
    FOR_EACH(Edit, edit, renaming.translation_edits) add_change(server, changes, *edit);
    return workspace_edit(server, changes);
}

// A client that lists no kinds knows only those of the protocol's first version.
static OfferKind kind_for_client(const Server *server, OfferKind kind) {
    if (server->client.has_all_offer_kinds || kind < OFFER_FOLDER) return kind;
    if (kind == OFFER_FOLDER) return OFFER_FILE;
    return kind == OFFER_ENUM_MEMBER ? OFFER_ENUM : kind == OFFER_CONSTANT ? OFFER_VARIABLE : OFFER_CLASS;
}

static json_t *offer_to_json(Server *server, const Offer *offer, int rank, json_t *range) {
    json_t *item = temporary(server, json_pack("{so si ss}", "label", text_to_json(server, offer->label), "kind",
                                               kind_for_client(server, offer->kind), "sortText",
                                               arena_format(server->arena, "%06d", rank)));
    put_in(server, item, "textEdit",
           json_pack("{sO so}", "range", range, "newText", text_to_json(server, offer->text)));
    // The client matches what is typed in the range against this. While that is nothing, a mark may still come first.
    if (json_equal(json_object_get(range, "start"), json_object_get(range, "end")) &&
        strcmp(offer->text, offer->label) != 0)
        put_in(server, item, "filterText", text_to_json(server, offer->text));
    if (offer->detail) put_in(server, item, "detail", text_to_json(server, offer->detail));
    if (offer->doc)
        put_in(server, item, "documentation", markup_to_json(server, offer->doc, server->client.has_markdown_docs));
    return json_incref(item);
}

json_t *on_completion(Server *server, const json_t *params) {
    Question question;
    const Source *source = read_question(server, params, &question);
    if (!source) return json_null();
    // A slash that is in no import's path asks for nothing, nor does a brace that opens no placeholder, or a quote that
    // closes a string.
    const json_t *trigger = member_at(params, "context.triggerCharacter");
    Completion completion = is_string_of(trigger, "/")   ? find_import_completions(&question)
                            : is_string_of(trigger, "{") ? find_placeholder_completions(&question)
                                                         : find_completions(&question);
    if (is_string_of(trigger, "\"") && !completion.is_in_string) completion.offers.count = 0;
    json_t *range = temporary(server, range_to_json(server, (Span){source, completion.begin, completion.end}));
    json_t *items = temporary(server, json_array());
    for (int i = 0; i < completion.offers.count; i++)
        append_to(server, items, offer_to_json(server, &completion.offers.items[i], i, range));
    return json_pack("{sb sO}", "isIncomplete", completion.is_incomplete, "items", items);
}
