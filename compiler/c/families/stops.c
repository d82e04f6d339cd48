// Gives lines that have become data some code in a debug build, so that they take breakpoints.
#include "c/families/family.h"

static Span start_of(const IrStmt *stmt) { return stmt->arms.count ? stmt->arms.items[0].span : stmt->span; }

// For each statement, whether it is on another line than the one before it, or than the head of the routine.
static bool *find_line_starts(Arena *arena, const Member *member) {
    IrBlock statements = member->outline.statements;
    bool *starts = NEW_ARRAY(arena, bool, statements.count);
    Span latest = member->routine->span;
    for (int i = 0; i < statements.count; i++) {
        Span span = start_of(statements.items[i]);
        starts[i] = span.source && !start_on_one_line(span, latest);
        if (starts[i]) latest = span;
    }
    return starts;
}

static void add_case(Definition *out, int place, Span span) {
    set_origin(out, span);
    line(out, "TN_STOP(%d);", place);
}

static void begin_cases(Definition *out) {
    out->condition = "TN_DEBUGGING";
    begin_function(out, "void %s(volatile uint32_t place)", out->name);
    open_block(out, "switch (place)");
}

static void end_cases(Definition *out) {
    set_origin(out, (Span){0});
    line(out, "default: break;");
    close_block(out, "");
    end_definition(out);
}

void write_stops(Emitter *emitter, Family *family) {
    if (emitter->options->no_line) return;
    Arena *arena = emitter->arena;
    IrBlock statements = family->members.items[0].outline.statements;
    bool **starts = NEW_ARRAY(arena, bool *, family->members.count);
    int *numbers = NEW_ARRAY(arena, int, statements.count); // 0 is the head's
    for (int row = 0; row < family->members.count; row++) {
        starts[row] = find_line_starts(arena, &family->members.items[row]);
        for (int i = 0; i < statements.count; i++) numbers[i] |= starts[row][i];
    }
    family->stop_count = 1;
    for (int i = 0; i < statements.count; i++) {
        if (!numbers[i]) continue;
        numbers[i] = family->stop_count++;
        map_put(arena, &family->stop_numbers, statements.items[i], &numbers[i]);
    }

    Definition *out = family->stops = new_definition(emitter, "lines_like_%s", family->members.items[0].routine->name);
    begin_cases(out);
    for (int row = 0; row < family->members.count; row++) {
        const Member *member = &family->members.items[row];
        add_case(out, row * family->stop_count, member->routine->span);
        for (int i = 0; i < statements.count; i++)
            if (starts[row][i])
                add_case(out, row * family->stop_count + numbers[i], start_of(member->outline.statements.items[i]));
    }
    end_cases(out);
}

void add_stop(Family *family, const char *member, const IrStmt *stmt) {
    const int *number = stmt ? map_get(&family->stop_numbers, stmt) : &(int){0};
    if (family->stops && number)
        line(family->function, "TN_IF_DEBUGGING(%s(%s * %d + %d));", use(family->stops), member, family->stop_count,
             *number);
}

void add_stops_of_results(Definition *outcome, const RulesetImage *ruleset) {
    Emitter *emitter = outcome->emitter;
    if (emitter->options->no_line) return;
    int count = ruleset->ruleset->rules.count;
    Definition *out = NULL;
    bool has_later_line = false;
    for (int id = 1; id <= count; id++) {
        const Rule *rule = ruleset->ruleset->rules.items[id - 1];
        if (ruleset->rules[id - 1].body) continue;
        if (!out) {
            out = new_definition(emitter, "%s_lines", ruleset->ruleset->declared.name);
            begin_cases(out);
        }
        add_case(out, id, rule->declared.span);
        Span result = ruleset->rules[id - 1].result ? rule->body.block.items[0]->span : (Span){0};
        if (!result.source || start_on_one_line(result, rule->declared.span)) continue;
        add_case(out, count + 1 + id, result);
        has_later_line = true;
    }
    if (!out) return;
    end_cases(out);
    line(outcome, "TN_IF_DEBUGGING(%s((uint32_t)rule));", use(out));
    if (has_later_line) line(outcome, "TN_IF_DEBUGGING(%s((uint32_t)rule + %d));", use(out), count + 1);
}
