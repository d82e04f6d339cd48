// Lays out an imported program, with a section for each of the script's files.
#include "talker/import/import.h"

#include <string.h>

#include "base/limits.h"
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

static bool is_too_long(const Importer *importer) { return importer->text.length > MAX_SOURCE_BYTES; }

static Layout plan_layout(Importer *importer) {
    Arena *arena = importer->arena;
    const TalkerScript *script = importer->script;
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

static void add_remark(Importer *importer, const char *opening, const char *subject) {
    const char *remark = arena_format(importer->arena, "%s%s", opening, subject);
    import_comment(importer, 0, remark, strlen(remark));
}

static void set_in_ruleset(Layout *layout, bool is_in_ruleset) {
    Importer *importer = layout->importer;
    if (layout->is_in_ruleset == is_in_ruleset) return;
    layout->is_in_ruleset = is_in_ruleset;
    if (is_in_ruleset) import_gap(importer);
    import_line(importer, 0, "%s", is_in_ruleset ? "extend ruleset Talker {" : "}");
}

static void add_heading(Layout *layout, const Section *section, const char *opening) {
    Importer *importer = layout->importer;
    set_in_ruleset(layout, false);
    import_gap(importer);
    add_remark(importer, opening, name_of_file(importer->arena, section->file));
    layout->current = section;
}

static void begin_next_section(Layout *layout) {
    Importer *importer = layout->importer;
    const Section *section = &layout->sections[layout->begun_count++];
    add_heading(layout, section, "==== ");
    FOR_EACH(const TalkerRule *, rule, section->discarded)
        add_remark(importer, "Left out, as the engine discards it: rule ", (*rule)->name.written);
    FOR_EACH(const TalkerGroup *, group, section->groups) import_group(layout->importer, *group);
    FOR_EACH(const TalkerCriterion *, criterion, section->criteria) {
        set_in_ruleset(layout, true);
        if (!is_too_long(importer)) import_criterion(importer, *criterion);
    }
}

// Rules keep their order, so a file that has rules after an `#include` gets a second section.
static void add_sections(Importer *importer) {
    const TalkerScript *script = importer->script;
    Layout layout = plan_layout(importer);
    FOR_EACH(TalkerRule *, rule, script->rules) {
        const Section *section = map_get(&layout.by_file, (*rule)->name.span.source);
        while (layout.begun_count <= section - layout.sections) begin_next_section(&layout);
        if (layout.current != section) add_heading(&layout, section, "==== More of ");
        set_in_ruleset(&layout, true);
        if (!is_too_long(importer)) import_rule(importer, *rule);
    }
    while (layout.begun_count < script->files.count) begin_next_section(&layout);
    set_in_ruleset(&layout, false);
}

static const ImportedScript *refuse(Context *context, const TalkerScript *script, const char *reason) {
    report(context, CODE_LIMIT, (Span){script->files.items[0], 0, 0}, "the script is too large to import: %s", reason);
    return NULL;
}

// False when the rules have more criteria than a file could spell.
static bool lower_rules(Importer *importer) {
    enum { BYTES_A_TERM = 8 };
    const TalkerScript *script = importer->script;
    int64_t count = 0;
    FOR_EACH(TalkerRule *, rule, script->rules) count += count_script_terms(&importer->lowering, *rule);
    if (count > MAX_SOURCE_BYTES / BYTES_A_TERM) return false;
    importer->rules = NEW_ARRAY(importer->arena, LoweredRule, script->rules.count);
    FOR_EACH(TalkerRule *, rule, script->rules)
        importer->rules[(*rule)->index] = lower_script_rule(&importer->lowering, *rule);
    return true;
}

const ImportedScript *talker_import(Context *context, const TalkerScript *script) {
    const char *too_long = "the program would be longer than a file may be";
    Importer *importer = NEW(context->arena, Importer);
    *importer = (Importer){.context = context,
                           .arena = context->arena,
                           .script = script,
                           .lowering = lower_script(context, script, false),
                           .text = {.arena = context->arena}};
    if (!lower_rules(importer)) return refuse(context, script, too_long);
    // A parameter or a criterion would hide these from the rules.
    import_reserve(
        importer, &importer->ruleset_names,
        "speaker response recipient targets matches_pattern Memory World SquadOf EnemyOf SILENCE UNSET UNSET_F32");
    if (script->rules.count > MAX_RULES || !import_choose_facts(importer))
        return refuse(context, script, "it has more rules or keys than a program can hold");
    import_name_criteria(importer);
    if (!import_plan_groups(importer))
        return refuse(context, script,
                      "its groups with odds or a display order have more entries than a program can hold");

    add_remark(importer, "Response rules, imported from ",
               arena_format(context->arena, "%s as %s reads it", name_of_file(context->arena, script->files.items[0]),
                            talker_engine_title(script->engine)));
    import_prelude(importer);
    add_sections(importer);
    if (is_too_long(importer)) return refuse(context, script, too_long);

    // Its errors would point into a text that nobody has.
    Context formatting = {.arena = context->arena};
    const char *text =
        format_source(&formatting, source_new(context->arena, "", importer->text.bytes, importer->text.length));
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
        .fact_count = importer->parameters.count,
        .context_count = importer->fields.count,
        .scale = importer->lowering.scale,
    };
    FOR_EACH(TalkerGroup *, group, script->groups) imported->response_count += (*group)->responses.count;
    return imported;
}
