// The language server's main loop: takes each message to its handler, and checks programs in between.

#include "lsp/state.h"

// After so long with nothing to do, the memory that was kept for the next check is given back.
enum { IDLE_MILLISECONDS = 5 * 60 * 1000 };

typedef struct {
    const char *name;
    RequestHandler *request;
    NotificationHandler *notification;
} Method;

// `$/cancelRequest` is the inbox's work.
static const Method methods[] = {
    {"initialize", on_initialize, NULL},
    {"shutdown", on_shutdown, NULL},
    {"textDocument/codeAction", on_code_action, NULL},
    {"textDocument/completion", on_completion, NULL},
    {"textDocument/definition", on_definition, NULL},
    {"textDocument/documentHighlight", on_highlight, NULL},
    {"textDocument/documentSymbol", on_document_symbol, NULL},
    {"textDocument/formatting", on_formatting, NULL},
    {"textDocument/hover", on_hover, NULL},
    {"textDocument/signatureHelp", on_signature_help, NULL},
    {"textDocument/prepareRename", on_prepare_rename, NULL},
    {"textDocument/references", on_references, NULL},
    {"textDocument/rename", on_rename, NULL},
    {"workspace/executeCommand", on_execute_command, NULL},
    {"$/setTrace", NULL, on_set_trace},
    {"initialized", NULL, on_initialized},
    {"textDocument/didChange", NULL, on_change},
    {"textDocument/didClose", NULL, on_close},
    {"textDocument/didOpen", NULL, on_open},
    {"textDocument/didSave", NULL, on_save},
    {"workspace/didChangeConfiguration", NULL, on_change_configuration},
    {"workspace/didChangeWatchedFiles", NULL, on_change_watched_files},
    {"workspace/didChangeWorkspaceFolders", NULL, on_change_folders},
};

static Method find_method(const json_t *name) {
    for (int i = 0; i < COUNT_OF(methods); i++)
        if (is_string_of(name, methods[i].name)) return methods[i];
    return (Method){0};
}

// NULL unless the message has an id that may be given back.
static json_t *id_of(const Message *message) {
    json_t *id = json_object_get(message->json, "id");
    return json_is_string(id) || json_is_integer(id) ? id : NULL;
}

// Takes `text`.
static void send_error(Server *server, const Message *message, RpcError code, json_t *text) {
    send_message(server, json_pack("{sO? s{si so}}", "id", id_of(message), "error", "code", code, "message", text));
}

static const char *fault_of_form(const Message *message) {
    const json_t *params = json_object_get(message->json, "params");
    if (!json_is_object(message->json)) return "a message must be an object";
    if (!is_string_of(json_object_get(message->json, "jsonrpc"), "2.0")) return "`jsonrpc` must be \"2.0\"";
    if (!json_is_string(json_object_get(message->json, "method"))) return "`method` must be a string";
    if (json_object_get(message->json, "id") && !id_of(message)) return "`id` must be an integer or a string";
    if (params && !json_is_object(params) && !json_is_array(params) && !json_is_null(params))
        return "`params` must be an object";
    return NULL;
}

static json_t *answer_request(Server *server, const Message *message) {
    const json_t *name = json_object_get(message->json, "method");
    RequestHandler *handler = find_method(name).request;
    if (server->stage == STAGE_NEW && handler != on_initialize)
        return refuse_message(server, RPC_NOT_INITIALIZED, "`initialize` must come first");
    if (server->stage == STAGE_SHUT_DOWN)
        return refuse_message(server, RPC_INVALID_REQUEST, "only `exit` may follow `shutdown`");
    if (!handler)
        return refuse_message(server, RPC_METHOD_NOT_FOUND, "there is no request `%s`", json_string_value(name));
    if (message->is_cancelled && handler != on_initialize && handler != on_shutdown)
        return refuse_message(server, RPC_CANCELLED, "the request was cancelled");
    return handler(server, json_object_get(message->json, "params"));
}

static void handle_request(Server *server, const Message *message) {
    json_t *result = answer_request(server, message);
    if (server->error) {
        json_decref(result);
        send_error(server, message, server->error, text_to_json(server, server->error_message));
    } else if (!send_message(server, json_pack("{sO so}", "id", id_of(message), "result", result))) {
        or_give_up(server, NULL);
    }
}

// A notification cannot be answered, so what is wrong with one goes to the client's log.
static void handle_notification(Server *server, const Message *message) {
    const json_t *name = json_object_get(message->json, "method");
    if (is_string_of(name, "exit")) server->is_leaving = true;
    Method method = find_method(name);
    if (server->stage != STAGE_RUNNING || !method.notification) return;
    method.notification(server, json_object_get(message->json, "params"));
    if (server->error)
        log_warning(server, arena_format(server->arena, "%s is ignored: %s", method.name, server->error_message));
}

static bool is_response(const json_t *json) {
    return !json_object_get(json, "method") && (json_object_get(json, "result") || json_object_get(json, "error"));
}

static void handle_message(Server *server, const Message *message) {
    if (is_response(message->json)) return;
    if (!message->json)
        send_error(server, message, RPC_PARSE_ERROR, text_to_json(server, message->fault));
    else if (fault_of_form(message))
        send_error(server, message, RPC_INVALID_REQUEST, json_string(fault_of_form(message)));
    else if (id_of(message))
        handle_request(server, message);
    else
        handle_notification(server, message);
}

static void report_exhaustion(Server *server, const Message *message) {
    if (message && id_of(message)) {
        send_error(server, message, RPC_INTERNAL_ERROR, json_string("out of memory"));
        return;
    }
    if (!message) server->needs_check = false;
    send_notification(server, "window/showMessage",
                      json_pack("{si ss}", "type", 1, "message", "Tenet is out of memory"));
}

// Handles the message; or with none, checks.
static void take_step(Server *server, const Message *message) {
    jmp_buf on_exhausted;
    if (setjmp(on_exhausted)) {
        report_exhaustion(server, message);
        server->inner_arena->interruption = (Interruption){0};
        arena_free(server->inner_arena);
        arena_free(server->arena);
        arena_pool_free(&server->pool);
    } else {
        server->arena->on_exhausted = server->inner_arena->on_exhausted = &on_exhausted;
        server->disk = server->host->new_reader(server->arena);
        if (message)
            handle_message(server, message);
        else
            check_next(server);
    }
    server->arena->on_exhausted = server->inner_arena->on_exhausted = NULL;
    server->error = 0;
    server->bookmarks = (Map){0};
    json_array_clear(server->temporaries);
    arena_free(server->arena);
}

static void serve(Server *server) {
    Inbox *inbox = &server->inbox;
    while (!server->is_leaving) {
        bool has_heard = inbox_fill(inbox, server->needs_check ? time_until_check(server) : IDLE_MILLISECONDS);
        Message *message = inbox_take(inbox);
        if (message) {
            take_step(server, message);
            message_free(message);
        } else if (server->needs_check) {
            if (inbox->is_at_end || !time_until_check(server)) take_step(server, NULL);
        } else if (inbox->is_at_end) {
            return;
        } else if (!has_heard) {
            arena_pool_free(&server->pool);
        }
    }
}

bool serve_editor(const ServerHost *host) {
    Server server = {.host = host, .inbox = {.host = host}, .engine = host->engine, .silenced = host->silenced};
    Arena arena = {.most_size = host->most_memory, .pool = &server.pool};
    Arena inner_arena = arena;
    server.arena = &arena;
    server.inner_arena = &inner_arena;
    json_t **tables[] = {&server.folders, &server.programs, &server.companions, &server.published};
    for (int i = 0; i < COUNT_OF(tables); i++) *tables[i] = json_object();
    server.temporaries = json_array();

    serve(&server);

    while (server.documents) {
        Document *document = server.documents;
        server.documents = document->next;
        free_document(document);
    }
    for (int i = 0; i < COUNT_OF(tables); i++) json_decref(*tables[i]);
    json_decref(server.temporaries);
    json_decref(server.import_dirs);
    free_index(&server.files);
    inbox_free(&server.inbox);
    arena_pool_free(&server.pool);
    return server.stage == STAGE_SHUT_DOWN;
}
