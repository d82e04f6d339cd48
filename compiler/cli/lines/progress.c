// `tenet lines` with no option: how far each language has got.
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#include "cli/json.h"
#include "cli/lines/lines.h"
#include "sema/lines/translations.h"

typedef struct {
    int lines;
    int64_t words;
} Tally;

typedef struct {
    Tally translated, stale, missing;
} Progress;

// A word is what lies between spaces or placeholders, and has a letter or a digit. Every case of a choice counts.
static int count_words(Pattern pattern) {
    int words = 0;
    FOR_EACH(const PatternPart, part, pattern) {
        FOR_EACH(const PatternCase, option, part->cases) words += count_words(option->body);
        bool is_counted = false;
        for (const char *at = part->text; part->kind == PART_TEXT && *at; at++) {
            unsigned char c = (unsigned char)*at;
            if (isspace(c)) is_counted = false;
            if (is_counted || !(isalnum(c) || (c >= 0xC3 && c != 0xE2))) continue; // 0xE2 starts dashes and quotes
            is_counted = true;
            words++;
        }
    }
    return words;
}

static Progress progress_of(const Program *program, const Map *chosen, const Language *language) {
    Progress progress = {0};
    FOR_EACH(Line *, each, program->lines) {
        const Line *line = *each;
        if (!is_chosen(chosen, line)) continue;
        bool is_done =
            language == program->languages.items || !line->text[0] || translation_of(program, language, line);
        Tally *tally = is_done                        ? &progress.translated
                       : language->stale[line->index] ? &progress.stale
                                                      : &progress.missing;
        tally->lines++;
        tally->words += count_words(line->pattern);
    }
    return progress;
}

static json_t *tally_as_json(Tally tally) {
    return json_pack("{si sI}", "lines", tally.lines, "words", (json_int_t)tally.words);
}

static const char *tally_as_text(Arena *arena, Tally tally) {
    return arena_format(arena, "%d (%" PRId64 ")", tally.lines, tally.words);
}

#define ROW "%-14s %16s %16s %16s\n"

void print_progress(const Invocation *invocation, const Program *program, const Map *chosen) {
    Arena *arena = invocation->arena;
    if (invocation->format != FORMAT_JSON) printf(ROW, "lines (words)", "translated", "stale", "missing");
    FOR_EACH(const Language, language, program->languages) {
        Progress progress = progress_of(program, chosen, language);
        bool is_source = language == program->languages.items;
        if (invocation->format == FORMAT_JSON)
            print_json_line(arena, json_pack("{ss sb so so so}", "language", language->tag, "source", is_source, //
                                             "translated", tally_as_json(progress.translated),                   //
                                             "stale", tally_as_json(progress.stale),                             //
                                             "missing", tally_as_json(progress.missing)));
        else
            printf(ROW, arena_format(arena, "%s%s", language->tag, is_source ? " (source)" : ""),
                   tally_as_text(arena, progress.translated), tally_as_text(arena, progress.stale),
                   tally_as_text(arena, progress.missing));
    }
}
