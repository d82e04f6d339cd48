#include "ide/imports.h"

#include <string.h>

#include "base/path.h"
#include "base/spelling.h"
#include "base/text.h"
#include "ide/skim.h"
#include "lines/catalog.h"
#include "sema/load.h"
#include "syntax/literal.h"

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Sorted. An open file may not be on the disk yet, so the names of all those are tried too.
static StringList names_to_try(const Question *question, const char *folder) {
    StringList names = question->reader.list(question->arena, folder);
    FOR_EACH(const char *, path, question->open_paths) PUSH(question->arena, names, path_last_part(*path));
    SORT(names, compare_names);
    return names;
}

// NULL if no string can hold it.
static const char *spelt_in_a_string(Arena *arena, const char *name) {
    Text text = {.arena = arena};
    while (*name) {
        Character character = decode_character(name);
        if (character.fault) return NULL;
        if (*name == '"' || *name == '\\') text_add_char(&text, '\\');
        if (character.code_point < ' ')
            text_format(&text, "\\u{%X}", (unsigned)character.code_point);
        else
            text_add_bytes(&text, name, character.length);
        name += character.length;
    }
    return text_string(&text);
}

typedef enum { NAMES_NOTHING, NAMES_FOLDER, NAMES_SOURCE, NAMES_THE_IMPORTER } Named;

// A folder may have thousands of sources, so one is read only if it might be the importer, or be unsaved.
static Named what_is_named(Inquiry *inquiry, const char *path) {
    const Question *question = inquiry->question;
    EntryKind kind = question->status(path).kind;
    if (kind == ENTRY_FOLDER) return NAMES_FOLDER;
    if (!is_program_path(path) && !catalog_format_of(path)) return NAMES_NOTHING;
    bool is_namesake = compare_folded(path_last_part(path), path_last_part(question->path)) == 0;
    if (kind == ENTRY_FILE && !is_namesake) return NAMES_SOURCE;
    const KnownFile *file = file_at_path(inquiry, path);
    if (file == inquiry->file) return NAMES_THE_IMPORTER;
    return file->contents.status == READ_OK ? NAMES_SOURCE : NAMES_NOTHING;
}

StringList importable_names(Inquiry *inquiry, const char *folder, bool with_hidden) {
    const Question *question = inquiry->question;
    Arena *arena = inquiry->arena;
    StringList importable = {0};
    Map taken = {0}; // the first place that has a name hides the others
    StringList places =
        places_of_import(arena, question->path, arena_format(arena, "%s.", folder), question->import_dirs);
    FOR_EACH(const char *, place, places) {
        StringList names = names_to_try(question, *place);
        FOR_EACH(const char *, name, names) {
            if (**name == '.' && !with_hidden) continue;
            Named named = what_is_named(inquiry, path_joined(arena, *place, *name));
            const char *text = named == NAMES_NOTHING ? NULL : spelt_in_a_string(arena, *name);
            if (!text) continue;
            text = intern(&inquiry->context, named == NAMES_FOLDER ? arena_format(arena, "%s/", text) : text);
            if (named != NAMES_THE_IMPORTER && !map_get(&taken, text)) PUSH(arena, importable, text);
            map_add(arena, &taken, text);
        }
    }
    return importable;
}
