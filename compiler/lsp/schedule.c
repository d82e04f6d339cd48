// Decides when to check. An edit is checked as soon as no more input is waiting. If another edit arrives meanwhile, the
// check is abandoned and the server backs off: it waits for a pause in the edits (its *patience*), twice as long each
// time. A check that finishes resets the wait.
#include "lsp/state.h"

// In milliseconds.
enum { LEAST_PATIENCE = 40, MOST_PATIENCE = 500, TIME_BETWEEN_LOOKS = 1, LONG_WAIT_FOR_ERRORS = 100 };

static double time_now(const Server *server) { return server->host->milliseconds(server->host->user); }

void note_edit(Server *server) { server->edited_at = time_now(server); }

int time_until_check(const Server *server) {
    double left = server->edited_at + server->patience - time_now(server);
    return left > 0 ? (int)left + 1 : 0;
}

typedef struct {
    Server *server;
    double looked_at;
} Lookout;

static bool has_waiting_edit(Server *server) {
    inbox_fill(&server->inbox, 0);
    return inbox_holds(&server->inbox, "textDocument/didChange");
}

static bool is_overtaken(void *user) {
    Lookout *lookout = user;
    if (time_now(lookout->server) - lookout->looked_at < TIME_BETWEEN_LOOKS) return false;
    lookout->looked_at = time_now(lookout->server);
    return has_waiting_edit(lookout->server);
}

static void grow_patient(Server *server) {
    double patience = server->patience > 0 ? server->patience * 2 : server->check_duration / 2;
    server->patience = patience < LEAST_PATIENCE ? LEAST_PATIENCE : patience > MOST_PATIENCE ? MOST_PATIENCE : patience;
}

static bool check_and_time(Server *server, const char *root, Interruption interruption) {
    double start = time_now(server);
    bool is_done = check_root(server, root, interruption);
    double duration = time_now(server) - start;
    if (is_done) server->check_duration = duration;
    server->unpublished_work = is_done ? server->unpublished_work + duration : 0;
    if (server->traces) {
        const char *line = is_done ? arena_format(server->arena, "checked %s in %.1f ms", root, duration)
                                   : arena_format(server->arena, "abandoned %s after %.1f ms", root, duration);
        send_notification(server, "$/logTrace", json_pack("{so}", "message", text_to_json(server, line)));
    }
    return is_done;
}

static void end_round(Server *server) {
    publish_diagnostics(server);
    server->needs_check = false;
    server->unpublished_work = 0;
}

void check_next(Server *server) {
    bool has_published_early = server->unpublished_work > LONG_WAIT_FOR_ERRORS;
    const char *root = next_unchecked_root(server);
    if (root) {
        Lookout lookout = {server, time_now(server)};
        bool is_done = check_and_time(server, root, (Interruption){is_overtaken, &lookout});
        if (!is_done || has_waiting_edit(server))
            grow_patient(server);
        else
            server->patience = 0;
        if (!is_done) return;
    }
    if (!next_unchecked_root(server))
        end_round(server);
    else if (server->unpublished_work > LONG_WAIT_FOR_ERRORS)
        publish_errors_so_far(server, has_published_early ? root : NULL);
}

void finish_checks(Server *server) {
    if (!server->needs_check) return;
    for (const char *root = next_unchecked_root(server); root; root = next_unchecked_root(server))
        check_and_time(server, root, (Interruption){0});
    end_round(server);
}
