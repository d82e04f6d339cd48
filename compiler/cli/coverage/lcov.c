// Coverage as an lcov tracefile. Each rule is a function, and its name's line is a line of code.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/coverage/coverage.h"
#include "cli/system/system.h"

static int line_of(const Tally *tally) {
    Span span = tally->rule->declared.span;
    return source_line_at(span.source, span.begin);
}

static int by_place(const void *left, const void *right) {
    uint32_t a = ((const Tally *)left)->rule->declared.span.begin;
    uint32_t b = ((const Tally *)right)->rule->declared.span.begin;
    return (a > b) - (a < b);
}

static void add_functions(Text *text, TallyList tallies) {
    int hit = 0;
    FOR_EACH(const Tally, tally, tallies) {
        text_format(text, "FN:%d,%s.%s\n", line_of(tally), tally->rule->ruleset->declared.name,
                    tally->rule->declared.name);
    }
    FOR_EACH(const Tally, tally, tallies) {
        text_format(text, "FNDA:%" PRIu64 ",%s.%s\n", tally->times, tally->rule->ruleset->declared.name,
                    tally->rule->declared.name);
        hit += tally->times > 0;
    }
    text_format(text, "FNF:%d\nFNH:%d\n", tallies.count, hit);
}

// A line with several rules has the least of their counts, so that it never hides one that has not run.
static void add_lines(Text *text, TallyList tallies) {
    int found = 0;
    int hit = 0;
    for (int i = 0; i < tallies.count; found++) {
        int line = line_of(&tallies.items[i]);
        uint64_t least = UINT64_MAX;
        for (; i < tallies.count && line_of(&tallies.items[i]) == line; i++)
            if (tallies.items[i].times < least) least = tallies.items[i].times;
        text_format(text, "DA:%d,%" PRIu64 "\n", line, least);
        hit += least > 0;
    }
    text_format(text, "LH:%d\nLF:%d\n", hit, found);
}

static ExitStatus add_section(Text *text, const Source *source, TallyList tallies) {
    const char *path = system_file_reader(text->arena).resolve(text->arena, source->path);
    if (!path) return complain(STATUS_FAULT, "cannot find the absolute path of `%s`, which lcov needs", source->path);
    if (strpbrk(path, "\r\n"))
        return complain(STATUS_FAULT, "lcov has no way to write `%s`, whose path has a line break", source->path);
    qsort(tallies.items, (size_t)tallies.count, sizeof *tallies.items, by_place);
    text_format(text, "TN:\nSF:%s\n", path);
    add_functions(text, tallies);
    add_lines(text, tallies);
    text_add(text, "end_of_record\n");
    return STATUS_OK;
}

const char *as_lcov(Arena *arena, const Program *program, TallyList tallies) {
    Map files = {0};
    FOR_EACH(const Source *, source, program->sources) map_put(arena, &files, *source, NEW(arena, TallyList));
    FOR_EACH(const Tally, tally, tallies) {
        TallyList *file = map_get(&files, tally->rule->declared.span.source);
        PUSH(arena, *file, *tally);
    }
    Text text = {.arena = arena};
    FOR_EACH(const Source *, source, program->sources) {
        const TallyList *file = map_get(&files, *source);
        if (file->count && add_section(&text, *source, *file) != STATUS_OK) return NULL;
    }
    return text_string(&text);
}
