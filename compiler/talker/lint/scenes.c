// Looks for a script's scenes among a game's files, which the engine finds whatever their case and slashes.
#include <string.h>

#include "base/path.h"
#include "base/spelling.h"
#include "base/text.h"
#include "talker/lint/lint.h"
#include "talker/read/reader.h"

#define GENDER "$gender"

// All that the folders of assets have at one path, in any case.
typedef struct {
    StringList paths;
    Map children; // by lowered name; filled when it is first needed
    bool is_listed;
} Asset;

typedef struct {
    Context *context;
    FileReader reader;
    Asset root;
} AssetTree;

static Asset *child_of(AssetTree *tree, Asset *folder, const char *name) {
    Arena *arena = tree->context->arena;
    for (int i = 0; !folder->is_listed && i < folder->paths.count; i++) {
        StringList names = tree->reader.list(arena, folder->paths.items[i]);
        FOR_EACH(const char *, each, names) {
            Asset *child = map_entry(arena, &folder->children, talker_lower(tree->context, *each), sizeof *child);
            PUSH(arena, child->paths, path_joined(arena, folder->paths.items[i], *each));
        }
    }
    folder->is_listed = true;
    return map_get(&folder->children, name);
}

static bool has_asset(AssetTree *tree, const char *lower_path) {
    LIST(Asset *) trail = {0};
    PUSH(tree->context->arena, trail, &tree->root);
    for (const char *at = lower_path; *at; at += strspn(at, "/\\")) {
        const char *name = intern_bytes(tree->context, at, strcspn(at, "/\\"));
        at += strlen(name);
        if (!*name || strcmp(name, ".") == 0) continue;
        if (strcmp(name, "..") == 0) {
            if (--trail.count == 0) return false;
            continue;
        }
        Asset *child = child_of(tree, LAST(trail), name);
        if (!child) return false;
        PUSH(tree->context->arena, trail, child);
    }
    return true;
}

// The file that the engine opens for a speaker of that gender.
static const char *scene_file(Arena *arena, TalkerWord scene, const char *gender) {
    Text file = {.arena = arena};
    const char *macro = strstr(scene.lower, GENDER);
    size_t before = macro ? (size_t)(macro - scene.lower) : strlen(scene.lower);
    text_add_bytes(&file, scene.written, before);
    if (macro) text_format(&file, "%s%s", gender, scene.written + before + strlen(GENDER));
    const char *dot = strrchr(text_string(&file), '.');
    if (dot && !strpbrk(dot, "/\\")) text_truncate(&file, (size_t)(dot - text_string(&file)));
    text_add(&file, ".vcd");
    return text_string(&file);
}

static void find_scene(AssetTree *tree, TalkerWord scene) {
    static const char *const genders[] = {"male", "female"};
    Context *context = tree->context;
    for (int i = 0; i < (strstr(scene.lower, GENDER) ? COUNT_OF(genders) : 1); i++) {
        const char *file = scene_file(context->arena, scene, genders[i]);
        // Any other macro has its value only in the game.
        if (strchr(file, '$') || has_asset(tree, talker_lower(context, file))) continue;
        report(context, CODE_MISSING_SCENE, scene.span, "no folder of assets has `%s`",
               script_excerpt(context->arena, file));
        return;
    }
}

// `folder` holds `scenes`, or is that folder. False, after an error, if it is not there.
static bool add_folder(AssetTree *tree, const char *folder) {
    Context *context = tree->context;
    const char *real = tree->reader.resolve(context->arena, path_joined(context->arena, folder, "."));
    if (!real) {
        report(context, CODE_IMPORT, (Span){0}, "cannot find the folder `%s`, which `--assets` names", folder);
        return false;
    }
    PUSH(context->arena, tree->root.paths, folder);
    if (compare_folded(path_last_part(real), "scenes") == 0) {
        Asset *scenes = map_entry(context->arena, &tree->root.children, intern(context, "scenes"), sizeof *scenes);
        PUSH(context->arena, scenes->paths, folder);
    }
    return true;
}

void talker_find_scenes(Context *context, const TalkerScript *script, FileReader reader, StringList asset_dirs) {
    if (!asset_dirs.count) return;
    AssetTree tree = {.context = context, .reader = reader};
    bool has_folders = true;
    FOR_EACH(const char *, folder, asset_dirs) has_folders &= add_folder(&tree, *folder);
    if (!has_folders) return;
    Map seen = {0};
    FOR_EACH(TalkerGroup *, group, script->groups) {
        FOR_EACH(TalkerResponse *, entry, (*group)->responses) {
            if ((*entry)->kind == RESPONSE_SCENE && map_add(context->arena, &seen, (*entry)->value.lower))
                find_scene(&tree, (*entry)->value);
        }
    }
}
