// What the checker works out about systems, events and prefabs, beyond whether they are correct.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/text.h"
#include "compile.h"
#include "sema/effects/spawn.h"

static FileContents read_text(void *text, Arena *arena, const char *path) {
    (void)arena;
    return (FileContents){.status = READ_OK, .bytes = text, .size = strlen(text), .identity = path};
}

static const Program *check(Arena *arena, const char *text) {
    CompileOptions options = {.reader = {.read = read_text, .user = arena_copy(arena, text, strlen(text))},
                              .root_path = "game.tenet"};
    Compilation compilation = compile(arena, &options);
    assert_int_equal(compilation.status, COMPILE_OK);
    return compilation.program;
}

static const char *owners(Arena *arena, SystemBlockList blocks) {
    Text text = {.arena = arena};
    FOR_EACH(SystemBlock *, block, blocks) text_add(&text, (*block)->system->declared.name);
    return text_string(&text);
}

static void blocks_are_in_running_order(void **state) {
    (void)state;
    Arena arena = {0};
    const Program *program = check(&arena, "event E;"
                                           "system A after D { init {} shutdown {} on E {} update every 1 {} }"
                                           "system B { init {} shutdown {} on E priority -1 {} update every 2 {} }"
                                           "system C { init {} on E {} on E priority 9 {} }"
                                           "system D { init {} update every 1 {} }"
                                           "system F before B { init {} shutdown {} }");
    assert_string_equal(owners(&arena, program->blocks[BLOCK_INIT]), "CDAFB");
    assert_string_equal(owners(&arena, program->blocks[BLOCK_SHUTDOWN]), "BFA");
    assert_string_equal(owners(&arena, program->blocks[BLOCK_FIXED]), "DAB");
    assert_string_equal(owners(&arena, program->events.items[0]->handlers), "CCAB");
    arena_free(&arena);
}

static void prefabs_merge_the_fields_that_are_written(void **state) {
    (void)state;
    Arena arena = {0};
    const Program *program = check(&arena, "component H { a: i32; b: i32; c: i32 = 7; } component T;"
                                           "prefab Child: Left, Right { H, !T }"
                                           "prefab Left { T, H(a: 1, b: 2) } prefab Right { H(b: 3) }");
    ExprList parts = program->prefabs.items[0]->parts;
    assert_int_equal(parts.count, 1);
    const Expr *merged = parts.items[0];
    assert_int_equal(merged->operands.count, 2);
    for (int i = 0; i < 2; i++) assert_int_equal(merged->operands.items[i]->scalar.bits, merged->slots[i] ? 3 : 1);
    arena_free(&arena);
}

static void effects_pass_through_handlers(void **state) {
    (void)state;
    Arena arena = {0};
    const Program *program =
        check(&arena, "component H { n: i32; } component T; event Loop; event Calm { n: i32; }"
                      "export fn seen() { spawn(H); }"
                      "export fn unseen() { spawn(H, T); }"
                      "export fn write(e: entity has (H)) { e.H.n = 1; }"
                      "fn again() { send(Loop); send(Calm); }"
                      "system S { on enter for e has (H, !T) { print(e); }"
                      "  on change for e has (H) {} on Loop { again(); } on c: Calm { c.n = 1; } }");
    Function *const *functions = program->functions.items;
    const Effects of_handler = EFFECT_PRINTS | EFFECT_FAULTS;
    assert_int_equal(functions[0]->body.effects & of_handler, of_handler);
    assert_int_equal(functions[1]->body.effects & of_handler, 0);
    assert_true(functions[2]->body.effects & EFFECT_ALLOCATES);
    assert_true(functions[3]->is_recursive);
    assert_true(program->events.items[0]->is_recursive);
    assert_false(program->events.items[1]->is_recursive);
    assert_int_equal(program->events.items[1]->effects, 0);
    arena_free(&arena);
}

static void count_runs(HandlerGroupList groups, int *runs) {
    FOR_EACH(const HandlerGroup *, group, groups) {
        count_runs((*group)->parts, runs);
        FOR_EACH(SystemBlock *, block, (*group)->handlers) runs[(*block)->system->index]++;
    }
}

static void a_spawn_runs_just_the_handlers_that_it_passes(void **state) {
    (void)state;
    enum { COMPONENTS = 7, HANDLERS = 210 };
    Arena arena = {0};
    Text text = {.arena = &arena};
    for (int i = 0; i < COMPONENTS; i++) text_format(&text, "component C%d;", i);
    for (int i = 0; i < HANDLERS; i++) {
        int a = i % 2, b = 2 + i % 3, c = 5 + i / 7 % 2;
        text_format(&text, "system S%d { on enter for e has (", i);
        text_format(&text, i % 5 == 0 ? "C%d | C%d, !C%d" : i % 5 == 1 ? "C%d, C%d, !C%d" : "C%d, !C%d, C%d", a, b, c);
        text_add(&text, ") {} }");
    }
    text_add(&text, "export fn spawn_each() {");
    for (int set = 1; set < 1 << COMPONENTS; set++) {
        text_add(&text, "spawn(");
        for (int i = 0; i < COMPONENTS; i++)
            if (set >> i & 1) text_format(&text, "C%d,", i);
        text_add(&text, ");");
    }
    text_add(&text, "}");

    const Program *program = check(&arena, text_string(&text));
    EnterIndex *index = index_enter_handlers(&arena, program);
    FOR_EACH(Stmt *, stmt, program->functions.items[0]->body.block) {
        const Expr *spawn = (*stmt)->value;
        int runs[HANDLERS] = {0};
        count_runs(handlers_of_spawn(index, spawn), runs);
        bool runs_any = false;
        FOR_EACH(SystemBlock *, block, program->blocks[BLOCK_ENTER]) {
            assert_int_equal(runs[(*block)->system->index], spawn_would_pass(index, spawn, (*block)->filter));
            runs_any |= runs[(*block)->system->index] != 0;
        }
        assert_int_equal((spawn->effects & EFFECT_FAULTS) != 0, runs_any);
    }
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_in_running_order),
        cmocka_unit_test(prefabs_merge_the_fields_that_are_written),
        cmocka_unit_test(effects_pass_through_handlers),
        cmocka_unit_test(a_spawn_runs_just_the_handlers_that_it_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
