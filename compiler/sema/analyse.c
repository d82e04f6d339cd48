#include "sema/analyse.h"

#include "base/limits.h"
#include "sema/checker.h"
#include "sema/effects/effects.h"
#include "sema/merge/merge.h"
#include "sema/observer/symbol_index.h"
#include "sema/presence/presence.h"

// All that code may refer to comes before any code, so that declarations can be in any order.
static void check_signatures(Checker *checker) {
    FOR_EACH(Symbol *, item, checker->symbols) {
        Symbol *symbol = *item;
        if (symbol->kind == SYMBOL_FUNCTION) {
            symbol->function->parameters = check_parameters(checker, symbol, LOCAL_PARAMETER);
            symbol->function->result = check_result_type(checker, symbol);
        } else if (symbol->kind == SYMBOL_RULESET) {
            symbol->ruleset->facts = check_parameters(checker, symbol, LOCAL_FACT);
            symbol->ruleset->result = check_result_type(checker, symbol);
        } else if (symbol->kind == SYMBOL_QUERY && symbol->node->filter) {
            symbol->query->filter = check_filter(checker, &symbol->node->filter->terms, symbol->node->filter->span);
        }
    }
}

// Tests come last, so that leaving them out renumbers nothing.
static void check_code(Checker *checker) {
    FOR_EACH(Symbol *, symbol, checker->symbols) {
        if ((*symbol)->kind == SYMBOL_FUNCTION) check_function(checker, *symbol);
        if ((*symbol)->kind == SYMBOL_RULESET) check_ruleset(checker, *symbol);
        if ((*symbol)->kind == SYMBOL_SYSTEM) check_system(checker, *symbol);
    }
    FOR_EACH(Symbol *, symbol, checker->symbols)
        if ((*symbol)->kind == SYMBOL_TEST) check_test(checker, *symbol);
}

// A declaration has fewer fields or parameters than its program has bytes. An editor may hold thousands of small
// programs.
static size_t most_slots(const Program *program) {
    size_t bytes = 0;
    FOR_EACH(const Source *, source, program->sources) bytes += (*source)->size;
    return bytes < MAX_FIELDS ? bytes : MAX_FIELDS;
}

static Program *check_program(Context *context, LoadedFiles loaded, SymbolIndex *index) {
    Arena *arena = context->arena;
    Program *program = NEW(arena, Program);
    program->module = loaded.module;
    program->module_span = loaded.module_span;
    FOR_EACH(const Source *, source, loaded.sources) PUSH(arena, program->sources, *source);
    if (index) {
        FOR_EACH(FileNode *, file, loaded.files) PUSH(arena, index->files, *file);
        index->imports = loaded.followed;
    }
    if (program->sources.count) program->root = LAST(program->sources);

    Checker checker = {.context = context,
                       .arena = arena,
                       .program = program,
                       .index = index,
                       .lacks_a_file = loaded.lacks_a_file,
                       .slot_filled_by = NEW_ARRAY(arena, int, most_slots(program))};
    FOR_EACH(FileNode *, file, loaded.files) {
        gather_trailing_docs(&checker, *file);
        FOR_EACH(const char *, tag, (*file)->tags) map_add(arena, &checker.tags, *tag);
    }
    declare_all(&checker, &loaded);
    define_data(&checker);
    define_prefabs(&checker);
    check_signatures(&checker);
    check_overrides(&checker);
    check_former_names(&checker);
    check_code(&checker);
    add_languages(&checker, &loaded);
    schedule_systems(&checker);
    choose_storage(&checker);
    return program;
}

void index_program(Context *context, FileReader reader, const char *root_path, StringList import_dirs,
                   SymbolIndex *index) {
    check_program(context, load_files(context, reader, root_path, (StringList){0}, import_dirs, WITH_TRANSLATIONS),
                  index);
}

Program *analyse_program(Context *context, FileReader reader, const char *root_path, StringList companions,
                         StringList import_dirs, LoadExtent extent) {
    Program *program =
        check_program(context, load_files(context, reader, root_path, companions, import_dirs, extent), NULL);
    find_effects(context, program);
    prove_presence(context, program);
    return program;
}
