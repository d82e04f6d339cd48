#include "lsp/inbox.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "lsp/body.h"

enum {
    READ_SIZE = 64 * 1024,
    LONGEST_HEADER = 8 * 1024,
    LARGEST_BODY = 4 * MAX_SOURCE_BYTES,
    // Reading ahead stops at these.
    MOST_WAITING = 1024,
    MOST_WAITING_BYTES = 8 << 20
};

const char *plain_string(const json_t *value) {
    const char *text = json_string_value(value);
    return text && strlen(text) == json_string_length(value) ? text : NULL;
}

bool is_string_of(const json_t *value, const char *text) {
    return plain_string(value) && strcmp(json_string_value(value), text) == 0;
}

// The queue

static void note_cancellation(Inbox *inbox, const json_t *json) {
    if (!is_string_of(json_object_get(json, "method"), "$/cancelRequest")) return;
    const json_t *id = json_object_get(json_object_get(json, "params"), "id");
    for (Message *message = inbox->first; message; message = message->next)
        if (json_equal(json_object_get(message->json, "id"), id)) message->is_cancelled = true;
}

static void add_message(Inbox *inbox, json_t *json, size_t size, const char *fault) {
    Message *message = calloc(1, sizeof *message);
    if (!message) {
        json_decref(json);
        return;
    }
    *message = (Message){.json = json, .size = size};
    (void)snprintf(message->fault, sizeof message->fault, "%s", fault);
    note_cancellation(inbox, json);
    *(inbox->first ? &inbox->last->next : &inbox->first) = message;
    inbox->last = message;
    inbox->count++;
    inbox->size += size;
}

Message *inbox_take(Inbox *inbox) {
    Message *message = inbox->first;
    if (!message) return NULL;
    inbox->first = message->next;
    inbox->count--;
    inbox->size -= message->size;
    return message;
}

bool inbox_holds(const Inbox *inbox, const char *method) {
    for (const Message *message = inbox->first; message; message = message->next)
        if (is_string_of(json_object_get(message->json, "method"), method)) return true;
    return false;
}

void message_free(Message *message) {
    json_decref(message->json);
    free(message);
}

void inbox_free(Inbox *inbox) {
    while (inbox->first) message_free(inbox_take(inbox));
    free(inbox->bytes);
}

// Bodies

static void read_body(Inbox *inbox, const char *body, size_t size) {
    json_error_t error;
    json_t *json = parse_body(body, size, &error);
    add_message(inbox, json, size, json ? "" : error.text);
}

// Headers

static bool starts_with(const char *at, const char *lower) {
    for (; *lower; lower++, at++)
        if (tolower((unsigned char)*at) != *lower) return false;
    return true;
}

// Just past the first empty line, or NULL.
static const char *end_of_header(const char *at, const char *end) {
    while ((at = memchr(at, '\n', (size_t)(end - at)))) {
        at++;
        if (at[0] == '\n') return at + 1;
        if (at[0] == '\r' && at[1] == '\n') return at + 2;
    }
    return NULL;
}

// What follows the last `name`. It need not start a line, since the rest of a message whose length was wrong may come
// before it.
static const char *value_after(const char *header, const char *end, const char *name) {
    while (end > header)
        if (starts_with(--end, name)) return end + strlen(name) + strspn(end + strlen(name), " \t");
    return NULL;
}

static const char *read_length(const char *value, size_t *length) {
    if (!value) return "the header has no Content-Length";
    const char *at = value;
    for (*length = 0; isdigit((unsigned char)*at); at++) {
        *length = *length * 10 + (size_t)(*at - '0');
        if (*length > LARGEST_BODY) return "the Content-Length is too large";
    }
    const char *rest = at + strspn(at, " \t\r");
    return at > value && *rest == '\n' ? NULL : "the Content-Length is not a number";
}

static void lose_the_thread(Inbox *inbox, const char *fault) {
    if (!inbox->is_lost) add_message(inbox, NULL, 0, fault);
    inbox->is_lost = true;
}

// False if it needs more input.
static bool read_header(Inbox *inbox) {
    inbox->begin += strspn(inbox->bytes + inbox->begin, "\r\n");
    const char *header = inbox->bytes + inbox->begin;
    const char *end = end_of_header(header, inbox->bytes + inbox->end);
    if (!end) {
        if (inbox->end - inbox->begin <= LONGEST_HEADER) return false;
        lose_the_thread(inbox, "the header is too long");
        inbox->begin = inbox->end - LONGEST_HEADER;
        return false;
    }
    inbox->begin += (size_t)(end - header);
    const char *length = value_after(header, end, "content-length:");
    if (length) inbox->is_lost = false;
    const char *fault = read_length(length, &inbox->body_size);
    if (fault) {
        lose_the_thread(inbox, fault);
        return true;
    }
    const char *type = value_after(header, end, "content-type:");
    const char *charset = type ? value_after(type, type + strcspn(type, "\n"), "charset=") : NULL;
    if (charset && *charset == '"') charset++;
    inbox->has_foreign_charset = charset && !starts_with(charset, "utf-8") && !starts_with(charset, "utf8");
    inbox->has_header = true;
    return true;
}

static void cut_messages(Inbox *inbox) {
    for (;;) {
        while (!inbox->has_header)
            if (!read_header(inbox)) return;
        if (inbox->end - inbox->begin < inbox->body_size) return;
        if (inbox->has_foreign_charset)
            add_message(inbox, NULL, 0, "the charset must be utf-8");
        else
            read_body(inbox, inbox->bytes + inbox->begin, inbox->body_size);
        inbox->begin += inbox->body_size;
        inbox->has_header = false;
    }
}

// Reading

static bool make_room(Inbox *inbox) {
    if (inbox->begin) memmove(inbox->bytes, inbox->bytes + inbox->begin, inbox->end - inbox->begin);
    inbox->end -= inbox->begin;
    inbox->begin = 0;
    if (inbox->end + READ_SIZE < inbox->capacity) return true;
    size_t capacity = (inbox->end + READ_SIZE) * 2;
    char *grown = realloc(inbox->bytes, capacity);
    if (!grown) return false;
    inbox->bytes = grown;
    inbox->capacity = capacity;
    return true;
}

static void read_some(Inbox *inbox) {
    if (!make_room(inbox)) {
        lose_the_thread(inbox, "there is no memory for so large a message");
        inbox->is_at_end = !inbox->end;
        inbox->end = 0;
        inbox->has_header = false;
        return;
    }
    size_t count = inbox->host->read(inbox->host->user, inbox->bytes + inbox->end, READ_SIZE);
    inbox->is_at_end = !count;
    inbox->end += count;
    inbox->bytes[inbox->end] = '\0';
    cut_messages(inbox);
}

bool inbox_fill(Inbox *inbox, int milliseconds) {
    bool has_heard = false;
    if (inbox->first) milliseconds = 0;
    while (!inbox->is_at_end && inbox->count < MOST_WAITING && inbox->size < MOST_WAITING_BYTES &&
           inbox->host->wait(inbox->host->user, milliseconds)) {
        read_some(inbox);
        milliseconds = 0;
        has_heard = true;
    }
    return has_heard;
}
