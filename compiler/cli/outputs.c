#include "cli/outputs.h"

#include <string.h>

#include "base/path.h"
#include "cli/system/system.h"

OutputList outputs_in_folder(Arena *arena, OutputList files, const char *folder) {
    OutputList placed = {0};
    FOR_EACH(OutputFile, file, files) {
        PUSH(arena, placed, (OutputFile){path_joined(arena, folder, file->name), file->text, file->size});
    }
    return placed;
}

static bool would_replace_a_source(Arena *arena, const Program *program, const char *path) {
    const char *identity = system_file_identity(arena, path);
    if (!identity) return false;
    FOR_EACH(const Source *, source, program->sources) {
        const char *other = system_file_identity(arena, (*source)->path);
        if (other && strcmp(identity, other) == 0) return true;
    }
    return false;
}

ExitStatus check_sources_are_spared(Arena *arena, const Program *program, OutputList files) {
    FOR_EACH(OutputFile, file, files) {
        if (would_replace_a_source(arena, program, file->name))
            return complain(STATUS_USAGE, "`%s` is part of the program, and would be overwritten", file->name);
    }
    return STATUS_OK;
}

ExitStatus write_outputs(Arena *arena, OutputList files) {
    // Every draft is whole before the first takes its place, so that a full disk cannot leave a new header beside an
    // old source file.
    const char **drafts = NEW_ARRAY(arena, const char *, files.count);
    const char **targets = NEW_ARRAY(arena, const char *, files.count);
    for (int i = 0; i < files.count; i++) {
        const OutputFile *file = &files.items[i];
        if (system_file_holds(file->name, file->text, file->size)) continue;
        targets[i] = system_follow_links(arena, file->name);
        Failure failure = system_write_draft(arena, targets[i], file->text, file->size, &drafts[i]);
        if (failure) return complain(STATUS_FAULT, "cannot write `%s`: %s", file->name, failure);
    }
    for (int i = 0; i < files.count; i++) {
        Failure failure = drafts[i] ? system_replace(targets[i], drafts[i]) : NULL;
        if (failure) return complain(STATUS_FAULT, "cannot write `%s`: %s", files.items[i].name, failure);
    }
    return STATUS_OK;
}

ExitStatus rewrite_files(Arena *arena, OutputList files) {
    FOR_EACH(const OutputFile, file, files)
        if (system_entry_status(file->name).kind == ENTRY_FILE && system_is_read_only(file->name) &&
            !system_file_holds(file->name, file->text, file->size))
            return complain(STATUS_FAULT, "cannot write `%s`: it is read-only", file->name);
    return write_outputs(arena, files);
}
