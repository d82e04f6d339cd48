#include "ide/translation_edits.h"

#include <string.h>

#include "base/spelling.h"
#include "sema/lines/placeholders.h"

// ---- Finding a text in a file ----

// What either format may escape, double or wrap a line at. It is passed over on both sides.
static bool is_filler(char c) { return c == '"' || c == '\\' || (unsigned char)c <= ' '; }

// If the text is written from `at`, fills in the offset of each of its bytes but the filler.
static bool is_written_at(const Source *file, uint32_t at, const char *text, uint32_t *offsets) {
    bool is_escaping = compare_folded(strrchr(file->path, '.'), ".po") == 0;
    if (is_filler(file->text[at])) return false;
    for (size_t i = 0; text[i]; i++) {
        if (is_filler(text[i])) continue;
        while (at < file->size && is_filler(file->text[at])) at += is_escaping && file->text[at] == '\\' ? 2 : 1;
        if (at >= file->size || file->text[at] != text[i]) return false;
        offsets[i] = at++;
    }
    return true;
}

// ---- The words that change in a text ----

typedef struct {
    TextRange range;
    const char *word;
} Change;

typedef struct {
    Arena *arena;
    Revision revision;
    const Line *before, *after;
    StringList old_names, new_names; // of the line's placeholders, in the order of its text
    LIST(Change) changes;
} Rewording;

typedef struct {
    Arena *arena;
    const Line *line;
    StringList names;
} NameFinder;

static void note_name(void *user, const PatternPart *part) {
    NameFinder *finder = user;
    PUSH(finder->arena, finder->names, find_placeholder(finder->line, part->text)->name);
}

static StringList names_in(Arena *arena, const Line *line) {
    NameFinder finder = {arena, line, {0}};
    visit_pattern(line->pattern, note_name, &finder);
    return finder.names;
}

static bool has_value(const Type *type, const char *name) {
    return type->kind == TYPE_ENUM && map_get(&type->enumeration->values_by_name, name);
}

static void note_changes(void *user, const PatternPart *part) {
    Rewording *rewording = user;
    Revision revision = rewording->revision;
    const Placeholder *before = find_placeholder(rewording->before, part->text);
    if (!before || part->kind == PART_COUNT) return;
    int number = 0;
    while (rewording->old_names.items[number] != before->name) number++;
    const Placeholder *after = find_placeholder(rewording->after, rewording->new_names.items[number]);
    if (after->name != before->name) PUSH(rewording->arena, rewording->changes, (Change){part->range, after->name});
    if (!has_value(before->type, revision.old_name) || has_value(after->type, revision.old_name)) return;
    FOR_EACH(const PatternCase, option, part->cases)
        if (strcmp(option->key, revision.old_name) == 0 && strcmp(option->key, "other") != 0)
            PUSH(rewording->arena, rewording->changes, (Change){option->range, revision.new_name});
}

// Gives room for the offsets of the text's bytes, or NULL if nothing in it changes.
static uint32_t *find_changes(Rewording *rewording, const char *text) {
    Pattern pattern;
    parse_pattern(rewording->arena, text, &pattern);
    rewording->changes.count = 0;
    visit_pattern(pattern, note_changes, rewording);
    return rewording->changes.count ? NEW_ARRAY(rewording->arena, uint32_t, strlen(text)) : NULL;
}

// ---- Edits ----

static bool edit_at(const Rewording *rewording, Span start, const char *text, uint32_t *offsets, EditList *edits) {
    if (!is_written_at(start.source, start.begin, text, offsets)) return false;
    FOR_EACH(const Change, change, rewording->changes) {
        Span span = {start.source, offsets[change->range.begin], offsets[change->range.end - 1] + 1};
        PUSH(rewording->arena, *edits, (Edit){span, change->word});
    }
    return true;
}

static void edit_text(Rewording *rewording, const Translation *translation, EditList *edits) {
    uint32_t *offsets = find_changes(rewording, translation->text);
    for (Span rest = translation->span; offsets && rest.begin < rest.end; rest.begin++)
        if (edit_at(rewording, rest, translation->text, offsets, edits)) return;
}

// It is elsewhere on the translation's line of the file, as in a row; or else it is the nearest above.
static void edit_source_text(Rewording *rewording, const Translation *translation, EditList *edits) {
    const char *text = translation->source_text;
    uint32_t *offsets = find_changes(rewording, text);
    if (!offsets) return;
    Span own = translation->span;
    const char *file = own.source->text;
    bool is_found = false;
    for (uint32_t at = own.end + (uint32_t)strcspn(file + own.end, "\r\n"), lines = 0; at-- > 0;) {
        if (at >= own.begin && at < own.end) continue;
        lines += file[at] == '\n' || file[at] == '\r';
        if (lines && is_found) return;
        is_found |= edit_at(rewording, (Span){own.source, at, at}, text, offsets, edits);
    }
}

void add_translation_edits(Arena *arena, Revision revision, EditList *edits) {
    FOR_EACH(Line *, line, revision.before->lines) {
        Rewording rewording = {.arena = arena, .revision = revision, .before = *line};
        rewording.after = map_get(&revision.after->lines_by_id, (*line)->id);
        if (!rewording.after || !(*line)->placeholders.count) continue;
        rewording.old_names = names_in(arena, rewording.before);
        rewording.new_names = names_in(arena, rewording.after);
        if (rewording.old_names.count != rewording.new_names.count) continue;
        FOR_EACH(const Language, language, revision.before->languages) {
            const Translation *translation = language->translations[(*line)->index];
            if (!translation) continue;
            edit_text(&rewording, translation, edits);
            edit_source_text(&rewording, translation, edits);
        }
    }
}

bool keeps_translations(Revision revision) {
    if (revision.before->languages.count != revision.after->languages.count) return false;
    FOR_EACH(Line *, before, revision.before->lines) {
        const Line *after = map_get(&revision.after->lines_by_id, (*before)->id);
        for (int i = 0; after && i < revision.before->languages.count; i++)
            if (!revision.before->languages.items[i].translations[(*before)->index] !=
                !revision.after->languages.items[i].translations[after->index])
                return false;
    }
    return true;
}
