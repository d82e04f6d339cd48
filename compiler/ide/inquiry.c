#include "ide/inquiry.h"

#include "sema/analyse.h"

// ---- Files ----

KnownFile *file_at_path(Inquiry *inquiry, const char *path) {
    path = intern(&inquiry->context, path);
    KnownFile *file = map_get(&inquiry->files_by_path, path);
    if (file) return file;
    FileReader reader = inquiry->question->reader;
    FileContents contents = reader.read(reader.user, inquiry->arena, path);
    const char *identity = contents.status == READ_OK ? intern(&inquiry->context, contents.identity) : NULL;
    file = identity ? map_get(&inquiry->files_by_identity, identity) : NULL;
    if (!file) {
        file = NEW(inquiry->arena, KnownFile);
        *file = (KnownFile){++inquiry->file_count, contents};
        if (identity) map_put(inquiry->arena, &inquiry->files_by_identity, identity, file);
    }
    map_put(inquiry->arena, &inquiry->files_by_path, path, file);
    return file;
}

KnownFile *file_of(Inquiry *inquiry, const Source *source) {
    KnownFile *file = map_get(&inquiry->files_by_source, source);
    if (file) return file;
    file = file_at_path(inquiry, source->path);
    map_put(inquiry->arena, &inquiry->files_by_source, source, file);
    return file;
}

uint64_t place_number(Inquiry *inquiry, Span span) {
    return (uint64_t)file_of(inquiry, span.source)->number << 32 | span.begin;
}

void replace_contents(KnownFile *file, const char *text, size_t size) {
    file->contents.bytes = text;
    file->contents.size = size;
}

static FileContents read_known_file(void *inquiry, Arena *arena, const char *path) {
    (void)arena;
    return file_at_path(inquiry, path)->contents;
}

// ---- Programs ----

static void add_root(Inquiry *inquiry, const char *path) {
    const KnownFile *file = file_at_path(inquiry, path);
    FOR_EACH(const char *, root, inquiry->roots)
        if (file_at_path(inquiry, *root) == file) return;
    PUSH(inquiry->arena, inquiry->roots, path);
}

Inquiry *begin_inquiry(const Question *question) {
    Inquiry *inquiry = NEW(question->arena, Inquiry);
    *inquiry = (Inquiry){.question = question, .arena = question->arena, .context.arena = question->arena};
    inquiry->file = file_at_path(inquiry, question->path);
    if (inquiry->file->contents.status != READ_OK) inquiry->file = NULL;
    FOR_EACH(const char *, root, question->roots) add_root(inquiry, *root);
    return inquiry;
}

// False if it was given up.
static bool try_indexing(Inquiry *inquiry, IndexedProgram *program) {
    jmp_buf on_fatal;
    if (setjmp(on_fatal)) return false;
    inquiry->context.on_fatal = &on_fatal;
    FileReader reader = {.read = read_known_file, .user = inquiry};
    index_program(&inquiry->context, reader, program->root, inquiry->question->import_dirs, &program->index);
    return true;
}

IndexedProgram *index_root(Inquiry *inquiry, const char *root, const char *marker) {
    IndexedProgram *program = NEW(inquiry->arena, IndexedProgram);
    *program = (IndexedProgram){.root = root, .index.cursor_marker = marker};
    inquiry->context = (Context){.arena = inquiry->arena,
                                 .interner = inquiry->context.interner,
                                 .parser_memory = inquiry->context.parser_memory};
    if (!try_indexing(inquiry, program)) *program = (IndexedProgram){.root = root, .was_abandoned = true};
    inquiry->context.on_fatal = NULL;
    program->error_count = inquiry->context.error_count;
    return program;
}

const IndexedProgram *program_at(Inquiry *inquiry, int index) {
    while (index >= inquiry->programs.count) {
        if (inquiry->programs.count == inquiry->roots.count) return NULL;
        IndexedProgram *program = index_root(inquiry, inquiry->roots.items[inquiry->programs.count], NULL);
        PUSH(inquiry->arena, inquiry->programs, program);
        if (!program->index.unchecked.count) continue;
        const Source *root = LAST(program->index.files)->source;
        FOR_EACH(Import, import, program->index.imports)
            if (import->span.source == root) add_root(inquiry, import->file->path);
    }
    return inquiry->programs.items[index];
}

// ---- Names ----

// An override is both a namesake and a declaration, and the second says more.
static bool says_more(const Occurrence *occurrence, const Occurrence *other) {
    return !other || (other->meaning.kind == MEANS_NAMESAKE && occurrence->meaning.kind != MEANS_NAMESAKE);
}

const Occurrence *occurrence_at_cursor(Inquiry *inquiry) {
    uint32_t offset = inquiry->question->offset;
    const Occurrence *found = NULL;
    for (int i = 0; !found && program_at(inquiry, i); i++) {
        FOR_EACH(const Occurrence, each, program_at(inquiry, i)->index.occurrences) {
            if (each->span.begin > offset || each->span.end < offset) continue;
            if (file_of(inquiry, each->span.source) == inquiry->file && says_more(each, found)) found = each;
        }
    }
    return found;
}

bool is_declaration(const Occurrence *occurrence) {
    Span home = occurrence->meaning.home;
    return occurrence->meaning.kind == MEANS_NAMESAKE ||
           (home.source == occurrence->span.source && home.begin == occurrence->span.begin);
}

// A place in a text. Those that mean one thing are joined in a tree.
typedef struct Place {
    uint64_t number;
    struct Place *parent;
    const Occurrence *occurrence; // or NULL
} Place;

typedef struct {
    Inquiry *inquiry;
    Map by_number;
    LIST(Place *) all;
} Places;

static Place *place_of(Places *places, Span span) {
    Arena *arena = places->inquiry->arena;
    uint64_t number = place_number(places->inquiry, span);
    Place *place = map_get_number(&places->by_number, number);
    if (place) return place;
    place = NEW(arena, Place);
    *place = (Place){number, place, NULL};
    map_put_number(arena, &places->by_number, number, place);
    PUSH(arena, places->all, place);
    return place;
}

static Place *top_of(Place *place) {
    for (; place->parent != place; place = place->parent) place->parent = place->parent->parent;
    return place;
}

static int by_number(const void *a, const void *b) {
    uint64_t first = (*(Place *const *)a)->number;
    uint64_t second = (*(Place *const *)b)->number;
    return (first > second) - (first < second);
}

OccurrenceList find_kin(Inquiry *inquiry, const Occurrence *wanted) {
    OccurrenceList kin = {0};
    if (!wanted->meaning.home.source) return kin;
    Places places = {.inquiry = inquiry};
    Place *start = place_of(&places, wanted->span);
    for (int i = 0; program_at(inquiry, i); i++) {
        FOR_EACH(const Occurrence, each, program_at(inquiry, i)->index.occurrences) {
            if (each->meaning.name != wanted->meaning.name || !each->meaning.home.source) continue;
            Place *place = place_of(&places, each->span);
            if (says_more(each, place->occurrence)) place->occurrence = each;
            Place *home = top_of(place_of(&places, each->meaning.home));
            top_of(place)->parent = home;
        }
    }
    SORT(places.all, by_number);
    FOR_EACH(Place *, place, places.all)
        if ((*place)->occurrence && top_of(*place) == top_of(start)) PUSH(inquiry->arena, kin, (*place)->occurrence);
    return kin;
}
