// The language server's scheduling, on a clock that the test keeps, URIs as they are on Windows, and paths.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/path.h"
#include "lsp/server.h"
#include "lsp/uri.h"

// Each check reads one file from the disk, and that takes CHECK_TIME. Nothing else takes any time.
enum { EDITS = 100, CHECK_TIME = 100, FIRST_EDIT_TIME = 1000 };

typedef struct {
    double time;
    const char *bytes;
} Arrival;

typedef struct {
    Arena arena;
    double now;
    LIST(Arrival) arrivals;
    int next;
    int checks, publications;
    double last_version_time, answer_time;
} Editor;

static Editor editor;

static bool wait_for_arrival(void *user, int milliseconds) {
    (void)user;
    double due = editor.next < editor.arrivals.count ? editor.arrivals.items[editor.next].time : editor.now;
    bool comes = due <= editor.now + milliseconds;
    if (due > editor.now) editor.now = comes ? due : editor.now + milliseconds;
    return comes;
}

static size_t read_arrival(void *user, char *bytes, size_t most) {
    (void)user;
    if (editor.next == editor.arrivals.count) return 0;
    const char *message = editor.arrivals.items[editor.next++].bytes;
    size_t size = strlen(message);
    assert_true(size < most);
    memcpy(bytes, message, size + 1);
    return size;
}

static bool hear(void *user, const char *header, const char *body) {
    (void)user, (void)header;
    editor.publications += strstr(body, "publishDiagnostics") != NULL;
    if (strstr(body, "\"version\":100")) editor.last_version_time = editor.now;
    if (strstr(body, "\"id\":\"ask\"")) editor.answer_time = editor.now;
    return true;
}

static double read_clock(void *user) {
    (void)user;
    return editor.now;
}

// The arena grows meanwhile, which is when the server looks for input.
static FileContents read_slowly(void *user, Arena *arena, const char *path) {
    (void)user;
    enum { STEPS = 10, STEP_BYTES = 100000 };
    editor.checks++;
    for (int i = 0; i < STEPS; i++) {
        editor.now += (double)CHECK_TIME / STEPS;
        arena_allocate(arena, STEP_BYTES);
    }
    return (FileContents){READ_OK, "", 0, path, NULL};
}

static StringList list_nothing(Arena *arena, const char *folder) {
    (void)arena, (void)folder;
    return (StringList){0};
}

static const char *resolve_to_itself(Arena *arena, const char *path) {
    (void)arena;
    return path;
}

static FileReader slow_reader(Arena *arena) {
    (void)arena;
    return (FileReader){read_slowly, NULL, list_nothing, resolve_to_itself};
}

static EntryStatus find_nothing(const char *path) {
    (void)path;
    return (EntryStatus){.kind = ENTRY_ABSENT};
}

// Single quotes stand for double ones.
static void arrive(double time, const char *members) {
    char *body = arena_format(&editor.arena, "{'jsonrpc':'2.0',%s}", members);
    for (char *quote = strchr(body, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
    const char *bytes = arena_format(&editor.arena, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    PUSH(&editor.arena, editor.arrivals, (Arrival){time, bytes});
}

// Gives the time of the last edit. Each is followed by a request.
static double play_edits(double gap) {
    editor = (Editor){0};
    arrive(0, "'id':1,'method':'initialize','params':{}");
    arrive(0, "'method':'textDocument/didOpen','params':{'textDocument':"
              "{'uri':'file:///a.tenet','version':0,'text':'import \\'slow.tenet\\';'}}");
    const char *place = "{'line':1,'character':0}";
    double time = FIRST_EDIT_TIME - gap;
    for (int version = 1; version <= EDITS; version++) {
        time += gap;
        arrive(time, arena_format(&editor.arena,
                                  "'method':'textDocument/didChange','params':{'textDocument':{'uri':'file:///a.tenet',"
                                  "'version':%d},'contentChanges':[{'range':{'start':%s,'end':%s},'text':' '}]}",
                                  version, place, place));
        arrive(time, "'id':'ask','method':'textDocument/documentSymbol',"
                     "'params':{'textDocument':{'uri':'file:///a.tenet'}}");
    }
    arrive(time + 5000, "'id':2,'method':'shutdown'");

    ServerHost host = {.wait = wait_for_arrival,
                       .read = read_arrival,
                       .write = hear,
                       .milliseconds = read_clock,
                       .new_reader = slow_reader,
                       .status = find_nothing};
    assert_true(serve_editor(&host));
    arena_free(&editor.arena);
    editor.checks--; // that of the opening
    editor.publications--;
    return time;
}

static void a_burst_costs_at_most_three_checks(void **state) {
    (void)state;
    for (int gap = 0; gap < CHECK_TIME; gap++) {
        double last_edit_time = play_edits(gap);
        assert_in_range(editor.checks, 1, gap ? 3 : 1);
        assert_int_equal(editor.publications, 1);
        assert_true(editor.last_version_time > last_edit_time);
        assert_true(editor.last_version_time <= last_edit_time + 2 * CHECK_TIME + 1);
        assert_true(editor.answer_time == last_edit_time);
    }
}

static void a_lone_edit_is_checked_at_once(void **state) {
    (void)state;
    double last_edit_time = play_edits(CHECK_TIME + 1);
    assert_int_equal(editor.checks, EDITS);
    assert_true(editor.answer_time == last_edit_time);
    assert_true(editor.last_version_time == last_edit_time + CHECK_TIME);
}

static void uris_on_windows(void **state) {
    (void)state;
    Arena arena = {0};
    assert_string_equal(path_from_uri(&arena, "file:///c%3A/My%20Game/a.tenet", true), "c:/My Game/a.tenet");
    assert_string_equal(path_from_uri(&arena, "file:///C:\\game\\a.tenet", true), "C:/game/a.tenet");
    assert_string_equal(path_from_uri(&arena, "file://C:/a.tenet", true), "C:/a.tenet");
    assert_string_equal(path_from_uri(&arena, "file://server/share/a.tenet", true), "//server/share/a.tenet");
    assert_null(path_from_uri(&arena, "file://server/share/a.tenet", false));
    assert_string_equal(path_from_uri(&arena, "file:///c:/a", false), "/c:/a");
    assert_string_equal(uri_from_path(&arena, "C:/My Game/\xC3\xA9"), "file:///C:/My%20Game/%C3%A9");
    assert_string_equal(uri_from_path(&arena, "//server/share/a"), "file://server/share/a");
    arena_free(&arena);
}

static void climbing_ends_at_the_root(void **state) {
    (void)state;
    Arena arena = {0};
    assert_string_equal(path_parent(&arena, "/game/a.tenet"), "/game");
    assert_string_equal(path_parent(&arena, "/game"), "/");
    assert_null(path_parent(&arena, "/"));
    assert_null(path_parent(&arena, "game"));
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_costs_at_most_three_checks),
        cmocka_unit_test(a_lone_edit_is_checked_at_once),
        cmocka_unit_test(uris_on_windows),
        cmocka_unit_test(climbing_ends_at_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
