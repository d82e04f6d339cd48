#include "compile.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/lint/lint.h"
#include "analysis/warn/warn.h"
#include "base/spelling.h"
#include "bindings/bindings.h"
#include "lower/lower.h"
#include "pack/pack.h"
#include "rules/plan/dump.h"
#include "sema/analyse.h"
#include "sema/lines/translations.h"
#include "talker/check.h"
#include "talker/lint/lint.h"

void apply_warning_options(Context *context, const CompileOptions *options) {
    DiagnosticList kept = {0};
    FOR_EACH(Diagnostic *, entry, context->diagnostics) {
        Diagnostic *diagnostic = *entry;
        if (diagnostic->severity != SEVERITY_ERROR && options->silenced & CODE_BIT(diagnostic->code)) continue;
        if (diagnostic->severity == SEVERITY_WARNING && options->warnings_are_errors) {
            diagnostic->severity = SEVERITY_ERROR;
            context->error_count++;
        }
        PUSH(context->arena, kept, diagnostic);
    }
    context->diagnostics = kept;
}

typedef struct {
    uint64_t place; // the file's turn in source order, then the offset
    int arrival;    // qsort is not stable
    Diagnostic *diagnostic;
} SortKey;

static int compare_keys(const void *left, const void *right) {
    const SortKey *a = left;
    const SortKey *b = right;
    if (a->place != b->place) return a->place < b->place ? -1 : 1;
    return a->arrival - b->arrival;
}

static void sort_diagnostics(Arena *arena, const Source **sources, int source_count, DiagnosticList diagnostics) {
    Map entries = {0};
    for (int i = 0; i < source_count; i++) map_put(arena, &entries, sources[i], (const void *)&sources[i]);

    SortKey *keys = NEW_ARRAY(arena, SortKey, diagnostics.count);
    for (int i = 0; i < diagnostics.count; i++) {
        Span span = diagnostics.items[i]->span;
        const Source **entry = span.source ? map_get(&entries, span.source) : NULL;
        uint64_t turn = entry ? (uint64_t)(entry - sources) + 1 : 0;
        keys[i] = (SortKey){turn << 32 | span.begin, i, diagnostics.items[i]};
    }
    qsort(keys, (size_t)diagnostics.count, sizeof *keys, compare_keys);
    for (int i = 0; i < diagnostics.count; i++) diagnostics.items[i] = keys[i].diagnostic;
}

bool is_script_path(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && compare_folded(dot, ".txt") == 0;
}

static Compilation check_script(Context *context, const CompileOptions *options) {
    const TalkerScript *script =
        talker_read(context, options->reader, options->root_path, options->import_dirs, options->engine);
    if (script && ~(options->silenced | NOTE_CODES)) {
        talker_lint(context, script);
        talker_find_scenes(context, script, options->reader, options->asset_dirs);
        talker_check_rules(context, script, options->silenced);
    }
    apply_warning_options(context, options);
    if (script) sort_diagnostics(context->arena, script->files.items, script->files.count, context->diagnostics);
    return (Compilation){.status = context->error_count ? COMPILE_ERRORS : COMPILE_OK,
                         .diagnostics = context->diagnostics,
                         .script = script,
                         .context = context};
}

static OutputList as_output(Text text) {
    OutputList outputs = {0};
    PUSH(text.arena, outputs, (OutputFile){"-", text_string(&text), text.length});
    return outputs;
}

// The stages after the checks: planning, lowering and the back end.
static OutputList generate(Context *context, const Program *program, const RuleTable *const *tables,
                           const EmitOptions *options) {
    int count = program->rulesets.count;
    const MatchPlan **plans = NEW_ARRAY(context->arena, const MatchPlan *, count);
    bool is_compiled = options->target == TARGET_C;
    const Map *string_numbers = is_compiled ? number_fact_strings(context, program, tables) : NULL;
    for (int i = 0; i < count; i++) plans[i] = plan_ruleset(context->arena, tables[i], string_numbers);

    const Image *image = lower_program(context, program, plans,
                                       (LowerOptions){options->entry, options->explains, options->strips_names, NULL});
    Text dump = {.arena = context->arena};
    if (options->dump == DUMP_IR) {
        dump_image(&dump, image);
        return as_output(dump);
    }

    if (options->target == TARGET_BINDINGS) return as_output(write_bindings(context, image, options->bindings));

    Text pack = is_compiled ? (Text){0} : write_pack(context, image);
    if (options->target == TARGET_PACK) return as_output(pack);

    Map encodings = {0};
    OutputList files =
        emit_c(context, image, is_compiled ? NULL : &pack, options, options->dump == DUMP_PLAN ? &encodings : NULL);
    if (options->dump == DUMP_NOTHING) return files;
    for (int i = 0; i < count; i++) dump_plan(&dump, plans[i], &encodings);
    return as_output(dump);
}

static Compilation run_stages(Context *context, const CompileOptions *options) {
    Arena *arena = context->arena;
    if (is_script_path(options->root_path)) return check_script(context, options);

    const Program *program =
        analyse_program(context, options->reader, options->root_path, options->companions, options->import_dirs,
                        options->skips_translations ? WITHOUT_TRANSLATIONS : WITH_TRANSLATIONS);
    if (!context->error_count) check_c_names(context, program);
    const RuleTable *const *tables = NULL;
    if (!context->error_count) {
        if (options->emit || PROVED_CODES & ~options->silenced) tables = build_rule_tables(arena, program);
        warn_about_rules(context, program, tables, options->import_dirs, options->silenced);
        lint_program(context, program, options->silenced);
        if (!(options->silenced & CODE_BIT(CODE_UNTRANSLATED))) warn_about_untranslated(context, program);
    }
    apply_warning_options(context, options);

    OutputList outputs = {0};
    if (tables && !context->error_count && options->emit) outputs = generate(context, program, tables, options->emit);

    sort_diagnostics(arena, program->sources.items, program->sources.count, context->diagnostics);
    return (Compilation){.status = context->error_count ? COMPILE_ERRORS : COMPILE_OK,
                         .diagnostics = context->diagnostics,
                         .program = program,
                         .outputs = outputs,
                         .context = context};
}

// There is no program to give the order of the files, so they come in that of their first diagnostics.
static Compilation stop_early(Context *context, const CompileOptions *options) {
    apply_warning_options(context, options);
    LIST(const Source *) sources = {0};
    Map seen = {0};
    FOR_EACH(Diagnostic *, diagnostic, context->diagnostics) {
        const Source *source = (*diagnostic)->span.source;
        if (!source || !map_add(context->arena, &seen, source)) continue;
        PUSH(context->arena, sources, source);
    }
    sort_diagnostics(context->arena, sources.items, sources.count, context->diagnostics);
    return (Compilation){.status = COMPILE_ERRORS, .diagnostics = context->diagnostics, .context = context};
}

static Compilation run_until_fatal(Context *context, const CompileOptions *options) {
    jmp_buf on_fatal;
    if (setjmp(on_fatal)) {
        context->on_fatal = NULL;
        return stop_early(context, options);
    }
    context->on_fatal = &on_fatal;
    Compilation compilation = run_stages(context, options);
    context->on_fatal = NULL;
    return compilation;
}

Compilation compile(Arena *arena, const CompileOptions *options) {
    jmp_buf *outer = arena->on_exhausted;
    jmp_buf on_exhausted;
    if (setjmp(on_exhausted)) {
        arena->on_exhausted = outer;
        return (Compilation){.status = COMPILE_OUT_OF_MEMORY};
    }
    arena->on_exhausted = &on_exhausted;
    Context *context = NEW(arena, Context);
    context->arena = arena;
    Compilation compilation = run_until_fatal(context, options);
    arena->on_exhausted = outer;
    return compilation;
}
