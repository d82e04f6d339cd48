// Finds a script's files as the engine does, ignoring case, but never outside the scripts' folders.
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/spelling.h"
#include "base/text.h"
#include "talker/read/reader.h"

static bool is_slash(char c) { return c == '/' || c == '\\'; }

// With its last slash.
static const char *folder_part(Arena *arena, const char *path, size_t length) {
    while (length && !is_slash(path[length - 1])) length--;
    return arena_copy(arena, path, length);
}

static const char *folder_above(Arena *arena, const char *folder) {
    size_t length = strlen(folder);
    while (length && is_slash(folder[length - 1])) length--;
    const char *above = folder_part(arena, folder, length);
    const char *name = folder + strlen(above);
    bool has_name = length && folder[length - 1] != ':' && strspn(name, ".") < length - strlen(above);
    return has_name ? above : arena_format(arena, "%s../", folder);
}

static const char *real_path(const ScriptReader *reader, const char *path) {
    return reader->files.resolve(reader->arena, *path ? path : ".");
}

static bool lies_in(const char *path, const char *folder) {
    if (!folder) return false;
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/' || folder[length - 1] == '/');
}

typedef struct {
    Map exact, lowered;
} Listing;

// The name as written if the folder has it; otherwise the first, in byte order, that differs only in case.
static const char *name_in_folder(ScriptReader *reader, const char *real_folder, const char *wanted) {
    Context *context = reader->context;
    real_folder = intern(context, real_folder);
    Listing *listing = map_get(&reader->listings, real_folder);
    if (!listing) {
        listing = NEW(reader->arena, Listing);
        map_put(reader->arena, &reader->listings, real_folder, listing);
        StringList names = reader->files.list(reader->arena, real_folder);
        FOR_EACH(const char *, name, names) {
            map_put(reader->arena, &listing->exact, intern(context, *name), *name);
            const char *lower = talker_lower(context, *name);
            const char *rival = map_get(&listing->lowered, lower);
            if (!rival || strcmp(*name, rival) < 0) map_put(reader->arena, &listing->lowered, lower, *name);
        }
    }
    const char *exact = map_get(&listing->exact, wanted);
    return exact ? exact : map_get(&listing->lowered, talker_lower(context, wanted));
}

typedef struct {
    const char *path, *real; // NULL when it is not found
    bool is_outside;
} Place;

static Place find_in_layer(ScriptReader *reader, Layer layer, const char *include) {
    Arena *arena = reader->arena;
    if (is_slash(include[0]) || (include[0] && include[1] == ':')) return (Place){.is_outside = true};
    LIST(Place) trail = {0};
    PUSH(arena, trail, (Place){.path = layer.path, .real = layer.real});
    for (const char *at = include; *at; at += strspn(at, "/\\")) {
        const char *part = intern_bytes(reader->context, at, strcspn(at, "/\\"));
        at += strlen(part);
        if (strcmp(part, ".") == 0) continue;
        if (strcmp(part, "..") == 0) {
            if (--trail.count == 0) return (Place){.is_outside = true};
            continue;
        }
        Place folder = LAST(trail);
        const char *name = folder.real ? name_in_folder(reader, folder.real, part) : NULL;
        if (!name) return (Place){0};
        Place place = {.path = arena_format(arena, "%s%s%s", folder.path, name, *at ? "/" : "")};
        place.real = real_path(reader, place.path);
        if (!place.real) return (Place){0};
        if (!lies_in(place.real, layer.real) && !lies_in(place.real, reader->real_root_folder))
            return (Place){.is_outside = true};
        // The root's neighbours are shown as the root is.
        if (reader->real_root_folder && strcmp(place.real, reader->real_root_folder) == 0)
            place.path = reader->root_folder;
        PUSH(arena, trail, place);
    }
    return LAST(trail);
}

static void mark_used(ScriptReader *reader, Layer layer) {
    map_add(reader->arena, &reader->used_layers, intern(reader->context, layer.real));
}

static Place find_include(ScriptReader *reader, const char *include) {
    FOR_EACH(Layer, layer, reader->layers) {
        Place place = find_in_layer(reader, *layer, include);
        if (place.real) mark_used(reader, *layer);
        if (place.real || place.is_outside) return place;
    }
    return (Place){0};
}

static const char *layers_shown(const ScriptReader *reader) {
    Text text = {.arena = reader->arena};
    FOR_EACH(Layer, layer, reader->layers)
        text_format(&text, "%s`%s`", text.length ? " or " : "", *layer->path ? layer->path : "./");
    return text_string(&text);
}

static void read_script_file(ScriptReader *reader, const char *path, FileContents contents, Span include) {
    if (contents.status == READ_TOO_LARGE) {
        reject_script(reader, CODE_LIMIT, include, "`%s` is larger than the %d MiB that a script may be", path,
                      MAX_SOURCE_BYTES >> 20);
        return;
    }
    if (!map_add(reader->arena, &reader->files_seen, intern(reader->context, contents.identity))) return;
    if (reader->include_depth > MAX_NESTING) {
        reject_script(reader, CODE_LIMIT, include, "includes are nested more than %d deep", MAX_NESTING);
        return;
    }
    const Source *source = decode_script(reader, path, contents);
    if (!source) return;
    PUSH(reader->arena, reader->script->files, source);
    Cursor outer = reader->cursor;
    reader->cursor = (Cursor){.source = source};
    reader->include_depth++;
    read_script_entries(reader);
    reader->include_depth--;
    reader->cursor = outer;
}

static bool is_unreadable(FileContents contents) {
    return contents.status == READ_NOT_FOUND || contents.status == READ_FAILED;
}

void read_include(ScriptReader *reader, TalkerWord keyword) {
    TalkerWord name = next_argument(reader, keyword);
    Place place = find_include(reader, name.written);
    if (place.is_outside) {
        warn_misread(reader, CODE_MISSING_INCLUDE, name.span, "`%s` is outside the scripts' folder, so it is not read",
                     word_shown(reader, name));
        return;
    }
    if (!place.real) {
        warn_misread(reader, CODE_MISSING_INCLUDE, name.span, "cannot find `%s` in %s, so the engine skips it",
                     word_shown(reader, name), layers_shown(reader));
        return;
    }
    FileContents contents = reader->files.read(reader->files.user, reader->arena, place.path);
    if (is_unreadable(contents))
        warn_misread(reader, CODE_MISSING_INCLUDE, name.span, "cannot read `%s`, so the engine skips it: %s",
                     word_shown(reader, name), contents.reason);
    else if (map_add(reader->arena, &reader->files_seen, talker_lower(reader->context, place.real)))
        read_script_file(reader, place.path, contents, name.span);
}

// `folder` is a mod's or a game's, or else its `scripts` or `scripts/talker`.
static Layer layer_in(ScriptReader *reader, const char *folder) {
    bool has_slash = !*folder || is_slash(folder[strlen(folder) - 1]);
    Layer layer = {arena_format(reader->arena, "%s%s", folder, has_slash ? "" : "/"), real_path(reader, folder)};
    Place scripts = find_in_layer(reader, layer, "scripts");
    if (scripts.real) return (Layer){arena_format(reader->arena, "%sscripts/", layer.path), scripts.real};
    if (!layer.real || compare_folded(path_last_part(layer.real), "talker") != 0 ||
        find_in_layer(reader, layer, "talker").real)
        return layer;
    const char *above = folder_above(reader->arena, layer.path);
    return (Layer){above, real_path(reader, above)};
}

// Mapbase looks from the first folder of the root's path in the game, which for a map's own script is `maps`.
static Layer layer_of_root(ScriptReader *reader) {
    const char *real = reader->real_root_folder;
    if (real && reads_as(reader, ENGINE_MAPBASE) && compare_folded(path_last_part(real), "maps") == 0 &&
        !strstr(talker_lower(reader->context, real), "/scripts/"))
        return (Layer){reader->root_folder, real};
    const char *above = folder_above(reader->arena, reader->root_folder);
    return (Layer){above, real_path(reader, above)};
}

// The folders lie over the root's, the first uppermost. But the engine would load the root of an upper folder in place
// of the one that was named, so the first with a root of its own, and those after it, lie under.
static void stack_layers(ScriptReader *reader, const char *root_path, StringList folders) {
    Layer own = layer_of_root(reader);
    if (own.real) mark_used(reader, own);
    bool is_placed = false;
    FOR_EACH(const char *, folder, folders) {
        Layer layer = layer_in(reader, *folder);
        if (!layer.real)
            reject_script(reader, CODE_IMPORT, (Span){0}, "cannot find the folder `%s`, which `-I` names", *folder);
        is_placed |= layer.real && own.real && strcmp(layer.real, own.real) == 0;
        PUSH(reader->arena, reader->layers, layer);
    }
    if (is_placed) return;
    const char *inner = own.real && reader->real_root_folder ? path_within(reader->real_root_folder, own.real) : NULL;
    const char *root = arena_format(reader->arena, "%s/%s", inner ? inner : ".", path_last_part(root_path));
    int place = 0;
    while (place < folders.count && !find_in_layer(reader, reader->layers.items[place], root).real) place++;
    if (place < folders.count)
        report(reader->context, CODE_ASSUMED_ORDER, (Span){0},
               "`%s` has a `%s` of its own, so it is laid under this one; to state the order, give this one's folder "
               "with `-I` too",
               folders.items[place], path_last_part(root_path));
    PUSH(reader->arena, reader->layers, own);
    for (int i = folders.count; i > place; i--) reader->layers.items[i] = reader->layers.items[i - 1];
    reader->layers.items[place] = own;
}

void report_unused_folders(ScriptReader *reader, StringList folders) {
    FOR_EACH(const char *, folder, folders) {
        Layer layer = layer_in(reader, *folder);
        if (layer.real && !map_get(&reader->used_layers, intern(reader->context, layer.real)))
            report(reader->context, CODE_UNUSED_FOLDER, (Span){0},
                   "no file is read from `%s`, which `-I` names: each include is missing from `%s`, or is found in a "
                   "folder that lies over it",
                   *folder, layer.path);
    }
}

void read_root_file(ScriptReader *reader, const char *path, StringList layers) {
    reader->root_folder = folder_part(reader->arena, path, strlen(path));
    reader->real_root_folder = real_path(reader, reader->root_folder);
    stack_layers(reader, path, layers);
    FileContents contents = reader->files.read(reader->files.user, reader->arena, path);
    if (is_unreadable(contents))
        reject_script(reader, CODE_IMPORT, (Span){0}, "cannot read `%s`: %s", path, contents.reason);
    else
        read_script_file(reader, path, contents, (Span){0});
}
