#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/context.h"
#include "base/map.h"
#include "base/spelling.h"
#include "base/text.h"

static Arena arena;
static Context context;

static int start(void **state) {
    (void)state;
    arena_free(&arena);
    context = (Context){.arena = &arena};
    return 0;
}

static void memory_is_zeroed_and_aligned(void **state) {
    (void)state;
    for (size_t size = 1; size < 1000000; size = size * 3 + 1) {
        char *bytes = arena_allocate(&arena, size);
        assert_int_equal((uintptr_t)bytes % 8, 0);
        assert_int_equal(bytes[0] | bytes[size - 1], 0);
        memset(bytes, 1, size);
    }
}

static void exhaustion_jumps(void **state) {
    (void)state;
    jmp_buf exhausted;
    Arena own = {.on_exhausted = &exhausted};
    if (setjmp(exhausted)) return;
    arena_allocate(&own, SIZE_MAX);
    fail();
}

static void an_arena_keeps_to_its_most_size(void **state) {
    (void)state;
    static jmp_buf exhausted;
    static Arena own = {.most_size = 3000000, .on_exhausted = &exhausted};
    if (!setjmp(exhausted))
        for (int i = 0; i < 10; i++) arena_allocate(&own, 1000000);
    assert_int_equal(own.size, 3000000);
    arena_free(&own);
    assert_int_equal(own.size, 0);
}

static void lists_keep_their_items_as_they_grow(void **state) {
    (void)state;
    IntList list = {0};
    FOR_EACH(int, item, list) fail();
    for (int i = 0; i < 1000; i++) PUSH(&arena, list, i);
    int next = 0;
    FOR_EACH(int, item, list) assert_int_equal(*item, next++);
    assert_int_equal(next, 1000);
    assert_int_equal(LAST(list), 999);
}

static void maps_find_what_was_last_put(void **state) {
    (void)state;
    static const char values[1000];
    Map map = {0};
    assert_null(map_get_number(&map, 0));
    for (uint64_t i = 0; i < 1000; i++) map_put_number(&arena, &map, i << 32, &values[i]);
    for (uint64_t i = 0; i < 1000; i++) assert_ptr_equal(map_get_number(&map, i << 32), &values[i]);
    assert_null(map_get_number(&map, 1));
    map_put(&arena, &map, values, &values[1]);
    map_put(&arena, &map, values, &values[2]);
    assert_ptr_equal(map_get(&map, values), &values[2]);
    assert_int_equal(map.count, 1001);
}

static void equal_texts_intern_to_one_pointer(void **state) {
    (void)state;
    const char *first = intern(&context, "name7");
    for (int i = 0; i < 2000; i++) intern(&context, arena_format(&arena, "name%d", i));
    assert_int_equal(context.interner.count, 2000);
    assert_ptr_equal(intern_bytes(&context, "name77", 5), first);
    assert_ptr_equal(intern_bytes(&context, NULL, 0), intern(&context, ""));
    assert_true(hash_bytes("a", 1) == 0xAF63DC4C8601EC8CU);
}

static void texts_grow_and_shrink(void **state) {
    (void)state;
    Text text = {.arena = &arena};
    assert_string_equal(text_string(&text), "");
    text_add(&text, "ab");
    text_add_char(&text, 'c');
    text_format(&text, "%0500d", 7);
    assert_int_equal(text.length, 503);
    assert_string_equal(text_string(&text) + 3, arena_format(&arena, "%0500d", 7));
    text_truncate(&text, 4);
    assert_string_equal(text_string(&text), "abc0");
}

static void positions_ignore_the_bom_and_count_code_points(void **state) {
    (void)state;
    const char *bytes = "\xEF\xBB\xBFone\r\n\xC3\xA9x\nlast";
    const Source *source = source_new(&arena, "a.tenet", bytes, strlen(bytes));
    assert_int_equal(source->line_count, 3);
    assert_string_equal(span_text(&arena, source_line(source, 1)), "one");
    assert_string_equal(span_text(&arena, source_line(source, 3)), "last");
    assert_int_equal(source_position(source, 7).line, 2);
    assert_int_equal(source_position(source, 7).column, 2);
    assert_int_equal(source_position(source, source->size).column, 5);
}

static void the_nearest_name_must_be_close(void **state) {
    (void)state;
    Nearest nearest = {.wanted = "haelth"};
    nearest_consider(&nearest, "armor");
    assert_null(nearest.best);
    nearest_consider(&nearest, "wealth");
    nearest_consider(&nearest, "Health");
    nearest_consider(&nearest, "health");
    assert_string_equal(nearest.best, "Health");
}

static void only_errors_are_counted(void **state) {
    (void)state;
    Code code = CODE_SYNTAX;
    assert_false(code_from_name("never", &code));
    assert_true(code_from_name("never-matches", &code));
    report(&context, code, (Span){0}, "a warning");
    Diagnostic *error = report(&context, CODE_TYPE, (Span){0}, "error %d", 1);
    add_note(&context, error, (Span){0}, "note %d", 2);
    assert_int_equal(context.diagnostics.count, 2);
    assert_int_equal(context.error_count, 1);
    assert_string_equal(error->message, "error 1");
    assert_string_equal(error->notes.items[0].message, "note 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(memory_is_zeroed_and_aligned, start),
        cmocka_unit_test_setup(exhaustion_jumps, start),
        cmocka_unit_test_setup(an_arena_keeps_to_its_most_size, start),
        cmocka_unit_test_setup(lists_keep_their_items_as_they_grow, start),
        cmocka_unit_test_setup(maps_find_what_was_last_put, start),
        cmocka_unit_test_setup(equal_texts_intern_to_one_pointer, start),
        cmocka_unit_test_setup(texts_grow_and_shrink, start),
        cmocka_unit_test_setup(positions_ignore_the_bom_and_count_code_points, start),
        cmocka_unit_test_setup(the_nearest_name_must_be_close, start),
        cmocka_unit_test_setup(only_errors_are_counted, start),
    };
    return cmocka_run_group_tests(tests, NULL, start);
}
