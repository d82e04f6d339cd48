// Asks about every seventh name in the project's own programs.
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "ide/inquiry.h"

enum { MOST_BYTES = 1 << 16, STRIDE = 7 };

static FileContents read_file(void *user, Arena *arena, const char *path) {
    (void)user;
    FILE *file = fopen(path, "rb");
    if (!file) return (FileContents){.status = READ_NOT_FOUND, .reason = "not there"};
    char *bytes = arena_allocate(arena, MOST_BYTES);
    size_t size = fread(bytes, 1, MOST_BYTES, file);
    assert_int_equal(fclose(file), 0);
    assert_true(size < MOST_BYTES);
    return (FileContents){READ_OK, bytes, size, arena_format(arena, "%s", path), NULL};
}

static Question question_at(Arena *arena, const char *path, uint32_t offset) {
    Question question = {.arena = arena, .reader.read = read_file, .path = path, .offset = offset};
    PUSH(arena, question.roots, path);
    return question;
}

static void require(bool holds, Span span, const char *what) {
    if (holds) return;
    fail_msg("%s:%d:%d: %s", span.source->path, span_start(span).line, span_start(span).column, what);
}

// A use is offered at its own place, and a declaration can be renamed, which needs every use to be known.
static void ask_about(const Occurrence *occurrence) {
    Arena arena = {0};
    Span span = occurrence->span;
    Question question = question_at(&arena, span.source->path, span.end);
    require(find_hover(&question).markdown, span, "no hover");
    if (is_declaration(occurrence)) {
        Renaming renaming = plan_renaming(&question, "never_used_before");
        bool is_replaced_in_its_file = renaming.refusal && strstr(renaming.refusal, "An override replaces it");
        require(renaming.places.count || is_replaced_in_its_file, span,
                renaming.refusal ? renaming.refusal : "no places");
    } else {
        Completion completion = find_completions(&question);
        bool is_offered = false;
        FOR_EACH(Offer, offer, completion.offers) is_offered |= strcmp(offer->label, occurrence->meaning.name) == 0;
        require(is_offered, span, "not offered");
    }
    arena_free(&arena);
}

static int ask_about_file(const char *path) {
    Arena arena = {0};
    Question question = question_at(&arena, path, 0);
    Inquiry *inquiry = begin_inquiry(&question);
    const IndexedProgram *program = program_at(inquiry, 0);
    int asked = 0;
    for (int i = 0; !program->error_count && i < program->index.occurrences.count; i += STRIDE) {
        const Occurrence *occurrence = &program->index.occurrences.items[i];
        if (file_of(inquiry, occurrence->span.source) != inquiry->file) continue;
        ask_about(occurrence);
        asked++;
    }
    arena_free(&arena);
    return asked;
}

static void each_name_has_a_hover_and_is_offered_or_renamed(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob("../../examples/*/*.tenet", 0, NULL, &found), 0);
    assert_int_equal(glob("../programs/*.tenet", GLOB_APPEND, NULL, &found), 0);
    int asked = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) asked += ask_about_file(found.gl_pathv[i]);
    globfree(&found);
    assert_true(asked > 800);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_name_has_a_hover_and_is_offered_or_renamed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
