// Renaming. It is tried out first, and refused unless every name in every program still means what it did.
#include <string.h>

#include "base/text.h"
#include "ide/translation_edits.h"
#include "syntax/literal.h"
#include "syntax/token.h"

static const char *describe_place(Arena *arena, Span span) {
    return arena_format(arena, "line %d of %s", span_start(span).line, span.source->path);
}

static const char *fault_in_name(Arena *arena, const char *name) {
    Lexer lexer = {.source = source_new(arena, "", name, strlen(name))};
    Token token = next_token(&lexer);
    bool is_whole = token.span.end - token.span.begin == strlen(name);
    if (is_whole && token_is_name(token.kind)) return NULL;
    if (is_whole && token_class(token.kind) == CLASS_RESERVED)
        return arena_format(arena, "`%s` is a reserved word.", name);
    return arena_format(
        arena, "`%s` is not a name. A name has ASCII letters, digits and `_`, and does not start with a digit.", name);
}

// ---- Uses that the checker could not see ----

typedef struct {
    Inquiry *inquiry;
    const Map *known;
    const char *name;
    StringPlaces places; // of the string in hand
    Span stranger;
} Search;

static void consider(Search *search, Span word) {
    size_t length = strlen(search->name);
    if (search->stranger.source || word.end - word.begin != length) return;
    if (memcmp(word.source->text + word.begin, search->name, length) != 0) return;
    if (!map_get_number(search->known, place_number(search->inquiry, word))) search->stranger = word;
}

static void consider_placeholder(void *user, const PatternPart *part) {
    Search *search = user;
    if (part->kind == PART_COUNT) return;
    for (uint32_t at = part->range.begin; at < part->range.end;) {
        uint32_t end = at + (uint32_t)strcspn(part->text + (at - part->range.begin), ".");
        consider(search, span_in_string(search->places, at, end));
        at = end + 1;
    }
    FOR_EACH(const PatternCase, option, part->cases)
        if (part->kind == PART_SELECT && strcmp(option->key, "other") != 0)
            consider(search, span_in_string(search->places, option->range.begin, option->range.end));
}

// Unchecked, any string may be a line.
static void consider_string(Search *search, Span string) {
    Pattern pattern;
    parse_pattern(search->inquiry->arena, string_value(&search->inquiry->context, string), &pattern);
    search->places = places_in_string(search->inquiry->arena, string);
    visit_pattern(pattern, consider_placeholder, search);
}

// The first place in this stretch where the name is written and its meaning is not known; or nowhere.
static Span find_stranger(Inquiry *inquiry, const Map *known, Span stretch, const char *name) {
    Lexer lexer = {.source = stretch.source, .offset = stretch.begin};
    Search search = {.inquiry = inquiry, .known = known, .name = name};
    TokenKind previous = TOKEN_END;
    for (Token token = next_code_token(&lexer); token.span.begin < stretch.end; token = next_code_token(&lexer)) {
        if (token_is_name(token.kind) && previous != TOKEN_MODULE) consider(&search, token.span);
        if (token.kind == TOKEN_STRING) consider_string(&search, token.span);
        if (search.stranger.source) return search.stranger;
        previous = token.kind;
    }
    return (Span){0};
}

static const char *fault_in_coverage(Inquiry *inquiry, const char *name) {
    Arena *arena = inquiry->arena;
    Map known = {0};
    FOR_EACH(IndexedProgram *, program, inquiry->programs) {
        if ((*program)->was_abandoned)
            return arena_format(arena, "%s has too many errors to be checked.", (*program)->root);
        FOR_EACH(const Occurrence, each, (*program)->index.occurrences)
            if (each->meaning.name == name) map_put_number(arena, &known, place_number(inquiry, each->span), each);
    }
    // A program that only stands in for a mod's base may be part of one, and lack declarations.
    for (int i = 0; i < inquiry->question->roots.count && i < inquiry->programs.count; i++) {
        const IndexedProgram *program = inquiry->programs.items[i];
        SpanList stretches = {0};
        FOR_EACH(Span, span, program->index.unchecked) PUSH(arena, stretches, *span);
        for (int k = 0; program->error_count && k < program->index.files.count; k++) {
            const Source *source = program->index.files.items[k]->source;
            PUSH(arena, stretches, (Span){source, 0, source->size});
        }
        FOR_EACH(Span, stretch, stretches) {
            Span stranger = find_stranger(inquiry, &known, *stretch, name);
            if (stranger.source)
                return arena_format(arena, "The `%s` on %s cannot be checked, and may be this one. %s", name,
                                    describe_place(arena, stranger),
                                    program->error_count ? "Fix the errors first." : "An override replaces it.");
        }
    }
    return NULL;
}

// ---- The trial ----

// The edits are in the order of their places.
static void apply(Inquiry *inquiry, EditList edits) {
    for (int first = 0, next = 0; first < edits.count; first = next) {
        const Source *source = edits.items[first].span.source;
        KnownFile *file = file_of(inquiry, source);
        Text text = {.arena = inquiry->arena};
        uint32_t copied = 0;
        for (; next < edits.count && file_of(inquiry, edits.items[next].span.source) == file; next++) {
            text_add_bytes(&text, source->text + copied, edits.items[next].span.begin - copied);
            text_add(&text, edits.items[next].text);
            copied = edits.items[next].span.end;
        }
        text_add_bytes(&text, source->text + copied, source->size - copied);
        replace_contents(file, text.bytes, text.length);
    }
}

typedef struct {
    uint64_t place;
    Edit edit;
} PlacedEdit;

static int by_place(const void *a, const void *b) {
    uint64_t first = ((const PlacedEdit *)a)->place;
    uint64_t second = ((const PlacedEdit *)b)->place;
    return (first > second) - (first < second);
}

// Of those that overlap, only the first is kept.
static EditList in_order(Inquiry *inquiry, EditList edits) {
    LIST(PlacedEdit) placed = {0};
    FOR_EACH(Edit, edit, edits) PUSH(inquiry->arena, placed, (PlacedEdit){place_number(inquiry, edit->span), *edit});
    SORT(placed, by_place);
    EditList ordered = {0};
    uint64_t reached = 0;
    FOR_EACH(PlacedEdit, each, placed) {
        if (each->place < reached) continue;
        PUSH(inquiry->arena, ordered, each->edit);
        reached = each->place + (each->edit.span.end - each->edit.span.begin);
    }
    return ordered;
}

static bool has_translations(const Program *program) {
    for (int i = 0; program && i < program->sources.count; i++)
        if (catalog_format_of(program->sources.items[i]->path)) return true;
    return false;
}

// Once the code is renamed. Unless the edits keep every translation in use, there are none, and those of the lines that
// change become stale.
static EditList carry_translations(Inquiry *inquiry, Revision revision) {
    EditList edits = {0};
    FOR_EACH(IndexedProgram *, before, inquiry->programs) {
        revision.before = (*before)->index.program;
        if (!has_translations(revision.before)) continue;
        revision.after = index_root(inquiry, (*before)->root, NULL)->index.program;
        if (revision.after) add_translation_edits(inquiry->arena, revision, &edits);
    }
    edits = in_order(inquiry, edits);
    apply(inquiry, edits);
    FOR_EACH(IndexedProgram *, before, inquiry->programs) {
        revision.before = (*before)->index.program;
        if (!edits.count || !has_translations(revision.before)) continue;
        const IndexedProgram *after = index_root(inquiry, (*before)->root, NULL);
        revision.after = after->index.program;
        if (revision.after && after->error_count <= (*before)->error_count && keeps_translations(revision)) continue;
        FOR_EACH(Edit, edit, edits)
            replace_contents(file_of(inquiry, edit->span.source), edit->span.source->text, edit->span.source->size);
        return (EditList){0};
    }
    return edits;
}

// The first occurrence with the same home, which is the same one in both indexes if nothing has changed.
static ptrdiff_t first_alike(Inquiry *inquiry, Map *firsts, const SymbolIndex *index, int number) {
    const Occurrence *occurrence = &index->occurrences.items[number];
    if (!occurrence->meaning.home.source) return -1;
    uint64_t home = place_number(inquiry, occurrence->meaning.home);
    if (!map_get_number(firsts, home)) map_put_number(inquiry->arena, firsts, home, occurrence);
    return (const Occurrence *)map_get_number(firsts, home) - index->occurrences.items;
}

// The first name that means something else afterwards; or NULL.
static const Occurrence *first_changed(Inquiry *inquiry, const SymbolIndex *before, const SymbolIndex *after) {
    Map old_firsts = {0};
    Map new_firsts = {0};
    for (int i = 0; i < before->occurrences.count; i++)
        if (i == after->occurrences.count ||
            first_alike(inquiry, &old_firsts, before, i) != first_alike(inquiry, &new_firsts, after, i))
            return &before->occurrences.items[i];
    return NULL;
}

static const Diagnostic *error_about(const Inquiry *inquiry, const char *name) {
    const char *quoted = arena_format(inquiry->arena, "`%s`", name);
    FOR_EACH(Diagnostic *, diagnostic, inquiry->context.diagnostics)
        if (strstr((*diagnostic)->message, quoted) && (*diagnostic)->span.source) return *diagnostic;
    return NULL;
}

static const char *fault_in_trial(Inquiry *inquiry, const char *new_name) {
    Arena *arena = inquiry->arena;
    FOR_EACH(IndexedProgram *, before, inquiry->programs) {
        const IndexedProgram *after = index_root(inquiry, (*before)->root, NULL);
        if (after->error_count > (*before)->error_count) {
            const Diagnostic *error = error_about(inquiry, new_name);
            if (!error) return arena_format(arena, "`%s` would clash with another name.", new_name);
            return arena_format(arena, "That would be an error on %s: %s.", describe_place(arena, error->span),
                                error->message);
        }
        // Where there were errors, the new name may mend some, and more names are then known.
        bool is_comparable = after->error_count == (*before)->error_count;
        const Occurrence *changed = is_comparable ? first_changed(inquiry, &(*before)->index, &after->index) : NULL;
        if (changed)
            return arena_format(arena, "`%s` would change what the `%s` on %s means.", new_name, changed->meaning.name,
                                describe_place(arena, changed->span));
    }
    return NULL;
}

Renaming plan_renaming(const Question *question, const char *new_name) {
    Inquiry *inquiry = begin_inquiry(question);
    Arena *arena = inquiry->arena;
    const Occurrence *wanted = occurrence_at_cursor(inquiry);
    if (!wanted) return (Renaming){.refusal = "There is no name of the program's own here."};
    const char *name = wanted->meaning.name;
    if (!wanted->meaning.home.source) return (Renaming){.refusal = arena_format(arena, "`%s` is built in.", name)};
    Renaming renaming = {.name = wanted->span};
    if (!new_name) return renaming;

    OccurrenceList kin = find_kin(inquiry, wanted);
    EditList edits = {0};
    FOR_EACH(const Occurrence *, each, kin) PUSH(arena, edits, (Edit){(*each)->span, new_name});
    renaming.refusal = fault_in_name(arena, new_name);
    if (!renaming.refusal) renaming.refusal = fault_in_coverage(inquiry, name);
    if (renaming.refusal) return renaming;
    apply(inquiry, edits);
    EditList carried = carry_translations(inquiry, (Revision){.old_name = name, .new_name = new_name});
    renaming.refusal = fault_in_trial(inquiry, new_name);
    if (renaming.refusal) return renaming;
    FOR_EACH(Edit, edit, edits) PUSH(arena, renaming.places, edit->span);
    renaming.translation_edits = carried;
    return renaming;
}
