// Lays out an imported program, with a section for each of the script's files.
#include "talker/import/import.h"

#include <string.h>

#include "base/path.h"
#include "format/format.h"
#include "talker/import/parts.h"

typedef struct {
    const Source *file;
    LIST(const TalkerGroup *) groups;
    LIST(const TalkerCriterion *) criteria;
    LIST(const TalkerRule *) discarded;
} Section;

typedef struct {
    Importer *importer;
    Section *sections; // one for each file, in the order of reading
    Map by_file;
    int begun_count;
    const Section *current;
    bool is_in_ruleset;
} Layout;

static Layout plan_layout(Importer *importer) {
    Arena *arena = importer->lowering->arena;
    const TalkerScript *script = importer->lowering->script;
    Layout layout = {.importer = importer, .sections = NEW_ARRAY(arena, Section, script->files.count)};
    for (int i = 0; i < script->files.count; i++) {
        layout.sections[i].file = script->files.items[i];
        map_put(arena, &layout.by_file, script->files.items[i], &layout.sections[i]);
    }
    FOR_EACH(TalkerGroup *, group, script->groups) {
        Section *section = map_get(&layout.by_file, (*group)->name.span.source);
        PUSH(arena, section->groups, *group);
    }
    FOR_EACH(TalkerCriterion *, criterion, script->criteria) {
        Section *section = map_get(&layout.by_file, (*criterion)->name.span.source);
        PUSH(arena, section->criteria, *criterion);
    }
    FOR_EACH(TalkerRule *, rule, script->discarded) {
        Section *section = map_get(&layout.by_file, (*rule)->name.span.source);
        PUSH(arena, section->discarded, *rule);
    }
    return layout;
}

// Without its folders, so that the program is the same wherever it was made. A path need not be UTF-8.
static const char *name_of_file(Arena *arena, const Source *file) {
    const char *name = path_after_slashes(file->path);
    char *plain = arena_copy(arena, name, strlen(name));
    for (char *at = plain; *at; at++)
        if (*at & 0x80) *at = '?';
    return plain;
}

static void add_remark(Lowering *lowering, const char *opening, const char *subject) {
    const char *remark = arena_format(lowering->arena, "%s%s", opening, subject);
    lower_comment(lowering, 0, remark, strlen(remark));
}

static void set_in_ruleset(Layout *layout, bool is_in_ruleset) {
    Lowering *lowering = layout->importer->lowering;
    if (layout->is_in_ruleset == is_in_ruleset) return;
    layout->is_in_ruleset = is_in_ruleset;
    if (is_in_ruleset) lower_gap(lowering);
    lower_line(lowering, 0, "%s", is_in_ruleset ? "extend ruleset Talker {" : "}");
}

static void add_heading(Layout *layout, const Section *section, const char *opening) {
    Lowering *lowering = layout->importer->lowering;
    set_in_ruleset(layout, false);
    lower_gap(lowering);
    add_remark(lowering, opening, name_of_file(lowering->arena, section->file));
    layout->current = section;
}

static void begin_next_section(Layout *layout) {
    Lowering *lowering = layout->importer->lowering;
    const Section *section = &layout->sections[layout->begun_count++];
    add_heading(layout, section, "==== ");
    FOR_EACH(const TalkerRule *, rule, section->discarded)
        add_remark(lowering, "Left out, as the engine discards it: rule ", (*rule)->name.written);
    FOR_EACH(const TalkerGroup *, group, section->groups) import_group(layout->importer, *group);
    FOR_EACH(const TalkerCriterion *, criterion, section->criteria) {
        set_in_ruleset(layout, true);
        if (!lower_is_too_long(lowering)) lower_criterion(lowering, *criterion);
    }
}

// Rules keep their order, so a file that has rules after an `#include` gets a second section.
static void add_sections(Importer *importer) {
    const TalkerScript *script = importer->lowering->script;
    Layout layout = plan_layout(importer);
    FOR_EACH(TalkerRule *, rule, script->rules) {
        const Section *section = map_get(&layout.by_file, (*rule)->name.span.source);
        while (layout.begun_count <= section - layout.sections) begin_next_section(&layout);
        if (layout.current != section) add_heading(&layout, section, "==== More of ");
        set_in_ruleset(&layout, true);
        if (!lower_is_too_long(importer->lowering)) import_rule(importer, *rule);
    }
    while (layout.begun_count < script->files.count) begin_next_section(&layout);
    set_in_ruleset(&layout, false);
}

static const ImportedScript *refuse(Context *context, const TalkerScript *script, const char *reason) {
    report(context, CODE_LIMIT, (Span){script->files.items[0], 0, 0}, "the script is too large to import: %s", reason);
    return NULL;
}

const ImportedScript *talker_import(Context *context, const TalkerScript *script) {
    Lowering *lowering = lower_begin(context, script);
    if (!lowering) return refuse(context, script, "it has more rules or keys than a program can hold");
    Importer importer = {.lowering = lowering};
    if (!import_plan_groups(&importer))
        return refuse(context, script,
                      "its groups with odds or a display order have more entries than a program can hold");

    add_remark(lowering, "Response rules, imported from ", name_of_file(context->arena, script->files.items[0]));
    import_prelude(&importer);
    lower_gap(lowering);
    lower_ruleset_head(lowering);
    add_sections(&importer);
    if (lower_is_too_long(lowering)) return refuse(context, script, "the program would be longer than a file may be");

    // Its errors would point into a text that nobody has.
    Context formatting = {.arena = context->arena};
    const char *text =
        format_source(&formatting, source_new(context->arena, "", lowering->text.bytes, lowering->text.length));
    if (!text) {
        const Diagnostic *error = formatting.diagnostics.items[0];
        report(context, error->code, (Span){script->files.items[0], 0, 0}, "the script cannot be imported: %s",
               error->message);
        return NULL;
    }

    ImportedScript *imported = NEW(context->arena, ImportedScript);
    *imported = (ImportedScript){
        .text = text,
        .size = strlen(text),
        .fact_count = lowering->parameters.count,
        .context_count = lowering->fields.count,
        .scale = lowering->scale,
    };
    FOR_EACH(TalkerGroup *, group, script->groups) imported->response_count += (*group)->responses.count;
    return imported;
}
