// `tenet lines --only`.
#include <string.h>

#include "cli/lines/lines.h"
#include "cli/system/system.h"

// `place` has no links. A file that is a link is both where it lies and where it leads.
static bool is_at(Arena *arena, const char *file, const char *place) {
    const char *target = system_follow_links(arena, file);
    const char *folder = system_follow_links(arena, system_folder_of(arena, file));
    return strcmp(target, place) == 0 || path_within(target, place) ||
           path_within(path_joined(arena, folder, path_last_part(file)), place);
}

ExitStatus choose_files(const Invocation *invocation, const Program *program, Map *chosen) {
    Arena *arena = invocation->arena;
    *chosen = (Map){0};
    if (!invocation->only_paths.count) {
        FOR_EACH(const Source *, source, program->sources) map_add(arena, chosen, *source);
    }
    FOR_EACH(const char *, path, invocation->only_paths) {
        const char *place = system_follow_links(arena, *path);
        bool is_used = false;
        FOR_EACH(const Source *, source, program->sources) {
            if (catalog_format_of((*source)->path) || !is_at(arena, (*source)->path, place)) continue;
            map_add(arena, chosen, *source);
            is_used = true;
        }
        if (!is_used)
            return complain(STATUS_USAGE, "`--only` takes a source file of the program, or a folder with one, not `%s`",
                            *path);
    }
    return STATUS_OK;
}

bool is_chosen(const Map *chosen, const Line *line) {
    FOR_EACH(const Span, literal, line->literals)
        if (map_get(chosen, literal->source)) return true;
    return false;
}
