#include "sema/checker.h"

DeclNodeList merge_files(Checker *checker, const LoadedFiles *loaded) {
    DeclNodeList merged = {0};
    FOR_EACH(FileNode *, file, loaded->files) {
        if ((*file)->has_errors) find_lost_names(checker, *file);
        FOR_EACH(DeclNode *, item, (*file)->declarations) {
            DeclNode *node = *item;
            if (node->name.text && !node->is_extension && !node->is_override) {
                PUSH(checker->arena, merged, node);
                continue;
            }
            if (node->name.text)
                reject(checker, node->name.span, "this version of Tenet has no `%s`",
                       node->is_extension ? "extend" : "override");
            lose_names_in(checker, node->span);
        }
    }
    return merged;
}
