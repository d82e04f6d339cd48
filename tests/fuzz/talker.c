// Fuzzes reading, checking, explaining and importing a response-rule script.
#include "compiling.h"
#include "talker/explain.h"
#include "talker/import/import.h"

// Each key gets the matcher of the criterion before its own for a value, so that patterns meet texts much like them.
static void explain_a_query(Compilation read) {
    Arena *arena = read.context->arena;
    TalkerQuery query = {0};
    const char *text = NULL;
    FOR_EACH(TalkerCriterion *, criterion, read.script->criteria) {
        if (text && (*criterion)->key.lower) {
            TalkerFact *fact = NEW(arena, TalkerFact);
            *fact = talker_fact(read.context, read.script, text);
            map_put(arena, &query.facts, (*criterion)->key.lower, fact);
        }
        text = (*criterion)->value.lower;
    }
    explain_talker_query(arena, new_talker_judge(read.context, read.script), &query, 3);
}

// Whatever the script, what is imported from it must be a program.
static void import_and_compile(Compilation read) {
    Arena *arena = read.context->arena;
    read.context->diagnostics = (DiagnosticList){0};
    const ImportedScript *imported = talker_import(read.context, read.script);
    require_sound_diagnostics(read.context->diagnostics);
    REQUIRE(!imported == (read.context->error_count > 0));
    REQUIRE(imported || LAST(read.context->diagnostics)->code == CODE_LIMIT);
    if (!imported) return;

    CompileOptions options = {.reader = one_file(arena, "imported.tenet", imported->text, imported->size),
                              .root_path = "imported.tenet",
                              .silenced = ~(CodeSet)0};
    Compilation compilation = compile_soundly(arena, &options);
    FOR_EACH(Diagnostic *, error, compilation.diagnostics)
        fprintf(stderr, "imported.tenet:%d: %s\n", span_start((*error)->span).line, (*error)->message);
    REQUIRE(compilation.status == COMPILE_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    CompileOptions options = {.reader = split_into_files(&arena, "main.txt", (const char *)data, size),
                              .root_path = "/talker/main.txt",
                              .engine = (TalkerEngine)(size % (ENGINE_MAPBASE + 1))};
    Compilation read = compile_soundly(&arena, &options);
    if (read.status == COMPILE_OK) {
        explain_a_query(read);
        import_and_compile(read);
    }
    arena_free(&arena);
    return 0;
}
