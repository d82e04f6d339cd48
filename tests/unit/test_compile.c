// The pipeline as one call, with a program that is a string.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "compile.h"

static FileContents read_text(void *text, Arena *arena, const char *path) {
    (void)arena;
    return (FileContents){.status = READ_OK, .bytes = text, .size = strlen(text), .identity = path};
}

static FileContents read_too_much(void *user, Arena *arena, const char *path) {
    (void)user;
    return (FileContents){.bytes = arena_allocate(arena, SIZE_MAX), .identity = path};
}

static const EmitOptions emit = {.stem = "game"};

static void only_a_correct_program_is_emitted(void **state) {
    (void)state;
    Arena arena = {0};
    char correct[] = "component Frozen;";
    char wrong[] = "component Frozen; component Frozen;";

    CompileOptions options = {.reader = {.read = read_text, .user = correct}, .root_path = "game.tenet", .emit = &emit};
    Compilation compilation = compile(&arena, &options);
    assert_int_equal(compilation.status, COMPILE_OK);
    assert_int_equal(compilation.outputs.count, 2);

    options.reader.user = wrong;
    compilation = compile(&arena, &options);
    assert_int_equal(compilation.status, COMPILE_ERRORS);
    assert_int_equal(compilation.diagnostics.count, 1);
    assert_int_equal(compilation.outputs.count, 0);
    arena_free(&arena);
}

static void running_out_of_memory_is_a_status(void **state) {
    (void)state;
    Arena arena = {0};
    CompileOptions options = {.reader = {.read = read_too_much, .user = NULL}, .root_path = "game.tenet"};
    assert_int_equal(compile(&arena, &options).status, COMPILE_OUT_OF_MEMORY);
    assert_null(arena.on_exhausted);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_correct_program_is_emitted),
        cmocka_unit_test(running_out_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
