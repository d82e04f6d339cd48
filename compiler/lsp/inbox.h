// Cuts the input into messages, and keeps those that wait their turn.
#ifndef TENET_LSP_INBOX_H
#define TENET_LSP_INBOX_H

#include <jansson.h>

#include "lsp/server.h"

typedef struct Message {
    struct Message *next;
    json_t *json;    // NULL when it could not be read,
    char fault[200]; // and then this says why
    size_t size;
    bool is_cancelled;
} Message;

// Start with `Inbox inbox = {.host = host};`.
typedef struct {
    const ServerHost *host;
    char *bytes; // those from `begin` to `end` are in no message yet
    size_t begin, end, capacity;
    size_t body_size;
    bool has_header, has_foreign_charset;
    bool is_lost; // a header was of no use, and that has been said
    bool is_at_end;

    Message *first, *last;
    size_t count, size;
} Inbox;

// Reads all that has come. If no message is waiting, it first waits up to that long for input. False if none came.
bool inbox_fill(Inbox *inbox, int milliseconds);
// NULL when none is waiting.
Message *inbox_take(Inbox *inbox);
bool inbox_holds(const Inbox *inbox, const char *method);
void inbox_free(Inbox *inbox);

void message_free(Message *message);
// NULL unless the value is a string with no NUL in it.
const char *plain_string(const json_t *value);
bool is_string_of(const json_t *value, const char *text);

#endif
