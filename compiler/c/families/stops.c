// Gives each line of a family's members some code in a debug build, so that it takes a breakpoint.
#include "c/families/family.h"

static bool is_on_line_of(Span span, Span other) {
    return span.source == other.source &&
           source_line_at(span.source, span.begin) == source_line_at(other.source, other.begin);
}

static Span start_of(const IrStmt *stmt) { return stmt->arms.count ? stmt->arms.items[0].span : stmt->span; }

// For each statement, whether it is on another line than the one before it, or than the head of the routine.
static bool *find_line_starts(Arena *arena, const Member *member) {
    IrBlock statements = member->outline.statements;
    bool *starts = NEW_ARRAY(arena, bool, statements.count);
    Span latest = member->routine->span;
    for (int i = 0; i < statements.count; i++) {
        Span span = start_of(statements.items[i]);
        starts[i] = span.source && !is_on_line_of(span, latest);
        if (starts[i]) latest = span;
    }
    return starts;
}

static void add_case(Definition *out, int place, Span span) {
    set_origin(out, span);
    line(out, "TN_STOP(%d);", place);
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
    out->condition = "TN_DEBUGGING";
    begin_function(out, "void %s(volatile uint32_t place)", out->name);
    open_block(out, "switch (place)");
    for (int row = 0; row < family->members.count; row++) {
        const Member *member = &family->members.items[row];
        add_case(out, row * family->stop_count, member->routine->span);
        for (int i = 0; i < statements.count; i++)
            if (starts[row][i])
                add_case(out, row * family->stop_count + numbers[i], start_of(member->outline.statements.items[i]));
    }
    set_origin(out, (Span){0});
    line(out, "default: break;");
    close_block(out, "");
    end_definition(out);
}

void add_stop(Family *family, const char *member, const IrStmt *stmt) {
    const int *number = stmt ? map_get(&family->stop_numbers, stmt) : &(int){0};
    if (family->stops && number)
        line(family->function, "TN_IF_DEBUGGING(%s(%s * %d + %d));", use(family->stops), member, family->stop_count,
             *number);
}
