#include "cli/outputs.h"

#include "base/path.h"
#include "cli/system/system.h"

OutputList outputs_in_folder(Arena *arena, OutputList files, const char *folder) {
    OutputList placed = {0};
    FOR_EACH(OutputFile, file, files) {
        PUSH(arena, placed, (OutputFile){path_joined(arena, folder, file->name), file->text, file->size});
    }
    return placed;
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
