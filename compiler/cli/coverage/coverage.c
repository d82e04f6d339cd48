// `tenet coverage`: adds up how often each rule has run in some saves.
#include "cli/coverage/coverage.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/warn/warn.h"
#include "cli/json.h"
#include "cli/render/render.h"
#include "cli/system/system.h"

enum { MOST_RUN_SHOWN = 10 };

static const char *plural(int count) { return count == 1 ? "" : "s"; }

static void add_rule(Text *text, Locator *locator, const Rule *rule) {
    Span span = rule->declared.span;
    Position position = locate(locator, span.source, span.begin);
    text_format(text, "%s.%s  ", rule->ruleset->declared.name, rule->declared.name);
    add_printable(text, span.source->path, strlen(span.source->path));
    text_format(text, ":%d:%d", position.line, position.column);
}

static void add_never_run(Text *text, TallyList tallies) {
    Locator locator = {0};
    text_add(text, "\nNever ran:\n");
    FOR_EACH(const Tally, tally, tallies) {
        if (tally->times) continue;
        text_add(text, "  ");
        add_rule(text, &locator, tally->rule);
        if (tally->proof) text_format(text, "  dead: %s", tally->proof);
        text_add_char(text, '\n');
    }
}

// The most run first, and equals in the program's order.
static int by_runs(const void *left, const void *right) {
    const Tally *a = *(const Tally *const *)left;
    const Tally *b = *(const Tally *const *)right;
    if (a->times != b->times) return a->times > b->times ? -1 : 1;
    return (a > b) - (a < b);
}

static void print_text(Arena *arena, TallyList tallies, int save_count) {
    LIST(const Tally *) run = {0};
    FOR_EACH(const Tally, tally, tallies)
        if (tally->times) PUSH(arena, run, tally);
    Text text = {.arena = arena};
    text_format(&text, "%d of %d rule%s ran, in %d save%s\n", run.count, tallies.count, plural(tallies.count),
                save_count, plural(save_count));
    if (run.count < tallies.count) add_never_run(&text, tallies);
    if (run.count) {
        qsort((void *)run.items, (size_t)run.count, sizeof *run.items, by_runs);
        int width = snprintf(NULL, 0, "%" PRIu64, run.items[0]->times);
        Locator locator = {0};
        text_add(&text, "\nRan most:\n");
        for (int i = 0; i < run.count && i < MOST_RUN_SHOWN; i++) {
            text_format(&text, "  %*" PRIu64 "  ", width, run.items[i]->times);
            add_rule(&text, &locator, run.items[i]->rule);
            text_add_char(&text, '\n');
        }
    }
    fputs(text_string(&text), stdout);
}

static void print_json(Arena *arena, TallyList tallies) {
    Locator locator = {0};
    FOR_EACH(const Tally, tally, tallies) {
        const Declared *declared = &tally->rule->declared;
        Position position = locate(&locator, declared->span.source, declared->span.begin);
        print_json_line(arena, json_pack("{ss ss so si si sI si ss?}",                                  //
                                         "ruleset", tally->rule->ruleset->declared.name,                //
                                         "rule", declared->name,                                        //
                                         "file", json_from_text(arena, declared->span.source->path),    //
                                         "line", position.line, "column", position.column,              //
                                         "times", (json_int_t)tally->times, "saves", tally->save_count, //
                                         "dead", tally->proof));
    }
}

ExitStatus run_coverage(const Invocation *invocation) {
    Arena *arena = invocation->arena;
    if (!invocation->words.count) return complain(STATUS_USAGE, "`coverage` needs one or more saves after the file");
    Invocation proving = *invocation;
    proving.silenced = ~DEAD_RULE_CODES;
    Compilation compilation =
        compile_unreported(&proving, system_file_reader(arena), &(EmitOptions){.target = TARGET_PACK});
    if (compilation.status != COMPILE_OK) {
        report_compilation(invocation, compilation);
        return STATUS_FAULT;
    }
    if (!compilation.program->rulesets.count)
        return complain(STATUS_FAULT, "`%s` has no rulesets, so there is nothing to count", invocation->root_path);

    TallyList tallies = new_tallies(arena, compilation);
    int save_count = add_saves(arena, compilation.outputs.items, invocation->words, tallies);
    if (save_count < 0) return STATUS_FAULT;
    if (invocation->format == FORMAT_LCOV) {
        const char *lcov = as_lcov(arena, compilation.program, tallies);
        if (!lcov) return STATUS_FAULT;
        fputs(lcov, stdout);
    } else if (invocation->format == FORMAT_JSON) {
        print_json(arena, tallies);
    } else {
        print_text(arena, tallies, save_count);
    }
    return STATUS_OK;
}
