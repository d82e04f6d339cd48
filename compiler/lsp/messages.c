// The server's helpers for building JSON values and sending them as JSON-RPC messages.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lsp/state.h"
#include "syntax/literal.h"

void *or_give_up(Server *server, void *allocated) {
    if (!allocated) longjmp(*server->arena->on_exhausted, 1);
    return allocated;
}

char *heap_copy(Server *server, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(or_give_up(server, malloc(size)), text, size);
}

void append_to(Server *server, json_t *array, json_t *value) {
    if (json_array_append_new(array, value) != 0) or_give_up(server, NULL);
}

// A key may be a path, which need not be UTF-8.
void put_in(Server *server, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new_nocheck(object, key, value) != 0) or_give_up(server, NULL);
}

json_t *temporary(Server *server, json_t *value) {
    append_to(server, server->temporaries, value);
    return value;
}

json_t *text_to_json(Server *server, const char *text) { return json_string(as_utf8(server->arena, text)); }

const json_t *member_at(const json_t *value, const char *keys) {
    while (*keys) {
        char key[64];
        int length = (int)strcspn(keys, ".");
        (void)snprintf(key, sizeof key, "%.*s", length, keys);
        value = json_object_get(value, key);
        keys += length + (keys[length] == '.');
    }
    return value;
}

bool array_has_string(const json_t *array, const char *text) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (is_string_of(json_array_get(array, i), text)) return true;
    return false;
}

bool send_message(Server *server, json_t *message) {
    bool is_whole = json_object_set_new(message, "jsonrpc", json_string("2.0")) == 0;
    char *body = is_whole ? json_dumps(message, JSON_COMPACT) : NULL;
    json_decref(message);
    if (!body) return false;
    char header[64];
    (void)snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", strlen(body));
    if (!server->host->write(server->host->user, header, body)) server->is_leaving = true;
    free(body);
    return true;
}

void send_notification(Server *server, const char *method, json_t *params) {
    send_message(server, json_pack("{ss so}", "method", method, "params", params));
}

void send_request(Server *server, const char *method, json_t *params) {
    send_message(server, json_pack("{sI ss so}", "id", ++server->requests_sent, "method", method, "params", params));
}

json_t *refuse_message(Server *server, RpcError error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    server->error_message = arena_vformat(server->arena, format, arguments);
    va_end(arguments);
    server->error = error;
    return NULL;
}

void log_warning(Server *server, const char *message) {
    enum { WARNING = 2 };
    send_notification(server, "window/logMessage",
                      json_pack("{si so}", "type", WARNING, "message", text_to_json(server, message)));
}
